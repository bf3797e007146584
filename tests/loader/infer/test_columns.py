"""A table's columns: the roles that are inferred for them, and `--column`, which changes one."""

import random
import shlex
from pathlib import Path

import pytest

import cardgen
from cardgen.options.values import ROLES
from tests.loader.infer.inputs import decided, given, messages, pairs, sides
from tests.support import face_image, near, proof_of, run, solid, template

ART = solid("red")
JOKES = """Nazwa,Efekt dobry,Opis żartobliwy
Lampa,+1 ruch,Świeci tak mocno że nie da się przy niej spać.
Sznur,Weź kartę,Nigdy nie sięga tam gdzie go potrzebujesz."""


def fronts(deck, **options):
    return [front for _, front, _ in sides(cardgen.load(deck, **options))]


def test_the_note_shows_the_flag_that_mends_a_wrong_guess():
    _, told = messages(deck := given({"a.csv": JOKES}))
    flag = shlex.split(told.split("a flag such as `")[1].split("`")[0])
    assert flag == ["--column", "Efekt dobry=text"]
    card = cardgen.load(deck, column=flag[1]).cards[0]
    assert (card.fields["text"], card.fields["flavor"][:6], "stats" in card.fields) == (
        "+1 ruch",
        "Świeci",
        False,
    )


def test_stats_and_texts_print_in_the_order_given():
    deck = given({"a.csv": "Name,Wit,Grit,Luck,One,Two\nOwl,1,2,3,Hunt.,Sleep.\nBat,4,5,6,,Hang."})
    flags = ["Two=text", "One=text", "Luck=stat", "Wit=stat"]
    assert fronts(deck, column=flags) == [
        "Owl Sleep. Hunt. 3 Luck 2 Grit 1 Wit",
        "Bat Hang. 6 Luck 5 Grit 4 Wit",
    ]


@pytest.mark.parametrize("seed", range(25))
def test_any_roles_put_each_column_once_where_it_was_asked_for(seed):
    dice = random.Random(seed)
    headers = dice.sample(
        ["Name", "Title", "Text", "Cost", "Type", "Count", "Answer", "Notes", "Flavor", "Id"], 4
    )
    words = {header: f"w{at}x" for at, header in enumerate(headers)}
    free = [it for it in ROLES if it not in ("art", "color", "count")]
    roles = dict(zip(headers, ["title", *dice.sample(free[1:], 3)], strict=True))
    deck = given({"a.csv": f"{','.join(headers)}\n{','.join(words.values())}"})
    [(_, front, back)] = made = sides(cardgen.load(deck, column=roles, settings={"header": "true"}))
    found = {header: (front.lower().count(word), back.count(word)) for header, word in words.items()}
    assert found == {it: {"off": (0, 0), "back": (0, 1)}.get(role, (1, 0)) for it, role in roles.items()}
    flags = [word for item in roles.items() for word in ("--column", "=".join(item))]
    assert run("new", "game", "--from", deck, "--set", "header=true", *flags).exit_code == 0
    assert sides("game") == made


def test_a_stated_role_answers_the_question_about_copies():
    deck = given({"a.csv": "Name,Amount\nOwl,7\nBat,9"})
    assert [cardgen.load(deck, column={"amount": role}).copies for role in ("count", "stat")] == [16, 2]


@pytest.mark.parametrize(
    ("files", "flag", "said"),
    [
        ({"a.csv": "Name,Speed\nOwl,1"}, "Sped=off", "Did you mean `Speed`?"),
        ({"a.csv": "Name,Speed\nOwl,1"}, "Speed=stats", "Did you mean `stat`?"),
        ({"a.csv": "Name,Speed\nOwl,1"}, "Speed", "lacks a header or a role"),
        ({"f/a.png": ART}, "A=off", "has no columns"),
        ({"deck.yaml": "cards: [{title: A}]"}, "A=off", "without a deck file"),
    ],
)
def test_a_wrong_flag_is_told(files, flag, said):
    result = run("build", given(files), "--column", flag)
    assert (result.exit_code > 0, said in result.stderr) == (True, True)


def test_bookkeeping_stays_off_the_cards():
    rows = "".join(f"{n},{n}7,Tool {n},Use it well.,TRUE,{n % 2}\n" for n in (1, 2, 3))
    deck = given({"a.csv": f"Lp,card_id_in_set,name,text,enabled,gain\n{rows}"})
    assert fronts(deck)[0] == "Tool 1 Use it well. 1 Gain"
    assert "Lp=off; card_id_in_set=off; name=title; text=text; enabled=off; gain=stat" in decided(deck)


def test_the_parts_of_a_sentence_keep_their_order_and_the_art():
    table = (
        "Name,Gift,But,Curse,Background\nOwl,She sees all,but...,she forgets it all by the morning,art/o.png"
    )
    deck = given({"a.csv": table, "art/o.png": ART})
    assert fronts(deck) == ["Owl She sees all but... she forgets it all by the morning"]
    assert cardgen.load(deck).cards[0].fields["art"] == "art/o.png"


def test_a_column_called_art_finds_its_pictures_in_a_folder_below():
    deck = given({"a.csv": "Name,Art\nOwl,owl.png", "art/owl.png": ART})
    assert run("new", "game", "--from", deck).exit_code == 0
    assert (cardgen.load("game").cards[0].fields["art"], Path("game/art/owl.png").exists()) == (
        "art/owl.png",
        True,
    )


def test_cells_with_tags_are_html():
    assert fronts(given({"a.csv": "Name,Text\nOwl,<b>Hunt</b> now.<br>Rest."})) == ["Owl Hunt now. Rest."]


def test_a_column_may_name_a_template_without_its_suffix():
    own = template('<text x="20" y="50" font-family="Nowhere Sans">Gear: {{ name }}</text>')
    deck = given({"a.csv": "Name,Template\nRope,gear\nSun,standard\nTop,back", "gear.svg": own})
    assert run("new", "game", "--from", deck).exit_code == 0
    assert [
        face.slots[0].source for (_, side), face in proof_of("game").faces.items() if side == "front"
    ] == ["Gear: Rope", "Sun", "a"]
    assert cardgen.check("game").ok


@pytest.mark.parametrize(("name", "shown"), [("_output", ""), ("Untitled (2)", ""), ("Owls", "Owls")])
def test_a_back_shows_only_a_name_that_someone_chose(name, shown):
    assert sides(given({f"{name}.csv": "Name\nOwl"}))[0][2] == shown


def faces(*names):
    return {name: solid((at * 40, 0, 0), (750, 1050)) for at, name in enumerate(names)}


def test_a_folder_of_second_sides_gives_some_cards_their_own_backs():
    deck = given(faces("g/front/Elk.png", "g/front/Fox.png", "g/double_sided/Fox.png", "g/back/plain.png"))
    assert pairs(deck) == [("front/Elk.png", "back/plain.png"), ("front/Fox.png", "double_sided/Fox.png")]


def test_a_copy_of_the_back_is_no_card():
    files = faces("p/back.png", "p/a.png", "p/b.png")
    deck = given(files | {"p/front.png": files["p/back.png"]})
    assert (pairs(deck), decided(deck)) == (
        [("a.png", "back.png"), ("b.png", "back.png")],
        "`front.png` is left out",
    )


@pytest.mark.parametrize(
    ("bands", "margin"), [([(0, 7)], 255), ([(433, 440)], 255), ([(0, 7), (433, 440)], 90)]
)
def test_a_sliver_on_one_side_of_a_screenshot_stays_out_of_the_margins(bands, margin):
    picture = solid("white", (440, 690))
    for left, right in bands:
        picture.paste((90, 90, 90), (left, 0, right, 690))
    image = face_image(proof_of(given({"p/a.png": picture})))
    assert near([image.getpixel((x, 250))[0] for x in (4, 355)], (margin, margin))


def test_pictures_in_a_folder_beside_the_table_are_asked_about_and_then_found():
    given({"g/data/a.csv": "Name,Image\nOwl,owl.png", "g/images/owl.png": ART})
    flag = shlex.split(messages("g/data/a.csv", status=1)[1].split("Add `")[1].split("`")[0])
    assert (flag[0], Path(flag[1])) == ("--allow", Path("g/images"))
    assert cardgen.load("g/data/a.csv", allow=flag[1]).cards[0].fields["art"] == "../images/owl.png"
