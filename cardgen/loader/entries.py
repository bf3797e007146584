"""`cards:` and `kinds:` as a flat list of entries, each with the defaults that it inherits."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from cardgen import limits
from cardgen.diagnostics import Place, brief, error, refusal
from cardgen.loader.card_source import CARD_HINT, CardSource, read_source
from cardgen.loader.entry import COUNT_KEYS, RESERVED, Entry, Keys, near_miss
from cardgen.loader.expand.loops import Lists
from cardgen.loader.generating import Generator, is_generator
from cardgen.loader.report import LoadReport, key_place, mapping_of, text_of, too_many_cards
from cardgen.loader.settings import is_print, read_print
from cardgen.loader.tables.art_finder import ArtFinder
from cardgen.loader.tables.columns import read_renames
from cardgen.loader.tables.files import TableFiles
from cardgen.loader.tables.table import table_entries
from cardgen.model.deck import GENERATE
from cardgen.model.values import Node
from cardgen.storage.deck_folder import Folder


@dataclass(frozen=True)
class EntryReader:
    """`sheets` are those to read of a workbook for which the deck names none."""

    folder: Folder
    tables: TableFiles
    sheets: tuple[str, ...]
    ignore: Mapping[str, tuple[str, ...]]
    report: LoadReport
    deck_card: Node | None = None
    lists: Lists = field(default_factory=dict)
    #: Filled by `read` with the settings of each kind that has its own `print:`.
    kind_print: dict[str, dict[str, Any]] = field(default_factory=dict)

    @cached_property
    def _art(self) -> ArtFinder:
        return ArtFinder(self.folder)

    def read(self, top: Keys) -> tuple[list[Entry], list[str]]:
        """The entries in the order of the file, and the kinds that it declares."""
        kinds = self._kinds(top["kinds"]) if "kinds" in top else {}
        loose: Keys = {key: top[key] for key in ("cards", "columns") if key in top}
        groups = [(name, keys, place) for name, (keys, place) in kinds.items()]
        if loose:
            first = next(key for key in top if key in ("kinds", *loose)) != "kinds"
            # A `template` that stands beside `cards` frames a folder's pictures, as a kind's does.
            beside = loose | {key: top[key] for key in ("template",) if key in top}
            groups.insert(0 if first else len(groups), ("card", beside, next(iter(loose.values())).place))
        spellings = {name.casefold(): name for name in kinds}
        defaults = {name: _defaults(keys) for name, (keys, _) in kinds.items()}
        listed: list[list[Entry]] = []
        for name, keys, _ in groups:
            listed.append([])
            with self.report.part(loses_cards=True):
                if _generates(keys):
                    listed[-1] += Generator(
                        name, keys, self.lists, self.folder, self.report, bool(self.deck_card)
                    ).entries()
                for entry in self._cards(name, keys):
                    listed[-1].append(self._in_kind(entry, name, keys["cards"], spellings, defaults))
        joined = {entry.kind for entries in listed for entry in entries}
        for entries, (name, keys, place) in zip(listed, groups, strict=True):
            # A kind without `cards` is a card itself, unless it only holds defaults for cards that name it.
            if "cards" not in keys and not _generates(keys) and name in defaults and name not in joined:
                entries.append(Entry({}, place, name, defaults[name], is_kind=True))
        # `card` is only what cards are called until they name their kind.
        declared = [name for name in kinds if name != "card"]
        return [entry for entries in listed for entry in entries], declared

    def _kinds(self, node: Node) -> dict[str, tuple[Keys, Place]]:
        kinds = {}
        with self.report.part(loses_cards=True):
            for name, body in mapping_of(node, "`kinds`", "Write each kind's name as a key.").items():
                with self.report.part(loses_cards=True):
                    keys = mapping_of(
                        body, f"the kind `{brief(name)}`", "To list its cards, put them under `cards:`."
                    )
                    if "print" in keys and is_print(keys["print"]):
                        self.kind_print[name] = read_print(keys["print"], self.report)
                        keys = {key: item for key, item in keys.items() if key != "print"}
                    kinds[name] = (self._checked(keys, name, ("deck", "kind")), key_place(body))
        return kinds

    def _in_kind(
        self, entry: Entry, home: str, source: Node, spellings: dict[str, str], defaults: dict[str, Keys]
    ) -> Entry:
        kind = home if entry.kind == "card" else spellings.setdefault(entry.kind.casefold(), entry.kind)
        if "kind" in entry.own:
            with self.report.part(loses_cards=True):
                typed = text_of(entry.own["kind"], "`kind`").strip() or kind
                if "$" in typed:
                    hint = "Write a kind for each, or put the `$name` in a field such as `type`."
                    raise refusal(
                        "reserved-key", entry.own["kind"].place, "`kind` cannot hold a `$name`", hint
                    )
                kind = typed if typed in defaults else spellings.setdefault(typed.casefold(), typed)
        inherited = defaults.get(home, {})
        if kind != home and kind in defaults:
            inherited = inherited | defaults[kind]
        self.report.spend(len(inherited), entry.place)
        return replace(entry, kind=kind, defaults=inherited, source=source)

    def _cards(self, kind: str, keys: Keys) -> Iterator[Entry]:
        source, columns = keys.get("cards"), keys.get("columns")
        if source and not isinstance(source.value, tuple):
            yield from self._from_file(
                kind, read_source(source, self.folder, self._ignored(kind), self.report), keys
            )
            return
        if columns:
            message = "`columns` renames the columns of a table, but `cards` names none"
            self.report.add(
                error("reserved-key", key_place(columns), message, "Remove it, or rename the field.")
            )
        items = source.value if source and isinstance(source.value, tuple) else ()
        if len(items) > limits.CARDS:
            raise too_many_cards(items[limits.CARDS].place)
        for item in items:
            with self.report.part(loses_cards=True):
                own = mapping_of(item, "a card", CARD_HINT)
                yield Entry(self._checked(own, kind, ("deck", "cards", "columns")), item.place)

    def _from_file(self, kind: str, source: CardSource, keys: Keys) -> list[Entry]:
        if source.form == "table":
            entries = self._from_table(kind, source, keys)
        elif source.form == "PDF":
            from cardgen.loader.pdf import pdf_entries

            card = [node for node in (self.deck_card, keys.get("card")) if node]
            entries = pdf_entries(source, card, self.folder, self.report)
        else:
            from cardgen.loader.pictures import picture_entries

            entries = picture_entries(source, keys, self.folder, self.report)
        deck_list = source.find("list", self.folder)
        return [replace(entry, deck_list=deck_list) for entry in entries] if deck_list else entries

    def _from_table(self, kind: str, source: CardSource, keys: Keys) -> list[Entry]:
        """Of several sheets, each is a kind, unless they stand in a kind already."""
        sheets = self.tables.sheets(
            source, source.texts("sheet") or self.sheets, read_renames(keys.get("columns"))
        )
        entries = []
        for sheet in sheets:
            with self.report.part(loses_cards=True):
                own = table_entries(sheet, source, keys, self._checks_spelling(kind), self._art, self.report)
                is_kind = kind == "card" and len(sheets) > 1
                entries += [replace(entry, kind=sheet.name.strip()) for entry in own] if is_kind else own
        return entries

    def _ignored(self, kind: str) -> set[str]:
        """The codes that the deck switches off for this kind."""
        return {code for code, targets in self.ignore.items() if not targets or kind in targets}

    def _checks_spelling(self, kind: str) -> bool:
        return "near-miss" not in self._ignored(kind)

    def _checked(self, keys: Keys, kind: str, barred: tuple[str, ...]) -> Keys:
        """The keys of a kind or a card, with `count` under that name."""
        checked: Keys = {}
        for key, node in keys.items():
            name = "count" if key in COUNT_KEYS else key
            if name in barred:
                message = f"`{key}` is reserved, and means nothing here"
                hint = f"Give the field another name, such as `{'type' if key == 'kind' else key + '_name'}`."
                self.report.lose(error("reserved-key", key_place(node), message, hint))
            elif name in checked:
                message = f"`{key}` gives the count a second time"
                self.report.lose(error("repeated-key", key_place(node), message, "Keep only `count`."))
            elif name not in RESERVED and (meant := near_miss(key)) and self._checks_spelling(kind):
                hint = (
                    f"Write `{meant}`. If it is a field of your own, add `ignore: [near-miss]` to the deck."
                )
                self.report.lose(
                    error("near-miss", key_place(node), f"`{key}` looks like a slip for `{meant}`", hint)
                )
            else:
                checked[name] = node
        return checked


def _generates(keys: Keys) -> bool:
    return GENERATE in keys and is_generator(keys[GENERATE])


def _defaults(keys: Keys) -> Keys:
    sources = ("cards", "columns", GENERATE) if _generates(keys) else ("cards", "columns")
    return {key: node for key, node in keys.items() if key not in sources}
