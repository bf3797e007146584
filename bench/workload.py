"""The benchmark's decks, which are always the same files: tables of cards, and folders of finished faces."""

import csv
import io
import random
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw

PICTURES = 12
SHAPES_PER_DRAWING = 100
PHOTO_SIDE = 1500
TYPES = ["Beast", "Charm", "Tool", "Site", "Omen"]
COLORS = ["#a8324a", "#27648f", "#35753f", "#d6a020", "#65479a", "#55606e"]
FIRST = ["Tin", "Salt", "Moss", "Dim", "Wry", "Far", "Blue", "Last", "Thin", "Bold"]
SECOND = ["Elk", "Monk", "Well", "Reef", "Wren", "Vow", "Toad", "Kiln", "Lamp", "Mask"]
SENTENCES = [
    "Pay # to take a card.",
    "When this is lost, add # coins.",
    "Move any # of your pawns.",
    "At noon, all foes lose # luck.",
    "Keep # and put the rest back.",
    "If you roll a #, go on.",
]
#: The card that `with_typst.py` draws.
PLAIN = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 180 252" font-size="9">
  <rect x="-20" y="-20" width="220" height="292" fill="{{ color }}"/>
  <rect x="9" y="9" width="162" height="234" rx="6" fill="white"/>
  <text x="15" y="16" width="125" height="16" font-size="11" font-weight="bold">{{ name }}</text>
  <circle cx="154" cy="23" r="11" fill="{{ color }}"/>
  <text x="154" y="26" text-anchor="middle" font-weight="bold" fill="{{ color | ink }}">{{ cost }}</text>
  <image x="15" y="37" width="150" height="108" fit="cover" href="{{ art }}"/>
  <text x="15" y="154" font-size="7">{{ card.kind }}</text>
  <text x="15" y="159" width="150" height="68">{{ text }}</text>
  <text x="149" y="238" font-weight="bold">{{ power }}</text>
</svg>"""
TITLED = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 180 252">
  <filter id="shadow"><feDropShadow dx="1" dy="1" stdDeviation="1"/></filter>
  <rect x="-20" y="-20" width="220" height="292" fill="{{ color }}"/>
  <rect x="10" y="10" width="160" height="232" fill="white"/>
  <text x="15" y="15" width="150" height="30" font-size="18" filter="FILTER">{{ name }}</text>
  <image x="15" y="50" width="150" height="90" href="{{ art }}"/>
  <text x="15" y="145" width="150" height="90" font-size="9">{{ cost }}/{{ power }} {{ text }}</text>
</svg>"""


def write_faces(folder: Path, cards: int, kind: str) -> Path:
    """Write poker faces with a bleed, at 300 dpi and all different: `JPEG`, `PNG`, or opaque `RGBA` PNGs."""
    folder.mkdir()
    for number in range(cards):
        dice = random.Random(number)
        face = Image.new("RGBA" if kind == "RGBA" else "RGB", (825, 1125), dice.choice(COLORS))
        blots = Image.frombytes("RGB", (64, 44), dice.randbytes(64 * 44 * 3))
        face.paste(blots.resize((680, 496), Image.Resampling.BICUBIC), (72, 170))
        drawing = ImageDraw.Draw(face)
        drawing.text((80, 85), f"{dice.choice(FIRST)} {dice.choice(SECOND)}", "white", font_size=60)
        drawing.rectangle((72, 700, 752, 1050), "white")
        if kind == "JPEG":
            face.save(folder / f"{number:04}.jpg", quality=90)
        else:
            face.save(folder / f"{number:04}.png", compress_level=3)
    return folder


def write_titled(table: Path, shadow: bool) -> Path:
    """Write a deck file for a table, whose template may give each title a drop shadow."""
    name = "shadow" if shadow else "plain"
    table.with_name(f"{name}.svg").write_text(TITLED.replace("FILTER", "url(#shadow)" if shadow else "none"))
    deck = table.with_name(f"{name}.yaml")
    deck.write_text(f"template: {name}.svg\nback: none\ncards: {table.name}\n")
    return deck


def write_deck(folder: Path, cards: int, photos: bool) -> Path:
    """Write a table with every row different, twelve pictures and a plain template. Returns the table."""
    (folder / "art").mkdir(parents=True, exist_ok=True)
    names = [f"art/{number}.{'jpg' if photos else 'svg'}" for number in range(PICTURES)]
    for number, name in enumerate(names):
        (folder / name).write_bytes((photo if photos else _drawing)(random.Random(number)))
    (folder / "plain-card.svg").write_text(PLAIN)
    dice = random.Random(PICTURES)
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.DictWriter(file, ["name", "kind", "cost", "color", "art", "text", "power"])
        table.writeheader()
        for number in range(cards):
            table.writerow(
                {
                    "name": f"{dice.choice(FIRST)} {dice.choice(SECOND)} {number + 1}",
                    "kind": dice.choice(TYPES),
                    "cost": dice.randrange(10),
                    "color": dice.choice(COLORS),
                    "art": names[number % PICTURES],
                    "text": _text(dice),
                    "power": dice.randrange(1, 13),
                }
            )
    return folder / "cards.csv"


def _text(dice: random.Random) -> str:
    """From 15 to 40 words."""
    prose = " ".join(line.replace("#", dice.choice("23456789")) for line in dice.choices(SENTENCES, k=8))
    return " ".join(prose.split()[: dice.randrange(15, 41)]).strip(",.") + "."


def _drawing(dice: random.Random) -> bytes:
    """Outlined shapes of three curves each, on a gradient."""

    def paint() -> str:
        return "#" + dice.randbytes(3).hex()

    def shape() -> str:
        spot = f"{dice.randrange(40, 590)} {dice.randrange(40, 410)}"
        curves = " ".join(str(dice.randrange(-45, 46)) for _ in range(18))
        return f'<path d="M{spot}c{curves}z" fill="{paint()}" stroke="#202020"/>'

    stops = f'<stop stop-color="{paint()}"/><stop offset="1" stop-color="{paint()}"/>'
    ground = f'<linearGradient id="g">{stops}</linearGradient><path d="M0 0H630V450H0z" fill="url(#g)"/>'
    shapes = "\n".join(shape() for _ in range(SHAPES_PER_DRAWING))
    size = 'width="630" height="450" viewBox="0 0 630 450"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>\n{ground}\n{shapes}\n</svg>\n'.encode()


def photo(dice: random.Random, pixels: int = PHOTO_SIDE) -> bytes:
    """Each doubling of the size adds fainter grain, which gives a photograph's spread of detail."""
    picture, side, grain = Image.new("RGB", (1, 1), "gray"), 3, 230.0
    while picture.width < pixels:
        side, grain = min(2 * side, pixels), grain * 0.705
        speckle = Image.frombytes("RGB", (side, side), dice.randbytes(3 * side * side))
        speckle = speckle.point([round(level * grain / 255) for level in range(256)] * 3)
        larger = picture.resize((side, side), Image.Resampling.BICUBIC)
        picture = ImageChops.add(larger, speckle, offset=-round(grain / 2))
    picture.save(file := io.BytesIO(), "JPEG", quality=90)
    return file.getvalue()
