"""Decks made to be measured: each colour on a card tells which card, which side and which part it is."""

import numpy as np

from cardgen.impose import impose
from cardgen.jobs.build import cards_pdf
from tests.printed.reading import pages_of, turned_over
from tests.support import run, settings_for, write

INCH, MM = 72, 72 / 25.4
#: Red is the card's number times STEP, green its side, and blue the part.
STEP = 8
SIDES = {"front": 60, "back": 160}
BLEED, TRIM, ARROW = 100, 200, 30
SIZES = {"rectangle": "poker", "hexagon": "2.5in", "circle": "1in"}

# The arrow is lopsided, and mirrored on the back: the two meet only if the card is top to top.
# It asks for low ink, so that its colours stay as they are.
TEMPLATE = f"""
{{% set unused = deck.low_ink %}}
{{% set ink = "rgb(%d,%d," | format(number * {STEP}, {SIDES}[card.side]) %}}
{{% set way = 1 if card.side == "front" else -1 %}}
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{{{ card.width }}}} {{{{ card.height }}}}">
  <rect x="-99" y="-99" width="999" height="999" fill="{{{{ ink }}}}{BLEED})"/>
  <path d="{{{{ card.outline() }}}}" fill="{{{{ ink }}}}{TRIM})"/>
  <path transform="translate({{{{ card.width / 2 }}}} {{{{ card.height / 2 }}}}) scale({{{{ way }}}} 1)"
        d="M-5-28 20-10-15 0Z" fill="{{{{ ink }}}}{ARROW})"/>
</svg>
"""


def probe_deck(folder, **counts):
    """A deck with so many different cards of each shape, numbered from 1."""
    lines, first = ["name: Probe", "template: probe.svg", "back: probe.svg", "kinds:"], 1
    for shape, count in counts.items():
        numbers, first = list(range(first, first + count)), first + count
        card = f"{{shape: {shape}, size: {SIZES[shape]}}}"
        lines.append(f"  {shape}: {{card: {card}, for_each: {{number: {numbers}}}}}")
    return write(folder / "probe", {"deck.yaml": "\n".join(lines), "probe.svg": TEMPLATE})


def built(deck, *flags):
    """The cards PDF from the command, and what it said."""
    result = run("build", deck, "-o", deck.parent / "out", *flags)
    assert result.exit_code == 0, result.stderr
    return (deck.parent / "out/probe/probe-cards.pdf").read_bytes(), result.stdout


def printed(proof, kind=None, **flags):
    """The same PDF from a deck that is already drawn, which is quicker."""
    settings = settings_for(proof.deck, flags)
    cards = [card for card in proof.deck.cards if kind in (None, card.kind)]
    return b"".join(cards_pdf(proof, impose(cards, settings, proof.deck.name), settings))


def parts(page, side, part):
    """The points of that part of each card on a page, by the card's number."""
    wanted = (SIDES[side], part)
    return {it.fill[0] // STEP: it.points for it in page.shapes if it.fill and it.fill[1:] == wanted}


def painted(pixels, number, side, *wanted):
    """Which pixels show these parts of a card."""
    return (
        (pixels[..., 0] == number * STEP) & (pixels[..., 1] == SIDES[side]) & np.isin(pixels[..., 2], wanted)
    )


def misses(front, back, edge, drift=lambda points: points):
    """How far the back of each card lies from its front, in millimetres."""
    fronts, backs = parts(front, "front", ARROW), parts(back, "back", ARROW)
    assert fronts.keys() == backs.keys()
    return {
        number: np.linalg.norm(turned_over(drift(backs[number]), back.size, edge) - arrow, axis=1).max() / MM
        for number, arrow in fronts.items()
    }


def worst_miss(pdf, edge="long", drift=lambda points: points):
    front, back = pages_of(pdf)[:2]
    return max(misses(front, back, edge, drift).values())
