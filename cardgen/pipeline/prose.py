"""The renderer's text engine and pictures, in the form that the booklet asks for."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from cardgen.booklet import Span, Style, TextLine
from cardgen.diagnostics import DeckError, Diagnostic, Place, error
from cardgen.drawing import Drawing, Glyph, Picture, Word
from cardgen.model import Card, Side
from cardgen.render import Renderer
from cardgen.render.fonts import BOLD
from cardgen.render.markup import literal
from cardgen.render.typeset import balanced, line_parts, unwrapped, wrapped
from cardgen.render.words import Paragraph, Pen, Piece, Unit

_ICON = re.compile(r"\{[\w-]+\}")
#: An icon is larger than on a card, since the text is small for its line.
_ICON_SCALE = 1.25


class Prose:
    """A `booklet.Press`. Pictures are named from the folder `base`."""

    def __init__(self, renderer: Renderer, base: Path) -> None:
        self.problems: list[Diagnostic] = []
        self._renderer, self._base = renderer, base
        self._measured: dict[tuple[tuple[Span, ...], Style], list[Paragraph]] = {}
        self._pens: dict[Pen, Pen] = {}

    def lines(self, spans: Sequence[Span], style: Style, width: float, even: bool = False) -> list[TextLine]:
        paragraphs = [_with_words_broken(paragraph, width) for paragraph in self._measure(spans, style)]
        lines = wrapped(paragraphs, width, style.size)
        if even and len(lines) > len(paragraphs):
            lines = balanced(paragraphs, width, style.size, len(lines))
        set_lines = []
        for line in lines:
            scale = (
                width / line.width if line.width > width else 1
            )  # One icon or letter, wider than the line.
            set_lines.append(
                TextLine(line_parts(line, 0, 0, scale), line.width * scale, line.paragraph.right_to_left)
            )
        return set_lines

    def widths(self, spans: Sequence[Span], style: Style) -> tuple[float, float]:
        paragraphs = self._measure(spans, style)
        words = (unit.width for paragraph in paragraphs for unit in paragraph.units)
        lines = (line.width for line in unwrapped(paragraphs, style.size))
        return max(words, default=0), max(lines, default=0)

    def picture(self, name: str, place: Place) -> Picture | None:
        if not name.strip():
            hint = "Write `![caption](picture.png)` or `![caption](card:ID)`."
            self.problems.append(error("missing-picture", place, "this picture has no name", hint))
            return None
        try:
            picture, warnings = self._renderer.illustration(name, place, self._base)
        except DeckError as failure:
            for item in failure.diagnostics:
                # A card's own faults are in the proof, and a deck that lost cards may have had this one.
                lost = not self._renderer.deck.whole and item.message.startswith("there is no card")
                if not (item.cards or lost):
                    shown = () if item.place == place else ((place, "the picture is shown here"),)
                    self.problems.append(replace(item, related=item.related + shown))
            return None
        self.problems += warnings
        return picture

    def card(self, card: Card, side: Side) -> Drawing | None:
        try:
            return self._renderer.cut_out(card, side)
        except DeckError:  # The proof has its faults.
            return None

    def _measure(self, spans: Sequence[Span], style: Style) -> list[Paragraph]:
        key = (tuple(spans), style)
        if spans and key not in self._measured:
            measurer, problems = self._renderer.measurer, list[Diagnostic]()
            marked = [self._marked(span, style) for span in spans]
            self._measured[key] = measurer.paragraphs(marked, problems)
            for span, alone in zip(spans, marked, strict=True) if problems else ():
                measurer.paragraphs([alone], problems := [])
                # The bundled title font has no italic, and no deck can mend that.
                ours = (item for item in problems if item.place or item.code != "missing-style")
                self.problems += (replace(item, place=item.place or span.place) for item in ours)
        return self._measured.get(key, [])

    def _marked(self, span: Span, style: Style) -> tuple[str, Pen]:
        family, color = "title" if style.title else "text", style.accent if span.accent else style.color
        pen = Pen(family, style.size, BOLD if span.bold or style.title else 400, span.italic, color=color)
        if span.markup and _ICON.fullmatch(span.text) and not style.title:
            pen = replace(pen, size=pen.size * _ICON_SCALE, rise=-0.09 * pen.size)
        # A word joiner keeps a last backslash from escaping the icon or the star that follows it.
        text = span.text if span.markup else literal(span.text) + "\u2060" * span.text.endswith("\\")
        return text, self._pens.setdefault(pen, pen)


def _with_words_broken(paragraph: Paragraph, width: float) -> Paragraph:
    """A word that is longer than the line may break after any letter."""
    if all(unit.width <= width + 1e-6 for unit in paragraph.units):
        return paragraph
    units: list[Unit] = []
    for unit in paragraph.units:
        if unit.width <= width + 1e-6:
            units.append(unit)
            continue
        letters = (letter for piece in unit.pieces for letter in _letters(piece))
        units += (Unit((letter,), letter.width, (), letter.width, unit.size) for letter in letters)
        units[-1] = units[-1]._replace(
            spaces=unit.spaces, advance=units[-1].width + unit.advance - unit.width
        )
    return paragraph._replace(units=units)


def _letters(piece: Piece) -> Iterator[Piece]:
    """In the order of reading, with the shapes that they have in the whole word."""
    if not isinstance(word := piece.content, Word) or not word.glyphs:
        yield piece
        return
    clusters: list[list[Glyph]] = []
    for glyph in word.glyphs:
        if glyph.text or not clusters:
            clusters.append([])
        clusters[-1].append(glyph)
    for glyphs in clusters[::-1] if piece.level % 2 else clusters:
        width = sum(glyph.advance for glyph in glyphs)
        letter = replace(word, text=glyphs[0].text, glyphs=tuple(glyphs), width=width)
        yield piece._replace(content=letter, width=width * piece.pen.size)
