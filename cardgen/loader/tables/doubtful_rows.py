"""Rows that may not be cards. Each kind of them is one question, and has one setting that answers it."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from operator import is_not
from typing import NamedTuple

from cardgen.diagnostics import brief, listing, note, question
from cardgen.loader.card_source import CardSource
from cardgen.loader.entry import Entry
from cardgen.loader.tables.cells import CellValues
from cardgen.loader.tables.grid import Row

#: `#Troll` and `// Troll`, but not the number `#1` or the colour `#fed`.
_COMMENT = re.compile(r"//|#(?!\d|[0-9a-fA-F]{3,8}$)")
_TOTAL_WORD = re.compile(r"\b(?:sub)?(?:totals?|totale|totaal|sum|summe|gesamt)\b", re.IGNORECASE)
_TOTAL = re.compile(rf"(?:grand )?{_TOTAL_WORD.pattern}(?: cards)?:?", re.IGNORECASE)
_DECORATED = re.compile(r"[-=*_~]{2}.*|\[.*\]|.*:", re.DOTALL)


class Doubt(NamedTuple):
    """`key` is the setting. `one` and `many` say what is odd, and `guess` is what an `ignore:` accepts."""

    key: str
    code: str
    one: str
    many: str
    guess: bool = True


HIDDEN = Doubt("hidden", "hidden-rows", "is hidden", "are hidden")
COMMENTS = Doubt("comments", "comment-rows", "starts like a comment", "start like comments")
HEADINGS = Doubt("headings", "short-row", "looks like a heading", "look like headings")
ABOVE = Doubt("headings", "row-skipped", "stands above the table", "stand above the table", False)
LIST_HEADINGS = HEADINGS._replace(code="row-skipped", guess=False)
BELOW = Doubt("headings", "row-skipped", "stands below the total", "stand below the total", False)
TOTALS = Doubt("totals", "row-skipped", "looks like a total", "look like totals", False)
BLANKS = Doubt("blanks", "blank-row", "has nothing of its own to print", "have nothing of their own to print")


def are_cards(rows: Sequence[Row], doubt: Doubt, source: CardSource) -> bool:
    """Asks, unless the setting says."""
    if not rows:
        return True
    named = listing((f"{row.place.line} (`{brief(row.first.text)}`)" for row in rows), most=3)
    if len(rows) == 1:
        message = f"row {named} {doubt.one}. Is it a card?"
    else:
        message = f"rows {named} {doubt.many}. Are they cards?"
    return source.reads(doubt.key, question(doubt.code, rows[0].place, message), doubt.guess)


def without_doubtful(rows: list[Row], shown: Collection[int], source: CardSource) -> list[Row]:
    """The rows that are cards, as far as their looks tell. `shown` has the columns that may print."""

    def without_those(doubtful: list[Row], doubt: Doubt) -> list[Row]:
        return rows if are_cards(doubtful, doubt, source) else without(rows, doubtful)

    rows = without_those([row for row in rows if row.hidden], HIDDEN)
    rows = _without_struck(rows, shown, source)
    comments = _comments(rows)
    rows = without_those(comments, COMMENTS)
    return without_those(_headings(without(rows, comments)), HEADINGS)


def without_totals(
    rows: list[Row], every: list[Row], count: int, values: CellValues, source: CardSource
) -> list[Row]:
    """A sum under the quantities, which are in the column `count`, is no card. It would double the print.

    It may be the sum of the `rows` that are cards, or of `every` row, hidden or not.
    """
    if source.stated("totals") == "read":
        return rows
    lists = (every, rows) if len(every) != len(rows) or any(map(is_not, every, rows)) else (rows,)
    sums = {row.place: is_sure for some in lists for row, is_sure in _totals(some, count, values)}
    sure = [row for row in rows if sums and sums.get(row.place)]
    for row in sure[:1]:
        source.ask.report.add(note("row-skipped", row.place, "this row is a total, so it is left out"))
    rows = without(rows, sure)
    below = [row for row in rows if sure and row.place.line > sure[-1].place.line]
    if below and _are_thinner(below, without(rows, below), values) and not are_cards(below, BELOW, source):
        rows = without(rows, below)
    last = [row for row in rows[2:][-1:] if _is_called_total(row, values)]
    doubtful = [row for row in rows if (sums and row.place in sums) or row in last]
    return rows if are_cards(doubtful, TOTALS, source) else without(rows, doubtful)


def _totals(rows: list[Row], count: int, values: CellValues) -> Iterator[tuple[Row, bool]]:
    """The rows that add up, each with whether it can be nothing but a total.

    They add up in the column `count` if they fill it, and else in all their numbers. They sum all the rows
    above them, or those since the total before.
    """
    whole: defaultdict[int, float] = defaultdict(float)
    section, since = whole.copy(), 0
    for at, row in enumerate(rows):
        cells = {column: values.of(cell.text, cell.number) for column, cell in row.cells.items()}
        numbers: dict[int, float] = {at: it for at, it in cells.items() if isinstance(it, (int, float))}
        added = {count: numbers[count]} if count in numbers else numbers
        if added and ((at > 1 and _match(added, whole)) or (at > since + 1 and _match(added, section))):
            is_bare = len(numbers) == len(cells) < len(rows[at - 1].cells)
            is_sure = is_bare or _is_called_total(row, values)
            # Among the cards, one that only lacks its flavour text may add up by chance.
            times = 1 if row is rows[-1] else 2
            is_thin = _are_thinner([row], rows[since:at], values, times)
            stands_out = _TOTAL_WORD.search(row.first.text) or is_thin
            if is_sure or (stands_out and count in numbers):
                yield row, is_sure
                section, since = defaultdict(float), at + 1
                continue
        for column, number in numbers.items():
            whole[column] += number
            section[column] += number


def _match(numbers: dict[int, float], sums: defaultdict[int, float]) -> bool:
    return all(map(math.isclose, numbers.values(), map(sums.__getitem__, numbers)))


def _are_thinner(rows: Sequence[Row], cards: Sequence[Row], values: CellValues, times: int = 1) -> bool:
    """Whether each card has more cells of words than each of the rows, and at least `times` as many."""
    most = max((len(_words(row, values)) for row in rows), default=0)
    return all(len(_words(card, values)) >= max(most + 1, times * most) for card in cards)


def _words(row: Row, values: CellValues) -> list[str]:
    return [cell.text for cell in row.cells.values() if isinstance(values.of(cell.text), str)]


def _is_called_total(row: Row, values: CellValues) -> bool:
    words = _words(row, values)
    return len(words) == 1 < len(row.cells) and _TOTAL.fullmatch(words[0]) is not None


def is_blank(entry: Entry) -> bool:
    """What a count, a running number or a checkbox leaves when it is filled down past the last card."""
    own = entry.own
    unused = "count" in own and own["count"].value == 0
    return not unused and all(
        key == "count" or node.value is False or (key == "id" and not isinstance(node.value, str))
        for key, node in own.items()
    )


def without(rows: Sequence[Row], others: Sequence[Row]) -> list[Row]:
    left_out = set(map(id, others))
    return [row for row in rows if id(row) not in left_out]


def _comments(rows: list[Row]) -> list[Row]:
    """Where all rows start so, they are hashtags."""
    found = [row for row in rows if 0 in row.cells and _COMMENT.match(row.first.text) and not row.first.fault]
    return found if len(found) < len(rows) else []


def _headings(rows: list[Row]) -> list[Row]:
    """Rows of one cell that stand above fuller ones, and stand out from a card with only a title."""
    full = [row for row in rows if len(row.cells) > 1]
    are_capitals_rare = sum(row.first.text.isupper() for row in full) <= len(full) / 2
    starts_with_one = len(rows) > 1 and len(rows[0].cells) == 1 and _is_plainly_a_card(rows[1])
    found = []
    for above, row, below in zip([None, *rows], rows, rows[1:], strict=False):
        if len(row.cells) > 1 or len(below.cells) == 1:
            continue
        text = row.first.text
        is_set_apart = above is not None and row.place.line - above.place.line > 1 + _line_breaks(above)
        is_shouted = are_capitals_rare and text.isupper() and len(text) > 2
        if starts_with_one or is_set_apart or is_shouted or _DECORATED.fullmatch(text):
            found.append(row)
    # In a CSV file, a last line without any delimiter is more often a remark than a card.
    has_remark = len(rows) > 1 and rows[-1].width == 1 < rows[0].width
    return [*found, rows[-1]] if has_remark else found


def _is_plainly_a_card(row: Row) -> bool:
    return len(row.cells) > 2 or any(map(str.isdigit, row.words))


def _line_breaks(row: Row) -> int:
    return sum(cell.text.count("\n") for cell in row.cells.values()) if row.width else 0


def _without_struck(rows: list[Row], shown: Collection[int], source: CardSource) -> list[Row]:
    """A row whose first words are all struck out goes as a whole."""
    cells = (cell for row in rows for at, cell in row.cells.items() if at in shown)
    struck = [cell for cell in cells if cell.unstruck is not None]
    if not struck:
        return rows
    message = f"text is struck out in {listing((f'`{brief(cell.text)}`' for cell in struck), most=3)}"
    if source.reads("struck", question("struck-text", struck[0].place, f"{message}. Does it print?")):
        return rows
    kept = []
    for row in rows:
        name = next((cell for cell in row.cells.values() if any(map(str.isalpha, cell.text))), row.first)
        texts = {at: cell.text if cell.unstruck is None else cell.unstruck for at, cell in row.cells.items()}
        if name.unstruck != "":
            left = {at: row.cells[at]._replace(text=text) for at, text in texts.items() if text}
            kept.append(row._replace(cells=left))
    return kept
