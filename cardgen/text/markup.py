"""The markup of card text: `**bold**`, `*italic*` and `{icon}`. All else prints as typed."""

from __future__ import annotations

import re
from typing import NamedTuple

_TOKEN = re.compile(r"\\[*{]|(?<!\{)\{[\w-]+\}|\{[\w-]+\}(?!\})|\*+")
#: These stars close nothing: the last in `*+1/*+1` and in `(*)`.
_STAR_AS_VALUE = re.compile(r"(?<=[/(=])\*|(?<=[+−-])\*(?=/)")
#: These open nothing: those in `*/*`, `(*)`, `(2)*(3)` and `{coin}*2`.
_STAR_AS_SIGN = re.compile(r"\*[/)]|(?<=[)\]}])\*(?:\d|\((?:\d|\w\b))")


class StyledRange(NamedTuple):
    """`text[start:end]` in one style, or an icon's `{name}`."""

    start: int
    end: int
    bold: bool = False
    italic: bool = False
    icon: bool = False


def parse_markup(text: str) -> list[StyledRange]:
    """The stretches that print, in order. Stars print if they have no partner, or as in `2*3*4` and `*/*`."""
    if "*" not in text and "{" not in text:
        return [StyledRange(0, len(text))]
    tokens = list(_TOKEN.finditer(text))
    marks = _paired_stars(text, [token for token in tokens if token[0][0] == "*"])
    cuts = {start: (start + size, "bold" if size == 2 else "italic", step) for start, size, step in marks}
    for token in tokens:
        if token[0][0] == "\\":
            cuts[token.start()] = (token.start() + 1, "escape", 0)
        elif token[0][0] == "{":
            cuts[token.start()] = (token.end(), "icon", 0)
    depth = {"bold": 0, "italic": 0, "icon": 0, "escape": 0}
    stretches, at = [], 0
    for start, (end, kind, step) in sorted(cuts.items()):
        style = (depth["bold"] > 0, depth["italic"] > 0)
        if start > at:
            stretches.append(StyledRange(at, start, *style))
        if kind == "icon":
            stretches.append(StyledRange(start, end, *style, icon=True))
        depth[kind] += step
        at = end
    return [*stretches, StyledRange(at, len(text))] if at < len(text) else stretches


def _paired_stars(text: str, groups: list[re.Match[str]]) -> list[tuple[int, int, int]]:
    """Each mark's start, its number of stars, and 1 if it opens or -1 if it closes."""
    marks: list[tuple[int, int, int]] = []
    waiting: list[tuple[int, int]] = []
    for group in groups:
        start, end = group.span()
        before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
        if end - start > 3 or (before.isdigit() and after.isdigit()):
            continue
        is_single = end - start == 1
        in_word = is_single and _is_letter(before) and _is_letter(after)
        can_close = not (before.isspace() or in_word or (is_single and _STAR_AS_VALUE.match(text, start)))
        while waiting and start < end and can_close:
            opened, left = waiting.pop()
            size = min(2, left, end - start)
            marks += [(opened + left - size, size, 1), (start, size, -1)]
            start += size
            if left > size:
                waiting.append((opened, left - size))
        is_sign = end - start == 1 and (_is_letter(before) or _STAR_AS_SIGN.match(text, start))
        if start < end and not after.isspace() and not is_sign:
            waiting.append((start, end - start))
    return marks


def _is_letter(char: str) -> bool:
    """Scripts without spaces are left out, since there a star always touches a letter."""
    return char.isalnum() and char < "\u0e00"


def plain(text: str) -> str:
    return "".join(text[start:end] for start, end, _, _, icon in parse_markup(text) if not icon)


def literal(text: str) -> str:
    return re.sub(r"[*{]", r"\\\g<0>", text)
