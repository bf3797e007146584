"""Replacing a user's own files: each at once, and only if it still holds what was read."""

from __future__ import annotations

import errno
import os
import shutil
import stat
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from cardgen.diagnostics import Place, refusal
from cardgen.storage.drafts import Drafts

_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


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
