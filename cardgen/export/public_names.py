"""Cards as a file for others may name them: by what they show, and by nothing else."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardgen.model.deck import SIDES, Card
from cardgen.model.drawing import Faces
from cardgen.storage.names import FileNames, generated_id
from cardgen.text.printed import letters, printed_texts, with_printed_title


class PublicCards(NamedTuple):
    """`faces` go by the cards' new ids, and `ids` has the new id for each of the deck's."""

    cards: tuple[Card, ...]
    faces: Faces
    ids: Mapping[str, str]


def public_cards(cards: Sequence[Card], faces: Faces, game: str) -> PublicCards:
    """The cards with a title, an id and a kind's label that are made of their printed words."""
    names, renamed, ids = FileNames(), [], {}
    for number, card in enumerate(cards, 1):
        shown = {letters(it.text) for side in SIDES for it in printed_texts(faces.get((card.id, side)))}
        titled, has_kind = with_printed_title(card, faces, number), letters(card.kind_label) in shown
        made = generated_id(card.kind_label if has_kind else "card", titled.title)
        ids[card.id] = names.claim(card.id if letters(card.id) in shown else made)
        label = card.kind_label if has_kind else game
        renamed.append(replace(titled, id=ids[card.id], translated_kind=label))
    by_new_id = {(ids[id], side): face for (id, side), face in faces.items() if id in ids}
    return PublicCards(tuple(renamed), by_new_id, ids)
