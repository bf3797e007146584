"""`piles:`, the odds of a sum, and `formula`."""

import json
import random
from fractions import Fraction
from itertools import combinations

import pytest

import cardgen
from cardgen.checks import check_rules
from cardgen.checks.probability.charts import Question, odds
from cardgen.query.piles import fill_piles
from tests.checks.decks import judged, load
from tests.support import pdf_text, run, told, write

CREW = """\
kinds:
  crew:
    cards:
      - {title: Deckhand, cost: 0, scrap: 1, count: 16}
      - {title: Snorkeler, cost: 0, air: 1, count: 6}
      - {title: Diver, cost: 3, air: 2, scrap: 2, count: 3}
"""
PILED = CREW + "piles:\n  starter: {take: {Deckhand: 7, Snorkeler: 3}, sets: 2}\n  market: {cards: crew}\n"


def test_a_copy_lies_in_the_first_pile_that_takes_it(tmp_path):
    starter, market = fill_piles(load(tmp_path, PILED)).named
    assert (starter.sets, starter.copies) == (2, {"crew-deckhand": 7, "crew-snorkeler": 3})
    assert market.copies == {"crew-deckhand": 2, "crew-diver": 3}


@pytest.mark.parametrize(
    ("pile", "wanted"),
    [
        (
            "a: {take: {Diver: 2}, sets: 2}",
            "error[pile-unfilled]: the pile `a` takes 2 equal sets of 2 `Diver`, and the deck has 3",
        ),
        ("a: {take: {Divr: 1}}", "error[pile-unfilled]: no card has `Divr`"),
        ("a: {cards: crew, sets: 2}", "error[pile-unfilled]: 3 copies of Diver cannot be shared"),
        ("crew: {take: {Diver: 1}}", "error[pile-unfilled]: `crew` is the name of a kind"),
        ("a: {take: {Diver: many}}", "error[rule-malformed]: `Diver` takes a whole number"),
        ("a: {cards: {cost: 9}}", "warning[empty-pile]"),
    ],
)
def test_a_pile_that_cannot_be_filled_is_told_at_its_line(tmp_path, pile, wanted):
    [found] = told(fill_piles(load(tmp_path, f"{CREW}piles:\n  {pile}\n")).diagnostics)
    assert found.startswith(f"deck.yaml:8: {wanted}")


@pytest.mark.parametrize(
    "body",
    [
        "{cards: {pile: starter}, exactly: 10}",
        "{except: {pile: starter}, exactly: 5}",
        "{cards: {pile: market}, total: {scrap: 8}}",
        "{cards: {pile: [starter, market]}, unique: title}",
        "{cards: crew, exactly: 25}",
        "{cards: {pile: starter}, chance: {total: {scrap: {at_least: 3}}, hand: 5, exactly: 91.67%}}",
    ],
)
def test_rules_see_one_set_of_a_pile(tmp_path, body):
    assert judged(tmp_path, body, PILED).passed


def test_cards_keep_a_field_called_pile(tmp_path):
    assert judged(
        tmp_path, "{cards: {pile: left}, exactly: 3}", PILED.replace("cost: 3,", "pile: left,")
    ).passed


def test_the_command_the_rulebook_and_the_tabletop_know_the_piles(tmp_path):
    rules = "Take {{ count.starter }} of {{count.crew}}, and {{ count.crew-diver }}."
    deck = write(
        tmp_path / "g", {"deck.yaml": f"{PILED}rulebook: r.md\nignore: [unused-field]", "r.md": rules}
    )
    assert "at least 3: 91.67%" in run(
        "odds", deck, "--from", "starter", "--total", "scrap>2"
    ).stdout.replace("more than 2", "at least 3")
    assert "Take 10 of 25, and 3." in pdf_text(cardgen.build(deck, tmp_path).files[-1].read_bytes())
    run("export", deck, "--to", "tts", "-o", tmp_path)
    piles = json.loads((tmp_path / "g/tts/g.json").read_text())["ObjectStates"]
    assert [(it["Nickname"], len(it["DeckIDs"])) for it in piles] == [
        ("starter 1", 10),
        ("starter 2", 10),
        ("market", 5),
    ]
    (deck / "r.md").write_text("{{ count.starters }}")
    assert "Did you mean `starter`?" in run("check", deck).stderr


@pytest.mark.parametrize("seed", range(40))
def test_the_odds_of_sums_are_those_of_counting_every_hand(tmp_path, seed):
    pick = random.Random(seed).choice
    amounts = [["0", "1", "2", "5"], ["-2", "0", "1", "3"], ["0.1", "0.2", "0.3", "1.5"]][seed % 3]
    cards = [(pick(amounts), pick(amounts), pick(["red", "blue"]), pick([1, 2, 3])) for _ in range(5)]
    rows = "".join(
        f"  - {{id: c{at}, a: {a}, b: {b}, hue: {hue}, count: {n}}}\n"
        for at, (a, b, hue, n) in enumerate(cards)
    )
    deck, hand = load(tmp_path, f"lists: {{hues: [red, blue]}}\ncards:\n{rows}"), pick([1, 3, 4])
    tests = {
        ">=": Fraction.__ge__,
        "<=": Fraction.__le__,
        ">": Fraction.__gt__,
        "<": Fraction.__lt__,
        "=": Fraction.__eq__,
    }
    asked = [(field, pick(list(tests)), pick([*amounts, "0.6", "4"])) for field in "ab"[: pick([1, 2])]]
    wants_red = pick([False, True])

    def holds(held):
        sums = {field: sum(Fraction(card[at]) for card in held) for at, field in enumerate("ab")}
        has_red = any(card[2] == "red" for card in held)
        return all(tests[sign](sums[field], Fraction(n)) for field, sign, n in asked) and (
            has_red or not wants_red
        )

    hands = list(combinations([card for card in cards for _ in range(card[3])], hand))
    found = odds(deck, Question(("hue=red",) * wants_red, hand, 0, totals=tuple(map("".join, asked))))
    assert found.answer.chance == Fraction(sum(map(holds, hands)), len(hands))
    assert all(sum(bar.chance for bar in chart.bars) == 1 for chart in found.charts)


def test_a_sum_is_not_given_while_a_value_is_no_number(tmp_path):
    rule = "{chance: {total: {cost: {at_most: 9}}, hand: 2, at_least: 50%}}"
    result = judged(tmp_path, rule, CREW.replace("cost: 3", "cost: X"))
    assert [it.code for it in result.diagnostics] == ["rule-not-a-number"]


@pytest.mark.parametrize(
    ("formula", "wanted"),
    [
        ("air + scrap <= cost + 1", None),
        ("'max(air, scrap) <= 2 and title | length > 4'", None),
        ("air * 0.1 + air * 0.2 == air * 0.3", None),
        (
            "air + scrap <= cost",
            "rule-broken]: `It holds` is broken: expected `air + scrap <= cost`, found that Deckhand has air 0, scrap 1, cost 0",
        ),
        ("scrap / cost < 2", "Deckhand has scrap 1, cost 0, which cannot be worked out: division by zero"),
        ("cost = 3", "rule-malformed]: this formula cannot be read: a comparison is written `==`"),
        ("cost + 1", "it compares nothing"),
        ("cots < 4", "rule-unknown-field"),
        ("1 < 2", "rule-cannot-fail"),
        ("title.__class__.__name__ == 'str'", "cannot be worked out"),
        ("title * 999999999 == 1", "error[limit]"),
    ],
)
def test_a_formula(tmp_path, formula, wanted):
    result = judged(tmp_path, f"formula: {formula}", CREW)
    assert result.passed == (wanted is None)
    assert wanted is None or wanted in told(result.diagnostics)[0]


def test_a_formula_names_the_value_that_is_no_number(tmp_path):
    text = (
        CREW.replace("cost: 3", "cost: X")
        + "rules:\n  A: {formula: cost < 5}\n  B: {formula: cost == 'X' or cost < 5}"
    )
    stumbles, allows = check_rules(load(tmp_path, text))
    assert allows.passed
    assert told(stumbles.diagnostics)[0].startswith("deck.yaml:6: error[rule-not-a-number]: `cost` is `X`")


def test_a_die_is_never_dealt(tmp_path):
    text = """
kinds: {luck: {card: {shape: die}}, gold: {coins: 1}, dust: {coins: 0}}
piles: {draw: {except: dust}}
rules:
  Half: {chance: {of: gold, hand: 1, exactly: 50%}}
  One: {cards: {pile: draw}, exactly: 1}
"""
    deck = write(tmp_path, {"deck.yaml": text})
    assert [it.passed for it in cardgen.check(deck).rules] == [True, True]
    assert "at least 1 gold: 50" in run("odds", deck, "--of", "gold", "--hand", "1").stdout


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("piles: {a: {take: {Gol: 1}}}\nrules: {One: {cards: {pile: a}, exactly: 1}}", "pile-unfilled"),
        ("kinds: {song: {art: 'qr:$url'}}", "unknown-name"),
        ("kinds: {luck: {card: {shape: die}, sides: [1, 2, 3, 4, 5, 6]}}", "bad-faces"),
        ("rulebook: rules.md", "bad-placeholder"),
    ],
)
def test_a_slip_is_told_by_its_cause_alone(tmp_path, text, code):
    deck = write(
        tmp_path, {"deck.yaml": f"cards: [{{title: Gold}}]\n{text}", "rules.md": "Take {count.card}."}
    )
    assert [it.code for it in cardgen.check(deck).diagnostics] == [code]
