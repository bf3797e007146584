"""A deck's rules text to the pages of a booklet: parsed into blocks, set as strips, and paginated."""

from cardgen.booklet.design import Design, main_color
from cardgen.booklet.layout import BookletLayout, lay_out
from cardgen.booklet.markdown import parse
from cardgen.booklet.typesetter import Span, Style, TextLine, Typesetter

__all__ = [
    "BookletLayout",
    "Design",
    "Span",
    "Style",
    "TextLine",
    "Typesetter",
    "lay_out",
    "main_color",
    "parse",
]
