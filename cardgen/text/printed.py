"""The words that a drawn face shows, and what to call a card without giving away any others."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from cardgen.model.deck import Card
from cardgen.model.drawing import Drawing, Faces, Run, Slot
from cardgen.model.values import as_text
from cardgen.text.markup import plain

_NO_LETTER = re.compile(r"[\W_]+")
_WORD = re.compile(r"[^\W\d_]{2}")
_LONGEST_NAME = 60


class PrintedText(NamedTuple):
    """One text of a face, without its icons. `size` is in points."""

    text: str
    size: float


def letters(text: str) -> str:
    """What stays the same however a text is broken into lines, and whatever its case."""
    return _NO_LETTER.sub("", text).casefold()


def printed_texts(face: Drawing | None) -> list[PrintedText]:
    """In the order of the template. A stamp reads `0`."""
    return [text for slot in (face.unstamped or face).slots if (text := _text(slot))] if face else []


@lru_cache(maxsize=256)
def _text(slot: Slot) -> PrintedText | None:
    runs = [part for part in slot.parts if isinstance(part, Run) and slot.opacity]
    runs = [run for run in runs if not run.stroke] or runs  # An outline repeats its words.
    text = runs and " ".join(_wording(slot, runs).split())
    return PrintedText(text, runs[0].size * slot.matrix.zoom) if text else None


def _wording(slot: Slot, runs: list[Run]) -> str:
    """As it was typed if just those letters are set, since the runs are hyphenated and run left to right."""
    lines = zip(runs, [runs[0], *runs], strict=False)
    text = "".join([run.text if run.y == before.y else f" {run.text}" for run, before in lines])
    if text.split() == slot.source.split():
        return text
    typed = plain(slot.source)
    return typed if sorted(letters(typed)) == sorted(letters(text)) else text


def printed_title(card: Card, texts: list[PrintedText]) -> str:
    """The card's title as typed, if it is one of the texts. Otherwise nothing.

    A quiz card's title may be its answer, which another field prints among the choices. That does not count.
    """
    title = as_text(card.fields.get("title", ""))
    shown = " ".join(plain(title).casefold().split())
    alike = [it for it in texts if it.text.casefold() == shown]
    if not alike:
        return ""
    if alike[0] is not _most_striking(texts):
        others = (as_text(value) for name, value in card.fields.items() if name not in ("title", "name"))
        if any(shown in other.casefold() for other in others):
            return ""
    return title


def printed_name(card: Card, texts: list[PrintedText]) -> str:
    """What a player would call the card: its title, or else its largest words. Empty if it shows none."""
    if title := printed_title(card, texts):
        return " ".join(plain(title).split())
    text = _most_striking(texts).text if texts else ""
    return text if len(text) <= _LONGEST_NAME else f"{text[: _LONGEST_NAME - 3].rstrip()}..."


def _most_striking(texts: list[PrintedText]) -> PrintedText:
    return max(texts, key=lambda it: (bool(_WORD.search(it.text)), round(it.size, 1)))


def with_printed_title(card: Card, faces: Faces, number: int) -> Card:
    """The card with no field but a title that its front shows. One that shows no words goes by its number."""
    name = printed_name(card, printed_texts(faces.get((card.id, "front"))))
    return replace(card, fields={"title": name or f"#{number}"})
