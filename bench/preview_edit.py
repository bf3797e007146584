"""The time from saving one card, or from a key press or a drag in the editor, to seeing it,
with the real command and a real Chromium.

Usage: python bench/preview_edit.py DECK_FILE [EDITS]
"""

from __future__ import annotations

import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import cardgen
from cardgen.loader import source_lines
from cardgen.model.deck import Card

ROOT = Path(__file__).resolve().parents[1]
#: The edits take turns among the first cards, which are all in the window.
CARDS_EDITED = 5
#: Seconds between edits, so that each finds the preview at rest.
PAUSE = 0.3

# The clock stops at the frame after the one that holds the card's new, decoded picture.
_AWAIT_PICTURE = """picture => {
  const source = () => document.querySelector(picture)?.src;
  const old = source();
  window.seen = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("the card did not change")), 30000);
    const observer = new MutationObserver(() => {
      if (!source() || source() === old) return;
      observer.disconnect();
      requestAnimationFrame(() => requestAnimationFrame(() => resolve(Date.now() / 1000)));
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
}"""


def measure_saving(deck_file: Path, edits: int) -> list[float]:
    """Seconds for each edit of a title in the deck's YAML or CSV file."""
    with _open_copy("preview", deck_file) as (deck, page):
        first = enumerate(cardgen.load(deck).cards[:CARDS_EDITED])
        cards = [(at, card) for at, card in first if _has_typed_title(card)]
        if not cards:
            raise ValueError(f"none of the first {CARDS_EDITED} cards has a title to edit")
        seconds = []
        for edit in range(edits):
            at, card = cards[edit % len(cards)]
            file, text = _retitled(card, edit)
            page.evaluate(_AWAIT_PICTURE, f"#fronts > li:nth-child({at + 1}) img")
            time.sleep(PAUSE)
            saved = time.time()
            file.write_bytes(text)
            seconds.append(page.evaluate("window.seen") - saved)
        return seconds


def measure_typing(deck_file: Path, keys: int) -> list[float]:
    """Seconds for each key, typed into the first card's title. The pauses vary, as a person's do."""
    with _open_copy("edit", deck_file) as (_, page):
        page.click("#fronts button")
        page.locator("#form textarea").first.select_text()
        page.wait_for_selector("#easel img")
        seconds = []
        for key in range(keys):
            page.evaluate(_AWAIT_PICTURE, "#easel img")
            time.sleep(key % 4 * PAUSE)
            pressed = time.time()
            page.keyboard.press(chr(ord("a") + key % 26))
            seconds.append(page.evaluate("window.seen") - pressed)
        return seconds


def measure_dragging(deck_file: Path, drags: int) -> list[float]:
    """Seconds from letting go of a part of the `classic` starter to the true card, for each drag."""
    with _open_copy("edit", deck_file) as (_, page):
        page.click("nav [href='#design']")
        page.get_by_label("Classic").click(timeout=120_000)
        page.get_by_label("Add: star").click(timeout=120_000)
        page.wait_for_selector(".board .grip")
        seconds = []
        for drag in range(drags):
            time.sleep(PAUSE + drag % 4 * PAUSE)
            star = page.locator(".board .grips polygon").bounding_box()
            x, y = star["x"] + star["width"] / 2, star["y"] + star["height"] / 2
            page.evaluate(_AWAIT_PICTURE, ".board img")
            page.mouse.move(x, y)
            page.mouse.down()
            page.mouse.move(x + (60 if drag % 2 else -60), y + 9, steps=4)
            released = time.time()
            page.mouse.up()
            seconds.append(page.evaluate("window.seen") - released)
        return seconds


@contextmanager
def _open_copy(command: str, deck_file: Path) -> Iterator[tuple[Path, Any]]:
    """A copy of the deck, and the command's page for it once the first cards show."""
    sys.path.append(str(ROOT))
    from tests.browser import chromium

    with tempfile.TemporaryDirectory() as scratch:
        deck = Path(shutil.copytree(deck_file.parent, Path(scratch, "deck"))) / deck_file.name
        with serving(command, deck) as url, chromium() as browser:
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.goto(f"{url}#cards")
            page.wait_for_selector("#fronts img", timeout=120_000)
            page.wait_for_selector("#fronts .face:not(:has(img))", state="detached")
            yield deck, page


def _has_typed_title(card: Card) -> bool:
    """One that a loop makes stands nowhere in the file."""
    place = card.places.get("title")
    return place is not None and card.title in source_lines(place.file)[place.line - 1]


def _retitled(card: Card, number: int) -> tuple[Path, bytes]:
    """The card's file, with a number after the card's title."""
    place, title = card.places["title"], re.escape(card.title)
    lines = place.file.read_bytes().decode().split("\n")
    lines[place.line - 1] = re.sub(rf"({title})(-\d+)?", rf"\1-{number}", lines[place.line - 1], count=1)
    return place.file, "\n".join(lines).encode()


@contextmanager
def serving(name: str, deck: Path) -> Iterator[str]:
    command = [sys.executable, "-m", "cardgen", name, str(deck), "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield re.findall(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()


if __name__ == "__main__":
    for way in (measure_saving, measure_typing, measure_dragging):
        times = way(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 20)
        median, slowest = statistics.median(times) * 1000, max(times) * 1000
        print(f"{way.__name__}: median {median:.0f} ms, slowest {slowest:.0f} ms")
