"""What the person who runs a command says about how to read the deck."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardgen.diagnostics import Answers


@dataclass(frozen=True)
class LoadOptions:
    """The flags `--allow`, `--sheet`, `--size`, `--template`, `--list`, `--lang` and `--set`."""

    allow: tuple[Path, ...] = ()
    sheets: tuple[str, ...] = ()
    size: str | None = None
    template: str | None = None
    deck_list: Path | None = None
    language: str | None = None
    settings: Answers = field(default_factory=dict, hash=False)

    def with_settings(self, more: Mapping[str, object]) -> LoadOptions:
        """Each value is one text or a list. A key that is given again makes a list, as `--set` does."""
        settings = dict(self.settings)
        for key, value in more.items():
            texts = (*_texts(settings.get(key, ())), *_texts(value))
            settings[key] = texts[0] if len(texts) == 1 else texts
        return replace(self, settings=settings)

    @property
    def template_file(self) -> Path | None:
        """None for a built-in template, whose name has no suffix."""
        return Path(self.template).resolve() if self.template and Path(self.template).suffix else None

    @property
    def readable(self) -> tuple[Path, ...]:
        """The folders and files that the deck may read, beside its own folder."""
        return tuple(path.resolve() for path in (*self.allow, self.template_file, self.deck_list) if path)


def _texts(value: object) -> tuple[str, ...]:
    return tuple(map(str, value if isinstance(value, list | tuple) else [value]))


NO_OPTIONS = LoadOptions()
