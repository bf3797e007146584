"""A deck as designers write them: several colours, markup, icons, accents, and fields left empty."""

import csv
import random
from pathlib import Path

import pillow_heif
from PIL import Image
from workload import COLORS, photo

PHOTOS = 24
SYLLABLES = ["ka", "ren", "tho", "mi", "vel", "dra", "su", "on", "é", "lor", "bri", "an", "to", "gul", "ne"]
ICONS = ["{coin}", "{flame}", "{leaf}", "{drop}", "{sword}"]
KINDS = ["Creature", "Spell", "Land"]
#: For each built-in template: the card's shape, and the columns that it shows.
TEMPLATES = {
    "standard": ("poker", "title text flavor art color cost power type"),
    "collectible": ("poker", "title text flavor art color cost power type rarity"),
    "full-art": ("poker", "title text flavor art color cost power type"),
    "text-only": ("poker", "title text type color"),
    "aid": ("poker", "title text color"),
    "hex-tile": ("{shape: hexagon, size: 2.5in}", "title art edges[]"),
    "token": ("{shape: circle, size: 1.5in}", "title value art color"),
    "playing-card": ("poker", "rank suit art"),
}


def write_game(folder: Path, cards: int, template: str = "standard") -> Path:
    """Write the deck for one template, beside those for others. Returns its deck file."""
    if not (folder / "art").exists():
        (folder / "art").mkdir(parents=True)
        for number in range(PHOTOS):
            (folder / f"art/{number}.jpg").write_bytes(photo(random.Random(number), 700))
    size, columns = TEMPLATES[template]
    dice = random.Random(cards)
    words = ["".join(dice.choices(SYLLABLES, k=dice.randint(1, 3))) for _ in range(1500)]
    with (folder / f"{template}.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.DictWriter(file, ["id", *columns.split()], extrasaction="ignore")
        table.writeheader()
        table.writerows(_card(number, words, dice) for number in range(cards))
    deck = folder / f"{template}.yaml"
    deck.write_text(f"name: Game\ntemplate: {template}\ncard: {size}\ncards: {template}.csv\n")
    return deck


def _card(number: int, words: list[str], dice: random.Random) -> dict[str, object]:
    def phrase(least: int, most: int) -> str:
        return " ".join(dice.choices(words, k=dice.randint(least, most))).capitalize()

    def rule() -> str:
        lead = f"**{phrase(1, 1)}:** " if dice.random() < 0.3 else ""
        amount = f" {dice.randint(1, 4)} {dice.choice(ICONS)}" if dice.random() < 0.4 else ""
        return f"{lead}{phrase(3, 8)}{amount}."

    kind = dice.choice(KINDS)
    return {
        "id": f"card-{number}",
        "title": phrase(1, 2),
        "type": kind,
        "cost": "" if kind == "Land" else dice.randint(1, 7),
        "power": dice.randint(1, 9) if kind == "Creature" else "",
        "text": " ".join(rule() for _ in range(dice.randint(1, 3))),
        "flavor": f"{phrase(3, 7)}." if dice.random() < 0.3 else "",
        "art": f"art/{number % PHOTOS}.jpg",
        "color": dice.choice(COLORS),
        "rarity": dice.choice(["common", "uncommon", "rare"]),
        "edges[]": ", ".join(dice.choices(COLORS[:3], k=6)),
        "value": dice.randint(1, 9),
        "rank": dice.choice("A23456789JQK"),
        "suit": dice.choice(["hearts", "spades", "clubs", "diamonds"]),
    }


def write_phone_photos(folder: Path, count: int, suffix: str) -> Path:
    """Write photos of 1,500 x 2,100 px, as `heic` or as `jpg`."""
    folder.mkdir()
    pillow_heif.register_heif_opener()
    for number in range(count):
        blots = Image.frombytes("RGB", (100, 140), random.Random(number).randbytes(100 * 140 * 3))
        picture = blots.resize((1500, 2100), Image.Resampling.BICUBIC)
        picture.save(folder / f"{number}.{suffix}", quality=60, enc_params={"preset": "ultrafast"})
    return folder
