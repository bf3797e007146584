"""What a template can name: the card's fields, `card`, `deck`, and the functions and filters."""

from __future__ import annotations

import math
import zlib
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NoReturn

from cardgen.diagnostics import DeckError, error
from cardgen.model import colors
from cardgen.model.colors import Color, named_color
from cardgen.model.deck import Card, Deck, Side
from cardgen.model.findings import Finding, bad_color
from cardgen.model.geometry import decimal, path_data
from cardgen.model.values import Number, as_text, is_picture
from cardgen.template.names import function_name
from cardgen.template.scattering import scatter
from cardgen.template.translated_text import as_written, paired
from cardgen.text import markup

_DARK_INK = "#1d1a16"


class MissingField(str):
    """A field that this card lacks: it prints as nothing, and is neither more nor less than any number."""

    __slots__ = ()

    def __lt__(self, other: object) -> bool:
        return False

    __le__ = __gt__ = __ge__ = __lt__

    def __getattr__(self, name: str) -> MissingField:
        if name.startswith(("_", "jinja", "unsafe", "alters")):
            raise AttributeError(name)
        return self


EMPTY = MissingField()


class CardError(DeckError):
    """A template, or one of its filters, found a fault in the card."""

    def __init__(self, finding: Finding, *more: Finding) -> None:
        super().__init__(finding.diagnostic, *(item.diagnostic for item in more))
        self.finding, self.findings = finding, (finding, *more)


class CardView:
    """What a template sees as `card`. Each use of its id, kind, count or number is noted in `read`."""

    def __init__(self, card: Card, side: Side, read: set[str]) -> None:
        self._card, self._read, size = card, read, card.format
        self.side, self.shape, self.width, self.height = side, size.shape, size.width, size.height
        self.bleed, self.safe = size.bleed, size.safe_margin

    def __getattr__(self, name: str) -> object:
        if name not in ("id", "kind", "count", "number"):
            raise AttributeError(name)
        self._read.add(f"card.{name}")
        return paired(self._card.kind, self._card.kind_label) if name == "kind" else getattr(self._card, name)

    def __repr__(self) -> str:
        return "card"

    def outline(self, grow: float = 0.0, radius: float = 0.0) -> str:
        return path_data(self._card.format.outline(grow, radius))


class DeckView:
    """What a template sees as `deck`."""

    def __init__(self, deck: Deck, low_ink: bool) -> None:
        self.name, self.credit, self.colors, self.lists = deck.name, deck.credit, deck.colors, deck.lists
        self.version, self.language, self.total = deck.version, deck.language, deck.total
        self.kinds = () if deck.kinds == ("card",) else deck.kinds
        self.low_ink, self.ranks = low_ink, deck.phrases.ranks()
        if deck.translation:
            first, _, kind_labels = deck.translation
            self.name, self.credit = paired(first.name, deck.name), paired(first.credit, deck.credit)
            self.lists = paired(first.lists, deck.lists)
            self.kinds = tuple(paired(kind, kind_labels.get(kind, kind)) for kind in self.kinds)

    def __repr__(self) -> str:
        return "deck"


def card_variables(card: Card, side: Side, read: set[str]) -> dict[str, Any]:
    def fail(message: object, hint: object = "", field: str = "") -> NoReturn:
        about = as_text(card.fields.get(field, ""))
        raise CardError(Finding(error("template-refused", None, str(message), str(hint)), about))

    return {function_name("fail"): fail, "card": CardView(card, side, read)}


def printed(value: Any) -> Any:
    """How `{{ value }}` prints."""
    if isinstance(value, (str, Number)):
        return value
    if type(value) is float:
        return decimal(value, 6)
    if isinstance(value, bool):
        return as_text(value)
    if isinstance(value, tuple):
        return ", ".join(str(printed(item)) for item in value)
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {printed(item)}" for key, item in value.items())
    if callable(value) and not hasattr(value, "_undefined_name"):
        # It would print its address in memory, which differs from run to run.
        raise TypeError("a function or method is printed, not called")
    return "" if value is None else value


#: `math` would take a number that is in doubt as it stands. Adding 0 makes it ask its question.
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "sin": lambda degrees: round(math.sin(math.radians(degrees + 0)), 12),
    "cos": lambda degrees: round(math.cos(math.radians(degrees + 0)), 12),
    "sqrt": lambda x: math.sqrt(x + 0),
    "min": min,
    "max": max,
    "is_picture": lambda value: is_picture(as_written(value)),
    "scatter": lambda count, seed="": scatter(count, printed(seed)),
    "pick": lambda choices, seed: choices[zlib.crc32(str(printed(seed)).encode()) % len(choices)],
}


def _each(value: Any) -> Sequence[Any]:
    """A list's items. A table may give some cards a text in its place, and then these are its lines."""
    if isinstance(value, Mapping):
        return [f"{key}: {printed(item)}" for key, item in value.items()]
    return value if isinstance(value, tuple | list) else str(printed(value)).splitlines()


def filters(palette: Mapping[str, str]) -> dict[str, Callable[..., Any]]:
    def read(name: str) -> Color:
        if (color := named_color(name.strip(), palette)) is None:
            raise CardError(bad_color("color", name.strip(), None, palette))
        return color

    @lru_cache(maxsize=1024)
    def ink(color: str, *choices: str) -> str:
        inks, behind = list(map(read, choices)), read(color)
        return max(inks, key=lambda choice: colors.contrast(choice, behind)).hex

    @lru_cache(maxsize=1024)
    def mix(color: str, other: str, share: float) -> str:
        return read(color).mixed(read(other), share).hex

    return {
        "hex": lambda color: read(str(color)).hex,
        "mix": lambda color, other, share=0.5: mix(str(color), str(other), share * 1.0),
        "ink": lambda color, dark=_DARK_INK, light="#ffffff": ink(str(color), str(dark), str(light)),
        "contrast": lambda color, other: colors.contrast(read(str(color)), read(str(other))),
        "each": _each,
        "literal": lambda text: markup.literal(str(printed(text))),
        "plain": lambda text: markup.plain(str(printed(text))),
    }
