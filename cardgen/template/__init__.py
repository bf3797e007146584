"""Filling a Jinja2 template with a card, in a sandbox."""
