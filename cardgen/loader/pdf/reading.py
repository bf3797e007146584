"""The steps from a PDF's pages to its cards."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from cardgen.diagnostics import Place
from cardgen.loader.pdf.backs import Backs, Fold, find_backs, guess_fold, labels_prove, stated_backs
from cardgen.loader.pdf.captions import Caption, mirror
from cardgen.loader.pdf.card_pages import CardPage, Designs, read_card_pages
from cardgen.loader.pdf.cells import BLEED_REACH, SAME_CARD, CellLayout, respects_words, same_size
from cardgen.loader.pdf.files import PdfFiles
from cardgen.loader.pdf.ink import Ink, inked_pixels
from cardgen.loader.pdf.options import PdfOptions, read_options
from cardgen.loader.pdf.pairing import CardSide, FoundCard, cards_of, is_sideways, turns_sideways
from cardgen.loader.pdf.trims import settled_layouts
from cardgen.model.geometry import Point
from cardgen.model.values import Node
from cardgen.pictures.pdf.values import Fingerprint, PageScan


@dataclass
class PdfReading:
    """What was found in a PDF with these options. Pages go by their numbers, which count from 1."""

    options: PdfOptions
    #: The pages that show anything, and those of them that show cards.
    scans: dict[int, PageScan]
    pages: dict[int, CardPage]
    blank: list[int]
    #: Pages of backs whose cells are all empty.
    empty_backs: set[int] = field(default_factory=set)
    #: One for each size of card, or one for all if they are stated.
    backs: list[Backs] = field(default_factory=list)
    folds: dict[int, Fold] = field(default_factory=dict)
    flip: str | None = None
    cards: list[FoundCard] = field(default_factory=list)
    #: Pages of fronts whose backs do not lie behind them.
    misfits: list[int] = field(default_factory=list)
    #: For each fingerprint, the first one that prints the same.
    originals: dict[Fingerprint, Fingerprint] = field(default_factory=dict)

    @property
    def pairs(self) -> dict[int, int]:
        """Each front page's back page."""
        return {front: back for backs in self.backs for front, back in backs.pairs.items()}

    @property
    def sides(self) -> list[tuple[CardSide, CardSide | None]]:
        return [(card.front, card.back) for card in self.cards]

    @property
    def left_out(self) -> list[int]:
        """The pages that show something, but gave no card and no back."""
        parts = (side.part for sides in self.sides for side in sides if side)
        return sorted(self.scans.keys() - {part.page + 1 for part in parts} - self.empty_backs)

    @property
    def used(self) -> set[int]:
        """The pages of fronts and of backs, a blank page of backs too."""
        return {*self.scans.keys() - self.left_out, *set(self.blank) & set(self.pairs.values())}


class PdfReader:
    """Reads a PDF with the deck's keys, and again with each answer that a question might offer.

    `size` is the card size that the deck gives.
    """

    def __init__(self, files: PdfFiles, given: Mapping[str, Node], size: Point | None = None) -> None:
        if files.backs:
            given = {**given, "backs": Node(f"{files.own + 1}-{files.pages}", given["backs"].place)}
        self.files, self._given, self._size = files, given, size
        self._wanted = read_options(given, files.pages, size).wanted_pages(files.pages)

    def read(self, **answers: str) -> PdfReading:
        """Find the cards, with these keys in place of the deck's."""
        given = {**self._given, **{key: Node(text, Place(self.files.path)) for key, text in answers.items()}}
        options = read_options(given, self.files.pages, self._size)
        wanted = [number for number in options.wanted_pages(self.files.pages) if number in self._wanted]
        return _read(self.files, options, tuple(wanted))


@lru_cache(maxsize=24)  # The editor asks for the same ones again, with each answer that it might offer.
def _read(files: PdfFiles, options: PdfOptions, wanted: tuple[int, ...]) -> PdfReading:
    measured = files.measured(wanted)
    scans = {number: page.scan for number, page in measured.items()}
    settled = settled_layouts(scans, {number: page.layouts for number, page in measured.items()}, options)
    pages = read_card_pages(scans, settled, files.fingerprints)
    reading = PdfReading(options, scans, pages, [number for number in wanted if number not in scans])
    written = (Caption(scan, ()).flip for scan in scans.values())
    flip = options.flip or next(filter(None, written), files.flip)
    stated = stated_backs(wanted, scans, pages, options)
    _borrow_layouts(files, reading, stated or {}, flip)
    designs = Designs(pages.values())
    reading.originals = designs.originals
    if options.backs in (None, "fold"):
        reading.folds = {it: Fold(line.upright) for it in pages if (line := measured[it].fold)}
    if stated is not None:
        reading.backs = [Backs(stated, bool(options.backs) or labels_prove(stated, pages, designs))]
    elif not reading.folds:
        for group in _by_size(pages):
            if fold := guess_fold(group, designs):
                reading.folds |= {page.number: fold for page in group}
            else:
                reading.backs.append(find_backs(group, designs, two_sided=flip is not None))
    _pair_faces(reading, designs, flip)
    return reading


def _borrow_layouts(files: PdfFiles, reading: PdfReading, pairs: Mapping[int, int], flip: str | None) -> None:
    """Try the pages that show no cut of their own, as backs often do, with the layout of another page.

    Such a page must be named by the deck, repeat one design, or follow a page of cards as all others do.
    """
    pages, borrowed = dict(reading.pages), {}
    fronts = {back: front for front, back in pairs.items() if front in pages}
    for number in reading.scans.keys() - pages.keys() if pages else ():
        model = pages[fronts.get(number) or min(pages, key=lambda other: (abs(other - number), other))]
        if layout := _fitted(reading.scans[number], model, is_sideways(model, flip) if flip else True):
            borrowed[number] = layout
    found = read_card_pages(reading.scans, borrowed, files.fingerprints)
    reading.empty_backs = (borrowed.keys() & fronts.keys()) - found.keys()
    designs = Designs(found.values())
    alternating = len(pages) > 1 and all(number + 1 in found for number in pages)
    for number, page in found.items():
        repeats = len(page.faces) > 1 and len(designs.on(page)) == 1
        if number in fronts or reading.options.pages or repeats or (alternating and number - 1 in pages):
            reading.pages[number] = page


def _fitted(scan: PageScan, model: CardPage, sideways: bool) -> CellLayout | None:
    """The model's cells, mirrored, or as they are if that leaves out clearly less ink."""
    if model.scan.size != scan.size:
        return None
    ink, same = Ink(scan), model.layout.cells
    mirrored = tuple(map(mirror(scan.size, sideways).box, same))
    missed = [
        inked_pixels(ink.without(cell.grown(BLEED_REACH / 4) for cell in it)) for it in (same, mirrored)
    ]
    cells = same if missed[0] < missed[1] - inked_pixels(ink.mask) / 100 else mirrored
    if model.layout.evidence != "area" and not respects_words(cells, scan):
        return None
    return replace(model.layout, cells=cells, evidence="other pages", ink_share=1.0, in_pixels=False)


def _by_size(pages: Mapping[int, CardPage]) -> Iterator[list[CardPage]]:
    """The pages in groups that have one size of card."""
    waiting = [pages[number] for number in sorted(pages)]
    while waiting:
        group = [page for page in waiting if same_size(page.layout.size, waiting[0].layout.size, SAME_CARD)]
        waiting = [page for page in waiting if page not in group]
        yield group


def _pair_faces(reading: PdfReading, designs: Designs, flip: str | None) -> None:
    """Fill in the reading's cards, each with the face that lies behind it."""
    pages, pairs = reading.pages, reading.pairs
    backed = [(pages[it], pages[back]) for it, back in pairs.items() if it in pages and back in pages]
    if backed:
        long_edge = turns_sideways(backed) == is_sideways(backed[0][0], "long")
        reading.flip = flip or ("long" if long_edge else "short")
    for number in sorted(pages.keys() - {*pairs.values(), *reading.options.named_backs}):
        front, back = pages[number], pages.get(pairs.get(number, 0))
        if fold := reading.folds.get(number):
            cards = cards_of(*fold.halves(front), fold.sideways, designs, gaps=True)
        else:
            labelled = back is not None and back.caption.numbered
            cards = cards_of(front, back, is_sideways(front, reading.flip or "long"), designs, gaps=labelled)
        if cards is None:
            reading.misfits.append(number)
        reading.cards += cards or cards_of(front, None, True, designs) or []
