"""Text to glyphs with HarfBuzz, and emoji to pictures."""

from __future__ import annotations

import io
from collections.abc import Iterable
from functools import cached_property, lru_cache, partial
from itertools import pairwise

import uharfbuzz as hb

from cardgen.model.drawing import Font, Glyph, Inset, Part, Word
from cardgen.model.geometry import Box, Matrix, Point
from cardgen.pictures.pixels import raster_of

_EMOJI_PIXELS = 256


class Shaper:
    """One font, ready to measure. All lengths are in ems."""

    def __init__(self, font: Font) -> None:
        self.font = font
        face = hb.Face(font.data, font.index)
        self._font = hb.Font(face)
        self._em: int = face.upem
        self.colored: bool = face.has_color_png or face.has_color_layers or face.has_color_paint
        self.cap_height = (self._font.get_metric_position(hb.OTMetricsTag.CAP_HEIGHT) or 0) / self._em or 0.7
        extents = self._font.get_font_extents("ltr")
        self.ascent: float = extents.ascender / self._em
        self.descent: float = -extents.descender / self._em
        self._reach: dict[int, tuple[float, float]] = {}
        self._emoji: dict[int, Inset | None] = {}

    @cached_property
    def x_height(self) -> float:
        return self.shape("x").top or 0.5

    @cached_property
    def has_small_caps(self) -> bool:
        return self.shape("a", features=(("smcp", 1),)).glyphs != self.shape("a").glyphs

    def has(self, text: str) -> bool:
        """Whether it can draw all of the text, also by composing accents or hiding joiners."""
        if all(map(self._font.get_nominal_glyph, map(ord, text))):
            return True
        return all(info.codepoint for info in self._buffer(text, False, {}).glyph_infos)

    def shape(
        self,
        text: str,
        right_to_left: bool = False,
        spacing: float = 0.0,
        features: tuple[tuple[str, int], ...] = (),
        language: str = "und",
    ) -> Word:
        buffer = self._buffer(
            text, right_to_left, ({"liga": 0} if spacing else {}) | dict(features), language
        )
        infos = buffer.glyph_infos
        starts = sorted({info.cluster for info in infos})
        clusters = {start: text[start:end] for start, end in pairwise([*starts, len(text)])}
        em, glyphs = self._em, []
        for info, at in zip(infos, buffer.glyph_positions or (), strict=True):
            advance = at.x_advance / em + (spacing if at.x_advance else 0)
            letters = clusters.pop(info.cluster, "")
            glyphs.append(Glyph(info.codepoint, advance, at.x_offset / em, at.y_offset / em, letters))
        reaches = [self._reach.get(it.id) or self._ink(it.id) for it in glyphs]
        tops, bottoms = zip((0.0, 0.0), *reaches, strict=True)
        width = sum([it.advance for it in glyphs])
        return Word(self.font, text, tuple(glyphs), width, max(tops), max(bottoms))

    def _buffer(
        self, text: str, right_to_left: bool, features: dict[str, int], language: str = "und"
    ) -> hb.Buffer:
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, text)))
        buffer.direction = "rtl" if right_to_left else "ltr"
        buffer.language = language  # Without one, the machine's locale would pick the glyphs.
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer, features)
        return buffer

    def _ink(self, glyph: int) -> tuple[float, float]:
        ink = self._font.get_glyph_extents(glyph)
        top, height = (ink.y_bearing, ink.height) if ink else (0, 0)
        return self._reach.setdefault(glyph, (top / self._em, -(top + height) / self._em))

    def draw(self, glyph: int, matrix: Matrix, pen: object) -> None:
        """With a pen of fontTools. `matrix` starts from ems, y up."""
        from fontTools.pens.transformPen import TransformPen

        self._font.draw_glyph_with_pen(glyph, TransformPen(pen, matrix @ Matrix.scale(1 / self._em)))

    def emoji(self, glyph: int) -> Inset | None:
        """A colour glyph as a picture, y down from the baseline. None if it has no ink."""
        if glyph not in self._emoji:
            self._emoji[glyph] = self._paint(glyph)
        return self._emoji[glyph]

    def _paint(self, glyph: int) -> Inset | None:
        from PIL import Image

        ink = self._font.get_glyph_extents(glyph)
        if not ink or not ink.width or not ink.height or max(abs(ink.width), abs(ink.height)) > 8 * self._em:
            return None
        box = Box(*(n / self._em for n in (ink.x_bearing, -ink.y_bearing, ink.width, -ink.height)))
        packed = partial(raster_of, made_from=f"{self.font.digest} {glyph}")
        if png := self._font.get_glyph_color_png(glyph).data:
            return Inset(packed(Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA")), box)
        painter = hb.RasterPaint()
        zoom = _EMOJI_PIXELS / self._em
        painter.transform = (zoom, 0, 0, zoom, 0, 0)
        painter.set_glyph_extents(ink)
        painter.paint_glyph(self._font, glyph)
        if not (painted := painter.render()):
            return None
        size, stride = (painted.extents.width, painted.extents.height), painted.extents.stride
        return Inset(packed(Image.frombytes("RGBA", size, painted.buffer, "raw", "BGRa", stride, -1)), box)


@lru_cache(maxsize=64)
def shaper(font: Font) -> Shaper:
    return Shaper(font)


def text_box(parts: Iterable[Part]) -> Box:
    """The box that SVG takes for a text's: from its fonts' ascent to their descent."""
    corners: list[Point] = []
    for part in parts:
        if isinstance(part, Inset):
            corners += part.box.corners()
        else:
            font = shaper(part.words[0].font)
            cell = Box(0, -font.ascent * part.size, part.width, (font.ascent + font.descent) * part.size)
            corners += (Matrix.move(part.x, part.y) @ Matrix.turn(part.angle)).box(cell).corners()
    return Box.around(corners)
