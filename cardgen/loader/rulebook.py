"""Files that are read as plain text: the rulebook, and the lines that messages quote."""

from __future__ import annotations

from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, refusal, warning
from cardgen.loader.characters import clean, decode
from cardgen.loader.report import LoadReport
from cardgen.model.deck import Ref
from cardgen.storage.deck_folder import Folder, read_bytes


def source_lines(file: Path) -> list[str]:
    """For quoting the line that a problem is on. There are none if the file is gone, or is not text."""
    try:
        return decode(read_bytes(file, None), file, LoadReport()).split("\n")
    except DeckError:
        return []


def read_rulebook(folder: Folder, ref: Ref) -> tuple[str, Path, tuple[Diagnostic, ...]]:
    """The rulebook's Markdown, its file and its warnings. Raises DeckError if it cannot be read."""
    file, report = folder.find(ref.text, ref.place), LoadReport()
    if file.suffix.lower() in (".pdf", ".doc", ".docx", ".odt", ".rtf", ".html", ".htm"):
        hint = "Save its text as Markdown, in a file such as `rules.md`."
        raise refusal("bad-rulebook", ref.place, f"the rulebook `{file.name}` is not Markdown", hint)
    text = decode(read_bytes(file, ref.place, limits.RULEBOOK_BYTES), file, report)
    if not text.strip():
        hint = "Write the rules in it, or take out `rulebook:`."
        report.add(warning("bad-rulebook", ref.place, f"the rulebook `{file.name}` is empty", hint))
    try:
        lines = [clean(line, Place(file, at), report) for at, line in enumerate(text.split("\n"), 1)]
    except DeckError as failure:
        raise DeckError(*report.diagnostics, *failure.diagnostics) from None
    # Only the file's own line ends may count as lines, so any other break becomes a space.
    return "\n".join(line.replace("\n", " ") for line in lines), file, tuple(report.diagnostics)
