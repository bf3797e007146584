"""The Bears and the Bees, by the basic rules of rules.md. Play it with `cardgen playtest game.py`.

Bots always take a bonus play, and always give a card away with a bear.
"""

from functools import cache

from cardgen.playtest import GameCard, Table

ROUNDS = 3
#: The steps to the six neighbours of a space, clockwise from the top, as a card's `edges` run.
STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
QUEEN = (0, 0)

Space = tuple[int, int]
#: The colours on the six sides of a card, or around a space. A side with no neighbour is empty.
Edges = tuple[str, ...]
Placing = tuple[GameCard, Space, Edges]


def play(table: Table) -> list[int]:
    """The lowest total after three rounds wins. Bots have no age, so a tie is shared."""
    totals = [0 for _ in table.seats]
    for _ in range(ROUNDS):
        hands = Round(table).play()
        for seat, hand in enumerate(hands):
            totals[seat] += sum(card.fields["points"] for card in hand)
        table.log(f"totals: {totals}")
        table.seats.append(table.seats.pop(0))  # Whoever went first deals next.
    table.measure("Winning total", min(totals))
    return [seat for seat, total in enumerate(totals) if total == min(totals)]


def neighbours(space: Space) -> list[Space]:
    return [(space[0] + x, space[1] + y) for x, y in STEPS]


@cache
def turnings(edges: Edges, around: Edges) -> list[Edges]:
    """Each way to turn a card so that it matches what is around a space."""
    ways = dict.fromkeys(edges[by:] + edges[:by] for by in range(6))
    return [
        way
        for way in ways
        if all(other in ("", "honey", own) or own == "honey" for own, other in zip(way, around, strict=True))
    ]


class Hive:
    def __init__(self, queen: GameCard) -> None:
        self.cards: dict[Space, GameCard] = {}
        #: What is around each free space at the rim.
        self.rim: dict[Space, Edges] = {}
        self.beside_bears: set[Space] = set()
        self.lay(queen, QUEEN, queen.fields["edges"])

    def lay(self, card: GameCard, space: Space, edges: Edges) -> None:
        self.cards[space] = card
        self.rim.pop(space, None)
        for side, other in enumerate(neighbours(space)):
            if card.kind == "bear":
                self.beside_bears.add(other)
            if other not in self.cards:
                around = list(self.rim.get(other, [""] * 6))
                around[(side + 3) % 6] = edges[side]  # The neighbour sees it on the opposite side.
                self.rim[other] = tuple(around)

    def touching(self, space: Space) -> int:
        return 6 - self.rim[space].count("")

    def placings(self, hand: list[GameCard]) -> list[Placing]:
        spaces = [it for it in self.rim.items() if it[1].count("") <= 4 and it[0] not in self.beside_bears]
        off_queen = [(space, around) for space, around in spaces if space not in STEPS]
        found: list[Placing] = []
        for card in dict.fromkeys(hand):
            edges = card.fields["edges"]
            if card.kind == "bear":  # Away from the queen, only drones and workers have honey.
                found += [(card, space, edges) for space, around in off_queen if "honey" in around]
            else:
                allowed = spaces if card.kind == "honeycomb" else off_queen
                found += [(card, space, way) for space, around in allowed for way in turnings(edges, around)]
        return found


class Round:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.pile = table.pile("draw")
        self.discards: list[GameCard] = []
        self.hands: list[list[GameCard]] = [[] for _ in table.seats]
        self.hive = Hive(table.pile("queen")[0])
        for seat in table.seats:
            self.draw(seat, 9 if len(table.seats) <= 3 else 8)
        while (first := self.pile.pop()).kind != "honeycomb":
            self.discards.append(first)
        self.hive.lay(first, STEPS[0], first.fields["edges"])

    def play(self) -> list[list[GameCard]]:
        """The hands that are left when one is empty."""
        for seat in self.table.turns():
            self.take_turn(seat)
            if not all(self.hands):
                break
        self.table.measure("Cards in the hive", len(self.hive.cards))
        return self.hands

    def take_turn(self, seat: int) -> None:
        table, hand = self.table, self.hands[seat]
        placings = self.hive.placings(hand)
        table.measure("Turns with no play", not placings)
        costliest = max(hand, key=lambda card: card.fields["points"])
        options = ["play", "discard", "draw"] if placings else ["discard", "draw"]
        worth = {"play": 2, "discard": 1 if costliest.kind != "honeycomb" else -1, "draw": 0}
        match table.choose(seat, options, prefer=worth.get):
            case "draw":
                self.draw(seat, 1)
            case "discard":
                card = table.choose(seat, hand, prefer=lambda card: card.fields["points"])
                hand.remove(card)
                self.discards.append(card)
                table.log(f"seat {seat} discards {card}")
                self.draw(seat, 2)
            case "play":
                while placings and self.place(seat, table.choose(seat, placings, prefer=self.worth)):
                    placings = self.hive.placings(hand)

    def worth(self, placing: Placing) -> tuple[bool, int]:
        """A greedy bot wants a bonus play, and then to be rid of points."""
        card, space, _ = placing
        return self.earns_bonus(card, space), card.fields["points"]

    def earns_bonus(self, card: GameCard, space: Space) -> bool:
        return self.hive.touching(space) >= 3 and card.kind != "bear"

    def place(self, seat: int, placing: Placing) -> bool:
        """Whether the player may play again."""
        table, hand, (card, space, edges) = self.table, self.hands[seat], placing
        again = self.earns_bonus(card, space)
        hand.remove(card)
        self.hive.lay(card, space, edges)
        table.played(seat, card)
        if card.kind == "worker":
            self.draw(self.pick_on(seat), 1)
        elif card.kind == "flower":
            for rival in self.rivals(seat):
                self.draw(rival, 2 if len(table.seats) == 2 else 1)
        elif card.kind == "bear" and hand:
            gift, rival = (
                table.choose(seat, hand, prefer=lambda card: card.fields["points"]),
                self.pick_on(seat),
            )
            hand.remove(gift)
            self.hands[rival].append(gift)
            table.log(f"seat {seat} gives {gift} to seat {rival}")
        return again

    def rivals(self, seat: int) -> list[int]:
        return [other for other in self.table.seats if other != seat]

    def pick_on(self, seat: int) -> int:
        return self.table.choose(seat, self.rivals(seat), prefer=lambda rival: -len(self.hands[rival]))

    def draw(self, seat: int, cards: int) -> None:
        for _ in range(cards):
            if not self.pile:
                self.pile += self.discards
                self.discards.clear()
                self.table.random.shuffle(self.pile)
            if self.pile:
                self.hands[seat].append(self.table.draw(seat, self.pile))
