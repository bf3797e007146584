"""Decks whose every side is one flat colour that tells which card it is, and ways to read an export."""

import json

from PIL import Image

from tests.support import run, write

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
MANIFEST = ".cardgen-export.json"
#: A flat colour far past the edge, with a black square near the top left to show which way is up.
SIDE = """
    <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ card.width }} {{ card.height }}">
    <rect x="-99" y="-99" width="999" height="999" fill="{{ FIELD }}"/>
    <rect x="{{ card.width * 0.25 }}" y="{{ card.height * 0.25 }}"
          width="{{ card.width * 0.1 }}" height="{{ card.height * 0.1 }}"/>
    </svg>
"""


def ink(number):
    return (20 + number % 10 * 20, 20 + number // 10 % 10 * 20, 40 + number // 100 * 20)


def css(color):
    return "#{:02x}{:02x}{:02x}".format(*color)


def card(number, back=999, **more):
    """The card `c<number>`, whose front is `ink(number)` and whose back is `ink(back)`. None is no back."""
    sides = {"ink": css(ink(number)), **({"back": "none"} if back is None else {"rear": css(ink(back))})}
    return {"id": f"c{number}", **sides, **more}


def deck_of(folder, cards, files=None, **settings):
    """Writes `folder/game`. JSON is YAML too."""
    deck = {
        "name": "Game",
        "template": "front.svg",
        "back": "back.svg",
        "ignore": ["unused-field", "full-ink"],
    }
    templates = {"front.svg": SIDE.replace("FIELD", "ink"), "back.svg": SIDE.replace("FIELD", "rear")}
    text = json.dumps({**deck, **settings, "cards": cards}, indent=1, ensure_ascii=False)
    return write(folder / "game", {"deck.yaml": text, **templates, **(files or {})})


def attempt(deck, target, *flags):
    return run("export", deck, "--to", target, "-o", deck.parent / "out", *flags)


def exported(deck, target, *flags):
    """The folder of an export that had nothing to complain of."""
    result = attempt(deck, target, *flags)
    assert (result.exit_code, result.stderr) == (0, "")
    return deck.parent / "out" / deck.name / target


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def picture(file):
    with Image.open(file) as image:
        image.load()
        return image


def at(image, across, down):
    """The pixel at these shares of the width and the height."""
    return image.getpixel((round(across * (image.width - 1)), round(down * (image.height - 1))))


def rim(image):
    """Every colour in the outermost pixels."""
    width, height = image.size
    strips = (
        (0, 0, width, 1),
        (0, height - 1, width, height),
        (0, 0, 1, height),
        (width - 1, 0, width, height),
    )
    return {color for strip in strips for _, color in image.crop(strip).getcolors(width + height)}
