"""A deck's cards to drawings. One Renderer serves one deck, and remembers what it has drawn."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import replace
from pathlib import Path

from cardgen import limits
from cardgen.access import read_bytes
from cardgen.colors import BLACK, Color
from cardgen.diagnostics import DeckError, Diagnostic, Place, choices_hint, has_errors, note, refusal
from cardgen.drawing import Drawing, Part, Picture, Run
from cardgen.geometry import CardFormat
from cardgen.model import SIDES, Card, Deck, Label, Ref, Side
from cardgen.render import advice, finished
from cardgen.render.compose import Composer, ParsedSvg
from cardgen.render.faces import Design, Drawn, FaceMaker, is_sound
from cardgen.render.findings import Finding
from cardgen.render.fonts import BOLD, FontBook
from cardgen.render.lifting import Source
from cardgen.render.markup import literal
from cardgen.render.memory import Files, Memo
from cardgen.render.pdf_faces import PdfFaces
from cardgen.render.pictures import Loaded, Pictures
from cardgen.render.placement import on_its_side
from cardgen.render.shared_backs import sharing_portrait_backs
from cardgen.render.svg_edges import Rasterize
from cardgen.render.template_names import LOW_INK
from cardgen.render.templates import Templates
from cardgen.render.text import TextSetter
from cardgen.render.typeset import line_parts, share_across, unwrapped
from cardgen.render.variables import CardFault
from cardgen.render.words import Measurer, Pen

_LABEL_FLOOR = 0.75


class Renderer:
    def __init__(self, deck: Deck, low_ink: bool = False, rasterize: Rasterize | None = None) -> None:
        """`rasterize` lets it look at the edge of a finished SVG, to make its bleed."""
        self.deck, self.low_ink = deck, low_ink
        self._sharing_backs: dict[str, str] | None = None
        # A font or a template shapes most faces, and a picture only a few.
        self._foundations, self._art = Files(), Files()
        self._by_card = Memo[Drawn](self._art, is_sound)
        self.fonts = FontBook(deck.folder, deck.fonts, deck.substitutes, self._foundations.watch)
        self.pictures = Pictures(deck.folder, deck.icons, self._compose_picture, self._art)
        self.measurer = Measurer(self.fonts, self.pictures.icon)
        self._templates = Templates(
            deck, low_ink, self.pictures, self.measurer.can_set, self._foundations.watch
        )
        self._composer = Composer(TextSetter(self.measurer), self._templates.origins)
        self._faces = FaceMaker(self.pictures, self._parse, self._art, rasterize)
        self._pdf_faces = PdfFaces(self._foundations)

    def fields_shown(self, card: Card) -> Set[str]:
        """The names that the templates of a card can read, once it has been drawn."""
        return {*self._templates.names(card.template), *self._templates.names(card.back)} - {LOW_INK}

    def fields_in_front(self, card: Card) -> Set[str]:
        return self._templates.names(card.template) - {LOW_INK}

    def ink_notes(self) -> Iterator[Diagnostic]:
        """For the cards on which `--low-ink` has no effect."""
        message, hint = "--low-ink does not change this front", "A template can test `deck.low_ink`."
        for card in self.deck.cards if self.low_ink else ():
            if LOW_INK not in self._templates.names(card.template):
                yield note("full-ink", Place(self.deck.source), message, hint).about(card.id)

    def adopt(self, deck: Deck, low_ink: bool = False) -> bool:
        """Carry on, if only cards and pictures were edited. False if the deck needs a new Renderer."""
        same = low_ink == self.low_ink and _setting(deck) == _setting(self.deck)
        if not same or has_errors(self.fonts.problems) or self._foundations.take_changed():
            return False
        self.deck, self._sharing_backs = deck, None
        if changed := self._art.take_changed():
            for memory in (self._by_card, self._faces, self.pictures):
                memory.forget(changed)
        return True

    def look_ahead(self, cards: Iterable[Card]) -> None:
        """Do for some cards together what is slow for each alone. `face` works without it."""
        drawn_in_svg = (card for card in cards if card.template.text.lower().endswith(".svg"))
        self._faces.look_ahead(self._design(card.template, card, "front", False) for card in drawn_in_svg)

    def face(self, card: Card, side: Side) -> tuple[Drawing | None, list[Diagnostic]]:
        """None for a card without a back, and where an error leaves nothing to show."""
        ref = card.template if side == "front" else card.back
        if ref is None:
            return None, []
        portrait_first = side == "back" and card.id in self.shared_backs()
        content = (card.id, card.kind, card.count, card.format, repr(card.fields))
        key = (ref.text, ref.finish, side, portrait_first, content)
        face, findings = self._by_card.get(key, lambda: self._draw(ref, card, side, portrait_first))
        return face, [finding.on(card) for finding in findings]

    def with_room_hints(self, problems: list[Diagnostic]) -> list[Diagnostic]:
        def fits(card: Card) -> bool:
            return all(it.code != advice.OVERFLOW for side in SIDES for it in self.face(card, side)[1])

        return advice.with_room_hints(problems, self.deck, fits)

    def cut_out(self, card: Card, side: Side = "front") -> Drawing:
        """The card as it lies on the table, for booklets and boxes. Raises DeckError."""
        face, problems = self.face(card, side)
        if face is None:
            raise (
                DeckError(*problems)
                if problems
                else refusal("missing-picture", None, f"the card `{card.id}` has no back", "Show its front.")
            )
        return finished.cut_out(face, card.format)

    def illustration(self, name: str, place: Place, base: Path) -> tuple[Picture, list[Diagnostic]]:
        """A picture by name, for a booklet, and its warnings. Raises DeckError.

        It, or an `<image>` in it, may be `card:ID` or `card:ID/back`.
        """

        def find(name: str, base: Path, color: Color) -> Loaded:
            if not name.startswith("card:"):
                return self.pictures.find(name, base, color)
            wanted, cards = (
                name.removeprefix("card:").removesuffix("/back"),
                {c.id: c for c in self.deck.cards},
            )
            if wanted not in cards:
                raise refusal(
                    "missing-picture", None, f"there is no card `{wanted}`", choices_hint(wanted, cards)
                )
            return self.cut_out(cards[wanted], "back" if name.endswith("/back") else "front"), ()

        try:
            if name.lower().endswith(".svg"):
                path = self.deck.folder.find(name, place, "picture", base)
                source = self.pictures.source(read_bytes(path, place, limits.PICTURE_BYTES), path)
                picture, findings = self._composer.compose(source, find)
            else:
                picture, findings = find(name, base, BLACK)  # type: ignore[assignment]
            _raise_errors(finding.diagnostic for finding in findings)
        except DeckError as failure:
            raise DeckError(
                *(replace(item, place=item.place or place) for item in failure.diagnostics)
            ) from None
        return picture, [finding.diagnostic for finding in findings]

    def drawing(
        self, svg: str, size: CardFormat, find: Callable[[str], Picture | None] = lambda _: None
    ) -> Drawing:
        """An SVG of cardgen's own making, set like a template. `find` supplies pictures. Raises DeckError."""

        def picture(name: str, base: Path, color: Color) -> Loaded:
            return (found, ()) if (found := find(name)) else self.pictures.find(name, base, color)

        source = Source(svg, self.deck.source, True, self.deck.colors)
        drawing, findings = self._composer.compose(source, picture, size)
        _raise_errors(finding.diagnostic for finding in findings)
        return drawing

    def label(self, label: Label) -> list[Part]:
        """A sheet's label, at the origin. What no font has is left out, and what has no room is cut."""
        text = " ".join(label.text.split())
        pen = Pen("Source Sans 3", label.size, BOLD if label.bold else 400, color=Color(0.15, 0.15, 0.15))
        room = label.room or math.inf
        while True:
            line = unwrapped(self.measurer.paragraphs([(literal(text), pen)], []), pen.size)[0]
            if line.width * _LABEL_FLOOR <= room or len(text) < 2:
                break
            text = text[: min(len(text) - 2, int(len(text) * room / line.width / _LABEL_FLOOR))] + "…"
        scale = min(1, room / (line.width or 1))
        across = share_across("center" if label.anchor == "middle" else label.anchor, False)
        parts = line_parts(line, -line.width * scale * across, 0, scale)
        return [part for part in parts if isinstance(part, Run)]

    def shared_backs(self) -> Mapping[str, str]:
        """By id, each landscape card that has the very back of a portrait card, and that card."""

        def filled_back(card: Card) -> str:
            try:
                return self._filled(card.back, card, "back") if card.back else ""
            except DeckError:  # It is told when that back is drawn.
                return ""

        if self._sharing_backs is None:
            self._sharing_backs = sharing_portrait_backs(self.deck.cards, filled_back)
        return self._sharing_backs

    def _filled(self, ref: Ref, card: Card, side: Side) -> str:
        path = self._templates.find(ref)
        return self._templates.fill(path, card, side) if path.suffix.lower() == ".svg" else ""

    def _design(self, ref: Ref, card: Card, side: Side, portrait_first: bool) -> Design:
        upright = replace(card, format=on_its_side(card.format)) if portrait_first else card
        path, text = self._templates.find(ref), self._filled(ref, upright, side)
        static = self._templates.is_static(path)
        return Design(path, text, static, card.format, ref.finish, side, portrait_first)

    def _draw(self, ref: Ref, card: Card, side: Side, portrait_first: bool) -> Drawn:
        try:
            design = self._design(ref, card, side, portrait_first)
            if ref.finish.part:
                return self._pdf_faces.face(design, ref, self.deck.cards)
            face, findings = self._faces.face(design)
            return face, (*findings, *advice.cropped_art(face, card, design.path))
        except CardFault as fault:
            return None, (fault.finding,)
        except DeckError as failure:
            return None, tuple(
                Finding(replace(item, place=item.place or ref.place)) for item in failure.diagnostics
            )

    def _parse(self, design: Design) -> ParsedSvg:
        source = Source(design.text, design.path, True, self.deck.colors, finished=design.static)
        return ParsedSvg(self._composer, source, self.pictures.find)

    def _compose_picture(self, source: Source) -> Loaded:
        return self._composer.compose(source, self.pictures.find)


def _raise_errors(diagnostics: Iterable[Diagnostic]) -> None:
    if errors := [item for item in diagnostics if item.severity == "error"]:
        raise DeckError(*errors)


def _setting(deck: Deck) -> object:
    """All of a deck that a face depends on, beside its own card."""
    icons = {name: ref.text for name, ref in deck.icons.items()}
    fields = {name for card in deck.cards for name in card.fields}
    designs = {ref.text for card in deck.cards for ref in (card.template, card.back) if ref}
    return (
        deck.name,
        deck.credit,
        deck.folder,
        deck.kinds,
        deck.colors,
        repr(deck.lists),
        deck.fonts,
        deck.substitutes,
        icons,
        fields,
        designs,
    )
