"""A deck in its other languages."""
