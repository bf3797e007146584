"""The one way to write files. Each appears whole or not at all, and a failure keeps the old ones."""

from __future__ import annotations

import errno
import os
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from cardgen.diagnostics import DeckError, Place, refusal
from cardgen.model.sheets import Artifact
from cardgen.storage.drafts import Drafts

_DENIED = "Close it in any viewer that has it open. If the folder is read-only, choose another with `-o`."
_HINTS = {
    errno.ENOSPC: "Free some room on the disk.",
    errno.EDQUOT: "Free some room on the disk.",
    errno.EROFS: "Choose another folder with `-o`.",
    errno.EACCES: _DENIED,
    errno.EPERM: _DENIED,
}


_changed: ContextVar[list[Path]] = ContextVar("changed")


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
