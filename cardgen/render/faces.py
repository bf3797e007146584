"""One template or finished picture, laid on a card as a face."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from cardgen.diagnostics import DeckError, has_errors, refusal
from cardgen.model.deck import Finish, Side
from cardgen.model.drawing import Drawing, DrawnBox, Raster
from cardgen.model.findings import Finding
from cardgen.model.geometry import MM, CardFormat, decimal, size_text
from cardgen.pictures.files import read_picture
from cardgen.render.compose import Blueprint, Composer
from cardgen.render.lettering.keywords import CardKeywords
from cardgen.render.parsing import ParsedSvg, SvgSource
from cardgen.render.pictures import finished
from cardgen.render.pictures.finished import EdgeViewer, Rasterize
from cardgen.render.pictures.fitting import STRETCH_TOLERANCE, PictureFit, Size, fit_notes, fit_picture
from cardgen.render.slots import FindPicture
from cardgen.template.filled import Filled, with_holes

#: So many skeletons stay parsed. A deck whose cards differ in their shapes has one for each.
_BLUEPRINTS = 100

Drawn = tuple[Drawing | None, tuple[Finding, ...]]


class FaceSource(NamedTuple):
    """All that decides a face. `filled` is its SVG, and is empty for a pixel picture.

    A `static` SVG holds no Jinja2. `portrait_first` marks a back that a landscape card shares with others.
    """

    path: Path
    filled: Filled
    static: bool
    card: CardFormat
    finish: Finish
    side: Side
    portrait_first: bool
    keywords: CardKeywords | None = None
    #: Whether low ink is wanted, and the template has no look of its own for that.
    thins_ink: bool = False

    @property
    def is_svg(self) -> bool:
        return bool(self.filled.skeleton) or self.path.suffix.lower() == ".svg"


class _Fitted(NamedTuple):
    """A skeleton as it lies on a card, with what there is to say about that."""

    blueprint: Blueprint
    placement: PictureFit
    notes: tuple[Finding, ...]


class _Draft(NamedTuple):
    """An SVG as it is drawn, before any bleed is made for it."""

    face: Drawing
    findings: tuple[Finding, ...]
    placement: PictureFit


def has_no_errors(drawn: Drawn | _Draft) -> bool:
    return not has_errors(finding.diagnostic for finding in drawn[1])


class FaceMaker:
    """Draws each design once. `rasterize` lets it look at the edge of a finished SVG, to make its bleed."""

    def __init__(
        self, composer: Composer, find: FindPicture, palette: Mapping[str, str], rasterize: Rasterize
    ) -> None:
        self._composer, self._find, self._palette = composer, find, palette
        self._cache, self._viewer = composer.cache, EdgeViewer(rasterize)
        self._fitted = lru_cache(_BLUEPRINTS)(self._fit)

    def face(self, design: FaceSource) -> Drawn:
        """Raises DeckError if a picture cannot be read, or a template has not the card's shape."""
        if design.is_svg:
            return self._cache.get(("face", design), partial(self._svg_face, design))

        def read() -> Drawn:
            self._cache.watch(design.path)
            return _picture_face(design)

        return self._cache.get(("face", design), read)

    def regions(self, design: FaceSource) -> list[DrawnBox]:
        """Where each element of an SVG lies. None has a place on a face that is turned. Raises DeckError."""
        from cardgen.render.regions import regions

        blueprint, placement, _ = self._fitted(
            design._replace(filled=Filled(design.filled.skeleton), keywords=None)
        )
        return [] if placement.turned else regions(blueprint, self._draft(design).face)

    def look_ahead(self, designs: Sequence[FaceSource]) -> None:
        """Do for finished faces together what is slow for each alone. `face` tells of any fault."""
        if new := [it for it in designs if it.static and ("face", it) not in self._cache]:
            with suppress(DeckError):
                drafts = filter(has_no_errors, map(self._draft, dict.fromkeys(new)))
                self._viewer.prefetch_colors([(it.face, it.placement.box) for it in drafts])
        self._cache.prepare(
            {("face", it): (it.path, partial(_picture_face, it)) for it in designs if not it.is_svg}
        )

    def _svg_face(self, design: FaceSource) -> Drawn:
        face, findings, placement = draft = self._draft(design)

        def finish(face: Drawing) -> Drawing:
            short_of_bleed = 0 < placement.bleed < design.card.bleed - MM / 4
            if design.static or short_of_bleed or placement.contained:
                viewer = self._viewer if has_no_errors(draft) else None
                face = finished.with_bleed(face, placement, design.finish, viewer)
            return finished.turned(face, placement.card) if placement.turned else face

        if face.unstamped:
            return replace(finish(face), unstamped=finish(face.unstamped)), findings
        return finish(face), findings

    def _draft(self, design: FaceSource) -> _Draft:
        """That of a finished SVG is kept, since it is looked at ahead."""
        if design.static:
            return self._cache.get(("draft", design), partial(self._new_draft, design))
        return self._new_draft(design)

    def _new_draft(self, design: FaceSource) -> _Draft:
        path, (skeleton, values), static, card, finish, side, portrait_first, keywords, thins_ink = design
        bare = FaceSource(path, Filled(skeleton), static, card, finish, side, portrait_first)
        blueprint, placement, notes = self._fit(bare) if static else self._fitted(bare)
        face, findings = blueprint.draw(values, self._find, keywords)
        if thins_ink:
            from cardgen.render.low_ink import with_little_ink

            face = with_little_ink(face, placement.card)
        return _Draft(face, findings + notes, placement)

    def _fit(self, design: FaceSource) -> _Fitted:
        text = with_holes(design.filled.skeleton)
        source = SvgSource(text, design.path, True, self._palette, finished=design.static)
        parsed = ParsedSvg(source, self._composer.origins)
        size = Size(parsed.view.width, parsed.view.height, vector=True)
        placement = fit_picture(size, design.card, design.finish, design.portrait_first)
        if not design.static and design.finish == Finish():
            _require_shape(design, parsed, size, placement)
        blueprint = Blueprint(self._composer, parsed, placement.card, placement.box)
        notes = fit_notes(size, placement, design.finish, design.path.name, design.side)
        return _Fitted(blueprint, placement, tuple(map(Finding, notes)))


def _picture_face(design: FaceSource) -> Drawn:
    name = design.path.name
    picture, decoded = read_picture(design.path)
    if not isinstance(picture, Raster):
        raise refusal("bad-picture", None, f"`{name}` is an SVG file", "End its name in `.svg`.")
    face, problems = finished.picture_face(
        picture, design.card, name, design.finish, design.side, design.portrait_first, decoded
    )
    return face, tuple(map(Finding, problems))


def _require_shape(design: FaceSource, parsed: ParsedSvg, size: Size, placement: PictureFit) -> None:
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
