"""Font files: what styles they hold, and a static font for each."""

from __future__ import annotations

import io
import os
import sys
from array import array
from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import uharfbuzz as hb

from cardgen import limits
from cardgen.diagnostics import Place, refusal
from cardgen.model.drawing import Font
from cardgen.storage.deck_folder import read_bytes

SUFFIXES = (".ttf", ".otf", ".woff", ".woff2", ".ttc", ".otc")
_FAMILY, _POSTSCRIPT_NAME, _TYPOGRAPHIC_FAMILY = 1, 6, 16


@dataclass(frozen=True)
class FontFile:
    """One font in a file. A variable one spans several `weights`, and may have an axis that leans it."""

    path: Path
    index: int
    families: tuple[str, ...]
    weights: tuple[float, float]
    italic: bool
    stretch: float = 100.0
    italic_axis: tuple[str, float] | None = None
    colored: bool = False
    place: Place | None = None

    def load(self, weight: float, italic: bool) -> Font:
        data = _sfnt(self.path, self.place)
        face = hb.Face(data, self.index)
        name = face.get_name(_POSTSCRIPT_NAME) or self.families[0]
        if not face.has_var_data:
            return Font(name, data, self.index)
        plan = hb.SubsetInput()
        plan.keep_everything()
        plan.flags |= hb.SubsetFlags.DOWNGRADE_CFF2
        plan.pin_all_axes_to_default(face)
        plan.pin_axis_location(face, "wght", weight)
        if italic and self.italic_axis:
            plan.pin_axis_location(face, *self.italic_axis)
        return Font(f"{name}-{weight:.0f}{'i' if italic else ''}", hb.subset(face, plan).blob.data)


def read_font_file(path: Path, place: Place | None) -> list[FontFile]:
    data = _sfnt(path, place)
    found = list(_describe(hb.Blob(data), path, place))
    if not found or _broken(data):  # HarfBuzz would draw blanks, and say nothing.
        raise _damaged(path, place)
    return found


@cache
def installed_fonts() -> tuple[FontFile, ...]:
    found: list[FontFile] = []
    for folder in _font_folders():
        for path in sorted(folder.rglob("*")):
            if path.suffix.lower() in SUFFIXES and os.access(path, os.R_OK) and path.is_file():
                found += _describe(hb.Blob.from_file_path(path), path, None)
    return tuple(found)


def characters_in(path: Path, index: int, wanted: Set[int]) -> set[int]:
    """Those of the code points that a font has."""
    has = hb.Face(hb.Blob.from_file_path(path), index).unicodes
    return {point for point in wanted if point in has}


def _font_folders() -> list[Path]:
    home = Path.home()
    folders = {
        "win32": [
            Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"),
            home / "AppData/Local/Microsoft/Windows/Fonts",
        ],
        "darwin": [home / "Library/Fonts", Path("/Library/Fonts"), Path("/System/Library/Fonts")],
    }
    own = Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share", "fonts")
    unix = [own, home / ".fonts", Path("/usr/local/share/fonts"), Path("/usr/share/fonts")]
    return folders.get(sys.platform, unix)


def _describe(blob: hb.Blob, path: Path, place: Place | None) -> Iterator[FontFile]:
    for index in range(min(hb.Face(blob).count, 256)):
        face = hb.Face(blob, index)
        colored = face.has_color_png or face.has_color_layers or face.has_color_paint
        tables = set(face.table_tags)
        if not face.glyph_count or "cmap" not in tables or not (colored or tables & {"glyf", "CFF ", "CFF2"}):
            continue
        names = (face.get_name(_TYPOGRAPHIC_FAMILY), face.get_name(_FAMILY), path.stem)
        style = hb.Font(face).get_style_value
        weight = style(hb.StyleTag.WEIGHT)
        axes = {axis.tag: (axis.min_value, axis.max_value) for axis in face.axis_infos}
        slant = ("slnt", axes["slnt"][0]) if "slnt" in axes else None
        lean = ("ital", 1.0) if "ital" in axes else slant
        yield FontFile(
            path,
            index,
            tuple(dict.fromkeys(name for name in names if name)),
            axes.get("wght", (weight, weight)),
            bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE)),
            style(hb.StyleTag.WIDTH),
            lean,
            colored,
            place,
        )


def _broken(data: bytes) -> bool:
    """Whether a table is cut short, or the letters' shapes do not match their checksum."""

    def number(at: int, size: int = 4) -> int:
        return int.from_bytes(data[at : at + size], "big")

    start = number(12) if data[:4] == b"ttcf" else 0
    records = range(start + 12, start + 12 + 16 * number(start + 4, 2), 16)
    for at in records:
        offset, size = number(at + 8), number(at + 12)
        if offset + size > len(data):
            return True
        if data[at : at + 4] in (b"glyf", b"CFF ", b"CFF2") and number(at + 4):
            words = array("I", data[offset : offset + size] + bytes(-size % 4))
            if sys.byteorder == "little":
                words.byteswap()
            if sum(words) % 2**32 != number(at + 4):
                return True
    return False


def _sfnt(path: Path, place: Place | None) -> bytes:
    data = read_bytes(path, place, limits.FONT_BYTES)
    if data[:4] not in (b"wOFF", b"wOF2"):
        return data
    from fontTools.ttLib import TTFont

    if int.from_bytes(data[16:20], "big") > limits.FONT_BYTES:
        raise _damaged(path, place)
    try:
        font = TTFont(io.BytesIO(data), recalcTimestamp=False, recalcBBoxes=False)
        font.flavor = None
        font.save(buffer := io.BytesIO())
    except Exception as cause:  # fontTools raises many kinds on a damaged file.
        raise _damaged(path, place) from cause
    return buffer.getvalue()


def _damaged(path: Path, place: Place | None) -> Exception:
    hint = (
        "Use a TTF, OTF, WOFF or WOFF2 file. If it is one, fetch it again, or save it anew in a font editor."
    )
    return refusal("bad-font", place, f"`{path.name}` is damaged, or is not a font", hint)
