"""Each case: a template's body (line 2 of t.svg), the card (from line 4 of deck.yaml), and what is told."""

import pytest

from tests.support import encoded, face_image, one_card, solid, template, told

TEXT = '<text x="20" y="20" width="100" height="30" font-size="10">{{ title }}</text>'
IMAGE = '<image x="20" y="20" width="50" height="50" href="{{ title }}"/>'
FILES = {
    "cut.png": encoded(solid("red"), "PNG")[:200],
    "cut.jpg": encoded(solid("red"), "JPEG")[:900],
    "broken.svg": "<svg viewBox='0 0 1 1'>\n<g>\n</svg>",
    "loop.svg": "<svg viewBox='0 0 1 1'><image width='1' height='1' href='loop.svg'/></svg>",
}
DAMAGED = "it is damaged, or is not a PNG, JPEG, WebP, HEIC or SVG"
CASES = [
    (TEXT, "word " * 40, "deck.yaml:4: error[text-overflow]: the text does not fit its box, even at 7 pt"),
    (TEXT, "w" * 40, "deck.yaml:4: error[text-overflow]: a word or line is too wide for its box, even at 7 pt"),
    (TEXT, "Pay {cion}", "deck.yaml:4: error[unknown-icon]: there is no icon `{cion}`"),
    (TEXT, "火", "deck.yaml:4: error[missing-glyph]: no font has the character `火` (U+706B CJK UNIFIED IDEOGRAPH-706B)"),
    ("{{ '%c' % 7 }}", "A", "deck.yaml:4: error[control-character]: a value holds the control character U+0007"),
    (TEXT, "a " * 10_001, "deck.yaml:4: error[limit]: a text is longer than the limit of 20,000 characters"),
    (IMAGE, "gone.png", "deck.yaml:4: error[missing-picture]: there is no picture `gone.png`"),
    (IMAGE, "cut.png", f"deck.yaml:4: error[bad-picture]: cannot read `cut.png`: {DAMAGED}"),
    (IMAGE, "cut.jpg", f"deck.yaml:4: error[bad-picture]: cannot read `cut.jpg`: {DAMAGED}"),
    (IMAGE, "broken.svg", "broken.svg:3: error[bad-svg]: the SVG is broken: Opening and ending tag mismatch: g and svg"),
    (IMAGE, "loop.svg", "deck.yaml:4: error[limit]: `loop.svg` holds itself, or pictures more than 6 deep"),
    ('<image width="9" height="9" href="data:image/png;base64,AAAA"/>', "A", f"t.svg:2: error[bad-picture]: cannot read `an embedded picture`: {DAMAGED}"),
    ("<text>{{ titel }}</text>", "A", "t.svg:2: error[unknown-field]: no card has a field `titel`"),
    ("{{ title + 1 }}", "A", 't.svg:2: error[bad-template]: the template failed: can only concatenate str (not "int") to str'),
    ("{{ mana cost }}", "A", "t.svg:2: error[bad-template]: expected token 'end of print statement', got 'cost'"),
    ("{{ fail('no good', 'Mend it.', 'title') }}", "A", "deck.yaml:4: error[template-refused]: no good"),
    ("{{ fail('no rank', 'Add one.', 'rank') }}", "A", "deck.yaml:4: error[template-refused]: no rank"),
    ("{% include 'gone.svg' %}", "A", "t.svg:2: error[missing-template]: there is no template `gone.svg`"),
    ("{% for i in range(9) %}\n<g/>{% endfor %}\n<rect x=1/>", "A", "t.svg:4: error[bad-svg]: the SVG is broken: AttValue: \" or ' expected"),
    ('<rect fill="{{ title }}"/>', "gren", "deck.yaml:4: error[bad-color]: `gren` is not a colour"),
    ('<text fill="#12">A</text>', "A", "t.svg:2: error[bad-color]: `#12` is not a colour"),
    ("{{ title | ink }}", "gren", "deck.yaml:4: error[bad-color]: `gren` is not a colour"),
    ('<path style="stroke: #ggg"/>', "A", "t.svg:2: error[bad-color]: `#ggg` is not a colour"),
    ('<path d="M0 0 L5"/>', "A", "t.svg:2: error[bad-path]: the path data `M0 0 L5` is not sound"),
    ('<rect width="-1"/>', "A", "t.svg:2: error[bad-value]: `-1` cannot stand in `width`"),
    ('<g transform="rotat(3)"/>', "A", "t.svg:2: error[bad-value]: `rotat(3)` cannot stand in `transform`"),
    ('<use href="#gone"/>', "A", "t.svg:2: error[dangling-reference]: nothing has the id `gone`"),
    ('<rect fill="url(#gone)"/>', "A", "t.svg:2: error[dangling-reference]: nothing has the id `gone`"),
    ('<use href="b.svg#a"/>', "A", "t.svg:2: error[outside-reference]: `b.svg#a` points outside this SVG file"),
    ('<g id="a"><use href="#a"/></g>', "A", "t.svg:0: error[bad-svg]: a `<g>` leads back to itself"),
    ("<foreignObject/>", "A", "t.svg:2: error[unsupported-svg]: `<foreignObject>` cannot be printed"),
    ("<script>1</script>", "A", "t.svg:2: warning[unsupported-svg]: `<script>` is left out"),
    ('<text x="20" y="50" font-family="Nonesuch">A</text>', "A", "t.svg:2: error[missing-font]: there is no font `Nonesuch`"),
    ('<text x="20" y="50" font-family="Nonesuch, text">A</text>', "A", "t.svg:2: warning[missing-font]: there is no font `Nonesuch`, so another stands in"),
]  # fmt: skip


@pytest.mark.parametrize(("body", "title", "expected"), CASES, ids=[case[2][:70] for case in CASES])
def test_a_fault_is_told_with_its_place_and_card(tmp_path, body, title, expected):
    [found] = one_card(tmp_path, body, f"title: {title}", files=FILES).diagnostics
    assert told([found]) == [expected]
    assert found.hint and len(found.cards) == 1


def test_a_template_of_another_shape_is_refused(tmp_path):
    assert told(one_card(tmp_path, "", deck="card: {size: tarot}").diagnostics) == [
        "t.svg:1: error[template-size]: the template is 180 x 252, which is not the shape of a card of 2.75 x 4.75 in"
    ]


def test_a_mistake_on_many_cards_is_told_once(tmp_path):
    [found] = one_card(
        tmp_path, '<rect fill="nope"/>{{ title }}', deck="  - title: B\n  - title: C"
    ).diagnostics
    assert found.cards == ("card-a", "card-b", "card-c")


@pytest.mark.parametrize(
    "body",
    [
        '<path transform="translate(50 50)" d="m1-2.5.5 1e2a1 1 0 011 1zM0,0,1,1"/><polygon points="1,2 3,4"/><rect fill="rgb(1 2 3 / 50%)"/>',
        '<rect fill="hsl(20, 50%, 50%)" width="50%" height="1mm" x="50" y="50" stroke="transparent"/><title>t</title>',
        '<switch><foreignObject/><g/></switch><a href="https://example.org"><rect/></a>',
    ],
)
def test_sound_svg_raises_no_alarm(tmp_path, body):
    assert one_card(tmp_path, body).diagnostics == ()


@pytest.mark.parametrize("effect", ['opacity=".99"', 'mask="url(#m)"', 'style="mix-blend-mode:darken"'])
def test_see_through_groups_are_drawn_up_to_their_limit_and_refused_past_it(tmp_path, effect):
    def nested(depth):
        mask, square = (
            '<mask id="m"><rect width="99" height="99" fill="#fff"/></mask>',
            '<rect width="99" height="99"/>',
        )
        art = template(mask + f"<g {effect}>" * depth + square * 2 + "</g>" * depth)
        return one_card(tmp_path, '<image width="180" height="252" href="art.svg"/>', files={"art.svg": art})

    assert face_image(nested(16)).getpixel((50, 50))[0] < 60
    assert [item.code for item in nested(17).diagnostics] == ["limit"]
    assert [item.code for item in nested(100).diagnostics] == ["limit"]
