"""An export's folder remembers what cardgen wrote there, so that the next export clears away only that.

A file counts as cardgen's while it has the content that the manifest records. The manifest is not trusted
any further: it can name only plain files inside its own folder.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path, PurePosixPath

from cardgen import limits
from cardgen.diagnostics import Diagnostic, Place, listing, note
from cardgen.model.sheets import Artifact
from cardgen.storage.output import cannot_write, remove_file, write_files

MANIFEST = ".cardgen-export.json"
FORMAT = 1
#: Where a file of the user's goes when the export needs its name.
KEPT = "kept"
_UNSAFE = re.compile(r"[\\\0]|^[A-Za-z]:/|(?:^|/)\.{0,2}(?:/|$)")


class ExportFolder:
    """The folder `inside` of `root`. After `update`, `notes` tells what was left alone or set aside."""

    def __init__(self, root: Path, inside: str) -> None:
        self._root, self._inside, self.path = root, inside, root / inside
        self.notes: list[Diagnostic] = []
        #: How the last export was narrowed, and the digest of each file that cardgen has here.
        self.scope, self.files = self._read()
        self._now: dict[str, str] = {}
        self._set_aside: dict[str, str] = {}

    def update(
        self, artifacts: Iterable[Artifact], scope: str = "", keep_others: bool = False
    ) -> tuple[Path, ...]:
        """Write the files, and delete cardgen's earlier ones unless `keep_others`. Raises DeckError."""
        self._write(self._recorded(artifacts))
        written = tuple(self.path / name for name in self._now)
        self._sweep(keep_others)
        self.scope, self.files = scope, self._now
        record = {"format": FORMAT, "scope": scope, "files": dict(sorted(self._now.items()))}
        self._write([Artifact(MANIFEST, (json.dumps(record, indent=1) + "\n").encode())])
        if self._set_aside:
            message = (
                f"{_names(self._set_aside)} had changed since cardgen wrote there, or came from elsewhere"
            )
            self._note("export-kept", message, f"What stood there is now {_names(self._set_aside.values())}.")
        return written

    def _write(self, artifacts: Iterable[Artifact]) -> None:
        write_files(self._root, (replace(it, name=f"{self._inside}/{it.name}") for it in artifacts))

    def _read(self) -> tuple[str, dict[str, str]]:
        path = self.path / MANIFEST
        if not os.path.lexists(path):
            return "", {}
        try:
            if path.is_file() and path.stat().st_size <= limits.TEXT_FILE_BYTES:
                match json.loads(path.read_bytes()):
                    case {"format": version, "files": dict(files), **more} if version == FORMAT:
                        if _sound(files):
                            return str(more.get("scope", "")), files
        except (OSError, ValueError, RecursionError):
            pass
        message = f"`{MANIFEST}` was damaged, or is from a newer cardgen, so no earlier file was deleted"
        self._note(
            "export-manifest", message, "To be rid of old pictures, delete the folder and export again."
        )
        return "", {}

    def _recorded(self, artifacts: Iterable[Artifact]) -> Iterator[Artifact]:
        """The artifacts, and a copy of each file that one would overwrite and that is not cardgen's."""
        ours = set(self.files.values())
        for artifact in artifacts:
            name = artifact.name
            found = self._digest(name)
            if found and found not in ours and found != hashlib.sha256(artifact.data).hexdigest():
                yield self._copy(name)
            yield Artifact(name, partial(self._noting_digest, artifact))

    def _noting_digest(self, artifact: Artifact) -> Iterator[bytes]:
        digest = hashlib.sha256()
        for piece in artifact.pieces():
            digest.update(piece)
            yield piece
        self._now[artifact.name] = digest.hexdigest()

    def _copy(self, name: str) -> Artifact:
        first = PurePosixPath(KEPT, name)
        places = (first.with_stem(f"{first.stem}~{n}") if n > 1 else first for n in count(1))
        self._set_aside[name] = str(next(it for it in places if not os.path.lexists(self.path / it)))
        try:
            return Artifact(self._set_aside[name], (self.path / name).read_bytes())
        except OSError as cause:
            raise cannot_write(self.path / name, cause) from cause

    def _sweep(self, keep_others: bool) -> None:
        fresh, changed, stuck = {name.casefold(): name for name in self._now}, [], []
        for name, digest in self.files.items():
            if name in self._now or not _direct(self.path, name) or not (found := self._digest(name)):
                continue
            # On a case-blind disk, `Ace.png` is the `ace.png` that was just written.
            if name.casefold() in fresh and (self.path / name).samefile(self.path / fresh[name.casefold()]):
                continue
            if keep_others:
                self._now[name] = digest
            elif found != digest:
                changed.append(name)
            elif not remove_file(self.path, name):
                self._now[name] = digest
                stuck.append(name)
        if changed:
            message = f"the export no longer has {_names(changed)}, but what was changed by hand stays"
            self._note("export-kept", message, "Delete it yourself if you do not need it.")
        if stuck:
            message = f"the export no longer has {_names(stuck)}, which could not be deleted"
            self._note("export-stale", message, "Close any program that has it open, and export again.")

    def _digest(self, name: str) -> str | None:
        """None unless it is a plain file."""
        path = self.path / name
        try:
            if not path.is_file() or path.is_symlink():
                return None
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
        except (OSError, ValueError):
            return "unreadable" if os.path.lexists(path) else None

    def _note(self, code: str, message: str, hint: str) -> None:
        self.notes.append(note(code, Place(self.path), message, hint))


def _sound(files: dict[str, object]) -> bool:
    return all(isinstance(digest, str) and not _UNSAFE.search(name) for name, digest in files.items())


def _direct(folder: Path, name: str) -> bool:
    """Whether the name lies in the folder, with no link on the way."""
    try:
        root, real = Path(os.path.realpath(folder)), Path(os.path.realpath(folder / name))
    except (OSError, ValueError):
        return False
    return real == root / name and real.is_relative_to(root)


def _names(names: Iterable[str]) -> str:
    return listing((f"`{name}`" for name in names), most=3)
