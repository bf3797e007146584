import subprocess
import sys

import pytest
import yaml

from cardgen.loader.yaml import tree
from cardgen.model.deck import PrintSettings
from cardgen.model.geometry import FLATS, INCH, MM, PAPER_SIZES
from cardgen.model.values import copies_in
from cardgen.options.requests import make_request
from tests.loader.views import contents, printed, told

ONE_CARD = "cards: [{title: A}]\n"


def test_the_smallest_deck_gets_defaults_and_places(load):
    deck = load("name: Tiny Duel\ncards:\n  - title: Fireball\n    count: 4\n")
    [card] = deck.cards
    assert (deck.name, deck.slug, deck.kinds, deck.page) == ("Tiny Duel", "game", ("card",), None)
    assert contents(deck) == [("card-fireball", "card", 4, {"title": "Fireball"})]
    assert (card.template.text, card.back.text, str(card.format)) == ("standard", "back", "2.5 x 3.5 in")
    assert {key: (at.line, at.column) for key, at in card.places.items()} == {
        "title": (3, 12),
        "count": (4, 12),
    }


@pytest.mark.parametrize(
    "text", ["No", "on", "007", "1.10", "12:30", "null", "~", "1e3", "0x1F", "R&D <Lab>", "Pay $5"]
)
def test_values_print_as_typed(load, text):
    assert printed(load(f"cards:\n  - title: {text}\n")) == [text]


def test_numbers_booleans_blocks_and_accents(load):
    deck = load(
        'cards:\n  - {a: "007", b: TRUE, c: "true", d: Cafe\u0301, e: "{{ 7*7 }}"}\n'
        "  - a: |\n      x\n      y\n"
    )
    assert deck.cards[0].fields == {"a": 7, "b": True, "c": "true", "d": "Café", "e": "{{ 7*7 }}"}
    assert deck.cards[1].fields == {"a": "x\ny"}


@pytest.mark.parametrize("parser", [yaml.BaseLoader, tree._Parser])
def test_anchors_and_merges_with_either_parser(load, monkeypatch, parser):
    monkeypatch.setattr(tree, "_Parser", parser)
    deck = load("cards:\n  - &base {title: A, cost: &c 1}\n  - {title: B, <<: *base, power: *c}\n")
    assert deck.cards[1].fields == {"title": "B", "cost": 1, "power": 1}


def test_a_card_overrides_its_kind_and_keeps_the_place_of_what_it_inherits(load):
    deck = load("""\
        page: 6
        back: none
        kinds:
          storm:
            count: 2 pages
            cost: 1
            cards:
              - {title: A}
              - {title: B, cost: 2, qty: 0, back: b.svg}
        """)
    assert [(card.count, card.fields["cost"], card.places["cost"].line) for card in deck.cards] == [
        (12, 1, 6),
        (0, 2, 9),
    ]
    assert [card.back and card.back.text for card in deck.cards] == [None, "b.svg"]


def test_a_card_that_names_a_kind_takes_its_defaults(load):
    deck = load("kinds:\n  spell: {cost: 1}\n  joker: {}\ncards: [{name: A, kind: Spell}, {title: B}]\n")
    assert contents(deck) == [
        ("joker", "joker", 1, {}),
        ("spell-a", "spell", 1, {"cost": 1, "name": "A", "title": "A"}),
        ("card-b", "card", 1, {"title": "B"}),
    ]


@pytest.mark.parametrize(("title", "expected"), [("Guest", "Ann"), ("Dame $name", "Dame Ann")])
def test_a_name_outranks_only_a_fixed_title(load, title, expected):
    assert printed(load(f"kinds:\n  guest:\n    title: {title}\n    cards: [{{name: Ann}}]\n")) == [expected]


@pytest.mark.parametrize(
    ("card", "shape", "size"),
    [
        ("tarot", "rectangle", (198, 342)),
        ("{size: Poker landscape}", "rectangle", (252, 180)),
        ("{size: 63 x 88 mm}", "rectangle", (63 * MM, 88 * MM)),
        ("{shape: hexagon, size: 2in}", "hexagon", (2 * INCH / FLATS, 2 * INCH)),
        ("{shape: circle}", "circle", (180, 180)),
    ],
)
def test_a_kind_has_its_own_format(load, card, shape, size):
    made = load(f"card: {{size: bridge, bleed: 9pt}}\nkinds:\n  a:\n    card: {card}\n").cards[0].format
    assert (made.shape, made.bleed) == (shape, 9)
    assert (made.width, made.height) == pytest.approx(size)


def test_flags_go_over_the_decks_print_settings(load):
    base = load(ONE_CARD + "print: {paper: A4, flip: short, margin: 0}").print
    assert base == PrintSettings(paper=PAPER_SIZES["a4"], flip="short", margin=0)
    assert make_request("build", {"paper": "6x4in"}).over(base) == PrintSettings(
        paper=(288, 432), flip="short", margin=0
    )


def test_fonts_icons_colours_and_ignores(load, folder):
    (folder / "icons").mkdir()
    for name in ("coin.svg", "gem.png", "Thumbs.db", "._coin.svg"):
        (folder / "icons" / name).touch()
    deck = load("""\
        cards: [{title: A}]
        fonts: {title: Lora, text: [a.ttf, b.ttf]}
        icons: [icons, {gem: other.svg}]
        colors: {red: "#d55e00", fire: red, blue: blue, sea: rgb(0 90 120)}
        lists: {hues: [red, blue]}
        tell_apart: [hues, [sea, black]]
        ignore: {small-text: [card, card-a], low-dpi: all}
        """)
    assert {role: [ref.text for ref in refs] for role, refs in deck.fonts.items()} == {
        "title": ["Lora"],
        "text": ["a.ttf", "b.ttf"],
    }
    assert {name: ref.text for name, ref in deck.icons.items()} == {
        "coin": "icons/coin.svg",
        "gem": "other.svg",
    }
    assert deck.colors == {"red": "#d55e00", "fire": "#d55e00", "blue": "blue", "sea": "rgb(0 90 120)"}
    assert [[ref.text for ref in group] for group in deck.tell_apart] == [["red", "blue"], ["sea", "black"]]
    assert deck.ignore == {"small-text": ("card", "card-a"), "low-dpi": ()}


def test_a_rule_has_a_case_for_each_turn(load):
    [rule] = load(ONE_CARD + "rules:\n  Even: {for_each: {c: [x, y]}, each: {e: {holds: {$c: 3}}}}").rules
    assert (rule.sentence, rule.place.line) == ("Even", 3)
    assert [(case.loop, case.body.plain()) for case in rule.cases] == [
        ({"c": name}, {"each": {"e": {"holds": {name: 3}}}}) for name in "xy"
    ]


def test_all_problems_come_in_one_run_with_the_rest_of_the_deck(read):
    deck, problems = read("""\
        print: {paper: a5x}
        cards:
          - title: A
            text: *Draw* a card
          - title: B
            text: Note: discard
            cuont: 2
          - title: C
            color: #ff0000
            count: two
        """)
    assert [(p.place.line, p.code) for p in problems] == [
        *((1, "bad-size"), (4, "needs-quotes"), (6, "needs-quotes")),
        *((7, "near-miss"), (9, "unquoted-color"), (10, "bad-count")),
    ], told(problems)
    assert printed(deck) == ["A", "B", "C"]
    assert not deck.whole


def test_amounts_of_cards():
    assert [copies_in(text, 6) for text in ("3", "3.0", "1 Page", "1.5 pages")] == [3, 3, 6, 9]


def test_a_csv_deck_imports_no_heavy_library(folder):
    (folder / "cards.csv").write_text("title\nA\n", encoding="utf-8")
    script = (
        "import sys; from cardgen import checks, loader;"
        "deck = loader.read_deck(loader.locate(sys.argv[1]))[0];"
        "assert deck.cards and not checks.check_rules(deck) + checks.check_colors(deck);"
        "heavy = 'yaml lxml PIL charset_normalizer tinycss2 fractions cardgen.checks.catalog'.split();"
        "print(set(heavy) & set(sys.modules))"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script, folder / "cards.csv"], text=True).strip()
        == "set()"
    )
