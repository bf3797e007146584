"""The templates of a translated deck: the words that are typed in them, and their sandbox."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from jinja2 import nodes
from jinja2.runtime import Context
from jinja2.visitor import NodeTransformer

from cardgen.diagnostics import Place
from cardgen.model.language import TEMPLATE, Catalogue, has_words
from cardgen.template.names import filtered
from cardgen.template.sandbox import Sandbox
from cardgen.template.translated_text import as_written, in_both, on_both, on_both_texts, on_written, paired
from cardgen.template.tree import Hole, TemplateTree

FILTERS = {"_paired": paired, "_as_written": as_written}

_EXPRESSION = r"\{\{(?:(?!\{\{).)*?\}\}"
_STATEMENT = r"\{%(?:(?!\{%).)*?%\}|\{#(?:(?!\{#).)*?#\}"
_CDATA = re.compile(r"<!\[CDATA\[((?:(?!<!\[)[^{])*?)\]\]>")
_TAG = rf"<!\[CDATA\[(?:(?!<!\[).)*?\]\]>|<(?:{_EXPRESSION}|{_STATEMENT}|[^<>])*+>"
#: A tag, a statement, or the run of words and expressions between two of them.
_TOKEN = re.compile(rf"{_TAG}|{_STATEMENT}|(?P<run>(?:{_EXPRESSION}|[^<{{]|\{{(?![%#]))++)", re.DOTALL)
_EXPRESSIONS = re.compile(f"({_EXPRESSION})", re.DOTALL)
_FLOWED = re.compile(
    r"(<text\b(?=[^<>]*(?:shape-inside|inline-size))[^<>]*+>)((?:[^<]++|</?tspan\b[^<>]*+>)*+)(?=</text>)"
)
_SPAN_TAG = re.compile(r"<[^<>]*+>")
_STYLE = re.compile(r'\sstyle="([^"]*)"')
_SPACE = re.compile(r"[ \t\r\n]+")
_ESCAPED = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "{": "&#123;", "\n": "&#x2028;"})
#: These filters make a text from texts, and are applied in both languages.
_FOR_BOTH = ("title", "capitalize", "trim", "replace", "string", "join", "format", "plain")
#: These do so too, where they are given a text and not a list.
_FOR_BOTH_TEXTS = (
    "first",
    "last",
    "reverse",
    "truncate",
    "center",
    "indent",
    "wordwrap",
    "striptags",
    "urlencode",
)
_MEASURING = ("length", "count", "wordcount")
#: These take names, and not words.
_FOR_WRITTEN = ("hex", "mix", "ink", "contrast", "xmlattr", "int", "float")
_CUTTING = ("split", "rsplit", "splitlines", "partition", "rpartition")


def with_words_translated(source: str, file: Path, catalogue: Catalogue) -> str:
    """Each run of words is one phrase, with the `{{ expressions }}` in it. The count of lines is kept."""
    source = _FLOWED.sub(_as_one_run, _CDATA.sub(lambda found: html.escape(found[1], quote=False), source))
    line, counted = 1, 0

    def translate(token: re.Match[str]) -> str:
        nonlocal line, counted
        run = (token["run"] or "").strip()
        parts = _EXPRESSIONS.split(run)
        if not has_words(html.unescape("".join(parts[::2]))):
            return token[0]
        line, counted = line + source.count("\n", counted, token.start()), token.start()
        tidy = [_SPACE.sub(" ", part) for part in parts]
        text = "".join(part if at % 2 else html.unescape(part) for at, part in enumerate(tidy))
        text = text.replace("\u2028", "\n")
        translation, _ = catalogue.translate(TEMPLATE, text, Place(file, line))
        if translation == text:
            return token[0]
        # A translation may move the template's expressions about, but cannot add any.
        known = {"".join(part.split()): part for part in tidy[1::2]}
        pieces = (
            known.get("".join(it.split()), it.translate(_ESCAPED)) for it in _EXPRESSIONS.split(translation)
        )
        return token[0].replace(run, "".join(pieces) + "{#" + "\n" * run.count("\n") + " #}", 1)

    return _TOKEN.sub(translate, source)


def _as_one_run(text: re.Match[str]) -> str:
    """Inkscape cuts a flowed text into a `<tspan>` for each line. If all look alike, they are joined."""
    opening, content = text.groups()
    runs, tags = _SPAN_TAG.split(content), _SPAN_TAG.findall(content)
    if len(set(_STYLE.findall("".join(tags)))) > 1 or "{%" in content:
        return text[0]
    filled = [at for at, run in enumerate(runs) if run.strip()]
    is_styled = [at > 0 and bool(_STYLE.search(tags[at - 1])) for at in filled]
    if len(filled) < 2 or len(set(is_styled)) > 1:
        return text[0]
    first = filled[0]
    runs[first:] = ["".join(runs[first:]), *[""] * (len(runs) - first - 1)]
    return opening + "".join(run + tag for run, tag in zip(runs, [*tags, ""], strict=True))


def translate_expressions(
    syntax: nodes.Template, tree: TemplateTree, file: Path, catalogue: Catalogue
) -> None:
    """Translate the quoted words, as in `{{ type or "Action" }}`, and keep translations out of attributes."""
    _Expressions(file, catalogue, tree.holes_in_tags()).visit(syntax)


class _Expressions(NodeTransformer):
    def __init__(self, file: Path, catalogue: Catalogue, in_tags: Iterable[Hole]) -> None:
        self._file, self._catalogue = file, catalogue
        self._in_tags = {(id(hole.output), hole.at) for hole in in_tags}

    def visit_Const(self, node: nodes.Const) -> nodes.Expr:
        if not isinstance(node.value, str):
            return node
        text, _ = self._catalogue.translate(TEMPLATE, node.value, Place(self._file, node.lineno))
        return node if text == node.value else filtered(node, "_paired", nodes.Const(text))

    def visit_Output(self, node: nodes.Output) -> nodes.Node:
        for at, child in enumerate(node.nodes):
            node.nodes[at] = self._as_written(child) if (id(node), at) in self._in_tags else self.visit(child)
        return node

    def visit_Concat(self, node: nodes.Concat) -> nodes.Expr:
        """`join` works in both languages, and `~` does not."""
        return filtered(nodes.List([self.visit(it) for it in node.nodes], lineno=node.lineno), "join")

    def visit_Compare(self, node: nodes.Compare) -> nodes.Expr:
        self.generic_visit(node)
        if node.ops[0].op in ("in", "notin"):
            node.expr = filtered(node.expr, "_as_written")
        return node

    def visit_Filter(self, node: nodes.Filter) -> nodes.Node:
        """The arguments of most filters are names, and not words."""
        if node.name in ("default", "d", "format", "join"):
            return self.generic_visit(node)
        node.node = node.node and self.visit(node.node)
        return node

    def visit_Getitem(self, node: nodes.Getitem) -> nodes.Expr:
        node.node = self.visit(node.node)
        node.arg = node.arg if isinstance(node.arg, nodes.Slice) else self._as_written(node.arg)
        return node

    def _naming_a_file(self, node: nodes.Include) -> nodes.Node:
        node.template = self._as_written(node.template)
        return node

    visit_Include = visit_Import = visit_FromImport = visit_Extends = _naming_a_file

    def _as_written(self, node: nodes.Expr) -> nodes.Expr:
        """A filter may lose what was written, so it is given that. One that measures needs what prints."""
        match node:
            case nodes.Const():
                return node
            case nodes.Filter(node=nodes.Expr() as given) if node.name not in _MEASURING:
                node.node, node.args = self._as_written(given), [self._as_written(it) for it in node.args]
            case nodes.Call(node=nodes.Getattr(attr="format")):
                node.args = [self._as_written(it) for it in node.args]
            case nodes.Concat():
                node.nodes = [self._as_written(it) for it in node.nodes]
            case nodes.CondExpr():
                node.test, node.expr1 = self.visit(node.test), self._as_written(node.expr1)
                node.expr2 = node.expr2 and self._as_written(node.expr2)
            case _:
                node = self.visit(node)
        return filtered(node, "_as_written")


class TranslatingSandbox(Sandbox):
    def adapt_filters(self) -> None:
        """Call it once all filters are there."""
        self.filters.update({name: on_both(self.filters[name]) for name in _FOR_BOTH})
        self.filters.update({name: on_both_texts(self.filters[name]) for name in _FOR_BOTH_TEXTS})
        self.filters.update({name: on_written(self.filters[name]) for name in _FOR_WRITTEN})

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        call, text = super().call, getattr(function, "__self__", None)
        if not isinstance(text, str):
            return call(context, function, *args, **kwargs)
        name = function.__name__
        # Lines and icons need not come in the same order in both languages, so such parts are not paired.
        if name in _CUTTING and not {"{", "\n"}.isdisjoint(str(text) + as_written(text)):
            text = str(text)
        return in_both(
            lambda it, *a, **k: call(context, self.getattr(it, name), *a, **k), text, *args, **kwargs
        )

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        calculate = super().call_binop
        if not isinstance(left, str):
            return calculate(context, operator, left, right)
        return in_both(lambda *both: calculate(context, operator, *both), left, right)
