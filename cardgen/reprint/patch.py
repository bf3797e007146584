"""The fewest copies to print, and to pull from the box, that turn one deck into another."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from typing import NamedTuple

from cardgen.diagnostics import counted
from cardgen.reprint.record import Record, RecordedCard, recorded_noun


class Sight(NamedTuple):
    """How to know a card: by its title or where it was printed, and by what tells it from its namesakes."""

    name: str
    id: str
    marks: tuple[str, ...] = ()

    def __str__(self) -> str:
        return ", ".join([f"{self.name} ({self.id})" if self.name else self.id, *self.marks])


@dataclass(frozen=True)
class Patch:
    """`needed` has the copies to print by id, and `pulled` the old cards with the copies to take out.

    `names` says how to know each of those by sight. `box` is what the box holds afterwards.
    `remarks` are sentences on how the two were compared. `old_look` has, by id, the copies that stay
    although an upgrade has redrawn them, and `upgrade_remarks` tell of those.
    """

    needed: Mapping[str, int]
    pulled: tuple[RecordedCard, ...]
    names: Mapping[str, Sight]
    box: Record
    remarks: tuple[str, ...]
    old_look: Mapping[str, int]
    upgrade_remarks: tuple[str, ...]


def patch_between(old: Record, new: Record, only: Set[str] = frozenset(), new_look: bool = False) -> Patch:
    """Cards are matched by their look alone. With `only`, old cards of other kinds and ids stay.

    With `new_look`, the copies that have an old look are replaced too.
    """
    backs, ids = old.backs and new.backs, {card.id for card in new.cards}
    in_play, aside = list[RecordedCard](), list[RecordedCard]()
    for card in old.cards:
        meant = not only or card.id in only or card.kind in only or card.id in ids
        (in_play if meant else aside).append(card)
    usable = (
        [card._replace(copies=card.copies - card.old_look, old_look=0) for card in in_play]
        if new_look
        else in_play
    )
    needed = {card.id: card.copies for card in _unmatched(new.cards, usable, backs)}
    spare = Counter({card.id: card.copies for card in _unmatched(usable, new.cards, backs)})
    spare.update({card.id: card.old_look for card in in_play if new_look})
    pulled = tuple(card._replace(copies=spare[card.id]) for card in in_play if spare[card.id])
    kept = tuple(_with_old_looks(new.cards, usable, needed, backs))
    box = replace(new, cards=(*aside, *kept), backs=backs, patches=old.patches + 1)
    alike: dict[str, list[RecordedCard]] = {}
    for card in old.cards:
        alike.setdefault(card.title, []).append(card)
    names = {card.id: _name(card, alike[card.title]) for card in pulled}
    old_look = {card.id: card.old_look for card in kept if card.old_look}
    return Patch(needed, pulled, names, box, _remarks(old, new), old_look, tuple(_on_upgrade(old, new, kept)))


def _with_old_looks(
    cards: Sequence[RecordedCard], old: Sequence[RecordedCard], needed: Mapping[str, int], backs: bool
) -> Iterator[RecordedCard]:
    """The new cards, each with where it was printed, and how many copies may still have an old look."""
    left, spots = Counter[object](), {card.look(backs): card.spot for card in old}
    for card in old:
        left[card.look(backs)] += card.old_look
    for card in cards:
        copies = min(left[card.look(backs)], card.copies - needed.get(card.id, 0))
        left[card.look(backs)] -= copies
        yield card._replace(old_look=copies, spot=spots.get(card.look(backs), card.spot))


def _name(card: RecordedCard, namesakes: Sequence[RecordedCard]) -> Sight:
    """An id is not printed on the card, so cards of one title are told apart by what else they show.

    Where words do not do that, it says where the card was printed.
    """
    if not card.title:
        return Sight("" if card.fields is not None else str(card.spot), card.id)
    others = [other for other in namesakes if other.id != card.id]
    if card.fields is None:
        differences = [it for it in card.words(True) if any(it not in other.words(True) for other in others)]
    else:
        differences = [
            f"{name}: {text}"
            for name, text in card.fields.items()
            if any((other.fields or {}).get(name) != text for other in others)
        ]
    told = [textwrap.shorten(text, 60, placeholder="...") for text in differences]
    if card.fields is None and any(other.words(True) == card.words(True) for other in others):
        told.append(str(card.spot))
    return Sight(card.title, card.id, tuple(told))


def _unmatched(
    cards: Sequence[RecordedCard], others: Sequence[RecordedCard], backs: bool
) -> tuple[RecordedCard, ...]:
    """The copies of `cards` that have no match among `others`. A card is matched with its own id first."""
    matches = Counter[object]()
    for card in others:
        matches[card.look(backs)] += card.copies
        matches[card.id, card.look(backs)] += card.copies
    left = [card.copies for card in cards]
    for by_id in (True, False):
        for at, card in enumerate(cards):
            look = card.look(backs)
            found = min(left[at], matches[look], matches[(card.id, look) if by_id else look])
            matches[look] -= found
            left[at] -= found
    return tuple(card._replace(copies=count) for card, count in zip(cards, left, strict=True) if count)


def _remarks(old: Record, new: Record) -> tuple[str, ...]:
    remarks = []
    if old.language and new.language and old.language != new.language:
        remarks.append(f"The old cards are in another language. To match them, add --lang {old.language}.")
    elif old.name != new.name:
        remarks.append(f"The old deck has another name: {old.name}.")
    if old.low_ink != new.low_ink:
        was, fix = ("with", "add") if old.low_ink else ("without", "drop")
        remarks.append(f"The old cards were made {was} --low-ink. To match them, {fix} that flag.")
    if new.backs and not old.backs and any(card.back for card in new.cards):
        remarks.append("The old cards were made without backs. To match them, add --layout fronts.")
    if old.backs and not new.backs and any(card.back for card in old.cards):
        remarks.append(
            "The old cards have backs, and these will have none. To match them, add --layout duplex."
        )
    return tuple(remarks)


def _on_upgrade(old: Record, new: Record, box: Sequence[RecordedCard]) -> Iterator[str]:
    if kept := [card for card in box if card.old_look]:
        some = counted(sum(card.old_look for card in kept), recorded_noun(kept))
        yield f"An upgrade of cardgen has changed only the look of {some}, which can stay in the box."
        yield "New prints will not match, perhaps on the back too. To replace the old look, add --new-look."
    if old.format != new.format:
        yield "These PDFs record their cards in different ways, so every card counts as changed."
        yield "Give the deck in place of the newer PDF."
    if unsure := unexplained(old, new):
        some = counted(sum(card.copies for card in unsure), recorded_noun(unsure))
        yield (
            f"The look of {some} has changed, and a PDF from the first cardgen does not record why. "
            "It may be a picture, a colour, a font or a template of yours, so it counts as a change."
        )
        yield "To rule out the upgrade, compare with the deck's folder as it was then, in place of that PDF."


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
