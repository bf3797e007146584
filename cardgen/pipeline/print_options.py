"""The flags of `build` and `export` as plain values by name, for a form to offer and to send back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, get_args, get_type_hints

from cardgen.box.packing import STOCKS
from cardgen.diagnostics import DeckError, Place, choices_hint, usage_error
from cardgen.export.pdf.read_record import stored_record
from cardgen.loader.settings import CHOICES, PRINT_KEYS
from cardgen.model.deck import PrintSettings
from cardgen.model.geometry import PAPER_SIZES, paper_name, size_text
from cardgen.pipeline.build import BuildOptions, EarlierPrint
from cardgen.pipeline.corrections import parse_offset
from cardgen.pipeline.export import FLAGS
from cardgen.pipeline.targets import ExportOptions
from cardgen.reprint import Record, parse_record
from cardgen.storage.printers import NO_PRINTER, read_printers

#: The job that is not an export.
BUILD = "build"
_EARLIER = Path("the earlier PDF")


class Option(NamedTuple):
    """`usual` is what holds where the option is not given."""

    type: type
    usual: str = ""
    choices: Sequence[str] = ()


def job_options() -> dict[str, tuple[str, ...]]:
    """The options that `build` and each export take."""
    special = {"output", "flags", *(name for names in FLAGS.values() for name in names)}
    common = [name for name in get_type_hints(ExportOptions) if name not in special]
    own = [name for name in get_type_hints(BuildOptions) if name not in ("flags", "correction")]
    exports = {target: (*names, *common) for target, names in FLAGS.items()}
    return {BUILD: (*PRINT_KEYS, *own, "offset"), **exports}


def describe_options(settings: PrintSettings) -> dict[str, Option]:
    """Every option, for a deck with these settings."""
    usual = {key: str(getattr(settings, key)) for key in PRINT_KEYS}
    usual |= {"paper": paper_name(settings.paper), "margin": size_text(settings.margin)}
    choices = {**CHOICES, "paper": tuple(PAPER_SIZES), "stock": ("", *STOCKS), "printer": _printers()}
    return {name: Option(kind, usual.get(name, ""), choices.get(name, ())) for name, kind in _types().items()}


def build_options(given: Mapping[str, Any]) -> BuildOptions:
    """`since` is an earlier print's record, as JSON. Raises DeckError for an option that cannot be used."""
    values = _checked(BUILD, given)
    if "since" in values:
        record = parse_record(values["since"].encode(errors="replace"), Place(_EARLIER))
        values["since"] = EarlierPrint(record, _EARLIER)
    return BuildOptions(correction=parse_offset(values.pop("offset", None)), **values)


def export_options(target: str, given: Mapping[str, Any]) -> ExportOptions:
    """Raises DeckError for an option that cannot be used."""
    return ExportOptions(**_checked(target, given))


def record_in(pdf: bytes) -> Record:
    """What a PDF says was printed. Raises DeckError if it does not say."""
    place = Place(_EARLIER)
    return parse_record(stored_record(pdf, place), place)


def _types() -> dict[str, type]:
    hints = {**get_type_hints(BuildOptions), **get_type_hints(ExportOptions)}

    def kind(name: str) -> type:
        hint = hints.get(name)
        if hint == Sequence[str]:
            return list
        return next((it for it in (bool, int) if it in (hint, *get_args(hint))), str)

    return {name: kind(name) for names in job_options().values() for name in names}


def _checked(job: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """The values, with those for keys of `print:` gathered under `flags`."""
    jobs, types = job_options(), _types()
    if job not in jobs:
        raise usage_error(f"there is no export `{job}`", choices_hint(job, FLAGS))
    for name, value in given.items():
        if name not in jobs[job]:
            raise usage_error(f"`{job}` has no setting `{name}`", choices_hint(name, jobs[job]))
        if type(value) is not types[name] or (type(value) is list and {*map(type, value)} - {str}):
            hint = "Give a whole number." if types[name] is int else ""
            raise usage_error(f"`--{name.replace('_', '-')}` cannot be `{str(value)[:40]}`", hint)
    flags = {name: value for name, value in given.items() if name in PRINT_KEYS}
    return {"flags": flags, **{name: value for name, value in given.items() if name not in flags}}


def _printers() -> tuple[str, ...]:
    try:
        return ("", *read_printers().names, NO_PRINTER)
    except DeckError:  # The job that needs them says what is wrong.
        return ("", NO_PRINTER)
