"""Online sheets in a deck that is open: a pull as one step, the cards that it changed, and a new link."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from cardgen.diagnostics import DeckError, Place, brief
from cardgen.editing import conflict, sources
from cardgen.editing.editor import Editor
from cardgen.editing.history import Step
from cardgen.editing.identities import Identities, seen
from cardgen.editing.sources import OpenFiles
from cardgen.jobs import pull
from cardgen.loader.links import Link, card_sources
from cardgen.model.deck import Card, Deck
from cardgen.model.values import as_key
from cardgen.storage.download import Fetched
from cardgen.storage.output import rewrite_files

#: Under "Added", "Changed" and "Removed", a few words for each card.
Changes = dict[str, list[str]]


def refresh(editor: Editor, downloads: Mapping[Link, Fetched], overwrite: bool) -> tuple[Step, Changes]:
    """A mistake in the sheet comes in with it, and is shown like any other."""
    with editor.step() as step:
        if pull.links_of(editor.source) != list(downloads):
            raise conflict(Place(editor.source), "the deck's link")
        before = None
        with suppress(DeckError):
            before = editor.deck(afresh=True)
        step.label = "the refresh"
        editor.write(pull.rewrites(editor.root, downloads, overwrite))
        return step, changed_cards(before, editor.deck(afresh=True))


def changed_cards(before: Deck | None, after: Deck) -> Changes:
    identities = Identities()
    old, new = (
        dict(zip(identities.identify(cards).values(), cards, strict=True))
        for cards in (before.cards if before else (), after.cards)
    )
    changes = {
        "Added": [brief(card.title) for it, card in new.items() if it not in old],
        "Changed": [
            f"{brief(card.title)} ({', '.join(fields)})"
            for it, card in new.items()
            if it in old and (fields := sorted({name for name, _ in _values(old[it]) ^ _values(card)}))
        ],
        "Removed": [brief(card.title) for it, card in old.items() if it not in new],
    }
    return {verb: cards for verb, cards in changes.items() if cards}


def _values(card: Card) -> frozenset[tuple[str, object]]:
    return seen(card).values | {(name, as_key(it.plain())) for name, it in card.origin.translations.items()}


def add_link(deck_file: Path, link: str, answer: Fetched) -> None:
    """For a new deck, all of whose cards come from the one file that was just downloaded."""
    editor = Editor(deck_file)

    def write(_: Deck, files: OpenFiles) -> None:
        text = files.yaml(deck_file)
        for span in [sources.span_of(node, files) for node in card_sources(pull.tree_of(deck_file))]:
            if span.kind == "mapping":
                text.update(span, {"from": link})
            elif span.kind == "scalar":
                text.replace(span, {"file": span.value, "from": link})

    editor.change_values(write)
    rewrite_files(editor.root, pull.rewrites(editor.root, dict.fromkeys(pull.links_of(deck_file), answer)))
