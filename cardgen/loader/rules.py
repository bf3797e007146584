"""`rules:` with their loops run, and `ignore:`. What a rule means is for the checks to say."""

from __future__ import annotations

from cardgen import limits
from cardgen.diagnostics import brief, choices_hint, error
from cardgen.loader.expand.loops import Lists, too_many, turns_of
from cardgen.loader.expand.substitution import Scope, weight
from cardgen.loader.report import LoadReport, key_place, mapping_of, one_or_more, text_of
from cardgen.model.deck import Deck, Ref, Rule, RuleCase
from cardgen.model.values import Node

Ignored = dict[str, tuple[Ref, ...]]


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


def read_ignore(node: Node) -> Ignored:
    """Each code with the kinds and ids that it is off for. None of them means the whole deck."""
    ignored: Ignored = {}
    for item in one_or_more(node):
        if not isinstance(item.value, dict):
            ignored[text_of(item, "a warning's code")] = ()
            continue
        for code, given in item.value.items():
            targets = tuple(Ref(text_of(one, "a kind or an id"), one.place) for one in one_or_more(given))
            if targets:
                ignored[code] = () if any(target.text == "all" for target in targets) else targets
    return ignored


def check_targets(ignored: Ignored, deck: Deck, report: LoadReport) -> None:
    known = dict.fromkeys((*deck.kinds, *(card.id for card in deck.cards)))
    for targets in ignored.values():
        for target in targets:
            # A deck that this one extends names cards of its own.
            if target.text not in known and target.place.file == deck.source:
                hint = choices_hint(target.text, report.search(known, target.place))
                message = f"`{brief(target.text)}` is neither a kind nor a card's id"
                report.add(error("unknown-card", target.place, message, hint))
