import io
import json
import uuid
import zipfile
from itertools import combinations

import pytest

from cardgen.model.geometry import Box
from tests.export.samples import WHITE, at, attempt, card, deck_of, exported, ink, picture


def room(folder):
    """The widgets by type, and the pictures by link."""
    with zipfile.ZipFile(folder / "game.pcio") as archive:
        assert archive.testzip() is None
        widgets = json.loads(archive.read("widgets.json"))
        names = [name for name in archive.namelist() if name.startswith("userassets/")]
        pictures = {f"package://{name}": picture(io.BytesIO(archive.read(name))) for name in names}
    assert len({widget["id"] for widget in widgets}) == len(widgets)
    assert len(pictures) == len(names)
    return {
        kind: [w for w in widgets if w["type"] == kind] for kind in {w["type"] for w in widgets}
    }, pictures


def test_every_copy_lies_in_its_pile_with_its_own_sides(tmp_path):
    cards = [card(1, count=3, title="Ace"), card(2), card(3, back=7, count=2), card(4, back=None)]
    widgets, pictures = room(exported(deck_of(tmp_path, cards), "pcio"))
    decks = {deck["id"]: deck for deck in widgets["cardDeck"]}
    piles = {holder["id"]: [] for holder in widgets["cardPile"]}
    for copy in sorted(widgets["card"], key=lambda copy: -copy["z"]):
        deck = decks[copy["deck"]]
        design = deck["cardTypes"][copy["cardType"]]
        fields = (deck[template]["objects"][0]["value"] for template in ("faceTemplate", "backTemplate"))
        sides = [at(pictures[design[field]], 0.5, 0.5) for field in fields]
        piles[copy["parent"]].append((design["label"], *sides, copy["faceup"]))
        assert (copy["parent"], copy["x"], copy["y"]) == (deck["parent"], deck["x"], deck["y"])
        assert uuid.UUID(copy["id"]).version == 4
    assert list(piles.values()) == [
        [("#1", ink(1), ink(999), False)] * 3 + [("#2", ink(2), ink(999), False)],
        [("#3", ink(3), ink(7), False)] * 2,
        [("#4", ink(4), WHITE, True)],
    ]
    assert (len(pictures), len(widgets["hand"])) == (7, 1)
    assert {(deck["cardWidth"], deck["cardHeight"]) for deck in decks.values()} == {(114, 160)}


def test_a_hexagon_is_cut_to_shape(tmp_path):
    deck = deck_of(tmp_path, [card(1)], card={"shape": "hexagon", "size": "3.5in"})
    widgets, pictures = room(exported(deck, "pcio"))
    [deck] = widgets["cardDeck"]
    image, face = pictures[deck["cardTypes"]["card-1"]["face"]], deck["faceTemplate"]
    assert (deck["cardWidth"], deck["cardHeight"], image.size) == (185, 160, (700, 606))
    assert (at(image, 0, 0)[3], at(image, 0.5, 0.5)) == (0, (*ink(1), 255))
    assert (face["includeRadius"], face["objects"][0]["color"]) == (False, "transparent")


def test_only_shapes_are_pieces_which_get_no_white_corners(tmp_path):
    shapes = ("rectangle", "hexagon", "circle")
    cards = [card(n, card={"shape": shape, "size": "1in"}) for n, shape in enumerate(shapes)]
    widgets, _ = room(exported(deck_of(tmp_path, cards), "pcio"))
    assert [deck.get("collectionType") for deck in widgets["cardDeck"]] == [None, "pieces", "pieces"]


@pytest.mark.parametrize(("number", "first"), [(11, "poker"), (36, "poker"), (8, "18x18in")])
def test_many_piles_lie_apart_on_the_table(tmp_path, monkeypatch, number, first):
    monkeypatch.setattr("cardgen.export.tabletop.pcio._MOST_PIXELS", 20)
    cards = [card(n, back=100 + n, kind=f"k{n}", card="poker" if n else first) for n in range(number)]
    widgets, _ = room(exported(deck_of(tmp_path, cards), "pcio"))
    boxes = [Box(*(holder[key] for key in Box._fields)) for holder in widgets["cardPile"]]
    assert len(boxes) == number
    assert all(box.right <= 1600 and box.bottom <= 820 for box in boxes)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_a_room_too_full_is_reported(tmp_path, monkeypatch):
    deck = deck_of(tmp_path, [card(1, count=1200)])
    result = attempt(deck, "pcio")
    assert (result.exit_code, "warning[crowded-room]: the room has 1,203 pieces" in result.stderr) == (
        0,
        True,
    )
    assert attempt(deck, "pcio", "--strict").exit_code == 1
    monkeypatch.setattr("cardgen.limits.ROOM_PICTURES", 1)
    assert "error[limit]: the room would have 2 pictures" in attempt(deck, "pcio").stderr
