"""Writing gettext catalogues: bringing one up to date with its deck, and setting one translation."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import DeckError, Place, refusal
from cardgen.i18n.catalogues import CONTEXT, by_phrase, english_entries, has_shipped
from cardgen.i18n.po_format import PoEntry, PoFile, parse, string_lines
from cardgen.i18n.rewording import earlier_wordings
from cardgen.model.deck import Deck
from cardgen.model.language import Phrase

_INTRODUCTION = [
    "# Keep each $name, {icon} and {{ expression }} as it is, wherever your sentence needs it.",
    "# Use a keyword's translation, letter for letter, in the texts of the cards.",
]
_UTF8 = {"Content-Type": "text/plain; charset=UTF-8"}
#: The span of an entry that is not in the file yet.
_AT_THE_END = PoEntry().span


def updated(data: bytes, file: Path, deck: Deck, language: str, phrases: Mapping[Phrase, Place]) -> bytes:
    """A catalogue of these phrases. An edited one is marked fuzzy, and one that is gone stays as obsolete."""
    catalogue = parse(data, file)
    entries = _without_repeats(catalogue.entries)
    added = [entry for entry in entries if entry.context == CONTEXT]
    own = [entry for entry in entries if entry.context != CONTEXT]
    old = by_phrase(own)
    earlier = _earlier_entries(phrases, old)
    current = [
        replace(
            old.get(phrase) or _successor(phrase, earlier.get(phrase)),
            text=phrase.text,
            is_obsolete=False,
            references=[_reference(place, deck)],
        )
        for phrase, place in phrases.items()
    ]
    # A fuzzy entry that has a successor lives on in it, and would only pile up with each edit.
    used = {id(old[it]) for it in phrases if it in old} | {id(it) for it in earlier.values() if it.is_fuzzy}
    gone = [
        replace(it, is_obsolete=True, references=[]) for it in own if id(it) not in used and _holds_work(it)
    ]
    if phrases and not deck.base_files:
        added += _missing_words(added, language)
    parts = [_header(catalogue, deck, language), *_without_repeats([*current, *added, *gone])]
    text = "\n\n".join(filter(None, [*map(str, parts), "\n".join(catalogue.last_comments)])) + "\n"
    return _within_limit(text.replace("\n", _line_end(catalogue.text)).encode(), file)


def with_translation(data: bytes, file: Path, phrase: Phrase, translation: str) -> bytes:
    """The catalogue with one entry set and no longer fuzzy."""
    catalogue = parse(data, file)
    entry = by_phrase(catalogue.entries).get(phrase) or _successor(phrase, None)
    flags = [flag for flag in entry.flags if flag != "fuzzy"]
    forms = [translation.strip(), *entry.forms[1:]]
    changed = replace(entry, forms=forms, flags=flags, previous=[], is_obsolete=False)
    return _with_entries(catalogue, file, [changed])


def reworded(data: bytes, file: Path, new: Mapping[Phrase, Phrase | None], gone: Collection[Phrase]) -> bytes:
    """With an entry for each `new` phrase, which takes over from the phrase that it was, if one is given."""
    catalogue = parse(data, file)
    old, changed = by_phrase(catalogue.entries), list[PoEntry]()
    going = {it: old[it] for it in gone if it in old and not old[it].is_obsolete}
    for phrase, earlier in new.items():
        if phrase in old:
            changed += [replace(old[phrase], is_obsolete=False)] if old[phrase].is_obsolete else []
        elif Phrase("", phrase.text) not in old:
            entry = _successor(phrase, old.get(earlier) if earlier else None)
            in_its_place = earlier and going.pop(earlier, None)
            changed.append(
                replace(entry, is_obsolete=False, span=entry.span if in_its_place else _AT_THE_END)
            )
    changed += (replace(it, is_obsolete=True, references=[]) for it in going.values() if _holds_work(it))
    dropped = [it for it in going.values() if not _holds_work(it)]
    return _with_entries(catalogue, file, changed, dropped) if changed or dropped else data


def rewritten(data: bytes, file: Path, context: str, change: Callable[[str], str]) -> bytes:
    """With one change to the texts of a context, and to their translations."""
    catalogue = parse(data, file)
    taken, changed = set(by_phrase(catalogue.entries)), []
    for entry in catalogue.entries:
        phrase = Phrase(context, change(entry.text).strip())
        if entry.context == context and phrase.text and phrase not in taken:
            taken.add(phrase)
            changed.append(replace(entry, text=phrase.text, forms=[change(it).strip() for it in entry.forms]))
    return _with_entries(catalogue, file, changed) if changed else data


def is_readable(data: bytes | None, file: Path) -> bool:
    with suppress(DeckError):
        return bool(data and data.strip() and parse(data, file))
    return False


def _with_entries(
    catalogue: PoFile, file: Path, entries: Sequence[PoEntry], dropped: Sequence[PoEntry] = ()
) -> bytes:
    """Each entry takes the place of its span. Every other line stays as it is.

    A file in another encoding becomes UTF-8, which has every character that may be typed.
    """
    text, line_end = catalogue.text, _line_end(catalogue.text)
    changed = [*dropped, *(it for it in entries if it.span != _AT_THE_END)]
    for entry in (it for it in entries if it.span == _AT_THE_END):
        text += "" if text.endswith(line_end) else line_end
        text += f"\n{entry}\n".replace("\n", line_end)
    if catalogue.header and "charset=utf-8" not in catalogue.header.forms[0].lower():
        changed.append(replace(catalogue.header, forms=[_settings_text(catalogue.settings)]))
    if not catalogue.encoding.startswith("utf"):
        # The escapes of other entries may spell bytes of the old encoding.
        spans = {it.span for it in changed}
        changed += (it for it in catalogue.entries if it.span not in spans and _has_bytes(text, it))
    for it in sorted(changed, key=lambda it: it.span, reverse=True):
        start, end = it.span
        if it in dropped:
            text = text[:start] + text[end:].removeprefix(line_end).removeprefix(line_end)
            continue
        # Two entries may share a line, and a comment would swallow the rest of it.
        before = "" if text[start - 1 : start] in "\r\n" else "\n"
        after = "" if text[end : end + 1] in "\r\n" else "\n"
        text = text[:start] + f"{before}{it}{after}".replace("\n", line_end) + text[end:]
    return _within_limit(text.encode("utf-8-sig" if catalogue.encoding == "utf-8-sig" else "utf-8"), file)


def _earlier_entries(phrases: Mapping[Phrase, Place], old: Mapping[Phrase, PoEntry]) -> dict[Phrase, PoEntry]:
    """For each new phrase, the entry of the text that it was before. An obsolete one is the last resort."""
    lately = [it for it, entry in old.items() if it in phrases or not entry.is_obsolete]
    found = earlier_wordings(phrases, lately)
    left = [it for it in phrases if it not in old and it not in found]
    obsolete = [it for it, entry in old.items() if entry.is_obsolete and it not in phrases]
    found |= earlier_wordings(left, obsolete)
    return {phrase: old[earlier] for phrase, earlier in found.items()}


def _successor(phrase: Phrase, earlier: PoEntry | None) -> PoEntry:
    if earlier is None:
        return PoEntry(phrase.context, phrase.text, [""])
    entry = replace(earlier, context=phrase.context, text=phrase.text)
    # An entry without a context served this phrase already.
    if any(earlier.forms) and (earlier.context or earlier.text.strip() != phrase.text):
        entry.flags = list(dict.fromkeys(("fuzzy", *entry.flags)))
        if not (earlier.is_fuzzy and earlier.previous):
            entry.previous = [f"#| {line}" for line in string_lines("msgid", earlier.text)]
    return entry


def _without_repeats(entries: Iterable[PoEntry]) -> list[PoEntry]:
    """gettext takes a text only once, even as obsolete. So a repeat becomes a comment of the other entry."""
    entries = list(entries)
    kept: dict[tuple[str | None, str], PoEntry] = {}
    for entry in sorted(entries, key=lambda it: (it.is_obsolete, -it.first_line)):
        if (first := kept.setdefault((entry.context, entry.text), entry)) is not entry:
            others = (form for form in entry.forms if form and form not in first.forms)
            lines = (f"# {line}" for form in others for line in string_lines("Also translated as", form))
            first.comments = [*first.comments, *entry.comments, *lines]
    return [entry for entry in entries if kept[entry.context, entry.text] is entry]


def _missing_words(own: list[PoEntry], language: str) -> Iterator[PoEntry]:
    """Empty entries for the words that cardgen adds, if it does not ship them."""
    if not has_shipped(language):
        known = {entry.text for entry in own}
        yield from (entry for entry in english_entries() if entry.text not in known)


def _header(catalogue: PoFile, deck: Deck, language: str) -> PoEntry:
    header = catalogue.header or PoEntry(comments=[] if catalogue.text.strip() else _INTRODUCTION)
    settings = {
        "Project-Id-Version": " ".join(deck.name.split()),
        **dict.fromkeys(("PO-Revision-Date", "Last-Translator", "Language-Team"), ""),
        "Language": language.replace("-", "_"),
        "MIME-Version": "1.0",
        **_UTF8,
        "Content-Transfer-Encoding": "8bit",
        "X-Source-Language": deck.language.replace("-", "_"),
    }
    return replace(header, forms=[_settings_text(settings | catalogue.settings)])


def _settings_text(settings: Mapping[str, str]) -> str:
    """The header of a file that is written as UTF-8."""
    others = {name: value for name, value in settings.items() if name in _UTF8 or name.title() not in _UTF8}
    return "".join(f"{name}: {value}\n" for name, value in (others | _UTF8).items())


def _has_bytes(text: str, entry: PoEntry) -> bool:
    return bool(re.search(r"\\[0-7x]", text[slice(*entry.span)]))


def _line_end(text: str) -> str:
    return found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"


def _within_limit(data: bytes, file: Path) -> bytes:
    """A larger file could not be opened again."""
    if len(data) > limits.TEXT_FILE_BYTES:
        message = f"`{file.name}` would be larger than the limit of {limits.TEXT_FILE_BYTES // limits.MB} MB"
        raise refusal("limit", Place(file), message, "Move its `#~` entries into another file.")
    return data


def _holds_work(entry: PoEntry) -> bool:
    return any(entry.forms) or bool(entry.comments)


def _reference(place: Place, deck: Deck) -> str:
    file, root = place.file, deck.folder.root
    name = file.relative_to(root).as_posix() if file.is_relative_to(root) else file.name
    return f"#: {'_'.join(name.split())}" + (f":{place.line}" if place.line else "")
