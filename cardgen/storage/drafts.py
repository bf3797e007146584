"""Hidden files that are not yet in their place, and clearing away those that a killed run left.

A run holds a lock file open in each folder that it writes in. The system lets go of it however the run ends,
so a draft whose lock is free belongs to nobody.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

_NAME = re.compile(r"(\.cardgen-[0-9a-f]{12})(-\d+)?\.tmp")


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
