"""Reading gettext catalogues, each entry with its lines."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cardgen import limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, refusal
from cardgen.loader.characters import clean, decode
from cardgen.loader.report import LoadReport, brief
from cardgen.model.catalogue import Catalogue, CatalogueEntry, Phrase
from cardgen.model.deck import Deck
from cardgen.storage.deck_folder import read_bytes

if TYPE_CHECKING:
    from polib import POEntry, POFile

_LINE = re.compile(r'(?:#~\s*)?(?:(msgctxt|msgid_plural|msgid|msgstr(?:\[\d\])?)\s+)?"(?:[^"\\]|\\.)*+"')
#: polib would end a line at each of these.
_OTHER_BREAKS = re.compile("[\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")
_HINT = 'An entry is a line `msgid "Card"` and a line `msgstr "Karte"`. Write `\\"` for a quote inside one.'


class CatalogueLines(NamedTuple):
    """An entry, the number of its `msgstr` line, and the indexes of all its lines and comments."""

    entry: POEntry
    line: int
    lines: range


def catalogue_files(deck: Deck, language: str) -> list[Path]:
    """Those of the decks that it extends, and last its own. They need not exist.

    An expansion that lies beside its base game keeps its catalogues in a folder of its name.
    """
    chain = (*deck.base_files, deck.source)
    files = []
    for at, source in enumerate(chain):
        home = (deck.folder.root if source == deck.source else source.parent) / "languages"
        is_beside = any(source.parent == base.parent for base in chain[:at])
        home = home / source.stem if is_beside else home
        as_gettext = home / f"{language.replace('-', '_')}.po"  # Weblate and Poedit write `pt_BR.po`.
        files.append(as_gettext if os.path.lexists(as_gettext) else home / f"{language}.po")
    return files


def catalogue_bytes(deck: Deck, file: Path) -> bytes | None:
    """None if there is no such file."""
    if not os.path.lexists(file):
        return None
    return read_bytes(deck.folder.find(file.name, Place(deck.source), base=file.parent), Place(file))


def read_catalogue(deck: Deck, language: str) -> tuple[Catalogue, tuple[Diagnostic, ...]]:
    """An obsolete entry counts too, so that undoing an edit brings its translation back. Raises DeckError."""
    from cardgen.text.phrase_files import CONTEXT

    entries: dict[Phrase, CatalogueEntry] = {}
    report = LoadReport()
    for file in catalogue_files(deck, language):
        _, found = parse(decode(catalogue_bytes(deck, file) or b"", file, report), file)
        for phrase, (entry, line, _) in found.items():
            place = Place(file, line)
            if len(entry.msgstr) > limits.TEXT_CHARACTERS:
                message = (
                    f"this translation is longer than the limit of {limits.TEXT_CHARACTERS:,} characters"
                )
                raise refusal("limit", place, message, "Shorten it.")
            if phrase.context == CONTEXT:
                continue
            if text := clean(entry.msgstr, place, report).strip():
                entries[phrase] = CatalogueEntry(text, place, "fuzzy" in entry.flags)
    return Catalogue(entries), tuple(report.diagnostics)


def parse(text: str, file: Path) -> tuple[POFile, dict[Phrase, CatalogueLines]]:
    """The catalogue, and its entries by phrase. Raises DeckError for what gettext would refuse."""
    import polib

    from cardgen.text.phrase_files import check_entry_lengths

    check_entry_lengths(text, file)
    lines = [line.strip() for line in _OTHER_BREAKS.sub(r"\\n", text).split("\n")]
    spans = list(_spans(lines, file))
    try:
        # The line break keeps polib from taking the text for a file's name.
        parsed = polib.pofile("\n".join(lines) + "\n", encoding="utf-8")
    except (OSError, ValueError) as cause:
        line = re.search(r"\d+", str(cause))
        raise _bad(Place(file, int(line[0]) if line else 0), "this line is out of place") from None
    entries = [entry for entry in parsed if entry.msgid]
    if len(entries) != len(spans):
        raise _bad(Place(file), "an entry of this catalogue lacks its `msgid`")
    if spans and spans[0][1].start == 0 and parsed.header:  # Without a header, these are the first entry's.
        entries[0].tcomment, parsed.header = parsed.header, ""
    found: dict[Phrase, CatalogueLines] = {}
    for entry, span in zip(entries, spans, strict=True):
        phrase = Phrase(entry.msgctxt or "", entry.msgid.strip())
        if (other := found.get(phrase)) and not other.entry.obsolete and not entry.obsolete:
            message = f"`{brief(phrase.text)}` is in the catalogue twice"
            hint = f"Keep either this entry or that on line {other.line}."
            raise refusal("bad-catalogue", Place(file, span[0]), message, hint)
        if not other or other.entry.obsolete:
            found[phrase] = CatalogueLines(entry, *span)
    return parsed, found


def _spans(lines: list[str], file: Path) -> Iterator[tuple[int, range]]:
    """For each entry but the header, the line of its `msgstr` and all its lines."""
    start, msgid, msgstr, end, has_text = 0, 0, 0, 0, False
    for at, line in enumerate([*lines, "#"]):
        found = _LINE.fullmatch(line)
        if line and not found and not line.startswith("#"):
            raise _bad(Place(file, at + 1), "this line of the catalogue cannot be read")
        word = found and found[1]
        if line and msgstr and (not found or word in ("msgctxt", "msgid")):
            if has_text:
                yield msgstr, range(start, end)
            start, msgid, msgstr, has_text = at, 0, 0, False
        if msgid and not msgstr and (word in ("msgctxt", "msgid") or at == len(lines)):
            raise _bad(Place(file, msgid), "this entry has no `msgstr`")
        if found:
            end, msgid = at + 1, at + 1 if word == "msgid" else msgid
            msgstr = msgstr or (at + 1 if word and word.startswith("msgstr") else 0)
            has_text |= bool(msgid and not msgstr) and line[line.index('"') :] != '""'


def _bad(place: Place, message: str) -> DeckError:
    return refusal("bad-catalogue", place, message, _HINT)
