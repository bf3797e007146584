"""`--to gamecrafter`: an order for The Game Crafter."""

from functools import partial

from cardgen.export.shops import GAME_CRAFTER
from cardgen.pipeline.targets.shop import export_to_shop

export = partial(export_to_shop, GAME_CRAFTER)
