"""A folder of finished card pictures, where file names give the order, the counts and the backs."""

from __future__ import annotations

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from cardgen.access import PICTURE_SUFFIXES, Folder
from cardgen.diagnostics import Place, error, refusal, warning
from cardgen.loader.assets import deck_path, visible_files
from cardgen.loader.entries import Entry, Keys
from cardgen.loader.picture_sizes import is_landscape
from cardgen.loader.report import Report
from cardgen.loader.sources import DECK_SUFFIXES
from cardgen.model import Node, scalar

#: `Fireball x3` or `Fireball (x3)`, but not the pixel size in `scan 750 x1050`.
_COUNT = re.compile(r"(?:[ _.-]| ?[\[(])[x×]([0-9]{1,3})[\])]?(?=$|[ _.\[(-])", re.IGNORECASE)
_SIDE = re.compile(r"(?:( - |[ _.-])| ?[\[(])(back|front|face)[\])]?$", re.IGNORECASE)
_SHARED_BACK = re.compile(r"_?(?:card[ _-]?)?back", re.IGNORECASE)
_OTHER_PICTURES = (".gif", ".bmp", ".tif", ".tiff", ".avif", ".jfif", ".jxl", ".pdf")


class _Picture(NamedTuple):
    """`name` is the file's stem without its count, and `card` is that without its side."""

    file: Path
    path: str
    name: str
    card: str
    side: str
    joint: str
    copies: str

    def node(self, text: str) -> Node:
        return Node(text, Place(self.file))


def picture_entries(path: Path, kind: Keys, folder: Folder, report: Report) -> list[Entry]:
    pictures = _pictures(path, folder, report)
    shared = [picture for picture in pictures if _SHARED_BACK.fullmatch(picture.name)]
    faces, backs = _paired(
        [picture for picture in pictures if not _SHARED_BACK.fullmatch(picture.name)], report
    )
    for extra in shared[1:]:
        _second_back(extra, shared[0], report)
    if not faces:
        message = f"the folder `{path.name}` has no pictures of cards"
        raise refusal(
            "no-pictures", Place(path), message, "Put a PNG, JPEG, WebP or SVG in it for each card."
        )
    # A kind with a template of its own draws the picture as its art.
    role = "art" if "template" in kind else "template"
    entries = []
    for face in faces:
        back = backs.get(face.card.casefold()) if face.side != "back" else None
        title = (face.card if back else face.name).replace("_", " ").strip()
        own = {"title": Node(title, Place(face.file)), role: face.node(face.path)}
        if back := back or (shared[0] if shared and "back" not in kind else None):
            own["back"] = back.node(back.path)
        if face.copies:
            own["count"] = Node(scalar(face.copies), Place(face.file))
        landscape = role == "template" and is_landscape(face.file)
        entries.append(Entry(own, Place(face.file), literal=True, landscape=landscape))
    return entries


def _pictures(path: Path, folder: Folder, report: Report) -> list[_Picture]:
    pictures = []
    for file in sorted(visible_files(path, Place(path)), key=_natural_order):
        report.spend(20, Place(path))
        suffix = file.suffix.lower()
        if suffix in PICTURE_SUFFIXES:
            with report.part(costly=True):
                pictures.append(_picture(file, deck_path(file, Place(file), folder)))
        elif suffix in _OTHER_PICTURES:
            message = f"`{file.name}` is left out, because cardgen does not read {suffix} files"
            report.add(warning("file-skipped", Place(file), message, "Save it as PNG, JPEG, WebP or SVG."))
        elif suffix in DECK_SUFFIXES and path == folder.root and file.stem != "deck":
            message = f"`{file.name}` is not read, because the pictures in this folder are the deck"
            report.add(
                warning(
                    "file-skipped", Place(file), message, "To use it, name that file instead of the folder."
                )
            )
        elif _holds_pictures(file):
            message = f"the pictures in `{file.name}` are left out, because it is a folder of its own"
            report.add(
                warning(
                    "file-skipped", Place(file), message, "Move them up, or make it a kind in a deck file."
                )
            )
    return pictures


def _holds_pictures(path: Path) -> bool:
    try:
        return not path.is_symlink() and any(
            file.suffix.lower() in PICTURE_SUFFIXES for file in path.iterdir()
        )
    except OSError:
        return False


def _natural_order(file: Path) -> tuple[list[int | str], str]:
    """`card 2` comes before `card 10`."""
    parts = re.split("([0-9]+)", unicodedata.normalize("NFKD", file.stem).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], file.name


def _picture(file: Path, path: str) -> _Picture:
    if not path.isprintable() and re.search("[\x00-\x1f\ud800-\udfff]", path):
        message = f"the file name {file.name!a} has a character that cannot be printed"
        raise refusal("control-character", Place(file.parent), message, "Rename the file.")
    name = unicodedata.normalize("NFC", file.stem)
    if count := _COUNT.search(name):
        name = (name[: count.start()] + name[count.end() :]).strip(" -")
    side = _SIDE.search(name)
    card, word, joint = (name[: side.start()], side[2].lower(), side[1] or "[") if side else (name, "", "")
    return _Picture(file, path, name, card, word, joint, count[1] if count else "")


def _paired(pictures: list[_Picture], report: Report) -> tuple[list[_Picture], dict[str, _Picture]]:
    """The faces, and each card's own back."""
    fronts = {picture.card.casefold(): picture for picture in pictures if picture.side != "back"}
    faces = []
    backs: dict[str, _Picture] = {}
    for picture in pictures:
        key, place = picture.card.casefold(), Place(picture.file)
        # `Fall Back` is a card's name, unless there is a `Fall Front`.
        in_words = picture.joint == " " and not (key in fronts and fronts[key].side)
        if picture.side != "back" or in_words:
            faces.append(picture)
        elif key not in fronts:
            message = f"`{picture.file.name}` is named as a back, but there is no card `{picture.card}`"
            hint = "For all cards, call it just `back`. If it is a card itself, put a space before `back`."
            report.lose(error("stray-back", place, message, hint))
        elif backs.setdefault(key, picture) is not picture:
            _second_back(picture, backs[key], report)
    _check_twins(faces, report)
    return faces, backs


def _check_twins(faces: list[_Picture], report: Report) -> None:
    first: dict[str, _Picture] = {}
    for face in faces:
        if (other := first.setdefault(face.name.casefold(), face)) is not face:
            message = f"`{other.file.name}` and `{face.file.name}` have one name, and both are printed"
            report.add(
                warning("repeated-picture", Place(face.file), message, "Remove or rename one of them.")
            )


def _second_back(picture: _Picture, first: _Picture, report: Report) -> None:
    message = f"`{first.file.name}` and `{picture.file.name}` are both the back of the same cards"
    report.add(error("stray-back", Place(picture.file), message, "Remove one of them."))
