"""`--to mpc`: an order for MakePlayingCards."""

from functools import partial

from cardgen.export.products import MAKE_PLAYING_CARDS
from cardgen.pipeline.targets.shop import ship_to

ship = partial(ship_to, MAKE_PLAYING_CARDS)
