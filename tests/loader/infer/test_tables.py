"""A table by itself: every column reaches the card."""

import json
from pathlib import Path

import pytest

import cardgen
from cardgen.text.font_files import installed_fonts
from tests.loader.infer.inputs import decided, given, messages, sides
from tests.loader.test_tables import FORMS
from tests.loader.workbook_files import xlsx
from tests.questions import pasted
from tests.support import face_image, near, needs, proof_of, run, solid, write

ART = solid("#c02020", (900, 900))


def test_usual_headers_settle_the_roles():
    table = "Name,Description,Image,Duplication,Speed,Notes\nOwl,Hunt at night.,owl.png,4,2,Too strong?\nBat,Hang.,,,,"
    deck = given({"birds.csv": table, "owl.png": ART})
    [(copies, front, _), (one, bare, _)] = sides(deck)
    assert (copies, sorted(front.split()), one, bare) == (
        4,
        ["2", "Hunt", "Owl", "Speed", "at", "night."],
        1,
        "Bat Hang.",
    )
    assert near(face_image(proof_of(deck)).getpixel((180, 140)), (192, 32, 32))
    for part in (
        "Duplication=count",
        "Image=art",
        "Notes=off",
    ):
        assert part in decided(deck)


def test_list_keeps_the_names_of_the_columns():
    deck = given({"a.csv": "Name,Description,Duplication,Speed,Notes\nOwl,Hunt.,4,2,Hm"})
    [card] = json.loads(run("list", deck, "--format", "json").stdout)
    own = {"name": "Owl", "title": "Owl", "description": "Hunt.", "duplication": 4, "speed": 2, "notes": "Hm"}
    assert (card["id"], card["fields"].items() >= own.items()) == ("card-owl", True)


@pytest.mark.parametrize(
    "table",
    [
        "title,text,cost,power,qty,kind\nOwl,Hunt.,1,2,3,bird",
        "title,text,damage\nOwl,Deal $damage.,2",
        "title,value,template\nCoin,5,token",
        "title,text,answer,back\nRiddle,Who?,Me,back-answer",
    ],
)
def test_a_table_written_for_cardgen_is_read_as_its_deck_file_would_be(table):
    given({"a.csv": table, "a.yaml": "cards: a.csv"})
    bare, named = cardgen.load("a.csv"), cardgen.load("a.yaml")
    assert (cardgen.check(bare).diagnostics, bare.kinds) == ((), named.kinds)
    assert (bare.cards[0].fields, bare.cards[0].template.text) == (
        named.cards[0].fields,
        named.cards[0].template.text,
    )


@pytest.mark.parametrize(
    ("table", "fields"),
    [
        ("Card,Effect\nOwl,Hunt.", {"title": "Owl", "text": "Hunt."}),
        (
            "Vaikutus;Voima;Olento\nLennä minkä tahansa lampun luo ja jää sinne.;2;Yöperhonen\nLoista niin kirkkaasti, että kaikki näkevät sinut.;1;Lamppu",
            {
                "title": "Yöperhonen",
                "text": "Lennä minkä tahansa lampun luo ja jää sinne.",
                "stats": {"Voima": 2},
            },
        ),
        ("name,1st prize,शक्ति\nOwl,Gold,3", {"stats": {"1st prize": "Gold", "शक्ति": 3}}),
        ("name,cost,cost\nOwl,1,2", {"cost": 1, "stats": {"Cost": 2}}),
        ("name,stats,speed\nOwl,3/4,2", {"stats": {"Stats": "3/4", "Speed": 2}}),
        ("name,text,deck,template\nOwl,Hunt.,Night,bird", {"stats": {"Deck": "Night", "Template": "bird"}}),
        ("name,Mana Cost,Colour,Category\nOwl,2,teal,Bird", {"cost": 2, "color": "teal", "type": "Bird"}),
        ("rank,suit\nA,Spades\n7,Hearts", {"rank": "A", "suit": "Spades"}),
    ],
)
def test_content_settles_the_rest(table, fields):
    deck = given({"a.csv": table})
    assert cardgen.load(deck).cards[0].fields.items() >= fields.items()
    problems = {it.code for it in cardgen.check(deck).diagnostics if it.severity != "note"}
    assert problems <= ({"missing-glyph"} if "शक्ति" in table else set())  # Not every system has its font.


@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("color", "Fire and ice"),
        ("cost", "Two wood and a stone"),
        ("Art", "Zauberspruch"),
        ("power", "As much as you have cards"),
    ],
)
def test_a_value_that_does_not_suit_its_field_becomes_a_line(header, value):
    [(_, front, _)] = sides(given({"a.csv": f"name,text,{header}\nOwl,Hunt.,{value}"}))
    assert front in (f"Owl Hunt. {header.capitalize()}: {value}", f"Owl Hunt. {value} {header.capitalize()}")


@pytest.mark.parametrize(
    ("header", "cells", "counts", "said"),
    [
        ("Anzahl", (3, 1, 3), [3, 1, 3], "Anzahl=count"),
        ("# of copies", (2, 1, 2), [2, 1, 2], "# of copies=count"),
        ("Amount", ("2.0", "1.0", "2.0"), [2, 1, 2], "Amount=count"),
        ("Ilość w talii", (2, 1, 2), [2, 1, 2], "Ilość w talii=count"),
        ("Anzahl Spieler", (2, 1, 2), [1, 1, 1], "each card prints once"),
        ("#", (2, 2, 1), [2, 2, 1], "#=count"),
        ("#", (1, 2, 3), [1, 1, 1], "#=off"),
        ("Number", (1, 2, 3), [1, 1, 1], "Number=off"),
        ("Amount", (500, 200, 100), [1, 1, 1], "Amount=stat"),
    ],
)
def test_what_was_assumed_about_copies_is_said(header, cells, counts, said):
    deck = given(
        {"a.csv": f"name,{header}\n" + "".join(f"{n},{c}\n" for n, c in zip("ABC", cells, strict=True))}
    )
    assert ([card.count for card in cardgen.load(deck).cards], said in decided(deck)) == (counts, True)


def test_names_and_small_numbers_without_a_header_may_be_counts_but_sums_are_flash_cards():
    decks = pasted(Path(), "count-unsure", given({"a.csv": "Fireball,3\nShield,2"}))
    assert [(it.title, it.count) for it in decks["yes"].cards] == [("Fireball", 3), ("Shield", 2)]
    assert sides(given({"w.csv": "1 + 2,3\n4 - 1,3"})) == [(1, "1 + 2 w", "3"), (1, "4 - 1 w", "3")]


def test_a_slip_among_guessed_counts_is_an_error():
    lines, _ = messages(given({"a.csv": "name,Anzahl\nA,2\nB,1O\nC,3\nD,2"}), status=1)
    assert lines[1].startswith("a.csv:3:3: error[bad-count]")


def test_a_sum_under_guessed_counts_is_no_card():
    deck = cardgen.load(given({"a.csv": "name,text,Anzahl\nA,x,2\nB,y,3\n,,5"}))
    assert deck.copies == 5


@pytest.mark.parametrize(
    "table",
    [
        "Word,Meaning\nHund,dog\nKatze,cat",
        "Question,Answer\nHund,dog\nKatze,cat",
        "Front,Back\nHund,dog\nKatze,cat",
        "Definition,Term\ndog,Hund\ncat,Katze",
        "Deutsch;Englisch\nHund;dog\nKatze;cat",
        "Sana,Merkitys\nHund,dog\nKatze,cat",
        "Hund,dog\nKatze,cat",
        "### Lesson 1\nHund;dog\n\nKatze;cat",
        "id,q,a\n1,Hund,dog\n2,Katze,cat",
    ],
)
def test_two_sided_lists_become_flash_cards(table):
    assert sides(given({"w.csv": table})) == [(1, "Hund w", "dog"), (1, "Katze w", "cat")]


def test_what_may_give_the_answer_away_goes_on_the_back():
    table = "Question,A,B,Answer,Explanation\nLargest?,Mars,Jupiter,B,It is a giant.\nSmallest?,Mars,Venus,,"
    [(_, front, back), (_, _, empty)] = sides(given({"quiz.csv": table}))
    assert (front, back, empty) == ("Largest? A: Mars B: Jupiter quiz", "B Explanation: It is a giant.", "")
    assert "1 card has nothing on the back" in decided("quiz.csv")


def test_numbered_answers_are_choices_on_the_front():
    [(_, front, back)] = sides(
        given({"q.csv": "Question,Answer 1,Answer 2,Correct\nLargest?,Mars,Jupiter,2"})
    )
    assert (front, back) == ("Largest? Answer 1: Mars Answer 2: Jupiter q", "2")


def test_a_word_that_is_a_usual_header_is_a_card_far_down_a_list():
    words = [f"wort{n},word{n}" for n in range(10)] + ["Name,name", "wort,word"]
    assert cardgen.load(given({"w.csv": "\n".join(words)})).copies == 12


@pytest.mark.parametrize("form", FORMS)
def test_a_table_as_people_save_it_gives_the_same_cards(form):
    cards = cardgen.load(
        given({"a.csv": FORMS[form][0]}), settings={"encoding": "cp1252"} if form == "windows" else {}
    ).cards
    found = [(card.title, card.count, card.fields["stats"].copy().popitem()[1]) for card in cards]
    assert found == [("Café", 4, 1.5), ("Zoë", 2, 7)]


BOOK = {"Bugs": [["name", "text"], ["Moth", "Fly."]], "Lights": [["name", "glow"], ["Lamp", 3]]}


def test_several_sheets_are_asked_about_and_can_be_kinds():
    deck = given({"game.xlsx": xlsx(**BOOK, Ideas=[["name"], ["Owl?"]])})
    assert "--set sheet=all" in messages(deck, status=1)[1]
    assert cardgen.load(deck, sheet="all").kinds == ("Bugs", "Lights", "Ideas")
    assert cardgen.load(deck, sheet="Bugs").kinds == ("card",)
    listed = json.loads(run("list", deck, "--sheet", "Bugs", "--sheet", "lights", "--format", "json").stdout)
    assert [(card["id"], card["fields"].get("stats")) for card in listed] == [
        ("bugs-moth", None),
        ("lights-lamp", {"Glow": 3}),
    ]


def test_a_deck_file_takes_a_list_of_sheets():
    write(Path(), {"game.xlsx": xlsx(**BOOK), "deck.yaml": "cards: {file: game.xlsx, sheet: [Bugs, Lights]}"})
    assert [card.kind for card in cardgen.load(".").cards] == ["Bugs", "Lights"]


def test_another_games_symbols_print_as_typed_or_as_their_pictures():
    deck = given({"c.csv": "title,text\nElf,{T}: Add {G}."})
    assert sides(deck)[0][1] == "Elf {T}: Add {G}."
    write(Path(), dict.fromkeys(["symbols/T.png", "symbols/G.png"], ART))
    assert {name: ref.text for name, ref in cardgen.load(deck).icons.items()} == {
        "G": "symbols/G.png",
        "T": "symbols/T.png",
    }


def test_pictures_are_found_by_name_and_the_missing_ones_told_once():
    table = "name,picture\nA,owl\nB,pics\\BAT.PNG\nC,cat.png\nD,dog.png"
    deck = given({"a.csv": table, "img/owl.jpg": ART, "img/bat.png": ART})
    assert [
        card.fields.get("art") for card in cardgen.load(deck, settings={"missing_art": "none"}).cards
    ] == [
        "img/owl.jpg",
        "img/bat.png",
        None,
        None,
    ]
    [line], _ = messages(deck, status=1)
    assert "no pictures `cat.png` and `dog.png`" in line


def test_a_problem_in_an_inferred_field_is_told_at_its_cell():
    lines, _ = messages(given({"a.csv": "Card,Effect\nA,Fine.\nB,Pay {cion}."}), status=1)
    assert lines[1].startswith("a.csv:3:3: error[unknown-icon]")


def test_an_installed_font_serves_a_script_that_the_bundled_ones_lack():
    needs(any("Micro Hei" in font.families[0] for font in installed_fonts()), "the font WenQuanYi Micro Hei")
    assert sides(given({"w.csv": "单词,释义\n狗,dog\n猫,cat"})) == [(1, "狗 w", "dog"), (1, "猫 w", "cat")]


def test_flags_stand_in_for_what_is_inferred():
    own = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 198 342"><text x="20" y="40">{{ title }} {{ speed }}</text></svg>'
    deck = given({"in/a.csv": "Card,Speed\nOwl,2", "mine.svg": own}) + "/a.csv"
    [card] = cardgen.load(deck, size="tarot", template="mine.svg").cards
    assert (str(card.format), "stats" in card.fields) == ("2.75 x 4.75 in", False)
    messages(deck, "--size", "tarot", "--template", "mine.svg", "--strict")
    assert cardgen.load(deck, template="full-art").cards[0].fields["stats"] == {"Speed": 2}


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["a.csv", "--size", "tarrot"], "Did you mean `tarot`?"),
        (["a.csv", "--template", "standart"], "Did you mean `standard`?"),
        (["a.csv", "--list", "none.txt"], "there is no file `none.txt`"),
        (["deck.yaml", "--size", "mini"], "Write `card: mini` in `deck.yaml`."),
    ],
)
def test_a_wrong_flag_is_wrong_usage(args, said):
    given({"a.csv": "title\nA", "deck.yaml": "cards: a.csv"})
    assert said in messages(*args, status=2)[1]


@pytest.mark.parametrize("words", [450, 900])
def test_the_size_that_an_overflow_names_holds_the_longest_text(words):
    deck = given({"a.csv": f"name,text,Range\nA,{'word ' * 440},Far away\nB,{'word ' * words},Near at hand"})
    [_, line], told = messages(deck, status=1)
    assert line.startswith("a.csv:2:")
    messages(deck, *told.split("larger cards: `")[1].split("`")[0].split())
