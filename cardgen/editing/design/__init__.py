"""Designing a card: changes to a template's own text, which leave every other byte as it is."""
