"""`cardgen diff` and `build --since`, as a designer uses them from week to week."""

import io
import json
import shutil
from pathlib import Path

import pypdf
import pytest
from pypdf.generic import DecodedStreamObject, NameObject

import cardgen
from tests.support import pdf_text, run, solid, template, write

FIRE = "- {title: Fire, text: Burn., count: 3, art: fire.png}"
ICE = "- {title: Ice, text: Freeze., count: 2, secret: weak}"
MUD = "- {title: Mud, text: Stick.}"
RELEASED = Path(__file__).parent / "format-1"


def deck(*cards, more=""):
    text = "\n".join(["name: Duel", "ignore: [unused-field]", more, "cards:", *cards])
    write(Path("duel"), {"deck.yaml": text})


def build(*flags, status=0):
    result = run("build", "duel", *flags)
    assert result.exit_code == status, result.stderr
    return result


def copies(name):
    text = pdf_text(Path(f"output/duel/duel-{name}.pdf").read_bytes())
    return {word: text.count(word) for word in ("Fire", "Ice", "Mud", "Wind") if word in text}


def diff(old="old.pdf", new="duel"):
    return json.loads(run("diff", old, new, "--format", "json").stdout)


@pytest.fixture(autouse=True)
def last_week(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(Path("duel"), {"fire.png": solid("red", (900, 900))})
    deck(FIRE, ICE, MUD)
    build()
    shutil.copy("output/duel/duel-cards.pdf", "old.pdf")


def test_diff_lists_each_sort_of_change():
    deck(FIRE.replace("Burn.", "Burn twice."), ICE.replace("2", "5"), "- {title: Wind}")
    assert run("diff", "old.pdf", "duel").stdout.splitlines() == [
        "Added (1)",
        "  card-wind: 1 copy",
        "Removed (1)",
        "  card-mud: 1 copy",
        "Changed (1)",
        "  card-fire: text",
        "      text: Burn. -> Burn twice.",
        "Recounted (1)",
        "  card-ice: 2 -> 5",
        "7 cards to print, 4 to pull from the box.",
    ]


def test_a_patch_has_only_the_copies_needed_and_serves_as_the_next_since():
    deck(FIRE.replace("Burn.", "Burn twice."), ICE.replace("2", "3"), "- {title: Wind}")
    told = build("--since", "old.pdf").stdout
    assert copies("patch") == {"Fire": 3, "Ice": 1, "Wind": 1}
    assert copies("cards") == {"Fire": 3, "Ice": 3, "Wind": 1}
    assert "Pull 4 old cards from the box:\n      3 x Fire (card-fire)\n      1 x Mud (card-mud)" in told
    patch = Path("output/duel/duel-patch.pdf")
    first = patch.read_bytes()
    assert diff(patch)["changes"] == []

    deck(FIRE.replace("Burn.", "Burn twice."), ICE.replace("2", "1"), "- {title: Wind, count: 2}")
    assert "2 x Ice" in build("--since", patch).stdout
    assert copies("patch-2") == {"Wind": 1}
    assert patch.read_bytes() == first


def test_order_paper_and_layout_change_nothing():
    deck(MUD, ICE, FIRE, more="print: {paper: a4, spacing: touching, layout: fold}\n# A comment")
    assert diff() == {"changes": [], "print": {}, "pull": {}, "old_look": {}}
    assert "no card needs printing" in build("--since", "old.pdf").stdout
    assert not Path("output/duel/duel-patch.pdf").exists()


def test_new_art_changes_only_the_look():
    write(Path("duel"), {"fire.png": solid("orange", (900, 900))})
    assert "card-fire: only the look (front)" in run("diff", "old.pdf", "duel").stdout
    assert diff()["print"] == diff()["pull"] == {"card-fire": 3}


def test_a_new_template_or_back_counts_but_a_back_that_is_not_printed_does_not():
    write(Path("duel"), {"t.svg": template('<text x="30" y="50">{{ title }}</text>')})
    deck(FIRE, ICE, MUD.replace("}", ", template: t.svg}"))
    assert diff()["print"] == {"card-mud": 1}
    deck(FIRE, ICE, MUD, more="back: back-stars")
    assert {tuple(change["look"]) for change in diff()["changes"]} == {("back",)}
    assert cardgen.build("duel", since="old.pdf").cards == 6
    assert cardgen.build("duel", since="old.pdf", layout="fronts").cards == 0


def test_a_change_that_does_not_show_is_told_but_not_printed():
    shutil.copytree("duel", "before")
    deck(FIRE, ICE.replace("weak", "strong"), MUD.replace("}", ", id: swamp}"))
    assert run("diff", "old.pdf", "duel").stdout == "No card differs.\n"
    assert run("diff", "before", "duel").stdout.splitlines()[1:] == [
        "  card-ice: secret; it looks the same",
        "      secret: weak -> strong",
        "  swamp: was card-mud; it looks the same",
        "0 cards to print, 0 to pull from the box.",
    ]


def test_a_field_that_is_not_on_the_card_is_not_in_the_pdf():
    record = pypdf.PdfReader("old.pdf").root_object["/CardgenRecord"].get_data()
    assert b"Freeze." in record and b"weak" not in record


def test_the_old_pdf_is_never_overwritten():
    deck(FIRE, ICE, MUD, "- {title: Wind}")
    told = build("--since", "output/duel/duel-cards.pdf").stdout
    assert Path("output/duel/duel-cards.pdf").read_bytes() == Path("old.pdf").read_bytes()
    assert "was left as it was" in told
    shutil.copy("old.pdf", "output/duel/duel-patch.pdf")
    build("--since", "output/duel/duel-patch.pdf")
    assert Path("output/duel/duel-patch.pdf").read_bytes() == Path("old.pdf").read_bytes()
    assert copies("patch-2") == {"Wind": 1}


def test_a_patch_of_some_cards_leaves_the_rest_for_later():
    deck(FIRE.replace("Burn.", "Scorch."), ICE.replace("Freeze.", "Chill."))
    built = cardgen.build("duel", since="old.pdf", only=["card-ice"])
    assert (built.cards, built.pull) == (2, {"card-ice": 2})
    assert copies("cards") == {"Fire": 3, "Ice": 2, "Mud": 1}
    later = diff(built.files[0])
    assert (later["print"], later["pull"]) == ({"card-fire": 3}, {"card-fire": 3, "card-mud": 1})


def test_two_decks_compare_even_with_a_broken_rule():
    shutil.copytree("duel", "before")
    deck(FIRE, ICE.replace("weak", "strong"), more="rules: {Six cards: {exactly: 6}}")
    assert "secret: weak -> strong" in run("diff", "before", "duel").stdout
    assert cardgen.build("duel", since="before", force=True).pull == {"card-mud": 1}


def test_low_ink_is_remembered():
    build("--low-ink")
    shutil.copy("output/duel/duel-cards.pdf", "old.pdf")
    assert diff()["changes"] == diff("duel", "old.pdf")["changes"] == []
    assert "were made with --low-ink" in build("--since", "old.pdf").stdout


def with_record(data):
    writer = pypdf.PdfWriter(clone_from="old.pdf")
    del writer.root_object["/CardgenRecord"]
    if data is not None:
        stream = DecodedStreamObject()
        stream.set_data(data)
        writer.root_object[NameObject("/CardgenRecord")] = writer._add_object(stream)
    writer.write(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (lambda: with_record(None), "error[no-record]: this PDF holds no record of its cards"),
        (lambda: with_record(b'{"format": 3}'), "error[newer-format]: this PDF's record has format 3"),
        (lambda: with_record(b'{"format": 1, "name": "", "cards": [3]}'), "error[bad-record]: the record"),
        (lambda: with_record(b"[" * 100_000), "error[bad-record]: the record inside this PDF is damaged"),
        (lambda: Path("old.pdf").read_bytes()[:3000], "error[bad-record]: this PDF is damaged or locked"),
        (lambda: b"", "error[bad-record]: this PDF is damaged or locked"),
    ],
)
def test_a_pdf_without_a_sound_record_is_refused(make, expected):
    Path("bad.pdf").write_bytes(make())
    assert build("--since", "bad.pdf", status=1).stderr.startswith(f"bad.pdf: {expected}")


def test_a_missing_pdf_is_wrong_usage():
    assert "there is no file `gone.pdf`" in build("--since", "gone.pdf", status=2).stderr


def test_the_record_survives_being_saved_by_another_program():
    pypdf.PdfWriter(clone_from="old.pdf").write("saved.pdf")
    assert diff("saved.pdf", "old.pdf") == diff("saved.pdf")
    assert diff("saved.pdf")["changes"] == []


def test_a_released_pdf_still_matches_its_deck():
    """If this fails, every user's next patch would reprint cards that did not change. Never remake the PDF."""
    shutil.copytree(RELEASED, "released")
    assert diff("released/printed.pdf", "released")["changes"] == []
    text = Path("released/deck.yaml").read_text(encoding="utf-8")
    write(Path("released"), {"deck.yaml": text.replace("count: 2", "count: 3")})
    assert diff("released/printed.pdf", "released")["print"] == {"card-lantern": 1}


def test_cards_of_one_title_are_told_apart_in_the_pull_list():
    deck("- {title: Imp, text: Bite.}", "- {title: Imp, text: Kick.}")
    build()
    deck("- {title: Imp, text: Bite.}")
    [line] = [
        line for line in build("--since", "output/duel/duel-cards.pdf").stdout.splitlines() if " x " in line
    ]
    assert line.endswith(", Kick.")


def test_a_patch_that_is_no_longer_needed_is_pointed_out():
    deck(FIRE, ICE, MUD, "- {title: Wind}")
    build("--since", "old.pdf")
    deck(FIRE, ICE, MUD)
    assert "duel-patch.pdf is from an earlier build" in build("--since", "old.pdf").stdout


@pytest.mark.parametrize("old", ["old.pdf", "output/duel/duel-cards.pdf"])
def test_a_round_that_only_pulls_is_not_repeated(old):
    deck(FIRE.replace("3", "1"), ICE, MUD)
    told, record = build("--since", old).stdout, Path("output/duel/duel-record.pdf")
    assert "2 x Fire" in told and told.endswith(f"After pulling, your next --since is {record}\n")
    assert "nothing to print" in pdf_text(record.read_bytes())
    assert "do not pull" not in told and "do not pull them again" in build("--since", old).stdout
    again = build("--since", record).stdout
    assert (
        "Pull" not in again
        and "earlier build" not in again
        and again.endswith(f"Your next --since is {record}\n")
    )
    deck(FIRE, ICE, MUD)
    built = cardgen.build("duel", since=record)
    assert (built.cards, built.pull, built.next_since) == (2, {}, built.files[0])


def test_a_rules_pdf_that_is_no_longer_made_is_pointed_out():
    write(Path("duel"), {"rules.md": "# Duel\n\nPlay a card."})
    deck(FIRE, more="rulebook: rules.md")
    assert "earlier build" not in build().stdout
    deck(FIRE)
    Path("duel/rules.md").unlink()
    write(Path("output/duel"), {"my-rules.pdf": b""})
    [line] = [line for line in build().stdout.splitlines() if "earlier build" in line]
    assert "duel-rules.pdf" in line


def test_tokens_are_counted_as_pieces():
    deck(FIRE, ICE, MUD, "- {title: Gold, count: 4, template: token, card: {shape: circle, size: 1in}}")
    assert "Duel: 10 pieces on" in build().stdout
    assert "10 pieces, 4 different." in run("list", "duel").stdout
    assert "4 pieces to print" in run("diff", "old.pdf", "duel").stdout
