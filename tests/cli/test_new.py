import json
import os
import shutil
import subprocess

import jsonschema
import pytest
import yaml

import cardgen
from cardgen import bundled
from tests.support import run, write


def test_the_new_deck_builds_without_a_warning(tmp_path):
    assert run("new", tmp_path / "game").exit_code == 0
    result = run("build", tmp_path / "game", "--strict", "-o", tmp_path / "out")
    assert (result.exit_code, result.stderr) == (0, "")


def test_a_changed_count_breaks_its_rule(tmp_path):
    run("new", tmp_path)
    deck = tmp_path / "deck.yaml"
    deck.write_text(deck.read_text(encoding="utf-8").replace("count: 4", "count: 5"), encoding="utf-8")
    assert [rule.sentence for rule in cardgen.check(deck).rules if not rule.passed] == [
        "The deck has 12 cards"
    ]


def test_the_deck_meets_the_schema_that_it_points_to(tmp_path):
    run("new", tmp_path)
    text = (tmp_path / "deck.yaml").read_text(encoding="utf-8")
    schema = tmp_path / text.splitlines()[0].removeprefix("# yaml-language-server: $schema=")
    jsonschema.validate(yaml.safe_load(text), json.loads(schema.read_bytes()))


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        ("my-game", "My Game"),
        ("über_RPG #2", "Über RPG 2"),
        ("king's {x}", "King's X"),
        ("007", "007"),
        ("true", "True"),
        ("+++", "My Game"),
    ],
)
def test_the_deck_is_named_after_its_folder(tmp_path, folder, name):
    run("new", tmp_path / folder)
    assert cardgen.load(tmp_path / folder).name == name


@pytest.mark.parametrize("name", bundled.deck_names())
def test_from_copies_a_bundled_deck_whole(tmp_path, name):
    assert run("new", tmp_path, "--from", name).exit_code == 0
    original = bundled.DECKS / name
    for path in original.rglob("*.*"):
        if path.name != "deck.yaml":
            assert (tmp_path / path.relative_to(original)).read_bytes() == path.read_bytes()
    copied, wanted = (
        [(c.id, c.count, c.fields) for c in cardgen.load(d).cards] for d in (tmp_path, original)
    )
    assert copied == wanted


@pytest.mark.parametrize("taken", ["deck.yaml", "deck.yml", ".github/workflows/cards.yml"])
def test_nothing_is_written_where_a_file_is_in_the_way(tmp_path, taken):
    result = run("new", write(tmp_path, {taken: "mine"}))
    assert result.exit_code == 2
    assert f"already has `{taken}`" in result.stderr
    assert [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()] == [b"mine"]


def test_wrong_folders_and_names_are_explained(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"notes.txt": "mine"}))
    assert "`notes.txt` is a file" in run("new", "notes.txt").stderr
    assert "Name a folder that you can write in." in run("new", "notes.txt/game").stderr
    assert "there is no deck `chess`" in run("new", "game", "--from", "chess").stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="the workflow runs in bash on Linux")
@pytest.mark.parametrize(
    ("source", "status", "said"),
    [
        ("", 1, "Set the repository variable CARDGEN_SOURCE"),
        ("cardgen", 1, "Set the repository variable CARDGEN_SOURCE"),
        ("tools/cardgen.whl", 0, "-m pip install -- tools/cardgen.whl"),
    ],
)
def test_the_workflow_installs_only_from_a_given_address(tmp_path, source, status, said):
    run("new", tmp_path)
    workflow = yaml.safe_load((tmp_path / ".github/workflows/cards.yml").read_bytes())
    [script] = [step["run"] for step in workflow["jobs"]["cards"]["steps"] if "env" in step]
    command = ["bash", "-c", f'python() {{ echo "$@"; }}\n{script}']
    result = subprocess.run(command, env={**os.environ, "CARDGEN_SOURCE": source}, capture_output=True)
    assert result.returncode == status
    assert said in result.stdout.decode()
