"""The cards in someone's print-and-play PDF, as entries of a deck. See docs/pdf-input.md."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from cardgen.diagnostics import DeckError, Place, counted, listing, note, warning
from cardgen.loader.card_source import CardSource
from cardgen.loader.entry import Entry
from cardgen.loader.pdf.cells import respects_words
from cardgen.loader.pdf.files import PdfFiles, open_pdf
from cardgen.loader.pdf.options import pages_text, ranges, stated_size
from cardgen.loader.pdf.pairing import CardSide, FoundCard
from cardgen.loader.pdf.questions import backs_text, read_and_ask
from cardgen.loader.pdf.reading import PdfReader, PdfReading
from cardgen.loader.report import LoadReport
from cardgen.loader.settings import read_finish
from cardgen.model.deck import Finish
from cardgen.model.geometry import CARD_SIZES, decimal, size_text
from cardgen.model.values import Node, scalar
from cardgen.storage.deck_folder import Folder
from cardgen.storage.processes import workers


@workers.kept()
def pdf_entries(source: CardSource, card: Sequence[Node], folder: Folder, report: LoadReport) -> list[Entry]:
    """An entry for each different card. `card` has the `card:` of the deck and of the kind.

    It raises DeckError if the PDF cannot be read, or if not even a guess finds a card.
    """
    place = source.place if source.place.line else Place(source.path)
    reader = reader_of(source, card, folder)
    files = reader.files
    reading, questions = read_and_ask(reader, place, source.ask.ignored)
    if not reading.cards:
        raise DeckError(*(source.ask.worded(it) if it.choices else it for it in questions))
    for question in questions:
        if question.choices:
            source.ask(question)
        else:
            report.add(question)
    if all(question.code in source.ask.ignored for question in questions):
        how = "under `cards:`" if place.line else "with `--set`"
        hint = f"To change that, give `grid`, `pages`, `backs` or `flip` {how}."
        report.add(note("pdf-cards", place, _summary(reading, files), hint))
    divided = (page for page in reading.pages.values() if page.layout.evidence in ("grid", "area"))
    if numbers := [page.number for page in divided if not respects_words(page.layout.cells, page.scan)]:
        message = f"the `grid` cuts through words on {pages_text(numbers)}"
        report.add(warning("pdf-guess", place, message, "Check `grid` and `pages` against the PDF."))
    names = Node(source.name, place), Node(source.text("backs") or "", place)
    return _entries(reading, files, names, read_finish(source.given))


def reader_of(source: CardSource, card: Sequence[Node], folder: Folder) -> PdfReader:
    has_second = "backs" in source.given and str(source.given["backs"].value).lower().endswith(".pdf")
    files = open_pdf(source.path, source.find("backs", folder) if has_second else None)
    return PdfReader(files, source.given, stated_size(card))


@workers.kept()
def pdf_settings(path: Path) -> dict[str, str]:
    """The `grid`, `pages` and `backs` that give the same cards as the bare file. A doubt gives none."""
    reader = PdfReader(open_pdf(path), {})
    reading, questions = read_and_ask(reader, Place(path), ())
    if questions:
        return {}
    fullest = max(reading.pages.values(), key=lambda page: len(page.layout.cells))
    backs = "fold" if reading.folds else backs_text(set(reading.pairs.values()), reading.used)
    pages = {"pages": ranges(reading.used), "backs": backs}
    tried = ({"grid": "{}x{}".format(*fullest.layout.grid), **pages}, pages)
    return next((keys for keys in tried if reader.read(**keys).sides == reading.sides), {})


def _summary(reading: PdfReading, files: PdfFiles) -> str:
    formats = Counter(_format_text(card) for card in reading.cards)
    cards = listing(f"{counted(count, 'card')} of {size}" for size, count in formats.items())
    evidence = Counter(page.layout.evidence for page in reading.pages.values())
    evidence["other pages"] = 0  # The note names what those pages were found by.
    numbers = set(reading.pairs.values())
    words = {"none": "no backs", "last": "backs on the last page"}
    words |= {word: f"backs on the {word} pages" for word in ("even", "odd")}
    backs = words.get(backs_text(numbers, reading.used), f"backs on {pages_text(numbers)}")
    backs = "backs across the fold" if reading.folds else backs
    backs = f"backs in `{files.backs.name}`" if files.backs else backs
    flip = f", flipped on the {reading.flip} edge" if reading.flip else ""
    unused = [*reading.left_out, *reading.blank]
    left_out = f"; left out {pages_text(unused)}" if unused else ""
    return f"found {cards} by the {evidence.most_common(1)[0][0]}, with {backs}{flip}{left_out}"


def _format_text(card: FoundCard) -> str:
    shape = card.page.layout.shape
    if shape != "rectangle":
        return f"{size_text(min(card.size))} ({shape})"
    names = [name for name, known in CARD_SIZES.items() if sorted(known) == sorted(card.size)]
    return size_text(*card.size) + "".join(f" ({name})" for name in names)


def _entries(reading: PdfReading, files: PdfFiles, names: tuple[Node, Node], finish: Finish) -> list[Entry]:
    """Cards that are the same on both sides become one entry, and equal sides share one part."""
    file = names[0]

    def key(side: CardSide) -> object:
        return reading.originals[side.fingerprint], side.part.turn

    copies: dict[object, list[FoundCard]] = {}
    for card in reading.cards:
        copies.setdefault((key(card.front), card.back and key(card.back)), []).append(card)
    designs: dict[object, tuple[Node, Finish]] = {}

    def design_of(side: CardSide) -> tuple[Node, Finish]:
        bleed = side.bleed if finish.has_bleed is None else finish.has_bleed
        own = finish._replace(has_bleed=bleed, part=files.in_its_file(side.part))
        return designs.setdefault(key(side), (names[side.part.page >= files.own], own))

    has_backs = any(card.back for card in reading.cards)
    entries = []
    for card, *others in copies.values():
        alone = len(card.page.layout.cells) == 1
        title = f"Page {card.page.number}" + ("" if alone else f", card {card.place}")
        own, sides = {"title": Node(title, file.place)}, dict[str, Finish]()
        own["template"], sides["template"] = design_of(card.front)
        if card.back:
            own["back"], sides["back"] = design_of(card.back)
        elif has_backs:
            own["back"] = Node("none", file.place)
        if others:
            own["count"] = Node(scalar(str(1 + len(others))), file.place)
        if (shape := card.page.layout.shape) != "rectangle":
            keys = {"shape": shape, "size": f"{decimal(min(card.size))}pt"}
            own["card"] = Node({key: Node(value, file.place) for key, value in keys.items()}, file.place)
        entries.append(Entry(own, file.place, literal=True, finishes=sides, size=card.size))
    return entries
