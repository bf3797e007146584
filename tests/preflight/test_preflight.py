import pytest
from PIL import Image

import cardgen
from tests.support import one_card, proof_of, solid, told, write

BLUE = '<rect x="-20" y="-20" width="220" height="292" fill="navy"/>'
FILES = {"small.png": solid("red", (200, 200)), "dark.png": solid("black", (900, 900))}
FAULTS = [
    ('<text x="4" y="50">{{ title }}</text>', "t.svg:2: warning[unsafe-text]: a text is outside the safe zone"),
    ('<text x="176" y="50">{{ title }}</text>', "t.svg:2: warning[unsafe-text]: a text runs over the cut"),
    ('<text x="40" y="90" transform="scale(.4)">{{ title }}</text>', "t.svg:2: warning[small-text]: a text is smaller than 6 pt, which is hard to read"),
    (BLUE + '<text x="40" y="50">{{ title }}</text>', "t.svg:2: warning[low-contrast]: a text in #000000 has too little contrast with what lies behind it"),
    ('<image x="20" y="20" width="99" height="99" href="dark.png"/><text x="40" y="50">{{ title }}</text>', "t.svg:2: warning[low-contrast]: a text in #000000 has too little contrast with what lies behind it"),
    ('<rect width="180" height="252" fill="navy"/>', "deck.yaml:1: warning[no-bleed]: colour stops at the trim line, so a cut that is slightly off will show white"),
    ('<rect x="-20" width="220" height="40" fill="navy"/>', "deck.yaml:1: warning[no-bleed]: colour stops at the trim line, so a cut that is slightly off will show white"),
    ('<image x="20" y="20" width="144" height="144" href="small.png"/>', "t.svg:2: warning[low-resolution]: `small.png` prints at 100 dpi, and will look blurred"),
]  # fmt: skip


@pytest.mark.parametrize(("body", "expected"), FAULTS, ids=[fault[1][:50] for fault in FAULTS])
def test_a_fault_names_the_card_and_the_cure_and_can_be_switched_off(tmp_path, body, expected):
    [found] = one_card(tmp_path, body, files=FILES).diagnostics
    assert told([found]) == [expected]
    assert found.cards == ("card-a",) and found.hint
    assert one_card(tmp_path, body, deck=f"ignore: [{found.code}]").diagnostics == ()


@pytest.mark.parametrize(
    "body",
    [
        '<text x="9" y="18" font-size="6">{{ title }}</text>',
        BLUE + '<text x="40" y="50" fill="white">{{ title }}</text>',
        '<text x="40" y="50" fill="white" stroke="black">{{ title }}</text>',
        '<text x="-5" y="150" font-size="200" opacity=".1">{{ title }}</text>',
        '<rect x="8" y="8" width="164" height="236" fill="navy"/>',
        '<image x="20" y="20" width="72" height="72" href="small.png"/>',
    ],
)
def test_an_ordinary_face_raises_no_alarm(tmp_path, body):
    assert one_card(tmp_path, body, files=FILES).diagnostics == ()


def test_the_safe_zone_follows_the_card_s_shape(tmp_path):
    body = '<text x="15" y="25">{{ title }}</text>'
    files = {"t.svg": f'<svg viewBox="0 0 180 180">{body}</svg>'}
    assert one_card(tmp_path, "", deck="card: {size: 2.5in}", files=files).diagnostics == ()
    [found] = one_card(tmp_path, "", deck="card: {size: 2.5in, shape: circle}", files=files).diagnostics
    assert found.code == "unsafe-text"


def test_a_warning_can_be_switched_off_for_some_cards_only(tmp_path):
    [found] = one_card(
        tmp_path, FAULTS[0][0], deck="  - title: B\nignore: {unsafe-text: [card-a]}"
    ).diagnostics
    assert found.cards == ("card-b",)


def test_a_field_that_nothing_uses_is_told_with_its_near_miss(tmp_path):
    body = '<text x="20" y="50">{{ title }} {{ flavor | default("") }}</text>'
    rules = "rules:\n  One is rare: {cards: {rarity: rare}, exactly: 1}"
    [found] = one_card(tmp_path, body, "title: A\nflavour: Yum\nrarity: rare", rules).diagnostics
    assert told([found]) == ["deck.yaml:5: error[unused-field]: no template or rule uses the field `flavour`"]
    assert found.hint.startswith("Did you mean `flavor`?")


def test_a_picture_counts_behind_a_text_unless_a_panel_hides_it(tmp_path):
    body = """<image x="20" y="20" width="140" height="100" href="{{ art }}" fit="cover"/>
    {% if panel %}<rect x="25" y="40" width="130" height="30" fill="white"/>{% endif %}
    <text x="30" y="60" font-size="12">{{ title }}</text>"""
    more = [
        f"  - {{title: {art} {panel} {n}, art: {art}.png, panel: {panel}}}"
        for art in ("dark", "pale")
        for panel in ("true", "false")
        for n in range(3)
    ]
    art = {"dark.png": solid("#111"), "pale.png": solid("#eee")}
    [found] = one_card(tmp_path, body, deck="\n".join(more), files=art).diagnostics
    assert (found.code, found.cards) == ("low-contrast", tuple(f"card-dark-false-{n}" for n in range(3)))


WORDS = '<text x="20" y="60" width="140" font-size="12" {}>one two three four five six seven eight nine ten</text>'
CLIP = '<clipPath id="c"><rect width="180" height="%d"/></clipPath>'
SHADOW = '<filter id="f"><feDropShadow dx="1" dy="1" stdDeviation="1"/></filter>'
DARK = '<rect x="-20" y="-20" width="220" height="292" fill="#223"/>'


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f'<g fill="none">{WORDS.format("")}</g>', "hidden-text: a text has no fill, so it does not print"),
        (WORDS.format("") + '<rect x="15" y="50" width="150" height="60" fill="tan"/>', "hidden-text: a text is covered or clipped, wholly or in part"),
        (CLIP % 74 + WORDS.format('clip-path="url(#c)"'), "hidden-text: a text is covered or clipped, wholly or in part"),
        (WORDS.format("") + '<text x="20" y="86" font-size="12">Flavour</text>', "hidden-text: a text runs into another"),
        (WORDS.format('font-stretch="condensed"'), "unsupported-svg: `font-stretch` is not supported, so the text is set without it"),
        (WORDS.format('heigth="30"'), "unsupported-svg: SVG has no attribute `heigth`"),
        ('<circle radius="4"/>', "unsupported-svg: SVG has no attribute `radius`"),
        ('<rect width="180" height="252" fill="#fdf6e3"/>', "no-bleed: colour stops at the trim line, so a cut that is slightly off will show white"),
        (SHADOW + '<text x="30" y="50" font-size="3" filter="url(#f)">Tiny</text>', "small-text: a text is smaller than 6 pt, which is hard to read"),
        (SHADOW + '<text x="30" y="50" filter="url(#f)">{coin}</text>', None),
        ('<linearGradient id="g"><stop/></linearGradient><text x="30" y="50" fill="url(#g)">{coin}</text>', None),
        (SHADOW + WORDS.format('filter="url(#f)"'), None),
        (CLIP % 200 + WORDS.format('clip-path="url(#c)"'), None),
        (WORDS.format("") + '<rect x="15" y="50" width="150" height="60" fill="tan" opacity=".2"/>', None),
        (WORDS.format('style="text-decoration:none;font-variant:normal;word-spacing:0px"'), None),
        (WORDS.format('fill="none" stroke="black"'), None),
        (DARK + '<text x="31" y="61">Shadow</text><text x="30" y="60" fill="white">Shadow</text>', None),
        ('<text x="30" y="90" font-size="60" fill="red">♥</text><text x="40" y="75">10</text>', None),
    ],
)  # fmt: skip
def test_what_would_not_show_as_written(tmp_path, body, expected):
    found = [f"{item.code}: {item.message}" for item in one_card(tmp_path, body).diagnostics]
    assert found == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("cards", "expected", "hint"),
    [
        ("- {title: A, text: B}\n- {template: token, title: G, text: C}", "unused-field", "templates show"),
        ("- {title: A, label: B}", "unused-field", "take it out"),
        ("- {title: A, description: B}", "unused-field", "Did you mean `text`?"),
        ("- {title: A, range: 3, max: 4}\n- {title: B}", "unused-field", "take it out"),
        ("- title: A\n- count: 3", "blank-card", "first line"),
    ],
)
def test_fields_are_judged_by_the_cards_own_templates(tmp_path, cards, expected, hint):
    found = proof_of(write(tmp_path, {"deck.yaml": f"cards:\n{cards}"})).diagnostics
    assert {(item.code, len(item.cards)) for item in found} == {(expected, 1)}
    assert hint in found[0].hint


def test_a_field_in_a_comment_is_not_used(tmp_path):
    [found] = one_card(tmp_path, "<!-- {{ text }} {{ gone }} -->", "text: a -- b").diagnostics
    assert found.code == "unused-field"


def test_low_ink_says_where_it_has_no_effect(tmp_path):
    write(tmp_path, {"deck.yaml": "cards: [{title: A}, {title: B, template: t.png}]"})
    Image.new("RGB", (750, 1050)).save(tmp_path / "t.png")
    [found] = cardgen.build(tmp_path, tmp_path, low_ink=True).diagnostics
    assert (found.code, found.severity, found.cards) == ("full-ink", "note", ("card-b",))
