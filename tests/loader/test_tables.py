import pytest

from tests.loader.views import assert_told, contents, printed

CLEAN = 'title,text,weight,count\nCafé,"Say ""no"", then;\nblock.",1.5,4\nZoë,Plain,007,2\n'
CARDS = [
    ("card-cafe", "card", 4, {"title": "Café", "text": 'Say "no", then;\nblock.', "weight": 1.5}),
    ("card-zoe", "card", 2, {"title": "Zoë", "text": "Plain", "weight": 7}),
]
SEMICOLONS = 'title;text;weight;count\nCafé;"Say ""no"", then;\nblock.";1,5;4,0\nZoë;Plain;="007";2\n'
TABS = 'title\ttext\tweight\tcount\nCafé\t"Say ""no"", then;\nblock."\t1.5\t4\nZoë\tPlain\t007\t2'
FORMS = {
    "clean": (CLEAN.encode(), []),
    "bom and crlf": (CLEAN.replace("\n", "\r\n").encode("utf-8-sig"), []),
    "old mac line ends": (CLEAN.replace("\n", "\r").encode(), []),
    "windows": (CLEAN.encode("cp1252"), ["encoding"]),
    "utf-16 tabs": (TABS.encode("utf-16"), []),
    "utf-16 unmarked": (CLEAN.encode("utf-16-be"), []),
    "decomposed": (CLEAN.replace("é", "e\u0301").encode(), []),
    "semicolons": (SEMICOLONS.encode(), []),
    "sep line": (f"sep=;\n{SEMICOLONS}".encode(), []),
    "headers": (CLEAN.replace("title,text,weight,count", ' TITLE , "Text",Weight:,Qty.').encode(), []),
    "blank rows": (CLEAN.replace("\nZoë", "\n\n,,,\nZoë").encode() + b",,,\n\n", []),
    "header again": (CLEAN.replace("\nZoë", "\ntitle,text,weight,count\nZoë").encode(), []),
    "title above": (f"My game, draft 3\nName:;Ann\n\n{SEMICOLONS}".encode(), ["row-skipped"]),
    "total below": (f"{CLEAN}Total,,8.5,6\n".encode(), ["row-skipped"]),
    "bare sum": (f"{CLEAN},,,6\n".encode(), ["row-skipped"]),
    "fenced": (f"```csv\n{CLEAN}```\n".encode(), []),
}


@pytest.mark.parametrize("form", FORMS)
def test_an_ordinary_file_gives_the_same_deck_as_a_clean_one(read, form):
    data, codes = FORMS[form]
    deck, problems = read(data, "spells.csv")
    assert [problem.code for problem in problems] == codes
    assert (deck.name, deck.whole, contents(deck)) == ("spells", True, CARDS)
    assert printed(deck, "weight")[1] == "007"


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Épée à 5 €. Piochez deux cartes, puis défaussez-en une à l’été."),
        ("cp1252", "Größe: 3 Würfel"),
        ("cp1252", "¡Señor! Toma dos cartas más y descarta una después."),
        ("cp1250", "Weź jedną kartę i połóż ją"),
        ("cp1250", "Vezmi si dvě karty a přeskoč"),
        ("cp1254", "Bir kart çek ve kılıcını değiştir"),
        ("mac-roman", "Größe: Wirf drei Würfel, und lege zwei Karten zurück."),
        ("cp1254", "Ateş"),
        ("cp1251", "Возьмите две карты из колоды и сбросьте одну"),
        ("cp1253", "Τράβηξε δύο κάρτες από την τράπουλα"),
        ("cp932", "山札からカードを二枚引いて、一枚捨てる。"),
    ],
)
def test_code_pages(read, encoding, text):
    deck, problems = read(f"title;count\n{text};1\n".encode(encoding), "a.csv")
    assert printed(deck) == [text]
    assert all(item.choices[0].settings == {"encoding": encoding} for item in problems)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Ziehe fünf Karten, und wirf zwölf Würfel für die größte Höhle."),
        ("cp1252", "Don’t draw on your rival’s turn, and say “halt”."),
        ("cp1251", "Возьмите две карты из колоды и сбросьте одну"),
        ("cp932", "山札からカードを二枚引いて、一枚捨てる。"),
    ],
)
def test_a_file_that_leaves_no_doubt_is_read_without_a_word(load, encoding, text):
    assert printed(load(f"title;count\n{text};1\n".encode(encoding), "a.csv")) == [text]


@pytest.mark.parametrize(("encoding", "word"), [("cp1250", "Meč"), ("cp850", "Größe"), ("mac-roman", "Café")])
def test_encoding_settles_a_file_too_short_to_tell(load, read, folder, encoding, word):
    (folder / "a.csv").write_bytes(f"title\n{word}\n".encode(encoding))
    assert printed(load(f"cards: {{file: a.csv, encoding: {encoding}}}")) == [word]
    assert_told(
        read("cards: {file: a.csv, encoding: hex}")[1], "1:32 error[encoding] there is no encoding `hex`"
    )


@pytest.mark.parametrize(
    ("text", "field", "expected"),
    [
        ("question\nWho, me?\nWhy; not, then\n", "question", ["Who, me?", "Why; not, then"]),
        ('text\n"Hi" she said\n5" tall\n', "text", ['"Hi" she said', '5" tall']),
        ("Meine Karten\nTitel;Wert\nEins;1,234\nZwei;'+2\n", "wert", ["1,234", "+2"]),
        ("Wort,Art\nRot,Color\nZwei,Zahl\n", "art", ["Color", "Zahl"]),
        ("word,group\nRed,Color\nTwo,Number\n", "word", ["Red", "Two"]),
        ("title,count\nA,1\nB,1\nC,2\nTotal War,3\n", "title", ["A", "B", "C", "Total War"]),
        ("शीर्षक,count\nक,1\n", "शीर्षक", ["क"]),
    ],
)
def test_unusual_tables(read, text, field, expected):
    assert printed(read(text, "a.csv")[0], field) == expected


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.200", "1,250", "0,5"], [1200, 1.25, 0.5]),
        (["1.200", "1,250", "0.5"], [1.2, 1250, 0.5]),
        (["1.200", "1,250"], [1.2, "1,250"]),
        (["1.200", "1,250", "0,5", "0.5"], [1.2, "1,250", 0.5, 0.5]),
        (["1,200.50", "-1.200,5", "1\xa0200", "1'200'000"], [1200.5, -1200.5, 1200, 1_200_000]),
        (["1,2,3", "1.200.5", "31.01.2024"], ["1,2,3", "1.200.5", "31.01.2024"]),
    ],
)
def test_numbers_follow_the_tables_own_decimal_sign_and_print_as_typed(load, cells, values):
    deck = load("title;cost\n" + "".join(f"{n};{cell}\n" for n, cell in enumerate(cells)), "a.csv")
    assert [card.fields["cost"] for card in deck.cards] == values
    assert printed(deck, "cost") == cells


@pytest.mark.parametrize(
    "table",
    ["title,qty\nA,\nB,\nC,2", "title,qty\nA,2\nB,\nC,2", "rank,qty\n1,2\n2,2", "front,back\nA,b.png"],
)
def test_sparse_rows_and_named_backs_raise_no_alarm(load, table):
    assert len(load(table, "a.csv").cards) == table.count("\n")


def test_a_table_in_a_kind(load, folder):
    table = 'Card,Mana Cost,tags[],kind,id,back\nA,,"x, 2",,,none\nB,3,,Trap,b-1,\n'
    (folder / "a.csv").write_text(table, encoding="utf-8")
    deck = load("kinds:\n  spell: {cards: a.csv, columns: {card: title}, mana_cost: 1, text: Pay $mana_cost}")
    assert contents(deck) == [
        ("spell-a", "spell", 1, {"title": "A", "mana_cost": 1, "tags": ("x", 2), "text": "Pay 1"}),
        ("b-1", "Trap", 1, {"title": "B", "mana_cost": 3, "text": "Pay 3"}),
    ]
    assert deck.cards[0].back is None
    assert [card.places["mana_cost"].file.name for card in deck.cards] == ["deck.yaml", "a.csv"]


def test_columns_can_keep_a_near_miss_and_must_exist(read, folder):
    (folder / "a.csv").write_text("title,cont\nA,Asia\n", encoding="utf-8")
    deck, problems = read("cards: a.csv\ncolumns: {cont: cont, Titel: text}")
    assert printed(deck, "cont") == ["Asia"]
    assert_told(problems, "2:23 error[unknown-column] `a.csv` has no column `titel`...`title`")


MISTAKES = {
    b'title,qty\n"A\nB",1O\n': "3:4 error[bad-count] `1O` is not a number of cards",
    b"title,qty\nA,two\n": "2:3 error[bad-count] `two`",
    b"title,qyt\nA,2\n": "1:7 error[near-miss] the column `qyt` looks like a slip for `qty`",
    b"title,qty,Copies\nA,1,2\n": "1:11 error[repeated-column] the columns `qty` and `Copies` both give",
    b"Card,qty\nA,1\n": "1:1 error[reserved-key] ...`columns: {Card: title}`",
    b"title,text\nA,Deal 3, then draw\n": "2:10 error[bad-table] this row has 3 cells, but the header has 2",
    b'title,text\nA,"open\nB,"shut"\n': "2:3 error[bad-table] the quote that opens this cell is not closed",
    b"Fireball,3\nShield,2\n": "1:1 error[bad-table] the table has no header row",
    b"title,text\n": "1:1 error[bad-table] `a.csv` has a header row but no cards",
    b"\n,,\n": "0:0 error[bad-table] `a.csv` is empty",
    b"title,,text\nA,x,B\nC,y,D\n": "2:3 warning[unnamed-column] column B has no name",
    b"title,text\nA,B\nSaved on Monday\n": "3:1 error[short-row]",
    b"title,cost\nA,#REF!\n": "2:3 error[bad-cell] this cell shows the error `#REF!`",
    b"title,cost\nA,Err:502\n": "2:3 error[bad-cell] this cell shows the error `Err:502`",
    b"title,qty\nBeasts,\nA,3\nSpells,\nB,2\n": "2:1 error[short-row] rows 2 (`Beasts`) and 4 (`Spells`) look like headings",
    b"id,title,fast,qty\n1,A,TRUE,2\n2,,FALSE,1\n3,,,0\n": "3:1 error[blank-row] row 3 (`2`) has nothing",
    b"title,# of copies\nA,3\n": "1:7 error[near-miss] ...a slip for `count`",
    b"Front,Back\nhola,hello\n": "2:6 error[reserved-key] the column `back`...`back: back-answer`",
    b"title\nCaf\xc3\xa9\nZo\xeb\n": "3:0 error[encoding] `a.csv` is not readable text",
    b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + b"\xff" * 99: "1:0 error[encoding] `a.csv` is not readable text",
    b"\xd0\xcf\x11\xe0": "0:0 error[bad-table] ...old .xls format",
}


@pytest.mark.parametrize("data", MISTAKES, ids=lambda data: repr(data[:30]))
def test_a_mistake_is_named(read, data):
    assert_told(read(data, "a.csv")[1], MISTAKES[data])
