"""The chance of a hand."""
