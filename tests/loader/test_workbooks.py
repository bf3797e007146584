from datetime import date, datetime, time

import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from cardgen.loader.tables.number_formats import shown
from tests.loader.views import assert_told, contents, printed
from tests.loader.workbook_files import ods, ods_cell, ods_row, unzipped, xlsx, zipped


def test_a_workbook_gives_the_same_deck_as_a_csv(load):
    expected = contents(load('Name,Qty,Fast,Text\nA,3,true,"x\ny"\nB,1,,1.5\n', "a.csv"))
    rows = [
        [],
        [None, "Name", "Qty", "Fast", "Text"],
        [None, "A", 3.0, True, "x\ny"],
        [],
        [None, "B", 1, None, 1.5],
    ]
    assert contents(load(xlsx(rows), "a.xlsx")) == expected
    assert contents(load(xlsx(rows), "misnamed.csv")) == expected
    yes = ods_cell("WAHR", 'office:value-type="boolean" office:boolean-value="true"')
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    book = ods(
        ods_row("Name", "Qty", "Fast", "Text", padding),
        ods_row("A", "3", yes, "<text:span>x</text:span><text:line-break/>y"),
        ods_row("B", "1", "<table:table-cell/>", "1,5"),
        ods_row(padding, attributes='table:number-rows-repeated="1048000"'),
    )
    assert contents(load(book, "a.ods")) == expected


@pytest.mark.parametrize(
    ("number", "code", "expected"),
    [
        (3.0, "General", "3"),
        (0.1 + 0.2, "", "0.3"),
        (0.00001, "@", "0.00001"),
        (7, "000", "007"),
        (2.675, "0.00", "2.68"),
        (0.5, "#.##", ".5"),
        (0.075, "0.0%", "7.5%"),
        (1200.5, '"$"#,##0.00', "$1,200.50"),
        (-3, "#,##0.00\\ [$€-407]", "-3.00 €"),
        (2, "+0;-0;0", "+2"),
        (-2, "0_);[Red]\\(0\\)", "(2)"),
        (0, '0;-0;"free"', "free"),
        (4, '0 "days"', "4 days"),
        (2.5, "# ?/?", "2 1/2"),
        (12000, "0.0E+00", "1.2E+04"),
        (12345, "##0.0E+0", "12.3E+3"),
        (0.00012345, "##0.0E+0", "123.5E-6"),
        (999960, "##0.0E+0", "1.0E+6"),
        (0, "##0.0E+0", "0.0E+0"),
        (-1250, "0.0E-00", "-1.3E03"),
        (999960, "#.##e+#", "1e+6"),
        (12345, "000.0E+00", "012.3E+03"),
        (0.5625, "h:mm A/P", "1:30 P"),
        (0.01, "h:mm a/p", "12:14 a"),
        (45444, "mmmmm d", "J 1"),
        (12000, '0,"k"', "12k"),
        (45360, "dddd, d mmm yy", "Saturday, 9 Mar 24"),
        (45360, "dd/mm/yyyy;@", "09/03/2024"),
        (0.5625, "h:mm AM/PM", "1:30 PM"),
        (1.5, "[h]:mm:ss", "36:00:00"),
        (90.5 / 86400, "mm:ss.0", "01:30.5"),
        (45360, "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", "Saturday, March 9, 2024"),
        (5551234, "000-0000", "555-1234"),
        (7, '0"/"00', "0/07"),
        (1, '[=1]0" card";0" cards"', "1 card"),
        (-3, '[=1]0" card";0" cards"', "-3 cards"),
        (2500, '[>=1000]0.0,"k";0', "2.5k"),
        (4, ";;;", ""),
    ],
)
def test_a_number_shows_as_in_excel(number, code, expected):
    assert shown(number, code) == expected


@pytest.mark.parametrize(
    ("format_id", "expected"),
    [
        (5, ["$1,235", "($1,235)", "$0"]),
        (8, ["$1,234.56", "($1,234.50)", "$0.00"]),
        (32, ["13:30:00", "-1234.5", "0:00:00"]),
        (41, ["1,235", "(1,235)", "-"]),
        (44, ["$1,234.56", "$(1,234.50)", "$-"]),
        (48, ["1.2E+3", "-1.2E+3", "0.0E+0"]),
        (62, ["1,234.56", "-1,234.50", "0.00"]),
    ],
)
def test_a_format_that_the_workbook_names_only_by_number(load, format_id, expected):
    def edit(book):
        for [cell] in book.active["A2:A4"]:
            cell.number_format = "0"
            cell._style.numFmtId = format_id

    assert printed(load(xlsx([["title"], [1234.5625], [-1234.5], [0]], edit), "a.xlsx")) == expected


@pytest.mark.parametrize("setting", [{}, {"epoch": CALENDAR_MAC_1904}, {"iso_dates": True}])
def test_cells_keep_their_formats(load, setting):
    def edit(book):
        book.active["A2"].number_format = "0%"
        book.active["A6"].number_format = '"Dr. "@'
        for name, value in setting.items():
            setattr(book, name, value)

    rows = [["title"], [0.25], [date(2024, 3, 9)], [time(12, 30)], [datetime(2024, 3, 9, 8, 5)], ["No"]]
    deck = load(xlsx(rows, edit), "a.xlsx")
    assert printed(deck) == ["25%", "2024-03-09", "12:30:00", "2024-03-09 8:05:00", "Dr. No"]


def test_a_merged_cell_belongs_to_each_of_its_rows(load):
    book = xlsx(
        [["type", "title"], ["Trap", "A"], [None, "B"], [None, "C"]], lambda b: b.active.merge_cells("A2:A3")
    )
    assert printed(load(book, "a.xlsx"), "type") == ["Trap", "Trap", ""]
    covered, empty = "<table:covered-table-cell/>", "<table:table-cell/>"
    merged = ods_cell("Trap", 'table:number-rows-spanned="2"')
    book = ods(ods_row("type", "title"), ods_row(merged, "A"), ods_row(covered, "B"), ods_row(empty, "C"))
    assert printed(load(book, "a.ods"), "type") == ["Trap", "Trap", ""]


def test_shared_strings_and_saved_results_as_excel_writes_them(load):
    parts = unzipped(xlsx([["title"]]))
    links = "xl/_rels/workbook.xml.rels"
    if b"sharedStrings" not in parts[links]:
        link = b'<Relationship Id="s" Type="a/sharedStrings" Target="sharedStrings.xml"/></Relationships>'
        parts[links] = parts[links].replace(b"</Relationships>", link)
    runs = "<r><t>Fire</t></r><r><t>_x000D_\nball</t></r><rPh><t>aid</t></rPh>"
    parts["xl/sharedStrings.xml"] = f"<sst><si><t>title</t></si><si>{runs}</si></sst>"
    cells = [
        '<c t="s"><v>0</v></c>',
        '<c t="s"><v>1</v></c>',
        "<c><f>1+1</f><v>2</v></c>",
        '<c t="str"><f>""</f><v/></c>',
    ]
    rows = "".join(f"<row>{cell}</row>" for cell in cells)
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    assert printed(load(zipped(parts), "a.xlsx")) == ["Fire\nball", "2"]


@pytest.mark.parametrize(
    ("usual", "saved"),
    [
        (b"schemas.openxmlformats.org/spreadsheetml/2006/main", b"purl.oclc.org/ooxml/spreadsheetml/main"),
        (b"</fills>", b"<fill/></fills>"),
        (b'<family val="2"', b'<family val="34"'),
    ],
)
def test_the_strict_format_and_odd_styles_are_read(load, usual, saved):
    parts = unzipped(xlsx([["title"], ["A"]]))
    changed = {name: data.replace(usual, saved) for name, data in parts.items()}
    assert changed != parts
    assert printed(load(zipped(changed), "a.xlsx")) == ["A"]


def test_choosing_a_sheet(read, load):
    book = xlsx(Spells=[["title"], ["A"]], Traps=[["title"], ["B"]], MissingField=[])
    assert_told(
        read(book, "a.xlsx")[1],
        "0:0 error[several-sheets] ...`Spells` and `Traps`. Which hold the cards?",
    )
    assert_told(read(book, "a.xlsx", sheet="Trap")[1], "0:0 error[unknown-sheet] ...Did you mean `Traps`?")
    assert printed(load(book, "a.xlsx", sheet="traps")) == ["B"]
    assert printed(load("cards: {file: a.xlsx, sheet: Traps}", sheet="Spells")) == ["B"]
    deck, problems = read(xlsx(Notes=[["Ask Ann"]], Cards=[["title"], ["A"]]), "a.xlsx")
    assert printed(deck) == ["A"]
    assert_told(problems, "0:0 note[several-sheets] ...only `Cards` is read")


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("#DIV/0!", "2:2 error[bad-cell] this cell shows the error `#DIV/0!`"),
        ("=1+1", "2:2 error[bad-cell] this formula was saved without its result"),
        ("two", "2:2 error[bad-count] `two`"),
    ],
)
def test_a_bad_cell_is_shown(read, value, expected):
    _, problems = read(xlsx([["title", "qty"], ["A", value]]), "a.xlsx")
    assert_told(problems, expected)
    assert problems[0].place.excerpt == f"B2: {value}"


def test_a_damaged_workbook_and_one_with_entities_are_refused(read, tmp_path):
    (tmp_path / "secret.txt").write_text("hidden", encoding="utf-8")
    doctype = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "secret.txt").as_uri()}">]>'
    for data in (
        xlsx([["title"]])[:900],
        zipped({"a": ""}),
        ods(ods_row("title"), ods_row("&e;"), doctype=doctype),
    ):
        assert_told(read(data, "a.ods")[1], "0:0 error[bad-table] `a.ods` is damaged, or is not a workbook")


GOODS = ["Wood", "Stone", "Wood", "Stone"]
KILN = ["Kiln", 2, None, "X", "Y", None]


def merge_names(book):
    book.active.merge_cells("A1:A2")
    book.active.merge_cells("B1:B2")


@pytest.mark.parametrize(
    ("upper", "lower", "edit"),
    [
        ([None, None], ["Name", "Qty"], None),
        (["Name", "Qty"], [None, None], None),
        (["Name", "Qty"], [None, None], merge_names),
    ],
)
def test_a_header_of_two_rows_is_joined(load, upper, lower, edit):
    deck = load(xlsx([[*upper, "Gives", None, "Needs"], [*lower, *GOODS], KILN], edit), "a.xlsx")
    assert contents(deck) == [
        ("card-kiln", "card", 2, {"name": "Kiln", "title": "Kiln", "gives_stone": "X", "needs_wood": "Y"})
    ]


def test_a_deck_that_names_repeated_columns_by_letter_keeps_its_fields(read, folder):
    (folder / "a.xlsx").write_bytes(
        xlsx([[None, None, "Gives", None, "Needs"], ["Title", "Qty", *GOODS], KILN])
    )
    deck, _ = read("cards: a.xlsx\ncolumns: {column E: wood_2, column F: stone_2}")
    assert dict(deck.cards[0].fields) == {"title": "Kiln", "stone": "X", "wood_2": "Y"}


def test_a_title_does_not_tell_repeated_columns_apart(read):
    problems = read(xlsx([["My game"], ["Name", "Qty", *GOODS], KILN]), "a.xlsx")[1]
    assert [it.code for it in problems] == ["row-skipped", "repeated-column", "repeated-column"]
