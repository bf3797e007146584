"""Problems as values: what is wrong, where, and what to do about it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True, slots=True)
class Place:
    """A spot in a user's file. Lines and columns count from 1, and 0 means the whole file.

    In a workbook they are the row and the column. `excerpt` is shown in place of the source line where the
    file's own bytes are not readable text.
    """

    file: Path
    line: int = 0
    column: int = 0
    excerpt: str = ""

    def __str__(self) -> str:
        return ":".join([short_path(self.file), *(str(n) for n in (self.line, self.column) if n)])


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One problem. The cards go in `cards`, not in the message, so that a repeated mistake is told once."""

    code: str
    severity: Severity
    place: Place | None
    message: str
    hint: str = ""
    cards: tuple[str, ...] = ()
    related: tuple[tuple[Place, str], ...] = ()

    def about(self, *cards: str) -> Diagnostic:
        return replace(self, cards=cards)

    @property
    def summary(self) -> str:
        """The message with the cards that it concerns."""
        if not self.cards:
            return self.message
        return f"{self.message} ({'card' if len(self.cards) == 1 else 'cards'} {listing(self.cards, most=3)})"

    def __str__(self) -> str:
        where = f"{self.place}: " if self.place else ""
        return f"{where}{self.severity}[{self.code}]: {self.summary}"


class DeckError(Exception):
    """The job cannot be done. `diagnostics` says why."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def error(code: str, place: Place | None, message: str, hint: str = "") -> Diagnostic:
    return Diagnostic(code, "error", place, message, hint)


def warning(code: str, place: Place | None, message: str, hint: str = "") -> Diagnostic:
    return Diagnostic(code, "warning", place, message, hint)


def note(code: str, place: Place | None, message: str, hint: str = "") -> Diagnostic:
    return Diagnostic(code, "note", place, message, hint)


def refusal(code: str, place: Place | None, message: str, hint: str = "") -> DeckError:
    """An error to raise, where the work cannot go on."""
    return DeckError(error(code, place, message, hint))


def merged(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Tell each mistake once, with all the cards that it touches."""
    groups: dict[Diagnostic, dict[str, None]] = {}
    for item in diagnostics:
        groups.setdefault(replace(item, cards=()), {}).update(dict.fromkeys(item.cards))
    return tuple(replace(item, cards=tuple(cards)) for item, cards in groups.items())


def has_errors(diagnostics: Iterable[Diagnostic], strict: bool = False) -> bool:
    failing = ("error", "warning") if strict else ("error",)
    return any(item.severity in failing for item in diagnostics)


def tally(diagnostics: Iterable[Diagnostic]) -> str:
    """`1 error, 0 warnings`."""
    severities = [item.severity for item in diagnostics]
    return ", ".join(counted(severities.count(kind), kind) for kind in ("error", "warning"))


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known word that `word` is most likely a slip for."""
    import difflib

    by_lower = {name.lower(): name for name in known}
    found = difflib.get_close_matches(word.lower()[:100], by_lower, n=1, cutoff=cutoff)
    return by_lower[found[0]] if found else None


def choices_hint(word: str, known: Iterable[str]) -> str:
    """A hint for an unknown word: the near miss if there is one, else what may stand there."""
    names = list(known)
    if near := closest(word, names):
        return f"Did you mean `{near}`?"
    return f"Use {listing(names, most=12, joint='or')}." if names else ""


def listing(words: Iterable[str], most: int = 8, joint: str = "and") -> str:
    """`a, b and c`, cut short after `most` words."""
    items = list(words)
    if len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def short_path(path: Path) -> str:
    """The path as the user would type it from here."""
    try:
        return str(path.relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)
