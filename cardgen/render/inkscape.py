"""What must be undone in a file that an editor saved, before Jinja2 or the SVG parser reads it.

Every step keeps the count of lines, so that errors still point at the right one.
"""

from __future__ import annotations

import hashlib
import html
import re
from urllib.parse import unquote

EMBEDDED = "embedded:"

_DATA_URI = re.compile(r"""(href\s*=\s*(["']))(data:[^"'{]*+)(?=\2)""")
_TEXT = re.compile(r"<((?:svg:)?(?:text|flowRoot))\b([^<>]*+)(?<!/)>((?:[^<]++|<(?!/?\1\b))*+)</\1>")
_TAG = re.compile(r"<[^<>]*+>")
_JINJA = re.compile(r"\{(?:<[^<>]*+>)*+(?:\{[^{}]*+\}|%[^{}]*?%)(?:<[^<>]*+>)*+\}")
_LABELLED = re.compile(
    r"""<(?:image|rect)\b([^<>]*?)inkscape:label="(\{\{[^"]*\}\})\s*(\w*)"([^<>]*?)(/>|>\s*</\w+>)"""
)
_ESCAPED_JINJA = re.compile(r"%7B%7B.{1,200}?%7D%7D", re.IGNORECASE)
_REPLACED = re.compile(r"""\b(?:(?:xlink:)?href|preserveAspectRatio|sodipodi:absref)="[^"]*\"""")


def set_aside_data(text: str, store: dict[str, str]) -> str:
    """Swap embedded pictures for short names, so that they are not copied and parsed for every card."""

    def swap(found: re.Match[str]) -> str:
        name = EMBEDDED + hashlib.sha256(found[3].encode()).hexdigest()[:16]
        store[name] = html.unescape(found[3])
        return found[1] + name + "\n" * found[3].count("\n")

    return _DATA_URI.sub(swap, text) if "data:" in text else text


def keep_line_breaks(text: str) -> str:
    """In a flowed text, Inkscape saves a typed line break as a newline of the file."""

    def mark(found: re.Match[str]) -> str:
        if not re.search(r"white-space\s*:\s*pre", found[2]):
            return found[0]
        content = re.sub(r"(<[^<>]*+>)|\n", lambda part: part[1] or "&#x2028;", found[3])
        lost = found[3].count("\n") - content.count("\n")
        return f"<{found[1]}{found[2]}>{content}</{found[1]}>" + "\n" * lost

    return _TEXT.sub(mark, text) if "white-space" in text else text


def as_template(text: str) -> str:
    """Mend the Jinja2 that Inkscape escaped or cut across lines, and turn labels into pictures."""
    if "inkscape" not in text:
        return text
    text = _ESCAPED_JINJA.sub(lambda found: unquote(found[0]), text)
    text = _LABELLED.sub(_picture_by_label, text)
    # Inkscape copies a text's words into these, where they would be evaluated to no purpose.
    text = re.sub(r'\b(?:inkscape:label|aria-label|sodipodi:absref)="[^"\n]*\{[{%][^"\n]*"', "", text)
    return _JINJA.sub(_mended, text)


def _mended(found: re.Match[str]) -> str:
    if not re.search(r"</?(?:tspan|flow)", found[0]):
        return html.unescape(found[0])
    return html.unescape(_TAG.sub("", found[0])) + "".join(_TAG.findall(found[0]))


def _picture_by_label(found: re.Match[str]) -> str:
    rest = _REPLACED.sub(lambda old: "\n" * old[0].count("\n"), found[1] + found[4])
    return f'<image href="{found[2]}" fit="{found[3] or "cover"}"{rest}/>' + "\n" * found[5].count("\n")
