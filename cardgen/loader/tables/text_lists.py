"""A text file as a table: an Anki or Quizlet export, pairs of words, a deck list, or a card to a line."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import replace

from cardgen import limits
from cardgen.diagnostics import Place, brief, counted, note, question
from cardgen.loader.card_source import CardSource
from cardgen.loader.expand.deck_lists import count_and_name, heading_note, is_heading, may_be_card
from cardgen.loader.report import LoadReport, too_many_cards
from cardgen.loader.tables.anki import anki_sheet, is_anki_export
from cardgen.loader.tables.delimited import delimited_sheet
from cardgen.loader.tables.doubtful_rows import LIST_HEADINGS, are_cards
from cardgen.loader.tables.grid import Cell, Row, Worksheet, keyed_sheet
from cardgen.loader.tables.quizlet import BULLET, continued_lines, semicolon_rows, with_lines_joined

#: The share of the lines that must follow a pattern, for it to be the file's.
_NEARLY_ALL = 0.9
_REMARK = re.compile(r"(?:#+|//)(?: |$)|[-=_*]{3,}$|```\w*$")
_BETWEEN_SIDES = ("\t", " :: ", "::", " = ", " => ", " -> ", " | ", " — ", " – ", " - ", " : ", ": ", "=")
#: Quizlet lets its users type any sign between the sides.
_OWN_SIGN = re.compile(r"[/#|~^%@$+;<>\\]{2,}|-{2,}|={2,}")
_SIDE = re.compile(r"(?:(Q|Question)|A|Answer)[:.]\s*", re.IGNORECASE)

_TIMES = re.compile(r"^\d+ ?[x×*] |[x×] ?\d+[)\]]?$", re.IGNORECASE)
_FEW_COPIES, _MANY_COPIES = 4, 30

Rows = list[dict[str, Cell]]


def text_sheet(text: str, source: CardSource, expected: Collection[str], report: LoadReport) -> Worksheet:
    file = source.path
    if is_anki_export(text):
        return anki_sheet(text, file, report)
    if rows := semicolon_rows(text, file):
        return keyed_sheet("", rows, file)
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            lines.append(Cell(line.strip(), Place(file, number, 1)))
        if len(lines) > 2 * limits.CARDS:
            raise too_many_cards(lines[-1].place)
    continued = continued_lines(lines)
    if _is_delimited([it.text for it in lines if not (_REMARK.match(it.text) or it.place.line in continued)]):
        sheet = delimited_sheet(text, file, expected)
        if sheet.delimiter != "\t":
            return sheet
        return replace(sheet, read=lambda: with_lines_joined(sheet.rows, continued, report))
    if remarks := [line for line in lines if _REMARK.match(line.text)]:
        message = f"lines like this are remarks, so {counted(len(remarks), 'line is', 'lines are')} left out"
        report.add(note("row-skipped", remarks[0].place, message, "To print one, take out its first signs."))
        lines = [line for line in lines if not _REMARK.match(line.text)]
    if _nearly_all([bool(BULLET.match(line.text)) for line in lines]):
        lines = [line._replace(text=_without(BULLET, line.text)) for line in lines]
    rows = (
        _questions(lines) or _deck_list(lines, source) or _pairs(lines) or [{"text": line} for line in lines]
    )
    return keyed_sheet("", rows, file)


def _nearly_all(tests: list[bool]) -> bool:
    return len(tests) > 1 and sum(tests) >= _NEARLY_ALL * len(tests)


def _without(start: re.Pattern[str], text: str) -> str:
    found = start.match(text)
    return text[found.end() :] if found else text


def _is_delimited(lines: list[str]) -> bool:
    """A sentence's own commas and semicolons have a space after them."""
    if sum("\t" in line for line in lines) > len(lines) / 2:
        return True
    return any(_nearly_all([bool(re.search(rf"[{sign}]\S", line)) for line in lines]) for sign in ",;|")


def _questions(lines: list[Cell]) -> Rows:
    """`Q: ...` with `A: ...` below it. Either may go on over more lines."""
    cards: list[dict[str, list[Cell]]] = []
    side = ""
    for line in lines:
        if start := _SIDE.match(line.text):
            side = "question" if start[1] else "answer"
            if side == "question":
                cards.append({})
        if not cards:
            return []
        cards[-1].setdefault(side, []).append(line)
    if not any("answer" in card for card in cards):
        return []
    return [{side: _joined(own) for side, own in card.items()} for card in cards]


def _joined(lines: list[Cell]) -> Cell:
    return lines[0]._replace(text="\n".join(_without(_SIDE, line.text) for line in lines))


def _deck_list(lines: list[Cell], source: CardSource) -> Rows:
    """`4 Fireball`."""
    listed = [line for line in lines if not is_heading(line.text)]
    if not _has_counts(listed, source):
        return []
    below, headings, doubtful = 0, list[Cell](), list[Cell]()
    for line in reversed(lines):
        if is_heading(line.text):
            (doubtful if may_be_card(line.text, below) else headings).append(line)
            below = 0
        else:
            below += count_and_name(line.text)[0] or 1
    for line in reversed(headings):
        source.ask.report.add(heading_note(line.text, line.place, False))
    if are_cards([Row({0: line}) for line in reversed(doubtful)], LIST_HEADINGS, source):
        listed = sorted([*listed, *doubtful], key=lambda line: line.place.line)
    rows = []
    for line in listed:
        count, name = count_and_name(line.text)
        copies = Cell(str(1 if count is None else count), line.place)
        rows.append({"title": Cell(name, line.place), "count": copies})
    return rows


def _has_counts(lines: list[Cell], source: CardSource) -> bool:
    """`4x Fireball` and lists of mostly small numbers have, but `101 Dalmatians` may be a title."""
    if stated := source.stated("numbers"):
        return stated == "copies"
    counted_lines = {line: count for line in lines if (count := count_and_name(line.text)[0]) is not None}
    counts = list(counted_lines.values())
    is_numbering = counts == list(range(1, len(counts) + 1))
    if is_numbering or not _nearly_all([line in counted_lines for line in lines]):
        return False
    are_small = (
        sum(count <= _FEW_COPIES for count in counts) >= len(counts) / 2 and max(counts) <= _MANY_COPIES
    )
    if are_small or all(_TIMES.search(line.text) for line in counted_lines):
        return True
    line = max(counted_lines, key=counted_lines.__getitem__)
    count, name = count_and_name(line.text)
    labels = {"copies": f"{count} cards that say `{brief(name)}`", "text": "one card that says all of it"}
    asked = question("count-unsure", line.place, f"what is `{brief(line.text)}`?")
    return source.answer("numbers", asked, labels, "copies") == "copies"


def _pairs(lines: list[Cell]) -> Rows:
    """`Hund - dog`. Where a few words start all the lines, as in `Dare: ...`, they are no first sides."""
    for sign in (*_OWN_SIGN.findall(lines[0].text)[:1], *_BETWEEN_SIDES) if lines else ():
        if not _nearly_all([sign in line.text[1:] for line in lines]):
            continue
        if len({line.text.split(sign)[0] for line in lines}) > 0.7 * len(lines):
            return [_two_sides(line, sign) for line in lines]
    return []


def _two_sides(line: Cell, sign: str) -> dict[str, Cell]:
    sides = zip(("question", "answer"), map(str.strip, line.text.split(sign, 1)), strict=False)
    return {name: line._replace(text=text) for name, text in sides if text}
