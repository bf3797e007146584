"""Catalogues, and the words that they give a deck and cardgen's own phrases in another language."""
