"""No input makes the loader raise."""

import csv
import io
import json
import math
import re
from contextlib import suppress

from hypothesis import example, given
from hypothesis import strategies as st

from cardgen.diagnostics import has_errors
from cardgen.loader.deck import DECK_KEYS
from cardgen.loader.entry import RESERVED
from cardgen.loader.tables.number_formats import shown
from cardgen.model.geometry import CARD_SIZES, MM, parse_length, parse_size
from cardgen.model.values import as_json
from tests.fuzzing import damaged, fuzz, strung
from tests.loader.test_tables import CLEAN
from tests.loader.views import printed
from tests.loader.workbook_files import ods, ods_row, unzipped, xlsx, zipped

DECK = """\
page: 6
card: {size: 63x88mm, bleed: 1/8in}
colors: {red: "#d55e00"}
lists: {hues: [red, blue, green], suits: [{name: Cups}]}
kinds:
  pair: &pair
    for_each: {a and b: any 2 hues, c: other hues, s: suits}
    title: ${a} of $s.name  # a comment
    count: 1 page
  storm:
    <<: *pair
    cards:
      - text: |
          Lose $c.
rules:
  Even: {for_each: {c: hues}, cards: {edges: $c}, same: true}
"""
XLSX = unzipped(
    xlsx([["title", "qty"], ["A", 2.5], [True, "=1"]], lambda book: book.active.merge_cells("A2:A3"))
)
ODS = unzipped(
    ods(ods_row("title"), ods_row('a<text:s text:c="2"/>', attributes='table:number-rows-repeated="2"'))
)


def assert_sound(deck, problems):
    assert all(problem.place and problem.message for problem in problems)
    assert (deck and deck.whole and deck.cards) or has_errors(problems)
    if deck:
        assert len({card.id.lower() for card in deck.cards}) == len(deck.cards)
        assert all(re.fullmatch(r"[\w.-]{1,64}", card.id, re.ASCII) for card in deck.cards)
        assert json.dumps([as_json(card.fields) for card in deck.cards], ensure_ascii=False).encode()


@fuzz(40)
@example("{a}\ncard: \xa0")
@given(damaged(DECK))
def test_damaged_yaml(read, text):
    assert_sound(*read(text.encode()))


WORDS = st.sampled_from(
    [
        *DECK_KEYS,
        *RESERVED,
        "title",
        "size",
        "shape",
        "file",
        "a",
        "$a",
        "$a.a",
        "${a.a}",
        "$title",
        "",
        ".",
        "1..3",
        "circle",
        "all",
    ]
)
TREES = st.recursive(
    WORDS | st.integers(-1, 3) | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)


@fuzz(40)
@given(
    st.dictionaries(WORDS, TREES, max_size=3),
    st.dictionaries(WORDS, TREES, max_size=3),
    st.dictionaries(WORDS, TREES, max_size=3),
)
def test_any_value_under_any_key(read, top, kind, card):
    assert_sound(*read(json.dumps({"kinds": {"k": {"cards": [card]} | kind}} | top)))


@fuzz(40)
@given(
    st.dictionaries(
        st.sampled_from(["a", "b", "a and b", "c, d and e", "name", "and", "1"]),
        strung(
            "any",
            "other",
            "in order",
            "of",
            "hues",
            "0",
            "1",
            "2",
            "3",
            "1..3",
            "to",
            "$a",
            "9999",
            joint=" ",
        )
        | TREES,
        max_size=3,
    )
)
def test_loops(read, loop):
    deck = {
        "lists": {"hues": ["r", "g", ["b"], {}]},
        "cards": [{"for_each": loop}],
        "rules": {"r": {"for_each": loop}},
    }
    assert_sound(*read(json.dumps(deck)))


@fuzz(40)
@given(strung(*'0019 ./,-+x×"²٣\n', "in", "mm", "pt", "e9", "poker"), st.integers(1, 99_999))
def test_lengths(text, tenths):
    with suppress(ValueError):
        assert math.isfinite(parse_length(text))
    with suppress(ValueError):
        assert all(0 < side < math.inf for side in parse_size(text, CARD_SIZES))
    assert parse_length(f"{tenths / 10} mm") == tenths / 10 * MM


@fuzz(40)
@given(damaged(CLEAN), st.sampled_from(["utf-8", "utf-16", "utf-16-le", "cp1252"]), st.binary(max_size=8))
def test_damaged_tables(read, text, encoding, tail):
    assert_sound(*read(text.encode(encoding, "replace") + tail, "a.csv"))


@fuzz(40)
@given(
    st.lists(strung(*'a,;\t|"\n é').map(lambda text: f"x{text}x"), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
)
def test_what_a_csv_writer_writes_is_read_back(load, texts, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows([("text", "Rarity"), *((text, text) for text in texts)])
    assert printed(load(file.getvalue().encode(), "a.csv"), "rarity") == texts


@fuzz(40)
@given(
    st.data(),
    st.sampled_from(
        [(XLSX, name) for name in XLSX if name.startswith("xl/") and "theme" not in name]
        + [(ODS, "content.xml")]
    ),
)
def test_damaged_workbooks(read, data, choice):
    parts, name = choice
    pieces = re.split(rb'((?<==")[^"]*(?=")|(?<=>)[^<]+)', parts[name])
    for _ in range(3):
        odd = st.sampled_from(
            [b"", b"-1", b"0", b"s", b"d", b"e", b"1e999", b"nan", b"A0", b"ZZ9:A1", b"../..", b"_xD800_"]
        )
        pieces[data.draw(st.sampled_from(range(1, len(pieces), 2)))] = data.draw(odd)
    assert_sound(*read(zipped(parts | {name: b"".join(pieces)}), "a.xlsx"))


@fuzz(40)
@example(1.0, "ſ")
@given(
    st.floats() | st.floats(-9, 50_000),
    strung(*'0#?.,/%;"\\_*[]$@ ydhms', "E+0", "e-#", "General", "A/P", "AM/PM", "[h]", "/4"),
)
def test_number_formats(number, code):
    assert isinstance(shown(number, code), str)
