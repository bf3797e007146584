"""What each edit did to the files, so that it can be undone and done again."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import count, pairwise
from pathlib import Path

from cardgen import limits
from cardgen.options.values import LoadOptions
from cardgen.storage.output import Rewrite

_NUMBERS = count(1)
#: Lines from a start to an end, and those that take their place.
_Hunk = tuple[int, int, list[bytes]]


@dataclass(eq=False)
class Step:
    """One action of the user's. `label` goes on from "Undo", and `cards` has the identities that it touched.

    `order` has all the identities before and after it.
    `options` has how the deck was read before and after an answer that no file holds.
    """

    label: str = ""
    files: dict[Path, Rewrite] = field(default_factory=dict)
    cards: set[str] = field(default_factory=set)
    order: tuple[list[str], list[str]] = field(default_factory=lambda: ([], []))
    options: tuple[LoadOptions, LoadOptions] | None = None
    number: int = field(default_factory=_NUMBERS.__next__)

    def reversed(self) -> dict[Path, Rewrite]:
        return {path: Rewrite(after, before) for path, (before, after) in self.files.items()}

    def extend(self, files: dict[Path, Rewrite]) -> None:
        for path, change in files.items():
            self.files[path] = Rewrite(self.files.get(path, change).before, change.after)
        self.files = {path: it for path, it in self.files.items() if it.before != it.after}


class History:
    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def add(self, step: Step) -> None:
        self.undone.clear()
        self.done.append(step)
        while len(self.done) > 1 and _size(self.done) > limits.UNDO_BYTES:
            del self.done[0]

    def forget_answers(self) -> None:
        """Once they are written into a deck file, they are changed there."""
        self.done = [step for step in self.done if not step.options]
        self.undone = [step for step in self.undone if not step.options]


def merged(change: Rewrite, now: bytes | None) -> bytes | None:
    """A change, made in a file that has changed elsewhere too. Raises ValueError if the two overlap."""
    if now == change.before:
        return change.after
    if now is None or change.before is None or change.after is None:
        raise ValueError
    lines = change.before.splitlines(keepends=True)
    hunks = sorted([*_hunks(lines, change.after), *_hunks(lines, now)], key=lambda hunk: hunk[:2])
    if any(later[0] < earlier[1] for earlier, later in pairwise(hunks)):
        raise ValueError
    for start, end, new in hunks[::-1]:
        lines[start:end] = new
    return b"".join(lines)


def _hunks(lines: list[bytes], changed: bytes) -> Iterator[_Hunk]:
    new = changed.splitlines(keepends=True)
    for verb, start, end, new_start, new_end in SequenceMatcher(None, lines, new).get_opcodes():
        if verb != "equal":
            yield start, end, new[new_start:new_end]


def _size(steps: list[Step]) -> int:
    return sum(len(data or b"") for step in steps for change in step.files.values() for data in change)
