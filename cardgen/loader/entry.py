"""A card as it is written, in a list, a table, a folder or a PDF."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cardgen.diagnostics import Place
from cardgen.model.deck import Finish, TableLayout
from cardgen.model.geometry import Point
from cardgen.model.values import Node

Keys = dict[str, Node]


@dataclass(frozen=True, slots=True)
class Entry:
    """One card, or with `for_each` a card for each turn of the loop."""

    own: Keys
    place: Place
    kind: str = "card"
    defaults: Keys = field(default_factory=dict)
    #: Whether its values come from file names, where a `$` means nothing.
    literal: bool = False
    landscape: bool = False
    #: How the pictures under `template` and `back` lie on the card.
    finishes: Mapping[str, Finish] = field(default_factory=dict)
    #: The card's size, where the deck gives none.
    size: Point | None = None
    #: The fields that its table has a column for, and those of them that are not meant to be shown.
    columns: frozenset[str] = frozenset()
    #: The field that each header of its table became.
    headers: Mapping[str, str] = field(default_factory=dict)
    skipped: frozenset[str] = frozenset()
    deck_list: Path | None = None
    table: TableLayout | None = None
    is_kind: bool = False
