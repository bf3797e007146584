"""Finding and loading pictures and icons, each file once."""

from __future__ import annotations

import base64
import binascii
import re
from collections.abc import Callable, Mapping, Set
from functools import cache
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from cardgen import bundled, limits
from cardgen.access import Folder, read_bytes
from cardgen.colors import BLACK, Color
from cardgen.diagnostics import DeckError, Place, refusal
from cardgen.drawing import Picture
from cardgen.model import Ref
from cardgen.picture_index import name_key, pictures_by_name
from cardgen.raster import Raster, TooManyPixels
from cardgen.render import inkscape, picture_problems
from cardgen.render.findings import Finding
from cardgen.render.lifting import Source
from cardgen.render.memory import NOT_FOUND, Files, Memo

Loaded = tuple[Picture, tuple[Finding, ...]]
_ICON = re.compile(r"\{([\w-]+)\}")
_SVG_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*<|\xff\xfe|\xfe\xff")


def decode_svg(data: bytes, file: Path) -> str:
    declared = re.match(rb"<\?xml[^>]{0,60}encoding=[\"']([\w-]+)", data)
    encoding = (
        "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else declared[1].decode() if declared else "utf-8"
    )
    try:
        return data.decode(encoding).removeprefix("\ufeff").replace("\r\n", "\n")
    except (UnicodeError, LookupError):
        message = f"`{file.name}` is not {encoding.upper()} text"
        raise refusal("bad-svg", Place(file), message, "Save it as UTF-8.") from None


class Pictures:
    def __init__(
        self,
        folder: Folder,
        icons: Mapping[str, Ref],
        compose: Callable[[Source], Loaded],
        files: Files,
    ) -> None:
        self.embedded: dict[str, str] = {}
        self._folder, self._icons, self._compose, self._files = folder, icons, compose, files
        self._named, self._loaded = Memo[Loaded](files), Memo[Loaded](files)
        self._contents = Memo[bytes](files)
        self._open: list[object] = []
        self._index: dict[str, list[str]] | None = None

    def forget(self, changed: Set[Path]) -> None:
        self._index = None
        for memo in (self._named, self._loaded, self._contents):
            memo.forget(changed)

    def find(self, name: str, base: Path, color: Color) -> Loaded:
        """What an `href` names. Raises DeckError."""

        def look_up() -> Loaded:
            if icon := _ICON.fullmatch(name):
                return self.load(self._icon_path(icon[1]), color)
            if name.startswith("data:") or name in self.embedded:
                return self._decode(name, base / "an embedded picture", color, lambda: self._data(name))
            return self.load(self._path(name, base), color)

        return self._named.get((name, base, color), look_up)

    def file(self, ref: Ref) -> Path:
        """The picture that the deck names as a face or an icon. Raises DeckError."""
        try:
            return self._folder.find(ref.text, ref.place, "picture")
        except DeckError as failure:
            raise self._not_found(failure, ref.text) from None

    def icon(self, name: str, color: Color) -> Picture:
        picture, findings = self.find(f"{{{name}}}", self._folder.root, color._replace(alpha=1.0))
        if errors := [found.diagnostic for found in findings if found.diagnostic.severity == "error"]:
            raise DeckError(*errors)
        return picture

    def has_icon(self, name: object) -> bool:
        return str(name) in self._icons or str(name) in _bundled_icons()

    def load(self, path: Path, color: Color = BLACK) -> Loaded:
        def read() -> bytes:
            self._files.watch(path)
            return read_bytes(path, None, limits.PICTURE_BYTES)

        return self._decode(path, path, color, read)

    def source(self, data: bytes, file: Path, color: Color = BLACK) -> Source:
        text = inkscape.keep_line_breaks(inkscape.set_aside_data(decode_svg(data, file), self.embedded))
        return Source(text, file, color=color, finished=True)

    def _decode(self, key: object, file: Path, color: Color, read: Callable[[], bytes]) -> Loaded:
        def data() -> bytes:
            """Whatever asks for them comes to depend on the file."""
            return self._contents.get(key, read)

        if not _SVG_START.match(data()):
            return self._loaded.get(key, lambda: (_raster(data(), file.name), ()))
        if key in self._open or len(self._open) >= limits.PICTURE_NESTING:
            message = f"`{file.name}` holds itself, or pictures more than {limits.PICTURE_NESTING} deep"
            raise refusal("limit", None, message, "Check the `<image>` elements in it.")
        tint = color if b"currentcolor" in data().lower() else BLACK
        self._open.append(key)
        try:
            return self._loaded.get((key, tint), lambda: self._compose(self.source(data(), file, tint)))
        finally:
            self._open.pop()

    def _path(self, name: str, base: Path) -> Path:
        """Beside the file that names it, else from the deck's folder. Editors write names as URLs."""
        bases = [base, self._folder.root] if self._folder.holds(base) else [self._folder.root]
        as_url = unquote(re.sub(r"^file://(?:/(?=[A-Za-z]:)|(?=/))", "", name))
        failures = []
        for spelling in dict.fromkeys((name, as_url)):
            for folder in dict.fromkeys(bases):
                try:
                    return self._folder.find(spelling, None, "picture", folder)
                except DeckError as failure:
                    failures.append(failure)
        best = next((f for f in failures if f.diagnostics[0].hint.startswith("Did")), failures[-1])
        raise self._not_found(best, name)

    def _not_found(self, failure: DeckError, name: str) -> DeckError:
        self._files.used.add(NOT_FOUND)
        if self._index is None:
            self._index = pictures_by_name(self._folder.root)
        elsewhere = self._index.get(name_key(name), [])
        return DeckError(picture_problems.not_found(failure.diagnostics[0], name, elsewhere))

    def _icon_path(self, name: str) -> Path:
        if ref := self._icons.get(name):
            return self.file(ref)
        if name in _bundled_icons():
            return bundled.ICONS / f"{name}.svg"
        raise DeckError(picture_problems.unknown_icon(name, [*self._icons, *_bundled_icons()]))

    def _data(self, name: str) -> bytes:
        head, _, body = self.embedded.get(name, name).partition(",")
        try:
            return base64.b64decode(unquote(body) + "==") if "base64" in head else unquote_to_bytes(body)
        except (binascii.Error, ValueError):
            return b""


@cache
def _bundled_icons() -> list[str]:
    return sorted(path.stem for path in bundled.ICONS.glob("*.svg"))


def _raster(data: bytes, name: str) -> Raster:
    try:
        return Raster.open(data)
    except TooManyPixels:
        raise DeckError(picture_problems.too_many_pixels(name)) from None
    except ValueError as cause:
        raise DeckError(picture_problems.unreadable(name, str(cause))) from None
