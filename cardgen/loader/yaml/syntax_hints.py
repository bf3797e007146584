"""Names the cause where YAML reads a line otherwise than its author meant."""

from __future__ import annotations

import re
from pathlib import Path

import yaml

from cardgen.diagnostics import Diagnostic, Place, brief, doubt, error, refusal, warning

_WORDS = ("name", "title", "text", "flavor")
_HEX = r"#(?:[0-9a-fA-F]{8}|[0-9a-fA-F]{6}|[0-9a-fA-F]{3,4})\b"
_FLOW_COLOR = re.compile(rf"(?<=[\[,:]) {{0,9}}({_HEX})")
_ENTRY = re.compile(r" *+(?:- ++)*+(?P<key>[^\s\"'{\[#*&!][^:#]*+: ++)?+(?P<value>.+)")
_KEY = re.compile(r"( *+)(?:- |[^#:]++:(?: |$))")
_UNREADABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
#: How text may start so that YAML takes it for something else, and for what.
_STARTS = (
    (r"\{\{|\{[\w -]*\}", "a mapping"),
    (r"\[[^\[\]]*\] *+[^\s#,\]}]", "a list"),
    (r"\*", "an alias"),
    (r"&(?![\w-]+(?: |$))", "an anchor"),
    (r"!", "a tag"),
    (r"[|>](?![-+\d]{0,2} *(?:#|$))", "the start of a block"),
    (r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+') *+[^\s#:,\]}]|"[^"]*$|'[^']*$""", "a quote around all of it"),
    (r"[-?](?: |$)|[@`%,]", "a sign of its own"),
)


def readable_lines(text: str, file: Path) -> list[str]:
    if found := _UNREADABLE.search(text):
        start = found.start()
        place = Place(file, text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start))
        message = f"the text holds the control character U+{ord(found[0]):04X}"
        raise refusal("control-character", place, message, "Delete it, or type the line again.")
    # YAML counts the two Unicode separators as line ends, and places must agree with it.
    return re.split("[\n\u2028\u2029]", text + "\n")


def explain(
    cause: yaml.MarkedYAMLError, lines: list[str], file: Path, bracket: int | None
) -> tuple[Diagnostic, str | None]:
    """The likeliest cause of a syntax error, and that line as it was meant, if that is clear.

    `bracket` is the line of the `{` or `[` that the error is in.
    """
    mark = cause.problem_mark or cause.context_mark
    at = min(mark.line if mark else 0, len(lines) - 1)
    column = mark.column if mark else 0
    context = cause.context or ""
    suspects = [at]
    if bracket is not None and "flow" in context:
        inside = range(bracket + 1, min(at, bracket + 200))
        suspects[:0] = [min(bracket, at), *(n for n in inside if _FLOW_COLOR.search(lines[n]))]
    elif cause.context_mark and any(word in context for word in ("flow", "quoted", "simple key")):
        suspects.insert(0, min(cause.context_mark.line, at))
    if "escape" in (cause.problem or "") or "hex" in (cause.problem or ""):
        message = "a `\\` inside double quotes starts an escape"
        return error("yaml-syntax", Place(file, at + 1, column + 1), message, "Use 'single quotes'."), None
    first, line = Place(file, suspects[0] + 1), lines[suspects[0]][:2000].partition(" # ")[0]
    if "simple key" in context and re.fullmatch(r"[ -]*+\w+ [|>][-+]? *", line):
        return no_colon(first), None
    if "flow" in context and line.count('"') % 2 and re.search(r'[:,] "[^"]*[:,] "', line):
        message = "a quote on this line is not closed"
        return error("yaml-syntax", first, message, "Close it at the end of its text."), None
    for number in suspects:
        if slip := _blank_slip(lines[number], Place(file, number + 1), column if number == at else -1):
            return slip, None
        if found := _line_slip(lines[number], Place(file, number + 1), cause.problem or ""):
            return found
    # Without its space, a first key is text that runs on, and the error comes a line later.
    for number in (*suspects, at - 1) if at else suspects:
        if found := _tight_colon(lines[number], Place(file, number + 1)):
            return found
    return _unexplained(cause, Place(file, at + 1, column + 1), first), None


def open_quote(place: Place, closed: int) -> Diagnostic:
    message = f"this quote is not closed, so its text runs on to the next quote, on line {closed}"
    return error("yaml-syntax", place, message, "Close it at the end of the text.")


def opens_text(line: str, column: int) -> bool:
    """Whether the quote that ends a text of several lines was meant to start another, or as an apostrophe."""
    before, after = line[:column], line[column + 1 :]
    if after.startswith("#"):
        return re.search(r"(?:[:,-] +|[\[{] *)$", before[-20:]) is not None
    return re.match(r"\s*(?:[,\]}#]|$)", after) is None


def endless_quote(cause: yaml.MarkedYAMLError, lines: list[str], file: Path) -> Diagnostic | None:
    """A quote whose text runs on to the end of the file, or over other keys to a `\\`."""
    start, end = cause.context_mark, cause.problem_mark
    if not (start and end and "quoted" in (cause.context or "")) or start.line == end.line:
        return None
    if lines[start.line][start.column] == "'":  # As in `'Tis the season`, which needs quotes around it.
        return None
    if end.line < len(lines) - 1 and not any(map(_KEY.match, lines[start.line + 1 : end.line + 1])):
        return None
    place = Place(file, start.line + 1, start.column + 1)
    hint = "Close it at the end of the text. If it is part of the text, put 'single quotes' around all of it."
    return error("yaml-syntax", place, "this quote is not closed", hint)


def key_without_colon(cause: yaml.MarkedYAMLError, lines: list[str], text: Place) -> Diagnostic | None:
    """Where the text before the error has a line to itself, and a key or a list item follows below it."""
    mark, line, indent = cause.problem_mark, lines[text.line - 1], text.column - 1
    if not mark or not text.line <= mark.line < len(lines) or "simple key" in (cause.context or ""):
        return None
    if line[:indent].strip(" -") or ":" in line.partition(" #")[0]:
        return None
    below = _KEY.match(lines[mark.line])
    return no_colon(text) if below and len(below[1]) >= indent else None


def bracket_in_key(key: str, line: str, place: Place) -> Diagnostic | None:
    """`for_each {color: hues}` is valid YAML, with the key `for_each {color`."""
    found = re.search(r" (?:&[\w-]+ )?[{\[][^}\]]*$", key[:500])
    if not found or not line.partition(" #")[0].rstrip().endswith(("}", "]")):
        return None
    return error(
        "yaml-syntax", place, f"`{brief(key[: found.start()])}` has no colon after it", "Add the colon."
    )


def no_colon(place: Place) -> Diagnostic:
    return error(
        "yaml-syntax", place, "this line has no `key:`", "Add the colon, or indent text that runs on."
    )


def _blank_slip(line: str, place: Place, column: int) -> Diagnostic | None:
    found = re.match("[ -]*([\t\xa0])", line)
    if not found and line[column : column + 1] != "\t":
        return None
    where = Place(place.file, place.line, (found.start(1) if found else column) + 1)
    what = "a no-break space" if found and found[1] == "\xa0" else "a tab"
    return error(
        "yaml-tab", where, f"{what} stands here, and YAML indents with spaces only", "Replace it with spaces."
    )


def _line_slip(line: str, place: Place, problem: str) -> tuple[Diagnostic, str | None] | None:
    entry = _ENTRY.match(line)
    if (color := _FLOW_COLOR.search(line)) and not line.lstrip().startswith("#"):
        where = Place(place.file, place.line, color.start(1) + 1)
        return _unquoted_color(color[1], where), _FLOW_COLOR.sub(r' "\1"', line)
    if not entry or entry["value"].strip()[:1] in ("", "#"):
        return None
    value, start = entry["value"].rstrip(), entry.start("value")
    where = Place(place.file, place.line, start + 1)
    quoted = "'" + value.replace("'", "''") + "'"
    hint = f"Put the text in quotes: {quoted}" if len(value) < 70 else "Put the whole text in quotes."
    if value.startswith("```"):
        return error("yaml-syntax", where, "this is Markdown's fence around the YAML", "Delete the line."), ""
    if re.fullmatch(r"\*[\w-]+", value):
        hint = "Mark the value with `&` and that name first. If this is text, put it in quotes."
        if "anchor" not in problem:
            return None
        return error("yaml-syntax", where, problem, hint), line[:start] + quoted
    for pattern, meaning in _STARTS:
        if re.match(pattern, value):
            message = f"text that starts with `{value[0]}` needs quotes, or YAML takes that for {meaning}"
            return error("needs-quotes", where, message, hint), line[:start] + quoted
    if value[0] in "{[" and re.search(r"\w \{[\w-]+\}|: \{[\w-]+\}", value):
        message = "an `{icon}` breaks text inside `{...}` or `[...]`"
        hint = "Put that text in quotes, or write one key to a line."
        return error("needs-quotes", where, message, hint), None
    if entry["key"] and value[0] not in "{[\"'&" and re.search(r":(?: |$)", value.split(" #")[0]):
        message = "text that holds `: ` needs quotes, or YAML takes it for another key"
        return error("needs-quotes", where, message, hint), line[:start] + quoted
    return None


def _tight_colon(line: str, place: Place) -> tuple[Diagnostic, str] | None:
    found = re.match(r"[ -]*+(\w++):(?:(\xa0)|(?=[^\s/]))", line)
    if not found:
        return None
    space = "an ordinary space, not a no-break one," if found[2] else "a space"
    message = f"`{brief(found[1])}:` needs {space} after it"
    where = Place(place.file, place.line, found.end(1) + 1)
    mended = f"{line[: found.end(1)]}: {line[found.end() :]}"
    return error("yaml-syntax", where, message, "Type a space there."), mended


def _unexplained(cause: yaml.MarkedYAMLError, place: Place, opened: Place) -> Diagnostic:
    context, problem = cause.context or "", cause.problem or "this is not YAML"
    if "flow" in context:
        message = "a `{` or `[` is not closed, or a comma is missing inside it"
        return error(
            "yaml-syntax", opened, message, "Close it, and put text with commas or brackets in quotes."
        )
    if "simple key" in context:
        return no_colon(opened)
    if "block" in context or "values are not allowed" in problem:
        hint = "Indent the keys of one card alike. Text that runs over lines and holds `: ` needs quotes."
        return error("yaml-syntax", place, "this line does not line up with those above it", hint)
    return error("yaml-syntax", place, problem, "If this is text, put it in quotes.")


def _unquoted_color(color: str, place: Place) -> Diagnostic:
    message = f"`{color}` without quotes is a comment, not a colour"
    return error("unquoted-color", place, message, f'Write "{color}".')


def no_value(key: str | None, rest: str, place: Place, no_colon: bool) -> Diagnostic:
    """`rest` is what follows the key, or the dash of a list item, on its line."""
    if color := re.match(rf"[\s:]*+({_HEX})", rest):
        return _unquoted_color(color[1], place)
    if comment := re.match(r"[\s:]*+(#\S.*)", rest):
        message = f"`{brief(comment[1])}` without quotes is a comment, so there is no value here"
        return error("needs-quotes", place, message, "Put the text in quotes.")
    if key is None:
        return error("no-value", place, "this list item is empty", "Fill it in, or remove the `-`.")
    if no_colon:
        message = (
            f"`{brief(key)}` is read as a key with no value, because a comma inside `{{...}}` ends the text"
        )
        return error("no-value", place, message, "Put the text in quotes, or write one key to a line.")
    hint = 'Give it one (indented, if it is on the next lines), write "" for empty text, or remove the key.'
    return error("no-value", place, f"`{brief(key)}` has no value", hint)


def cut_short(key: str | None, value: str, rest: str, place: Place) -> Diagnostic | None:
    """A comment that looks like the rest of the text before it."""
    found = re.match(r" (#(?:(\d| of\b)|[^\s#]).*)", rest)
    if not found or not (found[2] or " " in value or key in _WORDS):
        return None
    message = f"the text ends at `{brief(value[-30:])}`, because YAML takes `{brief(found[1])}` for a comment"
    hint = "Put the text in quotes. If it is a comment, put two spaces before the `#`."
    return (error if found[2] else doubt)("text-cut-short", place, message, hint)


def repeated_key(key: str, place: Place, first: Place) -> Diagnostic:
    hint = "Remove one. If a new card starts here, put `- ` before its first key."
    message = f"`{brief(key)}` is given twice"
    return Diagnostic("repeated-key", "error", place, message, hint, related=((first, "first given here"),))


def unused_anchor(key: str | None, name: str, place: Place) -> Diagnostic:
    """Before a card's words, it is most likely their start."""
    message = f"`&{brief(name)}` is read as an anchor and not as text, but no `*{brief(name)}` uses it"
    hint = "Put the text in quotes, or remove the anchor."
    return (doubt if key in _WORDS else warning)("needs-quotes", place, message, hint)
