"""`printed.json`, the record of what is in the box. docs/reprints.md gives its format."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from cardgen.diagnostics import DeckError, Place, refusal, usage_error
from cardgen.model.deck import Deck
from cardgen.options import OPTIONS
from cardgen.reprint import Record, parse_record
from cardgen.storage.deck_folder import read_bytes

FILE_NAME = "printed.json"
#: In the same format, the box as it will be if the last download is printed.
UNCONFIRMED = ".downloaded.json"
FORMAT = 1
_HINT = "Delete it, and choose the last PDF that you printed in its place."


class PrintedBox(NamedTuple):
    """The cards of one deck in one language, and the `layout` that they were printed with.

    Of the last print, `files` has the PDFs' names, and `pulled` the old cards to take out, in words.
    `labels` has, by id, what the editor calls the cards that show no words.
    """

    record: Record
    layout: str
    files: tuple[str, ...] = ()
    pulled: tuple[str, ...] = ()
    labels: Mapping[str, str] = {}


def is_printed_file(source: str | os.PathLike[str]) -> bool:
    """A copy may be called `printed-march.json`. Any other JSON file is a table of cards."""
    path = Path(source)
    return path.suffix.lower() == ".json" and path.name.lower().startswith("printed")


def printed_box(file: Path, deck: Deck) -> PrintedBox | None:
    """Nothing if this deck has not been printed in this language. Raises DeckError."""
    if not (box := next((it for it in _boxes(file) if _is_of(it, deck)), None)):
        return None
    try:
        record = parse_record(json.dumps(box["record"]).encode(), Place(file))
        named = zip(record.cards, box["record"]["cards"], strict=True)
        # Adding "" and looking up the layout raise for a value of the wrong sort.
        cards = tuple(card._replace(id=it["id"] + "", kind=it["kind"] + "") for card, it in named)
        files, pulled = (tuple(it + "" for it in box.get(key, ())) for key in ("files", "pulled"))
        labels = {name: it + "" for name, it in box.get("labels", {}).items()}
        OPTIONS["layout"].choices[box["layout"]]
    except (AttributeError, DeckError, KeyError, TypeError):
        raise _damaged(Place(file)) from None
    return PrintedBox(replace(record, cards=cards, stored=b""), box["layout"], files, pulled, labels)


def required_box(file: Path, deck: Deck) -> PrintedBox:
    if not (box := printed_box(file, deck)):
        message = f"`{Place(file)}` records no print of {deck.name} in `{deck.language}`"
        raise usage_error(message, "The editor writes it when you say that you have printed.")
    return box


def with_box(file: Path | None, deck: Deck, box: PrintedBox) -> bytes:
    """The file with this box in place of the deck's earlier one. Each card has a line, for git to compare."""
    record = box.record.as_json({card.id for card in box.record.cards if card.front_words is not None})
    named = zip(box.record.cards, record["cards"], strict=True)
    record["cards"] = [{"id": card.id, "kind": card.kind, **it} for card, it in named]
    own = {"deck": deck.source.name, **box._asdict(), "record": record}
    others = [it for it in _boxes(file) if not _is_of(it, deck)] if file else []
    whole = {"format": FORMAT, "boxes": [*others, own]}
    text = json.dumps(whole, ensure_ascii=False)
    text = text.replace('{"deck": ', '\n {"deck": ').replace('{"id": ', '\n  {"id": ')
    return f"{text}\n".encode(errors="replace")


def _boxes(file: Path) -> list[Any]:
    if not os.path.lexists(file):
        return []
    try:
        whole = json.loads(read_bytes(file, Place(file)))
        if whole["format"] > FORMAT:
            message = f"`{file.name}` has format {whole['format']}, and this cardgen reads {FORMAT}"
            raise refusal("newer-format", Place(file), message, "Upgrade cardgen.")
        return [box for box in whole["boxes"] if "".join([box["deck"], box["record"]["language"]])]
    except json.JSONDecodeError as cause:
        raise _damaged(Place(file, cause.lineno, cause.colno)) from None
    except (KeyError, TypeError, ValueError, RecursionError):
        raise _damaged(Place(file)) from None


def _is_of(box: Any, deck: Deck) -> bool:
    """Several decks may share a folder. A table or a folder may have got a deck file since it was printed."""
    names = {deck.source.name}
    if deck.source.stem == "deck":
        names |= {"deck.yaml", "deck.yml", deck.folder.root.name}
        names |= {card.place.file.name for card in deck.cards}
    return box["deck"] in names and box["record"]["language"] == deck.language


def _damaged(place: Place) -> DeckError:
    return refusal("bad-record", place, f"`{place.file.name}` is damaged", _HINT)
