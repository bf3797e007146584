"""Anki's "Notes in Plain Text" as a table of flash cards."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import brief, counted, note
from cardgen.loader.report import LoadReport, too_many_cards
from cardgen.loader.tables.delimited import split_rows
from cardgen.loader.tables.grid import Cell, Worksheet, keyed_sheet

_KEYS = "separator|html|tags|columns|notetype|deck|if matches|(?:notetype|deck|tags|guid) column"
_SETTING = re.compile(rf"#({_KEYS}):(.*)\n?", re.IGNORECASE)
_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}
_CLOZE_MARK = re.compile(r"\{\{c(\d{1,5}(?:,\d{1,5})*+)::|\}\}|::")
_SOUND = re.compile(r"\[sound:[^\[\]]*\]")
#: How MathJax and LaTeX start.
_FORMULA = re.compile(r"\\[(\[]|\[(?:latex|\$\$?)\]|<anki-mathjax")


@dataclass
class _Gap:
    """A cloze deletion: the cards that hide it, and where its text, its hint and its end are."""

    numbers: set[int]
    start: int
    text_start: int
    text_end: int = 0
    end: int = 0


def is_anki_export(text: str) -> bool:
    return _SETTING.match(text) is not None


def anki_sheet(text: str, file: Path, report: LoadReport) -> Worksheet:
    """A note's first two fields are `question` and `answer`. Its id, type, deck and tags are dropped."""
    settings, start = {}, 0
    while found := _SETTING.match(text, start):
        settings[found[1].lower()], start = found[2].strip(" "), found.end()
    named = settings.get("separator", "tab")
    separator = _SEPARATORS.get(named.strip().lower(), named[:1] or "\t")
    own_columns = {value.strip() for key, value in settings.items() if key.endswith(" column")}
    labels = settings.get("columns", "").split(separator)
    rows = list(split_rows("\n" * text.count("\n", 0, start) + text[start:], separator, file))
    width = max((row.width for row in rows), default=0)
    fields = [index for index in range(width) if str(index + 1) not in own_columns]
    others = (labels[at].strip() if at < len(labels) else f"extra {n}" for n, at in enumerate(fields[2:], 1))
    names = dict(zip(fields, ("question", "answer", *others), strict=False))
    notes = [
        _without_sounds({names[at]: cell for at, cell in row.cells.items() if at in names}) for row in rows
    ]
    _tell_formulas(notes, report)
    cards = []
    for card in (card for fields in notes if fields for card in _cards(fields, report)):
        cards.append(card)
        if len(cards) > limits.CARDS:
            raise too_many_cards(next(iter(card.values())).place)
    sheet = keyed_sheet("", cards, file, names.values())
    sheet.markup = "html" if settings.get("html", "true").strip() == "true" else "none"
    return sheet


def _without_sounds(fields: dict[str, Cell]) -> dict[str, Cell]:
    silent = ((name, _SOUND.sub("", cell.text).strip(), cell) for name, cell in fields.items())
    return {name: cell._replace(text=text) for name, text, cell in silent if text}


def _tell_formulas(notes: list[dict[str, Cell]], report: LoadReport) -> None:
    cells = [cell for fields in notes for cell in fields.values() if _FORMULA.search(cell.text)]
    if cells:
        fields = counted(len(cells), "field has a formula", "fields have formulas")
        message = f"{fields}, which will print as typed: `{brief(cells[0].text)}`"
        report.add(note("raw-html", cells[0].place, message, "Write it in plain signs, such as ½, ² and √."))


def _cards(fields: dict[str, Cell], report: LoadReport) -> Iterator[dict[str, Cell]]:
    """A cloze gives a card for each of its numbers, with those gaps on the front and all on the back."""
    if not (question := fields.get("question")) or not (gaps := _gaps(question.text)):
        yield fields
        return
    extra = f"\n{fields['answer'].text}" if "answer" in fields else ""
    answer = question._replace(text=_filled(question.text, gaps, None) + extra)
    for index, number in enumerate(sorted({number for gap in gaps for number in gap.numbers})):
        report.spend(len(answer.text) // 50 + len(gaps), question.place)
        # Cards of one place would be taken for the turns of a loop.
        place = replace(question.place, column=question.place.column + index)
        yield fields | {"question": Cell(_filled(question.text, gaps, number), place), "answer": answer}


def _gaps(text: str) -> list[_Gap]:
    """They may nest. One that is never closed is only text."""
    unclosed: list[_Gap] = []
    gaps = []
    for mark in _CLOZE_MARK.finditer(text):
        if mark[1]:
            unclosed.append(_Gap(set(map(int, mark[1].split(","))), mark.start(), mark.end()))
        elif unclosed:
            unclosed[-1].text_end = unclosed[-1].text_end or mark.start()
            if mark[0] == "}}":
                gaps.append(replace(unclosed.pop(), end=mark.end()))
    return gaps


def _filled(text: str, gaps: list[_Gap], hidden: int | None) -> str:
    """The gaps of the number `hidden` show their hints, and the others their text."""
    cuts = []
    for gap in gaps:
        if hidden in gap.numbers:
            cuts.append((gap.start, gap.end, f"[{text[gap.text_end + 2 : gap.end - 2] or '…'}]"))
        else:
            cuts += [(gap.start, gap.text_start, ""), (gap.text_end, gap.end, "")]
    pieces, done = [], 0
    for start, end, new in sorted(cuts):
        if start >= done:
            pieces += [text[done:start], new]
            done = end
    return "".join(pieces) + text[done:]
