"""`keywords`, `version` and `language` in the deck file."""

import pytest

import cardgen
from cardgen import limits
from cardgen.jobs.decks import open_deck
from tests.loader.workbook_files import xlsx
from tests.manual import blocks
from tests.support import pdf_text, told, write

BOTH = {"Guard": "Rivals attack it, then you.", "Poison $n": "Deal $n {heart}."}
ROWS = [list(pair) for pair in BOTH.items()]
CSV = 'Guard,"Rivals attack it, then you."\nPoison $n,Deal $n {heart}.\n'
TABS = "".join(f"{name}\t{text}\n" for name, text in ROWS)
TABLES = {
    "bare.csv": CSV,
    "header.csv": "Our keywords\nKeyword,Reminder\n" + CSV,
    "own header.csv": "Keyword,What it does\n" + CSV,
    "wide.csv": "Notes;Text;Name\n" + "".join(f"x;{text};{name}\n" for name, text in ROWS),
    "bare.tsv": TABS,
    "wide.txt": TABS.encode("utf-16"),
    "pairs.txt": "".join(f"{name}: {text}\n" for name, text in ROWS),
    "object.json": str(BOTH).replace("'", '"'),
    "list.json": str([{"reminder": text, "keyword": name} for name, text in ROWS]).replace("'", '"'),
    "book.xlsx": xlsx(Cards=[["title"], ["A"]], Keywords=ROWS),
}


def deck_with(folder, line, files=None):
    return open_deck(write(folder, {"deck.yaml": f"{line}\ncards: [{{title: A, n: 5}}]", **(files or {})}))


@pytest.mark.parametrize("name", TABLES)
def test_any_table_gives_the_same_keywords(tmp_path, name):
    deck = deck_with(tmp_path, f"keywords: {name}", {name: TABLES[name]})
    assert (deck.keywords, deck.diagnostics) == (BOTH, ())


@pytest.mark.parametrize(
    ("given", "keywords"),
    [
        ("{file: k.xlsx, sheet: B}", BOTH),
        ("{file: k.csv, header: true, encoding: cp1251}", {"Щит": "Блок"}),
        ("{file: Put it away.}", {"file": "Put it away."}),
        ("{Poison $n: Deal $n.}", {"Poison $n": "Deal $n."}),
        ("[Guard, {Fly: Up.}]", {"Guard": "", "Fly": "Up."}),
    ],
)
def test_the_forms_of_the_key(tmp_path, given, keywords):
    files = {"k.xlsx": xlsx(A=[["x", "y"]], B=ROWS), "k.csv": "Слово,Смысл\nЩит,Блок".encode("cp1251")}
    deck = deck_with(tmp_path, f"keywords: {given}", files)
    assert (deck.keywords, deck.diagnostics) == (keywords, ())


@pytest.mark.parametrize(
    ("table", "problem"),
    [
        ("A,b\nGuard,Pay {cion}.", "k.csv:2: error[unknown-icon]"),
        ("A,b\nPoison $n,Deal $m.", "k.csv:2: error[unknown-name]"),
        ("A,b\nA,c", "k.csv:2: error[repeated-key]"),
        ("A,b\n,c", "k.csv:2: error[bad-keyword]"),
        ("A,b\n$n,c", "k.csv:2: error[bad-keyword]"),
        ("A,b\nHit $a$b,c", "k.csv:2: error[bad-keyword]"),
        ("A,b\nB,c\nC,first, then", "k.csv:3: error[bad-table]"),
        ("A\nB", "k.csv:1: error[bad-table]"),
        ("keyword,reminder", "k.csv:0: error[bad-table]"),
        ("", "k.csv:0: error[bad-table]"),
    ],
)
def test_a_mistake_is_told_once_at_its_line(tmp_path, table, problem):
    write(tmp_path, {"deck.yaml": "keywords: k.csv\ncards: [{title: A, text: Guard}]", "k.csv": table})
    [line] = told(cardgen.check(tmp_path).diagnostics)
    assert line.startswith(problem)


def test_too_many_keywords_are_refused(tmp_path):
    table = "".join(f"Word{number},b\n" for number in range(limits.KEYWORDS + 1))
    with pytest.raises(cardgen.DeckError, match="limit of 500 keywords"):
        deck_with(tmp_path, "keywords: k.csv", {"k.csv": table})


def test_the_version_and_the_language_stay_as_typed(tmp_path):
    deck = deck_with(tmp_path, "version: 0.10\nlanguage: no")
    assert (deck.version, deck.language) == ("0.10", "no")
    assert [it.code for it in deck_with(tmp_path, "language: German").diagnostics] == ["wrong-type"]


@pytest.mark.parametrize("placeholder", ["{{ keywords }}", ""])
def test_the_manuals_deck_prints_its_reminders_and_a_glossary(tmp_path, placeholder):
    deck = blocks("keywords.md", "yaml")[0] + "rulebook: rules.md"
    write(tmp_path, {"deck.yaml": deck, "rules.md": f"Play.\n\n{placeholder}\n\nThe end."})
    built = cardgen.build(tmp_path, tmp_path / "out", strict=True)
    cards, rules = (" ".join(pdf_text(file.read_bytes()).split()) for file in built.files)
    assert cards.count("(Rivals must") == cards.count("(Deal 2 damage") == 1
    entries = "Guard: Rivals must attack it first. Poison N: Deal N damage each turn."
    assert (f"{entries} The end." if placeholder else f"The end. Keywords {entries}") in rules


def test_the_manuals_table_is_read(tmp_path):
    deck = deck_with(tmp_path, "keywords: k.csv", {"k.csv": blocks("keywords.md", "csv")[0]})
    assert list(deck.keywords) == ["Guard", "Poison $n"]


def test_a_glossary_of_nothing_is_a_warning(tmp_path):
    deck = deck_with(tmp_path, "rulebook: r.md", {"r.md": "Play.\n\n{{ glossary }}"})
    assert told(cardgen.check(deck).diagnostics)[-1].startswith("r.md:3: warning[bad-placeholder]")
