"""Answering a question as a person does: by pasting what the terminal shows."""

import re
import shlex
from contextlib import chdir
from pathlib import Path

import cardgen
from tests.support import run

_CHOICE = re.compile(r"^  (?!\S+:\d+:)(.+?): +(--set .*|\w+: .*(?:\n {4,}\w+: .*)*)$", re.MULTILINE)
_WHERE = re.compile(r"^  (.*?):(\d+):\d+: write your answer (.*)", re.MULTILINE)


def asked(folder, *args):
    """The codes of the questions that stop `cardgen check ARGS` in this folder."""
    with chdir(folder):
        told = run("check", *args).stderr
    return [code for code, _ in _questions(told)]


def pasted(folder, code, *args):
    """The deck after each choice of the one question `code`, by the choice's label.

    Each choice is pasted from the terminal, as flags or into the deck file, and must settle the question.
    """
    decks = {}
    with chdir(folder):
        before = run("check", *args)
        [text] = [text for found, text in _questions(before.stderr) if found == code]
        assert before.exit_code == 1
        for label, answer in _CHOICE.findall(text.partition("  hint: ")[0]):
            where = _WHERE.search(text)
            decks[label] = (
                _with_line(code, args, answer, *where.groups()) if where else _with_flags(code, args, answer)
            )
    return decks


def titles(decks):
    """What `pasted` gave, as the titles of all the copies."""
    return {
        label: [card.title for card in deck.cards for _ in range(card.count)] for label, deck in decks.items()
    }


def _questions(told):
    messages = re.findall(r"^\S.*?error\[([\w-]+)\].*\n((?: .*\n)*)", told, re.MULTILINE)
    return [(code, text) for code, text in messages if _CHOICE.search(text.partition("  hint: ")[0])]


def _with_flags(code, args, answer):
    flags = [*map(str, args), *shlex.split(answer)]
    after = run("check", *flags)
    assert after.exit_code != 2 and f"error[{code}]" not in after.stderr, after.stderr
    options = {"settings": {}, "sheet": []}
    for flag, value in zip(flags[1::2], flags[2::2], strict=True):
        if flag == "--set":
            key, _, value = value.partition("=")
            options["settings"].setdefault(key, []).append(value)
        elif flag == "--sheet":
            options["sheet"].append(value)
        else:
            options[flag.removeprefix("--")] = value
    return cardgen.load(flags[0], **options)


def _with_line(code, args, answer, name, number, how):
    file, at = Path(name), int(number) - 1
    before = file.read_bytes()
    lines = before.decode("latin-1").splitlines()
    new = [line.strip().encode().decode("latin-1") for line in answer.splitlines()]
    indent = re.match(" *", lines[at])[0]
    if how.startswith("in place"):
        lines[at] = indent + new[0]
    else:
        lines[at + 1 : at + 1] = [indent + line for line in new]
    file.write_bytes("\n".join(lines).encode("latin-1"))
    try:
        after = run("check", *args)
        assert f"error[{code}]" not in after.stderr, after.stderr
        return cardgen.load(args[0] if args else ".")
    finally:
        file.write_bytes(before)
