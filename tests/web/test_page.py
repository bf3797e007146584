"""The page itself, in Chromium."""

import io
import re

from PIL import Image
from playwright.sync_api import expect

import cardgen
from cardgen.checks.vision import VISIONS, lab
from tests.browser import browser, page  # noqa: F401
from tests.support import near, write
from tests.web.serving import DUEL, FILES, edit, serving

# ruff: noqa: F811
expect.set_options(timeout=30_000)


def seen(face, across=0.5, down=0.5):
    """The colour on the screen at that spot of a face."""
    image = Image.open(io.BytesIO(face.screenshot())).convert("RGB")
    return image.getpixel((int(image.width * across), int(image.height * down)))


def test_edit_break_and_mend(tab, folder):
    asked = []
    tab.on("request", lambda request: asked.append(request.url))
    first, alarm = tab.locator("#fronts li").first, tab.locator("#alarm")
    expect(first).to_have_text("Fireball×4spell")
    expect(tab.locator("#backs li")).to_have_text(["back.svg×8"])
    expect(tab.locator("#backs img")).to_have_count(1)
    asked.clear()

    old = first.locator("img").get_attribute("src")
    edit(folder / "deck.yaml", "#ffb0a0", "#ffff80")
    expect(first.locator("img")).not_to_have_attribute("src", old)
    assert near(seen(first.locator(".face")), (255, 255, 128))
    assert sum("/picture/" in url for url in asked) == 1

    edit(folder / "deck.yaml", "title: Fireball", "title: Fire: ball")
    expect(alarm).to_contain_text(re.compile("last good cards.*needs quotes.*deck.yaml:7.*title: Fire: ball"))
    assert near(seen(first.locator(".face")), (255, 255, 128))
    tab.get_by_role("button", name="Cards PDF").click()
    expect(tab.locator("#toast")).to_contain_text("No PDF.")

    edit(folder / "deck.yaml", "Fire: ball", "Spark")
    expect(alarm).to_be_empty()
    expect(first).to_contain_text("Spark")
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Cards PDF").click()
    [built] = cardgen.build(folder, folder.parent / "out").files
    assert (download.value.suggested_filename, download.value.path().read_bytes()) == (
        built.name,
        built.read_bytes(),
    )


def test_a_decks_text_stays_text(tab, folder):
    markup = "<script>document.title=1</script><img src=x>"
    deck = (
        DUEL.replace("Fireball", markup)
        .replace("name: Duel", f"name: {markup}")
        .replace("There are 8 cards", markup)
    )
    write(folder, {"deck.yaml": deck.replace("count: 4", "count: 5")})
    expect(tab.locator("h1")).to_have_text(markup)
    expect(tab.locator("#fronts .title").first).to_have_text(markup)
    expect(tab.locator("#rules li.failed").first).to_contain_text(markup)
    tab.locator("#fronts button").first.click()
    expect(tab.locator("#large-title")).to_have_text(markup)
    assert tab.locator("body script, img[src=x]").count() == 0


def test_the_keyboard_reaches_everything(tab, folder):
    names, press = tab.locator("#fronts .title"), tab.keyboard.press
    press("/")
    tab.keyboard.type("epee")
    expect(names).to_have_text(["Épée"])
    tab.fill("#search", "cost:0")
    expect(names).to_have_text(["Forest"])
    tab.fill("#search", "")
    tab.select_option("#kind", "spell")
    expect(names).to_have_text(["Fireball", "Épée"])

    for key in ("Enter", "ArrowRight", "Enter"):
        press(key)
    expect(tab.get_by_role("dialog", name="Épée").get_by_role("img", name="Back of Épée")).to_be_visible()
    edit(folder / "deck.yaml", "Épée", "Sabre")
    expect(tab.locator("#large-title")).to_have_text("Sabre")
    press("ArrowLeft")
    press("Escape")
    expect(tab.locator("#fronts button").first).to_be_focused()

    press("f")
    expect(tab.locator("#fronts img")).to_have_count(4)
    press("2")
    expect(tab.locator("#pages img")).to_have_count(4)
    press("3")
    expect(tab.locator("#rules li.passed:visible")).to_have_count(2)
    press("4")
    expect(tab.get_by_role("table", name="Most hands hold a land")).to_contain_text("82.14%")
    tab.get_by_label("holds").fill("no land")
    press("Enter")
    expect(tab.locator("#answer")).to_contain_text("1.79%A hand of 5 holds no land")
    edit(folder / "deck.yaml", "count: 3", "count: 2")
    expect(tab.locator("#answer")).to_contain_text("4.76%")


def test_a_warning_stands_beside_its_card(tab, folder):
    edit(folder / "deck.yaml", "#a0c0ff", "#101010")
    expect(tab.locator("#fronts li.warning")).to_contain_text(re.compile("Épée.*too little contrast"))
    tab.get_by_role("button", name="With problems").click()
    expect(tab.locator("#fronts .title")).to_have_text(["Épée"])
    tab.get_by_role("link", name="Checks 1 warning").click()
    tab.locator("#problems").get_by_role("button", name="Épée").click()
    expect(tab.locator("#details")).to_contain_text("low-contrast")


def test_shapes_guides_and_colour_vision(page, folder):
    deck = DUEL.replace("  spell:\n", "  spell:\n    card: {shape: hexagon, size: 3in}\n")
    write(folder, {"deck.yaml": deck.replace("  land:\n", "  land:\n    card: {shape: circle, size: 3in}\n")})
    with serving(folder) as client:
        page.goto(client.url)
        expect(page.locator("#fronts img")).to_have_count(3)
        hexagon, _, circle = page.locator("#fronts .face").all()
        table = seen(hexagon, 0.1, 0.1)
        assert seen(circle, 0.1, 0.1) == seen(circle, 0.5, 0.015) == table != seen(circle)
        guides = page.locator("#fronts .guides > :visible")
        expect(guides).to_have_count(0)
        for key in "tbs":
            page.keyboard.press(key)
        expect(guides).to_have_count(9)
        assert seen(circle, 0.1, 0.1) == table != seen(circle, 0.5, 0.015)
        for vision in VISIONS.values():
            page.keyboard.press("v")
            assert (
                lab("#" + bytes(seen(hexagon)).hex()).delta_e(lab("#ffb0a0", vision), method="2000") < 1.5
            ), vision.label


def test_only_the_cards_in_view_are_drawn(page, folder):
    rows = "".join(f"Card {n},#ffffff,1\n" for n in range(500))
    write(
        folder,
        {"deck.yaml": "template: face.svg\nback: none\ncards: c.csv", "c.csv": f"title,color,cost\n{rows}"},
    )
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.set_viewport_size({"width": 360, "height": 600})
    with serving(folder) as client:
        page.goto(client.url)
        page.locator("#fronts button").first.press("End")
        expect(page.locator("#fronts li:last-child img")).to_be_in_viewport()
        assert sum("/picture/" in url for url in asked) < 40
        assert all(url.startswith(client.url.partition("?")[0]) for url in asked)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_page_outlives_a_broken_start_and_a_new_run_needs_its_own_key(page, folder):
    write(folder, {"deck.yaml": "cards: ["})
    with serving(folder) as client:
        page.goto(client.url)
        expect(page.locator("#alarm")).to_contain_text("1 error")
        for key in "2341":
            page.keyboard.press(key)
    expect(page.locator("header").get_by_text("The preview has stopped")).to_be_visible()
    write(folder, FILES)
    with serving(folder, client.port) as again:
        expect(page.locator("header").get_by_text("open the address that it prints")).to_be_visible()
        page.goto(again.url)
        page.reload()
        expect(page.locator("#fronts img")).to_have_count(3)
        expect(page.locator("header").get_by_text("The preview has stopped")).to_be_hidden()
