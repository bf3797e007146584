"""`cardgen new --from`, which saves what was inferred as a deck file."""

import json
import os
import shutil
from pathlib import Path

import jsonschema
import pytest
import yaml

import cardgen
from tests.loader.infer.inputs import FACE, given, messages
from tests.loader.workbook_files import xlsx
from tests.support import link, run, solid, write

ART = solid("teal", (900, 900))
OWN = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 180 252"><image href="logo.png" x="20" y="20" width="90" height="60"/><text x="20" y="140">{{ title }}</text></svg>'
INPUTS = {
    "table": (
        {
            "in/my: bugs.csv": "Card,Effect,Image,#,No,a: b,1st,Notes\nOwl,Hunt.,owl,2,on,$x,1,Hm\nBat,,,2,,,,",
            "in/img/owl.png": ART,
        },
        "my: bugs.csv",
    ),
    "flash": ({"in/w.csv": "Hund,dog\nKatze,\nMaus,mouse"}, "w.csv"),
    "anki": ({"in/007.txt": "#separator:tab\nHund\t<b>dog</b>\tnoun"}, "007.txt"),
    "json": ({"in/c.json": '{"true": ["Why?"], "white": [{"name": "A", "hp": 2}]}'}, "c.json"),
    "sheets": (
        {"in/g.xlsx": xlsx(A=[["name"], ["Moth"]], B=[["Card", "glow"], ["Lamp", 3]])},
        "g.xlsx --sheet all --size mini",
    ),
    "icons": (
        {"in/c.csv": "title,text,art\nElf,Add {G}.,a.png", "in/s/G.png": ART, "in/a.png": ART},
        "c.csv",
    ),
    "own template": (
        {"in/c.csv": "Card\nOwl", "in/t.svg": OWN, "in/logo.png": ART},
        "c.csv --template in/t.svg",
    ),
    "folder": (
        {
            **dict.fromkeys(["in/p/cups/1.png", "in/p/coins/2 x2.png", "in/p/redBack.png"], FACE),
            "l.txt": "3 1\n1 2",
        },
        "p --list l.txt",
    ),
    "pairs": (
        dict.fromkeys(["in/p/front/1.png", "in/p/front/2.png", "in/p/back/1.png", "in/p/back/2.png"], FACE),
        "p",
    ),
    "photos": ({"in/p/May.jpg": ART}, "p --template standard"),
}
if os.name == "nt":
    del INPUTS["table"]  # No file's name can hold a colon there.


@pytest.mark.parametrize("case", INPUTS)
def test_the_deck_file_builds_the_same_cards(case):
    files, command = INPUTS[case]
    name, *flags = [command] if ":" in command else command.split()
    given(files)
    messages(f"in/{name}", *flags, "-o", "bare")
    assert run("new", "game", "--from", f"in/{name}", *flags).exit_code == 0
    shutil.rmtree("in")
    Path("l.txt").unlink(missing_ok=True)
    assert [it for it in messages("game", "--strict")[0] if "art-cropped" not in it] == []
    [printed] = Path("bare").glob("*/*.pdf")
    found = json.loads(run("diff", printed, "game", "--format", "json").stdout)
    assert (found["print"], found["pull"]) == ({}, {})
    text = Path("game/deck.yaml").read_text(encoding="utf-8")
    jsonschema.validate(yaml.safe_load(text), json.loads(Path("game/deck.schema.json").read_bytes()))
    assert f"# Made from `{name}`" in text


@pytest.mark.parametrize(("folder", "source"), [(".", "c.csv"), (".", "p"), ("p", "p")])
def test_an_input_in_the_folder_stays_where_it_is(folder, source):
    write(Path(), {"c.csv": "Card\nOwl", "p/a.png": FACE})
    assert run("new", folder, "--from", source).exit_code == 0
    assert (cardgen.load(folder).copies, len([*Path().rglob("*.png"), *Path().rglob("*.csv")])) == (1, 2)


def test_nothing_is_overwritten_and_a_deck_file_is_no_input():
    write(Path(), {"c.csv": "Card\nOwl", "game/c.csv": "mine", "d/deck.yaml": "cards: [{title: A}]"})
    assert "already has `c.csv`" in run("new", "game", "--from", "c.csv").stderr
    assert "has a deck file already" in run("new", "game", "--from", "d").stderr
    assert "`--from` names none" in run("new", "game", "--size", "mini").stderr
    assert [path.read_bytes() for path in Path("game").iterdir()] == [b"mine"]


def test_a_link_brings_nothing_from_outside():
    write(Path(), {"p/a.png": FACE, "private.png": FACE})
    link(Path("p/b.png"), Path("private.png").resolve())
    run("new", "game", "--from", "p")
    assert [path.name for path in Path("game/p").iterdir()] == ["a.png"]
