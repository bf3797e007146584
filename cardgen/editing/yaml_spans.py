"""The loader's tree of a YAML file as stretches of its text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from cardgen.diagnostics import Place
from cardgen.loader.report import key_place
from cardgen.model.values import Node, as_text

#: An anchor or a tag, which stays when the value after it is replaced.
_PROPERTIES = re.compile(r"(?:(?:&(?P<anchor>[\w-]+)|!\S+)\s+)*")


@dataclass(eq=False)
class YamlSpan:
    """`style` is a scalar's quote or block sign. `key` is the span of its key, in a mapping.

    An alias has the name of its anchor as its `value`, and what it stands for as its `node`.
    """

    kind: Literal["scalar", "alias", "list", "mapping"]
    start: int
    end: int
    parent: YamlSpan | None = None
    key: YamlSpan | None = None
    value: str = ""
    style: str = ""
    flow: bool = False
    anchor: str = ""
    children: list[YamlSpan] = field(default_factory=list)
    node: Node | None = None

    def all_inside(self) -> Iterator[YamlSpan]:
        """With itself."""
        yield self
        for child in self.children:
            yield from child.all_inside()

    def get(self, name: str) -> YamlSpan | None:
        return next((child for child in self.children if child.key and child.key.value == name), None)

    @property
    def name(self) -> str:
        return self.key.value if self.key else ""

    @property
    def opening(self) -> int:
        """Where it starts, with its key."""
        return self.key.start if self.key else self.start


class YamlSpans:
    """The spans of one text, by their places."""

    def __init__(self, text: str, tree: Node) -> None:
        self._text = text
        self._lines = [0, *(found.end() for found in re.finditer("[\n\u2028\u2029]", text + "\n"))]
        self._by_start: dict[int, list[YamlSpan]] = {}
        self._by_key: dict[int, YamlSpan] = {}
        #: The anchors that an alias names.
        self.aliased: set[str] = set()
        self.root = self._span(tree, YamlSpan("list", 0, len(text)))

    def at(self, place: Place, kind: str) -> YamlSpan | None:
        return next((it for it in self._by_start.get(self._at(place), ()) if it.kind == kind), None)

    def under_key(self, place: Place | None) -> YamlSpan | None:
        """The value whose key stands at a place."""
        return self._by_key.get(self._at(place)) if place else None

    def _at(self, place: Place) -> int:
        return self._lines[place.line - 1] + place.column - 1 if 0 < place.line <= len(self._lines) else -1

    def _stretch(self, place: Place) -> tuple[int, int, str]:
        """Where the value starts and ends, and the anchor before it."""
        line, column = place.end
        end = min(len(self._text), self._lines[min(line, len(self._lines)) - 1] + column - 1)
        properties = _PROPERTIES.match(self._text, self._at(place), end)
        assert properties
        return properties.end(), end, properties["anchor"] or ""

    def _span(self, read: Node, parent: YamlSpan) -> YamlSpan:
        node = read.written or read
        start, end, anchor = self._stretch(node.place)
        sign = self._text[start:end][:1]
        span = YamlSpan("scalar", start, end, parent, anchor=anchor)
        self._by_start.setdefault(self._at(node.place), []).append(span)
        if isinstance(node.value, tuple):
            span.kind, span.flow = "list", sign == "["
            span.children = [self._span(item, span) for item in node.value]
        elif isinstance(node.value, dict):
            span.kind, span.flow = "mapping", sign == "{" or parent.flow
            entries = (self._entry(name, item, span) for name, item in node.value.items())
            span.children = sorted(entries, key=lambda child: child.opening)
        elif sign == "*":
            span.kind, span.value, span.node = "alias", self._text[start + 1 : end], read
            self.aliased.add(span.value)
        else:
            span.value, span.style = as_text(node.value), _style(sign)
        if span.style in ("|", ">"):
            span.end = start + len(self._text[start:end].rstrip("\n "))
        elif span.children and not span.flow:  # The loader's end is where the next thing starts.
            span.end = span.children[-1].end
        return span

    def _entry(self, name: str, node: Node, mapping: YamlSpan) -> YamlSpan:
        start, end, _ = self._stretch(key_place(node))
        span = self._by_key[start] = self._span(node, mapping)
        span.key = YamlSpan("scalar", start, end, value=name, style=_style(self._text[start]))
        return span


def _style(sign: str) -> str:
    return sign if sign in "'\"|>" else ""
