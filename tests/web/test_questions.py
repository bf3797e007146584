"""The page shows a question's choices as buttons."""

from playwright.sync_api import expect

from cardgen.editing.starting import Starter
from cardgen.web import Server
from tests.browser import browser, page  # noqa: F401
from tests.support import write
from tests.web.editing import editing

# ruff: noqa: F811
expect.set_options(timeout=30_000)
TABLE = "Name,Text,Amount\nLoan,Borrow.,5\n#Gift,Take.,1\nTax,Pay.,2\n"


def answer(page, question, label):
    asking = page.locator(".problem:visible", has_text=question)
    asking.get_by_role("button", name=label, exact=True).click()
    expect(asking).to_have_count(0)


def test_an_answer_is_written_into_the_deck_file_and_can_be_undone(page, tmp_path):
    write(tmp_path, {"a.csv": TABLE, "deck.yaml": "cards: a.csv  # mine\n"})
    with editing(tmp_path / "deck.yaml") as server:
        page.goto(server.url)
        answer(page, "like a comment", "No")
        expect(page.locator("#fronts .title")).to_have_text(["Loan", "Tax"])
        assert (tmp_path / "deck.yaml").read_text() == "cards: {file: a.csv, comments: skip}  # mine\n"
        page.keyboard.press("Control+z")
        answer(page, "like a comment", "Yes")
        expect(page.locator("#fronts .title")).to_have_text(["Loan", "#Gift", "Tax"])


def test_without_a_deck_file_the_answers_wait_for_one(page, tmp_path):
    with editing(write(tmp_path, {"a.csv": TABLE}) / "a.csv") as server:
        page.goto(f"{server.url}#cards")
        answer(page, "number of copies", "No")
        page.keyboard.press("Control+z")
        answer(page, "number of copies", "Yes")
        answer(page, "like a comment", "No")
        page.get_by_role("button", name="Make a deck file").click()
        expect(page.get_by_role("button", name="Make a deck file")).to_be_hidden()
    assert all(line in (tmp_path / "deck.yaml").read_text() for line in ("comments: skip", "count: $amount"))


def test_the_start_page_asks_before_it_makes_a_deck(page, tmp_path):
    (here := tmp_path / "here").mkdir()
    with Server(Starter(here), 0) as server:
        page.goto(server.url)
        page.locator("#chooser").set_input_files(write(tmp_path, {"a.csv": TABLE}) / "a.csv")
        expect(page.locator("dialog .problem")).to_be_visible()
        assert not list(here.iterdir())
        answer(page, "number of copies", "No")
        page.locator(".questions").get_by_role("button", name="No").click()
        expect(page.locator(".result .title")).to_have_text(["Back", "Loan", "Tax"])
