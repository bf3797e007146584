"""A new deck's folder: the starter deck or a bundled one, with a schema for editors and a CI workflow."""

from __future__ import annotations

import json
import os
import re
from dataclasses import replace
from pathlib import Path

from cardgen import bundled
from cardgen.diagnostics import DeckError, choices_hint, listing, short_path
from cardgen.model import Artifact
from cardgen.pipeline.decks import usage_error
from cardgen.pipeline.output import write_files

_DECK = "deck.yaml"
_SCHEMA_HINT = "# yaml-language-server:"


def start_deck(folder: Path, original: str | None = None) -> tuple[Path, ...]:
    """Write the starter deck, or a copy of the bundled deck `original`. Raises DeckError."""
    if os.path.isfile(folder):  # noqa: PTH113 (never raises)
        raise usage_error(f"`{short_path(folder)}` is a file", "Name a folder for the deck.")
    files = {_DECK: _starter(folder)} if original is None else _bundled_files(original)
    files[_DECK] = _with_schema_hint(files[_DECK])
    files[bundled.SCHEMA.name] = bundled.SCHEMA.read_bytes()
    files[".github/workflows/cards.yml"] = (bundled.STARTER / "workflow.yml").read_bytes()
    # A new `deck.yaml` would hide a `deck.yml`.
    if taken := [f"`{name}`" for name in (*files, "deck.yml") if os.path.lexists(folder / name)]:
        message = f"`{short_path(folder)}` already has {listing(taken, most=3)}"
        raise usage_error(message, "Name another folder. Nothing is ever overwritten.")
    try:
        return write_files(folder, (Artifact(name, data) for name, data in files.items()))
    except DeckError as failure:
        hint = "Name a folder that you can write in."
        raise DeckError(*(replace(item, hint=hint) for item in failure.diagnostics)) from None


def _starter(folder: Path) -> bytes:
    """The deck is named after its folder: `my-game` holds My Game."""
    words = re.findall(r"[^\W_]+(?:'\w+)?", Path(os.path.realpath(folder)).name)
    name = " ".join(word[0].upper() + word[1:] for word in words) or "My Game"
    if not name[0].isalpha() or name.lower() in ("true", "false", "null"):
        name = json.dumps(name, ensure_ascii=False)
    return (bundled.STARTER / _DECK).read_bytes().replace(b"My Game", name.encode(), 1)


def _bundled_files(name: str) -> dict[str, bytes]:
    if name not in (names := bundled.deck_names()):
        raise usage_error(f"there is no bundled deck `{name}`", choices_hint(name, names))
    root = bundled.DECKS / name
    paths = sorted(path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def _with_schema_hint(deck: bytes) -> bytes:
    lines = [line for line in deck.decode().splitlines() if not line.startswith(_SCHEMA_HINT)]
    return "\n".join([f"{_SCHEMA_HINT} $schema={bundled.SCHEMA.name}", *lines, ""]).encode()
