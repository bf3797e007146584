import pytest
from playwright.sync_api import expect

from tests.support import write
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
def tab(page, client):
    page.goto(client.url)
    expect(page.locator("#fronts img")).to_have_count(3)
    return page
