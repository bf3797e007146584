"""A card as the editor's form shows it, and all cards as its table does."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from cardgen.diagnostics import DeckError, Diagnostic
from cardgen.editing import sources, translations
from cardgen.editing.editor import Editor
from cardgen.editing.sources import OpenFiles
from cardgen.jobs.proof import Proof
from cardgen.jobs.translate import FieldText
from cardgen.loader import is_deck_file
from cardgen.model.colors import named_color
from cardgen.model.deck import SIDES, Card, Deck
from cardgen.model.geometry import Box
from cardgen.model.language import field_suffix
from cardgen.model.values import Value, as_text
from cardgen.storage.deck_folder import PICTURE_SUFFIXES
from cardgen.web.session import Session
from cardgen.web.viewer.snapshot import Sources, format_json, format_name

Json = dict[str, Any]
_DESIGN_KEYS = ("template", "back", "card")
#: The picture's own control sets these.
_FOCUS_FIELDS = ("art_focus", "art_zoom")
_ORDER = (
    *("title", "name", "count", "question", "answer", "text", "abilities", "flavor", "art"),
    *("cost", "power", "type", "color", "stats"),
)
#: The fields of the built-in templates that are not one line of text.
_KNOWN = {
    **dict.fromkeys(("text", "flavor", "question", "answer"), "text"),
    **dict.fromkeys(("instant", "reminders"), "switch"),
    **{"count": "count", "art": "picture", "abilities": "list", "stats": "pairs"},
}
_LONG_TEXT = 40


def status(editor: Editor, session: Session) -> Json:
    done, undone = editor.history.done, editor.history.undone
    languages: tuple[str, ...] = ()
    with suppress(DeckError):
        languages = editor.deck().languages
    return {
        "languages": languages,
        "language": session.live_deck.language or next(iter(languages), ""),
        "undo": done[-1].label if done else "",
        "redo": undone[-1].label if undone else "",
        "hasDeckFile": is_deck_file(editor.source),
    }


def card_form(editor: Editor, session: Session, index: int) -> Json:
    """The card is drawn for it, alone, which is far quicker than waiting for the whole deck."""
    deck, files, places = editor.deck(), editor.files(), Sources(session.live_deck.folders)
    card = deck.cards[index]
    in_view, texts = translations.with_one_translated(deck, index, session.live_deck.language)
    drawn = in_view.cards[index]
    proof, shown = session.live_deck.proof_of_card(in_view, drawn)
    names = in_order(["count", *card.fields, *sorted(shown)])
    names = _without_repeats([name for name in names if name not in _FOCUS_FIELDS], card)
    given = examples(deck)
    problems = [item for item in proof.diagnostics if card.id in item.cards or _stands_at(item, card)]
    problems = [item for item in problems if item.code != "rule-broken"]
    fields = []
    for name in names:
        own = [item for item in problems if item.place and item.place == card.places.get(name)]
        problems = [item for item in problems if item not in own]
        control = control_for(name, card.fields.get(name, given.get(name)) if name != "count" else None)
        fields.append(
            _field(deck, card, name, files, places)
            | {"control": control, "problems": [*map(places.problem, own)]}
        )
        if name in texts:
            own = [item for item in problems if item.place and item.place == drawn.places.get(name)]
            problems = [item for item in problems if item not in own]
            fields.append(
                _translation(name, in_view.language, texts[name])
                | {"control": control, "problems": [*map(places.problem, own)]}
            )
    faces = (proof.faces.get((card.id, side)) for side in SIDES if card.design(side))
    return {
        **_about(card, places),
        "index": index,
        "together": sum(it.place == card.place for it in deck.cards),
        "isKindDeclared": is_deck_file(deck.source) and bool(sources.kind_mapping(deck, card.kind, files)),
        "format": {"key": format_name(card.format), **format_json(card.format)},
        "faces": [face and session.offer_face(proof, face, card.format) for face in faces],
        "fields": fields,
        "looks": {name: sources.value_of(card, name) for name in _DESIGN_KEYS},
        "lookGivers": {name: _giver(card, name) for name in _DESIGN_KEYS},
        "art": _art_window(proof, card) if set(_FOCUS_FIELDS) <= shown else None,
        "colors": {name: color.hex for name in deck.colors if (color := named_color(name, deck.colors))},
        "problems": [*map(places.problem, problems)],
        "rules": [
            {"sentence": rule.sentence, "found": rule.found, "recount": rule.recount and rule.recount.found}
            for rule in proof.rules
            if not rule.passed
        ],
    }


def table(editor: Editor, session: Session) -> Json:
    deck, places = editor.deck(), Sources(session.live_deck.folders)
    given = examples(deck)
    names = in_order(["title", "count", "text", *(name for card in deck.cards for name in card.fields)])
    names = _without_repeats(names, deck.cards[0]) if deck.cards else names

    def row(card: Card) -> Json:
        own = card.origin.defaults if card.origin.is_kind else card.origin.own
        values = [sources.value_of(card, name) for name in names]
        inherited = [at for at, name in enumerate(names) if sources.column_behind(card, name) not in own]
        return {**_about(card, places), "values": values, "inherited": inherited}

    columns = [{"name": name, "control": control_for(name, given.get(name))} for name in names]
    return {"columns": columns, "rows": list(map(row, deck.cards))}


def _without_repeats(names: list[str], card: Card) -> list[str]:
    """A field that only passes a column on is left out, where that column is there itself."""
    behind = {name: sources.column_behind(card, name) for name in names}
    return [name for name in names if behind[name] == name or behind[name] not in names]


def _about(card: Card, places: Sources) -> Json:
    return {
        "id": card.id,
        "title": card.title,
        "kind": card.kind,
        "place": places.place(card.place),
        "fixed": sources.why_fixed(card),
        "inLoop": sources.is_in_loop(card),
        "seen": [(name, as_text(value)) for name, value in card.fields.items()],
    }


def _field(deck: Deck, card: Card, name: str, files: OpenFiles, places: Sources) -> Json:
    value = sources.value_of(card, name)
    field: Json = {
        "name": name,
        "value": value,
        "written": value,
        "giver": "nothing",
        "names": (),
        "fixed": "",
    }
    source = None
    try:
        source = sources.source_of(card, sources.column_behind(card, name), files)
        if source.node:
            field |= {
                "giver": source.giver,
                "names": source.names,
                "written": sources.typed(source.node.plain()),
            }
        if source.node and source.giver not in ("card", "nothing"):
            sources.span_of(source.node, files)
    except DeckError as failure:
        field["fixed"] = failure.diagnostics[0].message
    if value is None or field["written"] is None:
        field |= {
            "fixed": "this value has lists inside it",
            "value": None,
            "text": as_text(card.fields[name]),
        }
    color = None
    if isinstance(value, str) and name.endswith(("color", "colour")):
        color = named_color(value, deck.colors)
    return field | {
        "place": places.place(source.node.place if source and source.node else card.place),
        "overrides": name in card.origin.own and name in card.origin.defaults,
        "hex": color and color.hex,
    }


def _translation(name: str, language: str, text: FieldText) -> Json:
    return {
        "name": name + field_suffix(language),
        "value": text.translation,
        "written": text.translation,
        "giver": "translation",
        "names": (),
        "translates": {
            "field": name,
            "language": language,
            "isOutdated": text.is_outdated,
            "column": text.column,
        },
    }


def _giver(card: Card, name: str) -> str:
    return "card" if name in card.origin.own else "kind" if name in card.origin.defaults else "deck"


def _stands_at(problem: Diagnostic, card: Card) -> bool:
    return not problem.cards and problem.place is not None and problem.place in card.places.values()


def _art_window(proof: Proof, card: Card) -> Json | None:
    """The window and the whole picture, in shares of the card with its bleed."""
    face, view = proof.faces.get((card.id, "front")), card.format.extent(card.format.bleed)

    def shares(box: Box) -> tuple[float, ...]:
        x, y = (box.x - view.x) / view.width, (box.y - view.y) / view.height
        return x, y, box.width / view.width, box.height / view.height

    for slot, inset in face.insets() if face else ():
        if slot.clipped and slot.source == as_text(card.fields.get("art", "")):
            focus = {name: as_text(card.fields.get(name, "")) for name in _FOCUS_FIELDS}
            return {
                "window": shares(slot.matrix.box(slot.box)),
                "picture": shares(slot.matrix.box(inset.box)),
                **focus,
            }
    return None


def in_order(fields: Iterable[str]) -> list[str]:
    return sorted(
        dict.fromkeys(fields), key=lambda name: _ORDER.index(name) if name in _ORDER else len(_ORDER)
    )


def examples(deck: Deck) -> dict[str, Value]:
    """A value of each field, from the first card that has it."""
    return {
        name: value for card in reversed(deck.cards) for name, value in card.fields.items() if value != ""
    }


def control_for(field: str, example: Value | None) -> str:
    if isinstance(example, bool):
        return "switch"
    if isinstance(example, tuple | Mapping):
        return "list" if isinstance(example, tuple) else "pairs"
    if example is not None and _KNOWN.get(field) in ("list", "pairs", "switch"):
        return "text"
    if field in _KNOWN:
        return _KNOWN[field]
    if field.endswith(("color", "colour")):
        return "color"
    text = str(example or "")
    if text.lower().endswith(PICTURE_SUFFIXES):
        return "picture"
    return "text" if len(text) > _LONG_TEXT or "\n" in text else "line"
