"""One PDF of a release: the whole game, for one paper, one ink and one language."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from typing import NamedTuple, NoReturn

from cardgen.booklet import Design, Typesetter, lay_out
from cardgen.booklet.guide import Section, guide, set_title
from cardgen.booklet.pages import BookletPage, paginate
from cardgen.box.cover import WIDTH, CoverArtwork
from cardgen.box.packing import pack
from cardgen.box.style import box_style
from cardgen.diagnostics import DeckError, Diagnostic, Place
from cardgen.export.cropping import Cropper
from cardgen.export.images.rasterizer import Rasterizer, RasterJob
from cardgen.export.pdf import Document, Layer
from cardgen.impose.print_sets import imposed, print_sets, split_notes
from cardgen.jobs.proof import Proof
from cardgen.jobs.records import deck_record, narrowed, on_sheets
from cardgen.jobs.rulebook import booklet_color, rulebook_layout
from cardgen.model.deck import Card, Deck
from cardgen.model.geometry import INCH, Box, CardFormat, Matrix, Point, paper_text, rounded
from cardgen.model.language import Phrases
from cardgen.model.nets import counted_pieces
from cardgen.model.sheets import Label, PrintSet, Sheet, is_two_sided
from cardgen.options import Request
from cardgen.pictures import png
from cardgen.storage.printers import NO_PRINTER

#: Twice the 630 x 500 px that itch.io asks for.
PICTURE_SIZE = (1260, 1000)
_MARGIN, _RADIUS = 0.4 * INCH, 20.0
_MOST_EXTRAS = 5


class Edition(NamedTuple):
    pdf: bytes
    sets: tuple[PrintSet, ...]
    diagnostics: tuple[Diagnostic, ...]


def edition(proof: Proof, cards: Sequence[Card], request: Request) -> Edition:
    """The cover, the guide, the rules and the sheets as one PDF. Raises DeckError if a piece does not fit.

    The request must name the paper, so that no kind keeps its own.
    """
    # The designer's own settings suit their printer, and a stranger's wants the usual ones.
    request = replace(request, flip="long", backs="after", printer=NO_PRINTER)
    deck, phrases = proof.deck, proof.deck.phrases
    settings, color = request.over(deck.print), booklet_color(proof)
    paper, title = settings.paper, f"{deck.name} {deck.version}".strip()
    sets = imposed(print_sets(deck, cards, request), proof.faces, title, phrases, request)
    sets = tuple(sorted(sets, key=lambda one: not is_two_sided(one.sheets, one.settings)))
    layout, problems = rulebook_layout(proof, settings, color, cards)
    problems += tuple(split_notes(sets))
    rules = paginate(layout) if layout else []
    design = Design(paper, settings.margin, color, proof.renderer.low_ink)
    right_to_left = bool(layout and layout.page.design.right_to_left)

    # The guide names page numbers, which depend on how long the guide is.
    pages, length = list[BookletPage](), 0
    while not length or len(pages) > length:
        length += 1
        sections = list(_sections(deck, 2 + length, len(rules), sets))
        typesetter = Typesetter(proof.renderer.measurer, _no_picture, proof.renderer.cut_out)
        text = guide(deck, paper, sections, right_to_left)
        pages = paginate(lay_out(text, replace(deck, cards=tuple(cards)), design, typesetter), footers=False)

    document, artwork = proof.document(title=title), cover_artwork(proof, sets)
    add_cover(document, artwork, paper, _edition_line(proof, paper))
    document.add_bookmark(phrases.gettext("Cover"), 0, 0)
    _add_text(document, paper, pages, phrases.gettext("What to print"))
    for section in sections:
        while len(document) + 1 < section.first:
            document.add_sheet(_blank(deck, paper), proof.faces, proof.renderer.label)
        if section.cards:
            _add_sheets(document, proof, section.cards, section.title)
        else:
            _add_text(document, paper, rules, section.title)
    Cropper(proof.painter).crop_document(document)
    sides = {"long" if is_two_sided(one.sheets, one.settings) else "one" for one in sets}
    record = on_sheets(narrowed(deck_record(proof, request, with_fields=False), cards), sets)
    pdf = document.finish(sides.pop() if len(sides) == 1 else "", record.encoded({card.id for card in cards}))
    return Edition(pdf, sets, (*problems, *artwork.problems))


def _no_picture(name: str, place: Place) -> NoReturn:
    raise DeckError  # The guide names no picture.


def _sections(deck: Deck, page: int, rules: int, sets: Sequence[PrintSet]) -> Iterator[Section]:
    """The rules and each set with their page numbers, from `page` on.

    Two-sided sheets start on an odd page, so that the backs are right if the whole file is printed.
    """
    if rules:
        yield Section(deck.phrases.gettext("Rules"), page, rules)
        page += rules
    for one in sets:
        if is_two_sided(one.sheets, one.settings) and page % 2 == 0:
            page += 1
        yield Section(set_title(one, deck), page, len(one.sheets), one)
        page += len(one.sheets)


def _edition_line(proof: Proof, paper: Point) -> str:
    """`Print and play · Version 0.4 · A4 · Low ink`."""
    phrases, version = proof.deck.phrases, proof.deck.version
    parts = (
        phrases.gettext("Print and play"),
        phrases.gettext("Version {version}", version=version) if version else "",
        paper_text(paper),
        phrases.gettext("Low ink") if proof.renderer.low_ink else "",
    )
    return " · ".join(filter(None, parts))


def _blank(deck: Deck, paper: Point) -> Sheet:
    words = deck.phrases.gettext("This page is blank, so that each back prints behind its front.")
    label = Label(words, paper[0] / 2, paper[1] / 2, 9, "middle", room=paper[0] * 0.8)
    return Sheet(paper, 0, "front", labels=(label,))


def _add_text(document: Document, paper: Point, pages: Sequence[BookletPage], title: str) -> None:
    """Add the guide or the rules, with a bookmark for `title` and one for each heading."""
    for number, page in enumerate(pages):
        document.add_page(paper, lettering=page.ink, backdrop=page.backdrop)
        if not number:
            document.add_bookmark(title, 0, 0)
        for level, heading, y in page.bookmarks:
            if level:
                document.add_bookmark(heading, level, y)


def _add_sheets(document: Document, proof: Proof, one: PrintSet, title: str) -> None:
    """Add a set's pages, with a bookmark for `title` and one for each board."""
    boards = set[str]()
    for number, page in enumerate(one.sheets):
        document.add_sheet(page, proof.faces, proof.renderer.label)
        if not number:
            document.add_bookmark(title, 0, 0)
        for card in (spot.card for spot in page.placements if page.part and spot.card.id not in boards):
            boards.add(card.id)
            document.add_bookmark(card.title, 1, 0)


def cover_artwork(proof: Proof, sets: Sequence[PrintSet]) -> CoverArtwork:
    phrases = proof.deck.phrases
    split = {spot.card.id for one in sets for page in one.sheets if page.part for spot in page.placements}
    cards = [card for one in sets for card in one.cards]
    boards = [it for it in cards if (it.id in split or it.format.is_mat) and not it.net]
    small = [it for it in cards if not (it.id in split or it.format.is_mat or it.net)]
    folded = [card.flat for card in cards if card.net]
    faces = {key: face.sides[0] if face.sides else face for key, face in proof.faces.items()}
    shown = small or boards or folded
    style = box_style(shown, pack(shown, "plain"), faces, proof.sample, proof.renderer.low_ink, phrases)
    contents = [*(style.contents if small else ()), *_other_pieces(cards, split, phrases)]
    main = style.cover[0].format
    others: dict[tuple[str, CardFormat], Card] = {}
    for card in (*folded, *small):
        if card.format != main:
            others.setdefault((card.kind, card.format), card)
    board = max(boards, key=lambda card: card.format.width * card.format.height) if small and boards else None
    extras = list(others.values())[:_MOST_EXTRAS]
    if not small:  # The back of a board says little about a game.
        style = replace(style, cover=(style.cover[0], "front"))
    return CoverArtwork(proof.renderer, replace(style, contents=contents), board, extras)


def _other_pieces(cards: Sequence[Card], split: Set[str], phrases: Phrases) -> Iterator[str]:
    counts = Counter[str]()
    for card in cards:
        if card.net:
            counts[card.net.piece] += card.count
        elif card.id in split:
            counts["board"] += card.count
        elif card.format.is_mat:
            counts["mat"] += card.count
    yield from (counted_pieces(it, counts[it], phrases) for it in ("standee", "die") if counts[it])
    if count := counts["mat"]:
        yield phrases.ngettext("{count} mat", "{count} mats", count)
    if count := counts["board"]:
        yield phrases.ngettext("{count} board", "{count} boards", count)


def add_cover(document: Document, artwork: CoverArtwork, paper: Point, edition: str) -> None:
    """Add the cover page. It stops short of the paper's edge, where no home printer reaches."""
    area = Box(0, 0, *paper).grown(-_MARGIN)
    zoom = area.width / WIDTH
    onto = Matrix.move(area.x, area.y) @ Matrix.scale(zoom)
    drawing = artwork.page(area.height / zoom, edition)
    document.add_page(paper, [Layer(drawing, onto, rounded(area.corners(), _RADIUS))])


def cover_picture(proof: Proof, artwork: CoverArtwork) -> bytes:
    view = Box(0, 0, WIDTH, WIDTH * PICTURE_SIZE[1] / PICTURE_SIZE[0])
    [image] = Rasterizer(proof.painter).render([RasterJob(artwork.picture(view.height), view, PICTURE_SIZE)])
    return png.encode(image, 144)
