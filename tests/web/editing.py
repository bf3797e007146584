"""An editor on a free port, and a person's ways with its page."""

import time
from contextlib import contextmanager

from playwright.sync_api import expect

from cardgen.editing.editor import Editor
from cardgen.jobs.decks import open_deck
from cardgen.web import Server

expect.set_options(timeout=30_000)
PASTE = """(target, [text, html]) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  if (html) clipboardData.setData("text/html", html);
  target.focus();
  target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


@contextmanager
def editing(source, port=0):
    with Server(Editor(source), port) as server:
        yield server


def soon(tab, read, wanted):
    deadline = time.monotonic() + 20
    while (found := read()) != wanted and time.monotonic() < deadline:
        tab.wait_for_timeout(30)
    assert found == wanted, f"{found!r} is not {wanted!r}"


def values(file, field):
    def read():
        return [
            str(it.count if field == "count" else it.fields.get(field, "")) for it in open_deck(file).cards
        ]

    return read


def open_card(tab, number):
    tab.click(f"#fronts li:nth-child({number}) button")
    expect(tab.locator("#form:not([inert]) [data-field=title]")).to_be_visible()


def box(tab, label):
    return tab.get_by_label(label, exact=True).locator("visible=true")


def button(tab, name):
    return tab.get_by_role("button", name=name, exact=True).last


def paste(cell, text, is_from_a_spreadsheet=False):
    cell.evaluate(PASTE, [text, "<table></table>" * is_from_a_spreadsheet])


def second_tab(tab):
    other = tab.context.new_page()
    other.goto(tab.url)
    return other
