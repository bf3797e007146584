"""Checking what a front end was given, and making a request of it."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardgen.diagnostics import DeckError, brief, listing, usage_error
from cardgen.options import EXPORTS, OPTIONS, Request, options_of, read_option


def flag_of(name: str) -> str:
    return next(iter(OPTIONS[name].flags), f"--{name.replace('_', '-')}")


def make_request(job: str, given: Mapping[str, Any]) -> Request:
    """`given` has values as a front end gets them. Raises DeckError for one that the job cannot use."""
    taken, values = options_of(job), {}
    for name, value in given.items():
        if value is None or value is False or value in ((), []):
            continue
        if name not in taken:
            takers = (f"`--to {it}`" for it in OPTIONS[name].jobs.split() if it in EXPORTS)
            hint = f"Leave it out. It goes with {listing(takers, joint='or')}."
            raise usage_error(f"`{flag_of(name)}` does not apply to `--to {job}`", hint)
        try:
            values[name] = read_option(name, _as_type(name, value), None)
        except DeckError as failure:
            raise usage_error(failure.diagnostics[0].message, failure.diagnostics[0].hint) from None
    for name in values:
        other, hint = taken[name].needs or ("", "")
        if other in taken and other not in values:
            raise usage_error(f"`{flag_of(name)}` goes with `{flag_of(other)}`", hint)
    return Request(**values)


def _as_type(name: str, value: Any) -> Any:
    """A path may stand for a text, and one text for a list."""
    wanted = OPTIONS[name].type
    with suppress(TypeError):
        if wanted is list and isinstance(value, Mapping) and OPTIONS[name].read:
            return value
        if wanted is list:
            return tuple(map(os.fspath, [value] if isinstance(value, str | os.PathLike) else value))
        if wanted in (str, Path):
            return wanted(os.fspath(value))
        if isinstance(value, int):
            return wanted(value)
    hint = {int: "Give a whole number.", bool: "Give true or false."}.get(wanted, "Give it as text.")
    raise usage_error(f"`{flag_of(name)}` cannot be `{brief(str(value))}`", hint)
