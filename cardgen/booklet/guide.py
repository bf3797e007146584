"""The page that tells a stranger what to print, and how. It is set like the rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen.booklet import blocks as b
from cardgen.booklet.typesetter import Span
from cardgen.diagnostics import Place
from cardgen.model.deck import Deck, noun_for
from cardgen.model.geometry import Point, paper_text
from cardgen.model.language import Phrases
from cardgen.model.sheets import BOARDS, PrintSet, how_to_fold, is_two_sided, sheet_count


class Section(NamedTuple):
    """A run of the PDF's pages, which count from 1. The rules have no `cards`."""

    title: str
    first: int
    pages: int
    cards: PrintSet | None = None


def set_title(one: PrintSet, deck: Deck) -> str:
    phrases = deck.phrases
    if one.kind is not None:
        words = one.cards[0].kind_label.replace("-", " ").replace("_", " ")
        return words[:1].upper() + words[1:]
    if one.name == BOARDS:
        return phrases.gettext("Boards and mats")
    if noun_for(one.cards) == "piece":
        return phrases.gettext("Cards and tokens")
    return phrases.gettext("Cards")


def guide(deck: Deck, paper: Point, sections: Sequence[Section], right_to_left: bool) -> b.Rulebook:
    phrases = deck.phrases
    sets = [section.cards for section in sections if section.cards]
    head = (
        phrases.gettext("Part"),
        phrases.gettext("Pages"),
        phrases.gettext("Sheets"),
        phrases.gettext("How"),
    )
    rows = (head, *(_row(section, phrases) for section in sections))
    cells = tuple(tuple((_text(cell),) for cell in row) for row in rows)
    blocks = (
        b.Heading((Span(phrases.gettext("What to print")),), 1),
        b.RulesTable(cells, ("start", "center", "center", "start"), Place(deck.source)),
        b.Heading((Span(phrases.gettext("Printing")),), 2),
        _steps(_printing(sets, paper, phrases)),
        b.Heading((Span(phrases.gettext("Cutting")),), 2),
        _steps(_cutting(sets, phrases)),
    )
    # The booklet adds the list of components, to count the cut pieces by. It is told to add no glossary.
    return b.Rulebook(blocks, lists_components=False, right_to_left=right_to_left, lists_keywords=True)


def _text(words: str) -> b.Text:
    return b.Text((Span(words),))


def _steps(steps: Iterator[str]) -> b.ListBlock:
    return b.ListBlock(tuple((_text(step),) for step in steps), 1)


def _row(section: Section, phrases: Phrases) -> tuple[str, ...]:
    title, first, count, one = section
    pages = str(first) if count == 1 else f"{first}\u2060–\u2060{first + count - 1}"
    if one is None:
        return title, pages, str(count), phrases.gettext("On plain paper, or read them on a screen")
    if is_two_sided(one.sheets, one.settings):
        how = phrases.gettext("Two-sided, flipping on the long edge")
    elif _is_folded(one):
        how = phrases.gettext("One-sided, to fold and glue")
    else:
        how = phrases.gettext("One-sided")
    return title, pages, phrases.number(sheet_count(one.sheets)), how


def _is_folded(one: PrintSet) -> bool:
    backs = (spot.side == "back" for page in one.sheets if not page.part for spot in page.placements)
    return one.settings.layout == "fold" and any(backs)


def _printing(sets: Sequence[PrintSet], paper: Point, phrases: Phrases) -> Iterator[str]:
    yield phrases.gettext("Try one sheet on plain paper first, and check its ruler against a real one.")
    if any(is_two_sided(one.sheets, one.settings) for one in sets):
        yield phrases.gettext(
            "Hold it to the light: each back should lie behind its front. "
            "If not, print on one side only, and glue each pair of pages back to back."
        )
    yield phrases.gettext(
        "Load {paper} card stock, the heaviest that your printer takes.", paper=paper_text(paper)
    )
    yield phrases.gettext(
        "Print each part by its page numbers, at actual size (100%). Never fit to the page."
    )


def _cutting(sets: Sequence[PrintSet], phrases: Phrases) -> Iterator[str]:
    if any(map(_is_folded, sets)):
        yield phrases.gettext("Fold on the dashed line with the print outside, glue, and let it dry flat.")
    yield phrases.gettext("Cut with the fronts up, with a steel ruler and a craft knife.")
    yield phrases.gettext(
        "Stop each cut short of the paper's edge, so that the marks stay until the last cut."
    )
    if any(card.format.shape == "circle" for one in sets for card in one.cards):
        yield phrases.gettext("Cut round pieces with scissors, or with a punch of their size.")
    yield from how_to_fold([card for one in sets for card in one.cards], phrases)
    if any(page.part for one in sets for page in one.sheets):
        yield phrases.gettext(
            "A board comes in parts, and the map on each shows where it goes. At each seam, cut one part "
            "between its diamonds, and glue it onto the other so that the diamonds are whole again."
        )
