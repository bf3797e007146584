"""How a build ends: what to print, and how."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from cardgen.cli.terminal import say
from cardgen.diagnostics import counted, short_path
from cardgen.geometry import PAPER_SIZES, size_text
from cardgen.pipeline.printing import PrintRun, is_two_sided
from cardgen.reprint import Patch


def advise(run: PrintRun, output: Path) -> None:
    others = list(run.files)
    if run.cards:
        known = {size: name.title() for name, size in PAPER_SIZES.items()}
        paper = known.get(run.settings.paper) or size_text(*run.settings.paper)
        cards = counted(sum(card.count for card in run.cards), "card")
        sheets = counted(len({sheet.number for sheet in run.sheets}), f"{paper} sheet")
        say(f"{run.deck.name}: {'a patch of ' * bool(run.patch)}{cards} on {sheets}", "green", bold=True)
        say(f"  {short_path(others.pop(0))}")
        for line in filter(None, [*_how_to_print(run), run.correction]):
            say(f"    {line}")
    else:
        say(f"{run.deck.name}: no card needs printing, so no patch was written", "green", bold=True)
    if run.patch:
        _tell_patch(run.patch, bool(run.cards))
    for path in others:
        say(f"  {short_path(path)}")
    whole = output / run.deck.slug / f"{run.deck.slug}-cards.pdf"
    if whole not in run.files and whole.is_file():
        say(f"  {short_path(whole)} was left as it was.")


def _tell_patch(patch: Patch, written: bool) -> None:
    for remark in patch.remarks:
        say(f"    {remark}", "yellow")
    if patch.pulled:
        say(f"    Pull {counted(sum(card.copies for card in patch.pulled), 'old card')} from the box:")
    for card in patch.pulled:
        say(f"      {card.copies} x {f'{card.title} ({card.id})' if card.title else card.id}")
    if written:
        say("    Keep the patch: once it is printed, it is your next --since.")


def _how_to_print(run: PrintRun) -> Iterator[str]:
    size, flip = "Print at actual size (100%)", f"{run.settings.flip} edge"
    fronts = sum(sheet.side == "front" for sheet in run.sheets)
    if is_two_sided(run.sheets, run.settings):
        yield f"{size}, two-sided, flipping on the {flip}. Or print one-sided, and glue each pair."
    elif run.settings.layout == "fold":
        yield f"{size}, one-sided. Fold each sheet on its line, glue, then cut."
    elif fronts < len(run.sheets):
        yield f"{size}, one-sided: first {_pages(1, fronts)}."
        yield f"Then turn the sheets over on their {flip}, and print {_pages(fronts + 1, len(run.sheets))}."
    else:
        yield f"{size}, one-sided."


def _pages(first: int, last: int) -> str:
    return f"page {first}" if first == last else f"pages {first} to {last}"
