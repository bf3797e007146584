"""What a rules text turns into."""

import io
import re
import subprocess
import sys

import pytest
from pypdf import PdfReader

from tests.booklet.booklets import booklet, page_image, patch, pixels, word, words
from tests.manual import fences
from tests.support import pdf_text, run, solid, write

RED, GREEN, BLUE, PINK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 0, 255)
#: Pushes the components, whose cards have the same colours, off the first page.
FILLER = "\n\n" + "Some more.\n\n" * 60


def flat(pdf):
    return " ".join(pdf_text(pdf).split())


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("<b>bold</b> & <!-- hidden --> <para>", "<b>bold</b> & <para>"),
        ("one\n<!-- The butler\n\n# did it\n-->\ntwo `<!-- code -->`", "one two <!-- code -->"),
        (
            "**one** *two* `**three** {four}` \\{five} 2*3*4 6 * 7",
            "one two **three** {four} {five} 2*3*4 6 * 7",
        ),
        (
            "[site](https://example.org/é) <https://example.org>",
            "site (https://example.org/é) https://example.org x",
        ),
        (
            "[example.org](https://example.org/) [below](#end) [ref]\n\n[ref]: a.html",
            "example.org below ref (a.html) x",
        ),
        ("```\nif a < b:\n    {{ components }}\n```", "if a < b: {{ components }}"),
        ("> quoted\n> > twice\n\n- a\n  - b\n\n7. c\n8. d", "quoted twice a b 7 c 8 d"),
        ("a | b\n-|-\nc \\| d |\ne", "a b c | d e"),
        ("before ![shown](card:fire) after ![](card:fire 'titled')", "before shown after titled"),
        ("Żółć Привет ♠ office", "Żółć Привет ♠ office"),
        ("*" * 300 + "deep" + "*" * 300, "deep"),
    ],
    ids=lambda text: text[:12],
)
def test_nothing_is_dropped(tmp_path, typed, printed):
    assert printed in flat(booklet(tmp_path, typed + "\n\nx"))


def test_title_credit_page_numbers_and_bookmarks(tmp_path):
    rules = "# The *Game* (1)\n\n## One\n\n### Inner" + FILLER * 2 + "## Two\n\nText."
    pdf = booklet(tmp_path, rules, deck="credit: By A & <B>")
    reader = PdfReader(io.BytesIO(pdf), strict=True)
    assert flat(pdf).startswith("The Game (1) By A & <B> One")
    assert reader.metadata.title == "The Game (1)"
    assert len(reader.pages) > 1
    for number, page in enumerate(reader.pages, 1):
        assert page.extract_text().endswith(f"{number} / {len(reader.pages)}")
    title, [one, [inner], two, components] = reader.outline
    assert [mark.title for mark in (title, one, inner, two, components)] == [
        "The Game (1)",
        "One",
        "Inner",
        "Two",
        "Components",
    ]
    heading = word(pdf, "Two")
    assert reader.get_destination_page_number(two) == heading.page > 0
    assert 0 < heading.y - (792 - two.top) < 30


def test_the_deck_names_a_text_without_a_title(tmp_path):
    assert flat(booklet(tmp_path, "## Setup\n\n# Later")).startswith("Duel Setup Later")


def test_cards_and_backs_stand_in_a_row_over_their_captions(tmp_path):
    rules = "![first](card:fire)\n![second](card:leaf) ![third](card:fire/back)" + FILLER
    pdf = booklet(tmp_path, rules, deck="colors: {rulebook: black}", low_ink=True)
    boxes = [patch(page_image(pdf), color) for color in (RED, GREEN, BLUE)]
    assert len({box[1] for box in boxes}) == 1
    for (left, top, right, bottom), caption in zip(boxes, ("first", "second", "third"), strict=True):
        assert (right - left) / (bottom - top) == pytest.approx(2.5 / 3.5, abs=0.03)
        assert left < word(pdf, caption).x / 2 < right
        assert 0 < word(pdf, caption).y / 2 - bottom < 8


def test_pictures_are_found_from_the_text_and_may_hold_cards(tmp_path):
    layout = '<svg viewBox="0 0 252 180"><image href="card:leaf" width="180" height="252" transform="matrix(0 1 -1 0 252 0)"/></svg>'
    files = {"my art/t.svg": layout, "my art/p.png": solid(PINK, (150, 75))}
    pdf = booklet(tmp_path, "![](<my art/t.svg>)\n\n![](my%20art/p.png)" + FILLER, files=files, low_ink=True)
    left, top, right, bottom = patch(page_image(pdf), GREEN)
    assert (right - left) / (bottom - top) == pytest.approx(3.5 / 2.5, abs=0.05)
    left, _, right, _ = patch(page_image(pdf), PINK)
    assert (right - left + 1) * 2 == pytest.approx(72, abs=4), "150 pixels print an inch wide"


def test_an_icon_sits_in_its_line(tmp_path):
    pdf = booklet(tmp_path, "GAIN {dot} NOW", deck="icons: {dot: dot.png}", files={"dot.png": solid(PINK)})
    left, top, right, bottom = patch(page_image(pdf, (612, 792)), PINK)
    gain, now = word(pdf, "GAIN"), word(pdf, "NOW")
    assert gain.right < left < right < now.x
    assert (top + bottom) / 2 == pytest.approx((gain.y + gain.bottom) / 2, abs=1.5)


def test_components_follow_the_deck(tmp_path):
    cards = """kinds:
  fire-ball: {color: red, count: 3}
  beast: {color: red, template: standard, cards: [{title: Wolf, count: 2}, {title: Elk}, {title: Dodo, count: 0}]}
  coin: {for_each: {color: [gold, silver]}, count: 5, card: {shape: circle, size: 1in}, template: token, back: none}
"""
    text = flat(booklet(tmp_path, "Before.\n{{components}}\nAfter.", cards=cards))
    for entry in (
        "Before. 3 × Fire ball",
        "3 × Beast 2 Wolf, 1 Elk",
        "10 × Coin 5 gold, 5 silver 16 pieces in all After.",
    ):
        assert entry in text
    assert "Components" not in text


def test_components_come_last_where_the_text_has_no_place_for_them(tmp_path):
    assert "End. Components 6 × Card 6 cards in all" in flat(booklet(tmp_path, "End."))


def test_components_are_named_by_the_titles_that_they_show(tmp_path):
    cards = "cards: [{title: Fire, template: standard, count: 4}, {title: Leaf, template: standard}]"
    text = flat(booklet(tmp_path, "End.", cards=cards))
    assert "4 × Fire" in text and "1 × Leaf" in text


def test_a_right_to_left_text_is_mirrored(tmp_path):
    pdf = booklet(tmp_path, "## כללים\n\n1. משחק קלפים לשני שחקנים\n\n| אחד | שתיים |\n|-|-|\n| 77 | 88 |")
    assert word(pdf, "77").x > word(pdf, "88").x
    hebrew = [found for found in words(pdf) if re.match("[א-ת]", found.text)]
    assert hebrew[0].right > 560
    assert next(found for found in words(pdf) if found.text == "1").x > hebrew[1].right


def test_the_colour_is_the_backs_or_the_named_one_and_low_ink_has_none(tmp_path):
    def share(color, **options):
        banner = pixels(page_image(booklet(tmp_path, "Text.", **options)).crop((25, 25, 280, 60)))
        return banner.count(color) / len(banner)

    assert share(BLUE) > 0.5
    assert share((128, 0, 0), deck="colors: {rulebook: maroon}") > 0.5
    assert share((255, 255, 255), low_ink=True) > 0.8


def test_the_decks_own_font_is_used(tmp_path):
    reader = PdfReader(io.BytesIO(booklet(tmp_path, "# Title\n\nText.", deck="fonts: [DejaVu Sans]")))
    [font] = reader.pages[0]["/Resources"]["/Font"].values()
    assert "DejaVu" in font["/BaseFont"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_files_give_the_same_booklet(tmp_path, encoding):
    text = "# Bär\n\n{{ components }}\n\n- Größer als der Löwe\n- Der König zieht eine Karte für jeden Zug\n"
    assert booklet(tmp_path, text.replace("\n", "\r\n").encode(encoding)) == booklet(tmp_path, text)


def test_the_docs_example_builds(tmp_path):
    blocks = {language: text for language, _, text in fences("rulebook.md")}
    rules = blocks["markdown"] + "\n![The wall blocks it.](duel.svg)\n"
    write(tmp_path / "duel", {"deck.yaml": blocks["yaml"], "rules.md": rules, "duel.svg": blocks["xml"]})
    result = run("build", tmp_path / "duel", "-o", tmp_path / "out", "--strict")
    assert (result.exit_code, result.stderr) == (0, "")
    text = flat((tmp_path / "out" / "duel" / "duel-rules.pdf").read_bytes())
    assert all(
        part in text
        for part in ("A game for two", "4 × Fireball", "Block one attack.", "The wall blocks it.")
    )


def test_libraries_are_imported_only_for_a_booklet(tmp_path):
    write(
        tmp_path,
        {
            "plain.yaml": "cards: [{title: A}]",
            "ruled.yaml": "rulebook: r.md\ncards: [{title: A}]",
            "r.md": "Hi.",
        },
    )
    script = """import cardgen, sys
def loaded(): print(*sorted({"reportlab", "markdown_it"} & sys.modules.keys()), sep=",")
cardgen.build("plain.yaml"); loaded(); cardgen.check("ruled.yaml"); loaded()"""
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, encoding="utf-8", check=True
    )
    assert done.stdout.splitlines() == ["", "markdown_it"]
