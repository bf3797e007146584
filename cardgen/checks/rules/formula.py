"""The `formula:` condition: an expression over a card's fields, run in the templates' sandbox."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.parser import Parser

from cardgen import limits
from cardgen.checks.rules.conditions import CHANGE_CARD_HINT, Judge, Verdict, in_play, tally, where_given
from cardgen.diagnostics import DeckError, Diagnostic, counted
from cardgen.model.deck import Card
from cardgen.model.values import Node, Value, as_text, scalar
from cardgen.query.doubts import not_a_number, on_card
from cardgen.query.reader import Reader, at_key
from cardgen.query.readings import doubts_of
from cardgen.query.terms import Selection
from cardgen.query.values import number, shown, value_of
from cardgen.template.filling import card_fields
from cardgen.template.names import filtered
from cardgen.template.sandbox import Sandbox
from cardgen.template.variables import FUNCTIONS, CardError

_EXAMPLE = "For example: `formula: attack + health <= 2 * cost + 1`. In braces, a comma needs quotes."
_TESTS = (nodes.Compare, nodes.And, nodes.Or, nodes.Not, nodes.Test, nodes.CondExpr)
_FUNCTIONS = {**FUNCTIONS, "abs": abs}
#: What it costs to run one part of a formula on one card.
_STEPS = 12


def _rounded(value: Any) -> Any:
    """So that 0.1 and 0.2 make 0.3."""
    return round(value, 9) if type(value) is float else value


def _compiled(text: str) -> tuple[Callable[[Mapping[str, Any]], bool], list[str], int]:
    """The test, the fields that it reads, and its number of parts. Raises TemplateSyntaxError."""
    sandbox = Sandbox(undefined=jinja2.StrictUndefined)
    sandbox.filters["_rounded"] = _rounded
    parser = Parser(sandbox, text, state="variable")
    test = parser.parse_expression()
    if not parser.stream.eos:
        parser.fail(
            "a comparison is written `==`, `>=` or `<=`"
            if parser.stream.current.type == "assign"
            else f"`{parser.stream.current.value}` needs a sign such as `*` or `+` before it, or in its place"
        )
    if not isinstance(test, _TESTS):
        parser.fail("it compares nothing")
    tree = nodes.Template([nodes.If(test, [nodes.Output([nodes.TemplateData("yes")])], [], [])])
    called = {id(it.node) for it in tree.find_all(nodes.Call) if getattr(it.node, "name", "") in _FUNCTIONS}
    names = list(tree.find_all(nodes.Name))
    fields = list(dict.fromkeys(it.name for it in names if id(it) not in called))
    for name in (it for it in names if id(it) in called):
        name.name = f"_{name.name}"  # A field may be called `max` too.
    for side in list(tree.find_all((nodes.Compare, nodes.Operand))):
        side.expr = filtered(side.expr, "_rounded")  # type: ignore[attr-defined]
    functions = {f"_{name}": it for name, it in _FUNCTIONS.items()}
    template = sandbox.from_string(sandbox.with_checks(tree.set_lineno(1)), functions)  # type: ignore[arg-type]
    return lambda values: bool(sandbox.run(lambda: template.generate(values))), fields, len(names) + 5


def read_formula(reader: Reader, node: Node, selection: Selection) -> Judge:
    text = " ".join(as_text(node.plain()).split())
    if len(text) > limits.FORMULA_CHARACTERS:
        reader.refuse(
            node.place, f"a formula may have {limits.FORMULA_CHARACTERS} characters", "Split it.", "limit"
        )
        return lambda _: ()
    try:
        holds, fields, parts = _compiled(text)
    except (jinja2.TemplateSyntaxError, RecursionError, SyntaxError) as cause:
        reason = getattr(cause, "message", "it is nested too deep")
        reader.refuse(node.place, f"this formula cannot be read: {reason}", _EXAMPLE)
        return lambda _: ()
    if not fields:
        reader.fixed_outcome(at_key(node), "the formula names no field", _EXAMPLE)
    known = [field for field in fields if reader.know_field(field, node.place)]
    numeric = [field for field in known if reader.index.column(field).has_numbers]
    blanks = {field: scalar("0") if field in numeric else "" for field in fields}

    def values_of(card: Card) -> dict[str, Value]:
        """A number that the card lacks is 0."""
        given = {field: value_of(card, field) for field in fields}
        return {field: blanks[field] if it in (None, "") else _as_number(it) for field, it in given.items()}

    def judge(cards: list[Card]) -> Iterable[Verdict]:
        printed = in_play(reader, node, "formula", selection, cards)
        broken, doubts = [], list[Diagnostic]()
        reader.index.spend(_STEPS * parts * len(printed))
        for card in printed:
            values = values_of(card)
            told = ", ".join(f"{field} {shown(value) or 'empty'}" for field, value in values.items())
            try:
                if not holds(card_fields(replace(card, fields=values), frozenset(), frozenset())):
                    broken.append((card, told))
            except CardError as question:
                doubts += (it.about(card.id) for it in question.diagnostics)
            except DeckError:
                raise
            except Exception as cause:  # A formula can raise whatever Python's operators can.
                if odd := [it for it in numeric if number(values[it]) is None]:
                    doubts.append(on_card(not_a_number(odd[0], values[odd[0]]), card, odd[0]))
                else:
                    broken.append((card, f"{told}, which cannot be worked out: {cause}"))
        if not broken:
            doubts += doubts_of(reader.readings.recounting(selection))
            return [Verdict(counted(tally(cards), "card"), doubts=tuple(doubts))]
        (first, told), others = broken[0], len(broken) - 1
        more = f", and {counted(others, 'more card')} wrong" if others else ""
        found = f"{shown(first.title)} has {told}{more}"
        ids = tuple(card.id for card, _ in broken)
        where = where_given(fields[0], broken) if fields else ()
        return [Verdict(found, f"expected `{text}`, found that {found}", where, CHANGE_CARD_HINT, ids)]

    return judge


def _as_number(value: Any) -> Any:
    """A quoted `"3"` is 3, as it is to the other rules."""
    found = number(value) if isinstance(value, str) else None
    return value if found is None else scalar(f"{found:.15g}")
