"""From a `DECK` argument to the file or folder that is the deck."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from cardgen import bundled
from cardgen.diagnostics import DeckError, Place, listing, refusal
from cardgen.loader.assets import visible_files
from cardgen.loader.card_source import form_of
from cardgen.loader.settings import DECK_KEYS
from cardgen.model.values import PICTURE_SUFFIXES
from cardgen.options.values import LoadOptions
from cardgen.spelling import closest
from cardgen.storage.cache import file_version
from cardgen.storage.deck_folder import TABLE_SUFFIXES, YAML_SUFFIXES, Folder, picture_folders, read_bytes

DECK_FILES = ("deck.yaml", "deck.yml")
#: Files that are likely to be a deck. Most text, JSON and PDF files in a folder are something else.
DECK_SUFFIXES = (".yaml", ".yml", ".csv", ".tsv", ".xlsx", ".ods")
_ART_FOLDER = re.compile(
    r"(?:art(?:work)?|assets?|icons?|images?|imgs?|media|pics|pictures|templates?)$", re.IGNORECASE
)
_CONTENT = re.compile(r"^(?!---|%)( *)([^\s#].*)", re.MULTILINE)
_LIST = re.compile(r"-(?: |$)|\[")
_MOST_SLIPS = 50


def locate(name: str | Path) -> Path:
    """The resolved source of a deck. A path comes before a bundled deck of the same name."""
    try:
        return _locate(Path(os.path.expanduser(name)), str(name))  # noqa: PTH111 (Path's raises for `~x`)
    except (OSError, ValueError) as cause:
        message = f"cannot open `{name}`: {getattr(cause, 'strerror', None) or cause}"
        raise _no_deck(message, "Check the path and its permissions.") from cause


def _locate(path: Path, name: str) -> Path:
    if path.is_file():
        if form_of(path) is None:
            kinds = listing((*TABLE_SUFFIXES, ".pdf"), most=10, joint="or")
            hint = f"Name a {kinds} file, or a folder of pictures."
            raise _no_deck(f"`{name}` is not a deck", hint)
        return path.resolve()
    if path.is_dir():
        if found := _deck_file(path):
            return found
        files = visible_files(path, Place(path))
        others = [f"`{file}`" for file in files if _is_deck(file)]
        if any(file.suffix.lower() in PICTURE_SUFFIXES for file in files):
            return path.resolve()
        if name not in bundled.deck_names():
            # Beside a table, a folder called `images` holds its art and not finished cards.
            if any(not (others and _ART_FOLDER.search(inner.name)) for inner in picture_folders(path)):
                return path.resolve()
            others = others or [f"`{file}`" for file in files if file.is_file() and form_of(file)]
            hint = f"Did you mean {listing(others, joint='or')}?" if others else _bundled_hint()
            raise _no_deck(f"the folder `{name}` has no `deck.yaml` and no pictures", hint)
    if name in bundled.deck_names():
        return bundled.DECKS / name / "deck.yaml"
    nearby = (
        [str(other) for other in path.parent.iterdir() if _is_deck(other) or form_of(other)]
        if path.parent.is_dir()
        else []
    )
    near = closest(name, [*nearby, *bundled.deck_names()])
    raise _no_deck(f"there is no deck `{name}`", f"Did you mean `{near}`?" if near else _bundled_hint())


def default_decks() -> list[Path]:
    """The decks that are meant when none is named."""
    if found := _deck_file(Path()):
        return [found]
    if decks := [found for folder in sorted(Path("decks").glob("*")) if (found := _deck_file(folder))]:
        return decks
    raise _no_deck("there is no `deck.yaml` here, and no deck in `decks/`", _bundled_hint())


def is_deck_file(source: Path) -> bool:
    """False for a bare input: a table, a list, a PDF or pictures."""
    is_yaml = source.suffix.lower() in YAML_SUFFIXES and not source.is_dir()
    return is_yaml and (source.name.lower() in DECK_FILES or not _is_plain_list(source, file_version(source)))


@lru_cache(maxsize=16)
def _is_plain_list(file: Path, _version: object) -> bool:
    """Whether it has a list, and no key of a deck file. It is not parsed, as a broken deck is still one."""
    try:
        text = read_bytes(file, None).decode("utf-8-sig", "replace")
    except DeckError:
        return False
    lines = _CONTENT.findall(text.replace("\r", "\n"))
    if not lines or lines[0][1].startswith("{"):
        return False
    top = (line for indent, line in lines if len(indent) <= len(lines[0][0]) and not _LIST.match(line))
    keys = [line.partition(":")[0].strip("\"' ") for line in top]
    if set(keys) & set(DECK_KEYS) or any(closest(key, DECK_KEYS, 0.8) for key in keys[:_MOST_SLIPS]):
        return False
    return any(_LIST.match(line) or _LIST.match(line.partition(": ")[2]) for _, line in lines)


def made_from(source: Path) -> str:
    """How a deck file starts that was written for this input."""
    return f"Made from `{source.name}`"


def deck_file_made_from(source: Path) -> Path | None:
    """The one that the editor has written beside a table or a PDF."""
    start = f"# {made_from(source)}".encode(errors="replace")
    for file in (source.with_name(name) for name in ("deck.yaml", f"{source.stem}.yaml") if source.is_file()):
        with suppress(DeckError):
            if file != source and read_bytes(file, None).startswith(start):
                return file
    return None


def folder_of(source: Path, options: LoadOptions) -> Folder:
    return Folder(source if source.is_dir() else source.parent, options.readable)


def slug_of(source: Path) -> str:
    if source.is_dir():
        return source.name or "deck"
    return (source.parent.name if source.name.lower() in DECK_FILES else source.stem).strip(". ") or "deck"


def _deck_file(folder: Path) -> Path | None:
    # The user named only the folder, so a link in it may not lead elsewhere.
    name = next((name for name in DECK_FILES if os.path.isfile(folder / name)), None)  # noqa: PTH113 (never raises)
    return Folder(folder.resolve()).find(name, None) if name else None


def _is_deck(path: Path) -> bool:
    return path.suffix.lower() in DECK_SUFFIXES or any(os.path.isfile(path / name) for name in DECK_FILES)  # noqa: PTH113


def _bundled_hint() -> str:
    start = "Start one with `cardgen new my-game`"
    names = [f"`{name}`" for name in bundled.deck_names()]
    return f"{start}, or name a bundled deck: {listing(names, joint='or')}." if names else f"{start}."


def _no_deck(message: str, hint: str) -> DeckError:
    return refusal("no-deck", None, message, hint)
