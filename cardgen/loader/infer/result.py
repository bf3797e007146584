"""What was inferred."""

from __future__ import annotations

from dataclasses import dataclass, field

from cardgen.loader.yaml.settings import Settings


@dataclass
class Inferred:
    """A `Path` in `settings` starts from the input's folder. `decisions` has a few words on each guess.

    `used` has the keys of `--set` that the settings already follow, each kind in its own way.
    `roles` has each column, as `--column` calls it, with its role.
    """

    settings: Settings = field(default_factory=dict)
    decisions: list[str] = field(default_factory=list)
    used: tuple[str, ...] = ()
    roles: list[tuple[str, str]] = field(default_factory=list)
    #: Whether a column's role is a guess, and the change to one that is likeliest to be wanted.
    has_guessed: bool = False
    likely_change: str = ""
