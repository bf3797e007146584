"""`cardgen edit` with no deck."""

import io
import json
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import openpyxl
import pytest
from PIL import Image
from playwright.sync_api import expect

import cardgen
from cardgen import bundled, limits
from cardgen.cli import preview as command
from cardgen.diagnostics import DeckError
from cardgen.editing.starting import Starter
from cardgen.editing.uploads import safe_name
from cardgen.web import Server
from tests.browser import browser, page  # noqa: F401
from tests.support import encoded, link, run, write
from tests.web.serving import FILES, Client

# ruff: noqa: F811
expect.set_options(timeout=30_000)


@pytest.fixture
def here(tmp_path):
    (tmp_path / "here").mkdir()
    return (tmp_path / "here").resolve()


@pytest.fixture
def server(here, monkeypatch):
    # One game is enough to draw.
    monkeypatch.setattr(bundled, "deck_names", lambda: ["flight-paths"])
    with Server(Starter(here), 0) as server:
        yield server


def post(server, how, files=None, headers=None, **query):
    url = urlsplit(server.url)
    sizes = json.dumps([(name, len(data)) for name, data in (files or {}).items()])
    usual = {"Origin": f"http://{url.netloc}", "X-Cardgen-Key": url.query.removeprefix("key=")}
    body = b"".join([sizes.encode(), b"\n", *(files or {}).values()])
    with closing(HTTPConnection(url.netloc, timeout=60)) as connection:
        connection.request("POST", f"/edit/start/{how}?{urlencode(query)}", body, usual | (headers or {}))
        response = connection.getresponse()
        return response.status if response.status not in (200, 422) else json.load(response)


def picture(width, height):
    Image.new("RGB", (width, height), "teal").save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def test_a_game_is_copied_and_the_editor_follows(page, server, here):
    write(here / "duel", FILES)
    page.goto(server.url)
    expect(page.locator("#games img")).to_have_count(3)
    expect(page.locator("#own button")).to_have_text(["Duel8 cards, in duel"])
    page.get_by_role("button", name="Flight Paths").click()
    expect(page.locator("#made code")).to_have_text(str(here / "flight-paths"))
    expect(page.locator("#name")).to_have_text("Flight Paths")
    first = page.url
    page.get_by_role("link", name="All decks").click()
    page.get_by_role("button", name="Duel").click()
    expect(page.locator("#name")).to_have_text("Duel")
    page.goto(first)
    expect(page.locator("#name")).to_have_text("Flight Paths")


def test_a_new_deck_from_the_keyboard(page, server, here):
    page.goto(server.url)
    expect(page.locator("#here code")).to_have_text(str(here))
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    page.keyboard.type("UNO for Kids: 2-4 players\n")
    expect(page.locator("#name")).to_have_text("UNO for Kids: 2-4 players")
    assert [it.name for it in here.iterdir()] == ["uno-for-kids-2-4-players"]


def test_dropped_photos_can_be_edited(page, server, here):
    page.goto(server.url)
    drop = """([name, bytes]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    page.evaluate(drop, ["notes.docx", [1]])
    expect(page.locator("#refusal")).to_contain_text("cannot make cards from notes.docx")
    page.evaluate(drop, ["old_oak.png", list(picture(400, 300))])
    expect(page.get_by_label("Art, to be framed")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Looks right").click()
    page.locator("#fronts button").click()
    page.get_by_label("Title", exact=True).fill("Elm")
    expect(page.locator("#fronts .title")).to_have_text("Elm")
    assert "- title: Elm\n        art: my-cards/old_oak.png" in (here / "my-cards/deck.yaml").read_text()


def test_it_asks_which_sheets_hold_cards(page, server, here, tmp_path):
    book = openpyxl.Workbook()
    for name in ("Spells", "Lands", "Ideas"):
        sheet = book.create_sheet(name)
        sheet.append(["title", "text"])
        sheet.append([f"One of the {name}", "Draw a card."])
    book.save(tmp_path / "Duel.xlsx")
    page.goto(server.url)
    page.locator("#chooser").set_input_files(tmp_path / "Duel.xlsx")
    page.get_by_label("Lands").check()
    assert not list(here.iterdir())
    page.get_by_role("button", name="Make the deck").click()
    expect(page.locator(".result .title")).to_have_text(["Back", "One of the Spells", "One of the Lands"])


@pytest.mark.parametrize(
    ("size", "framed"),
    [((300, 400), True), ((300, 200), True), ((90, 160), True), ((250, 350), False), ((275, 375), False)],
)
def test_only_pictures_without_a_cards_shape_are_framed(server, size, framed):
    deck = cardgen.load(post(server, "files", {"Oak.png": picture(*size)})["folder"])
    assert [card.template.text == "standard" for card in deck.cards] == [framed]


def test_odd_names_stay_text_and_inside_the_folder(server, here):
    names = ["../../No.png", "#3 a: $5.png", "$cost {x}.png", "CON.png", "Été.png", "a/été.png", "12.png"]
    deck = cardgen.load(post(server, "files", dict.fromkeys(names, picture(40, 30)))["folder"])
    assert {card.title for card in deck.cards} == {"No", "#3 a  $5", r"$cost \{x}", "CON", "Été", "été", "12"}
    assert cardgen.check(deck).ok
    assert len({card.fields["art"] for card in deck.cards}) == len(names)
    assert [*here.parent.iterdir(), *here.iterdir()] == [here, here / "my-cards"]
    assert [*map(safe_name, ("..", ".git", "a\\b\n.", "nul.csv"))] == ["_", "_git", "a_b", "_nul.csv"]


def test_no_kind_of_picture_is_left_out(server):
    formats = {"a.gif": "GIF", "b.avif": "AVIF", "c.tiff": "TIFF", "d.jfif": "JPEG"}
    files = {f"photos/{name}": encoded(Image.new("RGB", (40, 30)), kind) for name, kind in formats.items()}
    assert [card.title for card in cardgen.load(post(server, "files", files)["folder"]).cards] == [*"abcd"]


def test_a_table_brings_its_art(server, here):
    files = {"game/Trees.csv": b"title,art\nOak,art/oak.png\n", "game/art/oak.png": picture(40, 30)}
    assert post(server, "files", files)["folder"] == str(here / "trees")
    assert (here / "trees/art/oak.png").read_bytes() == files["game/art/oak.png"]


def test_a_pdf_gives_its_cards(server, here):
    run("build", write(here / "duel", FILES), "-o", here)
    pdf = next(here.rglob("duel-cards.pdf")).read_bytes()
    assert cardgen.load(post(server, "files", {"theirs.pdf": pdf})["folder"]).copies == 8


def test_a_refusal_leaves_nothing_behind(server, here, monkeypatch):
    monkeypatch.setattr(limits, "DROPPED_FILES", 2)
    monkeypatch.setattr(limits, "DROPPED_BYTES", 1000)
    for files, code in (
        ({}, "no-deck"),
        ({"a.png": b"text"}, "bad-picture"),
        ({"a.xlsx": b"text"}, "bad-table"),
        ({"a.csv": b"title\n"}, "bad-table"),
        ({"a.csv": b"", "b.csv": b""}, "usage"),
        ({"deck.yaml": b""}, "usage"),
        (dict.fromkeys("abc", b""), "limit"),
        ({"a.csv": bytes(1000)}, "limit"),
    ):
        assert [it["code"] for it in post(server, "files", files)["problems"]] == [code]
    assert post(server, "game", name="..")["problems"] and post(server, "own", name="..")["problems"]
    for headers in ({"X-Cardgen-Key": "wrong"}, {"Origin": "null"}):
        assert post(server, "new", headers=headers, name="x") == 403
    assert Client(server.url).get("/edit/start/choices", {"X-Cardgen-Key": ""}).status == 403
    assert not list(here.iterdir())


def test_nothing_is_overwritten_or_written_through_a_link(here, tmp_path):
    write(here / "x", {"notes.txt": "mine"})
    link(here / "x-2", write(tmp_path / "elsewhere", FILES))
    link(here / "x-3", tmp_path / "nowhere")
    starter = Starter(here)
    assert starter.new_deck("../X") == here / "x-4/deck.yaml"
    assert list(starter.own_decks()) == ["x-4"]


def test_cardgens_own_folders_are_neither_offered_nor_written():
    assert not any(map(bundled.holds, Starter(bundled.DECKS.parent).own_decks().values()))
    with pytest.raises(DeckError, match="a part of cardgen"):
        Starter(bundled.DECKS).new_deck("x")


def test_the_command_opens_the_start_page_and_then_the_earlier_copy(here, monkeypatch):
    opened = []

    def serve(server, *_):
        with server:
            opened.append(next((it.reader.source for it in server.decks), None))

    monkeypatch.setattr(command, "serve", serve)
    monkeypatch.chdir(here)
    write(here / "flight-paths", {"notes.txt": "mine"})
    said = [run("edit", *name, "--port", 0).stdout for name in ([], ["flight-paths"], ["flight-paths"])]
    assert opened == [None, *[here / "flight-paths-2/deck.yaml"] * 2]
    assert "Copied the game to flight-paths-2" in said[1] and "your copy" in said[2]
