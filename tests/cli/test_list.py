import csv
import io
import json

import pytest

from tests.support import run, write

DECK = """
    kinds:
      spell:
        cards:
          - {title: Café, cost: 007, tags: [fire, 2], fast: true, count: 4}
          - title: R&D <Lab>
            text: "Say \\"no\\",\\nthen draw."
            cost: 1.5
      分岐: {id: fork, count: 0, end: [[red], [blue]], suit: {name: Cups}}
"""


@pytest.fixture
def deck(tmp_path):
    return write(tmp_path, {"deck.yaml": DECK})


def listed(deck, style):
    result = run("list", deck, "--format", style)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


def test_the_table_has_a_line_for_each_card(deck):
    assert listed(deck, "table").splitlines() == [
        "id             kind   count  fields",
        "spell-cafe     spell      4  title: Café; cost: 007; tags: [fire, 2]; fast: true",
        'spell-r-d-lab  spell      1  title: R&D <Lab>; text: Say "no", then draw.; cost: 1.5',
        "fork           分岐       0  end: [[red], [blue]]; suit: {name: Cups}",
        "5 cards, 3 different.",
    ]


def test_json_keeps_types_and_spellings(deck):
    first, second, third = json.loads(listed(deck, "json"))
    fields = {"title": "Café", "cost": "007", "tags": ["fire", 2], "fast": True}
    assert first == {"id": "spell-cafe", "kind": "spell", "count": 4, "fields": fields}
    assert second["fields"]["cost"] == 1.5
    assert third["fields"] == {"end": [["red"], ["blue"]], "suit": {"name": "Cups"}}


def test_the_csv_is_read_back_as_the_same_cards(deck):
    table = listed(deck, "csv")
    assert table.splitlines()[0] == "\ufeffid,kind,count,title,cost,tags[],fast,text,end,suit"
    write(deck, {"cards.csv": table.encode(), "again.yaml": "cards: cards.csv"})
    again = json.loads(listed(deck / "again.yaml", "json"))
    assert again[:2] == json.loads(listed(deck, "json"))[:2]
    assert again[2]["fields"] == {"end": "[[red], [blue]]", "suit": "{name: Cups}"}


@pytest.mark.parametrize("text", ["=1+1", "+1 card", "-2+3", "@SUM(A1)", " =1", "\t=1", "＝1"])
def test_the_csv_starts_no_formula(tmp_path, text):
    card = {"kind": text, text: text, "tags": [text], "cost": -1}
    write(tmp_path, {"deck.yaml": json.dumps({"cards": [card]})})
    header, row = csv.reader(io.StringIO(listed(tmp_path, "csv")))
    assert [header[3], *row[3:]] == [f"'{text}"] * 3 + ["-1"]
    assert row[1] == f"'{text.strip()}"


def test_a_deck_with_errors_lists_nothing(tmp_path):
    result = run("list", write(tmp_path, {"deck.yaml": "cards: [{count: two}]"}), "--format", "json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "deck.yaml:1:17: error[bad-count]" in result.stderr


def test_a_warning_stays_out_of_the_listing(tmp_path):
    result = run(
        "list", write(tmp_path, {"a.csv": "title,,text\nA,x,B\nC,,D\n"}) / "a.csv", "--format", "json"
    )
    assert json.loads(result.stdout)[0]["fields"] == {"title": "A", "text": "B"}
    assert "warning[unnamed-column]" in result.stderr


def test_a_csv_gives_a_ci_runner_no_command(tmp_path):
    write(tmp_path, {"deck.yaml": 'cards: [{title: "##[error]a", text: "b\\n  ::stop-commands::c"}]'})
    listed = run("list", tmp_path, "--format", "csv").stdout
    assert listed.splitlines()[1:] == ['card-error-a,card,1,## [error]a,"b', '  : :stop-commands::c"']
