"""The deck file of a bingo, spotting, memory or flash-card game, from a list and some pictures."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from cardgen.diagnostics import brief, refusal
from cardgen.loader.yaml.writing import spelled, without_names
from cardgen.model.values import is_picture

GAMES = ("bingo", "spotting", "memory", "flash")
#: Each with the entries that it needs. The largest has a free middle.
_GRIDS = {"5x5": 24, "4x4": 16, "3x3": 9, "2x2": 4}
_RANGE = re.compile(r"(\d{1,4}) ?(?:to|\.\.|-|–) ?(\d{1,4})")
_BULLET = re.compile(r"^(?:\d+[.)]|[-*•])\s+(?=\D)")
#: The first of these that a line has parts its question from its answer.
_SEPARATORS = ("\t", " = ", " - ", " – ", " — ", "=", ";", ": ", ",")


def _lines(text: str) -> list[str]:
    """Without their numbers or bullets, if all have one."""
    lines = [it.strip() for it in text.splitlines() if it.strip()]
    return [_BULLET.sub("", it) for it in lines] if all(map(_BULLET.match, lines)) else lines


def entries_in(text: str) -> list[str]:
    """Its lines. A single line may be a range of numbers, or words with commas between them."""
    lines = _lines(text)
    if len(lines) == 1 and (found := _RANGE.fullmatch(lines[0])):
        return [str(it) for it in range(int(found[1]), int(found[2]) + 1)]
    return [it.strip() for it in lines[0].split(",") if it.strip()] if len(lines) == 1 else lines


def deck_text(game: str, name: str, text: str, pictures: Sequence[str]) -> str:
    """`pictures` are paths in the deck's folder. Raises DeckError."""
    lines = _lines(text) if game == "flash" else entries_in(text)
    if not (entries := [*lines, *pictures]):
        raise refusal(
            "empty-deck", None, "there is nothing to make cards of", "Type a list, or add pictures."
        )
    body = {"bingo": _bingo, "spotting": _spotting, "memory": _memory, "flash": _flash}[game](entries)
    return "\n".join([f"name: {spelled(name, False)}", *body, ""])


def _generated(kind: str, key: str, entries: Sequence[str], *more: str) -> Iterator[str]:
    yield from ("kinds:", f"  {kind}:", "    generate:", *(f"      {it}" for it in more), f"      {key}:")
    yield from (f"        - {spelled(it, False)}" for it in entries)


def _bingo(entries: Sequence[str]) -> Iterator[str]:
    grid = next((grid for grid, least in _GRIDS.items() if len(entries) >= least), "2x2")
    free = ['free: "{star}"'] if grid == "5x5" else []
    return _generated("ticket", "bingo", entries, f"grid: {grid}", *free, "cards: 12")


def _spotting(entries: Sequence[str]) -> Iterator[str]:
    yield "back: back-stars"
    yield from _generated("spot", "one_match", entries)


def _memory(entries: Sequence[str]) -> Iterator[str]:
    yield from ("card: 2.25x2.25in", "template: token", "back: back-lattice", "kinds:", "  pair:")
    yield from ("    count: 2", "    cards:")
    for entry in map(without_names, dict.fromkeys(entries)):
        if len(pair := re.split(r"\s*\t\s*| [=–-] ", entry)) == 2 and not is_picture(entry):
            yield from (f"      - {spelled({'title': it})[:-1]}, count: 1}}" for it in pair)
            continue
        fields = {"art" if is_picture(entry) else "title": entry}
        if is_picture(entry) and entry.lower().endswith((".jpg", ".heic")):
            fields["fit"] = "cover"
        yield f"      - {spelled(fields)}"


def _flash(entries: Sequence[str]) -> Iterator[str]:
    yield from ("card: poker landscape", "template: text-only", "back: back-answer", "cards:")
    for entry in entries:
        if is_picture(entry):
            answer = re.sub(r"[_-]+", " ", PurePosixPath(entry).stem.strip("{}"))
            fields = {"art": entry, "answer": answer, "template": "token"}
        else:
            question, _, answer = entry.partition(next((it for it in _SEPARATORS if it in entry), "="))
            fields = {"title": question.strip(), "answer": answer.strip()}
        if not (is_picture(entry) or all(fields.values())):
            message = f"`{brief(entry)}` lacks its question or its answer"
            raise refusal("no-value", None, message, "Write each line like `dog = Hund`.")
        yield f"  - {spelled({key: without_names(it) for key, it in fields.items()})}"
