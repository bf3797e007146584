"""Whatever a template raised, as an error at the template's line."""

from __future__ import annotations

import re
import traceback
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import jinja2

from cardgen.diagnostics import DeckError, Place, error
from cardgen.render.findings import Finding
from cardgen.render.templates.variables import CardError
from cardgen.spelling import closest


def template_error(cause: Exception, path: Path, fields: Iterable[str]) -> CardError:
    """`fields` are the names that the deck's cards have."""
    if isinstance(cause, jinja2.TemplateSyntaxError):
        place = Place(Path(cause.filename or path), cause.lineno)
        hint = "Check the `{{ }}` and `{% %}` on this line. A field's name has no spaces."
        return CardError(Finding(error("bad-template", place, _sentence(cause.message), hint)))
    place = _template_line(cause) or Place(path)
    if isinstance(cause, DeckError):
        about = cause.finding.about if isinstance(cause, CardError) else ""
        return CardError(
            Finding(replace(cause.diagnostics[0], place=cause.diagnostics[0].place or place), about)
        )
    if field := unknown_field(cause):
        hint = _field_hint(field, list(fields))
        return CardError(Finding(error("unknown-field", place, f"no card has a field `{field}`", hint)))
    if name := re.search(r"\.(Card|Deck)View object' has no attribute '(.*)'", str(cause)):
        hint = f"A field stands by itself, as in `{{{{ {name[2]} }}}}`. docs/templates.md lists the rest."
        return CardError(
            Finding(error("bad-template", place, f"there is no `{name[1].lower()}.{name[2]}`", hint))
        )
    if isinstance(cause, RecursionError | MemoryError):
        message, hint = (
            "the template goes on without end",
            "Look for a macro or an `include` that calls itself.",
        )
        return CardError(Finding(error("limit", Place(path), message, hint)))
    reason = _sentence(str(cause))[:200]
    hint = "Check that the card has the fields that this line computes with, and that they are numbers."
    failed = error("bad-template", place, f"the template failed: {reason}", hint)
    return CardError(Finding(failed.or_several(f"({reason})", "the template failed: {}")))


def unknown_field(cause: Exception) -> str | None:
    """The name that a template asked for in vain, if that is why it stopped."""
    found = isinstance(cause, jinja2.UndefinedError) and re.fullmatch("'(.*)' is undefined", str(cause))
    return found[1] if found else None


def _field_hint(name: str, fields: list[str]) -> str:
    if name in ("id", "kind", "count", "number"):
        return f"Write `card.{name}`."
    if name in ("total", "version", "language"):
        return f"Write `deck.{name}`."
    if joined := [field for field in fields if field.startswith(f"{name}-")]:
        return f"A template reads `-` as minus. Rename `{joined[0]}` to `{joined[0].replace('-', '_')}`."
    if near := closest(name, fields):
        return f"Did you mean `{near}`?"
    return f'Give it to a card, or as a default to its kind. Or write `{{{{ {name} | default("") }}}}`.'


def _template_line(cause: Exception) -> Place | None:
    place = None
    for frame, line in traceback.walk_tb(cause.__traceback__):
        if template := frame.f_globals.get("__jinja_template__"):
            place = Place(Path(template.filename), template.get_corresponding_lineno(line))
    return place


def _sentence(message: str | None) -> str:
    text = (message or "").rstrip(".")
    return text[:1].lower() + text[1:]
