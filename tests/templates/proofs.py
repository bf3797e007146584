"""Decks of built-in templates, checked and drawn."""

import json

import cardgen
from cardgen.jobs.proof import ProofCache
from cardgen.model.drawing import Run
from tests.support import face_image, write

PICTURE = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9H0Z" fill="#58a"/></svg>'
)


def proof_of(folder, cards, low_ink=False, **settings):
    cards = [{"id": f"c{number}", **card} for number, card in enumerate(cards)]
    deck = {"name": "Harbor Lights", "back": "none", **settings, "cards": cards}
    write(folder, {"deck.yaml": json.dumps(deck, indent=1, ensure_ascii=False), "art.svg": PICTURE})
    return ProofCache().proof(cardgen.load(folder), low_ink)


def problems(proof):
    """The sample art is an SVG that is meant to be cropped."""
    return [str(item) for item in proof.diagnostics if item.code != "art-cropped"]


def face(proof, number=0, side="front"):
    return proof.faces[f"c{number}", side]


def printed(drawing):
    """The words that are set, without spaces and in lower case."""
    runs = (part for slot in drawing.slots for part in slot.parts if isinstance(part, Run))
    return "".join("".join(run.text for run in runs).lower().replace("\u200b", "").split())


def points(drawing, text):
    """The printed size of the text that starts so."""
    slot = next(slot for slot in drawing.slots if slot.source.strip().startswith(text))
    return min(part.size for part in slot.parts if isinstance(part, Run)) * slot.matrix.zoom


def pixels(proof, number=0):
    """The trimmed front, a pixel to a point."""
    return face_image(proof, face(proof, number), zoom=1)
