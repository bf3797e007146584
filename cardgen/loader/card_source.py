"""`cards:` where it names a file or a folder: the settings that say how to read it, and the questions."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from cardgen.diagnostics import Choice, Diagnostic, Place, brief, error, listing, refusal
from cardgen.loader.links import read_link
from cardgen.loader.report import LoadReport, key_place, one_or_more, text_of, wrong_type
from cardgen.loader.settings import FINISH_KEYS
from cardgen.loader.yaml.writing import spelled
from cardgen.model.values import PICTURE_SUFFIXES, Node
from cardgen.options.values import read_choice
from cardgen.storage.deck_folder import TABLE_SUFFIXES, Folder

Form = Literal["table", "folder of pictures", "PDF"]
_SKIP_OR_READ = ("skip", "read")
#: The settings that only answer a question, with the values that each takes.
ANSWERS: dict[Form, dict[str, tuple[str, ...]]] = {
    "table": {
        **dict.fromkeys(("hidden", "hidden_columns", "struck", "comments"), _SKIP_OR_READ),
        **dict.fromkeys(("headings", "totals", "blanks"), _SKIP_OR_READ),
        "stacked": ("split", "read"),
        "numbers": ("copies", "text"),
        "missing_art": ("none", "nearest"),
    },
    "folder of pictures": {
        **dict.fromkeys(("strays", "twins", "folders"), _SKIP_OR_READ),
        "unreadable": ("skip",),
    },
}
FORM_KEYS: dict[Form, tuple[str, ...]] = {
    "table": (
        *("sheet", "header", "encoding", "markup", "art_from", "count_from", "skip", "decimal"),
        *ANSWERS["table"],
    ),
    "folder of pictures": ("backs", "sides", "skip", *FINISH_KEYS, *ANSWERS["folder of pictures"]),
    "PDF": ("grid", "area", "gap", "area_pages", "pages", "backs", "flip", *FINISH_KEYS),
}
SOURCE_KEYS = tuple(
    dict.fromkeys(("file", "from", "list", *(key for keys in FORM_KEYS.values() for key in keys)))
)
CARD_HINT = "Start each card with `- ` and a field's name, as in `- title: Fireball`."


@dataclass(frozen=True)
class Asker:
    """Asks about the file that `node` names under `key`, which is `cards` or `keywords`.

    Whoever asks reads on with a guess, so that one run asks everything. To have a question's code among the
    `ignored` ones is to accept that guess.
    """

    key: str
    node: Node
    ignored: Collection[str]
    report: LoadReport

    def __call__(self, question: Diagnostic) -> None:
        if question.code not in self.ignored:
            self.report.add(self.worded(question))

    def worded(self, question: Diagnostic) -> Diagnostic:
        """The question with a line for each choice. Without a deck file it stays as it is."""
        at = key_place(self.node)
        if not at.line:
            return question
        given = self.node.value if isinstance(self.node.value, dict) else {"file": self.node}
        is_one_line = all(node.place.line == at.line for node in given.values())
        settings = {key: node.plain() for key, node in given.items()}

        def with_line(choice: Choice) -> Choice:
            if is_one_line:
                return replace(choice, line=f"{self.key}: {spelled({**settings, **choice.settings})}")
            lines = (f"{key}: {spelled(value)}" for key, value in choice.settings.items())
            return replace(choice, line="\n".join(lines))

        if is_one_line:
            where = at, f"write your answer in place of this `{self.key}:`"
        else:
            where = key_place(given["file"]), "write your answer below this `file:`, indented like it"
        return replace(
            question, choices=tuple(map(with_line, question.choices)), related=(where,), answer_at=at
        )


@dataclass(frozen=True)
class CardSource:
    """`name` is the path as the deck gives it, at `place`. `given` has the other settings."""

    path: Path
    name: str
    place: Place
    form: Form
    given: dict[str, Node]
    ask: Asker

    def text(self, key: str) -> str | None:
        return text_of(self.given[key], f"`{key}`") if key in self.given else None

    def texts(self, key: str) -> list[str]:
        """A setting that takes one value or a list."""
        items = one_or_more(self.given[key]) if key in self.given else ()
        return [text_of(item, f"`{key}`") for item in items]

    def choice(self, key: str, choices: tuple[str, ...]) -> str | None:
        text = self.text(key)
        return None if text is None else read_choice(key, text, self.given[key].place, choices)

    def stated(self, key: str) -> str | None:
        """One of the `ANSWERS`, if it is given."""
        return self.choice(key, ANSWERS[self.form][key])

    def answer(self, key: str, question: Diagnostic, labels: Mapping[str, str], guess: str) -> str:
        """The setting, or else the guess and a question. `labels` has a few words for each value."""
        if stated := self.stated(key):
            return stated
        choices = tuple(Choice(label, {key: value}) for value, label in labels.items())
        self.ask(replace(question, choices=choices))
        return guess

    def reads(self, key: str, question: Diagnostic, guess: bool = True) -> bool:
        """The answer to a question that takes yes or no."""
        labels = {"skip": "no", "read": "yes"}
        return self.answer(key, question, labels, "read" if guess else "skip") == "read"

    def find(self, key: str, folder: Folder) -> Path | None:
        """The file or folder that a setting names."""
        name = self.text(key)
        return None if name is None else folder.find(name, self.given[key].place)


def form_of(path: Path) -> Form | None:
    """A lone picture counts as a folder of one."""
    suffix = path.suffix.lower()
    if path.is_dir() or suffix in PICTURE_SUFFIXES:
        return "folder of pictures"
    if suffix in TABLE_SUFFIXES:
        return "table"
    return "PDF" if suffix == ".pdf" else None


def read_source(node: Node, folder: Folder, ignored: Collection[str], report: LoadReport) -> CardSource:
    """`ignored` has the codes that the deck switches off for this kind."""
    given = {"file": node}
    if isinstance(node.value, dict):
        if "file" not in node.value:
            raise wrong_type(node, "`cards`", "a list of cards, a table or a folder", CARD_HINT)
        given = report.known(node, "`cards`", SOURCE_KEYS)
    name, place = text_of(given["file"], "`cards`"), given["file"].place
    if name.startswith("https://"):
        hint = 'Write `cards: {file: cards.csv, from: "https://..."}`, and run `cardgen pull`.'
        raise refusal(
            "outside-deck", place, "this table is on the network, and a build fetches nothing", hint
        )
    if "from" in given and not os.path.lexists((link := read_link(given, folder.root)).path):
        message = f"`{brief(name)}` has not been downloaded from `{link.address.host}` yet"
        raise refusal("not-pulled", place, message, "Run `cardgen pull`.")
    path = folder.find(name, place)
    if (form := form_of(path)) is None:
        message = f"`{brief(name)}` is not a table, a PDF or a folder of pictures"
        raise refusal(
            "bad-table", place, message, f"Save it as {listing(TABLE_SUFFIXES, most=9, joint='or')}."
        )
    # `sheet` is allowed beside every form, although only a workbook has sheets.
    for key in given.keys() - {"file", "from", "list", "sheet", *FORM_KEYS[form]}:
        hint = f"Take it out. A {form} takes {listing(('list', *FORM_KEYS[form]))}."
        report.add(error("unknown-key", key_place(given[key]), f"`{key}` means nothing for a {form}", hint))
    source = CardSource(path, name, place, form, given, Asker("cards", node, ignored, report))
    for key in ANSWERS.get(form, ()):
        source.stated(key)
    return source
