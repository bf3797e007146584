"""Where each value of a YAML file starts and ends."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any, Literal

import yaml

from cardgen.diagnostics import Place

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
#: An anchor or a tag, which stays when the value after it is replaced.
_PROPERTIES = re.compile(r"(?:[&!]\S+\s+)*")


@dataclass(eq=False)
class YamlSpan:
    """`style` is a scalar's quote or block sign. `key` is the span of its key, in a mapping."""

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
    """The spans of one text, by their places. Raises `yaml.YAMLError` for a text that is not YAML."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._lines = [0, *(found.end() for found in re.finditer("[\n\u2028\u2029]", text + "\n"))]
        self._by_start: dict[int, list[YamlSpan]] = {}
        self._by_key: dict[int, YamlSpan] = {}
        #: The anchors that an alias names.
        self.aliased: set[str] = set()
        top = parent = YamlSpan("list", 0, len(text))
        key = None
        for event in iter(_Parser(text + "\n").get_event, None):
            if isinstance(event, yaml.CollectionEndEvent):
                parent.end = self._offset(event.end_mark) if parent.flow else parent.children[-1].end
                parent = parent.parent or top
            elif isinstance(event, yaml.NodeEvent):
                span = self._span(event)
                if parent.kind == "mapping" and key is None:
                    key = span
                    continue
                span.parent, span.key, key = parent, key, None
                self._add(span, parent, self._offset(event.start_mark))
                parent = span if span.kind in ("list", "mapping") else parent
        self.root = top.children[0]

    def at(self, place: Place, kind: str) -> YamlSpan | None:
        return next((it for it in self._by_start.get(self._at(place), ()) if it.kind == kind), None)

    def under_key(self, place: Place | None) -> YamlSpan | None:
        """The value whose key stands at a place."""
        return self._by_key.get(self._at(place)) if place else None

    def _add(self, span: YamlSpan, parent: YamlSpan, start: int) -> None:
        parent.children.append(span)
        self._by_start.setdefault(start, []).append(span)
        if span.key:
            self._by_key[span.key.start] = span

    def _at(self, place: Place) -> int:
        return self._lines[place.line - 1] + place.column - 1 if 0 < place.line <= len(self._lines) else -1

    def _offset(self, mark: Any) -> int:
        return min(len(self._text), self._lines[min(mark.line, len(self._lines) - 1)] + int(mark.column))

    def _span(self, event: Any) -> YamlSpan:
        start, end = self._offset(event.start_mark), self._offset(event.end_mark)
        if isinstance(event, yaml.AliasEvent):
            self.aliased.add(str(event.anchor))
            return YamlSpan("alias", start, end)
        if (event.anchor or event.tag) and (properties := _PROPERTIES.match(self._text, start)):
            start = properties.end()
        if isinstance(event, yaml.ScalarEvent):
            end = start + len(self._text[start:end].rstrip("\n ")) if event.style in ("|", ">") else end
            return YamlSpan(
                "scalar", start, end, value=event.value, style=event.style or "", anchor=event.anchor or ""
            )
        kind: Literal["list", "mapping"] = "list" if isinstance(event, yaml.SequenceStartEvent) else "mapping"
        return YamlSpan(kind, start, end, flow=bool(event.flow_style), anchor=event.anchor or "")
