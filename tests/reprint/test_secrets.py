"""A record tells nothing that the cards on its pages do not show, and still says which cards to pull."""

import json
import re
import shutil
from pathlib import Path

import pypdf
import pytest

import cardgen
from cardgen import bundled
from cardgen.render.sources import CONTENT, SETTINGS
from cardgen.template.names import declared_fields
from tests.support import run, solid, template, write

FACE = template(
    '<text x="20" y="50" font-size="14">{{ question }}</text>'
    '<text x="20" y="80" font-size="9">{{ a }}</text><text x="20" y="100" font-size="9">{{ b }}</text>'
    '{% if deck.version == "key" %}<text x="20" y="120">{{ title }} {{ right }}</text>{% endif %}'
)
#: Each `@` is a secret, and `%` is the right one of a card's two choices.
MYSTERY = """\
name: Mystery
ignore: [unused-field]
lists: {culprits: [@]}
colors: {@: teal}
icons: {@: @.png}
kinds:
  kind-@:
    template: face.svg
    cards:
      - {title: %, question: Which city, a: Paris, b: Rome, right: %}
      - {id: id-@, title: @, question: Who else, a: Cook, b: Maid, right: @, killer: @}
      - {title: Draft, question: @, count: 0}
  card:
    cards:
      - {title: Knife, text: "Sharp {@}.", art: @.png, color: @, notes: @}
      - {title: Riddle, template: text-only, text: Guess., back: back-answer, answer: @}
    print: {layout: fronts}
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def record(pdf):
    return pypdf.PdfReader(pdf).root_object["/CardgenRecord"].get_data().decode()


def game(text, **files):
    return write(Path("game"), {"deck.yaml": text, **files})


def test_decks_that_print_alike_give_the_same_bytes():
    def printed(secret, answer):
        text = MYSTERY.replace("@", secret).replace("%", answer)
        deck = game(text, **{"face.svg": FACE, f"{secret}.png": solid("red", (900, 900))})
        return [file.read_bytes() for file in cardgen.build(deck).files]

    assert printed("butler", "Paris") == printed("gardener", "Rome")


def test_a_pdf_has_no_word_of_a_card_that_is_not_on_its_pages():
    text = "kinds:\n  clue: {cards: [{title: Rope}, {title: Lamp}]}\n  end: {title: Solved, print: {layout: fronts}}"
    first, second = cardgen.build(game(text), "old").files
    assert ("Solved" in record(first), "Solved" in record(second), "Rope" in record(second)) == (
        False,
        True,
        False,
    )
    assert len(json.loads(record(cardgen.build("game", only=["clue-rope"]).files[0]))["cards"]) == 1
    patch = cardgen.build(game(text.replace("Lamp", "Candle")), since=first).next_since
    assert re.findall("Rope|Lamp|Candle|Solved", record(patch)) == ["Candle"] * 2


def test_a_patch_keeps_nothing_secret_of_an_earlier_format():
    shutil.copytree(Path(__file__).parents[1] / "release/8518e89", "then")
    deck, old = Path("then/decks/market/deck.yaml"), "then/output/market/market-cards.pdf"
    deck.write_text(deck.read_text(encoding="utf-8").replace("Poison 2", "Poison 3"), encoding="utf-8")
    patch = cardgen.build(deck, since=old, only=["relic"]).next_since
    secrets = [
        it
        for card in json.loads(record(old))["cards"]
        for it in (card["id"], card["front_source"], *card["sealed"].values())
    ]
    assert [it for it in [*secrets, "Gatekeeper"] if it in record(patch)] == []
    assert cardgen.build(deck, since=patch).cards == 0


def test_a_card_that_a_patch_does_not_show_is_named_from_the_pdfs_beside_it_or_by_its_spot():
    cards = "cards: [{title: Rope}, {title: Lamp}, {title: Key}, {title: Map, text: Old.}]"
    patch = cardgen.build(game(cards), "old").files[0]
    patch = cardgen.build(game(cards.replace("Old", "New")), since=patch).next_since
    shutil.copy(patch, "alone.pdf")
    game("cards: [{title: Rope, text: Long.}, {title: Lamp}, {title: Map, text: New.}]")
    told = run("build", "game", "--since", patch, "-o", "next").stdout
    assert "1 x Rope (card-rope)\n      1 x Key (card-key)" in told
    told = run("build", "game", "--since", "alone.pdf", "-o", "next").stdout
    assert "1 x card 1 on sheet 1 of the full print (card-rope)" in told
    assert "1 x card 3 on sheet 1 of the full print" in told


def test_cards_get_the_ids_of_the_deck():
    text = "template: face.svg\nignore: [unused-field]\ncards:\n" + "".join(
        f"- {{id: q{n}, question: Question {word}, a: Up, b: Down, title: T, right: a}}\n"
        for n, word in enumerate(["one", "two", "three"])
    )
    [old] = cardgen.build(game(text, **{"face.svg": FACE}), "old").files
    game(text.replace("Question two", "Reworded"))
    found = json.loads(run("diff", old, "game", "--format", "json").stdout)
    assert (found["print"], found["pull"], found["changes"][0]["fields"]) == (
        {"q1": 1},
        {"q1": 1},
        ["question"],
    )
    assert "1 x Question two (q1)" in run("build", "game", "--since", old).stdout


def test_two_pdfs_compare_by_their_words():
    [old] = cardgen.build(game("cards: [{title: Rope, text: Short.}]"), "old").files
    [new] = cardgen.build(game("cards: [{title: Rope, text: Long.}]"), "new").files
    assert "card-rope: words\n      words: Short. -> Long." in run("diff", old, new).stdout


def test_only_a_kind_pulls_its_deleted_cards():
    text = (
        "kinds: {tool: {cards: [{title: Rope}, {title: Lamp}]}, room: {cards: [{title: Hall}, {title: Den}]}}"
    )
    [old] = cardgen.build(game(text), "old").files
    game(text.replace(", {title: Lamp}", "").replace(", {title: Den}", ""))
    assert cardgen.build("game", since=old, only=["tool"]).pull == {"tool-lamp": 1}


def test_each_field_of_a_built_in_template_is_known_as_content_or_as_a_setting():
    """A card with any other field is reprinted after an upgrade that redraws it."""
    sources = (file.read_text(encoding="utf-8") for file in bundled.TEMPLATES.glob("*.svg"))
    assert {
        name.removeprefix("back_") for it in sources for name in declared_fields(it)
    } == CONTENT | SETTINGS
