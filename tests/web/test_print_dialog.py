"""The editor's print dialog: its files are the command's, and it writes none."""

import io
import json
import zipfile
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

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
from tests.support import run
from tests.web.serving import Answer, edit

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


def test_the_rules_follow_the_paper(server, folder):
    (folder / "rules.md").write_text("# Duel\n\nDraw a card.\n", encoding="utf-8")
    edit(folder / "deck.yaml", "name: Duel", "name: Duel\nrulebook: rules.md")
    assert post(server, "plan", {}).json()["hasRules"]
    answer = post(server, "download?job=build&rules", {"paper": "a4"})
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
    assert code("download?job=build&rules", {}) == "nothing-to-print"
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
    dialog.get_by_label("Printer").select_option("Attic")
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
    expect(dialog).to_contain_text("Nothing has changed since that PDF")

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
