"""The `preview` job: one deck, read again after every edit, with the last good cards kept in view."""

from __future__ import annotations

import io
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from cardgen.diagnostics import DeckError, Diagnostic, Place
from cardgen.editing.reading import DeckReader
from cardgen.export.images.rasterizer import rasterize
from cardgen.impose.print_sets import all_sheets
from cardgen.jobs import Progress, silent
from cardgen.jobs.build import impose_cards, print_files
from cardgen.jobs.check import check_deck
from cardgen.jobs.proof import Proof, ProofCache
from cardgen.jobs.rulebook import rulebook_pages
from cardgen.loader import translated
from cardgen.model.deck import Card, Deck, Side
from cardgen.model.drawing import Drawing, DrawnBox
from cardgen.model.geometry import CardFormat, Point
from cardgen.model.sheets import PrintSet, Sheet
from cardgen.options import Request
from cardgen.storage.printers import printers_file

#: The longest side of a picture, in pixels.
LARGEST_PICTURE = 4096


@dataclass(frozen=True)
class PreviewState:
    """What there is to show. `diagnostics` is always about the files as they are now.

    Where the deck is `stale`, all the rest is from before the edit that broke it. `kept` names single faces
    that are, since their template no longer draws.
    """

    diagnostics: tuple[Diagnostic, ...] = ()
    proof: Proof | None = None
    sheets: tuple[Sheet, ...] = ()
    sets: tuple[PrintSet, ...] = ()
    stale: bool = False
    kept: frozenset[tuple[str, Side]] = frozenset()

    def broken_by(self, diagnostics: tuple[Diagnostic, ...]) -> PreviewState:
        return replace(self, diagnostics=diagnostics, stale=self.proof is not None)


class LiveDeck:
    """Any thread may call it."""

    def __init__(self, reader: DeckReader, language: str = "") -> None:
        """Without a `language`, or with one that the deck no longer lists, it is in its first."""
        self.reader, self.language = reader, language
        self._proofs = ProofCache()
        self._low_ink_proofs = ProofCache()
        # A renderer serves one thread at a time. Painting a finished face does not need it.
        self._rendering = threading.Lock()

    @property
    def folders(self) -> tuple[Path, ...]:
        """Where the deck may read."""
        return (self.reader.root, *self.reader.options.readable)

    @property
    def settings_files(self) -> tuple[Path, ...]:
        """The files outside those folders that the sheets depend on."""
        return (printers_file(),)

    def refresh(self, last: PreviewState, progress: Progress = silent) -> PreviewState:
        """Read and draw the deck again. A fault of the deck's is in the result, and is never raised."""
        try:
            deck = self._open()
        except DeckError as failure:
            return last.broken_by(failure.diagnostics)
        if not deck.whole and last.proof and last.proof.deck.whole:
            return last.broken_by(deck.diagnostics)
        with self._rendering:
            proof = check_deck(self._proofs, deck, progress)
        proof, sets = impose_cards(proof, Request())
        kept = _lost_faces(proof, last.proof) if last.proof else {}
        shown = replace(proof, faces={**proof.faces, **kept}) if kept else proof
        return PreviewState(proof.diagnostics, shown, all_sheets(sets), sets, kept=frozenset(kept))

    def pdf(self, name: str) -> bytes | None:
        """The `<deck>-<name>.pdf` that `build` would write now. Raises DeckError where it would refuse."""
        with self.proof() as proof:
            wanted = f"{proof.deck.slug}/{proof.deck.stem}-{name}.pdf"
            files = print_files(proof, Request()).artifacts
            return next((file.data for file in files if file.name == wanted), None)

    @contextmanager
    def proof(self, low_ink: bool = False) -> Iterator[Proof]:
        """The deck as it is at this moment. Its renderer is the caller's until the block ends."""
        deck = self._open()
        with self._rendering:
            yield (self._low_ink_proofs if low_ink else self._proofs).proof(deck, low_ink)

    def rulebook_pictures(self, proof: Proof) -> list[tuple[bytes, Callable[[int], bytes]]]:
        """Each page as a PDF, and what draws its PNG."""

        def picture(page: bytes, width: int) -> bytes:
            return _png(lambda _: page, proof.deck.print.paper, width)

        with self._rendering:
            return [(page, partial(picture, page)) for page in rulebook_pages(proof)]

    def proof_of_card(self, deck: Deck, card: Card, with_checks: bool = True) -> tuple[Proof, Set[str]]:
        """One card, and the fields that its templates can show."""
        with self._rendering:
            proof = self._proofs.proof_of_card(deck, card, with_checks)
            return proof, proof.renderer.fields_shown(card)

    def regions(self, proof: Proof, card: Card, side: Side) -> list[DrawnBox]:
        with self._rendering:
            return proof.renderer.regions(card, side)

    def icon_pictures(
        self, deck: Deck, names: Iterable[str]
    ) -> dict[str, tuple[str, Callable[[int], bytes]]]:
        """For each icon that can be drawn, a key and what draws its PNG."""
        square = CardFormat("rectangle", 24, 24, bleed=0)
        pictures: dict[str, tuple[str, Callable[[int], bytes]]] = {}
        with self._rendering:
            proof = self._proofs.proof_of_card(deck, deck.cards[0], with_checks=False)
            for name in filter(re.compile(r"[\w-]+").fullmatch, names):
                with suppress(DeckError):
                    svg = f'<svg viewBox="0 0 1 1"><image width="1" height="1" href="{{{name}}}"/></svg>'
                    icon = proof.renderer.drawing(svg, square)
                    pictures[name] = icon.digest, partial(self.face_picture, proof, icon, square)
        return pictures

    def file_picture(self, deck: Deck, file: Path, width: int) -> bytes:
        """A PNG of one of the deck's pictures, as it is. Raises DeckError."""
        with self._rendering:
            proof = self._proofs.proof_of_card(deck, deck.cards[0], with_checks=False)
            picture, _ = proof.renderer.illustration(str(file), Place(file), deck.folder.root)
            size = CardFormat("rectangle", 100, 100 * picture.height / picture.width, bleed=0)
            view = f'width="100" height="{size.height}"'
            svg = f'<svg viewBox="0 0 100 {size.height}"><image {view} href="it"/></svg>'
            drawing = proof.renderer.drawing(svg, size, lambda _: picture)
        return self.face_picture(proof, drawing, size, width)

    def face_picture(self, proof: Proof, face: Drawing, format: CardFormat, width: int) -> bytes:
        """A PNG of the face with its bleed. Raises DeckError."""
        document, view = proof.document(), format.extent(format.bleed)
        document.add_drawing(face, view)
        return _png(document.draft, (view.width, view.height), width)

    def sheet_picture(self, proof: Proof, sheet: Sheet, width: int) -> bytes:
        """One sheet as a PNG that is `width` pixels wide."""
        with self._rendering:
            document = proof.document([sheet])
        return _png(document.draft, sheet.size, width)

    def _open(self) -> Deck:
        deck = self.reader.deck(afresh=True)
        return translated(deck, self.language) if self.language in deck.other_languages else deck


def _lost_faces(proof: Proof, earlier: Proof) -> dict[tuple[str, Side], Drawing]:
    formats = {card.id: card.format for card in earlier.deck.cards}
    cards = {card.id: card for card in proof.deck.cards if card.format == formats.get(card.id)}
    return {
        (name, side): earlier.faces[name, side]
        for name, side in earlier.faces.keys() - proof.faces.keys()
        if name in cards and (side == "front" or cards[name].back)
    }


def _png(pdf: Callable[[float], bytes], size: Point, width: int) -> bytes:
    """`pdf` gives the page, for so many pixels to the point."""
    zoom = min(width / size[0], LARGEST_PICTURE / max(size))
    pixels = (max(1, round(size[0] * zoom)), max(1, round(size[1] * zoom)))
    [image] = rasterize(pdf(zoom), [pixels])
    # It travels no further than this machine, so packing it well would only cost time.
    image.save(buffer := io.BytesIO(), "PNG", compress_level=1)
    return buffer.getvalue()
