"""The load stage: YAML, a table or a folder of pictures becomes a `Deck`, every value with its place."""

from cardgen.loader.deck import read_deck
from cardgen.loader.settings import print_settings
from cardgen.loader.sources import default_decks, locate
from cardgen.loader.texts import read_rulebook, read_text

__all__ = ["default_decks", "locate", "print_settings", "read_deck", "read_rulebook", "read_text"]
