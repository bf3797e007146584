"""Refresh, and a link on the start page."""

import threading

import pytest
from playwright.sync_api import expect

from cardgen.diagnostics import DeckError
from cardgen.editing.starting import Starter
from cardgen.jobs import pull
from cardgen.web import Server
from tests.browser import browser, page  # noqa: F401
from tests.loader.workbook_files import xlsx
from tests.online import EXPORT, LINK, answer, certificate, internet  # noqa: F401
from tests.web.editing import button, soon

# ruff: noqa: F811
OLD, NEW = b"title,cost\nFire,1\n", b"title,cost\nFire,2\n<b>Ice</b>,3\n"
REFRESH = "Refresh from docs.google.com"


def test_refresh_is_one_step_and_asks_before_it_replaces_an_edit(page, editor_on, internet):
    deck = editor_on({"deck.yaml": f'cards: {{file: cards.csv, from: "{LINK}"}}'})
    table, may_answer = deck.with_name("cards.csv"), threading.Event()
    internet.pages[EXPORT] = lambda handler: may_answer.wait(30) and answer(OLD)(handler)
    button(page, REFRESH).click()
    soon(page, lambda: len(internet.dialled), 1)
    # The editor answers while the download waits.
    assert page.evaluate("import('/static/editor/store.js').then((it) => it.get('state'))")["answer"]
    may_answer.set()
    expect(page.locator("#fronts img")).to_have_count(1)
    internet.pages[EXPORT] = NEW
    table.write_bytes(mine := OLD + b"Mine,9\n")
    record = deck.with_name(pull.PULLED).read_bytes()
    button(page, REFRESH).click()
    expect(page.locator("dialog.overwrite")).to_contain_text("was edited here")
    assert table.read_bytes() == mine
    button(page, "Replace them").click()
    expect(page.locator("#toast")).to_contain_text("Added: <b>Ice</b>. Changed: Fire (cost). Removed: Mine.")
    assert table.read_bytes() == NEW
    button(page, "Undo").click()
    expect(page.locator("#toast")).to_contain_text("Undid the refresh")
    assert (table.read_bytes(), deck.with_name(pull.PULLED).read_bytes()) == (mine, record)


def test_a_pasted_link_makes_a_deck_that_can_be_refreshed(page, internet, tmp_path, monkeypatch):
    monkeypatch.setattr(Starter, "games", lambda _: {})
    with Server(Starter(tmp_path), 0) as server:
        page.goto(server.url)
        internet.pages[EXPORT] = answer(status=403)
        page.get_by_label("Or paste a link").fill(LINK)
        button(page, "Get the cards").click()
        expect(page.locator("#refusal")).to_contain_text("this sheet is private")
        assert list(tmp_path.iterdir()) == []
        internet.pages[EXPORT] = answer(OLD, Content_Disposition='attachment; filename="../Duel.csv"')
        button(page, "Get the cards").click()
        expect(page.locator("#name")).to_have_text("Duel")
        internet.pages[EXPORT] = b"title,cost\nFire,2\n"
        button(page, REFRESH).click()
        expect(page.locator("#toast")).to_contain_text("Changed: Fire (cost).")
        assert b"Fire,2" in (tmp_path / "duel/Duel.csv").read_bytes()
        page.goto("about:blank")


def test_each_chosen_tab_of_a_linked_workbook_follows_the_link(internet, tmp_path_factory):
    internet.pages["files.test/game.xlsx"] = xlsx(Spells=[["title"], ["Fire"]], Lands=[["title"], ["Bog"]])
    starter, link = Starter(tmp_path_factory.mktemp("here")), "https://files.test/game.xlsx"
    with pytest.raises(DeckError, match="Which hold the cards"):
        starter.from_link(link, tmp_path_factory.mktemp("scratch"), {})
    deck = starter.from_link(link, tmp_path_factory.mktemp("scratch"), {"sheet": ("Spells", "Lands")})
    assert deck.read_text(encoding="utf-8").count(link) == 2
    assert pull.rewrites(deck.parent, pull.download(pull.links_of(deck))) == {}
