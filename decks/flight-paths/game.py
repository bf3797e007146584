"""Flight Paths, as rules.md tells it. Play it with `cardgen playtest game.py`.

Tokens never run out here. A measure says how often the honey would have.
Bots always take a bonus card that they may. They use a Drone Loan, or clear a tree, only when they must.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache

from cardgen.playtest import GameCard, Table

DOTTED = "any"
#: Nobody may end a turn with so many cards in their path area.
FULL_AREA = 3

Flowers = tuple[str, ...]


def play(table: Table) -> list[int]:
    """The most points win."""
    game = Game(table)
    turns = table.turns()
    while len(game.paths) >= len(table.seats):
        for _ in table.seats:
            game.take_turn(game.players[next(turns)])
    scores = [player.score() for player in game.players]
    table.log(f"scores: {scores}")
    table.measure("Winning score", max(scores))
    honey = sum(player.honey for player in game.players)
    table.measure("Short of honey tokens", honey > len(table.pile("honey-token")))
    table.measure("Bonus cards taken", len(table.pile("bonus")) - len(game.bonus))
    table.measure("Re-plantings", game.replantings)
    table.measure("Trees cleared", game.clearings)
    return [seat for seat, score in enumerate(scores) if score == max(scores)]


def end_of(card: GameCard) -> Flowers:
    return tuple(flower for branch in card.fields["end"] for flower in branch)


def flowers_on(card: GameCard) -> Flowers:
    return tuple(flower for flower in card.fields["start"] + end_of(card) if flower != DOTTED)


@cache
def without(supply: Flowers, start: Flowers) -> Flowers | None:
    """What is left of a supply that pays for a start, or None if it cannot."""
    left = list(supply)
    for flower in start:
        if flower == DOTTED and left:
            left.remove(max(left, key=left.count))
        elif flower in left:
            left.remove(flower)
        else:
            return None
    return tuple(left)


@dataclass(eq=False)
class Path:
    """A card in the garden. `start` has the colours that it covers, and `free` its uncovered branches."""

    card: GameCard
    start: Flowers
    tree: int
    links: list[Path] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.free: list[Flowers] = list(self.card.fields["end"])
        self.end = end_of(self.card)
        self.openings: int = self.card.fields["openings"]
        self.honey: int = self.card.fields.get("honey", 0)

    def traded(self, supply: Flowers) -> Flowers:
        return tuple(sorted((without(supply, self.start) or ()) + self.end))

    def ends_for(self, card: GameCard) -> list[list[Flowers]]:
        """Each way that a card's start can cover one of the free branches, or both."""
        start = card.fields["start"]
        ways = [[branch] for branch in self.free] + ([self.free[:]] if len(self.free) == 2 else [])
        covered = [sum(way, ()) for way in ways]
        return [way for way, it in zip(ways, covered, strict=True) if without(it, start) == ()]


@dataclass
class Player:
    seat: int
    supply: Flowers
    area: list[GameCard] = field(default_factory=list)
    bonus: list[GameCard] = field(default_factory=list)
    bees: int = 0
    honey: int = 0
    links: int = 0

    def score(self) -> int:
        pairs = sum(self.supply.count(card.fields.get("flower", "")) // 2 for card in self.bonus)
        return self.honey + self.links + pairs


class Game:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.paths, self.bonus = table.pile("paths"), table.pile("bonus")
        self.discards: list[GameCard] = []
        self.replantings = self.clearings = 0
        colours = sorted({token.fields["flower"] for token in table.pile("flower-token")})
        self.players = [Player(it, tuple(table.choose(it, colours) for _ in range(3))) for it in table.seats]
        self.garden: list[Path] = []
        for tree in range(2):
            while DOTTED in self.paths[-1].fields["start"]:
                table.random.shuffle(self.paths)
            self.plant(self.paths.pop(), tree)

    def plant(self, card: GameCard, tree: int) -> None:
        self.garden.append(Path(card, card.fields["start"], tree))

    def take_turn(self, player: Player) -> None:
        player.area.append(self.table.draw(player.seat, self.paths))
        self.fly(player)
        self.grow(player)

    def fly(self, player: Player) -> None:
        last: Path | None = None
        has_flown, before = False, player.honey + player.links
        while move := self.next_flight(player, last):
            if isinstance(move, Path):
                self.place_bee(player, move, last)
                last, has_flown = move, True
            else:
                self.replant(player, move)
                last = None
        if has_flown and player.honey + player.links == before and self.bonus:
            player.bonus.append(self.table.draw(player.seat, self.bonus))

    def next_flight(self, player: Player, last: Path | None) -> Path | GameCard | None:
        """A path to fly, a card to re-plant with, or None to stop."""
        flights = self.open_to(player.supply, self.garden) if player.bees else []
        points = {path: self.prospect(path, player.supply, player.bees, last) for path in flights}
        is_stuck = player.bees > 0 and not any(points.values())

        def worth(move: Path | GameCard | None) -> float:
            """A greedy bot flies for points, or else for a bonus card. It re-plants if that pays."""
            if isinstance(move, Path):
                return points[move] or (0.5 if self.bonus and player.bees > 1 and not last else -1)
            if move and is_stuck:
                opened = self.open_to(supply := flowers_on(move), self.garden)
                return max((self.prospect(it, supply, player.bees, None) for it in opened), default=0) - 1.5
            return -1 if move else 0

        return self.table.choose(player.seat, [None, *flights, *player.area], prefer=worth)

    def open_to(self, supply: Flowers, paths: list[Path]) -> list[Path]:
        return [path for path in paths if path.openings and without(supply, path.start) is not None]

    def prospect(self, path: Path, supply: Flowers, bees: int, last: Path | None) -> int:
        """The points for a path, and for the best one that a second bee could chain to it."""
        onward = [1 + it.honey for it in self.open_to(path.traded(supply), path.links)] if bees > 1 else []
        return path.honey + (last in path.links) + max(onward, default=0)

    def place_bee(self, player: Player, path: Path, last: Path | None) -> None:
        player.bees -= 1
        path.openings -= 1
        player.supply = path.traded(player.supply)
        player.honey += path.honey
        player.links += last in path.links
        self.table.log(f"seat {player.seat} flies {path.card}, and has {player.honey + player.links} points")

    def replant(self, player: Player, card: GameCard) -> None:
        self.discard(player.area, card)
        player.supply = flowers_on(card)
        self.replantings += 1
        self.table.log(f"seat {player.seat} re-plants with {card}")

    def grow(self, player: Player) -> None:
        table, seat = self.table, player.seat
        while player.area:
            fits = [
                (card, it, way)
                for card in player.area
                for it in self.garden
                if it.free
                for way in it.ends_for(card)
            ]
            may_stop = len(player.area) < FULL_AREA
            if fit := table.choose(seat, [*fits, None] if may_stop or not fits else fits, prefer=bool):
                self.lay(player, *fit)
            elif may_stop:
                return
            elif not self.take_loan(player):
                self.clear_a_tree(player)

    def lay(self, player: Player, card: GameCard, parent: Path, branches: list[Flowers]) -> None:
        for branch in branches:
            parent.free.remove(branch)
        self.garden.append(path := Path(card, sum(branches, ()), parent.tree, [parent]))
        parent.links.append(path)
        self.earn_bee(player, card)

    def take_loan(self, player: Player) -> bool:
        """A bot keeps a Drone Loan for a card that fits nowhere."""
        loan = next((card for card in player.bonus if "flower" not in card.fields), None)
        if loan:
            self.table.played(player.seat, loan)
            self.discard(player.bonus, loan)
            self.discard(player.area, self.table.choose(player.seat, player.area))
            player.bees += 1
        return loan is not None

    def clear_a_tree(self, player: Player) -> None:
        """The other bots always agree. A greedy one clears the tree with fewer openings."""
        openings = [sum(path.openings for path in self.garden if path.tree == tree) for tree in range(2)]
        tree = self.table.choose(player.seat, range(2), prefer=lambda tree: -openings[tree])
        self.discards += [path.card for path in self.garden if path.tree == tree]
        self.garden = [path for path in self.garden if path.tree != tree]
        self.clearings += 1
        self.table.log(f"seat {player.seat} clears a tree")
        self.plant(card := self.table.choose(player.seat, player.area), tree)
        self.earn_bee(player, card)

    def earn_bee(self, player: Player, card: GameCard) -> None:
        player.area.remove(card)
        player.bees += 1
        self.table.played(player.seat, card)

    def discard(self, cards: list[GameCard], card: GameCard) -> None:
        cards.remove(card)
        self.discards.append(card)
