"""One template or finished picture, laid on a card as a face."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cardgen.diagnostics import DeckError, has_errors, refusal
from cardgen.model.deck import Finish, Side
from cardgen.model.drawing import Drawing, Raster
from cardgen.model.findings import Finding
from cardgen.model.geometry import MM, CardFormat, decimal, size_text
from cardgen.pictures.files import read_picture
from cardgen.render.compose import ParsedSvg
from cardgen.render.lettering.keywords import CardKeywords
from cardgen.render.pictures import finished
from cardgen.render.pictures.finished import EdgeViewer, Rasterize
from cardgen.render.pictures.fitting import STRETCH_TOLERANCE, PictureFit, Size, fit_notes, fit_picture
from cardgen.storage.cache import Cache

_STAMP = re.compile(r"""(<(text|tspan)\s[^<>]*?\bstamp=["']true["'][^<>]*(?<!/)>).*?(</\2>)""", re.DOTALL)

Drawn = tuple[Drawing | None, tuple[Finding, ...]]


class FaceSource(NamedTuple):
    """All that decides a face. `text` is an SVG as filled in, and is empty for a pixel picture.

    A `static` SVG holds no Jinja2. `portrait_first` marks a back that a landscape card shares with others.
    """

    path: Path
    text: str
    static: bool
    card: CardFormat
    finish: Finish
    side: Side
    portrait_first: bool
    keywords: CardKeywords | None = None

    @property
    def is_svg(self) -> bool:
        return self.path.suffix.lower() == ".svg"


class _Draft(NamedTuple):
    """An SVG as it is drawn, before any bleed is made for it."""

    face: Drawing
    findings: tuple[Finding, ...]
    placement: PictureFit


def unstamped(svg: str) -> str:
    """A filled template with fixed words in its stamps."""
    return _STAMP.sub(r"\g<1>0\3", svg)


def has_no_errors(drawn: Drawn | _Draft) -> bool:
    return not has_errors(finding.diagnostic for finding in drawn[1])


class FaceMaker:
    """Draws each design once. `rasterize` lets it look at the edge of a finished SVG, to make its bleed."""

    def __init__(self, parse: Callable[[FaceSource], ParsedSvg], cache: Cache, rasterize: Rasterize) -> None:
        self._parse, self._cache, self._viewer = parse, cache, EdgeViewer(rasterize)

    def face(self, design: FaceSource) -> Drawn:
        """Raises DeckError if a picture cannot be read, or a template has not the card's shape."""
        if design.is_svg:
            return self._cache.get(("face", design), partial(self._svg_face, design))
        return self.keep(design, partial(_picture_face, design), [design.path])

    def look_ahead(self, designs: Sequence[FaceSource]) -> None:
        """Do for finished faces together what is slow for each alone. `face` tells of any fault."""
        new = [it for it in dict.fromkeys(designs) if ("face", it) not in self._cache]
        with suppress(DeckError):
            drafts = [self._draft(design) for design in new if design.static]
            self._viewer.prefetch_colors((it.face, it.placement.box) for it in drafts if has_no_errors(it))
        pictures = [design for design in new if not design.is_svg]
        for design in pictures:
            self._cache.watch(design.path)
        # Pillow releases the GIL. Threads that silence its warnings in turn may leave all warnings off.
        with warnings.catch_warnings(), ThreadPoolExecutor(2) as pool:
            jobs = [pool.submit(_picture_face, design) for design in pictures]
        for design, job in zip(pictures, jobs, strict=True):
            with suppress(DeckError):
                self.keep(design, job.result, [design.path])

    def keep(self, design: FaceSource, draw: Callable[[], Drawn], files: Iterable[Path]) -> Drawn:
        """Remember a face that is drawn from these files without the cache, as on another thread."""

        def watch_and_draw() -> Drawn:
            for file in files:
                self._cache.watch(file)
            return draw()

        return self._cache.get(("face", design), watch_and_draw)

    def _svg_face(self, design: FaceSource) -> Drawn:
        face, findings, placement = draft = self._draft(design)
        short_of_bleed = 0 < placement.bleed < design.card.bleed - MM / 4
        if design.static or short_of_bleed or placement.contained:
            face = finished.with_bleed(
                face, placement, design.finish, self._viewer if has_no_errors(draft) else None
            )
        if placement.turned:
            face = finished.turned(face, placement.card)
        if "stamp=" in design.text and (text := unstamped(design.text)) != design.text:
            face = replace(face, unstamped=self.face(design._replace(text=text))[0])
        return face, findings

    def _draft(self, design: FaceSource) -> _Draft:
        return self._cache.get(("draft", design), lambda: _drafted(design, self._parse(design)))


def _picture_face(design: FaceSource) -> Drawn:
    name = design.path.name
    picture, decoded = read_picture(design.path)
    if not isinstance(picture, Raster):
        raise refusal("bad-picture", None, f"`{name}` is an SVG file", "End its name in `.svg`.")
    face, problems = finished.picture_face(
        picture, design.card, name, design.finish, design.side, design.portrait_first, decoded
    )
    return face, tuple(map(Finding, problems))


def _drafted(design: FaceSource, parsed: ParsedSvg) -> _Draft:
    size = Size(parsed.view.width, parsed.view.height, vector=True)
    placement = fit_picture(size, design.card, design.finish, design.portrait_first)
    if not design.static and design.finish == Finish():
        _require_shape(design, parsed, size, placement)
    face, findings = parsed.draw(placement.card, placement.box)
    notes = fit_notes(size, placement, design.finish, design.path.name, design.side)
    return _Draft(face, (*findings, *map(Finding, notes)), placement)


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
