"""Whatever a bare input holds, inferring ends in a deck or a message, and its deck file gives the same."""

import json
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from cardgen.jobs.deck_file import deck_file_for
from cardgen.loader import read_deck
from cardgen.options.values import NO_OPTIONS
from tests.fuzzing import damaged, fuzz
from tests.loader.test_fuzz import assert_sound

HEADERS = [
    "name",
    "Card",
    "text",
    "back",
    "Front",
    "answer",
    "id",
    "#",
    "",
    "qty",
    "Amount",
    "art",
    "stats",
    "kind",
    "x y",
    "1",
    "名",
    "template",
    "Column A",
    "title",
    "question",
]
CELLS = [
    "",
    "1",
    "2",
    "Owl",
    "a.png",
    "<b>x",
    "{T}",
    "$name",
    "true",
    "none",
    "A long sentence that goes on and on.",
    "#REF!",
]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(0, 3) | st.sampled_from(CELLS),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from([*HEADERS, "cards"]), inner, max_size=3)
    ),
    max_leaves=10,
)
LISTS = [
    "#separator:tab\n#tags column:3\n{{c1::a}}\t<b>b</b>\tc\n",
    "4 Owl\nBat x2\nSide:\n",
    "Q: a\nA: b\n",
    "a - b\nc - d\n",
]


def assert_inferred_soundly(name, text):
    source = Path(name).resolve()
    source.write_bytes(text.encode(errors="replace"))
    deck, problems = read_deck(source)
    assert_sound(deck, problems)
    if deck and deck.whole and not any(item.choices for item in problems):
        saved = source.with_name("saved.yaml")
        saved.write_text(deck_file_for(source, NO_OPTIONS, source.parent)[0], encoding="utf-8")
        again, _ = read_deck(saved)
        assert [(it.id, it.count, it.fields) for it in again.cards] == [
            (it.id, it.count, it.fields) for it in deck.cards
        ]


@fuzz(40)
@given(st.lists(st.sampled_from(HEADERS), min_size=1, max_size=4), st.data())
def test_tables(header, data):
    row = st.lists(st.sampled_from(CELLS), min_size=len(header), max_size=len(header))
    rows = data.draw(st.lists(row, max_size=4))
    assert_inferred_soundly("a.csv", "\n".join(map(",".join, [header, *rows])))


@fuzz(40)
@given(VALUES.map(json.dumps) | damaged('{"cards": [{"name": "A", "n": [1.5, {"b": null}]}]}'))
def test_json(text):
    assert_inferred_soundly("a.json", text)


@fuzz(40)
@given(st.sampled_from(LISTS).flatmap(damaged))
def test_text(text):
    assert_inferred_soundly("a.txt", text)
