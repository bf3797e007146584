"""Fills in `$name`, `${name}` and `$name.part`. Nothing is ever evaluated."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Set
from dataclasses import replace

from cardgen import limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, brief, choices_hint, doubt, error, refusal
from cardgen.loader.report import LoadReport, key_place
from cardgen.model.values import (
    EITHER_WAY,
    MENTION,
    NAME,
    QR,
    Node,
    Number,
    Unsure,
    as_text,
    read_with,
    scalar,
    unsure,
)
from cardgen.spelling import closest

_LONE = re.compile(rf"\${NAME}")


#: Most fields are a number or a little text with nothing to fill in, and cost nothing worth counting.
_SHORT = 500


class Scope:
    """The names that one card or one rule can use. A loop value hides a field of the same name."""

    def __init__(self, loop: Mapping[str, Node], fields: Mapping[str, Node], report: LoadReport) -> None:
        self.loop, self.fields, self.report = loop, fields, report
        self.used: set[str] = set()
        #: Each `$name` that named nothing and stayed as typed.
        self.unknown: dict[str, Place] = {}
        self._filled: dict[str, Node] = {}
        self._filling: list[str] = []

    def all_fields(self, literal: Mapping[str, Node]) -> dict[str, Node]:
        """Every field filled in, but for those in `literal`."""
        return {
            name: node if _is_final(node) else literal.get(name) or self.field(name)
            for name, node in self.fields.items()
        }

    def field(self, name: str, depth: int = 0) -> Node:
        node = self.fields[name]
        if _is_final(node):
            return node
        if name not in self._filled:
            self._filling.append(name)
            self._filled[name] = self.fill(node, depth)
            self._filling.pop()
        return self._filled[name]

    def fill(self, node: Node, depth: int = 0) -> Node:
        value = node.value
        if depth > limits.NESTING:
            raise _too_deep(node.place)
        if isinstance(value, str):
            self.report.spend(len(value) // 100, node.place)
            return self._fill_text(value, node, depth) if "$" in value else node
        if isinstance(value, tuple):
            self.report.spend(len(value), node.place)
            return Node(tuple(self.fill(item, depth + 1) for item in value), node.place, node.key_place)
        if isinstance(value, dict):
            self.report.spend(len(value), node.place)
            return Node(self._fill_mapping(value, depth + 1), node.place, node.key_place)
        return node

    def _fill_mapping(self, mapping: dict[str, Node], depth: int) -> dict[str, Node]:
        filled: dict[str, Node] = {}
        for typed, item in mapping.items():
            self.report.spend(len(typed) // 100, item.place)
            key = self._joined(typed, key_place(item), depth) if "$" in typed else typed
            if key in filled:
                message = f"`{brief(key)}` is given twice once the `$names` are filled in"
                hint = "Keep the loop's values apart with `other` or `any 2`."
                self.report.lose(error("repeated-key", key_place(item), message, hint))
            filled[key] = self.fill(item, depth)
        return filled

    def _fill_text(self, text: str, node: Node, depth: int) -> Node:
        target, rest = None, ""
        if (name := named_field(text)) in self.fields:
            target = self._named(name, node.place, depth)
        elif (alone := MENTION.fullmatch(text)) and not alone["escape"]:
            target, rest = self._look_up(alone, node.place, depth)
        else:
            rest = text
        if not rest:
            if target is None:
                return node
            self.report.spend(weight(target, depth), node.place)
            # An inferred setting has no line, so problems are told at the cell that it names.
            return Node(target.value, node.place if node.place.line else target.place, node.key_place)
        joined = self._joined(text, node.place, depth)
        if joined == text:
            return node
        value = scalar(joined)
        if EITHER_WAY.fullmatch(joined) and (mention := MENTION.search(text)) and not mention["escape"]:
            # `-$price` is that number with a sign, however its table had it read.
            named, _ = self._look_up(mention, node.place, depth)
            if named and isinstance(named.value, Unsure):
                value = unsure(joined, named.value.question)
            elif named and isinstance(named.value, Number) and EITHER_WAY.fullmatch(str(named.value)):
                value = read_with(joined, joined[-4] if isinstance(named.value, float) else " ")
        return Node(joined if isinstance(value, bool) else value, node.place, node.key_place)

    def _joined(self, text: str, place: Place, depth: int) -> str:
        length = len(text)

        def replacement(mention: re.Match[str]) -> str:
            nonlocal length
            self.report.spend(1, place)
            if mention["escape"]:
                return "$"
            target, rest = self._look_up(mention, place, depth)
            if target is None and text.startswith(QR):  # Nobody would see the slip on the card.
                name = (mention["braced"] or mention["bare"]).split(".")[0]
                self.unknown.pop(name, None)
                message = f"`${brief(name)}` names no field here, so the QR code has it as typed"
                self.report.add(doubt("unknown-name", place, message, choices_hint(name, self.fields)))
            if target is None:
                return mention[0]
            if isinstance(target.value, dict):
                self.report.lose(_mapping_in_text(mention[0], target.value, place))
                return mention[0]
            self.report.spend(weight(target, depth), place)
            piece = as_text(target.plain()) + rest
            length += len(piece)
            if length > limits.TEXT_CHARACTERS:
                message = f"this text grows past the limit of {limits.TEXT_CHARACTERS:,} characters"
                raise refusal("limit", place, message, "Shorten it, or the values that it names.")
            return piece

        return MENTION.sub(replacement, text)

    def _look_up(self, mention: re.Match[str], place: Place, depth: int) -> tuple[Node | None, str]:
        """What a mention names, and the text after it that only looked like a part: `$color.svg`."""
        name, *parts = (mention["braced"] or mention["bare"]).split(".")
        node = self._named(name, place, depth)
        while node and parts and (isinstance(node.value, dict) or mention["braced"]):
            part = parts.pop(0)
            known = node.value if isinstance(node.value, dict) else {}
            if part not in known:
                known = {getattr(key, "written", key): item for key, item in known.items()}
            if part not in known:
                hint = (
                    choices_hint(part, self.report.search(known, place))
                    or f"It is one value: write `${{{name}}}`."
                )
                self.report.lose(error("unknown-name", place, f"`${name}` has no part `{brief(part)}`", hint))
            node = known.get(part)
        return node, "".join(f".{part}" for part in parts)

    def _named(self, name: str, place: Place, depth: int) -> Node | None:
        if name in self.loop:
            self.used.add(name)
            return self.loop[name]
        if name not in self.fields:
            self.unknown.setdefault(name, place)
            return None
        if name in self._filling:
            circle = " -> ".join([*self._filling[self._filling.index(name) :], name])
            hint = f"Write `$${name}` to print `${name}` as it is."
            self.report.lose(error("name-cycle", place, f"`${name}` needs its own value: {circle}", hint))
            return None
        self.used.add(name)
        return self.field(name, depth + 1)


def named_field(text: str) -> str:
    """The field that a whole value names. In braces that may be any name, such as `${1st_prize}`."""
    if text.startswith("${") and text.endswith("}"):
        return text[2:-1]
    return text[1:] if _LONE.fullmatch(text) else ""


def mention_of(name: str) -> str:
    """The value that names a field."""
    return f"${name}" if _LONE.fullmatch(f"${name}") else f"${{{name}}}"


def without_mentions(keys: Mapping[str, Node], absent: Set[str]) -> dict[str, Node]:
    """Leave out each value, and each part of a list or a mapping, that only names an absent field."""

    def stays(node: Node) -> bool:
        return not isinstance(node.value, str) or named_field(node.value) not in absent

    def thinned(node: Node) -> Node:
        if isinstance(node.value, dict):
            return replace(node, value={key: item for key, item in node.value.items() if stays(item)})
        return (
            replace(node, value=tuple(filter(stays, node.value))) if isinstance(node.value, tuple) else node
        )

    return {key: thinned(node) for key, node in keys.items() if stays(node)}


def _is_final(node: Node) -> bool:
    value = node.value
    return len(value) < _SHORT and "$" not in value if isinstance(value, str) else isinstance(value, Number)


def weight(node: Node, depth: int = 0) -> int:
    """How many values a node holds, where long text counts as several."""
    if depth > limits.NESTING:
        raise _too_deep(node.place)
    value = node.value
    if isinstance(value, tuple | dict):
        items = value if isinstance(value, tuple) else value.values()
        return 1 + sum(weight(item, depth + 1) for item in items)
    return 1 + len(value) // 100 if isinstance(value, str) else 1


def likely_typo(name: str, place: Place, known: Collection[str]) -> Diagnostic | None:
    """A problem for a `$name` that stays as typed, unless it looks like ordinary text such as `$USD`."""
    if name in known:
        hint = f"Give every such card a `{name}`, or write `$${name}` to print it."
    elif start := next((word for word in known if name.startswith(word + "_")), None):
        hint = f"Did you mean `${{{start}}}{name[len(start) :]}`?"
    elif near := closest(name, known, cutoff=0.74):
        hint = f"Did you mean `${near}`? Write `$${name}` to keep it."
    else:
        return None
    message = f"`${brief(name)}` names no field or loop value here, so it stays as typed"
    return doubt("unknown-name", place, message, hint)


def _mapping_in_text(mention: str, mapping: Mapping[str, Node], place: Place) -> Diagnostic:
    hint = f"Name one of its parts, as in `${mention.strip('${}')}.{next(iter(mapping), 'name')}`."
    return error("wrong-type", place, f"`{mention}` is a mapping, which cannot stand inside text", hint)


def _too_deep(place: Place) -> DeckError:
    message = f"`$names` and lists nest deeper than the limit of {limits.NESTING}"
    return refusal("limit", place, message, "Name the values more directly.")
