"""Small decks for the tests of the check stage, read by the real loader."""

from textwrap import dedent, indent

from cardgen.checks import check_rules
from cardgen.loader import read_deck

GARDEN = """\
name: Garden
page: 6
colors: {red: "#d55e00", blue: "#0072b2", green: "#009e73"}
lists:
  hues: [red, blue]
  suits: [{name: Cups, color: red}, {name: Spades, color: blue}]
kinds:
  guest: {count: 1 page, title: Guest, cost: 1}
  host:
    for_each: {color: hues}
    title: The $color host
    cost: 3
  pip:
    for_each: {suit: suits}
    title: Ace of $suit.name
  storm:
    instant: true
    cards:
      - {title: Drizzle, cost: X}
      - {title: Downpour, cost: 007, count: 2}
      - {title: Hail, cost: 9, count: 0}
  tile:
    cards:
      - {title: Half, edges: [red, red, blue, blue], end: [[red], [blue]]}
      - {title: Turned, edges: [blue, red, red, blue], end: [[red, blue]]}
      - {title: Checks, edges: [red, blue, red, blue], end: [[wild]]}
"""
#: Here the cost of `X` is meant.
GARDEN_AS_TYPED = GARDEN + "ignore: [rule-not-a-number]\n"


def load(folder, text):
    path = folder / "deck.yaml"
    path.write_text(dedent(text), encoding="utf-8")
    deck, problems = read_deck(path)
    assert not problems
    return deck


def judged(folder, body, cards=GARDEN):
    """The result of one rule, called `It holds`, whose body stands on the lines after its sentence."""
    (result,) = check_rules(load(folder, f"{cards}rules:\n  It holds:\n{indent(body, '    ')}\n"))
    return result
