"""A deck that extends another."""

import pytest

from cardgen import DeckError, limits
from cardgen.editing.reading import DeckReader
from cardgen.jobs.decks import open_deck
from cardgen.jobs.proof import ProofCache
from cardgen.options.values import LoadOptions
from cardgen.web.live_deck import LiveDeck, PreviewState
from tests.manual import blocks
from tests.support import run, solid, template, told, write
from tests.templates.proofs import PICTURE, printed

BASE = """
name: Bees
card: {size: tarot, bleed: 2mm}
print: {paper: a4}
colors: {honey: gold, hive: honey}
keywords: {Guard: Old., Fly: Up.}
rulebook: rules.md
ignore: {unused-field: [bee-queen]}
rules: {There is one queen: {count: 1}}
kinds:
  bee: {color: hive, card: {bleed: 1mm}, cards: [{title: Queen}]}
  wasp: {title: Wasp, cost: 2}
"""
WINTER = """
extends: deck.yaml
card: {bleed: 3mm}
print: {flip: short}
colors: {ice: white, honey: ice}
keywords: {Guard: New.}
kinds:
  bee: {card: mini, cards: [{title: Drone}]}
cards: [{title: Hornet, kind: wasp}]
"""


def problems(source, *allow):
    try:
        return told(open_deck(source, LoadOptions(allow=allow)).diagnostics)
    except DeckError as failure:
        return told(failure.diagnostics)


def test_it_takes_the_settings_and_defaults_but_no_cards_or_rules(tmp_path):
    deck = open_deck(write(tmp_path / "bees", {"deck.yaml": BASE, "winter.yaml": WINTER}) / "winter.yaml")
    drone, hornet = deck.cards
    assert (deck.name, deck.slug, deck.rules, deck.rulebook) == ("Bees", "bees-winter", (), None)
    assert (drone.fields["color"], drone.number, hornet.fields["cost"]) == ("hive", 1, 2)
    sizes = [(card.format.width, round(card.format.bleed, 1)) for card in deck.cards]
    assert sizes == [(126, 2.8), (198, 8.5)]
    assert (round(deck.print.paper[0]), deck.print.flip) == (595, "short")
    assert deck.colors == {"honey": "white", "hive": "gold", "ice": "white"}
    assert (deck.keywords, deck.diagnostics) == ({"Guard": "New.", "Fly": "Up."}, ())


def test_the_manuals_expansion_has_one_card(tmp_path):
    files = {"deck.yaml": blocks("deck-file.md", "yaml")[1], "winter.yaml": blocks("deck-file.md", "yml")[0]}
    [card] = open_deck(write(tmp_path, files) / "winter.yaml").cards
    assert card.fields["text"] == "Lose 3 guests."


def test_a_base_elsewhere_needs_allow_and_keeps_its_own_paths(tmp_path):
    base = {
        "deck.yaml": """
            template: look/t.svg
            icons: icons
            keywords: k.csv
            kinds: {bee: {art: a.png, cards: [{title: A, flavor: B}]}}
            """,
        "look/t.svg": template(
            '{% include "look/part.svg" %}<image x="30" y="30" width="90" height="90" href="{{ art }}"/>'
        ),
        "look/part.svg": '<text x="20" y="150" width="140" height="50">{{ title }}{{ flavor }} {pot}</text>',
        "icons/pot.svg": PICTURE,
        "k.csv": "Guard,Take a {pot}.",
        "a.png": solid("teal"),
    }
    write(tmp_path / "bees", base)
    own = {"deck.yaml": "extends: ../bees\ncards: [{title: C, kind: bee}]", "a.png": solid("red")}
    winter = write(tmp_path / "winter", own)
    assert problems(winter) == [
        "deck.yaml:1: error[outside-deck]: the file `../bees` is outside the deck's folder"
    ]
    proof = ProofCache().proof(deck := open_deck(winter, LoadOptions(allow=(tmp_path / "bees",))))
    assert (proof.diagnostics, deck.name, list(deck.keywords)) == ((), "bees", ["Guard"])
    assert deck.cards[0].fields["art"] == "../bees/a.png"


@pytest.mark.parametrize(
    ("base", "problem"),
    [
        (
            "extends: b.yaml",
            "a.yaml:1: error[bad-extends]: a deck cannot extend itself: b.yaml -> a.yaml -> b.yaml",
        ),
        ("extends: c.csv", "a.yaml:1: error[bad-extends]"),
        ("extends: gone.yaml", "a.yaml:1: error[missing-file]"),
        ("extends: [a.yaml]", "a.yaml:1: error[wrong-type]"),
        ("name: A\ncolors: {red: nope}", "a.yaml:2: error[bad-color]"),
        ("name: A\nkinds: {x: 3}", "a.yaml:2: error[wrong-type]"),
        ("name: A\nprint: {paper: a44}", "a.yaml:2: error["),
    ],
)
def test_a_mistake_is_told_in_its_own_file(tmp_path, base, problem):
    write(tmp_path, {"a.yaml": base, "b.yaml": "extends: a.yaml\ncards: [{title: B}]", "c.csv": "title\nC"})
    [line] = problems(tmp_path / "b.yaml")
    assert line.startswith(problem)


def test_a_chain_has_a_limit(tmp_path):
    most = limits.EXTENDS_DEPTH
    files = {f"d{at + 1}.yaml": f"extends: d{at}.yaml\ncards: [{{title: A}}]" for at in range(most + 1)}
    write(tmp_path, {"d0.yaml": "credit: Ann", **files})
    assert open_deck(tmp_path / f"d{most}.yaml").credit == "Ann"
    assert "error[limit]" in problems(tmp_path / f"d{most + 1}.yaml")[0]


def test_expansions_of_one_name_build_side_by_side(tmp_path):
    files = {"deck.yaml": "cards: [{title: A}]", "bees.yaml": "extends: deck.yaml\ncards: [{title: B}]"}
    decks = [write(tmp_path / game, files) / name for game in ("bees", "ants") for name in files]
    assert run("build", *decks, "-o", tmp_path / "out").exit_code == 0
    assert {it.name for it in (tmp_path / "out").iterdir()} == {"bees", "bees-bees", "ants", "ants-bees"}


def test_the_preview_follows_the_base(tmp_path):
    files = {"t.svg": template('<text x="30" y="50">{{ deck.version }}</text>')}
    write(tmp_path, {"w.yaml": "extends: deck.yaml\ncards: [{id: a}]", **files})
    live, state = LiveDeck(DeckReader(tmp_path / "w.yaml")), PreviewState()
    for version in ("1", "2"):
        write(tmp_path, {"deck.yaml": f"template: t.svg\nversion: {version}"})
        state = live.refresh(state)
        assert printed(state.proof.faces["a", "front"]) == version


def test_a_table_takes_the_bases_names_for_its_columns(tmp_path):
    base = "kinds: {bee: {cards: a.csv, columns: {Nom: title}}, ant: {cards: a.csv, columns: {Nom: title}}}"
    own = "extends: deck.yaml\nkinds: {bee: {cards: b.csv}, ant: {cards: [{title: C}]}}"
    write(tmp_path, {"deck.yaml": base, "w.yaml": own, "a.csv": "Nom\nA", "b.csv": "Nom\nB"})
    deck = open_deck(tmp_path / "w.yaml")
    assert ([card.title for card in deck.cards], deck.diagnostics) == (["B", "C"], ())
