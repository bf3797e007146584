"""What a deck names for its templates to use: fonts, icons and colours."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from cardgen.diagnostics import DeckError, Place, brief, error, refusal
from cardgen.loader.expand.loops import Lists
from cardgen.loader.report import LoadReport, key_place, mapping_of, one_or_more, text_of
from cardgen.model.colors import parse_color
from cardgen.model.deck import Ref
from cardgen.model.values import PICTURE_SUFFIXES, Node
from cardgen.spelling import closest
from cardgen.storage.deck_folder import Folder, is_hidden

FONT_KEYS = ("title", "text", "more", "substitute")
_AUTHOR = re.compile(rb"<!-- Icon made by ([\w -]{1,60}), from https://game-icons\.net")
_HEX = re.compile(r"#(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", re.IGNORECASE)


def read_fonts(node: Node, report: LoadReport) -> dict[str, tuple[Ref, ...]]:
    roles = report.known(node, "`fonts`", FONT_KEYS) if isinstance(node.value, dict) else {"listed": node}
    return {
        role: tuple(Ref(text_of(item, "a font"), item.place) for item in one_or_more(given))
        for role, given in roles.items()
        if role != "substitute"
    }


def read_substitutes(fonts: Node) -> dict[str, Ref]:
    if not isinstance(fonts.value, dict) or "substitute" not in fonts.value:
        return {}
    given = mapping_of(fonts.value["substitute"], "`substitute`", "Write it as `substitute: {Arial: text}`.")
    return {family: Ref(text_of(item, "a font"), item.place) for family, item in given.items()}


def read_icons(node: Node, folder: Folder, report: LoadReport) -> dict[str, Ref]:
    """A later entry replaces an earlier icon of the same name."""
    icons: dict[str, Ref] = {}
    for item in one_or_more(node):
        with report.part():
            if isinstance(item.value, dict):
                icons |= {
                    name: Ref(text_of(path, "an icon"), path.place) for name, path in item.value.items()
                }
            else:
                icons |= _icons_at(text_of(item, "`icons`"), item.place, folder, report)
    return icons


def icon_authors(icons: Mapping[str, Ref], folder: Folder) -> tuple[str, ...]:
    """Of the icons from game-icons.net, each of which names its own near its start."""
    authors = set()
    for ref in (it for it in icons.values() if it.text.endswith(".svg")):
        with suppress(DeckError, OSError), folder.find(ref.text, None).open("rb") as file:
            authors.update(_AUTHOR.findall(file.read(300)))
    return tuple(sorted(it.decode() for it in authors))


def _icons_at(name: str, place: Place, folder: Folder, report: LoadReport) -> dict[str, Ref]:
    path = folder.find(name, place, "folder")
    if not path.is_dir():
        return {Path(name).stem: Ref(name, place)}
    icons: dict[str, Ref] = {}
    for file in visible_files(path, place):
        if file.suffix.lower() in PICTURE_SUFFIXES:
            with report.part():
                report.spend(100, place)
                stem = unicodedata.normalize("NFC", file.stem)
                ref = Ref(deck_path(file, place, folder), place)
                if stem in icons:
                    message = f"`{icons[stem].text}` and `{ref.text}` are both the icon `{stem}`"
                    raise refusal("repeated-icon", place, message, "Remove or rename one of them.")
                icons[stem] = ref
    if not icons:
        raise refusal(
            "no-pictures", place, f"the folder `{brief(name)}` has no pictures", "Put SVG or PNG icons in it."
        )
    return icons


def visible_files(path: Path, place: Place) -> list[Path]:
    """What a folder holds, without the hidden files that systems and editors leave there."""
    try:
        return sorted(file for file in path.iterdir() if not is_hidden(file))
    except OSError as cause:
        message = f"cannot read the folder `{path.name}`: {cause.strerror or cause}"
        raise refusal("unreadable-file", place, message, "Check its permissions.") from cause


def deck_path(file: Path, place: Place, folder: Folder) -> str:
    """A file found in a folder, as the deck would name it. A link that leads outside is refused."""
    name = (file.relative_to(folder.root) if file.is_relative_to(folder.root) else file).as_posix()
    folder.find(name, place, "picture")
    return name


def read_colors(node: Node, inherited: Mapping[str, str], report: LoadReport) -> dict[str, str]:
    colors = dict(inherited)
    for name, item in mapping_of(node, "`colors`", 'Write it as `colors: {red: "#d55e00"}`.').items():
        with report.part():
            # The name is known even if its value is wrong, so that the mistake is told once.
            colors[name] = "gray"
            text = text_of(item, "a colour").strip()
            earlier = text != name and text in colors
            colors[name] = colors[text] if earlier else _checked_color(text, item.place, (), report)
    return colors


def _checked_color(text: str, place: Place, names: Collection[str], report: LoadReport) -> str:
    if text in names or parse_color(text):
        return text
    near = f'"#{text}"' if _HEX.fullmatch(f"#{text}") else closest(text, report.search(names, place))
    hint = f"Did you mean `{near}`?" if near else 'Write it like `"#d55e00"`, `rgb(213 94 0)` or `tomato`.'
    raise refusal("bad-color", place, f"`{brief(text)}` is not a colour", hint)


def read_tell_apart(
    node: Node, colors: Mapping[str, str], lists: Lists, report: LoadReport
) -> tuple[tuple[Ref, ...], ...]:
    groups = []
    names = {**lists, **colors}
    for members, place in _groups(node, colors, lists):
        group = []
        report.spend(len(members), place)
        for item in members:
            with report.part():
                text = _checked_color(text_of(item, "a colour").strip(), item.place, names, report)
                group.append(Ref(text, item.place))
        if len(group) == len(members) < 2:
            message = "`tell_apart` needs at least two colours to compare"
            report.add(
                error("bad-color", place, message, "Write `tell_apart: [red, green]`, or name a list.")
            )
        groups.append(tuple(group))
    return tuple(groups)


def _groups(node: Node, colors: Mapping[str, str], lists: Lists) -> Iterator[tuple[tuple[Node, ...], Place]]:
    """Each list is a group, and the colours that stand alone make one more."""
    loose = []
    for item in one_or_more(node):
        if isinstance(item.value, tuple):
            yield item.value, item.place
        elif isinstance(item.value, str) and item.value in lists and item.value not in colors:
            yield lists[item.value], item.place
        else:
            loose.append(item)
    if loose:
        yield tuple(loose), key_place(node)
