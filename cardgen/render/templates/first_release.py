"""Decks' templates that were written against the first release's built-in files get those files."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path

import jinja2
from jinja2 import nodes

from cardgen import bundled

_REFERENCES = (nodes.Extends, nodes.Include, nodes.Import, nodes.FromImport)


def file_names(folder: Path) -> set[str]:
    return {file.name for file in folder.glob("*.svg")}


def use_first_files(tree: nodes.Template, path: Path, is_own: Callable[[str], bool]) -> None:
    """Point a template at the first release's files, if today's would not serve it.

    Those files share variables, so it gets all or none of them. `is_own` knows the deck's own files.
    """
    first = file_names(bundled.FIRST_TEMPLATES)
    named = [
        (node, name)
        for node in tree.find_all(_REFERENCES)
        if isinstance(name := getattr(node, "template", None), nodes.Const)
        and name.value in first
        and not is_own(name.value)
    ]
    if path.parent == bundled.FIRST_TEMPLATES or any(
        _needs_first(it, name.value, tree) for it, name in named
    ):
        for _, name in named:
            name.value = str(bundled.FIRST_TEMPLATES / name.value)


def _needs_first(reference: nodes.Node, name: str, tree: nodes.Template) -> bool:
    if not (file := bundled.TEMPLATES / name).is_file():
        return True
    if isinstance(reference, nodes.Extends):
        return any(tree.find_all((nodes.Block, nodes.Assign, nodes.AssignBlock)))
    if isinstance(reference, nodes.Include):
        return name.startswith("_")  # Such a part reads the variables of the file that includes it.
    if not (wanted := set(_imported(reference, tree))):
        return False
    today = jinja2.Environment().parse(file.read_text(encoding="utf-8"))
    offered = {macro.name for macro in today.find_all(nodes.Macro)}
    return not wanted <= offered | {it.name for it in today.find_all(nodes.Name) if it.ctx == "store"}


def _imported(reference: nodes.Node, tree: nodes.Template) -> Iterator[str]:
    if isinstance(reference, nodes.FromImport):
        yield from (it if isinstance(it, str) else it[0] for it in reference.names)
    elif isinstance(reference, nodes.Import):
        for used in tree.find_all(nodes.Getattr):
            if isinstance(used.node, nodes.Name) and used.node.name == reference.target:
                yield used.attr
