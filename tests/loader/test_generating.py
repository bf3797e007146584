"""Bingo cards and spotting cards keep their promises."""

import math
import random
from itertools import combinations

import pytest

from cardgen.loader import read_deck
from cardgen.template.scattering import scatter
from tests.support import solid, told, write


def generated(folder, generate, files=None):
    text = f"kinds:\n  t:\n    generate: {generate}\n"
    return read_deck(write(folder, {"deck.yaml": text, **(files or {})}) / "deck.yaml")


def lists(deck, field):
    return [tuple(map(str, card.fields[field])) for card in deck.cards if card.kind == "t"]


@pytest.mark.parametrize("seed", range(12))
def test_bingo_cards_all_differ_and_more_keep_the_earlier_ones(tmp_path, seed):
    pick = random.Random(seed).choice
    across, down = pick([2, 3, 5]), pick([2, 3, 5])
    size, few = across * down + pick([0, 1, 9, 60]), pick([1, 5, 12])
    entries = pick([f"1 to {size}", str([f"w{it}" for it in range(size)])])
    body = f"bingo: {entries}, grid: {across}x{down}, seed: {seed}"
    (small, _), (large, _) = (generated(tmp_path, f"{{{body}, cards: {it}}}") for it in (few, 24))
    cards, called = (
        lists(large, "cells"),
        {str(*it.fields.values()) for it in large.cards if it.kind == "t-caller"},
    )
    assert len(set(cards)) == 24
    assert all(len(set(it)) == across * down and set(it) <= called for it in cards)
    assert len(called) == size
    assert lists(small, "cells") == cards[:few]


def test_numbers_keep_to_their_columns_round_a_free_middle_and_stay_the_same_in_every_release(tmp_path):
    cards = lists(generated(tmp_path, "{bingo: 1 to 75, free: FREE}")[0], "cells")
    assert all(it[12] == "FREE" for it in cards)
    assert all((int(cell) - 1) // 15 == at % 5 for it in cards for at, cell in enumerate(it) if at != 12)
    assert cards[0][:5] == ("6", "20", "36", "56", "73")


@pytest.mark.parametrize(
    ("given", "cards", "each", "more"),
    [(7, 7, 3, 6), (15, 13, 4, 6), (21, 21, 5, 10), (56, 31, 6, 1), (60, 57, 8, 0)],
)
def test_any_two_spotting_cards_share_exactly_one_symbol(tmp_path, given, cards, each, more):
    deck, [note] = generated(tmp_path, f"{{one_match: 1 to {given}}}")
    symbols = list(map(set, lists(deck, "symbols")))
    assert (len(symbols), {len(it) for it in symbols}) == (cards, {each})
    assert {len(one & other) for one, other in combinations(symbols, 2)} == {1}
    assert note.hint.startswith(f"With {more} more") if more else not note.hint


@pytest.mark.parametrize("count", [1, 3, 4, 5, 6, 8, 20])
def test_symbols_never_overlap_and_differ_in_size(count):
    for seed in range(25):
        places = scatter(count, seed)
        assert all(math.hypot(it.x, it.y) + it.radius <= 1 for it in places)
        assert all(math.dist(a[:2], b[:2]) >= a.radius + b.radius for a, b in combinations(places, 2))
        radii = sorted(it.radius for it in places)
        assert count in (1, 20) or 0.14 < radii[0] < radii[-1] / 1.25


def test_a_file_of_lines_and_a_folder_of_pictures(tmp_path):
    files = {
        "w.txt": "\ufeffa\r\n\r\n b \r\n$c\r\nd".encode(),
        **{f"p/{it}.png": solid((it, 0, 0), (9, 9)) for it in range(4)},
    }
    assert set(lists(generated(tmp_path, "{bingo: w.txt, grid: 2x2}", files)[0], "cells")[0]) == {
        "a",
        "b",
        "$c",
        "d",
    }
    assert sorted(lists(generated(tmp_path, "{bingo: p, grid: 2x2}")[0], "cells")[0]) == [
        f"p/{it}.png" for it in range(4)
    ]
    [problem] = generated(tmp_path, "{bingo: p, grid: 2x2}", {"p/copy.png": solid((1, 0, 0), (9, 9))})[1]
    assert problem.message == "`p/copy.png` and `p/1.png` are the same"


@pytest.mark.parametrize(
    ("generate", "wanted"),
    [
        ("{bingo: 1 to 20}", "needs 25 different entries, and there are 20"),
        ("{bingo: 1 to 4, grid: 2x2, cards: 25}", "make only 24 different cards"),
        ("{bingo: 1 to 30, grid: 4x4, free: x}", "no middle"),
        ("{bingo: 1 to 30, grid: big}", "`grid`"),
        ("{bingo: wrods}", "there is no list, file or folder `wrods`"),
        ("{bingo: 1 to 30, card: 3}", "`card`"),
        ("{one_match: [a, b, A, c, d, e, f]}", "`A` and `a` are the same"),
        ("{one_match: 1 to 6}", "at least 7 symbols"),
    ],
)
def test_what_cannot_be_generated_is_told(tmp_path, generate, wanted):
    first = told(generated(tmp_path, generate)[1])[0]
    assert first.startswith("deck.yaml:3: error[") and wanted in first


def test_any_other_generate_is_a_field(tmp_path):
    [card] = generated(tmp_path, "{mana: 2}")[0].cards
    assert card.fields == {"generate": {"mana": 2}}
