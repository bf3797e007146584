"""The odds as the page charts them: the deck's summary, its `chance:` rules, and the answer to a question."""

from __future__ import annotations

from collections.abc import Mapping

from cardgen.checks.probability.charts import BAD_QUESTION, Bar, Gauge, Odds, Question, odds, rule_gauges
from cardgen.diagnostics import refusal
from cardgen.model.deck import Deck
from cardgen.web.http import Json


def overview(deck: Deck) -> Json:
    """What the odds tab shows: the deck's odds, and how near each rule is to its bounds."""
    rules = [{"title": sentence, "bars": [*map(_gauge, found)]} for sentence, found in rule_gauges(deck)]
    return {**_odds(odds(deck)), "rules": rules}


def answer(deck: Deck, form: Mapping[str, str]) -> Json:
    """`form` has the flags of `cardgen odds`, with `;` between repeated ones. Raises DeckError."""

    def parts(name: str) -> tuple[str, ...]:
        return tuple(part.strip() for part in form.get(name, "").split(";") if part.strip())

    def number(name: str) -> int | None:
        if not (text := form.get(name, "").strip()):
            return None
        if not (text.isascii() and text.isdigit() and len(text) < 10):
            raise refusal(BAD_QUESTION, None, f"`{text}` is not a number of cards")
        return int(text)

    question = Question(
        parts("of"), number("hand"), number("draws"), parts("from"), parts("except"), True, parts("total")
    )
    return _odds(odds(deck, question))


def _odds(found: Odds) -> Json:
    return {
        "pile": found.pile,
        "copies": found.copies,
        "answer": found.answer and _bar(found.answer),
        "charts": [
            {"title": it.title, "note": it.note, "bars": [*map(_bar, it.bars)]} for it in found.charts
        ],
    }


def _bar(bar: Bar) -> Json:
    figures = {"chance": float(bar.chance), "percent": bar.percent, "copies": bar.copies}
    return {"label": bar.label, "asked": bar.asked, **figures}


def _gauge(gauge: Gauge) -> Json:
    bounds = {"low": float(gauge.low), "high": float(gauge.high), "expected": gauge.expected}
    return {**_bar(gauge.bar), **bounds, "holds": gauge.holds}
