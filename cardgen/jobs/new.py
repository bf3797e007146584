"""Files to start from: a new deck's folder with its workflow, and a copy of a built-in template."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from itertools import chain, starmap
from pathlib import Path
from typing import NamedTuple

import jinja2
from jinja2 import meta

from cardgen import bundled, limits
from cardgen.diagnostics import DeckError, Place, choices_hint, listing, short_path, usage_error
from cardgen.jobs.deck_file import deck_file_for
from cardgen.jobs.printed import UNCONFIRMED
from cardgen.loader import is_deck_file, locate
from cardgen.loader.yaml.writing import spelled
from cardgen.model.sheets import Artifact
from cardgen.options.values import NO_OPTIONS, LoadOptions
from cardgen.storage.deck_folder import read_bytes
from cardgen.storage.output import write_files

_DECK = "deck.yaml"
_SCHEMA_HINT = "# yaml-language-server:"


def start_deck(
    folder: Path,
    original: str | None = None,
    options: LoadOptions = NO_OPTIONS,
    address: str = "",
    name: str = "",
    may_ask: bool = False,
) -> tuple[Path, ...]:
    """Write the starter deck, or one made from `original`: a bundled deck or a bare input.

    Its workflow installs cardgen from `address`. A `name` asks for the editor's plain starter. The other one,
    which shows rules and loops in its text, is named after its folder.
    """
    if os.path.isfile(folder):  # noqa: PTH113 (never raises)
        raise usage_error(f"`{short_path(folder)}` is a file", "Name a folder for the deck.")
    copies: dict[str, Path] = {}
    if original is not None and original not in bundled.deck_names():
        text, copies = deck_file_for(_bare_input(original), options, folder.resolve(), may_ask)
        files = {_DECK: text.encode()}
    elif options != NO_OPTIONS:
        message = "these flags say how to read an input, and `--from` names none"
        raise usage_error(message, "Add `--from` with a table, a list, a PDF or a folder of pictures.")
    elif original is not None:
        files = _bundled_files(original)
    else:
        files = {_DECK: _starter("plain.yaml", name) if name else _starter(_DECK, name_of(folder))}
    return _write_deck(folder, files, copies, address)


def _write_deck(
    folder: Path, files: dict[str, bytes], copies: dict[str, Path], address: str
) -> tuple[Path, ...]:
    """Write `files`, which has a `deck.yaml`, and the `copies`, with a schema and a workflow."""
    files = files | {_DECK: _with_schema_hint(files[_DECK])}
    files[bundled.SCHEMA.name] = bundled.SCHEMA.read_bytes()
    workflow = (bundled.STARTER / "workflow.yml").read_bytes()
    files[".github/workflows/cards.yml"] = workflow.replace(b"|| ''", f"|| '{address}'".encode())
    if not os.path.lexists(folder / ".gitignore"):
        files[".gitignore"] = f"/output/\n/{UNCONFIRMED}\n".encode()
    # A new `deck.yaml` would hide a `deck.yml`.
    if taken := [f"`{name}`" for name in (*files, *copies, "deck.yml") if os.path.lexists(folder / name)]:
        message = f"`{short_path(folder)}` already has {listing(taken, most=3)}"
        raise usage_error(message, "Name another folder. Nothing is ever overwritten.")
    copied = ((name, read_bytes(file, Place(file), limits.PDF_BYTES)) for name, file in copies.items())
    try:
        return write_files(folder, starmap(Artifact, chain(files.items(), copied)))
    except DeckError as failure:
        hint = "Name a folder that you can write in."
        raise DeckError(*(replace(item, hint=hint) for item in failure.diagnostics)) from None


def name_of(folder: Path) -> str:
    """A deck is named after its folder: `my-game` holds My Game."""
    words = re.findall(r"[^\W_]+(?:'\w+)?", Path(os.path.realpath(folder)).name)
    return " ".join(word[0].upper() + word[1:] for word in words) or "My Game"


def _starter(file: str, name: str) -> bytes:
    return (bundled.STARTER / file).read_bytes().replace(b"My Game", spelled(name, in_flow=False).encode(), 1)


def _bare_input(name: str) -> Path:
    if is_deck_file(source := locate(name)):
        raise usage_error(f"`{name}` has a deck file already", "To start from it, copy its folder.")
    return source


def _bundled_files(name: str) -> dict[str, bytes]:
    root = bundled.DECKS / name
    paths = sorted(path for path in root.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def _with_schema_hint(deck: bytes) -> bytes:
    lines = [
        line for line in deck.decode().removesuffix("\n").split("\n") if not line.startswith(_SCHEMA_HINT)
    ]
    return "\n".join([f"{_SCHEMA_HINT} $schema={bundled.SCHEMA.name}", *lines, ""]).encode()


class CopiedTemplate(NamedTuple):
    """`written` starts with the template. `kept` has the parts that the folder had already."""

    written: tuple[Path, ...]
    kept: tuple[Path, ...]


def copy_template(name: str, deck: str | None) -> CopiedTemplate:
    """Nothing is overwritten. Raises DeckError."""
    name, names = name.removesuffix(".svg"), bundled.template_names()
    if name not in names:
        raise usage_error(f"there is no built-in template `{name}`", choices_hint(name, names))
    folder, (template, *parts) = _folder_of(deck), _with_parts(f"{name}.svg")
    if os.path.lexists(folder / template):
        message = f"`{short_path(folder / template)}` is there already"
        raise usage_error(message, "Rename it first. Nothing is ever overwritten.")
    kept = [part for part in parts if os.path.lexists(folder / part)]
    new = [file for file in (template, *parts) if file not in kept]
    written = write_files(folder, (Artifact(file, (bundled.TEMPLATES / file).read_bytes()) for file in new))
    return CopiedTemplate(written, tuple(folder / part for part in kept))


def _folder_of(deck: str | None) -> Path:
    if deck is None or os.path.isdir(deck):  # noqa: PTH112 (never raises)
        return Path(deck or "").resolve()
    source = locate(deck)
    if not os.path.lexists(deck) and deck in bundled.deck_names():
        hint = f"Start a copy of your own with `cardgen new my-game --from {deck}`."
        raise usage_error(f"`{deck}` is a bundled deck, which cannot be changed", hint)
    return source if source.is_dir() else source.parent


def _with_parts(template: str) -> list[str]:
    files = [template]
    for file in files:
        tree = jinja2.Environment().parse((bundled.TEMPLATES / file).read_text(encoding="utf-8"))
        files += sorted({name for name in meta.find_referenced_templates(tree) if name} - set(files))
    return files
