"""The page keeps the user's place, and shows what has changed wherever the user is looking."""

import pytest
from playwright.sync_api import expect

from tests.browser import browser, page  # noqa: F401
from tests.support import run, solid, write
from tests.web.serving import DUEL, edit, serving

# ruff: noqa: F811
expect.set_options(timeout=30_000)
WIDE, NARROW = {"width": 1280, "height": 800}, {"width": 400, "height": 640}
MANY = "".join(f"      - {{title: Card {n}, color: white, cost: 1, count: 0}}\n" for n in range(40))
#: Whether the element is what the user sees at its middle, and not something that lies over it.
ON_TOP = """element => {
  const { x, y, width, height } = element.getClientRects()[0];
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def expect_seen(text):
    expect(text).to_be_in_viewport()
    assert text.evaluate(ON_TOP)


@pytest.mark.parametrize("window", [WIDE, NARROW], ids=["wide", "narrow"])
@pytest.mark.parametrize("large", [False, True], ids=["gallery", "large"])
def test_new_errors_and_a_stop_are_seen_from_anywhere(page, folder, window, large):
    fields = "".join(f"    field{n}: x\n" for n in range(40))
    deck = DUEL.replace("  land:\n", f"{MANY}  land:\n{fields}")
    write(folder, {"deck.yaml": deck})
    page.set_viewport_size(window)
    view = page.locator("#large" if large else "body")

    def text(words):
        return view.get_by_text(words).locator("visible=true").first

    with serving(folder) as client:
        page.goto(client.url)
        page.locator("#fronts button").first.press("End")
        if large:
            page.keyboard.press("Enter")
            page.get_by_text("Defined at").scroll_into_view_if_needed()
        edit(folder / "deck.yaml", "count: 4", "count: 5")
        expect_seen(text("expected exactly 8"))
        edit(folder / "deck.yaml", "rules:", "rules:\n  All are free: {each: {cost: 0}}")
        expect_seen(text("All are free"))
        edit(folder / "deck.yaml", "title: Fireball", "title: Fire: ball")
        expect_seen(text("needs quotes"))
    expect_seen(text("The preview has stopped"))


def test_an_alarm_can_be_put_away_until_the_next_new_error(page, folder):
    write(folder, {"deck.yaml": DUEL.replace("  land:\n", f"{MANY}  land:\n")})
    with serving(folder) as client:
        page.goto(client.url)
        page.locator("#fronts button").first.press("End")
        edit(folder / "deck.yaml", "count: 4", "count: 5")
        page.get_by_role("button", name="Dismiss").click()
        edit(folder / "deck.yaml", "name: Duel", "\nname: Feud")
        expect(page.locator("h1")).to_have_text("Feud")
        expect(page.locator("#alarm")).not_to_be_in_viewport()
        edit(folder / "deck.yaml", "count: 5", "count: 6")
        expect_seen(page.locator("#alarm").get_by_text("found 10 cards"))


@pytest.mark.parametrize(
    ("rule", "marked"),
    [
        ("{each: {cost: {at_most: 2}}}", ["Fireball"]),
        ("{unique: kind}", ["Fireball", "Épée"]),
        ("{cards: land, exactly: 2}", ["Forest"]),
    ],
)
def test_cards_that_break_a_rule_are_marked_and_can_be_filtered(tab, folder, rule, marked):
    edit(folder / "deck.yaml", "rules:", f"rules:\n  It is fair: {rule}")
    expect(tab.locator("#fronts li.error .title")).to_have_text(marked)
    expect(tab.locator("#fronts li.error").first).to_contain_text("It is fair")
    tab.get_by_role("button", name="With problems").click()
    expect(tab.locator("#fronts .title")).to_have_text(marked)
    write(folder, {"deck.yaml": DUEL})
    expect(tab.locator("#fronts .title")).to_have_count(3)


def test_sheets_follow_a_calibration(page, folder, tmp_path, monkeypatch):
    monkeypatch.setenv("CARDGEN_CONFIG_DIR", str(tmp_path / "not" / "yet"))
    with serving(folder) as client:
        page.goto(f"{client.url}#sheets")
        back = page.locator("#pages li").nth(1).locator("img")
        for reading in ("14 ", "12 "):
            before = back.get_attribute("src")
            assert run("calibrate", "--paper", "letter", "--readings", reading * 6).exit_code == 0
            expect(back).not_to_have_attribute("src", before)
            expect(page.locator("#advice")).to_contain_text("Corrected for the printer")


def test_sheets_follow_a_deck_file_under_its_other_name(tab, folder):
    tab.keyboard.press("2")
    for old, new, count in (("deck.yaml", "deck.yml", 3), ("deck.yml", "deck.yaml", 2)):
        (folder / old).rename(folder / new)
        edit(folder / new, f"count: {count + 1}\n      -", f"count: {count}\n      -")
        expect(tab.locator("#summary")).to_contain_text(f"{count + 4} cards")
        expect(tab.locator("#alarm")).to_contain_text(f"{new}:")


@pytest.mark.parametrize("deck", [{}, {"deck.yaml": "cards: scans"}], ids=["alone", "in a deck"])
def test_sheets_follow_files_dropped_into_a_picture_folder(page, tmp_path, deck):
    write(tmp_path, {"game/scans/one.png": solid("red", (750, 1050))})
    write(tmp_path, {f"{name}.png": solid("blue", (750, 1050)) for name in ("two", "back")})
    with serving(write(tmp_path / "game", deck)) as client:
        page.goto(f"{client.url}#sheets")
        notes = page.locator("#pages .about")
        expect(notes.first).to_have_text("page 1, 1 card")
        (tmp_path / "two.png").rename(tmp_path / "game/scans/two.png")
        expect(notes.first).to_have_text("page 1, 2 cards")
        back = page.locator("#pages li").nth(1).locator("img")
        before = back.get_attribute("src")
        (tmp_path / "back.png").rename(tmp_path / "game/scans/back.png")
        expect(back).not_to_have_attribute("src", before)


@pytest.mark.parametrize("search", ["", "fire"])
def test_the_large_view_keeps_a_renamed_card_and_the_focus(tab, folder, search):
    tab.fill("#search", search)
    tab.locator("#fronts button").first.click()
    tab.locator("#large aside").focus()
    added = "- {title: Fire Ant, color: white, cost: 2, count: 0}\n      - title: Spark"
    edit(folder / "deck.yaml", "- title: Fireball", added)
    expect(tab.locator("#large-title")).to_have_text("Spark")
    expect(tab.locator("#large aside")).to_be_focused()
    tab.keyboard.press("Escape")
    expect(tab.locator("#fronts button:focus .title")).to_have_text("Fire Ant" if search else "Spark")


def test_the_keys_still_work_when_what_had_the_focus_is_redrawn(tab, folder):
    edit(folder / "deck.yaml", "rules:", "rules:\n  It is fair: {each: {cost: {at_most: 2}}}")
    tab.locator("#alarm").get_by_role("button", name="Fireball").click()
    tab.keyboard.press("Escape")
    tab.locator("#backs button").click()
    tab.locator("#details").get_by_role("button", name="Fireball").focus()
    edit(folder / "deck.yaml", "Fireball", "Spark")
    expect(tab.locator("#details").get_by_role("button", name="Spark")).to_be_focused()
    tab.keyboard.press("Enter")
    expect(tab.locator("#large-title")).to_have_text("Spark")
    tab.keyboard.press("ArrowRight")
    expect(tab.locator("#large-title")).to_have_text("Épée")


def test_escape_leaves_the_search_and_a_reload_keeps_it(tab):
    tab.select_option("#kind", "spell")
    tab.locator("#search").press_sequentially("re")
    tab.keyboard.press("Escape")
    expect(tab.locator("#search")).not_to_be_focused()
    tab.keyboard.press("t")
    expect(tab.locator("html")).to_have_class("with-trim")
    tab.reload()
    expect(tab.locator("#search")).to_have_value("re")
    expect(tab.locator("#fronts .title")).to_have_text(["Fireball"])


def test_the_odds_form_refuses_what_is_not_a_number_of_cards(tab):
    tab.keyboard.press("4")
    tab.get_by_label("holds").fill("land")
    for label, typed in (("A hand of", "5-7"), ("A hand of", "five"), ("Further draws", "1-2")):
        tab.get_by_label(label).press_sequentially(typed)
        tab.keyboard.press("Enter")
        expect(tab.locator("#answer")).to_contain_text(f"{typed} is not a number of cards")
        tab.get_by_label(label).clear()


def test_tokens_are_counted_as_pieces(tab, folder):
    edit(folder / "deck.yaml", "  land:\n", "  land:\n    card: {shape: circle, size: 1in}\n")
    expect(tab.locator("#summary")).to_contain_text("8 pieces on")
    tab.keyboard.press("2")
    expect(tab.locator("#pages .about").last).to_contain_text("pieces")
