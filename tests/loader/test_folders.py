"""Folders of pictures, and finding the deck that an argument means."""

import pytest
from PIL import Image

from cardgen import bundled
from cardgen.diagnostics import DeckError
from cardgen.loader import default_decks, locate, read_deck
from tests.loader.views import assert_told, printed
from tests.support import link


def fill(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch()


def test_file_names_give_order_counts_and_backs(folder):
    fill(folder, "card 10.png", "Card 2 x3.PNG", "card 2.back.jpg", "Fall.png", "Fall Back.png", "back.svg")
    fill(
        folder,
        "map front (x2).png",
        "map back.png",
        "pay_$title_x0.png",
        "Thumbs.db",
        ".DS_Store",
        "._back.png",
    )
    deck, problems = read_deck(locate(folder))
    assert (problems, deck.name) == ((), "game")
    assert [(card.title, card.count, card.template.text, card.back.text) for card in deck.cards] == [
        ("Card 2", 3, "Card 2 x3.PNG", "card 2.back.jpg"),
        ("card 10", 1, "card 10.png", "back.svg"),
        ("Fall", 1, "Fall.png", "back.svg"),
        ("Fall Back", 1, "Fall Back.png", "back.svg"),
        ("map", 2, "map front (x2).png", "map back.png"),
        ("pay $title", 0, "pay_$title_x0.png", "back.svg"),
    ]


def test_landscape_pictures_make_landscape_cards_unless_a_size_is_given(load, folder):
    (folder / "scans").mkdir()
    wide, exif = Image.new("RGB", (7, 5)), Image.Exif()
    exif[0x0112] = 6
    wide.save(folder / "scans/1.png")
    wide.save(folder / "scans/2.jpg", exif=exif)
    (folder / "scans/3.svg").write_text('<svg viewBox="0 0 70 50"/>', encoding="utf-8")
    assert [card.format.width for card in load("cards: scans").cards] == [252, 180, 252]
    assert [card.format.width for card in load("card: poker\ncards: scans").cards] == [180] * 3


def test_a_kind_with_a_template_draws_the_pictures_as_art(load, folder):
    fill(folder, "art/Imp.png", "art/back.png")
    [card] = load("kinds:\n  foe: {cards: art, template: full-art, back: none, count: 2}").cards
    assert (card.fields, card.count) == ({"title": "Imp", "art": "art/Imp.png"}, 2)
    assert (card.template.text, card.back) == ("full-art", None)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (
            ["a.png", "b-back.png"],
            "error[stray-back] `b-back.png` is named as a back, but there is no card `b`",
        ),
        (["a.png", "back.png", "back.jpg"], "error[stray-back] `back.jpg` and `back.png` are both the back"),
        (["a.png", "redBack.png"], "error[stray-back] what is `redBack.png`?"),
        (["back.png"], "error[no-pictures]"),
        (["a.png", "b.pdf"], "warning[file-skipped] `b.pdf` is not read"),
        (["a.png", "cards.csv"], "warning[file-skipped] `cards.csv` is not read"),
    ],
)
def test_nothing_in_a_folder_is_dropped_in_silence(folder, names, expected):
    fill(folder, *names)
    (folder / "deck.yaml").write_text("cards: .", encoding="utf-8")
    assert_told(read_deck(folder / "deck.yaml")[1], f"0:0 {expected}")


def test_two_files_for_one_icon(read, folder):
    fill(folder, "i/coin.png", "i/coin.svg")
    assert_told(
        read("icons: i\ncards: [{title: A}]")[1], "1:8 error[repeated-icon] `i/coin.png` and `i/coin.svg`"
    )


@pytest.mark.parametrize("text", ["cards: art", "icons: art\ncards: [{title: A}]"])
def test_a_link_in_a_folder_may_not_lead_outside(read, load, folder, tmp_path, text):
    fill(tmp_path, "outside/b.png", "game/art/a.png")
    link(folder / "art/b.png", tmp_path / "outside/b.png")
    assert [problem.code for problem in read(text)[1]] == ["outside-deck"]
    deck = load(text, allow=[tmp_path / "outside"])
    assert list(deck.icons or printed(deck)) == ["a", "b"]


def test_a_folders_deck_file_may_not_be_a_link_to_outside(folder, tmp_path):
    fill(tmp_path, "private.yaml")
    link(folder / "deck.yaml", tmp_path / "private.yaml")
    with pytest.raises(DeckError, match="outside-deck"):
        locate(folder)


def test_what_an_argument_may_be(folder, monkeypatch):
    monkeypatch.chdir(folder)
    fill(folder, "a/deck.yml", "cards.CSV", "scans/1.png")
    assert [locate(name) for name in ("a", "cards.CSV", "scans")] == [
        folder / "a/deck.yml",
        folder / "cards.CSV",
        folder / "scans",
    ]
    name = bundled.deck_names()[0]
    assert locate(name) == bundled.DECKS / name / "deck.yaml"


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("crads.csv", "Did you mean `cards.csv`?"),
        ("old.xls", ".xlsx"),
        (".", "`cards.csv`"),
        ("zzz", "cardgen new"),
        ("x" * 5000, ""),
        ("a\0", ""),
    ],
    ids=["typo", "suffix", "folder", "unknown", "long", "nul"],
)
def test_no_deck(folder, monkeypatch, name, hint):
    monkeypatch.chdir(folder)
    fill(folder, "cards.csv", "old.xls")
    with pytest.raises(DeckError) as raised:
        locate(name)
    [problem] = raised.value.diagnostics
    assert (problem.code, hint in problem.hint) == ("no-deck", True)


def test_the_decks_that_are_meant_when_none_is_named(folder, monkeypatch):
    monkeypatch.chdir(folder)
    with pytest.raises(DeckError) as raised:
        default_decks()
    assert all(name in raised.value.diagnostics[0].hint for name in bundled.deck_names())
    fill(folder, "decks/notes.txt", "decks/b/deck.yaml", "decks/a/deck.yaml")
    assert default_decks() == [folder / "decks/a/deck.yaml", folder / "decks/b/deck.yaml"]
    fill(folder, "deck.yaml")
    assert default_decks() == [folder / "deck.yaml"]
