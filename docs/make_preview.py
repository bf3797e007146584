"""Take the manual's screenshots. It needs the `test` extra, and Chromium on PATH.

Usage: python docs/make_preview.py [FOLDER]
"""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path

from cardgen.editing.editor import Editor
from cardgen.editing.reading import DeckReader
from cardgen.jobs import playtest, silent
from cardgen.jobs.new import start_deck
from cardgen.loader import locate
from cardgen.options import USUAL
from cardgen.web import Server

DOCS = Path(__file__).resolve().parent
BUGS = """Name,Description,Duplication,Speed,Armour,Notes
Moth,Fly to any lamp.,4,2,0,Too strong?
Snail,Stay where you are.,2,0,3,
// Flea,Jump twice.,1,4,0,Cut for now
Beetle,Push another bug aside.,3,1,2,
"""


def main(folder: Path) -> None:
    sys.path.append(str(DOCS.parent))
    from tests.browser import chromium

    with Server(DeckReader(locate("bumbling-bees")), port=0) as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 790})
        page.goto(server.url)
        page.wait_for_selector("#fronts img")
        page.wait_for_selector("#fronts .face:not(:has(img))", state="detached")
        page.screenshot(path=folder / "preview.jpg", quality=80)
        with tempfile.TemporaryDirectory() as scratch:
            start_deck(deck := Path(scratch, "my-game").resolve())
            with Server(Editor(deck / "deck.yaml"), port=0) as editing:
                page.goto(editing.url)
                page.click("#fronts li:nth-child(2) button")
                page.get_by_label("One more").click()
                page.get_by_label("Text", exact=True).focus()
                page.wait_for_selector("#large .trouble-row")
                page.wait_for_selector("#easel .face:not(:has(img))", state="detached")
                page.screenshot(path=folder / "editor.jpg", quality=80)
                page.keyboard.press("Control+z")
                page.goto(f"{editing.url}#design")
                page.get_by_label("The card to show").select_option(label="Fireball")
                page.get_by_label("Storybook").click()
                page.get_by_role("treeitem", name="title").click()
                page.wait_for_selector(".board img")
                page.wait_for_timeout(7000)  # For the strip to be drawn, and the notice of the undo to go.
                page.screenshot(path=folder / "design.jpg", quality=80)
            start_deck(deck := Path(scratch, "bees").resolve(), "bumbling-bees")
            with Server(Editor(deck / "deck.yaml"), port=0) as editing:
                page.goto(f"{editing.url}#game/rulebook")
                page.wait_for_selector(".rulebook-pages img")
                page.screenshot(path=folder / "editor-rulebook.jpg", quality=80)
            test = playtest.prepare(str(deck), USUAL, [3], (), 1, "greedy")
            report = playtest.play(test, 10_000, silent)
            page.goto(playtest.write_page(test.deck, report, deck, silent).as_uri())
            area = {**page.locator("details").bounding_box(), "height": 830}
            page.screenshot(path=folder / "playtest.jpg", quality=80, full_page=True, clip=area)
            (table := Path(scratch, "bugs.csv").resolve()).write_text(BUGS)
            with Server(Editor(table), port=0) as editing:
                page.set_viewport_size({"width": 1280, "height": 660})
                page.goto(editing.url)
                page.wait_for_selector(".roles")
                page.wait_for_selector(".result .face:not(:has(img))", state="detached")
                page.screenshot(path=folder / "review.jpg", quality=80)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else DOCS / "images")
