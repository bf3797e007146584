"""How a build ends: what to print, and how."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from cardgen.cli.terminal import say
from cardgen.diagnostics import counted, short_path
from cardgen.impose.instructions import how_to_print
from cardgen.impose.print_sets import all_sheets, print_sets
from cardgen.jobs.build import PrintRun
from cardgen.model.deck import noun_for
from cardgen.model.geometry import paper_text
from cardgen.model.sheets import PrintSet, sheet_count
from cardgen.options import USUAL
from cardgen.reprint import Patch, recorded_noun


def advise(run: PrintRun, output: Path) -> None:
    others = list(run.files)
    if run.cards:
        say(f"{run.deck.name}: {'a patch of ' if run.patch else ''}{_amount(run.sets)}", "green", bold=True)
        several = len(run.sets) > 1
        partial = not run.patch and sum(card.count for card in run.cards) < run.deck.copies
        for one in run.sets:
            say(f"  {short_path(others.pop(0))}" + (f": {_amount([one])}" if several else ""))
            some = "It holds only the cards that --only names." if partial else ""
            for line in filter(None, [some, *how_to_print(one.sheets, one.settings), *_on_backs(one)]):
                say(f"    {line}")
        if run.correction:
            say(f"{'  ' if several else '    '}{run.correction}")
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
        your = "After pulling, your" if run.patch.pulled else "Your"
        your = "Once the patch is printed, your" if run.cards else your
        say(f"  {your} next --since is {short_path(run.next_since)}", bold=True)


def _amount(sets: Sequence[PrintSet]) -> str:
    """`54 cards on 9 Letter sheets`."""
    nouns = {noun_for(one.cards, one.settings.paper) for one in sets}
    copies = sum(card.count for one in sets for card in one.cards)
    cards, total = counted(copies, "piece" if "piece" in nouns else "card"), sheet_count(all_sheets(sets))
    paper, *more = {paper_text(one.settings.paper) for one in sets}
    if more:
        return f"{cards} on {counted(total, 'sheet')}"
    if paper[0].isdigit():
        return f"{cards} on {counted(total, 'sheet')} of {paper}"
    return f"{cards} on {counted(total, f'{paper} sheet')}"


def _on_backs(one: PrintSet) -> Iterator[str]:
    """A board takes the deck's back unless it is told not to, and that is a lot of ink."""
    if any(spot.side == "back" for page in one.sheets if page.part for spot in page.placements):
        yield "A board's back is printed too. To save that ink, give it `back: none`."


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
    deck = run.deck
    # A kind's file outlives its `print:`, so every kind counts, whether it has one now or not.
    every_kind = replace(deck, kind_print={kind: {} for kind in deck.kinds})
    kinds = {one.name for it in (deck, every_kind) for one in print_sets(it, deck.cards, USUAL)}
    sets = "|".join(map(re.escape, {"cards", "boards", *kinds}))
    ours = re.compile(rf"{re.escape(deck.stem)}-({sets}|rules|(patch|record)(-\d+)?(-({sets}))?)")
    found = sorted((output / deck.slug).glob("*.pdf"))
    # A patch or a record that is the next `--since` is still of use.
    is_patch = run.next_since and not re.fullmatch(rf"{re.escape(deck.stem)}-({sets})", run.next_since.stem)
    in_use = run.next_since.resolve() if run.next_since and is_patch else None
    found = [path for path in found if path.resolve() != in_use]
    return [path for path in found if path not in run.files and ours.fullmatch(path.stem)]
