"""Styled text to measured pieces, grouped into the units that a line cannot break."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cardgen.diagnostics import DeckError, Diagnostic, error
from cardgen.model.colors import BLACK, Color
from cardgen.model.drawing import PLAIN, Brush, Inset, Picture, Word
from cardgen.model.geometry import Box
from cardgen.text.fonts import BOLD, TITLE, ChosenFont, FontBook, Stack
from cardgen.text.markup import parse_markup
from cardgen.text.shaping import Shaper
from cardgen.text.unicode import (
    SOFT_HYPHEN,
    clusters,
    counted_icons,
    direction_levels,
    hyphenated,
    initial,
    lower,
    unbreakable_units,
    upper,
)

LINE_BREAK = "\n"
#: The size of small capitals, in a font that has none of its own.
_SMALL_CAPS = 0.7
_ICON = "\ufffc"
# In ems. An icon is centred on the capitals, and dips below the baseline about as far as a comma does.
_ICON_HEIGHT, _ICON_TOP, _ICON_GAP = 0.94, -0.81, 0.05


class TextStyle(NamedTuple):
    """How text is set. Lengths are in the units of the SVG around it."""

    family: str = "text"
    size: float = 12.0
    weight: float = 400
    italic: bool = False
    spacing: float = 0.0
    color: Color = BLACK
    stroke: Color | None = None
    stroke_width: float = 1.0
    stroke_first: bool = False
    case: str = ""
    rise: float = 0.0
    word_spacing: float = 0.0
    small_caps: bool = False
    decorations: tuple[str, ...] = ()
    brush: Brush = PLAIN
    stroke_brush: Brush = PLAIN
    #: The language to hyphenate it in, if it is to be.
    hyphenation: str = ""
    #: It takes its room, and is not painted.
    hidden: bool = False


class Piece(NamedTuple):
    """Shaped text, or a picture whose box is in ems. `width` is at the pen's size."""

    content: Word | Inset
    pen: TextStyle
    width: float
    font: ChosenFont | None = None
    level: int = 0


class Unit(NamedTuple):
    """`spaces` follow it unless it ends a line, and a `hyphen` only if it does.

    `width` is for the end of a line, and `advance` for elsewhere. `size` is that of its largest text.
    One that `clings` ends a line only if it and the next are too wide for any.
    """

    pieces: tuple[Piece, ...]
    width: float
    spaces: tuple[Piece, ...]
    advance: float
    size: float
    hyphen: tuple[Piece, ...] = ()
    clings: bool = False


class Paragraph(NamedTuple):
    units: list[Unit]
    right_to_left: bool = False
    reordered: bool = False


class _Setting(NamedTuple):
    """A pen with its fonts, and the units already measured with it."""

    pen: TextStyle
    stack: Stack
    first: ChosenFont
    units: dict[str, Unit]


Span = tuple[str, TextStyle]
_Styled = tuple[str, _Setting, Inset | None]


class Measurer:
    def __init__(
        self,
        fonts: FontBook,
        icon: Callable[[str, Color], Picture] | None = None,
        language: str = "en",
    ) -> None:
        """`icon` gives the picture for a `{name}`. Without it, icons are left out."""
        self._fonts, self._icon = fonts, icon
        # English is set with a font's default glyphs, and by Unicode's default rules.
        self._language = "und" if language.lower().partition("-")[0] == "en" else language
        self._settings: dict[TextStyle, _Setting] = {}
        self._words: dict[object, Word] = {}

    def first_font(self, pen: TextStyle) -> Shaper:
        return self._setting(pen).first.shaper

    def can_set(self, text: str) -> bool:
        """Whether the deck's fonts have every character."""
        stack = self._setting(TextStyle("title")).stack
        return all(self._font_for(cluster, stack) for cluster in clusters("".join(text.split())))

    def paragraphs(self, spans: Sequence[Span], problems: list[Diagnostic]) -> list[Paragraph]:
        paragraphs: list[list[_Styled]] = [[]]
        for text, setting, icon in self._styled(spans, problems):
            problems += setting.stack.problems
            for at, line in enumerate(text.split(LINE_BREAK)):
                if at:
                    paragraphs.append([])
                if line:
                    paragraphs[-1].append((line, setting, icon))
        return [self._paragraph(styled, problems) for styled in paragraphs]

    def _styled(self, spans: Sequence[Span], problems: list[Diagnostic]) -> Iterator[_Styled]:
        """Markup is read across the spans, since an editor may cut a text anywhere."""
        whole = "".join([text for text, _ in spans])
        at, span_start = 0, 0
        for start, end, bold, italic, icon in parse_markup(whole):
            while start < end:
                while start >= span_start + len(spans[at][0]):
                    span_start, at = span_start + len(spans[at][0]), at + 1
                pen = spans[at][1]
                stop = end if icon else min(end, span_start + len(spans[at][0]))
                if icon:
                    yield from self._inline_icon(whole[start + 1 : end - 1], pen, problems)
                else:
                    if bold or italic:
                        weight = max(pen.weight, BOLD) if bold else pen.weight
                        pen = pen._replace(weight=weight, italic=italic != pen.italic)
                    text = _in_case(whole, start, stop, pen.case, self._language)
                    text = hyphenated(text, pen.hyphenation) if pen.hyphenation else text
                    setting = self._setting(pen, whole)
                    yield from (
                        self._small_caps(text, setting.pen) if pen.small_caps else [(text, setting, None)]
                    )
                start = stop

    def _small_caps(self, text: str, pen: TextStyle) -> Iterator[_Styled]:
        if self.first_font(pen).has_small_caps:
            brush = pen.brush._replace(features=(*pen.brush.features, ("smcp", 1)))
            yield text, self._setting(pen._replace(brush=brush)), None
            return
        for is_lower, group in groupby(text, str.islower):
            own = pen._replace(size=pen.size * _SMALL_CAPS) if is_lower else pen
            yield upper("".join(group), self._language), self._setting(own), None

    def _inline_icon(self, name: str, pen: TextStyle, problems: list[Diagnostic]) -> Iterator[_Styled]:
        if self._icon is None:
            return
        try:
            picture = self._icon(name, pen.color)
        except DeckError as failure:
            problems += failure.diagnostics
            return
        box = Box(_ICON_GAP, _ICON_TOP, _ICON_HEIGHT * picture.width / picture.height, _ICON_HEIGHT)
        yield _ICON, self._setting(pen), Inset(picture, box, name)

    def _setting(self, pen: TextStyle, text: str = "") -> _Setting:
        setting = self._settings.get(pen)
        if setting is None:
            stack = self._fonts.stack(pen.family, pen.weight, pen.italic)
            setting = self._settings[pen] = _Setting(pen, stack, self._choose(stack, 0), {})
        if not text.isascii() and pen.family == "title" and setting.stack.families[0] == TITLE:
            # The bundled title font has only Western letters. One font for all reads better than a mix.
            letters = "".join(filter(str.isalpha, text + upper(text, self._language)))
            if not setting.first.shaper.has(letters):
                return self._setting(pen._replace(family="text"))
        return setting

    def _paragraph(self, styled: list[_Styled], problems: list[Diagnostic]) -> Paragraph:
        text = "".join([text for text, _, _ in styled])
        directions = direction_levels(text)
        clinging = counted_icons(text)
        texts = unbreakable_units(text, self._language)
        if len(styled) == 1 and not (directions or styled[0][2] or SOFT_HYPHEN in text):  # As most are.
            setting = styled[0][1]
            return Paragraph([setting.units.get(it) or self._unit(it, setting, problems) for it in texts])
        units, at, part, part_start = [], 0, 0, 0
        for unit_text in filter(None, texts):
            end = at + len(unit_text)
            while at >= part_start + len(styled[part][0]):
                part_start, part = part_start + len(styled[part][0]), part + 1
            part_text, setting, icon = styled[part]
            if directions or icon or end > part_start + len(part_text):
                levels = directions[1] if directions else None
                unit = _unit(list(self._across(styled[part:], part_start, at, end, levels, problems)))
            else:
                unit = setting.units.get(unit_text) or self._unit(unit_text, setting, problems)
            if unit_text[-1] == SOFT_HYPHEN and end < len(text):
                unit = self._hyphenated(unit, problems)
            units.append(unit._replace(clings=True) if end in clinging else unit)
            at = end
        return Paragraph(units, bool(directions and directions[0]), bool(directions))

    def _unit(self, text: str, setting: _Setting, problems: list[Diagnostic]) -> Unit:
        known = len(problems)
        unit = _unit(list(self._pieces(text, setting, 0, problems)))
        if len(problems) == known:
            setting.units[text] = unit
        return unit

    def _hyphenated(self, unit: Unit, problems: list[Diagnostic]) -> Unit:
        if not unit.pieces:
            return unit
        last = unit.pieces[-1]
        hyphen = tuple(self._pieces("-", self._setting(last.pen), last.level, problems))
        return unit._replace(hyphen=hyphen, width=unit.width + sum(piece.width for piece in hyphen))

    def _across(
        self,
        styled: list[_Styled],
        offset: int,
        start: int,
        end: int,
        levels: list[int] | None,
        problems: list[Diagnostic],
    ) -> Iterator[Piece]:
        """The pieces of a unit in which the style or the direction changes."""
        for text, setting, icon in styled:
            inside = range(max(start, offset), min(end, offset + len(text)))
            for level, group in groupby(inside, lambda at: levels[at] if levels else 0):
                if icon:
                    width = (icon.box.width + 2 * _ICON_GAP) * setting.pen.size
                    yield Piece(icon, setting.pen, width, None, level)
                else:
                    yield from self._pieces(
                        "".join(text[at - offset] for at in group), setting, level, problems
                    )
            offset += len(text)
            if offset >= end:
                return

    def _pieces(
        self, text: str, setting: _Setting, level: int, problems: list[Diagnostic]
    ) -> Iterator[Piece]:
        text = text.replace(SOFT_HYPHEN, "")
        pen, word = setting.pen, text.rstrip(" ")
        for part in filter(None, (word, text[len(word) :])):
            spacing = pen.spacing + (pen.word_spacing if part.isspace() else 0)
            for choice, run in self._by_font(part, setting, problems):
                key = (choice.shaper, run, bool(level % 2), spacing / pen.size, pen.brush.features)
                if (shaped := self._words.get(key)) is None:
                    shaped = self._words[key] = choice.shaper.shape(*key[1:], self._language)
                if not choice.shaper.colored:
                    yield Piece(shaped, pen, shaped.width * pen.size, choice, level)
                    continue
                for glyph in shaped.glyphs:
                    emoji = choice.shaper.emoji(glyph.id)
                    blank = Word(shaped.font, "", (), 0, 0, 0)
                    content = emoji._replace(text=glyph.text) if emoji else blank
                    yield Piece(content, pen, glyph.advance * pen.size, None, level)

    def _by_font(
        self, text: str, setting: _Setting, problems: list[Diagnostic]
    ) -> list[tuple[ChosenFont, str]]:
        _, stack, first, _ = setting
        if "\ufe0f" not in text and first.shaper.has(text):
            return [(first, text)]
        runs: list[tuple[ChosenFont, str]] = []
        for cluster in clusters(text):
            choice = self._font_for(cluster, stack)
            if choice is None:
                problems.append(_missing_glyph(cluster))
            elif runs and runs[-1][0] == choice:
                runs[-1] = (choice, runs[-1][1] + cluster)
            else:
                runs.append((choice, cluster))
        return runs

    def _font_for(self, cluster: str, stack: Stack) -> ChosenFont | None:
        order = list(range(len(stack.families)))
        emoji = (
            "\ufe0f" in cluster or cluster >= "\U0001f1e6" or unicodedata.east_asian_width(cluster[0]) == "W"
        )
        order.sort(key=lambda at: stack.families[at][0].colored != emoji)
        choices = (self._choose(stack, at) for at in order)
        return next((choice for choice in choices if choice.shaper.has(cluster)), None)

    def _choose(self, stack: Stack, at: int) -> ChosenFont:
        return self._fonts.choose(stack.families[at], stack.weight, stack.italic)


def _in_case(whole: str, start: int, stop: int, case: str, language: str) -> str:
    if not case:
        return whole[start:stop]
    if case != "capitalize":
        return (upper if case == "uppercase" else lower)(whole[start:stop], language)
    return "".join(
        initial(whole[at], language) if not at or whole[at - 1] in " \n*(-" else whole[at]
        for at in range(start, stop)
    )


def _unit(pieces: list[Piece]) -> Unit:
    end = len(pieces)
    while end and isinstance(word := pieces[end - 1].content, Word) and not word.text.strip(" "):
        end -= 1
    widths = [piece.width for piece in pieces]
    width = sum(widths[:end])
    advance = width + sum(widths[end:])
    size = max([piece.pen.size for piece in pieces], default=0.0)
    return Unit(tuple(pieces[:end]), width, tuple(pieces[end:]), advance, size)


def _missing_glyph(cluster: str) -> Diagnostic:
    codes = ", ".join(f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip() for char in cluster[:4])
    shown = f"`{cluster}` " if cluster.isprintable() else ""
    hint = "Add a font that has it to `fonts:`, or use an {icon}."
    return error("missing-glyph", None, f"no font has the character {shown}({codes})", hint).or_several(
        shown.strip() or codes,
        "no font has the characters {}",
        "Put a font that has them in the deck's folder, and write `fonts: {more: FILE}` in a deck file.",
    )
