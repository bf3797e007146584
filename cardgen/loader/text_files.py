"""A deck's text files: their characters, the rulebook, and the lines that messages quote."""

from __future__ import annotations

from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, doubt, listing, refusal, warning
from cardgen.loader.card_source import CardSource
from cardgen.loader.report import LoadReport
from cardgen.model.deck import Ref
from cardgen.storage import decoding
from cardgen.storage.deck_folder import Folder, read_bytes
from cardgen.storage.decoding import clean


def decode(data: bytes, file: Path, report: LoadReport) -> str:
    """The file's text, with `\\n` for every line end. Such a file has no setting for its encoding."""
    text, questions = decoding.decode(data, file)
    for asked in questions:
        guess, *others = (f"`{choice.label}`" for choice in asked.choices)
        message = f"`{file.name}` is not UTF-8, so its {guess} may be {listing(others, joint='or')}"
        report.add(doubt("encoding", asked.place, message, decoding.SAVE_AS_UTF8))
    return text


def decode_table(data: bytes, source: CardSource) -> str:
    stated = source.text("encoding")
    encoding = None if stated is None else _known(Ref(stated, source.given["encoding"].place))
    text, questions = decoding.decode(data, source.path, encoding)
    for asked in questions:
        source.ask(asked)
    return text


def _known(encoding: Ref) -> str:
    try:
        "a".encode(encoding.text)
    except (LookupError, ValueError):
        hint = "Write one such as `utf-8`, `cp1252`, `cp1250` or `shift_jis`."
        raise refusal("encoding", encoding.place, f"there is no encoding `{encoding.text}`", hint) from None
    return encoding.text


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
        lines = [clean(line, Place(file, at), report.add) for at, line in enumerate(text.split("\n"), 1)]
    except DeckError as failure:
        raise DeckError(*report.diagnostics, *failure.diagnostics) from None
    # Only the file's own line ends may count as lines, so any other break becomes a space.
    return "\n".join(line.replace("\n", " ") for line in lines), file, tuple(report.diagnostics)
