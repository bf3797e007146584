from fractions import Fraction
from itertools import combinations
from math import comb

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardgen.checks.probability.charts import Bar, Question, odds
from cardgen.diagnostics import DeckError
from tests.checks.decks import GARDEN_AS_TYPED, load

SIXTY = "name: Sixty\nkinds:\n  ace: {title: Ace, count: 4}\n  rest: {title: Salt and Pepper, count: 56}\n"


@pytest.fixture(scope="module")
def garden(tmp_path_factory):
    return load(tmp_path_factory.mktemp("garden"), GARDEN_AS_TYPED)


def table(chart):
    return {bar.label: bar.chance if bar.copies is None else bar.copies for bar in chart.bars}


def test_one_of_four_in_seven_from_sixty(tmp_path):
    found = odds(load(tmp_path, SIXTY), Question(of=("ace",), hand=7, draws=2))
    assert (found.answer.label, found.answer.percent) == ("A hand of 7 holds at least 1 ace", "39.95%")
    how_many, by_draw = found.charts
    assert [(bar.percent, bar.asked) for bar in how_many.bars[:2]] == [("60.05%", False), ("33.63%", True)]
    assert sum(bar.chance for bar in how_many.bars) == 1
    assert table(by_draw) == {
        label: 1 - Fraction(comb(56, n), comb(60, n))
        for n, label in [(7, "hand (7 cards)"), (8, "draw 1 (8 cards)"), (9, "draw 2 (9 cards)")]
    }


@settings(derandomize=True, deadline=None, max_examples=120, suppress_health_check=list(HealthCheck))
@given(
    entries=st.lists(st.tuples(st.integers(0, 3), st.sets(st.sampled_from("abc"))), max_size=4),
    wants=st.lists(
        st.tuples(st.sampled_from("abc"), st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=4
    ),
    style=st.sampled_from(["at least", "at most", "exactly", "to"]),
)
def test_overlapping_selections_agree_with_dealing_every_hand(tmp_path, entries, wants, style):
    entries = [(1, set()), *entries]
    cards = "".join(
        f"  - {{title: c{index}, count: {count}, tags: {['x', *sorted(tags)]}}}\n"
        for index, (count, tags) in enumerate(entries)
    )
    deck = load(tmp_path, f"name: Tags\nlists: {{tags: [a, b, c]}}\ncards:\n{cards}")
    pile = [tags for count, tags in entries for _ in range(count)]
    most = min(len(pile), 6)
    asked = tuple(
        f"{n} to {n + more} tags={tag}" if style == "to" else f"{style} {n} tags={tag}"
        for tag, n, more in wants
    )

    def good(hand):
        for tag, n, more in wants:
            low, high = {"at least": (n, 99), "at most": (0, n), "exactly": (n, n), "to": (n, n + more)}[
                style
            ]
            if not low <= sum(tag in card for card in hand) <= high:
                return False
        return True

    by_draw = odds(deck, Question(of=asked, hand=0, draws=most)).charts[-1]
    assert [bar.chance for bar in by_draw.bars] == [
        Fraction(sum(map(good, combinations(pile, n))), comb(len(pile), n)) for n in range(1, most + 1)
    ]


def test_six_selections_that_all_overlap_in_a_large_deck(tmp_path):
    flags = ", ".join(f"{name}: [true, false]" for name in "abcdef")
    deck = load(tmp_path, f"name: Big\nkinds:\n  k: {{for_each: {{{flags}}}, count: 10}}\n")
    chance = odds(deck, Question(of=tuple("abcdef"), hand=10)).answer.chance
    # Inclusion and exclusion over the flags that the hand lacks.
    assert chance == Fraction(
        sum((-1) ** n * comb(6, n) * comb(640 >> n, 10) for n in range(7)), comb(640, 10)
    )


@pytest.mark.parametrize(
    ("text", "copies"),
    [
        ("guest", 6),
        ("kind=guest", 6),
        ("guest,host", 8),
        ("guest or color=red", 7),
        ("host and color = red", 1),
        ("color=red, blue", 2),
        ("kind!=guest,host", 8),
        ("cost>=3", 4),
        ("cost>3", 2),
        ("cost<3", 6),
        ("cost>1 and cost<=3", 2),
        ("cost==7", 2),
        ("instant", 3),
        ("Downpour", 2),
        ("storm-downpour", 2),
        ('title="The red host"', 1),
        ("suit.name=Cups", 1),
        ("end=red", 2),
        ("no guest", 10),
        ("AT_LEAST 1 of guest", 6),
    ],
)
def test_a_typed_selection(garden, text, copies):
    assert odds(garden, Question(of=(text,), hand=1)).answer.chance == Fraction(copies, 16)


@pytest.mark.parametrize(
    "text", ["Salt and Pepper", 'title="Salt and Pepper"', '"Salt and Pepper" or title=""']
)
def test_a_title_may_hold_the_word_and(tmp_path, text):
    assert odds(load(tmp_path, SIXTY), Question(among=(text,))).copies == 56


def test_the_pile_can_be_narrowed(garden):
    found = odds(garden, Question(of=("host",), hand=1, among=("guest", "host"), without=("color=red",)))
    assert (found.pile, found.copies) == ("guest or host except color=red", 7)
    assert found.answer.chance == Fraction(1, 7)


@pytest.mark.parametrize(
    ("question", "message", "hint"),
    [
        ("gest", "the deck has no kind `gest`", "`guest`"),
        ("red", "the deck has no kind `red`", "write `color=red`"),
        ("colour=red", "no card has a field `colour`", "`color`"),
        ("color=rde", "no card has `rde` as its `color`", "`red`"),
        ("cost", "`cost` is a field, and needs a value", "a shell takes a bare `>`"),
        ("cost>=", "`cost>=` has no value", "For example"),
        ("cost>=3,kind=host", "`>=` takes a number", "`and` or `or`"),
        ("title>3", "`title` is a number on no card", "`=`"),
        ("2 guest", "does not say whether more will do", "`at least 2 guest`"),
        ("2+ cost>1", "does not say whether more will do", "`at least 2 cost>1`"),
        ("at least 2", "does not say which cards", "For example"),
        ("guest and no host", "has a count where none may stand", "repeat `--of`"),
        ("guest and host", "no card is both `guest` and `host`", "repeat `--of`"),
        ("3 to 1 guest", "runs backwards", "`1 to 3`"),
        ("guest,Downpour", "lists different sorts", "`or`"),
        ("downpur", "no card is called `downpur`", "`Downpour`"),
        ("=3", "is not a field, a sign and a value", "For example"),
        ('title="Half', "does not close it", "For example"),
        ("", "a selection is empty", "For example"),
        (Question(hand=17), "a hand of 17 is more than the 16 cards in the deck", ""),
        (Question(of=("host",), hand=9, draws=9), "a hand of 9 and 9 draws is more than", ""),
        (Question(hand=0, draws=0), "no card is drawn", "1 or more"),
        (Question(draws=3), "draws need something to look for", "`--of`"),
        (Question(among=("Hail",)), "there are no cards to draw in Hail", ""),
    ],
)
def test_a_bad_question(garden, question, message, hint):
    with pytest.raises(DeckError) as stop:
        odds(garden, Question(of=(question,)) if isinstance(question, str) else question)
    (told,) = stop.value.diagnostics
    assert told.code == "bad-question"
    assert message in told.message
    assert hint in told.hint


def test_the_summary_has_kinds_and_each_numeric_field(garden):
    kinds, cost = odds(garden).charts
    assert table(kinds) == {"guest": 6, "host": 2, "pip": 2, "storm": 3, "tile": 3}
    assert kinds.bars[0].chance == Fraction(6, 16)
    assert (cost.title, table(cost)) == ("cost", {"1": 6, "3": 2, "7": 2, "not a number": 1})
    assert cost.note == "on 11 of 16 cards; from 1 to 7; mean 2.6; median 1"


def test_a_hand_without_a_question_gives_each_kinds_chance(garden):
    assert table(odds(garden, Question(hand=2)).charts[1])["guest"] == Fraction(5, 8)


@pytest.mark.parametrize(
    ("values", "first"),
    [(range(100), ("0 to 9", 10)), ([n / 10 for n in range(-10, 20)], ("-1 to under -0.8", 2))],
)
def test_many_values_are_shown_as_ranges(tmp_path, values, first):
    spread = odds(load(tmp_path, f"name: N\nkinds:\n  k: {{for_each: {{n: {list(values)}}}}}\n")).charts[1]
    assert next(iter(table(spread).items())) == first
    assert sum(bar.chance for bar in spread.bars) == 1


def test_only_the_certain_and_the_impossible_look_it():
    tiny = Fraction(1, 10**6)
    chances = [Fraction(0), tiny, 1 - tiny, Fraction(1)]
    assert [Bar("", chance).percent for chance in chances] == ["0%", "<0.01%", ">99.99%", "100%"]
