"""The Game view: the deck's settings, kinds and rules, its rulebook, and its translations."""

from __future__ import annotations

from collections.abc import Collection
from weakref import WeakKeyDictionary

from cardgen.checks import check_rules
from cardgen.editing import kinds, rulebook, settings, sources
from cardgen.editing.editor import Editor
from cardgen.i18n.catalogues import read_catalogue
from cardgen.jobs.printed_words import printed_phrases
from cardgen.loader import is_deck_file
from cardgen.loader.yaml.writing import spelled
from cardgen.model.colors import named_color
from cardgen.model.deck import GENERATE, Deck
from cardgen.model.geometry import paper_name
from cardgen.model.language import Phrase
from cardgen.model.values import Number, as_json
from cardgen.options import OPTIONS
from cardgen.query.piles import fill_piles
from cardgen.web.editor.forms import control_for, examples, in_order
from cardgen.web.http import Json
from cardgen.web.session import Session

#: A kind's keys that are no values to type.
_STRUCTURE = ("cards", "columns", "for_each", "print", "card", "id", GENERATE)
_LAST_PHRASES = WeakKeyDictionary[Editor, tuple[object, Collection[Phrase]]]()


def settings_of(editor: Editor, session: Session, _: str) -> Json:
    """`values` has each setting that can be typed in, by its path with line breaks between the keys."""
    deck = editor.deck()
    kinds = [_kind(deck, name) for name in deck.kinds]
    paths: list[tuple[str, ...]] = [("name",), ("credit",), ("version",), ("cover",)]
    paths += [("colors", name) for name in deck.colors] + [("keywords", name) for name in deck.keywords]
    paths += [("kinds", kind["name"], name) for kind in kinds for name, _ in kind["fields"]]
    named = settings.named_icons(deck, editor.files()) if is_deck_file(deck.source) else {}
    return {
        "values": {"\n".join(path): settings.value_at(deck, path) for path in paths},
        "paper": paper_name(deck.print.paper),
        "papers": list(OPTIONS["paper"].choices.items()),
        "colors": {name: (color := named_color(name, deck.colors)) and color.hex for name in deck.colors},
        "fonts": {
            "text" if role == "listed" else role: [it.text for it in refs]
            for role, refs in deck.fonts.items()
        },
        "icons": {name: (ref.text, name in named) for name, ref in deck.icons.items()},
        "keywords": list(deck.keywords),
        "hasKeywordTable": settings.has_keyword_table(deck),
        "kinds": kinds,
        "numbers": [name for name, value in examples(deck).items() if isinstance(value, Number)],
        "piles": _piles(deck),
        "rules": [
            {
                "sentence": it.sentence,
                "passed": it.passed,
                "found": it.found,
                **_body(deck, "rules", it.sentence),
            }
            for it in check_rules(deck)
        ],
    }


def _kind(deck: Deck, name: str) -> Json:
    node, cards = settings.node_at(deck, ["kinds", name]), [it for it in deck.cards if it.kind == name]
    given = node.value if node and isinstance(node.value, dict) else {}
    values = {key: it.plain() for key, it in given.items() if key not in _STRUCTURE}
    is_generated = bool(cards) and cards[0].origin.is_generated
    is_caller = is_generated and not node
    typed = [
        key for key in ("color", *values) if sources.typed(values.get(key, "")) is not None and not is_caller
    ]
    return {
        "name": name,
        "cards": [deck.identities[card.id] for card in cards],
        "generate": kinds.generator(deck, name) if is_generated and node else None,
        "isGenerated": is_generated,
        "copies": sum(card.count for card in cards),
        "fields": [(key, control_for(key, values.get(key))) for key in in_order(typed)],
        "hex": (color := named_color(str(values.get("color", "")), deck.colors)) and color.hex,
    }


def _piles(deck: Deck) -> list[Json]:
    return [
        {
            "name": it.name,
            "sets": it.sets,
            "size": it.size,
            "problems": [told.message for told in it.problems],
            **_body(deck, "piles", it.name),
        }
        for it in fill_piles(deck).named
    ]


def _body(deck: Deck, section: str, name: str) -> Json:
    node = settings.node_at(deck, [section, name])
    parts = node.value.items() if node and isinstance(node.value, dict) else ()
    text = "\n".join(f"{key}: {spelled(item.plain())}" for key, item in parts)
    return {"body": node and as_json(node.plain()), "text": text}


def rulebook_of(editor: Editor, session: Session, _: str) -> Json:
    """A picture's path starts from the rulebook's folder, from which `toDeck` leads to the deck's."""
    file = rulebook.file_of(editor.deck())
    depth = len(file.parents) - len(editor.root.parents) - 1 if file else 0
    return {"file": file and file.name, "text": rulebook.text_of(editor, file), "toDeck": "../" * depth}


def translations_of(editor: Editor, session: Session, language: str) -> Json:
    deck = editor.deck()
    if language not in deck.other_languages:
        return {"language": language, "texts": []}
    catalogue = read_catalogue(deck, language).catalogue
    entries = {phrase: catalogue.entry(phrase) for phrase in _phrases(editor, deck, language)}
    texts = [
        {
            **phrase._asdict(),
            "value": entry.text if entry else "",
            "isOutdated": bool(entry and entry.is_outdated),
        }
        for phrase, entry in entries.items()
    ]
    return {"language": language, "texts": texts}


def _phrases(editor: Editor, deck: Deck, language: str) -> Collection[Phrase]:
    """They are slow to find, and stay the same while their translations are typed."""
    texts = frozenset(editor.identities.cards.values()), rulebook.text_of(editor, rulebook.file_of(deck))
    key = language, texts, deck.name, deck.credit, tuple(deck.keywords.items())
    if _LAST_PHRASES.get(editor, (None, ()))[0] != key:
        _LAST_PHRASES[editor] = key, printed_phrases(deck, language)[0]
    return _LAST_PHRASES[editor][1]
