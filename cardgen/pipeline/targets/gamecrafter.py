"""`--to gamecrafter`: an order for The Game Crafter."""

from functools import partial

from cardgen.export.products import GAME_CRAFTER
from cardgen.pipeline.targets.shop import ship_to

ship = partial(ship_to, GAME_CRAFTER)
