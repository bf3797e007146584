import math
import re
from dataclasses import replace
from itertools import pairwise, product

import pytest
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter, ImageStat

import cardgen
from cardgen.impose import impose
from cardgen.jobs.proof import ProofCache
from tests.decks.workshop import broken_rules, editor, ink_left, low_ink_sample, painted, readme_script
from tests.support import renderer_of, settings_for

NAME = "bears-and-bees"
ZOOM = 2
ONE_HONEYCOMB = (r"(?s)  honeycomb:.*?  drone:", "  honeycomb: {points: 5, edges: [red]}\n  drone:")
#: For each rule, a pattern in the deck file and the replacement that breaks the rule.
BREAKS = {
    "There are 108 cards": ("kinds:\n", "kinds:\n  wasp: {}\n"),
    "There is 1 queen": ("id: queen", "count: 2"),
    "There are 70 honeycombs": (r"(\$b, \$b, \$b\]\n +count:) 3", r"\1 4"),
    "There are 10 drones": (r"(points: 10\n +count:) 2", r"\1 3"),
    "There are 15 workers": ("id: worker-red-1", "count: 2"),
    "There are 5 flowers": ("text: All others draw", "count: 2"),
    "There are 3 bears": (r"(points: 15\n +count:) 3", r"\1 4"),
    "There are 2 card aids": (r"count: 2(\n +color: honey)", r"count: 3\1"),
    "There are 2 turn aids": (r'count: 2(\n +color: ")', r"count: 1\1"),
    "Every playing card has six edges": (r"\[\$a, \$a, \$a, ", "[$a, $a, "),
    "The queen's edges are all honey": (r"\[honey, honey, honey, ", "[honey, red, honey, "),
    "A honeycomb has two or three colours and no honey": (r"\[\$a, \$a, \$a, ", "[$a, honey, $a, "),
    "No colour is favoured among the honeycombs": (r"\$b, \$b, \$b\]", "$b, $b, red]"),
    "There are two drones of each colour": (r"\$color, \$color, \$color, honey", "red, red, red, honey"),
    "A drone has three honey edges and three of one colour": (r"\$color, honey\]", "honey, honey]"),
    "A worker's six edges all differ, and one is honey": (
        "honey, red, yellow, green",
        "honey, red, red, green",
    ),
    "No two workers are the same card turned round": (
        "honey, red, green, purple, yellow, blue",
        "blue, purple, honey, red, yellow, green",
    ),
    "There is one flower of each colour": (r"\[(\$color, ){5}\$color\]", "[red, red, red, red, red, red]"),
    "A flower is one colour all round": (r"\[\$color, ", "[honey, "),
    "A bear's edges are all bark": (r"\[bark, ", "[honey, "),
    "Only bears have bark edges": ("honey, red, yellow, green", "honey, bark, yellow, green"),
    "A honeycomb is 5 points": ("points: 5\n", "points: 6\n"),
    "A drone, a worker or a flower is 10 points": ("id: worker-blue-2", "points: 15"),
    "A bear is 15 points": ("points: 15\n", "points: 10\n"),
    "Three players can be dealt 9 each": (r"count: \d", "count: 0"),
    "Five players can be dealt 8 each": ONE_HONEYCOMB,
}
#: From a place in the hive to its six neighbours, clockwise from the top.
STEPS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))


@pytest.fixture(scope="module")
def deck():
    return cardgen.load(NAME)


@pytest.fixture(scope="module")
def tiles(deck):
    return [card for card in deck.cards if "edges" in card.fields]


@pytest.fixture(scope="module")
def proof(deck):
    return ProofCache().proof(deck)


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    return editor(NAME, tmp_path_factory)


def test_every_rule_has_a_test(deck):
    assert {rule.sentence for rule in deck.rules} == set(BREAKS)


@pytest.mark.parametrize("rule", BREAKS)
def test_a_broken_deck_fails_the_rule(edited, rule):
    assert rule in broken_rules(edited(*BREAKS[rule]))


def test_the_deck_passes_its_rules_and_the_preflight(proof):
    assert proof.deck.tell_apart
    assert proof.diagnostics == ()


def edges_seen(image, colors, distance):
    """The deck's colour nearest to what is painted along each side, this many points from the centre."""
    seen = []
    for side in range(6):
        sin, cos = math.sin(math.radians(60 * side)), math.cos(math.radians(60 * side))
        spots = [(along * cos + distance * sin, along * sin - distance * cos) for along in range(-46, 47, 2)]
        pixels = [image.getpixel((image.width / 2 + x * ZOOM, image.height / 2 + y * ZOOM)) for x, y in spots]
        # The median passes over the walls of the honey's cells.
        median = [sorted(channel)[len(channel) // 2] for channel in zip(*pixels, strict=True)]
        name = min(colors, key=lambda name: math.dist(median, ImageColor.getrgb(colors[name])))
        assert math.dist(median, ImageColor.getrgb(colors[name])) < (35 if name == "honey" else 3)
        seen.append(name)
    return tuple(seen)


def test_the_painted_edges_are_those_of_the_yaml_inside_the_cut_and_in_the_bleed(deck, tiles, proof):
    images = painted([proof.faces[card.id, "front"] for card in tiles], ZOOM)
    assert sum(card.count for card in tiles) == 104
    for card, image in zip(tiles, images, strict=True):
        for distance in (88, 97):
            assert edges_seen(image, deck.colors, distance) == card.fields["edges"], card.id


@pytest.mark.parametrize("low_ink", [False, True])
def test_editing_a_colour_changes_the_card(edited, low_ink):
    deck = edited(r'  red: ".*"', '  red: "#ff00aa"\n  teal: "#008080"')
    edges = ("teal", "red", "honey", "bark", "teal", "yellow")
    face, problems = renderer_of(deck, low_ink).face(replace(deck.cards[1], fields={"edges": edges}), "front")
    assert not problems
    assert edges_seen(painted([face], ZOOM)[0], deck.colors, 88) == edges
    assert [slot.source for slot in face.slots].count("Te") == 2


def test_every_edge_has_a_symbol_and_only_honey_a_pattern(tiles, proof):
    for card in tiles:
        pictures = [slot.source for slot, _ in proof.faces[card.id, "front"].insets()]
        edges = card.fields["edges"]
        assert [name for name in pictures if name.startswith("{")] == [f"{{{edge}}}" for edge in edges]
        assert pictures.count("art/honey-cells.svg") == edges.count("honey")


@pytest.mark.parametrize(
    ("edges", "message"),
    [
        ("[red, blue]", "`edges` must list six colours"),
        ("purple", "`edges` must list six colours"),
        ("[red, red, red, red, red, hony]", "`hony` is not a colour of this deck"),
    ],
)
def test_edges_that_cannot_be_drawn_are_refused(edited, edges, message):
    deck = edited(r"\[(honey, ){5}honey\]", edges)
    face, problems = renderer_of(deck).face(deck.cards[0], "front")
    assert (face, [item.message for item in problems]) == (None, [message])


def test_the_shuffled_cards_share_a_back_that_is_the_same_every_way_up(tiles, proof):
    shuffled = [card for card in tiles if card.kind != "queen"]
    backs = {proof.faces[card.id, "back"].digest: proof.faces[card.id, "back"] for card in shuffled}
    assert (sum(card.count for card in shuffled), len(backs)) == (103, 1)
    image = painted(list(backs.values()), zoom=3)[0].convert("L").filter(ImageFilter.GaussianBlur(3))
    inside = Image.new("L", image.size)
    ImageDraw.Draw(inside).regular_polygon((image.width / 2, image.height / 2, 104 * 3), 6, fill=255)
    difference = ImageChops.difference(image, image.rotate(60, Image.Resampling.BICUBIC))
    assert ImageStat.Stat(difference, inside).extrema[0][1] < 20


@pytest.mark.parametrize(
    ("aid", "titles"),
    [("card-aid", ["Basic cards", "Special cards"]), ("turn-aid", ["Your turn", "Advanced rules"])],
)
def test_the_aids_have_two_sides(proof, aid, titles):
    assert [proof.faces[aid, side].slots[0].source for side in ("front", "back")] == titles


@pytest.mark.parametrize("spacing", ["bleed", "touching"])
@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_no_cut_along_an_edge_crosses_a_card(deck, paper, spacing):
    sheets = impose(deck.cards, settings_for(deck, {"paper": paper, "spacing": spacing}), deck.name)
    fronts = [sheet.placements for sheet in sheets if sheet.side == "front"]
    assert sum(map(len, fronts)) == 108
    for placements in fronts:
        shapes = [[it.matrix.point(*xy) for _, xy in it.card.format.outline() if xy] for it in placements]
        cuts = [cut for shape in shapes for cut in pairwise([*shape, shape[0]]) if cut[0] != cut[1]]
        for ((x, y), (u, v)), shape in product(cuts, shapes):
            # How far each corner lies to the left of a ruler that is laid along the edge.
            left = [((a - x) * (v - y) - (b - y) * (u - x)) / math.dist((x, y), (u, v)) for a, b in shape]
            assert min(left) > -0.01 or max(left) < 0.01


def test_low_ink_is_clean_and_saves_ink(deck, proof):
    draft = low_ink_sample(deck)
    assert draft.diagnostics == ()
    # The edges keep their colour, out through the bleed.
    assert ink_left(draft, proof) < 0.6


def test_the_hive_in_the_rules_was_played_by_the_rules(deck, tiles):
    picture = (deck.folder.root / "art" / "table-hive.svg").read_text(encoding="utf-8")
    found = re.findall(r'translate\((\S+) (\S+)\) rotate\((\d+)\)">\s*<image href="card:(.+?)"', picture)
    plays = [
        (name, round(float(x) / 157), round(float(y) / 91), int(angle) // 60) for x, y, angle, name in found
    ]
    assert len(played(tiles, plays)) == 10


def test_the_hive_in_the_readme_was_played_by_the_rules(tiles):
    assert len(played(tiles, readme_script()["HIVE"])) == 17


def played(tiles, plays):
    """The hive that these plays make, each of which must be allowed."""
    cards, hive = {card.id: card for card in tiles}, {}
    for name, column, row, turn in plays:
        card = cards[name]
        edges = [card.fields["edges"][(side - turn) % 6] for side in range(6)]
        touching = [
            (edges[side], neighbour[1][side - 3], neighbour[0])
            for side, (across, down) in enumerate(STEPS)
            if (neighbour := hive.get((column + across, row + down)))
        ]
        assert len(touching) >= min(2, len(hive))
        assert not {kind for *_, kind in touching} & (
            {"bear"} if card.kind == "honeycomb" else {"bear", "queen"}
        )
        if card.kind == "bear":
            assert any(theirs == "honey" for _, theirs, _ in touching)
        else:
            assert all(ours == theirs or "honey" in (ours, theirs) for ours, theirs, _ in touching)
        hive[column, row] = card.kind, edges
    return hive
