"""Where the files that ship with cardgen are, in a checkout and in a wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# The wheel carries the top-level folders of the checkout inside the package.
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

DECKS = _ROOT / "decks"
TEMPLATES = _ROOT / "templates"
ICONS = TEMPLATES / "icons"
STARTERS = TEMPLATES / "starters"
FONTS = _PACKAGE / "fonts"
LANGUAGES = _PACKAGE / "languages"
STARTER = _PACKAGE / "starter"
SCHEMA = _ROOT / "docs" / "deck.schema.json"


def deck_names() -> list[str]:
    return sorted(path.parent.name for path in DECKS.glob("*/deck.yaml"))


def template_names() -> list[str]:
    """Files that start with `_` are parts that other templates import."""
    return sorted(path.stem for path in TEMPLATES.glob("*.svg") if not path.name.startswith("_"))


def holds(folder: Path) -> bool:
    return any(folder.is_relative_to(own) for own in (_PACKAGE, DECKS, TEMPLATES))
