"""Text in the templates of a translated deck: it prints as its translation, and compares as it was written.

So `{% if type == "Spell" %}` and `href="{{ type | lower }}.svg"` work in every language.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from typing import Any

from cardgen.model.values import TranslatedKey
from cardgen.text.unicode import lower, upper

_ICON = re.compile(r"\{[\w-]+\}")
_MARKUP = re.compile(r"(<[^<>]*>|&#?\w+;)")


class Translated(str):
    _written: str

    def __eq__(self, other: object) -> bool:
        return bool(self._written == as_written(other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self._written)

    def __contains__(self, part: Any) -> bool:
        """A word is looked for in the first language, and a sign such as a line break in this one."""
        part = as_written(part)
        return part in (self._written if any(map(str.isalpha, part)) else str(self))

    def __getitem__(self, index: Any) -> Any:
        return in_both(lambda text: text[index], self)


def paired(written: Any, shown: Any) -> Any:
    """A translated value, each text of which knows what was written in its place."""
    if type(written) is str and type(shown) in (str, TranslatedKey):
        if written == shown or (_ICON.fullmatch(written) and shown.startswith("{")):
            return written
        text = Translated(shown)
        text._written = written
        return text
    if isinstance(shown, tuple | list) and type(written) is type(shown) and len(written) == len(shown):
        return type(shown)(map(paired, written, shown))
    if isinstance(shown, Mapping) and isinstance(written, Mapping) and len(written) == len(shown):
        return dict(map(paired, written.items(), shown.items()))
    return written if isinstance(shown, bool | bytes) else shown


def as_written(value: Any) -> Any:
    return _each_text(value, lambda text: text._written)


def _each_text(value: Any, change: Callable[[Translated], str]) -> Any:
    if isinstance(value, Translated):
        return change(value)
    if type(value) in (tuple, list):
        return type(value)(_each_text(item, change) for item in value)
    return dict(_each_text(list(value.items()), change)) if type(value) is dict else value


def in_both(function: Callable[..., Any], *args: Any, **named: Any) -> Any:
    given = [list(arg) if isinstance(arg, Iterator) else arg for arg in args], named
    written, shown = as_written(given), _each_text(given, str)
    first = function(*written[0], **written[1])
    try:
        return first if written == shown else paired(first, function(*shown[0], **shown[1]))
    except (IndexError, ValueError):  # The translation lacks the letter or the word that was asked for.
        return first


def on_written(function: Callable[..., Any]) -> Callable[..., Any]:
    return wraps(function)(lambda *args, **named: function(*as_written(args), **as_written(named)))


def on_both(function: Callable[..., Any]) -> Callable[..., Any]:
    return wraps(function)(lambda *args, **named: in_both(function, *args, **named))


def on_both_texts(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def apply(*args: Any, **named: Any) -> Any:
        is_translated = any(isinstance(arg, Translated) for arg in args)
        return in_both(function, *args, **named) if is_translated else function(*args, **named)

    return apply


def case_filters(language: str) -> dict[str, Callable[..., Any]]:
    """`upper` and `lower` by the rules of a language. In markup they leave tags and entities alone."""

    def following(rule: Callable[[str, str], str], usual: Callable[[Any], Any]) -> Callable[[Any], Any]:
        def change(text: Any) -> Any:
            if isinstance(text, Translated):
                return paired(usual(text._written), rule(str(text), language))
            if not hasattr(text, "__html__"):
                return rule(str(text), language)
            pieces = _MARKUP.split(str(text))
            pieces[::2] = (rule(words, language) for words in pieces[::2])
            return type(text)("".join(pieces))

        return change

    return {
        "upper": following(upper, lambda it: it.upper()),
        "lower": following(lower, lambda it: it.lower()),
    }
