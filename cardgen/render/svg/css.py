"""CSS in an SVG: its stylesheets are moved into `style` attributes, so that there is one place to look."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from cardgen.model.geometry import Point
from cardgen.render import svg
from cardgen.render.svg import SVG, BadValue, Element

_FONT_SIZE = r"[\d.]+(?:px|pt|pc|r?em|ex|mm|cm|in|%)|(?<!\S)(?:(?:x+-)?(?:small|large)|medium|smaller|larger)"
_FONT = re.compile(rf"(.*?)({_FONT_SIZE})(?:\s*/\s*(\S+))?\s+(.+)")
_FONT_WORDS = {"italic": "font-style", "oblique": "font-style", "small-caps": "font-variant-caps"}
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_LONGEST_VALUE = 2_000
_SIZE_QUERY = re.compile(r"\((min|max)-(width|height):(.*)\)")
#: These have no bearing on a still picture. A `@font-face` shows up as a missing font.
_HARMLESS = ("font-face", "keyframes", "-webkit-keyframes", "namespace", "charset", "page")


def declarations(style: str) -> dict[str, str]:
    """The properties in a `style` attribute, with `font` spelled out."""
    found: dict[str, str] = {}
    if not style:
        return found
    import tinycss2

    items = [item for item in tinycss2.parse_blocks_contents(style, True) if item.type == "declaration"]
    for item in (*items, *(item for item in items if item.important)):
        name = item.name if item.name.startswith("--") else item.lower_name
        value = tinycss2.serialize(item.value).strip()
        if name == "font" and (font := _FONT.fullmatch(value[:200])):
            found.update({"font-size": font[2], "font-family": font[4], "line-height": font[3] or "normal"})
            found.update({_FONT_WORDS.get(word, "font-weight"): word for word in font[1].split()})
        else:
            found[name] = value
    return found


def properties(element: Element) -> dict[str, str]:
    """Its attributes and its style, which wins."""
    return {**element.attrib, **declarations(element.get("style", ""))}


def set_property(element: Element, name: str, value: str | None) -> None:
    """Give it as an attribute, or with None take it away. Either way it leaves the element's style."""
    if name in (style := declarations(element.get("style", ""))):
        element.set("style", _written({key: text for key, text in style.items() if key != name}))
    if value is None:
        element.attrib.pop(name, None)
    else:
        element.set(name, value)


def inline_stylesheets(root: Element, size: Point) -> list[str]:
    """Returns the kinds of rule that were left out. `size` is in CSS pixels. Raises BadValue."""
    sheets = list(root.iter(SVG + "style"))
    if not sheets:
        return []
    import cssselect2
    import tinycss2

    matcher, left_out = cssselect2.Matcher(), list[str]()
    for sheet in sheets:
        if _holds(sheet.get("media", ""), size, left_out):
            for rule in _plain_rules(tinycss2.parse_stylesheet(sheet.text or "", True, True), size, left_out):
                try:
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        matcher.add_selector(selector, tinycss2.serialize(rule.content))
                except cssselect2.SelectorError as cause:
                    raise BadValue("style", tinycss2.serialize(rule.prelude).strip()) from cause
        svg.remove(sheet)
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        if rules := [match[3] for match in matcher.match(wrapper) if match[2] is None]:
            element = wrapper.etree_element
            element.set("style", ";".join([*rules, element.get("style", "")]))
    return left_out


def _plain_rules(rules: Iterable[Any], size: Point, left_out: list[str], depth: int = 0) -> Iterator[Any]:
    import tinycss2

    for rule in rules:
        if rule.type == "error":
            raise BadValue("style", rule.message)
        if rule.type != "at-rule":
            if any(token.type == "{} block" for token in rule.content):
                left_out.append("a CSS rule inside another")
            yield rule
        elif rule.lower_at_keyword == "import":
            raise BadValue("style", "@import")
        elif rule.lower_at_keyword == "media" and depth < 8:
            if _holds(tinycss2.serialize(rule.prelude), size, left_out):
                inner = tinycss2.parse_rule_list(rule.content or (), True, True)
                yield from _plain_rules(inner, size, left_out, depth + 1)
        elif rule.lower_at_keyword not in _HARMLESS:
            left_out.append(f"`@{rule.lower_at_keyword[:30]}`")


def _holds(media: str, size: Point, left_out: list[str]) -> bool:
    """Whether a media query holds on a light screen that shows the drawing at its own size."""
    facts = {
        **dict.fromkeys(("", "all", "screen", "(prefers-color-scheme:light)"), True),
        **dict.fromkeys(("print", "(prefers-color-scheme:dark)", "(prefers-reduced-motion:reduce)"), False),
        "(orientation:landscape)": size[0] > size[1],
        "(orientation:portrait)": size[0] <= size[1],
    }

    def is_true(term: str) -> bool:
        if bound := _SIZE_QUERY.fullmatch(term):
            beyond = size[bound[2] == "height"] - svg.length(bound[3], em=16)
            return beyond >= 0 if bound[1] == "min" else beyond <= 0
        return facts[term]

    def matches(query: str) -> bool:
        terms = "".join(query.split()).removeprefix("only").removeprefix("not")
        return all(map(is_true, re.split(r"and(?=\()", terms))) != query.strip().startswith("not")

    try:
        return any(map(matches, media.lower().split(",")))
    except (KeyError, ValueError):
        left_out.append(f"`@media {' '.join(media.split())[:40]}`")
        return False


def fill_in_variables(element: Element, outer: Mapping[str, str]) -> None:
    """Replace each `var(--name)` in an element and in all that it holds."""
    own, known = properties(element), dict(outer)

    def filled(value: str) -> str:
        return _VARIABLE.sub(lambda it: known.get(it[1], (it[2] or it[0]).strip()), value)[:_LONGEST_VALUE]

    for name in filter(lambda name: name.startswith("--"), own):
        known[name] = filled(own[name])
    for name, value in own.items():
        if "var(" in value and name != "style" and not name.startswith("--"):
            set_property(element, name, filled(filled(value)))
    for child in element:
        fill_in_variables(child, known)


def _written(style: Mapping[str, str]) -> str:
    return ";".join(f"{name}:{value}" for name, value in style.items())
