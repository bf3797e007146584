"""What a deck's box borrows from the deck: a back for its cover, a few faces, and two colours."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence

from cardgen.box.artwork import BoxStyle, Shown
from cardgen.box.packing import Packing
from cardgen.model.colors import BLACK, WHITE, Color, contrast
from cardgen.model.deck import Card
from cardgen.model.drawing import Drawing, Faces
from cardgen.model.geometry import CardFormat
from cardgen.model.language import Phrases

#: For a deck with no colour of its own: those of the default back.
NAVY, GOLD = Color(0.153, 0.251, 0.42), Color(0.949, 0.757, 0.306)
_PIXELS = 64
#: Gives a trimmed face as a square of so many RGB pixels.
Sample = Callable[[Drawing, CardFormat, int], bytes]


def box_style(
    cards: Sequence[Card], packing: Packing, faces: Faces, sample: Sample, low_ink: bool, phrases: Phrases
) -> BoxStyle:
    size = packing.piles[0].format
    main = [c for c in cards if (c.format.shape, *c.format.extent()) == (size.shape, *size.extent())]
    cover = _cover(faces, main)
    ground, accent = _colors(sample(faces[cover[0].id, cover[1]], size, _PIXELS), size)
    if low_ink:
        ground, accent = WHITE, ground if contrast(ground, WHITE) >= 3 else NAVY
    return BoxStyle(ground, accent, cover, _samples(main), packing.contents(phrases))


def _cover(faces: Faces, cards: Sequence[Card]) -> Shown:
    """The commonest back, or without backs the first card."""
    backs = {card.id: face.digest for card in cards if (face := faces.get((card.id, "back")))}
    copies: Counter[str] = Counter()
    for card in cards:
        if card.id in backs:
            copies[backs[card.id]] += card.count
    best = max(cards, key=lambda card: copies[backs.get(card.id, "")])
    return best, "back" if backs else "front"


def _samples(cards: Sequence[Card]) -> list[Card]:
    """Up to three cards from all through the deck, of different kinds where it has enough."""
    firsts: dict[str, Card] = {}
    for card in cards:
        firsts.setdefault(card.kind, card)
    pool = list(firsts.values()) if len(firsts) >= 3 else cards
    return [pool[at] for at in sorted({len(pool) * third // 3 for third in range(3)})]


def _colors(data: bytes, size: CardFormat) -> tuple[Color, Color]:
    """The colour that most of the face's rim has, and a lively one of the face's that stands out on it."""
    seen: Counter[Color] = Counter()
    rim: Counter[Color] = Counter()
    for at in range(_PIXELS**2):
        down, across = ((step + 0.5) / _PIXELS for step in divmod(at, _PIXELS))
        depth = size.depth(across * size.width, down * size.height)
        color = Color(*(part / 255 for part in data[3 * at : 3 * at + 3]))
        if depth > 0 and contrast(color, WHITE) > 1.25:
            seen[color] += 1
            rim[color] += depth < min(size.width, size.height) / 8
    if seen.total() < _PIXELS**2 / 6:
        return NAVY, GOLD
    ground = max(seen, key=lambda color: 8 * rim[color] + seen[color])
    # On a middle tone neither dark nor light lettering reads well.
    while 2.6 < contrast(ground, WHITE) < 5.5:
        ground = ground.mixed(BLACK, 0.05)

    def colorfulness(color: Color) -> float:
        return seen[color] * (max(color[:3]) - min(color[:3])) ** 2

    clear = [color for color in seen if seen[color] > 4 and contrast(color, ground) >= 3]
    return ground, max(clear, key=colorfulness, default=max(GOLD, NAVY, key=lambda c: contrast(c, ground)))
