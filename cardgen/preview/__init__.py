"""The live page. It calls the pipeline as the commands do. Its routes are internal, and may change."""

from cardgen.preview.server import Server

__all__ = ["Server"]
