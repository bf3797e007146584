"""Whatever a link, an archive, a formula, a generator, a template or a record holds, it works or is refused."""

import io
import json
import zipfile
from contextlib import suppress
from copy import deepcopy
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgen.checks import check_rules
from cardgen.diagnostics import DeckError
from cardgen.editing.design.template_text import TemplateText
from cardgen.jobs import printed
from cardgen.jobs.decks import open_deck
from cardgen.jobs.records import deck_record
from cardgen.options import USUAL
from cardgen.playtest.plan import read_plan
from cardgen.query.piles import fill_piles
from cardgen.storage import icon_set
from cardgen.storage.addresses import suffix_for, table_address
from tests.editing.test_design import BY_HAND
from tests.fuzzing import damaged, fuzz, strung
from tests.support import proof_of, write

CARDS = "cards: [{title: A, cost: 2, tags: [x], count: 4}, {title: B, cost: X}, {title: C, power: 0.5}]\n"
NUMBERS = ("0", "1", "-1", "3", "1e9", "99999999999", "0.5", "x", "[]", "{}", "true", "''")
FORMULA_WORDS = (
    "cost power tags title max( ) ( [ ] , . | + - * / ** // % < <= == in not and if else 'a' 0 9 99999 length"
)
LINKS = ("https://docs.google.com/spreadsheets/d/ID/edit?gid=1#gid=7", "https://files.test:8443/a.csv?x=%41")


def loaded(folder, text):
    """Each problem has its place."""
    try:
        deck = open_deck(write(folder, {"deck.yaml": text.encode(errors="replace")}))
    except DeckError as failure:
        problems = failure.diagnostics
    else:
        of_rules = [it for rule in check_rules(deck) for it in rule.diagnostics]
        problems = [*deck.diagnostics, *of_rules, *fill_piles(deck).diagnostics, *read_plan(deck).problems]
    assert all(it.place and it.message for it in problems)


@fuzz(100)
@given(st.sampled_from(LINKS).flatmap(damaged))
def test_links(link):
    with suppress(DeckError):
        address = table_address(link, suffix_for(link), None)
        assert 0 < address.port < 65536
        assert (address.host + address.target).isascii() and not {*address.host, *address.target} & {
            *" \r\n\0"
        }


@cache
def archive():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as files:
        for name in ("one/owl.svg", "two/owl.svg"):
            files.writestr(zipfile.ZipInfo(name), '<svg viewBox="0 0 512 512"><path d="M1 1H9V9z"/></svg>', 8)
    return buffer.getvalue()


@fuzz(60)
@given(
    st.dictionaries(
        st.integers(0, len(archive()) - 1), st.sampled_from(b"\0\1\x08\x0c\x0e\x7f\xff"), max_size=4
    )
)
def test_icon_archives(tmp_path, monkeypatch, changes):
    monkeypatch.setenv("CARDGEN_CONFIG_DIR", str(tmp_path))
    try:
        assert icon_set.install(bytes(changes.get(at, it) for at, it in enumerate(archive()))) in (1, 2)
    except DeckError as failure:
        assert changes and failure.diagnostics[0].code in ("bad-icons", "limit")


@fuzz(60)
@given(strung(*FORMULA_WORDS.split(), joint=" "))
def test_formulas(tmp_path, formula):
    for text in (formula, f"cost < {formula}"):
        loaded(tmp_path, f"{CARDS}rules: {{R: {{formula: {json.dumps(text)}}}}}")


@fuzz(40)
@given(
    st.dictionaries(
        st.sampled_from(["bingo", "bingo", "one_match", "grid", "cards", "free", "seed", "caller"]),
        st.sampled_from(
            [
                *NUMBERS,
                "1 to 30",
                "9 to 1",
                "1 to 99999999",
                "2x2",
                "9x9",
                ".",
                "a.png",
                "[a, [b]]",
                "[a, b, c, d]",
            ]
        ),
    )
)
def test_generators(tmp_path, keys):
    given = "".join(f"{key}: {it}, " for key, it in ({"bingo": "1 to 30"} | keys).items())
    loaded(tmp_path, f"kinds: {{t: {{generate: {{{given}}}}}}}")


@fuzz(60)
@given(
    damaged(
        "piles: {p: {take: {A: 2}, sets: 2}, q: {except: {title: B}}}\n"
        "playtest: {players: [2], games: 9, goals: {G: {turns: 3, seat: {at_most: 9%}, measure: {m: {at_least: 1}}}}}"
    )
)
def test_piles_and_goals(tmp_path, text):
    loaded(tmp_path, CARDS + text)


@fuzz(60)
@given(damaged(BY_HAND))
def test_templates_in_the_design_view(text):
    with suppress(DeckError):
        template = TemplateText(Path("t.svg"), text.encode(errors="replace"))
        for tag, key in template.markup.keys.items():
            assert template.find(key) is tag and 0 <= tag.start <= tag.end <= len(template.markup.text)
            template.value(tag, "fill"), template.rule(tag, "if"), template.markup.outer(tag)


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    proof = proof_of(write(folder := tmp_path_factory.mktemp("box"), {"deck.yaml": CARDS}))
    record = printed.PrintedBox(deck_record(proof, USUAL), "duplex")
    return proof.deck, printed.with_box(folder / "printed.json", proof.deck, record)


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


@fuzz(100)
@given(st.data())
def test_the_record_of_a_box(box, tmp_path, data):
    deck, text = box
    whole = json.loads(text)
    for _ in range(data.draw(st.integers(1, 3))):
        places = list(places_in(whole))
        holder, key = places[data.draw(st.integers(0, 999)) % len(places)]
        holder[key] = data.draw(
            st.sampled_from([None, -1, 1e308, 10**30, True, "", "\ud800", [], {}, [[]]]).map(deepcopy)
        )
    (file := tmp_path / "printed.json").write_text(json.dumps(whole))
    with suppress(DeckError):
        if found := printed.printed_box(file, deck):
            assert json.loads(printed.with_box(file, deck, found))["boxes"][-1]["layout"] == "duplex"


def test_a_box_whose_names_are_lists_is_damaged(box, tmp_path):
    (file := tmp_path / "printed.json").write_text(
        '{"format": 1, "boxes": [{"deck": [1], "record": {"language": []}}]}'
    )
    with pytest.raises(DeckError, match="is damaged"):
        printed.printed_box(file, box[0])
