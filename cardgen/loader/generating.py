"""`generate:`: bingo cards with their caller's cards, and spotting cards."""

from __future__ import annotations

import hashlib
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from cardgen import limits
from cardgen.diagnostics import Place, brief, choices_hint, counted, listing, note, refusal
from cardgen.loader.assets import deck_path, visible_files
from cardgen.loader.entry import Entry, Keys
from cardgen.loader.expand.loops import Lists, range_of
from cardgen.loader.report import LoadReport, text_of, too_many_cards, wrong_type
from cardgen.loader.text_files import decode
from cardgen.model.deck import GENERATE
from cardgen.model.values import PICTURE_SUFFIXES, Integer, Node, as_text, is_picture, scalar, yes_or_no
from cardgen.spelling import closest
from cardgen.storage.deck_folder import Folder, read_bytes
from cardgen.storage.names import generated_id

_BINGO_KEYS = ("bingo", "grid", "cards", "free", "seed", "caller")
_GRID = re.compile(r"(\d) ?[x×] ?(\d)")
_USUAL_CARDS = 12
#: Any two shifts of one of these, round a ring of n * n - n + 1 places, have just one place in common.
_DIFFERENCE_SETS = (
    (0, 1, 3),
    (0, 1, 3, 9),
    (0, 1, 4, 14, 16),
    (0, 1, 3, 8, 12, 18),
    (0, 1, 3, 13, 32, 36, 43, 52),
)
#: What holds unless the kind says otherwise. Four bingo cards fit on Letter and on A4.
_TICKET = {"size": "3.75x5in"}
_SPOT = {"shape": "circle", "size": "3.25in"}
_CALLER = {"shape": "rectangle", "size": "1.5x1.5in"}


def is_generator(node: Node) -> bool:
    """Any other value under `generate` is a field."""
    return isinstance(node.value, dict) and any(
        closest(key, ("bingo", "one_match"), 0.8) for key in node.value
    )


@dataclass(frozen=True)
class Generator:
    """It makes the cards of one `kind`, whose other `keys` are their defaults."""

    kind: str
    keys: Keys
    lists: Lists
    folder: Folder
    report: LoadReport
    deck_has_size: bool

    @property
    def _node(self) -> Node:
        return self.keys[GENERATE]

    def entries(self) -> Iterator[Entry]:
        if other := next((it for it in ("cards", "for_each", "id") if it in self.keys), None):
            hint = "To say how many bingo cards there are, put `cards: 30` inside `generate`."
            raise refusal(
                "bad-generator", self.keys[other].place, f"a generated kind cannot have `{other}`", hint
            )
        assert isinstance(self._node.value, dict)
        known = ("one_match",) if "one_match" in self._node.value else _BINGO_KEYS
        given = self.report.known(self._node, "`generate`", known, loses_cards=True)
        if "one_match" in given:
            yield from self._spotting(given["one_match"])
        elif "bingo" in given:
            yield from self._bingo(given)

    def _made(self, value: object) -> Node:
        if isinstance(value, dict):
            return Node({name: self._made(it) for name, it in value.items()}, self._node.place)
        return Node(scalar(str(value)), self._node.place)

    def _entry(self, number: int, template: str, size: dict[str, str], **own: Node) -> Entry:
        defaults = {"template": self._made(template)}
        if not self.deck_has_size:
            defaults["card"] = self._made(size)
        if template == "bingo":
            defaults["back"] = self._made("none")
        own |= {"id": self._made(generated_id(self.kind, str(number))), "number": self._made(number)}
        keys = {key: node for key, node in self.keys.items() if key != GENERATE}
        return Entry(
            own,
            self._node.place,
            self.kind,
            defaults | keys,
            literal=True,
            source=self._node,
            is_generated=True,
        )

    def _items(self, node: Node) -> Sequence[Node]:
        """Each once. They are a list, a list's name, a range, a file of lines, or a folder of pictures."""
        items = (
            node.value
            if isinstance(node.value, tuple)
            else self._named(text_of(node, "what to generate from"), node)
        )
        seen: dict[object, str] = {}
        for item in items:
            text = text_of(item, "a word, a number or a picture")
            if (likeness := self._likeness(text, item.place)) in seen:
                first = seen[likeness]
                again = "is there twice" if first == text else f"and `{brief(first)}` are the same"
                message = f"`{brief(text)}` {again}"
                raise refusal("bad-generator", item.place, message, "Take one out, since each must differ.")
            seen[likeness] = text
        return items

    def _likeness(self, text: str, place: Place) -> object:
        if not text.lower().endswith(PICTURE_SUFFIXES):
            return " ".join(text.casefold().split())
        file = self.folder.find(text, place, "picture")
        return hashlib.sha256(read_bytes(file, place, limits.PICTURE_BYTES)).digest()

    def _named(self, name: str, node: Node) -> Sequence[Node]:
        if (found := self.lists.get(name, range_of(node, self.report))) is not None:
            return found
        if not re.search(r"[./\\]", name) and not (self.folder.root / name).exists():
            hint = f"{choices_hint(name, self.lists)} Or write `1 to 75`, or name a file or a folder."
            raise refusal(
                "unknown-list", node.place, f"there is no list, file or folder `{brief(name)}`", hint.strip()
            )
        if (path := self.folder.find(name, node.place)).is_dir():
            files = (it for it in visible_files(path, node.place) if it.suffix.lower() in PICTURE_SUFFIXES)
            return [Node(deck_path(file, node.place, self.folder), node.place) for file in files]
        lines = decode(read_bytes(path, node.place), path, self.report).splitlines()
        self.report.spend(len(lines), node.place)
        return [
            Node(scalar(line.strip()), Place(path, at)) for at, line in enumerate(lines, 1) if line.strip()
        ]

    def _spotting(self, node: Node) -> Iterator[Entry]:
        symbols = self._items(node)
        needs = {len(it) ** 2 - len(it) + 1: it for it in _DIFFERENCE_SETS}
        if not (size := max((it for it in needs if it <= len(symbols)), default=0)):
            message = f"spotting cards need at least {min(needs)} symbols, and there are {len(symbols)}"
            raise refusal("bad-generator", node.place, message, f"Add {min(needs) - len(symbols)} more.")
        message = f"{size} symbols make {size} cards with {len(needs[size])} on each"
        if spare := symbols[size:]:
            message += (
                f", which leaves out {listing((f'`{brief(as_text(it.plain()))}`' for it in spare), most=3)}"
            )
        hint = ""
        if larger := min((it for it in needs if it > size), default=0):
            hint = f"With {larger - len(symbols)} more, there are {larger} cards with {len(needs[larger])}."
        self.report.add(note("spotting-size", node.place, message, hint))
        for shift in range(size):
            chosen = _shuffled([symbols[(at + shift) % size] for at in needs[size]], str(shift))
            yield self._entry(shift + 1, "spot", _SPOT, symbols=Node(tuple(chosen), node.place))

    def _bingo(self, given: Keys) -> Iterator[Entry]:
        items, free = self._items(given["bingo"]), given.get("free")
        across, down = _grid(given.get("grid"))
        cells, cards = across * down - bool(free), _cards(given.get("cards"))
        if free and not across * down % 2:
            raise refusal(
                "bad-generator", free.place, "this grid has no middle to be `free`", "Use 3x3 or 5x5."
            )
        if len(items) < cells:
            message = f"a grid of {across}x{down} needs {cells} different entries, and there are {len(items)}"
            middle = ", give it a free middle" if cells % 2 else ""
            hint = f"Add more{middle}, or use a smaller `grid`."
            raise refusal("bad-generator", given["bingo"].place, message, hint)
        if cards > (ways := math.perm(min(len(items), cells + 20), cells)):
            message = f"{counted(len(items), 'entry', 'entries')} make only {ways:,} different cards"
            raise refusal("bad-generator", self._node.place, message, "Add entries, or ask for fewer cards.")
        self.report.spend(cards * len(items) // 10, self._node.place)
        seed = text_of(given["seed"], "`seed`") if "seed" in given else "1"
        tickets = _tickets(items, across, down, free, seed)
        for number, ticket in zip(range(1, cards + 1), tickets, strict=False):
            yield self._entry(
                number, "bingo", _TICKET, cells=Node(ticket, given["bingo"].place), across=self._made(across)
            )
        if "caller" not in given or yes_or_no(text_of(given["caller"], "`caller`")) is not False:
            yield from map(self._caller, items)

    def _caller(self, item: Node) -> Entry:
        if is_picture(item.plain()):
            own = {"art": item}
        else:
            own = {"value" if isinstance(item.value, Integer) else "title": item}
        defaults = {"template": self._made("token"), "back": self._made("none"), "card": self._made(_CALLER)}
        defaults |= {name: node for name, node in self.keys.items() if name == "color"}
        kind = f"{self.kind}-caller"
        if "title" not in own:
            own["id"] = self._made(generated_id(kind, as_text(item.plain())))
        return replace(self._entry(0, "", {}), own=own, kind=kind, defaults=defaults)


def _grid(node: Node | None) -> tuple[int, int]:
    if node is None:
        return 5, 5
    found = _GRID.fullmatch(text_of(node, "`grid`").lower())
    if not found or min(found.groups()) < "2":
        raise wrong_type(node, "`grid`", "from 2x2 to 9x9", "Write its columns and rows, as in `grid: 5x5`.")
    return int(found[1]), int(found[2])


def _cards(node: Node | None) -> int:
    if node is None:
        return _USUAL_CARDS
    if not isinstance(node.value, Integer) or node.value < 1:
        raise wrong_type(node, "`cards`", "a whole number from 1 up", "Write `cards: 30`.")
    if node.value > limits.CARDS:
        raise too_many_cards(node.place)
    return int(node.value)


def _shuffled(items: Sequence[Node], seed: str) -> list[Node]:
    """By a digest, so that it is the same with every Python, and in whatever order the items are listed."""
    return sorted(items, key=lambda it: hashlib.sha256(f"{seed} {it.value}".encode()).digest())


def _tickets(
    items: Sequence[Node], across: int, down: int, free: Node | None, seed: str
) -> Iterator[tuple[Node, ...]]:
    """One different card after another. With enough numbers, each column has a range of its own."""
    pools = [items]
    if (
        min(across, down) > 2
        and len(items) >= 2 * across * down
        and all(isinstance(it.value, Integer) for it in items)
    ):
        rising = sorted(items, key=lambda it: int(str(it.value)))
        pools = [rising[at * len(items) // across : (at + 1) * len(items) // across] for at in range(across)]
    choices, orders = set[frozenset[int]](), set[tuple[int, ...]]()
    middle = across * down // 2
    all_choices = math.comb(len(items), across * down - bool(free))
    for attempt in count():
        drawn = [iter(_shuffled(pool, f"{seed} {attempt}")) for pool in pools]
        cells = tuple(
            free if free and at == middle else next(drawn[at % len(pools)]) for at in range(across * down)
        )
        order = tuple(map(id, cells))
        # While that is easy to find, no two cards have the very same entries either.
        is_like = frozenset(order) in choices and len(pools) == 1 and len(choices) < all_choices // 2
        if order not in orders and not is_like:
            choices.add(frozenset(order))
            orders.add(order)
            yield cells
