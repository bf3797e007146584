"""Collects what is wrong while a deck is read, so that one run tells all of it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, brief, choices_hint, error, refusal
from cardgen.model.values import Node, ParsedFile, as_text


class LoadReport:
    def __init__(self) -> None:
        self.diagnostics: dict[Diagnostic, None] = {}
        self.whole = True
        self.trees: dict[Path, ParsedFile] = {}
        self._errors = 0
        self._values = 0

    def add(self, diagnostic: Diagnostic) -> None:
        if diagnostic in self.diagnostics:
            return
        self.diagnostics[diagnostic] = None
        self._errors += diagnostic.severity == "error" and not diagnostic.may_be_meant
        if self._errors == limits.DECK_ERRORS:
            message = f"stopped reading after {limits.DECK_ERRORS} errors"
            raise refusal("limit", diagnostic.place, message, "Mend these, and run again.")

    def lose(self, diagnostic: Diagnostic) -> None:
        """Add an error that costs the deck a card, a count or a field."""
        self.whole = False
        self.add(diagnostic)

    def part(self, loses_cards: bool = False) -> _Part:
        """Record a refusal and go on with the next part of the deck. Only a limit ends the reading.

        With `loses_cards`, a refusal leaves the deck less than `whole`, so that its rules are not checked.
        """
        return _Part(self.lose if loses_cards else self.add)

    def spend(self, values: int, place: Place) -> None:
        """Loops, defaults and `$names` multiply each other, so they share one allowance."""
        self._values += values
        if self._values > limits.DECK_VALUES:
            message = f"the deck expands to more than the limit of {limits.DECK_VALUES:,} values"
            raise refusal("limit", place, message, "Use shorter loops or lists, or split the deck.")

    def search(self, names: Collection[str], place: Place) -> Collection[str]:
        """Count a search of these names for a near miss against the limit, and return them."""
        self.spend(20 * len(names), place)
        return names

    def known(
        self,
        node: Node,
        what: str,
        keys: Collection[str],
        loses_cards: bool = False,
        hints: Mapping[str, str] = {},
    ) -> dict[str, Node]:
        """A mapping of settings, without the keys that mean nothing there. Some of those have `hints`."""
        found = mapping_of(node, what, f"Its keys are {', '.join(keys)}.")
        for key, item in found.items():
            if key not in keys:
                problem = error(
                    "unknown-key",
                    key_place(item),
                    f"{what} has no setting `{brief(key)}`",
                    hints.get(key) or choices_hint(key, keys),
                )
                (self.lose if loses_cards else self.add)(problem)
        return {key: item for key, item in found.items() if key in keys}


class _Part:
    """A class, since a generator would cost more than reading a card does."""

    def __init__(self, record: Callable[[Diagnostic], None]) -> None:
        self._record = record

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, raised: BaseException | None, trace: object) -> bool:
        if not isinstance(raised, DeckError) or any(item.code == "limit" for item in raised.diagnostics):
            return False
        for item in raised.diagnostics:
            self._record(item)
        return True


def too_many_cards(place: Place) -> DeckError:
    message = f"the deck has more than the limit of {limits.CARDS:,} different cards"
    return refusal("limit", place, message, "Split it into several decks.")


def key_place(node: Node) -> Place:
    return node.key_place or node.place


def wrong_type(node: Node, what: str, wanted: str, hint: str) -> DeckError:
    if isinstance(node.value, tuple | dict):
        found = "a list" if isinstance(node.value, tuple) else "a mapping"
    else:
        found = f"`{brief(as_text(node.value))}`"
    return refusal("wrong-type", node.place, f"{what} must be {wanted}, not {found}", hint)


def mapping_of(node: Node, what: str, hint: str) -> dict[str, Node]:
    if not isinstance(node.value, dict):
        raise wrong_type(node, what, "a mapping", hint)
    return node.value


def text_of(node: Node, what: str) -> str:
    if isinstance(node.value, tuple | dict):
        raise wrong_type(node, what, "one value", "If it is text, put it in quotes.")
    return as_text(node.value)


def one_or_more(node: Node) -> tuple[Node, ...]:
    return node.value if isinstance(node.value, tuple) else (node,)
