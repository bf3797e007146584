"""What the commands take: a deck, and flags that are made from the table of options."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from cardgen.cli.terminal import reporting
from cardgen.options import EXPORTS, OPTIONS, USUAL, options_of
from cardgen.options.requests import flag_of, make_request

_DECK = "A deck.yaml or its folder, a table, a list, a PDF, a folder of pictures, or a bundled deck's name."
_DEFAULT = "Default: ./deck.yaml, else every deck in ./decks."

OneDeck = Annotated[str | None, typer.Argument(metavar="[DECK]", help=_DECK, show_default=False)]
Decks = Annotated[
    list[str] | None, typer.Argument(metavar="[DECK]...", help=f"{_DECK} {_DEFAULT}", show_default=False)
]


def with_options(job: str, command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer is to see it. Its first argument, the request, becomes the job's flags."""
    names = options_of(*EXPORTS) if job == "export" else options_of(job)

    def run(**given: Any) -> None:
        with reporting():
            options = {name: given.pop(name) for name in names}
            command(make_request(given.get("target", job), options), **given)

    _, *own = inspect.signature(command, eval_str=True).parameters.values()
    run.__signature__ = inspect.Signature([*own, *(_flag(name, job) for name in names)])  # type: ignore[attr-defined]
    run.__doc__ = command.__doc__
    return run


def _flag(name: str, job: str) -> inspect.Parameter:
    option = OPTIONS[name]
    targets = [target for target in option.jobs.split() if target in EXPORTS]
    only_for = f" ({', '.join(targets)})" if job == "export" and len(targets) < len(EXPORTS) else ""
    flag = typer.Option(
        *(option.flags or [flag_of(name)]),
        metavar=option.metavar or "|".join(option.choices) or None,
        help=option.help + only_for,
    )
    kind = list[str] if option.type is list else option.type
    annotation: Any = Annotated[kind | None, flag]
    default = getattr(USUAL, name) or None
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
