"""Faces as pixels and PNG files."""
