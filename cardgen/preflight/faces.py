"""Preflight of each face: the safe zone, text size and contrast, bleed, and picture resolution."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from cardgen.diagnostics import Diagnostic, warning
from cardgen.drawing import Drawing, Faces, Run, Slot
from cardgen.geometry import Box, CardFormat, Matrix, decimal, size_text
from cardgen.model import Card, Deck, Side
from cardgen.preflight.backdrop import ZOOM, Backdrop, backdrop_of, line_contrast, stand_ins
from cardgen.raster import Raster

if TYPE_CHECKING:
    from PIL.Image import Image

SMALLEST_TEXT = 6.0
LEAST_CONTRAST = 3.0
LEAST_DPI = 200
#: Glyphs have some air around them, so a line's box may overstep the safe zone by this many points.
_TOLERANCE = 0.75
_BATCH = 200

#: Gives a picture of each drawing's whole canvas, at so many pixels to the point.
Rasterize = Callable[[list[Drawing], float], Iterable["Image"]]
_Face = tuple[Drawing, CardFormat]


class _Finding(NamedTuple):
    diagnostic: Diagnostic
    about: str = ""


class _Line(NamedTuple):
    slot: Slot
    run: Run
    box: Box


class Inspector:
    """Remembers each face that it has seen, so that the preview looks only at the ones that changed."""

    def __init__(self, rasterize: Rasterize) -> None:
        self._rasterize = rasterize
        self._found: dict[_Face, list[_Finding]] = {}
        self._backdrops: dict[str, Backdrop] = {}

    def inspect(self, deck: Deck, faces: Faces) -> Iterator[Diagnostic]:
        cards = {card.id: card for card in deck.cards}
        fresh = dict.fromkeys((face, cards[name].format) for (name, _), face in faces.items())
        waiting = [face for face in fresh if face not in self._found]
        for at in range(0, len(waiting), _BATCH):
            self._look_at(waiting[at : at + _BATCH])
        for (name, side), face in faces.items():
            for finding in self._found[face, cards[name].format]:
                yield _on(cards[name], side, finding)

    def _look_at(self, faces: list[_Face]) -> None:
        lines = [[line for slot in face.slots for line in _lines(slot)] for face, _ in faces]
        behind = [
            backdrop_of(*face, [line.box for line in found]) for face, found in zip(faces, lines, strict=True)
        ]
        if len(self._backdrops) > _BATCH:
            self._backdrops.clear()
        behind = self._without_hidden_pictures(behind, faces, lines)
        self._see(behind)
        for (face, card), found, drawing in zip(faces, lines, behind, strict=True):
            backdrop = self._backdrops[drawing.digest]
            findings = [*_text(found, card, backdrop), *_pictures(face)]
            if backdrop.lacks_bleed(card):
                message = "colour stops at the trim line, so a cut that is slightly off will show white"
                hint = f"Draw the background at least {size_text(card.bleed)} past the edge of the template."
                findings.append(_Finding(warning("no-bleed", None, message, hint)))
            self._found[face, card] = list(dict.fromkeys(findings))

    def _without_hidden_pictures(
        self, behind: list[Drawing], faces: list[_Face], lines: list[list[_Line]]
    ) -> list[Drawing]:
        """Where each card has its own picture, a few stand-ins can answer for them all."""
        pairs = {at: stand_ins(drawing) for at, drawing in enumerate(behind) if any(drawing.insets())}
        if 2 * len(set(pairs.values())) >= len(pairs):
            return behind
        self._see(drawing for pair in pairs.values() for drawing in pair)

        def hidden(at: int) -> bool:
            white, black = (self._backdrops[drawing.digest] for drawing in pairs[at])
            card, boxes = faces[at][1], [line.box for line in lines[at]]
            same_edge = white.edge(card) == black.edge(card)
            return same_edge and all(white.behind(box) == black.behind(box) for box in boxes)

        return [pairs[at][0] if at in pairs and hidden(at) else it for at, it in enumerate(behind)]

    def _see(self, drawings: Iterable[Drawing]) -> None:
        unseen = list({it.digest: it for it in drawings if it.digest not in self._backdrops}.values())
        for drawing, image in zip(unseen, self._rasterize(unseen, ZOOM) if unseen else (), strict=True):
            self._backdrops[drawing.digest] = Backdrop(image, drawing.box)


def _on(card: Card, side: Side, finding: _Finding) -> Diagnostic:
    """A fault of the template stays at the template, so that it is told once."""
    design = card.template if side == "front" or card.back is None else card.back
    place = card.place_of(finding.about) or finding.diagnostic.place or design.place
    return replace(finding.diagnostic, place=place, cards=(card.id,))


@lru_cache(maxsize=4096)
def _lines(slot: Slot) -> tuple[_Line, ...]:
    lines = []
    for run in slot.parts:
        if isinstance(run, Run) and not run.stroke and (top := max([word.top for word in run.words])) > 0:
            height = (top + max([word.bottom for word in run.words])) * run.size
            if run.angle:
                turned = slot.matrix @ Matrix.move(run.x, run.y) @ Matrix.turn(run.angle)
                box = turned.box(Box(0, -top * run.size, run.width, height))
            else:
                box = slot.matrix.box(Box(run.x, run.y - top * run.size, run.width, height))
            lines.append(_Line(slot, run, box))
    return tuple(lines)


def _text(lines: list[_Line], card: CardFormat, backdrop: Backdrop) -> Iterator[_Finding]:
    safe = card.safe_margin - _TOLERANCE
    for slot, run, box in lines:
        # Faint text is a watermark, and need not be read.
        if 0 < run.color.alpha * slot.opacity < 0.35 or not slot.opacity:
            continue
        if (depth := _depth(slot, run, box, card)) < safe:
            where = "runs over the cut" if depth < 0 else "is outside the safe zone"
            hint = f"Keep text {size_text(card.safe_margin)} inside the cut: shorten it, or put it in a box."
            yield _Finding(warning("unsafe-text", slot.place, f"a text {where}", hint))
        if (size := run.size * slot.matrix.zoom) < SMALLEST_TEXT - 0.05:
            message = f"a text is smaller than {decimal(SMALLEST_TEXT)} pt, which is hard to read"
            hint = f"It is {decimal(size, 1)} pt. Raise its `font-size` or `min-font-size`."
            yield _Finding(warning("small-text", slot.place, message, hint))
        color = run.color._replace(alpha=run.color.alpha * slot.opacity) if slot.opacity < 1 else run.color
        faint = color.alpha and line_contrast(backdrop.behind(box), color) < LEAST_CONTRAST - 0.05
        if faint and not _outlined(slot, run):
            message = f"a text in {color.hex} has too little contrast with what lies behind it"
            hint = f"Aim for {decimal(LEAST_CONTRAST)}:1. `{{{{ color | ink }}}}` picks a fill that reads."
            yield _Finding(warning("low-contrast", slot.place, message, hint))


def _depth(slot: Slot, run: Run, box: Box, card: CardFormat) -> float:
    """How far inside the trim line a line of text stays."""
    if card.shape == "rectangle":
        return min(box.x, box.y, card.width - box.right, card.height - box.bottom)
    # The upright box around a turned line reaches much further than the line does.
    turned = slot.matrix @ Matrix.move(run.x, run.y) @ Matrix.turn(run.angle)
    top = max(word.top for word in run.words) * run.size
    return min(card.depth(*turned.point(*corner)) for corner in Box(0, -top, run.width, top).corners())


def _outlined(slot: Slot, run: Run) -> bool:
    return any(isinstance(other, Run) and other.stroke and other.color != run.color for other in slot.parts)


def _pictures(drawing: Drawing, zoom: float = 1.0) -> Iterator[_Finding]:
    for slot, (picture, box, text) in drawing.insets():
        if text or not slot.source:  # Icons, emoji, and the strips that make a bleed.
            continue
        stretch = zoom * slot.matrix.zoom * max(box.width / picture.width, box.height / picture.height)
        if not isinstance(picture, Raster):
            yield from _pictures(picture, stretch)
        elif (dpi := 72 / stretch) < LEAST_DPI - 0.5 and min(picture.width, picture.height) > 2:
            name = (
                "an embedded picture"
                if slot.source.startswith(("embedded:", "data:"))
                else f"`{slot.source}`"
            )
            needed = " x ".join(str(round(side * 300 / dpi)) for side in (picture.width, picture.height))
            message, hint = (
                f"{name} prints at {dpi:.0f} dpi, and will look blurred",
                f"Use one of {needed} px.",
            )
            yield _Finding(warning("low-resolution", slot.place, message, hint), slot.source)
