"""The one way to write files. Each appears whole or not at all, and a failure keeps the old ones.

A run holds a lock file open in each folder that it writes in. The system lets go of it however the run ends,
so a draft whose lock is free belongs to nobody.
"""

from __future__ import annotations

import errno
import io
import os
import re
import shutil
import stat
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path
from typing import BinaryIO, NamedTuple

from cardgen.diagnostics import DeckError, Place, refusal
from cardgen.model.sheets import Artifact

_NAME = re.compile(r"(\.cardgen-[0-9a-f]{12})(-\d+)?\.tmp")
_DENIED = "Close it in any viewer that has it open. If the folder is read-only, choose another with `-o`."
_HINTS = {
    errno.ENOSPC: "Free some room on the disk.",
    errno.EDQUOT: "Free some room on the disk.",
    errno.EROFS: "Choose another folder with `-o`.",
    errno.EACCES: _DENIED,
    errno.EPERM: _DENIED,
}


_changed: ContextVar[list[Path]] = ContextVar("changed")
_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Drafts(ExitStack):
    """On leaving, it deletes the drafts that were not moved."""

    def __init__(self) -> None:
        super().__init__()
        self._run, self._numbers = f".cardgen-{os.urandom(6).hex()}", count()
        self._folders: set[Path] = set()

    def write(self, folder: Path, pieces: Iterable[bytes], durable: bool = False) -> Path:
        """A `durable` one is on the disk when this returns, since it will replace the only copy of a file."""
        if folder not in self._folders:
            folder.mkdir(parents=True, exist_ok=True)
            _clear_abandoned(folder)
            lock = self.enter_context(self._create(folder / f"{self._run}.tmp"))
            with suppress(OSError):  # Some network drives have no locks, and there nothing is cleared.
                _lock(lock)
            self._folders.add(folder)
        draft = folder / f"{self._run}-{next(self._numbers)}.tmp"
        with self._create(draft) as file:
            file.writelines(pieces)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        return draft

    def _create(self, path: Path) -> BinaryIO:
        self.callback(_delete, path)
        return path.open("xb")


def _clear_abandoned(folder: Path) -> None:
    for path in list(folder.glob(".cardgen-*.tmp")):
        if named := _NAME.fullmatch(path.name):
            with suppress(OSError):  # That run is still at work.
                if (lock := folder / f"{named[1]}.tmp").is_file():
                    with lock.open("rb") as file:
                        _lock(file)
                    lock.unlink()
                path.unlink()


def _lock(file: BinaryIO) -> None:
    """Raises OSError if another run has it. Windows needs no lock, since it deletes no open file."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _delete(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


@contextmanager
def noting_changes() -> Iterator[list[Path]]:
    """A list that gains each file as it is written or deleted, for a job that stops halfway to tell."""
    outer, changed = _changed.get([]), list[Path]()
    token = _changed.set(changed)
    try:
        yield changed
    finally:
        _changed.reset(token)
        outer += changed


def name_on_disk(name: str) -> str:
    """The same for names of one file on a disk that is blind to case, and to how an accent is encoded."""
    return unicodedata.normalize("NFD", name).casefold()


def write_files(root: Path, artifacts: Iterable[Artifact]) -> tuple[Path, ...]:
    """Write everything beside its place first, and only then move it there. Raises DeckError."""
    staged: list[tuple[Path, Path]] = []
    target, names = root, set[str]()
    with Drafts() as drafts:
        try:
            for artifact in artifacts:
                target = _inside(root, artifact.name)
                if (name := name_on_disk(artifact.name)) in names:
                    message = "two files would have this name"
                    raise refusal("cannot-write", Place(target), message, "Rename the deck's folder.")
                names.add(name)
                staged.append((drafts.write(target.parent, artifact.pieces()), target))
            # On Windows a viewer locks its file. Finding out now keeps the old files a matching set.
            for _, target in staged:
                if target.is_dir() or (os.name == "nt" and target.exists()):
                    target.open("r+b").close()
            for draft, target in staged:
                with _noted(target, once_gone=draft):
                    draft.replace(target)
        except OSError as cause:
            raise cannot_write(target, cause) from cause
    return tuple(target for _, target in staged)


@contextmanager
def _noted(path: Path, once_gone: Path) -> Iterator[None]:
    """Ctrl-C can land just before or just after a step, so the disk is asked whether it was taken."""
    was_there, changed = os.path.lexists(once_gone), _changed.get([])
    try:
        changed.append(path)
        yield
    finally:
        if not was_there or os.path.lexists(once_gone):
            changed.pop()


def remove_file(root: Path, name: str) -> bool:
    """Delete a file, and the folders under `root` that this leaves empty. False if it has to stay."""
    try:
        with _noted(root / name, once_gone=root / name):
            (root / name).unlink(missing_ok=True)
    except OSError:
        return False
    with suppress(OSError):
        for folder in Path(name).parents[:-1]:
            (root / folder).rmdir()
    return True


def cannot_write(path: Path, cause: OSError) -> DeckError:
    hint = _HINTS.get(cause.errno or 0, "Choose another folder with `-o`.")
    return refusal("cannot-write", Place(path), f"cannot write this file: {cause.strerror or cause}", hint)


def _inside(root: Path, name: str) -> Path:
    target = root / name
    if not Path(os.path.realpath(target.parent)).is_relative_to(os.path.realpath(root)):
        message = "this path leads out of the output folder"
        raise refusal(
            "cannot-write", Place(target), message, "Remove the link, or choose a folder with `-o`."
        )
    return target


class Rewrite(NamedTuple):
    """A file's bytes. None means that there is no such file."""

    before: bytes | None
    after: bytes | None


def rewrite_files(root: Path, files: Mapping[Path, Rewrite]) -> None:
    """Raises DeckError before any file is replaced, if one has changed or cannot be written."""
    path = root
    with Drafts() as drafts:
        try:
            staged: dict[Path, Path] = {}
            for path, (before, after) in files.items():
                _require_writable(root, path)
                if after is not None:
                    staged[path] = drafts.write(path.parent, [after], durable=True)
                if after is not None and before is not None and path.exists():
                    shutil.copymode(path, staged[path])
            for path, (before, _) in files.items():
                if (path.read_bytes() if path.exists() else None) != before:
                    message = f"`{path.name}` was changed elsewhere meanwhile"
                    raise refusal("edit-conflict", Place(path), message, "Nothing was overwritten.")
            for path in files:
                if path in staged:
                    staged[path].replace(path)
                else:
                    path.unlink(missing_ok=True)
        except OSError as cause:
            hint = "Close it in the program that has it open, and see that it is not read-only."
            hint = "Free some room on the disk." if cause.errno in _FULL else hint
            message = f"cannot save `{path.name}`: {cause.strerror or cause}"
            raise refusal("cannot-write", Place(path), message, hint) from cause


def _require_writable(root: Path, path: Path) -> None:
    if not path.is_relative_to(root) or Path(os.path.realpath(path)) != path:
        message = f"`{path.name}` lies outside the deck's folder, or behind a link"
        raise refusal("cannot-write", Place(path), message, "Put a plain file or folder in the link's place.")
    if path.exists():
        # A read-only file could be replaced all the same. On Windows, a spreadsheet program locks its file.
        if not path.stat().st_mode & stat.S_IWUSR:
            raise PermissionError(errno.EACCES, "it is read-only")
        if os.name == "nt":
            path.open("r+b").close()


def zipped(files: Iterable[Artifact]) -> bytes:
    """Pictures and PDFs are packed already. No file carries a date, so the same deck gives the same ZIP."""
    import zipfile

    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for file in files:
            entry = zipfile.ZipInfo(file.name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # As on Unix, whatever this is.
            is_packed = file.name.endswith((".png", ".jpg", ".pdf"))
            archive.writestr(entry, file.data, zipfile.ZIP_STORED if is_packed else zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
