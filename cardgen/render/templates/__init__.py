"""Filling a Jinja2 template with a card's fields, in a sandbox."""
