"""`python -m tests.catalogues` brings the catalogues in `cardgen/languages/` up to date with the source.

New phrases come in empty. The translation of one that is gone stays at the end of its file, as a comment.
"""

import ast
from pathlib import Path

import polib

from cardgen import bundled
from cardgen.i18n.catalogues import CONTEXT, TEMPLATE

ROOT = Path(__file__).parents[1]
#: How many of a call's first arguments are phrases.
CALLS = {"gettext": 1, "ngettext": 2}
HEADER = {
    "Project-Id-Version": "cardgen",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
}


def extracted():
    """Every phrase in the source, as a gettext template. One that is not a plain string raises ValueError."""
    template = polib.POFile()
    template.header, template.metadata = (
        "The words that cardgen prints on sheets, booklets and boxes.",
        HEADER,
    )
    for file in sorted((ROOT / "cardgen").rglob("*.py"), key=lambda file: file.parts):
        source = file.read_text(encoding="utf-8")
        if "gettext(" not in source:
            continue
        calls = [
            it
            for it in ast.walk(ast.parse(source))
            if isinstance(it, ast.Call) and getattr(it.func, "attr", "") in CALLS
        ]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            one, *many = map(ast.literal_eval, call.args[: CALLS[call.func.attr]])
            if (entry := template.find(one)) is None:
                template.append(
                    entry := polib.POEntry(
                        msgctxt=CONTEXT, msgid=one, flags=["python-brace-format"] * ("{" in one)
                    )
                )
            if many:
                entry.msgid_plural, entry.msgstr_plural = many[0], {0: "", 1: ""}
            entry.comment = (
                source.split("\n")[call.lineno - 2].partition("# Translators: ")[2] or entry.comment
            )
            entry.occurrences = sorted({*entry.occurrences, (file.relative_to(ROOT).as_posix(), "")})
    return template


def update(folder=bundled.LANGUAGES):
    template = extracted()
    template.save(str(folder / TEMPLATE.name), newline="\n")
    order = {entry.msgid: at for at, entry in enumerate(template)}
    for file in sorted(folder.glob("*.po")):
        catalogue = polib.pofile(str(file))
        catalogue.merge(template)
        catalogue.sort(key=lambda entry: order.get(entry.msgid, len(order)))
        catalogue.save(newline="\n")
        print(f"{file.name}: {len(catalogue.untranslated_entries())} to translate")


if __name__ == "__main__":
    update()
