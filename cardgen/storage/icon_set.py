"""The icons of game-icons.net, kept once for each user. Only their outlines are kept, and their authors."""

from __future__ import annotations

import io
import json
import re
import zipfile
import zlib
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from cardgen import limits
from cardgen.diagnostics import DeckError, Place, refusal
from cardgen.model.sheets import Artifact
from cardgen.storage.addresses import Address
from cardgen.storage.cache import file_version
from cardgen.storage.deck_folder import read_bytes
from cardgen.storage.output import write_files
from cardgen.storage.printers import settings_folder

HOST = "game-icons.net"
_TARGET = "/archives/svg/zip/000000/transparent/game-icons.net.svg.zip"
_LICENCE = "https://creativecommons.org/licenses/by/3.0/"
_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,59}")
_OUTLINE = re.compile(rb'<path\b[^<>]*?\sd="([-+\w\s.,]+)"')
#: The set's repository has each icon in white on this square.
_SQUARE = b"M0 0h512v512H0z"
_WHERE = f"Get the SVG archive from {HOST}, and give that ZIP file."


class SetIcon(NamedTuple):
    """`outline` is the `d` of a path in a square of 512."""

    author: str
    outline: str

    def svg(self) -> bytes:
        lines = (
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512">',
            f"<!-- Icon made by {self.author}, from https://{HOST}, under {_LICENCE} -->",
            f'<path fill="currentColor" d="{self.outline}"/>',
            "</svg>\n",
        )
        return "\n".join(lines).encode()


def installed() -> dict[str, SetIcon]:
    """By name. Empty before `install`, and if the file is damaged."""
    return _read(file := settings_folder() / "icons.json", file_version(file))


@lru_cache(maxsize=1)
def _read(file: Path, _version: object) -> dict[str, SetIcon]:
    try:
        stored = json.loads(read_bytes(file, None, limits.ICON_SET_BYTES))
        return {name: SetIcon(*icon) for name, icon in stored.items()}
    except (DeckError, ValueError, TypeError, AttributeError):
        return {}


def search(words: str) -> list[str]:
    """The names that hold every word. Whole words come first, and then short names."""
    wanted = re.findall(r"[a-z0-9]+", words.lower())
    found = (name for name in installed() if all(word in name for word in wanted))
    if not wanted:
        return sorted(found)
    return sorted(found, key=lambda name: (not set(wanted) <= set(name.split("-")), len(name), name))


def download() -> bytes:
    """Raises DeckError."""
    from cardgen.storage.download import Downloader

    try:
        return Downloader().get(Address(f"https://{HOST}{_TARGET}", HOST, 443, _TARGET), None).data
    except DeckError as failure:
        is_unreached = failure.diagnostics[0].code == "cannot-pull" and failure.__cause__
        message = failure.diagnostics[0].message if is_unreached else f"`{HOST}` did not give out its icons"
        raise refusal("cannot-pull", None, message, _WHERE) from failure


def install(archive: bytes, place: Place | None = None) -> int:
    """In place of any earlier set. Gives how many icons it has. Raises DeckError."""
    icons: dict[str, SetIcon] = {}
    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as files:
            entries = sorted(files.infolist(), key=lambda it: it.filename)
            if (
                len(entries) > limits.ICON_SET_FILES
                or sum(it.file_size for it in entries) > limits.ICON_SET_BYTES
            ):
                most = f"{limits.ICON_SET_FILES:,} files, or {limits.ICON_SET_BYTES // limits.MB} MB unpacked"
                raise refusal("limit", place, f"this archive passes the limit of {most}", _WHERE)
            for entry in entries:
                path = PurePosixPath(entry.filename)
                name, folder = path.stem, path.parent.name
                is_named = path.suffix == ".svg" and _NAME.fullmatch(name) and _NAME.fullmatch(folder)
                # Only these two methods can be unpacked piece by piece, whatever size an entry claims.
                is_plain = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                if is_named and is_plain and (outline := _outline(files.open(entry).read(limits.MB))):
                    author = folder.replace("-", " ").title()
                    icons[f"{name}-{folder}" if name in icons else name] = SetIcon(author, outline)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError):
        raise refusal("bad-icons", place, "this is not a ZIP file that cardgen can read", _WHERE) from None
    if not icons:
        raise refusal(
            "bad-icons", place, "this archive has no icons in folders named after their authors", _WHERE
        )
    write_files(
        settings_folder(), [Artifact("icons.json", json.dumps(icons, separators=(",", ":")).encode())]
    )
    return len(icons)


def _outline(svg: bytes) -> str:
    """Empty unless it is one shape in the set's square."""
    outlines = [it for it in _OUTLINE.findall(svg) if it != _SQUARE]
    return outlines[0].decode() if len(outlines) == 1 and b'viewBox="0 0 512 512"' in svg else ""
