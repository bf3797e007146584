"""One template or finished picture, laid on a card as a face."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from cardgen.diagnostics import has_errors, refusal
from cardgen.drawing import Drawing
from cardgen.geometry import MM, CardFormat, decimal, size_text
from cardgen.model import Finish, Side
from cardgen.raster import Raster
from cardgen.render import advice, finished
from cardgen.render.compose import ParsedSvg
from cardgen.render.findings import Finding
from cardgen.render.pictures import Pictures
from cardgen.render.placement import STRETCH_TOLERANCE, Placement, Size, place
from cardgen.render.placement_notes import placement_notes
from cardgen.render.svg_edges import Rasterize

Drawn = tuple[Drawing | None, tuple[Finding, ...]]


class Design(NamedTuple):
    """All that decides a face. `text` is an SVG as filled in, and is empty for a pixel picture.

    `portrait_first` marks the back that a landscape card shares with portrait ones.
    """

    path: Path
    text: str
    card: CardFormat
    finish: Finish
    side: Side
    portrait_first: bool


def raster_face(design: Design, pictures: Pictures) -> Drawn:
    """Raises DeckError if the picture cannot be read."""
    name = design.path.name
    picture, _ = pictures.load(design.path)
    if not isinstance(picture, Raster):
        raise refusal("bad-picture", None, f"`{name}` is an SVG file", "End its name in `.svg`.")
    face, problems = finished.picture_face(
        picture, design.card, name, design.finish, design.side, design.portrait_first
    )
    return face, tuple(map(Finding, problems))


def svg_face(design: Design, parsed: ParsedSvg, rasterize: Rasterize | None) -> Drawn:
    """A finished SVG is laid as any picture is. Raises DeckError if a template has not the card's shape."""
    static = parsed.source.finished
    size = Size(parsed.view.width, parsed.view.height, vector=True)
    placement = place(size, design.card, design.finish, design.portrait_first)
    if not static and design.finish == Finish():
        _require_shape(design, parsed, size, placement)
    face, findings = parsed.draw(placement.card, placement.box)
    short_of_bleed = 0 < placement.bleed < design.card.bleed - MM / 4
    if static or short_of_bleed or placement.contained:
        faulty = has_errors(finding.diagnostic for finding in findings)
        face = finished.with_bleed(face, placement, design.finish, None if faulty else rasterize)
    if placement.turned:
        face = finished.turned(face, placement.card)
    notes = placement_notes(size, placement, design.finish, design.path.name, design.side)
    findings = tuple(advice.with_room_hint(finding, design.card, design.path) for finding in findings)
    return face, (*findings, *map(Finding, notes))


def _require_shape(design: Design, parsed: ParsedSvg, size: Size, placement: Placement) -> None:
    """Only a back may be turned to fit, since a front's words would then lie on their side."""
    fits = size.misfit(placement.card.extent(placement.bleed)) <= STRETCH_TOLERANCE
    if fits and (design.side == "back" or not placement.turned):
        return
    view = f"{decimal(size.width, 2)} x {decimal(size.height, 2)}"
    card = size_text(design.card.width, design.card.height)
    message = f"the template is {view}, which is not the shape of a card of {card}"
    hint = (
        "Set `card: size:` to match. If it is drawn with its bleed, say how much, as in "
        f"`{'template' if design.side == 'front' else 'back'}: {{file: {design.path.name}, has_bleed: 5mm}}`."
    )
    raise refusal("template-size", parsed.locate(parsed.root), message, hint)
