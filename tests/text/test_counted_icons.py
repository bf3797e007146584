"""A line does not end between an amount and the icon that it counts."""

import pytest

from cardgen.model.drawing import Run
from tests.support import front, one_card

WIDTHS = range(50, 130, 4)


def lines(folder, text, widths, more=""):
    """For each width, the lines of the text, without spaces and with `@` for an icon."""
    boxes = (f'<text x="20" y="20" width="{it}" font-size="10" {more}>{{{{ text }}}}</text>' for it in widths)
    badge = '<rect id="badge" x="36" y="10" width="100" height="25" fill="gold"/>'
    for slot in front(one_card(folder, badge + "".join(boxes), f'text: "{text}"')).slots:
        rows = {}
        for part in slot.parts:
            y, shown = (part.y, part.text) if isinstance(part, Run) else (part.box.y + 8.1, "@")
            rows[round(y)] = rows.get(round(y), "") + shown.replace(" ", "")
        yield list(rows.values())


@pytest.mark.parametrize(
    ("typed", "together"),
    [
        ("+1 {coin}", "+1@"),
        ("**12** {coin}{gem}", "12@@"),
        ("X {coin}", "X@"),
        ("2 × {coin}", "2×@"),
        ("− {coin}", "−@"),
        ("{coin} ×2", "@×2"),
    ],
)
def test_an_amount_stays_with_its_icon(tmp_path, typed, together):
    found = list(lines(tmp_path, f"If you played a card: {typed} more.", WIDTHS))
    assert [any(together in line for line in it) for it in found] == [True] * len(WIDTHS)


def test_a_row_of_amounts_breaks_between_them(tmp_path):
    assert list(lines(tmp_path, "+1 {coin} +2 {gem} +3 {coin}", [45])) == [["+1@", "+2@", "+3@"]]


def test_a_box_too_narrow_for_both_still_holds_them(tmp_path):
    assert list(lines(tmp_path, "+1 {coin}", [14])) == [["+1", "@"]]


def test_they_do_not_part_beside_a_badge(tmp_path):
    assert list(lines(tmp_path, "1 {coin} each", [110], 'avoid="#badge"')) == [["1@each"]]
