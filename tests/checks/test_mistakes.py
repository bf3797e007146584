"""Rules that are wrong in themselves. None may pass, and none may get the code that `--force` lets by."""

import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.checks.decks import GARDEN, judged

# A rule's body | part of the message | part of the hint
MISTAKES = {
    "rule-unknown-kind": """
        {cards: gest, exactly: 0} | the deck has no kind `gest` | Did you mean `guest`?
        {except: [host, strom], at_least: 1} | no kind `strom` | `storm`
        {cards: {kind: hosts}, exactly: 0} | no kind `hosts` | `host`
        {cards: Drizzle, exactly: 1} | no kind `Drizzle` | write `{title: Drizzle}`
        {at_least: {cards: gest}} | no kind `gest` | `guest`
        {chance: {of: gest, hand: 2, at_most: 5%}} | no kind `gest` | `guest`
    """,
    "rule-unknown-field": """
        {cards: {colour: red}, exactly: 0} | no card has a field `colour` | Did you mean `color`?
        {cards: {suit.nam: Cups}, exactly: 0} | field `suit.nam` | `suit.name`
        {each: {cots: 1}} | field `cots` | `cost`
        {unique: titel} | field `titel` | `title`
        {cards: {kind: host, exactly: 2}} | field `exactly` | move it out of these fields
    """,
    "rule-unknown-value": """
        {cards: {end: wlid}, exactly: 0} | no card has `wlid` as its `end` | Did you mean `wild`?
        {cards: {color: Red}, exactly: 0} | `Red` | `red`
        {cards: {color: [red, bleu]}, exactly: 1} | `bleu` | `blue`
        {cards: {color: {in: [red, bleu]}}, exactly: 1} | `bleu` | `blue`
        {cards: {color: hues}, exactly: 0} | `hues` | `color: {in: hues}`
        {cards: {instant: yes}, exactly: 0} | `yes` | Use true or false
        {cards: {instant: 1}, exactly: 0} | `1` | Use true or false
        {cards: {title: TODO}, exactly: 0} | `TODO` | name it in one of the deck's `lists:`
        {cards: tile, each: {end: {holds: {wlid: 0}}}} | `wlid` | `wild`
        {cards: {edges: {at_least: 3}}, exactly: 0} | `edges` is a number on no card | length
        {for_each: {c: hues}, cards: {color: $k}, exactly: 0} | `$k` | that rule's own `for_each`
    """,
    "rule-unknown-list": "{each: {color: {in: hue}}} | the deck has no list `hue` | Did you mean `hues`?",
    "rule-unknown-key": """
        {cards: guest, exactly: 6, excpt: host} | a rule has no key `excpt` | Did you mean `except`?
        {cards: guest, min: 1} | no key `min` | `at_least`
        {cards: guest, at least: 1} | no key `at least` | `at_least`
        {each: {edges: {lenght: 4}}} | a test of `edges` has no key `lenght` | `length`
        {each: {edges: {length: {at_most: 4, over: 1}}}} | `length` has no key `over` | at_least
        {deal: {hand: 1, players: 1, spare: 90}} | `deal` has no key `spare` | players
        {at_least: {cards: host, times: 2}} | `at_least` has no key `times` | except
        {chance: {none_of: {cards: host, exactly: 1}, hand: 2, at_most: 5%}} | no key `exactly` | except
    """,
    "rule-malformed": """
        {exactly: 1.5} | `exactly` takes a whole number from 0 up, pages or a selection, not `1.5` | at_least
        {at_least: -1} | not `-1` | at_least: 3
        {exactly: true} | not `true` | at_least: 3
        {at_least: 50%} | not `50%` | at_least: 3
        {exactly: [1, 2]} | not `[1, 2]` | at_least: 3
        {at_least: host} | `at_least` takes a number, not `host` | {cards: host}
        {exactly: 0.1 pages} | not a whole number of cards | page: 6
        {exactly: 16, at_most: 20} | `exactly` leaves no room for another bound | Keep either
        {cards: [], exactly: 0} | `cards` takes a kind, fields, or a list of these, not nothing | cards: spell
        {except: {}, exactly: 0} | not nothing | except: spell
        {each: {}} | `each` takes fields and what they must be, not nothing | each:
        {each: instant} | not `instant` | each:
        {each: {cost: {}}} | a test of `cost` takes keys and values, not nothing | at_least
        {each: {edges: {holds: []}}} | `holds` takes | holds: {red: 3}
        {each: {edges: {in: []}}} | `in` takes a list or a list's name, not nothing | in: [red, blue]
        {for_each: {c: hues}, cards: {color: $c}, same: false} | `same` takes only `true` | same: true
        {unique: true} | `unique` takes the fields to compare, not `true` | unique: title
        {unique: []} | not nothing | unique: title
        {unique: {edges: turn}} | `unique` cannot compare as `turn` | `turned`
        {unique: {title: turned}} | `turned` needs a list, and `title` is none | unique: title
        {deal: 5} | `deal` takes keys and values, not `5` | players
        {deal: []} | not nothing | players
        {deal: {hand: 5}} | `players` is missing here | players: 4
        {deal: {hand: 5, players: {at_least: 2}}} | `players` has no upper end | at_most
        {chance: {hand: 2, at_least: 5%}} | `chance` does not say of what | of: land
        {chance: {of: host, at_least: 5%}} | `hand` is missing here | hand: 4
        {chance: {of: host, hand: 2, at_least: 0.25}} | takes a percentage | at_least: 25%
        {chance: {of: host, hand: 2, at_most: 120%}} | from 0% to 100%, not `120%` | at_most: 50%
        {chance: {all_of: host, hand: 2, at_most: 5%}} | `all_of` takes a list | all_of: [
        {chance: {of: [{cards: host}, pip], hand: 2, at_most: 5%}} | a list here means any | `all_of`
    """,
    "limit": "{chance: {of: host, hand: 501, at_most: 5%}} | a hand may have up to 500 cards | smaller",
    "rule-cannot-pass": """
        {at_least: 5, at_most: 2} | nothing is at least 5 and at most 2 | swapped
        {cards: {cost: {at_least: 5, at_most: 2}}, exactly: 0} | nothing is at least 5 | swapped
        {chance: {of: host, hand: 2, at_least: 9%, at_most: 5%}} | nothing is at least 9% | swapped
    """,
    "rule-unused-name": """
        {for_each: {c: hues}, cards: host, exactly: 2} | `c` changes nothing in this rule | Write `$c`
        {for_each: {c: hues, n: [1, 2]}, cards: {color: $c}, exactly: 1} | `n` changes nothing | `$n`
    """,
    "rule-cannot-fail": """
        {cards: guest} | this cannot fail: the rule has no condition | `exactly`
        {cards: guest, at_least: 0} | every count is at least 0 | at_least: 1
        {at_least: 0 pages} | every count is at least 0 | at_least: 1
        {each: {edges: {holds: {red: {at_least: 0}}}}} | every count is at least 0 | at_least: 1
        {cards: host, exactly: {cards: {kind: host}}} | `host` always has exactly as many cards | other cards
        {cards: {kind: host, color: red}, at_most: {cards: host}} | always has at most | other cards
        {at_least: {cards: host}} | the deck always has at least as many cards as `host` | other cards
        {cards: host, except: [pip, host], exactly: 0} | `except` takes away every card | narrower
        {cards: {color: green}, each: {cost: 1}} | `each` has no cards to look at | Check `cards`
        {cards: {title: Hail}, each: {cost: 1}} | `each` has no cards to look at | `count: 0`
        {cards: {color: green}, at_most: 3, unique: title} | `unique` has no cards | Check `cards`
        {cards: {instant: true}, each: {instant: true}} | chosen by this very test of `instant` | their kind
        {each: {title: {different: 1}}} | `different` looks inside a list | unique: title
        {cards: guest, unique: edges} | no card in `guest` has `edges` | a field that these cards have
        {unique: [id, title]} | no two cards have the same `id` | `title`
        {cards: host, same: true} | `same` has only one selection to count | Add a `for_each`
        {for_each: {c: [red]}, cards: {color: $c}, same: true} | only one selection | two or more
        {for_each: {c: hues}, cards: host, same: true} | only one selection | use its `$name`
        {for_each: {c: hues}, cards: {kind: pip, color: $c}, same: true} | no cards to count | Check `cards`
        {deal: {hand: 0, players: 4}} | `hand` is 0 | from 1 up
        {chance: {of: host, hand: 2}} | `chance` has no bound | at_least: 50%
        {chance: {of: host, hand: 2, at_least: 0%}} | every chance is at least 0% | between
        {chance: {of: host, hand: 2, at_most: 100%}} | every chance is at most 100% | between
        {chance: {of: {cards: guest, at_least: 3}, hand: 2, at_most: 5%}} | never holds at least 3 | fewer
        {chance: {of: {cards: guest, at_most: 2}, hand: 2, at_least: 5%}} | always holds at most 2 | Lower
        {except: host, chance: {of: host, hand: 2, at_most: 5%}} | keeps `host` out of every hand | `except`
        {cards: guest, chance: {of: guest, hand: 2, at_least: 5%}} | every card that can be drawn | the pile
    """,
}
CASES = [
    (code, *line.strip().split(" | ")) for code in MISTAKES for line in MISTAKES[code].strip().splitlines()
]


@pytest.mark.parametrize(("code", "body", "message", "hint"), CASES, ids=[case[1] for case in CASES])
def test_a_mistake_is_named(tmp_path, code, body, message, hint):
    result = judged(tmp_path, body)
    (told,) = result.diagnostics
    assert (result.passed, told.code, told.severity) == (False, code, "error")
    assert message in told.message
    assert hint in told.hint
    assert told.place.line > GARDEN.count("\n") + 1


def test_pages_need_a_page(tmp_path):
    (told,) = judged(tmp_path, "exactly: 1 page", "name: A\ncards: [{title: A}]\n").diagnostics
    assert "the deck has no `page:`" in told.message


def test_all_of_a_rules_mistakes_are_told_once_where_they_stand(tmp_path):
    body = "for_each: {c: hues}\ncards: {kind: gest, colour: $c}\nexactly: many"
    first = GARDEN.count("\n") + 3
    assert [
        (told.code, told.place.line - first, told.place.column) for told in judged(tmp_path, body).diagnostics
    ] == [
        ("rule-unknown-kind", 1, 19),
        ("rule-unknown-field", 1, 25),
        ("rule-malformed", 2, 14),
    ]


KEYS = (
    "cards except exactly at_least at_most same deal each unique chance hand players of none_of all_of "
    "length different in holds kind cost edges suit suit.name count red"
)
WORDS = ["0", "2", "-1", "1.5", "true", "''", "host", "red", "hues", "turned", "edges", "5%", "1 page"]


def mappings(values):
    entries = st.dictionaries(st.sampled_from(KEYS.split()), values, max_size=3)
    return entries.map(lambda found: "{" + ", ".join(f"{key}: {value}" for key, value in found.items()) + "}")


VALUES = st.recursive(
    st.sampled_from(WORDS),
    lambda inner: mappings(inner) | st.lists(inner, max_size=2).map(lambda items: f"[{', '.join(items)}]"),
    max_leaves=6,
)
SLOTS = [
    "{exactly: @}",
    "{cards: @, exactly: 1}",
    "{cards: {edges: @}, exactly: 1}",
    "{each: {cost: @, suit: @}}",
    "{each: {edges: {in: @, holds: @, length: @}}}",
    "{unique: @}",
    "{deal: {hand: @, players: 2}}",
    "{chance: {of: @, hand: 2, at_least: 5%}}",
    "{chance: {of: host, hand: @, exactly: @}}",
]


@settings(
    derandomize=True,
    deadline=None,
    max_examples=int(os.environ.get("CARDGEN_FUZZ", 150)),
    suppress_health_check=list(HealthCheck),
)
@given(slot=st.sampled_from(SLOTS), value=VALUES)
def test_any_rule_passes_or_says_why_not(tmp_path, slot, value):
    result = judged(tmp_path, slot.replace("@", value))
    assert result.passed != bool(result.diagnostics)
