"""Digests of what a deck puts on a face that a built-in template draws, and of all that cardgen adds.

A face that looks different although its sources are the same was redrawn by an upgrade. A digest lets its
reader test a guess, so only what shows on the face goes into one. That is known only of built-in templates.
Users' PDFs hold these digests. After a change to their recipe, such a face counts as changed.
"""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterator
from functools import cache

from cardgen import bundled
from cardgen.model.colors import css_of
from cardgen.model.deck import Card, Ref, Side
from cardgen.model.drawing import Drawing, Run, Slot
from cardgen.model.values import Value, as_text
from cardgen.render.looks import Looks
from cardgen.render.renderer import Renderer
from cardgen.text.printed import letters
from cardgen.version import __version__

#: The fields of built-in templates that show as words or as pictures, if they show at all.
CONTENT = frozenset((
    "title", "text", "flavor", "footer", "question", "answer", "type", "cost", "power", "health", "value",
    "stats", "abilities", "artist", "art", "set_mark", "cells", "number",
))  # fmt: skip
#: Those that show only in how the face is drawn.
SETTINGS = frozenset((
    "color", "edges", "symbols", "patterns", "art_focus", "art_zoom", "fit", "instant", "rarity", "style",
    "title_font", "rank", "suit", "across",
))  # fmt: skip
#: A card without a `color` gets one of so many, by the letters of its kind.
_KIND_COLORS = 11
_ICON = re.compile(r"\{([^{}]*)\}")
_EMBEDDED = re.compile(r'"data:[^"]*"')


def built_ins_digest() -> str:
    """It differs between two cardgens that have other templates, icons or version numbers."""
    files = sorted(bundled.TEMPLATES.rglob("*.svg"), key=lambda file: file.parts)
    return _digest([__version__, *(file.read_text(encoding="utf-8") for file in files)])


class FaceSources:
    def __init__(self, renderer: Renderer, looks: Looks) -> None:
        """The renderer has drawn its deck."""
        self._renderer, self._deck, self._looks = renderer, renderer.deck, looks
        self._content, self._of_slot = cache(self._content_of), cache(lambda slot: tuple(self._marks(slot)))
        self._reads: dict[str, list[str] | None] = {}

    def digest(self, card: Card, side: Side, face: Drawing) -> str:
        """Empty unless built-in templates alone draw the face."""
        ref = card.design(side)
        if ref is None or (reads := self._names_read(ref)) is None:
            return ""
        content, typed = self._content(face.unstamped or face)
        fields: list[tuple[str, object]] = []
        for name in reads:
            if name not in card.fields or (side == "front" and name.startswith("back_")):
                continue
            if name.removeprefix("back_") in SETTINGS:
                fields.append((name, self._setting(card.fields[name])))
            elif name.removeprefix("back_") not in CONTENT:
                return ""
            elif (text := as_text(card.fields[name]).strip()) in typed:
                fields.append((name, self._unnamed(text)))
        size, tinted = card.format, side == "front" and "card.kind" in reads and "color" not in card.fields
        return _digest(
            [
                [ref.text, size.width, size.height, size.bleed, *ref.finish[:3], self._renderer.low_ink],
                side == "back" and card.id in self._renderer.shared_backs(),
                sum(card.kind.encode()) % _KIND_COLORS if tinted else None,
                content,
                fields,
            ]
        )

    def _names_read(self, ref: Ref) -> list[str] | None:
        if ref.text not in self._reads:
            templates = self._renderer.templates
            path = templates.find(ref)
            built_in = path.parent == bundled.TEMPLATES and not templates.own_files(path)
            self._reads[ref.text] = sorted(templates.names_read(path)) if built_in else None
        return self._reads[ref.text]

    def _setting(self, value: Value) -> object:
        """A colour counts by its value, since its name does not show."""
        if isinstance(value, tuple):
            return [self._setting(item) for item in value]
        return css_of(as_text(value), self._deck.colors)

    def _content_of(self, face: Drawing) -> tuple[str, set[str]]:
        """A digest of the words and pictures, wherever they lie, and the texts as they were typed."""
        typed = {slot.source.strip() for slot in face.slots if len(slot.parts) > len(slot.insets)}
        marks = sorted(set(map(self._of_slot, face.slots)))
        embedded = _EMBEDDED.findall(face.frame) if "data:" in face.frame else []
        return _digest([marks, embedded]), typed

    def _marks(self, slot: Slot) -> Iterator[str]:
        deck = self._deck
        if runs := [part for part in slot.parts if isinstance(part, Run)]:
            yield self._unnamed(slot.source.strip())
            if deck.keywords:  # Their reminders are not among what was typed.
                yield letters("".join([run.text for run in runs]))
            if deck.fonts or deck.substitutes:
                yield from sorted({run.words[0].font.digest for run in runs})
        for inset in slot.insets:
            icon = (inset.text or (slot.source if slot.source.startswith("{") else "")).strip("{}")
            yield icon if icon and icon not in deck.icons else self._looks.of(inset.picture)
            yield deck.colors.get(icon, "")

    def _unnamed(self, text: str) -> str:
        """Without the names of the deck's own icons, which show only as pictures."""
        icons = self._deck.icons
        return _ICON.sub(lambda icon: "{}" if icon[1] in icons else icon[0], text) if icons else text


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
