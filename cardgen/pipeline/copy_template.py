"""A built-in template and its parts, copied into a deck's folder."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

import jinja2
from jinja2 import meta

from cardgen import bundled
from cardgen.diagnostics import choices_hint, short_path, usage_error
from cardgen.loader import locate
from cardgen.model.sheets import Artifact
from cardgen.storage.output import write_files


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
