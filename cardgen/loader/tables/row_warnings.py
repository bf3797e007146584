"""Rows and columns that can be read, but are likely not what the table's author meant to print."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePath

from cardgen import bundled
from cardgen.diagnostics import Diagnostic, counted, error, warning
from cardgen.loader.entry import Entry
from cardgen.loader.report import brief
from cardgen.model.values import Node, as_text
from cardgen.storage.deck_folder import PICTURE_SUFFIXES


def row_warnings(entries: Sequence[Entry]) -> Iterator[Diagnostic]:
    if headings := _headings(entries):
        [text] = (as_text(node.plain()) for node in headings[0].own.values())
        message = f"`{brief(text)}` looks like a heading, but is read as a card{_others(headings)}"
        hint = "Delete such rows, or give them a count of 0. If they are cards, give them their count."
        yield warning("short-row", headings[0].place, message, hint)
    if blanks := [entry for entry in entries if _is_blank(entry)]:
        message = f"this row has nothing of its own to print, but is read as a card{_others(blanks)}"
        hint = "Empty such rows, or give them a title. To keep them, add `ignore: [blank-row]` to the deck."
        yield warning("blank-row", blanks[0].place, message, hint)


def _others(entries: Sequence[Entry]) -> str:
    return f", like {counted(len(entries) - 1, 'more row')}" if len(entries) > 1 else ""


def _headings(entries: Sequence[Entry]) -> list[Entry]:
    """Single cells that stand above groups of full rows, in a table where every other row has a count."""
    uncounted = [at for at, entry in enumerate(entries) if "count" not in entry.own]
    for at in uncounted:
        below = entries[at + 1].own if at + 1 < len(entries) else {}
        if len(entries[at].own) > 1 or "count" not in below:
            return []
    return [entries[at] for at in uncounted] if 0 in uncounted else []


def _is_blank(entry: Entry) -> bool:
    """What a count, a running number or a checkbox leaves when it is filled down past the last card."""
    own = entry.own
    unused = "count" in own and own["count"].value == 0
    return not unused and all(
        key == "count" or node.value is False or (key == "id" and not isinstance(node.value, str))
        for key, node in own.items()
    )


def flash_cards(entries: Sequence[Entry]) -> Diagnostic | None:
    """An error where the columns `front` and `back` hold each side's words."""
    backs = [entry.own["back"] for entry in entries if "back" in entry.own and "front" in entry.own]
    built_in = bundled.template_names() if backs else ()
    if not backs or any(_names_a_back(node, built_in) for node in backs):
        return None
    message = "the column `back` names a template or a picture, so it cannot hold the back's words"
    hint = (
        "For flash cards, add `columns: {front: question, back: answer}`, "
        "`template: text-only` and `back: back-answer`."
    )
    return error("reserved-key", backs[0].place, message, hint)


def _names_a_back(node: Node, built_in: Collection[str]) -> bool:
    text = as_text(node.plain())
    is_file = PurePath(text).suffix.lower() in PICTURE_SUFFIXES
    return is_file or text.startswith("$") or text.lower() == "none" or text in built_in
