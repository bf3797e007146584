"""Decks for virtual tabletops."""
