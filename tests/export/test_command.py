import re
import shlex

import pytest

from cardgen.export.shops import GAME_CRAFTER, MAKE_PLAYING_CARDS
from cardgen.jobs.decks import open_deck
from cardgen.jobs.export import export_deck
from cardgen.options import Request
from tests import manual
from tests.export.samples import attempt, card, deck_of
from tests.support import run

DOCS = manual.page("exports.md")


@pytest.mark.parametrize(
    ("target", "flags", "takers"),
    [
        ("tts", ["--bleed"], "`--to svg` or `--to png`"),
        ("mpc", ["--dpi", "0"], "`--to png`"),
        ("svg", ["--transparent"], "`--to png`"),
        ("pcio", ["--base-url", ""], "`--to tts`"),
        ("pdf", ["--paper", "a4"], "`--to cut`, `--to box` or `--to release`"),
        ("png", ["--offset", "1mm,0"], "`--to cut`"),
        ("cut", ["--stock", "plain"], "`--to box`"),
    ],
)
def test_a_flag_for_another_target_is_a_usage_error(tmp_path, target, flags, takers):
    result = attempt(deck_of(tmp_path, [card(1)]), target, *flags)
    assert result.exit_code == 2
    assert f"error[usage]: `{flags[0]}` does not apply to `--to {target}`" in result.stderr
    assert f"It goes with {takers}." in result.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("target", ["svg", "png", "pdf", "gamecrafter", "mpc", "tts", "pcio"])
def test_the_progress_bar_reaches_its_end(tmp_path, target):
    left = {}

    def progress(task, steps):
        left[task] = steps
        return lambda: left.update({task: left[task] - 1})

    deck = open_deck(deck_of(tmp_path, [card(1, count=2), card(2), card(3)], card={"size": "mini"}))
    export_deck(deck, target, Request(tmp_path / "out", only=["c1,c2"]), progress)
    assert left == {"Drawing": 0, "Exporting": 0}


@pytest.mark.parametrize("target", ["png", "pdf", "mpc", "tts", "pcio"])
def test_a_broken_rule_stops_an_export_unless_forced(tmp_path, target):
    deck = deck_of(tmp_path, [card(1)], card={"size": "mini"}, rules={"Two cards": {"exactly": 2}})
    assert [attempt(deck, target, *flags).exit_code for flags in ((), ("--force",))] == [1, 0]


@pytest.mark.parametrize(
    ("command", "shown"), re.findall(r"^\$ cardgen (.*)\n((?:[^$`].*\n)*)", DOCS, re.MULTILINE)
)
def test_the_examples_in_the_docs(tmp_path, monkeypatch, command, shown):
    monkeypatch.chdir(tmp_path)
    result = run(*shlex.split(command))
    assert (result.exit_code, result.stderr) == (0, "")
    assert shown in result.stdout.replace("\\", "/")
    assert any(tmp_path.glob("output/*/*/*"))


@pytest.mark.parametrize("shop", [GAME_CRAFTER, MAKE_PLAYING_CARDS], ids=lambda shop: shop.name)
def test_the_docs_list_every_product(shop):
    section = DOCS.split(f"### {shop.name}\n")[1].split("\n#")[0]
    rows = re.findall(r"^\| ([\w-]+) \| (\w+) \| `(.+)` \| (\d+) x (\d+)(.*) \|$", section, re.MULTILINE)
    assert rows == [
        (it.name, it.shape, it.size, *map(str, it.pixels), "" if it.confirmed else ", unconfirmed")
        for it in shop.products
    ]
