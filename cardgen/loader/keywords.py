"""`keywords:`, each with its reminder."""

from __future__ import annotations

from cardgen.loader.report import LoadReport, mapping_of, text_of
from cardgen.model.values import Node


def read_keywords(node: Node, report: LoadReport) -> dict[str, str]:
    given = mapping_of(node, "`keywords`", "Write each as `Guard: Rivals must attack it first.`")
    return {name.strip(): text_of(item, "a reminder").strip() for name, item in given.items() if name.strip()}
