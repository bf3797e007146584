"""Where things fall on the page, for texts of any shape."""

import itertools
import random
import re
from collections import Counter

import pytest
from pypdfium2 import PdfDocument

from tests.booklet.booklets import booklet, word, words


def jumble(seed):
    """Blocks of every kind. Each word is there once: `h12` in a heading, `t12` in a header, else `w12`."""
    dice, numbers = random.Random(seed), itertools.count()

    def text(most, letter="w"):
        return " ".join(f"{letter}{next(numbers)}" for _ in range(dice.randint(1, most)))

    def inside(prefix, depth):
        return prefix + block(depth + 1).replace("\n", "\n" + re.sub(r"[^>]", " ", prefix))

    def block(depth):
        match dice.randrange(7 if depth < 3 else 3):
            case 0:
                return text(90)
            case 1:
                return " ".join(f"![{text(6)}](card:fire)" for _ in range(dice.randint(1, 6)))
            case 2:
                return f"```\n{text(12)}\n  {text(3)}\n```"
            case 3:
                marker = dice.choice(["- ", "1. "])
                return "\n".join(
                    marker + text(20) + "\n\n" + inside(" " * len(marker), depth) for _ in range(2)
                )
            case 4:
                return inside("> ", depth)
            case 5:
                return f"{'#' * dice.randint(2, 4)} {text(1, 'h')}\n\n{text(30)}"
            case _:
                columns = range(dice.randint(1, 2 if depth else 4))
                rows = [
                    [text(dice.choice([2, 2, 8, 70])) for _ in columns] for _ in range(dice.randint(1, 9))
                ]
                rows = [[text(1, "t") for _ in columns], ["-" for _ in columns], *rows]
                return "\n".join(f"|{'|'.join(row)}|" for row in rows)

    return "\n\n".join(f"## {text(1, 'h')}\n\n{block(0)}" for _ in range(10))


@pytest.mark.parametrize(
    ("seed", "paper"), list(enumerate(["letter", "a4", "a3", "100x150mm", "70x95mm"] * 2))
)
def test_every_word_prints_once_inside_the_margins_and_clear_of_the_others(tmp_path, seed, paper):
    rules = jumble(seed)
    pdf = booklet(tmp_path, rules, paper=paper, low_ink=seed > 6)
    with PdfDocument(pdf) as document:
        width, height = document.get_page_size(0)
    found = words(pdf)
    printed = Counter(item.text for item in found)
    assert [text for text in re.findall(r"\b[wh]\d+", rules) if printed[text] != 1] == []
    assert [
        item for item in found if min(item.x, item.y, width - item.right, height - item.bottom) < 17.5
    ] == []
    for _, page in itertools.groupby(found, lambda item: item.page):
        down = sorted(page, key=lambda item: item.y)
        for at, one in enumerate(down):
            level = itertools.takewhile(lambda other, one=one: other.y < one.bottom - 0.5, down[at + 1 :])
            assert [
                (one, other) for other in level if other.x < one.right - 0.5 and one.x < other.right - 0.5
            ] == []
    for heading, after in itertools.pairwise(found):
        if re.fullmatch(r"h\d+", heading.text):
            assert (after.page, after.y > heading.y, after.text != "Duel") == (heading.page, True, True), (
                heading
            )


def test_a_long_table_repeats_its_header_and_keeps_its_rows_whole(tmp_path):
    rows = "".join(f"| left{n} | right{n} {'and so on ' * 6} end{n} |\n" for n in range(70))
    found = words(booklet(tmp_path, "## List\n\n| HEAD | Text |\n|-|-|\n" + rows))
    column = {item.text: (item.page, item.x > 306) for item in found}
    assert all(column[f"left{n}"] == column[f"end{n}"] for n in range(70))
    heads = [(item.page, item.x > 306) for item in found if item.text == "HEAD"]
    assert heads == sorted({column[f"left{n}"] for n in range(70)})
    assert heads[-1][0] > 0


def test_a_wide_table_takes_the_whole_page(tmp_path):
    head = "|".join(f"Column{n}" for n in range(8))
    pdf = booklet(tmp_path, f"## Text\n\nWords.\n\n## Wide\n\n{head}\n{'|'.join('-' * 8)}")
    first, last = word(pdf, "Column0"), word(pdf, "Column7")
    assert (first.x < 60, last.x > 480, first.y) == (True, True, pytest.approx(last.y, abs=1))


def test_a_word_longer_than_the_line_is_broken(tmp_path):
    long = "".join(random.Random(1).choices("abcdeghk", k=400))
    found = words(booklet(tmp_path, f"# {long[:90]}\n\n## Next\n\n{long}", paper="100x150mm"))
    assert long in "".join(item.text for item in found)
    assert max(item.right for item in found) < 100 / 25.4 * 72 - 17.5


def test_the_last_columns_end_level(tmp_path):
    found = words(booklet(tmp_path, "{{ components }}\n\n## Rules\n\n" + "word " * 300))
    ends = [
        max(item.y for item in found if item.text == "word" and (item.x > 306) == right)
        for right in (False, True)
    ]
    assert ends[0] == pytest.approx(ends[1], abs=25)
