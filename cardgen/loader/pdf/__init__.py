"""The cards in someone's print-and-play PDF, as entries of a deck. See docs/pdf-input.md."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import DeckError, Place, refusal
from cardgen.loader.card_source import CardSource
from cardgen.loader.entry import Entry
from cardgen.loader.pdf.messages import Messages, settings_of
from cardgen.loader.pdf.options import PdfOptions, read_options, stated_size
from cardgen.loader.pdf.pairing import CardSide, FoundCard
from cardgen.loader.pdf.reading import PdfReading, read
from cardgen.loader.report import LoadReport
from cardgen.loader.settings import read_finish
from cardgen.model.deck import Finish
from cardgen.model.geometry import decimal
from cardgen.model.values import Node, scalar
from cardgen.storage import pdf_pages
from cardgen.storage.pdf_pages.values import Summary


def pdf_entries(source: CardSource, card: Sequence[Node], report: LoadReport) -> list[Entry]:
    """An entry for each different card. `card` has the `card:` of the deck and of the kind.

    It raises DeckError if the PDF cannot be read, or if the cards or their backs are in doubt.
    """
    path, name, given, finish = source.path, source.name, source.given, read_finish(source.given)
    summary = _summary(path)
    options = read_options(given, summary.pages, finish.has_bleed, stated_size(card))
    scans = pdf_pages.scan(path, options.wanted_pages(summary.pages))
    reading = read(path, {scan.number: scan for scan in scans}, options, summary.flip)
    place = given["file"].place if "file" in given else Place(path)
    messages = Messages(reading, options, name.removeprefix("./"), place, bare=not place.line)
    if question := messages.question():
        raise DeckError(question)
    for finding in messages.findings():
        report.add(finding)
    return _entries(reading, Node(name, place), finish)


def pdf_settings(path: Path) -> dict[str, str]:
    """The `grid`, `pages` and `backs` that give the same cards as the bare file, or else the best guess."""
    summary = _summary(path)
    scans = {scan.number: scan for scan in pdf_pages.scan(path, range(1, summary.pages + 1))}
    reading = read(path, scans, PdfOptions(), summary.flip)
    settings = settings_of(reading)
    if not reading.cards:
        return settings

    def gives_same_cards(keys: tuple[str, ...]) -> bool:
        options = read_options({key: Node(settings[key], Place(path)) for key in keys}, summary.pages)
        wanted = {number: scans[number] for number in options.wanted_pages(summary.pages)}
        again = read(path, wanted, options, summary.flip)
        asks = Messages(again, options, "", Place(path), bare=True).question()
        return not asks and _sides(again) == _sides(reading)

    # `backs` is kept longest, since it is the one that settles a doubt.
    keys = sorted(settings, key=["backs", "pages", "grid"].index)
    choices = (chosen for count in range(len(keys), 0, -1) for chosen in combinations(keys, count))
    kept = next(filter(gives_same_cards, choices), ())
    return {key: value for key, value in settings.items() if key in kept}


def _sides(reading: PdfReading) -> list[tuple[CardSide, CardSide | None]]:
    return [(card.front, card.back) for card in reading.cards]


def _summary(path: Path) -> Summary:
    if path.stat().st_size > limits.PDF_INPUT_BYTES:
        message = f"`{path.name}` is larger than the limit of {limits.PDF_INPUT_BYTES // limits.MB} MB"
        raise refusal("limit", Place(path), message, "Split it into several PDFs.")
    return pdf_pages.summary(path)


def _entries(reading: PdfReading, file: Node, finish: Finish) -> list[Entry]:
    """Cards that are the same on both sides become one entry, and equal sides share one part."""

    def key(side: CardSide) -> object:
        return reading.originals[side.fingerprint], side.part.turn

    copies: dict[object, list[FoundCard]] = {}
    for card in reading.cards:
        copies.setdefault((key(card.front), card.back and key(card.back)), []).append(card)
    finishes: dict[object, Finish] = {}

    def finish_of(side: CardSide) -> Finish:
        bleed = side.bleed if finish.has_bleed is None else finish.has_bleed
        return finishes.setdefault(key(side), finish._replace(has_bleed=bleed, part=side.part))

    has_backs = any(card.back for card in reading.cards)
    entries = []
    for card, *others in copies.values():
        alone = len(card.page.layout.cells) == 1
        title = f"Page {card.page.number}" + ("" if alone else f", card {card.place}")
        own = {"title": Node(title, file.place), "template": file}
        sides = {"template": finish_of(card.front)}
        if card.back:
            own["back"], sides["back"] = file, finish_of(card.back)
        elif has_backs:
            own["back"] = Node("none", file.place)
        if others:
            own["count"] = Node(scalar(str(1 + len(others))), file.place)
        if (shape := card.page.layout.shape) != "rectangle":
            keys = {"shape": shape, "size": f"{decimal(min(card.size))}pt"}
            own["card"] = Node({key: Node(value, file.place) for key, value in keys.items()}, file.place)
        entries.append(Entry(own, file.place, literal=True, finishes=sides, size=card.size))
    return entries
