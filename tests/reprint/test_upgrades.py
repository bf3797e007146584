"""An upgrade that redraws the built-in templates needs no reprint, and hides no real change."""

import json
import shutil
from pathlib import Path

import pytest

import cardgen
from cardgen import bundled
from tests.support import run, solid, write
from tests.text.fonts import make_font

#: The first release printed `printed.pdf` from the deck beside it. Never make it anew.
RELEASED = Path(__file__).parent / "built-in"
ALL = {"card-fire": 3, "card-ash": 1, "card-ice": 2, "card-mud": 1}
LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="%d"/></svg>'


@pytest.fixture(scope="module")
def printed_today(tmp_path_factory):
    return cardgen.build(RELEASED, tmp_path_factory.mktemp("output"), printer="none").files[0]


@pytest.fixture
def upgraded(tmp_path, monkeypatch, printed_today):
    """`old.pdf` was printed from `duel`, and then every built-in template got one more shape."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(RELEASED, "duel")
    shutil.copy(printed_today, "old.pdf")
    upgrade(monkeypatch)


def upgrade(monkeypatch, name="templates"):
    folder = shutil.copytree(bundled.TEMPLATES, Path(name).resolve())
    for file in (folder / "standard.svg", folder / "_back.svg"):
        before, _, after = file.read_text(encoding="utf-8").rpartition("</svg>")
        file.write_text(f'{before}<circle cx="9" cy="9" r="2"/></svg>{after}', encoding="utf-8")
    monkeypatch.setattr(bundled, "TEMPLATES", folder)
    monkeypatch.setattr(bundled, "ICONS", folder / "icons")


def edit(file, old, new):
    text = (path := Path("duel", file)).read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def diff(*flags, old="old.pdf", new="duel"):
    return json.loads(run("diff", old, new, "--format", "json", *flags).stdout)


def test_an_upgrade_alone_needs_no_reprint_unless_asked(upgraded):
    assert diff() == {"changes": [], "print": {}, "pull": {}, "old_look": ALL}
    assert diff("--new-look") == {"changes": [], "print": ALL, "pull": ALL, "old_look": {}}
    for command in (("diff", "old.pdf", "duel"), ("build", "duel", "--since", "old.pdf")):
        assert "changed only the look of 7 cards" in run(*command).stdout
    assert not list(Path("output").rglob("*patch*"))


def test_the_box_remembers_its_old_cards_from_round_to_round(upgraded, monkeypatch):
    edit("deck.yaml", "count: 2", "count: 5")
    first = cardgen.build("duel", since="old.pdf")
    assert (first.cards, first.pull, first.old_look) == (3, {}, ALL)
    edit("deck.yaml", "ember: darkred", "ember: purple")
    second = cardgen.build("duel", since=first.next_since, only=["card-fire"])
    assert (second.cards, second.pull) == (3, {"card-fire": 3})
    edit("deck.yaml", "ember: purple", "ember: darkred")
    last = cardgen.build("duel", since=first.next_since, new_look=True)
    assert (last.cards, last.pull, last.old_look) == (7, ALL, {})
    assert diff("--new-look", old=last.next_since)["print"] == {}
    upgrade(monkeypatch, "later")
    assert diff(old=last.next_since)["old_look"] == {**ALL, "card-ice": 5}


CHANGES = {
    "field": (lambda: edit("deck.yaml", "Burn.", "Scorch."), {"card-fire"}),
    "picture": (lambda: write(Path("duel"), {"fire.png": solid("blue")}), {"card-fire", "card-ash"}),
    "own template": (lambda: edit("mud.svg", 'x="30"', 'x="40"'), {"card-mud"}),
    "its part": (lambda: edit("part.svg", "teal", "navy"), {"card-mud"}),
    "list": (lambda: edit("deck.yaml", "[wet]", "[dry]"), {"card-mud"}),
    "colour": (lambda: edit("deck.yaml", "ember: darkred", "ember: purple"), {"card-fire"}),
    "icon": (lambda: write(Path("duel"), {"logo.svg": LOGO % 2}), {"card-ice", "card-ash"}),
    "font": (lambda: edit("deck.yaml", "cards:", "fonts: {text: DejaVu Sans}\ncards:"), set(ALL)),
    "name": (lambda: edit("deck.yaml", "name: Duel", "name: Feud"), set(ALL)),
    "back": (lambda: edit("deck.yaml", "cards:", "back: back-stars\ncards:"), set(ALL)),
    "bleed": (lambda: edit("deck.yaml", "cards:", "card: {bleed: 2mm}\ncards:"), set(ALL)),
}


@pytest.mark.parametrize("what", CHANGES)
def test_a_real_change_is_never_skipped(upgraded, what):
    change, touched = CHANGES[what]
    change()
    assert set(diff()["print"]) == touched


def test_a_field_that_does_not_show_changes_nothing(upgraded):
    edit("deck.yaml", "secret: weak", "secret: strong")
    assert (diff()["print"], cardgen.build("duel", since="old.pdf").cards) == ({}, 0)


def test_the_first_releases_built_in_cards_count_as_changed_once(upgraded):
    patched = cardgen.build("duel", since="duel/printed.pdf")
    assert (patched.cards, patched.pull) == (7, ALL)
    assert diff(old=patched.next_since)["print"] == {}


def test_two_pdfs_can_be_compared_unless_their_records_differ_in_format(upgraded):
    newer = cardgen.build("duel").files[0]
    assert diff(new=newer)["print"] == {}
    assert "in different ways" in run("diff", "duel/printed.pdf", newer).stdout


def test_a_font_file_with_other_content_and_a_shadowed_part_are_changes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "fonts: [f.ttf]\ncards: [{title: A, back_color: navy}]"
    write(Path("duel"), {"deck.yaml": text, "f.ttf": (font := make_font("Mine"))})
    shutil.move(cardgen.build("duel").files[0], "old.pdf")
    upgrade(monkeypatch)
    assert diff()["print"] == {}
    write(Path("duel"), {"f.ttf": make_font("Other")})
    assert diff()["print"] == {"card-a": 1}
    write(Path("duel"), {"f.ttf": font})
    shutil.copy(bundled.TEMPLATES / "_back.svg", "duel")
    assert diff()["print"] == {"card-a": 1}


def test_a_field_that_a_template_shows_without_declaring_it_counts(upgraded):
    file = bundled.TEMPLATES / "standard.svg"
    text = file.read_text(encoding="utf-8")
    file.write_text(text.replace('r="2"/></svg>', 'r="{{ secret | length + 1 }}"/></svg>'), encoding="utf-8")
    edit("deck.yaml", "secret: weak", "secret: strong")
    assert diff()["print"] == {"card-ice": 2}
