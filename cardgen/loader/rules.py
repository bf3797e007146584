"""`rules:` with their loops run. What a rule means is for the checks to say."""

from __future__ import annotations

from cardgen import limits
from cardgen.loader.expand.loops import Lists, too_many, turns_of
from cardgen.loader.expand.substitution import Scope, weight
from cardgen.loader.report import LoadReport, brief, key_place, mapping_of
from cardgen.model.deck import Rule, RuleCase
from cardgen.model.values import Node


def read_rules(node: Node, lists: Lists, report: LoadReport) -> tuple[Rule, ...]:
    rules = []
    cases = 0
    hint = "Write each as `There are 3 storms: {cards: storm, exactly: 3}`. Rules text goes in `rulebook:`."
    for sentence, body in mapping_of(node, "`rules`", hint).items():
        with report.part():
            keys = dict(mapping_of(body, f"the rule `{brief(sentence)}`", hint))
            turns = turns_of(keys.pop("for_each", None), lists, report)
            cases += len(turns)
            if cases > limits.COMBINATIONS:
                raise too_many(body.place)
            rest = Node(keys, body.place, body.key_place)
            report.spend(sum(weight(value) for turn in turns for value in turn.values()), body.place)
            made = (
                RuleCase(
                    {name: value.plain() for name, value in turn.items()}, Scope(turn, {}, report).fill(rest)
                )
                for turn in turns
            )
            rules.append(Rule(sentence, key_place(body), tuple(made)))
    return tuple(rules)
