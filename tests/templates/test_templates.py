from itertools import combinations

import pytest
from PIL import ImageChops, ImageStat

from cardgen import bundled
from cardgen.model.geometry import CARD_SIZES
from tests.support import face_image
from tests.templates.proofs import face, pixels, points, printed, problems, proof_of

FORTY_WORDS = (
    "When this enters play, each rival discards a card or loses 2 {heart}. At the start of your turn, if you "
    "control three or more Places, gain 1 {coin} and look at the top two cards of your deck."
)
ALL_NINE = {
    "title": "Night Watch",
    "text": "Gain 1 {coin} at dusk.",
    "art": "art.svg",
    "color": "#2a6f97",
    "cost": 0,
    "type": "Place",
    "flavor": "It never sleeps.",
    "power": "3/4",
    "instant": True,
}
RECTANGLES = [{"size": size} for size in (*CARD_SIZES, "3.5x2.5in", "63x41mm")]
SHAPES = RECTANGLES + [{"size": size, "shape": s} for size in ("2in", "3.5in") for s in ("hexagon", "circle")]
PLAIN_BACKS = ["back", "back-stripes", "back-stars", "back-lattice"]
SAMPLES = {
    "standard": ALL_NINE,
    "full-art": ALL_NINE,
    "text-only": {"title": "Dare", "text": "Hum a tune until somebody names it.", "color": "#2a6f97"},
    "back-answer": {"answer": "the apple", "color": "#2a6f97"},
    "playing-card": {"rank": "Q", "suit": "hearts"},
    **{name: {} for name in (*PLAIN_BACKS, "back-kind")},
}


@pytest.mark.parametrize("template", SAMPLES)
def test_passes_preflight_on_every_size_and_shape(tmp_path, template):
    formats = RECTANGLES if template == "playing-card" else SHAPES
    cards = [{**SAMPLES[template], "card": size} for size in formats]
    assert problems(proof_of(tmp_path, cards, template=template)) == []


@pytest.mark.parametrize("low_ink", [False, True])
def test_text_reads_on_every_color(tmp_path, low_ink):
    cards = [
        {**fields, "template": template, "back_color" if template == "back" else "color": color}
        for template, fields in SAMPLES.items()
        if template in ("standard", "full-art", "text-only", "back-answer", "playing-card", "back")
        for color in ("white", "black", "yellow", "#7a7a7a", "red", "#0a9")
    ]
    assert problems(proof_of(tmp_path, cards, low_ink)) == []


@pytest.mark.parametrize(
    ("template", "shape"), [("standard", "rectangle"), ("standard", "circle"), ("full-art", "rectangle")]
)
def test_shows_the_fields_that_it_is_given_and_no_others(tmp_path, template, shape):
    shown = {"title": "nightwatch", "text": "atdusk", "cost": "0", "type": "place", "flavor": "sleeps"}
    shown["power"] = "3/4"
    subsets = [names for size in (1, 2, 6) for names in combinations([*shown, "art"], size)]
    cards = [{name: ALL_NINE[name] for name in names} for names in subsets]
    size = {"shape": shape, "size": "poker" if shape == "rectangle" else "2.5in"}
    proof = proof_of(tmp_path, cards, template=template, card=size)
    assert problems(proof) == []
    for number, names in enumerate(subsets):
        words = printed(face(proof, number))
        assert {name for name in shown if shown[name] in words} == set(names) - {"art"}


def test_forty_words_and_a_long_title_stay_readable_with_art(tmp_path):
    title = "The Long Name of a Very Minor Noble"
    proof = proof_of(tmp_path, [{**ALL_NINE, "title": title, "text": FORTY_WORDS}])
    assert problems(proof) == []
    assert points(face(proof), "When") >= 8.5
    assert points(face(proof), "The Long") >= 8


def test_forty_words_fit_with_art_on_every_size(tmp_path):
    cards = [{"card": size, "title": "Tide", "art": "art.svg", "text": FORTY_WORDS} for size in RECTANGLES]
    assert problems(proof_of(tmp_path, cards)) == []


@pytest.mark.parametrize("template", ["standard", "full-art", "playing-card"])
def test_an_icon_as_art_is_not_cropped(tmp_path, template):
    proof = proof_of(tmp_path, [{**SAMPLES[template], "art": "{sword}"}], template=template)
    assert [slot.clipped for slot in face(proof).slots if slot.source == "{sword}"] == [False]


def test_only_an_instant_has_a_mark_at_the_upper_right(tmp_path):
    proof = proof_of(tmp_path, [{"text": "Go.", "cost": 1, "instant": v} for v in (False, "No", True, "x")])
    plain, no, true, ticked = (pixels(proof, number) for number in range(4))
    assert (no, ticked) == (plain, true)
    left, _, _, bottom = ImageChops.difference(plain, true).getbbox()
    assert left > 135 and bottom < 40


def test_a_kind_gives_the_type_and_a_color_of_its_own(tmp_path):
    spell = {"kind": "spell", "text": "Go."}
    proof = proof_of(tmp_path, [{"text": "Go."}, {**spell, "type": "Trick"}, spell])
    assert [printed(face(proof, number)) for number in range(3)] == ["go.", "trickgo.", "spellgo."]
    alone = proof_of(tmp_path, [spell])
    assert (
        pixels(alone).getpixel((3, 99))
        == pixels(proof, 2).getpixel((3, 99))
        != pixels(proof).getpixel((3, 99))
    )


def test_cards_of_one_color_share_their_graphics(tmp_path):
    texts = [FORTY_WORDS[:length].rpartition(" ")[0] for length in range(20, 200, 20)]
    cards = [{**ALL_NINE, "title": text[:30], "text": text, "cost": n} for n, text in enumerate(texts)]
    frames = [drawing.frame for drawing in proof_of(tmp_path, cards).faces.values()]
    assert len(set(frames[:5])) == 1
    assert len(set(frames)) <= 3  # A long text takes room from the art, a line at a time.


@pytest.mark.parametrize("back", PLAIN_BACKS)
def test_a_back_does_not_give_its_card_away(tmp_path, back):
    proof = proof_of(tmp_path, [ALL_NINE, {"kind": "spell", "title": "Other", "color": "red"}], back=back)
    assert face(proof, 0, "back").digest == face(proof, 1, "back").digest


def test_the_default_back_takes_a_long_name_on_a_small_card(tmp_path):
    name = "The *Very* Long and Winding Name of a Game for {two} Players"
    cards = [{"card": {"size": "mini-us"}}, {"card": {"size": "0.75in", "shape": "circle"}}]
    proof = proof_of(tmp_path, cards, template="back", name=name)
    assert problems(proof) == []
    assert printed(face(proof)) == name.lower().replace(" ", "")


@pytest.mark.parametrize(
    "name",
    [
        "my_very_long_spreadsheet_name_final_v2",
        "MYVERYLONGSPREADSHEETNAMEFINALVERSIONTWO",
        "ЖИВОПИСНЫЕШАШКИ_И_ДРУГИЕ_КАРТОЧКИ_2024",
        "Untitled spreadsheet - Sheet1 (2) copy of " * 6,
    ],
    ids=["underscores", "capitals", "cyrillic", "endless"],
)
def test_no_name_of_a_deck_stops_a_build(tmp_path, name):
    sizes = [{"size": "poker"}, {"size": "mini-us"}, {"size": "1.4in", "shape": "circle"}]
    cards = [{"card": size, "text": "Hi"} for size in sizes]
    proof = proof_of(tmp_path, cards, template="text-only", back="back", name=name)
    assert problems(proof) == []
    shown, whole = printed(face(proof, side="back")), name.lower().replace(" ", "")
    assert shown == whole if len(name) < 50 else shown.endswith("…") and whole.startswith(shown[:-1])


@pytest.mark.parametrize("name", ["卡牌", "cards 🐉"])
def test_a_name_that_no_font_has_gives_way_to_an_emblem(tmp_path, name):
    proof = proof_of(tmp_path, [{"text": "Hi"}], template="text-only", back="back", name=name)
    assert (problems(proof), printed(face(proof)), printed(face(proof, side="back"))) == ([], "hi", "")


@pytest.mark.parametrize("template", ["standard", "text-only", "back-stripes", "token", "aid", "hex-tile"])
def test_color_fills_the_largest_bleed(tmp_path, template):
    size = {"shape": "hexagon", "size": "2in", "bleed": "1in"}
    proof = proof_of(tmp_path, [{"color": "navy"}], template=template, card=size)
    picture = face_image(proof, grow=72, zoom=0.5).convert("L")
    across, down = picture.size
    assert max(picture.getpixel((2, down / 2)), picture.getpixel((across / 2, 1))) < 150


def test_a_list_is_set_flush_left(tmp_path):
    proof = proof_of(tmp_path, [{"text": "Choose:\n- Draw two cards\n- Pass"}])
    [slot] = face(proof).slots
    assert len(slot.parts) == 3
    assert len({line.x for line in slot.parts}) == 1


def test_a_long_power_and_a_long_blank_do_not_shrink_the_words(tmp_path):
    party = {"template": "text-only", "text": f"I never travel without {'_' * 50}."}
    proof = proof_of(tmp_path, [{"power": "3 {sword} 2 {shield}"}, party])
    assert problems(proof) == []
    assert points(face(proof), "3") == pytest.approx(13)
    assert points(face(proof, 1), "I never") > 14


def test_low_ink_leaves_the_paper_white(tmp_path):
    cards = [{**fields, "template": template} for template, fields in SAMPLES.items()]
    proof = proof_of(tmp_path, cards, low_ink=True)
    for number, template in enumerate(SAMPLES):
        assert ImageStat.Stat(pixels(proof, number).convert("L")).mean[0] > 0.84 * 255, template


def test_a_flash_card_has_its_answer_on_the_back_alone(tmp_path):
    card = {"question": "la manzana", "answer": "the apple", "type": "Food"}
    proof = proof_of(tmp_path, [card], template="text-only", back="back-answer")
    assert (printed(face(proof)), printed(face(proof, side="back"))) == ("lamanzanafood", "theapple")


def test_emphasis_on_a_party_card_needs_no_imitated_style(tmp_path):
    assert problems(proof_of(tmp_path, [{"text": "*Why* is **this** so?"}], template="text-only")) == []


def test_a_knight_is_not_indexed_as_a_king(tmp_path):
    proof = proof_of(tmp_path, [{"rank": "Knight", "suit": "swords"}], template="playing-card")
    assert printed(face(proof)) == "knight" + "kn" * 2


def test_a_playing_card_has_as_many_pips_as_its_rank(tmp_path):
    suits = ["Hearts", "heart", "♥", "H", "{heart}", {"name": "hearts"}]
    cards = [{"rank": rank, "suit": suits[rank % 6]} for rank in range(1, 11)]
    proof = proof_of(
        tmp_path, [*cards, {"rank": "joker"}, {"rank": 13, "suit": "coins"}], template="playing-card"
    )
    assert problems(proof) == []
    pips = [sum(slot.source == "{heart}" for slot in face(proof, number).slots) for number in range(10)]
    assert pips == [rank + 2 for rank in range(1, 11)]  # Each index has one too.
    assert (printed(face(proof, 10)), printed(face(proof, 11))) == ("joker" * 2, "13" * 3)


@pytest.mark.parametrize(
    ("card", "message"),
    [
        ({"suit": "hearts"}, "a playing card needs a `rank`"),
        ({"rank": 4}, "a playing card needs a `suit`"),
        ({"rank": 4, "suit": "cups"}, "the suit `cups` has no icon"),
        (
            {"rank": 4, "suit": "clubs", "card": {"shape": "circle", "size": "2in"}},
            "a playing card has no corners for its index on a circle",
        ),
        ({"template": "back-answer"}, "the back `back-answer` has no `answer` to show"),
    ],
)
def test_says_what_a_card_lacks(tmp_path, card, message):
    proof = proof_of(tmp_path, [card], template="playing-card")
    assert [(item.code, item.message) for item in proof.diagnostics] == [("template-refused", message)]


def test_every_icon_is_drawn_in_the_color_of_its_text(tmp_path):
    names = sorted(path.stem for path in bundled.ICONS.glob("*.svg"))
    cards = [{"title": f"{{{name}}}", "color": "black"} for name in names]
    proof = proof_of(tmp_path, cards, template="text-only")
    assert problems(proof) == []
    middles = [pixels(proof, number).crop((50, 86, 130, 166)).convert("L") for number in range(len(names))]
    assert all(middle.getextrema()[1] == 255 for middle in middles)
    assert len({middle.tobytes() for middle in middles}) == len(names) >= 30


@pytest.mark.parametrize(
    ("template", "shape"),
    [
        ("standard", "rectangle"),
        ("standard", "circle"),
        ("full-art", "rectangle"),
        ("token", "circle"),
        ("hex-tile", "hexagon"),
    ],
)
def test_a_picture_follows_its_focus_and_zoom(tmp_path, template, shape):
    aims = [{}, {"art_zoom": 2, "art_focus": "top left"}, {"art_zoom": 2, "art_focus": "bottom right"}]
    cards = [{"title": "Port", "art": "art.svg", **aim} for aim in aims]
    size = {"shape": shape, "size": "poker" if shape == "rectangle" else "2.5in"}
    proof = proof_of(tmp_path, cards, template=template, card=size)
    assert problems(proof) == []
    plain, first, last = (next(iter(face(proof, number).insets()))[1].box for number in range(3))
    assert first.width >= 1.99 * plain.width
    assert first.x > last.x and first.y > last.y


@pytest.mark.parametrize("template", ["standard", "full-art"])
def test_a_card_in_hebrew_has_its_cost_on_the_right(tmp_path, template):
    cards = [{"title": title, "text": title, "cost": 3} for title in ("Watch", "משמר")]
    proof = proof_of(tmp_path, cards, template=template)
    costs = [next(slot for slot in face(proof, number).slots if slot.source == "3") for number in (0, 1)]
    assert costs[0].parts[0].x < 30 and costs[1].parts[0].x > 150
