"""`ignore:`, the warnings that a deck switches off."""

from __future__ import annotations

from cardgen.diagnostics import choices_hint, error
from cardgen.loader.report import LoadReport, brief, one_or_more, text_of
from cardgen.model.deck import Deck, Ref
from cardgen.model.values import Node

Ignored = dict[str, tuple[Ref, ...]]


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
