"""The `playtest` job: play a game many times, and write the page of its results."""

from __future__ import annotations

import io
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PIL.Image import Image

from cardgen import limits
from cardgen.diagnostics import DeckError, Place, short_path, usage_error
from cardgen.jobs import Progress
from cardgen.jobs.decks import open_deck, require_valid
from cardgen.loader import locate
from cardgen.model.deck import Deck
from cardgen.model.sheets import Artifact
from cardgen.options import Request
from cardgen.playtest.plan import PlaytestPlan, read_plan
from cardgen.playtest.report import PlaytestReport
from cardgen.playtest.running import GameFile, Series, plan_runs, play_runs
from cardgen.storage.deck_folder import read_bytes
from cardgen.storage.output import write_files

#: The pixels along the longer side of a card on the page.
_FACE = 392


class Playtest(NamedTuple):
    game: GameFile
    deck: Deck
    plan: PlaytestPlan
    runs: Sequence[Series]


def prepare(
    name: str, request: Request, players: Sequence[int], vary: Sequence[str], seed: int, bots: str
) -> Playtest:
    """`name` is a game's file, or the deck that has a `game.py` beside it. Nothing is run yet."""
    if name.lower().endswith(".py"):
        file = Path(os.path.realpath(name))
        source = file.parent
    else:
        source = locate(name)
        file = (source if source.is_dir() else source.parent) / "game.py"
    if not os.path.isfile(file):  # noqa: PTH113 (never raises)
        hint = "Write the game in it, as `def play(table):`. The manual's page on playtests has a whole one."
        raise usage_error(f"there is no file `{short_path(file)}`", hint)
    deck = require_valid(open_deck(source, request.loading))
    plan = read_plan(deck)
    if plan.problems:
        raise DeckError(*plan.problems)
    plan = plan._replace(players=tuple(dict.fromkeys(players)) or plan.players)
    game = GameFile(name, file, read_bytes(file, Place(file), limits.TEXT_FILE_BYTES))
    return Playtest(game, deck, plan, plan_runs(deck, plan, vary, seed, bots))


def play(test: Playtest, games: int | None, progress: Progress) -> PlaytestReport:
    """Raises DeckError if a game fails."""
    games = games or test.plan.games
    play_runs(test.game, test.runs, games, progress("Playing", games * len(test.runs)))
    return PlaytestReport(test.deck.name, test.runs, test.plan.goals)


def write_page(deck: Deck, report: PlaytestReport, output: Path, progress: Progress) -> Path:
    """A card that cannot be drawn has no picture. `check` tells why."""
    from cardgen.export.images.rasterizer import Rasterizer, RasterJob, parallel_map, pixel_size
    from cardgen.jobs.proof import ProofCache
    from cardgen.model.geometry import INCH
    from cardgen.playtest.page import report_page

    proof = ProofCache().proof(deck, progress=progress)
    used = {card for run in report.runs for card in (*run.tally.drawn, *run.tally.played)}
    jobs = {}
    for card in deck.cards:
        if card.id in used and (face := proof.faces.get((card.id, "front"))):
            view = card.format.extent()
            size = pixel_size(view, INCH * _FACE / max(view.width, view.height))
            jobs[card.id] = RasterJob(face, view, size, card.format.cut_line())
    images = Rasterizer(proof.painter).render(list(jobs.values()), transparent=True)
    faces = dict(zip(jobs, parallel_map(images, _packed), strict=True))
    [page] = write_files(
        output, [Artifact(f"{deck.slug}/{deck.slug}-playtest.html", report_page(report, faces))]
    )
    return page


def _packed(_: int, image: Image) -> bytes:
    image.save(buffer := io.BytesIO(), "WEBP", method=2)
    return buffer.getvalue()
