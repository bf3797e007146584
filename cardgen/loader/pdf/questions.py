"""What is in doubt about a PDF's cards. An answer is offered only once the PDF has been read with it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from cardgen.diagnostics import Choice, Diagnostic, Place, counted, question
from cardgen.loader.pdf.cells import named_bleed, same_size, size_of
from cardgen.loader.pdf.finding import likely_grids
from cardgen.loader.pdf.options import pages_text, ranges
from cardgen.loader.pdf.reading import PdfReader, PdfReading
from cardgen.loader.pdf.trims import is_prose
from cardgen.model.geometry import MM, decimal, size_text

#: Cards that account for less of their page's ink than this share it with something else.
_MOST_INK = 0.93
_OWN_GRID = "You can give any `grid`, as the columns and rows on a page, such as `4x2`."
_OWN_BACKS = "You can give any pages as `backs`, such as `7-12`."

#: A few words, and the keys that say the same.
_Answer = tuple[str, dict[str, str]]


class _Doubt(NamedTuple):
    """With `needs_rival`, it is no doubt after all unless some answer gives other cards."""

    code: str
    message: str
    answers: list[_Answer]
    hint: str = ""
    needs_rival: bool = False


def read_and_ask(
    reader: PdfReader, place: Place, ignored: Collection[str]
) -> tuple[PdfReading, list[Diagnostic]]:
    """The best guess at the cards, and the questions that it leaves open."""
    reading, questions = reader.read(), []
    assumed: dict[str, str] = {}
    for find in (_no_cards, _cuts, _bleed, _unread_pages, _misplaced_backs, _backs, _left_out):
        doubt = find(reading)
        if not doubt or (doubt.code in ignored and reading.cards):
            continue
        tried = list(_working_answers(reader, reading, assumed, find, doubt.answers))
        if doubt.needs_rival and all(other.sides == reading.sides for _, other in tried):
            continue
        choices = (Choice(f"{label} ({_count(other)})", keys) for (label, keys), other in tried)
        questions.append(question(doubt.code, place, doubt.message, *choices, hint=doubt.hint))
        if not reading.cards:
            if not tried:
                break
            (_, assumed), reading = tried[0]
    return reading, questions


def _working_answers(
    reader: PdfReader,
    reading: PdfReading,
    assumed: dict[str, str],
    find: Callable[[PdfReading], _Doubt | None],
    answers: list[_Answer],
) -> Iterator[tuple[_Answer, PdfReading]]:
    """The answers that settle a doubt and raise no fault, each with its reading. No two have equal cards."""
    faults = [find, *(it for it in (_unread_pages, _misplaced_backs) if not it(reading))]
    seen = []
    for label, keys in answers:
        other = reader.read(**assumed | keys)
        cards = [[side and other.originals[side.fingerprint] for side in sides] for sides in other.sides]
        if cards and cards not in seen and not any(fault(other) for fault in faults):
            seen.append(cards)
            yield (label, keys), other


def _count(reading: PdfReading) -> str:
    sizes = {card.size for card in reading.cards}
    return counted(len(reading.cards), "card") + (f" of {size_text(*sizes.pop())}" if len(sizes) == 1 else "")


def _no_cards(reading: PdfReading) -> _Doubt | None:
    if reading.cards:
        return None
    scans = list(reading.scans.values())
    if not scans:
        return _Doubt("pdf-unsure", "the pages are blank", [], "Check the file, and its `pages`.")
    message = f"nothing shows where to cut {pages_text(reading.scans)}. How many cards are on a page?"
    numbers = [scan.number for scan in scans if not is_prose(scan)] or list(reading.scans)
    answers = _grids(reading, numbers)
    if reading.options.grid:
        answers.insert(0, ("as `grid` says, though it cuts through words", {"pages": ranges(numbers)}))
    return _Doubt("pdf-unsure", message, answers, _OWN_GRID)


def _grids(reading: PdfReading, numbers: Collection[int]) -> list[_Answer]:
    grids = likely_grids([reading.scans[number] for number in numbers])
    return [(f"{across} across and {down} down", {"grid": f"{across}x{down}"}) for across, down in grids]


def _cuts(reading: PdfReading) -> _Doubt | None:
    """Cards that leave ink unexplained, or that were made out in a picture and have no usual size."""
    if reading.options.grid or reading.options.cuts_as_found:
        return None
    layouts = {number: page.layout for number, page in reading.pages.items()}
    if numbers := [number for number, it in layouts.items() if it.ink_share < _MOST_INK]:
        code = "pdf-left-out"
        problem = f"something lies beside the cards that were found on {pages_text(numbers)}"
    elif numbers := [n for n, it in layouts.items() if it.in_pixels and named_bleed(it.size) is None]:
        code = "pdf-guess"
        problem = f"the cuts on {pages_text(numbers)} were made out in a picture, and give no usual size"
    else:
        return None
    found = "as found, {} across and {} down".format(*layouts[numbers[0]].grid), {"grid": "auto"}
    return _Doubt(
        code, f"{problem}. How many cards are on a page?", [found, *_grids(reading, numbers)], _OWN_GRID
    )


def _bleed(reading: PdfReading) -> _Doubt | None:
    bleed = max((page.layout.bleed for page in reading.pages.values() if page.layout.guessed), default=0)
    if not bleed:
        return None
    typed = f"{decimal(bleed / MM, 3)}mm"
    answers = [(f"yes, {size_text(bleed)}", {"has_bleed": typed}), ("no", {"has_bleed": "0"})]
    message = "nothing shows where to cut within each card's art. Does it have a bleed?"
    return _Doubt("pdf-guess", message, answers, "If its bleed is another, give that as `has_bleed`.")


def _unread_pages(reading: PdfReading) -> _Doubt | None:
    unread = reading.scans.keys() - reading.pages.keys() - reading.empty_backs
    if not (unread and reading.options.pages):
        return None
    message = f"`pages` has {pages_text(unread)}, where no cards were found. Leave that out?"
    return _Doubt(
        "pdf-unsure", message, [("yes", {"pages": ranges(reading.used or reading.pages)})], _OWN_GRID
    )


def _misplaced_backs(reading: PdfReading) -> _Doubt | None:
    stated, backs = reading.options.backs, {*reading.options.named_backs, *reading.pairs.values()}
    if reading.misfits:
        problem = f"no backs lie behind the cards on {pages_text(reading.misfits)}"
    elif stated and (unused := backs.intersection(reading.left_out)):
        problem = f"the backs on {pages_text(unused)} have no fronts"
    elif stated == "fold" and not reading.folds:
        problem = "found no fold, and no half of a page that repeats one design"
    else:
        return None
    fitting = {back for front, back in reading.pairs.items() if front not in reading.misfits} & reading.used
    answers = [_with_backs(reading, fitting), _with_backs(reading, set())]
    return _Doubt(
        "pdf-unsure" if stated else "pdf-guess", f"{problem}. Which pages are backs?", answers, _OWN_BACKS
    )


def _backs(reading: PdfReading) -> _Doubt | None:
    if reading.options.backs or reading.misfits:
        return None
    if numbers := [number for number, fold in reading.folds.items() if not fold.proven]:
        message = f"one half of {pages_text(numbers)} repeats a design. Is that the back?"
        return _Doubt(
            "pdf-guess", message, [("yes, across a fold", {"backs": "fold"}), _with_backs(reading, set())]
        )
    doubtful, guessed = [it for it in reading.backs if not it.proven], set(reading.pairs.values())
    if not doubtful:
        return None
    proven = guessed - {back for it in doubtful for back in it.pairs.values()}
    others = (guessed - set(it.pairs.values()) | other for it in doubtful for other in it.others)
    answers = []
    for backs in dict.fromkeys(map(frozenset, (guessed, *others, proven))):
        label, keys = _with_backs(reading, set(backs))
        answers.append((label, keys))
        if backs and not reading.options.flip:
            answers += [
                (f"{label}, flipped on the {it} edge", keys | {"flip": it}) for it in ("long", "short")
            ]
    message = "nothing proves whether some of the cards are backs. Which pages are backs?"
    return _Doubt("pdf-guess", message, answers, _OWN_BACKS, needs_rival=not guessed)


def _with_backs(reading: PdfReading, backs: set[int]) -> _Answer:
    return pages_text(backs) if backs else "none", {"backs": exact_backs_text(backs, reading.used | backs)}


def exact_backs_text(backs: set[int], used: set[int]) -> str:
    """`last` would pass over a page of backs that shows no cut of its own."""
    return backs_text(backs, used).replace("last", ranges(backs))


def backs_text(backs: set[int], used: set[int]) -> str:
    """The shortest value of `backs` that names these among the `used` pages."""
    if not backs:
        return "none"
    for word, rest in (("even", 0), ("odd", 1)):
        if backs == {number for number in used if number % 2 == rest} and 2 * len(backs) == len(used):
            return word
    return "last" if backs == {max(used)} else ranges(backs)


def _left_out(reading: PdfReading) -> _Doubt | None:
    """A page of rules is left out without a question, unless something on it has the size of a card."""
    if _unread_pages(reading) or (reading.options.backs and _misplaced_backs(reading)):
        return None
    sizes = {card.size for card in reading.cards}
    numbers = {
        scan.number
        for scan in (reading.scans[number] for number in reading.left_out)
        if not is_prose(scan) or any(same_size(size_of(it.box), size) for it in scan.areas for size in sizes)
    }
    if not numbers:
        return None
    everything = {"pages": ranges(reading.used | numbers)}
    answers = [("yes", {"pages": ranges(reading.used)}), ("no, cut it like the others", everything)]
    if not reading.options.backs and not reading.pairs:
        answers.append(("no, it has backs", everything | {"backs": ranges(numbers)}))
    message = f"found no cards on {pages_text(numbers)}. Leave that out?"
    return _Doubt("pdf-left-out", message, answers, "What is left out can be printed from the PDF itself.")
