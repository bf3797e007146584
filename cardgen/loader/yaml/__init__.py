"""Reads a YAML file again and again, mending a slip each time, so that one run tells them all."""

from __future__ import annotations

from pathlib import Path

import yaml

from cardgen import limits
from cardgen.diagnostics import DeckError, Place
from cardgen.loader.report import LoadReport
from cardgen.loader.yaml import syntax_hints
from cardgen.loader.yaml.tree import TreeBuilder, too_deep
from cardgen.model.values import Node, ParsedFile

#: Each mended line costs another pass, so a large file gets fewer.
_MOST_PASSES = 30
_MOST_REREAD = 2 * limits.MB


def read_yaml(text: str, file: Path, report: LoadReport) -> Node | None:
    """The file's tree, or None if it is empty. A line with a known slip is mended, to find the next one."""
    lines = syntax_hints.readable_lines(text, file)
    passes = min(_MOST_PASSES, 1 + _MOST_REREAD // (len(text) + 1))
    for left in reversed(range(passes)):
        found = LoadReport()
        builder = TreeBuilder(lines, file, found)
        try:
            tree = builder.build()
        except yaml.MarkedYAMLError as cause:
            if "nesting depth" in (cause.problem or ""):  # libyaml looks ahead, so its own limit comes first.
                raise too_deep(
                    Place(file, cause.problem_mark.line + 1 if cause.problem_mark else 0)
                ) from None
            if earlier := syntax_hints.endless_quote(cause, lines, file) or builder.missing_colon(cause):
                raise DeckError(*found.diagnostics, earlier) from None
            diagnostic, mended = syntax_hints.explain(cause, lines, file, builder.open_bracket())
            if mended is None or not left or not diagnostic.place:
                raise DeckError(*found.diagnostics, diagnostic) from None
            report.lose(diagnostic)
            lines[diagnostic.place.line - 1] = mended
        except DeckError as refused:
            raise DeckError(*found.diagnostics, *refused.diagnostics) from None
        else:
            break
    for diagnostic in found.diagnostics:
        report.add(diagnostic)
    report.whole &= found.whole
    if tree and builder.is_complete and left == passes - 1:
        report.trees[file] = ParsedFile(text, tree)
    return tree
