"""A deck's cards to drawings. One Renderer serves one deck, and remembers what it has drawn."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, choices_hint, note, refusal
from cardgen.model.colors import BLACK, Color
from cardgen.model.deck import FACES, SIDES, Card, Deck, Ref, Side
from cardgen.model.drawing import Drawing, DrawnBox, Part, Picture
from cardgen.model.findings import Finding
from cardgen.model.geometry import CardFormat
from cardgen.model.sheets import Label
from cardgen.model.values import QR, as_json, as_key, as_text, yes_or_no
from cardgen.render import hints
from cardgen.render.compose import Composer
from cardgen.render.faces import FaceMaker, FaceSource
from cardgen.render.lettering.keywords import CardKeywords
from cardgen.render.nets import net_svg
from cardgen.render.parsing import SvgSource
from cardgen.render.pictures import finished
from cardgen.render.pictures.finished import Rasterize
from cardgen.render.pictures.fitting import sharing_portrait_backs
from cardgen.render.pictures.loading import Loaded, Pictures
from cardgen.render.pictures.pdf_faces import PdfFaces
from cardgen.storage.cache import Cache
from cardgen.storage.deck_folder import read_bytes
from cardgen.template.filled import Filled
from cardgen.template.filling import Templates
from cardgen.template.names import LOW_INK
from cardgen.template.variables import CardError
from cardgen.text.fonts import FontBook
from cardgen.text.keywords import NAMING_FIELDS, keywords_of
from cardgen.text.lines import set_label
from cardgen.text.measure import Measurer

#: There is no drawing for a card without a back, and where an error leaves nothing to show.
Face = tuple[Drawing | None, list[Diagnostic]]


class Renderer:
    def __init__(self, deck: Deck, low_ink: bool, cache: Cache, rasterize: Rasterize) -> None:
        """`rasterize` lets it look at the edge of a finished SVG, to make its bleed."""
        self.low_ink, self.cache = low_ink, cache
        self.fonts = FontBook(deck.folder, deck.fonts, deck.substitutes, cache)
        self.pictures = Pictures(deck.folder, deck.icons, self._compose_picture, cache)
        self.measurer = Measurer(self.fonts, self.pictures.icon, deck.language)
        self.templates = Templates(deck, low_ink, self.pictures, self.measurer.can_set, cache)
        self._keywords = keywords_of(deck)
        keywords = CardKeywords(self._keywords, True, frozenset()) if deck.keywords else None
        self._composer = Composer(
            self.measurer, cache, self.templates.origins, self.templates.ids, deck.language, keywords
        )
        self._faces = FaceMaker(self._composer, self.pictures.find, deck.colors, rasterize)
        self.pdf_faces = PdfFaces(cache)
        self.start(deck)

    def start(self, deck: Deck) -> None:
        """Go on to a deck with the same `shared_settings`, whose cards may have been edited."""
        self.deck = deck
        self._sharing_backs: dict[str, str] | None = None
        #: For each template, the fields that it has been able to show on this deck's cards.
        self._shown: dict[str, set[str]] = {}
        self.templates.start(deck)

    def fields_shown(self, card: Card) -> Set[str]:
        """The names that the templates of a card can read, once it has been drawn."""
        of_keywords = ["reminders"] if self.deck.keywords else []
        is_standee = card.net and card.net.piece == "standee"
        on_back = {f"back_{it}" for it in self._names(card.template) & {"art", "title"}} if is_standee else ()
        shown = {*self.fields_in_front(card), *self._names(card.back or card.reverse), *on_back, *of_keywords}
        return shown - {LOW_INK}

    def fields_in_front(self, card: Card) -> Set[str]:
        is_die = card.net and card.net.piece == "die"
        return (self._names(card.template) | ({FACES} if is_die else set())) - {LOW_INK}

    def _names(self, ref: Ref | None) -> Set[str]:
        return self._shown.get(ref.text, set()) if ref else set()

    def ink_notes(self) -> Iterator[Diagnostic]:
        """For the cards on which `--low-ink` has no effect."""
        message = "--low-ink does not change this front"
        hint = "A finished picture would fade with its words."
        for card in self.deck.cards if self.low_ink else ():
            if not card.template.is_svg:
                yield note("full-ink", Place(self.deck.source), message, hint).about(card.id)

    def cover_problems(self) -> Sequence[Diagnostic]:
        try:
            cover = self.deck.cover
            return self.illustration(cover.text, cover.place, self.deck.folder.root)[1] if cover else ()
        except DeckError as failure:
            return failure.diagnostics

    def faces(self, sides: Sequence[tuple[Card, Side]]) -> list[Face]:
        """Each step is taken for all of them before the next, which is quicker than face by face."""
        designs = [self._design_or_fault(card, side) for card, side in sides]
        sound = [it for it in designs if isinstance(it, FaceSource) and not it.finish.part]
        self.pictures.look_ahead((name, it.path) for it in sound for name in it.filled.links())
        self._faces.look_ahead(sound)
        return [self._draw(card, side, it) for (card, side), it in zip(sides, designs, strict=True)]

    def in_full_ink(self, card: Card, side: Side) -> Drawing | None:
        """The face as a record of format 1 knows it, if it has lost its ink by cardgen's doing."""
        design = self._design_or_fault(card, side)
        if isinstance(design, FaceSource) and design.thins_ink:
            return self._faces.face(design._replace(thins_ink=False))[0]
        return None

    def regions(self, card: Card, side: Side) -> list[DrawnBox]:
        """Where the elements of its template lie. There are none if that cannot be drawn."""
        design = self._design_or_fault(card, side)
        with suppress(DeckError):
            return self._faces.regions(design) if isinstance(design, FaceSource) and design.is_svg else []
        return []

    def face(self, card: Card, side: Side) -> Face:
        return self._draw(card, side, self._design_or_fault(card, side))

    def with_room_hints(self, problems: list[Diagnostic]) -> list[Diagnostic]:
        def fits(card: Card) -> bool:
            return all(it.code != hints.OVERFLOW for side in SIDES for it in self.face(card, side)[1])

        return hints.with_room_hints(problems, self.deck, fits)

    def cut_out(self, card: Card, side: Side = "front") -> Drawing:
        """The card as it lies on the table, for booklets and boxes. Raises DeckError."""
        if card.net:
            card, side = card.sides()[SIDES.index(side)], "front"
        face, problems = self.face(card, side)
        if face is None and problems:
            raise DeckError(*problems)
        if face is None:
            raise refusal("missing-picture", None, f"the card `{card.id}` has no back", "Show its front.")
        return finished.cut_out(face, card.format)

    def illustration(self, name: str, place: Place, base: Path) -> tuple[Picture, list[Diagnostic]]:
        """A picture by name, for a booklet, and its warnings. Raises DeckError.

        It, or an `<image>` in it, may be `card:ID` or `card:ID/back`.
        """

        def find(name: str, base: Path, color: Color) -> Loaded:
            if not name.startswith("card:"):
                return self.pictures.find(name, base, color)
            wanted = name.removeprefix("card:").removesuffix("/back")
            cards = {card.id: card for card in self.deck.cards}
            if wanted not in cards and not self.deck.whole:
                raise DeckError  # The card may have failed to load, which was reported already.
            if wanted not in cards:
                raise refusal(
                    "missing-picture", None, f"there is no card `{wanted}`", choices_hint(wanted, cards)
                )
            return self.cut_out(cards[wanted], "back" if name.endswith("/back") else "front"), ()

        try:
            if name.lower().endswith(".svg") and not name.startswith(QR):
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

        source = SvgSource(svg, self.deck.source, True, self.deck.colors)
        drawing, findings = self._composer.compose(source, picture, size)
        _raise_errors(finding.diagnostic for finding in findings)
        return drawing

    def label(self, label: Label) -> list[Part]:
        return set_label(self.measurer, label)

    def shared_backs(self) -> Mapping[str, str]:
        """By id, each landscape card that has the very back of a portrait card, and that card."""

        def filled_back(card: Card) -> Filled:
            try:
                return self._design(card.back, card, "back", False).filled if card.back else Filled("")
            except DeckError:  # It is told when that back is drawn.
                return Filled("")

        if self._sharing_backs is None:
            self._sharing_backs = sharing_portrait_backs(self.deck.cards, filled_back)
        return self._sharing_backs

    def _design_or_fault(self, card: Card, side: Side) -> FaceSource | DeckError | None:
        if (ref := card.design(side)) is None or card.net:
            return None
        try:
            return self._design(ref, card, side, side == "back" and card.id in self.shared_backs())
        except DeckError as failure:
            return failure

    def _design(self, ref: Ref, card: Card, side: Side, portrait_first: bool) -> FaceSource:
        upright = replace(card, format=card.format.turned()) if portrait_first else card
        path, filled, thins_ink = self.templates.find(ref), Filled(""), False
        if ref.text.startswith(QR):
            upright = replace(upright, fields={"art": ref.text}, untranslated={})
        if path.suffix.lower() == ".svg":
            filled, fields = self.templates.fill(path, upright, side)
            self._shown.setdefault(ref.text, set()).update(fields)
            thins_ink = self.low_ink and LOW_INK not in fields
        static = self.templates.is_static(path)
        keywords = None if static else self._keywords_of(card)
        return FaceSource(
            path, filled, static, card.format, ref.finish, side, portrait_first, keywords, thins_ink
        )

    def _keywords_of(self, card: Card) -> CardKeywords | None:
        if not self.deck.keywords:
            return None
        reminders = yes_or_no(as_text({**card.fields, **card.untranslated}.get("reminders", ""))) is not False
        names = (card.kind_label, *(as_text(card.fields.get(name, "")) for name in NAMING_FIELDS))
        return CardKeywords(self._keywords, reminders, frozenset(filter(self._keywords.find, names)))

    def _draw(self, card: Card, side: Side, design: FaceSource | DeckError | None) -> Face:
        if card.net and side == "front":
            return self._unfolded(card)
        if design is None or (ref := card.design(side)) is None:
            return None, []
        try:
            if isinstance(design, DeckError):
                raise design
            if ref.finish.part:
                face, findings = self.pdf_faces.face(design, ref, self.deck.cards)
            else:
                face, findings = self._faces.face(design)
                findings += tuple(hints.cropped_art(face, card, design.path))
        except CardError as fault:
            face, findings = None, fault.findings
        except DeckError as failure:
            face = None
            findings = tuple(Finding(replace(it, place=it.place or ref.place)) for it in failure.diagnostics)
        return face, [finding.on(card) for finding in findings]

    def _unfolded(self, card: Card) -> Face:
        assert card.net
        drawn = [self.face(it, "front") for it in card.sides()]
        sides = tuple(it for it, _ in drawn if it)
        problems = list(dict.fromkeys(it for _, found in drawn for it in found))
        if len(sides) < len(drawn):
            return None, problems
        svg = net_svg(card.net, sides, as_text(card.fields.get("title", "")) or card.kind_label)

        def draw() -> Drawing:
            flat = CardFormat("rectangle", card.format.width, card.format.height, card.format.bleed)
            return replace(self.drawing(svg, flat, {it.digest: it for it in sides}.get), sides=sides)

        try:
            return self.cache.get(("net", svg, card.format), draw), problems
        except DeckError as failure:
            faults = [replace(it, place=card.place, cards=(card.id,)) for it in failure.diagnostics]
            return None, problems + faults

    def _compose_picture(self, source: SvgSource) -> Loaded:
        return self._composer.compose(source, self.pictures.find)


def _raise_errors(diagnostics: Iterable[Diagnostic]) -> None:
    if errors := [item for item in diagnostics if item.severity == "error"]:
        raise DeckError(*errors)


def translated_words(deck: Deck) -> list[object]:
    """What the templates of a translated deck may print or compare, beside its cards and settings."""
    if not deck.translation:
        return []
    first, catalogue, kind_labels = deck.translation
    return [catalogue.template_words(), dict(kind_labels), first.name, first.credit, as_json(first.lists)]


def shared_settings(deck: Deck) -> object:
    """All of a deck that a face depends on, beside its own card."""
    keywords = keywords_of(deck)
    named = (deck.colors, deck.fonts, deck.substitutes, deck.icons, keywords.reminders)
    lists = as_key(deck.lists)
    words = (
        deck.name,
        deck.credit,
        deck.version,
        deck.language,
        translated_words(deck),
        deck.phrases.ranks(),
        keywords.numbered,
    )
    return words, deck.folder, deck.kinds, [[*it.items()] for it in named], lists, deck.field_names
