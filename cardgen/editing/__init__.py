"""Changing a deck in its own files, a few characters at a time. It knows nothing of the web."""
