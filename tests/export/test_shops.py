import csv
import re
from xml.etree import ElementTree

import numpy
import pytest
from PIL import Image, ImageOps

from cardgen import load
from cardgen.export.shops import GAME_CRAFTER, MAKE_PLAYING_CARDS
from cardgen.model.geometry import FLATS, INCH, CardFormat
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
from tests.support import near, solid, template


def table(folder):
    with (folder / "cards.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def first_front(folder):
    return picture(folder / table(folder)[0]["front"])


@pytest.mark.parametrize(
    ("shop", "size", "pixels", "inches"),
    [
        ("gamecrafter", {"size": "poker"}, (825, 1125), (2.5, 3.5)),
        ("gamecrafter", {"size": "poker", "bleed": "0"}, (825, 1125), (2.5, 3.5)),
        ("gamecrafter", {"size": "trading", "bleed": "2mm"}, (825, 1125), (2.48, 3.465)),
        ("gamecrafter", {"size": "bridge"}, (750, 1125), (2.25, 3.5)),
        ("gamecrafter", {"size": "tarot"}, (900, 1500), (2.75, 4.75)),
        ("gamecrafter", {"size": "mini"}, (600, 825), (1.75, 2.5)),
        ("gamecrafter", {"size": "square"}, (1125, 1125), (3.5, 3.5)),
        ("gamecrafter", {"size": "jumbo"}, (1125, 1725), (3.5, 5.5)),
        ("gamecrafter", {"shape": "hexagon", "size": "3.25in"}, (1200, 1050), (3.753, 3.25)),
        ("gamecrafter", {"shape": "circle", "size": "1in", "bleed": "1mm"}, (375, 375), (1, 1)),
        ("gamecrafter", {"shape": "hexagon", "size": "1.75in"}, (675, 600), (2.021, 1.75)),
        ("gamecrafter", {"shape": "hexagon", "size": "2.2in"}, (825, 750), (2.54, 2.2)),
        ("gamecrafter", {"shape": "circle", "size": "3.5in"}, (1125, 1125), (3.5, 3.5)),
        ("gamecrafter", {"shape": "circle", "size": "1.25in"}, (450, 450), (1.25, 1.25)),
        ("gamecrafter", {"size": "70mm"}, (900, 900), (2.756, 2.756)),
        ("gamecrafter", {"size": "52x87mm"}, (750, 1125), (2.047, 3.425)),
        ("mpc", {"size": "poker", "bleed": "1/4in"}, (822, 1122), (2.5, 3.5)),
        ("mpc", {"size": "trading"}, (816, 1110), (2.48, 3.465)),
    ],
)
def test_the_card_lies_at_true_size_in_the_middle_of_the_shops_canvas(tmp_path, shop, size, pixels, inches):
    image = first_front(exported(deck_of(tmp_path, [card(1)], card=size), shop))
    assert (image.size, image.mode, rim(image)) == (pixels, "RGB", {ink(1)})
    assert image.info["dpi"] == pytest.approx((300, 300), abs=0.02)
    rows, columns = numpy.nonzero(numpy.asarray(image).sum(axis=2) == 0)
    for found, canvas, trim in zip((columns, rows), pixels, inches, strict=True):
        wanted = [canvas / 2 + (share - 0.5) * trim * 300 for share in (0.25, 0.35)]
        assert [found.min(), found.max() + 1] == pytest.approx(wanted, abs=1.1)


def test_the_table_has_each_quantity_and_back(tmp_path):
    cards = [card(1, count=3), card(2), card(3, back=7), card(4, back=8), card(5, back=8), card(6, back=None)]
    folder = exported(deck_of(tmp_path, [*cards, card(9, card={"size": "mini"})]), "gamecrafter")
    rows = table(folder)
    assert [(row["id"], row["quantity"], row["back"]) for row in rows] == [
        ("card-1", "3", "poker/backs/back.png"),
        ("card-2", "1", "poker/backs/back.png"),
        ("card-3", "1", "poker/backs/card-3.png"),
        ("card-4", "1", "poker/backs/back-2.png"),
        ("card-5", "1", "poker/backs/back-2.png"),
        ("card-6", "1", "poker/backs/blank.png"),
        ("card-7", "1", "mini/backs/card-7.png"),
    ]
    assert set(contents(folder)) == {"cards.csv", *(row[side] for row in rows for side in ("front", "back"))}
    fronts, backs = ([rim(picture(folder / row[side])) for row in rows] for side in ("front", "back"))
    assert fronts == [{ink(n)} for n in (1, 2, 3, 4, 5, 6, 9)]
    assert backs == [{color} for color in (*map(ink, (999, 999, 7, 8, 8)), WHITE, ink(999))]


def test_names_stay_apart_on_a_case_blind_disk(tmp_path):
    cards = [card(1, back=11, id="Back"), card(2), card(3), card(4, back=12, id="BLANK"), card(5, back=None)]
    folder = exported(deck_of(tmp_path, cards, card={"size": "mini"}), "mpc")
    assert len({name.lower() for name in contents(folder)}) == 5 + 4 + 1
    backs = [at(picture(folder / row["back"]), 0.5, 0.5) for row in table(folder)]
    assert backs == [ink(11), ink(999), ink(999), ink(12), WHITE]


def test_a_title_starts_no_formula(tmp_path):
    cards = [card(1, title='=SUM(1,"2")'), card(2, title="Żuk,\nor not")]
    folder = exported(deck_of(tmp_path, cards, template="standard"), "mpc")
    assert [row["title"] for row in table(folder)] == ['\'=SUM(1,"2")', "Żuk, or not"]


def test_a_landscape_card_reads_on_both_sides_when_turned_over(tmp_path):
    folder = exported(deck_of(tmp_path, [card(1)], card={"size": "3.5x2.5in"}), "mpc")
    front, back = (picture(folder / table(folder)[0][side]) for side in ("front", "back"))
    assert front.size == back.size == (822, 1122)
    # Hold the printed card with its front upright, and turn it over from left to right.
    through_the_card = ImageOps.mirror(back).rotate(90, expand=True)
    assert at(front.rotate(90, expand=True), 0.31, 0.31) == BLACK
    assert at(ImageOps.mirror(through_the_card), 0.31, 0.31) == BLACK


def test_a_template_is_drawn_with_the_shops_bleed(tmp_path):
    body = (
        '<rect x="-99" y="-99" width="999" height="999" fill="{{ "lime" if card.bleed >= 9 else "red" }}"/>'
    )
    deck = deck_of(tmp_path, [card(1)], {"front.svg": template(body)}, card={"bleed": "1mm"})
    assert rim(first_front(exported(deck, "gamecrafter"))) == {(0, 255, 0)}


def test_colour_that_stops_short_of_the_canvas_is_carried_on(tmp_path):
    body = '<path d="M-5-5H90V257H-5Z" fill="red"/><path d="M90-5H185V257H90Z" fill="blue"/>{# #}'
    deck = deck_of(tmp_path, [card(1)], {"front.svg": template(body)}, card={"bleed": "5pt"})
    assert attempt(deck, "gamecrafter").exit_code == 0
    image = first_front(tmp_path / "out/game/gamecrafter")
    assert {at(image, x, y) for x in (0, 0.45) for y in (0, 0.5, 1)} == {(255, 0, 0)}
    assert {at(image, x, y) for x in (0.55, 1) for y in (0, 0.5, 1)} == {(0, 0, 255)}


@pytest.mark.parametrize(("shape", "size"), [("hexagon", "1.73in"), ("circle", "1in")])
def test_a_shape_painted_only_to_its_edge_leaves_no_white(tmp_path, shape, size):
    svg = '<svg viewBox="0 0 {{ card.width }} {{ card.height }}" xmlns="http://www.w3.org/2000/svg">'
    files = {"front.svg": svg + '<path d="{{ card.outline(0, 0) }}" fill="red"/></svg>'}
    result = attempt(deck_of(tmp_path, [card(1)], files, card={"shape": shape, "size": size}), "gamecrafter")
    assert result.exit_code == 0
    assert all(
        near(color, (255, 0, 0)) for _, color in first_front(tmp_path / "out/game/gamecrafter").getcolors()
    )


def test_a_card_without_a_background_stays_white(tmp_path):
    deck = deck_of(tmp_path, [card(1)], {"front.svg": template('<circle cx="90" cy="126" r="85"/>{# #}')})
    image = first_front(exported(deck, "mpc"))
    assert (rim(image), at(image, 0.5, 0.5), at(image, 0.1, 0.1)) == ({WHITE}, BLACK, WHITE)


def test_a_finished_picture_keeps_its_own_narrow_bleed(tmp_path):
    scan = ImageOps.expand(solid("blue", (750, 1050)), 20, "red")
    deck = deck_of(
        tmp_path,
        [card(1)],
        {"scan.png": scan},
        template="scan.png",
        card={"bleed": "4.8pt"},
        ignore=["bleed-assumed", "unused-field"],
    )
    image = first_front(exported(deck, "gamecrafter"))
    assert all(near(color, (255, 0, 0)) for color in rim(image))
    blue = Image.fromarray(numpy.asarray(image)[..., 2] > 128).getbbox()
    assert blue == pytest.approx((37.5, 37.5, 787.5, 1087.5), abs=1.6)


def test_a_size_that_the_shop_lacks_is_left_out_and_named_with_the_nearest(tmp_path):
    cards = [card(1, kind="plain"), card(2, kind="odd", card={"size": "euro"})]
    result = attempt(deck_of(tmp_path, cards), "mpc")
    assert re.search(r"deck.yaml:\d+:\d+: warning\[shop-size\]: .*59 x 92 mm.* \(card c2\)", result.stderr)
    assert "`2.25x3.5in` (bridge), `2.5x3.5in` (poker) and `63x88mm` (trading)" in result.stderr
    assert "MakePlayingCards cannot take them: 1 x odd (59 x 92 mm)" in result.stdout
    assert [row["id"] for row in table(tmp_path / "out/game/mpc")] == ["card-1"]
    assert attempt(tmp_path / "game", "mpc", "--strict").exit_code == 1


def test_a_shape_that_the_shop_lacks_is_reported(tmp_path):
    result = attempt(deck_of(tmp_path, [card(1)], card={"shape": "circle", "size": "3.5in"}), "mpc")
    assert "for a 3.5 in circle" in result.stderr
    assert "The nearest are the rectangles `3.5x3.5in` (square)" in result.stderr


@pytest.mark.parametrize("shop", [GAME_CRAFTER, MAKE_PLAYING_CARDS], ids=lambda shop: shop.name)
def test_every_size_that_a_hint_offers_is_accepted(tmp_path, shop):
    cards = [card(n, card={"shape": it.shape, "size": it.size}) for n, it in enumerate(shop.products)]
    sizes = [entry.format for entry in load(deck_of(tmp_path, cards)).cards]
    assert tuple(map(shop.product_for, sizes)) == shop.products
    for size, product in zip(sizes, shop.products, strict=True):
        assert all(7 < -margin < 17 for margin in product.canvas(size)[:2]), product


def test_an_unconfirmed_size_says_so(tmp_path):
    assert "unconfirmed" in attempt(deck_of(tmp_path, [card(1)], card={"size": "mini"}), "mpc").stdout


def test_text_on_a_token_must_keep_to_the_shops_safe_zone(tmp_path):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 72 72">\n<text x="6.5" y="40">{{ id }}</text></svg>'
    deck = deck_of(
        tmp_path, [card(1)], {"front.svg": svg.replace("{{ id }}", "{{ card.id }}")}, card={"size": "1in"}
    )
    exported(deck, "pdf", "--strict")
    result = attempt(deck, "gamecrafter")
    assert result.exit_code == 0
    assert re.search(r"front.svg:2\S* warning\[unsafe-text\]: .*safe zone of The Game Crafter", result.stderr)
    assert attempt(deck, "gamecrafter", "--strict").exit_code == 1


def test_a_coarse_picture_is_reported(tmp_path):
    deck = deck_of(tmp_path, [card(1)], {"scan.png": solid("blue", (250, 350))}, template="scan.png")
    assert "warning[low-resolution]: `scan.png` prints at 100 dpi" in attempt(deck, "mpc").stderr


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("mini-hex-tile", (1.075, 1.08, 1.09)),
        ("small-hex-tile", (1.725, 1.73, 1.74, 1.75)),
        ("medium-hex-tile", (2.158, 2.17, 2.19, 2.2)),
        ("hex", (3.24, 3.25)),
        (None, (1.72, 1.76, 2.15, 2.21)),
    ],
)
def test_a_hexagon_may_match_the_shops_points_or_its_flats(name, sizes):
    found = (GAME_CRAFTER.product_for(CardFormat("hexagon", it * INCH / FLATS, it * INCH)) for it in sizes)
    assert {product and product.name for product in found} == {name}


def ordered(folder):
    """The colours of each slot's front and back, read as MPC Autofill reads the order."""
    order = ElementTree.parse(folder / "order.xml").getroot()
    count = int(order.findtext("details/quantity"))
    files = {"fronts": [None] * count, "backs": [order.findtext("cardback")] * count}
    for side, slots in files.items():
        for entry in order.find(side):
            assert entry.findtext("sourceType") == "Local File"
            for slot in entry.findtext("slots").split(","):
                slots[int(slot)] = entry.findtext("id")
    colour = {file: at(picture(folder / file), 0.5, 0.5) for file in {*files["fronts"], *files["backs"]}}
    return [(colour[front], colour[back]) for front, back in zip(*files.values(), strict=True)]


def test_the_autofill_order_has_each_copy_of_the_trading_cards_with_its_back(tmp_path):
    cards = [card(1, back=7), card(2, count=3), card(3, card={"size": "mini"}), card(4, back=None)]
    result = attempt(deck_of(tmp_path, cards, card={"size": "trading"}), "mpc")
    assert "the trading cards, and no others" in result.stdout
    assert ordered(tmp_path / "out/game/mpc") == [
        (ink(1), ink(7)),
        *[(ink(2), ink(999))] * 3,
        (ink(4), WHITE),
    ]


def test_an_autofill_order_beyond_one_project_is_whole_and_says_so(tmp_path):
    result = attempt(deck_of(tmp_path, [card(1, count=613)], card={"size": "trading"}), "mpc")
    assert "holds 612 cards" in result.stdout
    assert len(ordered(tmp_path / "out/game/mpc")) == 613


@pytest.mark.parametrize(("shop", "size"), [("mpc", "poker"), ("gamecrafter", "trading")])
def test_no_other_product_gets_an_autofill_order(tmp_path, shop, size):
    result = attempt(deck_of(tmp_path, [card(1)], card={"size": size}), shop)
    assert ("no file for MPC Autofill" in result.stdout) == (shop == "mpc")
    assert "order.xml" not in contents(tmp_path / "out/game" / shop)
