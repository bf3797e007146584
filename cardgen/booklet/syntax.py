"""CommonMark with tables, `{icon}` and `{{ placeholders }}`. Only this and `markdown` know markdown-it."""

from __future__ import annotations

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.rules_inline import StateInline

from cardgen import limits

_PLACEHOLDER = re.compile(r"\{\{\s*([\w .-]{1,200}?)\s*\}\}")
_LISTS = {"components": "components", "keywords": "keywords", "glossary": "keywords"}
_ICON = re.compile(r"\{[\w-]+\}")
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_TAG = re.compile(r"<!--|</?(?:a|b|i|u|p|br|hr|em|img|div|span|sub|sup|h\d|strong|center|table)[\s/>]", re.I)
_PICTURE = re.compile(r"!\[[^\[\]\n]{0,300}\]\(")
_TIMES = re.compile(r"(?<=\d)\*(?=\d)")
_EXTRAS = {"placeholder": _PLACEHOLDER, "icon": _ICON, "tag": _TAG, "broken_picture": _PICTURE}
_INTERRUPTS = ["paragraph", "reference", "blockquote"]


class _Parser(MarkdownIt):
    """Nothing here is a web page, so addresses stay as typed, and none turns a picture into text."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link


@cache
def parser() -> MarkdownIt:
    # markdown-it drops whatever is nested deeper. A list takes two levels.
    markdown = _Parser(
        "commonmark", {"html": False, "maxNesting": limits.RULEBOOK_DEPTH, "store_labels": True}
    )
    markdown.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    markdown.block.ruler.before("lheading", "placeholder", _placeholder, {"alt": _INTERRUPTS})
    markdown.block.ruler.before("table", "comment", _comment_lines, {"alt": _INTERRUPTS})
    markdown.inline.ruler.after("autolink", "extras", _extras)
    markdown.inline.ruler.before("extras", "comment", _comment)
    markdown.inline.ruler.before("emphasis", "times", _times)
    return markdown.enable("table")


def _placeholder(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    found = _PLACEHOLDER.fullmatch(getLine(state, line).strip())
    if not found or found[1].lower() not in _LISTS or state.is_code_block(line):
        return False
    if not silent:
        state.push(_LISTS[found[1].lower()], "", 0).map = [line, line + 1]
        state.line = line + 1
    return True


def _comment_lines(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    """A comment on lines of its own, which may hold blank lines."""
    found = _COMMENT.match(state.src, state.bMarks[line] + state.tShift[line])
    last = line + found[0].count("\n") if found else line
    if not found or state.is_code_block(line) or state.src[found.end() : state.eMarks[last]].strip():
        return False
    if not silent:
        state.line = last + 1
    return True


def _comment(state: StateInline, _silent: bool) -> bool:
    if found := _COMMENT.match(state.src, state.pos, state.posMax):
        state.pos = found.end()
    return bool(found)


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Notes in `env` the rows that have more cells than the header, since markdown-it drops those."""
    if not table(state, start, end, silent):
        return False
    if not silent:
        columns = len(_cells(state, start))
        rows = range(start + 2, state.line)
        state.env.setdefault("long_rows", []).extend(row for row in rows if any(_cells(state, row)[columns:]))
    return True


def _cells(state: StateBlock, line: int) -> list[str]:
    cells = escapedSplit(getLine(state, line).strip())
    start, end = 0 if cells[0] else 1, None if cells[-1] else -1  # The outer bars are optional.
    return [cell.strip() for cell in cells[start:end]]


def _times(state: StateInline, silent: bool) -> bool:
    """As on a card, the stars of `2*3*4` print."""
    if not _TIMES.match(state.src, state.pos, state.posMax):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _extras(state: StateInline, silent: bool) -> bool:
    """A tag or a broken picture is only marked at its first sign, and prints as typed."""
    for kind, pattern in _EXTRAS.items():
        if found := pattern.match(state.src, state.pos, state.posMax):
            text = found[0] if found[0][0] == "{" else found[0][0]
            if not silent:
                state.push(kind, "", 0).content = text
            state.pos += len(text)
            return True
    return False
