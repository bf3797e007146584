"""What the release at commit 7ab38c9 offers, which every later one must keep.

That release wrote `7ab38c9/output` and `7ab38c9/settings`, so they must never be made anew. These tests use
only the command and the public API, and need no change when the code behind them moves.
"""

import inspect
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageChops

import cardgen

RELEASED = Path(__file__).parent / "7ab38c9"
DECKS = ("duel", "tiles", "scans")
PRINTING = "--paper --layout --flip --backs --spacing --margin --offset --printer --low-ink"
WRITING = "-o --output --only --strict --force --allow --sheet"
FLAGS = {
    "build": f"{PRINTING} {WRITING} --marks --since",
    "export": f"{PRINTING} {WRITING} --to --bleed --dpi --transparent --base-url --stock --thickness",
    "check": "--format --strict --allow --sheet",
    "list": "--format --allow --sheet",
    "new": "--from",
    "preview": "--port --no-open --allow --sheet",
    "calibrate": "-o --output --paper --flip --printer --readings --proof --list --use --forget",
    "odds": "--of --hand --draws --from --except --format --allow --sheet",
    "diff": "--format --allow --sheet",
}
CHOICES = {
    "export": "svg png pdf gamecrafter mpc tts pcio cut box plain glued sleeved",
    "check": "text json github",
    "list": "table json csv",
    "odds": "table json",
    "diff": "text json",
}


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED, tmp_path / "copy"))


def command(*args, status=0):
    done = subprocess.run(
        [sys.executable, "-Xutf8", "-m", "cardgen", *args], capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == status, done.stderr
    return done.stdout


def as_json(*args, status=0):
    return json.loads(command(*args, "--format", "json", status=status))


def edit(file, old, new):
    text = Path(file).read_text(encoding="utf-8")
    assert old in text
    Path(file).write_text(text.replace(old, new), encoding="utf-8")


def differing(one, other):
    """The share of pixels that are plainly of another colour. Smoothing may differ between versions."""
    assert one.size == other.size
    channels = ImageChops.difference(one.convert("RGB"), other.convert("RGB")).split()
    return max(sum(channel.histogram()[64:]) for channel in channels) / (one.width * one.height)


def pages(pdf, finer=1):
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.render(scale=1.5 * finer).to_pil().reduce(finer) for page in document]


@pytest.mark.parametrize("name", FLAGS)
def test_flags(name):
    offered = set(re.findall(r"[\w-]+", command(name, "--help")))
    assert {*FLAGS[name].split(), *CHOICES.get(name, "").split(), "-h", "--help"} <= offered


def test_exit_statuses():
    assert command("--version").startswith("cardgen ")
    command("check", "decks/duel", "--strict")
    command("build", "no-such-deck", status=2)
    edit("decks/duel/deck.yaml", "exactly: 8", "exactly: 9")
    command("build", "decks/duel", status=1)
    command("build", "decks/duel", "--force")


def test_api_arguments():
    printing = [
        "paper",
        "layout",
        "flip",
        "backs",
        "spacing",
        "margin",
        "marks",
        "since",
        "offset",
        "printer",
    ]
    released = {
        cardgen.load: (["deck"], {"allow": (), "sheet": None}),
        cardgen.check: (["deck"], {"strict": False}),
        cardgen.build: (
            ["deck", "output"],
            {"output": "output", "only": (), "low_ink": False, "strict": False, "force": False}
            | dict.fromkeys(printing),
        ),
    }
    for function, (first, defaults) in released.items():
        parameters = inspect.signature(function).parameters
        assert list(parameters)[: len(first)] == first
        assert {name: parameters[name].default for name in defaults} == defaults
        assert [name for name, it in parameters.items() if it.default is it.empty] == ["deck"]


def test_api_results():
    deck = cardgen.load("decks/duel")
    assert isinstance(deck, cardgen.Deck)
    assert (deck.name, deck.credit, deck.kinds) == ("Duel", "The cardgen tests", ("spell", "well"))
    assert (deck.copies, deck.diagnostics) == (8, ())
    card = deck.cards[1]
    assert isinstance(card, cardgen.Card)
    assert (card.id, card.kind, card.count, card.title) == ("spell-epee", "spell", 1, "Épée")
    assert (card.fields["cost"], str(card.fields["cost"])) == (1, "01")
    assert (card.place.file.name, card.place.line, card.place.column) == ("spells.csv", 3, 1)
    report = cardgen.check(deck, strict=True)
    assert isinstance(report, cardgen.Report)
    assert (report.name, report.ok, report.diagnostics) == ("Duel", True, ())
    rule = report.rules[0]
    assert (rule.sentence, rule.passed, rule.place.line) == ("There are eight cards", True, 20)
    assert "8" in rule.found
    built = cardgen.build(deck, "new", paper="a4", spacing="touching", only=["well"])
    assert isinstance(built, cardgen.Built)
    assert built.files == (Path("new/duel/duel-cards.pdf"),)
    assert (built.cards, built.sheets, built.diagnostics, built.pull) == (4, 1, (), {})


def test_api_errors():
    edit("decks/duel/spells.csv", "Block one attack.", "Pay {sparc}.")
    with pytest.raises(cardgen.DeckError) as raised:
        cardgen.build("decks/duel")
    [problem] = raised.value.diagnostics
    assert isinstance(problem, cardgen.Diagnostic)
    assert (problem.code, problem.severity, problem.cards) == ("unknown-icon", "error", ("spell-epee",))
    assert ("{sparc}" in problem.message, "{spark}" in problem.hint, problem.place.line) == (True, True, 3)


def test_json_of_check():
    edit("decks/duel/deck.yaml", "exactly: 8", "exactly: 9")
    [report] = as_json("check", "decks/duel", status=1)
    place = {"file", "line", "column"}
    assert (report["deck"], report["name"], report["ok"]) == ("decks/duel/deck.yaml", "Duel", False)
    assert report["rules"][0].keys() >= {"rule", "ok", "found", *place}
    [problem] = report["diagnostics"]
    assert problem.keys() >= {"code", "severity", "message", "hint", "cards", "related", *place}
    assert problem["related"][0].keys() >= {"message", *place}


def test_json_and_csv_of_list():
    fields = {"color": "tide", "depth": 2, "title": "Well 2", "text": "Gain 2 {spark}."}
    card = {"id": "well-well-2", "kind": "well", "count": 2, "fields": fields}
    assert as_json("list", "decks/duel")[3].items() >= card.items()
    header = command("list", "decks/duel", "--format", "csv").splitlines()[0]
    # The changelog has the upgrade step: a table with accents starts with a mark, for Excel.
    assert header.removeprefix("\ufeff") == "id,kind,count,color,name,text,cost,art,title,depth"


def test_a_table_by_itself_keeps_its_ids_and_field_names():
    [first, _] = as_json("list", "decks/duel/spells.csv")
    assert (first["id"], first["kind"], first["count"]) == ("card-fireball", "card", 3)
    fields = {"name": "Fireball", "title": "Fireball", "mana_cost": 3, "art": "art/sky.png"}
    assert first["fields"].items() >= fields.items()


def test_json_of_odds():
    odds = as_json("odds", "decks/duel", "--of", "spell", "--hand", "1")
    assert odds.keys() >= {"name", "pile", "copies", "answer", "charts"}
    assert (odds["answer"]["chance"], odds["answer"]["exact"]) == (0.5, "1/2")
    assert odds["charts"][0].keys() >= {"title", "note", "bars"}
    assert odds["charts"][0]["bars"][0].keys() >= {"label", "chance", "exact", "copies", "asked"}


def test_json_of_diff():
    edit("decks/duel/spells.csv", "Block one", "Block any")
    found = as_json("diff", "output/duel/duel-cards.pdf", "decks/duel")
    assert (found["print"], found["pull"]) == ({"spell-epee": 1}, {"spell-epee": 1})
    [change] = found["changes"]
    assert change.keys() >= {"id", "old_id", "what", "fields", "look", "old_count", "new_count"}
    assert change["fields"] == ["text"]


@pytest.mark.parametrize("name", DECKS)
def test_faces_and_sheets_look_as_they_did(name):
    command("export", f"decks/{name}", "--to", "png", "--bleed", "--dpi", "100", "--strict", "-o", "new")
    faces = sorted(Path("output").glob(f"{name}/png/*/*.png"))
    assert len(faces) >= 2
    for face in faces:
        with Image.open(face) as old, Image.open("new" / face.relative_to("output")) as new:
            assert differing(old, new) < 0.001, face
    [pdf] = cardgen.build(f"decks/{name}", "new", strict=True).files
    before, now = list(pages(f"output/{name}/{name}-cards.pdf")), list(pages(pdf))
    if name == "tiles":  # Its sizes share a sheet.
        assert len(now) < len(before)
    else:
        assert max(differing(old, new) for old, new in zip(before, now, strict=True)) < 0.002


@pytest.mark.parametrize("name", DECKS)
def test_a_printed_pdf_needs_no_reprint(name):
    built = cardgen.build(f"decks/{name}", "new", since=f"output/{name}/{name}-cards.pdf")
    assert (built.cards, built.pull) == (0, {})


def test_a_saved_printer_still_corrects(monkeypatch):
    def sheets(**options):
        return cardgen.build("decks/duel", "new", paper="a4", **options).files[0].read_bytes()

    by_hand, plain = sheets(offset="-9mm,8mm"), sheets()
    monkeypatch.setitem(os.environ, "CARDGEN_CONFIG_DIR", "settings")
    assert sheets() == sheets(printer="study") == by_hand != plain


def test_an_export_folder_is_still_known():
    folder = Path("output/duel/png")
    (folder / "mine.txt").write_text("Keep this.", encoding="utf-8")
    edit("decks/duel/spells.csv", "Fireball", "Comet")
    command("export", "decks/duel", "--to", "png")
    fronts = sorted(path.stem for path in folder.glob("fronts/*"))
    assert fronts == ["spell-comet", "spell-epee", "well-well-1", "well-well-2"]
    assert ((folder / "mine.txt").exists(), (folder / "kept").exists()) == (True, False)
