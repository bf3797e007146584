"""Questions about a file that the deck reads, with each answer as the line to write in the deck file."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace

from cardgen.diagnostics import Choice, Diagnostic
from cardgen.loader.report import LoadReport, key_place
from cardgen.loader.yaml.writing import in_line
from cardgen.model.values import Node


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
                return replace(choice, line=f"{self.key}: {in_line({**settings, **choice.settings})}")
            lines = (f"{key}: {in_line(value)}" for key, value in choice.settings.items())
            return replace(choice, line="\n".join(lines))

        if is_one_line:
            where = at, f"write your answer in place of this `{self.key}:`"
        else:
            where = key_place(given["file"]), "write your answer below this `file:`, indented like it"
        return replace(
            question, choices=tuple(map(with_line, question.choices)), related=(where,), answer_at=at
        )
