"""Comparing a deck with a record of format 1, whose digests were made in another way."""

from __future__ import annotations

from dataclasses import replace

from cardgen.jobs.proof import Proof
from cardgen.render import format_1
from cardgen.reprint import FORMAT, Record, RecordedCard, allowing_for_upgrade


def converted(old: Record, new: Record, proof: Proof) -> Record:
    """The old record, in which each side that the deck still has gets its digest from the `new` one.

    The old digests of sources are dropped, since they let a reader test a guess at what is not printed.
    """
    then = _in_format_1(new, proof)
    old = allowing_for_upgrade(old, then)
    digests: dict[str, str] = {}
    for was, now in zip(then.cards, new.cards, strict=True):
        digests |= {was.front: now.front, was.back: now.back}

    def entry(card: RecordedCard) -> RecordedCard:
        front, back = digests.get(card.front, card.front), digests.get(card.back, card.back)
        return card._replace(front=front, back=back, front_source="", back_source="")

    return replace(old, cards=tuple(map(entry, old.cards)), format=FORMAT)


def _in_format_1(record: Record, proof: Proof) -> Record:
    cards, sources = {card.id: card for card in proof.deck.cards}, format_1.FullSources(proof.renderer)

    def entry(card: RecordedCard) -> RecordedCard:
        return card._replace(
            front=proof.faces[card.id, "front"].record_digest,
            back=card.back and proof.faces[card.id, "back"].record_digest,
            front_source=sources.digest(cards[card.id], "front"),
            back_source=sources.digest(cards[card.id], "back"),
        )

    return replace(record, cards=tuple(map(entry, record.cards)), format=1)
