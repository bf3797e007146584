"""An order for a print shop: its pictures, and a table of how many of which front go with which back."""

from __future__ import annotations

import csv
import io
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from PIL.Image import Image, Transpose

from cardgen.export.file_names import FileNames
from cardgen.export.images import png
from cardgen.export.images.fill_bleed import with_bleed_filled
from cardgen.export.images.rasterizer import Rasterizer, RasterJob, face_digest, parallel_map, pixel_size
from cardgen.export.listing import safe_cell
from cardgen.export.shops.autofill import ORDER_FILE, order_xml
from cardgen.export.shops.products import DPI, Product
from cardgen.model.deck import Card, Side
from cardgen.model.drawing import Faces
from cardgen.model.geometry import INCH, CardFormat
from cardgen.model.sheets import Artifact

TABLE = "cards.csv"
#: Turned opposite ways, both sides are upright when the card is turned over from left to right.
_TURNS = {"front": Transpose.ROTATE_270, "back": Transpose.ROTATE_90}


class _Picture(NamedTuple):
    """`turn` is None for a card that stands upright."""

    face_digest: str
    format: CardFormat
    turn: Transpose | None


class ShopOrder:
    def __init__(
        self,
        cards: Sequence[Card],
        faces: Faces,
        products: Mapping[CardFormat, Product],
        shared_backs: Mapping[str, str],
    ) -> None:
        """`shared_backs` has, by id, the portrait card whose back a landscape card also has."""
        by_id = {card.id: card for card in cards}
        self._back_from = {id: by_id[other] for id, other in shared_backs.items() if other in by_id}
        self._cards, self._faces, self._products = cards, faces, products
        self._jobs: dict[_Picture, RasterJob] = {}
        self._files: dict[_Picture, dict[str, None]] = defaultdict(dict)
        self._backs = self._back_names()
        for card in cards:
            self._add(card, "front", self._front(card))
            self._add(self._back_from.get(card.id, card), "back", self._back(card))

    def __len__(self) -> int:
        """How many different pictures it takes."""
        return len(self._jobs)

    def files(self, rasterizer: Rasterizer) -> Iterator[Artifact]:
        pictures, jobs = list(self._jobs), list(self._jobs.values())
        # A pixel that the trim line crosses is half paper, so the mask stays inside it.
        inside = {
            card: rasterizer.stencil(card.outline(-INCH / DPI), job.view, job.size)
            for card, job in {picture.format: job for picture, job in self._jobs.items()}.items()
        }

        def convert(number: int, image: Image) -> bytes:
            _, card, turn = pictures[number]
            image = with_bleed_filled(image, inside[card])
            return png.encode(image if turn is None else image.transpose(turn), DPI)

        images = rasterizer.render(jobs, transparent=True)
        for data, picture in zip(parallel_map(images, convert), pictures, strict=True):
            yield from (Artifact(name, data) for name in self._files[picture])
        yield Artifact(TABLE, self._table())
        if cards := [card for card in self._cards if self._products[card.format].autofill]:
            copies = [(self._front(card), self._back(card)) for card in cards for _ in range(card.count)]
            yield Artifact(ORDER_FILE, order_xml(copies))

    def _picture(self, card: Card, side: Side) -> _Picture:
        if side == "back":
            card = self._back_from.get(card.id, card)
        turn = _TURNS[side] if self._products[card.format].turns(card.format) else None
        return _Picture(face_digest(self._faces.get((card.id, side))), card.format, turn)

    def _add(self, card: Card, side: Side, name: str) -> None:
        picture, view = self._picture(card, side), self._products[card.format].canvas(card.format)
        # Beyond the bleed of a round piece, the corners get its edge's colours and nothing more of its art.
        clip = () if card.format.shape == "rectangle" else card.format.outline(max(-view.x, -view.y))
        self._jobs[picture] = RasterJob(self._faces.get((card.id, side)), view, pixel_size(view, DPI), clip)
        self._files[picture][name] = None

    def _front(self, card: Card) -> str:
        return f"{self._products[card.format].name}/fronts/{card.id}.png"

    def _back(self, card: Card) -> str:
        return f"{self._products[card.format].name}/backs/{self._backs[self._picture(card, 'back')]}.png"

    def _back_names(self) -> dict[_Picture, str]:
        """Shared backs are `back`, `back-2` and so on. One that a single card has is named for that card."""
        owners: dict[_Picture, list[Card]] = defaultdict(list)
        for card in self._cards:
            owners[self._picture(card, "back")].append(card)
        taken: dict[Product, FileNames] = defaultdict(FileNames)
        names = {}
        for back, (first, *others) in owners.items():
            wanted = "blank" if not back.face_digest else "back" if others else first.id
            names[back] = taken[self._products[back.format]].claim(wanted)
        return names

    def _table(self) -> bytes:
        writer = csv.writer(text := io.StringIO())
        writer.writerow(("id", "title", "product", "quantity", "front", "back"))
        for card in self._cards:
            product = self._products[card.format].name
            row = (card.id, card.title, product, str(card.count), self._front(card), self._back(card))
            writer.writerow(map(safe_cell, row))
        # Without the mark at its start, Excel takes the file for the local code page.
        return text.getvalue().encode("utf-8-sig")
