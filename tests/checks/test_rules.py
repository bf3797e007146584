from dataclasses import replace

import pytest

from cardgen import limits
from cardgen.checks import check_rules
from tests.checks.decks import GARDEN, GARDEN_AS_TYPED, judged, load

RULE_LINE = GARDEN.count("\n") + 2


@pytest.mark.parametrize(
    ("cards", "copies"),
    [
        ("guest", 6),
        ("[guest, host]", 8),
        ("[host, {color: red}]", 2),
        ("{kind: [guest, host]}", 8),
        ("{kind: host, color: red}", 1),
        ("{color: [red, green]}", 1),
        ("{color: green}", 0),
        ("{cost: 7}", 2),
        ("{cost: '7.0'}", 2),
        ("{cost: 1}", 6),
        ("{cost: 50}", 0),
        ("{cost: X}", 1),
        ("{cost: {at_least: 3}}", 4),
        ("{cost: {at_least: 0, at_most: 3}}", 8),
        ("{instant: true}", 3),
        ("{instant: false}", 13),
        ("{color: ''}", 14),
        ("{end: red}", 2),
        ("{end: [[red], [blue]]}", 1),
        ("{end: {length: 2}}", 2),
        ("{end: {in: hues}}", 2),
        ("{end: {in: [hues, wild]}}", 3),
        ("{color: {in: colors}}", 2),
        ("{edges: {holds: [red, red]}}", 3),
        ("{edges: {holds: [red, red, red]}}", 0),
        ("{edges: {different: 2}}", 3),
        ("{title: {length: 4}}", 1),
        ("{suit: Cups}", 1),
        ("{suit.color: red}", 1),
        ("{suit: {name: Cups, color: blue}}", 0),
        ("{id: storm-downpour}", 2),
        ("{count: {at_least: 2}}", 8),
        ("{title: Hail}", 0),
    ],
)
def test_a_selection_counts_copies(tmp_path, cards, copies):
    assert judged(tmp_path, f"cards: {cards}\nexactly: {copies}", GARDEN_AS_TYPED).passed
    assert not judged(tmp_path, f"cards: {cards}\nexactly: {copies + 1}", GARDEN_AS_TYPED).passed


@pytest.mark.parametrize(
    ("body", "found"),
    [
        ("exactly: 16", "16 cards"),
        ("{cards: guest, exactly: 1 page}", "6 cards"),
        ("{cards: guest, exactly: {at_least: 5, at_most: 2 pages}}", "6 cards"),
        ("{cards: guest, at_least: 0, at_most: 6}", "6 cards"),
        ("{cards: guest, at_least: {cards: [host, pip], except: {color: red}}}", "6 cards"),
        ("{cards: storm, exactly: {cards: {instant: true}}}", "3 cards"),
        ("{cards: storm, at_least: {cards: [storm, {color: green}]}}", "3 cards"),
        ("{cards: {instant: true}, except: storm, exactly: 0}", "0 cards"),
        ("{cards: {kind: guest, end: wild}, exactly: 0}", "0 cards"),
        ("{except: [guest, host, pip, storm, tile], exactly: 0}", "0 cards"),
        ("{for_each: {c: hues}, cards: {edges: $c}, same: true}", "3 cards in each of 2 cases"),
        ("{for_each: {s: suits}, cards: {suit: $s}, exactly: 1}", "1 card in each of 2 cases"),
        ("{for_each: {n: [0, 1]}, cards: guest, at_least: $n}", "6 cards in each of 2 cases"),
        ("{for_each: {c: [red, green]}, cards: {color: $c}, each: {cost: 3}}", "1 card; 0 cards"),
        ("{except: storm, deal: {hand: 3, players: {at_least: 2, at_most: 4}}}", "13 cards, 12 needed"),
        ("deal: [{hand: 5, players: 3}, {hand: 4, players: 4}]", "16 cards, 16 needed"),
        ("{cards: tile, each: {edges: {length: 4, in: hues, holds: {red: 2, green: 0}}}}", "3 cards"),
        ("{cards: host, each: {color: {in: [red, blue, mauve]}, instant: false}}", "2 cards"),
        ("{cards: {cost: {at_least: 1}}, except: {cost: X}, each: {cost: {at_most: 7}}}", "10 cards"),
        ("unique: title", "10 different"),
        ("unique: edges", "3 different"),
        ("unique: [cost, color]", "5 different"),
        ("{except: {title: Turned}, unique: {edges: turned}}", "2 different"),
        ("chance: {of: guest, hand: 1, exactly: 37.5%}", "37.50%"),
        ("chance: {none_of: guest, hand: 2, exactly: 38%}", "37.50%"),
        ("chance: {of: {cards: guest, exactly: 2}, hand: 2, at_most: 12.5%}", "12.50%"),
        ("chance: {of: [guest, host], hand: 1, at_least: 50%}", "50.00%"),
        ("chance: {all_of: [guest, host], hand: 2, exactly: 10%}", "10.00%"),
        ("chance: {of: guest, none_of: host, hand: 2, exactly: 52.5%}", "52.50%"),
        ("chance: {of: guest, hand: 11, at_least: 100%}", "100%"),
        ("chance: {of: guest, hand: {at_most: 2}, at_least: 30%}", "37.50%; 62.50%"),
        ("{except: storm, chance: {of: {instant: true}, hand: 5, at_most: 0%}}", "0%"),
    ],
)
def test_a_rule_holds(tmp_path, body, found):
    result = judged(tmp_path, body)
    assert (result.passed, result.found, result.diagnostics) == (True, found, ())


BROKEN = {
    "{cards: guest, exactly: 2 pages}": ": expected exactly 12 (2 pages), found 6 cards in `guest`",
    "{cards: {color: green}, exactly: 1}": ": expected exactly 1, found 0 cards in `color: green`",
    "{except: guest, at_most: {cards: guest}}": (
        ": expected at most 6 (the count of `guest`), found 10 cards in the deck except `guest`"
    ),
    "{for_each: {c: [red, green]}, cards: {color: $c}, exactly: 1}": (
        " for green: expected exactly 1, found 0 cards in `color: green`"
    ),
    "{for_each: {k: [host, pip, tile]}, cards: $k, same: true}": (
        ": expected the same number of cards each time, found 3 for tile; 2 for host and pip"
    ),
    "deal: {hand: 5, players: 4}": (
        ": expected at least 20 to deal 5 each to 4 players, found 16 cards in the deck"
    ),
    "{cards: storm, each: {cost: {at_most: 5}}}": (
        ": expected `cost` to be at most 5, found that on Drizzle it is `X`, and 1 more card wrong"
    ),
    "{cards: guest, each: {instant: true}}": (
        ": expected `instant` to be or hold `true`, found that on Guest it is missing"
    ),
    "{cards: guest, each: {color: {in: hues}}}": (
        ": expected `color` to come from `hues`, found that on Guest it is missing"
    ),
    "{cards: tile, each: {end: {in: hues}}}": (
        ": expected `end` to come from `hues`, found that on Checks it holds `wild`"
    ),
    "{cards: tile, each: {end: {length: 2}}}": (
        ": expected `end` to have a length of exactly 2, found that on Checks it has 1 value"
    ),
    "{cards: tile, each: {end: {different: 2}}}": (
        ": expected `end` to have exactly 2 different values, found that on Checks it has 1 different value"
    ),
    "{cards: tile, each: {end: {holds: red}}}": (
        ": expected `end` to hold at least 1 `red`, found that on Checks it holds no `red`"
    ),
    "each: {count: {at_least: 1}}": ": expected `count` to be at least 1, found that on Hail it is `0`",
    "{cards: {color: green}, at_least: 1, each: {cost: 3}}": (
        ": expected at least 1, found 0 cards in `color: green`"
    ),
    "unique: {edges: turned}": (
        ": expected no two cards with the same `edges` (turned), found tile-half and tile-turned alike"
    ),
    "unique: {end: any order}": (
        ": expected no two cards with the same `end` (any order), found tile-half and tile-turned alike"
    ),
    "chance: {none_of: guest, hand: 2, at_most: 10%}": (
        ": expected a chance of at most 10% that a hand of 2 from 16 holds no `guest`, found 37.50%"
    ),
    "chance: {of: host, hand: 2, at_least: 24.17%}": (
        ": expected a chance of at least 24.17% that a hand of 2 from 16 holds at least 1 `host`, "
        "found 24.167%"
    ),
    "chance: {of: host, hand: 17, at_least: 1%}": (
        ": expected at least 17 to draw a hand from, found 16 cards in the deck"
    ),
}


@pytest.mark.parametrize("body", BROKEN)
def test_a_broken_rule_says_what_was_expected_and_found(tmp_path, body):
    result = judged(tmp_path, body)
    (told,) = result.diagnostics
    assert not result.passed
    assert (told.code, told.place.line) == ("rule-broken", RULE_LINE)
    assert told.message == f"`It holds` is broken{BROKEN[body]}"


@pytest.mark.parametrize(
    ("body", "related"),
    [
        (
            "{cards: [storm, host], exactly: 1}",
            [
                ("host:", "The red host and The blue host: 2 copies"),
                ("{title: Drizzle", "Drizzle: 1 copy"),
                ("2}", "Downpour: 2 copies"),
                ("0}", "Hail: 0 copies"),
            ],
        ),
        ("{cards: tile, each: {end: {in: hues}}}", [("[[wild]]", "Checks: `end` holds `wild`")]),
        ("{for_each: {k: [host, pip, guest]}, cards: $k, same: true}", [("1 page", "Guest: 6 copies")]),
    ],
)
def test_a_broken_rule_points_at_its_cards(tmp_path, body, related):
    (told,) = judged(tmp_path, body).diagnostics
    assert [label for _, label in told.related] == [label for _, label in related]
    for (place, _), (source, _) in zip(told.related, related, strict=True):
        assert source in GARDEN.splitlines()[place.line - 1]


def test_every_broken_condition_is_told(tmp_path):
    result = judged(tmp_path, "{cards: tile, exactly: 1, each: {edges: {length: 6}, cost: 1}, unique: count}")
    assert [told.code for told in result.diagnostics] == ["rule-broken"] * 4


def test_a_flood_of_broken_cases_is_cut_short(tmp_path):
    result = judged(tmp_path, f"{{for_each: {{n: {list(range(100, 130))}}}, exactly: $n}}")
    assert len(result.diagnostics) == 10
    assert result.diagnostics[-1].message == "`It holds` is broken in 21 more cases"


def test_a_deck_that_lost_cards_gets_only_the_mistakes_that_are_sure(tmp_path):
    rules = "rules:\n  A: {cards: lost, exactly: 1}\n  B: {exactly: 1}\n  C: {exactli: 1}\n"
    results = check_rules(replace(load(tmp_path, GARDEN + rules), whole=False))
    assert not any(result.passed for result in results)
    assert [[told.code for told in result.diagnostics] for result in results] == [
        [],
        [],
        ["rule-unknown-key"],
    ]


def test_too_much_work_is_refused_once(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CHECK_STEPS", 10)
    first, second = check_rules(load(tmp_path, GARDEN + "rules:\n  A: {exactly: 16}\n  B: {at_least: 1}\n"))
    assert [(told.code, told.place.line) for told in first.diagnostics] == [("limit", RULE_LINE)]
    assert (second.passed, second.diagnostics) == (False, ())


@pytest.mark.parametrize(
    "body",
    [
        "each: {long: {holds: 1}}",
        "unique: long",
        "exactly: 0",
        "{cards: {cost: none}, exactly: 1}",
        "{cards: {long: {length: 1}}, exactly: 1}",
    ],
)
def test_long_lists_slips_and_messages_count_as_work(tmp_path, monkeypatch, body):
    cards = f"cards:\n  - for_each: {{cost: 1 to 200}}\n  - long: {list(range(1000))}\n"
    monkeypatch.setattr(limits, "CHECK_STEPS", 6000)
    assert judged(tmp_path, "exactly: 201", cards).passed
    assert [told.code for told in judged(tmp_path, body, cards).diagnostics] == ["limit"]


def test_a_long_list_of_places_is_cut_short(tmp_path):
    cards = "name: Long\ncards:\n" + "".join(f"  - title: C{n}\n" for n in range(100))
    (told,) = judged(tmp_path, "exactly: 1", cards).diagnostics
    assert [label for _, label in told.related[29:]] == ["C29: 1 copy", "C30: 1 copy, and 69 more places"]
