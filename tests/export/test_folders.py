"""Exporting again: what goes, what stays, and what the manifest can and cannot make cardgen do."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from cardgen.diagnostics import DeckError
from cardgen.model.sheets import Artifact
from cardgen.options import EXPORTS
from cardgen.storage.manifest import ExportFolder
from tests.export.samples import MANIFEST, attempt, card, contents, deck_of, exported
from tests.support import link, write

MINI = {"size": "mini"}


def update(root, files):
    """Export these files to `root/x`, and return the notes."""
    folder = ExportFolder(root, "x")
    folder.update([Artifact(name, data) for name, data in files.items()])
    return [f"{note.code}: {note.message} {note.hint}" for note in folder.notes]


def forge(root, files, version=1):
    digests = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    write(root / "x", {MANIFEST: json.dumps({"format": version, "files": digests})})


@pytest.mark.parametrize("target", EXPORTS)
def test_exporting_again_gives_what_a_first_export_does_beside_the_users_files(tmp_path, target):
    other = card(2, back=7, card={"size": "bridge"})
    folder = exported(deck_of(tmp_path, [card(1), other], card=MINI), target)
    before, mine = contents(folder), {"notes.txt": b"mine", "fronts/c9.png": b"mine too"}
    write(folder, mine)
    deck = deck_of(tmp_path, [card(1)], card=MINI)
    again = contents(exported(deck, target))
    shutil.rmtree(folder)
    first = contents(exported(deck, target))
    assert first != before
    assert again == first | mine


@pytest.mark.parametrize("target", ["svg", "png"])
def test_only_renews_some_pictures_and_leaves_the_rest(tmp_path, target):
    before = contents(exported(deck_of(tmp_path, [card(n) for n in (1, 2, 3, 4)], card=MINI), target))
    deck = deck_of(tmp_path, [card(11, id="c1"), card(12, id="c2", back=None), card(3, count=0)], card=MINI)
    after = contents(exported(deck, target, "--only", "c1"))
    assert [name for name in before if after[name] != before[name]] == [f"fronts/c1.{target}"]
    assert f"fronts/c2.{target}" not in contents(exported(deck_of(tmp_path, [card(1)], card=MINI), target))


NARROWER = [
    *((target, "--only c1", "only-c1") for target in EXPORTS if target not in ("svg", "png")),
    ("release", "--low-ink", "low-ink"),
    ("release", "--lang de --paper a4", "de-a4"),
]


@pytest.mark.parametrize(("target", "flags", "ending"), NARROWER)
def test_a_narrower_export_goes_beside_a_wider_one(tmp_path, target, flags, ending):
    more = {"languages": ["de"], "ignore": ["untranslated", "full-ink"]} if "lang" in flags else {}
    deck = deck_of(tmp_path, [card(1), card(2)], card=MINI, **more)
    before = contents(folder := exported(deck, target))
    for _ in range(2 if target == "pdf" else 1):
        assert f"{target}-{ending}" in attempt(deck, target, *flags.split()).stdout
    assert contents(folder) == before
    assert sorted(it.name for it in folder.parent.iterdir()) == [target, f"{target}-{ending}"]


def test_an_order_of_other_cards_leaves_the_first(tmp_path):
    deck = deck_of(tmp_path, [card(1, card=MINI), card(2)])
    for name in ("c1", "c1", "c2"):
        folder = exported(deck, "mpc", "--only", name)
    assert sorted(it.name for it in folder.parent.iterdir()) == ["mpc", "mpc-only-c2"]
    assert sorted(path.name for path in folder.iterdir()) == [MANIFEST, "cards.csv", "mini"]


def test_a_deck_with_errors_leaves_the_earlier_export(tmp_path):
    before = contents(folder := exported(deck_of(tmp_path, [card(1), card(2)]), "svg"))
    assert attempt(deck_of(tmp_path, [card(1, count="many")]), "svg").exit_code == 1
    assert contents(folder) == before


def test_an_interrupted_export_leaves_the_earlier_one(tmp_path):
    def interrupted():
        yield Artifact("a", b"new")
        raise KeyboardInterrupt

    update(tmp_path, {"a": b"1", "b": b"2"})
    with pytest.raises(KeyboardInterrupt):
        ExportFolder(tmp_path, "x").update(interrupted())
    assert contents(tmp_path / "x") == {"a": b"1", "b": b"2"}
    assert (update(tmp_path, {"c": b"3"}), contents(tmp_path / "x")) == ([], {"c": b"3"})


def test_a_changed_file_is_not_deleted(tmp_path):
    update(tmp_path, {"a": b"1", "b": b"2"})
    write(tmp_path / "x", {"b": b"retouched"})
    [told] = update(tmp_path, {"a": b"1"})
    assert told.startswith("export-kept: the export no longer has `b`")
    assert update(tmp_path, {"a": b"1"}) == [], "it is the user's from now on"
    assert contents(tmp_path / "x") == {"a": b"1", "b": b"retouched"}


def test_a_file_in_the_way_is_set_aside_every_time(tmp_path):
    for mine in (b"first", b"second"):
        write(tmp_path / "x", {"fronts/a.png": mine})
        [told] = update(tmp_path, {"fronts/a.png": b"1"})
    assert "`kept/fronts/a~2.png`" in told
    update(tmp_path, {"b": b"2"})
    assert contents(tmp_path / "x") == {
        "b": b"2",
        "kept/fronts/a.png": b"first",
        "kept/fronts/a~2.png": b"second",
    }


def test_the_command_tells_what_it_set_aside(tmp_path):
    deck = deck_of(tmp_path, [card(1)])
    write(exported(deck, "svg"), {"fronts/c1.svg": "mine"})
    result = attempt(deck, "svg")
    assert (result.exit_code, "note[export-kept]" in result.stderr) == (0, True)


@pytest.mark.parametrize(
    "name", ["../secret", "a/../../secret", "..\\secret", "{root}/secret", "", ".", "a\0"]
)
def test_a_manifest_cannot_reach_out_of_its_folder(tmp_path, name):
    write(tmp_path, {"secret": b"s", "x/a/b": b"b"})
    forge(tmp_path, {name.format(root=tmp_path.as_posix()): b"s"})
    [told] = update(tmp_path, {"new": b"1"})
    assert told.startswith("export-manifest")
    assert contents(tmp_path) == {"secret": b"s", "x/a/b": b"b", "x/new": b"1"}


def test_nothing_is_deleted_through_a_link(tmp_path):
    write(tmp_path, {"art/secret": b"s"})
    forge(tmp_path, {"folder/secret": b"s", "link": b"s", "n" * 300: b"", "\ud800": b""})
    link(tmp_path / "x/folder", tmp_path / "art")
    link(tmp_path / "x/link", tmp_path / "art/secret")
    update(tmp_path, {"new": b"1"})
    assert (tmp_path / "x/folder/secret").read_bytes() == (tmp_path / "x/link").read_bytes() == b"s"


@pytest.mark.parametrize(
    "text",
    [
        b"",
        b"\xff\xfe\xfd",
        b"[]",
        b"[" * 100_000,
        b'{"format": 1, "files": ["a"]}',
        b'{"format": 1, "files": {"a": 1}}',
        None,
    ],
    ids=lambda text: repr(text)[:40],
)
def test_a_damaged_or_newer_manifest_deletes_nothing(tmp_path, text):
    update(tmp_path, {"a": b"1", "b": b"2"})
    forge(tmp_path, {"a": b"1"}, version=2) if text is None else write(tmp_path / "x", {MANIFEST: text})
    [told] = update(tmp_path, {"b": b"2"})
    assert told.startswith("export-manifest")
    assert contents(tmp_path / "x") == {"a": b"1", "b": b"2"}


def test_a_name_that_changes_case_survives_on_a_case_blind_disk(tmp_path, monkeypatch):
    update(tmp_path, {"Ace": b"1"})
    assert (update(tmp_path, {"ace": b"1"}), list(contents(tmp_path / "x").values())) == ([], [b"1"])
    # As on such a disk, both names now lead to one file.
    monkeypatch.setattr(Path, "samefile", lambda *_: True)
    monkeypatch.setattr(
        "cardgen.storage.manifest.remove_file", lambda *_: pytest.fail("deleted the new file")
    )
    update(tmp_path, {"ACE": b"1"})


def test_names_that_differ_only_in_case_are_refused(tmp_path):
    with pytest.raises(DeckError, match="two files would"):
        update(tmp_path, {"Ace": b"1", "ace": b"2"})
    assert contents(tmp_path) == {}


def test_a_stale_file_that_is_locked_goes_next_time(tmp_path, monkeypatch):
    def locked(path, missing_ok=False):
        raise PermissionError

    update(tmp_path, {"a": b"1"})
    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", locked)
        [told] = update(tmp_path, {"b": b"2"})
    assert told.startswith("export-stale")
    assert (update(tmp_path, {"b": b"2"}), contents(tmp_path / "x")) == ([], {"b": b"2"})
