import io
import zipfile

import pytest

import cardgen
from cardgen.storage import icon_set
from tests.online import certificate, internet  # noqa: F401
from tests.support import face_image, near, pdf_text, proof_of, run, write

SQUARE = '<path d="M0 0h512v512H0z"/>'
DECK = "name: Duel\nrulebook: rules.md\ncards:\n  - {title: Axe, text: Chop.}  # the first\n"


def icon(shapes):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512">{shapes}</svg>'


def archive(files=None):
    files = files or {
        "icons/first-hand/war-axe.svg": icon('<path fill="#000" d="M56 56h400v400H56z"/>'),
        "icons/first-hand/coin.svg": icon('<path d="M0 0L512 512H0z"/>'),
        "icons/other/war-axe.svg": icon(SQUARE + '<path fill="#fff" d="M9 9h99v99z"/>'),
        "icons/other/two-shapes.svg": icon('<path d="M1 1h9v9z"/><path d="M2 2h9v9z"/>'),
        "icons/license.txt": "words",
    }
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as made:
        for name, text in files.items():
            made.writestr(name, text)
    return buffer.getvalue()


@pytest.fixture
def deck(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDGEN_CONFIG_DIR", str(tmp_path / "settings"))
    write(tmp_path, {"set.zip": archive(), "duel/deck.yaml": DECK, "duel/rules.md": "# Duel\n\nChop first."})
    return tmp_path / "duel"


def install(deck):
    return run("icons", "install", deck.parent / "set.zip")


def test_the_set_is_installed_and_searched(deck):
    assert "cardgen icons install" in run("icons", "search", "axe").stderr
    assert install(deck).stdout.startswith("Installed 3 icons.")
    assert run("icons", "search", "AXE").stdout == "war-axe        First Hand\nwar-axe-other  Other\n"


def test_the_set_is_downloaded(deck, internet):  # noqa: F811
    assert "give that ZIP file" in run("icons", "install").stderr
    internet.pages["game-icons.net/archives/svg/zip/000000/transparent/game-icons.net.svg.zip"] = archive()
    assert run("icons", "install").exit_code == 0
    assert icon_set.search("coin") == ["coin"]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"no archive", "bad-icons"),
        (archive()[:200], "bad-icons"),
        (archive({"notes.txt": "a"}), "bad-icons"),
        (archive({"a/large.svg": " " * 60_000_000}), "limit"),
    ],
    ids=["text", "cut short", "no icons", "too large"],
)
def test_a_bad_archive_leaves_the_set_as_it_was(deck, data, code):
    install(deck)
    write(deck.parent, {"set.zip": data})
    assert f"error[{code}]" in install(deck).stderr
    assert len(icon_set.installed()) == 3


def test_an_added_icon_is_the_decks_own_and_takes_the_colour_around_it(deck, monkeypatch):
    install(deck)
    added = run("icons", "add", "war-axe", "coin", "war-axe", "--deck", deck).stdout
    assert [line.split()[2] for line in added.splitlines()] == ["{war-axe}", "{coin-2}", "{war-axe}"]
    assert "Did you mean `war-axe`" in run("icons", "add", "waraxe", "--deck", deck).stderr
    monkeypatch.setenv("CARDGEN_CONFIG_DIR", str(deck / "elsewhere"))
    picture = '<image href="{war-axe}" color="#c00" width="180" height="252"/>{# #}'
    text = (deck / "deck.yaml").read_text("utf-8")
    assert "# the first" in text
    write(
        deck, {"t.svg": f'<svg viewBox="0 0 180 252">{picture}</svg>', "deck.yaml": text + "template: t.svg"}
    )
    assert near(face_image(proof_of(deck)).getpixel((180, 252)), (204, 0, 0))


def test_the_authors_are_credited_wherever_the_cards_go(deck):
    install(deck)
    run("icons", "add", "war-axe", "war-axe-other", "--deck", deck)
    cardgen.build(deck, deck.parent / "out")
    run("export", deck, "--to", "release", "-o", deck.parent / "out", "--paper", "a4", "--low-ink")
    pdfs = list((deck.parent / "out").rglob("*.pdf"))
    assert len(pdfs) == 3
    for pdf in pdfs:
        text = " ".join(pdf_text(pdf.read_bytes()).split())
        assert "Icons made by First Hand, Other" in text
        assert "creativecommons.org/licenses/by/3.0" in text
