"""An editor on a free port."""

from contextlib import contextmanager

from cardgen.editing.editor import Editor
from cardgen.pipeline.live_deck import LiveDeck
from cardgen.preview import Server


@contextmanager
def editing(source):
    with Server(LiveDeck(source), 0, editor=Editor(source)) as server:
        yield server
