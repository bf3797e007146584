"""What is told about a picture or an icon that is missing or damaged: once, however many there are."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from cardgen import limits
from cardgen.diagnostics import Diagnostic, error, listing
from cardgen.spelling import closest

_ART_FROM = (
    "For the art of a table, write `cards: {file: cards.csv, art_from: art}` in a deck file: it looks for "
    "each picture by name in all of the deck's folder, and a card without one gets no art. "
    "`cardgen new FOLDER --from INPUT` writes a deck file."
)


def not_found(problem: Diagnostic, name: str, elsewhere: Sequence[str]) -> Diagnostic:
    """`problem` is why the deck's folder does not give the picture. `elsewhere` has files of its name."""
    subject = f"`{name[:100]}`"
    if problem.code == "ambiguous-file":
        return problem
    if problem.code != "missing-picture":
        return problem.or_several(subject, "the pictures {} are not in the deck's folder")
    if elsewhere:
        files = listing((f"`{path}`" for path in elsewhere), most=3, joint="or")
        problem = replace(problem, hint=f"Did you mean {files}?")
        subject += f" (but there is `{elsewhere[0]}`)"
    return problem.or_several(subject, "these pictures are missing: {}", _ART_FROM)


def unknown_icon(name: str, known: Iterable[str]) -> Diagnostic:
    near = closest(name, known)
    hint = (
        f"Did you mean `{{{near}}}`?"
        if near
        else f"Add it to `icons:`. A field goes into a text as `${name}`."
    )
    problem = error("unknown-icon", None, f"there is no icon `{{{name}}}`", f"{hint} `\\{{` prints a brace.")
    return problem.or_several(
        f"`{{{name}}}`",
        "there are no icons {}",
        "Add them to `icons:`. To print a table's braces and stars as typed, write "
        "`cards: {file: cards.csv, markup: none}` in a deck file.",
    )


def too_many_pixels(name: str) -> Diagnostic:
    most = f"more than the limit of {limits.PICTURE_PIXELS:,} pixels"
    problem = error("limit", None, f"`{name}` has {most}", "Scale it down: 600 dpi is plenty.")
    return problem.or_several(f"`{name}`", "{} have " + most, "Scale them down: 600 dpi is plenty.")


def unreadable(name: str, reason: str) -> Diagnostic:
    problem = error("bad-picture", None, f"cannot read `{name}`: {reason}", "Save it again as one of these.")
    return problem.or_several(
        f"`{name}`", "cannot read the pictures {}", "Save them again as PNG, JPEG, WebP, HEIC or SVG."
    )
