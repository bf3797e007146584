"""Whatever has been edited, the live deck gives what a fresh build gives."""

import os
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import cardgen
from cardgen import limits
from cardgen.editing.reading import DeckReader
from cardgen.web.live_deck import LiveDeck, PreviewState
from tests.support import (
    encoded,
    face_image,
    link,
    near,
    one_card,
    pdf_text,
    proof_of,
    solid,
    template,
    write,
)
from tests.text.fonts import make_font

COLORS = ("red", "green", "blue")
PICTURES = ("a.png", "b.png", "look/a.png", "look/b.png")
FRONT = template(
    '<image x="20" y="60" width="99" height="99" href="{{ art }}"/>'
    '<text x="20" y="40" font-size="%d">**{{ title }}** {{ cost * 2 }}</text>{%% include "part.svg" %%}'
)


def deck_text(dice):
    cards = (
        f"{{title: {title}, cost: {dice.choice(['1', '01', '2'])}, art: {dice.choice(['a.png', 'b.png', 'link.png', 'scene.svg'])}}}"
        for title in dice.sample("ABCD", dice.randint(1, 3))
    )
    return (
        "\n" * dice.randint(0, 1)
        + f"template: look/front.svg\nback: none\nfonts: {{text: type}}\ncards: [{', '.join(cards)}]"
    )


def edit(folder, dice):
    """One of the things that a designer does between two looks at the preview."""
    picture = encoded(solid(dice.choice(COLORS), (300, 300)), "PNG")
    some = folder / dice.choice([*PICTURES, "link.png", "part.svg", "scene.svg", "type/more/bold.ttf"])

    def relink():
        (folder / "link.png").unlink(missing_ok=True)
        link(folder / "link.png", folder / dice.choice(PICTURES))

    steps = [
        lambda: write(folder, {"deck.yaml": deck_text(dice).encode()}),
        lambda: write(folder, {dice.choice(PICTURES): picture}),
        lambda: write(folder, {dice.choice(PICTURES): picture}),
        lambda: write(folder, {"look/front.svg": FRONT % dice.randint(12, 14)}),
        lambda: write(folder, {"part.svg": f'<circle cx="90" cy="200" r="9" fill="{dice.choice(COLORS)}"/>'}),
        lambda: write(
            folder,
            {"scene.svg": template(f'<image width="180" height="180" href="{dice.choice(PICTURES)}"/>')},
        ),
        lambda: write(folder, {"type/more/bold.ttf": make_font("Own", weight=700)}),
        lambda: some.rename(folder / dice.choice(PICTURES)) if some.suffix == ".png" else some.unlink(),
        relink,
    ]
    with suppress(OSError):  # The file is gone already, or this is Windows, where a link needs a privilege.
        dice.choice(steps)()


def outcome(deck):
    """The messages, and the PDF if there is one."""
    told = deck.refresh(PreviewState()).diagnostics
    try:
        return told, deck.pdf("cards")
    except cardgen.DeckError as failure:
        return told, failure.diagnostics


def start(folder, dice):
    red = solid("red", (300, 300))
    files = {"a.png": red, "b.png": red, "link.png": red, "part.svg": "<g/>", "scene.svg": template("")}
    write(
        folder,
        {
            **files,
            "deck.yaml": deck_text(dice),
            "look/front.svg": FRONT % 12,
            "type/own.ttf": make_font("Own"),
        },
    )
    return LiveDeck(DeckReader(folder.resolve() / "deck.yaml"))


@pytest.mark.parametrize("seed", range(4))
def test_after_any_edits_it_agrees_with_a_fresh_build(tmp_path, seed):
    dice = random.Random(seed)
    live, seen = start(tmp_path, dice), set()
    for _ in range(25):
        edit(tmp_path, dice)
        found = outcome(live)
        assert found == outcome(LiveDeck(DeckReader(live.reader.source)))
        seen.add(found)
    assert len(seen) > 5


@pytest.mark.parametrize("change", ["nearer file", "link", "bold font"])
def test_a_change_beside_the_files_that_were_read_is_seen(tmp_path, change):
    if change == "link" and os.name == "nt":
        pytest.skip("making links needs a privilege on Windows")
    live = start(tmp_path, random.Random(0))
    write(
        tmp_path,
        {
            "deck.yaml": deck_text(random.Random(0)).split("cards")[0]
            + "cards: [{title: A, cost: 1, art: c.png}]"
        },
    )
    write(tmp_path, {"c.png": solid("red", (300, 300)), "b.png": solid("blue", (300, 300))})
    if change == "link":
        (tmp_path / "c.png").unlink()
        link(tmp_path / "c.png", tmp_path / "a.png")
    before = outcome(live)
    if change == "link":
        (tmp_path / "c.png").unlink()
        link(tmp_path / "c.png", tmp_path / "b.png")
    elif change == "nearer file":
        write(tmp_path, {"look/c.png": solid("blue", (300, 300))})
    else:
        write(tmp_path, {"type/more/bold.ttf": make_font("Own", weight=700)})
    assert before != outcome(live) == outcome(LiveDeck(DeckReader(live.reader.source)))


def test_a_limit_goes_when_its_cause_does(tmp_path):
    deck = "template: t.svg\ncards: [{{n: {}}}]"
    write(tmp_path, {"t.svg": template("{{ 'x' * n }}"), "deck.yaml": deck.format(limits.TEMPLATE_OUTPUT)})
    live = LiveDeck(DeckReader(tmp_path.resolve() / "deck.yaml"))
    assert [item.code for item in outcome(live)[0]] == ["limit"]
    write(tmp_path, {"deck.yaml": deck.format(1)})
    assert outcome(live)[0] == ()


def test_sheets_can_be_asked_for_at_once(tmp_path):
    cards = ", ".join(f"{{title: A{n}, color: '#{n:02x}40a0', count: 7}}" for n in range(12))
    live = LiveDeck(DeckReader(write(tmp_path, {"deck.yaml": f"cards: [{cards}]"}).resolve() / "deck.yaml"))
    state = live.refresh(PreviewState())
    expected = [live.sheet_picture(state.proof, sheet, 60) for sheet in state.sheets]
    for _ in range(3):
        unpainted = state.proof.__class__(**{**vars(state.proof), "painter": type(state.proof.painter)()})
        with ThreadPoolExecutor(8) as pool:
            assert (
                list(
                    pool.map(
                        live.sheet_picture, [unpainted] * len(expected), state.sheets, [60] * len(expected)
                    )
                )
                == expected
            )


def test_numbers_that_are_typed_alike_compute_apart(tmp_path):
    files = {
        "de.csv": "cost;w\n1.200;0,5",
        "en.csv": "cost,w\n1.200,0.5",
        "t.svg": template('<text x="20" y="40">{{ cost * 2 }}</text>'),
    }
    write(
        tmp_path,
        {
            **files,
            "deck.yaml": "template: t.svg\nback: none\nkinds: {de: {cards: de.csv}, en: {cards: en.csv}}",
        },
    )
    assert {"2400", "2.4"} <= set(
        pdf_text(cardgen.build(tmp_path, tmp_path / "out").files[0].read_bytes()).split()
    )


def test_faces_that_differ_by_a_fraction_of_a_unit_are_stored_apart(tmp_path):
    inches = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2.5 3.5"><text x="1" y="1" font-size="{{ size }}">i</text></svg>'
    proof = proof_of(
        write(
            tmp_path,
            {
                "t.svg": inches,
                "deck.yaml": "template: t.svg\nback: none\ncards: [{size: 0.146}, {size: 0.154}]",
            },
        )
    )
    one, other = proof.faces.values()
    assert one.digest != other.digest


def test_a_picture_one_pixel_high_is_drawn_in_a_marker(tmp_path):
    body = """<marker id="m" markerWidth="60" markerHeight="60" markerUnits="userSpaceOnUse">
    <image width="60" height="60" href="line.png" fit="stretch"/></marker><path d="M50 50h1" marker-start="url(#m)"/>"""
    proof = one_card(tmp_path, body, files={"line.png": solid("red", (256, 1))})
    assert near(face_image(proof).getpixel((160, 160)), (255, 0, 0))


def test_any_css_colour_is_drawn(tmp_path):
    body = '<rect x="20" y="20" width="99" height="99" fill="fire"/>'
    proof = one_card(tmp_path, body, deck="colors: {fire: 'oklch(0.628 0.2577 29.23)'}")
    assert (proof.diagnostics, near(face_image(proof).getpixel((99, 99)), (255, 0, 0))) == ((), True)
