"""What is wrong with a template: whatever it raised, and placeholders as other programs write them."""

from __future__ import annotations

import html
import re
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import replace
from pathlib import Path

import jinja2

from cardgen.diagnostics import DeckError, Diagnostic, Place, error, listing
from cardgen.model.deck import Deck
from cardgen.model.findings import Finding
from cardgen.spelling import closest
from cardgen.template.tree import TemplateTree
from cardgen.template.variables import CardError

FOREIGN = "foreign-placeholder"
_FORMS = "${x} #{x} %{x} $(x) [[x]] <<x>> <%=x%> «x» {x} [x] <x> %%x%% %x% $$x$$ $x$ @x@ ##x## #x# __x__"
_NAME = r" ?([^\W\d_][\w .-]{0,60}?) ?"
_PLACEHOLDER = "|".join([*(re.escape(form).replace("x", _NAME) for form in _FORMS.split()), r"\$(\w{1,60})"])
_WITH_PLACEHOLDERS = ("href", "xlink:href", "fill", "stroke", "style")
_LONGEST_ATTRIBUTE = 500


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
        message = "the template goes on without end"
        hint = "Look for a macro or an `include` that calls itself."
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


def field_aliases(deck: Deck) -> dict[str, str]:
    """Each field by its own name and by its column's header, both without case and punctuation."""
    tables = {id(card.origin.headers): card.origin.headers for card in deck.cards}
    fields = set(deck.field_names)
    names = {"name": "title"}
    names |= {header: field for headers in tables.values() for header, field in headers.items()}
    names |= {field: field for field in deck.field_names}
    return {_plain(name): field for name, field in names.items() if field in fields}


def foreign_placeholders(
    tree: TemplateTree, path: Path, aliases: Mapping[str, str], read: Set[str], is_icon: Callable[[str], bool]
) -> Diagnostic | None:
    """One error for all that name a field in a template's texts, pictures and colours.

    `read` has the names that the template fills in. Beside `{{ cost }}`, `[cost]` is a label.
    """
    found: dict[str, tuple[int, str]] = {}
    for line, text in _printed(tree):
        for match in re.finditer(_PLACEHOLDER, text):
            name = match[match.lastindex or 0]
            # Inkscape's generators write `%VAR_name%`.
            field = aliases.get(_plain(name.removeprefix("VAR_")))
            is_markup = match[0][0] == "{" and (text[: match.start()].endswith("\\") or is_icon(name))
            is_label = match[0][0] in "[<«" and match[0][1] not in "[<" and field in read
            if field and not is_markup and not is_label:
                found.setdefault(match[0], (line, field))
    if not found:
        return None
    line = min(line for line, _ in found.values())
    typed = listing((f"`{text}`" for text in found), most=4)
    meant = listing(dict.fromkeys(f"`{{{{ {field} }}}}`" for _, field in found.values()), most=4)
    hint = f"Write {meant}. If the text is meant as it stands, add `ignore: [{FOREIGN}]`."
    return error(FOREIGN, Place(path, line), f"cardgen does not fill in {typed}", hint)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _printed(tree: TemplateTree) -> Iterator[tuple[int, str]]:
    """Each text and attribute where a placeholder may stand, with its line."""
    yield from ((element.source.place.line, words) for element, words in tree.texts())
    for attribute in (it for element in tree.elements for it in element.attributes):
        if attribute.name in _WITH_PLACEHOLDERS and len(attribute.value) <= _LONGEST_ATTRIBUTE:
            yield attribute.line, html.unescape(attribute.value)
