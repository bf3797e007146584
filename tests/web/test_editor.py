"""The editor in a real Chromium."""

import base64

import pytest
from PIL import Image
from playwright.sync_api import expect

from cardgen.jobs.decks import open_deck
from tests.browser import browser, page  # noqa: F401
from tests.loader.workbook_files import xlsx
from tests.support import encoded, write
from tests.web.editing import box, button, editing, open_card, paste, soon, values
from tests.web.serving import edit

DECK = """\
name: Duel
kinds:
  spell:
    color: "#b5413c"
    cards:
      - title: Fire   # hot
        text: Deal damage.
        count: 2
      - title: Ice
  coin:
    for_each: {worth: [1, 2]}
    title: Coin $worth
rules:
  There are 5 cards: {exactly: 5}
"""
PHOTO = encoded(Image.linear_gradient("L").resize((700, 1400)), "PNG")
DROP = """(target, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, data] of files) dataTransfer.items.add(new File([Uint8Array.from(atob(data), c => c.charCodeAt(0))], name));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def file(tmp_path):
    return write(tmp_path, {"deck.yaml": DECK}) / "deck.yaml"


@pytest.fixture
def tab(page, file):  # noqa: F811
    with editing(file) as server:
        page.goto(server.url)
        expect(page.locator("#fronts li")).to_have_count(4, timeout=30_000)
        yield page
        page.goto("about:blank")


def drop(tab, selector, *names):
    tab.locator(selector).evaluate(DROP, [[name, base64.b64encode(PHOTO).decode()] for name in names])


def test_typing_redraws_the_card_changes_one_line_and_can_be_undone(tab, file):
    open_card(tab, 1)
    before = tab.locator("#easel img").first.get_attribute("src")
    box(tab, "Title").fill("")
    box(tab, "Title").press_sequentially("<i>#3: $5", delay=15)
    soon(tab, file.read_text, DECK.replace("Fire ", '"<i>#3: $5" '))
    expect(tab.locator("#easel img").first).not_to_have_attribute("src", before)
    expect(tab.locator("#large-title")).to_have_text("<i>#3: $5")
    expect(box(tab, "Title")).to_be_focused()
    for _ in range(3):
        tab.keyboard.press("Control+z")
    soon(tab, file.read_text, DECK)
    expect(box(tab, "Title")).to_have_value("Fire")
    tab.keyboard.press("Control+y")
    expect(box(tab, "Title")).not_to_have_value("Fire")


def test_the_controls_and_a_problem_at_its_field(tab, file):
    open_card(tab, 1)
    box(tab, "Text").evaluate("box => { box.focus(); box.setSelectionRange(5, 11) }")
    tab.keyboard.press("Control+b")
    tab.keyboard.press("End")
    tab.locator("[data-field=text]").get_by_label("Insert an icon").click()
    box(tab, "Search icons").fill("coin")
    tab.keyboard.press("Enter")
    tab.locator("[data-field=color] [type=color]").fill("#123456")
    box(tab, "Instant").check()
    soon(tab, values(file, "instant"), ["True", "", "", ""])
    assert values(file, "text")()[0] == "Deal **damage**.{coin}"
    assert values(file, "color")()[:2] == ["#123456", "#b5413c"]
    box(tab, "Text").fill("Pay {coim}.")
    expect(tab.locator("[data-field=text] .field-problems")).to_contain_text("Did you mean")


def test_a_broken_rule_offers_its_new_number(tab, file):
    open_card(tab, 1)
    button(tab, "One more").click()
    tab.locator("#large").get_by_role("button", name="Make it 6").click()
    soon(
        tab,
        file.read_text,
        DECK.replace("count: 2", "count: 3").replace("5 cards: {exactly: 5", "6 cards: {exactly: 6"),
    )
    expect(tab.locator("#large .trouble-row")).to_have_count(0)


def test_a_shared_value_is_changed_for_all_or_for_one(tab, file):
    open_card(tab, 2)
    expect(tab.locator("[data-field=color]")).to_contain_text("From the kind spell, at deck.yaml:4")
    button(tab, "All of them").click()
    box(tab, "Color").fill("teal")
    soon(tab, file.read_text, DECK.replace('"#b5413c"', '"teal"'))
    button(tab, "Next").click()
    expect(box(tab, "Title")).to_have_value("Coin $worth")
    box(tab, "Title").fill("Gold $worth")
    soon(tab, values(file, "title"), ["Fire", "Ice", "Gold 1", "Gold 2"])
    button(tab, "Change only this card").click()
    expect(tab.locator("[data-field=title]")).to_contain_text("From the kind coin")
    box(tab, "Title").fill("Penny")
    soon(tab, values(file, "title"), ["Fire", "Ice", "Penny", "Gold 2"])


def test_pictures_are_dropped_dragged_and_zoomed(tab, file):
    drop(tab, "#fronts li:nth-child(1) button", "my cat.png")
    soon(tab, values(file, "art"), ["art/my-cat.png", "", "", ""])
    assert (file.parent / "art/my-cat.png").read_bytes() == PHOTO
    open_card(tab, 1)
    tab.locator(".art-handle").hover()
    tab.mouse.down()
    tab.mouse.move(tab.locator(".art-handle").bounding_box()["x"] + 50, 790, steps=3)
    tab.mouse.up()
    soon(tab, lambda: 0 < int((values(file, "art_focus")()[0] or "0 0%").split()[1][:-1]) < 30, True)
    tab.locator(".zoom input").fill("1.5")
    soon(tab, values(file, "art_zoom"), ["1.5", "", "", ""])
    tab.keyboard.press("Escape")
    drop(tab, "main", "red_fox.png", "owl.png")
    soon(tab, values(file, "title"), ["Fire", "Ice", "Red fox", "Owl", "Coin 1", "Coin 2"])


def test_cards_are_added_copied_moved_and_deleted(tab, file):
    titles = values(file, "title")
    tab.select_option("#kind", "spell")
    tab.locator("#fronts button").first.press("n")
    expect(box(tab, "Title")).to_be_focused()
    tab.keyboard.type("Air")
    button(tab, "Duplicate").click()
    expect(box(tab, "Title")).to_have_value("Air copy")
    button(tab, "Move earlier").click()
    soon(tab, titles, ["Fire", "Ice", "Air copy", "Air", "Coin 1", "Coin 2"])
    expect(tab.locator("#position")).to_have_text("3 of 6")
    button(tab, "Delete").dblclick()
    expect(tab.locator("#fronts li")).to_have_count(3)
    tab.drag_and_drop("#fronts li:nth-child(3)", "#fronts li:nth-child(1)")
    soon(tab, titles, ["Air", "Fire", "Ice", "Coin 1", "Coin 2"])
    button(tab, "Kind…").click()
    tab.keyboard.type("event\n")
    expect(box(tab, "Title")).to_have_value("New card")
    assert open_deck(file).cards[-1].kind == "event"
    box(tab, "Its kind").select_option("spell")
    soon(tab, titles, ["Air", "Fire", "Ice", "New card", "Coin 1", "Coin 2"])
    expect(box(tab, "Its kind")).to_have_value("spell")


def test_template_back_and_size_are_chosen_from_pictures(tab, file):
    open_card(tab, 1)
    for look, scope, choice in (
        ("Template", "Only this card", "text-only"),
        ("Back", "All spell cards", "back-stars"),
        ("Size", "The whole deck", "tarot"),
    ):
        tab.locator(".look", has_text=look).click()
        box(tab, scope).check()
        chosen = tab.locator(".choice", has_text=choice)
        expect(chosen.locator("img, .outline")).to_be_visible()
        chosen.click()
    soon(tab, lambda: "card: tarot" in file.read_text(), True)
    assert [(it.template.text, it.back.text) for it in open_deck(file).cards[:3]] == [("text-only", "back-stars"), ("standard", "back-stars"), ("standard", "back")]  # fmt: skip


def test_the_table_changes_many_cards_and_takes_pasted_rows(tab, file):
    tab.click("nav >> text=Table")
    box(tab, "Tick Fire").check()
    box(tab, "Tick Ice").check()
    box(tab, "Text of Ice").fill("Both.")
    soon(tab, values(file, "text"), ["Both.", "Both.", "", ""])
    paste(box(tab, "Title of Fire"), 'Fog\t3\t"Two\nlines"\r\nSun\t1\tHot\r\n')
    soon(tab, values(file, "text"), ["Two\nlines", "Hot", "", ""])
    paste(box(tab, "Title of Fog"), "Name\tQty\nOx\t2\nElk\t1")
    soon(tab, values(file, "title"), ["Fog", "Sun", "Ox", "Elk", "Coin 1", "Coin 2"])
    box(tab, "Tick all").check()
    box(tab, "Tick all").uncheck()
    box(tab, "Tick Ox").check()
    button(tab, "Delete 1 card").click()
    soon(tab, values(file, "title"), ["Fog", "Sun", "Elk", "Coin 1", "Coin 2"])


def test_a_change_from_elsewhere_is_not_overwritten_and_nothing_typed_is_lost(tab, file):
    open_card(tab, 1)

    def save_meanwhile(route):
        edit(file, "Deal damage.", "Theirs.")
        route.continue_()

    tab.route("**/edit/do*", save_meanwhile, times=1)
    box(tab, "Text").fill("Mine.")
    expect(tab.locator("[data-field=text] .unsaved")).to_contain_text("It is now “Theirs.”")
    expect(box(tab, "Text")).to_have_value("Mine.")
    assert values(file, "text")()[0] == "Theirs."
    tab.locator("#form").get_by_text("Keep mine").click()
    soon(tab, file.read_text, DECK.replace("Deal damage.", "Mine."))
    expect(tab.locator("[data-field=text] .unsaved")).to_have_count(0)
    edit(file, "Mine.", "From a text editor.")
    expect(box(tab, "Text")).to_have_value("From a text editor.")


def test_a_locked_file_keeps_what_was_typed(tab, file):
    file.chmod(0o444)
    open_card(tab, 1)
    box(tab, "Text").fill("Mine.")
    expect(tab.locator("[data-field=text] .unsaved")).to_contain_text("it is read-only")
    tab.keyboard.press("Escape")
    expect(tab.locator(".not-saved")).to_contain_text("Text of Fire: Mine.")
    file.chmod(0o644)
    button(tab, "Try again").click()
    soon(tab, file.read_text, DECK.replace("Deal damage.", "Mine."))


def test_a_page_without_the_key_says_where_to_find_it(tab):
    tab.goto(tab.url.partition("?")[0])
    expect(tab.get_by_role("heading")).to_have_text("This page needs its key")


def test_a_workbook_is_turned_into_csv_by_one_click(page, tmp_path):  # noqa: F811
    with editing(write(tmp_path, {"a.xlsx": xlsx([["title", "text"], ["Ox", "Moo."]])}) / "a.xlsx") as server:
        page.goto(f"{server.url}#cards")
        open_card(page, 1)
        expect(box(page, "Text")).to_be_disabled()
        page.locator("#form").get_by_role("button", name="Turn it into CSV").click()
        expect(page.locator("#toast")).to_contain_text("The cards are now in a.csv.")
        box(page, "Text").fill("Baa.")
        soon(page, lambda: (tmp_path / "a.csv").read_text("utf-8-sig"), "title,text\nOx,Baa.\n")


def test_a_new_error_of_no_card_shows_beside_the_form(tab, file):
    open_card(tab, 1)
    write(file.parent, {"rules.md": "![A](card:spell-gone)", "deck.yaml": DECK + "rulebook: rules.md\n"})
    expect(tab.locator("#large .troubles")).to_contain_text("spell-gone", timeout=20_000)
