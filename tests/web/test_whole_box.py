"""Piles, dice and generated cards in the editor, and the start page's quick games."""

import pytest
from playwright.sync_api import expect

import cardgen
from cardgen.diagnostics import DeckError
from cardgen.editing.editor import Editor
from cardgen.editing.starting import Starter
from cardgen.web import Server
from tests.browser import browser, page  # noqa: F401
from tests.support import encoded, solid, write
from tests.web.editing import box, button, soon

# ruff: noqa: F811
DECK = """
rulebook: rules.md
kinds:
  crew:
    cards:
      - {title: Deckhand, cost: 0, power: 1, count: 14}
      - {title: Diver, cost: 3, power: 4, count: 3}
  luck: {card: {shape: die}}
"""
PHOTOS = [(f"{it}_bird.png", encoded(solid(it, (700, 700)), "PNG")) for it in ("red", "blue")]


def test_piles_are_set_up_followed_and_played(page, editor_on):
    deck = editor_on({"deck.yaml": DECK, "rules.md": "Shuffle {{ count.crew }}."}, "game/piles")
    button(page, "Add a pile").click()
    box(page, "Its name").fill("market")
    box(page, "crew").check()
    button(page, "Add").click()
    button(page, "Add a pile").click()
    box(page, "Its name").fill("starter")
    button(page, "Take a card").click()
    box(page, "How many").fill("7")
    box(page, "Sets, such as one for each player").fill("2")
    button(page, "Add").click()
    expect(page.locator(".part-piles li")).to_contain_text(["starter2 sets of 7 cards", "market3 cards"])

    page.click("nav [href='#odds']")
    page.get_by_role("button", name="Deckhand: cost 0, power 1").click()
    box(page, "Title").fill("Sailor")
    soon(page, lambda: "take: {Sailor: 7}" in deck.read_text(), True)
    page.keyboard.press("Escape")

    page.click("nav [href='#hand']")
    expect(page.locator("#hand-cards .title")).to_have_text(["Sailor"] * 5)
    button(page, "Draw from market").click()
    expect(page.locator("#hand-news")).to_have_text("Drew Diver.")
    for name in ("Discard the hand", "Reshuffle the discards", "Shuffle market into the draw pile"):
        button(page, name).click()
    expect(page.locator(".play .amount")).to_have_text(["10", "0", "0"])
    button(page, "Roll the dice").click()
    expect(page.locator("#hand-news")).to_contain_text("Rolled ")
    expect(page.locator(".die img")).to_have_count(1)


def test_bingo_cards_are_added_changed_and_removed(page, editor_on):
    deck = editor_on({"deck.yaml": "cards: [{title: Rules}]\n"}, "game/kinds")
    button(page, "Bingo cards…").click()
    box(page, "Words or pictures, one to a line").fill("1 to 20")
    button(page, "Add").click()
    expect(page.locator(".refused")).to_contain_text("needs 24 different entries")
    page.locator("dialog.rule select").first.select_option("4x4")
    button(page, "Add").click()
    button(page, "Its list…").click()
    box(page, "Different cards").fill("3")
    button(page, "Save").click()
    page.get_by_role("group", name="The kind ticket-caller").get_by_role("button", name="Remove").click()
    soon(page, lambda: [it.id for it in cardgen.load(deck).cards][1:], ["ticket-1", "ticket-2", "ticket-3"])
    page.get_by_role("group", name="The kind ticket", exact=True).locator("button:text-is('Remove')").click()
    soon(page, deck.read_text, "cards: [{title: Rules}]\n")


def test_quit_stops_the_editor_once_all_is_saved(page, tmp_path):
    deck = write(tmp_path, {"deck.yaml": "cards: [{title: A}]"}) / "deck.yaml"
    with Server(Editor(deck), port=0) as server:
        page.goto(f"{server.url}#table")
        page.locator("td input, td textarea").locator("visible=true").nth(1).fill("Changed")
        assert not server.quit.is_set()
        button(page, "Quit").click()
        expect(page.locator(".goodbye")).to_be_visible()
        assert server.quit.wait(5) and "Changed" in deck.read_text()
        page.goto("about:blank")


def test_a_named_list_is_shown_and_changed_where_it_stands(page, editor_on):
    text = "lists:\n  all: [a, b, c, d, e, f, g]\nkinds:\n  spot: {generate: {one_match: all}}\n"
    deck = editor_on({"deck.yaml": text}, "game/kinds")
    button(page, "Its list…").click()
    entries = page.locator("dialog.rule textarea")
    entries.fill(entries.input_value().replace("g", "h"))
    button(page, "Save").click()
    soon(page, deck.read_text, text.replace("g]", "h]"))


@pytest.mark.parametrize(
    ("game", "text", "copies"),
    [
        ("bingo", "a, b, $c, no, 5, d: e, #f", 12 + 9),
        ("spotting", "ant\r\nbee\n\ncat\ndog\neel\n", 7),
        ("memory", "sun\n$moon\n{star}", 10),
        ("memory", "1. sun = Sonne\n2. moon", 8),
        ("flash", "dog = Hund\n1 + 1\t2\nice-cream - Eis", 5),
    ],
)
def test_a_quick_game_from_a_list_and_photos(tmp_path, game, text, copies):
    deck = Starter(tmp_path).quick_game(game, "Our: game", [("list", text.encode()), *PHOTOS])
    assert cardgen.check(deck, strict=True).ok
    assert (cardgen.load(deck).name, cardgen.load(deck).copies) == ("Our: game", copies)


@pytest.mark.parametrize(("game", "text"), [("flash", "dog"), ("spotting", "a\nb"), ("memory", "")])
def test_a_list_that_makes_no_game_leaves_no_folder(tmp_path, game, text):
    with pytest.raises(DeckError):
        Starter(tmp_path).quick_game(game, "g", [("list", text.encode())])
    assert list(tmp_path.iterdir()) == []


def test_a_photo_or_a_card_that_is_added_later_joins_the_game(page, editor_on):
    cards = "back: back-answer\ncards:\n  - {art: red_bird.png, answer: Red, template: token}\n"
    deck = editor_on({"deck.yaml": cards, **dict(PHOTOS)})
    with page.expect_file_chooser() as chooser:
        button(page, "Pictures…").click()
    chooser.value.set_files(deck.with_name("blue_bird.png"))
    soon(page, lambda: "{answer: Blue bird, template: token, art: " in deck.read_text(), True)
    button(page, "Add a card").click()
    expect(box(page, "Answer")).to_be_visible()
    page.locator("#large").get_by_role("button", name="Use the standard back").first.click()
    soon(page, lambda: [it.back.text for it in cardgen.load(deck).cards], ["back-answer"] * 2 + ["back"])


def test_adding_to_spotting_cards_opens_their_list_and_says_what_it_makes(page, editor_on):
    editor_on({"deck.yaml": "kinds:\n  spot: {generate: {one_match: [a, b, c, d, e, f, g, h]}}\n"})
    button(page, "Add a card").click()
    expect(page.locator("dialog.rule")).to_contain_text("7 cards, and leave out the last one. With 5 more")


def test_the_paper_is_kept_in_the_deck(page, editor_on):
    deck = editor_on({"deck.yaml": "cards: [{title: A}]\n"}, "game")
    page.get_by_label("The paper that you print on").select_option("a4")
    expect(page.locator("#summary")).to_contain_text("A4")
    assert "paper: a4" in deck.read_text()
