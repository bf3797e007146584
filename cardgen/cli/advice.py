"""How a build ends: what to print, and how."""

from __future__ import annotations

import re
from pathlib import Path

from cardgen.cli.terminal import say
from cardgen.diagnostics import counted, short_path
from cardgen.model.geometry import paper_text
from cardgen.model.sheets import sheet_count
from cardgen.pipeline.build import PrintRun
from cardgen.pipeline.instructions import how_to_print
from cardgen.reprint import Patch


def advise(run: PrintRun, output: Path) -> None:
    others = list(run.files)
    if run.cards:
        paper = paper_text(run.settings.paper)
        cards = counted(sum(card.count for card in run.cards), "card")
        sheets = counted(sheet_count(run.sheets), "sheet" if paper[0].isdigit() else f"{paper} sheet")
        sheets += f" of {paper}" * paper[0].isdigit()
        say(f"{run.deck.name}: {'a patch of ' * bool(run.patch)}{cards} on {sheets}", "green", bold=True)
        say(f"  {short_path(others.pop(0))}")
        partial = not run.patch and sum(card.count for card in run.cards) < run.deck.copies
        some = "It holds only the cards that --only names." * partial
        for line in filter(None, [some, *how_to_print(run.sheets, run.settings), run.correction]):
            say(f"    {line}")
    else:
        say(f"{run.deck.name}: no card needs printing, so no patch was written", "green", bold=True)
    if run.patch:
        _tell_patch(run.patch, bool(run.cards))
    for path in others:
        say(f"  {short_path(path)}")
    folder = output / run.deck.slug
    for path in sorted(folder.glob("*.pdf")) if run.patch else ():
        if path not in run.files and re.search(r"-(cards|patch(-\d+)?)$", path.stem):
            say(f"  {short_path(path)} is from an earlier build, and was left as it was.")


def _tell_patch(patch: Patch, written: bool) -> None:
    for remark in patch.remarks:
        say(f"    {remark}", "yellow")
    if patch.pulled:
        say(f"    Pull {counted(sum(card.copies for card in patch.pulled), 'old card')} from the box:")
    for card in patch.pulled:
        say(f"      {card.copies} x {patch.names[card.id]}")
    if written:
        say("    Keep the patch: once it is printed, it is your next --since.")
