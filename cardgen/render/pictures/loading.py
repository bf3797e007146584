"""Finding and loading pictures and icons, each file once."""

from __future__ import annotations

import base64
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from cardgen import bundled, limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, error, listing, refusal
from cardgen.model.colors import BLACK, Color
from cardgen.model.deck import Ref
from cardgen.model.drawing import Picture, Raster
from cardgen.model.findings import Finding
from cardgen.model.values import PICTURE_SUFFIXES, QR
from cardgen.pictures.files import open_picture, read_picture
from cardgen.pictures.qr import qr_svg
from cardgen.render.parsing import SvgSource
from cardgen.spelling import closest
from cardgen.storage.cache import Cache
from cardgen.storage.deck_folder import Folder, picture_key, pictures_by_name
from cardgen.storage.decoding import decode_xml
from cardgen.template.source import keep_line_breaks, set_aside_data

Loaded = tuple[Picture, tuple[Finding, ...]]
_ICON = re.compile(r"\{([\w-]+)\}")
_ART_FROM = (
    "For the art of a table, write `cards: {file: cards.csv, art_from: art}` in a deck file: it looks for "
    "each picture by name in all of the deck's folder, and a card without one gets no art. "
    "`cardgen new FOLDER --from INPUT` writes a deck file."
)
_PIXELS = tuple(suffix for suffix in PICTURE_SUFFIXES if suffix != ".svg")


def _content(path: Path) -> Raster | bytes:
    return read_picture(path)[0]


class Pictures:
    def __init__(
        self,
        folder: Folder,
        icons: Mapping[str, Ref],
        compose: Callable[[SvgSource], Loaded],
        cache: Cache,
    ) -> None:
        self.embedded: dict[str, str] = {}
        self._folder, self._icons, self._compose, self._cache = folder, icons, compose, cache
        self._bundled_icons = sorted(path.stem for path in bundled.ICONS.glob("*.svg"))
        self._open: list[object] = []
        self._met: set[tuple[str, Path]] = set()

    def find(self, name: str, base: Path, color: Color) -> Loaded:
        """What an `href` names. Raises DeckError."""

        def look_up() -> Loaded:
            icon = _ICON.fullmatch(name)
            code = self._icons[icon[1]].text if icon and icon[1] in self._icons else name
            if code.startswith(QR):
                return self._load(code, base / "a QR code", BLACK, lambda: qr_svg(code))
            if icon:
                return self.load(self._icon_path(icon[1]), color)
            if name.startswith("data:") or name in self.embedded:
                file = base / "an embedded picture"
                return self._load(name, file, color, lambda: open_picture(self._data(name), file.name)[0])
            return self.load(self._path(name, base), color)

        return self._cache.get(("href", name, base, color), look_up)

    def look_ahead(self, names: Iterable[tuple[str, Path]]) -> None:
        """Read together the pixel pictures that these `href`s name, each with the file that it is in."""
        paths = []
        for name, file in names:
            if name.lower().endswith(_PIXELS) and (name, file) not in self._met:
                self._met.add((name, file))
                with suppress(DeckError):  # It is told when the picture is drawn.
                    paths.append(self._path(name, file.parent))
        self._cache.prepare({("picture", path): (path, partial(_content, path)) for path in paths})

    def file(self, ref: Ref) -> Path:
        """The picture that the deck names as a face or an icon. Raises DeckError."""
        try:
            return self._cache.read(self._folder.find, ref.text, None, "picture")
        except DeckError as failure:
            raise self._not_found(failure, ref.text, ref.place) from None

    def icon(self, name: str, color: Color) -> Picture:
        picture, findings = self.find(f"{{{name}}}", self._folder.root, color._replace(alpha=1.0))
        if errors := [found.diagnostic for found in findings if found.diagnostic.severity == "error"]:
            raise DeckError(*errors)
        return picture

    def has_icon(self, name: object) -> bool:
        return str(name) in self._icons or str(name) in self._bundled_icons

    def load(self, path: Path, color: Color = BLACK) -> Loaded:
        def read() -> Raster | bytes:
            self._cache.watch(path)
            return _content(path)

        return self._load(path, path, color, read)

    def svg_text(self, data: bytes, file: Path) -> str:
        text = data.decode() if file.is_relative_to(bundled.TEMPLATES) else decode_xml(data, file)
        return keep_line_breaks(set_aside_data(text, self.embedded))

    def source(self, data: bytes, file: Path, color: Color = BLACK) -> SvgSource:
        return SvgSource(self.svg_text(data, file), file, color=color, finished=True)

    def _load(self, key: object, file: Path, color: Color, read: Callable[[], Raster | bytes]) -> Loaded:
        content = self._cache.get(("picture", key), read)
        if isinstance(content, Raster):
            return content, ()
        if key in self._open or len(self._open) >= limits.PICTURE_NESTING:
            message = f"`{file.name}` holds itself, or pictures more than {limits.PICTURE_NESTING} deep"
            raise refusal("limit", None, message, "Check the `<image>` elements in it.")
        tint = color if b"currentcolor" in content.lower() else BLACK

        def compose() -> Loaded:
            self._cache.get(("picture", key), read)  # So that the drawing, too, depends on the file.
            return self._compose(self.source(content, file, tint))

        self._open.append(key)
        try:
            return self._cache.get(("svg", key, tint), compose)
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
                    return self._cache.read(self._folder.find, spelling, None, "picture", folder)
                except DeckError as failure:
                    failures.append(failure)
        near_misses = (failure for failure in failures if failure.diagnostics[0].suggestion)
        raise self._not_found(next(near_misses, failures[-1]), name)

    def _not_found(self, failure: DeckError, name: str, place: Place | None = None) -> DeckError:
        elsewhere = self._cache.read(pictures_by_name, self._folder.root).get(picture_key(name), [])
        problem = replace(failure.diagnostics[0], place=place)
        return DeckError(not_found(problem, name, elsewhere))

    def _icon_path(self, name: str) -> Path:
        if ref := self._icons.get(name):
            return self.file(ref)
        if name in self._bundled_icons:
            return bundled.ICONS / f"{name}.svg"
        raise DeckError(unknown_icon(name, [*self._icons, *self._bundled_icons]))

    def _data(self, name: str) -> bytes:
        head, _, body = self.embedded.get(name, name).partition(",")
        try:
            return base64.b64decode(unquote(body) + "==") if "base64" in head else unquote_to_bytes(body)
        except ValueError:
            return b""


def not_found(problem: Diagnostic, name: str, elsewhere: Sequence[str]) -> Diagnostic:
    """`problem` is why the deck's folder does not give the picture. `elsewhere` has files of its name."""
    subject = f"`{name[:100]}`"
    if problem.code == "ambiguous-file":
        return problem
    if problem.code != "missing-picture":
        return problem.or_several(subject, "the pictures {} are not in the deck's folder")
    if elsewhere:
        files = listing((f"`{path}`" for path in elsewhere), most=3, joint="or")
        problem = replace(problem, hint=f"Did you mean {files}?")
        subject += f" (but there is `{elsewhere[0]}`)"
    return problem.or_several(subject, "these pictures are missing: {}", _ART_FROM)


def unknown_icon(name: str, known: Iterable[str]) -> Diagnostic:
    near = closest(name, known)
    hint = (
        f"Did you mean `{{{near}}}`?"
        if near
        else f"Add it to `icons:`. A field goes into a text as `${name}`."
    )
    problem = error("unknown-icon", None, f"there is no icon `{{{name}}}`", f"{hint} `\\{{` prints a brace.")
    return replace(problem, suggestion=near).or_several(
        f"`{{{name}}}`",
        "there are no icons {}",
        "Add them to `icons:`. To print a table's braces and stars as typed, write "
        "`cards: {file: cards.csv, markup: none}` in a deck file.",
    )
