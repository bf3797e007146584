import math
import re
from dataclasses import replace
from itertools import combinations

import pytest

import cardgen
from cardgen.jobs.proof import ProofCache
from cardgen.model.values import scalar
from tests.decks.workshop import broken_rules, editor, ink_left, low_ink_sample

NAME = "flight-paths"


def recount(kind, count):
    return rf"(?s)(\n  {kind}:.*?count:) \d+", rf"\1 {count}"


#: For each rule, a pattern in the deck file and the replacement that breaks the rule.
BREAKS = {
    "There are 48 paths": recount("swap", 1),
    "There are 12 swaps": recount("swap", 3),
    "There are 12 forks": recount("fork", 5),
    "There are 6 blooms": recount("bloom", 3),
    "There are 9 harvests": recount("harvest", 4),
    "There are 6 wilds": recount("wild", 3),
    "There are 3 wild harvests": ("honey: 2", "count: 2"),
    "There are 8 bonus cards": recount("bonus", 3),
    "There are two of each bonus card": ("title: Peach Honey,", "title: Peach Honey, count: 1,"),
    "There are 48 bees": recount("bee-token", 49),
    "There are 25 honey tokens": recount("honey-token", 26),
    "There are 15 flowers of each colour": recount("flower-token", 16),
    "Each colour starts as many paths as the others": (r"start: \[\$a\]", "start: [white]"),
    "Each colour ends as many paths as the others": (r"end: \[\[\$b\]\]", "end: [[peach]]"),
    "A start is one or two flowers, of known colours or dotted": (r"\[any, any\]", "[any, any, any]"),
    "An end is one or two flowers of known colours": (r"end: \[\[\$c\]\]", "end: [[any]]"),
    "A path has 1 to 6 openings": ("openings: 3", "openings: 0"),
    "A path has room for 7 honey": ("honey: 2", "honey: 8"),
    "Honey takes the place of the sixth opening": ("openings: 3", "openings: 6\n    honey: 1"),
    "Two paths without a dotted start can plant the garden": (r"start: \[\$\w", "start: [any"),
    "Four players can each pick 3 flowers of any one colour": recount("flower-token", 11),
    "There is a bee for every path": recount("bee-token", 47),
}
FLOWERS = {"{white}", "{black}", "{peach}", "{any}"}


@pytest.fixture(scope="module")
def deck():
    return cardgen.load(NAME)


@pytest.fixture(scope="module")
def proof(deck):
    return ProofCache().proof(deck)


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    return editor(NAME, tmp_path_factory)


@pytest.fixture(scope="module")
def draw(deck, proof):
    def draw(**fields):
        fields = {"start": ("white",), "end": (("black",),), "openings": 1} | fields
        fields = {name: scalar(str(it)) if isinstance(it, int) else it for name, it in fields.items()}
        return proof.renderer.face(replace(deck.cards[0], fields=fields), "front")

    return draw


def spots(face, names):
    """The name and the centre of each such picture."""
    boxes = [
        (slot.source, slot.matrix.box(inset.box)) for slot, inset in face.insets() if slot.source in names
    ]
    return [(name[1:-1], (box.x + box.width / 2, box.y + box.height / 2)) for name, box in boxes]


def openings(face):
    found = re.findall(r'class="opening" cx="(.+?)" cy="(.+?)"[^>]* r="(.+?)"', face.frame)
    return [((float(x), float(y)), float(radius)) for x, y, radius in found]


def read_back(face):
    """What a player sees: flowers side by side share a branch, and those far apart do not."""
    flowers = sorted(spots(face, FLOWERS), key=lambda flower: flower[1])
    start = tuple(name for name, (_, y) in flowers if y > 210)
    names, across = zip(*((name, x) for name, (x, y) in flowers if y < 42), strict=True)
    end = (names,) if across[-1] - across[0] < 50 else tuple((name,) for name in names)
    return {
        "start": start,
        "end": end,
        "openings": len(openings(face)),
        "honey": len(spots(face, {"{honey}"})),
    }


def test_every_rule_has_a_test(deck):
    assert {rule.sentence for rule in deck.rules} == set(BREAKS)


@pytest.mark.parametrize("rule", BREAKS)
def test_a_broken_deck_fails_the_rule(edited, rule):
    assert rule in broken_rules(edited(*BREAKS[rule]))


def test_the_deck_passes_its_rules_and_the_preflight(proof):
    assert proof.deck.tell_apart
    assert proof.diagnostics == ()


def test_every_path_shows_what_the_yaml_says(deck, proof):
    paths = [card for card in deck.cards if "start" in card.fields]
    assert sum(card.count for card in paths) == 48
    for card in paths:
        wanted = {name: card.fields.get(name, 0) for name in ("start", "end", "openings", "honey")}
        assert read_back(proof.faces[card.id, "front"]) == wanted


@pytest.mark.parametrize("start", [("any",), ("peach", "peach"), ("any", "black")])
@pytest.mark.parametrize("end", [(("white",),), (("black", "black"),), (("peach",), ("peach",))])
def test_any_start_goes_with_any_end(draw, start, end):
    fields = {"start": start, "end": end, "openings": 2, "honey": 1}
    assert read_back(draw(**fields)[0]) == fields


def test_brackets_may_be_left_out(draw):
    assert draw(start="white", end="black")[0].digest == draw()[0].digest
    assert draw(start="white, peach")[0].digest == draw(start=("white", "peach"))[0].digest
    assert draw(end=("white", "peach"))[0].digest == draw(end=(("white", "peach"),))[0].digest


@pytest.mark.parametrize(("count", "honey"), [(6, 0), *((n, h) for n in range(1, 6) for h in range(8))])
def test_bees_fit_the_openings_and_the_next_cards_hide_nothing(deck, draw, count, honey):
    token = next(card.format for card in deck.cards if card.kind == "bee-token")
    face, problems = draw(openings=count, honey=honey)
    rings = openings(face)
    cells = [(centre, 8) for _, centre in spots(face, {"{honey}"})]
    assert (problems, len(rings), len(cells)) == ([], count, honey)
    assert all(radius > token.width / 2 for _, radius in rings)
    assert all(math.dist(a, b) >= r + s for (a, r), (b, s) in combinations(rings + cells, 2))
    for (x, y), radius in rings + cells:
        # A card reaches 27 pt behind its start: laid straight, or tilted 45 degrees on a branch at (30, 30).
        assert y - radius >= 30 + 27
        assert (min(x, 180 - x) - 30 + y - 30) / math.sqrt(2) - radius >= 27


@pytest.mark.parametrize(
    ("field", "value", "rule"),
    [
        ("start", "[]", "A start is"),
        ("start", "[white, white, white]", "A start is"),
        ("start", "[whit]", "A start is"),
        ("end", "[[any]]", "An end is"),
        ("end", "[[white, peach], [black]]", "An end is"),
        ("openings", "7", "A path has 1 to 6"),
        ("openings", "1.5", "A path has 1 to 6"),
        ("honey", "lots", "A path has room"),
    ],
)
def test_what_cannot_be_drawn_breaks_a_rule_in_a_new_kind_too(edited, field, value, rule):
    fields = {"start": "[white]", "end": "[[black]]", "openings": "1", field: value}
    lines = "".join(f"    {name}: {typed}\n" for name, typed in fields.items())
    deck = edited("\nkinds:\n", f"\nkinds:\n  detour:\n{lines}")
    assert any(sentence.startswith(rule) for sentence in broken_rules(deck))


def test_flowers_in_curly_brackets_are_refused(draw):
    face, problems = draw(end={"white": "peach"})
    assert (face, [item.message for item in problems]) == (None, ["flowers go in square brackets"])


@pytest.mark.parametrize(("bonus", "flower"), [("clover", "white"), ("peach", "peach"), ("cherry", "black")])
def test_the_flower_stands_inside_the_sentence(proof, bonus, flower):
    sentence = proof.faces[f"bonus-{bonus}-honey", "front"].slots[-1]
    assert re.search(rf"two\s*{{?{flower}}}?\s*in your", "".join(part.text for part in sentence.parts))


def test_paths_share_one_back_and_bonus_cards_another(deck, proof):
    cards = [card for card in deck.cards if card.format.shape == "rectangle"]
    backs = {(card.kind == "bonus", proof.faces[card.id, "back"].digest) for card in cards}
    assert len(backs) == len({digest for _, digest in backs}) == 2


def test_the_colours_that_are_told_apart_are_those_of_the_pictures(deck):
    for name in deck.lists["flowers"]:
        picture = (deck.folder.root / "art" / f"{name}.svg").read_text(encoding="utf-8")
        assert f'fill="{deck.colors[name]}"' in picture.replace('"#fff"', '"#ffffff"')


def test_low_ink_is_clean_and_saves_ink(deck, proof):
    draft = low_ink_sample(deck)
    assert draft.diagnostics == ()
    assert ink_left(draft, proof) < 0.5
