"""Values as a deck file would have them on one line."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping

from cardgen.model.values import Value, as_text

_NEEDS_NO_QUOTES = re.compile(r"\$?[^\W\d](?:[\w./ -]*\w)?|[1-9]\d*(?:[x-]\d+)?")
_YAML_WORDS = ("true", "false", "null", "yes", "no", "on", "off")


def quoted(text: str) -> str:
    if _NEEDS_NO_QUOTES.fullmatch(text) and text.lower() not in _YAML_WORDS:
        return text
    return json.dumps(text, ensure_ascii=not text.isprintable())


def in_line(value: Value) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(in_line, value))}]"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{quoted(key)}: {in_line(item)}" for key, item in value.items()) + "}"
    return as_text(value) if isinstance(value, bool) else quoted(as_text(value))
