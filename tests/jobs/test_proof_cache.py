"""A ProofCache that proofs an edited deck draws only what changed, and agrees with a fresh one."""

import pytest

from cardgen.jobs.decks import open_deck
from cardgen.jobs.proof import ProofCache
from tests.support import proof_of, solid, write

DECK = """
    icons: {gem: gem.svg}
    cards:
      - {title: Photo, art: a.png}
      - {title: Scene, art: scene.svg}
      - {title: Same scene, art: scene.svg}
      - {title: Icon, text: 'Take {gem}'}
      - {title: Plain}
"""


def drawing(body):
    return f'<svg viewBox="0 0 9 9">{body}</svg>'


def holding(name):
    return drawing(f'<image width="9" height="9" href="{name}"/>')


@pytest.mark.parametrize(
    ("before", "edit", "redrawn"),
    [
        ({}, {"a.png": solid("blue", (901, 901))}, ["photo"]),
        ({}, {"gem.svg": drawing('<circle r="4"/>')}, ["scene", "same-scene", "icon"]),
        ({}, {"scene.svg": drawing("<g/>")}, ["scene", "same-scene"]),
        ({}, {"deck.yaml": DECK.replace("Take", "Pay")}, ["icon"]),
        ({"scene.svg": holding("late.svg")}, {"late.svg": drawing("<g/>")}, ["scene", "same-scene"]),
        ({"scene.svg": holding("b.png"), "b.png": b"junk"}, {"b.png": solid("red", (900, 900))}, ["scene", "same-scene"]),
    ],
)  # fmt: skip
def test_an_edit_redraws_the_cards_that_it_touches(tmp_path, before, edit, redrawn):
    art = {"a.png": solid("red", (900, 900)), "scene.svg": holding("gem.svg"), "gem.svg": drawing("<rect/>")}
    proofs = ProofCache()
    old = proofs.proof(open_deck(write(tmp_path, {"deck.yaml": DECK, **art, **before})))
    new, fresh = proofs.proof(open_deck(write(tmp_path, edit))), proof_of(tmp_path)
    assert new.diagnostics == fresh.diagnostics
    assert {item.code for item in new.diagnostics} <= {"art-cropped"}
    assert [face.digest for face in new.faces.values()] == [face.digest for face in fresh.faces.values()]
    anew = [name for (name, side), face in new.faces.items() if face is not old.faces.get((name, side))]
    assert anew == [f"card-{name}" for name in redrawn]
