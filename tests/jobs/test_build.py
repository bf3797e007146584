"""What a cards PDF holds, through the public API."""

import inspect
import os
import subprocess
import sys

import pypdf
import pytest
from PIL import Image

import cardgen
from tests.support import encoded, pdf_text, write


def built(tmp_path, deck, files=None, **options):
    folder = write(tmp_path / "game", {"deck.yaml": deck, **(files or {})})
    return cardgen.build(folder, tmp_path / "out", **options).files[0]


def objects(pdf):
    reader = pypdf.PdfReader(pdf, strict=True)
    return [reader.get_object(number) for number in range(1, reader.trailer["/Size"])]


def test_values_print_as_typed(tmp_path):
    typed = ["R&D <Lab>", "{{ 7*7 }}", "No", "007", "1.10", "12:30", "Pay $5", "</text>", "#1"]
    cards = "".join(f"- title: '{text}'\n" if text[0] in "{#" else f"- title: {text}\n" for text in typed)
    printed = pdf_text(built(tmp_path, f"cards:\n{cards}", layout="fronts").read_bytes())
    assert [text for text in typed if text not in printed] == []


def test_two_builds_give_the_same_bytes(tmp_path):
    for seed in "12":
        command = [sys.executable, "-m", "cardgen", "build", "bumbling-bees", "-o", tmp_path / seed]
        subprocess.run(command, check=True, capture_output=True, env={**os.environ, "PYTHONHASHSEED": seed})
    first, second = (
        {path.name: path.read_bytes() for path in (tmp_path / seed).rglob("*.pdf")} for seed in "12"
    )
    assert first == second
    assert sorted(first) == ["bumbling-bees-cards.pdf", "bumbling-bees-rules.pdf"]
    assert sum(map(len, first.values())) < 2_000_000


def test_every_font_is_embedded(tmp_path):
    pdf = built(tmp_path, "cards: [{title: Tea, text: '**One** *two* three ⚔'}]")
    dictionaries = [item for item in objects(pdf) if isinstance(item, dict)]
    fonts = [item for item in dictionaries if item.get("/Type") == "/Font" and "/DescendantFonts" not in item]
    assert len(fonts) >= 5 and all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_a_picture_and_a_repeated_face_are_stored_once(tmp_path):
    photo = encoded(Image.effect_noise((900, 900), 40).convert("RGB"), "JPEG")
    deck = "cards:\n- {title: A, art: a.jpg, count: %d}\n- {title: B, art: copy.jpg}"

    def forms(count):
        pdf = built(tmp_path, deck % count, {"a.jpg": photo, "copy.jpg": photo})
        assert pdf.read_bytes().count(photo) == 1
        return sum(isinstance(item, dict) and item.get("/Subtype") == "/Form" for item in objects(pdf))

    assert forms(1) == forms(40)


@pytest.mark.parametrize(
    ("options", "duplex"),
    [
        ({}, "/DuplexFlipLongEdge"),
        ({"flip": "short"}, "/DuplexFlipShortEdge"),
        ({"backs": "last"}, "/Simplex"),
        ({"layout": "fronts"}, "/Simplex"),
        ({"layout": "fold"}, "/Simplex"),
    ],
)
def test_the_pdf_asks_for_actual_size_and_its_flip(tmp_path, options, duplex):
    wishes = pypdf.PdfReader(built(tmp_path, "cards: [{title: A}]", **options)).root_object[
        "/ViewerPreferences"
    ]
    assert (wishes["/PrintScaling"], wishes["/Duplex"]) == ("/None", duplex)


def test_load_check_and_build(tmp_path):
    deck = cardgen.load("bumbling-bees")
    assert (deck.name, deck.copies) == ("Bumbling Bees", 54)
    report = cardgen.check(deck, strict=True)
    assert report.ok and report.rules and all(rule.passed for rule in report.rules)
    result = cardgen.build(deck, tmp_path)
    assert (result.cards, result.sheets, result.files[0].name) == (54, 9, "bumbling-bees-cards.pdf")


def test_check_reports_what_load_and_build_raise(tmp_path):
    folder = write(tmp_path, {"deck.yaml": "cards:\n- title: A\n  cuont: 2"})
    report = cardgen.check(folder)
    assert not report.ok and report.diagnostics[0].place.line == 3
    for job in (cardgen.load, lambda deck: cardgen.build(deck, tmp_path / "out")):
        with pytest.raises(cardgen.DeckError) as failure:
            job(folder)
        assert failure.value.diagnostics[0] == report.diagnostics[0]


def test_the_released_api_is_all_there():
    """Add to these, but take nothing out: programs depend on it."""
    released = {
        "load": "deck allow sheet",
        "check": "deck strict",
        "build": "deck output paper layout flip backs spacing margin marks only since offset printer low_ink strict force",
        "Report": "name ok rules diagnostics",
        "Built": "files cards sheets diagnostics pull",
        "Diagnostic": "code severity place message hint cards",
        "Deck": "name credit cards kinds diagnostics",
        "Card": "id kind count fields place",
    }
    for name, arguments in released.items():
        assert set(arguments.split()) <= set(inspect.signature(getattr(cardgen, name)).parameters), name
