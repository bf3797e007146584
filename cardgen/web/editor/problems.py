"""Problems as the editor tells them: in its own words, each with the buttons that cure it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from cardgen.diagnostics import BROKEN, UNFINISHED, DeckError, Diagnostic, Place, counted
from cardgen.editing import rulebook, settings, sources
from cardgen.editing.editor import Editor
from cardgen.jobs.proof import Proof
from cardgen.loader import is_deck_file
from cardgen.model.deck import Card, RuleResult, Side
from cardgen.web.editor.wording import advice_in_page_words, in_page_words
from cardgen.web.http import Json
from cardgen.web.live_deck import LiveDeck
from cardgen.web.viewer.snapshot import Sources, title_on_page

#: The part of the Game view in which a problem is mended.
_PARTS = {
    **dict.fromkeys(("missing-glyph", "missing-font", "bad-font", "missing-style"), "fonts"),
    **dict.fromkeys(("untranslated", "bad-translation", UNFINISHED), "languages"),
}
_USUAL_DESIGNS: tuple[tuple[Side, str, str], ...] = (
    ("front", "template", "standard"),
    ("back", "back", "back"),
)


class EditorSources(Sources):
    """A cure has a `label`, and an action to `ask` for or a part of the page to `go` to."""

    def __init__(self, live_deck: LiveDeck, proof: Proof | None) -> None:
        super().__init__(live_deck.folders, proof)
        assert isinstance(live_deck.reader, Editor)
        self._editor, self._proof = live_deck.reader, proof

    def worded(self, text: str) -> str:
        return advice_in_page_words(text)

    def problem(self, item: Diagnostic) -> Json:
        cures: list[Json] = []
        with suppress(DeckError):  # The deck no longer loads, and the next news will say so.
            cures += self._cures(item, self._proof) if self._proof and not item.choices else ()
        if (rule := self._rules.get((item.code, item.place))) and item.code != BROKEN and not item.choices:
            item = replace(item, message=f"in the rule `{rule.sentence}`, {item.message}")
        if self._shows_missing_card(item):
            item = replace(item, message=f"for a picture in the rulebook, {item.message}")
        return super().problem(in_page_words(item)) | {"cures": cures}

    @cached_property
    def _of_piles(self) -> dict[tuple[str, Place | None], str]:
        piles = self._proof.piles.named if self._proof else ()
        return {(it.code, it.place): pile.name for pile in piles for it in pile.problems}

    def _cures(self, item: Diagnostic, proof: Proof) -> Iterator[Json]:
        deck = proof.deck.as_written
        cards = [self._cards[it] for it in item.cards if it in self._cards]
        is_error, file = item.severity == "error", item.place.file if item.place else None
        if item.code == "missing-glyph":
            yield _ask("Find a font on this computer", "find-font")
        if part := "languages" if file and file.suffix == ".po" else _PARTS.get(item.code):
            yield {"label": f"Open the {part}", "go": f"game/{part}"}
        if pile := self._of_piles.get((item.code, item.place)):
            yield {"label": "Open the piles", "go": "game/piles"}
            yield _ask("Remove the pile", "setting", path=["piles", pile], value=None)
        if item.code == "bad-playtest" and item.place and file == deck.source:
            path = settings.path_to(deck, ["playtest"], item.place)
            path = settings.path_to(deck, path, item.place) if path[-1] == "goals" else path
            yield _ask(
                f"Remove {'the goal' if path[2:] else 'that setting'}", "setting", path=path, value=None
            )
        if deck.cover and item.place == deck.cover.place:
            yield _ask("Do without the cover", "setting", path=["cover"], value=None)
        if is_error and (rule := self._rules.get((item.code, item.place))):
            if count := rule.recount:
                yield _ask(f"Make it {count.found:,}", "recount", rule=rule.sentence, found=count.found)
            yield {"label": "Change the rule", "go": "game/rules"}
            yield _ask("Remove the rule", "remove-rule", rule=rule.sentence)
        elif self._shows_missing_card(item):
            yield _ask("Take it out of the rulebook", "take-out-missing-cards")
        elif item.place and file == rulebook.file_of(deck):
            yield {"label": "Open the rulebook", "go": "game/rulebook"}
            if is_error and item.place.line > 0:
                yield _ask("Do not print that line", "hide-line", line=item.place.line)
        elif item.code == "nothing-to-print":
            values = [{"card": it, "field": "count", "value": "1"} for it in deck.identities.values()]
            yield _ask("Print one of each", "set", values=values)
        elif is_error and cards and not proof.deck.translation:
            yield from _for_cards(item, proof, cards)
        if is_deck_file(deck.source) and (item.may_be_meant or item.severity == "warning"):
            some = [deck.identities[card.id] for card in cards] if len(cards) < len(deck.cards) else []
            yield _ask("It is meant so", "ignore", code=item.code, cards=some)

    @cached_property
    def _rules(self) -> dict[tuple[str, Place | None], RuleResult]:
        """By the code and the place of each of their problems."""
        rules = self._proof.rules if self._proof else ()
        return {(item.code, item.place): rule for rule in rules for item in rule.diagnostics}

    @cached_property
    def _cards(self) -> dict[str, Card]:
        return {card.id: card for card in self._proof.deck.as_written.cards} if self._proof else {}

    def _shows_missing_card(self, item: Diagnostic) -> bool:
        with suppress(DeckError):
            return item.code == "missing-picture" and not item.cards and bool(self._missing_cards)
        return False

    @cached_property
    def _missing_cards(self) -> set[str]:
        with self._editor.lock:
            return rulebook.missing_cards(self._editor)


def _for_cards(item: Diagnostic, proof: Proof, cards: list[Card]) -> Iterator[Json]:
    """Take out the value that is at fault, or the design that cannot draw the card, or the card itself."""
    deck, places = proof.deck, {item.place, *item.repeats}
    if any(map(sources.why_fixed, cards)):
        return

    def scope(card: Card, name: str, value: str | None) -> str:
        """A design that draws other cards well stays theirs."""
        alike = (it for it in deck.cards if sources.value_of(it, name) == sources.value_of(card, name))
        return "card" if value and any(it.id not in item.cards for it in alike) else _owner(card, name)

    def setting(label: str, changes: list[tuple[Card, str, str | None]]) -> Iterator[Json]:
        values = [
            {
                "card": deck.identities[card.id],
                "field": name,
                "value": value,
                "scope": scope(card, name, value),
            }
            for card, name, value in changes
        ]
        if values:
            yield _ask(label, "set", values=values)

    faulty = [(card, name) for card in cards for name, at in card.places.items() if at in places]
    if faulty := [(card, name) for card, name in faulty if name not in card.origin.turn]:
        yield from setting(f"Clear the {faulty[0][1].replace('_', ' ')}", [(*it, None) for it in faulty])
    for side, key, usual in _USUAL_DESIGNS:
        undrawn = (
            it
            for it in cards
            if (it.id, side) not in proof.faces and sources.value_of(it, key) not in (usual, "none")
        )
        yield from setting(f"Use the standard {side}", [(card, key, usual) for card in undrawn])
    if len(cards) < len(deck.cards):
        whom = title_on_page(cards[0]) if len(cards) == 1 else f"these {counted(len(cards), 'card')}"
        yield _ask(f"Delete {whom}", "delete", cards=[deck.identities[card.id] for card in cards])
    elif not faulty:
        yield {"label": "Open the game's settings", "go": "game"}


def _owner(card: Card, field: str) -> str:
    if sources.column_behind(card, field) in card.origin.own:
        return "card"
    return "kind" if field in card.origin.defaults else "deck"


def _ask(label: str, action: str, **more: object) -> Json:
    return {"label": label, "ask": {"do": action, **more}}
