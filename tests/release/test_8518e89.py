"""What the release at commit 8518e89 added to that at 7ab38c9, which every later one must keep.

That release wrote `8518e89/output` and the entries of the catalogue, so they must never be made anew. These
tests use only the command and the public API, and need no change when the code behind them moves.
"""

import inspect
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

import cardgen
from tests.release.test_7ab38c9 import as_json, command, differing, edit, pages

RELEASED = Path(__file__).parent / "8518e89"
READING = "--sheet --size --template --list"
FLAGS = {
    "build": f"{READING} --lang --new-look",
    "export": f"{READING} --lang --machine release silhouette silhouette-4 cricut",
    "check": f"{READING} junit",
    "list": f"{READING} --lang",
    "new": READING,
    "preview": f"{READING} --lang",
    "edit": f"{READING} --lang --allow --port --no-open",
    "odds": READING,
    "diff": f"{READING} --lang --new-look",
    "translate": "--allow --sheet",
    "copy-template": "",
}
#: Each PDF, with the deck and the flags that it was printed with.
PRINTS = {
    "market/market-cards.pdf": ("market", {}),
    "market/market-de-cards.pdf": ("market", {"lang": "de"}),
    "market-winter/market-winter-cards.pdf": ("market/winter.yaml", {}),
    "bugs/bugs-cards.pdf": ("bugs.csv", {}),
    "photos/photos-cards.pdf": ("photos", {}),
    "theirs/theirs-cards.pdf": ("theirs.pdf", {}),
}
RELEASES = {
    "market/release/market-a4.pdf": ("market", {"paper": "a4"}),
    "market/release/market-a4-low-ink.pdf": ("market", {"paper": "a4", "low_ink": True}),
}


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED, tmp_path / "copy"))


@pytest.mark.parametrize("name", FLAGS)
def test_flags(name):
    assert {*FLAGS[name].split(), "--help"} <= set(re.findall(r"[\w-]+", command(name, "--help")))


def test_api_arguments():
    released = {
        cardgen.load: dict.fromkeys(["size", "template", "deck_list", "lang"]),
        cardgen.build: {"lang": None, "new_look": False},
    }
    for function, defaults in released.items():
        parameters = inspect.signature(function).parameters
        assert {name: parameters[name].default for name in defaults} == defaults


def test_a_table_with_settings():
    cafe = cardgen.load("decks/market").cards[0]
    assert (cafe.id, cafe.count, cafe.title, cafe.fields["art"]) == ("stall-cafe", 2, "Café", "art/lamp.png")
    assert (cafe.fields["cost"], str(cafe.fields["cost"])) == (1.5, "1,5")
    assert cafe.fields["text"] == "Draw **one** card."


def test_a_table_by_itself_with_flags():
    Path("some.txt").write_text("3 Snail\n", encoding="utf-8")
    deck = cardgen.load("decks/bugs.csv", size="tarot", template="text-only", deck_list="some.txt")
    assert [(card.id, card.count) for card in deck.cards if card.count] == [("card-snail", 3)]


def test_a_catalogue_and_a_column_translate():
    deck = cardgen.load("decks/market", lang="de")
    assert deck.name == "Nachtmarkt"
    assert [card.title for card in deck.cards] == ["Kaffeehaus", "Schmiede", "Torwächter", "Glücksmünze"]
    assert cardgen.check("decks/market", strict=True).ok
    assert "title_de" in command("list", "decks/market", "--lang", "all", "--format", "csv").splitlines()[0]


def test_translate_keeps_every_translation():
    def translations():
        text = Path("decks/market/languages/de.po").read_text(encoding="utf-8")
        return re.findall(r'^msgid "(.+)"\nmsgstr "(.+)"', text, re.MULTILINE)

    before = translations()
    command("translate", "decks/market")
    assert len(before) == 19
    assert translations() == before


def test_junit():
    suites = ElementTree.fromstring(command("check", "decks/market", "--format", "junit").encode())
    assert (suites.get("tests"), suites.get("failures")) == ("3", "0")
    assert suites.find("testsuite/testcase").get("name") == "There are six cards"


@pytest.mark.parametrize("pdf", PRINTS)
def test_sheets_look_as_they_did(pdf):
    deck, flags = PRINTS[pdf]
    new = cardgen.build(f"decks/{deck}", "new", **flags).files[0]
    assert new == Path("new", pdf)
    finer = 4 if deck.endswith(".pdf") else 1  # Its cards were pixels, which are smoothed unlike vectors.
    for old_page, new_page in zip(pages(f"output/{pdf}", finer), pages(new, finer), strict=True):
        assert differing(old_page, new_page) < 0.002


@pytest.mark.parametrize("pdf", PRINTS | RELEASES)
def test_a_printed_pdf_needs_no_reprint(pdf):
    deck, flags = (PRINTS | RELEASES)[pdf]
    built = cardgen.build(f"decks/{deck}", "new", since=f"output/{pdf}", **flags)
    assert (built.cards, built.pull) == (0, {})


def test_a_printed_pdf_gives_a_patch_and_that_the_next():
    edit("decks/market/deck.yaml", "Attack: 2", "Attack: 3")
    edit("decks/market/deck.yaml", '"0.4"', '"0.5"')
    found = as_json("diff", "output/market/market-cards.pdf", "decks/market")
    assert (found["print"], found["old_look"]) == ({"guest-gatekeeper": 2}, {})
    assert found["changes"][0]["fields"] == ["stats"]
    built = cardgen.build("decks/market", "new", since="output/market/market-cards.pdf")
    assert (built.cards, built.pull) == (2, {"guest-gatekeeper": 2})
    assert built.next_since == Path("new/market/market-patch.pdf")
    assert cardgen.build("decks/market", "new", since=built.next_since).cards == 0


def test_a_release_folder_is_still_known():
    edit("decks/market/rules.md", "what you can", "all you can")
    before = Path("output/market/release/market-a4.pdf").read_bytes()
    command("export", "decks/market", "--to", "release", "--paper", "a4", "--lang", "en")
    folder = Path("output/market/release")
    assert {"market-a4.pdf", "market-a4-low-ink.pdf", "cover.png", "market.zip"} <= {
        path.name for path in folder.iterdir()
    }
    assert (folder / "market-a4.pdf").read_bytes() != before
    assert not (folder / "kept").exists()
