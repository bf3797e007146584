import json
import os
import shlex
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from cardgen.cli.commands import app
from tests.manual import blocks


@pytest.fixture(autouse=True)
def duel(tmp_path, monkeypatch):
    path = tmp_path / "duel" / "deck.yaml"
    path.parent.mkdir()
    path.write_text(blocks("odds.md", "yaml")[0], encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    return path


def run(line):
    return CliRunner().invoke(app, shlex.split(line))


@pytest.mark.parametrize("example", blocks("odds.md", "console"), ids=lambda text: text.split("\n")[0])
def test_the_docs_show_what_it_prints(example):
    command, printed = example.split("\n", 1)
    result = run(command.removeprefix("$ cardgen "))
    assert (result.exit_code, result.stdout) == (0, printed)


def test_json_has_the_exact_fraction():
    found = json.loads(run("odds duel --from land,spell --hand 7 --of Fireball --format json").stdout)
    assert (found["copies"], found["answer"]["exact"]) == (60, "38962/97527")
    assert found["answer"]["chance"] == pytest.approx(0.3995, abs=1e-5)
    assert sum(bar["chance"] for bar in found["charts"][0]["bars"]) == pytest.approx(1)


def test_every_slip_in_a_question_is_wrong_usage():
    result = run("odds duel --of lnad --except colour=red")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Did you mean `land`?" in result.stderr
    assert "Did you mean `color`?" in result.stderr


def test_a_deck_with_errors_gets_no_odds(duel):
    duel.write_text("name: A\ncards: [{title: A, count: many}]\n", encoding="utf-8")
    result = run("odds duel")
    assert (result.exit_code, result.stdout) == (1, "")


def test_a_broken_rule_does_not_stop_the_question(duel):
    duel.write_text("name: A\ncards: [{title: A}]\nrules: {Two: {exactly: 2}}\n", encoding="utf-8")
    assert "A hand of 1 holds at least 1 A: 100%" in run("odds duel --of A").stdout


def test_an_ascii_terminal_gets_bars_that_line_up(duel):
    duel.write_text("name: Café\nkinds: {crêpe: {title: A, count: 3}, tea: {title: B}}\n", encoding="utf-8")
    command = [sys.executable, "-c", "from cardgen.cli import main; main()", "odds", "duel"]
    printed = subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert printed.decode("ascii").splitlines()[-2:] == [
        f"  cr\\xeape  3   75.00%  {'#' * 40}",
        f"  tea       1   25.00%  {'#' * 13}",
    ]
