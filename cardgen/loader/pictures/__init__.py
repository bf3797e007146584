"""A folder of card pictures, where file names give the order, the counts and the backs."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Set
from fnmatch import fnmatchcase
from pathlib import Path

from cardgen.diagnostics import Choice, Diagnostic, Place, error, listing, question, refusal, warning
from cardgen.loader.assets import deck_path, visible_files
from cardgen.loader.card_source import CardSource
from cardgen.loader.entry import Entry, Keys
from cardgen.loader.locating import DECK_SUFFIXES
from cardgen.loader.pictures.names import Sides, natural_order, read_name, sides_of
from cardgen.loader.report import LoadReport, key_place, mapping_of, text_of
from cardgen.loader.settings import read_finish
from cardgen.loader.tables.cells import in_cardgen_markup
from cardgen.model.values import PICTURE_SUFFIXES, Node, scalar
from cardgen.options.values import read_choice
from cardgen.pictures.files import proportions
from cardgen.storage.deck_folder import Folder, is_hidden
from cardgen.storage.processes import workers

#: Pictures that cardgen cannot read. Beside a picture of the same name, such a file is only its source.
_UNREADABLE = (".jxl", ".psd", ".xcf", ".kra", ".ai", ".eps", ".afphoto", ".dng", ".cr2", ".nef", ".arw")
#: A bleed changes a card's proportions by less than this.
_SAME_SHAPE = 0.035


def picture_entries(source: CardSource, kind: Keys, folder: Folder, report: LoadReport) -> list[Entry]:
    """`kind` has the keys that stand beside `cards`."""
    backs = None if source.text("backs") == "none" else source.find("backs", folder)
    stated = stated_sides(source, folder)
    paths = _pictures(source.path, source, backs, folder)
    back_paths = _pictures(backs, source, None, folder) if backs else {}
    is_one_back = backs is not None and backs.is_file()
    sides = sides_of(list(paths), [] if is_one_back else list(back_paths))
    if not source.path.is_dir():
        sides = Sides(list(paths))
    paths |= back_paths
    paths |= {file: deck_path(file, Place(file), folder) for file in stated}
    sides = sides.without(stated)
    if source.path.is_dir():
        _check_backs(sides, paths, source, report)
    faces = _without_twins(sides.faces, source)
    # With a template beside them, the pictures are the cards' art.
    role = "art" if "template" in kind else "template"
    fronts = [file for file, side in stated.items() if side == "front"]
    with workers.kept():
        shapes = {face: proportions(face) for face in (*faces, *fronts)} if role == "template" else {}
    faces = _without_strays({it: shapes[it] for it in faces}, source) if shapes else faces
    if fronts:
        faces = sorted([*faces, *fronts], key=lambda file: (file.parent.parts, natural_order(file)))
    if not faces:
        message = f"the folder `{source.path.name}` has no pictures of cards"
        hint = "Put a picture in it for each card, such as a PNG, a JPEG or an SVG."
        raise refusal("no-pictures", Place(source.path), message, hint)
    common = backs if is_one_back else next(iter(sides.common if "back" not in kind else ()), None)
    common = next((file for file, side in stated.items() if side == "back"), common)
    sides.backs |= {side: file for file, side in stated.items() if isinstance(side, Path)}
    finishes = dict.fromkeys(("template", "back"), read_finish(source.given))
    entries = []
    for face in faces:
        name, place, back = read_name(face), Place(face), sides.backs.get(face)
        is_pair = back and read_name(back).key == name.key
        title = (name.card if is_pair and name.card else name.name).replace("_", " ").strip()
        if role == "art":  # It prints, and a file's name has no markup.
            title = in_cardgen_markup(title, "none", place, source)
        own = {"title": Node(title, place), role: Node(paths[face], place)}
        if back := back or common:
            own["back"] = Node(paths[back], Place(back))
        if name.copies:
            own["count"] = Node(scalar(name.copies), place)
        landscape = shapes.get(face, 1) > 1.02
        entries.append(Entry(own, place, literal=True, landscape=landscape, finishes=finishes))
    return entries


def stated_sides(source: CardSource, folder: Folder) -> dict[Path, str | Path]:
    """What `sides` says of each picture: `front`, `back`, `none`, or the front that it is the back of."""
    hint = "Write it as `sides: {logo.png: none, cover.png: back, 2.png: 1.png}`."
    sides: dict[Path, str | Path] = {}
    base = source.path if source.path.is_dir() else source.path.parent
    given = mapping_of(source.given["sides"], "`sides`", hint) if "sides" in source.given else {}
    for name, node in given.items():
        file, side = folder.find(name, key_place(node), "picture", base), text_of(node, "a side")
        if side.lower().endswith(PICTURE_SUFFIXES):
            sides[file] = folder.find(side, node.place, "picture", base)
        else:
            sides[file] = read_choice("a side", side, node.place, ("front", "back", "none"))
        if sides[file] not in ("front", "none") and list(sides.values()).count(sides[file]) > 1:
            message = f"`{name}` is a second back for the same cards"
            raise refusal("stray-back", node.place, message, "Give one of the two the side `none`.")
    return sides


def _pictures(path: Path, source: CardSource, backs: Path | None, folder: Folder) -> dict[Path, str]:
    """Each picture in order, with its path as the deck would name it."""
    report = source.ask.report
    pictures = {}
    for file in _files(path, source, backs) if path.is_dir() else [path]:
        report.spend(20, Place(path))
        if file.suffix.lower() in PICTURE_SUFFIXES:
            with report.part(loses_cards=True):
                pictures[file] = _printable(deck_path(file, Place(file), folder), file)
        elif problem := _not_read(file, path == folder.root):
            report.add(problem)
    return pictures


def is_skipped(file: Path, source: CardSource) -> bool:
    return any(file.name == pattern or fnmatchcase(file.name, pattern) for pattern in source.texts("skip"))


def _files(path: Path, source: CardSource, backs: Path | None) -> list[Path]:
    """What a folder holds. Asks about the pictures in it that are out of reach."""
    files = [it for it in visible_files(path, Place(path)) if it != backs and not is_skipped(it, source)]
    stems = {file.stem for file in files if file.suffix.lower() in PICTURE_SUFFIXES}
    unreadable = [it for it in path.iterdir() if _is_unreadable(it, stems) and not is_skipped(it, source)]
    if unreadable:
        hint = "If not, download it from the cloud, take the dot off its name, or save it as PNG or JPEG."
        message = f"cardgen cannot read {_names(sorted(unreadable))}. Go on?"
        asked = question("file-skipped", Place(path), message, hint=hint)
        source.answer("unreadable", asked, {"skip": "yes, without"}, "skip")
    files.sort(key=natural_order)
    if inner := [it for it in files if _holds_pictures(it)]:
        asked = question(
            "file-skipped", Place(path), f"there are more pictures in {_names(inner)}. Are they cards?"
        )
        for folder in inner if source.reads("folders", asked, guess=False) else ():
            files += _files(folder, source, backs)
    return files


def _is_unreadable(file: Path, stems: Set[str]) -> bool:
    """iCloud leaves `.Moth.png.icloud` for a file that it has not downloaded. `._Moth.png` is no picture."""
    name = file.name.lower()
    if is_hidden(file):
        return name.removesuffix(".icloud").endswith(PICTURE_SUFFIXES) and not name.startswith(("._", "~$"))
    return name.endswith(_UNREADABLE) and file.stem not in stems


def _printable(path: str, file: Path) -> str:
    if not path.isprintable() and re.search("[\x00-\x1f\ud800-\udfff]", path):
        message = f"the file name {file.name!a} has a character that cannot be printed"
        raise refusal("control-character", Place(file.parent), message, "Rename the file.")
    return path


def _not_read(file: Path, at_top: bool) -> Diagnostic | None:
    """A warning for a file that could be a deck itself."""
    name, suffix = f"`{file.name}`", file.suffix.lower()
    if suffix != ".pdf" and not (suffix in DECK_SUFFIXES and at_top and file.stem != "deck"):
        return None
    why = "not read, because the pictures in this folder are the deck"
    problem = warning("file-skipped", Place(file), f"{name} is {why}", "To use it, name that file instead.")
    return problem.or_several(name, f"{{}} are {why}")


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
        elif name.is_common_back and "backs" not in source.given:
            card = Choice("a card", {"backs": "none"})
            back = Choice("the back of all", {"backs": paths[file]})
            source.ask(question("stray-back", Place(file), f"what is {typed}?", card, back))


def _without_twins(faces: list[Path], source: CardSource) -> list[Path]:
    first: dict[object, Path] = {}
    twins = [it for it in faces if first.setdefault((it.parent, read_name(it).name.casefold()), it) is not it]
    if not twins:
        return faces
    message = f"another picture has the same name as {_names(twins)}. Are both cards?"
    asked = question("repeated-picture", Place(twins[0]), message)
    return faces if source.reads("twins", asked) else list(first.values())


def _without_strays(shapes: dict[Path, float], source: CardSource) -> list[Path]:
    """Where at least half of the pictures have one shape, the others may be a logo or a screenshot."""
    upright = {face: min(shape, 1 / shape) for face, shape in shapes.items() if shape > 0}
    counts = Counter(round(shape, 2) for shape in upright.values())
    usual, alike = max(counts.items(), key=lambda item: item[1], default=(1, 0))
    strays = [face for face, shape in upright.items() if abs(shape / (usual or 1) - 1) > _SAME_SHAPE]
    if not strays or alike < max(2, len(shapes) / 2) or "picture-cropped" in source.ask.ignored:
        return list(shapes)
    has, are = ("has", "Is it a card") if len(strays) == 1 else ("have", "Are they cards")
    message = f"{_names(strays)} {has} another shape than the other pictures. {are}?"
    asked = question("stray-picture", Place(strays[0]), message)
    left_out = () if source.reads("strays", asked) else set(strays)
    return [face for face in shapes if face not in left_out]


def _names(files: Iterable[Path]) -> str:
    return listing((f"`{file.name}`" for file in files), most=4)
