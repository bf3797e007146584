"""One side of one card as the Design view shows it: the real face, and the parts of its template."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from typing import Any

from cardgen import bundled
from cardgen.diagnostics import DeckError, Diagnostic, Place
from cardgen.editing import sources
from cardgen.editing.design import starters
from cardgen.editing.design.markup import LAYOUTS, Tag
from cardgen.editing.design.parts import FIELD_PARTS, NEW_PARTS
from cardgen.editing.design.template_text import BORDER, WORDS, TemplateText
from cardgen.editing.editor import Editor
from cardgen.editing.values import FOCUS_FIELDS
from cardgen.jobs.proof import Proof
from cardgen.model.colors import named_color
from cardgen.model.deck import SIDES, Card, Deck, Ref, Side
from cardgen.model.drawing import DrawnBox
from cardgen.model.geometry import CardFormat, path_data
from cardgen.model.values import Number, as_text, yes_or_no
from cardgen.web.editor import forms
from cardgen.web.http import Json
from cardgen.web.session import Session

_TEXTS = ("text", "tspan", "textPath", "flowPara")
#: What these hold is of no use on screen.
_UNLISTED = ("metadata", "title", "desc", "style", "sodipodi:namedview")
_SIZES = {
    "parts": {name: it[:2] for name, it in NEW_PARTS.items()},
    "fields": {name: it[:2] for name, it in FIELD_PARTS.items()},
}
_LONGEST_VALUE, _MOST_TROUBLED = 400, 3


def side_of(name: str) -> Side:
    return SIDES[SIDES.index(name)]


def template_of(editor: Editor, card: Card, side: Side) -> TemplateText | None:
    """None unless it is an SVG in the deck's own folder."""
    ref = card.design(side)
    if not ref or not ref.is_svg or ref.text in bundled.template_names():
        return None
    name = ref.text if ref.text.lower().endswith(".svg") else f"{ref.text}.svg"
    path = editor.deck().folder.find(name, ref.place, "template")
    return TemplateText(path, editor.bytes_of(path) or b"") if path.is_relative_to(editor.root) else None


def design_of(editor: Editor, session: Session, wanted: str) -> Json:
    """`wanted` is a side and an identity. Lengths are points, but a part's box is in its own units."""
    name, identity = wanted.split(" ", 1)
    side, card, deck = side_of(name), editor.card(identity).flat, editor.deck()
    proof, shown = session.live_deck.proof_of_card(
        deck, replace(card, back=None) if side == "front" else card
    )
    face, size, ref = proof.faces.get((card.id, side)), card.format, card.design(side)
    alike = [it for it in deck.cards if ref and (own := it.flat.design(side)) and own.text == ref.text]
    alike = alike or [card]
    try:
        text, why = template_of(editor, card, side), ""
    except DeckError as failure:
        text, why = None, failure.diagnostics[0].message
    problems = _problems(session, proof, card, text) if text else []
    return {
        "card": forms.looks_of(deck, editor.card(identity), session.sources(proof)),
        "side": side,
        "file": text and text.path.name,
        "why": why,
        "count": len(alike),
        "face": face and session.offer_face(proof, face, size),
        "view": size.extent(size.bleed),
        "trim": size.extent(),
        "safe": size.extent(-size.safe_margin),
        "outlines": [path_data(it) for it in (size.cut_line(), size.outline(-size.safe_margin))],
        "parts": list(_parts(text, session.live_deck.regions(proof, card, side), proof)) if text else [],
        "fields": list(_fields(deck, card, alike, text.fields if text else shown)),
        "hardest": _hardest(deck, alike, problems),
        "problems": [
            session.sources(proof).problem(it) | {"line": it.drawn_at.line if it.drawn_at else 0}
            for it in problems
        ],
        "colors": {name: color.hex for name in deck.colors if (color := named_color(name, deck.colors))},
        "sizes": _SIZES,
        "fonts": proof.renderer.fonts.own_families(),
    }


def starters_of(session: Session, deck: Deck, card: Card, side: Side) -> list[Json]:
    """Each with this card in it, at the size that it was drawn for."""
    choices, fields = [], dict(card.fields)
    if sources.is_finished_picture(card):
        fields["art"] = card.template.text
    if starters.is_labelled_by_kind(deck):
        fields["type"] = card.kind
    for name in starters.starters_for(card, side):
        size = CardFormat("circle", 180, 180, bleed=0) if name == "medal" else CardFormat(bleed=0)
        ref = Ref(f"{name}.svg", Place(bundled.STARTERS))
        sample = replace(card, template=ref, back=None, format=size, fields=fields)
        proof, _ = session.live_deck.proof_of_card(deck, sample, with_checks=False)
        face = proof.faces.get((card.id, "front"))
        choices.append(
            {
                "name": name,
                "isRound": name == "medal",
                "isNearest": name == starters.nearest(card, side),
                "key": face and session.offer_face(proof, face, size),
            }
        )
    return choices


def _problems(session: Session, proof: Proof, card: Card, text: TemplateText) -> list[Diagnostic]:
    """The card's own, and those of the other cards as soon as the whole deck has been drawn again."""
    is_current = session.snapshot and session.edits_shown == session.edits and not session.is_paused
    others = session.snapshot.state.diagnostics if session.snapshot and is_current else ()
    own = [it for it in proof.diagnostics if card.id in it.cards]
    kinds = {(it.code, it.drawn_at) for it in own}
    found = [*own, *(it for it in others if it.cards and (it.code, it.drawn_at) not in kinds)]
    return [
        it
        for it in found
        if it.severity != "note"
        and (
            any(at and at.file == text.path for at in (it.drawn_at, it.place))
            or (it.code == "no-bleed" and it in own)
        )
    ]


def _parts(text: TemplateText, regions: Sequence[DrawnBox], proof: Proof) -> Iterator[Json]:
    markup, boxes = text.markup, _boxes(text, regions, proof)
    unlisted: set[Tag | None] = set()
    for tag in markup.tags:
        if tag.name in _UNLISTED or tag.parent in unlisted or text.is_own_gradient(tag):
            unlisted.add(tag)
            continue
        names = [it for it, at in tag.properties.items() if at.value.end - at.value.start < _LONGEST_VALUE]
        if tag.name in _TEXTS and not tag.children:
            names.append(WORDS)
        if "border" in names:
            names += BORDER
        yield {
            "key": markup.keys[tag],
            "parent": tag.parent and markup.keys[tag.parent],
            "name": tag.name,
            "line": tag.line,
            "isRoot": tag is markup.root,
            "isWhole": markup.is_whole(tag),
            "isOnCard": markup.is_on_card(tag),
            "isShape": tag.name in LAYOUTS and not tag.children and "gap" not in tag.properties,
            "values": {name: text.value(tag, name) for name in names if name not in ("style", "border")},
            "branch": text.branch(tag) if markup.is_on_card(tag) else 0,
            "if": text.rule(tag, "if"),
            "for": text.rule(tag, "for"),
            "boxes": boxes[tag],
        }


def _boxes(text: TemplateText, regions: Sequence[DrawnBox], proof: Proof) -> Mapping[Tag, list[object]]:
    """An element is known by its line and its turn there, since Inkscape's stand-ins become several."""
    on_line, boxes = defaultdict[int, list[Tag]](list), defaultdict[Tag, list[object]](list)
    for tag in text.markup.tags:
        on_line[tag.line].append(tag)
    firsts = {it.place: it.number for it in proof.renderer.templates.origins[::-1]}
    for (place, number), box, matrix in dict.fromkeys(regions):
        if place.file == text.path and (tags := on_line[place.line]):
            boxes[tags[min((number or 0) - (firsts.get(place) or 0), len(tags) - 1)]].append((box, matrix))
    return boxes


def _fields(deck: Deck, shown_card: Card, cards: Sequence[Card], shown: Set[str]) -> Iterator[Json]:
    """`holds` says that a condition must ask whether it is true, and not whether it is there.

    `example` is the identity of a card that has a value for it.
    """
    given = forms.examples(replace(deck, cards=tuple(cards)))
    for name in forms.in_order(["title", *given, *sorted(shown)]):
        if name.isidentifier() and name not in FOCUS_FIELDS:
            having = [card for card in cards if card.fields.get(name, "") != ""]
            values = [card.fields[name] for card in having]
            kind = _kind_of(name, forms.control_for(name, given.get(name)), values)
            holds = kind in ("switch", "list", "pairs")
            yield {
                "name": name,
                "kind": kind,
                "holds": holds,
                "isShown": name in shown,
                "example": deck.identities.get(having[0].id) if having else None,
                "isOnThisCard": shown_card.fields.get(name, "") != "",
            }


def _kind_of(name: str, control: str, values: Sequence[Any]) -> str:
    texts = list(map(as_text, values))
    if name in ("title", "name"):
        return "title"
    if any(isinstance(it, tuple | Mapping) for it in values):
        return "pairs" if all(isinstance(it, Mapping) for it in values) else "list"
    if any(isinstance(it, Number) for it in values) and all(len(it) < 4 for it in texts):
        return "number"
    if values and all(yes_or_no(it) is not None for it in texts):
        return "switch"
    return "number" if name in ("cost", "power") and not values else {"number": "line"}.get(control, control)


def _hardest(deck: Deck, cards: Sequence[Card], problems: Sequence[Diagnostic]) -> list[Json]:
    def length(card: Card) -> int:
        return sum(len(as_text(value)) for name, value in card.fields.items() if name not in ("title", "art"))

    def highest(card: Card) -> float:
        return max((it for it in card.fields.values() if isinstance(it, int | float)), default=0)

    picked = [
        ("Longest text", max(cards, key=length).id),
        ("Longest title", max(cards, key=lambda card: len(card.title)).id),
        (
            "Emptiest",
            min(cards, key=lambda card: (sum(it != "" for it in card.fields.values()), length(card))).id,
        ),
    ]
    if highest(top := max(cards, key=highest)) > 1:
        picked.append(("Highest number", top.id))
    troubled = dict.fromkeys(it.cards[0] for it in problems)
    picked += [("Has a problem", it) for it in troubled if it not in dict(picked).values()][:_MOST_TROUBLED]
    reasons = defaultdict[str, list[str]](list)
    for reason, name in picked:
        reasons[name].append(reason)
    return [{"id": deck.identities[it], "why": why} for it, why in reasons.items() if it in deck.identities]
