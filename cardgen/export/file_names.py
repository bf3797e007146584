"""File names that are safe on every disk, and stay apart on one that is blind to case."""

from __future__ import annotations

from cardgen.model.geometry import CardFormat


class FileNames:
    """Hands out each name once. The names asked for are card ids, or as plain as those."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def claim(self, wanted: str) -> str:
        name, number = wanted, 1
        while name.casefold() in self._taken:
            number += 1
            name = f"{wanted}-{number}"
        self._taken.add(name.casefold())
        return name


def size_name(format: CardFormat) -> str:
    """`2.5x3.5in` or `2.5in-hexagon`."""
    return str(format).replace(" x ", "x").replace(" ", "", 1).replace(" ", "-")
