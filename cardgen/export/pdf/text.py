"""Runs of glyphs as PDF text, in embedded subsets of their fonts."""

from __future__ import annotations

import re
from functools import lru_cache

import uharfbuzz as hb

from cardgen.model.drawing import Font, Run, Word
from cardgen.model.geometry import decimal
from cardgen.pictures.pdf_file import PdfObjects, numbers, string, utf16

_CMAP = """/CIDInit/ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo<</Registry(Adobe)/Ordering(UCS)/Supplement 0>>def
/CMapName/Adobe-Identity-UCS def/CMapType 2 def
1 begincodespacerange<0000><ffff>endcodespacerange
{}endcmap CMapName currentdict/CMap defineresource pop end end"""


class EmbeddedFont:
    """A glyph's code is its number in the original font."""

    def __init__(self, font: Font, number: int) -> None:
        self.font, self.number = font, number
        self._face = hb.Face(font.data, font.index)
        self._metrics = hb.Font(self._face)
        self._widths: dict[int, float] = {}
        self._texts: dict[int, str] = {}
        self._shown: dict[Word, str] = {}

    def show(self, run: Run) -> str:
        shown = self._shown
        body = "".join([shown.get(word) or self._encode(word) for word in run.words]).replace("><", "")
        if "\0" in body:  # A raised or lowered glyph's shift is in ems until the size is known.
            body = re.sub("\0(.*?)\0", lambda rise: decimal(float(rise[1]) * run.size), body)
        place = numbers(run.matrix) if run.angle or run.slanted else f"1 0 0 -1 {run.x:.3f} {run.y:.3f}"
        text = f"BT/F{self.number} {run.size:.4f} Tf {place} Tm[{body}]TJ ET".replace("[]TJ", "")
        return f"/Span<</ActualText()>>BDC {text} EMC" if run.stroke else text

    def _encode(self, word: Word) -> str:
        """The inside of a `TJ` array."""
        parts, faithful = [], True
        for glyph, advance, dx, dy, text in word.glyphs:
            if glyph not in self._widths:
                self._widths[glyph] = round(
                    self._metrics.get_glyph_h_advance(glyph) * 1000 / self._face.upem, 2
                )
            faithful &= bool(text) and self._texts.setdefault(glyph, text) == text
            code = f"{_kern(-dx * 1000)}<{glyph:04x}>{_kern(self._widths[glyph] - (advance - dx) * 1000)}"
            parts.append(f"]TJ \0{dy}\0 Ts[{code}]TJ 0 Ts[" if dy else code)
        body = "".join(parts)
        if not faithful:  # The glyphs do not spell the word one by one, so say what it is.
            body = f"]TJ/Span<</ActualText{string(word.text)} >>BDC[{body}]TJ EMC["
        self._shown[word] = body
        return body

    def write(self, objects: PdfObjects) -> None:
        face, plan = self._face, hb.SubsetInput()
        plan.flags |= (
            hb.SubsetFlags.RETAIN_GIDS | hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.CFF_IDENTITY_CHARSET
        )
        plan.glyph_set.update(set(self._widths))
        plan.drop_table_tag_set.update(
            {int.from_bytes(tag, "big") for tag in (b"GSUB", b"GPOS", b"GDEF", b"MATH")}
        )
        subset = hb.subset(face, plan)
        if "CFF " in subset.table_tags:
            kind, key = "CIDFontType0", "FontFile3"
            file = objects.stream("/Subtype/CIDFontType0C", subset.reference_table("CFF ").data)
        else:
            kind, key, data = "CIDFontType2/CIDToGIDMap/Identity", "FontFile2", subset.blob.data
            file = objects.stream(f"/Length1 {len(data)}", data)
        tag = "".join(chr(ord("A") + int(digit, 16)) for digit in self.font.digest[:6])
        name = f"{tag}+{re.sub(r'[^A-Za-z0-9-]', '', self.font.name)[:60] or 'Font'}"
        extents = self._metrics.get_font_extents("ltr")
        up, down = (round(reach * 1000 / face.upem) for reach in (extents.ascender, extents.descender))
        descriptor = objects.add(
            f"<</Type/FontDescriptor/FontName/{name}/Flags 4/FontBBox[-1000 {down} 2000 {up}]/ItalicAngle 0"
            f"/Ascent {up}/Descent {down}/CapHeight 700/StemV 80/{key} {file} 0 R>>"
        )
        widths = "".join(f"{glyph}[{decimal(width)}]" for glyph, width in sorted(self._widths.items()))
        glyphs = objects.add(
            f"<</Type/Font/Subtype/{kind}/BaseFont/{name}/FontDescriptor {descriptor} 0 R/W[{widths}]"
            "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>"
        )
        pairs = [f"<{glyph:04x}> <{utf16(text)}>\n" for glyph, text in sorted(self._texts.items())]
        blocks = (pairs[at : at + 100] for at in range(0, len(pairs), 100))
        cmap = _CMAP.format(
            "".join(f"{len(block)} beginbfchar\n{''.join(block)}endbfchar\n" for block in blocks)
        )
        objects.add(
            f"<</Type/Font/Subtype/Type0/BaseFont/{name}/Encoding/Identity-H/DescendantFonts[{glyphs} 0 R]"
            f"/ToUnicode {objects.stream('', cmap.encode())} 0 R>>",
            self.number,
        )


@lru_cache(maxsize=4096)
def _kern(thousandths: float) -> str:
    return f" {decimal(thousandths, 1)} " if abs(thousandths) >= 0.05 else ""
