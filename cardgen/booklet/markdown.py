"""A rules text to blocks, each word with its line."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, cast

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from cardgen import limits
from cardgen.booklet import blocks as b
from cardgen.booklet.syntax import parser
from cardgen.booklet.typesetter import Span
from cardgen.diagnostics import Diagnostic, Place, choices_hint, doubt, error, note, refusal, warning
from cardgen.model.language import RULEBOOK, Catalogue

_EMPHASIS = {"strong_open": (1, 0), "strong_close": (-1, 0), "em_open": (0, 1), "em_close": (0, -1)}
_SOFT_BREAK = re.compile(r"(?<![ \\]) ?\n *")
_CONTAINERS = ("blockquote_open", "list_item_open")


def parse(
    text: str, file: Path, catalogue: Catalogue | None = None, counts: Mapping[str, str] | None = None
) -> tuple[b.Rulebook, list[Diagnostic]]:
    """Read Markdown, and translate it with the catalogue. Raises DeckError if it is nested too deep.

    `counts` has what `{{ count.NAME }}` prints, by the name, unless the deck did not load whole.
    """
    env: dict[str, Any] = {}
    tokens = parser().parse(text, env)
    for token in tokens:
        if token.type in _CONTAINERS and token.level >= limits.RULEBOOK_DEPTH - 1:
            place = Place(file, token.map[0] + 1 if token.map else 0)
            raise refusal("limit", place, "lists or quotes are nested too deep", "Use headings to part them.")
    if catalogue:
        text = _translate(tokens, file, catalogue, env)
    reader = _Reader(file, counts)
    blocks = reader.blocks(_flat_tree(tokens).children)
    reader.report_dropped(env)
    rulebook = b.Rulebook(blocks, reader.lists_components, _right_to_left(text), reader.lists_keywords)
    return rulebook, reader.problems


def _translate(tokens: Sequence[Token], file: Path, catalogue: Catalogue, env: dict[str, Any]) -> str:
    """Translate each paragraph, heading and cell in place, and return all their text."""
    line = 0
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        if token.type in ("inline", "fence", "code_block"):
            typed = _SOFT_BREAK.sub(" ", token.content) if token.type == "inline" else token.content
            text, place = catalogue.translate(RULEBOOK, typed, Place(file, line))
            if text != typed:
                token.content, token.meta["place"] = text, place
            if text != typed and token.type == "inline":
                token.children = parser().parseInline(text, env)[0].children
    return "".join(token.content for token in tokens)


def _flat_tree(tokens: Sequence[Token]) -> Node:
    """The blocks as a tree. Inline tokens stay a list, in `meta`, since emphasis can nest without end."""
    for token in tokens:
        token.meta["inline"], token.children = token.children or [], None
    return Node(tokens)


def _right_to_left(text: str) -> bool:
    ways = Counter(map(unicodedata.bidirectional, "" if text.isascii() else text))
    return ways["R"] + ways["AL"] > ways["L"]


class _Reader:
    def __init__(self, file: Path, counts: Mapping[str, str] | None) -> None:
        self.file, self._counts = file, counts
        self.problems: list[Diagnostic] = []
        self.lists_components = self.lists_keywords = False
        self._line = 0
        self._in_catalogue: Place | None = None
        self._labels: set[str] = set()

    @property
    def place(self) -> Place:
        return self._in_catalogue or Place(self.file, self._line)

    def blocks(self, nodes: Iterable[Node]) -> b.Blocks:
        return tuple(block for node in nodes for block in self._block(node))

    def report_dropped(self, env: dict[str, Any]) -> None:
        """Report the text that Markdown itself leaves out."""
        for line in env.get("long_rows", ()):
            message = "this row has more cells than the table's header"
            hint = "Add a column to the header and to the `---` row. `\\|` prints a bar."
            self.problems.append(error("bad-table", Place(self.file, line + 1), message, hint))
        unused = [found for label, found in env.get("references", {}).items() if label not in self._labels]
        for found in [*unused, *env.get("duplicate_refs", ())]:
            message = "this line defines a link that nothing uses, so it does not print"
            hint = "To print it, write `\\[` for its `[`."
            self.problems.append(doubt("unused-link", Place(self.file, found["map"][0] + 1), message, hint))

    def _block(self, node: Node) -> Iterator[b.Block]:
        self._line = node.map[0] + 1 if node.map else self._line
        self._in_catalogue = node.children[0].meta.get("place") if node.children else None
        match node.type:
            case "paragraph" | "th" | "td":
                yield from self._paragraph(node.children[0].meta["inline"])
            case "heading":
                spans, figures = _spans_and_figures(self._inline(node.children[0].meta["inline"]))
                if spans:
                    yield b.Heading(spans, int(node.tag[1]))
                if figures:
                    yield b.Figures(figures)
            case "bullet_list" | "ordered_list":
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                yield b.ListBlock(tuple(self.blocks(item.children) for item in node.children), start)
            case "blockquote":
                yield b.Quote(self.blocks(node.children))
            case "table":
                yield self._table(node)
            case "fence" | "code_block":
                yield self._code(node)
            case "components":
                self.lists_components = True
                yield b.Components()
            case "keywords":
                self.lists_keywords = True
                yield b.Glossary(self.place)
            case _:
                yield b.Divider()

    def _table(self, node: Node) -> b.RulesTable:
        place, rows = self.place, [row for part in node.children for row in part.children]
        aligns = (str(cell.attrs.get("style", "start")).split(":")[-1] for cell in rows[0].children)
        cells = []
        for row in rows:
            self._line = row.map[0] + 1 if row.map else self._line
            cells.append(tuple(self.blocks([cell]) for cell in row.children))
        return b.RulesTable(tuple(cells), cast("tuple[b.Align, ...]", tuple(aligns)), place)

    def _code(self, node: Node) -> b.Code:
        lines = node.content.expandtabs(4).rstrip("\n").splitlines(keepends=True)
        first = self._line + (node.type == "fence")
        return b.Code(tuple(Span(line, Place(self.file, first + at)) for at, line in enumerate(lines)))

    def _paragraph(self, tokens: Sequence[Token]) -> Iterator[b.Block]:
        """Pictures with only spaces between them are a row, and the text around them is paragraphs."""
        items: list[Span | b.Figure] = []
        for item in self._inline(tokens):
            if isinstance(item, Span) and not (items and isinstance(items[-1], Span)):
                item = item._replace(text=item.text.lstrip())
            if isinstance(item, b.Figure) or item.text:
                items.append(item)
        for _, group in groupby(items, type):
            spans, figures = _spans_and_figures(group)
            yield b.Text(spans) if spans else b.Figures(figures)

    def _inline(self, tokens: Sequence[Token]) -> Iterator[Span | b.Figure]:
        bold = italic = 0
        address, linked = None, ""
        for token in tokens:
            kind, text = token.type, token.content.replace("\t", " ")
            self._labels.add(token.meta.get("label", ""))
            if kind in _EMPHASIS:
                bold, italic = bold + _EMPHASIS[kind][0], italic + _EMPHASIS[kind][1]
            elif kind == "link_open":
                address, linked = str(token.attrs["href"]), ""
            elif kind == "link_close":
                yield from self._address(address or "", linked)
                address = None
            elif kind == "image":
                yield from self._figure(token)
            elif kind in ("softbreak", "hardbreak"):
                yield Span(" " if kind == "softbreak" else "\n", self.place, bold > 0, italic > 0)
                self._line += 1
            elif text:
                if kind == "placeholder" and (name := text.strip("{} ")).startswith("count."):
                    kind, text = "text", self._count(name.removeprefix("count."))
                self._check(kind, text)
                linked += text
                accent = address is not None or kind == "code_inline"
                yield Span(text, self.place, bold > 0, italic > 0, accent, kind == "icon")

    def _address(self, address: str, text: str) -> Iterator[Span]:
        """Paper cannot be clicked, so a link's address is printed unless its text says the same."""
        bare = address.removeprefix("mailto:").split("://")[-1].rstrip("/")
        if not address.startswith("#") and bare not in text:
            yield Span(f" ({address.removeprefix('mailto:')})", self.place)

    def _figure(self, token: Token) -> Iterator[b.Figure]:
        place = self.place
        caption, inner = _spans_and_figures(self._inline(token.children or ()))
        if not caption and token.attrs.get("title"):
            caption = (Span(str(token.attrs["title"]), place),)
        yield b.Figure(str(token.attrs["src"]), caption, place)
        yield from inner

    def _count(self, name: str) -> str:
        if self._counts is None:
            return "?"
        if name not in self._counts:
            message = f"the deck has no kind, pile or id `{name}` to count"
            self.problems.append(
                error("bad-placeholder", self.place, message, choices_hint(name, self._counts))
            )
        return self._counts.get(name, "?")

    def _check(self, kind: str, text: str) -> None:
        if kind == "placeholder":
            hint = (
                "Write `{{ components }}` or `{{ keywords }}` on a line of its own, or "
                "`{{ count.KIND }}` anywhere. `\\{\\{` prints braces."
            )
            self.problems.append(error("bad-placeholder", self.place, f"`{text}` means nothing here", hint))
        elif kind == "text" and (slip := re.search(r"\{ ?(count\.[\w-]+) ?\}", text)):
            hint = f"Write `{{{{ {slip[1]} }}}}` for the number."
            self.problems.append(warning("bad-placeholder", self.place, f"`{slip[0]}` prints as typed", hint))
        elif kind == "broken_picture":
            hint = "Write `![caption](name)`. A name with spaces goes in angle brackets: `(<my card.png>)`."
            self.problems.append(error("bad-picture", self.place, "this picture's name cannot be read", hint))
        elif kind == "tag" and not any(item.code == "raw-html" for item in self.problems):
            hint = "Use Markdown: `**bold**`, `*italic*`, `![caption](picture.png)`."
            self.problems.append(
                note("raw-html", self.place, "HTML is not read, so it prints as typed", hint)
            )


def _icons_tied(spans: Sequence[Span]) -> Iterator[Span]:
    """An icon is often the sign for the word after it, so no line ends between the two."""
    for at, span in enumerate(spans):
        if at and spans[at - 1].markup and span.text[:1] == " ":
            following = span.text[1:] or "".join(after.text for after in spans[at + 1 : at + 2])
            span = span._replace(text="\xa0" + span.text[1:]) if following[:1].isalnum() else span
        yield span


def _spans_and_figures(items: Iterable[Span | b.Figure]) -> tuple[b.Spans, tuple[b.Figure, ...]]:
    listed = list(items)
    return (
        tuple(_icons_tied([item for item in listed if isinstance(item, Span)])),
        tuple(item for item in listed if isinstance(item, b.Figure)),
    )
