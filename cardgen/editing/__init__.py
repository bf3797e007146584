"""Changing a deck in its own files, a few characters at a time. It knows nothing of the web."""

from cardgen.diagnostics import DeckError, Place, refusal

#: A value as the editor takes it. None takes the value out, so that the card inherits it again.
Typed = str | bool | list[str] | dict[str, str] | None


def cannot_edit(
    place: Place | None, message: str, hint: str = "Change it there, in its own program."
) -> DeckError:
    return refusal("cannot-edit", place, message, hint)


def conflict(place: Place | None, what: str) -> DeckError:
    return refusal(
        "edit-conflict", place, f"{what} was changed elsewhere meanwhile", "Nothing was overwritten."
    )
