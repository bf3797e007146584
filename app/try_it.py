"""Try a built app as its users would, from an empty folder. It needs only Python's own library.

Usage: python app/try_it.py [PROGRAM]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

PROGRAM = Path(sys.argv[1] if sys.argv[1:] else Path(__file__).parents[1] / "dist/cardgen/cardgen").resolve()


def run(words: str, says: str) -> None:
    started = time.perf_counter()
    done = subprocess.run([PROGRAM, *words.split()], capture_output=True, text=True, errors="replace")
    if done.returncode or says not in done.stdout:
        sys.exit(f"cardgen {words} failed:\n{done.stdout}{done.stderr}")
    print(f"{time.perf_counter() - started:5.1f} s  cardgen {words}", flush=True)


def ask(address: str, path: str, body: bytes | None = None) -> bytes:
    _, host, _, key, _ = urlsplit(address)
    headers = {"X-Cardgen-Key": key.removeprefix("key="), "Origin": f"http://{host}"}
    with urlopen(Request(f"http://{host}/{path}", body, headers), timeout=120) as answer:
        return bytes(answer.read())


def edit() -> None:
    """Copy a game on the start page, download its sheets, and quit."""
    editor = subprocess.Popen([PROGRAM, "edit", "--no-open"], stdout=subprocess.PIPE, text=True)
    try:
        assert editor.stdout
        start = editor.stdout.readline().split()[2]
        chosen = json.loads(ask(start, "edit/start/game?name=flight-paths", b""))
        deck = start.split("/?")[0] + chosen["address"]
        file = json.loads(ask(deck, "edit/print/plan", b"{}"))["files"][0]["name"]
        assert ask(deck, f"edit/print/download?job=build&file={file}", b"{}").startswith(b"%PDF")
        assert b"import" in ask(deck, "static/editor/main.js")
        ask(deck, "edit/quit", b"")
        assert editor.wait(30) == 0
    finally:
        editor.kill()
    print("         cardgen edit")


with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    os.chdir(folder)
    run("build bumbling-bees --strict --lang all", "54 cards")
    run("build output/bumbling-bees/bumbling-bees-cards.pdf --paper a4", "54 cards")
    rows = (f"Card {it},Draw {it} cards in a café.\n" for it in range(2000))
    Path("large.csv").write_text("".join(["title,text\n", *rows]), encoding="cp1252")
    run("build large.csv", "2,000 cards")
    run("export bears-and-bees --to tts", "files")
    run("playtest bumbling-bees --players 4", "4 of 4")
    edit()
    os.chdir(PROGRAM.parent)
