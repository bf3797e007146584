"""Entries to cards: loops are run, defaults applied and `$names` filled in."""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import DeckError, Place, brief, refusal
from cardgen.loader.entry import COUNT_KEYS, RESERVED, Entry, Keys
from cardgen.loader.expand import ids
from cardgen.loader.expand.deck_lists import with_listed_counts
from cardgen.loader.expand.loops import Lists, Turn, loop_names, turns_of
from cardgen.loader.expand.substitution import Scope, likely_typo, weight, without_mentions
from cardgen.loader.report import LoadReport, text_of, too_many_cards
from cardgen.loader.settings import FINISH_KEYS, card_format, card_keys, read_finish
from cardgen.model.deck import FACES, Card, Finish, Origin, Ref
from cardgen.model.geometry import CardFormat
from cardgen.model.nets import Net
from cardgen.model.values import Integer, Node, Real, Unsure, Value, copies_in
from cardgen.storage.names import generated_id, safe_id

_NOT_FIELDS = frozenset(RESERVED)
_AS_FOUND = Finish()
_FILLED_IN = ("count", "template", "back", "id")
#: Looking for near misses is slow, and the first few tell the story.
_MOST_UNKNOWN_NAMES = 50


class CardMaker:
    def __init__(self, top: Keys, place: Place, page: int | None, lists: Lists, report: LoadReport) -> None:
        self.page, self.lists, self.report = page, lists, report
        self.designs = {
            key: top.get(key, Node(name, place)) for key, name in (("template", "standard"), ("back", "back"))
        }
        self.card_keys = card_keys(top.get("card"), report)
        self.format = card_format([self.card_keys], report)
        self.cards: list[Card] = []
        self.copies = 0
        self.unknown: dict[str, Place] = {}
        self._warned_of_ids = False
        self._all_fields: frozenset[str] = frozenset()
        self._translating: dict[str, str] = {}
        self._refs: dict[tuple[int, Finish], tuple[Node, Ref]] = {}

    def make(self, entries: Sequence[Entry], suffixes: Sequence[str] = ()) -> tuple[Card, ...]:
        """`suffixes` mark the fields for the deck's other languages, as `_de` does in `title_de`."""
        self._all_fields = frozenset(key for entry in entries for key in entry.own)
        self._translating = _translating_keys(entries, suffixes) if suffixes else {}
        on_lists: dict[Path, list[int]] = {}
        for entry in entries:
            start = len(self.cards)
            with self.report.part(loses_cards=True):
                self._expand(entry)
            if entry.deck_list:
                on_lists.setdefault(entry.deck_list, []).extend(range(start, len(self.cards)))
        known = dict.fromkeys(name for card in self.cards for name in card.fields) if self.unknown else {}
        for name, place in list(self.unknown.items())[:_MOST_UNKNOWN_NAMES]:
            if slip := likely_typo(name, place, list(known)[:500]):
                self.report.add(slip)
        cards = ids.with_unique_ids(self.cards, self.report)
        cards = self._as_listed(cards, on_lists) if on_lists and self.report.whole else cards
        numbers = itertools.count(1)
        return tuple(replace(card, number=next(numbers)) if card.count else card for card in cards)

    def _as_listed(self, cards: Sequence[Card], on_lists: Mapping[Path, list[int]]) -> tuple[Card, ...]:
        """`on_lists` has the indexes of the cards that each deck list chooses among."""
        kept = dict(enumerate(cards))
        for file, indexes in on_lists.items():
            listed = with_listed_counts([kept.pop(at) for at in indexes], file, self.report)
            kept |= {indexes[at]: card for at, card in listed.items()}
        self.cards, self.copies = [], 0
        for at in sorted(kept):
            self._add(kept[at])
        return tuple(self.cards)

    def _expand(self, entry: Entry) -> None:
        if "for_each" not in entry.own and "for_each" not in entry.defaults:
            self._add(self._card(entry, self.designs | entry.defaults | entry.own, {}))
            return
        turns = turns_of(entry.defaults.get("for_each"), self.lists, self.report)
        inner = entry.own.get("for_each")
        turns = turns_of(inner, self.lists, self.report, turns)
        if taken := next((name for name in turns[0] if name in (*RESERVED, *COUNT_KEYS)), None):
            hint = f"Call it something else, such as `n`, and write `{taken}: $n` if that is what you mean."
            message = f"`{taken}` is reserved, so it cannot name a loop value"
            raise refusal("reserved-key", (inner or entry.defaults["for_each"]).place, message, hint)
        # A card's own loop outranks its kind's defaults, as its other keys do.
        outranked = loop_names(inner)
        keys = (
            self.designs
            | {key: node for key, node in entry.defaults.items() if key not in outranked}
            | entry.own
        )
        for turn in turns:
            self._add(self._card(entry, keys, turn))

    def _add(self, card: Card) -> None:
        self.cards.append(card)
        self.copies += card.count
        if len(self.cards) > limits.CARDS:
            raise too_many_cards(card.place)
        if self.copies > limits.COPIES:
            message = f"the deck has more than the limit of {limits.COPIES:,} copies"
            raise refusal("limit", card.places.get("count", card.place), message, "Check the counts.")

    def _card(self, entry: Entry, keys: Keys, turn: Turn) -> Card:
        self.report.spend(len(keys) + sum(map(weight, turn.values())), entry.place)
        keys = self._without_empty(entry, keys, turn)
        typed = {key: node for key, node in keys.items() if key not in _NOT_FIELDS}
        given = {key: typed.pop(key) for key in self._translating if key in typed}
        # A kind's translation is not that of the text which a card has of its own.
        translations = {
            key: node
            for key, node in given.items()
            if node.value != "" and (key in entry.own or self._translating[key] not in entry.own)
        }
        if named := _name_is_title(entry, typed, turn):
            typed["title"] = typed.get("name") or turn["name"]
        literal = entry.own if entry.literal else {}
        scope = Scope(turn | literal, typed, self.report)
        if "title" in typed and not literal:
            scope.field("title")
        in_title = scope.used | ({"name"} if named else set())
        nodes = turn | scope.all_fields(literal)
        settings = {key: literal.get(key) or scope.fill(keys[key]) for key in _FILLED_IN if key in keys}
        fields = {key: node.plain() for key, node in nodes.items()}
        template, back = (self._ref(settings.pop(key), key, entry) for key in ("template", "back"))
        given_id = self._given_id(settings["id"]) if "id" in settings else ""
        card = Card(
            id=given_id or generated_id(entry.kind, *_id_words(entry, fields, turn, in_title)),
            kind=entry.kind,
            count=self._count(settings["count"], entry) if "count" in settings else 1,
            fields=fields,
            format=self._format(entry, scope),
            template=template,
            back=None if back.text.lower() in ("none", "false") else back,
            place=entry.place,
            origin=Origin(
                entry.own,
                entry.defaults,
                self.designs,
                turn,
                entry.table,
                entry.is_kind,
                typed,
                literal,
                translations,
                entry.headers,
                entry.source,
                entry.is_generated,
            ),
            places={key: node.place for key, node in (nodes | settings).items()},
            loop_fields=frozenset(
                fields.keys()
                & {*turn, *scope.used, *entry.skipped, *(("name", "title") if named else literal)}
            ),
        )
        for name, place in scope.unknown.items():
            self.unknown.setdefault(name, place)
        return _folded(card, entry.defaults | entry.own) if card.net else card

    def _without_empty(self, entry: Entry, keys: Keys, turn: Turn) -> Keys:
        """A value that only names an empty cell is left out. So is a stat that only other cards have."""
        if entry.defaults and (empty := entry.columns - keys.keys() - turn.keys()):
            keys = self.designs | without_mentions(keys, empty)
        if "stats" in keys:
            keys = keys | without_mentions(
                {"stats": keys["stats"]}, self._all_fields - keys.keys() - turn.keys()
            )
        return keys

    def _ref(self, node: Node, key: str, entry: Entry) -> Ref:
        """Most cards share these nodes. Each is kept beside its `Ref`, so that its id stays its own."""
        finish = entry.finishes.get(key, _AS_FOUND)
        if (id(node), finish) not in self._refs:
            self._refs[id(node), finish] = (node, self._read_ref(node, f"`{key}`", finish))
        return self._refs[id(node), finish][1]

    def _read_ref(self, node: Node, what: str, finish: Finish) -> Ref:
        if isinstance(node.value, dict) and "file" in node.value:
            given = self.report.known(node, what, ("file", *FINISH_KEYS))
            node, finish = given["file"], read_finish(given)
        if not (text := text_of(node, what).strip()):
            hint = "Name a template or a picture, or remove the key."
            raise refusal("no-value", node.place, f"{what} is empty", hint)
        return Ref(text, node.place, finish)

    def _count(self, node: Node, entry: Entry) -> int:
        with self.report.part(loses_cards=True):
            return _copies(
                node, self.page, any(node.value is it.value for it in entry.own.values() if entry.columns)
            )
        return 1

    def _format(self, entry: Entry, scope: Scope) -> CardFormat:
        if not (entry.landscape or entry.size) and "card" not in entry.defaults and "card" not in entry.own:
            return self.format
        own = [
            card_keys(scope.fill(keys["card"]), self.report)
            for keys in (entry.defaults, entry.own)
            if "card" in keys
        ]
        layers = [self.card_keys, *own]
        made = card_format(layers, self.report) if own else self.format
        if made.shape != "rectangle" or isinstance(made, Net) or any("size" in layer for layer in layers):
            return made
        if entry.size:
            return replace(made, width=entry.size[0], height=entry.size[1])
        return made.turned() if entry.landscape else made

    def _given_id(self, node: Node) -> str:
        typed = text_of(node, "`id`").strip()
        safe = safe_id(typed) if typed else ""
        if safe != typed and not self._warned_of_ids:
            self._warned_of_ids = True
            self.report.add(ids.respelled_note(typed, node.place))
        return safe


def _folded(card: Card, given: Keys) -> Card:
    """A standee or a die takes neither the deck's template nor its back, which are meant for cards."""
    assert card.net
    faces = card.fields.get(FACES, (None,) * 6)
    if card.net.piece == "die" and not (isinstance(faces, tuple) and len(faces) == 6):
        message = f"a die has six `faces`, and this has {len(faces) if isinstance(faces, tuple) else 1}"
        hint = 'Write `faces: ["{sun}", "{sun}", 1, 2, 3, ""]`. In a table, name the column `faces[]`.'
        raise refusal("bad-faces", card.places[FACES], message, hint)
    if card.net.piece == "die" and FACES not in card.fields and isinstance(card.fields.get("sides"), tuple):
        raise refusal("bad-faces", card.places["sides"], "a die has no `sides`", "Did you mean `faces`?")
    template = card.template if "template" in given else Ref("token", card.place)
    return replace(card, template=template, back=None, reverse=card.back if "back" in given else None)


def _translating_keys(entries: Sequence[Entry], suffixes: Sequence[str]) -> dict[str, str]:
    """Each key such as `title_de`, with the field that it translates."""
    keys = {key for entry in entries for key in (*entry.own, *entry.defaults, *entry.columns)} - _NOT_FIELDS
    pairs = ((key, key[: -len(it)]) for key in sorted(keys) for it in suffixes if key.lower().endswith(it))
    return {key: name for key, name in pairs if name in keys or name == "title"}


def _copies(node: Node, page: int | None, is_from_table: bool) -> int:
    text = unicodedata.normalize("NFKC", brief(text_of(node, "`count`")))
    hint = (
        "Write a whole number such as `3` (`0` leaves the card out), or `2 pages` with `page: 9` in the deck."
    )
    if isinstance(node.value, Unsure):
        raise DeckError(replace(node.value.question, place=node.place))
    if isinstance(node.value, Integer | Real) and is_from_table:
        text = f"{node.value:.15g}"
    if re.fullmatch(r"[1-9]\d{0,2}[.,]000", text):
        raise refusal("bad-count", node.place, f"`{node.value}` may mean {text[:-4]} or {text[:-4]}000", hint)
    try:
        return copies_in(text, page)
    except ValueError as cause:
        raise refusal("bad-count", node.place, str(cause), hint) from None


def _name_is_title(entry: Entry, typed: Keys, turn: Turn) -> bool:
    """`name` stands in for a missing title, and a card's own outranks a kind's fixed title."""
    if "title" not in typed:
        return "name" in typed or "name" in turn
    return "name" in entry.own and "title" not in entry.own and "$" not in str(typed["title"].value)


def _id_words(entry: Entry, fields: dict[str, Value], turn: Turn, in_title: set[str]) -> list[str]:
    """The title, and whatever else it takes to tell the card from those written with it."""
    title = ids.label(fields.get("title", "")).strip()
    words = [title] if title else []
    words += [ids.label(node.plain()) for name, node in turn.items() if name not in in_title]
    own = entry.own.keys() - _NOT_FIELDS
    if own and "for_each" not in entry.own and not (title and own & {"title", *in_title}):
        words.append(ids.content_digest(fields))
    return words
