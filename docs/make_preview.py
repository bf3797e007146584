"""Take the screenshot of preview.md. It needs the `test` extra, and Chromium on PATH.

Usage: python docs/make_preview.py [FOLDER]
"""

from __future__ import annotations

import sys
from pathlib import Path

from cardgen.loader import locate
from cardgen.pipeline.live_deck import LiveDeck
from cardgen.preview import Server

DOCS = Path(__file__).resolve().parent


def main(folder: Path) -> None:
    sys.path.append(str(DOCS.parent))
    from tests.browser import chromium

    with Server(LiveDeck(locate("bumbling-bees")), port=0) as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 790})
        page.goto(server.url)
        page.wait_for_selector("#fronts img")
        page.wait_for_selector("#fronts .face:not(:has(img))", state="detached")
        page.screenshot(path=folder / "preview.jpg", quality=80)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else DOCS / "images")
