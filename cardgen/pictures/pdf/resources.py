"""The fonts, pictures and colours that a copy of a card needs. Only keys that say how to paint are copied."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Mapping
from typing import Any

from pypdf.generic import IndirectObject, NameObject, NullObject, StreamObject

from cardgen.model.drawing import PdfObject
from cardgen.pictures.metadata import bare
from cardgen.pictures.png import deflated

#: The keys of streams, of pictures and groups, of colours and shadings, of graphics states, and of fonts.
_KEYS = """
    Type Subtype Filter DecodeParms Predictor Colors Columns Rows K EndOfLine EndOfBlock BlackIs1
    EncodedByteAlign EarlyChange ColorTransform JBIG2Globals

    Width Height BitsPerComponent ColorSpace Decode ImageMask Mask SMask SMaskInData Matte Interpolate Intent
    BBox Matrix Group S CS I G BC

    N Alternate Range WhitePoint BlackPoint Gamma Process Components FunctionType Domain Size Order
    BitsPerSample Encode C0 C1 Functions Bounds ShadingType Background AntiAlias Coords Function Extend
    BitsPerCoordinate BitsPerFlag VerticesPerRow PatternType PaintType TilingType XStep YStep Shading
    ExtGState

    LW LC LJ ML D RI OP op OPM Font TR TR2 FL SM SA BM CA ca AIS TK

    BaseFont FirstChar LastChar Widths FontDescriptor Encoding BaseEncoding Differences ToUnicode FontName
    Flags FontBBox FontMatrix ItalicAngle Ascent Descent Leading CapHeight XHeight StemV StemH AvgWidth
    MaxWidth MissingWidth FontWeight FontFile FontFile2 FontFile3 Length1 Length2 Length3 DescendantFonts
    CIDSystemInfo Registry Ordering Supplement DW W DW2 W2 CIDToGIDMap CMapName WMode UseCMap
"""
_ALLOWED = {f"/{key}" for key in _KEYS.split()}
#: The keys inside these are names of the file's own choosing.
_NAMED = ("/CharProcs", "/Colorants")
_SECTIONS = ("/ExtGState", "/ColorSpace", "/Pattern", "/Shading", "/XObject", "/Font")
_DEFAULT_COLORS = {"/DefaultGray", "/DefaultRGB", "/DefaultCMYK"}
_NAME = re.compile(rb"/[^\s\0()<>\[\]{}/%]+")
_ESCAPE = re.compile(rb"#([0-9A-Fa-f]{2})")

Parts = Iterator[str | PdfObject]


def unescaped(name: bytes) -> str:
    """As pypdf spells it."""
    return _ESCAPE.sub(lambda it: bytes.fromhex(it[1].decode()), name).decode(errors="replace")


def entry(dictionary: Any, key: str, default: Any) -> Any:
    return dictionary[key] if key in dictionary else default  # noqa: SIM401 (`get` follows no reference)


class Copier:
    """Copies each object of one file once. Raises RecursionError for objects that lead back to themselves."""

    def __init__(self) -> None:
        self._copies: dict[int, PdfObject] = {}

    def form(self, original: Any, code: bytes, resources: Any, forms: Mapping[str, PdfObject]) -> PdfObject:
        """With the entries of its `original`, or with those that this text gives."""
        if isinstance(original, str):
            entries: list[str | PdfObject] = [original]
        else:
            kept = {key: original[key] for key in ("/BBox", "/Matrix", "/Group") if key in original}
            entries = list(self._entries(kept))
        head = ("/Subtype/Form/Filter/FlateDecode", *entries, *self._resources(resources, code, forms))
        return PdfObject.of(head, deflated(code))

    def _resources(self, resources: Any, code: bytes, forms: Mapping[str, PdfObject]) -> Parts:
        """Only those that the code names. Many files give all their pages one list."""
        used = sorted({*map(unescaped, set(_NAME.findall(code))), *_DEFAULT_COLORS} - forms.keys())
        yield "/Resources<<"
        for section in _SECTIONS:
            named = entry(resources, section, {})
            own = [*self._entries({name: named.get(name) for name in used if name in named}, any_key=True)]
            own += (part for it in forms.items() for part in (it[0], " ", it[1]) if section == "/XObject")
            yield from (section, "<<", *own, ">>") if own else ()
        yield ">>"

    def _entries(self, entries: Any, any_key: bool = False) -> Parts:
        for key, value in entries.items():
            if any_key or key in _ALLOWED:
                yield from (*self._value(NameObject(key)), " ", *self._value(value))
            elif key in _NAMED:
                yield from (key, "<<", *self._entries(value.get_object(), any_key=True), ">>")
        if "/CharProcs" in entries:
            code = b" ".join(it.get_object().get_data() for it in entries["/CharProcs"].values())
            yield from self._resources(entry(entries, "/Resources", {}), code, {})

    def _value(self, value: Any) -> Parts:
        if isinstance(value, IndirectObject | StreamObject):
            yield self._object(value.get_object())
        elif isinstance(value, dict):
            yield from ("<<", *self._entries(value), ">>")
        elif isinstance(value, list):
            yield from ("[", *(part for item in value for part in (*self._value(item), " ")), "]")
        else:
            value.write_to_stream(text := io.BytesIO())
            yield text.getvalue().decode("latin-1")

    def _object(self, value: Any) -> PdfObject:
        if id(value) not in self._copies:
            is_stream = isinstance(value, StreamObject)
            self._copies[id(value)] = (
                self._stream(value) if is_stream else PdfObject.of(self._value(value), None)
            )
        return self._copies[id(value)]

    def _stream(self, stream: Any) -> PdfObject:
        """Its data stays packed as it is, but a JPEG loses its metadata."""
        if stream.get("/Subtype") == "/PS":
            raise ValueError("a PostScript program")
        filters, entries = entry(stream, "/Filter", []), dict(stream.items())
        data = stream._data  # pypdf has no public name for it.
        if "/DCTDecode" in filters:
            entries |= {"/Filter": NameObject("/DCTDecode"), "/DecodeParms": NullObject()}
            data = bare(stream.get_data())
        elif not filters:
            entries["/Filter"], data = NameObject("/FlateDecode"), deflated(data)
        resources = (
            self._resources(stream["/Resources"], stream.get_data(), {}) if "/Resources" in stream else ()
        )
        return PdfObject.of((*self._entries(entries), *resources), data)
