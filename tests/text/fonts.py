"""Tiny fonts made for the tests. Each has a space, and an `A` that is a bar of a known width."""

import io

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation


def make_font(family="Bars", kind="ttf", bar=200, weight=400, char="A"):
    """`kind` is ttf, otf, woff2, variable (the bar is 400 wider at weight 700) or colour."""
    builder = FontBuilder(1000, isTTF=kind != "otf")
    names = [".notdef", "space", "A"]
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({32: "space", ord(char): "A"})
    pens = {name: T2CharStringPen(800, None) if kind == "otf" else TTGlyphPen(None) for name in names}
    pens["A"].moveTo((0, 0))
    for point in ((0, 700), (bar, 700), (bar, 0)):
        pens["A"].lineTo(point)
    pens["A"].closePath()
    if kind == "otf":
        builder.setupCFF(family, {}, {name: pen.getCharString() for name, pen in pens.items()}, {})
    else:
        builder.setupGlyf({name: pen.glyph() for name, pen in pens.items()})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (800, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": f"{family}-{weight}"})
    builder.setupOS2(usWeightClass=weight)
    builder.setupPost()
    if kind == "variable":
        builder.setupFvar([("wght", 400, 400, 700, "Weight")], [])
        moves = [(0, 0), (0, 0), (400, 0), (400, 0), *[(0, 0)] * 4]
        builder.setupGvar({"A": [TupleVariation({"wght": (0, 1, 1)}, moves)]})
    if kind == "colour":
        builder.setupCPAL([[(1, 0, 0, 1)]])
        builder.setupCOLR({"A": [("A", 0)]})
    builder.font.flavor = "woff2" if kind == "woff2" else None
    builder.save(buffer := io.BytesIO())
    return buffer.getvalue()
