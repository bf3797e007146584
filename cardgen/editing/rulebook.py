"""The rulebook's text, and the cards that it shows."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from cardgen.diagnostics import DeckError
from cardgen.editing import conflict, settings, translations
from cardgen.editing.editor import Editor
from cardgen.editing.text_file import Splice, TextFile
from cardgen.model.deck import Deck
from cardgen.storage.names import numbered
from cardgen.storage.output import Rewrite

_COUNT = re.compile(r"(\{\{\s*count\.)([^{}]{1,200}?)(\s*\}\})")
_CARD = re.compile(r"(?<=card:)[\w.-]+")
_DRAWING = re.compile(r"\]\(<?([^()<>\n]+?\.svg)", re.IGNORECASE)
#: A card in Markdown, and one in an SVG picture.
_SHOWN = re.compile(
    r"!\[[^\]\n]*\]\(<?card:(?P<in_text>[\w./-]+)[^()\n]*\) ?"
    r"|<image\b[^<>]*?card:(?P<in_drawing>[\w./-]+)[^<>]*?(?:/>|>\s*</image>)"
)
#: It has no title, so that the booklet shows the game's name, whatever that becomes.
_START = """\
What the game is about, in a sentence.

## What you need

{{ components }}

## Your turn

1. Draw a card.
2. Play a card.

## How to win

Say when the game ends, and who wins.
"""


def file_of(deck: Deck) -> Path | None:
    """Nothing for one that cannot be found. The checks tell why."""
    with suppress(DeckError):
        return deck.folder.find(deck.rulebook.text, None) if deck.rulebook else None
    return None


def text_of(editor: Editor, file: Path | None) -> str:
    return TextFile(file, editor.bytes_of(file) or b"").text if file else ""


def start(editor: Editor) -> None:
    name = next(f"{it}.md" for it in numbered("rules") if not os.path.lexists(editor.root / f"{it}.md"))
    editor.write({editor.root / name: Rewrite(None, _START.encode())})
    settings.set_setting(editor, ["rulebook"], name)


def set_text(editor: Editor, text: str) -> None:
    if not (file := file_of(editor.deck())):
        raise conflict(None, "the rulebook")
    before = text_of(editor, file)
    _rewrite(editor, file, lambda _: text)
    translations.follow_rulebook(editor, file, before, text)


def hide_line(editor: Editor, line: int) -> None:
    """A comment is not printed, and nothing is lost."""
    lines = text_of(editor, file_of(editor.deck())).split("\n")
    lines[line - 1] = f"<!-- {lines[line - 1].replace('-->', '->')} -->"
    set_text(editor, "\n".join(lines))


def rename_game(editor: Editor, old: str, new: str) -> None:
    """In its title, if that is just the name."""
    text = text_of(editor, file_of(editor.deck()))
    if (renamed := re.sub(rf"(?m)^# {re.escape(old)}$", lambda _: f"# {new}", text, count=1)) != text:
        set_text(editor, renamed)


def rename_cards(editor: Editor, ids: Mapping[str, str]) -> None:
    def renamed(text: str) -> str:
        return _CARD.sub(lambda found: ids.get(found[0], found[0]), text)

    _rewrite_all(editor, renamed)


def rename_counts(editor: Editor, names: Mapping[str, str]) -> None:
    _rewrite_all(editor, lambda text: _COUNT.sub(lambda it: it[1] + names.get(it[2], it[2]) + it[3], text))


def missing_cards(editor: Editor) -> set[str]:
    """What it shows and the deck lacks, each as `id` or `id/back`."""
    deck = editor.deck()
    sides = {card.id + side for card in deck.cards for side in ("", "/front")}
    sides |= {f"{card.id}/back" for card in deck.cards if card.back}
    texts = (text_of(editor, file) for file in _files(editor))
    return {it["in_text"] or it["in_drawing"] for text in texts for it in _SHOWN.finditer(text)} - sides


def take_out_missing_cards(editor: Editor) -> None:
    missing = missing_cards(editor)

    def without(text: str) -> str:
        return _SHOWN.sub(lambda it: "" if (it["in_text"] or it["in_drawing"]) in missing else it[0], text)

    _rewrite_all(editor, without)


def _rewrite_all(editor: Editor, change: Callable[[str], str]) -> None:
    """Its translations show the same cards."""
    if [file for file in _files(editor) if _rewrite(editor, file, change)]:
        translations.rewrite_rulebook(editor, change)


def _rewrite(editor: Editor, file: Path, change: Callable[[str], str]) -> bool:
    """Says whether the file changed."""
    old = TextFile(file, data := editor.bytes_of(file) or b"")
    if (text := change(old.text)) != old.text:
        editor.write({file: Rewrite(data, old.spliced([Splice(0, len(old.text), text)]))})
    return text != old.text


def _files(editor: Editor) -> Iterator[Path]:
    """Its text, and its SVG pictures. One that cannot be read is reported by the checks."""
    with suppress(DeckError):
        if file := file_of(deck := editor.deck()):
            names = dict.fromkeys(_DRAWING.findall(text_of(editor, file)))
            yield file
            for name in names:
                with suppress(DeckError):
                    text_of(editor, drawing := deck.folder.find(name, None, "picture", file.parent))
                    yield drawing
