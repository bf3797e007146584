"""A cause that many cards share is told once, and its hint works when followed."""

import re

import pytest

from tests.support import front, one_card, proof_of, solid, template, write


def quoted_line(diagnostic, start):
    return re.findall(f"`({re.escape(start)}.*?)`", diagnostic.hint)[0]


def table_deck(folder, rows, cards="cards: cards.csv", files=None):
    return proof_of(write(folder, {"deck.yaml": cards, "cards.csv": "\n".join(rows), **(files or {})}))


MANY = {
    "unknown-icon": '<text x="20" y="50">{{ "{icon" ~ n ~ "}" }}</text>',
    "missing-glyph": '<text x="20" y="50">{{ "一二三四"[n] }}</text>',
    "missing-picture": '<image width="9" height="9" href="gone{{ n }}.png"/>',
    "outside-deck": '<image width="9" height="9" href="../{{ n }}.png"/>',
    "bad-picture": '<image width="9" height="9" href="cut{{ n }}.png"/>',
    "low-resolution": '<image x="20" y="20" width="100" height="100" href="small{{ n }}.png"/>',
    "text-overflow": '<text x="20" y="20" width="50" height="14">{{ "word " * 9 * n }}</text>',
    "small-text": '<text x="20" y="50" font-size="{{ 2 + n }}">word</text>',
    "unsafe-text": '<text x="{{ 3 * n - 5 }}" y="50">word</text>',
    "low-contrast": '<text x="20" y="50" fill="#ee{{ n + 6 }}">word</text>',
    "bad-color": '<rect fill="tint{{ n }}"/>',
    "bad-value": '<rect width="wide{{ n }}"/>',
    "bad-path": '<path d="M{{ n }}"/>',
    "bad-template": "{{ [][n] + 1 }}",
    "dangling-reference": '<use href="#gone{{ n }}"/>',
    "unsupported-svg": "{% if n > 1 %}<foreignObject/>{% else %}<meshgradient/>{% endif %}",
    "missing-font": '<text x="20" y="50" font-family="Nonesuch {{ n }}">word</text>',
}


@pytest.mark.parametrize("code", MANY)
def test_a_cause_with_many_subjects_is_told_once(tmp_path, code):
    files = {f"cut{n}.png": b"\x89PNG" for n in (1, 2, 3)}
    files |= {f"small{n}.png": solid("red", (20 * n, 20 * n)) for n in (1, 2, 3)}
    files["t.svg"] = template(MANY[code])
    [found] = table_deck(
        tmp_path, ["n", "1", "2", "3"], "template: t.svg\ncards: cards.csv", files
    ).diagnostics
    assert (found.code, len(found.cards)) == (code, 3)
    assert "{}" not in found.message + found.hint


def test_one_unknown_icon_keeps_its_suggestion_and_several_get_a_cure(tmp_path):
    [one] = table_deck(tmp_path, ["title,text", "A,Gain {coim}.", "B,Pay {coim}."]).diagnostics
    assert "Did you mean `{coin}`?" in one.hint
    rows = ["title,text", "A,Gain {g}.", "B,Pay {u}."]
    [several] = table_deck(tmp_path, rows).diagnostics
    assert table_deck(tmp_path, rows, quoted_line(several, "cards:")).diagnostics == ()


def test_a_picture_that_lies_elsewhere_is_named(tmp_path):
    files = {"img/Moth.jpg": solid("red", (900, 900)), "img/big/owl.png": solid("red", (900, 900))}
    [one] = table_deck(tmp_path, ["title,art", "Moth,moth.png"], files=files).diagnostics
    assert one.hint == "Did you mean `img/Moth.jpg`?"
    rows = ["title,art", "Moth,moth.png", "Owl,owl.png"]
    [several] = table_deck(tmp_path, rows).diagnostics
    assert "img/big/owl.png" in several.message
    assert table_deck(tmp_path, rows, quoted_line(several, "cards:")).diagnostics == ()


def test_text_too_long_for_a_built_in_template_is_offered_a_larger_card(tmp_path):
    rows = ["title,text", *(f"Card {n},{'Draw two cards. ' * n}" for n in (110, 120))]
    [overflow] = table_deck(tmp_path, rows).diagnostics
    assert "template" not in overflow.hint
    assert table_deck(tmp_path, rows, f"cards: cards.csv\n{quoted_line(overflow, 'card:')}").diagnostics == ()


def test_cropped_svg_art_gets_a_note_on_how_to_show_it_whole(tmp_path):
    peak = '<svg viewBox="0 0 9 9"><path d="M0 9h9L4 0z"/></svg>'
    deck = "{}\ncards:\n  - title: Peak\n    text: Climb.\n    {}\n"
    write(tmp_path, {"peak.svg": peak, "deck.yaml": deck.format("name: A", "art: peak.svg")})
    [cropped] = proof_of(tmp_path).diagnostics
    assert (cropped.severity, cropped.code) == ("note", "art-cropped")
    write(tmp_path, {"deck.yaml": deck.format(quoted_line(cropped, "icons:"), quoted_line(cropped, "art:"))})
    cured = proof_of(tmp_path)
    assert cured.diagnostics == ()
    assert not any(slot.clipped for slot, _ in front(cured).insets())


def in_fonts(folder, families, deck=""):
    texts = (f'<text x="20" y="{30 * n}" font-family="{it}">Word</text>' for n, it in enumerate(families, 1))
    return one_card(folder, "".join(texts), "id: a\ntitle: A", f"ignore: unused-field\n{deck}")


FAMILIES = ["Nonesuch", "'No: Such', Nowhere", "Nonesuch"]


@pytest.mark.parametrize(
    ("deck", "severity"), [("", "error"), ('fonts: {substitute: {"*": text}}', "warning")]
)
def test_missing_fonts_are_one_message_whose_cure_is_one_line(tmp_path, deck, severity):
    [missing] = in_fonts(tmp_path, FAMILIES, deck).diagnostics
    assert (missing.severity, missing.code) == (severity, "missing-font")
    assert "`Nonesuch` and `No: Such`" in missing.message
    cured = in_fonts(tmp_path, FAMILIES, quoted_line(missing, "fonts: {"))
    assert cured.diagnostics == ()
    assert front(cured).digest == front(in_fonts(tmp_path, ["text"] * 3)).digest


@pytest.mark.parametrize("target", ["title", "DejaVu Sans"])
@pytest.mark.parametrize("key", ["NONESUCH", '"*"'])
def test_a_substitute_is_a_role_or_a_family(tmp_path, key, target):
    swapped = in_fonts(tmp_path, ["Nonesuch"], f"fonts: {{substitute: {{{key}: {target}}}}}")
    assert front(swapped).digest == front(in_fonts(tmp_path, [target])).digest


def test_generic_families_are_one_warning(tmp_path):
    [missing] = in_fonts(tmp_path, ["serif", "Nonesuch, monospace", "Nowhere, sans-serif"]).diagnostics
    assert missing.severity == "warning"


def test_a_substitute_that_is_missing_is_an_error_at_its_line(tmp_path):
    [missing] = in_fonts(tmp_path, ["text"], "fonts: {substitute: {Arial: txet}}").diagnostics
    assert (missing.severity, missing.place.line) == ("error", 7)
    assert "Did you mean `text`?" in missing.hint


def test_a_role_whose_family_is_missing_takes_the_substitute(tmp_path):
    proof = in_fonts(tmp_path, ["title"], "fonts: {title: Nonesuch, substitute: {Nonesuch: DejaVu Sans}}")
    assert proof.diagnostics == ()
    assert front(proof).digest == front(in_fonts(tmp_path, ["DejaVu Sans"])).digest
