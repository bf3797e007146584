from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support import write
from tests.web.editing import editing
from tests.web.serving import FILES, serving


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "duel", FILES)


@pytest.fixture
def client(folder):
    with serving(folder) as client:
        client.until()
        yield client


@pytest.fixture
def editor_on(page, tmp_path):
    """Opens the editor on some files, at one of its views. Gives the deck file."""
    with ExitStack() as servers:

        def open_editor(files, view="cards"):
            file = write(tmp_path, files) / "deck.yaml"
            page.goto(f"{servers.enter_context(editing(file)).url}#{view}")
            expect(page.locator("#summary")).not_to_contain_text("Reading")
            return file

        yield open_editor
        page.goto("about:blank")


@pytest.fixture
def tab(page, client):
    page.goto(client.url)
    expect(page.locator("#fronts img")).to_have_count(3)
    return page
