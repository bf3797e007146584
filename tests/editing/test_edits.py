"""Each kind of edit, as the lines that it changes."""

import difflib
import errno
from contextlib import suppress
from itertools import pairwise

import pytest

from cardgen import DeckError, bundled
from cardgen.editing.editor import Editor
from cardgen.editing.uploads import place_for
from cardgen.editing.values import NewValue, set_values
from cardgen.storage.output import Drafts, rewrite_files
from cardgen.web.editor.actions import perform
from tests.loader.workbook_files import xlsx
from tests.support import encoded, link, run, solid, write

DECK = """\
name: Duel
card: {size: poker, bleed: 2mm}

kinds:
  spell:
    color: red   # all of them
    text: Deal $cost.
    cards:
      # The best.
      - title: Fire
        cost: &three 3
        qty: 2

      - title: Ice
        color: blue
        cost: *three
        tags:
          - cold
          - wet

  land:
    title: Wood
  coin:
    for_each: {worth: [1, 2]}
    title: Coin $worth
  gem:
    cards:
      - {for_each: {hue: [red, tan]}, title: Gem}
  unit:
    cards: units.csv

rules:
  The deck has 10 cards: {exactly: 10}
"""
UNITS = "Title,Cost\r\nOx,1\r\nElk,2"


@pytest.fixture
def editor(tmp_path):
    return Editor(write(tmp_path, {"deck.yaml": DECK, "units.csv": UNITS.encode()}) / "deck.yaml")


def both(editor):
    return [(editor.root / name).read_bytes().decode() for name in ("deck.yaml", "units.csv")]


def changes(editor):
    lines = difflib.unified_diff((DECK + UNITS).splitlines(), "".join(both(editor)).splitlines(), n=0)
    return [line for line in list(lines)[2:] if not line.startswith("@@")]


def value(card, field, value, scope="card", **more):
    return {"do": "set", "values": [{"card": card, "field": field, "value": value, "scope": scope, **more}]}


def add_picture(editor, name, data):
    return editor.copy_in(place_for(editor.root, name, data), data)


def deleting(*cards):
    return {"do": "delete", "cards": cards}


@pytest.mark.parametrize(
    ("asked", "lines"),
    [
        (value("spell-fire", "count", "5"), ["-        qty: 2", "+        qty: 5"]),
        (value("spell-fire", "color", "#f00"), ['+        color: "#f00"']),
        (value("spell-fire", "color", "tan", "kind"), ["-    color: red   # all of them", "+    color: tan   # all of them"]),
        (value("spell-fire", "text", "Pay $cost.", "kind", hasNames=True), ["-    text: Deal $cost.", "+    text: Pay $cost."]),
        (value("spell-ice", "color", None), ["-        color: blue"]),
        (value("spell-ice", "cost", "4"), ["-        cost: *three", "+        cost: 4"]),
        (value("spell-ice", "cost", "4", "anchor"), ["-        cost: &three 3", "+        cost: &three 4"]),
        (value("spell-ice", "tags", ["cold", "dry", "old"]), ["-          - wet", "+          - dry", "+          - old"]),
        (value("spell-ice", "text", "One.\nTwo."), ['+        text: "One.\\nTwo."']),
        (value("land-wood", "title", "One.\nTwo."), ["-    title: Wood", "+    title: |-", "+      One.", "+      Two."]),
        (value("land-wood", "instant", True), ["+    instant: true"]),
        (value("coin-coin-2", "worth", "5"), ["-    for_each: {worth: [1, 2]}", "+    cards:", "+      - worth: 1", "+      - worth: 5"]),
        (value("coin-coin-2", "text", "Gold.", "loop"), ["+    text: Gold."]),
        (value("spell-fire", "cost", "4"), ["-        cost: &three 3", "+        cost: &three 4", "-        cost: *three", "+        cost: 3"]),
        (value("spell-ice", "text", "Pay $cost.", hasNames=True), ["+        text: Pay $cost."]),
        (deleting("spell-fire"), ["-      - title: Fire", "-        cost: &three 3", "-        qty: 2", "-        cost: *three", "+        cost: 3"]),
        (value("spell-ice", "template", "full-art", "kind"), ["+    template: full-art"]),
        (value("spell-ice", "back", "none", "deck"), ["+back: none"]),
        (value("spell-ice", "card", {"size": "mini", "shape": "rectangle"}, "deck"), ["-card: {size: poker, bleed: 2mm}", "+card: {size: mini, bleed: 2mm, shape: rectangle}"]),
        (value("unit-elk", "text", "Hi, you"), ["-Title,Cost", "-Ox,1", "-Elk,2", "+Title,Cost,text", "+Ox,1,", '+Elk,2,"Hi, you"']),
        ({"do": "add", "after": "spell-ice", "rows": [{"title": "Air", "cost": "1"}]}, ["+      - title: Air", "+        cost: 1", "+"]),
        ({"do": "add", "after": "unit-elk", "rows": [{"title": "=Yak"}]}, ["+'=Yak,"]),
        ({"do": "add", "after": "land-wood", "rows": [{"title": "Bog"}]}, ["+    cards:", "+      - title: Wood", "+      - title: Bog"]),
        ({"do": "add", "after": "coin-coin-1", "rows": [{"title": "Odd"}]}, ["+Odd,"]),
        ({"do": "add", "after": "unit-elk", "rows": [{"title": "Air", "kind": "Spell"}]}, ["+      - title: Air", "+        cost: 3", "+"]),
        ({"do": "change-kind", "cards": ["unit-ox"], "kind": "spell"}, ["+      - title: Ox", "+        cost: 1", "+", "-Ox,1"]),
        ({"do": "add-kind", "name": "No"}, ['+  "No":', "+    cards:", "+      - title: New card"]),
        ({"do": "duplicate", "card": "unit-ox"}, ["+Ox copy,1"]),
        (deleting("unit-elk"), ["-Elk,2"]),
        (deleting("land-wood"), ["-  land:", "-    title: Wood"]),
        ({"do": "write-out", "card": "coin-coin-2"}, ["-    for_each: {worth: [1, 2]}", "+    cards:", "+      - worth: 1", "+      - worth: 2"]),
        ({"do": "write-out", "card": "gem-gem-tan"}, ["-      - {for_each: {hue: [red, tan]}, title: Gem}", "+      - {title: Gem, id: gem-gem-red, hue: red}", "+      - {title: Gem, id: gem-gem-tan, hue: tan}"]),
    ],
)  # fmt: skip
def test_an_edit_changes_only_its_lines_and_can_be_undone(editor, asked, lines):
    perform(editor, asked)
    assert changes(editor) == lines
    after = both(editor)
    editor.undo()
    assert both(editor) == [DECK, UNITS]
    editor.redo()
    assert both(editor) == after


@pytest.mark.parametrize(
    ("asked", "titles"),
    [
        ({"do": "move", "card": "unit-elk", "to": "unit-ox"}, "Fire|Ice|Wood|Coin 1|Coin 2|Gem|Gem|Elk|Ox"),
        (
            {"do": "move", "card": "land-wood", "to": "spell-ice"},
            "Wood|Fire|Ice|Coin 1|Coin 2|Gem|Gem|Ox|Elk",
        ),
        (
            {"do": "move", "card": "spell-ice", "to": "spell-fire"},
            "Ice|Fire|Wood|Coin 1|Coin 2|Gem|Gem|Ox|Elk",
        ),
        ({"do": "move", "card": "unit-ox", "to": "spell-fire"}, "Ox|Elk|Fire|Ice|Wood|Coin 1|Coin 2|Gem|Gem"),
        ({"do": "duplicate", "card": "spell-ice"}, "Fire|Ice|Ice copy|Wood|Coin 1|Coin 2|Gem|Gem|Ox|Elk"),
        (deleting("coin-coin-1"), "Fire|Ice|Wood|Coin 2|Gem|Gem|Ox|Elk"),
    ],
)
def test_the_order_of_the_cards(editor, asked, titles):
    perform(editor, asked)
    assert "|".join(card.title for card in editor.deck().cards) == titles
    assert all(comment in both(editor)[0] for comment in ("# The best.", "# all of them"))


def test_an_empty_value_for_a_field_that_is_not_there_changes_nothing(editor):
    perform(editor, value("land-wood", "flavor", ""))
    assert (both(editor), editor.history.done) == ([DECK, UNITS], [])


def test_a_rule_takes_the_new_number(editor):
    perform(editor, value("land-wood", "count", "3"))
    perform(editor, {"do": "recount", "rule": "The deck has 10 cards", "found": 12})
    assert changes(editor)[-1] == "+  The deck has 12 cards: {exactly: 12}"


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        (value("land-wood", "count", "many"), "bad-count"),
        (value("land-wood", "text", "a\x07"), "control-character"),
        (value("unit-ox", "cost", "#REF!"), "bad-cell"),
        (value("land-wood", "title", "Bog", was="Forest"), "edit-conflict"),
        (value("land-gone", "title", "Bog"), "card-gone"),
        (deleting("land-wood", "land-gone"), "card-gone"),
        ({"do": "move", "card": "coin-coin-1", "to": "coin-coin-2"}, "cannot-edit"),
        ({"do": "add-kind", "name": "Spell"}, "cannot-edit"),
    ],
)
def test_a_refused_edit_leaves_no_trace(editor, asked, code):
    with pytest.raises(DeckError) as refused:
        perform(editor, asked)
    assert refused.value.diagnostics[0].code == code
    assert both(editor) == [DECK, UNITS]
    assert (editor.history.done, sorted(it.name for it in editor.root.iterdir())) == (
        [],
        ["deck.yaml", "units.csv"],
    )


def test_a_change_from_elsewhere_is_kept_and_undo_does_not_overwrite_it(editor):
    editor.deck()
    editor.source.write_text(DECK.replace("name: Duel", "# New\nname: Duo"), newline="\n")
    perform(editor, value("land-wood", "title", "Bog", was="Wood"))
    assert changes(editor) == ["-name: Duel", "+# New", "+name: Duo", "-    title: Wood", "+    title: Bog"]
    editor.source.write_text(both(editor)[0] + "# More\n", newline="\n")
    editor.undo()
    assert changes(editor) == ["-name: Duel", "+# New", "+name: Duo", "+# More"]
    editor.redo()
    editor.source.write_text(theirs := both(editor)[0].replace("Bog", "Fen"), newline="\n")
    with pytest.raises(DeckError, match="changed again since"):
        editor.undo()
    assert both(editor)[0] == theirs


@pytest.mark.parametrize("after_write", [1, 2, 3])
def test_a_save_from_elsewhere_in_the_middle_of_a_step_is_never_lost(editor, monkeypatch, after_write):
    writes = []

    def write_and_be_overtaken(root, files):
        rewrite_files(root, files)
        writes.append(files)
        if len(writes) == after_write:
            editor.source.write_text(
                editor.source.read_text().replace("  land:", "  new: {title: New}\n  land:")
            )

    monkeypatch.setattr("cardgen.editing.editor.rewrite_files", write_and_be_overtaken)
    for was, text in pairwise(["", "B", "Bo", "Bog"]):
        with suppress(DeckError):
            perform(editor, value("land-wood", "text", text, was=was) | {"typing": "a"})
    assert "new: {title: New}" in both(editor)[0]
    assert after_write == 2 or "text: Bog" in both(editor)[0]


def test_typing_in_one_box_is_one_step_and_leaves_nothing_of_the_way_there(editor):
    for title in ("", "#", "Fire", "Two\nlines", "Bog"):
        perform(editor, value("land-wood", "title", title, was="Wood") | {"typing": "a"})
    assert changes(editor) == ["-    title: Wood", "+    title: Bog"]
    assert [step.label for step in editor.history.done] == ["the change to the title of Wood"]
    editor.undo()
    assert both(editor) == [DECK, UNITS]


def test_a_full_disk_and_a_read_only_file_are_told(editor, monkeypatch):
    editor.source.chmod(0o440)
    with pytest.raises(DeckError, match="read-only"):
        perform(editor, value("land-wood", "title", "Bog"))
    editor.source.chmod(0o640)
    mode = editor.source.stat().st_mode
    perform(editor, value("land-wood", "count", "2"))
    assert editor.source.stat().st_mode == mode

    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Drafts, "write", full)
    with pytest.raises(DeckError, match="No space left") as refused:
        perform(editor, value("land-wood", "title", "Bog"))
    assert refused.value.diagnostics[0].hint == "Free some room on the disk."
    assert changes(editor) == ["+    count: 2"]


def test_a_picture_gets_a_safe_name_and_goes_with_undo(editor):
    red, blue = (encoded(solid(color, (9, 9)), "JPEG") for color in ("red", "blue"))
    names = [
        add_picture(editor, name, data)
        for name, data in (("../../a b.png", red), ("a b", red), ("C:\\a b.jpg", blue))
    ]
    assert names == ["art/a-b.jpg", "art/a-b.jpg", "art/a-b-2.jpg"]
    perform(editor, value("land-wood", "art", names[0]))
    editor.undo()
    assert list(editor.root.glob("art/*")) == []
    with pytest.raises(DeckError, match="not a picture"):
        add_picture(editor, "deck.svg", b"cards: []")


def test_it_writes_neither_through_a_link_nor_into_the_package(editor, tmp_path_factory):
    link(editor.root / "art", outside := tmp_path_factory.mktemp("outside"))
    with pytest.raises(DeckError, match="behind a link"):
        add_picture(editor, "a.png", encoded(solid("red", (9, 9)), "PNG"))
    assert list(outside.iterdir()) == []
    with pytest.raises(DeckError, match="part of cardgen"):
        Editor(bundled.DECKS / "bumbling-bees/deck.yaml")


def test_a_workbook_is_only_read(tmp_path):
    editor = Editor(write(tmp_path, {"cards.xlsx": xlsx([["title", "text"], ["Ox", "Moo."]])}) / "cards.xlsx")
    with pytest.raises(DeckError, match="is a workbook"):
        perform(editor, value("card-ox", "text", "Baa."))


def test_a_lone_table_is_edited_in_its_own_columns_and_can_get_a_deck_file(tmp_path):
    table = (
        write(tmp_path, {"bugs.csv": "Name,Effect,Qty\nAnt,Dig a long tunnel.,2\nMoth,Fly to the lamp.,1\n"})
        / "bugs.csv"
    )
    editor = Editor(table)
    perform(editor, value("card-ant", "text", "Carry a leaf home."))
    assert table.read_text().splitlines()[:2] == ["Name,Effect,Qty", "Ant,Carry a leaf home.,2"]
    editor.make_deck_file()
    perform(editor, value("card-ant", "template", "full-art", "deck"))
    assert (editor.source.name, editor.deck().cards[0].template.text) == ("deck.yaml", "full-art")


@pytest.mark.parametrize(
    ("before", "after"),
    [("- title: A\n  flavor:  # later\n", "- title: A\n  flavor: Hi  # later\n"), ("- {title: A, flavor: }\n", "- {title: A, flavor: Hi }\n")],
)  # fmt: skip
def test_a_key_without_a_value_can_be_filled_in(tmp_path, before, after):
    file = write(tmp_path, {"deck.yaml": f"cards:\n{before}"}) / "deck.yaml"
    set_values(Editor(file), [NewValue("card-a", "flavor", "Hi")])
    assert file.read_text().replace(" }", "}") == f"cards:\n{after}".replace(" }", "}")


def test_a_table_opens_in_excel_once_it_has_an_accent(tmp_path):
    table = write(tmp_path, {"deck.yaml": "cards: a.csv", "a.csv": "title\nOwl\n"}) / "a.csv"
    assert run("list", tmp_path, "--format", "csv").stdout_bytes.startswith(b"id,")
    editor = Editor(tmp_path / "deck.yaml")
    [card] = editor.deck().identities.values()
    perform(editor, {"do": "set", "values": [{"card": card, "field": "title", "value": "Hibou âgé"}]})
    assert table.read_bytes() == "\ufefftitle\nHibou âgé\n".encode()
    assert run("list", tmp_path, "--format", "csv").stdout_bytes.startswith("\ufeffid,".encode())
