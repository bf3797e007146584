"""Reading the manual, for the tests that run its examples."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def page(name):
    """By its path from docs/. With `#its-heading`, one section."""
    file, _, anchor = str(name).partition("#")
    text = (DOCS / file).read_text(encoding="utf-8")
    sections = {it.split("\n")[0].lower().replace(" ", "-"): it for it in text.split("\n## ")}
    return sections[anchor] if anchor else text


def fences(name):
    """Each block of code as its language, the file that it is to be saved as if any, and its text."""
    return re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


def blocks(name, language):
    return [text for found, _, text in fences(name) if found == language]


def message_codes():
    """Each code of docs/messages.md, with each severity that it may have."""
    rows = re.findall(r"^\| `([\w-]+)` \| (.*?) \|", page("messages.md"), re.MULTILINE)
    rows = [(code, kinds.replace("question", "error")) for code, kinds in rows]
    return {(code, severity) for code, kinds in rows for severity in re.findall("error|warning|note", kinds)}
