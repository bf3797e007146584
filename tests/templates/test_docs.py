import re
import runpy
import shlex

import cardgen
from cardgen import bundled
from tests.manual import DOCS, fences, page
from tests.support import run, write

GALLERY = page("gallery.md")


def test_the_tutorial_does_what_it_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _, file, text in fences("tutorial.md"):
        if file:
            write(tmp_path, {file: text})
            continue
        for step in text.split("$ ")[1:]:
            command, *expected = step.splitlines()
            program, *args = shlex.split(command)
            if program == "cd":
                monkeypatch.chdir(*args)
                continue
            result = run(*args)
            assert (result.exit_code, result.stderr) == (0, ""), command
            assert set(expected) <= set(result.stdout.replace("\\", "/").splitlines()), result.stdout
    assert (tmp_path / "dragon-duel/output/dragon-duel/dragon-duel-cards.pdf").is_file()


def test_the_gallery_names_every_template_and_icon():
    names = [*bundled.template_names(), *(path.stem for path in bundled.ICONS.glob("*.svg"))]
    assert [name for name in names if not re.search(rf"(## |`|back: ){name}[`\n]", GALLERY)] == []


def test_the_gallery_script_draws_every_picture_from_clean_decks(tmp_path):
    runpy.run_path(str(DOCS / "make_gallery.py"))["main"](tmp_path)
    shown = {*re.findall(r"images/([\w-]+\.png)", GALLERY), "tutorial.png", "gallery-pieces.png"}
    shown |= {f"layout-{step}.png" for step in range(1, 5)}
    assert {path.name for path in tmp_path.iterdir()} == shown
    assert all((DOCS / "images" / name).is_file() for name in shown)


def test_the_pack_of_playing_cards_is_whole(tmp_path):
    [(_, _, deck)] = fences("gallery.md")
    write(tmp_path, {"deck.yaml": deck})
    assert cardgen.load(tmp_path).copies == 54
    assert cardgen.check(tmp_path).diagnostics == ()
