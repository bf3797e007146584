"""Placeholders as other programs write them, such as `$NAME$`, which would print as they stand."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Iterator, Mapping, Set
from pathlib import Path

from cardgen.diagnostics import Diagnostic, Place, error, listing
from cardgen.model.deck import Deck

FOREIGN = "foreign-placeholder"
_FORMS = "${x} #{x} %{x} $(x) [[x]] <<x>> <%=x%> «x» {x} [x] <x> %%x%% %x% $$x$$ $x$ @x@ ##x## #x# __x__"
_NAME = r" ?([^\W\d_][\w .-]{0,60}?) ?"
_PLACEHOLDER = "|".join([*(re.escape(form).replace("x", _NAME) for form in _FORMS.split()), r"\$(\w{1,60})"])
_JINJA = re.compile(r"\{\{.{0,2000}?\}\}|\{%.{0,2000}?%\}|\{#.{0,2000}?#\}", re.DOTALL)
_TEXT = re.compile(r"<((?:svg:)?(?:text|flowRoot))\b[^<>]*+(?<!/)>((?:[^<]++|<(?!/?\1\b))*+)</\1>")
_ATTRIBUTE = re.compile(r"""\b(?:href|fill|stroke|style)\s*=\s*(?:"([^"]{1,500})"|'([^']{1,500})')""")
_TAG = re.compile(r"(?<!<)<[^<>]*+>")


def field_aliases(deck: Deck) -> dict[str, str]:
    """Each field by its own name and by its column's header, both without case and punctuation."""
    tables = {id(card.origin.headers): card.origin.headers for card in deck.cards}
    fields = set(deck.field_names)
    names = {"name": "title"}
    names |= {header: field for headers in tables.values() for header, field in headers.items()}
    names |= {field: field for field in deck.field_names}
    return {_plain(name): field for name, field in names.items() if field in fields}


def foreign_placeholders(
    source: str, path: Path, aliases: Mapping[str, str], read: Set[str], is_icon: Callable[[str], bool]
) -> Diagnostic | None:
    """One error for all that name a field in a template's texts, pictures and colours.

    `read` has the names that the template fills in. Beside `{{ cost }}`, `[cost]` is a label.
    """
    found: dict[str, tuple[int, str]] = {}
    source = _JINJA.sub(lambda it: "\n" * it[0].count("\n") + "\0", source)
    for at, text in _printed(source):
        for match in re.finditer(_PLACEHOLDER, text):
            name = match[match.lastindex or 0]
            # Inkscape's generators write `%VAR_name%`.
            field = aliases.get(_plain(name.removeprefix("VAR_")))
            is_markup = match[0][0] == "{" and (text[: match.start()].endswith("\\") or is_icon(name))
            is_label = match[0][0] in "[<«" and match[0][1] not in "[<" and field in read
            if field and not is_markup and not is_label:
                found.setdefault(match[0], (at, field))
    if not found:
        return None
    line = source.count("\n", 0, min(at for at, _ in found.values())) + 1
    typed = listing((f"`{text}`" for text in found), most=4)
    meant = listing(dict.fromkeys(f"`{{{{ {field} }}}}`" for _, field in found.values()), most=4)
    hint = f"Write {meant}. If the text is meant as it stands, add `ignore: [{FOREIGN}]`."
    return error(FOREIGN, Place(path, line), f"cardgen does not fill in {typed}", hint)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _printed(source: str) -> Iterator[tuple[int, str]]:
    """Each text and attribute where a placeholder may stand, with its offset."""
    for text in _TEXT.finditer(source):
        yield text.start(), html.unescape(_TAG.sub("", text[2]))
    for attribute in _ATTRIBUTE.finditer(source):
        yield attribute.start(), html.unescape(attribute[1] or attribute[2])
