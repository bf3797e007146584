import json
from collections import Counter
from functools import cache
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from tests.export.samples import (
    BLACK,
    WHITE,
    at,
    attempt,
    card,
    contents,
    deck_of,
    exported,
    ink,
    picture,
    rim,
)


def objects(folder):
    return json.loads((folder / "game.json").read_text(encoding="utf-8"))["ObjectStates"]


def dealt(pile):
    """Each copy's id, front and back, looked up as the game does."""
    fetch = cache(lambda url: picture(url2pathname(urlsplit(url).path)))

    def cell(url, sheet, number):
        image, columns, rows = fetch(url), sheet["NumWidth"], sheet["NumHeight"]
        assert image.mode == "RGB" and max(image.size) <= 4096
        assert 2 <= columns <= 10 and 2 <= rows <= 7 and number < columns * rows
        assert image.width % columns == image.height % rows == 0
        width, height = image.width // columns, image.height // rows
        x, y = number % columns * width, number // columns * height
        return image.crop((x, y, x + width, y + height))

    copies = pile.get("ContainedObjects", [pile])
    assert pile["Name"] == ("DeckCustom" if len(copies) > 1 else "CardCustom")
    assert pile.get("DeckIDs", [pile.get("CardID")]) == [copy["CardID"] for copy in copies]
    for copy in copies:
        key, number = divmod(copy["CardID"], 100)
        sheet = pile["CustomDeck"][str(key)]
        assert sheet["BackIsHidden"]
        back = cell(sheet["BackURL"], sheet, number) if sheet["UniqueBack"] else fetch(sheet["BackURL"])
        yield copy["GMNotes"], cell(sheet["FaceURL"], sheet, number), back


def colours(pile):
    """The rim is all one colour only if the cell has no seam."""
    return [(name, *rim(front), *rim(back)) for name, front, back in dealt(pile)]


@pytest.mark.parametrize(("number", "sheets"), [(1, 1), (2, 1), (70, 1), (71, 2), (500, 8)])
def test_each_card_id_points_at_its_own_picture(tmp_path, monkeypatch, number, sheets):
    if number == 500:  # The same grids, with fewer pixels to draw.
        monkeypatch.setattr("cardgen.export.tabletop.tts.SHEET_PIXELS", 512)
    [pile] = objects(exported(deck_of(tmp_path, [card(n) for n in range(number)]), "tts"))
    assert list(pile["CustomDeck"]) == [str(key + 1) for key in range(sheets)]
    assert colours(pile) == [(f"card-{n + 1}", ink(n), ink(999)) for n in range(number)]


def test_copies_share_a_cell(tmp_path):
    cards = [card(1, count=80, title="Żuk <b>"), card(2, count=2), card(3, count=0), card(1, id="twin")]
    folder = exported(deck_of(tmp_path, cards), "tts")
    [pile] = objects(folder)
    assert Counter(pile["DeckIDs"]) == {100: 81, 101: 2}
    assert Counter(copy["Nickname"] for copy in pile["ContainedObjects"]) == {"#1": 80, "#2": 2, "#3": 1}
    _, front, _ = next(dealt(pile))
    assert (pile["Nickname"], front.size, at(front, 0.3, 0.3)) == ("Game", (750, 1050), BLACK)
    assert picture(folder / "game.png").size == (256, 256)


def test_backs_of_their_own_stay_in_one_pile(tmp_path, monkeypatch):
    monkeypatch.setattr("cardgen.export.tabletop.tts.SHEET_PIXELS", 512)
    backs = [*range(100, 172), 100, None]
    [pile] = objects(exported(deck_of(tmp_path, [card(n, back) for n, back in enumerate(backs)]), "tts"))
    assert [sheet["UniqueBack"] for sheet in pile["CustomDeck"].values()] == [True, True]
    assert colours(pile) == [
        (f"card-{n + 1}", ink(n), ink(back) if back else WHITE) for n, back in enumerate(backs)
    ]
    assert at(next(dealt(pile))[2], 0.3, 0.3) == BLACK, "a back is not mirrored"


def test_other_backs_and_shapes_make_other_piles(tmp_path):
    hexagon, token = {"shape": "hexagon", "size": "2in"}, {"shape": "circle", "size": "0.7in"}
    cards = [card(1), card(2, back=7), card(3), card(4, back=None), card(5, card={"size": "3.5x2.5in"})]
    cards += [
        card(6, card=hexagon, count=2),
        card(7, 7, card=token, count=9),
        card(8, 8, card=token, count=9),
    ]
    piles = objects(exported(deck_of(tmp_path, cards), "tts"))
    assert [colours(pile) for pile in piles] == [
        [("card-1", ink(1), ink(999)), ("card-3", ink(3), ink(999))],
        [("card-2", ink(2), ink(7))],
        [("card-4", ink(4), WHITE)],
        [("card-5", ink(5), ink(999))],
        [("card-6", ink(6), ink(999))] * 2,
        [("card-7", ink(7), ink(7))] * 9,
        [("card-8", ink(8), ink(8))] * 9,
    ]
    sheets = [entry for pile in piles for entry in pile["CustomDeck"].items()]
    assert [(key, sheet["Type"]) for key, sheet in sheets] == list(
        zip("1234567", (0, 0, 0, 0, 3, 4, 4), strict=True)
    )
    assert [next(dealt(pile))[1].size for pile in piles[3:6]] == [(1050, 750), (693, 600), (400, 400)]
    places = [pile["Transform"] for pile in piles]
    assert len({(place["posX"], place["posZ"]) for place in places}) == 7
    assert [place["posX"] for place in places[-3:]] == [15.4, 17.41, 18.61], "small pieces lie close"
    assert [place["rotZ"] for place in places[:3]] == [180, 180, 0], "a card without a back lies face up"
    assert places[5]["scaleX"] == piles[5]["ContainedObjects"][0]["Transform"]["scaleZ"] == 0.2


@pytest.mark.parametrize(
    ("typed", "base"),
    [
        ("https://example.org/cards", "https://example.org/cards/"),
        ("https://example.org/my cards/é%20/", "https://example.org/my%20cards/%C3%A9%20/"),
    ],
)
def test_the_base_url_leads_to_each_picture(tmp_path, typed, base):
    folder = exported(deck_of(tmp_path, [card(1)]), "tts", "--base-url", typed)
    sheet = objects(folder)[0]["CustomDeck"]["1"]
    assert {sheet["FaceURL"], sheet["BackURL"]} == {
        base + name for name in contents(folder) if "game" not in name
    }


@pytest.mark.parametrize(
    "typed", ["", "example.org/cards", "https://", "https://example.org/a?dl=1", "http://[x"]
)
def test_a_base_url_that_is_no_web_folder_is_refused(tmp_path, typed):
    result = attempt(deck_of(tmp_path, [card(1)]), "tts", "--base-url", typed)
    assert (result.exit_code, "error[usage]: `--base-url`" in result.stderr) == (2, True)


def test_only_a_changed_picture_gets_a_new_address(tmp_path):
    folder = tmp_path / "my games é"
    [before] = objects(exported(deck_of(folder, [card(1)]), "tts"))
    [after] = objects(output := exported(deck_of(folder, [card(2)]), "tts"))
    old, new = before["CustomDeck"]["1"], after["CustomDeck"]["1"]
    assert (old["FaceURL"] == new["FaceURL"], old["BackURL"] == new["BackURL"]) == (False, True)
    assert (len(contents(output)), colours(after)) == (4, [("card-1", ink(2), ink(999))])


def test_a_local_address_spells_the_path_as_it_is(tmp_path):
    [pile] = objects(exported(deck_of(tmp_path / "my games é" / "#1 %20", [card(1)]), "tts"))
    address = pile["CustomDeck"]["1"]["FaceURL"]
    assert address.startswith("file:///") and "/my games é/%231 %2520/out/game/tts/faces-" in address
    assert colours(pile) == [("card-1", ink(1), ink(999))]


def test_a_card_is_scaled_by_its_height_alone(tmp_path):
    cards = [card(n, card={"size": size}) for n, size in enumerate(("poker", "square", "1.75in"))]
    places = [pile["Transform"] for pile in objects(exported(deck_of(tmp_path, cards), "tts"))]
    assert [(place["scaleX"], place["scaleZ"]) for place in places] == [(1, 1), (1, 1), (0.5, 0.5)]
