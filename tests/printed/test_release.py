"""`export --to release`, read back as a player's PDF viewer would."""

import io
import re
import shlex
import zipfile
from collections import Counter

import pypdf
import pytest
from PIL import Image

import cardgen
from cardgen.impose import print_sets
from cardgen.impose.corrections import AppliedCorrection
from cardgen.jobs.proof import ProofCache
from cardgen.model.deck import Correction
from tests import manual
from tests.printed.probes import ARROW, SIDES, STEP, TEMPLATE, misses
from tests.printed.reading import pages_of
from tests.support import run, write

DECK = """
name: Probe <&>
version: "1.2"
languages: [de]
rulebook: rules.md
ignore: [untranslated]
print: {backs: last, flip: short}
template: probe.svg
back: probe.svg
kinds:
  coin: {number: 9, count: 4, card: {shape: circle, size: 1in}, print: {layout: fronts, paper: a3}}
  ship: {count: 3, for_each: {number: [1, 2, 3]}}
  board: {number: 10, card: 9x12in, back: none}
"""
NAMES = [
    f"probe{language}-{paper}{ink}.pdf"
    for language in ("", "-de")
    for ink in ("", "-low-ink")
    for paper in ("letter", "a4")
]


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """The deck, the release's folder, and how often the deck was drawn. The default printer drifts."""
    home, drawn, proof = tmp_path_factory.mktemp("release"), [], ProofCache.proof
    deck = write(home / "probe", {"deck.yaml": DECK, "probe.svg": TEMPLATE, "rules.md": "## Aim\n\nWin."})
    with pytest.MonkeyPatch.context() as patch:
        drift = AppliedCorrection(Correction((9, 9)))
        patch.setattr(
            print_sets, "correction_for", lambda *it: AppliedCorrection() if it[3] == "none" else drift
        )
        patch.setattr(ProofCache, "proof", lambda *args: drawn.append(1) or proof(*args))
        result = run("export", deck, "--to", "release", "-o", home / "out")
    assert result.exit_code == 0, result.stderr
    return deck, home / "out/probe/release", len(drawn)


def outline(reader):
    return {it.title: reader.get_destination_page_number(it) for it in reader.outline if isinstance(it, dict)}


def test_the_zip_holds_every_pdf_and_the_cover(release):
    _, folder, drawn = release
    with zipfile.ZipFile(folder / "probe.zip") as archive:
        assert archive.namelist() == [*NAMES, "cover.png"]
        assert all(archive.read(name) == (folder / name).read_bytes() for name in NAMES)
        assert Image.open(io.BytesIO(archive.read("cover.png"))).size == (1260, 1000)
    assert drawn == 4


@pytest.mark.parametrize("name", NAMES)
def test_each_pdf_has_every_copy_and_each_back_behind_its_front(release, name):
    pdf = (release[1] / name).read_bytes()
    pages, reader = pages_of(pdf), pypdf.PdfReader(io.BytesIO(pdf))
    assert {round(page.size[0]) for page in pages} == {595 if "a4" in name else 612}
    _, _, _, cards, boards, coins = outline(reader).values()
    assert (cards, boards, coins, len(pages)) == (4, 8, 10, 11)

    def copies(pages, side):
        fills = (shape.fill for page in pages for shape in page.shapes)
        return Counter(fill[0] // STEP for fill in fills if fill[1:] == (SIDES[side], ARROW))

    assert copies([*pages[cards:boards], *pages[coins:]], "front") == {1: 3, 2: 3, 3: 3, 9: 4}
    assert copies(pages[cards:], "back") == {1: 3, 2: 3, 3: 3}
    assert set(copies(pages[boards:coins], "front")) == {10}
    for at in range(cards, boards, 2):
        assert max(misses(pages[at], pages[at + 1], "long").values()) < 0.05
    assert re.search(r"5\W+8 2 .*9\W+10 2 .* 11 1 ", " ".join(reader.pages[1].extract_text().split()))


@pytest.mark.parametrize("name", NAMES)
def test_each_pdf_serves_as_since(release, name, tmp_path):
    deck, folder, _ = release
    flags = ["--low-ink"] * ("low-ink" in name) + ["--lang", "de"] * ("-de" in name)
    text = DECK.replace("count: 4", "count: 6")
    newer = write(tmp_path / "probe", {"deck.yaml": text, "probe.svg": TEMPLATE, "rules.md": "Win."})
    said = run("build", newer, "-o", tmp_path / "out", "--since", folder / name, *flags).stdout
    assert "a patch of 2 pieces on 1 " in said
    assert "Pull" not in said
    if not flags:
        assert cardgen.build(deck, tmp_path, since=folder / name).cards == 0


def test_a_pdf_in_another_language_names_the_flag_that_matches_it(release, tmp_path):
    deck, folder, _ = release
    said = run("build", deck, "-o", tmp_path, "--lang", "en", "--since", folder / "probe-de-a4.pdf").stdout
    assert "To match them, add --lang de." in said


def test_a_mat_that_only_one_paper_splits_is_told(tmp_path):
    deck = write(tmp_path / "g", {"deck.yaml": "cards: [{title: Mat, card: 8x10in}]"})
    said = run("export", deck, "--to", "release", "--low-ink", "-o", tmp_path).stderr
    assert re.findall(r"note\[split-piece\].* fit (\w+)", said) == ["A4"]


def test_the_bookmarks_and_the_cover_are_in_the_language(release):
    english, german = (pypdf.PdfReader(release[1] / name) for name in ("probe-a4.pdf", "probe-de-a4.pdf"))
    assert [*outline(english)] == ["Cover", "What to print", "Rules", "Cards", "Boards and mats", "Coin"]
    assert [*outline(german)][:4] == ["Titelseite", "Was zu drucken ist", "Regeln", "Karten"]
    cover = " ".join(english.pages[0].extract_text().split())
    assert all(words in cover for words in ("Probe <&>", "Version 1.2", "1 board"))


def test_the_manual_s_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "g", {"deck.yaml": "cards: [{title: A}]"})  # The bundled game takes too long.
    for command in re.findall(r"^\$ cardgen (.*)", manual.page("release.md"), re.MULTILINE):
        result = run(*shlex.split(command.replace("bumbling-bees", "g")))
        assert (result.exit_code, result.stderr) == (0, ""), command
    assert sorted(file.name for file in tmp_path.glob("folded/g/release/*.pdf")) == [
        "g-a4-low-ink.pdf",
        "g-a4.pdf",
    ]
