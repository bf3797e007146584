"""Hints that depend on the card, and on whether its template is one that the user can edit."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from cardgen import bundled
from cardgen.diagnostics import note
from cardgen.drawing import Drawing
from cardgen.geometry import CARD_SIZES, INCH, CardFormat, decimal
from cardgen.model import Card, as_text
from cardgen.render.findings import Finding

#: The share of a drawing that can be cropped before it is missed.
_NOTICEABLE = 0.15
_ENLARGEMENT = 1.5


def cropped_art(face: Drawing | None, card: Card, template: Path) -> Iterator[Finding]:
    """A photo is expected to be cropped to its window, but an SVG is often a symbol that must be whole."""
    art = as_text(card.fields.get("art", "")).strip()
    if face is None or not art.lower().endswith(".svg"):
        return
    shown = (
        slot.box.width * slot.box.height / (inset.box.width * inset.box.height)
        for slot, inset in face.insets()
        if slot.clipped and slot.source == art
    )
    if min(shown, default=1) > 1 - _NOTICEABLE:
        return
    if template.parent == bundled.TEMPLATES:
        name = re.sub(r"[^\w-]+", "-", Path(art).stem)
        hint = (
            "To show a picture whole, list it in a deck file and name it as an icon, "
            f'as in `icons: {{{name}: {art}}}` and `art: "{{{name}}}"`.'
        )
    else:
        hint = 'To show a picture whole, give its `<image>` in the template `fit="contain"`.'
    cropped = note("art-cropped", None, f"`{art}` is cropped to fill its window", hint)
    yield Finding(cropped.or_several(f"`{art}`", "{} are cropped to fill their windows"), art)


def with_room_hint(finding: Finding, card: CardFormat, template: Path) -> Finding:
    """Add to the hint of a text that overflows how to make room for it."""
    problem = finding.diagnostic
    if problem.code != "text-overflow":
        return finding
    if template.parent == bundled.TEMPLATES:
        first, *others = _larger_sizes(card)
        room = f" Or use larger cards: `--size {first}`, or `card: {first}` in a deck file."
        room += "".join(f" `{size}` is larger still." for size in others)
    else:
        room = " Or give it more room in the template."
    several = problem.several and problem.several._replace(hint=problem.several.hint + room)
    return finding._replace(diagnostic=replace(problem, hint=problem.hint + room, several=several))


def _larger_sizes(card: CardFormat) -> list[str]:
    """As they are typed after `--size`."""
    width, height = (decimal(side * _ENLARGEMENT / INCH, 2) for side in (card.width, card.height))
    if card.shape != "rectangle":
        return [f"{height}in"]
    short, long = sorted((card.width, card.height))
    names = [
        name for name in ("tarot", "jumbo") if CARD_SIZES[name][0] > short and CARD_SIZES[name][1] > long
    ]
    way = "-landscape" if card.width > card.height else ""
    return [name + way for name in names] or [f"{width}x{height}in"]
