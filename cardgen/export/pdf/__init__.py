"""Drawings and sheets as a vector PDF."""

from cardgen.export.pdf.document import Document, Layer
from cardgen.export.pdf.paint import Painter

__all__ = ["Document", "Layer", "Painter"]
