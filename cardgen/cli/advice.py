"""How a build ends: what to print, and how."""

from __future__ import annotations

import re
from pathlib import Path

from cardgen.cli.terminal import say
from cardgen.diagnostics import counted, short_path
from cardgen.model.deck import noun_for
from cardgen.model.geometry import paper_text
from cardgen.model.sheets import sheet_count
from cardgen.pipeline.build import PrintRun
from cardgen.pipeline.instructions import how_to_print
from cardgen.reprint import Patch, recorded_noun


def advise(run: PrintRun, output: Path) -> None:
    others = list(run.files)
    if run.cards:
        paper = paper_text(run.settings.paper)
        cards = counted(sum(card.count for card in run.cards), noun_for(run.cards))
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
        _tell_patch(run.patch)
        if run.repeated and run.patch.pulled:
            say("    If you pulled these after an earlier run, do not pull them again.", "yellow")
    for path in others:
        say(f"  {short_path(path)}")
    for path in _stale(run, output):
        say(f"  {short_path(path)} is from an earlier build, and was left as it was.")
    if run.patch and run.next_since:
        when = "Once the patch is printed" if run.cards else "After pulling" if run.patch.pulled else ""
        say(
            f"  {f'{when}, your' if when else 'Your'} next --since is {short_path(run.next_since)}", bold=True
        )


def _tell_patch(patch: Patch) -> None:
    for remark in (*patch.remarks, *patch.upgrade_remarks):
        say(f"    {remark}", "yellow")
    if patch.pulled:
        copies = sum(card.copies for card in patch.pulled)
        say(f"    Pull {counted(copies, f'old {recorded_noun(patch.pulled)}')} from the box:")
    for card in patch.pulled:
        say(f"      {card.copies} x {patch.names[card.id]}")


def _stale(run: PrintRun, output: Path) -> list[Path]:
    """The PDFs that a build can write, and this one did not."""
    ours = re.compile(rf"{re.escape(run.deck.stem)}-(cards|rules|(patch|record)(-\d+)?)")
    found = sorted((output / run.deck.slug).glob("*.pdf"))
    # A patch or a record that is the next `--since` is still of use.
    in_use = (
        run.next_since.resolve() if run.next_since and not run.next_since.stem.endswith("-cards") else None
    )
    found = [path for path in found if path.resolve() != in_use]
    return [path for path in found if path not in run.files and ours.fullmatch(path.stem)]
