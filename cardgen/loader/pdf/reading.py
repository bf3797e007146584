"""The steps from a PDF to its cards."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cardgen import pdf_pages
from cardgen.loader.pdf.backs import Guess, guess_backs
from cardgen.loader.pdf.captions import Caption, fold_line, unfolded
from cardgen.loader.pdf.ink import Ink
from cardgen.loader.pdf.likeness import Designs
from cardgen.loader.pdf.options import Options
from cardgen.loader.pdf.pairing import FoundCard, cards_of, is_sideways, paired_pages, turns_sideways
from cardgen.loader.pdf.sheets import Sheet, borrowed, read_sheets
from cardgen.loader.pdf.sizes import same_size
from cardgen.loader.pdf.trims import settled_layouts
from cardgen.model import Flip
from cardgen.pdf_pages.values import Look, PageScan, Summary


@dataclass
class Reading:
    """What was found. `scans` has the pages that are not blank, and `sheets` those that show cards.

    `misfits` are the front pages whose backs do not lie behind them. `originals` takes each look to the
    first that prints the same.
    """

    scans: dict[int, PageScan]
    sheets: dict[int, Sheet]
    cards: list[FoundCard] = field(default_factory=list)
    guesses: list[Guess] = field(default_factory=list)
    misfits: list[int] = field(default_factory=list)
    folded: list[int] = field(default_factory=list)
    flip: Flip | None = None
    originals: dict[Look, Look] = field(default_factory=dict)

    @property
    def pairs(self) -> dict[int, int]:
        return {front: back for guess in self.guesses for front, back in guess.pairs.items()}

    @property
    def left_out(self) -> list[int]:
        """The pages that show something, but gave no card and no back."""
        parts = (side.part for card in self.cards for side in (card.front, card.back) if side)
        used = {part.page + 1 for part in parts}
        empty_backs = set(self.pairs.values()) - self.sheets.keys()
        return sorted(self.scans.keys() - used - empty_backs)


def read(path: Path, summary: Summary, options: Options, scanned: Mapping[int, PageScan]) -> Reading:
    """Find the cards in the scanned pages."""
    scans = {number: scan for number, scan in scanned.items() if not Ink(scan).is_blank()}
    folds = {number: fold for number, scan in scans.items() if (fold := fold_line(scan))}
    scans |= {number: unfolded(scans[number], fold) for number, fold in folds.items()}
    reading = Reading(scans, read_sheets(path, scans, settled_layouts(scans, options)))
    sheets = reading.sheets
    said = (Caption(scan, ()).flip for scan in scans.values())
    flip = options.flip or next(filter(None, said), summary.flip)
    told = _told_backs(reading, options, sorted(scanned))
    _borrow_layouts(path, reading, options, told, flip)
    designs = Designs(sheets.values())
    reading.originals = designs.originals
    if told is not None:
        reading.guesses = [Guess(told)]
    elif not folds:
        reading.guesses = [guess_backs(group, designs) for group in _by_size(sheets)]
    pairs = reading.pairs
    backed = [
        (sheets[front], sheets[back]) for front, back in pairs.items() if {front, back} <= sheets.keys()
    ]
    sideways = is_sideways(backed[0][0], flip) if flip and backed else turns_sideways(backed)
    if backed:
        reading.flip = "long" if sideways == is_sideways(backed[0][0], "long") else "short"
    named = options.backs if isinstance(options.backs, tuple) else ()
    for number in sorted(sheets.keys() - {*pairs.values(), *named}):
        front, back = sheets[number], sheets.get(pairs.get(number, 0))
        if number in folds and options.backs is None:
            upright = folds[number].upright
            cards = cards_of(front.half(True, upright), front.half(False, upright), upright, designs, True)
            reading.folded.append(number)
        else:
            gaps = back is not None and back.caption.side == "back" and front.caption.side == "front"
            cards = cards_of(front, back, sideways, designs, gaps)
        if cards is None:
            reading.misfits.append(number)
        reading.cards += cards or cards_of(front, None, sideways, designs) or []
    return reading


def scan_pages(path: Path, summary: Summary, options: Options) -> dict[int, PageScan]:
    """Scan the pages that the deck wants."""
    named = options.backs if isinstance(options.backs, tuple) else ()
    numbers = sorted({*(options.pages or range(1, summary.pages + 1)), *named})
    return dict(zip(numbers, pdf_pages.scan(path, numbers), strict=True))


def _told_backs(reading: Reading, options: Options, numbers: list[int]) -> dict[int, int] | None:
    """Each front page's back page, as the deck or the small print gives it. None if neither does."""
    sheets = reading.sheets
    if not sheets or options.backs == "none":
        return {}
    if options.backs in ("even", "odd"):
        is_back = {it: it % 2 == (options.backs == "odd") for it in numbers}
        first = numbers[0] if options.pages else min(sheets)
        step = -1 if is_back[first] else 1
        return {it: it + step for it in numbers if not is_back[it] and it + step in is_back}
    if options.backs:
        backs = list(options.backs) if isinstance(options.backs, tuple) else []
        backs = backs or [max(reading.scans if options.pages else sheets)]
        return paired_pages([it for it in sheets if it not in backs], backs)
    captions = {
        it: sheets[it].caption if it in sheets else Caption(scan, ()) for it, scan in reading.scans.items()
    }
    if all(sheet.caption.one_sided for sheet in sheets.values()):
        return {}
    sides = {it: caption.side for it, caption in captions.items() if it in sheets or caption.flip}
    backs = [number for number, side in sides.items() if side == "back"]
    fronts = [number for number, side in sides.items() if side != "back"]
    return paired_pages(fronts, backs) if fronts and backs else None


def _borrow_layouts(
    path: Path, reading: Reading, options: Options, told: dict[int, int] | None, flip: Flip | None
) -> None:
    """Backs often have no marks, so a page without a layout is tried with that of its front, mirrored."""
    sheets, layouts = reading.sheets, {}
    fronts = {back: front for front, back in (told or {}).items()}
    bare = sorted(reading.scans.keys() - sheets.keys())
    for number in bare:
        if number in fronts:
            models = [sheets[fronts[number]]] if fronts[number] in sheets else []
        else:
            nearest = sorted(sheets.values(), key=lambda sheet: abs(sheet.number - number + 0.1))
            models = nearest[:1]
        if models:
            sideways = is_sideways(models[0], flip) if flip else True
            if layout := borrowed(reading.scans[number], models, sideways):
                layouts[number] = layout
    found = read_sheets(path, reading.scans, layouts)
    designs = Designs(found.values())
    in_turn = len(sheets) > 1 and all(number + 1 in found for number in sheets)
    for number, sheet in found.items():
        repeats = len(sheet.faces) > 1 and len(designs.on(sheet)) == 1
        if number in fronts or options.pages or repeats or (in_turn and number - 1 in sheets):
            sheets[number] = sheet


def _by_size(sheets: Mapping[int, Sheet]) -> Iterator[list[Sheet]]:
    waiting = [sheets[number] for number in sorted(sheets)]
    while waiting:
        group = [sheet for sheet in waiting if same_size(sheet.layout.size, waiting[0].layout.size, 4)]
        waiting = [sheet for sheet in waiting if sheet not in group]
        yield group
