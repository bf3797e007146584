"""A template's text on its way to Jinja2, with what an editor did to it undone.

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
    r"""<(\w+)\b([^<>]*?)inkscape:label="(\{\{[^"]*\}\})\s*(\w*)"([^<>]*?)(/>|>\s*</\1>)"""
)
_ESCAPED_JINJA = re.compile(r"%7B%7B.{1,200}?%7D%7D", re.IGNORECASE)
_ATTRIBUTE = re.compile(r'([\w:-]+)="([^"]*)"')
_GEOMETRY = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry")
_REPLACED = ("href", "xlink:href", "preserveAspectRatio", "sodipodi:absref")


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
    """The picture takes the stand-in's place, shape and outline."""
    tag, before, name, fit, after, _ = found.groups()
    lines = "\n" * (found[0].count("\n") - name.count("\n"))
    if tag == "path":
        hint = "Label a rectangle, a circle or an imported picture."
        return f"{{{{ fail('a path cannot stand in for a picture', '{hint}') }}}}{lines}"
    if tag not in ("image", "rect", "circle", "ellipse"):
        return found[0]
    own = {
        key: " ".join(value.split())
        for key, value in _ATTRIBUTE.findall(before + after)
        if key not in _REPLACED
    }
    shape = {key: own.pop(key) for key in _GEOMETRY if key in own}
    box: dict[str, str] = {key: shape[key] for key in ("x", "y", "width", "height") if key in shape}
    if tag in ("circle", "ellipse"):
        across, down = (shape.get(key, shape.get("r", "0")) for key in ("rx", "ry"))
        x, y = shape.get("cx", "0"), shape.get("cy", "0")
        sums = (f"{x} - {across}", f"{y} - {down}", f"2 * {across}", f"2 * {down}")
        box = {key: f"{{{{ {it} }}}}" for key, it in zip(("x", "y", "width", "height"), sums, strict=True)}
    picture = {"href": name, "fit": fit.lower() or "cover", **box}
    if tag == "image":
        return f"<image{_written(picture | own)}/>{lines}"
    clip = f"stand-in-{found.start()}"
    outline = f'<clipPath id="{clip}"><{tag}{_written(shape)}/></clipPath>'
    image = f'<image{_written(picture)} clip-path="url(#{clip})"/>'
    return f'<g{_written(own)}>{outline}{image}<{tag}{_written(shape)} fill="none"/></g>{lines}'


def _written(attributes: dict[str, str]) -> str:
    return "".join(f' {key}="{value}"' for key, value in attributes.items())
