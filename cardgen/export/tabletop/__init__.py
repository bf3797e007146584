"""Decks for virtual tabletops, and which cards lie together on the table."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import product

from cardgen.diagnostics import counted, listing
from cardgen.export.images.rasterizer import face_digest
from cardgen.model.deck import Card, noun_for
from cardgen.model.drawing import Drawing, Faces
from cardgen.model.geometry import CardFormat, Point
from cardgen.query.piles import Pile

#: A few designs in many copies, each with its own back, are supplies such as coins, and get a pile each.
_MOST_SUPPLIES = 12


@dataclass(frozen=True)
class TablePile:
    """Cards of one size and shape. They share a back, unless `own_backs`."""

    name: str
    cards: tuple[Card, ...]
    own_backs: bool

    @property
    def format(self) -> CardFormat:
        return self.cards[0].format

    @property
    def copies(self) -> list[Card]:
        return [card for card in self.cards for _ in range(card.count)]

    @property
    def face_up(self) -> bool:
        return not any(card.back for card in self.cards)


def piles_of(
    cards: Sequence[Card], faces: Faces, deck_name: str, declared: Sequence[Pile] = ()
) -> list[TablePile]:
    """Each set of the deck's own piles, parted by size, and then the copies that lie in none."""
    piles, left = [], Counter({card.id: card.count for card in cards})
    for pile in declared:
        sizes: dict[CardFormat, list[Card]] = defaultdict(list)
        for card in (it for it in cards if it.id in pile.copies):
            sizes[_size(card)].append(replace(card, count=pile.copies[card.id]))
            left[card.id] -= pile.copies[card.id] * pile.sets
        for number, alike in product(range(1, pile.sets + 1), sizes.values()):
            own_backs = len({face_digest(faces.get((card.id, "back"))) for card in alike}) > 1
            piles.append(
                TablePile(f"{pile.name} {number}" if pile.sets > 1 else pile.name, tuple(alike), own_backs)
            )
    rest = [replace(card, count=left[card.id]) for card in cards if left[card.id]]
    return piles + _by_backs(rest, faces, "" if piles else deck_name)


def _by_backs(cards: Sequence[Card], faces: Faces, deck_name: str) -> list[TablePile]:
    """A pile for each size and back, in the deck's order. The one with the most designs has its name."""
    backs = {card.id: face_digest(faces.get((card.id, "back"))) for card in cards}
    sharing = Counter(backs.values())
    kinds: dict[Hashable, list[Card]] = defaultdict(list)
    for card in cards:
        kinds[_size(card), card.kind].append(card)
    two_sided = {
        key
        for key, kind in kinds.items()
        if _two_sided([card for card in kind if sharing[backs[card.id]] == 1], len(kind))
    }
    groups: dict[tuple[CardFormat, bool, str], list[Card]] = defaultdict(list)
    for card in cards:
        own = (_size(card), card.kind) in two_sided
        groups[_size(card), own, card.kind if own else backs[card.id]].append(card)
    main = max(groups.values(), key=len) if deck_name and groups else None
    return [
        TablePile(deck_name if group is main else _name(group), tuple(group), own)
        for (_, own, _), group in groups.items()
    ]


def flattened(card: Card, sides: Sequence[Drawing]) -> tuple[list[TablePile], Faces]:
    """For a table that has only cards. A standee is a card, and each die a pile of its faces."""
    assert card.net
    flat = replace(card, format=card.net.side)
    if card.net.piece == "standee":
        both: Faces = {(card.id, "front"): sides[0], (card.id, "back"): sides[1]}
        return [TablePile(card.title, (flat,), False)], both
    faces = tuple(replace(flat, id=f"{card.id}-{at}", count=1, back=card.template) for at in range(1, 7))
    fronts: Faces = {(it.id, "front"): side for it, side in zip(faces, sides, strict=True)}
    return [TablePile(card.title, faces, False)] * card.count, fronts


def piles_summary(piles: Sequence[TablePile], paper: Point) -> str:
    """`54 cards in 2 piles.` With a token, or a board that is larger than the `paper`, they are pieces."""
    copies = [card for pile in piles for card in pile.copies]
    return f"{counted(len(copies), noun_for(copies, paper))} in {counted(len(piles), 'pile')}."


def _size(card: Card) -> CardFormat:
    return replace(card.format, bleed=0)


def _two_sided(alone: Sequence[Card], of: int) -> bool:
    """Whether a kind's backs are content, as in a quiz. `alone` are its cards whose back no other has."""
    supplies = len(alone) <= _MOST_SUPPLIES and sum(card.count for card in alone) > 2 * len(alone)
    return len(alone) > max(1, of / 2) and not supplies


def _name(cards: Sequence[Card]) -> str:
    if len(cards) == 1:
        return cards[0].title
    return listing(dict.fromkeys(card.kind_label for card in cards), most=2)
