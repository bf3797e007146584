"""Preflight of each face: its text, its bleed, and its pictures."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from cardgen.diagnostics import Diagnostic, warning
from cardgen.model.deck import Card, Deck, Side
from cardgen.model.drawing import Drawing, Faces, Raster, Slot
from cardgen.model.findings import Finding
from cardgen.model.geometry import MM, Box, CardFormat, size_text
from cardgen.model.values import QR
from cardgen.pictures.qr import squares_of
from cardgen.preflight.backdrop import ZOOM, Backdrop, backdrop_of, picture_box, stand_ins
from cardgen.preflight.texts import FAINT, PrintedLine, lines_of, text_blocks, text_problems

if TYPE_CHECKING:
    from PIL.Image import Image

LEAST_DPI = 200
#: Of a QR code, for a home printer and a phone.
SMALLEST_SQUARE = 0.4 * MM
_BATCH = 500
#: In square points: a batch of poker cards with their bleed.
_BATCH_AREA = _BATCH * 200 * 270

#: Gives a picture of each drawing's whole canvas, at so many pixels to the point.
Rasterize = Callable[[list[Drawing], float], Iterable["Image"]]
_Face = tuple[Drawing, CardFormat]


class FaceChecker:
    """Remembers each face that it has seen, so that the preview looks only at the ones that changed."""

    def __init__(self, rasterize: Rasterize) -> None:
        self._rasterize = rasterize
        self._found: dict[_Face, list[Finding]] = {}
        self._backdrops: dict[str, Backdrop] = {}
        self._area_kept = 0.0

    def inspect(self, deck: Deck, faces: Faces) -> Iterator[Diagnostic]:
        cards = {card.id: card for card in deck.cards}
        shown = [
            (card, side, face)
            for (name, side), whole in faces.items()
            for card, face in zip(cards[name].sides(), whole.sides or [whole], strict=True)
        ]
        fresh = dict.fromkeys((face, card.format) for card, _, face in shown)
        for batch in _batches([face for face in fresh if face not in self._found]):
            self._look_at(batch)
        for card, side, face in shown:
            yield from (_on(card, side, finding) for finding in self._found[face, card.format])

    def _look_at(self, faces: list[_Face]) -> None:
        lines = [[line for slot in face.slots for line in lines_of(slot)] for face, _ in faces]
        behind = [
            backdrop_of(*face, [line.box for line in found]) for face, found in zip(faces, lines, strict=True)
        ]
        if len(self._backdrops) > _BATCH or self._area_kept > _BATCH_AREA:
            self._area_kept = 0
            self._backdrops.clear()
        behind = self._without_hidden_pictures(behind, faces, lines)
        blocks = text_blocks([face for face, _ in faces], lines)
        self._see([*behind, *blocks.values()])
        for (face, card), found, drawing in zip(faces, lines, behind, strict=True):
            backdrop = self._backdrops[drawing.digest]
            findings = [it for slot in face.slots if slot.insets for it in _picture_problems(slot, card)]
            findings += self._cut_pictures(face, card)
            if found:
                marks = self._backdrops[blocks[face].digest]
                findings[:0] = map(Finding, text_problems(found, card, backdrop, marks))
            if not face.bleed_made and backdrop.lacks_bleed(card):
                message = "colour stops at the trim line, so a cut that is slightly off will show white"
                hint = f"Draw the background at least {size_text(card.bleed)} past the edge of the template."
                findings.append(Finding(warning("no-bleed", None, message, hint)))
            self._found[face, card] = list(dict.fromkeys(findings))

    def _cut_pictures(self, face: Drawing, card: CardFormat) -> Iterator[Finding]:
        """A picture's box may cross the cut where it is clear, clipped or covered, so its pixels decide."""
        pictures = [(at, it) for at, it in enumerate(face.slots) if it.insets and not face.bleed_made]
        for at, slot, box in [(at, *found) for at, it in pictures for found in _across_the_cut(it, card)]:
            bare = [Slot(it.box, ()) for it in face.slots]
            pair = [replace(face, slots=tuple(it)) for it in (bare, [*bare[:at], slot, *bare[at + 1 :]])]
            self._see(pair)
            without, shown = (self._backdrops[it.digest] for it in pair)
            if shown.differs_across_cut(without, card, box):
                hint = "Move it inside the card. If it is meant to run off the edge, `ignore` this warning."
                yield Finding(warning("picture-cut-off", slot.place, "the cut runs through a picture", hint))

    def _without_hidden_pictures(
        self, behind: list[Drawing], faces: list[_Face], lines: list[list[PrintedLine]]
    ) -> list[Drawing]:
        """Where each card has its own picture, a few stand-ins can answer for them all."""
        pairs = {at: stand_ins(drawing) for at, drawing in enumerate(behind) if drawing.insets()}
        if 2 * len(set(pairs.values())) >= len(pairs):
            return behind
        self._see(drawing for pair in pairs.values() for drawing in pair)

        @cache
        def same_edge(one: Backdrop, other: Backdrop, card: CardFormat) -> bool:
            return one.edge(card) == other.edge(card)

        def hidden(at: int) -> bool:
            white, black = (self._backdrops[drawing.digest] for drawing in pairs[at])
            rows = [white.rows(line.box) for line in lines[at]]
            is_clear_of_edge = same_edge(white, black, faces[at][1])
            return is_clear_of_edge and all(white.behind(it) == black.behind(it) for it in rows)

        return [pairs[at][0] if at in pairs and hidden(at) else it for at, it in enumerate(behind)]

    def _see(self, drawings: Iterable[Drawing]) -> None:
        unseen = list({it.digest: it for it in drawings if it.digest not in self._backdrops}.values())
        for drawing, image in zip(unseen, self._rasterize(unseen, ZOOM) if unseen else (), strict=True):
            self._backdrops[drawing.digest] = Backdrop(image, drawing.box)
            self._area_kept += drawing.width * drawing.height


def _batches(faces: list[_Face]) -> Iterator[list[_Face]]:
    """As many faces as can be looked at together. A board counts for as many cards as it would cover."""
    batch, area = list[_Face](), 0.0
    for face in faces:
        batch.append(face)
        area += face[0].width * face[0].height
        if len(batch) == _BATCH or area > _BATCH_AREA:
            yield batch
            batch, area = [], 0.0
    if batch:
        yield batch


def _on(card: Card, side: Side, finding: Finding) -> Diagnostic:
    """A fault of the template stays at the template, so that it is told once."""
    design = card.design(side) or card.template
    place = card.place_of(finding.about) or finding.diagnostic.place or design.place
    return replace(finding.diagnostic, place=place, cards=(card.id,), drawn_at=finding.diagnostic.place)


@lru_cache(maxsize=256)
def _picture_problems(slot: Slot, card: CardFormat) -> list[Finding]:
    findings = list(_small_code(slot) if slot.source.startswith(QR) else _blurred(slot))
    if slot.source and (box := picture_box(slot)) and not box.overlaps(card.extent()):
        hint = "Mend the `x`, `y` or `transform` of its `<image>`, or take it out."
        findings.append(
            Finding(warning("hidden-picture", slot.place, "a picture lies wholly off the card", hint))
        )
    return findings


@lru_cache(maxsize=256)
def _across_the_cut(slot: Slot, card: CardFormat) -> list[tuple[Slot, Box]]:
    """Each of its pictures or icons whose box crosses the cut: a slot of it alone, and the box."""
    found = []
    for part in slot.insets if slot.opacity >= FAINT else ():
        box = slot.matrix.box(slot.box if slot.clipped and not part.text else part.box)
        beyond = -min(card.depth(*corner) for corner in box.corners())
        if beyond > 1 and box.overlaps(card.extent()) and not _is_background(box, beyond, card):
            found.append((replace(slot, parts=(part,)), box))
    return found


def _is_background(box: Box, beyond: float, card: CardFormat) -> bool:
    """Whether it reaches from side to side, or is half as wide or as high as the card and fills the bleed."""
    safe = card.extent(-card.safe_margin)
    across, down = box.x <= safe.x and box.right >= safe.right, box.y <= safe.y and box.bottom >= safe.bottom
    is_large = 2 * box.width >= card.width or 2 * box.height >= card.height
    return across or down or (is_large and beyond > card.bleed - 1)


def _small_code(slot: Slot) -> Iterator[Finding]:
    for width in (box.width * slot.matrix.zoom for _, box, text in slot.insets if not text):
        needed = len(squares_of(slot.source)) * SMALLEST_SQUARE
        if width < needed:
            message = f"a QR code is {width / MM:.0f} mm wide, which is too small to scan"
            hint = f"Give it {math.ceil(needed / MM)} mm, or use a shorter link."
            yield Finding(warning("small-qr", slot.place, message, hint), slot.source)


def _blurred(slot: Slot, zoom: float = 1.0) -> Iterator[Finding]:
    for picture, box, text in slot.insets:
        if text or not slot.source:  # Icons, emoji, and the strips that make a bleed.
            continue
        stretch = zoom * slot.matrix.zoom * max(box.width / picture.width, box.height / picture.height)
        if not isinstance(picture, Raster):
            yield from (it for inner in picture.slots for it in _blurred(inner, stretch))
        elif (dpi := 72 / stretch) < LEAST_DPI - 0.5 and min(picture.width, picture.height) > 2:
            embedded = slot.source.startswith(("embedded:", "data:"))
            name = "an embedded picture" if embedded else f"`{slot.source}`"
            needed = " x ".join(str(round(side * 300 / dpi)) for side in (picture.width, picture.height))
            message = f"{name} prints at {dpi:.0f} dpi, and will look blurred"
            problem = warning("low-resolution", slot.place, message, f"Use one of {needed} px.").or_several(
                "embedded ones" if embedded else f"{name} ({dpi:.0f} dpi)",
                "these pictures will look blurred: {}",
                f"Use ones of about {needed} px. "
                "If they will do, write `ignore: low-resolution` in a deck file.",
            )
            yield Finding(problem, slot.source)
