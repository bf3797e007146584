"""Bumbling Bees, as rules.md tells it. Play it with `cardgen playtest game.py`."""

import re
from collections import Counter
from functools import cache

from cardgen.playtest import GameCard, Table

HAND = 5
#: The defenders that a greedy bot wants before it saves bees for a match. No attack takes more.
SAFE = 3
ACTIONS = ("hibernate", "look-ahead", "productive-day", "dancing-bees", "whirlwind")

#: What to do, with which card, and to whom.
Move = tuple[str, GameCard | None, int | None]


def play(table: Table) -> int:
    """The last hive wins."""
    game = Game(table)
    game.deal()
    for seat in table.turns():
        game.take_turn(seat)
        if len(table.seats) == 1:
            break
    table.measure("Bear attacks", game.bear_attacks)
    table.measure("Swarms", game.swarms)
    return table.seats[0]


@cache
def number_in(text: str) -> int:
    """The number that a card states, so that `Draw 3 cards` on the card draws three here."""
    if not (digits := re.search(r"\d+", text)):
        raise ValueError(f"this game needs a number, in digits, in `{text}`")
    return int(digits[0])


class Game:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.pile = table.pile("draw")
        self.discards: list[GameCard] = []
        self.hands: list[list[GameCard]] = [[] for _ in table.seats]
        self.defenders: list[list[GameCard]] = [[] for _ in table.seats]
        #: How many cards on top of the pile the player in turn has seen.
        self.seen = 0
        self.bear_attacks = self.swarms = 0

    def deal(self) -> None:
        for seat in self.table.seats:
            self.hands[seat] = [self.table.draw(seat, self.pile) for _ in range(HAND)]
            for card in list(self.hands[seat]):
                self.offer_as_defender(seat, card)
        self.pile += self.table.pile("instants")
        self.shuffle()

    def take_turn(self, seat: int) -> None:
        self.seen = 0
        while seat in self.table.seats and len(self.table.seats) > 1:
            move = self.table.choose(seat, self.moves(seat), prefer=lambda move: self.worth(seat, move))
            self.make(seat, move)
            if move[0] in ("draw", "hibernate"):
                return

    def moves(self, seat: int) -> list[Move]:
        rivals = [other for other in self.table.seats if other != seat]
        moves: list[Move] = [("draw", None, None)]
        for card, copies in Counter(self.hands[seat]).items():
            if card.kind == "bee":
                moves.append(("defend", card, None))
                if copies >= 2:
                    moves += [("rob", card, rival) for rival in rivals if self.hands[rival]]
                if copies >= 3:
                    moves += [("swarm", card, rival) for rival in rivals]
            elif card.kind == "dancing-bees":
                moves += [(card.kind, card, rival) for rival in rivals if self.hands[rival]]
            elif card.kind in ACTIONS:
                moves.append((card.kind, card, None))
        return moves

    def worth(self, seat: int, move: Move) -> float:
        """How much a greedy bot likes a move. To draw, and end the turn, is worth 0."""
        defenders = len(self.defenders[seat])
        bears_ahead = [card.kind == "bear" for card in self.pile[len(self.pile) - self.seen :]]
        sees_a_bear = any(bears_ahead[-1:])
        match move:
            case "swarm", _, int(rival):
                return 9 - len(self.defenders[rival]) / 10
            case "dancing-bees", _, _:
                return 4
            case "defend", _, _ if defenders < SAFE:
                return 3
            case "look-ahead", _, _ if not self.seen:
                return 2
            case "hibernate", _, _ if sees_a_bear or (not self.seen and defenders < 2):
                return 1.5
            case "whirlwind", _, _ if sees_a_bear:
                return 1
            case "productive-day", _, _ if self.seen >= 3 and not any(bears_ahead):
                return 1
            case (("draw" | "rob"), _, _):
                return 0
        return -1

    def make(self, seat: int, move: Move) -> None:
        match move:
            case "draw", _, _:
                self.draw(seat)
            case "defend", GameCard() as bee, _:
                self.spend(seat, bee, onto=self.defenders[seat])
            case (("rob" | "dancing-bees"), GameCard() as card, int(rival)):
                self.spend(seat, card, onto=self.discards)
                loot = self.hands[rival].pop(self.table.random.randrange(len(self.hands[rival])))
                self.hands[seat].append(loot)
                self.table.log(f"seat {seat} takes {loot} from seat {rival}")
            case "swarm", GameCard() as bee, int(rival):
                self.spend(seat, bee, onto=self.discards)
                self.spend(seat, bee, onto=self.discards)
                self.swarms += 1
                self.attack(rival, number_in(bee.fields["uses"][2]))
            case _, GameCard() as action, _:
                self.spend(seat, action, onto=self.discards)
                self.act(seat, action)

    def act(self, seat: int, action: GameCard) -> None:
        if action.kind == "look-ahead":
            self.seen = min(number_in(action.fields["text"]), len(self.pile))
        elif action.kind == "whirlwind":
            self.shuffle()
        elif action.kind == "productive-day":
            for _ in range(number_in(action.fields["text"])):
                if seat in self.table.seats:
                    self.draw(seat)

    def draw(self, seat: int) -> None:
        if not self.pile:
            self.pile += self.discards
            self.discards.clear()
            self.shuffle()
        if not self.pile:
            return
        card = self.table.draw(seat, self.pile)
        self.seen = max(0, self.seen - 1)
        if card.fields.get("instant"):
            self.table.played(seat, card)
            self.bear_attacks += 1
            self.attack(seat, number_in(card.fields["takes"]))
            self.pile.append(card)
            self.shuffle()
            return
        self.hands[seat].append(card)
        self.offer_as_defender(seat, card)

    def offer_as_defender(self, seat: int, card: GameCard) -> None:
        if card.kind == "bee" and self.decides(seat, is_wise=len(self.defenders[seat]) < SAFE):
            self.spend(seat, card, onto=self.defenders[seat])

    def decides(self, seat: int, is_wise: bool) -> bool:
        """Yes or no. A greedy bot does what is wise."""
        return self.table.choose(seat, (True, False), prefer=lambda answer: answer == is_wise)

    def attack(self, seat: int, hits: int) -> None:
        hand, defenders = self.hands[seat], self.defenders[seat]
        honey = next((card for card in hand if card.kind == "honey"), None)
        if honey and self.decides(seat, is_wise=hits > 1 or not defenders):
            self.spend(seat, honey, onto=self.discards)
        elif hits <= len(defenders):
            self.discards += [defenders.pop() for _ in range(hits)]
            self.table.log(f"seat {seat} loses {hits}, and its hive has {len(defenders)} left")
        else:  # The rules do not say where the cards of a lost hive go.
            self.discards += hand + defenders
            hand.clear()
            defenders.clear()
            self.table.seats.remove(seat)
            self.table.log(f"seat {seat} is out")

    def spend(self, seat: int, card: GameCard, onto: list[GameCard]) -> None:
        self.hands[seat].remove(card)
        onto.append(card)
        self.table.played(seat, card)

    def shuffle(self) -> None:
        self.table.random.shuffle(self.pile)
        self.seen = 0
