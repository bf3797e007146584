"""A deck's rules text to the pages of a booklet: parsed into blocks, set as strips, and paginated."""

from cardgen.booklet.design import Design, main_color
from cardgen.booklet.layout import BookletLayout, lay_out
from cardgen.booklet.markdown import parse
from cardgen.booklet.typesetter import Span, Typesetter

__all__ = [
    "BookletLayout",
    "Design",
    "Span",
    "Typesetter",
    "lay_out",
    "main_color",
    "parse",
]
