"""Comparing a deck with a record of format 1, whose digests were made in another way.

Its digest of a look covers the frame's very text, and each picture's very bytes. Its digest of a face's
sources covers all that the deck gives beside the card's fields, and so outlives a change to the frames.
"""

from __future__ import annotations

import hashlib
import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from cardgen import bundled, limits
from cardgen.diagnostics import DeckError
from cardgen.jobs.proof import Proof
from cardgen.model.colors import BLACK
from cardgen.model.deck import Card, Side
from cardgen.model.drawing import Drawing, Picture, Raster, Run, Slot, digest_of
from cardgen.model.values import as_json
from cardgen.pictures import png
from cardgen.pictures.pixels import pixels_of
from cardgen.render.pictures.bleed import EDGE, as_insets, edge_strips
from cardgen.render.pictures.finished import STRIP_PIXELS
from cardgen.render.renderer import Renderer, translated_words
from cardgen.reprint import FORMAT, Record, RecordedCard, allowing_for_upgrade
from cardgen.storage.deck_folder import read_bytes


def converted(old: Record, new: Record, proof: Proof) -> Record:
    """The old record, in which each side that the deck still has gets its digest from the `new` one.

    The old digests of sources are dropped, since they let a reader test a guess at what is not printed.
    """
    printed = {card.front for card in old.cards} | {card.back for card in old.cards}
    then = _in_format_1(new, proof, printed)
    old = allowing_for_upgrade(old, then)
    digests: dict[str, str] = {}
    for was, now in zip(then.cards, new.cards, strict=True):
        digests |= {was.front: now.front, was.back: now.back}

    def entry(card: RecordedCard) -> RecordedCard:
        front, back = digests.get(card.front, card.front), digests.get(card.back, card.back)
        return card._replace(front=front, back=back, front_source="", back_source="")

    return replace(old, cards=tuple(map(entry, old.cards)), format=FORMAT)


def _in_format_1(record: Record, proof: Proof, printed: Set[str]) -> Record:
    cards, sources = {card.id: card for card in proof.deck.cards}, FullSources(proof.renderer)
    as_packed, as_zlib_packs = _Looks(lambda it: it.digest), _Looks(_digest_with_zlib)
    from_pdfs = proof.renderer.pdf_faces.in_pixels()

    @cache
    def look(face: Drawing) -> str:
        face = _with_fine_strips(from_pdfs.get(face) or face)
        return as_packed.of(face) if as_packed.of(face) in printed else as_zlib_packs.of(face)

    def face_of(card: RecordedCard, side: Side) -> Drawing:
        full = proof.renderer.in_full_ink(cards[card.id], side) if record.low_ink else None
        return full or proof.faces[card.id, side]

    def entry(card: RecordedCard) -> RecordedCard:
        return card._replace(
            front=look(face_of(card, "front")),
            back=card.back and look(face_of(card, "back")),
            front_source=sources.digest(cards[card.id], "front"),
            back_source=sources.digest(cards[card.id], "back"),
        )

    return replace(record, cards=tuple(map(entry, record.cards)), format=1)


class _Looks:
    def __init__(self, of_raster: Callable[[Raster], str]) -> None:
        self.of, self._of_raster = cache(self._picture), of_raster

    def _picture(self, picture: Picture) -> str:
        if isinstance(picture, Raster):
            return self._of_raster(picture)
        if picture.unstamped:
            return self.of(picture.unstamped)
        marks = [picture.frame, *[mark for slot in picture.slots for mark in self._marks(slot)]]
        return digest_of("\0".join(marks).encode())

    def _marks(self, slot: Slot) -> Iterator[str]:
        yield "|"
        for part in slot.parts:
            if isinstance(part, Run):
                _, x, y, size, width, color, stroke, slanted, angle, brush = part
                where = f"{x:.2f} {y:.2f} {size:.2f} {width:.2f} {stroke:.2f} {angle:.1f} {slanted}"
                yield from (part.words[0].font.digest, part.text, where, color.css)
                if brush.bars or brush.dashes or brush.features:
                    yield repr((brush.bars, brush.dashes, brush.features))
            else:
                yield from (self.of(part.picture), *(f"{n:.2f}" for n in part.box))


def _with_fine_strips(face: Drawing) -> Drawing:
    """A finished picture with a bleed of its own had the same strips round it as any other."""
    pictures = [inset.picture for _, inset in face.insets()]
    has_strips = pictures and isinstance(pictures[0], Raster) and pictures[0].made_from == EDGE
    if not (has_strips and isinstance(picture := pictures[-1], Raster)) or "clip-path" in face.frame:
        return face
    strips, whole = face.slots
    pixels = pixels_of(picture, min(1, STRIP_PIXELS / max(picture.width, picture.height)))
    parts = as_insets(list(edge_strips(pixels, whole.insets[0].box, strips.box)))
    return replace(face, slots=(replace(strips, parts=parts), whole))


def _digest_with_zlib(picture: Raster) -> str:
    """Pillow packs with zlib-ng. Before version 13 it used the system's zlib on Linux, in this way."""
    if picture.format != "PNG" or not picture.made_from:
        return picture.digest
    packed = png.packed_rows(picture.data)
    level = 6 if packed[1] >> 6 == 2 else 3  # The header tells zlib's default from a quicker level.
    packer = zlib.compressobj(level, memLevel=9, strategy=zlib.Z_FILTERED)
    rows = packer.compress(zlib.decompress(packed)) + packer.flush()
    chunks = [png.chunk(b"IDAT", rows[at : at + 65536]) for at in range(0, len(rows), 65536)]
    head = picture.data[: picture.data.index(b"IDAT") - 4]
    return digest_of(b"".join([head, *chunks, png.chunk(b"IEND", b"")]))


class FullSources:
    def __init__(self, renderer: Renderer) -> None:
        """The renderer has drawn its deck."""
        self._renderer, deck = renderer, renderer.deck
        self._total = deck.total
        self._content = cache(self._read)
        self._lists = _digest({name: as_json(values) for name, values in deck.lists.items()})
        # A text is set once for all cards that have it, so its icons are counted for the whole deck.
        self._icons = renderer.cache.files_behind(self._load_icons)
        self._shared = _digest(
            [
                [deck.name, deck.credit, deck.kinds, dict(deck.colors), renderer.low_ink],
                {role: [ref.text for ref in refs] for role, refs in deck.fonts.items()},
                {family: ref.text for family, ref in deck.substitutes.items()},
                {name: ref.text for name, ref in deck.icons.items()},
                [[path.name, _file_digest(path)] for path in renderer.fonts.deck_files()],
                self._pictures(self._icons),
                # These count only where they are given, so that the digests of other decks stay.
                *([{"keywords": dict(deck.keywords)}] if deck.keywords else []),
                *([{"language": deck.language}] if deck.language != "en" else []),
                *translated_words(deck),
            ]
        )

    def digest(self, card: Card, side: Side) -> str:
        """Empty where no template draws the face."""
        renderer, size = self._renderer, card.format
        ref = card.design(side)
        if ref is None or (path := renderer.templates.find(ref)).suffix.lower() != ".svg":
            return ""
        pictures = renderer.cache.files_behind(partial(renderer.face, card, side)) - self._icons
        given: list[object] = [
            [self._shared, ref.text, card.kind, size.width, size.height, size.bleed],
            [ref.finish.has_bleed, ref.finish.inset, ref.finish.fit],
            side == "back" and card.id in renderer.shared_backs(),
            self._pictures(pictures),
            own := renderer.templates.own_files(path),
            *([as_json(card.untranslated)] if card.untranslated else []),
        ]
        if own and (face := renderer.face(card, side)[0]):
            # The deck's own template may show what no built-in one does, and name an installed font.
            runs = (part for slot in face.slots for part in slot.parts if isinstance(part, Run))
            given += self._lists, sorted({run.words[0].font.digest for run in runs})
            reads = renderer.templates.names_read(path)
            given += card.id if "card.id" in reads else "", card.count if "card.count" in reads else 0
        stampable = {"number": card.number, "total": self._total, "version": renderer.deck.version}
        for name, value in stampable.items():
            if value and renderer.templates.shows_outside_stamps(path, name):
                given.append({name: value})
        return _digest(given)

    def _load_icons(self) -> None:
        deck = self._renderer.deck
        for name in deck.icons:
            with suppress(DeckError):  # No card shows it, or the build would have stopped.
                self._renderer.pictures.find(f"{{{name}}}", deck.folder.root, BLACK)

    def _pictures(self, files: Iterable[Path]) -> list[str]:
        return sorted(filter(None, map(self._content, files)))

    def _read(self, path: Path) -> str:
        """Its name and content, or nothing for a built-in icon."""
        if path.parent == bundled.ICONS:
            return ""
        root = self._renderer.deck.folder.root
        name = path.relative_to(root).as_posix() if path.is_relative_to(root) else path.name
        with suppress(DeckError):
            if path.suffix.lower() != ".svg":
                picture, _ = self._renderer.pictures.load(path)
                if isinstance(picture, Raster):  # Its digest is known already.
                    return f"{name} {picture.digest}"
        return f"{name} {_file_digest(path)}"


def _file_digest(path: Path) -> str:
    try:
        return hashlib.sha256(read_bytes(path, None, limits.PICTURE_BYTES)).hexdigest()
    except DeckError:
        return "unreadable"


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
