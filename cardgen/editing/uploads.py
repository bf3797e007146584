"""Files that are given to the editor: where a picture goes, and what deck some dropped files make."""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path, PurePosixPath, PureWindowsPath

from lxml import etree

from cardgen import limits
from cardgen.diagnostics import listing, refusal, usage_error
from cardgen.loader.card_source import form_of
from cardgen.loader.locating import DECK_FILES, DECK_SUFFIXES, is_deck_file
from cardgen.model.sheets import Artifact
from cardgen.model.values import PICTURE_SUFFIXES
from cardgen.pictures.files import decode_picture, is_heic, proportions
from cardgen.render import svg
from cardgen.storage.deck_folder import pictures_by_folder, read_bytes
from cardgen.storage.names import numbered, safe_id
from cardgen.storage.output import write_files
from cardgen.text.font_files import SUFFIXES as FONT_SUFFIXES
from cardgen.text.font_files import read_font_file

_FOLDER = "art"
_SUFFIXES = {"JPEG": ".jpg", "JPEG2000": ".jp2"}
_UNSAFE = re.compile(r'[<>:"/\\|?*]|^\.')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)
_NAME_BYTES = 120
#: The short side over the long one: tarot, bridge, and poker with or without bleed.
#: The shapes of cameras lie between them: 9:16, 2:3 and 3:4.
_CARD_SHAPES = ((0.572, 0.605), (0.635, 0.655), (0.68, 0.742))
_WHAT_TO_DROP = "Drop a spreadsheet (.xlsx, .ods or .csv), a PDF, or pictures (PNG, JPEG, WebP, HEIC or SVG)."


def place_for(root: Path, name: str, data: bytes) -> Path:
    """A free path, or one that holds this very picture. Raises DeckError if it is no picture."""
    stem = safe_id(PureWindowsPath(name).stem.strip() or "picture")
    suffix = _suffix(name, data)
    return _free(root / _FOLDER, stem, suffix, data)


def place_for_font(root: Path, name: str, data: bytes) -> Path:
    """Raises DeckError if it is no font."""
    given = PureWindowsPath(safe_name(PureWindowsPath(name).name))
    with tempfile.TemporaryDirectory(prefix="cardgen-") as scratch:
        read_font_file(write_files(Path(scratch), [Artifact(given.name, data)])[0], None)
    suffix = given.suffix.lower() if given.suffix.lower() in FONT_SUFFIXES else ".ttf"
    return _free(root / "fonts", safe_id(given.stem), suffix, data)


def _free(folder: Path, stem: str, suffix: str, data: bytes) -> Path:
    paths = (folder / f"{name}{suffix}" for name in numbered(stem))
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


def stem_for(game: str) -> str:
    """The name of a game's folder and downloads. It is short, since Windows allows a path 260 characters."""
    return safe_name("-".join(re.findall(r"[\w'.]+", game.lower()))[:40].strip(".-") or "my-game")


def safe_name(name: str) -> str:
    """A name that every system can give to a file. It keeps what it can, since a table may refer to it."""
    name = "".join(char if char.isprintable() else " " for char in name).strip().rstrip(". ")
    path = PurePosixPath(_UNSAFE.sub("_", name) or "_")
    name = path.stem.encode()[:_NAME_BYTES].decode(errors="ignore").rstrip() + path.suffix[:12]
    return f"_{name}" if _DEVICE.match(name) else name


def save(files: Sequence[tuple[str, bytes]], scratch: Path) -> Path:
    """Put the files in an empty folder. Gives the table or PDF among them, or else their folder."""
    if len(files) > limits.DROPPED_FILES:
        raise refusal("limit", None, f"these are more than {limits.DROPPED_FILES:,} files", "Drop fewer.")
    paths = [[*map(safe_name, name.split("/")[-limits.NESTING :])] for name, _ in files]
    if any(path[-1] in DECK_FILES for path in paths):
        raise usage_error(
            "this is a deck already", "Move its folder beside your other decks, and it is listed here."
        )
    if len({path[0] for path in paths}) != 1 or any(len(path) == 1 for path in paths):
        paths = [["my-cards", *path] for path in paths]
    named: dict[str, Artifact] = {}
    for parts, (_, data) in zip(paths, files, strict=True):
        path = PurePosixPath(*parts)
        names = (str(path.with_stem(stem)) for stem in numbered(path.stem, " "))
        name = next(it for it in names if it.casefold() not in named)
        named[name.casefold()] = Artifact(name, data)
    saved = write_files(scratch, named.values())
    return _source(saved) or scratch / paths[0][0]


def _source(files: Sequence[Path]) -> Path | None:
    """Beside a spreadsheet, pictures are its art. Beside pictures, a text or a PDF is something else."""
    pictures = [it for it in files if it.suffix.lower() in PICTURE_SUFFIXES]
    others = [it for it in files if it not in pictures and form_of(it) and not is_deck_file(it)]
    sources = [it for it in others if it.suffix.lower() in DECK_SUFFIXES] or ([] if pictures else others)
    if len(sources) > 1:
        names = listing((f"`{it.name}`" for it in sources), most=3)
        raise usage_error(f"{names} would each be a deck", "Drop one of them.")
    if not sources and not pictures:
        names = listing((f"`{it.name}`" for it in files), most=3) if files else "an empty folder"
        raise refusal("no-deck", None, f"cardgen cannot make cards from {names}", _WHAT_TO_DROP)
    return next(iter(sources), None)


def are_finished_cards(folder: Path) -> bool:
    """Whether most of its pictures have a card's shape. Raises DeckError if none is a picture after all."""
    files = [file for found in pictures_by_folder(folder).values() for file in found]
    if not (shapes := [min(it, 1 / it) for it in map(proportions, files) if it > 0]) and files:
        _suffix(files[0].name, read_bytes(files[0], None, limits.PICTURE_BYTES))
    return sum(low <= it <= high for it in shapes for low, high in _CARD_SHAPES) > len(shapes) / 2
