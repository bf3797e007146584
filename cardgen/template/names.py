"""The names in a template: which are its own, which are functions, and which are a card's fields."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Set
from typing import Any

from jinja2 import nodes

#: Stands among a template's fields if it reads `deck.low_ink`.
LOW_INK = "deck.low_ink"
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_STATEMENT = re.compile(r"\{%(?:(?!\{%).)*?%\}|\{#[-+]?\s*[Ff]ields\s*:(?:(?!\{#).)*?#\}|\n", re.DOTALL)
_DECLARATION = re.compile(r"\{#[-+]?\s*[Ff]ields\s*:((?:(?!\{#).)*?)[-+]?#\}", re.DOTALL)
_NEVER_FIELDS = frozenset(("card", "deck"))
_SET_BY_JINJA = frozenset(("loop", "caller", "varargs", "kwargs", "self", "super"))

Names = frozenset[str]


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
    """The names that a template reads (`loaded`).

    It also changes the tree: each call of one of the `functions` gets that function's `function_name`.
    """

    def __init__(self, tree: nodes.Template, functions: Collection[str]) -> None:
        wanted = (nodes.Name, nodes.Macro, nodes.Call, nodes.Getattr, nodes.Getitem, nodes.FromImport)
        found: list[Any] = list(tree.find_all(wanted))
        variables = [node for node in found if isinstance(node, nodes.Name)]
        own = {node.name for node in variables if node.ctx == "param"}
        own |= {node.name for node in found if isinstance(node, nodes.Macro)}
        own |= {name for node in found if isinstance(node, nodes.FromImport) for name in _imported(node)}
        for called in (node.node for node in found if isinstance(node, nodes.Call)):
            if isinstance(called, nodes.Name) and called.name in functions and called.name not in own:
                called.name = function_name(called.name)
        self.loaded = {node.name for node in variables if node.ctx == "load"}
        self.loaded -= set(map(function_name, functions))
        #: What follows a dot or stands in brackets, as `total` does in `deck.total`.
        self.attributes = {node.attr for node in found if isinstance(node, nodes.Getattr)}
        keys = (node.arg for node in found if isinstance(node, nodes.Getitem))
        self.attributes |= {str(key.value) for key in keys if isinstance(key, nodes.Const)}


def declared_fields(source: str) -> Names:
    """The names in `{# Fields: ... #}`, which a deck need not have."""
    words = re.findall(r"[^\s,]+", " ".join(_DECLARATION.findall(source)))
    return frozenset(filter(str.isidentifier, words)) - _NEVER_FIELDS - _SET_BY_JINJA


class FileFields:
    """What one file takes from outside itself.

    `free` has the names that it may read before it sets them. `passed` has, for each file that it draws on,
    the variables that are sure to be set by then.
    """

    def __init__(self, tree: nodes.Template, declared: Names) -> None:
        self.declared = declared
        self.free: set[str] = set()
        self.passed: dict[str, Names] = {}
        self.parent: str | None = None
        #: What its blocks read, which a parent may set, and what is set where its first block stands.
        self.free_in_blocks: set[str] = set()
        self.set_before_blocks: Names | None = None
        self._macros: list[tuple[nodes.Macro, Names]] = []
        at_end = self._walk(tree.body, _NEVER_FIELDS)
        for macro, bound in self._macros:  # A macro also sees what is set below it.
            self._visit_function(macro, bound | at_end)
        if self.parent:
            self.passed[self.parent] = at_end

    def leave_out(self, names: Set[str]) -> None:
        """These are not fields, although the file reads them."""
        self.free -= names
        self.free_in_blocks -= names

    def _walk(self, body: Iterable[nodes.Node], bound: Names) -> Names:
        for node in body:
            bound = self._visit(node, bound)
        return bound

    def _visit(self, node: nodes.Node, bound: Names) -> Names:
        """Note what a node reads, and return the variables that are sure to be set after it."""
        match node:
            case nodes.Name() if node.ctx == "load" and node.name not in bound:
                self.free.add(node.name)
            case nodes.Assign() | nodes.AssignBlock():
                self._walk(node.iter_child_nodes(exclude=("target",)), bound)
                return bound | _targets([node.target])
            case nodes.If():
                self._walk([branch.test for branch in (node, *node.elif_)], bound)
                bodies = (branch.body for branch in (node, *node.elif_))
                return self._walk(node.else_, bound).intersection(*(self._walk(it, bound) for it in bodies))
            case nodes.For():
                self._walk([node.iter, *node.else_], bound)
                self._walk(filter(None, [node.test, *node.body]), bound | _targets([node.target]) | {"loop"})
            case nodes.With():
                self._walk(node.values, bound)
                self._walk(node.body, bound | _targets(node.targets))
            case nodes.Macro():
                self._macros.append((node, bound | {node.name}))
                return bound | {node.name}
            case nodes.CallBlock():
                self._visit(node.call, bound)
                self._visit_function(node, bound)
            case nodes.Block():
                self._visit_block(node, bound)
            case nodes.Extends() | nodes.Include() | nodes.Import() | nodes.FromImport():
                return bound | self._visit_reference(node, bound)
            case _:
                self._walk(node.iter_child_nodes(), bound)
        return bound

    def _visit_function(self, node: nodes.Macro | nodes.CallBlock, bound: Names) -> None:
        self._walk([*node.defaults, *node.body], bound | _targets(node.args) | _SET_BY_JINJA)

    def _visit_block(self, node: nodes.Block, bound: Names) -> None:
        if self.set_before_blocks is None:
            self.set_before_blocks = bound
        outer, self.free = self.free, self.free_in_blocks
        self._walk(node.body, bound | {"self", "super"})
        self.free = outer

    def _visit_reference(
        self, node: nodes.Extends | nodes.Include | nodes.Import | nodes.FromImport, bound: Names
    ) -> Names:
        """Returns the names that it imports."""
        self._visit(node.template, bound)
        if isinstance(node.template, nodes.Const) and isinstance(name := node.template.value, str):
            self.passed[name] = self.passed.get(name, bound) & bound
            if isinstance(node, nodes.Extends):
                self.parent = name
        if isinstance(node, nodes.FromImport):
            return _imported(node)
        return frozenset([node.target] if isinstance(node, nodes.Import) else [])


def _imported(node: nodes.FromImport) -> Names:
    return frozenset(it if isinstance(it, str) else it[1] for it in node.names)


def _targets(targets: Iterable[nodes.Node]) -> Names:
    found = (name for target in targets for name in (target, *target.find_all(nodes.Name)))
    return frozenset(name.name for name in found if isinstance(name, nodes.Name))


def fields_shown(root: str, files: Mapping[str, FileFields]) -> Names:
    """The fields that a template can show. `files` has it, and each file that it drew on."""
    shown: set[str] = set()
    given: dict[str, Names] = {}

    def visit(name: str, bound: Names) -> None:
        if name not in files or (name in given and given[name] <= bound):
            return
        file, bound = files[name], given.get(name, bound) & bound
        given[name] = bound
        in_blocks = bound | _inherited(file, files)
        shown.update(file.declared, file.free - bound, file.free_in_blocks - in_blocks)
        for other, variables in file.passed.items():
            visit(other, variables | (bound if other == file.parent else in_blocks))

    visit(root, frozenset())
    for name in files.keys() - given.keys():  # Its name was computed.
        visit(name, frozenset())
    return frozenset(shown)


def _inherited(file: FileFields, files: Mapping[str, FileFields]) -> Names:
    """The variables that the template which a file extends has set for its blocks."""
    parent = files.get(file.parent or "")
    return (parent and parent.set_before_blocks) or frozenset()
