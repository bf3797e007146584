"""The steps from a PDF's pages to its cards."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cardgen.loader.pdf.backs import Fold, Guess, guess_backs, guess_fold
from cardgen.loader.pdf.borrowing import borrowed_pages
from cardgen.loader.pdf.captions import Caption, fold_line, unfolded
from cardgen.loader.pdf.card_pages import CardPage, read_card_pages
from cardgen.loader.pdf.ink import Ink
from cardgen.loader.pdf.likeness import Designs
from cardgen.loader.pdf.options import PdfOptions
from cardgen.loader.pdf.pairing import FoundCard, cards_of, is_sideways, turns_sideways
from cardgen.loader.pdf.sizes import SAME_CARD, same_size
from cardgen.loader.pdf.stated_backs import stated_backs
from cardgen.loader.pdf.trims import settled_layouts
from cardgen.model.deck import Flip
from cardgen.storage.pdf_pages.values import Fingerprint, PageScan


@dataclass
class PdfReading:
    """What was found in a PDF. Pages go by their numbers, which count from 1."""

    #: The pages that show anything, and those of them that show cards.
    scans: dict[int, PageScan]
    pages: dict[int, CardPage]
    blank: list[int]
    #: Pages of backs whose cells are all empty.
    empty_backs: set[int] = field(default_factory=set)
    guesses: list[Guess] = field(default_factory=list)
    folds: dict[int, Fold] = field(default_factory=dict)
    flip: Flip | None = None
    cards: list[FoundCard] = field(default_factory=list)
    #: Pages of fronts whose backs do not lie behind them.
    misfits: list[int] = field(default_factory=list)
    #: For each fingerprint, the first one that prints the same.
    originals: dict[Fingerprint, Fingerprint] = field(default_factory=dict)

    @property
    def pairs(self) -> dict[int, int]:
        """Each front page's back page."""
        return {front: back for guess in self.guesses for front, back in guess.pairs.items()}

    @property
    def left_out(self) -> list[int]:
        """The pages that show something, but gave no card and no back."""
        parts = (side.part for card in self.cards for side in (card.front, card.back) if side)
        return sorted(self.scans.keys() - {part.page + 1 for part in parts} - self.empty_backs)


def read(
    path: Path, scanned: Mapping[int, PageScan], options: PdfOptions, printer_flip: Flip | None
) -> PdfReading:
    """Find the cards on the scanned pages. `printer_flip` is the flip that the PDF asks a printer for."""
    scans = {number: scan for number, scan in scanned.items() if not Ink(scan).is_blank()}
    fold_lines = {number: line for number, scan in scans.items() if (line := fold_line(scan))}
    scans |= {number: unfolded(scans[number], line) for number, line in fold_lines.items()}
    pages = read_card_pages(path, scans, settled_layouts(scans, options))
    reading = PdfReading(scans, pages, sorted(scanned.keys() - scans.keys()))
    written = (Caption(scan, ()).flip for scan in scans.values())
    flip = options.flip or next(filter(None, written), printer_flip)
    stated = stated_backs(sorted(scanned), scans, pages, options)
    borrowed = borrowed_pages(path, scans, pages, stated or {}, flip, bool(options.pages))
    for number, page in borrowed.items():
        if page:
            pages[number] = page
        else:
            reading.empty_backs.add(number)
    designs = Designs(pages.values())
    reading.originals = designs.originals
    if options.backs is None:
        reading.folds = {it: Fold(line.upright) for it, line in fold_lines.items() if it in pages}
    if stated is not None:
        reading.guesses = [Guess(stated)]
    elif not reading.folds:
        _guess_backs(reading, designs, two_sided=flip is not None)
    _pair_faces(reading, designs, flip, options.named_backs)
    return reading


def _guess_backs(reading: PdfReading, designs: Designs, two_sided: bool) -> None:
    for group in _by_size(reading.pages):
        if fold := guess_fold(group, designs):
            reading.folds |= {page.number: fold for page in group}
        else:
            reading.guesses.append(guess_backs(group, designs, two_sided))


def _by_size(pages: Mapping[int, CardPage]) -> Iterator[list[CardPage]]:
    """The pages in groups that have one size of card."""
    waiting = [pages[number] for number in sorted(pages)]
    while waiting:
        group = [page for page in waiting if same_size(page.layout.size, waiting[0].layout.size, SAME_CARD)]
        waiting = [page for page in waiting if page not in group]
        yield group


def _pair_faces(
    reading: PdfReading, designs: Designs, flip: Flip | None, named_backs: tuple[int, ...]
) -> None:
    """Fill in the reading's cards, each with the face that lies behind it."""
    pages, pairs = reading.pages, reading.pairs
    backed = [(pages[it], pages[back]) for it, back in pairs.items() if it in pages and back in pages]
    if backed:
        long_edge = turns_sideways(backed) == is_sideways(backed[0][0], "long")
        reading.flip = flip or ("long" if long_edge else "short")
    for number in sorted(pages.keys() - {*pairs.values(), *named_backs}):
        front, back = pages[number], pages.get(pairs.get(number, 0))
        if fold := reading.folds.get(number):
            cards = cards_of(*fold.halves(front), fold.sideways, designs, gaps=True)
        else:
            labelled = back is not None and back.caption.numbered
            cards = cards_of(front, back, is_sideways(front, reading.flip or "long"), designs, gaps=labelled)
        if cards is None:
            reading.misfits.append(number)
        reading.cards += cards or cards_of(front, None, True, designs) or []
