"""A template's file as one tree: its elements, their fixed words, their holes, and its conditions and loops.

Jinja2 parses the file. This reads the markup between Jinja2's own parts, and so knows where each of those
stands. It never refuses anything: a template may compute its tags, and only its output must be sound XML.
"""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from jinja2 import nodes

from cardgen.diagnostics import Place
from cardgen.model.drawing import SourceElement
from cardgen.model.findings import ORIGIN

#: Stands for a hole among fixed words.
GAP = "\0"
_IN_CONTENT = re.compile(
    r"(?<!<)<(?:(?P<opens>[A-Za-z][\w:.-]*+|\Z)|/(?P<closes>[\w:.-]*+)[^<>]*+>?|!\[CDATA\[(?P<data>.*?)\]\]>)",
    re.DOTALL,
)
_IN_TAG = re.compile(r"""(?P<name>[^\s=<>"'/]*+)\s*+=\s*+(?P<quote>["'])|(?P<end>/?>)|[^\s=<>"'/]++""")
_SOURCE_SPACE = re.compile(r"[ \t]*\n\s*")
_TEXTS = ("text", "flowRoot")


@dataclass(eq=False)
class Attribute:
    """`value` has a `GAP` for each hole."""

    name: str
    line: int
    value: str = ""


@dataclass(eq=False)
class TemplateElement:
    """Its `name` is empty if the template computes it. `children` has what stands in its tag first."""

    name: str
    source: SourceElement
    parent: TemplateElement | None
    attributes: list[Attribute] = field(default_factory=list)
    children: list[Child] = field(default_factory=list)

    def has(self, name: str, value: str) -> bool:
        return any(it.name == name and it.value == value for it in self.attributes)

    @property
    def is_in_stamp(self) -> bool:
        return self.has("stamp", "true") or bool(self.parent and self.parent.is_in_stamp)


class Hole(NamedTuple):
    """A `{{ }}`: the expression number `at` of an `output`. It stands in the `element`'s tag or content."""

    output: nodes.Output
    at: int
    element: TemplateElement | None
    in_tag: bool

    @property
    def expression(self) -> nodes.Expr:
        return self.output.nodes[self.at]

    @property
    def is_code(self) -> bool:
        return self.in_tag or bool(self.element and self.element.name == "style")


class Statement(NamedTuple):
    """A `{% %}` in an `element`. A condition has a branch for each case, and a loop or a macro its body."""

    node: nodes.Node
    element: TemplateElement | None
    branches: list[list[Child]]


Child = TemplateElement | Hole | Statement | str


def walk(children: Iterable[Child]) -> Iterator[Child]:
    """Each child and all that it holds, in the order of the file."""
    waiting = list(children)[::-1]
    while waiting:
        child = waiting.pop()
        yield child
        if isinstance(child, TemplateElement):
            waiting += child.children[::-1]
        elif isinstance(child, Statement):
            waiting += (it for branch in child.branches[::-1] for it in branch[::-1])


class TemplateTree:
    """It also changes `syntax`: each element gets the attribute `ORIGIN`, with its number in `origins`."""

    def __init__(self, syntax: nodes.Template, file: Path, origins: list[SourceElement]) -> None:
        self.children: list[Child] = []
        self.elements: list[TemplateElement] = []
        _Reader(self, file, origins).read(syntax.body, _Cursor(self.children))

    def ids(self) -> set[str]:
        """The fixed `id`s of its elements, whichever cards they are drawn on."""
        attributes = (it for element in self.elements for it in element.attributes)
        return {it.value for it in attributes if it.name == "id" and GAP not in it.value}

    def texts(self) -> Iterator[tuple[TemplateElement, str]]:
        """Each text with its fixed words, which have a `GAP` wherever Jinja2 has a say."""
        for element in self.elements:
            if element.name.removeprefix("svg:") in _TEXTS:
                inside = (it for it in walk(element.children) if not isinstance(it, TemplateElement))
                yield element, html.unescape("".join(it if isinstance(it, str) else GAP for it in inside))

    def holes_in_tags(self) -> list[Hole]:
        """Those that fill attributes or styles, also through a macro or a block that is used nowhere else."""
        holes = [it for it in walk(self.children) if isinstance(it, Hole)]
        in_tags = [it for it in holes if it.is_code]
        only_there = _names(in_tags) - _names(it for it in holes if not it.is_code)
        for block in walk(self.children):
            if isinstance(block, Statement) and _defined_by(block.node) in only_there:
                in_tags += (it for it in walk(block.branches[0]) if isinstance(it, Hole) and not it.in_tag)
        return in_tags

    @cached_property
    def parts_outside_stamps(self) -> set[str]:
        """What follows a dot, as `total` does in `deck.total`, where its value can show outside a stamp."""
        expressions: list[nodes.Node] = []
        for child in walk(self.children):
            if not isinstance(child, Hole | Statement) or (child.element and child.element.is_in_stamp):
                continue
            if isinstance(child, Hole):
                expressions.append(child.expression)
            elif not (isinstance(child.node, nodes.If) and isinstance(child.node.test, nodes.Getattr)):
                expressions += child.node.iter_child_nodes(exclude=("body", "else_", "elif_"))
        found = [it for node in expressions for it in (node, *node.find_all((nodes.Getattr, nodes.Const)))]
        keys = {str(it.value) for it in found if isinstance(it, nodes.Const)}
        return keys | {it.attr for it in found if isinstance(it, nodes.Getattr)}


def _names(holes: Iterable[Hole]) -> set[str]:
    found = (it for hole in holes for it in (hole.expression, *hole.expression.find_all(nodes.Name)))
    return {it.name for it in found if isinstance(it, nodes.Name)}


def _defined_by(node: nodes.Node) -> str:
    if isinstance(node, nodes.AssignBlock) and isinstance(node.target, nodes.Name):
        return node.target.name
    return node.name if isinstance(node, nodes.Macro) else ""


class _Cursor(NamedTuple):
    """Where the next piece of the file stands. It goes `into` that list, and `outer` is for after a close."""

    into: list[Child]
    element: TemplateElement | None = None
    outer: _Cursor | None = None
    in_tag: bool = False
    #: The quote that will end the value of the element's last attribute.
    quote: str = ""


class _Reader:
    def __init__(self, tree: TemplateTree, file: Path, origins: list[SourceElement]) -> None:
        self._elements, self._file, self._origins = tree.elements, file, origins
        #: The elements that do not have their attribute `ORIGIN` yet, each with its number.
        self._unmarked: dict[TemplateElement | None, int] = {}

    def read(self, body: Iterable[nodes.Node], cursor: _Cursor) -> _Cursor:
        for node in body:
            if not isinstance(node, nodes.Output):
                cursor = self._statement(node, cursor)
                continue
            for at, piece in enumerate(node.nodes):
                if isinstance(piece, nodes.TemplateData):
                    cursor = self._markup(piece, cursor)
                else:
                    _add(Hole(node, at, cursor.element, cursor.in_tag), cursor)
        return cursor

    def _statement(self, node: nodes.Node, cursor: _Cursor) -> _Cursor:
        """Each branch starts where the statement stands. What follows it goes on from the first."""
        bodies = [
            getattr(node, "body", []),
            *([it] for it in getattr(node, "elif_", ())),
            getattr(node, "else_", []),
        ]
        statement = Statement(node, cursor.element, [[] for _ in bodies])
        _add(statement, cursor)
        is_stored = isinstance(node, nodes.Macro | nodes.AssignBlock)
        start = _Cursor([]) if is_stored else cursor
        first, *_ = map(self.read, bodies, [start._replace(into=it) for it in statement.branches])
        if is_stored:
            return cursor
        return first._replace(into=cursor.into) if first.element is cursor.element else first

    def _markup(self, piece: nodes.TemplateData, cursor: _Cursor) -> _Cursor:
        """The template's own line ends become tabs, so that a newline is one that a value holds."""
        text, at, line, marked = piece.data, 0, piece.lineno, []
        while at < len(text):
            end, after = (self._tag if cursor.in_tag else self._content)(text, at, line, cursor)
            marked.append(text[at:end])
            # A name that ends with the piece may go on in a hole, so its mark waits for an attribute's end.
            is_after_name = after.in_tag and not cursor.in_tag and end < len(text)
            if (is_after_name or (cursor.quote and not after.quote)) and after.element in self._unmarked:
                marked.append(f' {ORIGIN}="{self._unmarked.pop(after.element)}"')
            cursor = after
            at, line = end, line + text.count("\n", at, end)
        piece.data = _SOURCE_SPACE.sub("\t", "".join(marked))
        return cursor

    def _content(self, text: str, at: int, line: int, cursor: _Cursor) -> tuple[int, _Cursor]:
        found = _IN_CONTENT.search(text, at)
        if words := text[at : found.start() if found else None] + ((found and found["data"]) or ""):
            cursor.into.append(words)
        if not found:
            return len(text), cursor
        if found["closes"] is not None:
            return found.end(), cursor.outer or cursor
        if found["opens"] is None:
            return found.end(), cursor
        place = Place(self._file, line + text.count("\n", at, found.start()))
        element = TemplateElement(found["opens"], SourceElement(place, len(self._elements)), cursor.element)
        self._elements.append(element)
        self._unmarked[element] = len(self._origins)
        self._origins.append(element.source)
        cursor.into.append(element)
        return found.end(), _Cursor(element.children, element, cursor, in_tag=True)

    def _tag(self, text: str, at: int, line: int, cursor: _Cursor) -> tuple[int, _Cursor]:
        assert cursor.element and cursor.outer
        attributes = cursor.element.attributes
        if cursor.quote:
            end = text.find(cursor.quote, at)
            attributes[-1].value += text[at:] if end < 0 else text[at:end]
            return (len(text), cursor) if end < 0 else (end + 1, cursor._replace(quote=""))
        if not (found := _IN_TAG.search(text, at)):
            return len(text), cursor
        if found["end"]:
            return found.end(), cursor.outer if found["end"] == "/>" else cursor._replace(in_tag=False)
        if found["quote"]:
            attributes.append(Attribute(found["name"], line + text.count("\n", at, found.start())))
        return found.end(), cursor._replace(quote=found["quote"] or "")


def _add(child: Hole | Statement, cursor: _Cursor) -> None:
    cursor.into.append(child)
    if cursor.element and cursor.quote:
        cursor.element.attributes[-1].value += GAP
