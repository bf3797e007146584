"""The settings for a table or a list by itself."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from pathlib import Path

from cardgen import bundled, limits
from cardgen.diagnostics import Place, brief, choices_hint, counted, listing, refusal
from cardgen.loader.card_source import CardSource
from cardgen.loader.entry import COUNT_KEYS
from cardgen.loader.infer import headers
from cardgen.loader.infer.header_row import has_header
from cardgen.loader.infer.result import Inferred
from cardgen.loader.infer.roles import RoleFinder
from cardgen.loader.roles.profile import Profile, called, likely_cards, name_of, profiles, unused_name
from cardgen.loader.roles.writing import RoleWriter
from cardgen.loader.tables.art_finder import ICON, ArtFinder
from cardgen.loader.tables.cells import FOREIGN
from cardgen.loader.tables.grid import Worksheet
from cardgen.loader.tables.table import split_table
from cardgen.loader.yaml.settings import Commented, Settings, as_node
from cardgen.options.values import ColumnRoles
from cardgen.storage.deck_folder import Folder
from cardgen.text.coverage import fonts_for

#: These headers leave no more doubt than the role's own name does.
_PLAIN = {"title": ("name",), "count": COUNT_KEYS}
#: With this many words in braces that are no icons, the braces are another game's way to write symbols.
_OTHER_NOTATION = 3
#: These settings name columns, each of which only one of several sheets may have.
_NAME_COLUMNS = ("skip", "art_from", "count_from")


def table_settings(
    bare: CardSource, sheets: list[Worksheet], folder: Folder, shown: Set[str] | None, stated: ColumnRoles
) -> Inferred:
    """`shown` has the names in the template that the user chose, if they chose one."""
    file = bare.path
    if len(sheets) > limits.TABLE_SHEETS:
        message = f"`{file.name}` has more than the limit of {limits.TABLE_SHEETS:,} sheets or lists"
        raise refusal("limit", Place(file), message, "Each becomes a kind. Put the cards in one list.")
    inferred, art = Inferred(used=("sheet", *_NAME_COLUMNS)), ArtFinder(folder)
    kinds: Settings = {}
    columns: list[Profile] = []
    for sheet in sheets:
        source: Settings = {"file": Path(file.name)} | ({"sheet": sheet.name} if sheet.name else {})
        kind: Settings = {"cards": source}
        if sheet.rows:
            own = _for_sheet(bare, sheet.name) if len(sheets) > 1 else bare
            roles = [(own_name, role) for name, role in stated for own_name in _on_sheet([name], sheet.name)]
            read = _Sheet(sheet, own, art, shown, roles)
            read.settle(kind, source, inferred)
            read.tell_roles(inferred, f"{sheet.name}!" if len(sheets) > 1 else "")
            columns += read.columns
        kinds[unused_name(sheet.name.strip(), kinds.keys()) if len(sheets) > 1 else "card"] = kind
    named = [*(name for key in _NAME_COLUMNS for name in bare.texts(key)), *dict(stated)]
    for name in (name for sheet in sheets for name in _on_sheet(named, sheet.name)):
        if name != "none" and not any(column.is_called(name) for column in columns):
            hint = choices_hint(name, (column.header or column.field for column in columns))
            raise refusal("unknown-column", Place(file), f"`{file.name}` has no column `{brief(name)}`", hint)
    if len(sheets) > 1:
        inferred.decisions.insert(0, f"{listing((f'`{name}`' for name in kinds), most=5)} are kinds")
    cells = (cell.text for sheet in sheets for row in sheet.rows for cell in row.cells.values())
    if fonts := fonts_for("".join(text for text in cells if not text.isascii())):
        inferred.settings["fonts"] = {
            "more": Commented(list(fonts), "installed fonts, for letters that cardgen's lack")
        }
    inferred.settings["kinds"] = kinds
    return inferred


def _on_sheet(names: Iterable[str], sheet: str) -> list[str]:
    """Those of these columns that a sheet may have. `Spells!cost` is on that sheet only."""
    return [it.removeprefix(f"{sheet}!") for it in names if not sheet or it.rpartition("!")[0] in ("", sheet)]


def _for_sheet(bare: CardSource, sheet: str) -> CardSource:
    given = {key: as_node([*_on_sheet(bare.texts(key), sheet)], bare.place) for key in _NAME_COLUMNS}
    return replace(bare, given=bare.given | given, place=replace(bare.place, sheet=sheet))


class _Sheet:
    def __init__(
        self,
        sheet: Worksheet,
        bare: CardSource,
        art: ArtFinder,
        shown: Set[str] | None,
        stated: Sequence[tuple[str, str]],
    ) -> None:
        self._sheet, self._art, self._shown = sheet, art, shown
        self._file = file = bare.path
        self._has_header = sheet.keyed or has_header(sheet.rows, bare)
        table = split_table(sheet, self._has_header)
        self.columns = profiles(table._replace(body=likely_cards(table, bare)), self._has_header)
        _check_size(
            file, len(sheet.rows) - self._has_header, sum(bool(column.values) for column in self.columns)
        )
        self._stated = {it: role for name, role in stated if (it := called(name, self.columns))}
        self._roles = RoleFinder(self.columns, art, bare, self._stated).roles()
        self._roles.change(self._stated)
        self._decisions: list[str] = []

    def settle(self, kind: Settings, source: Settings, inferred: Inferred) -> None:
        """Add what this sheet needs to the settings of its kind, of its `cards` and of the deck."""
        if not self._has_header:
            source["header"] = Commented(False, "the first row is a card")
            self._decisions.append("the first row is a card, not a header")
        elif not self._sheet.keyed and not any(column.word in headers.ALL for column in self.columns):
            self._decisions.append("the first row is the header")
        self._say_what_they_are()
        RoleWriter(self.columns, self._roles, self._stated, self._art, self._shown).write(kind, source)
        source |= self._markup(inferred.settings)
        self._say_what_counts()
        inferred.decisions += self._decisions

    def tell_roles(self, inferred: Inferred, prefix: str) -> None:
        roles, columns = self._roles, [it for it in self.columns if it.values]
        for column in roles.in_print_order(columns):
            role, remark = roles.of(column)
            inferred.roles.append(
                (prefix + name_of(column, columns), f"{role} ({remark})" if remark else role)
            )
            is_plain = role in (column.word, "as named") or column.word in _PLAIN.get(role, ())
            inferred.has_guessed |= not is_plain
        wordy = [it for it in roles.stats if it.is_words]
        if columns and not inferred.likely_change:
            likely = max(wordy, key=lambda it: (it.mentions(headers.TEXT), it.length), default=columns[-1])
            toggled = "stat" if roles.of(likely)[0] == "off" else "off"
            role = "text" if wordy else toggled
            inferred.likely_change = f"{prefix}{name_of(likely, columns)}={role}"

    def _say_what_they_are(self) -> None:
        if self._shown is None and self._sheet.keyed and [it.word for it in self.columns] == ["text"]:
            self._roles.template = "text-only"
            self._decisions.append(
                f"each {'line' if self._file.suffix.lower() == '.txt' else 'item'} is a card"
            )
        if self._shown is None and self._roles.template == "playing-card":
            self._decisions.append("they are playing cards")
        if answer := self._roles.fields.get("answer"):
            self._decisions.append("they are two-sided flash cards")
            if missing := round(len(answer.values) / answer.filled) - len(answer.values):
                self._decisions.append(f"{counted(missing, 'card has', 'cards have')} nothing on the back")

    def _markup(self, deck: Settings) -> Settings:
        """A table keeps cardgen's markup unless it plainly has another. A plain list never had it."""
        roles = self._roles
        columns = (*roles.fields.values(), *roles.more_text, *roles.stats, *roles.back_stats)
        text = "\n".join(value for column in columns for value in column.values)
        if self._sheet.markup != "cardgen":
            return {}
        is_list = (
            self._file.suffix.lower() in (".txt", ".json", ".jsonl", ".yaml", ".yml")
            or "answer" in roles.fields
        )
        unknown = {name for name in set(ICON.findall(text)) if not (bundled.ICONS / f"{name}.svg").exists()}
        pictures = {name: self._art.find(name) for name in sorted(unknown)[:100]}
        if unknown and all(pictures.values()):
            icons = deck.setdefault("icons", {})
            assert isinstance(icons, dict)
            icons |= {name: Path(path) for name, path in pictures.items() if path}
            self._decisions.append("words in braces are the pictures of those names")
            unknown = set()
        foreign = set(FOREIGN.findall(text))
        has_tags = "\\n" not in foreign and any(it.startswith(("</", "<br")) for it in foreign)
        has_html = bool(foreign - {"\\n"}) if is_list else has_tags
        # A slip for an icon is a word in small letters. `{T}` and `{2}` are another game's symbols.
        if len(unknown) >= _OTHER_NOTATION or any(is_list or name == name.upper() for name in unknown):
            self._decisions.append(f"`{{{min(unknown)}}}` and the like print as typed")
            return {"markup": Commented("html" if has_html else "none", "braces and stars print as typed")}
        if has_html:
            self._decisions.append("the cells are HTML")
            return {"markup": Commented("both", "the cells hold HTML")}
        return {}

    def _say_what_counts(self) -> None:
        numbers = [column for column in self._roles.stats if 0 < max(column.whole_numbers, default=0) < 100]
        if "count" in self._roles.fields:
            if self._file.suffix.lower() == ".txt" and self._sheet.keyed:
                self._decisions.append("the number on each line is the number of copies")
        elif numbers:
            self._decisions.append("each card prints once")


def _check_size(file: Path, rows: int, columns: int) -> None:
    """Every card gets a place for every column, also where its own cell is empty."""
    if rows * columns > limits.DECK_VALUES:
        message = f"{rows:,} rows of {columns:,} columns are past the limit of {limits.DECK_VALUES:,} values"
        raise refusal("limit", Place(file), message, "Use the same few columns or keys for every card.")
