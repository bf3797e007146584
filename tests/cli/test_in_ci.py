"""What a CI job reads: JUnit XML, and no command from a deck's text."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from cardgen.cli.commands import app

NAME = "N\n  ::error::a ##[error]b <&>"
DECK = f"""\
name: {json.dumps(NAME)}
cards: [{{title: "##[error]c", cost: 1}}, {{title: B, cost: 2}}]
rules:
  "::error::two": {{exactly: 2}}
  None is dear: {{cards: {{cost: {{at_least: 8}}}}, exactly: 0}}
"""


@pytest.fixture(autouse=True)
def deck(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("deck.yaml").write_text(DECK, encoding="utf-8")


def run(line):
    return CliRunner().invoke(app, line.split())


@pytest.mark.parametrize(
    "line",
    ["check", "check --format json", "check --format junit", "list", "list --format json", "odds", "build"],
)
def test_no_text_is_a_command(line):
    result = run(f"{line} deck.yaml")
    assert result.exit_code == 0
    assert not re.search(r"^\s*::|##\[", result.output, re.MULTILINE)


def test_json_keeps_the_text():
    assert json.loads(run("check deck.yaml --format json").stdout)[0]["name"] == NAME


@pytest.mark.parametrize(("cost", "failed"), [("2", []), ("X", ["None is dear"])])
def test_junit(cost, failed):
    Path("deck.yaml").write_text(DECK.replace("cost: 2", f"cost: {cost}"), encoding="utf-8")
    result = run("check deck.yaml --format junit")
    [suite] = ElementTree.fromstring(result.stdout)
    assert (suite.get("name"), suite.get("tests"), suite.get("failures")) == (NAME, "3", str(len(failed)))
    assert [test.get("name") for test in suite.findall("testcase[failure]")] == failed
    assert result.exit_code == len(failed)
