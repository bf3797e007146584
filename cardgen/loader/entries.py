"""`cards:` and `kinds:` as a flat list of entries, each with the defaults that it inherits."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from cardgen import limits
from cardgen.access import TABLE_SUFFIXES, Folder
from cardgen.diagnostics import Place, error, refusal
from cardgen.geometry import Point
from cardgen.loader.keys import COUNT_KEYS, RESERVED, near_miss
from cardgen.loader.report import Report, brief, key_place, mapping_of, text_of, too_many_cards, wrong_type
from cardgen.loader.settings import read_finish
from cardgen.model import Finish, Node

Keys = dict[str, Node]
SOURCE_KEYS = ("file", "sheet", "has_bleed", "inset", "fit", "grid", "pages", "backs")
_CARD_HINT = "Start each card with `- ` and a field's name, as in `- title: Fireball`."


@dataclass(frozen=True, slots=True)
class Entry:
    """A card as it is written: it stands for one card for each turn of its loops.

    `literal` entries come from file names, where a `$` means nothing. `finishes` says how the pictures under
    `template` and `back` lie on the card. `size` is the card's, where the deck gives none.
    """

    own: Keys
    place: Place
    kind: str = "card"
    defaults: Keys = field(default_factory=dict)
    literal: bool = False
    landscape: bool = False
    finishes: Mapping[str, Finish] = field(default_factory=dict)
    size: Point | None = None


@dataclass(frozen=True, slots=True)
class EntryReader:
    folder: Folder
    sheet: str | None
    ignore: Mapping[str, tuple[str, ...]]
    report: Report

    def read(self, top: Keys) -> tuple[list[Entry], list[str]]:
        """The entries in the order of the file, and the kinds that it declares."""
        kinds = self._kinds(top["kinds"]) if "kinds" in top else {}
        loose: Keys = {key: top[key] for key in ("cards", "columns") if key in top}
        groups = [(name, keys, place) for name, (keys, place) in kinds.items()]
        if loose:
            first = next(key for key in top if key in ("kinds", *loose)) != "kinds"
            groups.insert(0 if first else len(groups), ("card", loose, next(iter(loose.values())).place))
        spellings = {name.casefold(): name for name in kinds}
        defaults = {name: _defaults(keys) for name, (keys, _) in kinds.items()}
        listed: list[list[Entry]] = []
        for name, keys, _ in groups:
            listed.append([])
            with self.report.part(costly=True):
                for entry in self._cards(name, keys):
                    listed[-1].append(self._in_kind(entry, name, spellings, defaults))
        joined = {entry.kind for entries in listed for entry in entries}
        for entries, (name, keys, place) in zip(listed, groups, strict=True):
            # A kind without `cards` is a card itself, unless it only holds defaults for cards that name it.
            if "cards" not in keys and name in defaults and name not in joined:
                entries.append(Entry({}, place, name, defaults[name]))
        return [entry for entries in listed for entry in entries], list(kinds)

    def _kinds(self, node: Node) -> dict[str, tuple[Keys, Place]]:
        kinds = {}
        with self.report.part(costly=True):
            for name, body in mapping_of(node, "`kinds`", "Write each kind's name as a key.").items():
                with self.report.part(costly=True):
                    keys = mapping_of(
                        body, f"the kind `{brief(name)}`", "To list its cards, put them under `cards:`."
                    )
                    kinds[name] = (self._checked(keys, name, ("deck", "kind")), key_place(body))
        return kinds

    def _in_kind(
        self, entry: Entry, home: str, spellings: dict[str, str], defaults: dict[str, Keys]
    ) -> Entry:
        kind = home
        if "kind" in entry.own:
            with self.report.part(costly=True):
                typed = text_of(entry.own["kind"], "`kind`").strip() or home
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
        return replace(entry, kind=kind, defaults=inherited)

    def _cards(self, kind: str, keys: Keys) -> Iterator[Entry]:
        source, columns = keys.get("cards"), keys.get("columns")
        if source and not isinstance(source.value, tuple):
            yield from self._from_file(kind, source, keys)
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
            with self.report.part(costly=True):
                own = mapping_of(item, "a card", _CARD_HINT)
                yield Entry(self._checked(own, kind, ("deck", "cards", "columns")), item.place)

    def _from_file(self, kind: str, source: Node, keys: Keys) -> list[Entry]:
        sheet, given = None, {}
        if isinstance(source.value, dict):
            if "file" not in source.value:
                raise wrong_type(source, "`cards`", "a list of cards, a table or a folder", _CARD_HINT)
            given = self.report.known(source, "`cards`", SOURCE_KEYS)
            source = given["file"]
            sheet = text_of(given["sheet"], "`sheet`") if "sheet" in given else None
        name = text_of(source, "`cards`")
        path = self.folder.find(name, source.place)
        if path.is_dir():
            from cardgen.loader.picture_folder import picture_entries

            finishes = dict.fromkeys(("template", "back"), read_finish(given))
            entries = picture_entries(path, keys, self.folder, self.report)
            return [replace(entry, finishes=finishes) for entry in entries]
        if path.suffix.lower() == ".pdf":
            from cardgen.loader.pdf import pdf_entries

            return pdf_entries(path, name, given, read_finish(given), self.report)
        if path.suffix.lower() not in TABLE_SUFFIXES:
            hint = "Save it as .csv, .tsv, .xlsx or .ods."
            raise refusal(
                "bad-table", source.place, f"`{brief(name)}` is not a table or a folder of pictures", hint
            )
        from cardgen.loader.tables import table_entries

        return table_entries(
            path, sheet or self.sheet, keys.get("columns"), self._minds_slips(kind), self.report
        )

    def _minds_slips(self, kind: str) -> bool:
        excused = self.ignore.get("near-miss")
        return excused is None or (bool(excused) and kind not in excused)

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
            elif name not in RESERVED and (meant := near_miss(key)) and self._minds_slips(kind):
                hint = (
                    f"Write `{meant}`. If it is a field of your own, add `ignore: [near-miss]` to the deck."
                )
                self.report.lose(
                    error("near-miss", key_place(node), f"`{key}` looks like a slip for `{meant}`", hint)
                )
            else:
                checked[name] = node
        return checked


def _defaults(keys: Keys) -> Keys:
    return {key: node for key, node in keys.items() if key not in ("cards", "columns")}
