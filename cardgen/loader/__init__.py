"""The load stage: a deck file or a bare input becomes a `Deck`, every value with its place."""

from cardgen.loader.deck import read_deck
from cardgen.loader.languages import translated, with_catalogue
from cardgen.loader.locating import default_decks, is_deck_file, locate
from cardgen.loader.text_files import read_rulebook, source_lines

__all__ = [
    "default_decks",
    "is_deck_file",
    "locate",
    "read_deck",
    "read_rulebook",
    "source_lines",
    "translated",
    "with_catalogue",
]
