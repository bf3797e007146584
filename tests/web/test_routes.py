"""What the server answers, and what it will not."""

import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest

import cardgen
from cardgen.export.images.rasterizer import rasterize
from cardgen.web.viewer.routes import STATIC
from tests.support import near, run, write
from tests.web.serving import FILES, codes, edit, fronts, serving, titles


@pytest.fixture(scope="module")
def unchanging(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CARDGEN_CONFIG_DIR", str(tmp_path_factory.mktemp("settings")))
        with serving(write(tmp_path_factory.mktemp("duel"), FILES)) as client:
            client.until()
            yield client


def test_the_pdfs_are_those_of_build_after_edits_too(folder, client, tmp_path):
    client.picture(fronts(client.deck)[0])
    write(folder, {"rules.md": "# Duel\n\nDraw a card."})
    edit(folder / "deck.yaml", "name: Duel", "name: Duel\nrulebook: rules.md")
    edit(folder / "deck.yaml", "Fireball", "Spark")
    # With no wait for the watcher: the button reads the files as they are.
    served = [client.get(f"/pdf/{which}").data for which in ("cards", "rules")]
    assert served == [file.read_bytes() for file in cardgen.build(folder, tmp_path / "out").files]


def test_sheets_show_the_pages_of_the_pdf_with_the_printers_correction(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("CARDGEN_CONFIG_DIR", str(tmp_path / "settings"))
    assert run("calibrate", "--paper", "letter", "--readings", "14 14 14 14 14 14").exit_code == 0
    [file] = cardgen.build(folder, tmp_path / "out").files
    with serving(folder) as client, ThreadPoolExecutor(4) as pool:
        deck = client.until()
        shown = list(pool.map(lambda page: client.picture(page["key"], 340).tobytes(), deck["pages"]))
        assert client.get("/pdf/cards").data == file.read_bytes()
    assert shown == [page.tobytes() for page in rasterize(file.read_bytes(), [(340, 440)] * 4)]
    assert "flipping on the long edge" in deck["advice"] and "Corrected for the printer" in deck["advice"]


def test_the_pdf_is_refused_where_build_would_refuse(folder, client):
    edit(folder / "deck.yaml", "count: 4", "count: 3")
    answer = client.get("/pdf/cards")
    assert (answer.status, codes(answer.json())) == (422, ["rule-broken"])
    deck = client.until(lambda deck: codes(deck) == ["rule-broken"])
    assert [rule["passed"] for rule in deck["rules"]] == [False, True] and not deck["stale"]


def test_problems_are_those_of_check_and_name_their_cards(folder, client):
    edit(folder / "deck.yaml", "#a0c0ff", "#101010")
    [problem] = client.until(lambda deck: "low-contrast" in codes(deck))["problems"]
    [found] = cardgen.check(folder).diagnostics
    assert (problem["message"], problem["cards"]) == (found.message, [client.deck["cards"][1]["id"]])


def test_a_picture_has_the_face_with_its_bleed(unchanging):
    image = unchanging.picture(fronts(unchanging.deck)[0], 198)
    assert image.size == (198, 270) and near(image.getpixel((1, 1)), (255, 176, 160))
    assert titles(unchanging.deck) == ["Fireball", "Épée", "Forest"]


def test_a_picture_is_never_huge(folder, client):
    edit(folder / "deck.yaml", "name: Duel", "name: Duel\ncard: {size: 0.5x9in, bleed: 0}")
    deck = client.until(lambda deck: "0.5 x 9 in" in str(deck["formats"]))
    assert client.picture(fronts(deck)[0], 99999).height == 4096


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1234", 200),
        ("127.0.0.1", 200),
        ("example.com", 403),
        ("localhost.example.com:80", 403),
        ("", 403),
    ],
)
def test_the_host_header_must_name_this_machine(unchanging, host, status):
    assert {
        unchanging.get(path, {"Host": host}).status
        for path in (f"/?key={unchanging.key}", "/state", "/pdf/cards")
    } == {status}


def test_another_site_may_link_to_the_page_and_no_more(unchanging):
    statuses = [
        unchanging.get(path, {"Sec-Fetch-Site": "cross-site"}).status
        for path in (f"/?key={unchanging.key}", "/state", "/pdf/cards")
    ]
    assert statuses == [200, 403, 403]


@pytest.mark.parametrize(
    "path",
    [
        *(
            "/deck.yaml",
            "/static/deck.yaml",
            "/static/../routes.py",
            "/static/..%2Froutes.py",
            "/static/..%5Croutes.py",
        ),
        *("/static/index.html", "/picture/face.svg?width=9", "/pdf/rules", "/pdf/deck.yaml"),
    ],
)
def test_no_file_is_served(unchanging, path):
    assert unchanging.get(path).status == 404


@pytest.mark.parametrize("width", ["", "-1", "1e9", "%C2%B2", "9" * 5000], ids=lambda width: width[:6])
def test_a_width_is_a_number(unchanging, width):
    assert unchanging.get(f"/picture/{fronts(unchanging.deck)[0]}?width={width}").status == 400


def test_nothing_can_be_written(unchanging):
    assert unchanging.get("/state", method="POST").status == 405


def test_the_page_may_load_only_from_its_own_server(unchanging):
    policy = unchanging.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert {word for rule in policy.split("; ") for word in rule.split()[1:]} == {
        "'none'",
        "'self'",
        "'script'",
    }
    for file in STATIC.rglob("*.*"):
        assert set(re.findall(r"https?://[^\s\"')]+", file.read_text(encoding="utf-8"))) <= {
            "http://www.w3.org/2000/svg"
        }


def test_the_odds_sum_up_the_deck_and_gauge_its_rules(unchanging):
    odds = unchanging.get("/odds").json()
    assert [(bar["label"], bar["copies"]) for bar in odds["charts"][0]["bars"]] == [("spell", 5), ("land", 3)]
    [[gauge]] = (rule["bars"] for rule in odds["rules"])
    assert (gauge["chance"], gauge["low"], gauge["holds"]) == (pytest.approx(1 - 10 / 56), 0.8, True)
    assert gauge["percent"] == unchanging.deck["rules"][1]["found"]


def test_a_rule_gets_a_gauge_for_each_case_and_none_if_it_is_unsound(folder, client):
    rules = """\
  Each kind turns up:
    for_each: {wanted: [spell, land]}
    chance: {of: $wanted, hand: 2, at_least: 80%}
  Mistyped: {chance: {of: lnad, hand: 2, at_least: 1%}}
  Too large a hand: {chance: {of: land, hand: 9, at_least: 1%}}
  No hand: {chance: {of: land, at_least: 1%}}
  No mapping: {chance: 3}
"""
    edit(folder / "deck.yaml", "rules:\n", f"rules:\n{rules}")
    client.until(lambda deck: len(deck["rules"]) == 7)
    each, _ = client.get("/odds").json()["rules"]
    assert [(bar["label"], bar["holds"]) for bar in each["bars"]] == [
        ("spell, hand of 2", True),
        ("land, hand of 2", False),
    ]


def test_a_question_is_answered(unchanging):
    found = unchanging.get(
        "/odds/answer?" + urlencode({"of": "land; cost>=3", "hand": "2", "except": "Épée"})
    ).json()
    assert found["answer"]["chance"] == pytest.approx(3 * 4 / 21)


@pytest.mark.parametrize(
    "form",
    [{"of": "lnad"}, {"hand": "x"}, {"hand": "99"}, {"draws": "1"}, {"of": "land and spell"}, {"of": "cost"}],
)
def test_a_bad_question_is_explained_without_flags(unchanging, form):
    answer = unchanging.get(f"/odds/answer?{urlencode(form)}")
    assert (answer.status, codes(answer.json())) == (422, ["bad-question"])
    assert not re.search("--|shell", answer.data.decode())


def test_a_question_that_no_card_answers_says_so(folder, client):
    def ask(wanted):
        found = client.get(f"/odds/answer?{urlencode({'of': wanted, 'hand': 1})}").json()
        return found["problems"][0]["message"] if "problems" in found else found["answer"]

    assert ask("Fireball and Forest") == "no card is both `Fireball` and `Forest`"
    assert "no card matches" in ask("land and cost>=1")["label"]
    assert ask("fireball")["chance"] == ask("SPELL and cost=3")["chance"] == 0.5
    edit(folder / "deck.yaml", "cost: 1", "cost: X")
    client.until(lambda deck: ["cost", "X"] in deck["cards"][1]["fields"])
    assert "`X`" in ask("cost<=2")
