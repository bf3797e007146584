"""Switching the editor's language, and typing translations."""

from playwright.sync_api import expect

from tests.browser import browser, page  # noqa: F401
from tests.support import write
from tests.web.editing import editing

DECK = """\
languages: [de]
cards:
  - title: Fire
    title_de: Feuer  # in a column
    text: Deal damage.
    color: teal
  - {title: Ice, text: Freeze.}
rules:
  There are two cards: {exactly: 2}
"""
CATALOGUE = '# Mine\r\nmsgctxt "text"\r\nmsgid "Deal damage."\r\nmsgstr "Schade."\r\n'


def test_translations_are_typed_into_their_column_or_the_catalogue(page, tmp_path):  # noqa: F811
    write(tmp_path, {"deck.yaml": DECK, "languages/de.po": CATALOGUE.encode()})
    deck, catalogue = tmp_path / "deck.yaml", tmp_path / "languages/de.po"
    with editing(deck) as server:
        page.goto(server.url)
        page.get_by_label("Language").select_option(label="German")
        page.locator("#fronts li", has_text="Feuer").locator("button").first.click()
        expect(page.get_by_label("Text in German")).to_have_value("Schade.")
        expect(page.get_by_label("Color in German")).to_have_count(0)
        expect(page.locator("#large .trouble-row")).to_have_count(0)
        page.get_by_label("Text in German").fill('Triff "hart".')
        page.get_by_label("Title in German").fill("Glut")
        expect(page.locator("#fronts")).to_contain_text("Glut")
        assert deck.read_text() == DECK.replace("Feuer", "Glut")
        assert catalogue.read_bytes() == CATALOGUE.replace("Schade.", r"Triff \"hart\".").encode()
        page.keyboard.press("Control+z")
        page.keyboard.press("Control+z")
        expect(page.get_by_label("Text in German")).to_have_value("Schade.")
        assert (deck.read_text(), catalogue.read_bytes()) == (DECK, CATALOGUE.encode())


def test_the_first_translation_starts_a_catalogue(page, tmp_path):  # noqa: F811
    with editing(write(tmp_path, {"deck.yaml": DECK}) / "deck.yaml") as server:
        page.goto(server.url)
        page.get_by_label("Language").select_option(label="German")
        page.locator("#fronts li", has_text="Ice").locator("button").first.click()
        page.get_by_label("Title in German").fill("Eis")
        expect(page.locator("#fronts")).to_contain_text("Eis")
        assert 'msgid "Ice"\nmsgstr "Eis"' in (tmp_path / "languages/de.po").read_text(encoding="utf-8")
        page.keyboard.press("Escape")
        page.locator("#fronts li", has_text="Eis").locator("button").first.press("Delete")
        expect(page.locator("#fronts li")).to_have_count(1)
        page.get_by_label("Language").select_option(label="English")
        expect(page.locator("#fronts")).to_contain_text("Fire")
