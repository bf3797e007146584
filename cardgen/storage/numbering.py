"""Names to try in turn, until one is free."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count


def numbered(name: str, joint: str = "-", first: int = 1) -> Iterator[str]:
    """`name`, `name-2`, `name-3` and so on."""
    return (f"{name}{joint}{number}" if number > 1 else name for number in count(first))
