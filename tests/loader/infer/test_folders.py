"""A folder of pictures by itself."""

from pathlib import Path

import pytest

import cardgen
from tests.loader.infer.inputs import FACE, decided, given, messages, pairs, sides
from tests.support import solid, write


def folder(*names):
    return given(dict.fromkeys((f"f/{name}" for name in names), b""))


@pytest.mark.parametrize(
    ("front", "back"),
    [
        ("set_FRONT001", "set_BACK001"),
        ("01", "01__back"),
        ("01", "back_01"),
        ("card1", "back1"),
        ("mothFront", "mothBack"),
        ("Moth[face,3]", "Moth[back]"),
        ("front - Moth", "back - Moth"),
        ("carte-recto-7", "carte-verso-07"),
        ("Motte_Vorderseite", "Motte_Rückseite"),
        ("Poker Face", "Poker Face.back"),
        ("fronts/1", "backs/1"),
    ],
)
def test_a_cards_own_back(front, back):
    other = ["fronts/9.png", "backs/9.png"] if "/" in front else []
    assert pairs(folder(f"{front}.png", f"{back}.png", *other))[0] == (f"{front}.png", f"{back}.png")
    assert len(pairs("f")) == 1 + bool(other)


@pytest.mark.parametrize(
    "back",
    [
        "greenBack",
        "GREEN_BACK",
        "00-back",
        "back_blue",
        "Tarot Card Back",
        "moths_back",
        "back/any",
    ],
)
def test_a_common_back_is_told(back):
    assert pairs(folder("moth.png", "lamp.png", f"{back}.png")) == [
        ("lamp.png", f"{back}.png"),
        ("moth.png", f"{back}.png"),
    ]
    assert f"`{back}.png` is the back" in decided("f")


@pytest.mark.parametrize(
    "name",
    ["Fall Back", "Payback", "Back to School", "back_stab", "StrikeBack", "red_reverse", "dos_de_oros"],
)
def test_a_card_whose_name_holds_the_word_stays_a_card(name):
    found = pairs(folder("Fall.png", "stab.png", "red.png", f"{name}.png"))
    assert (len(found), {back for _, back in found}) == (4, {"back"})


def test_a_numbered_back_among_many_numbered_faces_is_the_back_of_all():
    assert [back for _, back in pairs(folder("back1.png", *(f"{n}.png" for n in range(9))))] == [
        "back1.png"
    ] * 9


def test_a_back_serves_the_cards_whose_names_start_as_its_own():
    deck = folder("foe_1.png", "foe_2.png", "foe_back.png", "loot_1.png", "loot_2.png", "back_loot.png")
    assert [back for _, back in pairs(deck)] == ["foe_back.png"] * 2 + ["back_loot.png"] * 2


def test_subfolders_are_kinds_and_share_the_back_above_them():
    deck = folder(
        "coins/1.png", "cups/1.png", "cups/back.png", "back.png", "thumbs/1.png", "output/f/png/1.png"
    )
    assert cardgen.load(deck).kinds == ("coins", "cups")
    assert pairs(deck) == [("coins/1.png", "back.png"), ("cups/1.png", "cups/back.png")]
    assert [item.code for item in cardgen.load(deck).diagnostics] == ["inferred"]
    assert "`thumbs` is left out" in decided(deck)


@pytest.mark.parametrize(
    "names", [("a.png", "a.svg", "b.png", "b.svg"), ("png/a.png", "svg/a.svg", "png/b.png", "svg/b.svg")]
)
def test_cards_in_two_formats_print_once(names):
    assert [front for front, _ in pairs(folder(*names))] == list(names[1::2])
    assert "left out" in decided("f")


def test_the_art_beside_a_table_is_not_taken_for_the_deck():
    assert "cards.csv`?" in messages(folder("cards.csv", "images/a.png"), status=2)[1]


def test_a_deck_list_gives_the_counts_and_leaves_out_the_rest():
    deck = folder("Fireball.png", "ice_wall.png", "03 Épée.png", "10 of Cups.png", "Unused.png")
    write(
        Path(),
        {"mine.txt": "// Mine\nSpells:\n4 Fireball\n2x Ice Wall\nepee x3\n10 of Cups\n1 fireball (M11) 146"},
    )
    cards = cardgen.load(deck, deck_list="mine.txt").cards
    assert {card.title: card.count for card in cards} == {
        "03 Épée": 3,
        "10 of Cups": 1,
        "Fireball": 5,
        "ice wall": 2,
    }


def test_a_deck_list_in_the_folder_is_found_and_one_for_a_table_works():
    deck = given(
        {"f/a.png": b"", "f/b.png": b"", "f/deck.txt": "3 a", "f/notes.txt": "Ideas", "t.csv": "Card\nA\nB"}
    )
    assert (cardgen.load(deck).copies, decided(deck)) == (3, "`deck.txt` gives the counts")
    assert [(card.title, card.count) for card in cardgen.load("t.csv", deck_list="f/deck.txt").cards] == [
        ("A", 3)
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1 Ice\n4 Firebal", "l.txt:2:1: error[unknown-card]: no card is called `Firebal`\n"),
        ("4 Firebal", "Did you mean `Fireball`?"),
        ("4 Firebal\nZZZ x2", "no card is called `Firebal` (did you mean `Fireball`?) and `ZZZ`"),
        ("2 Ace", "Write its id instead: `coins-ace` or `cups-ace`."),
        ("# Nothing", "`l.txt` names no card"),
    ],
)
def test_a_name_that_matches_no_picture(text, said):
    deck = given(
        {
            **dict.fromkeys(["f/Fireball.png", "f/Ice.png", "f/coins/Ace.png", "f/cups/Ace.png"], FACE),
            "l.txt": text,
        }
    )
    lines, told = messages(deck, "--list", "l.txt", status=1)
    assert (said in told, sum("error[" in line for line in lines)) == (True, 1)


def test_photos_become_named_framed_cards():
    given({"photos/Aunt_May.jpg": solid("teal", (1200, 900))})
    [card] = cardgen.load("photos", template="standard").cards
    assert (card.template.text, card.fields) == ("standard", {"title": "Aunt May", "art": "Aunt_May.jpg"})
    write(Path(), {"deck.yaml": "name: Family\ntemplate: standard\ncards: photos"})
    assert sides(".") == [(1, "Aunt May", "Family")]
    write(Path(), {"deck.yaml": "template: standard\nkinds: {scan: {cards: photos}}"})
    assert pairs(".") == [("photos/Aunt_May.jpg", "back")]
