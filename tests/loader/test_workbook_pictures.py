"""Pictures in a workbook's cells, and floating over its rows."""

import io

import pytest
from openpyxl.drawing.image import Image
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor

import cardgen
from cardgen import limits
from cardgen.editing import converting
from cardgen.editing.editor import Editor
from cardgen.jobs.decks import open_deck
from cardgen.jobs.proof import ProofCache
from cardgen.model.drawing import digest_of
from cardgen.storage.deck_folder import read_bytes
from tests.loader.views import assert_told, printed
from tests.loader.workbook_files import ods, ods_row, unzipped, xlsx, zipped
from tests.support import encoded, run, solid, write

COLORS = {color: encoded(solid(color), "PNG") for color in ("red", "blue", "green")}
CARDS = [["Wolf", "Howl at the moon."], ["Bear", "Sleep all winter."], ["Fox", "Steal a hen."]]


def floating(third, *pictures, above=()):
    """Each picture is a colour and an anchor."""

    def add(book):
        for color, anchor in pictures:
            book.active.add_image(Image(io.BytesIO(COLORS[color])), anchor)

    return xlsx([*above, ["Title", "Text", third], *CARDS], add)


def in_cells(third="Picture", cells=("C2", "C3")):
    """Blue, then red. No two of the lists on the way to a picture have the same order."""

    def mark(book):
        for cell, error in zip(cells, ("#REF!", "#NUM!"), strict=False):
            book.active[cell] = error

    def links(targets):
        items = (f'<Relationship Id="{kind}" Type="x/{kind}" Target="{to}"/>' for kind, to in targets.items())
        return "".join(items) + "</Relationships>"

    parts = {
        name: data.decode() for name, data in unzipped(xlsx([["Title", "Text", third], *CARDS], mark)).items()
    }
    sheet, listed = "xl/worksheets/sheet1.xml", "xl/_rels/workbook.xml.rels"
    for number, error in enumerate(("#REF!", "#NUM!"), 1):
        parts[sheet] = parts[sheet].replace(f"><v>{error}", f' vm="{number}"><v>#VALUE!')
    rich = {
        "sheetMetadata": '<m><metadataTypes><metadataType name="XLDAPR"/><metadataType name="XLRICHVALUE"/>'
        '</metadataTypes><futureMetadata name="XLRICHVALUE"><bk><rvb i="0"/></bk><bk><rvb i="1"/></bk>'
        '</futureMetadata><valueMetadata><bk><rc t="2" v="1"/></bk><bk><rc t="2" v="0"/></bk></valueMetadata></m>',
        "rdRichValue": '<d><rv s="0"><v>5</v><v>1</v></rv><rv s="0"><v>5</v><v>0</v></rv></d>',
        "rdRichValueStructure": '<d><s><k n="CalcOrigin"/><k n="_rvRel:LocalImageIdentifier"/></s></d>',
        "richValueRel": '<d xmlns:r="r"><rel r:id="blue"/><rel r:id="red"/></d>',
    }
    parts[listed] = parts[listed].replace("</Relationships>", links({it: f"{it}.xml" for it in rich}))
    parts["xl/_rels/richValueRel.xml.rels"] = "<Relationships>" + links(
        {it: f"media/{it}.png" for it in COLORS}
    )
    media = {f"xl/media/{color}.png": data for color, data in COLORS.items()}
    return zipped(parts | media | {f"xl/{name}.xml": text for name, text in rich.items()})


def art(deck):
    """The colour of each card's art."""
    names = {data: color for color, data in COLORS.items()}
    return [
        it and names[read_bytes(deck.folder.find(it, None, "picture"), None)] for it in printed(deck, "art")
    ]


JUTTING = TwoCellAnchor("twoCell", AnchorMarker(1, 590_000, 1, 180_000), AnchorMarker(2, 500_000, 2, 170_000))
FRAME = (
    '<table:table-cell><d:frame xmlns:d="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0">'
    '<d:image xmlns:x="http://www.w3.org/1999/xlink" x:href="Pictures/1.png"/></d:frame></table:table-cell>'
)
ODS = ods(ods_row("Title", "Text", "Art"), ods_row(*CARDS[0]), ods_row(*CARDS[1], FRAME))
BOOKS = {
    "in cells": (in_cells(), ["blue", "red", ""]),
    "in cells without a header": (in_cells(None), ["blue", "red", ""]),
    "alone under its header": (floating("Art", ("red", "C3")), ["", "red", ""]),
    "under any header": (floating("Bild", ("red", "C2"), ("blue", "C4")), ["red", "", "blue"]),
    "beside the table": (floating(None, ("red", "E2"), ("blue", "E4")), ["red", "", "blue"]),
    "over the words": (floating(None, ("red", "A2"), ("blue", "B3")), ["red", "blue", ""]),
    "jutting out of its cell": (floating("Art", ("red", JUTTING)), ["", "red", ""]),
    "ods": (zipped(unzipped(ODS) | {"Pictures/1.png": COLORS["red"]}), ["", "red"]),
}


@pytest.mark.parametrize("name", BOOKS)
def test_pictures_are_the_art_with_and_without_a_deck_file(load, folder, name):
    book, expected = BOOKS[name]
    assert art(load(book, "a.xlsx")) == expected
    assert art(cardgen.load(folder / "a.xlsx")) == expected


def test_a_table_without_a_header_has_its_pictures_too(folder):
    def add(book):
        for color, anchor in (("red", "C1"), ("blue", "C2")):
            book.active.add_image(Image(io.BytesIO(COLORS[color])), anchor)

    assert art(cardgen.load(write(folder, {"a.xlsx": xlsx(CARDS, add)}) / "a.xlsx")) == ["red", "blue", ""]


@pytest.mark.parametrize(("anchor", "place"), [("A1", "1:1"), ("F3", "3:6"), ("C3", "3:3"), ("A20", "20:1")])
def test_a_logo_is_left_out_with_a_note(read, anchor, place):
    deck, problems = read(floating("Notes", ("red", anchor), above=[["My game"]]), "a.xlsx")
    assert art(deck) == ["", "", ""]
    told = [it for it in problems if it.code != "row-skipped"]
    assert_told(told, f"{place} note[missing-picture] this picture belongs to no card")


def test_a_picture_among_words_is_an_error(read):
    assert_told(
        read(in_cells(cells=["B3"]), "a.xlsx")[1], "3:2 error[bad-cell] this picture is in a column for"
    )


def test_pictures_count_towards_the_workbooks_limit(read, monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", 100_000)
    book = zipped(unzipped(in_cells()) | {"xl/media/red.png": bytes(100_000)})
    assert_told(read(book, "a.xlsx")[1], "0:0 error[limit] the workbook unpacks past")


def test_a_new_deck_draws_them_and_follows_a_change(folder):
    def drawn():
        proof = cache.proof(open_deck(folder / "new"))
        slots = proof.faces["card-wolf", "front"].slots
        return [it.picture.digest for slot in slots if slot.source.endswith(".png") for it in slot.insets]

    write(folder, {"a.xlsx": floating("Image", ("red", "C2"))})
    assert run("new", folder / "new", "--from", folder / "a.xlsx").exit_code == 0
    cache = ProofCache()
    assert drawn() == [digest_of(COLORS["red"])]
    write(folder, {"new/a.xlsx": floating("Image", ("blue", "C2"))})
    assert drawn() == [digest_of(COLORS["blue"])]


@pytest.mark.parametrize("header", ["Art", "Picture", None])
def test_turning_it_into_csv_unpacks_the_pictures(folder, header):
    editor = Editor(write(folder, {"deck.yaml": "cards: a.xlsx", "a.xlsx": in_cells(header)}) / "deck.yaml")
    converting.to_csv(editor)
    (folder / "a.xlsx").unlink()
    deck = cardgen.load(folder)
    assert (art(deck), printed(deck, "art")) == (["blue", "red", ""], ["a-art/1.png", "a-art/2.png", ""])
