"""Downloading a deck's online sheets, and what that would change on the disk."""

from __future__ import annotations

import codecs
import hashlib
import json
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, error, refusal, usage_error
from cardgen.loader import is_deck_file
from cardgen.loader.links import Link, links_in
from cardgen.loader.report import LoadReport
from cardgen.loader.text_files import decode
from cardgen.loader.yaml.tree import read_yaml
from cardgen.model.values import Node
from cardgen.storage.addresses import SHARING_HINT, WORKBOOK_SUFFIXES
from cardgen.storage.deck_folder import Folder, read_bytes
from cardgen.storage.decoding import for_excel
from cardgen.storage.download import Downloader, Fetched
from cardgen.storage.output import Rewrite

#: In the deck's folder, the digest that each file had when it was last pulled.
PULLED = "pulled.json"
_WEB_PAGE = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype|!--|\?xml|html|head|body|meta|script)", re.I)
_ZIP = b"PK\x03\x04"


def tree_of(source: Path) -> Node | None:
    """Only the deck file is read, since it may take a pull to make the deck load."""
    report = LoadReport()
    tree = read_yaml(decode(read_bytes(source, Place(source)), source, report), source, report)
    if errors := [it for it in report.diagnostics if it.severity == "error" and not it.may_be_meant]:
        raise DeckError(*errors)
    return tree


def links_of(source: Path) -> list[Link]:
    """Raises DeckError if there is none."""
    if not (links := links_in(tree_of(source), source.parent) if is_deck_file(source) else []):
        hint = 'In the deck file, write `cards: {file: cards.csv, from: "https://..."}`.'
        raise usage_error("this deck has no `from` to pull", hint)
    return links


def download(links: Sequence[Link]) -> dict[Link, Fetched]:
    """It touches no file. Raises DeckError unless each answer is a table."""
    downloader = Downloader()
    return {link: _checked(link, downloader.get(link.address, link.place)) for link in links}


def _checked(link: Link, answer: Fetched) -> Fetched:
    host, data, suffix = link.address.host, answer.data, link.path.suffix.lower()
    if answer.content_type == "text/html" or _WEB_PAGE.match(data):
        message = f"`{host}` sent a web page and not a table, as it would to ask you to sign in"
        hint = f"{SHARING_HINT} Elsewhere, use the link that downloads the file."
        raise refusal("private-sheet", link.place, message, hint)
    if not data.removeprefix(codecs.BOM_UTF8).strip():
        hint = "Open the tab that has the cards, and copy the link again."
        raise refusal("cannot-pull", link.place, f"`{host}` sent an empty table", hint)
    is_workbook = suffix in WORKBOOK_SUFFIXES
    if not (data.startswith(_ZIP) if is_workbook else _is_text_table(answer)):
        hint = "Use a link to such a file, or give `file` the suffix of what the link leads to."
        raise refusal("cannot-pull", link.place, f"what `{host}` sent is not a {suffix} file", hint)
    if not is_workbook and len(data) > limits.TEXT_FILE_BYTES:
        message = f"the table is larger than the limit of {limits.TEXT_FILE_BYTES // limits.MB} MB"
        raise refusal("limit", link.place, message, "Make the sheet smaller.")
    return answer if is_workbook else answer._replace(data=for_excel(data))


def _is_text_table(answer: Fetched) -> bool:
    if answer.content_type == "application/json" or answer.data.startswith((_ZIP, b"%PDF-")):
        return False
    return b"\0" not in answer.data or answer.data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def rewrites(root: Path, downloads: Mapping[Link, Fetched], overwrite: bool = False) -> dict[Path, Rewrite]:
    """The files that differ, with `PULLED` last. Raises DeckError if an edit would be lost."""
    record, digests = _read_record(root)
    files: dict[Path, Rewrite] = {}
    edited: list[Diagnostic] = []
    for link, answer in downloads.items():
        path, name = link.path, link.path.relative_to(root).as_posix()
        old = read_bytes(path, link.place, limits.WORKBOOK_BYTES) if os.path.lexists(path) else None
        now, new = None if old is None else _digest(old), _digest(answer.data)
        if now not in (None, new, digests.get(name)):
            edited.append(_edited(link, name, was_pulled=name in digests))
        if now != new:
            files[path] = Rewrite(old, answer.data)
        digests[name] = new
    if edited and not overwrite:
        raise DeckError(*edited)
    text = json.dumps({"pulled": digests}, indent=2, sort_keys=True).encode() + b"\n"
    is_same = record is not None and _digest(record) == _digest(text)
    return files if is_same else files | {root / PULLED: Rewrite(record, text)}


def _edited(link: Link, name: str, was_pulled: bool) -> Diagnostic:
    what = "was edited here since the last pull" if was_pulled else "was never pulled, and differs"
    hint = "Copy what you want to keep into the sheet. Then `cardgen pull --overwrite` replaces the file."
    return error("edited-since-pull", link.place, f"`{name}` {what}, so it is left as it is", hint)


def _digest(data: bytes) -> str:
    """Git may change a file's line endings, and that is no edit."""
    return hashlib.sha256(data if data.startswith(_ZIP) else data.replace(b"\r\n", b"\n")).hexdigest()


def _read_record(root: Path) -> tuple[bytes | None, dict[str, str]]:
    if not os.path.lexists(path := root / PULLED):
        return None, {}
    data = read_bytes(Folder(root).find(PULLED, None), None)
    with suppress(ValueError, RecursionError):
        match json.loads(data):
            case {"pulled": dict(digests), **rest} if not rest:
                return data, digests
    message = f"`{PULLED}` is not cardgen's record of what was pulled"
    raise refusal("cannot-pull", Place(path), message, "Rename it or delete it, and pull again.")
