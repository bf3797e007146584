"""What there is to tell about a reading, and the lines of a deck file that would change it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from cardgen.diagnostics import Diagnostic, Place, counted, error, listing, note, warning
from cardgen.loader.pdf.backs import Guess
from cardgen.loader.pdf.cells import respects_words
from cardgen.loader.pdf.dividing import likely_grid
from cardgen.loader.pdf.options import PdfOptions, pages_text, ranges
from cardgen.loader.pdf.pairing import FoundCard
from cardgen.loader.pdf.reading import PdfReading
from cardgen.loader.pdf.trims import is_prose
from cardgen.model.geometry import CARD_SIZES, size_text

#: Cards that account for less of their page's ink than this share it with something else.
_MOST_INK = 0.93


def settings_of(reading: PdfReading) -> dict[str, str]:
    """The `grid`, `pages` and `backs` of a reading, or those worth a try if it found nothing."""
    if not reading.cards:
        scans = list(reading.scans.values())
        pages = [scan for scan in scans if not is_prose(scan)] or scans
        numbers = ranges(scan.number for scan in pages)
        return {"grid": "{}x{}".format(*likely_grid(pages)), "pages": numbers} if pages else {}
    pairs = reading.pairs
    used = {*reading.pages, *reading.empty_backs, *(set(reading.blank) & set(pairs.values()))}
    fullest = max(reading.pages.values(), key=lambda page: len(page.layout.cells))
    settings = {"grid": "{}x{}".format(*fullest.layout.grid), "pages": ranges(used)}
    return settings if reading.folds else settings | {"backs": _backs_text(pairs, used)}


def _backs_text(pairs: dict[int, int], used: set[int]) -> str:
    backs = set(pairs.values())
    if not backs:
        return "none"
    for word, rest in (("even", 0), ("odd", 1)):
        if backs == {number for number in used if number % 2 == rest} and len(backs) == len(pairs):
            return word
    return "last" if backs == {max(used)} else ranges(backs)


@dataclass(frozen=True)
class Messages:
    """The messages about one PDF. `name` is what the deck calls it, and `bare` means no deck file."""

    reading: PdfReading
    options: PdfOptions
    name: str
    place: Place
    bare: bool

    def question(self) -> Diagnostic | None:
        """The error that stops the reading, if there is one."""
        reading, found = self.reading, settings_of(self.reading)
        if not reading.scans:
            return error("pdf-unsure", self.place, f"the pages of `{self.name}` are blank", "Check the file.")
        unread = reading.scans.keys() - reading.pages.keys() - reading.empty_backs
        nothing = f"found no crop marks, cut lines or equal cards on {pages_text(unread)} of `{self.name}`"
        if not reading.pages:
            return self._unsure(nothing, "Count the columns and rows. If this guess is right", **found)
        if unread and self.options.pages:
            return self._unsure(nothing, "To leave that out", pages=ranges(reading.pages))
        if self.options.backs and (problem := self._problem_with_backs()):
            return self._unsure(problem, "Name other pages, or to do without backs", backs="none")
        for guess in reading.guesses:
            if guess.certainty == "doubt":
                message = f"cannot tell whether the cards on {_back_pages(guess)} are backs: {guess.reason}"
                return self._unsure(
                    message, "If they are not, use `backs: none`. If so", backs=found["backs"]
                )
        return None

    def _problem_with_backs(self) -> str:
        reading = self.reading
        if reading.misfits:
            front = reading.misfits[0]
            return f"the cards on page {reading.pairs[front]} do not lie behind those on page {front}"
        unused = set(reading.left_out) & {*self.options.named_backs, *reading.pairs.values()}
        return f"found no backs for any fronts on {pages_text(unused)}" if unused else ""

    def findings(self) -> Iterator[Diagnostic]:
        """One note of what was found, and a warning for whatever was left out or guessed."""
        yield note("pdf-cards", self.place, self._summary(), self._summary_hint())
        yield from self._left_out()
        yield from self._guesses()

    def _left_out(self) -> Iterator[Diagnostic]:
        """Pages of plain prose need no warning, since the note names them."""
        reading, advice = self.reading, "If you need it, print it from the PDF itself."
        if not all(is_prose(reading.scans[number]) for number in reading.left_out):
            message = f"left out {pages_text(reading.left_out)}, where no cards were found"
            hint = self._hint(f"{advice} To accept this", pages=settings_of(reading)["pages"])
            yield warning("pdf-left-out", self.place, message, hint)
        if numbers := [number for number, page in reading.pages.items() if page.layout.ink_share < _MOST_INK]:
            message = f"left out what lies beside the cards on {pages_text(numbers)}"
            yield warning("pdf-left-out", self.place, message, advice)

    def _guesses(self) -> Iterator[Diagnostic]:
        reading = self.reading
        for guess in reading.guesses:
            if guess.certainty == "likely":
                message = f"the cards on {_back_pages(guess)} are taken as backs: {guess.reason}"
                yield self._guess(message, "If they are fronts", backs="none")
        if numbers := [number for number, fold in reading.folds.items() if fold.guessed]:
            message = f"one half of {pages_text(numbers)} repeats a design, which is taken as the back"
            yield self._guess(message, "If those are fronts", backs="none")
        divided = (page for page in reading.pages.values() if page.layout.evidence == "grid")
        if numbers := [page.number for page in divided if not respects_words(page.layout.cells, page.scan)]:
            message = f"the grid cuts through words on {pages_text(numbers)}"
            yield warning("pdf-guess", self.place, message, "Check `grid` and `pages` against the PDF.")
        if reading.misfits:
            message = f"the cards on {pages_text(reading.misfits)} get no backs, since none lie behind them"
            yield self._guess(message, "To print every page as fronts", backs="none")
        if bleed := max(page.layout.bleed * page.layout.guessed for page in reading.pages.values()):
            message = f"nothing shows where to cut, so {size_text(bleed)} of each edge is taken as bleed"
            yield self._guess(message, "Give the true bleed. If there is none", has_bleed="0")

    def _summary(self) -> str:
        reading = self.reading
        formats = Counter(_format_text(card) for card in reading.cards)
        cards = listing(f"{counted(count, 'card')} of {size}" for size, count in formats.items())
        evidence = Counter(page.layout.evidence for page in reading.pages.values())
        evidence["other pages"] = 0  # The note names what those pages were found by.
        backs = settings_of(reading).get("backs", "fold")
        words = {"none": "no backs", "fold": "backs across the fold", "last": "backs on the last page"}
        words |= {word: f"backs on the {word} pages" for word in ("even", "odd")}
        told = words.get(backs, f"backs on {pages_text(set(reading.pairs.values()))}")
        flip = f", flipped on the {reading.flip} edge" if reading.flip else ""
        unused = [*reading.left_out, *reading.blank]
        left_out = f"; left out {pages_text(unused)}" if unused else ""
        return f"found {cards} by the {evidence.most_common(1)[0][0]}, with {told}{flip}{left_out}"

    def _summary_hint(self) -> str:
        if self.bare:
            return (
                f"To change that, run `{self._new()}`, and edit `grid`, `pages` or `backs` in its deck.yaml."
            )
        return "`grid`, `pages`, `backs` and `flip` under `cards:` overrule that."

    def _unsure(self, message: str, case: str, **keys: str) -> Diagnostic:
        return error("pdf-unsure", self.place, message, self._hint(case, **keys))

    def _guess(self, message: str, case: str, **keys: str) -> Diagnostic:
        return warning("pdf-guess", self.place, message, self._hint(case, **keys))

    def _hint(self, case: str, **keys: str) -> str:
        """A hint that starts with `case`, and ends with where to write these keys."""
        lines = listing(f"`{key}: {value}`" for key, value in keys.items())
        if self.bare:
            return f"{case}, run `{self._new()}`, and set {lines} under `cards:` in its deck.yaml."
        if self.options != PdfOptions(size=self.options.size):
            return f"{case}, set {lines} under `cards:`."
        items = (f"{key}: {_quoted(value)}" for key, value in {"file": self.name, **keys}.items())
        return f"{case}, write `cards: {{{', '.join(items)}}}`."

    def _new(self) -> str:
        return f"cardgen new FOLDER --from {_quoted(str(self.place))}"


def _back_pages(guess: Guess) -> str:
    return pages_text(set(guess.pairs.values()))


def _quoted(text: str) -> str:
    return f'"{text}"' if set(text) & set(" ,#[]{}'&") else text


def _format_text(card: FoundCard) -> str:
    shape = card.page.layout.shape
    if shape != "rectangle":
        return f"{size_text(min(card.size))} ({shape})"
    names = [name for name, known in CARD_SIZES.items() if sorted(known) == sorted(card.size)]
    return size_text(*card.size) + "".join(f" ({name})" for name in names)
