"""Changes to all that a game has beside its cards, as the lines that they change."""

import difflib
import shutil

import openpyxl
import pytest

import cardgen
from cardgen import DeckError, bundled
from cardgen.editing.editor import Editor
from cardgen.editing.starting import Starter
from cardgen.jobs.new import start_deck
from cardgen.model.geometry import PAPER_SIZES
from cardgen.web.editor.actions import perform
from cardgen.web.viewer.snapshot import title_on_page
from tests.support import encoded, solid, write

DECK = """\
name: Duel
icons: icons
fonts: DejaVu Sans
keywords: [Guard]
kinds:
  spell:  # the first
    cards:
      - title: Fire
      - title: Ice
  land: {count: 2}
cards:
  - {title: Wood, kind: land}
  - {title: Odd}
ignore:
  tiny-text: [spell-fire, land]
rules:
  There are 2 spells: {cards: spell, exactly: 2}
  Lands are rare: {cards: {kind: land}, at_most: {cards: [spell, card]}}
  Fire is there: {cards: {title: Fire}, at_least: 1}
"""


def texts(folder):
    files = (it for it in sorted(folder.rglob("*.*")) if it.suffix in (".yaml", ".md", ".po", ".csv", ".svg"))
    return [line for file in files for line in file.read_text("utf-8-sig").splitlines()]


def changes(editor, *actions):
    before = texts(editor.root)
    for asked in actions:
        perform(editor, asked)
    lines = list(difflib.unified_diff(before, texts(editor.root), n=0))[2:]
    return [line[0] + line[1:].strip() for line in lines if not line.startswith("@@")]


def setting(value, *path):
    return {"do": "setting", "path": path, "value": value}


def value(card, field, value, **more):
    return {"do": "set", "values": [{"card": card, "field": field, "value": value, **more}]}


def errors(editor):
    return [it.code for it in cardgen.check(editor.source).diagnostics if it.severity == "error"]


@pytest.fixture
def editor(tmp_path):
    return Editor(write(tmp_path, {"deck.yaml": DECK, "icons/dot.png": solid("red", (9, 9))}) / "deck.yaml")


@pytest.fixture
def bees(tmp_path):
    return Editor(shutil.copytree(bundled.DECKS / "bumbling-bees", tmp_path / "bees") / "deck.yaml")


@pytest.mark.parametrize(
    ("asked", "lines"),
    [
        (setting("UNO: 2-4", "name"), ["-name: Duel", '+name: "UNO: 2-4"']),
        (setting("1.10", "version"), ["+version: 1.10"]),
        (setting("#f00", "colors", "fire"), ["+colors:", '+fire: "#f00"']),
        (setting("Fredoka", "fonts", "title"), ["-fonts: DejaVu Sans", "+fonts: {text: DejaVu Sans, title: Fredoka}"]),
        (setting("It flies.", "keywords", "Fly"), ["-keywords: [Guard]", '+keywords: {Guard: "", Fly: It flies.}']),
        ({"do": "add-icon", "name": "spot", "path": "icons/dot.png"}, ["-icons: icons", "+icons: [icons, {spot: icons/dot.png}]"]),
        (setting("teal", "kinds", "spell", "color"), ["+color: teal"]),
        (setting("teal", "kinds", "card", "color"), ["+card: {color: teal}"]),
        (setting(None, "kinds", "land", "count"), ["-land: {count: 2}", "+land: {}"]),
        ({"do": "rename-kind", "kind": "spell", "name": "charm"}, [
            "-spell:  # the first", "+charm:  # the first", "-tiny-text: [spell-fire, land]", "+tiny-text: [charm-fire, land]",
            "-There are 2 spells: {cards: spell, exactly: 2}", "-Lands are rare: {cards: {kind: land}, at_most: {cards: [spell, card]}}",
            "+There are 2 spells: {cards: charm, exactly: 2}", "+Lands are rare: {cards: {kind: land}, at_most: {cards: [charm, card]}}",
        ]),
        ({"do": "remove-kind", "kind": "land"}, ["-land: {count: 2}", "-- {title: Wood, kind: land}", "-tiny-text: [spell-fire, land]", "+tiny-text: [spell-fire]"]),
        (value("spell-fire", "title", "Blaze"), [
            "-- title: Fire", "+- title: Blaze", "-tiny-text: [spell-fire, land]", "+tiny-text: [spell-blaze, land]",
            "-Fire is there: {cards: {title: Fire}, at_least: 1}", "+Blaze is there: {cards: {title: Blaze}, at_least: 1}",
        ]),
        ({"do": "save-rule", "sentence": "Six lands", "body": {"cards": "land", "exactly": "6"}}, ["+Six lands: {cards: land, exactly: 6}"]),
        ({"do": "save-rule", "rule": "There are 2 spells", "sentence": "Few spells", "body": "cards: spell\nat_most: 2"}, ["-There are 2 spells: {cards: spell, exactly: 2}", "+Few spells: {cards: spell, at_most: 2}"]),
        ({"do": "remove-rule", "rule": "Fire is there"}, ["-Fire is there: {cards: {title: Fire}, at_least: 1}"]),
        ({"do": "ignore", "code": "tiny-text", "cards": ["spell-ice"]}, ["-tiny-text: [spell-fire, land]", "+tiny-text: [spell-fire, land, spell-ice]"]),
    ],
)  # fmt: skip
def test_a_change_is_its_own_lines_and_one_step(editor, asked, lines):
    assert changes(editor, asked) == lines
    editor.undo()
    assert editor.source.read_text() == DECK


@pytest.mark.parametrize("kind", ["land", "card"])
def test_a_kind_is_renamed_although_its_cards_stand_elsewhere(editor, kind):
    before = [(it.title, it.count, it.kind.replace(kind, "new")) for it in editor.deck().cards]
    perform(editor, {"do": "rename-kind", "kind": kind, "name": "new"})
    assert ([(it.title, it.count, it.kind) for it in editor.deck().cards], errors(editor)) == (before, [])


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        (setting("#12", "colors", "fire"), "bad-color"),
        (setting("Duo", "name") | {"was": "Other"}, "edit-conflict"),
        ({"do": "rename-kind", "kind": "spell", "name": "Land"}, "cannot-edit"),
        ({"do": "save-rule", "sentence": "Fire is there", "body": {"exactly": "1"}}, "cannot-edit"),
        ({"do": "save-rule", "sentence": "Odd", "body": {"exactly": "many"}}, "rule-malformed"),
        ({"do": "save-rule", "sentence": "Odd", "body": "six"}, "cannot-edit"),
        ({"do": "delete", "cards": ["spell-fire", "spell-ice", "land-wood", "card-odd"]}, "cannot-edit"),
        ({"do": "add-language", "language": "not a tag"}, "usage"),
    ],
)
def test_a_refused_change_leaves_no_trace(editor, asked, code):
    with pytest.raises(DeckError) as refused:
        perform(editor, asked)
    assert (refused.value.diagnostics[0].code, editor.source.read_text()) == (code, DECK)


def test_a_new_title_follows_into_the_rules_the_rulebook_and_its_translation(bees):
    for title in ("", "M", "Mama Bear", "Grizzly"):
        answer = perform(bees, value("bear-papa-bear", "title", title) | {"typing": "a"})
    assert "bears: [Grizzly, Mama Bear, Little Bear]" in bees.source.read_text()
    problems = cardgen.check(bees.source).diagnostics
    assert [it.message for it in problems] == ["the translation of `Grizzly` is out of date"]
    assert answer["renamed"] == (
        "Papa Bear",
        "Grizzly",
        (bees.root / "rules.md").read_text().count("Papa Bear"),
    )
    perform(bees, {"do": "reword", "old": "Papa Bear", "new": "Grizzly"})
    assert "papa" not in (bees.root / "rules.md").read_text().lower()


def test_an_old_title_on_other_cards_is_renamed_when_asked(tmp_path):
    deck = (
        "kinds:\n  net:\n    text: Catch a Cod.\n    cards: [{title: Net}, {title: Cod, flavor: Codfish}]\n"
    )
    editor = Editor(write(tmp_path, {"deck.yaml": deck}) / "deck.yaml")
    assert perform(editor, value("net-cod", "title", "Ling"))["renamed"] == ("Cod", "Ling", 1)
    assert changes(editor, {"do": "reword", "old": "Cod", "new": "Ling"}) == [
        "-text: Catch a Cod.",
        "+text: Catch a Ling.",
    ]


def test_the_rulebook_follows_the_games_name_and_a_cards_new_kind(bees):
    perform(bees, setting("Busy Bees", "name"))
    perform(bees, {"do": "change-kind", "cards": ["bear-papa-bear"], "kind": "honey"})
    text = (bees.root / "rules.md").read_text()
    assert text.startswith("# Busy Bees\n") and "card:honey-papa-bear" in text
    assert bees.card("bear-papa-bear").fields["type"] == "Shield"


def test_a_loops_new_title_follows_into_the_rulebook(bees):
    perform(bees, value("hive-red-hive", "title", "$hive.name Nest", scope="loop", hasNames=True))
    assert "card:hive-blue-nest" in (bees.root / "rules.md").read_text() and not errors(bees)


def test_a_changed_text_keeps_its_translation_to_be_corrected(bees):
    lines = changes(bees, value("honey-honey", "flavor", "Something else altogether."))
    assert {line.split()[0] for line in lines} == {"-flavor:", "+flavor:", "+#,", "+#|", "-msgid", "+msgid"}
    phrase = {"language": "de", "context": "flavor", "text": "Something else altogether."}
    perform(bees, {"do": "translation", **phrase, "value": "Etwas anderes."})
    assert not cardgen.check(bees.source).diagnostics


def test_a_new_language_has_every_text_and_gains_new_ones(editor):
    perform(editor, {"do": "start-rulebook"})
    perform(editor, {"do": "add-language", "language": "fr"})
    perform(editor, {"do": "add", "after": "spell-ice", "rows": [{"title": "Wind"}]})
    perform(editor, {"do": "delete", "cards": ["spell-ice"]})
    perform(editor, {"do": "rulebook", "value": "# Duel\n\nShuffle well.\n"})
    listed = {line for line in texts(editor.root / "languages") if line.startswith("msgid")}
    assert {f'msgid "{it}"' for it in ("Fire", "Wind", "Shuffle well.")} <= listed
    assert not {'msgid "Ice"', 'msgid "Draw a card."'} & listed
    assert changes(editor, {"do": "remove-language", "language": "fr"}) == ["-languages: [fr]"]


def test_a_new_card_has_the_values_that_its_kind_names(tmp_path):
    editor = Editor(start_deck(tmp_path)[0])
    perform(
        editor,
        {"do": "add", "after": "treasure-purse-of-3", "kind": "treasure", "rows": [{"title": "Chest"}]},
    )
    assert editor.deck().cards[-1].fields["text"] == "Gain 3 {coin}."
    perform(editor, {"do": "remove-kind", "kind": "treasure"})
    perform(editor, {"do": "add", "after": "defense-parry", "rows": [{"title": "Dodge"}]})
    assert "$worth" not in editor.source.read_text()


def test_a_new_picture_starts_without_the_old_ones_zoom(tmp_path):
    deck = "cards:\n  - {title: A, art: a.png, art_zoom: 2, art_focus: 10% 20%}\n"
    editor = Editor(write(tmp_path, {"deck.yaml": deck}) / "deck.yaml")
    assert changes(editor, value("card-a", "art", "b.png"))[1] == "+- {title: A, art: b.png}"


def test_a_workbook_becomes_a_csv_file_for_each_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name in ("Spells", "Lands"):
        sheet = book.create_sheet(name)
        sheet.append(["Card Name", "Rules Text", "Qty", "Cost"])
        sheet.append([f"Été {name}", 'Say "hi",\nand pay $5.', 2, 1.5])
        sheet.append([f"+1 {name}", "Draw a card from the pile.", 1, 3])
    book.save(tmp_path / "Duel.xlsx")
    (here := tmp_path / "here").mkdir()
    editor = Editor(Starter(here).from_files(tmp_path / "Duel.xlsx", {"sheet": "all"}))
    before = [(it.id, it.count, it.fields) for it in editor.deck().cards]
    assert perform(editor, {"do": "to-csv"})["written"] == ["spells.csv", "lands.csv"]
    assert [(it.id, it.count, it.fields) for it in cardgen.load(editor.source).cards] == before
    assert (
        changes(editor, value(before[1][0], "cost", "4"))[1] == "+'+1 Spells,Draw a card from the pile.,1,4"
    )
    editor.undo()
    editor.undo()
    assert not list(editor.root.glob("*.csv"))


@pytest.mark.parametrize("has_deck_file", [True, False])
def test_finished_pictures_are_counted_removed_and_framed(tmp_path, has_deck_file):
    sizes = {"Ant": (620, 877), "Bee $x": (620, 877), "Cow": (877, 620), "back": (620, 877)}
    scans = write(tmp_path / "scans", {f"{name}.png": solid("teal", size) for name, size in sizes.items()})
    (here := tmp_path / "here").mkdir()
    editor = Editor(Starter(here).from_files(scans, {}) if has_deck_file else scans)
    ant, bee, cow = editor.deck().identities.values()
    perform(editor, value(ant, "count", "3"))
    perform(editor, value(bee, "template", "standard"))
    assert editor.card(cow).format.width > editor.card(cow).format.height
    perform(editor, {"do": "delete", "cards": [cow]})
    found = [(it.title, it.count, it.template.text[-8:], "art" in it.fields) for it in editor.deck().cards]
    assert found == [
        ("Ant", 3, "/Ant.png" if has_deck_file else "Ant.png", False),
        ("Bee $x", 1, "standard", True),
    ]
    assert not errors(editor) and "- title: Ant\n" in editor.source.read_text()


def test_a_picture_joins_a_memory_game_without_a_caption(tmp_path):
    editor = Editor(
        Starter(tmp_path).quick_game("memory", "M", [("", b""), ("cat.png", encoded(solid("red"), "PNG"))])
    )
    for row in ({"title": "Horse"}, {"title": "IMG 4821", "art": "{star}"}):
        perform(editor, {"do": "add", "after": list(editor.deck().identities.values())[-1], "rows": [row]})
    assert [card.fields.get("title") for card in editor.deck().cards] == [None, "Horse", None]
    assert list(map(title_on_page, editor.deck().cards)) == ["cat", "Horse", "star"]


def test_the_texts_that_name_a_renamed_game_or_a_deleted_card_are_pointed_out(tmp_path):
    files = {"deck.yaml": "name: Pool\nrulebook: r.md\ncards: [{title: Eel}, {title: Cod}, {title: Ray}]", "r.md": "In Pool, fear the Eel."}  # fmt: skip
    editor = Editor(write(tmp_path, files) / "deck.yaml")
    assert perform(editor, {"do": "setting", "path": ["name"], "value": "Ebb"})["renamed"] == (
        "Pool",
        "Ebb",
        1,
    )
    answers = [perform(editor, {"do": "delete", "cards": [it]}) for it in ("card-eel", "card-cod")]
    assert [it["isMentioned"] for it in answers] == [True, False]


def test_a_new_deck_is_on_a4_if_the_last_one_is(tmp_path):
    starter = Starter(write(tmp_path, {"old/deck.yaml": "print: {paper: A4}\ncards: [{title: Eel}]"}))
    for make in (lambda: starter.new_deck("x"), lambda: starter.quick_game("bingo", "B", [("", b"1 to 9")])):
        starter.pass_on_paper(new := make())
        assert Editor(new).deck().print.paper == PAPER_SIZES["a4"]


@pytest.mark.parametrize(
    ("language", "paper"),
    [("en-GB", "a4"), ("sv", "a4"), ("en-US", "letter"), ("fr-CA", "letter"), ("es-SV", "letter"), ("en", "letter")],
)  # fmt: skip
def test_the_first_deck_is_on_the_paper_of_the_browsers_language(tmp_path, language, paper):
    Starter(tmp_path).pass_on_paper(new := Starter(tmp_path).new_deck("x"), language)
    assert Editor(new).deck().print.paper == PAPER_SIZES[paper]
