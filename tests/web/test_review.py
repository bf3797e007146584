"""The review of a table that has no deck file."""

from playwright.sync_api import expect

import cardgen
from tests.browser import browser, page  # noqa: F401
from tests.support import write
from tests.web.editing import editing

TABLE = "Name,Wit,Grit,Serial\nOwl,1,2,A7\nBat,3,5,B9\n"


def test_roles_and_their_order_are_chosen_undone_and_kept(page, tmp_path):  # noqa: F811
    with editing(write(tmp_path, {"birds.csv": TABLE}) / "birds.csv") as server:
        page.goto(server.url)
        picture, serial = page.locator("#fronts img").first, page.get_by_label("Role of Serial")
        before = picture.get_attribute("src")
        serial.select_option("count")
        expect(page.locator("#alarm")).to_contain_text("A7")
        page.get_by_label("Undo the change to the columns").first.click()
        expect(serial).to_have_value("stat")
        serial.select_option("off")
        expect(picture).not_to_have_attribute("src", before)
        page.get_by_label("Move Grit up").click()
        expect(page.locator("#review tbody th")).to_have_text(["Name", "Grit", "Wit", "Serial"])
        page.get_by_role("button", name="Make a deck file").click()
        expect(page.locator("#review")).to_be_hidden()
        page.goto("about:blank")
    assert list(cardgen.load(tmp_path).cards[0].fields["stats"].items()) == [("Grit", 2), ("Wit", 1)]
    assert (tmp_path / "birds.csv").read_text() == TABLE
