"""Text as plain SVG places it: on a baseline or a path, and moved by `x`, `y`, `dx`, `dy` and `rotate`."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from cardgen.diagnostics import Diagnostic, error, refusal
from cardgen.model.drawing import Inset, Part, Run, Word
from cardgen.model.geometry import Box, Matrix, Point
from cardgen.render import svg
from cardgen.render.lettering.keywords import CardKeywords, with_keywords
from cardgen.render.lettering.spans import Chunk, anchor, line_height
from cardgen.render.svg import SVG, Element
from cardgen.render.svg.style import Context, outline_points
from cardgen.text.lines import line_parts, line_pieces, runs, share_across
from cardgen.text.measure import Measurer, Span, Unit
from cardgen.text.wrapping import Line, letters, unwrapped

#: Some of `x`, `y`, `dx`, `dy` and `rotate`.
Move = dict[str, float]
_MOVES = ("x", "y", "dx", "dy", "rotate")


class _Stretch(NamedTuple):
    """A line or one letter of it. `x` counts from the place that it is anchored at."""

    line: Line
    x: float
    y: float
    angle: float


def positioned_parts(
    chunks: Sequence[Chunk],
    measurer: Measurer,
    find: Callable[[str], Element | None],
    keywords: CardKeywords | None,
    problems: list[Diagnostic],
) -> list[Part]:
    cursor = _Cursor(chunks[0].context)
    for chunk, moves in zip(chunks, _letter_moves(chunks), strict=True):
        context = chunk.context
        cursor.move({name: it[0] for name in _MOVES[:4] if (it := context.lengths(name))}, context)
        if not chunk.spans:
            continue
        spans: Sequence[Span] = [span[:2] for span in chunk.spans]
        spans = with_keywords(spans, keywords, wraps=False) if keywords else spans
        lines = unwrapped(measurer.paragraphs(spans, problems), context.size)
        if chunk.element.tag == SVG + "textPath":
            path, across = find(svg.href(chunk.element)), share_across(anchor(context), False)
            cursor.parts += along(path, lines, context, across, cursor.y, problems)
            continue
        waiting = iter(moves)
        for number, line in enumerate(lines):
            if number:
                cursor.move({"x": cursor.origin, "dy": line.size * line_height(context)}, context)
            for stretch, move in _by_letter(line, waiting) if moves or cursor.length else [(line, {})]:
                cursor.move(move, context)
                cursor.write(stretch, move.get("rotate", 0))
    cursor.settle()
    return cursor.parts


class _Cursor:
    """Gathers what is written from one `x` or `y` to the next, since all of that is anchored together."""

    def __init__(self, context: Context) -> None:
        self.parts: list[Part] = []
        self.origin = self.y = self._advance = 0.0
        self.length = context.length("textLength", context.viewport.width)
        self._context, self._written = context, list[_Stretch]()

    def move(self, move: Move, context: Context) -> None:
        if "x" in move or "y" in move:
            self.settle()
            self.origin, self._advance = move.get("x", self.origin + self._advance), 0.0
        if self._written:
            self._advance += move.get("dx", 0)
        else:
            self.origin, self._context = self.origin + move.get("dx", 0), context
        self.y = move.get("y", self.y) + move.get("dy", 0)

    def write(self, line: Line, angle: float) -> None:
        self._written.append(_Stretch(line, self._advance, self.y, angle))
        self._advance += sum(unit.advance for unit in line.units)

    def settle(self) -> None:
        written, self._written = self._written, []
        width = max((it.x + it.line.width for it in written), default=0)
        extra = (self.length - width) / (len(written) - 1) if self.length and len(written) > 1 else 0
        across = share_across(anchor(self._context), self._context.inherited.get("direction") == "rtl")
        left = self.origin - (self.length if extra else width) * across
        for number, (line, x, y, angle) in enumerate(written):
            parts = line_parts(line, left + x + number * extra, y)
            self.parts += (it._replace(angle=angle) if angle and isinstance(it, Run) else it for it in parts)


def _letter_moves(chunks: Sequence[Chunk]) -> Iterator[list[Move]]:
    """For each chunk, a move for each character. It is empty where no attribute is a list."""
    used = Counter[Element]()
    for chunk in chunks:
        moves: list[Move] = []
        for text, _, owners, _ in chunk.spans:
            if not any(context.moves_letters for _, context in owners):
                moves += [{}] * len(text)
                continue
            lists = [(it, {name: context.lengths(name) for name in _MOVES}) for it, context in owners]
            for _ in text:
                moves.append({})
                for element, given in lists:  # The innermost element has the last word.
                    _take_move(moves[-1], given, used[element])
                    used[element] += 1
        yield moves if any(moves) else []


def _take_move(move: Move, given: dict[str, list[float]], at: int) -> None:
    for name, values in given.items():
        if name == "rotate" and values:  # The last angle holds for all further letters.
            move[name] = values[min(at, len(values) - 1)]
        elif values and at == 0:  # The chunk has made that move already.
            move.pop(name, None)
        elif at < len(values):
            move[name] = values[at]


def _by_letter(line: Line, moves: Iterator[Move]) -> Iterator[tuple[Line, Move]]:
    last_spaces = line.units[-1].spaces if line.units else ()
    for letter in (it for piece in (*line_pieces(line), *last_spaces) for it in letters(piece)):
        unit = Unit((letter,), letter.width, (), letter.width, line.size)
        count = len(letter.content.text) if isinstance(letter.content, Word) else 1
        own = [next(moves, {}) for _ in range(count or 1)]
        yield line._replace(units=[unit], width=letter.width), own[0]


def along(
    path: svg.Element | None,
    lines: Sequence[Line],
    context: Context,
    across: float,
    drop: float,
    problems: list[Diagnostic],
) -> Iterator[Part]:
    points = _flattened(path, context)
    reached = [0.0, *accumulate(math.dist(a, b) for a, b in pairwise(points))]
    pieces = [piece for line in lines for piece in line_pieces(line)]
    width = sum(piece.width for piece in pieces)
    at = context.length("startOffset", reached[-1]) - width * across
    if at < -0.01 or at + width > reached[-1] + 0.01:
        problems.append(error("text-overflow", None, "the text runs off the end of its path", "Shorten it."))

    def stand(start: float, length: float) -> tuple[Matrix, float]:
        """Where something stands whose middle touches the path."""
        step = min(max(bisect_right(reached, start + length / 2), 1), len(points) - 1)
        (x, y), (next_x, next_y) = points[step - 1], points[step]
        angle = math.degrees(math.atan2(next_y - y, next_x - x))
        return Matrix.move(x, y) @ Matrix.turn(angle) @ Matrix.move(start - reached[step - 1], drop), angle

    for piece in pieces:
        content, size, rise, pen = piece.content, piece.pen.size, piece.pen.rise, at
        if isinstance(content, Inset):
            left, top, wide, tall = (length * size for length in content.box)
            x, y = stand(at, piece.width)[0].point(left + wide / 2, top + tall / 2 - rise)
            if not piece.pen.hidden:
                yield content._replace(box=Box(x - wide / 2, y - tall / 2, wide, tall))
        else:
            for glyph in content.glyphs:
                matrix, angle = stand(pen, glyph.advance * size)
                letter = replace(content, text=glyph.text, glyphs=(glyph,), width=glyph.advance)
                # A raised letter moves away from the path, and not up the page.
                x, y = matrix.point(0, -rise)
                for run in runs(piece, [letter], x, y + rise, glyph.advance * size, 1.0):
                    yield run._replace(angle=angle)
                pen += glyph.advance * size
        at += piece.width


def _flattened(path: svg.Element | None, context: Context) -> list[Point]:
    inner = None if path is None else context.enter(path)
    points = outline_points(path, inner) if inner else []
    if not inner or len(points) < 2:
        message = "a `<textPath>` does not name a sound `<path>`"
        raise refusal("dangling-reference", None, message, 'Give it the `id` of a path, as in `href="#arc"`.')
    matrix = svg.transform(inner.own.get("transform", ""))
    return [matrix.point(*point) for point in points]
