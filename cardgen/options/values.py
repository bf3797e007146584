"""Reading the value of an option, and the options that say how to read a deck."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardgen.diagnostics import Answers, Place, brief, choices_hint, listing, refusal, usage_error
from cardgen.model.deck import LARGEST_OFFSET_MM, Correction
from cardgen.model.geometry import INCH, MM, PAPER_SIZES, Point, parse_length, parse_size, size_text
from cardgen.spelling import closest

ROLES = ("title", "text", "flavor", "art", "type", "cost", "color", "count", "stat", "back", "off")
#: Headers, each with one of the `ROLES`, in the order that they are to print in.
ColumnRoles = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class LoadOptions:
    """The flags `--allow`, `--sheet`, `--size`, `--template`, `--list`, `--lang`, `--set` and `--column`."""

    allow: tuple[Path, ...] = ()
    sheets: tuple[str, ...] = ()
    size: str | None = None
    template: str | None = None
    deck_list: Path | None = None
    language: str | None = None
    settings: Answers = field(default_factory=dict, hash=False)
    columns: ColumnRoles = ()

    def with_settings(self, more: Mapping[str, object]) -> LoadOptions:
        """Each value is one text or a list. A key that is given again makes a list, as `--set` does."""
        settings = dict(self.settings)
        for key, value in more.items():
            texts = (*_texts(settings.get(key, ())), *_texts(value))
            settings[key] = texts[0] if len(texts) == 1 else texts
        return replace(self, settings=settings)

    @property
    def template_file(self) -> Path | None:
        """None for a built-in template, whose name has no suffix."""
        return Path(self.template).resolve() if self.template and Path(self.template).suffix else None

    @property
    def readable(self) -> tuple[Path, ...]:
        """The folders and files that the deck may read, beside its own folder."""
        return tuple(path.resolve() for path in (*self.allow, self.template_file, self.deck_list) if path)


def _texts(value: object) -> tuple[str, ...]:
    return tuple(map(str, value if isinstance(value, list | tuple) else [value]))


NO_OPTIONS = LoadOptions()


def read_size(text: str, names: dict[str, Point], allowed: Point, place: Place | None) -> Point:
    try:
        size = parse_size(text[:100], names)
    except ValueError as cause:
        near = closest(text, names)
        hint = (
            f"Did you mean `{near}`?"
            if near
            else f"Write `63x88mm` or `4x6in`, or use {listing(names, 12, 'or')}."
        )
        raise refusal("bad-size", place, str(cause), hint) from None
    if min(size) < allowed[0] or max(size) > allowed[1]:
        message = f"`{brief(text)}` is not between {size_text(allowed[0])} and {size_text(allowed[1])}"
        raise refusal("bad-size", place, message, "Check the unit.")
    return size


def read_length(key: str, most: float, text: str, place: Place | None) -> float:
    try:
        length = parse_length(text[:100])
    except ValueError as cause:
        raise refusal(
            "bad-length", place, str(cause), "Write it like `3mm`, `1/8in`, `0.125in` or `9pt`."
        ) from None
    if not 0 <= length <= most:
        message = f"a {key} of `{brief(text)}` is not between 0 and {size_text(most)}"
        raise refusal("bad-length", place, message, "Check the unit.")
    return abs(length)


def read_choice(key: str, text: str, place: Place | None, choices: Collection[str]) -> str:
    word = text.strip().lower()
    if word not in choices:
        raise refusal("bad-choice", place, f"`{key}` cannot be `{brief(text)}`", choices_hint(word, choices))
    return word


def read_paper(text: str, place: Place | None) -> Point:
    """It is always portrait. 200 inches is the largest page that a PDF can have."""
    short, long = sorted(read_size(text, PAPER_SIZES, (INCH, 200 * INCH), place))
    return short, long


def read_offset(text: str, place: Place | None) -> Correction:
    try:
        right, down = map(parse_length, text.split(";" if ";" in text else ","))
    except ValueError:
        raise usage_error(f"`{text}` is not an offset", "Give right and down, as in `1mm,-0.5mm`.") from None
    if max(abs(right), abs(down)) > LARGEST_OFFSET_MM * MM:
        message = f"the offset `{text}` is more than {LARGEST_OFFSET_MM} mm"
        raise usage_error(message, "Backs that far out mean the wrong paper size or flip edge.")
    return Correction((right, down))


def read_thickness(text: str, place: Place | None) -> float:
    hint = "Give the height of the whole stack with its unit, as in `--thickness 18mm`."
    try:
        length = parse_length(text)
    except ValueError as cause:
        raise usage_error(str(cause), hint) from None
    if length < 1 * MM:  # Most likely that of one card.
        raise usage_error(f"`{text}` is too thin for a stack of cards", hint)
    return length


def read_column_roles(given: Mapping[str, object] | Sequence[str], place: Place | None) -> ColumnRoles:
    """From a mapping, or from texts such as `Card Quantity=count`. A column's last role holds."""
    typed = [f"{name}={role}" for name, role in given.items()] if isinstance(given, Mapping) else given
    roles = {}
    for text in typed:
        name, _, role = (part.strip() for part in text.rpartition("="))
        if not name:
            raise usage_error(
                f"`--column {text}` lacks a header or a role", 'Write `--column "Effect=text"`.'
            )
        role = {"colour": "color", "flavour": "flavor"}.get(role.lower(), role.lower())
        if role not in ROLES:
            raise usage_error(f"there is no role `{role}`", choices_hint(role, ROLES))
        roles[name] = role
    return tuple(roles.items())


def read_settings(given: Mapping[str, object] | Sequence[str], place: Place | None) -> Answers:
    """From a mapping, or from texts such as `hidden=skip`."""
    if isinstance(given, Mapping):
        return NO_OPTIONS.with_settings(given).settings
    options = NO_OPTIONS
    for setting in given:
        key, equals, value = setting.partition("=")
        if not equals:
            raise usage_error(f"`--set {setting}` has no value", "Write it as in `--set hidden=skip`.")
        options = options.with_settings({key: value})
    return options.settings
