"""Deck lists, such as `4 Fireball`: they give the counts, and leave out every card that they do not name."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cardgen.diagnostics import Diagnostic, Place, brief, doubt, error, listing, note, refusal
from cardgen.loader.report import LoadReport
from cardgen.loader.text_files import decode
from cardgen.model.deck import Card
from cardgen.spelling import closest
from cardgen.storage.deck_folder import read_bytes

_COUNT_FIRST = re.compile(r"(?:SB: *)?(\d{1,3})(?: ?[x×*] +|[x×]|[ ,;\t]\s*)(\S.*)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(.*\S)(?: +[(\[]?[x×] ?|[,;\t] *)(\d{1,3})[)\]]?", re.IGNORECASE)
#: What deck builders write after a name, as in `Fireball (M11) 146`.
_EDITION = re.compile(r"(?<=\S) [(\[]\w{2,6}[)\]](?: \S+)?(?: \*\w\*)?$")
_HEADING = re.compile(
    r"(?:#|//).*|.*:|(?:main ?|extra |side ?)?(?:deck|board|main)|commander|companion"
    r"|(?P<name>\D+) \((?P<size>\d{1,9})\)|(?P<capitals>(?-i:[A-Z]{3,}\b.*))",
    re.IGNORECASE,
)
#: Looking for near misses is slow, and the first few tell the story.
_MOST_SUGGESTIONS = 6
_LONGEST_LINE = 500


def count_and_name(line: str) -> tuple[int | None, str]:
    """`4 Fireball`, `4x Fireball` or `Fireball x4`. The count is None where the line has none."""
    if len(line) < _LONGEST_LINE:
        if found := _COUNT_LAST.fullmatch(line):
            return int(found[2]), found[1].strip('"')
        if found := _COUNT_FIRST.fullmatch(line):
            return int(found[1]), _EDITION.sub("", found[2]).strip('"')
    return None, line


def is_heading(line: str) -> bool:
    return _HEADING.fullmatch(line) is not None and count_and_name(line)[0] is None


def may_be_card(heading: str, copies_below: int) -> bool:
    """`FIREBALL` may be one, and so may `Fireball (4)` unless it has four cards below it."""
    found = _HEADING.fullmatch(heading)
    return bool(found and (int(found["size"]) != copies_below if found["size"] else found["capitals"]))


def heading_note(line: str, place: Place, doubtful: bool) -> Diagnostic:
    typed, hint = f"`{brief(line)}`", "A card's line has its count, as in `4 Fireball`."
    problem = (doubt if doubtful else note)("row-skipped", place, f"{typed} is taken for a heading", hint)
    return problem.or_several(typed, "{} are taken for headings")


def name_key(name: str) -> str:
    """What is left of a name without its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold())) or name


def with_listed_counts(cards: Sequence[Card], file: Path, report: LoadReport) -> dict[int, Card]:
    """The cards that the list names, with its counts, by their index among `cards`."""
    named = _by_name(cards)
    listed: dict[int, Card] = {}
    unknown = 0
    text = decode(read_bytes(file, Place(file)), file, report)
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        place = Place(file, number, 1)
        report.spend(10, place)
        # A name may itself start with a number, as `10 of Cups` does.
        count, name = (None, line) if name_key(line) in named else count_and_name(line)
        found = named.get(name_key(name), [])
        if not line or line.startswith(("#", "//")):
            continue
        if not found and is_heading(line):
            report.add(heading_note(line, place, name_key(line.rpartition(" (")[0]) in named))
        elif len(found) == 1:
            [at] = found
            copies = (1 if count is None else count) + (listed[at].count if at in listed else 0)
            listed[at] = replace(cards[at], count=copies, places={**cards[at].places, "count": place})
        elif found:
            report.lose(_ambiguous(name, [cards[at] for at in found], place))
        else:
            unknown += 1
            report.lose(_unknown(name, cards if unknown <= _MOST_SUGGESTIONS else (), place))
    if not listed and report.whole:
        raise refusal(
            "empty-deck", Place(file), f"`{file.name}` names no card", "Write `4 Fireball` for each."
        )
    return listed


def _by_name(cards: Sequence[Card]) -> dict[str, list[int]]:
    """A card goes by its title, its kind and title, its id or its file. A first number may be left off."""
    exact: dict[str, list[int]] = {}
    loose: dict[str, list[int]] = {}
    for at, card in enumerate(cards):
        file = () if card.place.line else (card.place.file.name,)
        for key in set(map(name_key, (card.title, card.kind + card.title, card.id, *file))):
            exact.setdefault(key, []).append(at)
        if unnumbered := name_key(card.title).lstrip("0123456789"):
            loose.setdefault(unnumbered, []).append(at)
    return loose | exact


def _unknown(name: str, cards: Sequence[Card], place: Place) -> Diagnostic:
    typed, hint = f"`{brief(name)}`", "Write each name as `cardgen list` shows its title, or delete its line."
    near = closest(name, (card.title for card in cards))
    problem = error(
        "unknown-card", place, f"no card is called {typed}", f"Did you mean `{near}`?" if near else hint
    )
    return problem.or_several(
        f"{typed} (did you mean `{near}`?)" if near else typed, "no card is called {}", hint
    )


def _ambiguous(name: str, cards: list[Card], place: Place) -> Diagnostic:
    hint = f"Write its id instead: {listing((f'`{card.id}`' for card in cards), most=4, joint='or')}."
    return error("unknown-card", place, f"{len(cards)} cards are called `{brief(name)}`", hint)
