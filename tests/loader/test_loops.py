import re

import pytest

from tests.loader.views import printed

LISTS = (
    "lists: {hues: [r, g, b], suits: [{name: Cups, ranks: [1, 2]}, {name: Rods, ranks: [3]}], dice: 1..2}\n"
)


@pytest.mark.parametrize(
    ("loop", "title", "expected"),
    [
        ("{a: hues}", "$a", "r g b"),
        ("{a: [x, y], b: dice}", "$a$b", "x1 x2 y1 y2"),
        ("{a: 08 to 10}", "$a", "08 09 10"),
        ("{a: 1 to -1}", "$a", "1 0 -1"),
        ("{a and b: any 2 hues}", "$a$b", "rg rb gb"),
        ("{a and b: any 2 hues in order}", "$a$b", "rg rb gr gb br bg"),
        ("{a and b and c: any 3 hues}", "$a$b$c", "rgb"),
        ("{a and b: any 2 hues, c: other hues}", "$a$b$c", "rgb rbg gbr"),
        ("{c: hues, a and b: any 2 other hues}", "$c$a$b", "rgb grb brg"),
        ("{a and b: [[1, 2], [3, 5]]}", "$a-$b", "1-2 3-5"),
        ("{a: any 2 dice}", "($a)", "(1, 2)"),
        ("{s: suits, n: $s.ranks}", "$s.name$n", "Cups1 Cups2 Rods3"),
    ],
)
def test_every_form_of_loop(load, loop, title, expected):
    assert (
        " ".join(printed(load(f"{LISTS}kinds:\n  k:\n    for_each: {loop}\n    title: {title}\n")))
        == expected
    )


def test_a_cards_loop_runs_inside_its_kinds_and_outranks_its_defaults(load):
    deck = load("""
        kinds:
          k:
            for_each: {hue: [r, g]}
            title: $hue$n
            n: 0
            cards: [{}, {for_each: {n: [1, 2]}}]
        """)
    assert printed(deck) == ["r0", "g0", "r1", "r2", "g1", "g2"]
    assert printed(deck, "n") == list("001212")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pay $5 or $USD", "Pay $5 or $USD"),
        ("$$$ and Ca$$h", "$$$ and Ca$$h"),
        ("$$cost $${cost} $$$cost", "$cost ${cost} $007"),
        ("${hue}dish art/$hue.svg", "reddish art/red.svg"),
        ("$edges", ("red", "x")),
        ("on $edges.", "on red, x."),
        ("$cost$cost", 7007),
        ("$quoted", "$cost"),
    ],
)
def test_names_in_text(load, text, expected):
    deck = load(f"cards:\n  - {{text: '{text}', cost: 007, hue: red, edges: [$hue, x], quoted: $$cost}}\n")
    assert deck.cards[0].fields["text"] == expected


def test_names_in_reserved_keys(load):
    [card] = load(
        "cards: [{for_each: {n: [2]}, s: mini, x: 1, count: $n, id: c$n, template: $s.svg, card: $s}]"
    ).cards
    assert (card.id, card.count, card.template.text, card.format.width) == ("c2", 2, "mini.svg", 126)
    assert card.loop_fields == {"n", "s"}


def ids_of(load, *cards):
    return [card.id for card in load("cards:\n" + "".join(f"  - {card}\n" for card in cards)).cards]


def test_ids_come_from_the_title_and_the_loop_values_that_it_lacks(load):
    assert ids_of(
        load,
        "{title: Zoë's Straße}",
        "{title: '+1'}",
        "{title: '-1'}",
        "{title: Tile $a, for_each: {a: [x], b: [{name: Cups}]}}",
        "{id: Joker_1}",
        "{kind: con}",
    ) == ["card-zoes-strasse", "card-plus-1", "card-minus-1", "card-tile-x-cups", "Joker_1", "con-card"]


def test_ids_are_safe_and_do_not_depend_on_other_cards(load):
    titles = ["火", "水", "Огонь", "A ♠", "A ♥", "'?'", "'!'", "x" * 300, "x" * 301, "../../up"]
    cards = [f'{{title: "{title}"}}' for title in titles] + ["{text: one}", "{text: two}"]
    together = ids_of(load, *cards)
    assert together == [ids_of(load, card)[0] for card in cards]
    assert all(re.fullmatch(r"[a-z0-9-]{1,48}", name) for name in together)


def test_cards_of_one_title_keep_their_ids_in_any_order(load):
    cards = ["{title: Imp, cost: 1}", "{title: IMP, cost: 2}", "{title: Imp, cost: 3}"]
    forwards = ids_of(load, *cards)
    assert forwards == ids_of(load, *reversed(cards))[::-1]
    assert forwards[:2] == ids_of(load, *cards[:2])
    assert len(set(ids_of(load, *cards, *cards))) == 6
