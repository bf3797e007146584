import pytest

from cardgen.render.looks import Looks
from tests.templates.proofs import face, printed, problems, proof_of

CARD = {
    "title": "Night Watch",
    "cost": "2{flame}{flame}",
    "type": "Ally",
    "rarity": "Rare",
    "set_mark": "{eye}",
    "art": "art.svg",
    "abilities": ["Draw a card.", "At dusk, gain 1 {coin} for each ship."],
    "flavor": "It never sleeps.",
    "power": 0,
    "health": 12,
    "artist": "A. Painter",
}


def collectibles(folder, cards, **settings):
    return proof_of(folder, cards, template="collectible", **settings)


@pytest.mark.parametrize("low_ink", [False, True])
def test_every_style_passes_preflight_on_every_size(tmp_path, low_ink):
    cards = [
        {**CARD, "style": style, "card": size}
        for style in ("gilded", "Obsidian", "ivory")
        for size in ("poker", "mini-us", "tarot", "3.5x2.5in")
    ]
    assert problems(collectibles(tmp_path, cards, low_ink=low_ink)) == []


def test_each_field_may_stand_alone(tmp_path):
    cards = [{name: value} for name, value in {**CARD, "stats": {"Range": 2}}.items()]
    assert problems(collectibles(tmp_path, cards)) == []


@pytest.mark.parametrize(
    "cards",
    [
        [{"cost": cost} for cost in ("2{flame}{drop}", "{2} {flame} {drop}", [2, "flame", "drop"])],
        [{"abilities": ["Run.", "Hide."]}, {"abilities": "Run.\n\nHide."}],
        [{"abilities": "Run."}, {"text": "Run."}],
    ],
)
def test_a_value_may_be_typed_in_several_ways(tmp_path, cards):
    proof = collectibles(tmp_path, cards)
    assert len({Looks().of(drawing) for drawing in proof.faces.values()}) == 1


def test_a_new_number_or_version_needs_no_reprint(tmp_path):
    before = face(collectibles(tmp_path, [CARD], version="0.9"))
    after = face(collectibles(tmp_path, [CARD, {"title": "New"}], version="1.0 beta"))
    assert "1/2·1.0beta" in printed(after)
    assert Looks().of(before) == Looks().of(after)


@pytest.mark.parametrize(
    ("card", "code", "named"),
    [
        ({"style": "neon"}, "template-refused", "`neon` is not a style"),
        ({"card": {"shape": "circle", "size": "3in"}}, "template-refused", "cannot be a circle"),
        ({"cost": "1{flmae}"}, "unknown-icon", "flmae"),
    ],
)
def test_says_what_it_cannot_draw(tmp_path, card, code, named):
    [problem] = collectibles(tmp_path, [{"title": "Tide", **card}]).diagnostics
    assert problem.code == code
    assert named in problem.message
