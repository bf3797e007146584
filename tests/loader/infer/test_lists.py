"""Text files and JSON as decks."""

import json
from pathlib import Path

import pytest

import cardgen
from cardgen.editing.converting import to_csv
from cardgen.editing.editor import Editor
from cardgen.loader import is_deck_file
from tests.loader.infer.inputs import given, messages, sides
from tests.loader.views import contents, printed
from tests.support import run

WORDS = [(1, "Hund w", "dog"), (1, "Katze w", "cat")]


@pytest.mark.parametrize(
    "text",
    [
        "A small horse.\nSoup, again.\n\nDare: sing - loudly.",
        "# Round one\n- A small horse.\n- Soup, again.\n- Dare: sing - loudly.\n",
        "1. A small horse.\r\n2. Soup, again.\r\n3. Dare: sing - loudly.",
    ],
)
def test_each_line_is_a_card(text):
    fronts = [front for _, front, _ in sides(given({"w.txt": text.encode()}))]
    assert fronts == ["A small horse. w", "Soup, again. w", "Dare: sing - loudly. w"]


@pytest.mark.parametrize(
    "text",
    [
        "Hund\tdog\nKatze\tcat",
        "Term\tDefinition\nHund\tdog\nKatze\tcat",
        "Hund,dog\nKatze,cat",
        "Hund - dog\nKatze - cat",
        "Hund = dog\nKatze = cat",
        "Hund---dog\nKatze---cat",
        "Hund////dog\nKatze////cat",
        "Q: Hund\nA: dog\n\nQ: Katze\nA: cat",
        "#separator:tab\n#html:true\nHund\t<div>dog</div>\nKatze[sound:k.mp3]\tcat&nbsp;",
        "#separator:Semicolon\n#guid column:1\n#deck column:2\n#tags column:5\nx1;German;Hund;dog;noun\nx2;German;Katze;cat;",
    ],
)
def test_two_sides(text):
    assert sides(given({"w.txt": text})) == WORDS


def test_anki_html_cloze_and_braces():
    text = "#separator:tab\n#html:true\nKatze\tcat<br><i>(f.)</i>\n{{c1::Oslo::city}} is in {{c2::Norway}}.\t\nThe set {x}\t2*3*4"
    cards = cardgen.load(given({"w.txt": text})).cards
    assert cards[0].fields["answer"] == "cat\n*(f.)*"
    assert sides("w.txt")[1:] == [
        (1, "[city] is in Norway. w", "Oslo is in Norway."),
        (1, "Oslo is in […]. w", "Oslo is in Norway."),
        (1, "The set {x} w", "2*3*4"),
    ]


def test_a_deck_list_by_itself_gives_named_cards():
    cards = cardgen.load(given({"d.txt": "Lands:\n11 Mountain\n\nSideboard\n4x Lava Spike\nBolt x4"})).cards
    assert [(card.count, card.title) for card in cards] == [(11, "Mountain"), (4, "Lava Spike"), (4, "Bolt")]


def test_numbers_that_rise_are_no_counts():
    assert cardgen.load(given({"d.txt": "1 ring\n2 towers\n3 kings"})).copies == 3


MOTH, LAMP = {"title": "Moth", "text": "Fly.", "count": 2}, {"title": "Lamp", "text": "Shine.", "art": None}


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([MOTH, LAMP]),
        json.dumps([MOTH, LAMP], indent="\t"),
        json.dumps({"name": "Night", "tags": ["a"], "cards": [MOTH, LAMP]}),
        json.dumps({"version": 2, "data": {"items": [MOTH, LAMP]}}),
        json.dumps([{"name": "Night", "cards": [MOTH, LAMP]}]),
        json.dumps({"Moth": {"text": "Fly.", "count": 2}, "Lamp": {"Text": "Shine."}}),
        f"{json.dumps(MOTH)}\n{json.dumps(LAMP)}\n",
    ],
)
def test_json_lists(text):
    assert sides(given({"w.json": text})) == [(2, "Moth Fly.", "w"), (1, "Lamp Shine.", "w")]


@pytest.mark.parametrize("value", [{"Hund": "dog", "Katze": "cat"}, [["Hund", "dog"], ["Katze", "cat"]]])
def test_json_pairs(value):
    assert sides(given({"w.json": json.dumps(value)})) == WORDS


def test_json_lists_side_by_side_are_kinds():
    deck = cardgen.load(given({"w.json": '{"black": ["Why?"], "white": ["Soup.", "Cats."]}'}))
    assert [(card.kind, card.fields["text"]) for card in deck.cards] == [
        ("black", "Why?"),
        ("white", "Soup."),
        ("white", "Cats."),
    ]


def test_json_values_print_as_typed():
    text = '[{"name": "Owl", "stats": {"speed": 1.10, "flies": true}, "tags": ["bird", "night"]}]'
    assert sides(given({"w.json": text}))[0][1] == "Owl Flies 1.10 Speed bird, night Tags"


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ('[\n{"title": "A"},\n]', "w.json:3:1: error[bad-table]: this is not JSON"),
        ('[\n{"title": "A",\n "count": "two"}]', "w.json:3:11: error[bad-count]"),
        ("7 [", "w.json:1:4: error[bad-table]"),
        ("{}", "w.json: error[bad-table]: `w.json` holds no list of cards"),
        ("[" * 5000, "w.json:1:41: error[limit]"),
        (json.dumps([{f"k{n}": "x"} for n in range(1001)]), "w.json: error[limit]: `w.json` has more than"),
        (json.dumps([{f"k{n % 1000}": "x"} for n in range(2001)]), "w.json: error[limit]: 2,001 rows of"),
        (json.dumps({f"k{n}": ["x"] for n in range(1001)}), "w.json: error[limit]: `w.json` has more than"),
    ],
    ids=["comma", "count", "open", "empty", "deep", "wide", "sparse", "many lists"],
)
def test_a_mistake_in_json_is_told_at_its_place(text, start):
    assert messages(given({"w.json": text}), status=1)[0][-1].startswith(start)


@pytest.mark.parametrize("key", ["Gro\u0308ße", "Grö\ufeffße"])
def test_a_header_counts_as_it_looks(key):
    text = json.dumps([{"name": "Owl", key: 3}])
    assert sides(given({"w.json": text}))[0][1] == "Owl 3 Größe"


@pytest.mark.parametrize("start", ["", "---\n# Mine\ngear:\n"])
def test_a_yaml_list_is_read_as_a_json_list_is(start):
    listed = "- name: Lantern\n  quantity: 2\n  weight: 1.50\n  text: Reveal two tiles.\n- {name: Rope, text: no}\n"
    same = '[{"name": "Lantern", "quantity": 2, "weight": 1.50, "text": "Reveal two tiles."}, '
    given({"a.yaml": start + listed, "a.json": same + '{"name": "Rope", "text": "no"}]'})
    assert run("new", "mine", "--from", "a.yaml").exit_code == 0
    expected = contents(cardgen.load("a.json"))
    assert contents(cardgen.load("a.yaml")) == contents(cardgen.load("mine")) == expected
    assert [count for _, _, count, _ in expected] == [2, 1]


@pytest.mark.parametrize(
    ("name", "key"), [("a.yaml", "crads"), ("a.yaml", "name: A\ngear"), ("deck.yaml", "gear")]
)
def test_a_deck_file_with_a_slip_is_not_taken_for_a_list(name, key):
    assert "error[unknown-key]" in messages(given({name: f"{key}:\n  - title: Rope\n"}), status=1)[1]


@pytest.mark.parametrize("text", [b"  cards:\n  - title: Rope\n", b'{\n "cards":\n [{"title": "Rope"}]}'])
def test_an_indented_deck_file_is_still_one(text):
    assert is_deck_file(Path(given({"a.yaml": text})))


@pytest.mark.parametrize(
    ("note", "fronts", "back"),
    [
        ("{{c1::Wax melts at {{c2::63::heat}}}}.", ["[…].", "Wax melts at [heat]."], "Wax melts at 63."),
        ("{{c2::a}} {{c1,2::b}} {{c2::c}}", ["a […] c", "[…] […] […]"], "a b c"),
        ("std::{{c1::map}} {{c2::open", ["std::[…] {{c2::open"], "std::map {{c2::open"),
    ],
)
def test_a_cloze_gives_a_card_for_each_number(note, fronts, back):
    editor = Editor(Path(given({"w.txt": f"#separator:tab\n{note}\t\n"})).resolve())
    assert (printed(editor.deck(), "question"), set(printed(editor.deck(), "answer"))) == (fronts, {back})
    to_csv(editor)
    assert printed(editor.deck(), "question") == fronts


def test_a_formula_is_told():
    lines, _ = messages(given({"w.txt": "#separator:tab\nHund\tdog\nHalf\t\\(1/2\\)\n"}))
    assert any(it.startswith("w.txt:3:6: note[raw-html]: 1 field has a formula") for it in lines)


@pytest.mark.parametrize(
    ("text", "house"),
    [
        ("der Hund,dog;das Haus,house; home, flat;rot,red;", "house; home, flat"),
        ("der Hund\tdog;das Haus\thouse; home;rot\tred", "house; home"),
        ("der Hund\tdog;das Haus\thouse\nhome;rot\tred;\n", "house\nhome"),
        (
            "der Hund\tdog\ndas Haus\t1. house\n2. home\n3. flat\n(n.)\nrot\tred",
            "1. house\n2. home\n3. flat\n(n.)",
        ),
        ("der Hund\tdog\ndas Haus\thouse; home\nrot\tred", "house; home"),
    ],
)
def test_a_quizlet_definition_may_hold_the_sign_between_rows(text, house):
    deck = cardgen.load(given({"w.txt": text}), settings={"header": "false"})
    sides = [[card.fields[side] for side in ("question", "answer")] for card in deck.cards]
    assert sides == [["der Hund", "dog"], ["das Haus", house], ["rot", "red"]]


def test_a_line_without_a_tab_that_may_be_a_card_is_told():
    lines, _ = messages(given({"w.txt": "der Hund\tdog\ndas Haus\thouse\nhome\nrot\tred"}))
    assert any(it.startswith("w.txt:3:1: note[row-skipped]: this line has no tab") for it in lines)
