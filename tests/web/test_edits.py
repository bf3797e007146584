"""Files change on the disk, and the server's state follows."""

import shutil
import threading

import pytest
import watchfiles

from cardgen import bundled
from cardgen.diagnostics import refusal
from cardgen.editing import reading
from cardgen.editing.reading import DeckReader
from cardgen.web import live_deck, session, watching
from tests.support import near, solid, template, write
from tests.web.serving import DUEL, FILES, codes, edit, fronts, serving, titles


def test_only_the_edited_card_and_its_sheet_get_new_pictures(folder, client):
    before = client.deck
    edit(folder / "deck.yaml", "cost: 1", "cost: 2")
    after = client.until(lambda deck: deck != before)
    assert [a != b for a, b in zip(fronts(before), fronts(after), strict=True)] == [False, True, False]
    assert [a != b for a, b in zip(before["pages"], after["pages"], strict=True)] == [
        True,
        False,
        False,
        False,
    ]


@pytest.mark.parametrize("setting", ["marks: outline", "margin: 8mm", "spacing: touching", "flip: short"])
def test_sheets_follow_the_print_settings(folder, client, setting):
    before = client.deck["pages"]
    edit(folder / "deck.yaml", "rules:", f"print: {{{setting}}}\nrules:")
    after = client.until(lambda deck: deck["pages"] != before)["pages"]
    assert not {page["key"] for page in before} & {page["key"] for page in after}


def test_edits_to_art_fonts_tables_and_templates_are_noticed(tmp_path):
    body = '<image href="art/a.png" x="-9" y="-9" width="198" height="198"/><text x="20" y="220">{{ title }}</text>'
    font = (bundled.FONTS / "Fredoka_400Regular.ttf").read_bytes()
    files = {
        "t.svg": template(body),
        "art/a.png": solid("red"),
        "fonts/f.ttf": font,
        "cards.csv": "title\nA\n",
    }
    write(
        tmp_path,
        {"deck.yaml": "template: t.svg\nback: none\nfonts: {text: fonts/f.ttf}\ncards: cards.csv", **files},
    )
    changes = {
        "art/a.png": solid("blue"),
        "fonts/f.ttf": (bundled.FONTS / "SourceSans3_400Regular.ttf").read_bytes(),
        "cards.csv": "title\nB\n",
        "t.svg": template(body.replace("220", "230")),
    }
    with serving(tmp_path) as client:
        seen = fronts(client.until())
        for name, content in changes.items():
            write(tmp_path, {name: content})
            seen += fronts(client.until(lambda deck: not deck["problems"] and fronts(deck)[0] not in seen))  # noqa: B023
        assert near(client.picture(seen[-1]).getpixel((100, 100)), (0, 0, 255))


def test_a_folder_of_pictures_gains_a_card(tmp_path):
    write(tmp_path, {"one.png": solid("red", (750, 1050))})
    with serving(tmp_path) as client:
        assert len(client.until()["cards"]) == 1
        write(tmp_path, {"two.png": solid("blue", (750, 1050))})
        client.until(lambda deck: len(deck["cards"]) == 2 and not deck["problems"])


def test_an_allowed_folder_is_watched_too(tmp_path):
    write(
        tmp_path,
        {"game/deck.yaml": "back: none\ncards: ../common/cards.csv", "common/cards.csv": "title\nA\n"},
    )
    with serving(tmp_path / "game", allow=[tmp_path / "common"]) as client:
        assert titles(client.until()) == ["A"]
        write(tmp_path, {"common/cards.csv": "title\nB\n"})
        client.until(lambda deck: titles(deck) == ["B"])


def test_saving_by_rename_works_more_than_once(folder, client):
    for title in ("Spark", "Blaze"):
        write(folder, {".deck.yaml.tmp": DUEL.replace("Fireball", title)})
        (folder / "deck.yaml").replace(folder / "deck.yaml~")
        (folder / ".deck.yaml.tmp").replace(folder / "deck.yaml")
        client.until(lambda deck: titles(deck)[0] == title and not deck["problems"])  # noqa: B023


def test_a_file_that_is_missing_mid_save_raises_no_alarm(folder, client, monkeypatch):
    monkeypatch.setattr(session, "_GRACE", 60)
    missed, real = threading.Event(), reading.open_deck

    def opening(source, options):
        if not source.exists():
            threading.Timer(0.3, missed.set).start()
        return real(source, options)

    monkeypatch.setattr(reading, "open_deck", opening)
    (folder / "deck.yaml").unlink()
    assert missed.wait(60)
    assert client.get("/state").json()["deck"]["problems"] == []
    write(folder, {"deck.yaml": DUEL.replace("Fireball", "Spark")})
    client.until(lambda deck: titles(deck)[0] == "Spark")


def test_a_broken_save_keeps_the_last_good_cards(folder, client):
    good = client.deck
    edit(folder / "deck.yaml", "title: Fireball", "title: Fire: ball")
    broken = client.until(codes)
    assert broken["stale"] and broken["cards"] == good["cards"]
    [problem] = broken["problems"]
    assert (problem["place"], problem["excerpt"]["parts"]) == ("deck.yaml:7", ["- title: ", "Fire", ": ball"])
    assert client.picture(fronts(broken)[0]).width == 200
    write(folder, FILES)
    client.until(lambda deck: deck == good)


@pytest.mark.parametrize(("encoding", "ending"), [("utf-16", "\r"), ("cp1252", "\r\n")])
def test_the_faulty_line_is_quoted_as_it_was_typed(folder, client, encoding, ending):
    write(folder, {"deck.yaml": DUEL.replace("Épée", "Épée: fine").replace("\n", ending).encode(encoding)})
    problems = client.until(lambda deck: "needs-quotes" in codes(deck))["problems"]
    assert problems[-1]["excerpt"] == {"line": 11, "parts": ["- title: ", "Épée", ": fine"]}


def test_a_broken_template_keeps_its_last_good_faces(folder, client):
    good = fronts(client.deck)
    edit(folder / "face.svg", "{{ title }}", "{{ title")
    broken = client.until(codes)
    assert [card["front"] for card in broken["cards"]] == [{"key": key, "kept": True} for key in good]
    assert "kept" not in broken["cards"][0]["back"]
    assert client.get("/pdf/cards").status == 422


@pytest.mark.parametrize("lost", ["deck.yaml", "face.svg", "."])
def test_what_is_deleted_is_missed_and_found_again(folder, client, lost):
    good = client.deck
    shutil.rmtree(folder) if lost == "." else (folder / lost).unlink()
    assert fronts(client.until(codes)) == fronts(good)
    write(folder, FILES)
    client.until(lambda deck: deck == good)
    edit(folder / "deck.yaml", "Fireball", "Spark")
    client.until(lambda deck: titles(deck)[0] == "Spark")


def test_a_locked_file_is_tried_again(folder, client, monkeypatch):
    def locked(*_):
        raise refusal("unreadable-file", None, "locked")

    monkeypatch.setattr(session, "_RETRY", 0.01)
    with monkeypatch.context() as patch:
        patch.setattr(reading, "open_deck", locked)
        edit(folder / "deck.yaml", "Fireball", "Spark")
        client.until(lambda deck: codes(deck) == ["unreadable-file"])
    client.until(lambda deck: titles(deck)[0] == "Spark")


def test_a_deck_may_be_broken_from_the_start(folder):
    write(folder, {"deck.yaml": "cards: ["})
    with serving(folder) as client:
        deck = client.until()
        assert codes(deck) and not deck["cards"] and not deck["stale"]
        assert client.get("/odds").status == client.get("/pdf/cards").status == 422
        write(folder, FILES)
        client.until(lambda deck: len(deck["cards"]) == 3 and not deck["problems"])


def test_a_fault_of_cardgens_own_is_shown_and_survived(folder, client, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(live_deck, "check_deck", lambda *_: 1 / 0)
        edit(folder / "deck.yaml", "Fireball", "Spark")
        client.until(lambda deck: codes(deck) == ["internal"])
    edit(folder / "deck.yaml", "Spark", "Blaze")
    client.until(lambda deck: titles(deck)[0] == "Blaze" and not deck["problems"])


def test_long_drawing_tells_its_progress_and_gives_way_to_a_newer_save(folder, monkeypatch):
    monkeypatch.setattr(session, "_SLOW", -1)
    told, shown, done = [], [], threading.Event()
    live = session.Session(
        live_deck.LiveDeck(DeckReader(folder / "deck.yaml")), lambda look: (shown.append(look), done.set())
    )

    def save_during_the_first_card():
        told.append(live.progress)
        if len(told) == 1:
            edit(folder / "deck.yaml", "Fireball", "Spark")
            assert live._dirty.wait(60)

    live.on_tick = save_during_the_first_card
    live.start()
    assert done.wait(60)
    live.stop()
    assert shown[0].proof.deck.cards[0].title == "Spark"
    assert told[0] == (1, 3) and (3, 3) in told


def test_in_a_crowded_folder_the_nearest_files_are_still_watched(folder, monkeypatch):
    monkeypatch.setattr(watching, "MOST_FOLDERS", 10)
    write(folder, {f"other/{n}/file.txt": "" for n in range(12)})
    notes, stop, changes = [], threading.Event(), []

    def changed():
        changes.append(1)
        if len(changes) == 1:
            edit(folder / "deck.yaml", "Fireball", "Spark")
        else:
            stop.set()

    watching.watch([folder], [], changed, notes.append, stop)
    assert [note.code for note in notes] == ["crowded-folder"]


def test_with_no_watches_to_spare_it_polls(folder, monkeypatch):
    real = watchfiles.watch

    def scarce(*paths, force_polling, **options):
        if not force_polling:
            raise OSError("OS file watch limit reached")
        return real(*paths, force_polling=True, poll_delay_ms=20, **options)

    monkeypatch.setattr(watchfiles, "watch", scarce)
    with serving(folder) as client:
        client.until()
        edit(folder / "deck.yaml", "Fireball", "Spark")
        client.until(lambda deck: titles(deck)[0] == "Spark")


@pytest.mark.parametrize(
    ("name", "matters"),
    [
        ("art/a.png", True),
        ("part.j2", True),
        ("theirs-cards.pdf", True),
        (".git/index", False),
        ("~$a.xlsx", False),
        (".a.yaml.swp", False),
    ],
)
def test_drafts_and_locks_are_no_edits(tmp_path, name, matters):
    root = tmp_path / "node_modules" / "game"
    assert watching.is_edit(str(root / name), [root]) == matters
