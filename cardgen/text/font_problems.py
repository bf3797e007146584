"""What is told about a font that is missing, installed or imitated: once, however many there are."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable

from cardgen.diagnostics import Diagnostic, Place, choices_hint, error, note, warning
from cardgen.spelling import closest

_PLAIN_KEY = re.compile(r"\w[\w .-]*")
_SUBSTITUTE = "To use the text font for {}, write `fonts: {{substitute: {{{}}}}}` in a deck file."
_OWN_FILE = "Or put the font's file in the deck's folder, and list it in `fonts:`."


def missing_font(name: str, place: Place | None, known: Iterable[str], replaced: bool) -> Diagnostic:
    """An error, unless another font has `replaced` it."""
    key = name if _PLAIN_KEY.fullmatch(name) else json.dumps(name, ensure_ascii=False)
    cure = f"{key}: text"
    hint = f"{_SUBSTITUTE.format('it', cure)} {_OWN_FILE}"
    if near := closest(name, known, cutoff=0.75):
        hint = f"Did you mean `{near}`? {hint}"
    if replaced:
        problem = warning("missing-font", place, f"there is no font `{name}`, so another stands in", hint)
        several = "the fonts {} are missing, so others stand in"
    else:
        problem = error("missing-font", place, f"there is no font `{name}`", hint)
        several = "the fonts {} are missing"
    return problem.or_several(f"`{name}`", several, f"{_SUBSTITUTE.format('them', '{}')} {_OWN_FILE}", cure)


def missing_substitute(name: str, place: Place, known: Iterable[str]) -> Diagnostic:
    hint = f"{choices_hint(name, known)} A font's file must be listed in `fonts:`, and named by its family."
    return error("missing-font", place, f"there is no font `{name}` to be the substitute", hint)


def installed_font(name: str, place: Place | None) -> Diagnostic:
    message = f"the font `{name}` is installed here, so the deck depends on this machine"
    hint = "Copy its file to the deck's folder, and list it in `fonts:`."
    return note("installed-font", place, message, hint).or_several(
        f"`{name}`",
        "the fonts {} are installed here, so the deck depends on this machine",
        "Copy their files to the deck's folder, and list them in `fonts:`.",
    )


def imitated_style(family: str, style: str, place: Place | None) -> Diagnostic:
    message = f"the font `{family}` has no {style}, so it is imitated"
    return warning("missing-style", place, message, f"Add its {style} file to `fonts:`.").or_several(
        f"`{family}` {style}", "{} are missing, so they are imitated", "Add their files to `fonts:`."
    )
