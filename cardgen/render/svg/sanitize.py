"""Clean a frame, and report whatever the SVG painter would drop or paint black without a word."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from lxml import etree

from cardgen.diagnostics import Diagnostic, Place, choices_hint, error, warning
from cardgen.model.colors import named_color
from cardgen.model.findings import ORIGIN, Finding, bad_color, quoted, shortened
from cardgen.render import svg
from cardgen.render.svg import NUMBER, SVG, XLINK_HREF, Element
from cardgen.render.svg.css import declarations
from cardgen.spelling import closest, sorted_letters

_DRAWN = {
    *("svg", "g", "defs", "symbol", "use", "switch", "image", "path", "rect", "circle", "ellipse", "line"),
    *("polyline", "polygon", "linearGradient", "radialGradient", "stop", "pattern", "clipPath", "mask"),
    *("marker", "filter", "feBlend", "feColorMatrix", "feComponentTransfer", "feComposite", "feFlood"),
    *("feConvolveMatrix", "feDiffuseLighting", "feDisplacementMap", "feDistantLight", "feDropShadow"),
    *("feFuncA", "feFuncB", "feFuncG", "feFuncR", "feGaussianBlur", "feImage", "feMerge", "feMergeNode"),
    *("feMorphology", "feOffset", "fePointLight", "feSpecularLighting", "feSpotLight", "feTile"),
    "feTurbulence",
}
_UNSEEN = {"title", "desc", "metadata", "view", "font", "font-face", "color-profile"}
_COLORS = {"fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"}
_COLOR_WORDS = {"none", "inherit", "currentcolor", "context-fill", "context-stroke"}
_SIZES = {"width", "height", "r", "rx", "ry", "stroke-width"}
_LENGTHS = _SIZES | {"x", "y", "cx", "cy", "x1", "y1", "x2", "y2", "offset", "opacity", "fill-opacity"}
_NO_LENGTH = ("auto", "inherit")
_TRANSFORMS = {"transform", "gradientTransform", "patternTransform"}
_URL = re.compile(r"url\(\s*['\"]?([^'\")]*)", re.IGNORECASE)

_N = rf"[\s,]*+(?>{NUMBER})"
_FLAG = r"[\s,]*+[01]"
_ARGUMENTS = {"MLT": _N * 2, "HV": _N, "SQ": _N * 4, "C": _N * 6, "A": _N * 3 + _FLAG * 2 + _N * 2}
_COMMANDS = "|".join(f"[{verbs}](?:{arguments})++" for verbs, arguments in _ARGUMENTS.items())
# These two are slow to compile, so that waits until a drawing needs them.
_PATH = rf"(?ai)\s*(?:(?=M)(?:(?:{_COMMANDS}|Z)[\s,]*+)++)?"
_POINTS = rf"(?a)(?:{_N * 2})*+[\s,]*"
_COMMON = (
    *("width", "height", "fill", "stroke", "opacity", "transform", "href", "points", "clip-path"),
    *("stroke-width", "fill-opacity", "stop-color", "font-size", "font-family", "font-weight", "font-style"),
    *("text-anchor", "text-align", "vertical-align", "line-height", "min-font-size", "letter-spacing"),
)
_MEANT = {sorted_letters(name): name for name in _COMMON}
_MEANT |= {sorted_letters("radius"): "r", sorted_letters("src"): "href"}
_LINK = re.compile(r"#([^\s'\")]+)")
_TRAILING_ZEROS = re.compile(r"(-?\d+)(?:\.0*|(\.\d*?[1-9])0+)")
_OF_TEXTS = ("-inkscape", "shape-", "font", "data-")
_SELF_CONTAINED = {"d", "points", *_COLORS, *_TRANSFORMS, *_LENGTHS}
_IDLE = ("version", "enable-background")


def bad_value(
    name: str, value: str, place: Place | None, palette: Mapping[str, str], hint: str = ""
) -> Finding:
    if name in _COLORS:
        return bad_color(name, value, place, palette)
    shown = shortened(value)
    if name in ("d", "points"):
        hint = "The shape would stop at the fault. Check each command's count of numbers."
        problem = error("bad-path", place, f"the path data `{shown}` is not sound", hint)
        return Finding(problem.or_several(quoted(value), "the path data {} are not sound"), value)
    message = f"`{shown}` cannot stand in `{name}`" if value else f"`{name}` is empty"
    if name in _TRANSFORMS:
        hint = "Write it like `translate(10 20) rotate(45)`, without units."
    hint = hint or "Check it, and any field that it comes from."
    problem = error("bad-value", place, message, hint)
    return Finding(problem.or_several(quoted(value), f"{{}} cannot stand in `{name}`"), value)


class Sanitizer:
    """Whatever is left after `clean` is plain drawing: no script, link, foreign markup or outside file."""

    def __init__(
        self, palette: Mapping[str, str], locate: Callable[[Element], Place], finished: bool
    ) -> None:
        """In a `finished` drawing, a reference to nothing is passed over, as the artist's own viewer did."""
        self._finished = finished
        self.findings: list[Finding] = []
        self._palette, self._locate = palette, locate
        self._ids: set[str] = set()

    def clean(self, root: Element) -> None:
        self._ids = set(root.xpath("//@id"))
        drop_hidden(root)
        self._element(root)
        normalize(root)
        etree.cleanup_namespaces(root)

    def _element(self, element: Element) -> None:
        element.text = element.tail = None
        for child in list(element):
            name = svg.local_name(child)
            if child.tag == SVG + "a":
                child.tag, name = SVG + "g", "g"
                svg.remove_href(child)
            if child.tag == SVG + name and name in _DRAWN:
                self._element(child)
                continue
            foreign = child.tag != SVG + name
            if not (foreign or name in _UNSEEN or element.tag == SVG + "switch"):
                self._unsupported(child, name)
            element.remove(child)
        self.findings += map(Finding, misspelt_attributes(element, self._locate))
        for name, value in element.items():
            if name != ORIGIN and not _stays(name, value):
                self._attribute(element, name, value)
        element.attrib.pop(ORIGIN, None)

    def _attribute(self, element: Element, name: str, value: str) -> None:
        if name in ("href", XLINK_HREF):
            del element.attrib[name]
            # Each picture's `href` has been replaced by now, with a stub or with data of our own.
            if element.tag == SVG + "image" or self._refers(element, value.strip()):
                element.set("href", value.strip())
        elif name[0] == "{" or name.lower().startswith("on"):
            del element.attrib[name]
        elif name == "style":
            checked = ((key, self._value(element, key, text)) for key, text in declarations(value).items())
            element.set(name, ";".join(f"{key}:{text}" for key, text in checked if text))
        elif (cleaned := self._value(element, name, value)) is None:
            del element.attrib[name]
        elif cleaned is not value:
            element.set(name, cleaned)

    def _value(self, element: Element, name: str, value: str) -> str | None:
        """The value to keep, or None to drop it."""
        if name.startswith(_OF_TEXTS) and name != "shape-rendering":
            return None
        try:
            if name in ("d", "points") or _may_hide_link(value) or not (links := _URL.findall(value)):
                return _checked(name, value, self._palette)
        except ValueError:
            self.findings.append(bad_value(name, value.strip(), self._locate(element), self._palette))
            return None
        sound = [self._refers(element, link.strip()) for link in links]
        if all(sound):
            return value
        if name not in ("fill", "stroke"):
            return None
        fallback = named_color(value.rpartition(")")[2].strip(), self._palette)
        return fallback.css if fallback else "none"

    def _refers(self, element: Element, link: str) -> bool:
        if link.startswith("#") and link[1:] in self._ids:
            return True
        if element.tag == SVG + "feImage" and link.startswith("data:"):
            return True
        if link.startswith("#"):
            self._tell(self._dangling(link[1:], self._locate(element)))
        else:
            message = f"`{link[:60]}` points outside this SVG file"
            hint = "Only `<image>` may name another file. Copy the shape into this one."
            problem = error("outside-reference", self._locate(element), message, hint)
            self._tell(problem.or_several(f"`{link[:60]}`", "{} point outside their SVG files"))
        return False

    def _dangling(self, name: str, place: Place) -> Diagnostic:
        if self._finished:
            message = f"nothing has the id `{name}`, so the reference is passed over, as in a browser"
            hint = "If the card looks right, remove the reference."
            problem = warning("dangling-reference", place, message, hint)
            return problem.or_several(
                f"`{name}`", "nothing has the ids {}, so the references are passed over"
            )
        hint = choices_hint(name, sorted(self._ids)) or "Add an element with that `id`."
        problem = error("dangling-reference", place, f"nothing has the id `{name}`", hint)
        return problem.or_several(
            f"`{name}`", "nothing has the ids {}", "Add them, or remove the references."
        )

    def _unsupported(self, element: Element, name: str) -> None:
        place, tag = self._locate(element), f"`<{name}>`"
        if name in ("script", "set") or name.startswith("animate"):
            problem = warning("unsupported-svg", place, f"{tag} is left out", "Paper cannot run it.")
            self._tell(problem.or_several(tag, "{} are left out", "Paper cannot run them."))
        else:
            near = closest(name, [*sorted(_DRAWN), "text"]) if len(name) < 9 else None
            redraw = "Draw it with plain SVG shapes and `<text>`."
            hint = f"Did you mean `{near}`?" if near else redraw
            problem = error("unsupported-svg", place, f"{tag} cannot be printed", hint)
            self._tell(problem.or_several(tag, "{} cannot be printed", redraw))

    def _tell(self, diagnostic: Diagnostic) -> None:
        self.findings.append(Finding(diagnostic))


def _may_hide_link(value: str) -> bool:
    """A CSS escape could hide a `url(`."""
    return "\\" in value or "image-set" in value.lower()


def _checked(name: str, value: str, palette: Mapping[str, str]) -> str:
    """A value that links to nothing, as it is to stand. Raises ValueError."""
    if name in ("d", "points"):
        if not re.fullmatch(_PATH if name == "d" else _POINTS, value) and value != "none":
            raise ValueError
    elif _may_hide_link(value):
        raise ValueError
    elif name in _COLORS and value.strip().lower() not in _COLOR_WORDS:
        if not (color := named_color(value, palette)):
            raise ValueError
        return color.css
    elif name in _TRANSFORMS:
        svg.transform(value)
    elif name in _LENGTHS and value not in _NO_LENGTH and svg.length(value, 1) < 0 and name in _SIZES:
        raise ValueError
    return value


@lru_cache(maxsize=4096)
def _stays(name: str, value: str) -> bool:
    """Whether an attribute is sound as it is, in any drawing. A deck's frames repeat most of theirs."""
    if name not in _SELF_CONTAINED or _URL.search(value):
        return False
    try:
        return _checked(name, value, {}) == value
    except ValueError:
        return False


def misspelt_attributes(
    element: Element, locate: Callable[[Element], Place], has_radius: bool = False
) -> list[Diagnostic]:
    return [
        warning(
            "unsupported-svg", locate(element), f"SVG has no attribute `{name}`", f"Did you mean `{meant}`?"
        ).or_several(f"`{name}`", "SVG has no attributes {}", "Write {}.", f"`{meant}` for `{name}`")
        for name, meant in _typos(tuple(element.keys()))
        if not (name == "radius" and (has_radius or element.tag.endswith("feMorphology")))
    ]


@lru_cache(maxsize=1024)
def _typos(names: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(name, meant) for name in names if (meant := _MEANT.get(sorted_letters(name), name)) != name]


def drop_hidden(root: Element) -> None:
    """A hidden element stays if another refers to something in it."""
    candidates = root.xpath(".//*[@display or contains(@style, 'display')]")
    linked = _linked(root) if candidates else set()
    for element in candidates:
        shown = declarations(element.get("style", "")).get("display", element.get("display"))
        if shown == "none" and linked.isdisjoint(element.xpath("descendant-or-self::*/@id")):
            element.getparent().remove(element)


def normalize(root: Element) -> None:
    linked = _linked(root)
    for element in reversed(list(root.iter())):
        attributes = dict(element.attrib)
        if attributes.get("id") not in linked:
            attributes.pop("id", None)
        empty = element.tag in (SVG + "g", SVG + "defs") and not len(element) and element is not root
        if empty and "id" not in attributes and "filter" not in " ".join([*attributes, *attributes.values()]):
            element.getparent().remove(element)
            continue
        element.attrib.clear()
        for name, value in sorted(attributes.items()):
            if name not in _IDLE:
                number = name != "id" and _TRAILING_ZEROS.fullmatch(value)
                element.set(name, number[1] + (number[2] or "") if number else value)


def _linked(root: Element) -> set[str]:
    values = root.xpath("//@*[contains(., '#')]", smart_strings=False)
    return {*_LINK.findall(" ".join(values)), *(value.strip()[1:] for value in values)}
