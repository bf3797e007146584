"""The one step that looks at an input without a deck file, and gives ordinary deck settings for it."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from cardgen import bundled, limits
from cardgen.diagnostics import (
    DeckError,
    Diagnostic,
    Place,
    brief,
    choices_hint,
    note,
    short_path,
    typed,
    usage_error,
    warning,
)
from cardgen.loader.card_source import ANSWERS, FORM_KEYS, Asker, CardSource, Form, form_of
from cardgen.loader.entry import Keys
from cardgen.loader.infer.result import Inferred
from cardgen.loader.locating import deck_file_made_from, folder_of, slug_of
from cardgen.loader.report import LoadReport
from cardgen.loader.settings import card_size
from cardgen.loader.tables.files import TableFiles
from cardgen.loader.yaml.settings import Commented, Settings, as_node
from cardgen.model.values import Node
from cardgen.options.values import NO_OPTIONS, LoadOptions
from cardgen.storage.deck_folder import read_bytes

_MOST_DECISIONS = 10
#: What a program calls a file or a folder, where nobody has chosen a name.
_NO_NAME = re.compile(
    r"_.*|(?:out(?:put)?|exports?|build|dist|te?mp|downloads?|untitled.*|new folder|book|sheet|data)[\W\d_]*",
    re.IGNORECASE,
)


def inferred_top(source: Path, options: LoadOptions, tables: TableFiles, report: LoadReport) -> Keys:
    """The top level of the deck file that the input lacks. One note tells what was decided."""
    inferred = infer(source, options, tables, report)
    if made := deck_file_made_from(source):
        message = f"`{source.name}` is read by itself, without the choices that `{made.name}` keeps for it"
        report.add(
            warning("deck-file-unused", Place(source), message, f"To use them, name `{short_path(made)}`.")
        )
    if inferred.decisions or inferred.has_guessed:
        report.add(_note(inferred, source, options))
    return {key: as_node(setting, Place(source)) for key, setting in inferred.settings.items()}


def _note(inferred: Inferred, source: Path, options: LoadOptions) -> Diagnostic:
    decisions = list(dict.fromkeys(inferred.decisions))
    said = [*decisions[:_MOST_DECISIONS], "and more"] if len(decisions) > _MOST_DECISIONS else decisions
    rows = [(brief(name), role) for name, role in inferred.roles]
    flags = " with the same flags" if replace(options, allow=()) != NO_OPTIONS else ""
    command = f"`cardgen edit {typed(short_path(source))}`{flags}."
    if not inferred.has_guessed:
        return note("inferred", Place(source), "; ".join(said), f"To change that, run {command}")
    hint = f"To change one, add a flag such as `--column {typed(inferred.likely_change)}`. Or run {command}"
    return replace(
        note("inferred", Place(source), "; ".join([*said, "its columns have these roles"]), hint),
        rows=tuple(rows),
    )


def infer(source: Path, options: LoadOptions, tables: TableFiles, report: LoadReport) -> Inferred:
    """What the flags say comes in place of what would be inferred. The questions go into the `report`."""
    form, folder = form_of(source), folder_of(source, options)
    assert form
    _check_flags(options, form)
    stated: Settings = {key: it if isinstance(it, str) else [*it] for key, it in options.settings.items()}
    place = Place(source)
    given = {key: as_node(setting, place) for key, setting in stated.items()}
    bare = CardSource(source, source.name, place, form, given, Asker("cards", Node("", place), (), report))
    if options.template and form == "PDF":
        raise usage_error("a PDF's cards are finished, so they take no template", "Leave it out.")
    deck_list = options.deck_list and options.deck_list.resolve()
    if form == "table":
        from cardgen.loader.infer.table import table_settings

        sheets = tables.sheets(bare, (*options.sheets, *bare.texts("sheet")))
        inferred = table_settings(bare, sheets, folder, _names_in_template(options), options.columns)
    elif source.is_dir():
        from cardgen.loader.infer.folder import deck_list_in, folder_settings

        inferred = folder_settings(bare)
        if not deck_list and (deck_list := deck_list_in(source)):
            inferred.decisions.append(f"`{deck_list.name}` gives the counts")
    else:
        backs = "".join(bare.texts("backs"))
        files: Settings = {"backs": Path(backs)} if backs.lower().endswith(".pdf") else {}
        inferred = Inferred(
            {"kinds": {"card": {"cards": {"file": Path(source.name), **files}}}}, used=(*files,)
        )
    root = folder.root
    for kind, cards in kinds_of(inferred):
        if options.template:
            kind["template"] = (
                _from(root, options.template_file) if options.template_file else options.template
            )
        elif form == "folder of pictures" or (form == "PDF" and options.size):
            cards["fit"] = Commented("contain", "a picture of other proportions is shown whole; or `cover`")
        if deck_list:
            cards["list"] = Commented(_from(root, deck_list), "it gives the counts, and leaves out the rest")
        cards |= {key: setting for key, setting in stated.items() if key not in inferred.used}
    if _NO_NAME.fullmatch(slug_of(source)):
        inferred.settings = {
            "back": Commented("back-lattice", "`back` would show the name"),
            **inferred.settings,
        }
    if (
        form == "folder of pictures"
        or options.template_file
        or any(role == "template" for _, role in inferred.roles)
    ):
        _stand_in_for_fonts(inferred.settings)
    if options.size:
        inferred.settings = {"card": options.size, **inferred.settings}
    return inferred


def kinds_of(inferred: Inferred) -> list[tuple[Settings, Settings]]:
    """The settings of each kind, with those under its `cards`."""
    kinds = _mapping(inferred.settings, "kinds")
    return [(_mapping(kinds, name), _mapping(_mapping(kinds, name), "cards")) for name in kinds]


def _mapping(settings: Settings, key: str) -> Settings:
    found = settings.setdefault(key, {})
    assert isinstance(found, dict)
    return found


def _stand_in_for_fonts(settings: Settings) -> None:
    _mapping(settings, "fonts")["substitute"] = Commented(
        {"*": "text"}, "for any font that an SVG names and that is not found"
    )


def _from(root: Path, file: Path) -> Path:
    return file.relative_to(root) if file.is_relative_to(root) else file


def _check_flags(options: LoadOptions, form: Form) -> None:
    keys = FORM_KEYS[form]
    if options.columns and form != "table":
        raise usage_error(f"a {form} has no columns", "Leave out `--column`.")
    for key in sorted(options.settings.keys() - {"list", *keys}):
        raise usage_error(f"a {form} has no setting `{key}`", choices_hint(key, keys))
    for key in ANSWERS.get(form, ()):
        if isinstance(options.settings.get(key), tuple):
            raise usage_error(f"`{key}` is set twice", "Keep the one that you mean.")
    try:
        if options.size is not None:
            card_size(options.size, "rectangle", None)
    except DeckError as failure:
        raise usage_error(failure.diagnostics[0].message, failure.diagnostics[0].hint) from None
    built_in = bundled.template_names()
    if options.template is not None and not options.template_file and options.template not in built_in:
        message = f"there is no built-in template `{options.template}`"
        raise usage_error(message, choices_hint(options.template, built_in))
    for file in filter(None, (options.template_file, options.deck_list)):
        if not file.is_file():
            hint = "Its path starts from where you run cardgen."
            raise usage_error(f"there is no file `{short_path(file)}`", hint)


def _names_in_template(options: LoadOptions) -> set[str] | None:
    """Every word in the chosen template's Jinja2, so that only fields that it may read are inferred."""
    if not options.template:
        return None
    file = options.template_file or bundled.TEMPLATES / f"{options.template}.svg"
    text = read_bytes(file, None, limits.PICTURE_BYTES).decode(errors="replace")
    code = re.findall(r"\{[{%][^{}]*" if options.template_file else r"\{[{%#][^{}]*", text)
    return set(re.findall(r"\w+", " ".join(code)))
