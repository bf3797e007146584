"""One state of the deck as the page gets it: JSON, its problems, and the pictures that it names."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path, PurePosixPath

from cardgen.diagnostics import Diagnostic, Place, counted
from cardgen.impose.instructions import how_to_print
from cardgen.jobs.proof import Proof
from cardgen.loader import source_lines
from cardgen.model.deck import Card, Side, noun_for
from cardgen.model.geometry import CardFormat, Matrix, Point, paper_text, path_data
from cardgen.model.sheets import Sheet, sheet_count
from cardgen.model.values import as_text, is_picture
from cardgen.web.http import Json, cache_key
from cardgen.web.live_deck import LiveDeck, PreviewState

#: How many characters of a line are shown on either side of the fault.
_REACH = 70
_MOST_PLACES = 30
_WORD = re.compile(r"\w{1,30}|.?", re.DOTALL)


class Snapshot:
    """A picture's key changes whenever its look does, so the browser keeps it and asks only for new ones.

    The page knows a card by its identity, which is its `id` there.
    """

    def __init__(self, state: PreviewState, live_deck: LiveDeck, sources: Sources) -> None:
        self.state, self._live_deck, self._sources = state, live_deck, sources
        self._formats: dict[CardFormat, str] = {}
        self._keys: dict[tuple[str, Side], str] = {}
        #: Each draws a PNG of a given width.
        self.pictures: dict[str, Callable[[int], bytes]] = {}
        page = {
            "name": live_deck.reader.source.name,
            "stale": state.stale,
            "whole": bool(state.proof and state.proof.deck.whole),
            "formats": {},
            **dict.fromkeys(("summary", "advice"), ""),
            "problems": [*map(self._sources.problem, state.diagnostics)],
            **dict.fromkeys(("cards", "kinds", "piles", "rules", "pages"), ()),
            **(self._deck(state.proof) if state.proof else {}),
        }
        self.json = json.dumps(page, separators=(",", ":"))
        self.revision = cache_key(self.json + (_rules_text(state.proof) if state.proof else ""))

    def _deck(self, proof: Proof) -> Json:
        deck = proof.deck
        sizes = [*(card.format for card in deck.cards), *(card.net.side for card in deck.cards if card.net)]
        self._formats = {it: format_name(it) for it in dict.fromkeys(sizes)}
        sheets, sets = self.state.sheets, self.state.sets
        papers = dict.fromkeys(one.settings.paper for one in sets) or {deck.print.paper: None}
        size = f"{paper_text(next(iter(papers)))} " if len(papers) == 1 else ""
        paper = counted(sheet_count(sheets), f"{size}sheet")
        advice = {
            one.name: self._sources.worded(
                " ".join([*how_to_print(one.sheets, one.settings), one.correction])
            )
            for one in sets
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
            "piles": [
                {"name": pile.name, "copies": [(deck.identities[it], n) for it, n in pile.copies.items()]}
                for pile in proof.piles.named
            ],
            "rules": [
                {
                    "sentence": rule.sentence,
                    "passed": rule.passed,
                    "found": rule.found,
                    "place": self._sources.place(rule.place),
                }
                for rule in proof.rules
            ],
            "pages": [self._page(proof, sheet) for sheet in sheets],
            "advice": " ".join(
                (f"{name.capitalize()}: " if len(sets) > 1 else "") + how for name, how in advice.items()
            ),
            "language": deck.language,
            "pdfs": advice,
        }

    def _card(self, proof: Proof, card: Card) -> Json:
        return {
            "id": proof.deck.identities[card.id],
            "fileId": card.id,
            "title": title_on_page(card),
            "kind": card.kind,
            "count": card.count,
            "isGenerated": card.origin.is_generated,
            "format": self._formats[card.format],
            "place": self._sources.place(card.place),
            "template": card.template.text,
            "fields": [(name, as_text(value)) for name, value in card.fields.items()],
            "front": self._face(proof, card, "front"),
            "back": card.back and {"name": card.back.text, **self._face(proof, card, "back")},
            **({"isFolded": True, "die": self._die(proof, card)} if card.net else {}),
        }

    def _die(self, proof: Proof, card: Card) -> Json | None:
        if not (card.net and card.net.piece == "die" and (whole := proof.faces.get((card.id, "front")))):
            return None
        name, faces = self._formats[card.net.side], []
        for side, face in zip(card.sides(), whole.sides, strict=True):
            self.pictures[face.digest + name] = partial(
                self._live_deck.face_picture, proof, face, side.format
            )
            shown = " ".join(as_text(side.fields.get(it, "")) for it in ("title", "value", "art")).strip(
                "{} "
            )
            faces.append({"key": face.digest + name, "label": shown or "a blank"})
        return {"format": name, "faces": faces}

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
        key = cache_key(f"{layout}{[self._keys.get((spot.card.id, spot.side)) for spot in sheet.placements]}")
        self.pictures[key] = partial(self._live_deck.sheet_picture, proof, sheet)
        cards = [spot.card for spot in sheet.placements if sheet.part or spot.side == sheet.side]
        return {
            "key": key,
            "sheet": sheet.number,
            "side": sheet.side,
            "cards": [proof.deck.identities[card.id] for card in cards],
            "contents": f"part {sheet.part}" if sheet.part else counted(len(cards), noun_for(cards)),
            "format": _paper_format(sheet.size, proof),
        }


def _paper_format(paper: Point, proof: Proof) -> str:
    """A kind may have paper of its own."""
    return "paper" if paper == proof.deck.print.paper else f"paper-{cache_key(repr(paper))[:8]}"


def format_name(format: CardFormat) -> str:
    return cache_key(repr(format))[:8]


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


class Sources:
    """The deck's files as they are at one moment. Nothing is quoted from outside its folders."""

    def __init__(self, folders: Sequence[Path], proof: Proof | None = None) -> None:
        self._folders, self._identities = folders, proof.deck.identities if proof else {}
        self._names: dict[Path, str] = {}
        self._lines: dict[Path, list[str]] = {}

    def worded(self, text: str) -> str:
        """Advice, as this page words it."""
        return text

    def problem(self, item: Diagnostic) -> Json:
        return {
            "code": item.code,
            "severity": item.severity,
            "message": item.message,
            "hint": item.hint,
            "cards": [self._identities.get(card, card) for card in item.cards],
            "place": self.place(item.place) if item.place else "",
            "excerpt": self._excerpt(item.place) if item.place else None,
            "related": [
                *item.rows,
                *((self.place(at), text) for at, text in item.other_places[:_MOST_PLACES]),
            ],
            "choices": [
                {"label": it.label, "settings": it.settings, "text": it.line or it.flags}
                for it in item.choices
            ],
        }

    def place(self, place: Place) -> str:
        """`cards.csv:12`, from the deck's folder."""
        if (name := self._names.get(file := place.file)) is None:
            inside = file.is_relative_to(self._folders[0]) and file != self._folders[0]
            name = self._names[file] = file.relative_to(self._folders[0]).as_posix() if inside else file.name
        spot = f"{name}:{place.line}" if place.line else name
        return f"{spot} (sheet {place.sheet})" if place.sheet else spot

    def _excerpt(self, place: Place) -> Json | None:
        """The line, cut in three: before the fault, its first word, and after."""
        text = place.excerpt or "".join(self._read(place)[place.line - 1 : place.line]).rstrip()
        if not text.strip():
            return None
        at = max(0, place.column - 1) if not place.excerpt else 0
        end = at + len(_WORD.findall(text[at:])[0]) if place.column and not place.excerpt else at
        start, stop = max(0, at - _REACH), max(end + _REACH, 2 * _REACH)
        before = ("…" if start > 0 else "") + text[start:at].lstrip()
        after = text[end:stop] + ("…" if len(text) > stop else "")
        return {"line": place.line, "parts": (before, text[at:end], after)}

    def _read(self, place: Place) -> list[str]:
        file = place.file
        if not place.line or not any(file.is_relative_to(folder) for folder in self._folders):
            return []
        if file not in self._lines:
            self._lines[file] = source_lines(file)
        return self._lines[file]


#: What tells of a deck's problems. The editor's adds their cures.
SourcesOf = Callable[[LiveDeck, Proof | None], Sources]


def plain_sources(live_deck: LiveDeck, proof: Proof | None) -> Sources:
    return Sources(live_deck.folders, proof)


def title_on_page(card: Card) -> str:
    """A card that is only a picture goes by that picture's name, which says more than its id."""
    art = as_text(card.fields.get("art", ""))
    return PurePosixPath(art).stem.strip("{}") if card.title == card.id and is_picture(art) else card.title
