"""The cards that the rulebook shows. It names them by id, so a new title must not change theirs."""

from __future__ import annotations

import re
from contextlib import suppress

from cardgen import limits
from cardgen.diagnostics import DeckError
from cardgen.loader.text_files import read_rulebook
from cardgen.model.deck import Deck
from cardgen.storage.deck_folder import read_bytes

_CARD = re.compile(rb"card:([\w.-]+)")
_DRAWING = re.compile(r"\]\(<?([^()<>\n]+?\.svg)", re.IGNORECASE)


def ids_in_rulebook(deck: Deck) -> set[str]:
    """In its text, and in its SVG pictures. A file that cannot be read is reported by the checks."""
    contents = []
    if deck.rulebook:
        with suppress(DeckError):
            text, file, _ = read_rulebook(deck.folder, deck.rulebook)
            contents.append(text.encode())
            for name in set(_DRAWING.findall(text)):
                with suppress(DeckError):
                    drawing = deck.folder.find(name, None, "picture", file.parent)
                    contents.append(read_bytes(drawing, None, limits.PICTURE_BYTES))
    return {found.decode() for content in contents for found in _CARD.findall(content)}
