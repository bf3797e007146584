"""`language:` and `languages:`, and translating a loaded deck. Its ids, counts and rules stay as they are."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace

from cardgen import limits
from cardgen.diagnostics import DeckError, Place, brief, error, listing, refusal, usage_error
from cardgen.loader.expand.substitution import Scope
from cardgen.loader.keywords import checked_name
from cardgen.loader.report import LoadReport, key_place, one_or_more, text_of, wrong_type
from cardgen.loader.tables.grid import Cell
from cardgen.model.deck import Card, Deck, Translation
from cardgen.model.language import (
    CREDIT,
    ENGLISH,
    KEYWORD,
    KIND,
    NAME,
    REMINDER,
    Catalogue,
    Phrases,
    field_suffix,
)
from cardgen.model.values import PICTURE_SUFFIXES, Node, TranslatedKey, Value, as_text

#: `{$suit}` or `{die${n}}`. An icon keeps its name in every language.
_NAMED_ICON = re.compile(r"(?<!\$)\{[\w-]*+(?:\$\{[\w.]++\}[\w-]*+|\$[\w.-]++)++\}")
_TAG = re.compile(r"[A-Za-z]{2,3}(?:-[A-Za-z0-9]{1,8}){0,6}")
_EXAMPLES = "Write one such as `en`, `de` or `pt-BR`."


def translated(deck: Deck, language: str) -> Deck:
    """The deck in one of its `languages`. Raises DeckError for a language that it does not list."""
    deck = deck.as_written
    if (tag := listed_tag(deck, language)) == deck.language:
        return deck
    from cardgen.i18n.catalogues import read_catalogue

    try:
        catalogue, phrases, problems = read_catalogue(deck, tag)
        done = replace(with_catalogue(deck, tag, catalogue), phrases=phrases)
    except DeckError as failure:
        untranslated = Translation(deck, Catalogue(), {})
        problems, done = failure.diagnostics, replace(deck, language=tag, translation=untranslated)
    return replace(done, diagnostics=(*done.diagnostics, *problems))


def with_phrases(deck: Deck) -> Deck:
    """With cardgen's phrases in the language that the deck is written in. English needs no catalogue."""
    if deck.language == ENGLISH.language:
        return deck
    from cardgen.i18n.catalogues import read_catalogue, shipped_for

    try:
        phrases = read_catalogue(deck, deck.language).phrases
    except DeckError as failure:
        phrases = Phrases(deck.language, shipped_for(deck.language), failure.diagnostics)
    return replace(deck, phrases=phrases)


def with_catalogue(deck: Deck, language: str, catalogue: Catalogue) -> Deck:
    """The deck as this catalogue translates it. Raises DeckError if the translations pass a limit."""
    words, file = _Translator(catalogue, language, deck), Place(deck.source)
    name, credit = (catalogue.translate(*it, file)[0] for it in ((NAME, deck.name), (CREDIT, deck.credit)))
    kinds = (kind for kind in deck.kinds if kind != "card")
    labels = {kind: catalogue.translate(KIND, kind, file)[0] for kind in kinds}
    cards = tuple(words.card(card, labels.get(card.kind, "")) for card in deck.cards)
    keywords = [words.keyword(it, text, deck.keyword_places[it]) for it, text in deck.keywords.items()]
    words.check_apart(keywords)
    lists = {key: words.node(_as_node(items, file), key).plain() for key, items in deck.lists.items()}
    return replace(
        deck,
        name=name,
        credit=credit,
        language=language,
        cards=cards,
        keywords={keyword: reminder for keyword, reminder, _ in keywords},
        keyword_places={keyword: place for keyword, _, place in keywords},
        lists={key: items for key, items in lists.items() if isinstance(items, tuple)},
        translation=Translation(deck, catalogue, labels),
        diagnostics=tuple(dict.fromkeys((*deck.diagnostics, *words.report.diagnostics))),
    )


def context_of(card: Card, name: str) -> str:
    """The field whose text this one has. A `name` stands in for a missing title."""
    typed = {**card.origin.turn, **card.origin.typed}
    return "name" if name == "title" and "name" in typed and typed.get(name) is typed["name"] else name


class _Translator:
    def __init__(self, catalogue: Catalogue, language: str, deck: Deck) -> None:
        self._catalogue, self._suffix = catalogue, field_suffix(language)
        self._suffixes = tuple(map(field_suffix, deck.other_languages))
        self.report = LoadReport()

    def keyword(self, keyword: str, reminder: str, place: Place) -> tuple[str, str, Place]:
        with self.report.part():
            keyword = checked_name(Cell(*self._catalogue.translate(KEYWORD, keyword, place)))
        return keyword, *self._catalogue.translate(REMINDER, reminder, place)

    def check_apart(self, keywords: list[tuple[str, str, Place]]) -> None:
        """Two keywords with one translation would share one reminder."""
        reminders: dict[str, str] = {}
        for keyword, reminder, place in keywords:
            if reminders.setdefault(keyword, reminder) != reminder:
                message = f"two keywords with different reminders are both `{keyword}`"
                self.report.add(error("repeated-key", place, message, "Give each a translation of its own."))

    def card(self, card: Card, kind_label: str) -> Card:
        """Its values are translated as they were typed, and their `$names` are then filled in."""
        origin = card.origin
        first = Scope({**origin.turn, **origin.literal}, origin.typed, LoadReport())
        given = {
            key[: -len(self._suffix)]: node
            for key, node in origin.translations.items()
            if key.lower().endswith(self._suffix)
        }

        def each(nodes: Mapping[str, Node]) -> dict[str, Node]:
            contexts = {name: name if name in given else context_of(card, name) for name in nodes}
            own = {name: given.get(it) or self.node(nodes[name], it) for name, it in contexts.items()}
            return {name: _with_icons_named(node, first) for name, node in own.items()}

        turn, typed = each(origin.turn), each({**given, **origin.typed})
        literal = {name: typed[name] for name in origin.literal if name in typed}
        nodes = turn | Scope(turn | literal, typed, self.report).all_fields(literal)
        fields = {name: nodes[name].plain() for name in (*card.fields, *given)}
        # A picture of its own is not another word for the first one, so templates must not see that.
        pictures = {name for name in given if name == "art" or _is_picture(fields[name])}
        changed = (name for name, value in card.fields.items() if value != fields[name])
        return replace(
            card,
            fields=fields,
            places={**card.places, **{name: node.place for name, node in nodes.items()}},
            untranslated={name: card.fields[name] for name in changed if name not in pictures},
            translated_kind=kind_label,
        )

    def node(self, node: Node, context: str) -> Node:
        value = node.value
        if isinstance(value, str):
            return Node(*self._catalogue.translate(context, value, node.place), node.key_place)
        if isinstance(value, tuple):
            return replace(node, value=tuple(self.node(item, context) for item in value))
        return replace(node, value=self._mapping(value, context)) if isinstance(value, dict) else node

    def _mapping(self, items: dict[str, Node], context: str) -> dict[str, Node]:
        """Keys are translated where they are labels, as those of `stats` are."""
        done: dict[str, Node] = {}
        for key, item in items.items():
            if key.endswith(self._suffixes):
                done[key] = item
                continue
            label, _ = self._catalogue.translate(f"{context} (label)", key, key_place(item))
            label = TranslatedKey.of(key if label in done or label in items else label, key)
            done[label] = items.get(key + self._suffix) or self.node(item, f"{context}.{key}")
        return done


def _with_icons_named(node: Node, first: Scope) -> Node:
    value = node.value
    if isinstance(value, tuple):
        return replace(node, value=tuple(_with_icons_named(item, first) for item in value))
    if isinstance(value, dict):
        return replace(node, value={key: _with_icons_named(item, first) for key, item in value.items()})
    if not isinstance(value, str) or "$" not in value:
        return node
    named = _NAMED_ICON.sub(lambda icon: as_text(first.fill(Node(icon[0], node.place)).plain()), value)
    return replace(node, value=named)


def _is_picture(value: Value) -> bool:
    return isinstance(value, str) and value.lower().endswith(PICTURE_SUFFIXES)


def _as_node(value: Value, place: Place) -> Node:
    if isinstance(value, tuple):
        return Node(tuple(_as_node(item, place) for item in value), place)
    if isinstance(value, Mapping):
        return Node({key: _as_node(item, place) for key, item in value.items()}, place)
    return Node(value, place)


def read_language(node: Node, what: str = "`language`") -> str:
    tag = text_of(node, what).strip().replace("_", "-")
    if not _TAG.fullmatch(tag):
        raise wrong_type(node, what, "a language tag", _EXAMPLES)
    return tag


def read_other_languages(node: Node, first: str) -> tuple[str, ...]:
    tags = {
        tag.lower(): tag for tag in (read_language(it, "each of `languages`") for it in one_or_more(node))
    }
    if len(tags) > limits.LANGUAGES:
        message = f"the deck has more than the limit of {limits.LANGUAGES} languages"
        raise refusal("limit", node.place, message, "List those that it is translated into.")
    return tuple(tag for key, tag in tags.items() if key != first.lower())


def spelled_tag(deck: Deck, typed: str) -> str:
    """A tag from the command line, as the deck spells it if it lists it."""
    tag = typed.strip().replace("_", "-")
    if not _TAG.fullmatch(tag):
        raise usage_error(f"`{brief(typed)}` is not a language tag", _EXAMPLES)
    return next((listed for listed in deck.languages if listed.lower() == tag.lower()), tag)


def listed_tag(deck: Deck, typed: str) -> str:
    if (tag := spelled_tag(deck, typed)) not in deck.languages:
        known = listing(f"`{it}`" for it in deck.languages)
        hint = f"It has {known}. To add one, list it under `languages:` and run `cardgen translate`."
        raise usage_error(f"{deck.name} has no language `{tag}`", hint)
    return tag
