"""Values that a rule cannot compare, or nearly matches, and the conditions on balance."""

import json
import random
from dataclasses import replace
from itertools import product

import pytest

import cardgen
from cardgen.checks import check_rules
from cardgen.checks.probability.charts import Question, odds
from cardgen.diagnostics import DeckError
from cardgen.model.values import scalar
from tests.checks.decks import judged, load
from tests.support import run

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
            if item.code in ("rule-near-miss", "rule-not-a-number")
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
        ("{cards: {instant: true}, exactly: 3}", ""),
        ("{cards: {instant: false}, exactly: 1}", ""),
        ("{cards: {color: red}, exactly: 1}", "bee c-at cat"),
        ("{cards: {color: red}, at_most: 4}", ""),
        ("{cards: {color: red}, at_least: 1}", ""),
        ("{cards: {color: red}, deal: {hand: 1, players: 1}}", ""),
        ("{except: {color: red}, deal: {hand: 1, players: 1}}", "bee c-at cat"),
        ("{cards: {color: red}, each: {cost: 1}}", "bee c-at cat"),
        ("{cards: {cost: {at_least: 1}}, each: {cost: {at_least: 0}}}", ""),
        ("{cards: {cost: {at_least: 0, at_most: 2}}, total: {cost: {at_most: 5}}}", ""),
        ("{cards: {cost: {at_least: 0, at_most: 2}}, total: {cost: {at_most: 4}}}", "bee cat"),
        (
            "{cards: {title: [Ant, Bee]}, each: {title: {length: {at_least: {cards: {color: red}}}}}}",
            "bee c-at cat",
        ),
        ("{cards: {color: {in: [red]}}, exactly: 1}", "bee c-at cat"),
        ("{cards: {color: [red, Red]}, exactly: 2}", "c-at cat"),
        ("{cards: {job: mage}, exactly: 1}", ""),
        ("{at_least: {cards: {instant: true}}, except: {title: Ant}}", ""),
        ("{at_least: {cards: {color: red}}, except: {title: Ant}}", "bee c-at cat"),
        ("{each: {edges: {holds: {red: {at_most: 1}}}}}", "ant"),
        ("{cards: {title: Ant}, each: {edges: {different: 2}}}", "ant"),
        ("{cards: {edges: {length: 2}}, exactly: 1}", "bee"),
        ("{unique: title}", "c-at"),
        ("{total: {cost: 0}}", "bee cat"),
        ("{except: {title: Bee}, chance: {of: {color: red}, hand: 1, at_most: 50%}}", "c-at cat"),
        ("{chance: {of: {color: red}, hand: 1, at_least: 25%}}", ""),
    ],
)
def test_a_doubt_fails_a_rule_only_where_it_could_break_it(tmp_path, body, cards):
    result = judged(tmp_path, body, SLOPPY)
    assert (result.passed, doubted(result.diagnostics)) == (not cards, cards.split())
    assert "rule-broken" not in [item.code for item in result.diagnostics]


def test_values_that_the_lists_name_are_both_meant(tmp_path):
    deck = "lists: {pieces: [K, k]}\ncards: [{title: A, piece: K}, {title: B, piece: k}]\n"
    assert judged(tmp_path, "{cards: {piece: K}, exactly: 1}", deck).diagnostics == ()
    assert judged(tmp_path, "{unique: piece}", deck).diagnostics == ()


@pytest.mark.parametrize(
    ("question", "cards"),
    [
        (Question(("cost>=8",)), "bee cat"),
        (Question(("color=red",), without=("Bee",)), "c-at cat"),
        (Question(among=("color!=red",)), "bee c-at cat"),
    ],
)
def test_odds_give_no_chance_that_a_doubt_could_change(tmp_path, question, cards):
    with pytest.raises(DeckError) as refused:
        odds(load(tmp_path, SLOPPY), question)
    assert doubted(refused.value.diagnostics) == cards.split()


def test_odds_answer_once_the_doubt_is_left_out_or_meant(tmp_path):
    load(tmp_path, SLOPPY)
    asked = ("odds", tmp_path, "--of", "cost>=1", "--hand", "1")
    refused = run(*asked)
    assert (refused.exit_code, refused.stdout) == (1, "") and "error[rule-not-a-number]" in refused.stderr
    assert "cost>=1: 50.00%" in run(*asked, "--except", "cost=9{coin},$9").stdout
    assert "instant: 75.00%" in run("odds", tmp_path, "--of", "instant", "--hand", "1").stdout
    load(tmp_path, SLOPPY + "ignore: [rule-not-a-number]")
    assert "cost>=1: 25.00%" in run(*asked).stdout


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
    assert (result.passed, doubted(result.diagnostics)) == (False, ["elf"])


TWO_RULES = """\
cards:
  - {title: A, color: red, cost: 2}
  - {title: B, color: Red, cost: "9{coin}"}
rules:
  One is red: {cards: {color: red}, at_most: 1}
  They are cheap: {total: {cost: {at_most: 5}}}
"""


@pytest.mark.parametrize(
    ("ignore", "passed"),
    [
        ("[]", [False, False]),
        ("[rule-near-miss]", [True, False]),
        ("{rule-near-miss: [card-a], rule-not-a-number: [card-b]}", [False, True]),
    ],
)
def test_every_report_gives_the_same_verdict(tmp_path, ignore, passed):
    load(tmp_path, f"{TWO_RULES}ignore: {ignore}\n".replace("color:", "hue:"))
    assert [rule.passed for rule in cardgen.check(tmp_path).rules] == passed
    text = run("check", tmp_path)
    assert [line.split()[0] == "ok" for line in text.stdout.splitlines()[1:3]] == passed
    assert text.exit_code == 1 and f"{sum(passed)} of 2 rules passed" in text.stdout
    [report] = json.loads(run("check", tmp_path, "--format", "json").stdout)
    assert [rule["ok"] for rule in report["rules"]] == passed
    assert run("check", tmp_path, "--format", "junit").stdout.count("<failure") == passed.count(False)


def test_force_builds_in_spite_of_doubts(tmp_path):
    load(tmp_path, TWO_RULES)
    assert run("build", tmp_path, "-o", tmp_path / "out").exit_code == 1
    assert run("build", tmp_path, "-o", tmp_path / "out", "--force").exit_code == 0


@pytest.mark.parametrize(
    ("body", "passed"),
    [
        ("{cards: {fast: true}, exactly: 2}", True),
        ("{cards: {fast: false}, exactly: 3}", True),
        ("{cards: {fast: No}, at_least: 1}", True),
        ("{cards: {fast: No}, exactly: 1}", False),
        ("{except: {title: E}, each: {fast: {in: [true, false]}}}", True),
        ("{cards: {title: [A, B]}, unique: fast}", False),
    ],
)
def test_words_for_yes_and_no_are_true_and_false(tmp_path, body, passed):
    words = zip("ABCD", ("Yes", "x", "No", "'-'"), strict=True)
    cards = "".join(f"  - {{title: {title}, fast: {word}}}\n" for title, word in words)
    assert judged(tmp_path, body, f"cards:\n{cards}  - {{title: E}}\n").passed == passed


#: What each value in doubt may have been meant as.
MEANT = {"Red": ["red"], "Blue": ["blue"], "X": ["-99", "0", "0.5", "1", "1.5", "2", "2.5", "3", "4", "99"]}


def random_rule(pick):
    def bound(most):
        return f"{pick(['at_least', 'at_most', 'exactly'])}: {pick(range(1, most))}"

    def cards():
        cost = f"cost: {{{bound(4)}}}"
        return pick(["{hue: red}", "{hue: blue}", f"{{{cost}}}", f"{{hue: red, {cost}}}", "{power: 1}"])

    chosen = pick(["", f"cards: {cards()}, ", f"except: {cards()}, ", f"cards: [{cards()}, {cards()}], "])
    return "{%s}" % pick(  # noqa: UP031
        [
            chosen + bound(7),
            f"{chosen}{pick(['at_least', 'at_most'])}: {{cards: {cards()}}}",
            f"{chosen}each: {cards()}",
            f"{chosen}unique: [hue, power]",
            f"{chosen}total: {{{pick(['cost', 'power'])}: {{{bound(12)}}}}}",
            f"{chosen}average: {{{pick(['cost', 'power'])}: {{{bound(4)}}}}}",
            f"{chosen}none_better: {{more: power, less: cost, same: hue}}",
            f"{chosen}deal: {{hand: {pick([1, 2])}, players: 2}}",
            f"{chosen}chance: {{of: {cards()}, hand: 2, {pick(['at_least', 'at_most'])}: {pick([30, 80])}%}}",
            "for_each: {h: [red, blue]}, cards: {hue: $h}, " + pick(["same: true", bound(4)]),
        ]
    )


@pytest.mark.parametrize("seed", range(12))
def test_no_mending_breaks_a_rule_that_passed(tmp_path, seed):
    pick = random.Random(seed).choice
    hues = ["red", "blue", pick(["Red", "Blue"]), pick(["red", "blue", "Red"])]
    costs = [pick("123"), pick("123"), pick("12X"), pick("X3")]
    costs[2] = "1" if costs[3] == "X" else costs[2]
    cards = (
        f"  - {{title: C{at}, hue: {hue}, cost: {cost}, power: {pick('123')}, count: {pick('112')}}}\n"
        for at, (hue, cost) in enumerate(zip(hues, costs, strict=True))
    )
    rules = (f"  Rule {at}: {random_rule(pick)}\n" for at in range(40))
    deck = load(tmp_path, f"cards:\n{''.join(cards)}rules:\n{''.join(rules)}")
    deck = replace(
        deck, rules=[rule for rule, it in zip(deck.rules, check_rules(deck), strict=True) if it.passed]
    )
    assert deck.rules

    def mended(card):
        ways = ([value, *map(scalar, MEANT.get(value, ()))] for value in card.fields.values())
        return [replace(card, fields=dict(zip(card.fields, way, strict=True))) for way in product(*ways)]

    for cards in product(*map(mended, deck.cards)):
        told = [item for result in check_rules(replace(deck, cards=cards)) for item in result.diagnostics]
        assert [item.message for item in told if item.code == "rule-broken"] == []
