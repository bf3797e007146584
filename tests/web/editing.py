"""An editor on a free port."""

from contextlib import contextmanager

from cardgen.editing.editor import Editor
from cardgen.web import Server
from cardgen.web.live_deck import LiveDeck


@contextmanager
def editing(source):
    with Server(LiveDeck(source), 0, editor=Editor(source)) as server:
        yield server
