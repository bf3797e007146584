"""A whole game is made on the page, and what goes wrong has a button that cures it."""

import pytest
from playwright.sync_api import expect

import cardgen
from cardgen import bundled
from cardgen.text.coverage import fonts_for
from tests.browser import browser, page  # noqa: F401
from tests.support import encoded, needs, solid
from tests.web.editing import box, button, open_card, soon, values

# ruff: noqa: F811
STARTER = {"deck.yaml": (bundled.STARTER / "deck.yaml").read_text()}
PICTURE = encoded(solid("teal", (750, 1050)), "PNG")


def go(page, part):
    page.locator("nav").get_by_role("link", name="Game").click()
    page.get_by_role("navigation", name="Parts of the game").get_by_role(
        "link", name=part, exact=True
    ).click()


def answer(page, opening, text):
    opening.click()
    page.locator("dialog.question input").fill(text)
    page.keyboard.press("Enter")


def give_file(page, opening, name, data):
    with page.expect_file_chooser() as chooser:
        opening.click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def has(page, file, *lines):
    soon(page, lambda: [line for line in lines if line not in file.read_text("utf-8")], [])


def test_the_name_colours_fonts_icons_and_keywords(page, editor_on):
    file = editor_on(STARTER, "game")
    box(page, "Name").fill("UNO: 2-4")
    box(page, "Credit").fill("By us")
    expect(page.locator("#name")).to_have_text("UNO: 2-4")
    go(page, "Colours")
    answer(page, button(page, "Add a colour"), "fire")
    expect(box(page, "fire")).to_be_focused()
    page.keyboard.type("#c01020", delay=30)
    go(page, "Fonts")
    box(page, "Font for text").select_option("DejaVu Sans")
    give_file(page, button(page, "Font for titles from a file"), "a.ttf", b"no font")
    expect(page.locator("#toast")).to_contain_text("a.ttf is damaged")
    font = (bundled.FONTS / "Fredoka_400Regular.ttf").read_bytes()
    give_file(page, button(page, "Font for titles from a file"), "My Font.ttf", font)
    go(page, "Icons")
    give_file(page, button(page, "Add an icon"), "Blue Dot.png", PICTURE)
    button(page, "Add").click()
    expect(page.locator(".own-icons figcaption")).to_have_text("{blue-dot}")
    go(page, "Keywords")
    answer(page, button(page, "Add a keyword"), "Poison $n")
    box(page, "Poison $n").fill("Lose $n life.")
    has(
        page, file, "credit: By us", 'fire: "#c01020"', "title: fonts/my-font.ttf", "Poison $n: Lose $n life."
    )
    assert cardgen.check(file).ok


def test_the_samples_give_way_to_kinds_and_rules_of_ones_own(page, editor_on):
    file = editor_on(STARTER, "game/kinds")
    kind = page.get_by_role("group", name="The kind spel")
    answer(page, button(page, "Add a kind"), "spel")
    kind.get_by_label("Color", exact=True).fill("teal")
    answer(page, kind.get_by_role("button", name="Rename"), "spell")
    for name in ("attack", "defense", "treasure"):
        page.get_by_role("group", name=f"The kind {name}").get_by_role(
            "button", name="Remove", exact=True
        ).click()
    expect(page.locator(".kinds .kind")).to_have_count(1)
    button(page, "Make it 1").click()
    expect(page.locator("#troubles")).not_to_contain_text("12 cards")
    button(page, "Remove the rule").click()
    expect(page.locator("#troubles")).to_be_empty()
    button(page, "Add a card").click()
    expect(box(page, "Title")).to_be_focused()
    page.keyboard.type("Bolt")
    page.keyboard.press("Escape")
    soon(page, values(file, "color"), ["teal", "teal"])

    go(page, "Rules")
    button(page, "Change the rule The deck has 1 cards").click()
    page.get_by_label("It must be").select_option("at_least")
    page.get_by_label("In your own words").fill("There is a card")
    button(page, "Save").click()
    button(page, "Add a rule").click()
    page.get_by_label("Which cards").select_option(label="The card Bolt")
    page.get_by_label("Number", exact=True).fill("6")
    button(page, "Add").click()
    has(
        page,
        file,
        "There is a card: {at_least: 1}",
        "There are exactly 6 Bolt cards: {cards: {title: Bolt}, exactly: 6}",
    )
    expect(page.locator("#troubles")).to_contain_text("expected exactly 6")


def test_a_colour_for_a_new_kinds_card_is_the_kinds(page, editor_on):
    file = editor_on(STARTER)
    answer(page, button(page, "Kind…"), "event")
    box(page, "Color").fill("teal")
    has(page, file, "  event:\n    color: teal\n")


def test_the_rulebook_is_typed_beside_its_pages_and_follows_its_cards(page, editor_on):
    file = editor_on({"deck.yaml": "cards:\n  - title: Honey\n  - title: Bear\n"}, "game/rulebook")
    button(page, "Start a rulebook").click()
    first = page.locator(".rulebook-pages img").first.get_attribute("src")
    box(page, "The rulebook's text").fill("# Game\n\nThe Bear eats.")
    for title in ("Honey", "Bear"):
        box(page, "Show a card").select_option(label=title)
    expect(page.locator(".rulebook-pages img").first).not_to_have_attribute("src", first)
    page.locator("nav").get_by_role("link", name="Cards").click()
    open_card(page, 2)
    box(page, "Title").fill("Grizzly")
    button(page, "Rename them too").click()
    has(page, file.with_name("rules.md"), "The Grizzly eats.", "![Grizzly](card:card-grizzly)")
    button(page, "Previous").click()
    expect(box(page, "Title")).to_have_value("Honey")
    button(page, "Delete").click()
    button(page, "Take it out of the rulebook").click()
    expect(page.locator("#tally")).to_have_text("✓")


def test_a_language_is_added_and_its_translations_outlive_an_edit(page, editor_on):
    file = editor_on({"deck.yaml": "cards:\n  - {title: Fire, text: Burn.}\n"}, "game/languages")
    button(page, "Add a language").click()
    page.get_by_label("Translate the game into").select_option(label="German")
    button(page, "Add").click()
    box(page, "Burn.").fill("Brenne.")
    page.locator("nav").get_by_role("link", name="Cards").click()
    page.get_by_label("Language", exact=True).select_option("de")
    open_card(page, 1)
    expect(box(page, "Text in German")).to_have_value("Brenne.")
    box(page, "Text").fill("Set it alight.")
    button(page, "It is still right").click()
    has(page, file.parent / "languages/de.po", 'msgid "Set it alight."\nmsgstr "Brenne."')
    expect(button(page, "It is still right")).to_have_count(0)


def test_an_emoji_gets_a_font(page, editor_on):
    needs(fonts_for("🐝"), "an installed emoji font")
    file = editor_on({"deck.yaml": "cards:\n  - title: Bee\n"})
    open_card(page, 1)
    box(page, "Text").fill("Buzz 🐝")
    page.locator("#form").get_by_role("button", name="Find a font on this computer").click()
    soon(page, lambda: cardgen.check(file).ok, True)


def test_scans_go_into_a_frame_and_get_ones_own_back(page, editor_on):
    file = editor_on({"deck.yaml": "cards: scans\n", "scans/a.png": PICTURE, "scans/b.png": PICTURE})
    page.click("#fronts li:nth-child(1) button")
    page.locator(".look", has_text="Template").click()
    box(page, "All 2 finished pictures").check()
    page.locator(".choice", has_text="full-art").click()
    soon(page, values(file, "art"), ["scans/a.png", "scans/b.png"])
    page.locator(".look", has_text="Back").click()
    expect(page.locator(".choice", has_text="back-answer")).to_be_disabled()
    give_file(page, page.locator(".choice", has_text="Your own picture"), "mine.png", PICTURE)
    has(page, file, "back: art/mine.png")


@pytest.mark.parametrize("typed", ["#1", "te"])
def test_the_form_holds_still_while_a_colour_is_half_typed(page, editor_on, typed):
    editor_on({"deck.yaml": f"cards:\n  - {{title: A, cost: 3, note: {'Long. ' * 30}}}\n"})
    open_card(page, 1)
    labels = page.locator("#form .field > label:first-child")
    before = labels.all_inner_texts()
    box(page, "Color").fill(typed)
    expect(page.locator("#form .problem, #form .faulty").first).to_be_visible()
    assert labels.all_inner_texts() == before
    expect(page.locator("[data-field=cost] .text-tools")).to_have_count(0)
    assert box(page, "Note").evaluate("it => it.scrollHeight <= it.clientHeight + 2 && it.clientHeight > 60")
