"""The text elements of an SVG, read and then set."""
