"""The review's changes to a deck file, without a browser."""

import random

import pytest
from PIL import Image

import cardgen
from cardgen.diagnostics import DeckError
from cardgen.editing.editor import Editor
from cardgen.editing.review import inputs_of
from cardgen.editing.review.columns import ReviewedTable
from cardgen.editing.starting import Starter
from cardgen.web.editor.actions import perform
from tests.loader.pdf import making
from tests.support import encoded, run, write

FACE = encoded(Image.new("RGB", (50, 70), "teal"), "PNG")
TABLE = (
    "Name,Type,Text,Cost,Joke,HP,Copies\nOwl,Bird,Draw one.,1,Who?,7,2\nBat,Beast,Fly off.,2,Hang on.,8,3\n"
)
PRINTED = ("title", "text", "flavor", "type", "cost", "answer", "stats", "back_stats")


def roles(editor):
    table = ReviewedTable(inputs_of(editor)[0])
    return {it.header: table.roles.of(it)[0] for it in table.columns}


def give(editor, kind="card", **stated):
    perform(editor, {"do": "roles", "kind": kind, "roles": list(stated.items())})


def words(value):
    return (
        [it for part in value.values() for it in words(part)]
        if isinstance(value, dict)
        else str(value).split("\n")
    )


@pytest.mark.parametrize("seed", range(6))
def test_after_any_changes_each_column_prints_just_where_the_screen_says(tmp_path, seed):
    editor, chance = Editor(write(tmp_path, {"a.csv": TABLE}) / "a.csv"), random.Random(seed)
    cells = dict(zip(*(line.split(",") for line in TABLE.split("\n")[:2]), strict=True))
    del cells["Copies"]
    for _ in range(12):
        name, role = chance.choice([*cells]), chance.choice([*PRINTED[:5], "stat", "back", "off"])
        give(editor, **{name: role})
        now, card = roles(editor), editor.deck().cards[0]
        assert (now[name], card.count) == (role, 2)
        for column, cell in cells.items():
            fields = {field for field in PRINTED if cell in words(card.fields.get(field, ""))}
            wanted = {"stat": {"stats"}, "back": {"answer", "back_stats"}, "off": set()}.get(
                now[column], {now[column]}
            )
            assert fields <= wanted and bool(fields) == bool(wanted), (column, now, editor.source.read_text())
        assert (card.back.text == "back-answer") == ("back" in now.values())


def test_what_was_written_by_hand_stays(tmp_path):
    deck = """# Mine
name: Birds
kinds:
  bird:
    cards: a.csv   # the table
    columns: {HP: health}
    stats: {Life: $health, Wings: 2}
    flavor: "As they say: $joke"
"""
    editor = Editor(write(tmp_path, {"a.csv": TABLE, "deck.yaml": deck}) / "deck.yaml")
    give(editor, "bird", Cost="stat")
    card = editor.deck().cards[0]
    assert dict(card.fields["stats"]) == {"Cost": 1, "Life": 7, "Wings": 2} and "cost" not in card.fields
    assert (card.fields["health"], card.fields["flavor"]) == (7, "As they say: Who?")
    assert "# Mine" in editor.source.read_text() and "# the table" in editor.source.read_text()
    editor.undo()
    assert editor.source.read_text() == deck


def test_a_table_at_the_top_of_a_deck_file(tmp_path):
    editor = Editor(write(tmp_path, {"a.csv": TABLE, "deck.yaml": "cards: a.csv\n"}) / "deck.yaml")
    give(editor, "", Joke="flavor", Type="off", HP="back")
    card = editor.deck().cards[0]
    assert (card.fields["flavor"], card.fields["answer"], card.back.text) == ("Who?", 7, "back-answer")
    assert "type" not in card.fields and len(editor.deck().cards) == 2


def test_a_column_of_pictures_on_the_back_is_the_back(tmp_path):
    write(tmp_path, {"a.csv": "Name,Face,Rear\nOwl,o.png,r.png\n", "o.png": FACE, "r.png": FACE})
    card = cardgen.load(tmp_path / "a.csv", column={"Rear": "back"}).cards[0]
    assert (card.back.text, card.fields["art"]) == ("r.png", "o.png")
    card = cardgen.load(tmp_path / "a.csv", column={"Rear": "art"}).cards[0]
    assert card.fields["art"] == "r.png" and "stats" not in card.fields


def test_the_choices_are_not_passed_over_later(tmp_path):
    give(Editor(table := write(tmp_path, {"a.csv": TABLE}) / "a.csv"), Joke="off")
    assert Starter(tmp_path).own_copy(table) == tmp_path / "deck.yaml"
    assert "warning[deck-file-unused]" in run("check", table).stderr


def test_a_side_overrules_a_name_and_the_last_front_stays(tmp_path):
    editor = Editor(write(tmp_path, dict.fromkeys(("Fall.png", "Fall_back.png", "back.png"), FACE)))

    def side(name, value):
        perform(editor, {"do": "side", "kind": "card", "name": name, "value": value})
        return [(it.template.text, it.back.text) for it in editor.deck().cards]

    assert side("Fall_back.png", "front") == [("Fall.png", "back.png"), ("Fall_back.png", "back.png")]
    assert side("Fall.png", "back") == [("Fall_back.png", "Fall.png")]
    assert side("back.png", "back") == [("Fall_back.png", "back.png")]
    with pytest.raises(DeckError, match="no card"):
        side("Fall_back.png", "none")
    assert len(editor.deck().cards) == 1


@pytest.mark.parametrize(
    ("sides", "said"),
    [
        ("[a.png]", "must be a mapping"),
        ("{c.png: none}", "c.png"),
        ("{a.png: bak}", "cannot be `bak`"),
        ("{a.png: back, b.png: back}", "a second back"),
    ],
)
def test_a_mistake_in_sides(tmp_path, sides, said):
    write(tmp_path, {"f/a.png": FACE, "f/b.png": FACE, "deck.yaml": f"cards: {{file: f, sides: {sides}}}"})
    told = run("check", tmp_path)
    assert told.exit_code == 1 and said in told.stderr and "deck.yaml:1:" in told.stderr


def test_an_area_says_where_to_cut(tmp_path):
    pdf = making.make(tmp_path / "a.pdf", [[1, 2, 3], "rules"], making.grid(2, 2, gutter=18))
    deck, _ = making.read(pdf, "grid: 2x2, area: [117pt, 135pt, 378pt, 522pt], gap: 18pt")
    assert (making.numbers(deck, pdf), making.sizes(deck)) == ([1, 2, 3], {(180, 252)})
    for keys in ("area: [1in, 1in, 5in, 7in]", "grid: 2x2, gap: 1mm", "grid: 9x9, area: [0, 0, 1in, 1in]"):
        assert making.codes(making.read(pdf, keys)[1]) == ["bad-choice"]


def test_typing_over_a_joined_text_changes_only_that_card(tmp_path):
    table = "Name,Start,End\nOwl,When you play it,draw a card from the deck.\nBat,At the end,lose all of your coins at once.\n"
    editor = Editor(write(tmp_path, {"a.csv": table}) / "a.csv")
    owl, _ = editor.deck().identities.values()
    perform(editor, {"do": "set", "values": [{"card": owl, "field": "text", "value": "Hoot."}]})
    assert [it.fields["text"] for it in editor.deck().cards] == [
        "Hoot.",
        "At the end lose all of your coins at once.",
    ]


@pytest.mark.parametrize(
    ("name", "text", "fields"),
    [
        ("a.csv", "Nom,Cout\nRoi,2\n", {"title": "Roi", "cost": 2}),
        ("a.csv", "Name,Armor\nA,2\nB,2\nC,2\n", {"stats": {"Armor": 2}}),
        ("a.csv", "Name,HP,saved\nA,2,2026-07-19T00:00:00Z\n", {"stats": {"HP": 2}}),
        ("a.csv", f"Name,Text,Use\nA,B,{'細かいことは気にしない。' * 3}\n", {"text": "B"}),
        ("a.json", '[{"name": "A", "text": [{"id": "t1", "do": "Jump"}]}]', {"text": "Jump"}),
        ("a.yaml", "- Sing: loudly\n- Dance\n", {"text": "Sing: loudly"}),
        ("a.yaml", "- Hund: dog\n- Katze: cat\n", {"question": "Hund", "answer": "dog"}),
    ],
)
def test_what_real_files_held(tmp_path, name, text, fields):
    deck = cardgen.load(write(tmp_path, {name: text}) / name)
    assert {key: deck.cards[0].fields[key] for key in fields} == fields
    assert {it.code for it in cardgen.check(deck).diagnostics if it.severity == "error"} <= {"missing-glyph"}


def test_a_dragged_grid_leaves_cards_of_another_size_alone(tmp_path):
    canvas = making.Canvas(str(pdf := tmp_path / "a.pdf"), making.LETTER)
    for first, cells in ((1, making.grid(2, 1, (252, 360), 18)), (3, making.grid(2, 2, gutter=18))):
        for number, cell in enumerate(cells, first):
            making.titled(canvas, number, cell)
        canvas.showPage()
    canvas.save()
    values = {"grid": "2x1", "area": ["45pt", "216pt", "522pt", "351pt"], "gap": ["18pt", "0"]}
    perform(editor := Editor(pdf), {"do": "cuts", "kind": "card", "page": 1, "values": values})
    assert making.numbers(editor.deck(), pdf) == [1, 2, 3, 4, 5, 6]
    assert making.sizes(editor.deck()) == {(252, 351), (180, 252)}


def test_a_second_table_is_asked_about_before_any_role_is_written(tmp_path):
    editor = Editor(
        write(tmp_path, {"a.csv": "Name,Text,HP\nOwl,Hoot.,1\nName,Cost,Text\nAxe,2,Chop.\n"}) / "a.csv"
    )
    with pytest.raises(DeckError, match="another header"):
        give(editor, HP="off")
    assert not (tmp_path / "deck.yaml").exists()
