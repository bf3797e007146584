"""Drawing a large deck's fronts in a second process.

That process starts at the last card and works backwards, while the caller works forwards and draws whatever
has not arrived. It is no `multiprocessing` child, which would run the main script of a program that calls
the API.
"""

from __future__ import annotations

import gc
import os
import pickle
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from cardgen.export.images.rasterizer import Rasterizer
from cardgen.export.pdf import Painter
from cardgen.model.deck import Deck
from cardgen.render import DrawnElsewhere, Renderer
from cardgen.storage.cache import Cache
from cardgen.storage.processes import Task, send, worker_process

#: A smaller deck is drawn by the time that another process has started.
_LEAST_CARDS = 300
_BATCH = 20
_DRAW = Task(__name__, "draw_backwards", "cardgen")


@contextmanager
def fronts_from_second_core(
    deck: Deck, low_ink: bool, wanted: bool
) -> Iterator[Mapping[str, DrawnElsewhere]]:
    """Fronts by card id. The mapping fills up while the block runs."""
    fronts: dict[str, DrawnElsewhere] = {}
    is_large = sum(card.template.is_svg for card in deck.cards) >= _LEAST_CARDS
    if not (wanted and is_large) or os.cpu_count() == 1:
        yield fronts
        return
    process = worker_process()

    def exchange() -> None:
        with suppress(EOFError, OSError, pickle.PickleError), process:
            assert process.stdout
            send(process, _DRAW, deck, low_ink)
            batches = pickle.Unpickler(process.stdout)
            while isinstance(batch := batches.load(), dict):
                fronts.update(batch)

    reader = threading.Thread(target=exchange, daemon=True)
    reader.start()
    try:
        yield fronts
    finally:
        process.kill()
        reader.join()


def draw_backwards(deck: Deck, low_ink: bool) -> None:
    """In the second process: write the fronts to the standard output, a batch at a time."""
    gc.disable()  # Nearly all that is made here is kept.
    renderer = Renderer(deck, low_ink, Cache(), Rasterizer(Painter()).transparent)
    # One pickler sends a font, a word or a picture only once, however many faces have it.
    batches, cards = pickle.Pickler(sys.stdout.buffer), deck.cards[::-1]
    for start in range(0, len(cards), _BATCH):
        fronts = {card.id: renderer.front_to_hand_over(card) for card in cards[start : start + _BATCH]}
        batches.dump({name: front for name, front in fronts.items() if front})
        sys.stdout.buffer.flush()
