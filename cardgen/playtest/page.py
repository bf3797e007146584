"""A playtest's report as one HTML page, which has no script and needs no other file."""

from __future__ import annotations

import math
from base64 import b64encode
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import jinja2

from cardgen.playtest.report import BOTS, PlaytestReport
from cardgen.playtest.tally import margin

_BARS = 40


def report_page(report: PlaytestReport, faces: Mapping[str, bytes]) -> bytes:
    """`faces` has a WebP picture for each card's id."""
    source = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    page: jinja2.Template = jinja2.Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    longest = max(run.tally.turns(99) or 0 for run in report.runs)
    width = math.ceil((longest + 1) / _BARS)
    cards = (it for run in report.runs for it in report.cards(run) if it.edge is not None)

    def bars(lengths: Counter[int]) -> list[int]:
        """All runs have one scale. The last bar has the longer games too."""
        counts = Counter(min(turns, longest) // width for turns in lengths.elements())
        return [counts[it] for it in range(longest // width + 1)]

    return page.render(
        report=report,
        bots=BOTS,
        bars=bars,
        width=width,
        z=margin(),
        widest=max([0.01, *(abs(it.edge or 0) + it.reach for it in cards)]),
        faces={card: (at, b64encode(face).decode()) for at, (card, face) in enumerate(faces.items())},
    ).encode(errors="replace")
