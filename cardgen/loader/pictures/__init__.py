"""Folders of pictures as entries, one for each face."""
