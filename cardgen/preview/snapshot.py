"""One state of the deck as the page gets it: JSON, and the pictures that it names."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from functools import partial
from typing import Any

from cardgen.diagnostics import counted
from cardgen.model.deck import Card, Side, noun_for
from cardgen.model.geometry import CardFormat, Matrix, Point, paper_text, path_data
from cardgen.model.sheets import Sheet, sheet_count
from cardgen.model.values import as_text
from cardgen.pipeline.instructions import how_to_print
from cardgen.pipeline.live_deck import LiveDeck, PreviewState
from cardgen.pipeline.proof import Proof
from cardgen.preview.problems import Sources

Json = dict[str, Any]


class Snapshot:
    """A picture's key changes whenever its look does, so the browser keeps it and asks only for new ones."""

    def __init__(self, state: PreviewState, live_deck: LiveDeck) -> None:
        self.state, self._live_deck = state, live_deck
        self._sources = Sources(live_deck.folders)
        self._formats: dict[CardFormat, str] = {}
        self._keys: dict[tuple[str, Side], str] = {}
        #: Each draws a PNG of a given width.
        self.pictures: dict[str, Callable[[int], bytes]] = {}
        page = {
            "name": live_deck.source.name,
            "stale": state.stale,
            "whole": bool(state.proof and state.proof.deck.whole),
            "formats": {},
            **dict.fromkeys(("summary", "advice"), ""),
            "problems": [*map(self._sources.problem, state.diagnostics)],
            **dict.fromkeys(("cards", "kinds", "rules", "pages"), ()),
            **(self._deck(state.proof) if state.proof else {}),
        }
        self.json = json.dumps(page, separators=(",", ":"))
        self.revision = _digest(self.json + (_rules_text(state.proof) if state.proof else ""))

    def _deck(self, proof: Proof) -> Json:
        deck = proof.deck
        self._formats = {it: format_name(it) for it in dict.fromkeys(c.format for c in deck.cards)}
        sheets, sets = self.state.sheets, self.state.sets
        papers = dict.fromkeys(one.settings.paper for one in sets) or {deck.print.paper: None}
        size = f"{paper_text(next(iter(papers)))} " if len(papers) == 1 else ""
        paper = counted(sheet_count(sheets), f"{size}sheet")
        advice = {
            one.name: " ".join([*how_to_print(one.sheets, one.settings), one.applied.message]) for one in sets
        }
        return {
            "name": deck.name,
            "slug": deck.stem,
            "summary": counted(deck.copies, noun_for(deck.cards, deck.print.paper))
            + (f" on {paper}" if sheets else ""),
            "rulebook": deck.rulebook is not None,
            "kinds": deck.kinds,
            "formats": {
                **{
                    _paper_format(it, proof): {"width": it[0], "height": it[1]}
                    for it in (deck.print.paper, *papers)
                },
                **{name: format_json(format) for format, name in self._formats.items()},
            },
            "cards": [self._card(proof, card) for card in deck.cards],
            "rules": [
                {
                    "sentence": rule.sentence,
                    "passed": rule.passed,
                    "found": rule.found,
                    "recount": rule.recount and rule.recount.found,
                    "place": self._sources.place(rule.place),
                }
                for rule in proof.rules
            ],
            "pages": [self._page(proof, sheet) for sheet in sheets],
            "advice": " ".join(
                (f"{name.capitalize()}: " if len(sets) > 1 else "") + how for name, how in advice.items()
            ),
            "pdfs": advice,
        }

    def _card(self, proof: Proof, card: Card) -> Json:
        return {
            "id": card.id,
            "title": card.title,
            "kind": card.kind,
            "count": card.count,
            "format": self._formats[card.format],
            "place": self._sources.place(card.place),
            "template": card.template.text,
            "fields": [(name, as_text(value)) for name, value in card.fields.items()],
            "front": self._face(proof, card, "front"),
            "back": card.back and {"name": card.back.text, **self._face(proof, card, "back")},
        }

    def _face(self, proof: Proof, card: Card, side: Side) -> Json:
        if (face := proof.faces.get((card.id, side))) is None:
            return {"key": None}
        key = self._keys[card.id, side] = face.digest + self._formats[card.format]
        if key not in self.pictures:
            self.pictures[key] = partial(self._live_deck.face_picture, proof, face, card.format)
        return {"key": key, "kept": True} if (card.id, side) in self.state.kept else {"key": key}

    def _page(self, proof: Proof, sheet: Sheet) -> Json:
        # The marks follow from the settings and from where the cards lie.
        spots = tuple(spot.matrix for spot in sheet.placements)
        own = tuple(one.settings for one in self.state.sets)
        layout = hash((proof.deck.print, own, sheet.matrix, sheet.labels, len(sheet.marks), spots))
        key = _digest(f"{layout}{[self._keys.get((spot.card.id, spot.side)) for spot in sheet.placements]}")
        self.pictures[key] = partial(self._live_deck.sheet_picture, proof, sheet)
        cards = [spot.card for spot in sheet.placements if sheet.part or spot.side == sheet.side]
        return {
            "key": key,
            "sheet": sheet.number,
            "side": sheet.side,
            "cards": [card.id for card in cards],
            "contents": f"part {sheet.part}" if sheet.part else counted(len(cards), noun_for(cards)),
            "format": _paper_format(sheet.size, proof),
        }


def _paper_format(paper: Point, proof: Proof) -> str:
    """A kind may have paper of its own."""
    return "paper" if paper == proof.deck.print.paper else f"paper-{_digest(repr(paper))[:8]}"


def format_name(format: CardFormat) -> str:
    return _digest(repr(format))[:8]


def format_json(format: CardFormat) -> Json:
    """The outlines are in a unit square that holds the card with its bleed, as its picture does."""
    x, y, width, height = format.extent(format.bleed)
    into_square = Matrix.scale(1 / width, 1 / height) @ Matrix.move(-x, -y)
    outlines = {
        "cut": format.cut_line(),
        "trim": format.outline(),
        "bleed": format.outline(format.bleed),
        "safe": format.outline(-format.safe_margin),
    }
    paths = {name: path_data(into_square.outline(outline)) for name, outline in outlines.items()}
    return {"name": str(format), "width": width, "height": height, **paths}


def _rules_text(proof: Proof) -> str:
    """The odds are asked for apart, and can change with a rule whose line in the list stays the same."""
    return repr([case.body.plain() for rule in proof.deck.rules for case in rule.cases])


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:24]
