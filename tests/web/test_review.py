"""The review screen, for each kind of input."""

import pytest
from PIL import Image
from playwright.sync_api import expect

import cardgen
from cardgen.editing.editor import Editor
from cardgen.web.editor.review import review_of
from cardgen.web.live_deck import LiveDeck
from cardgen.web.session import Session
from tests.browser import browser, page  # noqa: F401
from tests.loader.pdf import making
from tests.support import encoded, write
from tests.web.editing import button, editing, soon

# ruff: noqa: F811
TABLE = "Name,Wit,Grit,Serial\nOwl,1,2,A7\n#Elk,0,0,C1\nBat,3,5,B9\n"


def test_a_tables_roles_are_chosen_undone_kept_and_opened_again(page, tmp_path):
    with editing(write(tmp_path, {"birds.csv": TABLE}) / "birds.csv") as server:
        page.goto(server.url)
        expect(page.locator(".doubts tbody")).to_contain_text("#Elk00C1A card")
        button(page, "No").click()
        expect(page.locator(".doubts tbody")).to_contain_text("Left out")
        assert not (tmp_path / "deck.yaml").exists()
        button(page, "Ask again: comments: skip").click()
        button(page, "No").click()
        button(page, "Looks right").click()
        expect(page.locator("#fronts .title")).to_have_text(["Owl", "Bat"])
        assert "comments: skip" in (tmp_path / "deck.yaml").read_text()
        page.get_by_role("link", name="Review").click()
        picture, serial = page.locator(".result img").last, page.get_by_label("Role of Serial")
        before = picture.get_attribute("src")
        serial.select_option("count")
        expect(page.locator("#alarm")).to_contain_text("A7")
        page.get_by_label("Undo the change to the columns").first.click()
        expect(serial).to_have_value("stat")
        serial.select_option("off")
        expect(picture).not_to_have_attribute("src", before)
        page.goto("about:blank")
    with editing(tmp_path / "deck.yaml") as server:
        page.goto(server.url)
        page.get_by_role("link", name="Review").click()
        expect(serial).to_have_value("off")
        page.get_by_label("Move Grit up").click()
        expect(page.locator(".roles tbody th")).to_have_text(["Name", "Grit", "Wit", "Serial"])
        page.goto("about:blank")
    stats = [list(card.fields["stats"].items()) for card in cardgen.load(tmp_path).cards]
    assert stats == [[("Grit", 2), ("Wit", 1)], [("Grit", 5), ("Wit", 3)]]
    assert (tmp_path / "birds.csv").read_text() == TABLE


def test_pictures_become_backs_are_left_out_cut_and_framed(page, tmp_path):
    colors = {"1.png": "red", "2.png": "blue", "3.png": "green", "4.png": "black", "5.png": "white"}
    write(tmp_path, {name: encoded(Image.new("RGB", (50, 70), it), "PNG") for name, it in colors.items()})

    def cards():
        return [(it.title, it.back.text) for it in cardgen.load(tmp_path).cards]

    with editing(tmp_path) as server:
        page.goto(server.url)
        page.get_by_label("Side of 2.png").select_option(label="Back of 1")
        expect(page.locator("#summary")).to_contain_text("4 cards")
        page.get_by_label("Side of 5.png").select_option("back")
        expect(page.locator("#summary")).to_contain_text("3 cards")
        page.get_by_label("Side of 4.png").select_option("none")
        soon(page, cards, [("1", "2.png"), ("3", "5.png")])
        assert page.locator(".thumbs img").last.evaluate("(it) => it.decode().then(() => it.naturalWidth)")
        page.get_by_label("Bleed in millimetres").fill("4")
        expect(page.locator(".understood output")).to_have_text("4 mm")
        expect(page.locator(".sample-card .guides .trim")).to_be_visible()
        soon(
            page,
            lambda: cardgen.load(tmp_path).cards[0].template.finish.has_bleed,
            pytest.approx(11.34, abs=0.01),
        )
        page.get_by_label("Art, to be framed").click()
        soon(page, lambda: cardgen.load(tmp_path).cards[0].fields.get("art"), "1.png")
        page.goto("about:blank")


def test_a_pdfs_grid_is_dragged_and_its_pages_are_named(page, tmp_path):
    cells = [(x - 20, y, *size) for x, y, *size in making.grid(2, 2)]
    backs = [(612 - x - 180, y, *size) for x, y, *size in cells]
    canvas = making.Canvas(str(pdf := tmp_path / "theirs.pdf"), making.LETTER)
    for numbers, places in (((1, 2, 3, 4), cells), ((101, 102, 103, 104), backs)):
        for number, cell in zip(numbers, places, strict=True):
            making.filled(canvas, number, cell)
        canvas.showPage()
    canvas.save()

    def read():
        return making.read(tmp_path / "deck.yaml")[0]

    with editing(pdf) as server:
        page.goto(server.url)
        page.get_by_label("Page 2", exact=True).select_option("backs")
        expect(page.locator("#summary")).to_contain_text("4 cards")
        expect(page.locator(".sample-pair img")).to_have_count(2)
        assert making.numbers(read(), pdf) == [(1, 101), (2, 102), (3, 103), (4, 104)]
        corner, sheet = page.get_by_label("Bottom right corner"), page.locator(".large-page").bounding_box()
        corner.hover()
        at, inch = corner.bounding_box(), sheet["width"] / 8.5
        page.mouse.down()
        page.mouse.move(at["x"] + at["width"] / 2 - inch / 4, at["y"] + at["height"] / 2)
        page.mouse.up()
        expect(page.get_by_label("Find the cards again")).to_be_visible()
        [size] = making.sizes(read())
        assert size == pytest.approx((171, 252), abs=1.5)
        assert making.numbers(read(), pdf) == [(1, 101), (2, 102), (3, 103), (4, 104)]
        page.get_by_label("Find the cards again").click()
        soon(page, lambda: making.sizes(read()), {(180, 252)})
        page.goto("about:blank")


def test_a_pictures_key_is_too_long_to_be_anothers_by_chance(tmp_path):
    editor = Editor(write(tmp_path, {"owl.png": encoded(Image.new("RGB", (50, 70)), "PNG")}))
    [folder] = review_of(editor, Session(LiveDeck(editor), print))["pictures"]["folders"]
    assert len(folder["pictures"][0]["key"]) >= 16
