"""A picture's shape, from its header alone."""

from __future__ import annotations

import re
from pathlib import Path

from cardgen.storage.pictures import upright_size

_HEAD = 65_536


def proportions(file: Path) -> float:
    """Its width over its height. 1 for a file that cannot be read: the stage that draws it says why."""
    try:
        width, height = _svg_size(file) if file.suffix.lower() == ".svg" else upright_size(file)
        return width / height
    except Exception:  # Pillow has no one error for a damaged file.
        return 1.0


def _svg_size(file: Path) -> tuple[float, float]:
    with file.open("rb") as stream:
        head = stream.read(_HEAD).decode("utf-8", "replace")
    tag = head.partition("<svg")[2].partition(">")[0]
    given = dict(re.findall(r"""\s(width|height|viewBox)\s*=\s*["']\s*([-+\d.][^"']*)""", tag))
    sides = (
        given["viewBox"].replace(",", " ").split()[2:]
        if "viewBox" in given
        else [given["width"], given["height"]]
    )
    width, height = (float(re.sub(r"[a-z% ]+$", "", side[:40])) for side in sides)
    return width, height
