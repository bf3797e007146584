"""The Design view, in a real browser."""

# ruff: noqa: F811
import re

from PIL import ImageDraw
from playwright.sync_api import expect

from cardgen import bundled
from tests.browser import browser, page  # noqa: F401
from tests.support import encoded, face_pdf, pdf_text, proof_of, run, solid, template
from tests.web.editing import box, button, soon

DECK = """
back: none
cards:
  - {title: Moth, cost: 1, art: moth.png, abilities: [Fly to any lamp.], power: 2}
  - title: The Gatekeeper of the North
    cost: 5
    art: "{shield}"
    power: 12
    abilities: [Guard., "When a rival buys a card, you may pay 1 to take the one that replaces it.", Draw a card.]
  - {title: Pass}
"""
FILES = {"deck.yaml": DECK, "moth.png": solid("teal", (1200, 750))}
PLAIN = template("""  <rect x="-36" y="-36" width="252" height="324" fill="ivory"/>
  <text x="20" y="20" width="100" height="20">{{ title }}</text>
  <column x="20" y="100" width="140" gap="10">
    <text>{{ cost }}</text>
    <text font-size="{{ 6 + 6 }}">{{ power }}</text>
  </column>""")
TO_SCREEN = """([x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(document.querySelector(".board > svg").getScreenCTM());
  return [point.x, point.y];
}"""


def at(tab, x, y):
    return tab.evaluate(TO_SCREEN, [x, y])


def middle(element):
    found = element.bounding_box()
    return found["x"] + found["width"] / 2, found["y"] + found["height"] / 2


def drag(tab, start, end):
    tab.mouse.move(*start)
    tab.mouse.down()
    tab.mouse.move(*end, steps=2)
    tab.mouse.up()
    tab.wait_for_selector(".board:not(.dragging)")


def lines(file, word):
    return lambda: [it.strip() for it in file.read_text().splitlines() if word in it]


def open_plain(tab, editor_on):
    deck = editor_on({**FILES, "deck.yaml": f"template: t.svg{DECK}", "t.svg": PLAIN}, "design")
    tab.wait_for_selector(".board img")
    return deck.with_name("t.svg")


def test_a_card_is_built_from_blank_with_the_mouse_alone(page, editor_on):
    deck = editor_on(FILES, "design")
    frame = solid("#31213f", (825, 1125))
    ImageDraw.Draw(frame).rounded_rectangle((70, 70, 755, 1055), 30, "#fff6dd")
    with page.expect_file_chooser() as chooser:
        button(page, "Your own frame…").click()
    chooser.value.set_files({"name": "frame.png", "mimeType": "image/png", "buffer": encoded(frame, "PNG")})
    page.wait_for_selector(".board img")
    for field, spot in {
        "title": (90, 26),
        "art": (90, 108),
        "abilities": (90, 188),
        "power": (154, 226),
    }.items():
        drag(page, middle(button(page, f"Show the field {field}")), at(page, *spot))
    drag(page, middle(button(page, "Add: icon")), at(page, 28, 51))
    button(page, "coin").click()
    expect(page.locator(".properties h3")).to_have_text("Icon")
    box(page, "Repeat").select_option("times")
    expect(box(page, "Repeat: field")).to_have_value("cost")

    written = deck.with_name("card.svg").read_text()
    assert written.count("\n") < 40
    assert re.findall(r'href="(.*?)"', written) == ["art/frame.png", "{{ art }}", "{coin}"]
    assert run("check", "--strict", deck).exit_code == 0
    proof = proof_of(deck)
    faces = [proof.faces[it.id, "front"] for it in proof.deck.cards]
    assert [sum(it.source == "{coin}" for it in face.slots) for face in faces] == [1, 5, 0]
    assert all(it in pdf_text(face_pdf(proof, faces[1])) for it in ("North", "Guard.", "Draw a card.", "12"))


def test_a_part_is_moved_sized_turned_and_reordered(page, editor_on):
    file = open_plain(page, editor_on)
    title = lines(file, "title")
    drag(page, at(page, 50, 30), at(page, 71, 55))
    assert title() == [
        '<text x="40" y="45" width="100" height="20">{{ title }}</text>'
    ]  # It snaps to the middle.
    drag(page, at(page, 140, 55), at(page, 170, 55))
    assert 'width="131"' in title()[0]  # And to the safe zone.
    drag(page, middle(page.locator(".grip.turn")), at(page, 170, 56))
    assert 'transform="rotate(90 105.5 55)"' in title()[0]
    for _ in range(3):
        page.keyboard.press("Control+z")
    expect(box(page, "Left")).to_have_value("20")
    assert file.read_text() == PLAIN
    page.keyboard.press("Shift+ArrowDown")
    soon(page, title, ['<text x="20" y="30" width="100" height="20">{{ title }}</text>'])
    page.mouse.click(*at(page, 30, 131))
    expect(page.locator(".properties")).to_contain_text("Worked out at t.svg:6")
    drag(page, at(page, 30, 131), at(page, 30, 102))
    assert re.findall(r">{{ (\w+)", file.read_text()) == ["title", "power", "cost"]


def test_a_change_that_is_still_on_its_way_stays_with_its_part(page, editor_on):
    file = open_plain(page, editor_on)
    held = []
    page.mouse.click(*at(page, 50, 30))
    page.route("**/edit/do?*", lambda route: held.append(route), times=1)
    box(page, "Font size").press_sequentially("14")
    page.mouse.click(*at(page, 30, 107))
    held[0].continue_()
    soon(
        page,
        lines(file, '14"'),
        ['<text x="20" y="20" width="100" height="20" font-size="14">{{ title }}</text>'],
    )
    expect(page.locator(".layers [aria-selected=true]")).to_have_text("cost")
    page.keyboard.press("Control+z")
    soon(page, file.read_text, PLAIN)


def test_a_font_from_a_file_and_a_problem_on_another_card(page, editor_on):
    file = open_plain(page, editor_on)
    page.mouse.click(*at(page, 50, 30))
    with page.expect_file_chooser() as chooser:
        box(page, "Font").select_option(label="From a file…")
    chooser.value.set_files(bundled.FONTS / "DejaVuSans.ttf")
    expect(box(page, "Font")).to_have_value("DejaVu Sans")
    assert "DejaVuSans.ttf" in file.with_name("deck.yaml").read_text()
    box(page, "Font size").fill("17")
    button(page, "Show it on The Gatekeeper of the North").click()
    expect(page.locator(".board .marks .error")).to_have_count(1)
    expect(page.locator(".layers > :has(.mark)")).to_contain_text("title")
