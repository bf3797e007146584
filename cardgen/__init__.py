"""Print-and-play cards from a YAML file. The public API is what `__all__` names; see docs/api.md."""

from cardgen.version import __version__ as __version__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cardgen.api import Built, build, check, load
    from cardgen.diagnostics import DeckError, Diagnostic
    from cardgen.model.deck import Card, Deck, Report

__all__ = ["Built", "Card", "Deck", "DeckError", "Diagnostic", "Report", "build", "check", "load"]

_HOMES = {"Card": "model.deck", "DeckError": "diagnostics"}


def __getattr__(name: str) -> object:
    """The engine is imported on first use, so that `cardgen --help` does not wait for it."""
    if name not in __all__:
        raise AttributeError(f"module 'cardgen' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"cardgen.{_HOMES.get(name, 'api')}"), name)
