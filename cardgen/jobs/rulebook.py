"""The rules booklet of a proof. A deck without one imports nothing of the booklet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from cardgen.diagnostics import DeckError, Diagnostic, has_errors, merged
from cardgen.jobs.proof import Proof
from cardgen.loader import read_rulebook
from cardgen.model.colors import WHITE, Color, parse_color
from cardgen.model.deck import SIDES, Card, PrintSettings

if TYPE_CHECKING:
    from pathlib import Path

    from cardgen.booklet import BookletLayout
    from cardgen.booklet.pages import BookletPage

#: The name in `colors:` that sets the booklet's colour.
COLOR_NAME = "rulebook"
_SAMPLE = 24


def rulebook_problems(proof: Proof, settings: PrintSettings) -> tuple[Diagnostic, ...]:
    """All that `rulebook_pdf` would say. Breaking the pages cannot fail, so it is left out."""
    return rulebook_layout(proof, settings, None)[1]


def rulebook_pdf(proof: Proof, settings: PrintSettings) -> tuple[bytes | None, tuple[Diagnostic, ...]]:
    """No PDF for a deck without a rulebook, or if the rulebook has errors."""
    if proof.deck.rulebook is None:
        return None, ()
    try:
        layout, problems = rulebook_layout(proof, settings, booklet_color(proof))
        return (_pdf(proof, layout) if layout and not has_errors(problems) else None), problems
    except DeckError as failure:
        return None, failure.diagnostics


def rulebook_pages(proof: Proof) -> list[bytes]:
    """Each page as a PDF of its own, to show. A problem in the text costs only its own part."""
    from cardgen.booklet.pages import paginate

    layout, _ = rulebook_layout(proof, proof.deck.print, booklet_color(proof))
    return [_pdf(proof, layout, [page]) for page in paginate(layout)] if layout else []


def rulebook_layout(
    proof: Proof, settings: PrintSettings, color: Color | None, cards: Sequence[Card] = ()
) -> tuple[BookletLayout | None, tuple[Diagnostic, ...]]:
    """With `cards`, its head and its list of components show no others."""
    deck = replace(proof.deck, cards=tuple(cards)) if cards else proof.deck
    if deck.rulebook is None:
        return None, ()
    from cardgen.booklet import Design, Typesetter, lay_out, parse
    from cardgen.query.piles import counts_by_name

    reading: tuple[Diagnostic, ...] = ()
    try:
        text, file, reading = read_rulebook(deck.folder, deck.rulebook)
        counts = {name: deck.phrases.number(it) for name, it in counts_by_name(proof.deck).items()}
        catalogue = deck.catalogue if deck.translation else None
        rulebook, problems = parse(text, file, catalogue, counts if deck.whole else None)
        design = Design(settings.paper, settings.margin, color, proof.renderer.low_ink)
        find_picture = partial(proof.renderer.illustration, base=file.parent)
        typesetter = Typesetter(proof.renderer.measurer, find_picture, proof.renderer.cut_out)
        layout = lay_out(rulebook, deck, design, typesetter)
    except DeckError as failure:
        return None, merged([*reading, *failure.diagnostics])
    # A card's title that cannot be set is told once, with the card.
    told = {(item.code, item.message) for item in proof.diagnostics}
    fresh = (it for it in typesetter.problems if _line(it, file) or (it.code, it.message) not in told)
    found = [*reading, *problems, *fresh, *layout.problems]
    return layout, merged(sorted(found, key=lambda item: _line(item, file)))


def _line(problem: Diagnostic, file: Path) -> int:
    """0 for one in another file."""
    return problem.place.line if problem.place and problem.place.file == file else 0


def booklet_color(proof: Proof) -> Color | None:
    """The deck's colour for its booklet, or else the main colour of the back that most of its cards have."""
    from cardgen.booklet import main_color

    if named := parse_color(proof.deck.colors.get(COLOR_NAME, "")):
        return WHITE.mixed(named._replace(alpha=1), named.alpha)
    if proof.renderer.low_ink:  # These cards have lost their colour.
        return None
    for side in SIDES[::-1]:
        areas, cards = Counter[str](), {}
        for card in proof.deck.cards:
            if face := proof.faces.get((card.id, side)):
                areas[face.digest] += round(card.count * face.width * face.height)
                cards[face.digest] = face, card.format
        for digest, _ in areas.most_common(1):
            if found := main_color(proof.sample(*cards[digest], _SAMPLE)):
                return found
    return None


def _pdf(proof: Proof, layout: BookletLayout, pages: Sequence[BookletPage] = ()) -> bytes:
    from cardgen.booklet.pages import paginate

    document = proof.document(title=layout.title)
    for page in pages or paginate(layout):
        document.add_page(layout.page.design.paper, lettering=page.ink, backdrop=page.backdrop)
        for level, title, y in page.bookmarks:
            document.add_bookmark(title, level, y)
    return document.finish()
