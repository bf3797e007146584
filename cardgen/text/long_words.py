"""Breaking a word that is longer than its line."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from cardgen.model.drawing import Glyph, Word
from cardgen.text.measure import Paragraph, Piece, Unit


def with_words_broken(paragraph: Paragraph, width: float) -> Paragraph:
    """A word that is longer than the line may break after any letter."""
    if all(unit.width <= width + 1e-6 for unit in paragraph.units):
        return paragraph
    units: list[Unit] = []
    for unit in paragraph.units:
        if unit.width <= width + 1e-6:
            units.append(unit)
            continue
        apart = (letter for piece in unit.pieces for letter in letters(piece))
        units += (Unit((letter,), letter.width, (), letter.width, unit.size) for letter in apart)
        units[-1] = units[-1]._replace(
            spaces=unit.spaces, advance=units[-1].width + sum(space.width for space in unit.spaces)
        )
    return paragraph._replace(units=units)


def letters(piece: Piece) -> Iterator[Piece]:
    """In the order of reading, with the shapes that they have in the whole word."""
    if not isinstance(word := piece.content, Word) or not word.glyphs:
        yield piece
        return
    clusters: list[list[Glyph]] = []
    for glyph in word.glyphs:
        if glyph.text or not clusters:
            clusters.append([])
        clusters[-1].append(glyph)
    for glyphs in clusters[::-1] if piece.level % 2 else clusters:
        width = sum(glyph.advance for glyph in glyphs)
        letter = replace(word, text=glyphs[0].text, glyphs=tuple(glyphs), width=width)
        yield piece._replace(content=letter, width=width * piece.pen.size)
