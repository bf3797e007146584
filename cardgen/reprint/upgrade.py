"""Telling the cards that only an upgrade of cardgen has redrawn from those that really changed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from cardgen.reprint.record import Record, RecordedCard


def allowing_for_upgrade(old: Record, new: Record) -> Record:
    """The old record, in which each card that is proved to be only redrawn stands for its new look."""
    backs, redrawn = old.backs and new.backs, {}
    for was, now in _same_but_for_look(old, new):
        if was.drawn_by not in ("", now.drawn_by) and _same_sources(was, now, backs):
            redrawn[was.id, was.look(backs)] = was._replace(
                front=now.front, back=now.back, old_look=was.copies
            )
    return replace(old, cards=tuple(redrawn.get((card.id, card.look(backs)), card) for card in old.cards))


def unexplained(old: Record, new: Record) -> list[RecordedCard]:
    """The cards that differ only in look, where a record without `drawn_by` does not say why."""
    return [now for was, now in _same_but_for_look(old, new) if not (was.drawn_by and now.drawn_by)]


def _same_but_for_look(old: Record, new: Record) -> Iterator[tuple[RecordedCard, RecordedCard]]:
    """The sources in format 1 leave the fields out, so those are compared here."""
    backs, by_id = old.backs and new.backs, {card.id: card for card in new.cards}
    comparable = old.low_ink == new.low_ink and old.format == new.format
    for was in old.cards if comparable else ():
        if (now := by_id.get(was.id)) and was.size == now.size and was.look(backs) != now.look(backs):
            if was.fields is None or now.fields is None:
                yield was, now
                continue
            shown = (old.shown or was.fields.keys()) | (new.shown or now.fields.keys())
            before, after = was.digests(), now.digests()
            if all(before.get(name) == after.get(name) for name in shown):
                yield was, now


def _same_sources(was: RecordedCard, now: RecordedCard, backs: bool) -> bool:
    front = was.front == now.front or "" != was.front_source == now.front_source
    back = was.back == now.back or "" != was.back_source == now.back_source
    return front and (back or not backs)
