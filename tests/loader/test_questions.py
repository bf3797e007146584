"""Where a guess would change the cards, cardgen asks, and each choice works when it is pasted."""

import json

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

import cardgen
from cardgen.diagnostics import DeckError
from tests.loader.workbook_files import NAMESPACES, ods_cell, ods_row, xlsx, zipped
from tests.questions import asked, pasted, titles
from tests.support import face_pdf, pdf_text, proof_of, run, solid, template, write

FACE, TALL, LOGO = solid("teal", (75, 105)), solid("teal", (55, 95)), solid("red", (200, 60))
ROWS = [["title", "text"], ["Moth", "Fly."], ["Owl", "Hunt."], ["Snail", "Stay."]]
ALL, NO_OWL = ["Moth", "Owl", "Snail"], ["Moth", "Snail"]
#: No deck file, and each way in which one can name its cards.
DECK_FILES = {
    "bare": None,
    "name": "cards: {}\n",
    "braces": "kinds:\n  card:\n    cards: {{file: {}, skip: []}}\n",
    "lines": "kinds:\n  card:\n    cards:\n      file: {}\n      skip: []\n",
}


def hide_owl(book):
    book.active.row_dimensions[3].hidden = True


def strike_owl(book):
    book.active["A3"].font = Font(strike=True)


def styled_ods(*rows, columns=""):
    style = '<style:style style:name="S"><style:text-properties style:text-line-through-type="single"/></style:style>'
    names = f'{NAMESPACES} xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"'
    table = f"<table:table>{columns}{''.join(rows)}</table:table>"
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {"content.xml": f"<office:document-content {names}>{style}{body}</office:document-content>"}
    )


def owl_in_ods(owl):
    return styled_ods(ods_row(*ROWS[0]), ods_row(*ROWS[1]), owl, ods_row(*ROWS[3]))


def yes_or_no(yes, no):
    return {"no": no, "yes": yes}


def pictures(**files):
    return {f"f/{name}": picture for name, picture in {"Moth.png": FACE, "Snail.png": FACE, **files}.items()}


CASES = {
    "hidden in xlsx": ({"a.xlsx": xlsx(ROWS, hide_owl)}, "hidden-rows", yes_or_no(ALL, NO_OWL)),
    "filtered in ods": (
        {"a.ods": owl_in_ods(ods_row(*ROWS[2], attributes='table:visibility="filter"'))}, "hidden-rows", yes_or_no(ALL, NO_OWL),
    ),
    "struck in xlsx": ({"a.xlsx": xlsx(ROWS, strike_owl)}, "struck-text", yes_or_no(ALL, NO_OWL)),
    "struck in ods": (
        {"a.ods": owl_in_ods(ods_row(ods_cell("Owl", 'table:style-name="S"'), "Hunt."))}, "struck-text", yes_or_no(ALL, NO_OWL),
    ),
    "comments": (
        {"a.csv": "title,text\nMoth,Fly.\n# too strong\n//Owl,Hunt.\nSnail,Stay."}, "comment-rows",
        yes_or_no(["Moth", "# too strong", "//Owl", "Snail"], NO_OWL),
    ),
    "headings in capitals": (
        {"a.csv": "title,text\nMoth,Fly.\nSLOW,\nSnail,Stay."}, "short-row", yes_or_no(["Moth", "SLOW", "Snail"], NO_OWL),
    ),
    "headings from the start": (
        {"a.csv": "title,qty\nFast,\nMoth,1\nSlow,\nSnail,1"}, "short-row", yes_or_no(["Fast", "Moth", "Slow", "Snail"], NO_OWL),
    ),
    "a heading after a gap": (
        {"a.csv": "title,text\nMoth,Fly.\n,\nSlow,\nSnail,Stay."}, "short-row", yes_or_no(["Moth", "Slow", "Snail"], NO_OWL),
    ),
    "a last remark": ({"a.csv": "title,text\nMoth,Fly.\nSnail,Stay.\nSaved"}, "short-row", yes_or_no([*NO_OWL, "Saved"], NO_OWL)),
    "a row above the header": (
        {"a.csv": "Moth,1\ntitle,count\nOwl,1\nSnail,1"}, "row-skipped", yes_or_no(ALL, ["Owl", "Snail"]),
    ),
    "a total that is wrong": ({"a.csv": "title,count\nMoth,1\nSnail,1\nTotal,1"}, "row-skipped", yes_or_no([*NO_OWL, "Total"], NO_OWL)),
    "a total by another name": (
        {"a.csv": "title,text,count\nMoth,Fly.,1\nSnail,Stay.,1\nIn deck,,2"}, "row-skipped", yes_or_no([*NO_OWL, "In deck", "In deck"], NO_OWL),
    ),
    "a row below the total": (
        {"a.csv": "title,text,count\nMoth,Fly.,1\nSnail,Stay.,1\nTotal,,2\nAverage,,1"}, "row-skipped", yes_or_no([*NO_OWL, "Average"], NO_OWL),
    ),
    "a sum of which only the cost is right": (
        {"a.csv": "title,cost,count\nMoth,1,1\nSnail,1,1\nSum,2,1"}, "row-skipped", yes_or_no([*NO_OWL, "Sum"], NO_OWL),
    ),
    "a count filled down": (
        {"a.csv": "id,title,qty\n1,Moth,1\n2,Snail,1\n3,,1"}, "blank-row", yes_or_no([*NO_OWL, "3"], NO_OWL),
    ),
    "films": (
        {"a.txt": "12 Monkeys\n7 Samurai"}, "count-unsure",
        {"12 cards that say `Monkeys`": ["Monkeys"] * 12 + ["Samurai"] * 7, "one card that says all of it": ["12 Monkeys", "7 Samurai"]},
    ),
    "capitals in a deck list": ({"a.txt": "1 Moth\nOWL\n1 Snail"}, "row-skipped", yes_or_no(["Moth", "OWL", "Snail"], NO_OWL)),
    "sheets": (
        {"a.xlsx": xlsx(**{"Night bugs": ROWS[:2], "It's $low": [ROWS[0], ROWS[3]]})}, "several-sheets",
        {"only Night bugs": ["Moth"], "only It's $low": ["Snail"], "each is a kind of card": NO_OWL},
    ),
    "a logo": (pictures(**{"Owl.png": LOGO}), "stray-picture", yes_or_no(ALL, NO_OWL)),
    "twins": (pictures(**{"Moth.jpg": FACE}), "repeated-picture", yes_or_no(["Moth", *NO_OWL], NO_OWL)),
    "a subfolder": (pictures(**{"old/Owl.png": FACE}), "file-skipped", yes_or_no([*NO_OWL, "Owl"], NO_OWL)),
    "still in the cloud": (pictures(**{".Owl.png.icloud": b""}), "file-skipped", {"yes, without": NO_OWL}),
    "not a format of ours": (pictures(**{"Owl.psd": b"", "Moth.psd": b""}), "file-skipped", {"yes, without": NO_OWL}),
}  # fmt: skip


def argument(folder, files, deck_file):
    write(folder, files)
    name = next(iter(files)).split("/")[0]
    if deck_file:
        write(folder, {"deck.yaml": deck_file.format(name)})
    return "deck.yaml" if deck_file else name


def names(decks):
    """Each copy's title, or what it has in place of one."""
    return {
        label: [str(it.fields.get("title") or it.fields.get("text") or it.id) for it in deck.cards for _ in range(it.count)]
        for label, deck in decks.items()
    }  # fmt: skip


@pytest.mark.parametrize("form", DECK_FILES)
@pytest.mark.parametrize("case", CASES)
def test_each_choice_works_when_pasted(tmp_path, case, form):
    files, code, expected = CASES[case]
    assert names(pasted(tmp_path, code, argument(tmp_path, files, DECK_FILES[form]))) == expected


BARE_CASES = {
    "money": (
        {"a.csv": "Name,Amount\nLoan,5\nGift,1"}, "count-unsure", yes_or_no(["Loan"] * 5 + ["Gift"], ["Loan", "Gift"]),
    ),
    "a number": ({"a.csv": "Name,Number\nSkip,2\nWild,1"}, "count-unsure", yes_or_no(["Skip", "Skip", "Wild"], ["Skip", "Wild"])),
    "money on one sheet of two": (
        {"a.json": '{"Loans": [{"Name": "Loan", "Amount": 5}], "Bugs": [{"Name": "Moth", "Qty": 2}]}'}, "count-unsure",
        yes_or_no(["Loan"] * 5 + ["Moth"] * 2, ["Loan", "Moth", "Moth"]),
    ),
    "a first row": (
        {"a.csv": "Moth\nOwl\nSnail"}, "header-unsure", {"a card": ALL, "the names of the columns": ["Owl", "Snail"]},
    ),
    "two tables": (
        {"a.csv": "Set,Name,Skill\nBug,Moth,Fly\nBug,Snail,Stay\nSet,Title,Skill\nBird,Owl,Hunt"}, "stacked-tables",
        {"it starts another kind of card": [*NO_OWL, "Owl"], "it is a card": [*NO_OWL, "Title", "Owl"]},
    ),
    "a smaller set of another shape": (
        {"f/large/Moth.png": solid("teal", (750, 1050)), "f/small/Moth.png": TALL}, "file-skipped", yes_or_no(["Moth"] * 2, ["Moth"]),
    ),
    "a picture beside the fronts": (
        {"f/Owl.png": FACE, "f/fronts/Moth.png": FACE}, "stray-picture", yes_or_no(["Owl", "Moth"], ["Moth"]),
    ),
    "a word for back": (
        pictures(**{"dos.png": FACE}), "stray-back", {"a card": ["dos", *NO_OWL], "the back of all": NO_OWL},
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", BARE_CASES)
def test_what_only_an_input_without_a_deck_file_is_asked(tmp_path, case):
    files, code, expected = BARE_CASES[case]
    assert names(pasted(tmp_path, code, argument(tmp_path, files, None))) == expected


@pytest.mark.parametrize("case", CASES | BARE_CASES)
def test_new_asks_too_and_writes_each_answer_down(tmp_path, case, monkeypatch):
    files, _, expected = (CASES | BARE_CASES)[case]
    monkeypatch.chdir(tmp_path)
    name = argument(tmp_path, files, None)
    assert (run("new", "game", "--from", name).exit_code, (tmp_path / "game").exists()) == (1, False)
    with pytest.raises(DeckError) as raised:
        cardgen.load(name)
    [question] = [item for item in raised.value.diagnostics if item.choices]
    for at, choice in enumerate(question.choices):
        [(key, value)] = choice.settings.items()
        assert run("new", f"game{at}", "--from", name, "--set", f"{key}={value}").exit_code == 0
        assert names({at: cardgen.load(f"game{at}")})[at] == expected[choice.label]


@pytest.mark.parametrize(
    ("case", "label"),
    [
        ("struck in xlsx", "yes"),
        ("headings from the start", "yes"),
        ("a total that is wrong", "no"),
        ("a count filled down", "yes"),
        ("twins", "yes"),
        ("a subfolder", "no"),
    ],
)
def test_ignoring_what_was_a_warning_is_an_answer(tmp_path, case, label):
    files, code, expected = CASES[case]
    deck = cardgen.load(tmp_path / argument(tmp_path, files, f"cards: {{}}\nignore: [{code}]"))
    assert names({label: deck})[label] == expected[label]


PLAIN = {
    "a total that adds up": ({"a.csv": "title,cost,count\nMoth,7,1\nSnail,9,1\nTotal,8,2"}, NO_OWL),
    "a bare total": ({"a.csv": "Name,Legs,Card Quantity\nMoth,6,1\nSnail,0,2\n,,\n,,3"}, [*NO_OWL, "Snail"]),
    "a card with only a title": ({"a.csv": "title,text,cost\nMoth,Fly.,1\nOwl,,\nSnail,Stay.,2"}, ALL),
    "numbers and colours": ({"a.csv": "title,text\n#1,Go.\n#fed,Pink.\nOwl,Hunt."}, ["#1", "#fed", "Owl"]),
    "hashtags": ({"a.csv": "title,text\n#moth,Fly.\n#owl,Hunt."}, ["#moth", "#owl"]),
    "a deck list": ({"a.txt": "2 Moth\n1 Snail"}, ["Moth", *NO_OWL]),
    "a deck list with signs": ({"a.txt": "7x Moth\nSnail x9"}, ["Moth"] * 7 + ["Snail"] * 9),
    "a sheet of rules": ({"a.xlsx": xlsx(Rules=[["Play fair."]], Bugs=ROWS)}, ALL),
    "a picture on its side, and one with bleed": (pictures(**{"Owl.png": solid("red", (105, 75)), "Zed.png": solid("red", (825, 1125))}), [*ALL, "Zed"]),
    "a dot in a name": (pictures(**{".45 Colt.png": FACE, "._Moth.png": b"", ".DS_Store": b""}), [".45 Colt", *NO_OWL]),
    "a deep picture": (pictures(**{"a/b/c/d/e/Owl.png": FACE}), [*NO_OWL, "Owl"]),
}  # fmt: skip


@pytest.mark.parametrize("case", PLAIN)
def test_what_is_plain_is_not_asked(tmp_path, case):
    files, expected = PLAIN[case]
    assert names({case: cardgen.load(tmp_path / argument(tmp_path, files, None))})[case] == expected


def test_a_total_may_count_hidden_rows(tmp_path):
    rows = [["title", "qty"], ["Moth", 1], ["Owl", 5], ["Snail", 1], ["Total", 7]]
    deck = cardgen.load(
        write(tmp_path, {"a.xlsx": xlsx(rows, hide_owl)}) / "a.xlsx", settings={"hidden": "skip"}
    )
    assert [card.title for card in deck.cards] == NO_OWL


@pytest.mark.parametrize(("third", "questions"), [("Elk,6,Run.,", []), ("Animals,6,,", ["row-skipped"])])
def test_a_card_that_adds_up_by_chance_is_a_card(tmp_path, third, questions):
    table = f"title,qty,text,flavor\nMoth,4,Fly.,Soft.\nOwl,2,Hunt.,Wise.\n{third}\nAnt,3,Dig.,Small."
    assert asked(write(tmp_path, {"a.csv": table}), "a.csv") == questions


def test_the_totals_of_sections_are_left_out_together(tmp_path):
    table = "title,qty\nMoth,1\nOwl,2\nAir total,3\nSnail,1\nAnt,1\nLand total,2\nGrand total,5"
    assert asked(write(tmp_path, {"a.csv": table}), "a.csv") == ["row-skipped"]
    assert cardgen.load(tmp_path / "a.csv", settings={"totals": "skip"}).copies == 5


def test_an_answer_about_one_sheet_leaves_the_others_alone(tmp_path):
    money = [["Name", "Qty", "Amount"], ["Purse", 2, 5], ["Chest", 1, 20]]
    spells = [["Name", "Amount"], ["Fire", 6], ["Ice", 2]]
    write(tmp_path, {"a.xlsx": xlsx(Money=money, Spells=spells)})
    decks = pasted(tmp_path, "count-unsure", "a.xlsx", "--sheet", "all")
    assert {label: [card.count for card in deck.cards] for label, deck in decks.items()} == {
        "no": [2, 1, 1, 1],
        "yes": [2, 1, 6, 2],
    }
    for_all = cardgen.load(tmp_path / "a.xlsx", sheet="all", settings={"count_from": "amount"})
    assert [card.count for card in for_all.cards] == [5, 20, 6, 2]
    assert for_all.cards[0].fields["stats"] == {"Qty": 2}


def test_two_answers_to_one_question_are_refused(tmp_path):
    table = write(tmp_path, {"a.csv": "title\nMoth"}) / "a.csv"
    assert "is set twice" in run("check", table, "--set", "hidden=skip", "--set", "hidden=read").stderr


def test_one_run_asks_everything_and_each_once(tmp_path):
    def hide(book):
        for sheet in book:
            sheet.row_dimensions[2].hidden = sheet.row_dimensions[3].hidden = True

    rows = [*ROWS, ["#Bat", "Hang &amp; on."]]
    write(tmp_path, {"a.xlsx": xlsx(edit=hide, One=rows, Two=rows)})
    assert asked(tmp_path, "a.xlsx", "--sheet", "all") == ["hidden-rows", "comment-rows", "raw-markup"]


def test_a_program_gets_the_choices(tmp_path):
    write(tmp_path, {"a.xlsx": xlsx(ROWS, hide_owl), "deck.yaml": "cards: a.xlsx"})
    [report] = json.loads(run("check", tmp_path, "--format", "json").stdout)
    no = {"label": "no", "settings": {"hidden": "skip"}, "line": "cards: {file: a.xlsx, hidden: skip}"}
    assert (report["ok"], report["diagnostics"][0]["choices"][0]) == (False, no)
    assert no["line"] in run("check", tmp_path, "--format", "github").stdout
    assert no["line"] in run("check", tmp_path, "--format", "junit").stdout
    assert run("build", tmp_path, "--force", "-o", tmp_path).exit_code == 1


@pytest.mark.parametrize(
    ("args", "status", "said"),
    [
        (["a.csv", "--set", "hiden=skip"], 2, "Did you mean `hidden`?"),
        (["a.csv", "--set", "hidden"], 2, "`--set hidden` has no value"),
        (["a.csv", "--set", "hidden=maybe"], 1, "Use skip or read."),
        (["a.csv", "--set", "count_from=copies"], 1, "has no column `copies`"),
        (["a.csv", "--set", "skip=txet"], 1, "Did you mean `text`?"),
        (["deck.yaml", "--set", "hidden=skip"], 2, "hidden: skip}` in `deck.yaml`"),
    ],
)
def test_a_wrong_setting(tmp_path, monkeypatch, args, status, said):
    monkeypatch.chdir(write(tmp_path, {"a.csv": "title,text\nA,b", "deck.yaml": "cards: a.csv"}))
    result = run("list", *args)
    assert (result.exit_code, said in result.stderr) == (status, True), result.stderr


def fronts(deck):
    proof = proof_of(deck)
    return " ".join(pdf_text(face_pdf(proof, proof.faces[card.id, "front"])) for card in deck.cards).split()


def test_only_the_struck_part_of_a_text_goes(tmp_path):
    def strike(book):
        book.active["B2"] = CellRichText("Deal ", TextBlock(InlineFont(strike=True), "3"), "2.")

    in_ods = styled_ods(
        ods_row(*ROWS[0]), ods_row("Moth", ods_cell('Deal <text:span text:style-name="S">3</text:span>2.'))
    )
    for name, data in {"a.xlsx": xlsx(ROWS[:2], strike), "a.ods": in_ods}.items():
        decks = pasted(write(tmp_path, {name: data}), "struck-text", name)
        assert {label: deck.cards[0].fields["text"] for label, deck in decks.items()} == yes_or_no(
            "Deal 32.", "Deal 2."
        )


def test_a_hidden_column_stays_off_the_card(tmp_path):
    def hide(book):
        book.active.column_dimensions.group("B", "D", hidden=True)

    rows = [["Name", "Flavor", "Balance", "Qty", "Text"], ["Moth", "Spoiler", "Weak", "2", "Fly."]]
    hiding = '<table:table-column/><table:table-column table:number-columns-repeated="3" table:visibility="collapse"/>'
    write(
        tmp_path,
        {"a.xlsx": xlsx(rows, hide), "a.ods": styled_ods(*(ods_row(*it) for it in rows), columns=hiding)},
    )
    for name in ("a.xlsx", "a.ods"):
        deck = cardgen.load(tmp_path / name)
        assert (fronts(deck), deck.copies) == (["Moth", "Fly."], 2)
        decks = pasted(write(tmp_path, {"deck.yaml": f"cards: {name}"}), "hidden-columns")
        assert {label: fronts(it) for label, it in decks.items()} == yes_or_no(
            ["Moth", "Fly.", "Spoiler"], ["Moth", "Fly."]
        )


def test_the_designers_columns_stay_off_the_card(tmp_path):
    table = "Name,Text,Playtest feedback,Art brief,Contact,Internal,Dev comment,Speed\nMoth,Fly.,dull,a lamp,a@example.org,cut,meh,2"
    assert sorted(fronts(cardgen.load(write(tmp_path, {"a.csv": table}) / "a.csv"))) == [
        "2",
        "Fly.",
        "Moth",
        "Speed",
    ]
    deck = cardgen.load(tmp_path / "a.csv", settings={"skip": ["Speed", "Text"]})
    assert fronts(deck) == ["Moth"]


@pytest.mark.parametrize("deck_file", [None, "cards: {{file: {}, art_from: image}}"])
def test_a_mistyped_picture(tmp_path, deck_file):
    files = {"a.csv": "Name,Image\nMoth,moth\nSnail,snial.png", "art/moth.png": FACE, "art/snail.png": FACE}
    decks = pasted(tmp_path, "missing-picture", argument(tmp_path, files, deck_file))
    assert {label: deck.cards[1].fields.get("art") for label, deck in decks.items()} == {
        "use art/snail.png": "art/snail.png",
        "print without art": None,
    }


def test_a_table_without_any_of_its_pictures_and_a_picture_in_a_text(tmp_path):
    write(tmp_path, {"a.csv": "Name,Image\nMoth,moth.png", "b.txt": '#html:true\nWho?<img src="a.png">\tMe'})
    assert titles(pasted(tmp_path, "missing-picture", "a.csv")) == {"print without art": ["Moth"]}
    assert pasted(tmp_path, "raw-markup", "b.txt")["yes, without it"].cards[0].fields["question"] == "Who?"


@pytest.mark.parametrize("form", DECK_FILES)
def test_html_in_a_cell(tmp_path, form):
    files = {"a.csv": "title,text\nA,Roll <b>two </b>dice.\\nKeep 1 &amp; {coin}."}
    decks = pasted(tmp_path, "raw-markup", argument(tmp_path, files, DECK_FILES[form]))
    assert {label: deck.cards[0].fields["text"] for label, deck in decks.items()} == {
        "as HTML and line breaks": "Roll **two** dice.\nKeep 1 & {coin}.",
        "it prints as typed": "Roll <b>two </b>dice.\\nKeep 1 &amp; {coin}.",
    }


def test_which_picture_is_the_back(tmp_path):
    write(tmp_path, pictures(**{"red_back.png": FACE, "blue_back.png": FACE}))
    decks = pasted(tmp_path, "stray-back", "f")
    assert {label: [card.back.text for card in deck.cards] for label, deck in decks.items()} == {
        name: [name] * 2 for name in ("blue_back.png", "red_back.png")
    }
    write(tmp_path, {"g/Moth.png": FACE, "g/greenBack.png": FACE, "deck.yaml": "cards: g"})
    assert {
        label: [card.back.text for card in deck.cards]
        for label, deck in pasted(tmp_path, "stray-back").items()
    } == {
        "a card": ["back", "back"],
        "the back of all": ["g/greenBack.png"],
    }


def test_a_folder_of_nothing_but_a_back_gives_the_back(tmp_path):
    write(tmp_path, {"frontsite/Moth.png": FACE, "backsite/backCard.png": FACE})
    assert [card.back.text for card in cardgen.load(tmp_path).cards] == ["backsite/backCard.png"]


@pytest.mark.parametrize("form", ["bare", "name"])
@pytest.mark.parametrize(
    ("encoding", "title"),
    [("cp1252", "Sköld två"), ("cp1251", "Меч"), ("mac-roman", "Don’t"), ("mac-roman", "Café"), ("cp850", "Bär fünf"), ("cp1250", "Meč")],
)  # fmt: skip
def test_a_short_file_in_an_old_encoding_shows_the_word_each_way(tmp_path, form, encoding, title):
    files = {"a.csv": f"title\n{title}\n".encode(encoding)}
    read = titles(pasted(tmp_path, "encoding", argument(tmp_path, files, DECK_FILES[form])))
    assert [title] in read.values()
    assert all(label.split(", ")[0] in text for label, [text] in read.items())


def test_a_deck_file_in_an_old_encoding(tmp_path):
    deck = "cards: [{title: Café}]\n"
    [problem] = cardgen.check(write(tmp_path, {"deck.yaml": deck.encode("cp1252")})).diagnostics
    assert (problem.severity, problem.place.line, "`ignore: [encoding]`" in problem.hint) == (
        "error",
        1,
        True,
    )
    write(tmp_path, {"deck.yaml": f"{deck}ignore: [encoding]".encode("cp1252")})
    assert cardgen.load(tmp_path).cards[0].title == "Café"


@pytest.mark.parametrize(
    ("head", "codes"), [('<?xml version="1.0" encoding="ISO-8859-1"?>', []), ("", ["encoding"])]
)
def test_a_template_in_an_old_encoding_must_name_it(tmp_path, head, codes):
    svg = head + template('<text x="20" y="40">Sköld {{ title }}</text>')
    write(tmp_path, {"t.svg": svg.encode("cp1252"), "deck.yaml": "template: t.svg\ncards: [{title: A}]"})
    assert [item.code for item in cardgen.check(tmp_path).diagnostics] == codes
    assert codes or fronts(cardgen.load(tmp_path)) == ["Sköld", "A"]


def test_a_table_of_keywords_is_asked_about_too(tmp_path):
    write(
        tmp_path,
        {"k.csv": "Sköld,Två.".encode("cp1252"), "deck.yaml": "keywords: k.csv\ncards: [{title: A}]"},
    )
    assert {"Sköld": "Två."} in [deck.keywords for deck in pasted(tmp_path, "encoding").values()]


def test_a_problem_in_a_workbook_names_its_sheet(tmp_path):
    write(tmp_path, {"a.xlsx": xlsx(Crew=ROWS, Gear=[ROWS[0], ["Winch", "Gain {cion}."]])})
    assert (
        "a.xlsx:2:2 (sheet Gear): error[unknown-icon]"
        in run("check", tmp_path / "a.xlsx", "--sheet", "all").stderr
    )
