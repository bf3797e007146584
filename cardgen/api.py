"""The public functions. Their names, arguments and results are kept from release to release."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from cardgen.diagnostics import Diagnostic
from cardgen.jobs.decks import PathLike, open_deck, require_valid
from cardgen.loader import translated
from cardgen.model.deck import Deck, Report
from cardgen.model.sheets import sheet_count
from cardgen.options import USUAL, Request, options_of
from cardgen.options.requests import make_request

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Built:
    """What `build` wrote, the PDF to print first. `sheets` counts pieces of paper.

    After `since`, the counts are the patch's, and `pull` has the copies to take out of the box, by id.
    `old_look` has those that stay although an upgrade has redrawn them. `next_since` is the next `since`.
    """

    files: tuple[Path, ...]
    cards: int
    sheets: int
    diagnostics: tuple[Diagnostic, ...]
    pull: Mapping[str, int]
    old_look: Mapping[str, int]
    next_since: Path | None


def _taking(names: Iterable[str]) -> Callable[[Callable[_Arguments, _Result]], Callable[_Arguments, _Result]]:
    """Spell a function's `**options` out as these, for `help` to show and for a typo to be refused."""

    def decorate(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
        *own, _ = inspect.signature(function).parameters.values()
        by_name = inspect.Parameter.KEYWORD_ONLY
        options = (inspect.Parameter(name, by_name, default=getattr(USUAL, name)) for name in names)
        signature = inspect.signature(function).replace(parameters=[*own, *options])

        @wraps(function)
        def checked(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
            signature.bind(*args, **kwargs)
            return function(*args, **kwargs)

        checked.__signature__ = signature  # type: ignore[attr-defined]
        return checked

    return decorate


@_taking(options_of("load"))
def load(deck: PathLike, **options: Any) -> Deck:
    """Read a deck from a path, or a bundled one by name. Raises DeckError if it has errors."""
    request = make_request("load", options)
    return require_valid(open_deck(deck, replace(request.loading, language=request.lang)))


def check(deck: PathLike | Deck, *, strict: bool = False) -> Report:
    """Run the deck's rules and the preflight. Writes nothing, and raises for no fault of the deck's."""
    from cardgen.jobs.check import report_on

    return report_on(deck, Request(strict=strict))


# How to read a deck is said to `load`.
@_taking([*(name for name in options_of("build") if name not in ("output", *options_of("load"))), "lang"])
def build(deck: PathLike | Deck, output: PathLike = "output", **options: Any) -> Built:
    """Check the deck and write its PDFs. The options are the command's flags. Raises DeckError."""
    from cardgen.jobs.build import build_deck

    request = make_request("build", {"output": output, **options})
    opened = translated(open_deck(deck), request.lang) if request.lang else open_deck(deck)
    run = build_deck(opened, request)
    copies = sum(card.count for card in run.cards)
    pull = {card.id: card.copies for card in run.patch.pulled} if run.patch else {}
    old_look = run.patch.old_look if run.patch else {}
    return Built(run.files, copies, sheet_count(run.sheets), run.diagnostics, pull, old_look, run.next_since)
