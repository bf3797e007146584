"""Settings that cardgen has worked out: what a deck file would say, as nodes to load or as YAML to save."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cardgen.diagnostics import Place
from cardgen.loader.yaml.writing import spelled
from cardgen.model.values import Node, scalar

_COMMENT_COLUMN = 34


class Commented(NamedTuple):
    """A setting with the comment that it gets in a deck file."""

    value: Setting
    comment: str


Setting = str | bool | Path | Commented | list["Setting"] | dict[str, "Setting"]
Settings = dict[str, Setting]


def as_node(setting: Setting, place: Place) -> Node:
    if isinstance(setting, Commented):
        return as_node(setting.value, place)
    if isinstance(setting, dict):
        return Node({key: as_node(item, place) for key, item in setting.items()}, place)
    if isinstance(setting, list):
        return Node(tuple(as_node(item, place) for item in setting), place)
    if isinstance(setting, str):
        value = scalar(setting)
        return Node(setting if isinstance(value, bool) else value, place)
    return Node(setting.as_posix() if isinstance(setting, Path) else setting, place)


def yaml_lines(settings: Settings, renamed: dict[Path, Path], indent: str = "") -> Iterator[str]:
    """`renamed` has the path to write for each `Path`."""
    for key, setting in settings.items():
        value, comment = setting if isinstance(setting, Commented) else (setting, "")
        line = f"{indent}{spelled(key)}:"
        if not isinstance(value, dict):
            line += f" {_in_line(value, renamed)}"
        yield f"{line:<{_COMMENT_COLUMN}}  # {' '.join(comment.split())}" if comment else line
        if isinstance(value, dict):
            yield from yaml_lines(value, renamed, indent + "  ")


def paths_in(setting: Setting) -> Iterator[Path]:
    if isinstance(setting, Path):
        yield setting
    elif isinstance(setting, Commented):
        yield from paths_in(setting.value)
    elif isinstance(setting, dict | list):
        for item in setting.values() if isinstance(setting, dict) else setting:
            yield from paths_in(item)


def _in_line(setting: Setting, renamed: dict[Path, Path]) -> str:
    if isinstance(setting, list):
        return f"[{', '.join(_in_line(item, renamed) for item in setting)}]"
    if isinstance(setting, bool):
        return str(setting).lower()
    return spelled(renamed[setting].as_posix() if isinstance(setting, Path) else str(setting))
