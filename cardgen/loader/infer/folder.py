"""The settings for a folder of pictures by itself."""

from __future__ import annotations

import filecmp
import math
import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import Choice, DeckError, Place, listing, question
from cardgen.loader.assets import visible_files
from cardgen.loader.card_source import CardSource
from cardgen.loader.expand.deck_lists import count_and_name, is_heading, name_key
from cardgen.loader.infer.result import Inferred
from cardgen.loader.pictures import is_skipped
from cardgen.loader.pictures.names import FRONTS, Sides, natural_order, read_name, sides_of, words_of
from cardgen.loader.report import LoadReport
from cardgen.loader.roles.profile import unused_name
from cardgen.loader.text_files import decode
from cardgen.loader.yaml.settings import Commented, Settings
from cardgen.pictures.files import proportions
from cardgen.storage.deck_folder import pictures_by_folder, read_bytes

_MOST_TEXT_FILES = 20
_FEW_CARDS = 5
_MOST_CHOICES = 8
_MAYBE_BACK = re.compile(r"dos|rear|(?:card[ _-]?)?cover(?:[\W_].*\d)?", re.IGNORECASE)
_NOT_CARDS = re.compile(r"_?(?:thumbs?|thumbnails?|favicons?|fonts)", re.IGNORECASE)
_MAYBE_NOT_CARDS = re.compile(r"_?(?:old|archive|backups?|unused|previews?|icons?)", re.IGNORECASE)
#: Folders with such names hold the same cards again, in another format or size.
_VERSION = re.compile(
    r"svg|png|jpe?g|webp|small|medium|large|(?:hi|high|lo|low)[ _-]?res|\dx|\d+ ?(?:dpi|px)", re.IGNORECASE
)


def folder_settings(bare: CardSource) -> Inferred:
    """A kind for each folder of faces."""
    root = bare.path
    pictures = {
        folder: files
        for folder, found in pictures_by_folder(root, must_be_whole=True).items()
        if not any(is_skipped(Path(part), bare) for part in folder.relative_to(root).parts)
        and (files := sorted((it for it in found if not is_skipped(it, bare)), key=natural_order))
    }
    left_out = _left_out(pictures, bare)
    back_folders = _unless_all(pictures, lambda it: it != root and _holds_backs(it, pictures[it]))
    folders = [it for it in pictures if it not in (*left_out, *back_folders)]
    found = {it: _Faces(it, pictures[it], bare) for it in folders}
    # Beside a folder called `fronts`, loose pictures may be a box or a cover.
    covers = [found[it.parent] for it in folders if it.name.casefold() in FRONTS and it.parent in found]
    if loose := [file for faces in covers for file in faces.faces]:
        message = (
            f"beside the fronts there {'is' if len(loose) == 1 else 'are'} {_paths(loose, root)}. Cards too?"
        )
        if not bare.reads("strays", question("stray-picture", Place(root), message), guess=False):
            left_out += loose
            for faces in covers:
                faces.faces = []
    with_faces = [faces for faces in found.values() if faces.faces] or list(found.values())[:1]
    kinds: Settings = {}
    decisions: list[str] = []
    for faces in with_faces:
        above = [found[it] for it in faces.folder.parents if it in found]
        near = {it: pictures[it] for it in back_folders if faces.folder.is_relative_to(it.parent)}
        parts = [part for part in faces.folder.relative_to(root).parts if part.casefold() not in FRONTS]
        name = " ".join(parts) if parts and len(with_faces) > 1 else "card"
        kinds[unused_name(name, kinds.keys())] = faces.settings(above, near, decisions)
    if len(kinds) > 1:
        decisions.insert(0, f"{_names(kinds)} are kinds")
    elif with_faces and with_faces[0].folder != root:
        decisions.insert(0, f"the cards are in `{with_faces[0].folder.relative_to(root).as_posix()}`")
    if unused := [*left_out, *(file for faces in found.values() for file in faces.left_out)]:
        decisions.append(f"{_paths(unused, root)} {'is' if len(unused) == 1 else 'are'} left out")
    is_folder_of_backs = any((root / name).is_dir() for name in bare.texts("backs"))
    return Inferred(
        {"kinds": kinds}, decisions, ("skip", "folders", *(() if is_folder_of_backs else ("backs",)))
    )


def _left_out(pictures: dict[Path, list[Path]], bare: CardSource) -> list[Path]:
    """The folders that hold no cards, or the same cards again."""
    root = bare.path

    def named(pattern: re.Pattern[str]) -> list[Path]:
        return _unless_all(pictures, lambda it: any(map(pattern.fullmatch, it.relative_to(root).parts)))

    versions = _other_versions(pictures)
    plain = [*named(_NOT_CARDS), *(it for it, is_same in versions.items() if is_same)]
    plain += (root / name for name in bare.texts("backs") if root / name in pictures)
    doubtful = [it for it in dict.fromkeys((*named(_MAYBE_NOT_CARDS), *versions)) if it not in plain]
    if not doubtful:
        return plain
    asked = question("file-skipped", Place(root), f"are the pictures in {_paths(doubtful, root)} cards too?")
    return plain if bare.reads("folders", asked, guess=False) else [*plain, *doubtful]


def _unless_all(folders: Collection[Path], test: Callable[[Path], bool]) -> list[Path]:
    """The folders that pass the test. If all do, they are the cards after all."""
    passed = list(filter(test, folders))
    return passed if len(passed) < len(folders) else []


def _holds_backs(folder: Path, files: list[Path]) -> bool:
    """`backs` and `spell_backs` do, but not `Back Alley` or `front and back`, unless their files say so."""
    name = read_name(folder)
    is_named = (
        name.key == ("double", "sided")
        or name.is_common_back
        or (name.is_back and name.joint is not None and FRONTS.isdisjoint(name.key))
    )
    return is_named or all(read_name(file).is_common_back for file in files)


class _Faces:
    """One folder's pictures: its faces, the back that they share, and the rest."""

    def __init__(self, folder: Path, files: list[Path], bare: CardSource) -> None:
        self.folder, self._bare, self._root = folder, bare, bare.path
        self._twins = _lesser_twins(files)
        self._files = [file for file in files if file not in self._twins]
        sides = sides_of(self._files)
        stated = [file for file in self._files if self._path(file).as_posix() in bare.texts("backs")]
        backs = _common_backs(sides) or stated or self._maybe_back(sides)
        self.back = self._one_of(backs)
        self._is_plain = self.back in sides.common
        copies = [
            it for it in sides.faces if self.back and it not in backs and filecmp.cmp(it, self.back, False)
        ]
        backs += copies if len(copies) < len(sides.faces) / 2 else []
        self.faces = [file for file in sides.faces if file not in backs]
        self.left_out = [file for file in backs if file != self.back]
        self._skipped = [file for file in backs if file != self.back or not self._is_plain]

    def settings(
        self, above: list[_Faces], back_folders: dict[Path, list[Path]], decisions: list[str]
    ) -> Settings:
        """`above` are the folders that hold this one, the nearest first."""
        source: Settings = {"file": self._path(self.folder)}
        kind: Settings = {"cards": source}
        inner = [it.name for it in visible_files(self.folder, Place(self.folder)) if it.is_dir()]
        skip = [*self._bare.texts("skip"), *(file.name for file in self._skipped), *inner]
        kept = {file.suffix for file in self._files}
        skip += dict.fromkeys(it.name if it.suffix in kept else f"*{it.suffix}" for it in self._twins)
        if skip:
            source["skip"] = Commented(list(skip), "these are not faces of this kind")
        if self._twins:
            decisions.append(
                f"{self._twins[0].suffix} files that are there in another format too are left out"
            )
        back = self.back or next((faces.back for faces in above if faces.back), None)
        nearest = max((len(folder.parts) for folder in back_folders), default=0)
        for folder, files in ((it, files) for it, files in back_folders.items() if len(it.parts) == nearest):
            are_several = len(files) > 1 or files[0].stem in {face.stem for face in self.faces}
            if are_several and set(sides_of(self._files, files).backs.values()) & set(files):
                source["backs"] = Commented(self._path(folder), "each face has the back of the same name")
                decisions.append(f"the backs are in `{self._path(folder).as_posix()}`")
            else:
                own = set(words_of(self.folder.name)) - FRONTS
                shared = {file: len(own & set(words_of(file.stem))) for file in files}
                back = self.back or self._one_of([it for it in files if shared[it] == max(shared.values())])
        if back and not self._is_plain:
            kind["back"] = Commented(self._path(back), "for each card without a back of its own")
            decisions.append(f"`{self._path(back).as_posix()}` is the back")
        return kind

    def _maybe_back(self, sides: Sides) -> list[Path]:
        """`dos` is French for the back, and Spanish for two."""
        likely = [it for it in sides.faces if _MAYBE_BACK.fullmatch(read_name(it).name)]
        if len(likely) != 1 or len(sides.faces) < 2 or sides.backs or "backs" in self._bare.given:
            return []
        name = self._path(likely[0]).as_posix()
        card, back = Choice("a card", {"backs": "none"}), Choice("the back of all", {"backs": name})
        self._bare.ask(question("stray-back", Place(likely[0]), f"what is `{name}`?", card, back))
        return likely

    def _one_of(self, backs: list[Path]) -> Path | None:
        """Asks if there are several, and `backs` names none of them."""
        by_name = {self._path(file).as_posix(): file for file in backs}
        stated = [by_name[name] for name in self._bare.texts("backs") if name in by_name]
        if len(backs) > 1 and not stated:
            choices = (Choice(name, {"backs": name}) for name in list(by_name)[:_MOST_CHOICES])
            self._bare.ask(question("stray-back", Place(backs[0].parent), "which is the back?", *choices))
        return next(iter(stated or backs), None)

    def _path(self, path: Path) -> Path:
        return path.relative_to(self._root)


def deck_list_in(root: Path) -> Path | None:
    """The one text file of the folder that is a deck list of its pictures."""
    texts = [it for it in visible_files(root, Place(root)) if it.suffix.lower() == ".txt"][:_MOST_TEXT_FILES]
    found = pictures_by_folder(root).values() if texts else ()
    known = {name_key(read_name(file).card) for files in found for file in files}
    lists = [file for file in texts if not file.is_symlink() and _is_deck_list(file, known)]
    return lists[0] if len(lists) == 1 else None


def _is_deck_list(file: Path, known: Collection[str]) -> bool:
    """All its lines give counts, and most name a picture."""
    try:
        text = decode(read_bytes(file, None, limits.RULEBOOK_BYTES), file, LoadReport())
    except DeckError:
        return False
    lines = [count_and_name(it) for it in map(str.strip, text.split("\n")) if it and not is_heading(it)]
    named = sum(name_key(name) in known for _, name in lines)
    return named > len(lines) / 2 and all(count is not None for count, _ in lines)


def _common_backs(sides: Sides) -> list[Path]:
    """The pictures that may be the back of all the others, the likeliest first."""
    names = {file: read_name(file) for file in (*sides.faces, *sides.backs.values())}
    backs = list(sides.common)
    # Where most cards have a back of their own, a back without a front has lost its card.
    if len(sides.backs) < len(sides.faces) / 2:
        backs += [file for file in sides.faces if names[file].is_common_back]
    # `back1` among many numbered faces is not the back of `1` alone.
    if len(sides.backs) == 1 and len(sides.faces) > _FEW_CARDS:
        backs += [it for it in sides.backs.values() if names[it].is_common_back and names[it].joint is None]
    if backs or sides.backs:
        return backs
    return [file for file, name in names.items() if name.is_marked_back]


def _lesser_twins(files: list[Path]) -> list[Path]:
    """Where most cards are there in two formats, all but the best of each."""
    versions: dict[str, list[Path]] = {}
    for file in files:
        versions.setdefault(file.stem, []).append(file)
    twins = [it for group in versions.values() if len(group) > 1 for it in group if it != _best_of(group)]
    return twins if len(twins) >= max(2, len(versions) / 2) else []


def _best_of(versions: list[Path]) -> Path:
    """An SVG is the sharpest, unless its shape shows that it holds a whole page with the card on it."""
    pixels = [file for file in versions if file.suffix.lower() != ".svg"] or versions
    best = max(pixels, key=lambda file: file.lstat().st_size)
    drawings = (file for file in versions if file not in pixels)
    return next((it for it in drawings if abs(proportions(it) - proportions(best)) < 0.005), best)


def _other_versions(pictures: dict[Path, list[Path]]) -> dict[Path, bool]:
    """Of folders such as `svg` and `png` side by side, all but the sharpest, and if each adds nothing."""
    versions: dict[Path, list[Path]] = {}
    for folder in pictures:
        if _VERSION.search(folder.name):
            versions.setdefault(folder.parent, []).append(folder)

    others = {}
    for group in versions.values():
        best = _best_of([pictures[folder][0] for folder in group]).parent
        by_stem = {file.stem: file for file in pictures[best]}
        for folder in group:
            shared = [file for file in pictures[folder] if file.stem in by_stem]
            if folder != best and len(shared) > len(pictures[folder]) / 2:
                is_alike = math.isclose(
                    proportions(shared[0]), proportions(by_stem[shared[0].stem]), rel_tol=0.01
                )
                others[folder] = is_alike and len(shared) == len(pictures[folder])
    return others


def _paths(paths: Iterable[Path], root: Path) -> str:
    return _names(it.relative_to(root).as_posix() for it in paths)


def _names(names: Iterable[str]) -> str:
    return listing((f"`{name}`" for name in names), most=4)
