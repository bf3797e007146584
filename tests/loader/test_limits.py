import pytest

from cardgen import limits
from cardgen.loader import read_deck
from tests.loader.workbook_files import ods, ods_cell, ods_row, xlsx, zipped
from tests.support import write

CARD = "cards:\n  - title: A\n"


def doubling(form, steps=30):
    return (
        CARD
        + "    f0: xxxxxxxx\n"
        + "".join(f"    f{n + 1}: {form.replace('@', f'$f{n}')}\n" for n in range(steps))
    )


DECKS = {
    "nest deeper": CARD + "    a: " + "[" * 100_000,
    "its aliases pass": "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30)),
    "mappings nest deeper": "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(50)),
    "text grows past": doubling("@@"),
    "expands to more": doubling("[@, @]"),
    "`$names` and lists nest": doubling("[@]", 60),
    "lists nest deeper": CARD + "".join(f"    f{n}: x$f{n + 1}\n" for n in range(2000)),
    "20,000 combinations": CARD + "    for_each: {a: 1 to 999999999}",
    "combinations": CARD + "    for_each: {a: any 3 1..40 in order}",
    "100,000 values": CARD + "    for_each: {a: any 9999 1..19999}",
    "the deck expands": f"lists: {{{', '.join(f'l{n}: []' for n in range(6000))}}}\ncards: [for_each: {{a: x}}]",
    "50,000 copies": CARD + "    count: 999999999",
    "100 different cards": CARD + "    for_each: {a: 1 to 101}",
    "after 200 errors": CARD + "".join(f"    f{n}:\n" for n in range(300)),
}


@pytest.mark.parametrize("words", DECKS)
def test_a_deck_past_a_limit_is_refused(read, monkeypatch, words):
    monkeypatch.setattr(limits, "CARDS", 100)
    monkeypatch.setattr(limits, "DECK_VALUES", 100_000)
    deck, problems = read(DECKS[words].encode())
    [refusal] = [problem for problem in problems if problem.code == "limit"]
    assert deck is None
    assert words in refusal.message


def test_a_table_past_a_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_CELLS", 1000)
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", limits.MB)
    monkeypatch.setattr(limits, "CARDS", 100)
    wide = ods_cell("x", 'table:number-columns-repeated="999999999"')
    tall = ods_row("x", attributes='table:number-rows-repeated="999999999"')
    tables = [
        (b"title\n" + b"x\n" * 1001, "a.csv", "1,000 cells"),
        (b"title\n" + b"x\n" * 101, "a.csv", "100 different cards"),
        (b'tags[],title\n"' + b"," * limits.DECK_VALUES + b'",A', "a.csv", "the deck expands"),
        (ods('<a b="" c="" d=""/>' * 1300), "a.ods", "1,000 cells"),
        (ods(ods_row(wide)), "a.ods", "1,000 cells"),
        (ods(tall), "a.ods", "1,000 cells"),
        (zipped({"content.xml": " " * 2 * limits.MB}), "a.ods", "unpacks past the limit of 1 MB"),
    ]
    for data, name, words in tables:
        [problem] = read(data, name)[1]
        assert (problem.code, words in problem.message) == ("limit", True)


def test_a_stray_cell_in_the_far_corner_costs_nothing(read):
    deck, problems = read(
        xlsx([["title"], ["A"]], lambda book: book.active.cell(1_048_576, 16_384, "x")), "a.xlsx"
    )
    assert len(deck.cards) == 1
    assert [problem.message[:22] for problem in problems] == ["column XFD has no name"]


@pytest.mark.parametrize(("columns", "limit"), [(1_001, "1,000 columns"), (200_000, "16,384 columns")])
def test_a_table_of_endless_columns_gets_one_message(read, columns, limit):
    table = ",".join(f"c{n}" for n in range(columns)) + "\n" + "1," * (columns - 1) + "1"
    [problem] = read(table, "a.csv")[1]
    assert (problem.code, limit in problem.message) == ("limit", True)


def test_a_cell_of_endless_html_is_refused_at_its_place(read, folder):
    (folder / "a.csv").write_text("title,text\nA," + "<b>x</b>" * 20_000, encoding="utf-8")
    [problem] = read("cards: {file: a.csv, markup: html}")[1]
    assert (problem.code, problem.place.line, "HTML tags" in problem.message) == ("limit", 2, True)


def test_a_folder_of_endless_folders_is_refused_and_not_cut_short(folder, monkeypatch):
    monkeypatch.setattr(limits, "FOLDERS", 6)
    [problem] = read_deck(write(folder, {f"{n}/{n}.png": b"" for n in range(9)}))[1]
    assert (problem.code, "6 folders" in problem.message) == ("limit", True)
