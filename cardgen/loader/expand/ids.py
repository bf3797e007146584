"""Ids: short, readable, safe as file names, and made from nothing but the card itself."""

from __future__ import annotations

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from hashlib import blake2s

from cardgen.diagnostics import Diagnostic, Place, note
from cardgen.loader.report import LoadReport, brief
from cardgen.model.deck import Card
from cardgen.model.values import Value, as_json, as_text

_LONGEST = 48
_SAFE = re.compile(rf"[A-Za-z0-9](?:[\w.-]{{0,{_LONGEST - 2}}}[A-Za-z0-9])?", re.ASCII)
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)
_SPELLED = str.maketrans(
    {
        "'": "",
        "’": "",
        "+": " plus ",
        "æ": "ae",
        "œ": "oe",
        "ø": "o",
        "ł": "l",
        "đ": "d",
        "ð": "d",
        "þ": "th",
        "ı": "i",
    }
)
_MINUS = re.compile(r"(?<![\w-])[-−](?=\d)")
_LETTER = re.compile(r"[^\W_]")
_PLAIN = re.compile(r"[a-z0-9 ]+")
_GAPS = re.compile(r"[^a-z0-9]+")


def digest(text: str) -> str:
    return blake2s(text.encode("utf-8", "replace"), digest_size=3).hexdigest()


def slug(text: str) -> str:
    """The text in plain letters. Where that loses some of it, a digest keeps different texts apart."""
    plain = text.casefold()
    if not _PLAIN.fullmatch(plain):
        plain = _MINUS.sub(" minus ", plain).translate(_SPELLED)
    lossy = False
    if not plain.isascii():
        plain = "".join(
            c for c in unicodedata.normalize("NFKD", plain) if not unicodedata.combining(c)
        ).lower()
        lossy = any(not c.isascii() and unicodedata.category(c)[0] in "LNS" for c in plain)
    words = _GAPS.sub("-", plain).strip("-")
    if lossy or not words or len(words) > _LONGEST:
        return f"{words[: _LONGEST - 7].rstrip('-')}-{digest(text)}".lstrip("-")
    return words


def label(value: Value) -> str:
    """A loop value in a few words. A mapping goes by its name."""
    if isinstance(value, dict) and value:
        return label(
            next((value[key] for key in ("id", "name", "title") if key in value), next(iter(value.values())))
        )
    return as_text(value)


def generated_id(*words: str) -> str:
    return safe_id(slug(" ".join(word if _LETTER.search(word) else digest(word) for word in words)))


def content_digest(fields: Mapping[str, Value], *more: str) -> str:
    return digest(json.dumps([as_json(fields), *more], sort_keys=True))


def safe_id(typed: str) -> str:
    if _SAFE.fullmatch(typed) and not _DEVICE.match(typed):
        return typed
    made = slug(typed)
    return f"{made}-card" if _DEVICE.match(made) else made


def id_changed_warning(typed: str, place: Place) -> Diagnostic:
    message = f"ids name files, so `{brief(typed)}` becomes `{safe_id(typed)}`, and so on for others like it"
    return note("id-respelled", place, message, "To print such a code, give it a field with another name.")


def with_unique_ids(cards: list[Card], report: LoadReport) -> tuple[Card, ...]:
    """Cards that would share an id are told apart by their content, so their order does not matter."""
    uses = Counter(card.id.lower() for card in cards)
    given: dict[str, Card] = {}
    repeats: Counter[str] = Counter()
    unique = []
    for card in cards:
        key = card.id.lower()
        if uses[key] > 1 and ("id" not in card.places or given.setdefault(key, card) is not card):
            if "id" in card.places:
                report.add(_repeated(card, given[key]))
            designs = (ref.text for ref in (card.template, card.back) if ref)
            name = stem = f"{card.id}-{content_digest(card.fields, *designs)}"
            while name.lower() in uses:
                repeats[stem] += 1
                name = f"{stem}-{repeats[stem] + 1}"
            uses[name.lower()] = 1
            card = replace(card, id=name)
        unique.append(card)
    return tuple(unique)


def _repeated(card: Card, first: Card) -> Diagnostic:
    hint = "Give each card its own, whatever the case. In a loop, put a `$name` in it."
    here, there = card.places["id"], first.places["id"]
    related = () if here == there else ((there, "first used here"),)
    return Diagnostic(
        "repeated-id", "error", here, f"two cards have the id `{card.id}`", hint, related=related
    )
