"""Every deck that the page's own actions can reach prints, or shows buttons that lead to printing."""

import ast
import os
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

import cardgen
from cardgen import DeckError
from cardgen.diagnostics import has_errors
from cardgen.editing.editor import Editor
from cardgen.editing.starting import Starter
from cardgen.jobs.new import start_deck
from cardgen.options import Request
from cardgen.playtest.plan import read_plan
from cardgen.web.editor.actions import perform
from cardgen.web.editor.downloads import plan_print
from cardgen.web.editor.problems import EditorSources
from cardgen.web.editor.wording import advice_in_page_words
from cardgen.web.live_deck import LiveDeck, PreviewState
from tests.support import write

RUNS = int(os.environ.get("CARDGEN_FUZZ", "1"))
TEXTS = ["", "Word", "Fireball", "0", "7", "X", "{nope}", "\U00013000", "gone.png", "#12", "teal", "a $cost", "Long text. " * 200]  # fmt: skip
FIELDS = ["title", "text", "count", "cost", "color", "art", "flavor", "armour"]
LOOKS = {"template": ["standard", "text-only", "playing-card", "token"], "back": ["none", "back", "back-answer"], "card": [{"size": "mini", "shape": "rectangle"}, {"size": "1in", "shape": "circle"}]}  # fmt: skip
TABLE = {
    "deck.yaml": "kinds:\n  unit: {cards: units.csv}\nrules:\n  Three: {exactly: 3}\n  One ox: {cards: {title: Ox}, exactly: 1}\n",
    "units.csv": "title,text,cost\nOx,Moo.,1\nElk,Run.,2\nYak,Eat.,3\n",
}


def random_action(chance, deck):
    pick, cards = chance.choice, list(deck.identities.values())
    card, kind, text = pick(cards), pick(deck.kinds), pick(TEXTS)
    look, shown = pick(list(LOOKS)), pick(deck.cards).id
    body = pick([{"exactly": "3"}, {"unique": "title"}, {"total": {"cost": "5"}}, {"deal": {"hand": "5", "players": "4"}}])  # fmt: skip
    # A name with a character that no font has would need a font file, which the page asks for.
    name = pick([it for it in TEXTS if it.isascii()])
    scope = pick(["card", "card", "kind"])
    return pick(
        [
            *[{"do": "set", "values": [{"card": card, "field": pick(FIELDS), "value": text, "scope": scope}]}] * 5,
            {"do": "set", "values": [{"card": card, "field": look, "value": pick(LOOKS[look]), "scope": pick([scope, "deck"])}]},
            {"do": "set", "values": [{"card": it, "field": "count", "value": "0"} for it in cards]},
            {"do": "add", "after": card, "rows": [{"title": "New card"}]},
            {"do": "duplicate", "card": card},
            {"do": "change-kind", "cards": [card], "kind": kind},
            *[{"do": "delete", "cards": [card]}] * 2,
            {"do": "move", "card": card, "to": pick(cards)},
            {"do": "add-kind", "name": name[:9]},
            {"do": "rename-kind", "kind": kind, "name": name[:9]},
            {"do": "remove-kind", "kind": kind},
            {"do": "setting", "path": pick([["name"], ["credit"], ["colors", "teal"], ["keywords", "Word"]]), "value": name or None},
            {"do": "setting", "path": ["colors", pick(["teal", *deck.colors])], "value": None},
            {"do": "save-rule", "sentence": f"Rule {chance.random()}", "body": {"cards": kind, **body}},
            {"do": "rulebook", "value": f"# Game\n\n![](card:{shown}) ![](card:{shown}/back)\n\n{text}\n"} if deck.rulebook else {"do": "start-rulebook"},
            {"do": "add-language", "language": "fr"},
            {"do": "undo"},
        ]
    )  # fmt: skip


def click_until_it_prints(editor, live_deck, chance):
    """Clicks the buttons of the first error, in any order. Undo is not among them."""
    for _ in range(40):
        state = live_deck.refresh(PreviewState())
        if not has_errors(state.diagnostics):
            return
        first = next(it for it in state.diagnostics if it.severity == "error")
        cures = [
            it["ask"] for it in EditorSources(live_deck, state.proof).problem(first)["cures"] if "ask" in it
        ]
        for asked in chance.sample(cures, len(cures)):
            with suppress(DeckError):
                perform(editor, asked)
                break
        else:
            pytest.fail(f"no button cures {first}\n{editor.source.read_text()}")
    pytest.fail(f"the buttons go round in circles at {first}\n{editor.source.read_text()}")


@pytest.mark.parametrize("start", ["new", "table", "bumbling-bees"])
@pytest.mark.parametrize("seed", range(RUNS))
def test_buttons_lead_to_printing(tmp_path, start, seed):
    starter, chance = Starter(tmp_path), random.Random(f"{start}{seed}")
    file = {"new": lambda: start_deck(tmp_path)[0], "table": lambda: write(tmp_path, TABLE) / "deck.yaml"}
    editor = Editor(file.get(start, lambda: starter.copy_game(start))())
    live_deck = LiveDeck(editor)
    for _ in range(3 if start == "bumbling-bees" else 8):
        for _ in range(4):
            with suppress(DeckError):
                perform(editor, random_action(chance, editor.deck()))
        click_until_it_prints(editor, live_deck, chance)
    plan = plan_print(live_deck, Request(), None)
    assert not plan.refused and plan.card_files[0].data.startswith(b"%PDF")


@pytest.mark.parametrize(
    ("playtest", "left"),
    [
        ("{games: many, goals: {Short: {turns: 3}, Odd: {trns: 3}, Fair: {turns: 4}}}", ["Short", "Fair"]),
        ("\n  goals:\n    Odd:\n      turns: x\n    Short: {turns: 3}\n  plyers: 2", ["Short"]),
        ("soon", []),
    ],
)
def test_a_mistake_in_the_playtest_has_a_button_that_takes_out_only_that(tmp_path, playtest, left):
    editor = Editor(
        write(tmp_path, {"deck.yaml": f"cards: [{{title: Ox}}]\nplaytest: {playtest}\n"}) / "deck.yaml"
    )
    click_until_it_prints(editor, LiveDeck(editor), random.Random(0))
    assert [goal.sentence for goal in read_plan(editor.deck()).goals] == left


def test_no_advice_on_the_page_names_a_flag_or_a_command():
    files = (it for it in Path(cardgen.__file__).parent.rglob("*.py") if "cli" not in it.parts)
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    names_one = re.compile(r"(?<![\w-])--[a-z]{2}|`cardgen [a-z]|`-o`")
    texts = [it.value for it in nodes if isinstance(it, ast.Constant) and isinstance(it.value, str)]
    advice = [text for text in texts if names_one.search(text) and text.endswith(".") and "\n" not in text]
    assert len(advice) > 30
    assert [text for text in map(advice_in_page_words, advice) if names_one.search(text)] == []


@pytest.mark.parametrize(
    ("terminal", "page"),
    [
        ("Use `--paper a3` or `--margin 2mm`.", "Use “Paper: A3” or “Margin: 2mm”."),
        ("Corrected. To leave that out, add --printer none.", "Corrected. To leave that out, use “Printer: No correction”."),
        ("Copy it into the deck's folder, or run with `--allow FOLDER` if you trust it.", "Copy it into the deck's folder."),
        ("Shorten it. Run `cardgen calibrate --paper a4`.", "Shorten it."),
    ],
)  # fmt: skip
def test_advice_names_the_control(terminal, page):
    assert advice_in_page_words(terminal) == page
