"""`--to mpc`: an order for MakePlayingCards."""

from functools import partial

from cardgen.export.shops import MAKE_PLAYING_CARDS
from cardgen.pipeline.targets.shop import export_to_shop

export = partial(export_to_shop, MAKE_PLAYING_CARDS)
