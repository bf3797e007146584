import json
import os
import shutil
import subprocess
from types import SimpleNamespace

import jsonschema
import pytest
import yaml

import cardgen
from cardgen import bundled
from tests.support import needs, run, write


def test_the_new_deck_builds_without_a_warning(tmp_path):
    assert run("new", tmp_path / "game").exit_code == 0
    result = run("build", tmp_path / "game", "--strict", "-o", tmp_path / "out")
    assert (result.exit_code, result.stderr) == (0, "")


def test_git_ignores_the_output_unless_the_folder_has_its_own_list(tmp_path):
    write(tmp_path / "old", {".gitignore": "mine"})
    assert [run("new", tmp_path / name).exit_code for name in ("new", "old")] == [0, 0]
    assert [(tmp_path / it / ".gitignore").read_bytes().split()[0] for it in ("new", "old")] == [
        b"/output/",
        b"mine",
    ]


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


def installed_from(monkeypatch, origin):
    distribution = SimpleNamespace(read_text=lambda name: origin and json.dumps(origin))
    monkeypatch.setattr("importlib.metadata.distribution", lambda name: distribution)


def address_in_workflow(folder):
    told = run("new", folder).stdout
    workflow = yaml.safe_load((folder / ".github/workflows/cards.yml").read_bytes())
    [value] = [step["env"]["CARDGEN_SOURCE"] for step in workflow["jobs"]["cards"]["steps"] if "env" in step]
    address = value.removeprefix("${{ vars.CARDGEN_SOURCE || '").removesuffix("' }}")
    assert (address or "set the variable") in told
    return address


GIT = {"vcs_info": {"vcs": "git", "commit_id": "abc1"}}


@pytest.mark.parametrize(
    ("origin", "address"),
    [
        ({"url": "https://example.org/a/b.git", **GIT}, "git+https://example.org/a/b.git@abc1"),
        ({"url": "https://me:secret@example.org/b", **GIT}, "git+https://example.org/b@abc1"),
        ({"url": "https://example.org/b", "subdirectory": "c", **GIT}, "git+https://example.org/b@abc1#subdirectory=c"),
        ({"url": "ssh://git@github.com/a/b.git", **GIT}, "git+https://github.com/a/b.git@abc1"),
        ({"url": "https://example.org/c.whl", "archive_info": {}}, "https://example.org/c.whl"),
        ({"url": "https://example.org/c.whl?token=secret", "archive_info": {}}, ""),
        ({"url": "https://example.org/it's.whl", "archive_info": {}}, ""),
        ({"url": "file:///home/me/c.whl", "archive_info": {}}, ""),
        ({"url": "file:///no/such/folder", "dir_info": {}}, ""),
        ([], ""),
        (None, ""),
    ],
)  # fmt: skip
def test_the_workflow_has_the_address_that_cardgen_came_from(tmp_path, monkeypatch, origin, address):
    installed_from(monkeypatch, origin)
    assert address_in_workflow(tmp_path) == address


def test_a_clone_gives_its_origin_at_the_last_shared_commit(tmp_path, monkeypatch):
    needs(shutil.which("git"), "git")

    def git(*args):
        who = ["-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"]
        return subprocess.check_output(["git", *who, *args], cwd=tmp_path, text=True).strip()

    git("init", "-q")
    git("remote", "add", "origin", "git@github.com:a/b.git")
    git("commit", "--allow-empty", "-m", "Shared")
    git("update-ref", "refs/remotes/origin/HEAD", shared := git("rev-parse", "HEAD"))
    git("commit", "--allow-empty", "-m", "Not pushed")
    installed_from(monkeypatch, {"url": tmp_path.as_uri(), "dir_info": {"editable": True}})
    assert address_in_workflow(tmp_path / "game") == f"git+https://github.com/a/b.git@{shared}"
