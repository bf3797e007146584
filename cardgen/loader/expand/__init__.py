"""Entries to cards: loops, defaults, `$names`, ids and deck lists."""
