"""The whole booklet before it has pages: the title, and which parts run in columns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from cardgen.booklet import blocks as b
from cardgen.booklet.design import GRAY, Design
from cardgen.booklet.figures import fan
from cardgen.booklet.flow import set_blocks
from cardgen.booklet.strips import Shape, Strip, beside, height_of, on_panel, spaced
from cardgen.booklet.tables import is_cramped
from cardgen.booklet.text_area import TextArea
from cardgen.booklet.typesetter import Span, Typesetter
from cardgen.diagnostics import Diagnostic, Place, refusal
from cardgen.model.deck import Deck
from cardgen.model.drawing import Drawing
from cardgen.model.geometry import INCH, Box, size_text

#: An opening with more blocks than this is no introduction, and runs in columns like the rest.
_OPENING = 6


class Region(NamedTuple):
    """Strips that run through `columns` columns, side by side."""

    columns: int
    strips: Sequence[Strip]


@dataclass(frozen=True)
class BookletLayout:
    title: str
    regions: Sequence[Region]
    page: TextArea

    @property
    def problems(self) -> Sequence[Diagnostic]:
        return self.page.problems

    def footer(self, number: int, pages: int) -> Strip:
        page, design = self.page, self.page.design
        room, style = page.width - 4 * design.em, design.text(0.8, GRAY)
        name = page.within(room, style).text([Span(self.title)])
        side: b.Align = "left" if design.right_to_left else "right"
        count = page.within(page.width, style, side).text([Span(f"{number} / {pages}")])
        # Half a title says less than none.
        return beside([page.placed(name if len(name) == 1 else [], 0, room), count], page.short)[0]


def lay_out(rulebook: b.Rulebook, deck: Deck, design: Design, typesetter: Typesetter) -> BookletLayout:
    """Set the rules as strips, not yet in pages. Raises DeckError if the paper has no room for text."""
    design = replace(design, right_to_left=rulebook.right_to_left)
    if min(design.area.width, design.area.height) < INCH:
        message = f"paper of {size_text(*design.paper)} has no room for the rules inside its margins"
        hint = "Use larger paper or a smaller `margin`, or take out `rulebook:`."
        raise refusal("paper-too-small", deck.rulebook.place if deck.rulebook else None, message, hint)
    page = TextArea(deck, design, typesetter, [], design.area.width, design.text())
    column = page.within(design.column_width(design.columns))
    above, title, blocks = _titled(rulebook.blocks, deck)
    phrases = deck.phrases
    if not rulebook.lists_keywords and any(deck.keywords.values()):
        blocks += (b.Heading((Span(phrases.gettext("Keywords")),), 2), b.Glossary())
    if not rulebook.lists_components:
        blocks += (b.Heading((Span(phrases.gettext("Components")),), 2), b.Components())
    if deck.icon_credit:
        blocks += (b.Text((Span(deck.icon_credit),)),)
    opening, *sections = _sections(blocks)
    if len(opening) > _OPENING:
        opening, sections = [], [opening, *sections]
    head = [*set_blocks(above, page), *spaced(_banner(title, page), design.em)]
    lead = page.within(page.width, design.text(1.12 if design.columns > 1 else 1))
    regions = [Region(1, head + spaced(set_blocks(opening, lead), 1.1 * design.em))]
    for wide, group in groupby(sections, lambda section: _is_wide(section, column)):
        strips = set_blocks([block for section in group for block in section], page if wide else column)
        if strips:
            regions.append(Region(1 if wide else design.columns, strips))
    return BookletLayout(b.wording(title) or deck.name, regions, page)


def _titled(blocks: b.Blocks, deck: Deck) -> tuple[b.Blocks, b.Spans, b.Blocks]:
    """What stands before the title, the title, and the rest."""
    for at, block in enumerate(blocks):
        if isinstance(block, b.Heading):
            if block.level == 1:
                return blocks[:at], block.spans, blocks[at + 1 :]
            break
    return (), (Span(deck.name, Place(deck.source)),), blocks


def _sections(blocks: b.Blocks) -> list[list[b.Block]]:
    """The opening, which may be empty, and then each run of headings with what follows it."""
    sections: list[list[b.Block]] = [[]]
    for before, block in zip([None, *blocks], blocks, strict=False):
        if isinstance(block, b.Heading) and not isinstance(before, b.Heading):
            sections.append([])
        sections[-1].append(block)
    return sections


def _is_wide(section: Sequence[b.Block], column: TextArea) -> bool:
    return any(
        isinstance(block, b.Components) or (isinstance(block, b.RulesTable) and is_cramped(block, column))
        for block in section
    )


def _banner(title: b.Spans, page: TextArea) -> list[Strip]:
    """The title and the credit on the deck's colour, beside a few of its cards."""
    design, em = page.design, page.design.em
    cards = list(_sample_cards(page)) if design.columns > 1 and not design.low_ink else []
    side, aside = min(1.8 * em, page.width * 0.06), 13.5 * em if cards else 0
    inner = page.within(page.width - 2 * side - aside, align="start" if cards else "center")
    ink = design.strong if design.low_ink else design.on_color
    longest, whole = page.typesetter.widths(title, design.title())
    scale = max(1.4, min(3.8, inner.width / max(longest, whole * 0.55, 1) * 0.99))
    if whole * 2.6 < inner.width:
        scale = min(scale, inner.width / max(whole, 1) * 0.99)
    credit = [Span(page.deck.credit, Place(page.deck.source))] if page.deck.credit else []
    text = inner.text(title, design.title(scale, ink))
    text += spaced(inner.text(credit, design.text(1.05, ink)), 0.3 * em)
    strips = beside([page.placed(text, side, inner.width)], page.short)
    padding = max(side * 0.7, ((8.6 * em if cards else 0) - height_of(strips)) / 2)
    if cards:
        height = height_of(strips[:1]) + 2 * padding - 1.4 * em
        box = Box(page.left_of(page.width - aside - 0.5 * side, aside), 0.7 * em - padding, aside, height)
        strips[0] = replace(strips[0], ink=strips[0].ink + fan(cards, box))
    shape = Shape(Box(0, 0, page.width, 0), design.color, em, 1.0 if design.low_ink else 0.0)
    first, *rest = on_panel(strips, shape, padding)
    return [replace(first, bookmark=(0, b.wording(title) or page.deck.name)), *rest]


def _sample_cards(page: TextArea) -> Iterator[Drawing]:
    """Three cards from across the deck, of the size that most of its different cards have."""
    cards = [card for card in page.deck.cards if card.count]
    for size, _ in Counter(card.format for card in cards).most_common(1):
        alike = [card for card in cards if card.format == size]
        for at in dict.fromkeys((len(alike) // 2, len(alike) - 1, 0)):
            if face := page.typesetter.card(alike[at], "front"):
                yield face
