"""Where each tag, attribute and piece of Jinja2 stands in a template's text.

The renderer's tree is made of a cleaned text, and so has no offsets. This reads the file as it is saved,
and refuses nothing.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from cardgen.storage.names import digest

_CODE = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|.)*?"""
_NOT_MARKUP = re.compile(
    rf"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|\{{#.*?(?:#\}}|\Z)"
    rf"|\{{\{{{_CODE}(?:\}}\}}|\Z)|\{{%{_CODE}(?:%\}}|\Z)",
    re.DOTALL,
)
_TAG = re.compile(r"""<(/?)([A-Za-z\0][\w:.\0-]*+)((?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*+)>""")
_ATTRIBUTE = re.compile(r"""\s*+([\w:.-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)')|\0++|[\w:.-]++|\s++""")
_DECLARATION = re.compile(r"\s*+([\w-]++)\s*+:\s*+((?:&#?\w++;|[^;])*+);?|[^;]*+;?")
_STATEMENT = re.compile(r"\{%[-+]?\s*(\w+)([^=%]*+=)?")
_OPENERS = ("if", "for", "macro", "call", "filter", "with", "block", "raw", "autoescape")
LAYOUTS = ("row", "column")


class Stretch(NamedTuple):
    start: int
    end: int


class Property(NamedTuple):
    """An attribute, or a declaration in a `style`. It `is_conditional` if Jinja2 may leave it out."""

    whole: Stretch
    value: Stretch
    in_style: bool = False
    is_conditional: bool = False


@dataclass(eq=False)
class Tag:
    """An element. `opened` is the end of its first tag, and `closing` the start of any second one."""

    name: str
    line: int
    start: int
    opened: int
    closing: int
    end: int
    parent: Tag | None
    properties: dict[str, Property]
    is_closed: bool
    children: list[Tag] = field(default_factory=list)

    @property
    def is_self_closed(self) -> bool:
        return self.is_closed and self.end == self.opened

    @property
    def is_in_layout(self) -> bool:
        return bool(self.parent and self.parent.name in LAYOUTS)

    def lineage(self) -> Iterator[Tag]:
        """Itself, and then each element around it."""
        tag: Tag | None = self
        while tag:
            yield tag
            tag = tag.parent


class Markup:
    """`pieces` are the comments and the Jinja2, in order. In `masked`, each of their characters is a NUL."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.pieces = [Stretch(*found.span()) for found in _NOT_MARKUP.finditer(text)]
        self.masked = _NOT_MARKUP.sub(lambda found: "\0" * len(found[0]), text)
        self.tags = list(self._tags())
        self.root = next((it for it in self.tags[::-1] if it.name == "svg" and self._is_root(it)), None)

    def __getitem__(self, span: tuple[int, int]) -> str:
        return self.text[span[0] : span[1]]

    def _is_root(self, tag: Tag) -> bool:
        """A macro may hold an `<svg>` too."""
        return not tag.parent and tag.is_closed and not tag.is_self_closed and self.is_balanced(0, tag.start)

    def _tags(self) -> Iterator[Tag]:
        around: list[Tag] = []
        line, counted = 1, 0
        for found in _TAG.finditer(self.masked):
            name, (start, end) = found[2].removeprefix("svg:"), found.span()
            if not found[1]:
                line, counted = line + self.text.count("\n", counted, start), start
                parent, is_closed = around[-1] if around else None, found[3].endswith("/")
                tag = Tag(name, line, start, end, end, end, parent, self._properties(found), is_closed)
                yield tag
                if parent:
                    parent.children.append(tag)
                if not is_closed:
                    around.append(tag)
            elif around:
                tag = around.pop()
                tag.closing, tag.end, tag.is_closed = start, end, tag.name == name

    def _properties(self, tag: re.Match[str]) -> dict[str, Property]:
        """A style wins over an attribute, as it does in the drawing."""
        items = list(_ATTRIBUTE.finditer(self.masked, *tag.span(3)))
        code = [it.start() for it in items if it[0].startswith("\0")] or [0]
        found = {
            it[1]: Property(
                Stretch(*it.span()),
                Stretch(*it.span(it.lastindex or 0)),
                False,
                code[0] < it.end() <= code[-1],
            )
            for it in items
            if it[1]
        }
        if (style := found.get("style")) and not style.is_conditional:
            for it in _DECLARATION.finditer(self.masked, *style.value):
                if it[1]:
                    found[it[1]] = Property(Stretch(*it.span()), Stretch(*it.span(2)), True)
        return found

    def pieces_in(self, start: int, end: int) -> list[Stretch]:
        return self.pieces[bisect_left(self.pieces, (start, 0)) : bisect_left(self.pieces, (end, 0))]

    def _statements(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The start of each, with 1 if it opens a block, -1 if it closes one, and 0 for an `else`."""
        for span in self.pieces_in(start, end):
            piece = self[span]
            for word, assigns in _STATEMENT.findall(piece if piece.startswith(("{%", "<!--")) else ""):
                if word in _OPENERS or (word == "set" and not assigns):
                    yield span.start, 1
                elif word.startswith(("end", "el")):
                    yield span.start, -1 if word.startswith("end") else 0

    def is_balanced(self, start: int, end: int) -> bool:
        """Whether each condition and loop that starts in this stretch ends there, and no other does."""
        depth = 0
        for _, step in self._statements(start, end):
            if depth == 0 and step < 1:
                return False
            depth += step
        return depth == 0

    def blocks_at(self, at: int) -> list[int]:
        """Where each branch or loop around this offset starts, from the outside in."""
        starts: list[int] = []
        for start, step in self._statements(0, at):
            if step < 1:
                starts = starts[:-1]
            if step > -1:
                starts.append(start)
        return starts

    def line_at(self, at: int) -> int:
        return self.text.count("\n", 0, at) + 1

    def is_whole(self, tag: Tag) -> bool:
        """Whether it can be cut out, and leave a sound template."""
        return tag.is_closed and tag is not self.root and self.is_balanced(tag.start, tag.end)

    def is_on_card(self, tag: Tag) -> bool:
        """Not if it stands in a macro, whose caller decides where it goes."""
        return any(it is self.root for it in tag.lineage())

    def wrappers(self, tag: Tag) -> list[tuple[Stretch, Stretch]]:
        """The start and end of each condition and loop that holds this element alone, from the inside out."""
        found: list[tuple[Stretch, Stretch]] = []
        start, end = tag.start, tag.end
        while True:
            before, after = bisect_left(self.pieces, (start, 0)) - 1, bisect_left(self.pieces, (end, 0))
            if before < 0 or after == len(self.pieces):
                return found
            opening, closing = self.pieces[before], self.pieces[after]
            words = [it[1] for span in (opening, closing) if (it := _STATEMENT.match(self[span]))]
            is_next = (
                opening.end <= start and not (self[opening.end, start] + self[end, closing.start]).strip()
            )
            if not is_next or words not in (["if", "endif"], ["for", "endfor"]):
                return found
            found.append((opening, closing))
            start, end = opening.start, closing.end

    def outer(self, tag: Tag) -> Stretch:
        """With its wrappers."""
        wrappers = self.wrappers(tag)
        return (
            Stretch(wrappers[-1][0].start, wrappers[-1][1].end) if wrappers else Stretch(tag.start, tag.end)
        )

    def line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def indent(self, at: int) -> str:
        line = self[self.line_start(at), at]
        return line[: len(line) - len(line.lstrip(" \t"))]

    @cached_property
    def keys(self) -> dict[Tag, str]:
        """What the page knows each element by. It holds while the element and its twins are unchanged."""
        alike = defaultdict[str, list[Tag]](list)
        for tag in self.tags:
            alike[digest(self[tag.start, tag.opened if tag.children else tag.end])].append(tag)
        return {
            tag: f"{name}.{at}.{len(tags)}" for name, tags in alike.items() for at, tag in enumerate(tags)
        }
