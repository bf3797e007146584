"""Toy games whose odds are known, and games that go wrong."""

import json
import shlex
import shutil
from pathlib import Path

import pytest
from lxml import html

import cardgen
from cardgen import limits
from cardgen.jobs import playtest, silent
from cardgen.options import USUAL
from cardgen.storage.processes import workers
from tests.manual import blocks, fences
from tests.support import run, told, write

DECK = """\
kinds:
  ace: {power: 9}
  plain:
    count: 3
    power: 1
    cards: [{title: A}, {title: B}, {title: C}]
"""
WHO_DRAWS_THE_ACE = """
    pile = table.pile()
    for seat in table.turns():
        if table.draw(seat, pile).kind == "ace":
            return seat
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, scope="module")
def warm_workers():
    with workers.kept():
        yield


def game(body, more=""):
    write(Path(), {"deck.yaml": DECK + more, "game.py": f"def play(table):{body}"})


def report_of(games=4000, players=(3,), vary=(), seed=1, bots="greedy"):
    return playtest.play(playtest.prepare("game.py", USUAL, players, vary, seed, bots), games, silent)


def results(**options):
    report = report_of(**options)
    return [report.as_json(it) for it in report.runs]


def test_exact_odds_lie_within_the_intervals_and_the_rigged_seat_and_card_are_found():
    game(WHO_DRAWS_THE_ACE)
    [found] = results()
    # The ace is any of ten cards, and seat 0 draws four of them.
    assert [
        it["low"] < odds < it["high"] for it, odds in zip(found["seats"], (0.4, 0.3, 0.3), strict=True)
    ] == [True] * 3
    assert found["seats"][0]["clear"] and found["seats"][0]["high"] - found["seats"][0]["low"] < 0.04
    assert (found["turns"]["p5"], found["turns"]["p95"]) == (1, 10)
    ace = found["cards"][0]
    assert (ace["id"], ace["drawn"], ace["clear"]) == ("ace", 1, True)


def test_a_cards_edge_is_what_it_adds_to_the_chance_of_winning():
    game("""
    lucky = table.draw(0, table.pile()).title == "B"
    return 0 if table.random.random() < (0.7 if lucky else 0.5) else 1
""")
    best = results(players=(2,))[0]["cards"][0]
    assert best["title"] == "B" and 0.1 < best["low"] < 0.2 < best["high"] < 0.3


def test_nothing_is_claimed_where_winners_only_draw_more():
    game("""
    piles = table.pile("ace") * 99, [card for _ in range(9) for card in table.pile()]
    for seat in table.turns():
        table.draw(seat, piles[len(table.seats) > 2])
        if table.random.random() < 0.3 and table.random.random() < 0.99:
            table.seats.remove(table.random.choice(table.seats))
        if len(table.seats) == 1:
            return table.seats[0]
""")
    reports = [report_of(games=500, seed=seed) for seed in range(20)]
    assert sum(bool([*it.differences(it.runs[0])]) for it in reports) <= 3


def test_the_result_is_the_same_on_any_number_of_cores(monkeypatch):
    game("""
    import random
    play.calls = getattr(play, "calls", 0) + 1
    cards = list(set(table.pile()))
    table.measure(list({it.title for it in cards})[0], cards[0].fields["power"] + play.calls * random.random())
    return random.choice(table.seats)
""")
    found = []
    for cores in (1, 3):
        monkeypatch.setattr("os.cpu_count", lambda cores=cores: cores)
        found.append(results(games=900))
    assert found[0] == found[1] != results(games=900, seed=2)


def test_only_greedy_bots_go_by_prefer():
    game("\n    return table.choose(0, table.seats, prefer=lambda seat: seat > 0)")
    greedy, random = ([it["wins"] for it in results(bots=it)[0]["seats"]] for it in ("greedy", "random"))
    assert greedy == pytest.approx([0, 0.5, 0.5], abs=0.03) and random == pytest.approx([1 / 3] * 3, abs=0.03)


def test_shared_wins_draws_stalls_and_measures_are_counted():
    game(
        """
    fate = table.random.randrange(4)
    table.measure("fate", fate)
    for seat in table.turns():
        try:
            if fate:
                return [None, [0, 1], 0][fate - 1]
        except Exception:
            pass
""",
        "playtest: {max_turns: 20}",
    )
    [found] = results()
    assert [found["stalled"], found["undecided"]] == pytest.approx([1000, 1000], abs=90)
    assert [it["wins"] for it in found["seats"]] == pytest.approx([0.75, 0.25, 0], abs=0.03)
    assert found["measures"] == {"fate": pytest.approx(1.5, abs=0.06)} and found["turns"]["p95"] == 1


def test_vary_plays_the_same_seeds_and_marks_only_what_differs():
    game('\n    table.measure("luck", table.random.random())' + WHO_DRAWS_THE_ACE)
    report = report_of(games=1000, vary=["ACE=1,9"])
    rows = {name: cells for name, *cells in report.comparisons[0].rows}
    assert rows["3 players"] == ["ACE=1", "ACE=9"] and rows["luck: mean"][0] == rows["luck: mean"][1]
    assert [it.endswith("*") for it in rows["Turns: mean"]] == [False, True]


def test_a_missed_goal_names_its_line_and_the_page_keeps_text_as_text():
    goals = """\
name: <b>Duel
playtest:
  players: [2, 3]
  goals:
    <i>Short: {turns: {at_most: 10}}
    Fair: {players: 3, seat: {at_most: 35%}}
"""
    game('\n    table.measure("<script>", 1)' + WHO_DRAWS_THE_ACE, goals)
    done = run("playtest", "game.py", "--format", "json")
    assert done.exit_code == 1 and done.stderr.count("error[") == 1
    assert done.stderr.startswith(
        "deck.yaml:12:5: error[goal-missed]: Fair: with 3 players, expected at most 35%"
    )
    assert [[it["passed"] for it in found["goals"]] for found in json.loads(done.stdout)] == [
        [True],
        [True, False],
    ]
    [file] = Path("output").glob("*/*.html")
    page = html.fromstring(file.read_bytes())
    assert page.findtext(".//h1") == "<b>Duel" and not page.xpath("//script")
    assert file.read_text(encoding="utf-8").count("data:image/webp") == 4


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("{player: 3}", "`playtest` has no key `player`"),
        ("{players: 2-4}", "`players` takes a whole number"),
        ("{goals: {Fair: {seat: {at_most: 0.4}}}}", "takes a percentage"),
        ("{goals: {Fair: {seat: {at_most: 100%}}}}", "this cannot fail"),
        ("{goals: {Fair: {players: 5, seat: {at_most: 40%}}}}", "no playtest has so many players"),
        ("{goals: {Fair: {players: 2}}}", "the goal tests nothing"),
    ],
)
def test_check_tells_a_mistake_in_the_plan(text, wanted):
    game(" pass", f"playtest: {text}")
    [problem] = told(cardgen.check(Path()).diagnostics)
    assert problem.startswith("deck.yaml:7: error[bad-playtest]") and wanted in problem


def test_an_exception_has_the_users_line_and_its_command_replays_it():
    game("""
    print("dealing")
    return helper(table.draw(0, table.pile()))
def helper(card):
    return card.fields["cost"] if card.kind == "ace" else 0
""")
    done = run("playtest", "game.py", "--vary", "A=5")
    assert done.exit_code == 1 and not Path("output").exists() and not Path("__pycache__").exists()
    assert done.stderr.startswith("game.py:5: error[game-failed]: KeyError: ace has no field `cost`")
    assert "game.py:3: called from `play`" in done.stderr
    again = run(*shlex.split(done.stderr.split("game: cardgen ")[1]))
    assert again.stdout.endswith("  dealing\n  seat 0 draws ace\n") and again.stderr.startswith("game.py:5: ")


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        ("\n    while True: pass", "game.py:2: error[game-failed]: the game was stopped here"),
        ("\n    sum(iter(int, 1))", "game.py: error[game-failed]: a game did not end"),
        ("\n    raise SystemExit", "game.py:2: error[game-failed]: SystemExit"),
        ("\n    return (", "game.py:2:12: error[game-failed]: SyntaxError"),
        ("\n    table.pile('plane')", "Did you mean `plain`?"),
        ("\n    table.draw(0, [])", "game.py:2: error[game-failed]: IndexError: the pile is empty"),
        ("\n    table.pile()[0].fields['power'] = 2", "game.py:2: error[game-failed]: TypeError"),
        (" return 2", "game.py:1: error[bad-game]: `play` returned 2"),
        (" pass\ndel play", "game.py: error[bad-game]: it has no function `play`"),
    ],
)
def test_a_game_that_goes_wrong_is_stopped(monkeypatch, body, wanted):
    monkeypatch.setattr(limits, "GAME_SECONDS", 0.5)
    game(body)
    done = run("playtest", "game.py", "--games", 1)
    assert done.exit_code == 1 and wanted in done.stderr


@pytest.mark.parametrize(
    ("body", "flags", "wanted"),
    [
        (" pass", "", "No game had a winner"),
        (" return table.random.randrange(2)", "", "No card could be judged"),
        (" return table.random.choice([0, None, None, None])", "--players 1", "Seat 0 wins              2"),
        (" table.measure('Luck', table.random.random() < 0.5)", "", "ok    Even: "),
        (" table.pile('start')", "--vary A=3,4", "These counts changed no game"),
        (" pass", "--vary A=1", "with `--vary A=1`, the pile `start` takes"),
        (" pass", "--vary A=3 --vary plain=4", "names a card twice"),
        (" [table.pile('start') for _ in table.seats]", "--players 3", "only 2 sets of the pile `start`"),
        (" table.pile()[0].power", "", "card.fields['power']"),
    ],
)
def test_a_result_that_would_mislead_is_explained(body, flags, wanted):
    goal = "{goals: {Even: {measure: {Luck: {at_most: 60%}}}}}" if "Luck" in body else "{games: 300}"
    game(body, f"piles: {{start: {{take: {{A: 1}}, sets: 2}}}}\nplaytest: {goal}")
    assert wanted in run("playtest", "game.py", *flags.split()).output


def test_no_other_command_runs_the_game():
    game(" pass\nopen(__file__ + '.ran', 'w').close()", "playtest: {players: 2}")
    for command in ("build", "check", "list", "odds", "export --to tts", "diff . ."):
        assert run(*command.split()).exit_code == 0
    assert not Path("game.py.ran").exists()
    assert (
        run("playtest", ".", "--show", 1).stdout.endswith("Won by nobody.\n") and Path("game.py.ran").exists()
    )


def test_the_manual_reads_as_shown():
    run("new", "bees", "--from", "bumbling-bees")
    write(Path(), {name: text for _, name, text in fences("playtest.md") if name})
    for block in blocks("playtest.md", "console"):
        command, shown = block.split("\n", 1)
        assert run(*command.split()[2:]).stdout.replace("\\", "/").startswith(shown)
    shutil.move("bees/deck.yaml", "old.yaml")
    text = Path("old.yaml").read_text(encoding="utf-8").split("\nplaytest:")[0]
    write(Path(), {"bees/deck.yaml": f"{text}\n{blocks('playtest.md', 'yaml')[0]}"})
    assert playtest.play(playtest.prepare("bees", USUAL, [4], (), 1, "greedy"), 1000, silent).problems == ()
