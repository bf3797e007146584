"""A card's values as they are looked up, compared and shown, and those that a person takes for the same."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Hashable, Iterable, Iterator, Mapping

from cardgen.model.deck import Card
from cardgen.model.values import Integer, NumberAsText, Value, as_text, scalar, yes_or_no
from cardgen.spelling import one_letter_off, swapped_or_doubled

#: What every card has beside its fields.
PROPERTIES = ("kind", "id", "count", "template", "back")
#: Accents, spaces, the stars of bold and italic, and hyphens inside a word.
_IGNORED = re.compile(r"[\u0300-\u036f\s\u200b\xad]|(?<=[^\W\d])[-_](?=[^\W\d])|\*(?=[^\W\d])|(?<=[^\W\d])\*")
_BETWEEN_VALUES = re.compile(r"[,;/|+&\n]| and | or ")
_NUMBER = re.compile(r"[-−–]?\d{1,18}(?:[.,]\d{1,18})?", re.ASCII)
#: These can only be answers, whereas `x` or `1` may be a cost.
_ANSWERS = ("true", "false", "yes", "no")
#: Longer text is prose, and not a word or a few values.
_LONGEST = 40


def key(value: Value) -> Hashable:
    """What a value is compared by: `007` is 7, quoted or not, but `true` is not 1."""
    if isinstance(value, str):
        value = scalar(value)
    if isinstance(value, bool):
        return as_text(value)
    if isinstance(value, tuple):
        return tuple(map(key, value))
    if isinstance(value, Mapping):
        return frozenset((name, key(item)) for name, item in value.items())
    return value


def number(value: Value | None) -> float | None:
    if isinstance(value, NumberAsText):
        return value.number
    found = None if value is None else key(value)
    return found if isinstance(found, int | float) else None


def items(value: Value | None) -> Iterator[Value]:
    """What a list holds, at any depth. Any other value is a list of one."""
    if isinstance(value, tuple):
        for item in value:
            yield from items(item)
    elif value is not None and value != "":
        yield value


def words(value: Value | None) -> Iterator[Value]:
    """The single values inside lists and mappings."""
    for item in items(value):
        if isinstance(item, Mapping):
            yield from words(tuple(item.values()))
        else:
            yield item


def shown(value: Value) -> str:
    """A value short enough for a message, with the brackets that tell one list from another."""
    text = f"[{', '.join(map(shown, value))}]" if isinstance(value, tuple) else as_text(value)
    text = " ".join(text.split())
    return text if len(text) <= 70 else f"{text[:67]}..."


def value_of(card: Card, field: str) -> Value | None:
    """A field, a property such as `kind`, or a part of a field such as `suit.name`."""
    if field in card.fields:
        return card.fields[field]
    match field:
        case "kind":
            return card.kind
        case "id":
            return card.id
        case "count":
            return Integer(card.count).typed(str(card.count))
        case "template":
            return card.template.text
        case "back":
            return card.back.text if card.back else "none"
    parent, dot, part = field.rpartition(".")
    whole = value_of(card, parent) if dot else None
    return whole.get(part) if isinstance(whole, Mapping) else None


def loose(word: Hashable) -> Hashable:
    """A value's key without its case, accents and spacing."""
    if isinstance(word, tuple | frozenset):
        return type(word)(map(loose, word))
    if not isinstance(word, str):
        return word
    text = unicodedata.normalize("NFKD", word).casefold().replace("’", "'").replace("**", "")
    return {"yes": "true", "no": "false"}.get(text := _IGNORED.sub("", text), text)


def parts(text: str) -> list[str]:
    """The values in a short text such as `red, blue`."""
    return _BETWEEN_VALUES.split(text) if len(text) <= _LONGEST else [text]


def _readings(word: Hashable) -> Iterator[Hashable]:
    """What else a value may stand for: each colour of `red/blue`, the name in `{red}`, the 9 of `$9`."""
    if isinstance(word, str) and len(word) <= _LONGEST:
        yield from (loose(part.strip(" {}[]().!?\"'")) for part in parts(word) if part.strip(" {}[]().!?\"'"))
        yield from (scalar(found.replace(",", ".").replace("–", "-")) for found in _NUMBER.findall(word))
        if (digits := re.sub("[,.' ]", "", word)).isdecimal():
            yield scalar(digits)


def _shortened(word: Hashable) -> set[str]:
    """The word and each way to drop a letter from it. Words that are one typo apart share one of these."""
    if not isinstance(word, str) or not 3 <= len(word) <= _LONGEST or not word.isalpha() or word.isupper():
        return set()
    text = str(loose(word))
    return {text, *(text[:i] + text[i + 1 :] for i in range(len(text)))}


def _is_typo(one: str, other: str) -> bool:
    """Short words that differ in a letter, as `mage` and `sage` do, are mostly both meant."""
    short, long = sorted((one, other), key=len)
    if swapped_or_doubled(long, short) or {one, other} == {"gray", "grey"}:
        return True
    enough = 7 if len(short) == len(long) else 5
    return len(long) >= enough and short[:1] == long[:1] and one_letter_off(short, long)


class Lookalikes:
    """The values of one field, by what they could be taken for.

    Where they are `names`, each is meant to differ, so only case, accents and spacing are overlooked.
    """

    def __init__(self, words: Iterable[Hashable], names: bool) -> None:
        self._readings: dict[Hashable, set[Hashable]] = {}
        self._typos: dict[str, set[Hashable]] = {}
        self._answers: dict[bool | None, set[Hashable]] = {True: set(), False: set(), None: set()}
        for word in words:
            self._answers[yes_or_no(str(word))].add(word)
            for reading in (loose(word), *(() if names else _readings(word))):
                self._readings.setdefault(reading, set()).add(word)
            for text in () if names else _shortened(word):
                self._typos.setdefault(text, set()).add(word)

    def of(self, wanted: Hashable) -> set[Hashable]:
        """The other values that may have been meant as this one."""
        found = set(self._readings.get(loose(wanted), ()))
        near = {word for text in _shortened(wanted) for word in self._typos.get(text, ())}
        found.update(word for word in near if _is_typo(str(loose(word)), str(loose(wanted))))
        if (answer := yes_or_no(str(wanted))) is not None:
            is_answer = str(wanted).lower() in _ANSWERS
            found.update(it for it in self._answers[answer] if is_answer or str(it).lower() in _ANSWERS)
        if wanted in ("true", "false"):
            found |= self._answers[None]
        return found - {wanted}
