"""A folder of card pictures, where file names give the order, the counts and the backs."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path

from cardgen.diagnostics import Diagnostic, Place, error, note, refusal, warning
from cardgen.loader.assets import deck_path, visible_files
from cardgen.loader.card_source import CardSource
from cardgen.loader.entry import Entry, Keys
from cardgen.loader.locating import DECK_SUFFIXES
from cardgen.loader.pictures.backs import Sides, sides_of
from cardgen.loader.pictures.names import natural_order, read_name
from cardgen.loader.pictures.sizes import is_landscape
from cardgen.loader.report import LoadReport
from cardgen.loader.settings import read_finish
from cardgen.model.values import Node, scalar
from cardgen.storage.deck_folder import PICTURE_SUFFIXES, Folder

_OTHER_PICTURES = (".gif", ".bmp", ".tif", ".tiff", ".avif", ".jfif", ".jxl", ".pdf")


def picture_entries(source: CardSource, kind: Keys, folder: Folder, report: LoadReport) -> list[Entry]:
    """`kind` has the keys that stand beside `cards`."""
    paths = _pictures(source.path, source.texts("skip"), folder, report)
    backs_folder = source.find("backs", folder)
    back_paths = _pictures(backs_folder, (), folder, report) if backs_folder else {}
    sides = sides_of(list(paths), list(back_paths)) if source.path.is_dir() else Sides(list(paths))
    paths |= back_paths
    if source.path.is_dir():
        _check_backs(sides, paths, source, report)
    if not sides.faces:
        message = f"the folder `{source.path.name}` has no pictures of cards"
        hint = "Put a PNG, JPEG, WebP, HEIC or SVG in it for each card."
        raise refusal("no-pictures", Place(source.path), message, hint)
    _check_twins(sides.faces, report)
    # With a template beside them, the pictures are the cards' art.
    role = "art" if "template" in kind else "template"
    common = sides.common[0] if sides.common and "back" not in kind else None
    finishes = dict.fromkeys(("template", "back"), read_finish(source.given))
    entries = []
    for face in sides.faces:
        name, place, back = read_name(face), Place(face), sides.backs.get(face)
        is_pair = back and read_name(back).key == name.key
        title = (name.card if is_pair and name.card else name.name).replace("_", " ").strip()
        own = {"title": Node(title, place), role: Node(paths[face], place)}
        if back := back or common:
            own["back"] = Node(paths[back], Place(back))
        if name.copies:
            own["count"] = Node(scalar(name.copies), place)
        landscape = role == "template" and is_landscape(face)
        entries.append(Entry(own, place, literal=True, landscape=landscape, finishes=finishes))
    return entries


def _pictures(path: Path, skip: Iterable[str], folder: Folder, report: LoadReport) -> dict[Path, str]:
    """Each picture in order, with its path as the deck would name it."""
    pictures = {}
    for file in sorted(visible_files(path, Place(path)), key=natural_order) if path.is_dir() else [path]:
        report.spend(20, Place(path))
        if any(file.name == pattern or fnmatchcase(file.name, pattern) for pattern in skip):
            continue
        if file.suffix.lower() in PICTURE_SUFFIXES:
            with report.part(loses_cards=True):
                pictures[file] = _printable(deck_path(file, Place(file), folder), file)
        elif problem := _left_out(file, path == folder.root):
            report.add(problem)
    return pictures


def _printable(path: str, file: Path) -> str:
    if not path.isprintable() and re.search("[\x00-\x1f\ud800-\udfff]", path):
        message = f"the file name {file.name!a} has a character that cannot be printed"
        raise refusal("control-character", Place(file.parent), message, "Rename the file.")
    return path


def _left_out(file: Path, at_top: bool) -> Diagnostic | None:
    """A warning for what is no picture, but looks as if it were meant to be printed."""
    name, suffix = f"`{file.name}`", file.suffix.lower()
    if suffix in _OTHER_PICTURES:
        one = f"{name} is left out, because a folder's {suffix} files are not read"
        many = f"{{}} are left out, because a folder's {suffix} files are not read"
        hint = "To print a PDF's cards, name that file." if suffix == ".pdf" else "Save as PNG or JPEG."
    elif suffix in DECK_SUFFIXES and at_top and file.stem != "deck":
        one = f"{name} is not read, because the pictures in this folder are the deck"
        many = "{} are not read, because the pictures in this folder are the deck"
        hint = "To use it, name that file instead of the folder."
    elif _holds_pictures(file):
        one = f"the pictures in {name} are left out, because it is a folder of its own"
        many = "the pictures in {} are left out, because they are folders of their own"
        hint = (
            "Make it a kind's `cards`, and name it under `skip` here, as in `cards: {file: ., skip: [more]}`."
        )
    else:
        return None
    return warning("file-skipped", Place(file), one, hint).or_several(name, many)


def _holds_pictures(path: Path) -> bool:
    try:
        return not path.is_symlink() and any(
            file.suffix.lower() in PICTURE_SUFFIXES for file in path.iterdir()
        )
    except OSError:
        return False


def _check_backs(sides: Sides, paths: dict[Path, str], source: CardSource, report: LoadReport) -> None:
    """Report the pictures that are named as backs and are the back of nothing, and take those out."""
    extra_common = {extra: first for first in sides.common[:1] for extra in sides.common[1:]}
    for second, first in (sides.doubled | extra_common).items():
        message = f"`{first.name}` and `{second.name}` are both the back of the same cards"
        problem = error("stray-back", Place(second), message, "Remove one of them.")
        report.add(
            problem.or_several(f"`{second.name}`", "{} are backs of cards that have one", "Remove them.")
        )
    for file in list(sides.faces):
        name, typed = read_name(file), f"`{file.name}`"
        fix = f'write `back: "{paths[file]}"` and `cards: {{file: "{source.name}", skip: ["{file.name}"]}}`'
        if name.is_marked_back:
            sides.faces.remove(file)
            message = f"{typed} is named as a back, but there is no card `{name.card}`"
            hint = f"If it is a card itself, put a space before `back`. If it is the back of all, {fix}."
            problem = error("stray-back", Place(file), message, hint)
            report.lose(problem.or_several(typed, "{} are named as backs, but there are no cards for them"))
        elif name.is_common_back:
            problem = note("stray-back", Place(file), f"{typed} prints as a card", f"If it is a back, {fix}.")
            report.add(problem.or_several(typed, "{} print as cards"))


def _check_twins(faces: list[Path], report: LoadReport) -> None:
    first: dict[str, Path] = {}
    for face in faces:
        if (other := first.setdefault(read_name(face).name.casefold(), face)) is not face:
            pair = f"`{other.name}` and `{face.name}`"
            message, hint = f"{pair} have one name, and both are printed", "Remove or rename one of them."
            problem = warning("repeated-picture", Place(face), message, hint)
            report.add(
                problem.or_several(f"`{face.name}`", "{} share their names with others, and all are printed")
            )
