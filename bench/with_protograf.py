"""The benchmark's deck, drawn by protograf: `with_protograf.py CARDS.csv OUT.pdf [--png]`.

It has the elements of cardgen's `standard` card, without the ornaments: eight to an A4 page, with a bleed.
"""

import sys
from pathlib import Path

import protograf as pg

table, pdf, pngs = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), "--png" in sys.argv
sys.argv = sys.argv[:1]  # protograf reads the command line too.

WIDTH, HEIGHT, BLEED, INSET = 2.5, 3.5, 0.125, 0.2
INNER = WIDTH - 2 * INSET


def field(name):
    return pg.T("{{ " + name + " }}")


def heading(name, x, y, size=11, **more):
    return pg.text(text=field(name), x=x, y=y, font_name="DejaVu Sans Bold", font_size=size, **more)


# With `fill`, protograf 0.6 would paint every card in the first one's colour.
tinted = {"fill_stroke": field("color")}
pg.Create(filename=pdf.name, paper="A4-l", units="inch", margin=0.45, margin_right=0.1, margin_bottom=0.1)
pg.Data(filename=str(table))
pg.Deck(width=WIDTH, height=HEIGHT, spacing=2 * BLEED, grid_marks=True, fill=None, stroke=None)
pg.Card(
    "all",
    pg.rectangle(x=-BLEED, y=-BLEED, width=WIDTH + 2 * BLEED, height=HEIGHT + 2 * BLEED, **tinted),
    pg.rectangle(
        x=0.1, y=0.1, width=WIDTH - 0.2, height=HEIGHT - 0.2, rounding=0.1, fill="white", stroke=None
    ),
    pg.image(pg.T(table.parent.as_posix() + "/{{ art }}"), x=INSET, y=0.5, width=INNER, height=1.5),
    pg.circle(cx=2.15, cy=0.3, radius=0.15, **tinted),
    heading("name", INSET, 0.35, align="left"),
    heading("cost", 2.15, 0.35, stroke="white"),
    heading("kind", INSET, 2.12, size=8, align="left"),
    heading("power", WIDTH - INSET, 3.35, align="right"),
    pg.text(
        text=field("text"),
        x=INSET,
        y=2.15,
        width=INNER,
        height=1.1,
        font_name="DejaVu Sans",
        font_size=9,
        wrap=True,
        align="left",
    ),
)
pg.Save(directory=str(pdf.parent), cards=pngs, dpi=300)
