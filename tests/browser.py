"""A real Chromium for tests. Use it with `from tests.browser import browser, page  # noqa: F401`."""

import shutil
from contextlib import contextmanager

import pytest

from tests.support import needs

NAMES = ("chromium", "chromium-browser", "google-chrome")
#: Without these, Chromium calls home at every start.
FLAGS = (
    *("--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
)


def chromium_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def chromium():
    """The browser on PATH, headless. Playwright's own download is never needed."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)
        try:
            yield launched
        finally:
            launched.close()


# Playwright allows one instance in a thread, and each module that imports this gets a fixture of its own.
@pytest.fixture(scope="module")
def browser():
    needs(chromium_path(), "chromium on PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser):
    """A fresh tab. An error in a script, or a breach of the page's security policy, fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    tab, faults = context.new_page(), []
    tab.on("pageerror", lambda error: faults.append(str(error)))
    tab.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    yield tab
    context.close()
    assert faults == []
