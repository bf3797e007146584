"""The settings for a table or a list by itself."""

from __future__ import annotations

from collections.abc import Iterable, Set
from dataclasses import replace
from pathlib import Path

from cardgen import bundled, limits
from cardgen.diagnostics import Place, brief, choices_hint, counted, listing, refusal
from cardgen.loader.card_source import CardSource
from cardgen.loader.entry import COUNT_KEYS, RESERVED, near_miss
from cardgen.loader.expand.substitution import mention_of
from cardgen.loader.infer import headers
from cardgen.loader.infer.header_row import has_header
from cardgen.loader.infer.profile import Profile, profiles, unused_name
from cardgen.loader.infer.roles import RoleFinder, Roles
from cardgen.loader.infer.settings import Commented, Inferred, Settings, as_node
from cardgen.loader.report import LoadReport
from cardgen.loader.tables.art_finder import ICON, ArtFinder
from cardgen.loader.tables.cells import FOREIGN, CellValues
from cardgen.loader.tables.doubtful_rows import without_doubtful, without_totals
from cardgen.loader.tables.grid import Worksheet, column_name
from cardgen.loader.tables.table import PRINTED, split_table
from cardgen.storage.deck_folder import Folder

_ROLE_WORDS = {
    "count": "the number of copies",
    "question": "the front",
    "answer": "the back",
    "color": "the colour",
    "flavor": "the flavour text",
}
#: With this many words in braces that are no icons, the braces are another game's way to write symbols.
_OTHER_NOTATION = 3
#: These settings name columns, each of which only one of several sheets may have.
_NAME_COLUMNS = ("skip", "art_from", "count_from")
#: The bundled fonts have what lies below: Latin, Greek and Cyrillic.
_BEYOND_BUNDLED = "\u0530"
_MOST_FONTS = 4


def table_settings(
    bare: CardSource, sheets: list[Worksheet], folder: Folder, shown: Set[str] | None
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
            (read := _Sheet(sheet, own, art, shown)).settle(kind, source, inferred)
            columns += read.columns
        kinds[unused_name(sheet.name.strip(), kinds.keys()) if len(sheets) > 1 else "card"] = kind
    named = (name for sheet in sheets for key in _NAME_COLUMNS for name in _columns(bare, key, sheet.name))
    for name in named:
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


def _columns(bare: CardSource, key: str, sheet: str) -> list[str]:
    """The columns that a setting names for one sheet. `Spells!cost` is on that sheet only."""
    return [it.removeprefix(f"{sheet}!") for it in bare.texts(key) if it.rpartition("!")[0] in ("", sheet)]


def _for_sheet(bare: CardSource, sheet: str) -> CardSource:
    given = {key: as_node([*_columns(bare, key, sheet)], bare.place) for key in _NAME_COLUMNS}
    return replace(bare, given=bare.given | given, place=replace(bare.place, sheet=sheet))


class _Sheet:
    def __init__(self, sheet: Worksheet, bare: CardSource, art: ArtFinder, shown: Set[str] | None) -> None:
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
        self._roles: Roles = RoleFinder(self.columns, art, bare).roles()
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

    def _renames(self) -> Settings:
        renames: Settings = {}
        roles = {column: role for role, column in self._roles.fields.items()}
        words = [column.word for column in self.columns]
        for column in self.columns:
            role = roles.get(column)
            # Such a column would be taken for a key, or would stand in the way of another one.
            misread = column.field in (*RESERVED, "stats", "back_stats") and role != column.field
            misread |= column.field in PRINTED and column in self._roles.skipped
            if role and (not column.word or (role == "count" and near_miss(column.word))):
                column.field = role
            elif misread and column.values and (column.field != "count" or "count" in self._roles.fields):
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
            if role == "art" and column.word != "art":
                source["art_from"] = Commented(
                    column.field, "its pictures are found by name, anywhere in this folder"
                )
            elif not is_own and not (name == "text" and "text" in fields and role != name):
                settings[name] = mention_of(column.field)
            if not is_own or not column.word or (role == "count" and column.word not in COUNT_KEYS):
                self._decisions.append(f"{column} is {_ROLE_WORDS.get(role, f'the {role}')}")
        if answer := fields.get("answer"):
            self._decisions.append("they are two-sided flash cards")
            settings["back"] = Commented("back-answer", "two-sided cards, with `answer` on the back")
            if answer.filled < 1:
                settings[answer.field] = Commented(" ", "a card without an answer has an empty back")
                missing = round(len(answer.values) / answer.filled) - len(answer.values)
                self._decisions.append(f"{counted(missing, 'card has', 'cards have')} nothing on the back")
        return settings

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
            self._decisions.append(f"{_are(columns)} added on the {where}")
        return settings

    def _skipped(self) -> Settings:
        roles = self._roles
        reasons = (
            (roles.skipped, "for the designer, and left off"),
            (roles.hidden, "hidden, and left off"),
            (roles.unused_files, "left off, as files that are not here or not the art"),
        )
        self._decisions += (f"{_are(columns)} {why}" for columns, why in reasons if columns)
        settings: Settings = {}
        if any(column.field in PRINTED for column in roles.hidden):
            settings["hidden_columns"] = "skip"
        if self._shown is None and (fields := [it.field for columns, _ in reasons for it in columns]):
            settings["skip"] = Commented(list(fields), "these stay off the cards")
        return settings

    def _markup(self, deck: Settings) -> Settings:
        """A table keeps cardgen's markup unless it plainly has another. A plain list never had it."""
        roles = self._roles
        columns = (*roles.fields.values(), *roles.stats, *roles.back_stats)
        text = "\n".join(value for column in columns for value in column.values)
        if self._sheet.markup != "cardgen":
            return {}
        is_list = self._file.suffix.lower() in (".txt", ".json", ".jsonl") or "answer" in roles.fields
        unknown = {name for name in set(ICON.findall(text)) if not (bundled.ICONS / f"{name}.svg").exists()}
        pictures = {name: self._art.find(name) for name in sorted(unknown)[:100]}
        if unknown and all(pictures.values()):
            icons = deck.setdefault("icons", {})
            assert isinstance(icons, dict)
            icons |= {name: Path(path) for name, path in pictures.items() if path}
            self._decisions.append("words in braces are the pictures of those names")
            unknown = set()
        has_html = is_list and any(found != "\\n" for found in FOREIGN.findall(text))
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


def _are(columns: Iterable[Profile]) -> str:
    names = list(map(str, columns))
    return f"{listing(names, most=4)} {'is' if len(names) == 1 else 'are'}"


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
