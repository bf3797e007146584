from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
from PIL import ImageStat

import cardgen
from cardgen.checks import check_rules
from cardgen.jobs.proof import ProofCache
from tests.decks.workshop import broken_rules, editor
from tests.support import renderer_of

FOLDER = Path(__file__).parents[2] / "decks" / "bumbling-bees"
SOURCE = (FOLDER / "deck.yaml").read_text(encoding="utf-8")

COUNT_RULES = {
    "hibernate": "There are 6 Hibernates",
    "look-ahead": "There are 5 Look Aheads",
    "productive-day": "There are 4 Productive Days",
    "dancing-bees": "There are 3 Dancing Bees",
    "whirlwind": "There is 1 Whirlwind",
    "bear": "There is one of each bear",
    "honey": "There are 4 Honeys",
    "hive": "There is one hive of each colour",
    "bee": "Each type of bee fills one page",
}
#: For each of the other rules, a pattern in the deck file and the replacement that breaks the rule.
BREAKS = {
    "There are 54 cards": ("kinds:\n", "kinds:\n  wasp: {title: Wasp}\n"),
    "Every bear is an Instant": ("title: Mama Bear,", "title: Mama Bear, instant: false,"),
    "Only bears are Instants": ("title: Whirlwind\n", "title: Whirlwind\n    instant: true\n"),
    "Four players can be dealt 5 cards each": (r"count: \d.*", "count: 1"),
    "At least 19 in 20 opening hands hold a bee": ("count: 1 page", "count: 4"),
}


@pytest.fixture(scope="module")
def deck():
    return cardgen.load(FOLDER)


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    return editor(FOLDER.name, tmp_path_factory)


def line_of(text):
    return SOURCE[: SOURCE.index(text)].count("\n") + 1


def pictures_on(drawing):
    return {Path(slot.source).stem: slot.box for slot, _ in drawing.insets()}


def test_every_kind_and_rule_has_a_test(deck):
    assert set(deck.kinds) == set(COUNT_RULES)
    assert {rule.sentence for rule in deck.rules} == {*COUNT_RULES.values(), *BREAKS}


@pytest.mark.parametrize(("kind", "rule"), COUNT_RULES.items())
def test_raising_a_count_breaks_its_rule(edited, kind, rule):
    deck = edited(rf"(\n  {kind}:.*\n    count: )(\d+)", lambda found: f"{found[1]}{int(found[2]) + 1}")
    problem = next(it for it in check_rules(deck) if it.sentence == rule).diagnostics[0]
    assert (problem.code, problem.place.line) == ("rule-broken", line_of(rule))
    assert line_of(f"  {kind}:") + 1 in [place.line for place, _ in problem.related]


@pytest.mark.parametrize("rule", BREAKS)
def test_a_broken_deck_fails_the_rule(edited, rule):
    assert rule in broken_rules(edited(*BREAKS[rule]))


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("bear", "title: Mama Bear", "title: Papa Bear"),
        ("bee", "title: Zom Bee", "title: Mumble Bee"),
        ("hive", r"color: \$hive.color\n", "color: red\n"),
    ],
)
def test_a_swap_that_keeps_the_total_is_caught(edited, kind, old, new):
    assert broken_rules(edited(old, new)) == {COUNT_RULES[kind]}


def test_the_hexagon_follows_the_instant_field_and_not_the_kind(edited):
    deck = edited(*BREAKS["Only bears are Instants"])
    renderer = renderer_of(deck)
    pictures = {card.title: pictures_on(renderer.face(card, "front")[0]) for card in deck.cards}
    hexagons = {title: boxes["instant"] for title, boxes in pictures.items() if "instant" in boxes}
    assert set(hexagons) == {"Papa Bear", "Mama Bear", "Little Bear", "Whirlwind"}
    assert all(x > 120 and y < 20 for x, y, *_ in hexagons.values())


@pytest.mark.parametrize("low_ink", [False, True])
def test_a_card_that_a_user_adds_needs_no_art_in_the_house_style(edited, low_ink):
    cards = '[{title: Wasp}, {title: Guard, art: "{shield}"}, {title: The Very Hungry Badger, art: art/icons/star.svg}]'
    deck = edited("kinds:\n", f"kinds:\n  new: {{text: Sting., cards: {cards}}}\n")
    proof = ProofCache().proof(replace(deck, cards=deck.cards[:3], rules=(), piles={}), low_ink)
    assert proof.diagnostics == ()
    for card, picture in zip(deck.cards, ("{bee}", "{shield}", "star"), strict=False):
        assert picture in pictures_on(proof.faces[card.id, "front"])


def test_the_draw_pile_shares_one_back_and_the_hives_another(deck):
    renderer = renderer_of(deck)
    backs = {(card.kind == "hive", renderer.face(card, "back")[0].digest) for card in deck.cards}
    assert len(backs) == len({digest for _, digest in backs}) == 2


def test_each_card_has_its_own_picture_or_symbol(deck):
    """So no card depends on its colour, and a grey print can be played."""
    marks = [card.fields.get("art") or card.fields["symbol"] for card in deck.cards]
    assert len(set(marks)) == len(marks) == 17


def ink_share(pdf):
    """How dark the first sheet is, front and back."""
    with pypdfium2.PdfDocument(pdf) as pages:
        greys = [ImageStat.Stat(pages[side].render().to_pil().convert("L")).mean[0] for side in (0, 1)]
    return 1 - sum(greys) / 2 / 255


def test_it_builds_without_warnings_in_full_colour_and_with_little_ink(deck, tmp_path):
    full = cardgen.build(deck, tmp_path / "full", strict=True)
    draft = cardgen.build(deck, tmp_path / "draft", strict=True, low_ink=True)
    assert (full.cards, full.sheets, full.diagnostics, draft.diagnostics) == (54, 9, (), ())
    assert full.files[0].stat().st_size < 2_000_000
    assert ink_share(draft.files[0]) < ink_share(full.files[0]) / 4
