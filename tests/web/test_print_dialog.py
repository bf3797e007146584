"""The editor's print dialog: its files are the command's, and it says what they are."""

import io
import json
import re
import zipfile
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import cardgen
from cardgen import limits
from cardgen.editing.editor import Editor
from cardgen.editing.reading import DeckReader
from cardgen.model.deck import Correction
from cardgen.model.geometry import PAPER_SIZES
from cardgen.options import EXPORTS
from cardgen.storage.printers import Calibration, Printers, save_printers
from cardgen.web import Server
from cardgen.web.live_deck import LiveDeck
from tests.browser import browser, page  # noqa: F401
from tests.export.test_cmyk import PROFILE
from tests.support import needs, run, write
from tests.web.editing import second_tab, soon
from tests.web.serving import DUEL, Answer, Client, edit

# ruff: noqa: F811
expect.set_options(timeout=30_000)


@pytest.fixture
def server(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CARDGEN_CONFIG_DIR", str(tmp_path / "settings"))
    with Server(Editor(folder / "deck.yaml"), 0) as server:
        yield server


@pytest.fixture
def dialog(page, server):
    page.goto(server.url)
    expect(page.locator("#fronts img")).to_have_count(3)
    page.keyboard.press("p")
    dialog = page.get_by_role("dialog", name="Print")
    expect(dialog).to_contain_text("8 cards on")
    return dialog


def post(server, path, body, key=None):
    address = urlsplit(server.url)
    headers = {
        "X-Cardgen-Key": key or address.query.removeprefix("key="),
        "Origin": f"http://{address.netloc}",
    }
    with closing(HTTPConnection(address.netloc, timeout=60)) as connection:
        connection.request(
            "POST", f"/edit/print/{path}", body if type(body) is bytes else json.dumps(body), headers
        )
        response = connection.getresponse()
        return Answer(response.status, response.headers, response.read())


def built(folder, *flags, name="duel-cards.pdf"):
    result = run("build", folder, *flags)
    assert result.exit_code == 0, result.output
    return folder.parent / "output" / "duel" / name


def downloaded(dialog, act):
    with dialog.page.expect_download() as download:
        act()
    return download.value.suggested_filename, download.value.path().read_bytes()


def click(dialog, name):
    return downloaded(dialog, dialog.get_by_role("button", name=name, exact=True).click)


@pytest.mark.parametrize("target", EXPORTS)
def test_an_export_is_the_commands(server, folder, tmp_path, target):
    before = set(tmp_path.rglob("*"))
    answer = post(server, f"download?job={target}", {"only": ["land"]})
    assert set(tmp_path.rglob("*")) == before
    assert run("export", folder, "--to", target, "--only", "land").exit_code == 0
    home = tmp_path / "output" / "duel" / target
    written = {file.relative_to(home).as_posix(): file.read_bytes() for file in home.rglob("[!.]*.*")}
    files = {(name := json.loads(answer.headers["X-Cardgen-Download"])["name"]): answer.data}
    if name == f"duel-{target}.zip":
        with zipfile.ZipFile(io.BytesIO(answer.data)) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
    # A release has a ZIP of its own, which holds the rest.
    assert files == ({name: written[name]} if target == "release" else written)


def test_a_renamed_game_is_released_under_its_new_name(server, folder):
    edit(folder / "deck.yaml", "name: Duel", "name: 'Über/Duel: 2'")
    answer = post(server, "download?job=release", {"paper": "a4", "low_ink": True})
    assert json.loads(answer.headers["X-Cardgen-Download"])["name"] == "über-duel-2.zip"
    with zipfile.ZipFile(io.BytesIO(answer.data)) as archive:
        assert archive.namelist() == ["über-duel-2-a4-low-ink.pdf", "cover.png"]


def test_the_rules_follow_the_paper(server, folder):
    (folder / "rules.md").write_text("# Duel\n\nDraw a card.\n", encoding="utf-8")
    edit(folder / "deck.yaml", "name: Duel", "name: Duel\nrulebook: rules.md")
    assert post(server, "plan", {}).json()["rules"]["name"] == "duel-rules.pdf"
    answer = post(server, "download?job=build&file=duel-rules.pdf", {"paper": "a4"})
    assert answer.data == built(folder, "--paper", "a4", name="duel-rules.pdf").read_bytes()


def test_low_ink_keeps_what_was_drawn(folder):
    live_deck, faces = LiveDeck(DeckReader(folder / "deck.yaml")), []
    for low_ink in (False, True, False):
        with live_deck.proof(low_ink) as proof:
            assert proof.renderer.low_ink == low_ink
            faces.append(proof.faces["spell-fireball", "front"])
    assert faces[2] is faces[0]


def test_bad_requests_are_refused(server, folder, monkeypatch):
    def code(path, body):
        answer = post(server, path, body)
        return answer.json()["problems"][0]["code"] if answer.status == 422 else answer.status

    for given in (
        {"paper": "a44"},
        {"paper": 4},
        {"only": [1]},
        {"only": ["x"]},
        {"offset": "1"},
        {"dpi": 9},
    ):
        assert code("plan", given) == "usage"
    assert code("download?job=cut", {"machine": "banana"}) == code("plan", {"new_look": True}) == "usage"
    assert code("download?job=png", {"output": "elsewhere"}) == code("download?job=shop", {}) == "usage"
    assert code("plan", b"[") == code("plan", []) == 400
    assert code("plan", {"since": "{}"}) == code("earlier", b"no PDF") == "bad-record"
    assert code("download?job=build&file=duel-rules.pdf", {}) == "nothing-to-print"
    assert post(server, "download?job=build", {}, key="wrong").status == 403
    monkeypatch.setattr(limits, "PDF_INPUT_BYTES", 10)
    monkeypatch.setattr(limits, "DOWNLOAD_BYTES", 10)
    assert code("earlier", b"%PDF" * 3) == code("download?job=svg", {}) == "limit"


def test_settings_change_the_sheets_and_the_pdf(dialog, folder):
    expect(dialog).to_contain_text("two-sided, flipping on the long edge")
    pdf = downloaded(dialog, lambda: dialog.page.keyboard.press("Enter"))
    assert pdf == ("duel-cards.pdf", built(folder).read_bytes())

    dialog.page.keyboard.press("Escape")
    save_printers(Printers((Calibration("Attic", PAPER_SIZES["a4"], "long", Correction((3, 0))),)))
    dialog.page.get_by_role("button", name="Print…").click()
    dialog.get_by_label("Paper", exact=True).select_option("a4")
    dialog.get_by_label("Save ink").check()
    dialog.get_by_label("Only some cards").check()
    expect(dialog).to_contain_text("Tick the cards")
    dialog.get_by_label("Fireball").check()
    dialog.get_by_label("Forest").check()
    dialog.get_by_text("More settings").click()
    dialog.get_by_label("Margin").fill("wide")
    dialog.get_by_label("Margin").press("Enter")
    expect(dialog.get_by_role("alert")).to_contain_text("wide is not a length")
    dialog.get_by_label("Margin").fill("5 mm")
    dialog.get_by_label("Margin").press("Enter")
    dialog.get_by_label("Spacing").select_option("touching")
    dialog.get_by_label("Printer", exact=True).select_option("Attic")
    expect(dialog).to_contain_text("To leave that out, use “Printer: No correction”.")
    expect(dialog).to_contain_text("7 cards on 1 sheet of A4 paper")
    expect(dialog.locator("figcaption")).to_have_text(["Sheet 1, front", "Sheet 1, back"])
    expect(dialog.locator("img").first).to_have_js_property("naturalWidth", 768)
    flags = "--paper a4 --low-ink --only spell-fireball,land --margin 5mm --spacing touching --printer Attic"
    assert click(dialog, "Download the PDF")[1] == built(folder, *flags.split()).read_bytes()


def test_a_patch_and_a_broken_rule(dialog, folder):
    old = built(folder, "--layout", "fronts").rename(folder.parent / "old.pdf")
    dialog.get_by_label("Only what changed").check()
    dialog.locator("[type=file]").set_input_files(folder / "face.svg")
    expect(dialog).to_contain_text("face.svg: this PDF is damaged")
    dialog.locator("[type=file]").set_input_files(old)
    expect(dialog).to_contain_text("Nothing has changed")

    edit(folder / "deck.yaml", "cost: 3\n        count: 4", "cost: 2\n        count: 5")
    expect(dialog).to_contain_text("5 cards to reprint")
    expect(dialog.locator(".picks")).to_contain_text("Fireball\N{MULTIPLICATION SIGN}5")
    expect(dialog).to_contain_text("Take 4 old cards out of the box4 \N{MULTIPLICATION SIGN} Fireball")
    expect(dialog.get_by_role("alert")).to_contain_text("There are 8 cards")
    expect(dialog.get_by_role("button", name="Download the PDF")).to_be_disabled()
    patch = built(folder, "--layout", "fronts", "--since", old, "--force", name="duel-patch.pdf")
    assert click(dialog, "Print anyway") == (patch.name, patch.read_bytes())

    edit(folder / "deck.yaml", "back.svg", "gone.svg")
    expect(dialog.get_by_role("alert")).to_contain_text("gone.svg")
    expect(dialog.get_by_role("button", name="Print anyway")).to_have_count(0)


def test_an_export_has_its_own_settings(dialog):
    dialog.get_by_role("button", name="Other files").click()
    expect(dialog.get_by_role("radio")).to_have_count(len(EXPORTS))
    dialog.locator("[value=png]").check()
    expect(dialog.get_by_label("Paper", exact=True)).to_be_hidden()
    dialog.get_by_label("Sharpness").fill("0")
    dialog.get_by_role("button", name="Download", exact=True).click()
    expect(dialog.get_by_role("alert")).to_contain_text("“Sharpness” must be from 1")
    dialog.get_by_label("Sharpness").fill("20")
    dialog.get_by_label("Sharpness").press("Enter")
    assert click(dialog, "Download")[0] == "duel-png.zip"
    expect(dialog).to_contain_text("50 x 70 px at 20 dpi")


def test_a_shops_profile_gives_a_cmyk_file(dialog, server, folder):
    needs(PROFILE.exists(), "Ghostscript")
    press(dialog, "Other files")
    dialog.locator("[value=pdf]").check()
    check(dialog, "CMYK")
    dialog.locator("input[type=file]").set_input_files(folder / "deck.yaml")
    expect(dialog).to_contain_text("deck.yaml: this is not a colour profile")
    expect(dialog.get_by_role("button", name="Download", exact=True)).to_be_disabled()
    dialog.locator("input[type=file]").set_input_files(PROFILE)
    name, data = click(dialog, "Download")
    [intent] = PdfReader(io.BytesIO(data)).root_object["/OutputIntents"]
    assert (name, intent["/DestOutputProfile"].get_data()) == ("duel-cmyk.pdf", PROFILE.read_bytes())
    # The page cannot name a file on the disk.
    assert "no longer has" in post(server, "download?job=pdf", {"cmyk": str(PROFILE)}).data.decode()


def check(dialog, label):
    dialog.get_by_label(label, exact=True).check()


def press(dialog, name):
    dialog.get_by_role("button", name=name, exact=True).click()


def reopen(dialog):
    dialog.page.keyboard.press("Escape")
    dialog.page.get_by_role("button", name="Print…").click()


def test_only_what_changed_is_right_in_every_round(dialog, folder):
    deck = folder / "deck.yaml"
    edit(deck, DUEL[DUEL.index("rules:") :], "")
    check(dialog, "Save ink")
    click(dialog, "Download the PDF")
    press(dialog, "Yes, they are in my box")
    dialog.get_by_label("Save ink").uncheck()
    dialog.get_by_label("Sides").select_option("fronts")
    check(dialog, "Only what changed")
    expect(dialog).to_contain_text("Nothing has changed")
    expect(dialog.get_by_label("Sides")).to_have_value("duplex")
    expect(dialog.get_by_label("Save ink")).to_be_checked()

    edit(deck, "count: 4", "count: 6")
    expect(dialog).to_contain_text("2 cards to reprint")
    expect(dialog.locator("figcaption")).to_have_text(["Sheet 1, front", "Sheet 1, back"])
    patch = built(folder, "--since", folder / "printed.json", "--low-ink", name="duel-patch.pdf")
    assert click(dialog, "Download the PDF") == (patch.name, patch.read_bytes())
    expect(dialog).to_contain_text("Did you print it?")
    edit(deck, "cost: 1", "cost: 2")
    reopen(dialog)
    expect(dialog).to_contain_text("Say first whether you printed")
    press(dialog, "Yes, they are in my box")
    expect(dialog).to_contain_text("1 card to reprint")
    expect(dialog.locator(".pulled li")).to_have_text([re.compile("^1 . Épée")])
    click(dialog, "Download the PDF")
    press(dialog, "No")
    expect(dialog).to_contain_text("1 card to reprint")

    edit(deck, "cost: 2", "cost: 1")
    edit(deck, "count: 6", "count: 5")
    press(dialog, "They are out of the box")
    expect(dialog).to_contain_text("Nothing has changed")
    assert "No card differs" in run("diff", folder / "printed.json", folder).stdout
    press(dialog, "Undo")
    expect(dialog).to_contain_text("Did you print it?")
    assert "1 to pull" in run("diff", folder / "printed.json", folder).stdout


def test_the_paper_and_the_question_outlast_the_editor(page, dialog, folder):
    dialog.get_by_label("Paper", exact=True).select_option("a4")
    click(dialog, "Download the PDF")
    expect(dialog).to_contain_text("A4 is now this deck's paper")
    press(dialog, "Yes, they are in my box")
    expect(dialog).to_contain_text("Noted")
    edit(folder / "deck.yaml", "cost: 1", "cost: 2")
    check(dialog, "Only what changed")
    expect(dialog).to_contain_text("1 card to reprint")
    click(dialog, "Download the PDF")
    expect(dialog).to_contain_text("Did you print it?")
    with Server(Editor(folder / "deck.yaml"), 0) as again:
        page.goto(again.url)
        expect(page.locator("#name")).to_have_text("Duel")
        expect(dialog := open_dialog(page)).to_contain_text("out of the box1 × Épée")
        expect(dialog.get_by_label("Paper", exact=True)).to_have_value("a4")
        press(dialog, "Yes, they are in my box")
        expect(dialog).to_contain_text(re.compile("Noted.*out of the box1 × Épée"))
    assert "No card differs" in run("diff", folder / "printed.json", folder).stdout
    assert not (folder / ".downloaded.json").exists()


def test_a_yes_counts_only_for_the_download_that_was_asked_about(server):
    def download(given):
        post(server, "download?job=build&file=duel-cards.pdf", given)
        return Client(server.url).get("/edit/print/options").json()["unconfirmed"]

    first, second = download({}), download({"layout": "fronts", "low_ink": True})
    assert second["how"] == ["fronts only", "saving ink"]
    answers = [post(server, "printed", {"answer": "yes", "key": it["key"]}) for it in (first, second, second)]
    assert [it.status for it in answers] == [422, 200, 422]


def test_a_deleted_picture_card_is_pulled_by_its_pictures_name(server, folder):
    (folder / "deck.yaml").write_text(
        "name: Duel\ntemplate: token\ncards: [{art: '{star}'}, {art: '{moon}'}]"
    )
    post(server, "download?job=build&file=duel-cards.pdf", {})
    post(server, "printed", {"answer": "yes"})
    edit(folder / "deck.yaml", ", {art: '{moon}'}", "")
    assert [it["name"] for it in post(server, "plan", {"since": "printed.json"}).json()["patch"]["pull"]] == [
        "moon"
    ]


def test_some_cards_take_the_places_of_their_old_copies(server, folder):
    def print_and_say_so(given):
        assert post(server, "download?job=build&file=duel-cards.pdf", given).status == 200
        return post(server, "printed", {"answer": "yes"}).json()["boxes"]["en"]["copies"]

    assert print_and_say_so({"only": ["land"]}) == 3
    assert print_and_say_so({"only": ["spell"]}) == 8
    edit(folder / "deck.yaml", "cost: 0", "cost: 9")
    assert print_and_say_so({"only": ["land"], "layout": "fronts"}) == 8
    # Without their backs, those would be marked cards.
    assert post(server, "plan", {"since": "printed.json"}).json()["cards"] == "3 cards"


@pytest.mark.parametrize(
    ("text", "told"),
    [("{", "is damaged"), ('{"format": 1, "boxes": [3]}', "is damaged"), ('{"format": 2}', "has format 2"), ('{"format": 1, "boxes": []}', "records no print")],
)  # fmt: skip
def test_a_printed_file_that_is_of_no_use_says_why(folder, text, told):
    (folder / "printed.json").write_text(text)
    result = run("build", folder, "--since", folder / "printed.json", "-o", folder / "out")
    assert result.exit_code and told in result.output


def open_dialog(page):
    page.get_by_role("button", name="Print…").click()
    return page.get_by_role("dialog", name="Print")


def test_each_file_is_listed_with_its_paper(page, editor_on):
    editor_on(
        {
            "deck.yaml": "kinds:\n  map: {title: Map, print: {paper: a3}}\n  coin: {title: Coin, print: {layout: fronts}}\n"
        }
    )
    dialog = open_dialog(page)
    expect(dialog.locator(".print-files li")).to_contain_text(
        ["1 card on 1 sheet of A3 paper, in English", "1 sheet of Letter"]
    )
    dialog.get_by_label("Paper", exact=True).select_option("letter")
    expect(dialog.locator(".print-summary")).to_have_text("2 cards on 2 sheets of Letter paper")
    dialog.get_by_label("Paper", exact=True).select_option("another")
    dialog.get_by_label("Size of the paper").fill("A5")
    page.keyboard.press("Enter")
    expect(dialog.locator(".print-summary")).to_contain_text("A5 paper")
    names = []
    page.on("download", lambda it: names.append(it.suggested_filename.rpartition("-")[2]))
    press(dialog, "Download the 2 PDFs")
    soon(page, lambda: names, ["map.pdf", "coin.pdf"])


def test_a_deck_of_only_a_board_prints_and_its_pdf_can_be_compared_with(page, editor_on, tmp_path_factory):
    editor_on({"deck.yaml": "card: 12x14in\nback: none\ncards: [{title: Board}]\n"})
    name, pdf = click(dialog := open_dialog(page), "Download the PDF")
    check(dialog, "Only what changed")
    dialog.locator("[type=file]").set_input_files(write(tmp_path_factory.mktemp("pdf"), {name: pdf}) / name)
    expect(dialog).to_contain_text("Nothing has changed")


def test_no_setting_or_language_goes_anywhere_unseen(page, editor_on):
    catalogue = (
        'msgctxt "title"\nmsgid "Fire"\nmsgstr "Feuer"\n\nmsgctxt "(name)"\nmsgid "Duel"\nmsgstr "Duell"\n'
    )
    file = editor_on(
        {"deck.yaml": "name: Duel\nlanguages: [de]\ncards: [{title: Fire}]\n", "languages/de.po": catalogue}
    )
    other = second_tab(page)
    page.get_by_label("Language").select_option("de")
    expect(page.locator("#fronts .title")).to_have_text("Feuer")
    other.reload()
    expect(other.locator("#fronts .title")).to_have_text("Fire")
    dialog = open_dialog(page)
    dialog.get_by_label("Paper", exact=True).select_option("a4")
    expect(dialog.locator(".print-files")).to_contain_text("A4 paper, in German")
    english = cardgen.build(file, output=file.parent / "output").files[0]
    check(dialog, "Only what changed")
    dialog.locator("[type=file]").set_input_files(english)
    expect(dialog).to_contain_text("Nothing has changed")
    expect(dialog.get_by_label("Language", exact=True)).to_have_value("en")

    press(dialog, "Other files")
    dialog.locator("[value=release]").check()
    expect(dialog.locator(".print-files li")).to_have_count(9)
    listed = dialog.locator(".print-files b").all_inner_texts()
    with zipfile.ZipFile(io.BytesIO(click(dialog, "Download")[1])) as archive:
        assert archive.namelist() == listed

    dialog.locator("[value=cut]").check()
    dialog.get_by_label("Machine", exact=True).select_option(label="Cricut")
    click(dialog, "Download")
    expect(dialog).to_contain_text("Design Space")


def test_a_download_that_fails_can_be_tried_again(dialog):
    dialog.page.route("**/print/download*", lambda route: route.abort(), times=1)
    press(dialog, "Download the PDF")
    expect(dialog.get_by_role("alert")).to_contain_text("has stopped")
    assert click(dialog, "Download the PDF")[1].startswith(b"%PDF")


def test_a_printer_is_calibrated_from_the_test_sheet_to_the_print(dialog):
    press(dialog, "Line up the backs")
    assert click(dialog, "Download the test sheet")[0] == "calibration.pdf"
    for box in dialog.locator(".calibration [type=checkbox]").all():
        box.check()
    for letter in "ABCDEF":
        dialog.get_by_label(f"Scale {letter}").fill("25" if letter == "F" else "11")
    press(dialog, "Save the printer")
    expect(dialog).to_contain_text("25 is not a reading")
    dialog.get_by_label("Scale F").fill("11,0")
    press(dialog, "Save the printer")
    assert click(dialog, "Download the proof")[0] == "calibration-proof.pdf"
    press(dialog, "Print at home")
    expect(dialog).to_contain_text("Corrected for the printer My printer")
