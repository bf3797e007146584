"""The command, the API and the print dialog are made from one table, and refuse the same things."""

import inspect
import subprocess
import sys

import pytest
import typer

import cardgen
from cardgen.cli.commands import app
from cardgen.options import EXPORTS, OPTIONS, options_of
from tests.support import run, write


def test_each_option_belongs_to_jobs_that_offer_it():
    commands = typer.main.get_command(app).commands
    for name, option in OPTIONS.items():
        for job in set(option.jobs.split()) - {"load"}:
            assert name in [flag.name for flag in commands["export" if job in EXPORTS else job].params]
    offered = {*inspect.signature(cardgen.load).parameters, *inspect.signature(cardgen.build).parameters}
    assert offered == {"deck", *options_of("build")}


@pytest.mark.parametrize(
    ("flags", "options", "message"),
    [
        (["--new-look"], {"new_look": True}, "`--new-look` goes with `--since`"),
        (["--layout", "duplx"], {"layout": "duplx"}, "`layout` cannot be `duplx`"),
        (["--offset", "1"], {"offset": "1"}, "`1` is not an offset"),
    ],
)
def test_the_api_refuses_what_the_command_does(tmp_path, flags, options, message):
    deck = write(tmp_path, {"deck.yaml": "cards: [{title: A}]"})
    told = run("build", deck, "-o", tmp_path / "out", *flags)
    with pytest.raises(cardgen.DeckError) as raised:
        cardgen.build(deck, tmp_path / "out", **options)
    assert (told.exit_code, message in told.stderr) == (2, True)
    assert [(it.code, it.message) for it in raised.value.diagnostics] == [("usage", message)]
    assert not (tmp_path / "out").exists()


def test_a_mistyped_argument_is_a_type_error():
    with pytest.raises(TypeError, match="papr"):
        cardgen.build("flight-paths", papr="a4")


def test_loading_a_deck_needs_neither_templates_nor_fonts():
    script = "import sys, cardgen; cardgen.load('bumbling-bees', lang='de'); print({'jinja2', 'uharfbuzz'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
