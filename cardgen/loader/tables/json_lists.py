"""JSON and YAML lists of cards as tables: each item is a row, and each key a column."""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from json.decoder import JSONArray, JSONObject  # type: ignore[attr-defined]
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from pathlib import Path
from typing import Any, NamedTuple

from cardgen import limits
from cardgen.diagnostics import Place, brief, listing, note, refusal
from cardgen.loader.report import LoadReport
from cardgen.loader.tables.grid import Cell, Worksheet, keyed_sheet, too_many_cells
from cardgen.model.values import Node, Real
from cardgen.storage.deck_folder import YAML_SUFFIXES

_SPACE = re.compile(r"\s*")
#: A list whose items are no longer than this is set on one line.
_SHORT_ITEM = 24
_SHAPE = 'Write a list of cards, such as `[{"title": "Fireball", "text": "Deal 3 damage."}]`.'


class _Decimal(str):
    """A JSON number with a point, as it was typed."""


class _Item(NamedTuple):
    """A value and where it starts. Numbers stay as they were typed, and what it holds are items too."""

    value: str | bool | list[_Item] | dict[str, _Item] | None
    place: Place


def list_sheets(text: str, file: Path, report: LoadReport) -> list[Worksheet]:
    """A sheet for each list of cards. It is named by its key, where there are several."""
    is_yaml = file.suffix.lower() in YAML_SUFFIXES
    values = _parse_yaml(text, file, report) if is_yaml else list(_parse(text, file))
    top = values[0] if len(values) == 1 else _Item(values, Place(file))
    lists = _card_lists(top, "", report)
    if not lists:
        raise refusal("bad-table", Place(file), f"`{file.name}` holds no list of cards", _SHAPE)
    return [keyed_sheet(name if len(lists) > 1 else "", rows, file) for name, rows in lists.items()]


def _parse_yaml(text: str, file: Path, report: LoadReport) -> list[_Item]:
    from cardgen.loader.yaml.tree import read_yaml

    tree = read_yaml(text, file, report)
    return [_from_node(tree, is_top=True)] if tree else []


def _from_node(node: Node, is_top: bool = False) -> _Item:
    value = node.value
    if isinstance(value, dict):
        return _Item({key: _from_node(it) for key, it in value.items()}, node.place)
    if isinstance(value, tuple):
        items = list(map(_from_node, value))
        return _Item(_with_colons(items) if is_top else items, node.place)
    if isinstance(value, Real):
        return _Item(_Decimal(str(value).replace("−", "-")), node.place)
    return _Item(value if isinstance(value, bool) else str(value), node.place)


def _parse(text: str, file: Path) -> Iterator[_Item]:
    """Each value at the top. JSON Lines has one on every line."""
    line_starts = [0, *(found.end() for found in re.finditer("\n", text))]
    values = depth = 0

    def item(source: str, at: int) -> tuple[_Item, int]:
        nonlocal values, depth
        line = bisect_right(line_starts, at)
        place = Place(file, line, at - line_starts[line - 1] + 1)
        values, depth = values + 1, depth + 1
        if values > limits.TABLE_CELLS:
            raise too_many_cells(place)
        if depth > limits.NESTING:
            message = f"lists and objects nest deeper than the limit of {limits.NESTING}"
            raise refusal("limit", place, message, "Flatten them.")
        value, end = scan(source, at)
        depth -= 1
        return _Item(value, place), end

    # The standard parser keeps no places, so its lists and objects are made to read through `item`.
    decoder: Any = json.JSONDecoder(parse_int=str, parse_float=_Decimal, parse_constant=str, strict=False)
    decoder.parse_array = lambda start, _: JSONArray(start, item)
    decoder.parse_object = lambda start, strict, _, *hooks: JSONObject(start, strict, item, *hooks)
    scan, decoder.scan_once = py_make_scanner(decoder), item
    at = 0
    while (at := _SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, at = decoder.raw_decode(text, at)
        except json.JSONDecodeError as cause:
            message = f"this is not JSON: {cause.msg[:1].lower()}{cause.msg[1:].removesuffix(' at')}"
            hint = "Put text in double quotes, and commas only between items. Take out any comments."
            raise refusal("bad-table", Place(file, cause.lineno, cause.colno), message, hint) from None
        yield value


def _card_lists(item: _Item, name: str, report: LoadReport) -> dict[str, list[dict[str, Cell]]]:
    """The rows of each list of cards in a value, by the key that the list stands under."""
    if isinstance(item.value, list):
        if (groups := _groups(item.value)) is None:
            rows = list(filter(None, map(_row, item.value)))
            return {name: rows} if rows else {}
        item = _Item(groups, item.place)
    if not isinstance(item.value, dict):
        return {}
    if cards := next((inner for key, inner in item.value.items() if key.lower() == "cards"), None):
        _tell_left_out({key: it for key, it in item.value.items() if it is not cards}, report)
        return _card_lists(cards, name, report)
    if _is_keyed(item.value):
        return {name: [_keyed_row(key, card) for key, card in item.value.items()]}
    lists = {}
    for key, inner in item.value.items():
        for found, rows in _card_lists(inner, key, report).items() if _holds_cards(inner) else ():
            lists[f"{key} {found}" if found in lists else found] = rows
    _tell_left_out({key: inner for key, inner in item.value.items() if not _holds_cards(inner)}, report)
    return lists


def _with_colons(items: list[_Item]) -> list[_Item]:
    """YAML takes `- Sing: loudly` for an object. Among plain lines it is one, and among its like a pair."""
    pairs = {at: it.value for at, it in enumerate(items) if isinstance(it.value, dict)}
    keys = {key for pair in pairs.values() for key, it in pair.items() if isinstance(it.value, str)}
    if not len(keys) == len(pairs) == sum(map(len, pairs.values())) or len(items) < 2:
        return items

    def mended(pair: dict[str, _Item], place: Place) -> _Item:
        [(key, value)] = pair.items()
        return _Item(
            [_Item(key, place), value] if len(pairs) == len(items) else f"{key}: {value.value}", place
        )

    return [mended(pairs[at], it.place) if at in pairs else it for at, it in enumerate(items)]


def _groups(items: list[_Item]) -> dict[str, _Item] | None:
    """A list of decks, each with its own `cards`, by their names."""
    groups = {}
    for number, (deck, _) in enumerate(items, 1):
        if not isinstance(deck, dict) or "cards" not in deck or not isinstance(deck["cards"].value, list):
            return None
        name = next((_text(it) for it in deck.values() if isinstance(it.value, str)), "")
        groups[name if name and name not in groups else f"{name} {number}".strip()] = deck["cards"]
    return groups or None


def _holds_cards(item: _Item) -> bool:
    """Whether a value is more than a setting, such as a name, a version or an object of those."""
    if isinstance(item.value, dict):
        return any(isinstance(inner.value, list | dict) for inner in item.value.values())
    return isinstance(item.value, list) and bool(item.value)


def _is_keyed(items: dict[str, _Item]) -> bool:
    """Whether each key names one card: all hold a word, or all hold an object of fields."""
    if all(isinstance(it.value, str) for it in items.values()):
        return bool(items)
    return len(items) > 1 and all(
        isinstance(it.value, dict)
        and "cards" not in it.value
        and any(isinstance(field.value, str) for field in it.value.values())
        for it in items.values()
    )


def _tell_left_out(items: dict[str, _Item], report: LoadReport) -> None:
    if others := [key for key, item in items.items() if _holds_cards(item)]:
        message = f"only `cards` is read, and not {listing((f'`{brief(key)}`' for key in others), most=4)}"
        report.add(note("several-sheets", items[others[0]].place, message))


def _keyed_row(key: str, card: _Item) -> dict[str, Cell]:
    row, cell = _row(card), Cell(key.strip(), card.place)
    if isinstance(card.value, str):
        return {"question": cell, "answer": row["text"]} if row else {"question": cell}
    return {"key" if {"name", "title"} & {name.lower() for name in row} else "name": cell, **row}


def _row(card: _Item, prefix: str = "") -> dict[str, Cell]:
    """The cells that are not empty, by header. An object inside a card gives a column for each key."""
    if isinstance(card.value, dict):
        parts = card.value
    elif isinstance(card.value, list):
        numbered = [f"item {n + 1}" for n in range(len(card.value))]
        names = ["question", "answer"] if len(numbered) == 2 else numbered
        parts = dict(zip(names, card.value, strict=True))
    else:
        parts = {"text": card}
    row: dict[str, Cell] = {}
    for key, part in parts.items():
        if isinstance(part.value, dict):
            taken = any(inner in parts or inner in row or len(inner) < 3 for inner in part.value)
            row |= _row(part, f"{prefix}{key} " if taken else prefix)
        elif text := _text(part):
            row[prefix + key] = Cell(
                text, part.place, number=float(text) if isinstance(part.value, _Decimal) else None
            )
    return row


def _text(item: _Item) -> str:
    value = item.value
    if isinstance(value, dict):
        shown = [it for key, it in value.items() if key != "id"] or value.values()
        return " – ".join(filter(None, map(_text, shown)))
    if isinstance(value, list):
        texts = list(filter(None, map(_text, value)))
        return (", " if all(len(text) <= _SHORT_ITEM for text in texts) else "\n").join(texts)
    return str(value).lower() if isinstance(value, bool) else (value or "").strip()
