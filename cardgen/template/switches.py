"""Words for yes and no in a template: `{% if flying %}` is false for `No`, and `{{ flying }}` prints it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from functools import cache
from typing import Any

from jinja2 import nodes
from jinja2.visitor import NodeTransformer

from cardgen import bundled
from cardgen.diagnostics import Place, error
from cardgen.model.deck import Deck
from cardgen.model.findings import Finding
from cardgen.model.values import Value, as_text, yes_or_no
from cardgen.template.names import declared_fields, filtered
from cardgen.template.translated_text import Translated, paired
from cardgen.template.variables import CardError

NO_IS_TRUE = "no-is-true"
AS_TEXT = "_as_text"
#: A card's own words, which are never switches.
_WORDS = frozenset(("title", "name", "text", "flavor", "question"))
#: These are switches, whatever else some cards say in them.
_SWITCHES = frozenset(("instant",))
_VARIABLES = (nodes.Name, nodes.Getattr, nodes.Getitem)


class Answer(Translated):
    """A word for yes or no. It is true or false by what was written, and in all else it is that text."""

    _field: str
    _place: Place | None
    _among_text: bool

    @classmethod
    def of(cls, shown: str, written: str, field: str, place: Place | None, among_text: bool) -> Answer:
        answer = cls(shown)
        answer._written, answer._field, answer._place, answer._among_text = written, field, place, among_text
        return answer

    def __bool__(self) -> bool:
        if yes_or_no(self._written):
            return True
        if not self._among_text:
            return False
        message = (
            f"`{self._field}` is `{self._written}` here and other text elsewhere, so is it false or a word?"
        )
        hint = (
            "If it means no, write `false` or leave it empty. If it is a word, test it with "
            f'`{self._field} != ""` in the template, or add `ignore: [{NO_IS_TRUE}]`.'
        )
        raise CardError(Finding(error(NO_IS_TRUE, self._place, message, hint)))

    def __eq__(self, other: object) -> bool:
        return bool(self) is other if isinstance(other, bool) else super().__eq__(other)

    __hash__ = Translated.__hash__


TESTS = {
    "true": lambda value: value is True or (isinstance(value, Answer) and bool(value)),
    "false": lambda value: value is False or (isinstance(value, Answer) and not value),
}


def as_words(value: Any) -> Any:
    """The value with plain text in place of each `Answer`."""
    if type(value) is Answer:
        return paired(value._written, str(value))
    if type(value) is tuple:
        return tuple(map(as_words, value))
    return {key: as_words(item) for key, item in value.items()} if type(value) is dict else value


def mixed_fields(deck: Deck) -> frozenset[str]:
    """The fields, and parts such as `traits.flying`, that hold a word for no and also other text."""
    texts: defaultdict[str, set[str]] = defaultdict(set)

    def gather(field: str, value: Value) -> None:
        if isinstance(value, (str, int, float)):
            texts[field].add(as_text(value))
        elif isinstance(value, Mapping):
            for key, item in value.items():
                gather(f"{field}.{key}", item)
        else:
            for item in value:
                gather(field, item)

    for card in deck.as_written.cards:
        for name, value in card.fields.items():
            gather(name, value)
    meanings = {field: set(map(yes_or_no, filter(str.strip, found))) for field, found in texts.items()}
    return frozenset(field for field, found in meanings.items() if {False, None} <= found) - _SWITCHES


def keep_text(tree: nodes.Template, declared: Set[str]) -> None:
    """Pass through the filter `AS_TEXT` each variable that is tested only to see if there is text to show."""
    _TextKeeper(_WORDS | (_shown_by_built_ins() & declared)).visit(tree)


@cache
def _shown_by_built_ins() -> frozenset[str]:
    """A template that declares these fields, as a copy of a built-in one does, shows them as text."""
    sources = (file.read_text(encoding="utf-8") for file in bundled.TEMPLATES.glob("*.svg"))
    return frozenset().union(*map(declared_fields, sources)) - _SWITCHES


class _TextKeeper(NodeTransformer):
    def __init__(self, text_fields: Set[str]) -> None:
        self._text_fields = text_fields

    def visit_Name(self, node: nodes.Name) -> nodes.Node:
        return filtered(node, AS_TEXT) if node.ctx == "load" and node.name in self._text_fields else node

    def visit_If(self, node: nodes.If) -> nodes.Node:
        return self._guarded(node, node.body, [*node.elif_, *node.else_])

    def visit_For(self, node: nodes.For) -> nodes.Node:
        return self._guarded(node, node.body, [])

    def visit_CondExpr(self, node: nodes.CondExpr) -> nodes.Node:
        return self._guarded(node, [node.expr1], [node.expr2] if node.expr2 else [])

    def visit_Output(self, node: nodes.Output) -> nodes.Node:
        """`{{ answer or "?" }}` shows a `No`."""
        for child in node.nodes:
            if isinstance(child, nodes.Or):
                child.left = _kept(child.left, list(_used(child.left)))
            elif isinstance(child, nodes.Filter) and child.name in ("default", "d") and child.node:
                child.node = filtered(child.node, AS_TEXT)
        return self.generic_visit(node)

    def _guarded(self, node: Any, if_so: list[Any], if_not: list[Any]) -> nodes.Node:
        """`{% if answer %}{{ answer }}{% endif %}` asks whether there is an answer, and so shows a `No`."""
        if isinstance(node.test, nodes.Not):
            if_so, if_not = if_not, if_so
        if node.test and (tested := list(_tested(node.test))):
            shown, otherwise = ([it for part in parts for it in _used(part)] for parts in (if_so, if_not))
            node.test = _kept(node.test, [it for it in tested if it in shown and it not in otherwise])
        return self.generic_visit(node)


def _tested(test: nodes.Node) -> Iterator[nodes.Node]:
    """The variables whose truth decides a condition."""
    if isinstance(test, _VARIABLES):
        yield test
    elif isinstance(test, nodes.And | nodes.Or | nodes.Not):
        yield from (it for part in test.iter_child_nodes() for it in _tested(part))
    elif isinstance(test, nodes.Filter) and test.name in ("default", "d") and test.node:
        yield from _tested(test.node)


def _used(node: nodes.Node) -> Iterator[nodes.Node]:
    """The variables that are printed or passed on, and not only tested."""
    if isinstance(node, _VARIABLES):
        yield node
    for child in node.iter_child_nodes(exclude=("test",)):
        yield from _used(child)


def _kept(test: Any, variables: list[nodes.Node]) -> Any:
    if test in variables:
        return filtered(test, AS_TEXT)
    for field, part in list(test.iter_fields()) if variables else ():
        if isinstance(part, nodes.Node):
            setattr(test, field, _kept(part, variables))
    return test
