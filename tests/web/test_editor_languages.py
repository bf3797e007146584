"""Switching the editor's language, and typing translations."""

from playwright.sync_api import expect

from tests.browser import browser, page  # noqa: F401
from tests.support import write
from tests.web.editing import box, button, editing, open_card, soon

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


def test_a_shared_translation_says_so_and_can_be_one_cards_own(page, editor_on):  # noqa: F811
    deck = "languages: [de]\ncards:\n  - {title: A, text: Run.}\n  - {title: B, text: Run.}\n"
    file = editor_on({"deck.yaml": deck, "languages/de.po": 'msgid "Run."\nmsgstr "Lauf."\n'})
    page.get_by_label("Language", exact=True).select_option("de")
    open_card(page, 2)
    expect(page.locator("[data-field=text_de]")).to_contain_text("2 cards have this text")
    button(page, "This card").click()
    box(page, "Text in German").press("End")
    page.keyboard.type(" Los!", delay=50)
    soon(page, file.read_text, deck.replace("B, text: Run.", "B, text: Run., text_de: Lauf. Los!"))
    assert "Los" not in (file.parent / "languages/de.po").read_text()
