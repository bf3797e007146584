"""The "Try a hand" view, in Chromium."""

from playwright.sync_api import expect

from tests.browser import browser, page  # noqa: F401
from tests.web.serving import edit

expect.set_options(timeout=30_000)


def expect_counts(tab, pile, hand, discards):
    expect(tab.locator(".play .amount")).to_have_text([str(pile), str(hand), str(discards)])


def test_deal_draw_discard_and_reshuffle_from_the_keyboard(tab):
    tab.keyboard.press("5")
    expect_counts(tab, 3, 5, 0)
    expect(tab.locator("#hand-cards img")).to_have_count(5)
    for key in "dddd":
        tab.keyboard.press(key)
    expect(tab.locator("#hand-news")).to_have_text("The draw pile is empty.")
    titles = tab.locator("#hand-cards .title").all_inner_texts()
    assert sorted(titles) == [*["Fireball"] * 4, *["Forest"] * 3, "Épée"]

    for key in ("ArrowRight", "ArrowRight", "Enter", "Enter"):
        tab.keyboard.press(key)
    expect(tab.locator("#hand-discards .title")).to_have_text([titles[2], titles[1]])
    tab.locator("#hand-discards button").first.click()
    expect_counts(tab, 0, 7, 1)
    for key, counts in (("r", (1, 7, 0)), ("x", (1, 0, 7)), ("h", (3, 5, 0))):
        tab.keyboard.press(key)
        expect_counts(tab, *counts)

    hands = set()
    for _ in range(8):
        tab.keyboard.press("h")
        hands.add(tuple(tab.locator("#hand-cards .title").all_inner_texts()))
    assert len(hands) > 1


def test_a_kind_is_a_pile_and_the_hand_follows_edits(tab, folder):
    tab.get_by_role("link", name="Try a hand").click()
    tab.locator(".dealing select").select_option("kind land")
    expect_counts(tab, 0, 3, 0)
    tab.get_by_label("Hand size").fill("2")
    tab.keyboard.press("Enter")
    tab.locator("#hand-cards button").first.click()
    expect_counts(tab, 1, 1, 1)

    edit(folder / "deck.yaml", "title: Forest", "title: Swamp")
    expect(tab.locator(".play .title")).to_have_text(["Swamp", "Swamp"])
    edit(folder / "deck.yaml", "count: 3", "count: 9")
    expect_counts(tab, 7, 1, 1)
    edit(folder / "deck.yaml", "count: 9", "count: 1")
    expect_counts(tab, 0, 1, 0)
    edit(folder / "deck.yaml", "count: 1", "count: 0")
    expect_counts(tab, 3, 2, 0)


def test_a_double_click_discards_one_card(tab):
    tab.keyboard.press("5")
    expect(tab.locator("#hand-cards li")).to_have_count(5)
    tab.locator("#hand-cards button").first.dblclick()
    expect(tab.locator("#hand-cards li")).to_have_count(4)
