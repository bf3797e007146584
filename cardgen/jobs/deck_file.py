"""Inferred settings as a commented deck file, with the files that it needs beside it."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, merged
from cardgen.loader.assets import visible_files
from cardgen.loader.card_source import form_of
from cardgen.loader.deck import read_deck
from cardgen.loader.infer import infer, kinds_of
from cardgen.loader.infer.result import Inferred
from cardgen.loader.locating import folder_of, made_from, slug_of
from cardgen.loader.report import LoadReport
from cardgen.loader.tables.files import TableFiles
from cardgen.loader.yaml.settings import Commented, Settings, paths_in, yaml_lines
from cardgen.model.deck import Deck
from cardgen.model.values import PICTURE_SUFFIXES
from cardgen.options.values import LoadOptions
from cardgen.storage.deck_folder import Folder, read_bytes

_LINK = re.compile(rb'href="([^"#:{]{1,300})"')
_PDF_COMMENTS = {
    "grid": "columns x rows on each page",
    "pages": "the pages that hold cards",
    "flip": "the edge on which its sheets turn over",
    "backs": "even, odd, last, none, or pages such as 7-12",
}


def deck_file_for(
    source: Path, options: LoadOptions, target: Path, may_ask: bool = False
) -> tuple[str, dict[str, Path]]:
    """The text of a `deck.yaml` for the folder `target`, and the file to copy to each name in that folder.

    Raises DeckError while a question is open. If the deck `may_ask` them later, that is only for those that
    its deck file would settle with a guess.
    """
    deck, problems = read_deck(source, options)
    report = LoadReport()
    inferred, folder = infer(source, options, TableFiles(report), report), folder_of(source, options)
    questions = come_first(report, problems) if may_ask else [item for item in problems if item.choices]
    if questions:
        raise DeckError(*merged(questions))
    if form_of(source) == "PDF" and not options.settings:
        from cardgen.loader.pdf import pdf_settings

        found = {
            key: Commented(value, _PDF_COMMENTS.get(key, "")) for key, value in pdf_settings(source).items()
        }
        kinds_of(inferred)[0][1].update(found)

    def new_name(file: Path) -> Path:
        if source.is_dir() and folder.root.is_relative_to(target):
            return file.relative_to(target) if file.is_relative_to(target) else Path(file.name)
        if not file.is_relative_to(folder.root):
            return Path(file.name)
        return Path(source.name if source.is_dir() else "", file.relative_to(folder.root))

    named = {path: folder.root / path for path in paths_in(inferred.settings)}
    copies = {
        new_name(file): file
        for file in _needed(list(named.values()), deck if form_of(source) == "table" else None, folder)
    }
    text = _text(inferred, source, {path: new_name(file) for path, file in named.items()})
    return text, {name.as_posix(): file for name, file in copies.items() if target / name != file}


def come_first(inferring: LoadReport, problems: Iterable[Diagnostic]) -> list[Diagnostic]:
    """The questions whose answers change what is inferred."""
    stacked = [it for it in problems if it.code == "stacked-tables"]
    return [it for it in inferring.diagnostics if it.choices] + stacked


def _needed(named: list[Path], deck: Deck | None, folder: Folder) -> Iterator[Path]:
    """What the settings name, the cards' pictures, and the pictures that those link to."""
    files = [
        file for path in named for file in (visible_files(path, Place(path)) if path.is_dir() else [path])
    ]
    files = [file for file in files if file in named or file.suffix.lower() in PICTURE_SUFFIXES]
    values = (
        value
        for card in (deck.cards if deck else ())
        for value in (
            *card.fields.values(),
            card.template.text,
            f"{card.template.text}.svg",
            card.back and card.back.text,
        )
    )
    names = {value for value in values if isinstance(value, str) and value.lower().endswith(PICTURE_SUFFIXES)}
    files += (file for name in sorted(names) for file in _inside(folder, name, folder.root))
    for file in dict.fromkeys(files):
        if found := _inside(folder, str(file), folder.root):
            yield file
        if found and file.suffix.lower() == ".svg":
            for link in _LINK.findall(read_bytes(found[0], None, limits.PICTURE_BYTES)):
                yield from _inside(folder, link.decode(errors="replace"), file.parent)


def _inside(folder: Folder, name: str, base: Path) -> list[Path]:
    """The file, if the deck may read it. A link cannot bring a stranger's deck anything from outside."""
    with suppress(DeckError):
        if (path := folder.find(name, None, "file", base)).is_file():
            return [path]
    return []


def _text(inferred: Inferred, source: Path, renamed: dict[Path, Path]) -> str:
    decisions = "; ".join(dict.fromkeys(inferred.decisions))
    comment = made_from(source) + (f": {decisions}." if decisions else ".")
    comment = "".join(char if char.isprintable() else " " for char in comment)
    rest = dict(inferred.settings)
    head: Settings = {"name": slug_of(source)}
    if size := rest.pop("card", None):
        head["card"] = size
    examples = [] if size else ["# card: poker                       # or bridge, tarot, mini, 63x88mm..."]
    examples.append("# print: {paper: a4}                # the default is letter")
    kinds = {"kinds": Commented(rest.pop("kinds"), "what a kind says holds for all its cards")}
    lines = [
        *textwrap.wrap(comment, 100, initial_indent="# ", subsequent_indent="# "),
        *yaml_lines(head, renamed),
        *examples,
        *yaml_lines(rest, renamed),
        "",
        *yaml_lines(dict(kinds), renamed),
    ]
    return "\n".join(lines) + "\n"
