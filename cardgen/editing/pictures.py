"""A picture that is given to the editor, and the name that it gets in the deck's folder."""

from __future__ import annotations

import os
from pathlib import Path, PureWindowsPath

from lxml import etree

from cardgen import limits
from cardgen.diagnostics import refusal
from cardgen.pictures.files import decode_picture, is_heic
from cardgen.render import svg
from cardgen.storage.deck_folder import read_bytes
from cardgen.storage.names import numbered, safe_id

_FOLDER = "art"
_SUFFIXES = {"JPEG": ".jpg", "JPEG2000": ".jp2"}


def place_for(root: Path, name: str, data: bytes) -> Path:
    """A free path, or one that holds this very picture. Raises DeckError if it is no picture."""
    stem = safe_id(PureWindowsPath(name).stem.strip() or "picture")
    suffix = _suffix(name, data)
    paths = (root / _FOLDER / f"{name}{suffix}" for name in numbered(stem))
    return next(path for path in paths if not os.path.lexists(path) or _holds(path, data))


def _holds(path: Path, data: bytes) -> bool:
    is_like = path.is_file() and not path.is_symlink() and path.stat().st_size == len(data)
    return is_like and read_bytes(path, None, limits.PICTURE_BYTES) == data


def _suffix(name: str, data: bytes) -> str:
    """By what it holds, and not by what it is called."""
    try:
        if (
            name.lower().endswith(".svg")
            and svg.local_name(svg.parse(data.decode(errors="replace"))) == "svg"
        ):
            return ".svg"
        kind = decode_picture(data)[0].format
    except (ValueError, etree.XMLSyntaxError):
        message = f"`{name[:80]}` is not a picture that cardgen can read"
        raise refusal("bad-picture", None, message, "Use a PNG, JPEG, WebP, HEIC or SVG file.") from None
    return ".heic" if is_heic(data) else _SUFFIXES.get(kind, f".{kind.lower()}")
