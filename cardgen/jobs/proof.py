"""Checking and drawing a deck: the steps that every job starts with."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import product
from typing import TYPE_CHECKING

from cardgen.checks import check_colors, check_rules
from cardgen.diagnostics import FORCIBLE, DeckError, Diagnostic, Place, has_errors, merged
from cardgen.export.images.rasterizer import Rasterizer, rasterize
from cardgen.export.pdf import Document, Painter
from cardgen.jobs import Progress, silent
from cardgen.model.deck import SIDES, Card, Deck, RuleResult, Side, without_ignored
from cardgen.model.drawing import Drawing, Faces
from cardgen.model.geometry import CardFormat
from cardgen.model.sheets import Sheet
from cardgen.preflight import FaceChecker, unused_fields
from cardgen.render import Renderer, shared_settings
from cardgen.storage.cache import Cache
from cardgen.storage.processes import workers

if TYPE_CHECKING:
    from cardgen.query.piles import Piles

#: Cards are drawn in batches. One batch is painted while the next is drawn.
_BATCH = 40


@dataclass(frozen=True)
class Proof:
    """A deck, checked and drawn. `faces` lacks those that an error left nothing of."""

    deck: Deck
    rules: tuple[RuleResult, ...]
    diagnostics: tuple[Diagnostic, ...]
    faces: Faces = field(repr=False)
    renderer: Renderer = field(repr=False)
    painter: Painter = field(repr=False)

    @property
    def piles(self) -> Piles:
        from cardgen.query.piles import fill_piles

        return fill_piles(self.deck)

    def with_problems(self, problems: Iterable[Diagnostic]) -> Proof:
        more = without_ignored(problems, self.deck)
        return replace(self, diagnostics=merged([*self.diagnostics, *more]))

    def require_printable(self, strict: bool = False, force: bool = False) -> None:
        """Raises DeckError with every diagnostic if one stops the job. `force` lets broken rules by."""
        if has_errors((item for item in self.diagnostics if not (force and item.code in FORCIBLE)), strict):
            raise DeckError(*self.diagnostics)

    def document(self, sheets: Iterable[Sheet] = (), title: str = "") -> Document:
        document = Document(self.painter, title or self.deck.name)
        for sheet in sheets:
            document.add_sheet(sheet, self.faces, self.renderer.label)
        return document

    def sample(self, face: Drawing, size: CardFormat, pixels: int) -> bytes:
        """The trimmed face as a square of RGB pixels, to take colours from."""
        document = self.document()
        document.add_drawing(face, size.extent())
        [image] = rasterize(document.finish(), [(pixels, pixels)])
        return image.tobytes()


class ProofCache:
    """Keeps what it has drawn, so that proofing an edited deck costs only the cards that changed."""

    def __init__(self) -> None:
        self._cache = Cache()
        self._settings: object = None

    def _tools(self, deck: Deck, low_ink: bool) -> tuple[Renderer, Painter, FaceChecker]:
        """Those of the last proof, unless a setting, a font or a template has changed."""

        def make() -> tuple[Renderer, Painter, FaceChecker]:
            painter = Painter()
            rasterizer = Rasterizer(painter)
            renderer = Renderer(deck, low_ink, self._cache, rasterizer.transparent)
            return renderer, painter, FaceChecker(rasterizer.canvases)

        if (settings := (shared_settings(deck), low_ink)) != self._settings:
            self._settings = settings
            self._cache.clear()
        self._cache.refresh()
        return self._cache.get("tools", make)

    def proof(self, deck: Deck, low_ink: bool = False, progress: Progress = silent) -> Proof:
        """Never raises for a fault of the deck's: all are in the proof's `diagnostics`."""
        renderer, painter, checker = self._tools(deck, low_ink)
        renderer.start(deck)
        # With cards missing, every count would be wrong, and each rule a false alarm.
        rules = check_rules(deck.as_written) if deck.whole else ()
        problems = list(deck.diagnostics)
        if deck.piles:
            from cardgen.query.piles import fill_piles

            problems += fill_piles(deck).diagnostics
        problems += (item for rule in rules for item in rule.diagnostics)
        problems += (*check_colors(deck.as_written), *renderer.fonts.problems)
        problems += deck.phrases.problems
        if deck.playtest:
            from cardgen.playtest.plan import read_plan

            problems += read_plan(deck.as_written).problems
        if deck.translation:
            from cardgen.jobs.translate import translation_problems

            problems += translation_problems(deck)
        with workers.kept():
            faces, drawn = _draw(deck, renderer, painter, progress)
        problems += (*drawn, *renderer.cover_problems())
        if deck.whole and not has_errors(drawn):
            problems += (
                *unused_fields(deck, renderer.fields_in_front, renderer.fields_shown, faces),
                *renderer.ink_notes(),
            )
        try:
            # A face with an error lacks a part or overflows, and would only raise false alarms.
            faulty = {card for item in drawn if item.severity == "error" for card in item.cards}
            sound = {key: face for key, face in faces.items() if key[0] not in faulty}
            problems += checker.inspect(deck, sound)
            painter.paint(face.frame for face in sound.values())  # Only this shows a filter's cost.
        except DeckError as failure:
            problems += (replace(it, place=it.place or Place(deck.source)) for it in failure.diagnostics)
        return Proof(deck, rules, (), faces, renderer, painter).with_problems(problems)

    def proof_of_card(self, deck: Deck, card: Card, with_checks: bool) -> Proof:
        """Only this card is drawn and checked, but the rules are those of the whole deck."""
        renderer, painter, checker = self._tools(deck, False)
        renderer.start(deck)
        alone = replace(deck, cards=(card,))
        faces, problems = _draw(alone, renderer, painter, silent)
        if with_checks and not has_errors(problems):
            problems += checker.inspect(alone, faces)
        rules = check_rules(deck.as_written) if with_checks and deck.whole else ()
        problems += (*deck.diagnostics, *(item for rule in rules for item in rule.diagnostics))
        return Proof(
            deck, rules, tuple(dict.fromkeys(without_ignored(problems, deck))), faces, renderer, painter
        )


def _draw(
    deck: Deck, renderer: Renderer, painter: Painter, progress: Progress
) -> tuple[Faces, list[Diagnostic]]:
    faces: dict[tuple[str, Side], Drawing] = {}
    problems: list[Diagnostic] = []
    step = progress("Drawing", len(deck.cards))
    for start in range(0, len(deck.cards), _BATCH):
        sides = list(product(deck.cards[start : start + _BATCH], SIDES))
        drawn = renderer.faces(sides)
        for (card, side), (face, found) in zip(sides, drawn, strict=True):
            problems += found
            if face:
                faces[card.id, side] = face
            if side == "front":
                step()
        if start + _BATCH < len(deck.cards):
            painter.begin(face for face, _ in drawn if face)
    return faces, renderer.with_room_hints(problems)
