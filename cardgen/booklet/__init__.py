"""A deck's rules text to the pages of a booklet: parsed into blocks, set as strips, and paginated."""

from cardgen.booklet.design import Design, main_color
from cardgen.booklet.layout import Layout, lay_out
from cardgen.booklet.markdown import parse
from cardgen.booklet.press import Press, Span, Style, TextLine

__all__ = ["Design", "Layout", "Press", "Span", "Style", "TextLine", "lay_out", "main_color", "parse"]
