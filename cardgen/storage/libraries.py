"""A library that does not load is a fault of the installation, and never of the deck."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from cardgen.diagnostics import DeckError, refusal


@contextmanager
def loading(library: str) -> Iterator[None]:
    """Put the library's `import` inside. Raises DeckError if that fails."""
    try:
        yield
    except (ImportError, OSError) as cause:
        raise broken_library(library, cause) from cause


def broken_library(library: str, cause: BaseException) -> DeckError:
    return refusal(
        "broken-install",
        None,
        f"the library {library} does not load: {cause}",
        "The deck is not at fault. Install cardgen again, in a new virtual environment.",
    )
