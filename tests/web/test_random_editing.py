"""Random runs in the editor's Table, held against a model of what the user means.

Each card has a `serial`, which nobody edits. The user finds a card by it, and so does the model.
"""

import csv
import io
import itertools
import os
import random
import re
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from cardgen.jobs.decks import open_deck
from tests.browser import browser, page  # noqa: F401
from tests.web.editing import button, editing, paste, second_tab, soon

FIELDS = ("title", "text", "flavor")
RUNS = int(os.environ.get("CARDGEN_FUZZ", "1"))
UNDONE_OR_NOT = re.compile("Undid|has been changed again")
SHOWN = """() => [...document.querySelectorAll("#view-table .grid:not([inert]) tbody tr:not(.gone)")].map((row) =>
  Object.fromEntries([...row.querySelectorAll("textarea")].map((it) => [it.ariaLabel.split(" ")[0].toLowerCase(), it.value])))"""


class Run:
    def __init__(self, tab, folder, form, seed, servers):
        self.random, self.words = random.Random(seed), (f"w{it}" for it in itertools.count())
        self.tab, self.form, self.servers, self.port = tab, form, servers, 0
        self.deck, self.table = folder / "deck.yaml", folder / "cards.csv"
        #: `history` has, for each step to undo, the values that it replaced and the cards that it deleted.
        self.cards, self.ticks, self.history = {}, set(), []
        for _ in range(6):
            self.new_card()
        self.deck.write_text("cards: cards.csv\n")
        self.save(list(self.cards))
        self.start()

    def new_card(self):
        self.cards[serial := next(self.words)] = {field: next(self.words) for field in FIELDS}
        return serial

    def save(self, order):
        """As a text editor would."""
        rows = [{**self.cards[serial], "serial": serial} for serial in order]
        if self.form == "csv":
            writer = csv.DictWriter(text := io.StringIO(), [*FIELDS, "serial"], lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)
            data = text.getvalue()
        else:
            entries = ("\n    ".join(f"{key}: {it}" for key, it in row.items() if it) for row in rows)
            data = "cards:\n" + "".join(f"  - {it}\n" for it in entries)
        (draft := self.deck.with_suffix(".tmp")).write_text(data)
        draft.replace(self.table if self.form == "csv" else self.deck)

    def start(self):
        url = self.servers.enter_context(editing(self.deck, self.port)).url
        self.port = urlsplit(url).port
        self.tab.goto(f"{url}#table")

    def in_file(self):
        cards = open_deck(self.deck).cards
        return {it.fields["serial"]: {name: it.fields.get(name, "") for name in FIELDS} for it in cards}

    def on_page(self, tab=None):
        return {
            row["serial"]: {name: row.get(name, "") for name in FIELDS}
            for row in (tab or self.tab).evaluate(SHOWN)
        }

    def settle(self):
        soon(self.tab, self.in_file, self.cards)
        soon(self.tab, lambda: list(self.on_page().items()), list(self.in_file().items()))

    def row(self, serial, tab=None):
        soon(self.tab, lambda: list(self.on_page(tab)), list(self.in_file()))
        return (
            (tab or self.tab)
            .locator("#view-table tbody tr:not(.gone)")
            .nth(list(self.in_file()).index(serial))
        )

    def cell(self, serial, field, tab=None):
        return self.row(serial, tab).locator(f"[aria-label^='{field.title()} of']")

    def pick(self, but=()):
        return self.random.choice([it for it in self.cards if it not in but])

    def give(self, values, is_new_step=True):
        if is_new_step:
            self.history.append(
                ({(serial, field): self.cards[serial][field] for serial, field in values}, {})
            )
        for (serial, field), value in values.items():
            self.cards[serial][field] = value

    def do_typing(self):
        """In two halves, between which anything may happen."""
        serial, field, start, end = (
            self.pick(),
            self.random.choice(FIELDS[:2]),
            next(self.words),
            next(self.words),
        )
        together = self.ticks & self.cards.keys() if serial in self.ticks else {serial}
        self.cell(serial, field).select_text()
        self.tab.keyboard.type(start)
        self.give({(it, field): start for it in together})
        self.settle()
        meanwhile = self.random.choice(
            [None, self.do_outside_edit, self.do_second_tab, "same value", "restart"]
        )
        if meanwhile == "same value":
            self.cards[serial][field] = theirs = next(self.words)
            self.save(list(self.in_file()))
            expect(self.tab.locator(".not-saved")).to_contain_text(f"It is now “{theirs}”")
        elif meanwhile == "restart":
            self.servers.close()
        elif meanwhile:
            meanwhile(but=together)
        self.tab.keyboard.type(f" {end}")
        if meanwhile == "restart":
            expect(self.tab.locator(".not-saved")).to_contain_text(f"{start} {end}")
            old, self.tab, self.ticks, self.history = self.tab, self.tab.context.new_page(), set(), []
            self.start()
            button(self.tab, "Save it").click()
            old.close()
        elif meanwhile == "same value":
            button(self.tab, "Keep mine").click()
        self.give({(it, field): f"{start} {end}" for it in together}, is_new_step=False)
        if meanwhile:  # The two halves may be one step or two, so the model forgets what to undo.
            self.history = []
        self.tab.locator("#search").focus()

    def do_pasting(self):
        order = list(self.in_file())
        below = order[self.random.randrange(len(order) - 1) :][:3]
        texts = [next(self.words), *(self.random.choice(["", next(self.words)]) for _ in below[1:])]
        paste(self.cell(below[0], "text"), "\r\n".join(texts) + "\r\n", is_from_a_spreadsheet=True)
        self.give({(serial, "text"): text for serial, text in zip(below, texts, strict=True)})

    def do_ticking(self):
        self.row(serial := self.pick()).get_by_role("checkbox").click()
        self.ticks ^= {serial}

    def do_deleting(self):
        if (ticked := self.ticks & self.cards.keys()) and len(self.cards) - len(ticked) > 3:
            self.tab.get_by_role("button", name="Delete").click()
            expect(self.tab.locator("#view-table :checked")).to_have_count(0)
            expect(self.tab.locator("#toast")).to_contain_text("Deleted")
            self.history.append(({}, {serial: self.cards.pop(serial) for serial in ticked}))
            self.ticks = set()

    def do_undoing(self):
        """It may refuse, but then says so."""
        if not self.history:
            return
        self.tab.locator("#toast").evaluate("it => it.replaceChildren()")
        self.tab.locator("header [data-step=undo]").click()
        expect(self.tab.locator("#toast span")).to_contain_text(UNDONE_OR_NOT)
        if "Undid" in self.tab.locator("#toast").inner_text():
            values, deleted = self.history.pop()
            self.cards |= deleted
            self.give(values, is_new_step=False)

    def do_outside_edit(self, but=()):
        order = list(self.in_file())
        how = self.random.choice(["insert", "shuffle", "delete", "change"])
        if how == "insert":
            order.insert(self.random.randrange(len(order)), self.new_card())
        elif how == "shuffle":
            self.random.shuffle(order)
        elif others := [it for it in order if it not in but]:
            serial = self.random.choice(others)
            if how == "change":
                self.cards[serial][self.random.choice(FIELDS)] = next(self.words)
            elif len(order) > 4:
                order.remove(serial)
                del self.cards[serial]
        self.save(order)
        if self.random.random() < 0.5:  # Or else typing goes on before the page has heard of it.
            self.settle()

    def do_second_tab(self, but=()):
        if len(but) == len(self.cards):
            return
        other, serial = second_tab(self.tab), self.pick(but)
        if len(self.cards) > 4 and self.random.random() < 0.5:
            self.row(serial, other).get_by_role("checkbox").check()
            button(other, "Delete 1 card").click()
            self.history.append(({}, {serial: self.cards.pop(serial)}))
        else:
            self.cell(serial, "flavor", other).fill(word := next(self.words))
            self.give({(serial, "flavor"): word})
        self.settle()
        other.close()


@pytest.mark.parametrize("form", ["yaml", "csv"])
@pytest.mark.parametrize("seed", range(RUNS))
def test_every_value_ends_on_the_card_that_the_user_saw(page, tmp_path, form, seed):  # noqa: F811
    with ExitStack() as servers:
        run = Run(page, tmp_path, form, f"{form}{seed}", servers)
        actions = [name for name in dir(run) if name.startswith("do_")] + ["do_typing", "do_ticking"]
        for name in run.random.sample(actions * 3, len(actions) * 3):
            getattr(run, name)()
            run.settle()
            expect(run.tab.locator(".unsaved")).to_have_count(0)
