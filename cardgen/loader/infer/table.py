"""The settings for a table or a list by itself."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from itertools import islice
from pathlib import Path

from cardgen import bundled, limits
from cardgen.diagnostics import Place, brief, choices_hint, counted, listing, refusal
from cardgen.loader.card_source import CardSource
from cardgen.loader.entry import COUNT_KEYS, RESERVED, near_miss
from cardgen.loader.expand.substitution import mention_of
from cardgen.loader.infer import headers
from cardgen.loader.infer.header_row import has_header
from cardgen.loader.infer.profile import Profile, profiles, unused_name
from cardgen.loader.infer.roles import RoleFinder
from cardgen.loader.infer.settings import ColumnUse, Commented, Inferred, Settings, as_node
from cardgen.loader.report import LoadReport
from cardgen.loader.tables.art_finder import ICON, ArtFinder
from cardgen.loader.tables.cells import FOREIGN, CellValues
from cardgen.loader.tables.doubtful_rows import without_doubtful, without_totals
from cardgen.loader.tables.grid import Worksheet, column_name
from cardgen.loader.tables.table import PRINTED, split_table
from cardgen.options.values import ColumnRoles
from cardgen.storage.deck_folder import Folder

#: The built-in templates read these fields, so a column has one as its name only if it has that role.
_READ = (*PRINTED, "art", "color")
#: These headers leave no more doubt than the role's own name does.
_PLAIN = {"title": ("name",), "count": COUNT_KEYS}
#: With this many words in braces that are no icons, the braces are another game's way to write symbols.
_OTHER_NOTATION = 3
#: These settings name columns, each of which only one of several sheets may have.
_NAME_COLUMNS = ("skip", "art_from", "count_from")
#: The bundled fonts have what lies below: Latin, Greek and Cyrillic.
_BEYOND_BUNDLED = "\u0530"
_MOST_FONTS = 4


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
        # The loader asks about these rows, once it is known which columns print.
        unasked = replace(bare, ask=replace(bare.ask, report=LoadReport()))
        body = without_doubtful(table.body, table.header.cells, unasked)
        body = without_totals(body, table.body, -1, CellValues(body, unasked), unasked)
        self.columns = profiles(table._replace(body=body), self._has_header)
        _check_size(
            file, len(sheet.rows) - self._has_header, sum(bool(column.values) for column in self.columns)
        )
        self._stated = {it: role for name, role in stated for it in self._called(name)}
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
        if renames := self._renames():
            kind["columns"] = Commented(renames, "names for the columns that cannot keep their own")
        kind |= self._template() if self._shown is None else {}
        kind |= self._fields(source) | self._stats()
        source |= self._skipped() | self._markup(inferred.settings)
        self._say_what_counts()
        inferred.decisions += self._decisions

    def tell_roles(self, inferred: Inferred, prefix: str) -> None:
        roles, columns = self._roles, [it for it in self.columns if it.values]
        # Those with one role are listed in the order in which they print.
        in_order = [*roles.fields.values(), *roles.more_text, *roles.stats, *roles.back_stats, *columns]
        by_role = defaultdict[str, deque[Profile]](deque)
        for column in dict.fromkeys(in_order):
            by_role[roles.of(column)[0]].append(column)
        for column in [by_role[roles.of(it)[0]].popleft() for it in columns]:
            role, remark = roles.of(column)
            samples = [brief(it) for it in islice(dict.fromkeys(column.values[:50]), 3)]
            inferred.columns.append(ColumnUse(prefix + self._name(column), role, remark, samples))
            is_plain = role in (column.word, "as named", "back design") or column.word in _PLAIN.get(role, ())
            inferred.has_guessed |= not is_plain
        wordy = [it for it in roles.stats if it.is_words]
        if columns and not inferred.likely_change:
            likely = max(wordy, key=lambda it: (it.mentions(headers.TEXT), it.length), default=columns[-1])
            role = "text" if wordy else "stat" if roles.of(likely)[0] == "off" else "off"
            inferred.likely_change = f"{prefix}{self._name(likely)}={role}"

    def _name(self, column: Profile) -> str:
        is_own = column.header.strip() and self._called(column.header) == [column]
        return column.header if is_own else column_name(column.index)

    def _called(self, name: str) -> list[Profile]:
        """`HP+` and `HP-` are the same as fields, so the very header comes first."""
        filled = [it for it in self.columns if it.values]
        return ([it for it in filled if it.header == name] or [it for it in filled if it.is_called(name)])[:1]

    def _renames(self) -> Settings:
        renames: Settings = {}
        roles = {column: role for role, column in self._roles.fields.items()}
        words = [column.word for column in self.columns]
        for column in self.columns:
            role = roles.get(column)
            # Such a column would be taken for a key, or would stand in the way of another one.
            misread = column.field in (*RESERVED, "stats", "back_stats") and role != column.field
            misread |= column.field in PRINTED and column in self._roles.skipped
            is_moved = column in self._stated or self._roles.fields.get(column.field, column) is not column
            misread |= (
                is_moved
                and column.field in _READ
                and role != column.field
                and (role, column.field) != ("title", "name")
            )
            misread |= column.field == "text" and bool(self._roles.more_text)
            if role and (not column.word or (role == "count" and near_miss(column.word))):
                column.field = role
            elif misread and column.values and (column.field != "count" or is_moved):
                column.field = unused_name(f"{column.field}_text", {it.field for it in self.columns})
            is_repeat = not column.word or words.count(column.word) > 1
            unchanged = "count" if column.word in COUNT_KEYS else column.word
            if column.field != unchanged and (column.header or column.values):
                renames[column_name(column.index) if is_repeat else column.header] = column.field
        return renames

    def _template(self) -> Settings:
        settings: Settings = {}
        is_list = self._sheet.keyed and [column.word for column in self.columns] == ["text"]
        if (template := "text-only" if is_list else self._roles.template) != "standard":
            settings["template"] = template
        if is_list:
            self._decisions.append(
                f"each {'line' if self._file.suffix.lower() == '.txt' else 'item'} is a card"
            )
        if template == "playing-card":
            self._decisions.append("they are playing cards")
        return settings

    def _fields(self, source: Settings) -> Settings:
        settings: Settings = {}
        fields = self._roles.fields
        template_reads_question = (
            "question" in self._shown if self._shown is not None else self._roles.template == "text-only"
        )
        for role, column in fields.items():
            name = "text" if role == "question" and not template_reads_question else role
            is_own = column.field == name or (name, column.field) == ("title", "name")
            if self._shown is not None and name not in (*self._shown, "count", "answer"):
                continue
            if role == "art" and (column.field != "art" or self._is_elsewhere(column)):
                source["art_from"] = Commented(
                    column.field, "its pictures are found by name, anywhere in this folder"
                )
            elif role == "text" and self._roles.more_text:
                parts = [column, *self._roles.more_text]
                goes_on = parts[1].share(lambda value: value[0].islower()) > 0.5
                settings["text"] = (" " if goes_on else "\n").join(mention_of(it.field) for it in parts)
                settings |= {it.field: Commented(" ", "for an empty cell") for it in parts if it.filled < 1}
            elif not is_own and not (name == "text" and "text" in fields and role != name):
                settings[name] = mention_of(column.field)
        if answer := fields.get("answer"):
            self._decisions.append("they are two-sided flash cards")
            settings["back"] = Commented("back-answer", "two-sided cards, with `answer` on the back")
            if answer.filled < 1:
                settings[answer.field] = Commented(" ", "a card without an answer has an empty back")
                missing = round(len(answer.values) / answer.filled) - len(answer.values)
                self._decisions.append(f"{counted(missing, 'card has', 'cards have')} nothing on the back")
        return settings

    def _is_elsewhere(self, art: Profile) -> bool:
        return any(self._art.find(name) not in (name, None) for name in list(dict.fromkeys(art.values))[:50])

    def _stats(self) -> Settings:
        settings: Settings = {}
        for key, where in (("stats", "front"), ("back_stats", "back")):
            columns: list[Profile] = getattr(self._roles, key)
            if not columns or (key == "stats" and self._shown is not None and key not in self._shown):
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
        roles = self._roles
        settings: Settings = {}
        if any(column.field in PRINTED for column in roles.hidden):
            settings["hidden_columns"] = "skip"
        if self._shown is None and (
            fields := [it.field for it in (*roles.skipped, *roles.hidden, *roles.unused_files)]
        ):
            settings["skip"] = Commented(list(fields), "these stay off the cards")
        return settings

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


def fonts_for(text: str) -> list[str]:
    """A few families that together have as many of the missing characters as any can."""
    missing = {ord(char) for char in set(text) if char >= _BEYOND_BUNDLED and char.isprintable()}
    if not missing:
        return []
    from cardgen.text.font_files import characters_in, installed_fonts

    for path in bundled.FONTS.glob("*.ttf"):
        missing -= characters_in(path, 0, missing)
    missing -= {0xFE0F}  # It only asks for an emoji's coloured form.
    upright = (font for font in (installed_fonts() if missing else ()) if not font.italic)
    # Apple's font of last resort has a placeholder for every character, under a name that starts with a dot.
    families = {
        font.families[0]: font
        for font in upright
        if "LastResort" not in font.families[0] and font.families[0][0] != "."
    }
    has = {name: characters_in(font.path, font.index, missing) for name, font in families.items()}
    chosen: list[str] = []
    while missing and has and len(chosen) < _MOST_FONTS:
        best = max(has, key=lambda name: (len(has[name] & missing), "Sans" in name, "Mono" not in name))
        if not has[best] & missing:
            break
        chosen.append(best)
        missing -= has[best]
    return chosen
