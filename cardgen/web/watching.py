"""Notices saved files. Only this module knows watchfiles."""

from __future__ import annotations

import os
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

import watchfiles

from cardgen.diagnostics import Diagnostic, note, short_path
from cardgen.storage.cache import file_version

#: Linux pays for each folder that is watched, and a lone table may lie in someone's home folder.
MOST_FOLDERS = 2000
#: A save is taken as complete after this many milliseconds without another write.
_QUIET = 10
_LONGEST_BURST = 300
_HEARTBEAT = 250
#: Editors' drafts and locks, and what a download leaves in the folder.
_NOISE = re.compile(
    r"(^|[\\/])(\.git|\.hg|\.svn|\.idea|__pycache__|node_modules)([\\/]|$)|(^|[\\/])(~\$|\.~lock|\.#)"
    r"|(~|\.sw[a-px]|\.tmp|\.log|\.part|\.crdownload|\.DS_Store)$"
)


def watch(
    folders: Sequence[Path],
    files: Sequence[Path],
    changed: Callable[[], None],
    tell: Callable[[Diagnostic], None],
    stop: threading.Event,
) -> None:
    """Call `changed` after each save, and whenever watching begins, since a save may have come before.

    Folders are watched and not files, so that it makes no difference how an editor replaces one.
    The few `files` that lie elsewhere are polled, since their folders may not exist yet.
    """
    polling = None
    while not stop.is_set():
        try:
            for _ in _changes(folders, polling, tell, stop, files):
                changed()
        except (OSError, RuntimeError) as cause:
            # A folder that went missing is looked for again. Else the system has no watches to spare.
            if not isinstance(cause, FileNotFoundError):
                polling = True
            changed()
            stop.wait(_HEARTBEAT / 1000)


def _changes(
    folders: Sequence[Path],
    polling: bool | None,
    tell: Callable[[Diagnostic], None],
    stop: threading.Event,
    files: Sequence[Path],
) -> Iterator[None]:
    """Ends when one of the folders is itself removed or replaced, which leaves its watch deaf."""
    identities = [*map(_identity, folders)]
    present = [folder for folder, identity in zip(folders, identities, strict=True) if identity]
    nearest = [*islice(_outwards(present), MOST_FOLDERS + 1)]
    if crowded := len(nearest) > MOST_FOLDERS:
        message = f"`{short_path(folders[0])}` holds so many folders that only the nearest are watched"
        tell(note("crowded-folder", None, message, "Give the deck a folder of its own."))
    batches = watchfiles.watch(
        *(nearest[: MOST_FOLDERS // 10] if crowded else present),
        watch_filter=lambda _, path: is_edit(path, present),
        debounce=_LONGEST_BURST,
        step=_QUIET,
        stop_event=stop,
        rust_timeout=_HEARTBEAT,
        yield_on_timeout=True,
        force_polling=polling,
        recursive=not crowded,
        ignore_permission_denied=True,
    )
    names = {str(folder) for folder in present}
    versions = None
    for batch in batches:
        earlier, versions = versions, [*map(file_version, files)]
        if batch or versions != earlier:
            yield
        # A new folder can get the number of the one that it replaces.
        removed = any(change == watchfiles.Change.deleted and path in names for change, path in batch)
        if removed or identities != [*map(_identity, folders)]:
            return


def is_edit(path: str, folders: Sequence[Path]) -> bool:
    return not all(_NOISE.search(path.removeprefix(str(folder))) for folder in folders)


def _identity(folder: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = folder.stat()
        return status.st_dev, status.st_ino
    return None


def _outwards(folders: Sequence[Path]) -> Iterator[Path]:
    """The folders and all those in them, the nearest first, and the hidden ones last among those."""
    found = list(folders)
    for folder in found:
        yield folder
        with suppress(OSError), os.scandir(folder) as entries:
            inner = [Path(entry.path) for entry in entries if entry.is_dir(follow_symlinks=False)]
            found += sorted(inner, key=lambda path: (path.name.startswith("."), path.name))
