"""Names that a template only tests, as in `{% if flying %}`. There, a word such as `No` misleads."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from jinja2 import nodes

from cardgen.diagnostics import warning
from cardgen.render.findings import Finding
from cardgen.render.templates.names import filtered

FILTER = "_switch"
_TESTING = (nodes.If, nodes.CondExpr, nodes.For)

Variable = nodes.Name | nodes.Getattr


def counts_as_true(name: str, word: str) -> Finding:
    message = f"`{name}` is `{word}`, which `{{% if {name} %}}` takes for true, as it does any text"
    hint = (
        f'Write `false` there, or leave it empty. Or test for the other word: `{{% if {name} == "Yes" %}}`.'
    )
    return Finding(warning("no-is-true", None, message, hint), word)


def _name(node: Variable) -> str:
    return node.name if isinstance(node, nodes.Name) else node.attr


def _with_tested(test: nodes.Node, change: Callable[[nodes.Node, Variable], nodes.Node]) -> nodes.Node:
    """The condition, with `change` applied to each part that is a variable by itself."""
    if isinstance(test, nodes.And | nodes.Or | nodes.Not):
        for field, part in list(test.iter_fields()):
            setattr(test, field, _with_tested(part, change))
        return test
    variable = test.node if isinstance(test, nodes.Filter) and test.name in ("default", "d") else test
    return change(test, variable) if isinstance(variable, Variable) else test


def _change_tests(tree: nodes.Template, change: Callable[[nodes.Node, Variable], nodes.Node]) -> None:
    for node in list(tree.find_all(_TESTING)):
        if test := getattr(node, "test", None):
            setattr(node, "test", _with_tested(test, change))  # noqa: B010 (`Node` declares no `test`)


def mark_switches(tree: nodes.Template) -> None:
    """Pass each tested variable through the filter `FILTER`, with its name."""

    def marked(test: nodes.Node, variable: Variable) -> nodes.Node:
        return filtered(test, FILTER, nodes.Const(_name(variable), lineno=test.lineno))

    _change_tests(tree, marked)


def names_used_as_values(tree: nodes.Template) -> Iterator[str]:
    """The names that are printed, compared or passed on. This takes the tests out of the tree."""
    _change_tests(tree, lambda *_: nodes.Const(True))
    yield from (node.name for node in tree.find_all(nodes.Name) if node.ctx == "load")
    yield from (node.attr for node in tree.find_all(nodes.Getattr))
