"""The table that a game is played on: all that a `game.py` sees of cardgen."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from types import MappingProxyType
from typing import Any, NamedTuple, NoReturn, TypeVar

from cardgen.diagnostics import choices_hint

T = TypeVar("T")


class _Fields(dict[str, Any]):
    title = ""

    def __missing__(self, name: str) -> Any:
        raise KeyError(f"{self.title} has no field `{name}`. Give it one, or use `card.fields.get`.")


@dataclass(frozen=True, slots=True, eq=False)
class GameCard:
    """All the copies of a card are this one object, which no game can change."""

    id: str
    kind: str
    title: str
    fields: Mapping[str, Any]
    _position: int = field(repr=False)

    def __hash__(self) -> int:
        """Unlike an address, this puts a set of cards in the same order in every run."""
        return self._position

    def __repr__(self) -> str:
        return self.title

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a card has no `.{name}`. For a field, write `card.fields[{name!r}]`.")

    def __deepcopy__(self, memo: object) -> GameCard:
        return self


class Setup(NamedTuple):
    """What all the games of one run have in common. `piles` has positions in `cards`, one for each copy."""

    cards: tuple[tuple[str, str, str, Mapping[str, Any]], ...]
    piles: Mapping[str, tuple[int, ...]]
    #: Of each pile that has several.
    sets: Mapping[str, int]
    players: int
    seed: int
    bots: str
    max_turns: int

    def laid_out(self) -> dict[str, list[GameCard]]:
        cards = []
        for position, (card_id, kind, title, values) in enumerate(self.cards):
            fields = _Fields(values)
            fields.title = title
            cards.append(GameCard(card_id, kind, title, MappingProxyType(fields), position))
        return {name: [cards[it] for it in pile] for name, pile in self.piles.items()}


class Stalled(BaseException):
    """It is no `Exception`, so that a game's own `except` lets it by."""


@dataclass
class Scoresheet:
    """What happened in one game. A draw is the card, the seat, and the moment at which it was drawn."""

    turns: int = 0
    draws: list[tuple[str, int, object]] = field(default_factory=list)
    plays: list[str] = field(default_factory=list)
    measures: dict[str, list[float]] = field(default_factory=dict)
    #: The lines that tell the game, if it is to be shown.
    story: list[str] | None = None


class Table:
    """`seats` is a list, from 0. `random` is this game's own source of chance."""

    def __init__(self, setup: Setup, piles: Mapping[str, list[GameCard]], number: int, sheet: Scoresheet):
        self.seats = list(range(setup.players))
        self.random = Random(f"{setup.seed} {number}")
        self._setup, self._piles, self._sheet = setup, piles, sheet
        self._all_seats = range(setup.players)
        self._dealt: list[tuple[str, int]] = []
        #: Each list that was drawn from, by its `id`. Holding it keeps another from getting that `id`.
        self._sources: dict[int, tuple[int, object]] = {}

    def pile(self, name: str = "all") -> list[GameCard]:
        """A new, shuffled list of the cards of a pile, a kind, or the whole deck. Its last card is on top."""
        if name not in self._piles:
            raise ValueError(f"the deck has no pile or kind `{name}`. {choices_hint(str(name), self._piles)}")
        if sets := self._setup.sets.get(name):
            self._dealt.append(moment := (name, self._sheet.turns))
            if self._dealt.count(moment) > sets:
                raise ValueError(f"the deck has only {sets} sets of the pile `{name}`. Raise its `sets`.")
        cards = list(self._piles[name])
        self.random.shuffle(cards)
        return cards

    def turns(self) -> Iterator[int]:
        """Go round `seats`, skipping any that is taken out of it. This ends a game that stalls."""
        sheet, order = self._sheet, tuple(self.seats)
        for seat in cycle(order):
            if seat in self.seats:
                if sheet.turns == self._setup.max_turns:
                    raise Stalled
                sheet.turns += 1
                if sheet.story is not None:
                    sheet.story.append(f"Turn {sheet.turns}, seat {seat}")
                yield seat
            elif not any(it in self.seats for it in order):
                return

    def draw(self, seat: int, pile: list[GameCard]) -> GameCard:
        """Take the top card off the pile."""
        if not isinstance(pile, list):
            raise TypeError("`table.draw` takes a seat, and then a list of cards, such as `table.pile` gives")
        if not pile:
            raise IndexError("the pile is empty. Refill it, or end the game, before a seat draws from it.")
        card = pile.pop()
        self._note(seat, "draws", card)
        source, _ = self._sources.setdefault(id(pile), (len(self._sources), pile))
        self._sheet.draws.append((card.id, seat, (seat, source, self._sheet.turns, len(self.seats))))
        return card

    def choose(self, seat: int, options: Iterable[T], prefer: Callable[[T], Any] | None = None) -> T:
        """A greedy bot takes an option for which `prefer` is highest, and a random one takes any."""
        best = list(options)
        if not best:
            raise IndexError(f"seat {seat} has nothing to choose from. Say what happens then.")
        if prefer and self._setup.bots == "greedy":
            scores = list(map(prefer, best))
            highest = max(scores)
            best = [option for option, score in zip(best, scores, strict=True) if score == highest]
        return self.random.choice(best)

    def played(self, seat: int, card: GameCard) -> None:
        """Count a card as played. It does not move the card."""
        self._note(seat, "plays", card)
        self._sheet.plays.append(card.id)

    def measure(self, name: str, number: float) -> None:
        """The report has the mean of all the numbers with this name."""
        if not isinstance(number, int | float) or not math.isfinite(number):
            raise TypeError(f"the measure `{name}` takes a number, not {number!r}")
        self._sheet.measures.setdefault(str(name), []).append(number)
        if self._sheet.story is not None:
            self.log(f"{name}: {number}")

    def log(self, text: object) -> None:
        """A line for `--show`."""
        if self._sheet.story is not None:
            self._sheet.story += (f"  {line}" for line in str(text).splitlines())

    def _note(self, seat: int, verb: str, card: GameCard) -> None:
        if seat not in self._all_seats:
            raise ValueError(f"{seat!r} is no seat. The seats are 0 to {self._setup.players - 1}.")
        if not isinstance(card, GameCard):
            raise TypeError(f"seat {seat} {verb} {card!r}, which is not one of the deck's cards")
        if self._sheet.story is not None:
            self.log(f"seat {seat} {verb} {card}")
