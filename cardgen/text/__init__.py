"""Fonts, shaping, markup and line breaking, for cards, the booklet and labels alike."""
