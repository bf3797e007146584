"""Problems as values: what is wrong, where, and what to do about it."""

from __future__ import annotations

import os
import re
import shlex
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from cardgen.spelling import closest

Severity = Literal["error", "warning", "note"]
#: Keys that may stand beside `file:`, each with a value or a list of them.
Answers = Mapping[str, str | tuple[str, ...]]
#: The codes that other modules tell apart.
BROKEN = "rule-broken"
CANNOT_FAIL = "rule-cannot-fail"
NEAR_MISS = "rule-near-miss"
NOT_A_NUMBER = "rule-not-a-number"
UNFILLED = "pile-unfilled"
#: What an edit to the cards can do to a rule that was sound. `--force` lets these by.
FORCIBLE = frozenset(
    (
        BROKEN,
        CANNOT_FAIL,
        NEAR_MISS,
        NOT_A_NUMBER,
        UNFILLED,
        "rule-unknown-kind",
        "rule-unknown-field",
        "rule-unknown-value",
    )
)
#: The code of an error that `--force` lets by.
UNFINISHED = "unfinished-translation"


@dataclass(frozen=True, slots=True)
class Place:
    """A spot in a user's file. Lines and columns count from 1, and 0 means the whole file.

    In a workbook they are the row and the column. `excerpt` is shown in place of the source line where the
    file's own bytes are not readable text. `sheet` is given where a workbook has several.
    """

    file: Path
    line: int = 0
    column: int = 0
    excerpt: str = ""
    sheet: str = ""
    #: In a deck file, the line and the column just after the key or the value that starts here.
    end: tuple[int, int] = field(default=(0, 0), compare=False, repr=False)

    def __str__(self) -> str:
        spot = ":".join([short_path(self.file), *(str(n) for n in (self.line, self.column) if n)])
        return f"{spot} (sheet {self.sheet})" if self.sheet else spot


class Several(NamedTuple):
    """How a problem is told where it has many subjects, such as files.

    `{}` in `message` lists the subjects, and `{}` in `hint` lists what each of them adds to the cure.
    """

    message: str
    hint: str
    subjects: tuple[str, ...]
    cures: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Choice:
    """One answer to a question: a few words, and the settings that give it.

    With a deck file, `line` is what to write there.
    """

    label: str
    settings: Answers = field(hash=False)
    line: str = ""

    @property
    def flags(self) -> str:
        """What to add to a command whose input has no deck file."""
        lists = {key: (value,) if isinstance(value, str) else value for key, value in self.settings.items()}
        return " ".join(f"--set {typed(f'{key}={item}')}" for key, items in lists.items() for item in items)

    def __str__(self) -> str:
        return f"{self.label}: {self.line or self.flags}"


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One problem. The cards go in `cards`, not in the message, so that a repeated mistake is told once.

    `repeats` has the other places where the same problem stands.
    """

    code: str
    severity: Severity
    place: Place | None
    message: str
    hint: str = ""
    cards: tuple[str, ...] = ()
    related: tuple[tuple[Place, str], ...] = ()
    repeats: tuple[Place, ...] = ()
    several: Several | None = None
    #: The name that was probably meant, where the hint offers one.
    suggestion: str | None = None
    #: The translation that it is in. It is empty for the deck's first language.
    language: str = ""
    #: An error with choices is a question. With a deck file, `answer_at` is the key that takes the answer.
    choices: tuple[Choice, ...] = ()
    answer_at: Place | None = None
    #: Whether it is an error that the deck's `ignore:` can switch off, as it can a warning.
    may_be_meant: bool = False
    #: A table that stands under the message: a name and a few words in each row.
    rows: tuple[tuple[str, str], ...] = ()
    #: The line of the template that drew what is at fault, even where `place` blames a card's value.
    drawn_at: Place | None = field(default=None, compare=False, repr=False)

    def or_several(self, subject: str, message: str, hint: str = "", cure: str = "") -> Diagnostic:
        """Let it be told together with the problems that differ from it only in their `subject`."""
        return replace(self, several=Several(message, hint or self.hint, (subject,), (cure,)))

    def about(self, *cards: str) -> Diagnostic:
        return replace(self, cards=cards)

    @property
    def other_places(self) -> tuple[tuple[Place, str], ...]:
        """Every place but its own, each with a few words."""
        return (*self.related, *((place, "here too") for place in self.repeats))

    @property
    def summary(self) -> str:
        """The message with the language and the cards that it concerns."""
        message = f"in `{self.language}`, {self.message}" if self.language else self.message
        if not self.cards:
            return message
        return f"{message} ({'card' if len(self.cards) == 1 else 'cards'} {listing(self.cards, most=3)})"

    def __str__(self) -> str:
        where = f"{self.place}: " if self.place else ""
        return "\n  ".join([f"{where}{self.severity}[{self.code}]: {self.summary}", *map(str, self.choices)])


class DeckError(Exception):
    """The job cannot be done. `diagnostics` says why."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(f"{it}\n  hint: {it.hint}" if it.hint else str(it) for it in self.diagnostics)


def error(code: str, place: Place | None, message: str, hint: str = "") -> Diagnostic:
    return Diagnostic(code, "error", place, message, hint)


def warning(code: str, place: Place | None, message: str, hint: str = "") -> Diagnostic:
    return Diagnostic(code, "warning", place, message, hint)


def note(code: str, place: Place | None, message: str, hint: str = "") -> Diagnostic:
    return Diagnostic(code, "note", place, message, hint)


def question(code: str, place: Place | None, message: str, *choices: Choice, hint: str = "") -> Diagnostic:
    """A guess that would change which cards print, how many, or what they say. It stops the job."""
    return Diagnostic(code, "error", place, message, hint, choices=choices)


def doubt(code: str, place: Place | None, message: str, hint: str) -> Diagnostic:
    """A likely slip that would spoil the print. It stops the job, unless the deck says that it is meant."""
    hint = f"{hint} If it is meant so, add `ignore: [{code}]` to the deck."
    return Diagnostic(code, "error", place, message, hint, may_be_meant=True)


def refusal(code: str, place: Place | None, message: str, hint: str = "") -> DeckError:
    """An error to raise, where the work cannot go on."""
    return DeckError(error(code, place, message, hint))


def usage_error(message: str, hint: str = "") -> DeckError:
    """An error to raise where the command was wrong, and not the deck."""
    return refusal("usage", None, message, hint)


def merged(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Tell each cause once, with all the cards, places and subjects that it touches."""
    groups: dict[object, list[Diagnostic]] = {}
    for item in diagnostics:
        wording: object = item.several.message if item.several else (item.message, item.hint)
        if item.choices:
            wording = tuple(map(str, item.choices))
        groups.setdefault((item.code, item.severity, wording, item.related), []).append(item)
    return tuple(map(_joined, groups.values()))


def _joined(group: list[Diagnostic]) -> Diagnostic:
    first = group[0]
    cards = dict.fromkeys(card for item in group for card in item.cards)
    places = dict.fromkeys(place for item in group for place in (item.place, *item.repeats))
    repeats = tuple(place for place in places if place and place != first.place)
    joined = replace(first, cards=tuple(cards), repeats=repeats)
    parts = [item.several for item in group if item.several]
    subjects = tuple(dict.fromkeys(subject for part in parts for subject in part.subjects))
    if len(subjects) < 2:
        return joined
    cures = tuple(dict.fromkeys(cure for part in parts for cure in part.cures))
    hints = {subject: part.hint for part in parts for subject in part.subjects}
    [(commonest_hint, _)] = Counter(hints.values()).most_common(1)
    several = Several(parts[0].message, commonest_hint, subjects, cures)
    message = several.message.replace("{}", listing(subjects, most=5))
    return replace(
        joined, message=message, hint=several.hint.replace("{}", ", ".join(cures)), several=several
    )


def has_errors(diagnostics: Iterable[Diagnostic], strict: bool = False) -> bool:
    failing = ("error", "warning") if strict else ("error",)
    return any(item.severity in failing for item in diagnostics)


def tally(diagnostics: Iterable[Diagnostic]) -> str:
    """`1 error, 0 warnings`."""
    severities = [item.severity for item in diagnostics]
    return ", ".join(counted(severities.count(kind), kind) for kind in ("error", "warning"))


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


def typed(word: str) -> str:
    """A word as it is typed in this system's terminal, in quotes if it needs them."""
    if re.fullmatch(r"[\w./=:+-]+", word):
        return word
    # Double quotes are the ones that every shell knows, but a shell reads some signs inside them.
    if os.name == "nt" or not re.search(r'["$`!\\]', word):
        return f'"{word}"'
    return shlex.quote(word)


def short_path(path: Path) -> str:
    """The path as the user would type it from here."""
    try:
        return str(path.relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def brief(text: str) -> str:
    """The user's words, short enough to quote in a message."""
    line = " ".join(text[:200].split())
    return line if len(line) <= 60 else line[:57] + "..."
