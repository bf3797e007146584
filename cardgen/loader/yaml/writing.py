"""Values spelled as YAML, so that they read back as they were typed."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping, Sequence

from cardgen.model.values import Number, scalar

_PLAIN = re.compile(r"(?:[^\W_]|[$(])(?:[^\s:#]|:(?=\S)| (?=[^\s#]))*")
#: Other programs take these for something else than text.
_SPECIAL_WORDS = ("true", "false", "yes", "no", "on", "off", "null")
#: A `$` that the loader would take for the start of a `$name`.
_DOLLAR = re.compile(r"(?P<simple>(?<![\w$])\$(?=[^\W\d]))|\$(?=[{$]|[^\W\d])")


def without_names(text: str) -> str:
    """The text to write, so that no `$` in it is filled in."""
    return _DOLLAR.sub(lambda found: "$$" if found["simple"] else "${$}", text)


def spelled(
    value: object, in_flow: bool = True, can_hold: Callable[[str], bool] = lambda _: True, quote: str = ""
) -> str:
    """On one line. `quote` is the kind that the value had before, which it keeps if it can."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Mapping):
        pairs = (
            f"{spelled(key, True, can_hold)}: {spelled(item, True, can_hold)}" for key, item in value.items()
        )
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, Sequence) and not isinstance(value, str):
        return f"[{', '.join(spelled(item, True, can_hold) for item in value)}]"
    text = str(value)
    if text.isprintable() and can_hold(text):
        if quote == "'":
            return "'" + text.replace("'", "''") + "'"
        if not quote and _needs_no_quotes(text, in_flow):
            return text
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(char if char.isprintable() and can_hold(char) else _escaped(char) for char in quoted)


def _escaped(char: str) -> str:
    return f"\\u{ord(char):04x}" if char <= "\uffff" else f"\\U{ord(char):08x}"


def suits_a_block(text: str, can_hold: Callable[[str], bool]) -> bool:
    """Whether it reads back from under a `|`."""
    is_bare = bool(text) and text == text.strip() and not isinstance(scalar(text), bool)
    lines = text.split("\n")
    return is_bare and can_hold(text) and all(it.isprintable() and not it.isspace() for it in lines)


def _needs_no_quotes(text: str, in_flow: bool) -> bool:
    if isinstance(scalar(text), Number):
        return True
    if text.lower() in _SPECIAL_WORDS or (in_flow and not set(text).isdisjoint(",[]{}:?")):
        return False
    return _PLAIN.fullmatch(text) is not None
