"""The role of each column of a table. `--column` and the review screen change them."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cardgen.loader.roles.profile import Profile


@dataclass
class Roles:
    """`fields` has the column for each field of a template, or for a key such as `count`."""

    fields: dict[str, Profile] = field(default_factory=dict)
    stats: list[Profile] = field(default_factory=list)
    back_stats: list[Profile] = field(default_factory=list)
    #: The columns whose words follow those of the `text`.
    more_text: list[Profile] = field(default_factory=list)
    #: What stays off the cards: the designer's own columns, hidden ones, and files that are not art.
    skipped: list[Profile] = field(default_factory=list)
    hidden: list[Profile] = field(default_factory=list)
    unused_files: list[Profile] = field(default_factory=list)
    template: str = "standard"

    def of(self, column: Profile) -> tuple[str, str]:
        """Its role as `--column` spells it, and why it has that."""
        lists = (
            (self.stats, "stat", ""),
            (self.more_text, "text", ""),
            (self.back_stats, "back", ""),
            (self.skipped, "off", ""),
            (self.hidden, "off", "hidden"),
            (self.unused_files, "off", "files that are not here, or not the art"),
        )
        for name in (name for name, it in self.fields.items() if it is column):
            return {"question": "text", "answer": "back"}.get(name, name), ""
        return next(((role, why) for some, role, why in lists if column in some), ("as named", ""))

    def change(self, stated: Mapping[Profile, str]) -> None:
        """Give these columns their roles. One that loses its own is a stat, and a text may be the flavour."""
        were_in_order = self.stats == sorted(self.stats, key=lambda it: it.index)
        lists = (self.stats, self.more_text, self.back_stats, self.skipped, self.hidden, self.unused_files)
        for some in lists:
            some[:] = (it for it in some if it not in stated)
        self.fields = {name: it for name, it in self.fields.items() if it not in stated}
        displaced: list[Profile] = []
        for role in dict.fromkeys(stated.values()):
            first, *others = columns = [it for it in stated if stated[it] == role]
            if role in ("stat", "off"):
                (self.stats if role == "stat" else self.skipped).extend(columns)
            elif role == "back" and first.is_pictures:
                displaced += filter(None, (self.fields.pop("back", None), self.fields.pop("answer", None)))
                self.fields["back"], self.unused_files = first, [*self.unused_files, *others]
            elif role == "back":
                self.unused_files += filter(None, [self.fields.pop("back", None)])
                self.back_stats += others if self.fields.setdefault("answer", first) is first else columns
            elif role == "text":
                displaced += filter(None, (self.fields.pop("text", None), self.fields.pop("question", None)))
                self.stats += self.more_text
                self.fields["text"], self.more_text = first, others
            else:
                self.stats += filter(None, (self.fields.pop(role, None), *others))
                self.fields[role] = first
        for name, rest in (("text", self.more_text), ("answer", self.back_stats)):
            if rest and name not in self.fields:
                self.fields[name] = rest.pop(0)
        self.stats += (
            it for it in displaced if it.is_files or self.fields.setdefault("flavor", it) is not it
        )
        self.unused_files += (it for it in self.stats if it.is_files and it not in stated)
        self.stats = [it for it in self.stats if it not in self.unused_files]
        # The stats keep the table's order, but for those that are given in another.
        in_turn = (it for it in stated if it in self.stats)
        by_place = sorted(self.stats, key=lambda it: it.index) if were_in_order else self.stats
        self.stats = [next(in_turn) if it in stated else it for it in by_place]
        needs_more = self.fields.keys() & {"art", "cost", "flavor"}
        if stated and needs_more and self.template in ("text-only", "playing-card"):
            self.template = "standard"

    def in_print_order(self, columns: Sequence[Profile]) -> list[Profile]:
        """The table's order, but for those with one role, which come as they print."""
        printing = [*self.fields.values(), *self.more_text, *self.stats, *self.back_stats, *columns]
        by_role = defaultdict[str, deque[Profile]](deque)
        for column in dict.fromkeys(printing):
            by_role[self.of(column)[0]].append(column)
        return [by_role[self.of(it)[0]].popleft() for it in columns]
