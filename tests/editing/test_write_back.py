"""Whatever is typed reads back as typed, and no other byte of the file changes."""

import csv
import io

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from cardgen import DeckError
from cardgen.editing.editor import Editor
from cardgen.editing.values import NewValue, set_values
from cardgen.jobs.decks import open_deck
from cardgen.model.values import Number, as_text, scalar

PIECES = [
    *"aZ9 .,;:#'\"\\{}[]-?&*!|>%@`$=+\t\n",
    "é",
    "€",
    "漢",
    "😀",
    "\xa0",
    "No",
    "true",
    "$cost",
    "${",
    ": ",
    " #",
    "''",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
QUICK = settings(derandomize=True, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck))

#: Each is what stands before the value, the value, and what follows it.
DECKS = {
    "block": ("# Mine\ncards:\n  - title: A\n    cost: 3\n    text: ", "old", "\n\n  - title: B # two\n"),
    "before a comment": ("cards:\n- cost: 3\n  text: ", "old", "   # why\n  title: A\n"),
    "above a deep comment": ("cards:\n- cost: 3\n  text: ", "old", "\n      # why\n  title: A\n"),
    "after a dash, at the end": ("kinds:\n  k:\n    cost: 3\n    cards:\n      - text: ", "'old'", ""),
    "flow": ("cards: [{title: A, cost: 3, text: ", "old", "}, {title: B}] # end\n"),
    "quoted on two lines": ("cards:\n  - {cost: 3, text: ", '"old\n      words"', " , title: A}\n"),
    "literal": ("cards:\n  - cost: 3\n    text: ", "|\n        old\n\n        words", "\n\n    title: A\n"),
    "folded": ("cards:\n  - cost: 3\n    text: ", ">-\n      old\n      words", "\n  # next\n  - title: B\n"),
    "anchored": (
        "cards:\n  - title: é😀\n    cost: 3\n    text: &unused ",
        "old",
        "\nignore: needs-quotes\n",
    ),
}
SAVED = [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]


def edited(file, data, field, value):
    file.write_bytes(data)
    editor = Editor(file)
    set_values(editor, [NewValue(editor.deck().cards[0].id, field, value)])
    deck = open_deck(file)
    assert [item for item in deck.diagnostics if item.severity == "error"] == []
    return deck, file.read_bytes()


@pytest.mark.parametrize("name", DECKS)
@QUICK
@given(text=TEXTS, saved=st.sampled_from(SAVED))
@example(text="#3 No {coin} a: b $5 'x' \"y\"\nUS$cost $$cost", saved=SAVED[0])
def test_a_value_in_yaml(tmp_path, name, text, saved):
    encoding, line_end = saved
    before, old, after = (part.replace("\n", line_end) for part in DECKS[name])
    deck, data = edited(tmp_path / "deck.yaml", (before + old + after).encode(encoding), "text", text)
    assert as_text(deck.cards[0].fields["text"]) == text
    assert data.startswith(before.encode(encoding))
    assert data.decode(encoding).endswith(after)
    assert "\n" not in data.decode(encoding).replace(line_end, "")


@pytest.mark.parametrize("name", DECKS)
@settings(QUICK, max_examples=10)
@given(value=TEXTS.filter(bool) | st.lists(TEXTS, min_size=1, max_size=3))
def test_a_new_key_in_yaml_only_adds(tmp_path, name, value):
    old = "".join(DECKS[name]).encode()
    deck, data = edited(tmp_path / "deck.yaml", old, "flavor", value)
    found = deck.cards[0].fields["flavor"]
    assert (list(map(as_text, found)) if isinstance(value, list) else as_text(found)) == value
    assert any(data.startswith(old[:at]) and data.endswith(old[at:]) for at in range(len(old) + 1))


TABLES = {
    "comma": (",", "utf-8", "title,text,cost\nA,", "old", ',3\nB,"x, y",4\n'),
    "Excel": (",", "utf-8-sig", "title,text,cost\r\nA,", '"old\nwords"', ',3\r\nB,"x\ny",4\r\n'),
    "semicolon": (";", "utf-8", "title;cost;text\r\nA;1,5;", "", "\r\nB;2;x"),
    "stated": (";", "utf-8", "sep=;\ntitle;text;cost\nA;", "old", ";3\n"),
    "all quoted": (",", "utf-8", '"title","text","cost"\n"A",', '"old"', ',"3"\n'),
    "tabs": ("\t", "utf-16", "title\tcost\ttext\r\nA\t3\t", "old", ""),
}


@pytest.mark.parametrize("name", TABLES)
@QUICK
@given(text=TEXTS.map(str.strip).filter(bool))
@example(text="=SUM(A1)")
@example(text="'+1 life")
def test_a_value_in_a_table(tmp_path, name, text):
    delimiter, encoding, before, old, after = TABLES[name]
    (tmp_path / "deck.yaml").write_text("cards: cards.csv")
    (table := tmp_path / "cards.csv").write_bytes((before + old + after).encode(encoding))
    editor = Editor(tmp_path / "deck.yaml")
    set_values(editor, [NewValue("card-a", "text", text)])
    assert as_text(open_deck(tmp_path).cards[0].fields["text"]) == text
    assert table.read_bytes().decode(encoding).lstrip("\ufeff").startswith(before.lstrip("\ufeff"))
    assert table.read_bytes().decode(encoding).endswith(after)
    rows = csv.reader(io.StringIO(table.read_bytes().decode(encoding), newline=""), delimiter=delimiter)
    cells = [cell for row in rows for cell in row if not isinstance(scalar(cell), Number)]
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_an_old_encoding_stays(tmp_path):
    old = "name: L’épée et le château, où le garçon a déjà rêvé d’une forêt\ncards:\n  - title: Été\n    text: x\nignore: [encoding]\n"
    deck, data = edited(tmp_path / "deck.yaml", old.encode("cp1252"), "text", "déjà vu")
    assert deck.cards[0].fields["text"] == "déjà vu"
    assert data == old.replace("x\n", "déjà vu\n").encode("cp1252")


def test_a_table_refuses_a_letter_that_its_encoding_lacks(tmp_path):
    (tmp_path / "cards.csv").write_bytes(old := "title,text\nÉté,x\n".encode("cp1252"))
    with pytest.raises(DeckError, match="saved as cp1252, which has no `漢`"):
        edited(tmp_path / "deck.yaml", b"cards: {file: cards.csv, encoding: cp1252}", "text", "漢")
    assert (tmp_path / "cards.csv").read_bytes() == old
