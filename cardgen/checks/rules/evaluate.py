"""Checks a deck's rules. Each turn of a rule's `for_each` is read and judged, and the turns are summed up."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from cardgen.checks.rules import balance, conditions
from cardgen.checks.rules.chance import read_chance
from cardgen.checks.rules.conditions import (
    CHANGE_COUNT_HINT,
    Judge,
    Related,
    Verdict,
    read_unique,
    tally,
    where_counted,
)
from cardgen.diagnostics import (
    BROKEN,
    CANNOT_FAIL,
    DeckError,
    Diagnostic,
    Place,
    counted,
    error,
    has_errors,
    listing,
    merged,
)
from cardgen.model.deck import Card, Deck, Rule, RuleCase, RuleResult
from cardgen.model.values import Node, Value
from cardgen.query.doubts import Doubts, Use
from cardgen.query.index import DeckIndex
from cardgen.query.piles import by_pile, fill_piles, is_about_piles
from cardgen.query.reader import Reader, at_key
from cardgen.query.readings import Reading, Readings, doubts_of
from cardgen.query.syntax import BOUNDS, SELECTORS, has_bounds, read_selection
from cardgen.query.terms import Selection
from cardgen.query.values import key, shown, words


def _read_formula(reader: Reader, node: Node, selection: Selection) -> Judge:
    from cardgen.checks.rules.formula import read_formula  # Odds and lists need no Jinja2.

    return read_formula(reader, node, selection)


_READERS: dict[str, Callable[[Reader, Node, Selection], Judge]] = {
    "deal": conditions.read_deal,
    "each": conditions.read_each,
    "unique": read_unique,
    "total": balance.read_total,
    "average": balance.read_average,
    "none_better": balance.read_none_better,
    "formula": _read_formula,
    "chance": read_chance,
}
CONDITIONS = (*BOUNDS, "same", *_READERS)
_MOST_TOLD = 10
_MOST_PLACES = 30
_UNANSWERED = "not checked until a question is answered"
_GAVE_UP = "too much work to check"
#: Mistakes in a rule itself, which no card that failed to load could explain.
_WHATEVER_THE_CARDS = ("rule-malformed", "rule-unknown-key", "rule-cannot-pass")


@dataclass(frozen=True, slots=True)
class _Turn:
    """One turn of a rule's `for_each`, read and ready to judge."""

    name: str
    reader: Reader
    selection: Selection
    judges: tuple[Judge, ...]
    same: Node | None


def evaluate_rules(deck: Deck) -> tuple[RuleResult, ...]:
    @cache
    def view(has_piles: bool) -> tuple[DeckIndex, Doubts]:
        index = DeckIndex(by_pile(deck) if has_piles else deck)
        return index, Doubts(index)

    results = []
    has_sound_piles = not (deck.piles and has_errors(fill_piles(deck).diagnostics))
    for rule in deck.rules:
        if not has_sound_piles and is_about_piles(deck, rule):
            results.append(
                RuleResult(rule.sentence, rule.place, False, "not checked until the piles are mended")
            )
            continue
        try:
            results.append(_check(rule, *view(is_about_piles(deck, rule))))
        except DeckError as stop:
            told = () if results and results[-1].found == _GAVE_UP else stop.diagnostics
            placed = tuple(replace(item, place=rule.place) for item in told)
            results.append(RuleResult(rule.sentence, rule.place, False, _GAVE_UP, placed))
    return tuple(results)


def _check(rule: Rule, index: DeckIndex, doubts: Doubts) -> RuleResult:
    turns = list(_read_turns(rule, index, doubts))
    mistakes = merged(mistake for turn in turns for mistake in turn.reader.errors)
    if not index.deck.whole:
        # What looks unknown or miscounted may be among the cards that did not load.
        sure = tuple(item for item in mistakes if item.code in _WHATEVER_THE_CARDS)
        return RuleResult(rule.sentence, rule.place, False, "not checked until the deck loads", sure)
    if mistakes := mistakes or _idle_parts(turns) or _idle_loop(rule, turns):
        return _unsound(rule, mistakes)
    questions = merged(it for turn in turns for it in turn.reader.readings.questions(turn.reader.selections))
    if questions:
        return RuleResult(rule.sentence, rule.place, False, _UNANSWERED, questions)
    return _result(rule, turns, _judge(turns, index))


def _result(rule: Rule, turns: list[_Turn], verdicts: list[tuple[str, Verdict]]) -> RuleResult:
    doubts = [doubt for _, verdict in verdicts for doubt in verdict.doubts]
    if breaches := [(name, verdict) for name, verdict in verdicts if verdict.breach]:
        broken = replace(_broken(rule, breaches), recount=breaches[0][1].recount if len(turns) == 1 else None)
        return _with_likely_causes(broken, rule, turns, doubts)
    if mistakes := _idle_parts(turns):
        return _with_likely_causes(_unsound(rule, mistakes), rule, turns, doubts)
    found = list(dict.fromkeys(verdict.found for _, verdict in verdicts))
    every = f" in each of {len(turns):,} cases" if len(turns) > 1 and len(found) == 1 else ""
    doubts += (it for turn in turns for it in _recounting(turn.reader, turn.reader.counted))
    cards = dict.fromkeys(card for doubt in doubts for card in doubt.cards)
    but = f", but {listing(cards, most=3)} could break it" if doubts else ""
    return RuleResult(rule.sentence, rule.place, not doubts, _few(found) + every + but, _told(rule, doubts))


def _recounting(reader: Reader, selections: Iterable[Selection]) -> tuple[Diagnostic, ...]:
    return doubts_of(it for selection in selections for it in reader.readings.recounting(selection))


def _with_likely_causes(
    failed: RuleResult, rule: Rule, turns: list[_Turn], doubts: list[Diagnostic]
) -> RuleResult:
    """The rule fails as it is, so the values in doubt are only warned of."""
    doubts = [*doubts, *(it for turn in turns for it in _recounting(turn.reader, turn.reader.selections))]
    warnings = (it if it.choices else replace(it, severity="warning") for it in _told(rule, doubts))
    return replace(failed, diagnostics=(*failed.diagnostics, *warnings))


def _told(rule: Rule, doubts: list[Diagnostic]) -> tuple[Diagnostic, ...]:
    """A question is asked once, whichever rules raise it."""
    related = ((rule.place, f"in the rule `{rule.sentence}`"),)
    return merged(item if item.choices else replace(item, related=related) for item in doubts)


def _few(texts: list[str]) -> str:
    return "; ".join(texts if len(texts) <= 4 else [*texts[:3], f"{len(texts) - 3:,} more"])


def _read_turns(rule: Rule, index: DeckIndex, doubts: Doubts) -> Iterator[_Turn]:
    """Stops once there are mistakes enough to tell, since the search for a near miss is slow."""
    faulty = 0
    for case in rule.cases:
        yield (turn := _read(rule, case, Reader(index, doubts)))
        faulty += bool(turn.reader.errors)
        if faulty == _MOST_TOLD:
            return


def _read(rule: Rule, case: RuleCase, reader: Reader) -> _Turn:
    example = "{cards: spell, exactly: 12}"
    entries = (
        reader.entries(case.body, "a rule", (*SELECTORS, *CONDITIONS), example) if case.body.value else {}
    )
    if not any(word in entries for word in CONDITIONS):
        hint = f"Add {listing((f'`{word}`' for word in CONDITIONS), joint='or')}."
        reader.cannot_fail(rule.place, "the rule has no condition", hint)
    selection = read_selection(reader, entries)
    judges = [conditions.read_copies(reader, entries, selection)] if has_bounds(entries) else []
    judges += [read(reader, entries[word], selection) for word, read in _READERS.items() if word in entries]
    same = entries.get("same")
    if same and key(same.plain()) != "true":
        reader.wrong_shape(same, "`same`", "only `true`", "same: true")
    return _Turn(_turn_name(case.loop), reader, selection, tuple(judges), same)


def _turn_name(loop: Mapping[str, Value]) -> str:
    """`red`, or `Cups/2`. A mapping goes by its first value."""
    values = (next(words(value), value) if isinstance(value, Mapping) else value for value in loop.values())
    return "/".join(map(shown, values))


def _idle_parts(turns: list[_Turn]) -> tuple[Diagnostic, ...]:
    """The parts of a rule that can fail in none of its turns."""
    by_place = [{item.place: item for item in turn.reader.idle} for turn in turns]
    times: Counter[Place | None] = Counter(place for idle in by_place for place in idle)
    return tuple(item for idle in by_place[:1] for place, item in idle.items() if times[place] == len(turns))


def _idle_loop(rule: Rule, turns: list[_Turn]) -> tuple[Diagnostic, ...]:
    if not turns:
        message = "this cannot fail: its `for_each` has no values"
        return (error(CANNOT_FAIL, rule.place, message, "Give it a list with something in it."),)
    if (same := turns[0].same) and len({turn.selection for turn in turns}) < 2:
        message = "this cannot fail: `same` has only one selection to count"
        hint = "Add a `for_each` with two or more values, and use its `$name` in `cards`."
        return (error(CANNOT_FAIL, at_key(same), message, hint),)
    return tuple(
        error(
            "rule-unused-name",
            rule.place,
            f"`{name}` changes nothing in this rule",
            f"Write `${name}` where its value belongs, or take it out of `for_each`.",
        )
        for name in rule.cases[0].loop
        if _changes_nothing(name, rule.cases)
    )


def _changes_nothing(name: str, cases: tuple[RuleCase, ...]) -> bool:
    bodies: dict[Hashable, Hashable] = {}
    for case in cases:
        others = key({other: value for other, value in case.loop.items() if other != name})
        body = key(case.body.plain())
        if bodies.setdefault(others, body) != body:
            return False
    return len(bodies) < len({key(case.loop) for case in cases})


def _judge(turns: list[_Turn], index: DeckIndex) -> list[tuple[str, Verdict]]:
    chosen = [index.cards(turn.selection.positions(index)) for turn in turns]
    verdicts = [
        (turn.name, verdict)
        for turn, cards in zip(turns, chosen, strict=True)
        for judge in turn.judges
        for verdict in judge(cards)
    ]
    if same := turns[0].same:
        verdict = _compare(turns, chosen)
        if not verdict.breach:
            verdict = replace(verdict, doubts=_unbalancing(turns, index))
        verdicts.append(("", verdict))
        for turn in () if any(map(tally, chosen)) else turns:
            turn.reader.cannot_fail(
                at_key(same), "`same` has no cards to count", "Check `cards` and `except`."
            )
    return verdicts


def _unbalancing(turns: list[_Turn], index: DeckIndex) -> tuple[Diagnostic, ...]:
    """The values that could change the count of some turns, but not that of all alike."""
    uses: defaultdict[str, Use] = defaultdict(Use)
    selections = [turn.selection for turn in turns]
    for selection in selections:
        for test in frozenset().union(*selection.take, *selection.drop):
            uses[test.field].add(test)

    def differences(reading: Reading) -> tuple[int, ...]:
        index.spend(10 * len(turns))
        first = reading.copies_in(turns[0].selection)
        return tuple(reading.copies_in(turn.selection) - first for turn in turns)

    return doubts_of(Readings(index, turns[0].reader.doubts, uses, selections).changing(differences))


def _compare(turns: list[_Turn], chosen: list[list[Card]]) -> Verdict:
    totals = [tally(cards) for cards in chosen]
    names: dict[int, list[str]] = {}
    for turn, total in zip(turns, totals, strict=True):
        names.setdefault(total, []).append(turn.name)
    if len(names) == 1:
        return Verdict(counted(totals[0], "card"))
    rare_first = sorted(names, key=lambda total: len(names[total]))
    found = _few([f"{total:,} for {listing(names[total], most=3)}" for total in rare_first])
    # Point at the odd ones out, unless no count is the usual one.
    usual = rare_first[-1] if len(names[rare_first[-1]]) > len(names[rare_first[-2]]) else None
    odd = {card.id: card for cards in chosen if tally(cards) != usual for card in cards}
    breach = f"expected the same number of cards each time, found {found}"
    return Verdict(found, breach, where_counted(odd.values()), CHANGE_COUNT_HINT)


def _unsound(rule: Rule, mistakes: tuple[Diagnostic, ...]) -> RuleResult:
    found = "the rule tests nothing" if mistakes[0].code == CANNOT_FAIL else "the rule has a mistake"
    return RuleResult(rule.sentence, rule.place, False, found, mistakes)


def _shortened(related: Related) -> Related:
    """A rule about a whole spreadsheet should not print every row."""
    if len(related) <= _MOST_PLACES + 1:
        return related
    place, label = related[_MOST_PLACES]
    return (
        *related[:_MOST_PLACES],
        (place, f"{label}, and {counted(len(related) - _MOST_PLACES - 1, 'more place')}"),
    )


def _broken(rule: Rule, breaches: Iterable[tuple[str, Verdict]]) -> RuleResult:
    turns: dict[Verdict, list[str]] = {}
    for name, verdict in breaches:
        turns.setdefault(replace(verdict, doubts=()), []).extend([name] if name else [])
    told, found = [], []
    for verdict, names in turns.items():
        case = listing(names, most=3)
        message = f"`{rule.sentence}` is broken{f' for {case}' if case else ''}: {verdict.breach}"
        broken = error(BROKEN, rule.place, message, verdict.hint).about(*verdict.cards)
        told.append(replace(broken, related=_shortened(verdict.related)))
        found.append(f"{case}: {verdict.found}" if case else verdict.found)
    if len(told) > _MOST_TOLD:
        rest = f"`{rule.sentence}` is broken in {len(told) - _MOST_TOLD + 1:,} more cases"
        cards = dict.fromkeys(card for item in told[_MOST_TOLD - 1 :] for card in item.cards)
        told[_MOST_TOLD - 1 :] = [error(BROKEN, rule.place, rest).about(*cards)]
    return RuleResult(rule.sentence, rule.place, False, _few(found), tuple(told))
