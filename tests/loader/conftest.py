from pathlib import Path
from textwrap import dedent

import pytest

from cardgen.loader import is_deck_file, read_deck
from cardgen.options.values import LoadOptions


@pytest.fixture
def folder(tmp_path):
    path = tmp_path.resolve() / "game"
    path.mkdir()
    return path


@pytest.fixture
def read(folder):
    """Write a file into the deck's folder, and read it as the deck. A table gets a deck file that names it."""

    def write_and_read(content, name="deck.yaml", allow=(), sheet=None):
        (folder / name).write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        if not is_deck_file(folder / name):
            (folder / "table.yaml").write_text(f"name: {Path(name).stem}\ncards: {name}", encoding="utf-8")
            name = "table.yaml"
        return read_deck(folder / name, LoadOptions(tuple(allow), (sheet,) if sheet else ()))

    return write_and_read


@pytest.fixture
def load(read):
    """The same for a deck that must give no message at all."""

    def clean_deck(*args, **options):
        deck, problems = read(*args, **options)
        assert problems == ()
        assert deck.whole
        return deck

    return clean_deck
