"""Whatever names a card follows an edit to it: rules, piles, `ignore:`, the rulebook and the catalogues."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cardgen.editing import rulebook, settings, sources, translations
from cardgen.editing.editor import Editor
from cardgen.editing.sources import OpenFiles
from cardgen.editing.values import NewValue, Scope, set_values
from cardgen.editing.yaml_spans import YamlSpan
from cardgen.loader import is_deck_file
from cardgen.model.deck import Card, Deck
from cardgen.model.values import as_text, mentioned_names

#: In a rule, a word under one of these keys is a kind.
_KIND_KEYS = ("kind", "cards", "except", "of")


class Renames(NamedTuple):
    """New names by old ones. A title or a kind is here only if no card has the old one any more."""

    ids: Mapping[str, str]
    titles: Mapping[str, str]
    kinds: Mapping[str, str]

    def under(self, key: str) -> Mapping[str, str]:
        return {"id": self.ids, "title": self.titles, **dict.fromkeys(_KIND_KEYS, self.kinds)}.get(key, {})


def follow(editor: Editor, before: Deck) -> Renames:
    """`before` is the deck as it was when the step began."""
    _vouch_for_rows(editor, before)
    renames = _renames(before, after := editor.deck())
    gone = {*before.kinds, *before.identities} - {*after.kinds, *after.identities}
    if is_deck_file(after.source) and (any(renames) or gone):
        editor.change_values(lambda deck, files: _follow_in_deck_file(deck, files, renames, gone))
    if renames.ids:
        rulebook.rename_cards(editor, renames.ids)
    if renames.ids or renames.kinds:
        rulebook.rename_counts(editor, {**renames.ids, **renames.kinds})
    if after.name != before.name:
        rulebook.rename_game(editor, before.name, after.name)
    translations.follow_cards(editor, before)
    return renames


def _vouch_for_rows(editor: Editor, before: Deck) -> None:
    """A row that was typed in the editor is a card, however much it looks like a heading or a total."""
    asked = {item.code for item in before.diagnostics}
    for question in [item for item in editor.deck().diagnostics if item.code not in asked]:
        for choice in (it for it in question.choices if list(it.settings.values()) == ["read"]):
            editor.answer(question, choice)
            return _vouch_for_rows(editor, before)
    return None


def _renames(before: Deck, after: Deck) -> Renames:
    old = dict(zip(before.identities.values(), before.cards, strict=True))
    pairs = [
        (old[it], card) for it, card in zip(after.identities.values(), after.cards, strict=True) if it in old
    ]
    titles = {"", *map(_title, after.cards)}
    return Renames(
        {was.id: now.id for was, now in pairs if was.id != now.id},
        {_title(was): _title(now) for was, now in pairs if _title(was) not in titles and _title(now)},
        {was.kind: now.kind for was, now in pairs if was.kind not in after.kinds},
    )


def _title(card: Card) -> str:
    return as_text(card.fields.get("title", ""))


def _follow_in_deck_file(deck: Deck, files: OpenFiles, renames: Renames, gone: set[str]) -> None:
    top, text = sources.deck_mapping(deck, files), files.yaml(deck.source)
    for rule in (top.get("rules") or YamlSpan("mapping", 0, 0)).children:
        sentence = rule.name
        for key, span in _words(rule):
            for word in _behind(span, rule, deck, files):
                if new := renames.under(key).get(word.value):
                    text.replace(word, new)
                    sentence = _reworded(rule.name, word.value, new)
        if not settings.node_at(deck, ["rules", sentence]):
            text.rename(rule, sentence)
    for pile in (top.get("piles") or YamlSpan("mapping", 0, 0)).children:
        for key, span in _words(pile):
            if span.parent and span.parent.name == "take":
                if new := {**renames.kinds, **renames.ids, **renames.titles}.get(key):
                    text.rename(span, new)
            elif new := renames.under(key).get(span.value):
                text.replace(span, new)
    targets = [span for key, span in _words(top.get("ignore")) if key != "ignore"]
    renamed = {**renames.ids, **renames.kinds}
    for span in targets:
        if span.value in renamed:
            text.replace(span, renamed[span.value])
    lost = [span for span in targets if span.value in gone - renamed.keys()]
    for parent in {span.parent for span in lost}:
        text.remove([span for span in lost if span.parent is parent])


def follow_pile(editor: Editor, old: str, new: str) -> None:
    def in_rules(deck: Deck, files: OpenFiles) -> None:
        for key, span in _words(sources.deck_mapping(deck, files).get("rules")):
            if (key, span.value) == ("pile", old):
                files.yaml(deck.source).replace(span, new)

    editor.change_values(in_rules)


def _words(span: YamlSpan | None, key: str = "") -> Iterator[tuple[str, YamlSpan]]:
    """Each single value inside, with the nearest key above it."""
    if span and span.kind == "scalar":
        yield span.name or key, span
    for child in span.children if span else ():
        yield from _words(child, (span and span.name) or key)


def _behind(span: YamlSpan, rule: YamlSpan, deck: Deck, files: OpenFiles) -> list[YamlSpan]:
    """The value itself, or for a `$name` the values of its loop. A list that makes cards is left alone."""
    loop, lists = rule.get("for_each"), sources.deck_mapping(deck, files).get("lists")
    if not (given := next(filter(None, (loop and loop.get(it) for it in mentioned_names(span.value))), None)):
        return [span]
    spans = files.yaml(deck.source).spans
    turns = {node.place for card in deck.cards for node in card.origin.turn.values()}
    in_use = {spans.at(place, kind) for place in turns for kind in ("scalar", "mapping")}
    listed = (lists and lists.get(given.value)) or given
    return [word for item in listed.children if item not in in_use for _, word in _words(item)]


def mentions(editor: Editor, words: str) -> int:
    """How often the rulebook, the rules' sentences and the cards' texts have these words."""
    deck = editor.deck()
    texts = [rulebook.text_of(editor, rulebook.file_of(deck)), *(rule.sentence for rule in deck.rules)]
    texts += (str(it.value) for it in _card_texts(deck, words))
    return sum(len(_whole(words).findall(text)) for text in texts)


def reword(editor: Editor, old: str, new: str) -> None:
    """Only when asked, since a title such as `Fire` is also a word."""

    def in_sentences(deck: Deck, files: OpenFiles) -> None:
        listed = sources.deck_mapping(deck, files).get("rules")
        for rule in listed.children if listed else ():
            if not settings.node_at(deck, ["rules", sentence := _reworded(rule.name, old, new)]):
                files.yaml(deck.source).rename(rule, sentence)

    texts = _card_texts(editor.deck(), old)
    set_values(editor, [it._replace(value=_reworded(str(it.value), old, new)) for it in texts])
    if editor.deck().rules:
        editor.change_values(in_sentences)
    if file := rulebook.file_of(editor.deck()):
        rulebook.set_text(editor, _reworded(rulebook.text_of(editor, file), old, new))


def _card_texts(deck: Deck, words: str) -> list[NewValue]:
    """Each value that has the words, once, however many cards share it."""
    found = {}
    for card in deck.cards:
        for name, node in card.origin.typed.items():
            is_text = isinstance(node.value, str) and name not in ("title", "name", "art") and node.place.line
            if is_text and words in str(node.value) and not sources.why_fixed(card):
                own: Scope = "loop" if card.origin.turn else "card"
                scope: Scope = own if name in card.origin.own else "kind"
                value, has_names = sources.written_value(card, name), sources.has_names(card, name)
                found[node.place] = NewValue(deck.identities[card.id], name, value, scope, None, has_names)
    return [it for it in found.values() if _whole(words).search(str(it.value))]


def _reworded(text: str, old: str, new: str) -> str:
    return _whole(old).sub(lambda _: new, text)


def _whole(words: str) -> re.Pattern[str]:
    """Not inside an id or a file's name."""
    return re.compile(rf"(?<![\w:/{{-]){re.escape(words)}(?![\w/-]|\.\w)")
