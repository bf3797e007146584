"""The commands and the tables of printing.md."""

import re
import shlex

import pytest

from cardgen.box.packing import STOCKS, pack
from cardgen.model.geometry import MM, decimal, size_text
from tests import manual
from tests.impose.cards import HEXAGON, POKER, TOKEN, pile
from tests.impose.test_sheets import sheets
from tests.support import run


def rows(name, first):
    lines = [line for line in manual.page(name).splitlines() if re.match(rf"\| `?(?:{first})`? \|", line)]
    return [[cell.strip(" `") for cell in line.strip("|").split("|")] for line in lines]


@pytest.mark.parametrize("name", ["printing.md"])
def test_the_commands_run_in_order_and_the_pictures_are_there(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = re.findall(r"^\$ cardgen (.*)", manual.page(name), re.MULTILINE)
    assert len(commands) >= 3
    for command in commands:
        result = run(*shlex.split(command))
        assert (result.exit_code, result.stderr) == (0, ""), command
    for picture in re.findall(r"\((images/.*?)\)", manual.page(name)):
        assert (manual.DOCS / picture).stat().st_size < 250_000


def test_how_many_fit_a_sheet():
    formats = {"poker": POKER, "2.5in hexagon": HEXAGON, "1in circle": TOKEN}
    table = rows("printing.md", "|".join(formats))
    assert len(table) == 4
    for name, layout, *told in table:
        firsts = [
            sheets(pile(1, formats[name], count=100), paper, layout=layout, spacing=spacing)[0]
            for spacing in ("bleed", "touching")
            for paper in ("letter", "a4")
        ]
        assert told == [str(sum(it.side == "front" for it in page.placements)) for page in firsts]


def test_the_size_of_the_box():
    told = {stock: sizes for stock, _, *sizes in rows("printing.md#tuck-box", "|".join(STOCKS))}
    assert told == {
        stock: [f"{decimal(each / MM)} mm", size_text(*pack(pile(54), stock).inside)]
        for stock, each in STOCKS.items()
    }
