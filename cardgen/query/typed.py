"""Reads the selections of `cardgen odds` as they are typed on a command line: `at least 2 cost>=3`."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

from cardgen.diagnostics import listing
from cardgen.model.values import scalar
from cardgen.query import terms
from cardgen.query.doubts import Doubts
from cardgen.query.index import DeckIndex, Test
from cardgen.query.reader import Reader
from cardgen.query.terms import NONE, SOME, Bounds, Clause, Selection
from cardgen.query.values import key, number
from cardgen.spelling import closest

_COUNT = re.compile(
    r"(?:(?P<word>at[ _-]least|at[ _-]most|exactly) (?P<n>\d{1,9})|(?P<low>\d{1,9}) to (?P<high>\d{1,9})|no)"
    r" (?:of )?(?P<cards>.+)",
    re.ASCII | re.IGNORECASE,
)
_COMPARISON = re.compile(r"([^=<>!\"]+?) ?(>=|<=|!=|==?|>|<) ?(.*)")
_EXAMPLES = "For example: `land`, `no land`, `at least 2 cost>=3`, `1 to 3 color=red and kind=spell`."


class QuestionReader(Reader):
    def __init__(self, index: DeckIndex, in_form: bool) -> None:
        super().__init__(index, Doubts(index))
        self.in_form = in_form
        #: How to ask for several things in one hand.
        self.several = "put `;` between them" if in_form else "repeat `--of`"

    def spelled(self, field: str, value: str) -> str:
        return f"{field}={value}"

    def unreadable(self, message: str, hint: str = _EXAMPLES) -> None:
        self.refuse(None, message, hint)


def read_want(reader: QuestionReader, text: str) -> tuple[Selection, Bounds]:
    """A selection, and how many of it a hand should hold: at least one, unless it says otherwise."""
    text = " ".join(text.split())
    found = _COUNT.fullmatch(text)
    if not found or _named(reader, text):
        return read_cards(reader, [text]), SOME
    if found["word"]:
        word, n = re.sub("[_-]", " ", found["word"].lower()), int(found["n"])
        bounds = Bounds(None if word == "at most" else n, None if word == "at least" else n, f"{word} {n}")
    elif found["low"]:
        low, high = int(found["low"]), int(found["high"])
        bounds = Bounds(low, high, f"{low} to {high}")
        if low > high:
            reader.unreadable(f"`{low} to {high}` runs backwards", f"Write `{high} to {low}`.")
    else:
        bounds = NONE
    return read_cards(reader, [found["cards"]]), bounds


def read_total(reader: QuestionReader, text: str) -> tuple[str, Bounds]:
    """A field, and what a hand's sum of it should be, from `scrap>=3`."""
    found = _COMPARISON.fullmatch(text := " ".join(text.split()))
    if not found or found[2] == "!=" or "+" in found[1] or (limit := number(found[3])) is None:
        reader.unreadable(
            f"`{text}` is not one field, a sign and a number", "For example: `scrap>=3`, in quotes."
        )
        return "", SOME
    field, sign = found[1], found[2]
    if reader.know_field(field, None) and reader.know_numbers(field, None, "Name a field of numbers."):
        reader.uses[field].needs_numbers = True
    words = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than"}.get(sign, "exactly")
    # No two sums of typed numbers are as near as this.
    limit += {">": 1e-7, "<": -1e-7}.get(sign, 0)
    return field, Bounds(
        None if "<" in sign else limit, None if ">" in sign else limit, f"{words} {found[3]}"
    )


def read_cards(reader: QuestionReader, take: Sequence[str], drop: Sequence[str] = ()) -> Selection:
    """The cards that fit any of `take`, or all if it is empty, but none of `drop`."""
    take, drop = ([" ".join(text.split()) for text in texts] for texts in (take, drop))
    text = listing(take, joint="or") or "the deck"
    selection = Selection(
        _clauses(reader, take) if take else (frozenset(),),
        _clauses(reader, drop),
        f"{text} except {listing(drop)}" if drop else text,
    )
    reader.selections.append(selection)
    return selection


def _split(text: str, joint: str) -> list[str]:
    """At each joint that is outside double quotes."""
    parts = [""]
    for at, piece in enumerate(text.split('"')):
        first, *rest = [f'"{piece}"'] if at % 2 else piece.split(joint)
        parts[-1] += first
        parts += rest
    return [part.strip() for part in parts]


def _clauses(reader: QuestionReader, texts: Sequence[str]) -> tuple[Clause, ...]:
    clauses: list[Clause] = []
    for text in texts:
        if named := _named(reader, text):
            clauses.append(frozenset([named]))
        elif text.count('"') % 2:
            reader.unreadable(f"`{text}` opens a quote and does not close it")
        else:
            for choice in _split(text, " or "):
                parts = _split(choice, " and ")
                tests = (_test(reader, part) for part in parts)
                clauses.append(frozenset(test for test in tests if test))
                _refuse_two_names(reader, parts, clauses[-1])
    for test in frozenset().union(*clauses):
        reader.uses[test.field].add(test)
    return tuple(clauses)


def _refuse_two_names(reader: QuestionReader, parts: list[str], tests: Clause) -> None:
    """`land and spell` reads like a hand that has both, but would choose no card at all."""
    names = [
        f"`{name}`"
        for name in dict.fromkeys(re.sub("^kind ?= ?", "", it) for it in parts)
        if _named(reader, name)
    ]
    if len(names) > 1 and not Selection((tests,), (), "").positions(reader.index):
        hint = f"Write `or` for either. For a hand that has both, {reader.several}."
        reader.unreadable(f"no card is both {names[0]} and {names[1]}", hint)


def _named(reader: Reader, name: str) -> Test | None:
    """A word by itself is a kind, a pile, an id, a title, or a field that is true."""
    index = reader.index
    if name in index.kinds:
        return terms.Is("kind", name, key(name))
    for field in ("pile", "id", "title") if name in index.deck.piles else ("id", "title"):
        if key(name) in index.column(field).holders:
            return terms.Is(field, name, key(name))
    if name in index.fields and index.column(name).has_flags:
        return reader.equals(name, True)
    # People do not type capitals into a question.
    titles = (("title", card.title) for card in index.deck.cards if "title" in card.fields)
    for options in ((("kind", kind) for kind in index.kinds), titles):
        if len(alike := {it for it in options if it[1].casefold() == name.casefold()}) == 1:
            [(field, spelled)] = alike
            return terms.Is(field, spelled, key(spelled))
    return None


def _values(text: str) -> list[str]:
    return [value.replace('"', "") for value in _split(text, ",")]


def _test(reader: QuestionReader, text: str) -> Test | None:
    if found := _COMPARISON.fullmatch(text):
        return _comparison(reader, *found.groups())
    named = {name: _named(reader, name) for name in _values(text)}
    for name, test in named.items():
        if not test:
            _explain(reader, name)
    tests = tuple(test for test in named.values() if test)
    if len({test.field for test in tests}) > 1:
        reader.unreadable(f"`{text}` lists different sorts of things", "Join them with `or`.")
    return terms.Either(tests[0].field, tests, True) if tests else None


def _explain(reader: QuestionReader, name: str) -> None:
    if _COUNT.fullmatch(name):
        start = "the start" if reader.in_form else "the start of an `--of`"
        hint = f"A count stands only at {start}. For several things in one hand, {reader.several}."
        reader.unreadable(f"`{name}` has a count where none may stand", hint)
    elif not name or _COUNT.fullmatch(f"{name} x"):
        reader.unreadable(f"`{name}` does not say which cards" if name else "a selection is empty")
    elif found := re.fullmatch(r"(\d+)\+? (.+)", name):
        hint = f"Write `at least {found[1]} {found[2]}` or `exactly {found[1]} {found[2]}`."
        reader.unreadable(f"`{name}` does not say whether more will do", hint)
    elif re.search("[=<>]", name):
        reader.unreadable(f"`{name}` is not a field, a sign and a value")
    elif name in reader.index.fields:
        hint = f'Write "{name}=2" or "{name}>=2", in quotes: a shell takes a bare `>` for itself.'
        hint = f"Write `{name}=2` or `{name}>=2`." if reader.in_form else hint
        reader.unreadable(f"`{name}` is a field, and needs a value", hint)
    elif (title := _near_title(reader.index, name)) and not closest(name, reader.index.kinds):
        reader.unreadable(f"no card is called `{name}`", f"Did you mean `{title}`?")
    else:
        reader.know_kind(name, None)


def _near_title(index: DeckIndex, name: str) -> str | None:
    return closest(name, index.to_search([card.title for card in index.deck.cards]), 0.75)


def _comparison(reader: QuestionReader, field: str, sign: str, text: str) -> Test | None:
    if field not in reader.index.fields and re.match(r"\d+\+? |no |at |exactly ", field):
        _explain(reader, f"{field}{sign}{text}")
        return None
    if not reader.know_field(field, None):
        return None
    if not text:
        reader.unreadable(f"`{field}{sign}` has no value")
        return None
    if sign in ("=", "==", "!="):
        values = [value for value in _values(text) if reader.know_value(field, scalar(value), None)]
        return terms.Either(field, tuple(reader.equals(field, value) for value in values), sign != "!=")
    if (limit := number(text)) is None:
        reader.unreadable(f"`{sign}` takes a number, not `{text}`", "To join two tests, write `and` or `or`.")
        return None
    if not reader.index.column(field).has_numbers:
        reader.unreadable(f"`{field}` is a number on no card", "Compare it with `=` or `!=`.")
    if "=" not in sign:
        limit = math.nextafter(limit, math.inf if sign == ">" else -math.inf)
    return terms.Within(field, text, Bounds(limit, None) if ">" in sign else Bounds(None, limit))
