"""YAML to a tree of nodes that know their places. Built from events, so that nothing recurses."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from cardgen import limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, brief, error, refusal
from cardgen.loader.report import LoadReport, key_place, one_or_more
from cardgen.loader.yaml import syntax_hints
from cardgen.model.values import Node, ParsedFile, Scalar, scalar
from cardgen.storage.decoding import clean

#: Each mended line costs another pass, so a large file gets fewer.
_MOST_PASSES = 30
_MOST_REREAD = 2 * limits.MB
_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read_yaml(text: str, file: Path, report: LoadReport) -> Node | None:
    """The file's tree, or None if it is empty. Each known slip is mended, so that one run tells them all."""
    lines = syntax_hints.readable_lines(text, file)
    passes = min(_MOST_PASSES, 1 + _MOST_REREAD // (len(text) + 1))
    for left in reversed(range(passes)):
        found = LoadReport()
        builder = TreeBuilder(lines, file, found)
        try:
            tree = builder.build()
        except yaml.MarkedYAMLError as cause:
            if "nesting depth" in (cause.problem or ""):  # libyaml looks ahead, so its own limit comes first.
                raise too_deep(
                    Place(file, cause.problem_mark.line + 1 if cause.problem_mark else 0)
                ) from None
            if earlier := syntax_hints.endless_quote(cause, lines, file) or builder.missing_colon(cause):
                raise DeckError(*found.diagnostics, earlier) from None
            diagnostic, mended = syntax_hints.explain(cause, lines, file, builder.open_bracket())
            if mended is None or not left or not diagnostic.place:
                raise DeckError(*found.diagnostics, diagnostic) from None
            report.lose(diagnostic)
            lines[diagnostic.place.line - 1] = mended
        except DeckError as refused:
            raise DeckError(*found.diagnostics, *refused.diagnostics) from None
        else:
            break
    for diagnostic in found.diagnostics:
        report.add(diagnostic)
    report.whole &= found.whole
    if tree and builder.is_complete and left == passes - 1:
        report.trees[file] = ParsedFile(text, tree)
    return tree


@dataclass(slots=True)
class _Open:
    """A list or a mapping whose end has not come yet."""

    start: Any
    items: list[Node] | dict[str, Node]
    values_before: int
    height: int = 1
    key: Any = None
    keys_seen: int = 0
    merged: list[Node] = field(default_factory=list)
    #: The entries of a mapping that are not among its items.
    others: dict[str, Node] = field(default_factory=dict)


class TreeBuilder:
    def __init__(self, lines: list[str], file: Path, report: LoadReport) -> None:
        self.lines, self.file, self.report = lines, file, report
        self.stack: list[_Open] = []
        self.root: Node | None = None
        self.values = 0
        #: For each anchor: its node, how many values it holds, and how deep they nest.
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.plain_values: dict[str, Scalar] = {}
        #: The latest event that was handled.
        self.last: Any = None
        self.unused: dict[str, Diagnostic] = {}
        #: Whether the tree has every part of the text, so that the editor can go by it.
        self.is_complete = True

    def build(self) -> Node | None:
        handlers = {
            yaml.ScalarEvent: self._scalar,
            yaml.AliasEvent: self._alias,
            yaml.MappingStartEvent: self._open,
            yaml.SequenceStartEvent: self._open,
            yaml.MappingEndEvent: self._close,
            yaml.SequenceEndEvent: self._close,
        }
        for event in iter(_Parser("\n".join(self.lines)).get_event, None):
            if handler := handlers.get(type(event)):
                handler(event)
                self.last = event
        for diagnostic in self.unused.values():
            self.report.add(diagnostic)
        return self.root

    def open_bracket(self) -> int | None:
        """The line, from 0, of the innermost `{` or `[` that is not closed yet."""
        return (
            self.stack[-1].start.start_mark.line if self.stack and self.stack[-1].start.flow_style else None
        )

    def missing_colon(self, cause: yaml.MarkedYAMLError) -> Diagnostic | None:
        """A mapping's first key without its colon is text, and the error comes at the next key."""
        text = self.last
        if (
            type(text) is not yaml.ScalarEvent
            or text.style
            or not text.value
            or self.open_bracket() is not None
        ):
            return None
        return syntax_hints.key_without_colon(cause, self.lines, self._place(text))

    def _place(self, event: Any, last: Any = None) -> Place:
        start, end = event.start_mark, (last or event).end_mark
        return Place(self.file, start.line + 1, start.column + 1, "", "", (end.line + 1, end.column + 1))

    def _wants_key(self) -> bool:
        return bool(self.stack) and self.stack[-1].key is None and isinstance(self.stack[-1].items, dict)

    def _scalar(self, event: Any) -> None:
        """Nearly every event comes here, so the usual key and the usual value take few calls."""
        if event.tag and event.tag != "tag:yaml.org,2002:str":
            raise _as_syntax_error("YAML tags are not supported", event)
        if event.style in ("'", '"'):
            self._check_quote(event)
        top = self.stack[-1] if self.stack else None
        if top and top.key is None and type(top.items) is dict:
            if " " in event.value and not event.style:
                self._check_key(event)
            top.key = event
            return
        text, end = event.value, event.end_mark
        plain = not event.style and not event.tag
        if plain and not text:
            self._no_value(event)
            return
        place = self._place(event)
        value = self.plain_values.get(text) if plain else None
        if value is None:
            value = self._value(event, place)
        key = top.key if top else None
        if plain and "#" in self.lines[end.line] and isinstance(value, str):
            self._check_comment(key and key.value, value, self.lines[end.line], end)
        self._count(1, place)
        node = self._attach(value, place, 0)
        if event.anchor:
            self.anchors[event.anchor] = (node, 1 + len(text) // 100, 0)
            self.unused[event.anchor] = syntax_hints.unused_anchor(key and key.value, event.anchor, place)

    def _check_quote(self, event: Any) -> None:
        end = event.end_mark
        if event.start_mark.line < end.line and syntax_hints.opens_text(self.lines[end.line], end.column - 1):
            raise DeckError(syntax_hints.open_quote(self._place(event), end.line + 1))

    def _check_key(self, event: Any) -> None:
        line = self.lines[event.start_mark.line]
        if slip := syntax_hints.bracket_in_key(event.value, line, self._place(event)):
            raise DeckError(slip)

    def _value(self, event: Any, place: Place) -> Scalar:
        text = clean(event.value, place, self.report.add)
        if event.style in ("|", ">"):
            return scalar(text.rstrip("\n"))
        value = scalar(text)
        if event.style or event.tag:
            return text if isinstance(value, bool) else value
        self.plain_values[event.value] = value
        return value

    def _check_comment(self, key: str | None, value: str, line: str, end: Any) -> None:
        place = Place(self.file, end.line + 1, end.column + 2)
        if diagnostic := syntax_hints.cut_short(key, value, line[end.column : end.column + 200], place):
            self.report.add(diagnostic)

    def _no_value(self, event: Any) -> None:
        if not self.stack:
            return
        top = self.stack[-1]
        key, top.key = top.key, None
        mark = (key or event).end_mark
        rest = self.lines[min(mark.line, len(self.lines) - 1)][mark.column : mark.column + 200]
        no_colon = bool(key and top.start.flow_style and not rest.lstrip().startswith(":"))
        if no_colon and not top.keys_seen:
            raise _as_syntax_error("a `{` starts a mapping, but no `key: value` follows", top.start)
        name = key.value if key else None
        if key:
            top.others[key.value] = Node("", self._place(event), self._place(key))
        else:
            self.is_complete = False
        self.report.lose(syntax_hints.no_value(name, rest, self._place(key or event), no_colon))

    def _alias(self, event: Any) -> None:
        if event.anchor not in self.anchors or self._wants_key():
            raise _as_syntax_error(f"`*{brief(event.anchor)}` names no anchor above it", event)
        node, values, height = self.anchors[event.anchor]
        self.unused.pop(event.anchor, None)
        self._count(values, self._place(event))
        self._check_depth(height, event)
        self._attach(node.value, node.place, height, Node(f"*{event.anchor}", self._place(event)))

    def _open(self, event: Any) -> None:
        if event.tag:
            raise _as_syntax_error("YAML tags are not supported", event)
        if self._wants_key():
            raise _as_syntax_error("a key must be plain text", event)
        self._check_depth(1, event)
        self.stack.append(_Open(event, {} if isinstance(event, yaml.MappingStartEvent) else [], self.values))

    def _close(self, event: Any) -> None:
        top = self.stack.pop()
        place = self._place(top.start, event)
        self._count(1, place)
        value = tuple(top.items) if isinstance(top.items, list) else self._with_merges(top.items, top.merged)
        written = Node(top.items | top.others, place) if isinstance(top.items, dict) and top.others else None
        node = self._attach(value, place, top.height, written)
        if top.start.anchor:
            self.anchors[top.start.anchor] = (node, self.values - top.values_before, top.height)

    def _with_merges(self, own: dict[str, Node], sources: list[Node]) -> dict[str, Node]:
        inherited: dict[str, Node] = {}
        for source in sources:
            if isinstance(source.value, dict):
                for key, node in source.value.items():
                    inherited.setdefault(key, node)
            else:
                hint = "Write `<<: *name`, where `&name` marks a mapping above."
                self.report.lose(error("wrong-type", source.place, "`<<` can only merge mappings", hint))
        return inherited | own if inherited else own

    def _attach(self, value: Any, place: Place, height: int, written: Node | None = None) -> Node:
        if not self.stack:
            if self.root:
                message = "a second YAML document starts here"
                raise refusal(
                    "yaml-syntax", place, message, "A deck is one document: remove the `---` above."
                )
            self.root = Node(value, place, None, written)
            return self.root
        top = self.stack[-1]
        if height >= top.height:
            top.height = height + 1
        if isinstance(top.items, list):
            top.items.append(Node(value, place, None, written))
            return top.items[-1]
        key, where = top.key.value, self._place(top.key)
        if not (key.isascii() and key.isidentifier()):
            key = clean(key, where, self.report.add)
        node = Node(value, place, where, written)
        top.key = None
        top.keys_seen += 1
        if key == "<<":
            top.merged += one_or_more(node)
            self.is_complete &= top.others.setdefault(key, node) is node
        elif key in top.items:
            self.is_complete = False
            self.report.lose(syntax_hints.repeated_key(key, where, key_place(top.items[key])))
        else:
            top.items[key] = node
        return node

    def _count(self, values: int, place: Place) -> None:
        self.values += values
        if self.values > limits.YAML_VALUES:
            message = f"the file and its aliases pass the limit of {limits.YAML_VALUES:,} values"
            raise refusal("limit", place, message, "Use fewer aliases, or split the deck.")

    def _check_depth(self, more: int, event: Any) -> None:
        if len(self.stack) + more > limits.NESTING:
            raise too_deep(self._place(event))


def too_deep(place: Place) -> DeckError:
    message = f"lists and mappings nest deeper than the limit of {limits.NESTING}"
    return refusal("limit", place, message, "Flatten them.")


def _as_syntax_error(problem: str, event: Any) -> yaml.MarkedYAMLError:
    """Valid YAML that no deck means, to be explained like a syntax error."""
    return yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)
