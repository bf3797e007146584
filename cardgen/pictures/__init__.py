"""Pixel pictures: decoding, size, orientation, colour and metadata. Only this package opens them."""
