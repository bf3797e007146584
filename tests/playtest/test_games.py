"""The three games keep to their rulebooks. CI plays them for their goals."""

import sys
from collections import Counter
from contextlib import suppress
from functools import cache
from types import ModuleType

import pytest

from cardgen.jobs import playtest
from cardgen.options import USUAL
from cardgen.playtest.table import Scoresheet, Stalled, Table


@cache
def loaded(name, players, bots):
    test = playtest.prepare(name, USUAL, [players], (), 1, bots)
    module = sys.modules[name] = ModuleType(name)
    exec(test.game.code, vars(module))
    return module, test.runs[0].setup


def table_for(name, players=3, bots="greedy", number=1):
    """The game's module, a table, and the cards by their ids."""
    module, setup = loaded(name, players, bots)
    piles = setup.laid_out()
    return (
        module,
        Table(setup._replace(max_turns=150), piles, number, Scoresheet()),
        {it.id: it for it in piles["all"]},
    )


def bees(*hands):
    rules, table, cards = table_for("bumbling-bees")
    cards = {card.title: card for card in cards.values()}
    game = rules.Game(table)
    game.hands = [[cards[it] for it in hand] for hand in (*hands, [], [], [])[:3]]
    game.defenders = [[cards["Zom Bee"]] * 2 for _ in range(3)]
    return game, cards


@pytest.mark.parametrize(("bear", "left"), [("Little Bear", 1), ("Mama Bear", 0), ("Papa Bear", None)])
def test_a_bear_takes_its_bees_and_goes_back_into_the_pile(bear, left):
    game, cards = bees(["Zom Bee"])
    game.pile = [cards[bear]]
    game.draw(0)
    assert (len(game.defenders[0]) if 0 in game.table.seats else None) == left and game.pile == [cards[bear]]


@pytest.mark.parametrize(("shield", "seats"), [([], [0, 2]), (["Honey"], [0, 1, 2])])
def test_a_swarm_costs_two_of_three_and_honey_cancels_it(shield, seats):
    game, cards = bees(["Mumble Bee"] * 3, shield)
    game.make(0, ("swarm", cards["Mumble Bee"], 1))
    assert (game.hands[:2], game.table.seats) == ([[cards["Mumble Bee"]], []], seats)


def test_only_a_pair_of_one_type_robs_and_it_costs_one():
    game, _ = bees(["Zom Bee", "Zom Bee", "Mumble Bee"], ["Honey"])
    [rob] = [move for move in game.moves(0) if move[0] in ("rob", "swarm")]
    game.make(0, rob)
    assert sorted(it.title for it in game.hands[0]) == ["Honey", "Mumble Bee", "Zom Bee"]


def test_a_bot_that_sees_a_bear_hibernates_and_a_productive_day_draws_two():
    game, cards = bees(["Look Ahead", "Hibernate"], ["Productive Day"])
    game.pile = [cards["Papa Bear"]]
    game.take_turn(0)
    assert (game.hands[0], game.bear_attacks) == ([], 0)
    game.pile = [cards["Honey"]] * 3
    game.make(1, ("productive-day", cards["Productive Day"], None))
    assert game.hands[1] == [cards["Honey"]] * 2


def hive_round(players=3):
    """The queen, with a card above her whose lower right edge is red and whose lower left is blue."""
    rules, table, cards = table_for("bears-and-bees", players)
    game = rules.Round(table)
    game.hive = rules.Hive(cards["queen"])
    game.hive.lay(card := cards["honeycomb-red-blue"], (0, -1), card.fields["edges"])
    return game, cards


def test_a_card_touches_two_and_matches_and_only_a_honeycomb_touches_the_queen():
    game, cards = hive_round()
    placings = game.hive.placings([cards[it] for it in ("honeycomb-red-green", "flower-red", "bear")])
    assert {(card.id, space, edges[5]) for card, space, edges in placings} == {
        ("honeycomb-red-green", (1, -1), "red")
    }


def test_a_bear_needs_honey_closes_its_sides_and_gives_a_card_away():
    game, cards = hive_round()
    game.hive.lay(cards["drone-red"], (1, -2), ("red", "red", "red", "honey", "honey", "honey"))
    [placing] = game.hive.placings([cards["bear"]])
    game.hands = [[cards["bear"], cards["flower-red"]], [cards["bear"]] * 2, [cards["bear"]]]
    assert placing[1] == (0, -2) and not game.place(0, placing)
    assert [len(it) for it in game.hands] == [0, 2, 2]
    assert (-1, -1) not in {it[1] for it in game.hive.placings(list(cards.values())[1:30])}


@pytest.mark.parametrize(
    ("players", "card", "hands"),
    [(2, "flower-red", [9, 11]), (4, "flower-red", [8, 9, 9, 9]), (3, "worker-red-1", [9, 9, 10])],
)
def test_hands_are_dealt_and_stung(players, card, hands):
    game, cards = hive_round(players)
    game.hands[0].append(cards[card])
    game.place(0, (cards[card], (1, -2), cards[card].fields["edges"]))
    assert sorted(map(len, game.hands)) == hands


def test_touching_three_earns_another_play():
    game, cards = hive_round()
    game.hive.lay(card := cards["honeycomb-red-blue"], (1, 0), card.fields["edges"])
    assert [game.earns_bonus(card, it) for it in ((1, -1), (-1, 0))] == [True, False]


def garden(*ids):
    rules, table, cards = table_for("flight-paths")
    game = rules.Game(table)
    game.garden = []
    for tree, it in enumerate(ids):
        game.plant(cards[it], tree)
    return game, game.players[0], cards


@pytest.mark.parametrize(
    ("end", "start", "ways"),
    [
        ("swap-black-white", "swap-white-peach", 1),
        ("swap-black-white", "swap-peach-white", 0),
        ("swap-black-white", "wild-harvest-peach", 0),
        ("bloom-black-white-peach", "swap-white-peach", 0),
        ("bloom-black-white-peach", "harvest-white-peach-black", 1),
        ("fork-black-white-peach", "wild-black", 2),
        ("fork-black-white-peach", "harvest-white-peach-black", 1),
    ],
)
def test_a_start_covers_an_end_as_the_rulebooks_table_says(end, start, ways):
    game, _, cards = garden(end)
    assert len(game.garden[0].ends_for(cards[start])) == ways


def test_the_rulebooks_chain_scores_two_points():
    game, player, cards = garden("bloom-black-white-peach")
    player.area, player.bees, player.supply = (
        [cards["harvest-white-peach-black"]],
        1,
        ("black", "black", "white"),
    )
    game.grow(player)
    game.fly(player)
    assert (player.score(), player.supply, player.bees, player.bonus) == (
        2,
        ("black", "black", "white"),
        0,
        [],
    )


def test_a_flight_without_points_earns_a_bonus_card_which_scores_pairs():
    game, player, cards = garden("swap-black-white")
    player.bees, player.supply, game.bonus = 4, ("black", "white", "white"), [cards["bonus-clover-honey"]]
    game.fly(player)
    assert (player.supply, player.score()) == (("white",) * 3, 1)


def test_a_full_path_area_that_fits_nowhere_clears_a_tree_and_a_dotted_start_replants_nothing():
    game, player, cards = garden("swap-black-white", "swap-black-white")
    player.area = [cards["wild-harvest-peach"]] * 3
    game.grow(player)
    assert (len(player.area), player.bees, len(game.garden), game.clearings) == (2, 1, 2, 1)
    game.replant(player, cards["wild-harvest-peach"])
    assert player.supply == ("peach",)


ZONES = {
    "bumbling-bees": ("Game", ("draw", "instants"), lambda it: [it.pile, *it.hands, *it.defenders]),
    "bears-and-bees": ("Round", ("draw", "queen"), lambda it: [it.pile, *it.hands, it.hive.cards.values()]),
    "flight-paths": (
        "Game",
        ("paths", "bonus"),
        lambda it: [
            it.paths,
            it.bonus,
            [path.card for path in it.garden],
            *(p.area + p.bonus for p in it.players),
        ],
    ),
}


@pytest.mark.parametrize("bots", ["greedy", "random"])
@pytest.mark.parametrize("name", ZONES)
def test_no_card_is_ever_made_or_lost(monkeypatch, name, bots):
    kind, piles, zones = ZONES[name]
    game_class, turns = getattr(loaded(name, 4, bots)[0], kind), []
    take_turn = game_class.take_turn

    def counting(game, whose):
        take_turn(game, whose)
        turns.append(Counter(card for zone in (*zones(game), game.discards) for card in zone) == whole)

    monkeypatch.setattr(game_class, "take_turn", counting)
    for number in range(12):
        rules, table, _ = table_for(name, 4, bots, number)
        whole = Counter(card for pile in piles for card in table.pile(pile))
        with suppress(Stalled):
            rules.play(table)
    assert len(turns) > 300 and all(turns)
