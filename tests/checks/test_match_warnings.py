"""Values that a rule cannot compare, or nearly matches, and the conditions on balance."""

import pytest

from cardgen.checks.probability.charts import Question, odds
from tests.checks.decks import judged, load

SLOPPY = """\
cards:
  - {title: Ant, cost: 1, instant: true, color: red, job: mage, edges: [red, Red]}
  - {title: Bee, cost: "9{coin}", instant: yes, color: Red, job: sage, edges: "red, blue"}
  - {title: Cat, cost: $9, instant: x, color: "red, blue"}
  - {title: "c at", cost: −1, instant: no, color: rde}
  - {title: Elk, cost: X, color: RED, count: 0}
"""
UNITS = """\
cards:
  - {title: Imp, attack: 1, cost: 0.1, count: 2}
  - {title: Orc, attack: 3, cost: 0.1, text: Slow}
  - {title: Elf, attack: 4, cost: 0.4, text: slow}
  - {title: Map}
  - {title: God, attack: 9, cost: 0, count: 0}
"""


def doubted(diagnostics):
    return sorted(
        {
            card.removeprefix("card-")
            for item in diagnostics
            if item.severity == "warning"
            for card in item.cards
        }
    )


@pytest.mark.parametrize(
    ("body", "cards"),
    [
        ("{cards: {cost: {at_least: 8}}, exactly: 0}", "bee cat"),
        ("{cards: {cost: {at_most: -1}}, exactly: 1}", "bee cat"),
        ("{cards: {cost: 9}, exactly: 0}", "bee cat"),
        ("{cards: {cost: {at_least: 8}, title: Bee}, exactly: 0}", "bee"),
        ("{cards: [{cost: {at_least: 8}}, {title: Bee}], exactly: 1}", "cat"),
        ("{cards: {cost: {at_least: 8}}, except: {cost: ['9{coin}', $9]}, exactly: 0}", ""),
        ("{except: {cost: {at_least: 8}}, exactly: 4}", "bee cat"),
        ("{cards: {instant: true}, exactly: 1}", "bee cat"),
        ("{cards: {instant: false}, exactly: 0}", "c-at"),
        ("{cards: {color: red}, exactly: 1}", "bee c-at cat"),
        ("{cards: {color: {in: [red]}}, exactly: 1}", "bee c-at cat"),
        ("{cards: {color: [red, Red]}, exactly: 2}", "c-at cat"),
        ("{cards: {job: mage}, exactly: 1}", ""),
        ("{at_least: {cards: {instant: true}}, except: {title: Ant}}", "bee cat"),
        ("{each: {edges: {holds: {red: {at_most: 1}}}}}", "ant bee"),
        ("{cards: {title: Ant}, each: {edges: {different: 2}}}", "ant"),
        ("{cards: {edges: {length: 2}}, exactly: 1}", "bee"),
        ("{unique: title}", "c-at"),
        ("{total: {cost: 0}}", "bee cat"),
        ("{except: {title: Bee}, chance: {of: {instant: true}, hand: 1, at_most: 50%}}", "cat"),
    ],
)
def test_a_passing_rule_names_the_cards_it_passed_over(tmp_path, body, cards):
    result = judged(tmp_path, body, SLOPPY)
    assert (result.passed, doubted(result.diagnostics)) == (True, cards.split())


def test_values_that_the_lists_name_are_both_meant(tmp_path):
    deck = "lists: {pieces: [K, k]}\ncards: [{title: A, piece: K}, {title: B, piece: k}]\n"
    assert judged(tmp_path, "{cards: {piece: K}, exactly: 1}", deck).diagnostics == ()
    assert judged(tmp_path, "{unique: piece}", deck).diagnostics == ()


@pytest.mark.parametrize(
    ("question", "cards"),
    [
        (Question(("cost>=8",)), "bee cat"),
        (Question(("instant",), without=("Bee",)), "cat"),
        (Question(among=("color!=red",)), "bee c-at cat"),
        (Question(("job=mage",)), ""),
    ],
)
def test_odds_name_them_too(tmp_path, question, cards):
    assert doubted(odds(load(tmp_path, SLOPPY), question).warnings) == cards.split()


@pytest.mark.parametrize(
    ("body", "passed", "found"),
    [
        ("{total: {attack: 9}}", True, "total attack 9 over 4 of 5 cards"),
        ("{total: {cost: 0.7}}", True, "total cost 0.7 over 4 of 5 cards"),
        ("{average: {attack: 2}}", False, "average attack 2.25 over 4 of 5 cards, expected exactly 2"),
        ("{none_better: {more: attack, less: cost}}", False, "Orc is better than Imp"),
        ("{none_better: {more: attack, less: cost, same: text}}", True, "0 pairs compared"),
        ("{except: {title: Imp}, none_better: {more: attack, less: cost}}", True, "1 pair compared"),
        ("{cards: {title: Map}, average: {attack: 2}}", False, "the rule tests nothing"),
        ("{total: 5}", False, "the rule has a mistake"),
        ("{none_better: {same: text}}", False, "the rule has a mistake"),
        ("{none_better: {more: cost, less: cost}}", False, "the rule has a mistake"),
    ],
)
def test_balance(tmp_path, body, passed, found):
    result = judged(tmp_path, body, UNITS)
    assert (result.passed, result.found, doubted(result.diagnostics)) == (passed, found, [])


def test_a_better_card_does_not_hide_behind_a_capital_letter(tmp_path):
    result = judged(tmp_path, "{none_better: {more: attack, same: text}}", UNITS)
    assert (result.passed, doubted(result.diagnostics)) == (True, ["orc"])
