"""A game's cover, in the look of its box: a page for a release, and a picture for a shop's listing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from cardgen.box.artwork import CREAM, DARK, BoxArtwork, BoxStyle, Shown, canvas
from cardgen.model.deck import Card
from cardgen.model.drawing import Drawing
from cardgen.model.geometry import Box
from cardgen.render.renderer import Renderer

#: Covers are drawn this wide and then enlarged, so that a hand of cards can fill one.
WIDTH = 400.0


class CoverArtwork(BoxArtwork):
    """`board` lies behind the hand of cards, and `extras` are pieces of other sizes, in a row under it."""

    noun = "cover"

    def __init__(
        self, renderer: Renderer, style: BoxStyle, board: Card | None, extras: Sequence[Card]
    ) -> None:
        super().__init__(renderer, style, 0)
        self._board, self._extras = board, extras

    def page(self, height: float, edition: str) -> Drawing:
        box, style = Box(0, 0, WIDTH, height), self._style
        svg = self._ground(box, height * 0.53, 10)
        self._heading(svg, Box(26, 26, WIDTH - 52, height * 0.17), 48, 11)
        plaque = Box(44, height - 82, WIDTH - 88, 40)
        top = 26 + height * 0.17 + 34
        self._pieces(svg, Box(26, top, WIDTH - 52, plaque.y - top - 18))
        paper = "none" if self._renderer.low_ink else CREAM.hex
        svg.add(svg.rect(plaque[:2], plaque[2:], rx=9, fill=paper, stroke=style.accent.hex, stroke_width=1.5))
        svg.add(self._text(svg, [style.contents_line], plaque.grown(-6), 14, DARK, "title"))
        svg.add(self._text(svg, [edition], Box(26, plaque.bottom + 6, WIDTH - 52, 20), 9.5, style.ink))
        return self._finish(svg, box)

    def picture(self, height: float) -> Drawing:
        box = Box(0, 0, WIDTH, height)
        svg = self._ground(box, height * 0.66, None)
        self._heading(svg, Box(20, 10, WIDTH - 40, 58), 44, 9)
        self._pieces(svg, Box(20, 96, WIDTH - 40, height - 110))
        return self._finish(svg, box)

    def _ground(self, box: Box, centre: float, frame: float | None) -> Any:
        svg = canvas(box)
        svg.add(svg.rect(box[:2], box[2:], fill=self._style.ground.hex))
        self._rays(svg, box, centre)
        if frame:
            line, color = box.grown(-frame), self._style.accent.hex
            svg.add(svg.rect(line[:2], line[2:], rx=8, fill="none", stroke=color, stroke_width=1.5))
        return svg

    def _heading(self, svg: Any, box: Box, size: float, credit_size: float) -> None:
        deck = self._renderer.deck
        svg.add(self._title(svg, deck.name, box, size))
        if deck.credit:
            under = Box(box.x, box.bottom, box.width, 2.3 * credit_size)
            svg.add(self._text(svg, [deck.credit], under, credit_size, self._style.ink))

    def _pieces(self, svg: Any, area: Box) -> None:
        if (own := self._own_picture(svg, area, "contain")) is not None:
            svg.add(own)
            return
        if self._extras:
            side = area.height * 0.17
            left = area.x + (area.width - len(self._extras) * side * 1.25) / 2 + side / 8
            for at, card in enumerate(self._extras):
                self._fan(
                    svg, [(card, "front")], Box(left + at * side * 1.25, area.bottom - side, side, side)
                )
            area = area._replace(height=area.height - side * 1.2)
        if self._board:
            self._fan(svg, [(self._board, "front")], area._replace(height=area.height * 0.76))
            area = Box(area.x, area.y + area.height * 0.42, area.width, area.height * 0.58)
        hand: list[Shown] = [(card, "front") for card in self._style.samples]
        # A back only fills up a short hand: half hidden, the name on it can read as another word.
        if len(hand) < 3 and self._style.cover not in hand:
            hand.insert(0, self._style.cover)
        self._fan(svg, hand, area)
