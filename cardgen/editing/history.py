"""What each edit did to the files, so that it can be undone and done again."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from pathlib import Path

from cardgen import limits
from cardgen.options.values import LoadOptions
from cardgen.storage.output import Rewrite

#: Keystrokes in one field that follow each other within so many seconds are undone together.
_ONE_BURST = 1.5


@dataclass
class Step:
    """`typing` names the field that was typed in, if that is all that the step did.

    `options` has how the deck was read before and after an answer that no file holds.
    """

    label: str
    files: dict[Path, Rewrite]
    typing: object = None
    options: tuple[LoadOptions, LoadOptions] | None = None
    ended: float = field(default_factory=time.monotonic)

    def reversed(self) -> dict[Path, Rewrite]:
        return {path: Rewrite(after, before) for path, (before, after) in self.files.items()}

    def extend(self, files: dict[Path, Rewrite]) -> None:
        for path, change in files.items():
            self.files[path] = Rewrite(self.files.get(path, change).before, change.after)
        self.ended = time.monotonic()


class History:
    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def add(self, step: Step) -> None:
        last = self.done[-1] if self.done and not self.undone else None
        self.undone.clear()
        if last and step.typing and _continues(step, last):
            last.extend(step.files)
        else:
            self.done.append(step)
        while len(self.done) > 1 and _size(self.done) > limits.UNDO_BYTES:
            del self.done[0]

    def forget_answers(self) -> None:
        """Once they are written into a deck file, they are changed there."""
        self.done = [step for step in self.done if not step.options]
        self.undone = [step for step in self.undone if not step.options]


def _continues(step: Step, last: Step) -> bool:
    unbroken = all(
        path in last.files and last.files[path].after == it.before for path, it in step.files.items()
    )
    return unbroken and step.typing == last.typing and step.ended - last.ended < _ONE_BURST


def _size(steps: list[Step]) -> int:
    return sum(len(data or b"") for step in steps for change in step.files.values() for data in change)
