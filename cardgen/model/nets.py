"""Pieces that are printed flat and then folded: where their sides lie, and where to cut and to fold."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from cardgen.model.geometry import CardFormat, Matrix, Outline, Point, polygon, size_text
from cardgen.model.language import Phrases

NetShape = Literal["standee", "die"]
Line = tuple[Point, Point]
#: A standee's base as a share of its height, and a die's glue tabs as a share of its side.
_BASE, _TAB = 0.4, 0.3
#: In sides. Opposite faces add up to seven, as on any die.
_DIE_FACES = ((1, 1), (1, 0), (0, 1), (2, 1), (1, 2), (1, 3))
#: Clockwise round the cross. A tab stands on the edge that leads on from each corner that says so.
_DIE_CORNERS = (
    *((1, 0, True), (2, 0, False), (2, 1, True), (3, 1, True), (3, 2, True), (2, 2, False)),
    *((2, 4, False), (1, 4, False), (1, 2, True), (0, 2, True), (0, 1, True), (1, 1, False)),
)


@dataclass(frozen=True, slots=True)
class Net(CardFormat):
    """On a sheet, it is the rectangle around it. `side` is the format of each of its sides."""

    piece: NetShape = "die"
    side: CardFormat = CardFormat()  # noqa: RUF009 (frozen)

    @staticmethod
    def of(piece: NetShape, side: CardFormat) -> Net:
        width, height = side.width, side.height
        if piece == "die":
            return Net("rectangle", (3 + 2 * _TAB) * width, (4 + _TAB) * width, side.bleed, piece, side)
        return Net("rectangle", width, (2 + 2 * _BASE) * height, side.bleed, piece, side)

    @property
    def tab(self) -> float:
        """The depth of a tab that is glued."""
        return self.side.height * (_TAB if self.piece == "die" else _BASE)

    def _on_die(self, across: float, down: float) -> Point:
        return self.tab + across * self.side.width, self.tab + down * self.side.width

    def places(self) -> list[Matrix]:
        """What takes each side to the net. A standee is folded at its top, so its back lies on its head."""
        if self.piece == "die":
            return [Matrix.move(*self._on_die(*cell)) for cell in _DIE_FACES]
        return [Matrix.move(0, self.height / 2), Matrix.move(self.width, self.height / 2) @ Matrix.turn(180)]

    def _tab_edges(self) -> list[Line]:
        corners = [self._on_die(x, y) for x, y, _ in _DIE_CORNERS]
        return [(corners[at], corners[at + 1]) for at, (*_, has_tab) in enumerate(_DIE_CORNERS) if has_tab]

    def folds(self) -> list[Line]:
        """Each is folded away from the printed side."""
        if self.piece == "standee":
            return [((0, y), (self.width, y)) for y in (self.tab, self.height / 2, self.height - self.tab)]
        inner = [((1, y), (2, y)) for y in (1, 2, 3)] + [((x, 1), (x, 2)) for x in (1, 2)]
        return [(self._on_die(*start), self._on_die(*end)) for start, end in inner] + self._tab_edges()

    def cut_line(self, grow: float = 0.0) -> Outline:
        if self.piece == "standee" or grow:
            return self.outline(grow)
        tabs, points = dict(self._tab_edges()), []
        for x, y in (self._on_die(x, y) for x, y, _ in _DIE_CORNERS):
            points.append((x, y))
            if end := tabs.get((x, y)):
                dx, dy = (end[0] - x) * _TAB, (end[1] - y) * _TAB
                points += [(x + dx + dy, y + dy - dx), (end[0] - dx + dy, end[1] - dy - dx)]
        return polygon(points)

    @property
    def corner_radius(self) -> float:
        return 0.0

    def turned(self) -> CardFormat:
        return self

    def __str__(self) -> str:
        size = size_text(self.side.height) if self.piece == "die" else self.side
        return f"{size} {self.piece}"


def counted_pieces(piece: str, count: int, phrases: Phrases) -> str:
    if piece == "die":
        return phrases.ngettext("{count} die", "{count} dice", count)
    return phrases.ngettext("{count} standee", "{count} standees", count)
