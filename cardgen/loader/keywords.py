"""`keywords:`, each with its reminder: from a mapping, a list or a table."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from cardgen import bundled, limits
from cardgen.diagnostics import Place, choices_hint, doubt, error, refusal
from cardgen.loader.questions import Asker
from cardgen.loader.report import LoadReport, brief, key_place, text_of
from cardgen.loader.tables.files import TableFiles
from cardgen.loader.tables.grid import Cell
from cardgen.loader.tables.keyword_rows import keyword_rows
from cardgen.model.values import Node
from cardgen.storage.deck_folder import Folder

TABLE_KEYS = ("file", "sheet", "header", "encoding")
_FILE_NAME = re.compile(r".*\.[A-Za-z]{2,5}")
_NAME = re.compile(r"\$(?:([^\W\d]\w*)|\{(\w+)\})")
_ICON = re.compile(r"\\.|\$\{\w+\}|\{([\w-]+)\}")
_MOST_NAMES = 3


class Keyword(NamedTuple):
    reminder: str
    place: Place


def names_table(node: Node) -> bool:
    """A mapping may also have a keyword that is called `file`."""
    if isinstance(node.value, dict):
        return "file" in node.value and bool(_FILE_NAME.fullmatch(str(node.value["file"].value).strip()))
    return not isinstance(node.value, tuple)


def read_keywords(
    ask: Asker, folder: Folder, tables: TableFiles, icons: Collection[str]
) -> dict[str, Keyword]:
    """`ask` has the node of `keywords:`, and `icons` are the deck's own."""
    report = ask.report
    known = [*icons, *sorted(path.stem for path in bundled.ICONS.glob("*.svg"))]
    keywords: dict[str, Keyword] = {}
    for number, (name, reminder) in enumerate(_pairs(ask, folder, tables), 1):
        if number > limits.KEYWORDS:
            message = f"the deck has more than the limit of {limits.KEYWORDS:,} keywords"
            raise refusal("limit", name.place, message, "Keep those that its cards use.")
        with report.part():
            keyword = checked_name(name)
            if keyword in keywords:
                message = f"the keyword `{brief(keyword)}` is given twice"
                hint = f"Keep either this one or that on line {keywords[keyword].place.line}."
                raise refusal("repeated-key", name.place, message, hint)
            _check_names(keyword, reminder, report)
            # A wrong icon is told here, and not again for each card that has the keyword.
            if _has_known_icons(name, known, report):
                text = reminder.text.strip() if _has_known_icons(reminder, known, report) else ""
                keywords[keyword] = Keyword(text, reminder.place)
    return keywords


def _pairs(ask: Asker, folder: Folder, tables: TableFiles) -> Iterator[tuple[Cell, Cell]]:
    node, report = ask.node, ask.report
    if names_table(node):
        given = (
            report.known(node, "`keywords`", TABLE_KEYS) if isinstance(node.value, dict) else {"file": node}
        )
        yield from keyword_rows(given, folder, tables, ask)
        return
    for item in node.value if isinstance(node.value, tuple) else (node,):
        with report.part():
            if not isinstance(item.value, dict):
                yield Cell(text_of(item, "a keyword"), item.place), Cell("", item.place)
                continue
            for name, reminder in item.value.items():
                with report.part():
                    yield (
                        Cell(name, key_place(reminder)),
                        Cell(text_of(reminder, "a reminder"), reminder.place),
                    )


def checked_name(name: Cell) -> str:
    keyword = " ".join(name.text.split())
    words = _NAME.sub("\0", keyword).split("\0")
    if len(keyword) > limits.KEYWORD_CHARACTERS:
        message = f"`{brief(keyword)}` is too long for a keyword"
        hint = f"A keyword has up to {limits.KEYWORD_CHARACTERS} characters. Its reminder comes second."
    elif not "".join(words).strip():
        message, hint = "this keyword has no word of its own", "Write it as `Guard`, or as `Poison $n`."
    elif len(words) > _MOST_NAMES + 1 or not all(words[1:-1]):
        message = f"the values in `{brief(keyword)}` cannot be told apart"
        hint = f"Use up to {_MOST_NAMES} `$names`, with a space or a sign between them."
    else:
        return keyword
    raise refusal("bad-keyword", name.place, message, hint)


def _check_names(keyword: str, reminder: Cell, report: LoadReport) -> None:
    own = [bare or braced for bare, braced in _NAME.findall(keyword)]
    for found in _NAME.finditer(reminder.text):
        if (name := found[1] or found[2]) not in own:
            message = f"`${brief(name)}` is not in the keyword `{keyword}`, so it stays as typed"
            hint = (
                f"Did you mean `${own[0]}`?" if own else f"Write the keyword as `{keyword} ${brief(name)}`."
            )
            report.add(doubt("unknown-name", reminder.place, message, hint))


def _has_known_icons(cell: Cell, icons: Collection[str], report: LoadReport) -> bool:
    unknown = [name for name in _ICON.findall(cell.text) if name and name not in icons]
    for name in unknown:
        hint = f"{choices_hint(name, report.search(icons, cell.place))} `\\{{` prints a brace."
        report.add(error("unknown-icon", cell.place, f"there is no icon `{{{brief(name)}}}`", hint))
    return not unknown
