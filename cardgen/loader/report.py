"""Collects what is wrong while a deck is read, so that one run tells all of it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from cardgen import limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, choices_hint, error, refusal
from cardgen.model import Node, as_text


class Report:
    def __init__(self) -> None:
        self.diagnostics: dict[Diagnostic, None] = {}
        self.whole = True
        self._errors = 0
        self._values = 0

    def add(self, diagnostic: Diagnostic) -> None:
        if diagnostic in self.diagnostics:
            return
        self.diagnostics[diagnostic] = None
        self._errors += diagnostic.severity == "error"
        if self._errors == limits.DECK_ERRORS:
            message = f"stopped reading after {limits.DECK_ERRORS} errors"
            raise refusal("limit", diagnostic.place, message, "Mend these, and run again.")

    def lose(self, diagnostic: Diagnostic) -> None:
        """Add an error that costs the deck a card, a count or a field."""
        self.whole = False
        self.add(diagnostic)

    @contextmanager
    def part(self, costly: bool = False) -> Iterator[None]:
        """Record a refusal and go on with the next part of the deck. Only a limit ends the reading."""
        try:
            yield
        except DeckError as refused:
            if any(item.code == "limit" for item in refused.diagnostics):
                raise
            for item in refused.diagnostics:
                (self.lose if costly else self.add)(item)

    def spend(self, values: int, place: Place) -> None:
        """Loops, defaults and `$names` multiply each other, so they share one allowance."""
        self._values += values
        if self._values > limits.DECK_VALUES:
            message = f"the deck expands to more than the limit of {limits.DECK_VALUES:,} values"
            raise refusal("limit", place, message, "Use shorter loops or lists, or split the deck.")

    def known(self, node: Node, what: str, keys: Collection[str], costly: bool = False) -> dict[str, Node]:
        """A mapping of settings, without the keys that mean nothing there."""
        found = mapping_of(node, what, f"Its keys are {', '.join(keys)}.")
        for key, item in found.items():
            if key not in keys:
                problem = error(
                    "unknown-key",
                    key_place(item),
                    f"{what} has no setting `{brief(key)}`",
                    choices_hint(key, keys),
                )
                (self.lose if costly else self.add)(problem)
        return {key: item for key, item in found.items() if key in keys}


def key_place(node: Node) -> Place:
    return node.key_place or node.place


def brief(text: str) -> str:
    """The user's words, short enough to quote in a message."""
    line = " ".join(text[:200].split())
    return line if len(line) <= 60 else line[:57] + "..."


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
