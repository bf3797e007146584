"""A card as the editor's form shows it, and all cards as its table does."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from cardgen.diagnostics import BROKEN, DeckError, Diagnostic, Place
from cardgen.editing import settings, sources, translations
from cardgen.editing.editor import Editor
from cardgen.editing.sources import FieldSource, OpenFiles
from cardgen.editing.values import FOCUS_FIELDS
from cardgen.jobs.proof import Proof
from cardgen.jobs.translate import FieldText
from cardgen.model.colors import named_color
from cardgen.model.deck import SIDES, Card, Deck
from cardgen.model.geometry import Box
from cardgen.model.language import field_suffix
from cardgen.model.values import PICTURE_SUFFIXES, Number, Value, as_text
from cardgen.web.http import Json
from cardgen.web.session import Session
from cardgen.web.viewer.snapshot import Sources, format_json, format_name, title_on_page

_DESIGN_KEYS = ("template", "back", "card")
_ORDER = (
    *("title", "name", "count", "question", "answer", "text", "abilities", "flavor", "art"),
    *("cost", "power", "type", "color", "stats"),
)
#: The fields of the built-in templates that are not one line of text.
_KNOWN = {
    "faces": "list",
    **dict.fromkeys(("text", "flavor", "question", "answer"), "text"),
    **dict.fromkeys(("instant", "reminders"), "switch"),
    **{"count": "count", "art": "picture", "abilities": "list", "stats": "pairs"},
}
_LONG_TEXT = 40


def card_form(editor: Editor, session: Session, identity: str) -> Json:
    """The card is drawn for it, alone, which is far quicker than waiting for the whole deck."""
    card, deck, files = editor.card(identity), editor.deck(), editor.files()
    in_view, drawn, texts = translations.with_one_translated(editor, card, session.live_deck.language)
    proof, shown = session.live_deck.proof_of_card(in_view, drawn)
    places, given = session.sources(proof), examples(deck)
    if any(card.design(side) and (card.id, side) not in proof.faces for side in SIDES):
        # A template that stops does not say what it reads, but the cards of the kind do.
        shown = {*shown, *(name for it in deck.cards if it.kind == card.kind for name in it.fields)}
    names = in_order(["count", *card.fields, *sorted(shown)])
    names = _without_repeats([name for name in names if name not in FOCUS_FIELDS], card)
    of_rules = {item for rule in proof.rules for item in rule.diagnostics if item.code == BROKEN}
    problems = [item for item in proof.diagnostics if card.id in item.cards or _stands_at(item, card)]
    problems = [item for item in problems if item not in of_rules]

    def with_problems(field: Json, name: str, place: Place | None) -> Json:
        own = [item for item in problems if place and item.place == place]
        problems[:] = [item for item in problems if item not in own]
        control = control_for(name, card.fields.get(name, given.get(name)) if name != "count" else None)
        return field | {"control": control, "problems": [*map(places.problem, own)]}

    fields = []
    for name in names:
        fields.append(with_problems(_field(deck, card, name, files, places), name, card.places.get(name)))
        if name in texts:
            translation = _translation(deck, name, in_view.language, texts[name])
            fields.append(with_problems(translation, name, drawn.places.get(name)))
    faces = (proof.faces.get((card.id, side)) for side in SIDES if card.design(side))
    return {
        **looks_of(deck, card, places),
        "together": sum(it.place == card.place for it in deck.cards),
        "inKind": sum(it.kind == card.kind for it in deck.cards),
        "isKind": card.origin.is_kind,
        "isTable": bool(card.origin.headers),
        "isInFolder": sources.is_picture(card),
        "format": {"key": format_name(card.format), **format_json(card.format)},
        "faces": [face and session.offer_face(proof, face, card.format) for face in faces],
        "fields": fields,
        "art": _art_window(proof, card) if set(FOCUS_FIELDS) <= shown else None,
        "colors": {name: color.hex for name in deck.colors if (color := named_color(name, deck.colors))},
        "problems": [*map(places.problem, problems)],
    }


def table(editor: Editor, session: Session, kind: str) -> Json:
    """The cards of one `kind`, or all. `written` has the values that have `$names`, by their columns."""
    deck, places = editor.deck(), Sources(session.live_deck.folders)
    cards = [card for card in deck.cards if card.kind == kind] or deck.cards
    given, names = examples(deck), _columns(cards)

    def row(card: Card) -> Json:
        own = card.origin.defaults if card.origin.is_kind else card.origin.own
        return {
            **_about(deck, card, places),
            "values": [sources.value_of(card, name) for name in names],
            "written": {
                at: sources.written_value(card, it)
                for at, it in enumerate(names)
                if sources.has_names(card, it)
            },
            "inherited": [
                at for at, name in enumerate(names) if sources.column_behind(card, name) not in own
            ],
        }

    columns = [{"name": name, "control": control_for(name, given.get(name))} for name in names]
    return {"columns": columns, "rows": list(map(row, cards))}


def _columns(cards: Sequence[Card]) -> list[str]:
    """In the order of their table, if they have one, so that its rows can be pasted."""
    layouts = {card.origin.table.file: card.origin.table for card in cards if card.origin.table}
    # Two fields may be read from one column.
    in_files = ({at: name for name, at in reversed(list(it.columns.items()))} for it in layouts.values())
    in_file = [columns[at] for columns in in_files for at in sorted(columns) if columns[at]]
    others = in_order(["title", "count", "text", *(name for card in cards for name in card.fields)])
    return _without_repeats(list(dict.fromkeys([*in_file, *others])), cards[0]) if cards else others


def _without_repeats(names: list[str], card: Card) -> list[str]:
    """A field that only passes a column on gives way to that column, if it is there itself."""
    behind = {name: sources.column_behind(card, name) for name in names}
    return list(dict.fromkeys(behind[name] if behind[name] in names else name for name in names))


def _about(deck: Deck, card: Card, places: Sources) -> Json:
    return {
        "id": deck.identities[card.id],
        "fileId": card.id,
        "title": title_on_page(card),
        "kind": card.kind,
        "place": places.place(card.place),
        "fixed": sources.why_fixed(card),
        "inLoop": sources.is_in_loop(card),
    }


def looks_of(deck: Deck, card: Card, places: Sources) -> Json:
    """Its template, back and size, and which other cards a new one could be for."""
    pictures = [deck.identities[it.id] for it in deck.cards if sources.is_finished_picture(it)]
    return _about(deck, card, places) | {
        "isKindDeclared": settings.node_at(deck, ["kinds", card.kind]) is not None,
        "isFolded": bool(card.net),
        "isGenerated": card.origin.is_generated,
        "finishedPictures": pictures if sources.is_finished_picture(card) else [],
        "looks": {name: sources.value_of(card, name) for name in _DESIGN_KEYS},
        "lookGivers": {name: _giver(card, name) for name in _DESIGN_KEYS},
    }


def _field(deck: Deck, card: Card, name: str, files: OpenFiles, places: Sources) -> Json:
    """`value` is what to edit. Where it `hasNames`, `filled` is what they give."""
    value, filled = sources.written_value(card, name), sources.value_of(card, name)
    source, fixed = FieldSource("nothing"), "this value has lists inside it" if value is None else ""
    try:
        source = sources.source_of(card, sources.column_behind(card, name), files)
    except DeckError as failure:
        fixed = failure.diagnostics[0].message
    color = (
        named_color(filled, deck.colors)
        if isinstance(filled, str) and name.endswith(("color", "colour"))
        else None
    )
    return {
        "name": name,
        "value": as_text(card.fields[name]) if value is None else value,
        "filled": filled,
        "hasNames": sources.has_names(card, name),
        "giver": source.giver,
        "fixed": fixed,
        "place": places.place(source.node.place if source.node else card.place),
        "overrides": name in card.origin.own and name in card.origin.defaults,
        "hex": color and color.hex,
    }


def _translation(deck: Deck, name: str, language: str, text: FieldText) -> Json:
    """One in a column is a field like any other. One in the catalogue is for all the cards with that text."""
    written = (card.origin.typed.get(name) or card.origin.turn.get(name) for card in deck.cards)
    alike = sum(1 for node in written if node and str(node.value).strip() == text.phrase.text)
    return {
        "name": text.column or name + field_suffix(language),
        "value": text.translation,
        "hasNames": True,
        "giver": "translation",
        "translates": {"field": name, "language": language, "isOutdated": text.is_outdated},
        "sharedBy": 1 if text.column else alike,
        "phrase": None if text.column else text.phrase._asdict(),
    }


def _giver(card: Card, name: str) -> str:
    if name in card.origin.own:
        return "card"
    return "kind" if name in card.origin.defaults else "deck"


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
            focus = {name: as_text(card.fields.get(name, "")) for name in FOCUS_FIELDS}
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
    """The longest value of each field."""
    found: dict[str, Value] = {}
    for card in deck.cards:
        for name, value in card.fields.items():
            if value != "" and (name not in found or len(str(value)) > len(str(found[name]))):
                found[name] = value
    return found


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
    if isinstance(example, Number):
        return "number"
    text = str(example or "")
    if text.lower().endswith(PICTURE_SUFFIXES):
        return "picture"
    return "text" if len(text) > _LONG_TEXT or "\n" in text else "line"
