"""Which printer correction a build applies."""

from __future__ import annotations

from cardgen.geometry import parse_length
from cardgen.model import Correction
from cardgen.pipeline.decks import usage_error


def by_hand(offset: str | None) -> Correction | None:
    """From `--offset`."""
    if offset is None:
        return None
    try:
        right, down = map(parse_length, offset.split(","))
    except ValueError:
        raise usage_error(
            f"`{offset}` is not an offset", "Give right and down, as in `1mm,-0.5mm`."
        ) from None
    return Correction((right, down))
