"""The live page. It calls the jobs as the commands do. Its routes are internal, and may change."""

from cardgen.web.server import Server

__all__ = ["Server"]
