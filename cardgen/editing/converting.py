"""Turning what cardgen only reads into what it can edit. The first file stays on the disk, as it was."""

from __future__ import annotations

import csv
import io
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import DeckError
from cardgen.editing import cannot_edit, sources
from cardgen.editing.editor import Editor
from cardgen.editing.sources import OpenFiles
from cardgen.editing.table_text import guarded
from cardgen.loader.settings import FINISH_KEYS
from cardgen.model.deck import Card, Deck
from cardgen.model.values import Node, as_text
from cardgen.storage.deck_folder import read_bytes, workbook_around
from cardgen.storage.names import numbered, slug
from cardgen.storage.output import Rewrite

#: The settings beside `file:` that say nothing about the CSV file that takes its place.
_SPENT = ("from", "sheet", "header", "encoding", "markup", "hidden", "hidden_columns", "struck", "stacked")


def rewrite(editor: Editor, edit: Callable[[Deck, OpenFiles], object], moved: Mapping[str, str] = {}) -> None:
    """Write cards in another way. They must come out just as they were, but for the `moved` pictures."""
    before = editor.deck()
    for old, new in zip(before.cards, editor.change_values(edit).cards, strict=True):
        if _printed(old, moved) != _printed(new, moved):
            raise cannot_edit(old.place, f"`{old.title}` would not come out the same if it were written out")


def _printed(card: Card, moved: Mapping[str, str]) -> object:
    designs = [(moved.get(ref.text, ref.text), ref.finish) for ref in (card.template, card.back) if ref]
    return (
        card.kind,
        card.count,
        card.format,
        designs,
        {name: moved.get(as_text(it), as_text(it)) for name, it in card.fields.items()},
    )


def list_pictures(editor: Editor, identity: str) -> None:
    """The cards of this one's folder become a list in the deck file."""
    editor.make_deck_file()
    source = editor.card(identity).origin.source
    assert source
    given = source.value if isinstance(source.value, dict) else {}
    finish = {key: given[key].plain() for key in FINISH_KEYS if key in given}

    def entry(card: Card, usual: object) -> dict[str, object]:
        own: dict[str, object] = {name: _literal(node) for name, node in card.origin.own.items()}
        own |= {key: {"file": own[key], **finish} for key in ("template", "back") if finish and key in own}
        if "count" in own or "list" in given:
            own["count"] = card.count
        if card.format != usual:
            own["card"] = f"{card.format.width:g}x{card.format.height:g}pt"
        return own

    def write(deck: Deck, files: OpenFiles) -> None:
        made = _cards_of(deck, source)
        upright = next((it.format for it in made if it.format.width <= it.format.height), None)
        files.yaml(deck.source).replace(sources.span_of(source, files), [entry(it, upright) for it in made])

    rewrite(editor, write)


def _literal(node: Node) -> object:
    return sources.literally(as_text(node.plain()))


def tables_to_convert(deck: Deck) -> list[Card]:
    """A card from each source that has rows, but is no plain CSV file."""
    fixed = (card for card in deck.cards if card.origin.headers and not card.origin.table)
    return list({card.origin.source and card.origin.source.place: card for card in fixed}.values())


def to_csv(editor: Editor) -> None:
    """Each workbook's sheet, JSON file or list becomes a CSV file."""
    editor.make_deck_file()
    for identity in [editor.deck().identities[card.id] for card in tables_to_convert(editor.deck())]:
        _to_csv(editor, editor.card(identity))


def _to_csv(editor: Editor, card: Card) -> None:
    source = card.origin.source
    assert source
    made = _cards_of(editor.deck(), source)
    is_one_of_several = card.place.sheet and len({it.kind for it in made}) == 1 and card.kind != "card"
    names = (f"{it}.csv" for it in numbered(slug(card.kind) if is_one_of_several else card.place.file.stem))
    name = next(it for it in names if not os.path.lexists(editor.root / it))
    packed = _packed_pictures(made, editor.deck())
    folders = numbered(f"{name.removesuffix('.csv')}-art")
    folder = next(it for it in folders if not os.path.lexists(editor.root / it))
    moved = {old: f"{folder}/{number}{file.suffix}" for number, (old, file) in enumerate(packed.items(), 1)}
    written = {moved[old]: read_bytes(file, None, limits.PICTURE_BYTES) for old, file in packed.items()}
    written[name] = _as_csv(made, moved)
    editor.write({editor.root / path: Rewrite(None, data) for path, data in written.items()})
    given = source.value if isinstance(source.value, dict) else {}
    kept = {key: node.plain() for key, node in given.items() if key not in _SPENT} | {"file": name}
    if art_from := _art_column(made):
        kept.setdefault("art_from", art_from)
    new = kept if len(kept) > 1 else name
    rewrite(
        editor,
        lambda deck, files: files.yaml(deck.source).replace(sources.span_of(source, files), new),
        moved,
    )


def _packed_pictures(cards: Sequence[Card], deck: Deck) -> dict[str, Path]:
    """The pictures inside a workbook, by the paths that the cards have for them."""
    names = (node.value for card in cards for node in card.origin.own.values())
    found = {}
    for name in dict.fromkeys(it for it in names if isinstance(it, str) and "/" in it):
        with suppress(DeckError):
            if workbook_around(file := deck.folder.find(name, None, "picture")):
                found[name] = file
    return found


def _art_column(cards: Sequence[Card]) -> str | None:
    """The column that gave the art under another name. In a CSV file, only `art_from` makes it do so."""
    for own in (card.origin.own for card in cards if "art" in card.origin.own):
        return next((name for name in own if name != "art" and own[name].place == own["art"].place), None)
    return None


def _cards_of(deck: Deck, source: Node) -> list[Card]:
    return [card for card in deck.cards if card.origin.source and card.origin.source.place == source.place]


def _as_csv(cards: Sequence[Card], moved: Mapping[str, str]) -> bytes:
    """With a byte order mark, without which Excel would garble its accents."""
    headers = {field: header for card in cards for header, field in card.origin.headers.items() if field}
    rows = [{name: node.plain() for name, node in card.origin.own.items()} for card in cards]
    if len({card.kind for card in cards}) > 1:
        headers.setdefault("kind", "kind")
        rows = [row | {"kind": card.kind} for row, card in zip(rows, cards, strict=True)]
    lists = {name for row in rows for name, value in row.items() if isinstance(value, tuple)}
    writer = csv.writer(stream := io.StringIO())
    writer.writerow(
        guarded(it.removesuffix("[]") + ("[]" if name in lists else "")) for name, it in headers.items()
    )
    # A loop makes several cards of one row.
    for row in {card.place: row for card, row in zip(cards, rows, strict=True)}.values():
        texts = (as_text(row.get(name, "")) for name in headers)
        writer.writerow(guarded(moved.get(text, text)) for text in texts)
    return stream.getvalue().encode("utf-8-sig")
