from textwrap import dedent

import pytest

from cardgen.loader import read_deck


@pytest.fixture
def folder(tmp_path):
    path = tmp_path.resolve() / "game"
    path.mkdir()
    return path


@pytest.fixture
def read(folder):
    """Write a file into the deck's folder, and read it as the deck."""

    def write_and_read(content, name="deck.yaml", **options):
        (folder / name).write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return read_deck(folder / name, **options)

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
