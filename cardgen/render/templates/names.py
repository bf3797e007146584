"""The names in a template: which are its own, and which are functions."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Any

from jinja2 import nodes

#: Stands among a template's fields if it reads `deck.low_ink`.
LOW_INK = "deck.low_ink"
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_STATEMENT = re.compile(r"\{%(?:(?!\{%).)*?%\}|\{#[-+]?\s*[Ff]ields\s*:(?:(?!\{#).)*?#\}|\n", re.DOTALL)


def function_name(name: str) -> str:
    """Functions live apart from fields, so that a card may have a `range` or a `max`."""
    return f"_function_{name}"


def filtered(node: nodes.Node, name: str, *args: nodes.Expr) -> nodes.Expr:
    """The expression `node | name(args)`."""
    return nodes.Filter(node, name, list(args), [], None, None, lineno=node.lineno)


def without_comments(source: str) -> str:
    """What an XML comment holds is not printed.

    Its `{% %}` and `{# Fields: #}` stay, as a way to keep the file valid XML.
    """
    return _COMMENT.sub(lambda comment: "".join(_STATEMENT.findall(comment[0])), source)


class TemplateNames:
    """The names that a template defines (`own`) and reads (`loaded`).

    It also changes the tree: each call of one of the `functions` gets that function's `function_name`.
    """

    def __init__(self, tree: nodes.Template, functions: Collection[str]) -> None:
        wanted = (nodes.Name, nodes.Macro, nodes.Call, nodes.Getattr, nodes.Getitem, nodes.FromImport)
        found: list[Any] = list(tree.find_all(wanted))
        variables = [node for node in found if isinstance(node, nodes.Name)]
        self.own = {node.name for node in variables if node.ctx == "param"}
        self.own |= {node.name for node in found if isinstance(node, nodes.Macro)}
        imported = (name for node in found if isinstance(node, nodes.FromImport) for name in node.names)
        self.own |= {name if isinstance(name, str) else name[1] for name in imported}
        for called in (node.node for node in found if isinstance(node, nodes.Call)):
            if isinstance(called, nodes.Name) and called.name in functions and called.name not in self.own:
                called.name = function_name(called.name)
        self.loaded = {node.name for node in variables if node.ctx == "load"}
        self.loaded -= set(map(function_name, functions))
        #: What follows a dot or stands in brackets, as `total` does in `deck.total`.
        self.attributes = {node.attr for node in found if isinstance(node, nodes.Getattr)}
        keys = (node.arg for node in found if isinstance(node, nodes.Getitem))
        self.attributes |= {str(key.value) for key in keys if isinstance(key, nodes.Const)}
