"""`cardgen diff`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from cardgen.cli.terminal import progress_bar, say, say_json
from cardgen.diagnostics import counted, listing
from cardgen.options import Request

if TYPE_CHECKING:
    from cardgen.reprint import Change

_COLORS = {"added": "green", "removed": "red", "changed": "yellow", "recounted": "cyan"}
_LONGEST_VALUE = 60
#: What a printed text is called where its field is not known.
_WORDS = "words"


def diff(
    request: Request,
    old: Annotated[str, typer.Argument(metavar="OLD", help="An earlier cards PDF or patch, or a deck.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="A deck, or another PDF.")],
    style: Annotated[Literal["text", "json"], typer.Option("--format", help="How to tell it.")] = "text",
) -> None:
    """List the cards that were added, removed, changed and recounted."""
    from cardgen.jobs.records import open_pair
    from cardgen.reprint import changes_between, patch_between, recorded_noun

    loading = replace(request.loading, language=request.lang)
    with progress_bar() as progress:
        records = open_pair(old, new, loading, progress)
    changes, patch = changes_between(*records), patch_between(*records, new_look=request.new_look)
    if style == "json":
        pull = {card.id: card.copies for card in patch.pulled}
        whole = {
            "changes": list(map(_as_json, changes)),
            "print": patch.needed,
            "pull": pull,
            "old_look": patch.old_look,
        }
        say_json(whole)
        return
    for verb, color in _COLORS.items():
        if found := [change for change in changes if verb in change.verbs]:
            say(f"{verb.title()} ({len(found)})", color, bold=True)
        for change in found:
            say(f"  {change.card.id}: {_summary(change, verb)}")
            for line in _values(change) if verb == "changed" else ():
                say(f"      {line}")
    pulled = sum(card.copies for card in patch.pulled)
    noun = recorded_noun(card for card in records[1].cards if card.id in patch.needed)
    work = f"{counted(sum(patch.needed.values()), noun)} to print, {pulled:,} to pull from the box."
    say(work if changes or patch.needed or patch.old_look else "No card differs.")
    for remark in patch.upgrade_remarks:
        say(remark, "yellow")


def _summary(change: Change, verb: str) -> str:

    if verb == "recounted":
        return "{} -> {}".format(*change.copies)
    if verb != "changed" or change.old is None:
        return counted(change.card.copies, "copy", "copies")
    renamed = [f"was {change.old.id}"] if change.old.id != change.card.id else []
    if not change.looks:
        return "; ".join(filter(None, [*renamed, listing(change.fields), "it looks the same"]))
    lacks_words = None in (change.old.front_words, change.card.front_words)
    if lacks_words and not change.fields and change.old.fields is None:
        return listing(change.looks)  # The PDF lacks the words, so they may have changed too.
    what = dict.fromkeys([*change.fields, *(edit.field or _WORDS for edit in change.edits)])
    side = " on the back" if what and change.looks == ("back",) else ""
    return "; ".join([*renamed, listing(what) + side or f"only the look ({listing(change.looks)})"])


def _values(change: Change) -> Iterator[str]:
    for name, was, now in change.edits:
        alike = next((at for at, char in enumerate(was) if char != now[at : at + 1]), len(was))
        is_long = max(len(was), len(now)) > _LONGEST_VALUE
        start = max(0, alike - _LONGEST_VALUE // 2) if is_long else 0
        yield f"{name or _WORDS}: {_excerpt(was, start)} -> {_excerpt(now, start)}"


def _excerpt(text: str, start: int) -> str:
    end = start + _LONGEST_VALUE
    before, after = "..." if start else "", "..." if len(text) > end else ""
    return before + text[start:end].replace("\n", "\\n") + after or "(none)"


def _as_json(change: Change) -> dict[str, Any]:
    return {
        "id": change.card.id,
        "old_id": change.old.id if change.old else None,
        "what": change.verbs,
        "fields": change.fields,
        "look": change.looks,
        "old_count": change.copies[0],
        "new_count": change.copies[1],
    }
