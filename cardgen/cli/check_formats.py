"""What `cardgen check` writes for programs: JSON, GitHub's annotations and JUnit XML."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from cardgen.cli.terminal import plain
from cardgen.diagnostics import Diagnostic, Place, has_errors, short_path
from cardgen.model.deck import Report, RuleResult

#: What GitHub needs escaped in an annotation's properties.
_PROPERTY = "%\r\n:,"
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def _rule_problems(rule: RuleResult, report: Report) -> list[Diagnostic]:
    """A rule's errors, and those of its warnings that the deck does not switch off."""
    errors = [item for item in rule.diagnostics if item.severity == "error"]
    own = {(item.code, item.related) for item in rule.diagnostics if item.severity != "error"}
    return errors + [item for item in report.diagnostics if (item.code, item.related) in own]


def junit(reports: Mapping[Path, Report], strict: bool) -> str:
    """A suite for each deck. It has a test for each rule, and one for all else that is checked."""
    root = Element("testsuites", name="cardgen")
    for source, report in reports.items():
        suite = SubElement(root, "testsuite", name=report.name or short_path(source))
        for rule in report.rules:
            _add_test(suite, rule.sentence, rule.place, _rule_problems(rule, report), strict, rule.passed)
        of_rules = {item.code for rule in report.rules for item in rule.diagnostics}
        others = [item for item in report.diagnostics if item.code not in of_rules]
        _add_test(suite, "The deck loads and passes the preflight", Place(source), others, strict)
    for group in (root, *root):
        tests, failures = (str(len(group.findall(f".//{tag}"))) for tag in ("testcase", "failure"))
        group.attrib.update(tests=tests, failures=failures, errors="0", skipped="0")
    ElementTree.indent(root)
    text = (
        _NOT_XML.sub("?", ElementTree.tostring(root, "unicode")).encode("ascii", "xmlcharrefreplace").decode()
    )
    # The same XML, in which a CI runner sees no command.
    text = re.sub(r"#(?=#\w*\[)|:(?=:)", lambda sign: f"&#{ord(sign[0])};", text)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}'


def _add_test(
    suite: Element, name: str, place: Place, problems: list[Diagnostic], strict: bool, passed: bool = True
) -> None:
    where = {key: str(value) for key, value in _place_json(place).items() if value and key != "column"}
    test = SubElement(suite, "testcase", {"name": name, "classname": suite.attrib["name"], **where})
    failing = [item for item in problems if has_errors([item], strict)]
    if failing or not passed:
        code, message = (failing[0].code, failing[0].summary) if failing else ("limit", "not checked")
        SubElement(test, "failure", type=code, message=message).text = _in_full(failing)
    if rest := [item for item in problems if not has_errors([item], strict)]:
        SubElement(test, "system-out").text = _in_full(rest)


def _in_full(problems: Iterable[Diagnostic]) -> str:
    return "\n".join("\n  ".join([str(item), *_details(item)]) for item in problems)


def _details(item: Diagnostic) -> list[str]:
    return [*(f"{at}: {what}" for at, what in (*item.rows, *item.other_places)), *filter(None, [item.hint])]


def annotation(item: Diagnostic) -> str:
    def escaped(text: str, signs: str = "%\r\n") -> str:
        return "".join(f"%{ord(char):02X}" if char in signs else char for char in text)

    where = {key: value for key, value in _place_json(item.place).items() if value}
    where["col"] = where.pop("column", None)
    keys = ",".join(
        f"{k}={escaped(str(v), _PROPERTY)}" for k, v in {**where, "title": item.code}.items() if v
    )
    sheet = f"On the sheet {item.place.sheet}: " if item.place and item.place.sheet else ""
    text = "\n".join([sheet + item.summary, *map(str, item.choices), *_details(item)])
    return f"::{'notice' if item.severity == 'note' else item.severity} " + plain(f"{keys}::{escaped(text)}")


def _place_json(place: Place | None) -> dict[str, Any]:
    if place is None:
        return {"file": None, "line": None, "column": None}
    file = Path(short_path(place.file)).as_posix()
    return {"file": file, "line": place.line or None, "column": place.column or None}


def report_json(source: Path, report: Report) -> dict[str, Any]:
    return {
        "deck": Path(short_path(source)).as_posix(),
        "name": report.name,
        "ok": report.ok,
        "rules": [
            {"rule": rule.sentence, "ok": rule.passed, "found": rule.found, **_place_json(rule.place)}
            for rule in report.rules
        ],
        "diagnostics": [
            {
                "code": item.code,
                "severity": item.severity,
                **_place_json(item.place),
                "message": item.message,
                **({"language": item.language} if item.language else {}),
                **({"sheet": item.place.sheet} if item.place and item.place.sheet else {}),
                **({"rows": list(map(list, item.rows))} if item.rows else {}),
                "hint": item.hint,
                "cards": list(item.cards),
                "related": [{**_place_json(place), "message": text} for place, text in item.other_places],
                "choices": [
                    {"label": choice.label, "settings": choice.settings, "line": choice.line or None}
                    for choice in item.choices
                ],
            }
            for item in report.diagnostics
        ],
    }
