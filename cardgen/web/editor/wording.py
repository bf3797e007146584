"""Advice in the editor's words. It names the page's controls, where the terminal names flags."""

from __future__ import annotations

import re
from dataclasses import replace

from cardgen.diagnostics import Diagnostic
from cardgen.options import OPTIONS

#: For these problems the terminal's hint is a line of YAML, and the page has a control.
_HINTS = {
    "bad-count": "Type a whole number, such as 3. With 0, the card is left out.",
    "empty-deck": "A deck needs at least one card.",
    "missing-glyph": "Add a font that has it, or use an icon in its place.",
    "not-pulled": "Press Refresh.",
    "nothing-to-print": "",
    "rule-broken": "",
    "unknown-icon": "Choose one with the Icon button, or add your own under Game, Icons.",
    "untranslated": "",
}
_FLAG = re.compile(
    r"(?<![\w-])(?P<verb>add |give )?"
    r"(?:`--(?P<quoted>[a-z-]+)(?: (?P<value>[^`]+))?`|--(?P<bare>[a-z-]+)(?P<none> none)?)"
)
#: What the page has no control for, or offers as a button beside the problem.
_FOR_THE_TERMINAL = re.compile(r"`cardgen [a-z]|`-o`|(?<![\w-])--[a-z]|`ignore: |in a deck file")
_SENTENCE_END = re.compile(r"(?<=[.?]) (?=[A-Z`“])")


def in_page_words(item: Diagnostic) -> Diagnostic:
    message = _FLAG.sub(_control, item.message) if item.code == "usage" else item.message
    hint = None if item.suggestion else _HINTS.get(item.code)
    return replace(item, message=message, hint=advice_in_page_words(item.hint) if hint is None else hint)


def advice_in_page_words(text: str) -> str:
    """Of the ways out that a sentence offers, those stay that can be taken on the page."""
    sentences = []
    for sentence in _SENTENCE_END.split(text):
        ways = (way for way in sentence.removesuffix(".").split(", or ") if "`cardgen " not in way)
        ways = (_FLAG.sub(_control, way) for way in ways)
        if kept := ", or ".join(way for way in ways if not _FOR_THE_TERMINAL.search(way)):
            sentences.append(kept[0].upper() + kept[1:] + ("." if sentence.endswith(".") else ""))
    return " ".join(sentences) if _FOR_THE_TERMINAL.search(text) else text


def _control(flag: re.Match[str]) -> str:
    option = OPTIONS.get((flag["quoted"] or flag["bare"]).replace("-", "_"))
    if not (option and option.label):
        return flag[0]
    value = "No correction" if flag["none"] else option.choices.get(flag["value"], flag["value"])
    return f"{'use ' if flag['verb'] else ''}“{option.label}{f': {value}' if value else ''}”"
