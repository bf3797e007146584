"""The one gate between what a deck names and the disk: nothing outside the deck's folder is read."""

from __future__ import annotations

import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, refusal
from cardgen.model.values import PICTURE_SUFFIXES
from cardgen.spelling import closest

YAML_SUFFIXES = (".yaml", ".yml")
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods", ".txt", ".json", ".jsonl", *YAML_SUFFIXES)

_URL = re.compile(r"[a-z][a-z0-9+.-]+://|//", re.IGNORECASE)
_SKIPPED_FOLDERS = ("output", "node_modules", "venv")
_HIDDEN = re.compile(r"\.(?!\d)|~\$|__MACOSX")


@dataclass(frozen=True, slots=True)
class Folder:
    """A deck's folder, and the others that the person running the command allows. All are resolved.

    `bases` are the folders of the decks that it extends, which supply the files that its own lacks.
    """

    root: Path
    allowed: tuple[Path, ...] = ()
    bases: tuple[Path, ...] = ()

    def holds(self, path: Path) -> bool:
        return any(path.is_relative_to(folder) for folder in (self.root, *self.allowed))

    def find(self, name: str, place: Place | None, what: str = "file", base: Path | None = None) -> Path:
        """The real path of a file or folder that the deck names, relative to `base` or the deck's folder.

        As on Windows and macOS, its capitals and the way that its accents are stored do not matter.
        """
        typed = name.strip().replace("\\", "/")
        if _URL.match(typed):
            raise refusal(
                "outside-deck",
                place,
                f"the {what} `{name}` is on the network, and a build fetches nothing",
                "Save it in the deck's folder, and name that file.",
            )
        try:
            path = Path(os.path.realpath((base or self.root) / typed))
            if self.holds(path) and not path.exists():
                path = self._as_on_disk(path, name, place)
            inside = self.holds(path)
            is_packed = inside and what == "picture" and workbook_around(path) is not None
            exists = inside and (path.is_file() or path.is_dir() or is_packed)
        except (OSError, ValueError):
            path, inside, exists = self.root / "?", True, False
        if not inside:
            raise refusal(
                "outside-deck",
                place,
                f"the {what} `{name}` is outside the deck's folder",
                "Copy it into the deck's folder, or run with `--allow FOLDER` if you trust this deck.",
            )
        if not exists:
            for other in self.bases if base in (None, self.root) else ():
                with suppress(DeckError):
                    return self.find(name, place, what, other)
            near = self._similar_name(path)
            hint = f"Did you mean `{near}`?" if near else "Paths start from the deck's folder."
            message = f"there is no {what} `{name}`"
            raise DeckError(Diagnostic(f"missing-{what}", "error", place, message, hint, suggestion=near))
        return path

    def _as_on_disk(self, path: Path, name: str, place: Place | None) -> Path:
        """Each step of a path in its own spelling. No folder outside is listed, whatever a link leads to."""
        found = next(folder for folder in path.parents if folder.exists())
        for step in path.relative_to(found).parts:
            names = os.listdir(found) if self.holds(found) and found.is_dir() else []  # noqa: PTH208
            wanted = _folded(step)
            alike = [step] if step in names else sorted(it for it in names if _folded(it) == wanted)
            if len(alike) > 1:
                raise refusal(
                    "ambiguous-file",
                    place,
                    f"`{name}` could mean `{alike[0]}` or `{alike[1]}`",
                    "Rename one of them: Windows and macOS cannot keep both in one folder.",
                )
            found = Path(os.path.realpath(found / (alike[0] if alike else step)))
        return found

    def _similar_name(self, missing: Path) -> str | None:
        try:
            names = [path.name for path in missing.parent.iterdir()] if self.holds(missing.parent) else []
        except OSError:
            names = []
        return closest(missing.name, sorted(names))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).lower()


def read_bytes(path: Path, place: Place | None, limit: int = limits.TEXT_FILE_BYTES) -> bytes:
    """Read a file that `Folder.find` gave, or that the user named on the command line."""
    try:
        if not path.is_file():
            if workbook := workbook_around(path):
                return _unpacked(workbook, path.relative_to(workbook).as_posix(), place, limit)
            raise refusal("unreadable-file", place, f"`{path.name}` is not a file", "Name a file here.")
        if path.stat().st_size > limit:
            raise refusal(
                "limit",
                place,
                f"`{path.name}` is larger than the limit of {limit // limits.MB} MB",
                "Make the file smaller.",
            )
        return path.read_bytes()
    except OSError as cause:
        raise refusal(
            "unreadable-file",
            place,
            f"cannot read `{path.name}`: {cause.strerror or cause}",
            "Check the file's permissions, and close any program that locks it.",
        ) from cause


def workbook_around(path: Path) -> Path | None:
    """The workbook that holds a picture such as `cards.xlsx/xl/media/image1.png`."""
    tables = (it for it in path.parents if it.suffix.lower() in TABLE_SUFFIXES)
    return next(filter(os.path.isfile, tables), None)


def _unpacked(workbook: Path, name: str, place: Place | None, limit: int) -> bytes:
    import zipfile
    import zlib

    limit = min(limit, limits.WORKBOOK_BYTES)
    try:
        with zipfile.ZipFile(workbook) as archive:
            info = archive.getinfo(name)
            if info.file_size > limit:
                message = f"`{workbook.name}/{name}` is larger than the limit of {limit // limits.MB} MB"
                raise refusal("limit", place, message, "Make the picture smaller.")
            if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("a compression that workbooks never use")
            with archive.open(info) as part:
                return part.read(info.file_size)
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError):
        message = f"the picture `{name}` in `{workbook.name}` is missing or damaged"
        raise refusal("unreadable-file", place, message, "Put it into the workbook again.") from None


def is_hidden(file: Path) -> bool:
    """What systems and editors leave in a folder, but not `.45 Revolver.png`."""
    return _HIDDEN.match(file.name) is not None


def pictures_by_folder(root: Path, must_be_whole: bool = False) -> dict[Path, list[Path]]:
    """The nearest folders come first. The search is bounded, since `root` may be someone's home folder."""
    found, waiting = {}, [root]
    for folder in waiting:
        with suppress(OSError):
            files = sorted(file for file in folder.iterdir() if not is_hidden(file))
            if pictures := [file for file in files if file.suffix.lower() in PICTURE_SUFFIXES]:
                found[folder] = pictures
            inner = (it for it in files if it.name not in _SKIPPED_FOLDERS and not it.is_symlink())
            waiting += [it for it in inner if it.is_dir()]
        if len(waiting) > limits.FOLDERS and must_be_whole:
            message = f"`{root.name}` holds more than the limit of {limits.FOLDERS} folders"
            raise refusal("limit", Place(root), message, "Name the folder that has the cards.")
        del waiting[limits.FOLDERS :]
    return found


def picture_folders(root: Path) -> list[Path]:
    """The folders inside `root` that hold pictures."""
    return [folder for folder in pictures_by_folder(root) if folder != root]


def pictures_by_name(root: Path) -> dict[str, list[str]]:
    """Map each picture's `picture_key` to its paths from `root`. A link that leads outside is left out."""
    root = root.resolve()
    index: dict[str, list[str]] = {}
    for pictures in pictures_by_folder(root).values():
        for path in pictures:
            if Path(os.path.realpath(path)).is_relative_to(root) and path.is_file():
                index.setdefault(picture_key(path.name), []).append(path.relative_to(root).as_posix())
    return index


def picture_key(name: str) -> str:
    """A picture's name without its folder, suffix and case: `Art\\Moth.PNG` and `moth` give `moth`."""
    file = name.strip().replace("\\", "/").rpartition("/")[2]
    file = unicodedata.normalize("NFC", file).lower()
    return file.rpartition(".")[0] if file.endswith(PICTURE_SUFFIXES) else file
