"""`1.500` and `1,500`, in a table that does not show its decimal sign."""

import pickle

import openpyxl
import pytest

import cardgen
from cardgen.jobs.decks import open_deck
from cardgen.jobs.proof import ProofCache
from tests.loader.workbook_files import ods, ods_cell, ods_row
from tests.questions import asked, pasted
from tests.support import face_pdf, pdf_text, proof_of, run, template, write

CODE = "decimal-sign"
AT_MOST = "rules: {Cheap: {each: {price: {at_most: 1000}}}}"


def shop(folder, price="1.500", deck="", body="{{ price }}", other="500"):
    table = f"title;price\nHouse;{price}\nFarm;{price.replace('1', '2')}\nHut;{other}\n"
    svg = template(f'<text x="20" y="40">{body}</text>')
    return write(
        folder, {"c.csv": table, "t.svg": svg, "deck.yaml": f"cards: c.csv\ntemplate: t.svg\n{deck}"}
    )


def prices(decks):
    return [deck.cards[0].fields["price"] for deck in decks.values()]


@pytest.mark.parametrize(("price", "meant"), [("1.500", [1.5, 1500]), ("1,500", [1500, 1.5])])
def test_a_rule_and_a_template_ask_once(tmp_path, price, meant):
    shop(tmp_path, price, AT_MOST, "{{ price * 2 }}")
    assert asked(tmp_path) == [CODE]
    assert not cardgen.check(tmp_path).rules[0].passed
    assert prices(pasted(tmp_path, CODE)) == meant
    assert prices(pasted(tmp_path, CODE, "c.csv", "--template", "t.svg")) == meant
    assert run("build", tmp_path, "--force", "-o", tmp_path / "out").exit_code == 1


@pytest.mark.parametrize("price", ["1.500", "1,500"])
@pytest.mark.parametrize(
    "sum",
    [
        *(
            "1.0 + price",
            "price > 9",
            "-price",
            "price == 1500",
            "price | int",
            "price | float",
            "price | round",
        ),
        *(
            "sqrt(price)",
            "'%.1f' | format(price)",
            "'{:.1f}'.format(price)",
            "[price] | sum",
            "max(price, 2)",
        ),
    ],
)
def test_each_way_to_compute_asks(tmp_path, price, sum):
    assert asked(shop(tmp_path, price, body=f"{{{{ {sum} }}}}")) == [CODE]


@pytest.mark.parametrize("price", ["1.500", "1,500"])
def test_what_is_only_printed_asks_nothing(tmp_path, price):
    body = "{% if price and price != 0 %}{{ price ~ '!' }} {{ '%s' | format(price) }}{% endif %}"
    proof = proof_of(shop(tmp_path, price, "rules: {Three: {exactly: 3, unique: price}}", body))
    assert (proof.diagnostics, pdf_text(face_pdf(proof))) == ((), f"{price}! {price}")
    assert asked(tmp_path, "c.csv") == []


@pytest.mark.parametrize(
    ("other", "price"), [("2,5", 1500), ("0.25", 1.5), ("1.200.000", 1500), ("1,200.50", 1.5)]
)
def test_other_numbers_show_the_sign(tmp_path, other, price):
    assert cardgen.load(shop(tmp_path, other=other)).cards[0].fields["price"] + 0 == price
    assert CODE not in asked(shop(tmp_path, deck=AT_MOST, other=other))


@pytest.mark.parametrize("named", ["$price", "-$price", "[$price]"])
def test_a_name_carries_the_question(tmp_path, named):
    deck = f"kinds: {{k: {{cards: c.csv, cost: {named}}}}}\nrules: {{Cheap: {{total: {{cost: 9}}}}}}"
    assert asked(write(shop(tmp_path), {"deck.yaml": deck})) == [CODE]


def test_a_count_asks(tmp_path):
    write(tmp_path, {"c.csv": "title,count\nCoin,1.000\nGem,2\n"})
    assert [deck.copies for deck in pasted(tmp_path, CODE, "c.csv").values()] == [3, 1002]


@pytest.mark.parametrize("question", [(), ("--of", "price>1000")])
def test_odds_ask(tmp_path, question):
    result = run("odds", shop(tmp_path), *question)
    assert (result.exit_code, result.stdout, result.stderr.count(f"error[{CODE}]")) == (1, "", 1)


def test_ignoring_it_accepts_a_decimal_point(tmp_path):
    assert cardgen.check(shop(tmp_path, deck=f"{AT_MOST}\nignore: [{CODE}]")).ok


def test_the_question_outlives_the_cache_and_a_pickle(tmp_path):
    cache = ProofCache()
    for other, codes in (("0.5", []), ("500", [CODE]), ("0.5", [])):
        deck = pickle.loads(pickle.dumps(open_deck(shop(tmp_path, body="{{ price * 2 }}", other=other))))
        assert [item.code for item in cache.proof(deck).diagnostics] == codes


def test_stored_numbers_are_never_in_doubt(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["title", "price"])
    for at, (number, code) in enumerate([(1500, "#,##0"), (1.5, "0.000"), (1200.5, "$#,##0.00")]):
        book.active.append([f"Card {at}", number])
        book.active.cell(at + 2, 2).number_format = code
    book.save(tmp_path / "c.xlsx")
    write(tmp_path, {"c.json": '[{"title": "A", "price": 1.500}, {"title": "B", "price": "0,5"}]'})
    german = ods_cell("1.500", 'office:value-type="float" office:value="1500"')
    write(tmp_path, {"c.ods": ods(ods_row("title", "price"), ods_row("A", german))})
    for file, total in (("c.json", 2), ("c.ods", 1500), ("c.xlsx", 2702)):
        write(tmp_path, {"deck.yaml": f"cards: {file}\nrules: {{Sum: {{total: {{price: {total}}}}}}}"})
        assert cardgen.check(tmp_path).rules[0].passed
    assert [str(card.fields["price"]) for card in cardgen.load(tmp_path).cards] == [
        "1,500",
        "1.500",
        "$1,200.50",
    ]
