"""Cards to lay out."""

from pathlib import Path

from cardgen.diagnostics import Place
from cardgen.model.deck import Card, Ref
from cardgen.model.geometry import FLATS, INCH, CardFormat

PLACE = Place(Path("deck.yaml"), 3, 5)
POKER = CardFormat()
HEXAGON = CardFormat("hexagon", 2.5 * INCH / FLATS, 2.5 * INCH)
TOKEN = CardFormat("circle", INCH, INCH)


def pile(number, format=POKER, back=True, name="card", count=1):
    template = Ref("standard", PLACE)
    return [
        Card(f"{name}-{i}", name, count, {}, format, template, template if back else None, PLACE)
        for i in range(number)
    ]
