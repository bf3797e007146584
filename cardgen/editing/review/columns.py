"""The roles that a deck's settings give a table's columns, and changing them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cardgen.editing import conflict
from cardgen.editing.editor import Editor
from cardgen.editing.review import DeckInput, keys_in, set_keys, set_reading, to_change
from cardgen.loader.entry import COUNT_KEYS, RESERVED
from cardgen.loader.expand.substitution import named_field
from cardgen.loader.report import one_or_more
from cardgen.loader.roles import Roles
from cardgen.loader.roles.profile import Profile, called, likely_cards, profiles
from cardgen.loader.roles.writing import RoleWriter
from cardgen.loader.settings import DECK_KEYS
from cardgen.loader.tables.art_finder import ArtFinder
from cardgen.loader.tables.columns import read_renames
from cardgen.loader.tables.grid import Row, column_name, field_name
from cardgen.loader.tables.table import PRINTED, split_table
from cardgen.loader.yaml.settings import Settings, as_node
from cardgen.model.values import Node, Value, as_text

_BY_NAME = (*(it for it in PRINTED if it != "name"), "art", "color", *RESERVED)
_DOUBTS = ("hidden", "comments", "headings", "totals", "struck")


class ReviewedTable:
    """Raises DeckError. Of several sheets under one `cards:`, this is the first."""

    def __init__(self, given: DeckInput) -> None:
        self._given, source = given, given.source
        renames = read_renames(given.keys.get("columns"))
        self.sheet = given.tables.sheets(source, source.texts("sheet"), renames)[0]
        has_header = source.choice("header", ("true", "false")) != "false"
        self._table = split_table(self.sheet, has_header, renames) if self.sheet.rows else None
        self.columns: list[Profile] = []
        if self._table:
            self.columns = profiles(self._table._replace(body=likely_cards(self._table, source)), has_header)
        for column in self.columns:
            if new := renames.get(field_name(column_name(column.index))) or renames.get(column.word):
                name = as_text(new.plain()).strip().removesuffix("[]")
                column.field = "count" if name in COUNT_KEYS else name
        # The fields of the cards at the top of a deck file are set in the kind `card`.
        self._kind = given.keys if given.kind else keys_in(keys_in(given.top.get("kinds")).get("card"))
        self.roles = self._read_roles()

    def rows(self) -> list[tuple[Row, bool]]:
        """Each with whether its looks leave a doubt that it is a card, whatever was answered."""
        if not self._table:
            return []
        source = self._given.source
        strict = replace(source, given=source.given | dict.fromkeys(_DOUBTS, Node("skip", source.place)))
        sure = {row.place: row.words for row in likely_cards(self._table, strict)}
        return [(row, sure.get(row.place) != row.words) for row in (*self._table.above, *self._table.body)]

    def _read_roles(self) -> Roles:
        source, roles = self._given.source, Roles()
        left = {it.field: it for it in self.columns if it.values}

        def take(names: Sequence[str]) -> list[Profile]:
            found = [left.get(name) or called(name, [*left.values()]) for name in names if name]
            return [left.pop(it.field) for it in dict.fromkeys(found) if it] if all(names) else []

        roles.skipped = take(source.texts("skip"))
        for role in _BY_NAME:
            typed = as_text(self._kind[role].plain()).split() if role in self._kind else []
            named = take(source.texts(f"{role}_from")) or ([left.pop(role)] if role in left else [])
            if named := named or take([named_field(it) for it in typed]):
                roles.fields[role] = named[0]
                roles.more_text += named[1:]
        if "name" in left and "title" not in (*roles.fields, *self._kind):
            roles.fields["title"] = left.pop("name")
        for key, columns in (("stats", roles.stats), ("back_stats", roles.back_stats)):
            for label, node in _labelled(self._kind.get(key)):
                for column in take([named_field(as_text(node.plain()))]):
                    column.label = label or column.label
                    columns.append(column)
        template = self._given.keys.get("template") or self._given.top.get("template")
        roles.template = as_text(template.plain()) if template else "standard"
        return roles

    def settings(self, stated: Mapping[Profile, str]) -> tuple[dict[str, Value], dict[str, Value]]:
        """Those of the kind and those beside `file:`, once these columns have these roles."""
        kind: Settings = {}
        source: Settings = {}
        self.roles.change(stated)
        RoleWriter(self.columns, self.roles, stated, ArtFinder(self._given.folder)).write(kind, source)
        place = self._given.source.place
        written, reading = (
            {key: as_node(it, place).plain() for key, it in some.items()} for some in (kind, source)
        )
        if "count_from" in self._given.source.given and "count" in self.roles.fields:
            written.pop("count", None)
            reading["count_from"] = self.roles.fields["count"].field
        for key in ("stats", "back_stats"):  # What the designer has added by hand stays.
            own = {label: it.plain() for label, it in _labelled(self._kind.get(key)) if label}
            if own := {label: it for label, it in own.items() if not named_field(as_text(it))}:
                stats = written.get(key)
                written[key] = (stats if isinstance(stats, dict) else {}) | own
        return written, reading


def _labelled(stats: Node | None) -> list[tuple[str, Node]]:
    return list(keys_in(stats).items()) or [("", it) for it in (one_or_more(stats) if stats else ())]


def set_roles(editor: Editor, kind: str, roles: Sequence[tuple[str, str]]) -> None:
    """They hold as `--column` does. Only the settings that this changes are written. Raises DeckError."""
    [given] = to_change(editor, "table", kind)
    table = ReviewedTable(given)
    stated = {column: role for name, role in roles if (column := called(name, table.columns))}
    if len(stated) < len(roles):
        raise conflict(None, "this column")
    before, after = ReviewedTable(given).settings({}), table.settings(stated)
    changes, reading = (
        {key: new.get(key) for key in (*old, *new) if repr(old.get(key)) != repr(new.get(key))}
        for old, new in zip(before, after, strict=True)
    )
    beside = {key: changes.pop(key) for key in list(changes) if key in DECK_KEYS}
    if "columns" in after[0] and "columns" not in given.keys:
        beside["columns"] = after[0]["columns"]
    set_keys(editor, given.path, beside)
    set_keys(editor, ["kinds", given.kind or "card"], changes)
    set_reading(editor, given, reading)
