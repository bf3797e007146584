"""The settings of a kind that give a table's columns their roles."""

from __future__ import annotations

from collections.abc import Collection, Set
from dataclasses import dataclass

from cardgen.loader.entry import COUNT_KEYS, RESERVED, near_miss
from cardgen.loader.expand.substitution import mention_of
from cardgen.loader.roles import Roles
from cardgen.loader.roles.profile import Profile, unused_name
from cardgen.loader.tables.art_finder import ArtFinder
from cardgen.loader.tables.grid import column_name
from cardgen.loader.tables.table import PRINTED
from cardgen.loader.yaml.settings import Commented, Settings

#: The built-in templates read these fields, so a column has one as its name only if it has that role.
_READ = (*PRINTED, "art", "color")


@dataclass
class RoleWriter:
    """The user has `stated` some roles. `shown` has the names in the template that they chose, if any."""

    columns: list[Profile]
    roles: Roles
    stated: Collection[Profile]
    art: ArtFinder
    shown: Set[str] | None = None

    def write(self, kind: Settings, source: Settings) -> None:
        """Add to the settings of a kind, and to those under its `cards`. A column may get another field."""
        if renames := self._renames():
            kind["columns"] = Commented(renames, "names for the columns that cannot keep their own")
        if self.shown is None and self.roles.template != "standard":
            kind["template"] = self.roles.template
        kind |= self._fields(source) | self._stats()
        source |= self._skipped()

    def _renames(self) -> Settings:
        renames: Settings = {}
        roles = {column: role for role, column in self.roles.fields.items()}
        words = [column.word for column in self.columns]
        for column in self.columns:
            role = roles.get(column)
            # Such a column would be taken for a key, or would stand in the way of another one.
            misread = column.field in (*RESERVED, "stats", "back_stats") and role != column.field
            misread |= column.field in PRINTED and column in self.roles.skipped
            is_moved = column in self.stated or self.roles.fields.get(column.field, column) is not column
            has_other_role = self.roles.of(column)[0] != "as named"
            is_moved |= column.field == "name" and has_other_role and "title" not in self.roles.fields
            misread |= (
                is_moved
                and column.field in _READ
                and role != column.field
                and (role, column.field) != ("title", "name")
            )
            misread |= column.field == "text" and bool(self.roles.more_text)
            if role and (not column.word or (role == "count" and near_miss(column.word))):
                column.field = role
            elif misread and column.values and (column.field != "count" or is_moved):
                column.field = unused_name(f"{column.field}_text", {it.field for it in self.columns})
            is_repeat = not column.word or words.count(column.word) > 1
            unchanged = "count" if column.word in COUNT_KEYS else column.word
            # A rename to its own name says that it is no slip for a key.
            if (column.field != unchanged or near_miss(column.word)) and (column.header or column.values):
                renames[column_name(column.index) if is_repeat else column.header] = column.field
        return renames

    def _fields(self, source: Settings) -> Settings:
        settings: Settings = {}
        fields = self.roles.fields
        template_reads_question = (
            "question" in self.shown if self.shown is not None else self.roles.template == "text-only"
        )
        for role, column in fields.items():
            name = "text" if role == "question" and not template_reads_question else role
            is_own = column.field == name or (name, column.field) == ("title", "name")
            if self.shown is not None and name not in (*self.shown, "count", "answer", "back"):
                continue
            if role == "art" and (column.field != "art" or self._is_elsewhere(column)):
                source["art_from"] = Commented(
                    column.field, "its pictures are found by name, anywhere in this folder"
                )
            elif role == "text" and self.roles.more_text:
                parts = [column, *self.roles.more_text]
                goes_on = parts[1].share(lambda value: value[0].islower()) > 0.5
                settings["text"] = (" " if goes_on else "\n").join(mention_of(it.field) for it in parts)
                settings |= {it.field: Commented(" ", "for an empty cell") for it in parts if it.filled < 1}
            elif not is_own and not (name == "text" and "text" in fields and role != name):
                settings[name] = mention_of(column.field)
        if answer := fields.get("answer"):
            settings["back"] = Commented("back-answer", "two-sided cards, with `answer` on the back")
            if answer.filled < 1:
                settings[answer.field] = Commented(" ", "a card without an answer has an empty back")
        return settings

    def _is_elsewhere(self, art: Profile) -> bool:
        return any(self.art.find(name) not in (name, None) for name in list(dict.fromkeys(art.values))[:50])

    def _stats(self) -> Settings:
        settings: Settings = {}
        for key, where in (("stats", "front"), ("back_stats", "back")):
            columns: list[Profile] = getattr(self.roles, key)
            if not columns or (key == "stats" and self.shown is not None and key not in self.shown):
                continue
            labelled: Settings = {}
            for column in columns:
                labelled[unused_name(column.label, labelled.keys())] = mention_of(column.field)
            has_labels = any(
                column.header and not column.word.startswith(("extra_", "item_")) for column in columns
            )
            stats = labelled if has_labels else list(labelled.values())
            settings[key] = Commented(stats, f"on the {where}; empty ones are left out")
        return settings

    def _skipped(self) -> Settings:
        roles = self.roles
        settings: Settings = {}
        if any(column.field in PRINTED for column in roles.hidden):
            settings["hidden_columns"] = "skip"
        if fields := [it.field for it in (*roles.skipped, *roles.hidden, *roles.unused_files)]:
            settings["skip"] = Commented(list(fields), "these stay off the cards")
        return settings
