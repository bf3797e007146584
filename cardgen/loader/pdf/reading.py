"""The steps from a PDF's pages to its cards."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cardgen.loader.pdf.backs import Fold, Guess, guess_backs, guess_fold
from cardgen.loader.pdf.borrowing import borrowed_sheets
from cardgen.loader.pdf.captions import Caption, fold_line, unfolded
from cardgen.loader.pdf.ink import Ink
from cardgen.loader.pdf.likeness import Designs
from cardgen.loader.pdf.options import Options
from cardgen.loader.pdf.pairing import FoundCard, cards_of, is_sideways, turns_sideways
from cardgen.loader.pdf.sheets import CardPage, read_sheets
from cardgen.loader.pdf.sizes import same_size
from cardgen.loader.pdf.stated_backs import stated_backs
from cardgen.loader.pdf.trims import settled_layouts
from cardgen.model.deck import Flip
from cardgen.storage.pdf_pages.values import Fingerprint, PageScan


@dataclass
class PdfLayout:
    """What was found. Pages go by their numbers, which count from 1."""

    #: The pages that show anything, and those of them that show cards.
    scans: dict[int, PageScan]
    sheets: dict[int, CardPage]
    blank: list[int]
    #: Pages of backs whose cells are all empty.
    empty_backs: set[int] = field(default_factory=set)
    guesses: list[Guess] = field(default_factory=list)
    folds: dict[int, Fold] = field(default_factory=dict)
    flip: Flip | None = None
    cards: list[FoundCard] = field(default_factory=list)
    #: Pages of fronts whose backs do not lie behind them.
    misfits: list[int] = field(default_factory=list)
    #: For each look, the first one that prints the same.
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


def read(path: Path, scanned: Mapping[int, PageScan], options: Options, wished: Flip | None) -> PdfLayout:
    """Find the cards on the scanned pages. `wished` is the flip that the PDF asks a printer for."""
    scans = {number: scan for number, scan in scanned.items() if not Ink(scan).is_blank()}
    fold_lines = {number: line for number, scan in scans.items() if (line := fold_line(scan))}
    scans |= {number: unfolded(scans[number], line) for number, line in fold_lines.items()}
    sheets = read_sheets(path, scans, settled_layouts(scans, options))
    reading = PdfLayout(scans, sheets, sorted(scanned.keys() - scans.keys()))
    written = (Caption(scan, ()).flip for scan in scans.values())
    flip = options.flip or next(filter(None, written), wished)
    stated = stated_backs(sorted(scanned), scans, sheets, options)
    for number, sheet in borrowed_sheets(
        path, scans, sheets, stated or {}, flip, bool(options.pages)
    ).items():
        if sheet:
            sheets[number] = sheet
        else:
            reading.empty_backs.add(number)
    designs = Designs(sheets.values())
    reading.originals = designs.originals
    if options.backs is None:
        reading.folds = {it: Fold(line.upright) for it, line in fold_lines.items() if it in sheets}
    if stated is not None:
        reading.guesses = [Guess(stated)]
    elif not reading.folds:
        _guess_backs(reading, designs, two_sided=flip is not None)
    _pair_faces(reading, designs, flip, options.named_backs)
    return reading


def _guess_backs(reading: PdfLayout, designs: Designs, two_sided: bool) -> None:
    for group in _by_size(reading.sheets):
        if fold := guess_fold(group, designs):
            reading.folds |= {sheet.number: fold for sheet in group}
        else:
            reading.guesses.append(guess_backs(group, designs, two_sided))


def _by_size(sheets: Mapping[int, CardPage]) -> Iterator[list[CardPage]]:
    waiting = [sheets[number] for number in sorted(sheets)]
    while waiting:
        group = [sheet for sheet in waiting if same_size(sheet.layout.size, waiting[0].layout.size, 4)]
        waiting = [sheet for sheet in waiting if sheet not in group]
        yield group


def _pair_faces(
    reading: PdfLayout, designs: Designs, flip: Flip | None, named_backs: tuple[int, ...]
) -> None:
    """Fill in the reading's cards, each with the face that lies behind it."""
    sheets, pairs = reading.sheets, reading.pairs
    backed = [(sheets[it], sheets[back]) for it, back in pairs.items() if it in sheets and back in sheets]
    if backed:
        long_edge = turns_sideways(backed) == is_sideways(backed[0][0], "long")
        reading.flip = flip or ("long" if long_edge else "short")
    for number in sorted(sheets.keys() - {*pairs.values(), *named_backs}):
        front, back = sheets[number], sheets.get(pairs.get(number, 0))
        if fold := reading.folds.get(number):
            cards = cards_of(*fold.halves(front), fold.sideways, designs, gaps=True)
        else:
            labelled = back is not None and back.caption.numbered
            cards = cards_of(front, back, is_sideways(front, reading.flip or "long"), designs, gaps=labelled)
        if cards is None:
            reading.misfits.append(number)
        reading.cards += cards or cards_of(front, None, True, designs) or []
