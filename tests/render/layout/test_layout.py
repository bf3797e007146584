"""What rows and columns do beyond flexbox."""

import pytest

from tests.render.layout.boxes import backgrounds, codes, runs
from tests.support import face_image, near, one_card, solid

LONG = "Draw two cards, then discard one of them. "
ART = {"art.png": solid("red", (900, 900))}


def column(inside, more=""):
    return f'<column x="10" y="10" width="160" height="232" gap="4" font-size="10" {more}>{inside}</column>'


def test_empty_parts_take_no_room_gap_or_background(tmp_path):
    inside = (
        '<text background="#000001"> </text><image href="" height="50" background="#000002"/>'
        '<row height="30" background="#000003"><text/><row grow="1"/></row><row height="9" background="#000004">{{ "" }}</row>'
        '<row height="1" background="#000005"/><text background="#eeeeee">{{ title }}</text>'
    )
    assert backgrounds(one_card(tmp_path, column(inside))) == {
        "#000005": [10, 10, 160, 1],
        "#eeeeee": [10, 15, 160, 12],
    }


@pytest.mark.parametrize(
    ("repeats", "art_height", "shrinks"), [(1, 160, False), (4, 64, False), (6, 60, True)]
)
def test_the_picture_gives_way_and_then_the_texts_shrink_together(tmp_path, repeats, art_height, shrinks):
    inside = (
        '<text height="12">Title</text><image grow="1" min-height="60" href="art.png" background="#000001"/>'
        f"<text>{LONG * repeats}</text><column><text>{LONG * repeats}</text></column>"
    )
    proof = one_card(tmp_path, column(inside), files=ART)
    title, *lines = runs(proof)
    [size] = {line.size for line in lines}
    assert (title.size, size < 10, codes(proof)) == (10, shrinks, [])
    assert art_height <= backgrounds(proof)["#000001"][3] < art_height + 25


def test_past_the_floor_the_longest_field_is_blamed(tmp_path):
    body = column("<text>{{ title }}</text><text>{{ text }}</text>")
    [problem] = one_card(tmp_path, body, f"title: A\ntext: {LONG * 50}").diagnostics
    assert (problem.code, problem.place.file.name, problem.place.line) == ("text-overflow", "deck.yaml", 5)


def test_a_title_that_does_not_wrap_shrinks_alone(tmp_path):
    row = '<row><text grow="1" white-space="nowrap">Guardian of the Uttermost Western Gate</text><text>10</text></row>'
    title, cost = runs(one_card(tmp_path, column(row)))
    assert 7 < title.size < 10 == cost.size
    assert title.x + title.width <= cost.x


@pytest.mark.parametrize(("title", "more", "left"), [("אביר", "", 140), ("אביר", 'direction="ltr"', 14), ("Knight", "", 14), ("Knight", 'direction="rtl"', 140)])  # fmt: skip
def test_it_is_mirrored_for_right_to_left_text(tmp_path, title, more, left):
    row = (
        '<row padding="0 0 0 4"><text width="26" background="#eeeeee">3</text><text>{{ title }}</text></row>'
    )
    assert backgrounds(one_card(tmp_path, column(row, more), f"title: {title}"))["#eeeeee"][0] == left


@pytest.mark.parametrize("card", ["poker", "{shape: hexagon, size: 2.5in}", "{shape: circle, size: 2.5in}"])
def test_without_a_size_it_fills_the_safe_zone(tmp_path, card):
    svg = '<svg viewBox="0 0 {{ card.width }} {{ card.height }}"><column background="#eeeeee"><text>{{ title }}</text></column></svg>'
    proof = one_card(tmp_path, "", deck=f"card: {card}", files={"t.svg": svg})
    x, y, width, height = backgrounds(proof)["#eeeeee"]
    size = proof.deck.cards[0].format
    assert size.depth(x, y) == pytest.approx(9, abs=0.01) == size.depth(x + width, y + height)
    assert codes(proof) == []


def test_it_works_under_a_transform_and_inside_a_nested_svg(tmp_path):
    inner = (
        '<svg height="40"><row><row grow="1" background="red"/><row grow="1" background="blue"/></row></svg>'
    )
    image = face_image(one_card(tmp_path, f'<g transform="rotate(180 90 126)">{column(inner)}</g>'), zoom=1)
    assert near(image.getpixel((150, 220)), (255, 0, 0))
    assert near(image.getpixel((30, 220)), (0, 0, 255))


def test_a_picture_is_rounded_and_has_its_border_over_it(tmp_path):
    picture = '<image href="art.png" radius="30 0 0 0" border="2 blue" opacity=".5"/>'
    image = face_image(one_card(tmp_path, column(picture), files=ART))
    assert near(image.getpixel((26, 26)), (255, 255, 255))
    assert near(image.getpixel((330, 30)), (255, 127, 127))
    assert near(image.getpixel((200, 21)), (127, 127, 255))


@pytest.mark.parametrize(
    ("inside", "code", "hint"),
    [
        ('<row align="centre"><text>a</text></row>', "bad-value", "Did you mean `center`?"),
        ('<text grow="yes">a</text>', "bad-value", 'grow="1"'),
        ('<text padding="1 2 3 4 5">a</text>', "bad-value", "up to 4"),
        ('<text border="1 2 red">a</text>', "bad-value", "a width and a colour"),
        ('<text width="-4">a</text>', "bad-value", "less than 0"),
        ('<text background="gren">a</text>', "bad-color", "#rrggbb"),
        ('<row justify-content="end"><text>a</text></row>', "bad-layout", "Did you mean `justify`?"),
        ('<text paddng="4">a</text>', "bad-layout", "Did you mean `padding`?"),
        ('<text x="4">a</text>', "bad-layout", "margin"),
        ('<text align="center">a</text>', "bad-layout", "text-align"),
        ('<circle r="4"/>', "bad-layout", "Put it in an `<svg>`"),
        ("<colum><text>a</text></colum>", "bad-layout", "Did you mean `<column>`?"),
        ("<row>words</row>", "bad-layout", "Put them in a `<text>`"),
        ('<row height="9"><svg width="9" height="30"/></row>', "bad-layout", "Make it larger"),
        ('<text avoid="#nothing">a</text>', "dangling-reference", "id"),
        ('<text id="a">a</text><text avoid="#a">b</text>', "bad-layout", "Move it out"),
        ('<image grow="1" href="art.png"/><svg height="228"/>', "hidden-picture", "min-height"),
        ('<image href="art.png" focus="70 20"/>', "bad-value", "70% 20%"),
        ('<image href="art.png" zoom="big"/>', "bad-value", "1.5"),
        ('<text hyphens="auto" lang="xx">Unbreakable</text>', "no-hyphenation", "language"),
        ("<row>" * 30 + "<text>a</text>" + "</row>" * 30, "limit", "loop"),
        ("{% for n in range(2000) %}<row grow='1'/>{% endfor %}", "limit", "loop"),
    ],
)
def test_a_mistake_is_told_at_its_line(tmp_path, inside, code, hint):
    [problem] = (
        it
        for it in one_card(tmp_path, column(f"\n{inside}\n"), files=ART).diagnostics
        if it.code != "unused-field"
    )
    assert (problem.code, problem.place.file.name, problem.place.line) == (code, "t.svg", 3)
    assert hint in problem.hint
