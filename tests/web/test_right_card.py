"""An edit lands on the card that the user saw, as it was typed, whatever else happens meanwhile."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from cardgen.web.editor import actions
from tests.browser import browser, page  # noqa: F401
from tests.support import write
from tests.web.editing import box, button, editing, open_card, paste, second_tab, soon, values
from tests.web.serving import edit

# ruff: noqa: F811
ANT, BEE, COW = (f"  - title: {it}\n    text: {it} text.\n" for it in ("Ant", "Bee", "Cow"))
NEW = "  - title: New\n"
YAML = {"deck.yaml": f"cards:\n{ANT}{BEE}{COW}"}
CSV = {
    "deck.yaml": "cards: cards.csv\n",
    "cards.csv": "text,count,title\nAnt text.,3,Ant\nBee text.,1,Bee\nCow text.,1,Cow\n",
}


def start_typing(page, file, label="Text of Bee"):
    box(page, label).fill("")
    page.keyboard.type("One")
    soon(page, lambda: "One" in values(file, "text")(), True)


def rows(page):
    return page.locator("#view-table tbody tr")


def test_typing_goes_on_after_a_card_is_put_above_and_another_is_deleted(page, editor_on):
    file = editor_on(YAML, "table")
    start_typing(page, file)
    edit(file, ANT, NEW + ANT)
    expect(rows(page)).to_have_count(4)
    page.keyboard.type(" two")
    other = second_tab(page)
    box(other, "Tick Ant").check()
    button(other, "Delete 1 card").click()
    expect(rows(page)).to_have_count(3)
    page.keyboard.type(" three")
    soon(page, values(file, "text"), ["", "One two three", "Cow text."])


def test_typing_goes_on_after_a_new_column(page, editor_on):
    file = editor_on(YAML, "table")
    start_typing(page, file)
    edit(file, "Ant text.", "Ant text.\n    cost: 1\n    flavor: New.")
    expect(box(page, "Cost of Ant")).to_have_value("1")
    page.keyboard.type(" and on")
    soon(page, values(file, "text"), ["Ant text.", "One and on", "Cow text."])


def test_typing_waits_for_a_file_that_is_being_saved(page, editor_on):
    file = editor_on(YAML, "table")
    start_typing(page, file)
    text = file.read_text()
    file.write_text("")
    page.keyboard.type(" two")
    expect(page.locator(".not-saved")).to_contain_text("This is saved once it does")
    file.write_text(text)
    soon(page, lambda: "One two" in file.read_text(), True)


def test_ticks_stay_with_their_cards(page, editor_on):
    file = editor_on(YAML, "table")
    for title in ("Ant", "Bee"):
        box(page, f"Tick {title}").check()
    file.write_text(f"cards:\n{COW}{BEE}{ANT}")
    expect(rows(page).first.locator("textarea").first).to_have_value("Cow")
    button(page, "Delete 2 cards").click()
    soon(page, values(file, "title"), ["Cow"])


def test_the_form_waits_for_a_card_that_is_cut_and_pasted(page, editor_on):
    file = editor_on(YAML)
    open_card(page, 1)
    box(page, "Text").focus()
    file.write_text(f"cards:\n{BEE}{COW}")
    expect(page.locator("#form")).to_contain_text("This card is no longer in the deck")
    box(page, "Text").fill("Mine")
    expect(page.locator("#form .unsaved")).to_be_visible()
    assert values(file, "text")() == ["Bee text.", "Cow text."]
    file.write_text(f"cards:\n{BEE}{COW}{ANT}")
    soon(page, values(file, "text"), ["Bee text.", "Cow text.", "Mine"])
    page.keyboard.type(" again")
    soon(page, values(file, "text"), ["Bee text.", "Cow text.", "Mine again"])


def test_pasting_is_as_in_a_spreadsheet(page, editor_on):
    file = editor_on({"deck.yaml": YAML["deck.yaml"] + "  - title: Doe\n  - title: Elk\n"}, "table")
    texts = values(file, "text")
    paste(box(page, "Text of Ant"), "a\r\n\r\nc\r\n\r\ne\r\n", is_from_a_spreadsheet=True)
    soon(page, texts, ["a", "", "c", "", "e"])
    paste(box(page, "Text of Bee"), "Two lines\nof prose.")
    soon(page, texts, ["a", "Two lines\nof prose.", "c", "", "e"])
    paste(box(page, "Text of Doe"), '"One ""cell""\nonly"\r\n', is_from_a_spreadsheet=True)
    soon(page, lambda: texts()[3:], ['One "cell"\nonly', "e"])
    paste(box(page, "Text of Ant"), "Whole\nlines\n")
    button(page, "One to each card").click()
    soon(page, lambda: texts()[:3], ["Whole", "lines", "c"])
    paste(box(page, "Title of Ant"), "Name\nRank\nNumber\n")
    soon(page, values(file, "title"), ["Name", "Rank", "Number", "Doe", "Elk"])


def test_a_table_deck_keeps_its_order_of_columns_and_what_is_typed(page, editor_on):
    file = editor_on(CSV, "table")
    table = file.with_name("cards.csv")
    paste(box(page, "Text of Cow"), "Moo.\t2\tCalf\nNew.\t1\tDoe\n")
    soon(page, lambda: table.read_text().splitlines()[3:], ["Moo.,2,Calf", "New.,1,Doe"])
    box(page, "Copies of Ant").press("End")
    page.keyboard.press("Backspace")
    soon(page, lambda: values(file, "count")()[0], "1")
    page.wait_for_timeout(600)
    page.keyboard.type("4")
    box(page, "Copies of Bee").press("End")
    page.keyboard.press("Backspace")
    page.keyboard.type("5")
    box(page, "Text of Ant").fill("True")
    soon(page, lambda: table.read_text().splitlines()[1], "True,4,Ant")
    page.wait_for_timeout(600)
    page.keyboard.type(" story")
    soon(page, lambda: table.read_text().splitlines()[1:3], ["True story,4,Ant", "Bee text.,5,Bee"])
    expect(page.locator(".unsaved")).to_have_count(0)


def test_a_name_in_a_text_stays(page, editor_on):
    file = editor_on({"deck.yaml": "cards:\n  - {title: Ant, cost: 3, text: Pay $cost gold.}\n"}, "table")
    expect(box(page, "Text of Ant")).to_have_value("Pay 3 gold.")
    box(page, "Text of Ant").press("End")
    page.keyboard.type(" Now.")
    soon(page, lambda: "text: Pay $cost gold. Now.}" in file.read_text(), True)
    page.keyboard.press("Tab")
    expect(box(page, "Text of Ant")).to_have_value("Pay 3 gold. Now.")


def test_undo_takes_back_what_it_says(page, editor_on):
    file = editor_on(YAML, "table")
    start_typing(page, file)
    expect(button(page, "Undo the change to the text of Bee")).to_be_visible()
    box(page, "Copies of Cow").press("End")
    page.keyboard.type("x")
    page.keyboard.press("Control+z")
    expect(box(page, "Copies of Cow")).to_have_value("1")
    box(page, "Tick Ant").check()
    button(page, "Delete 1 card").dblclick()
    notice = page.locator("#toast").get_by_role("button", name="Undo")
    notice.hover()
    box(page, "Text of Cow").fill("Later.")
    soon(page, values(file, "text"), ["One", "Later."])
    notice.click()
    soon(page, values(file, "text"), ["Ant text.", "One", "Later."])


def test_a_loops_value_changes_only_its_card(page, editor_on):
    kinds = "".join(
        f"  {it}:\n    for_each: {{color: hues}}\n    title: {it}\n" for it in ("drone", "flower")
    )
    file = editor_on({"deck.yaml": f"lists:\n  hues: [red, blue]\nkinds:\n{kinds}"})
    open_card(page, 1)
    expect(page.locator("[data-field=color]")).to_contain_text("A change is for this card alone")
    box(page, "Color").fill("")
    page.keyboard.type("teal", delay=40)
    soon(page, values(file, "color"), ["teal", "blue", "red", "blue"])
    assert "hues: [red, blue]" in file.read_text()


def test_ticked_rows_all_change_as_one_step(page, editor_on):
    many = "".join(f"      - {{title: C{at}, count: *n}}\n" for at in range(300))
    deck = f"kinds:\n  hive:\n    for_each: {{n: [1, 2, 3]}}\n    title: Hive $n\n  plain:\n    cards:\n      - {{title: Honey, count: &n 2}}\n{many}"
    file = editor_on(
        {
            "deck.yaml": f"template: t.svg\nback: none\n{deck}",
            "t.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
        },
        "table",
    )
    before = file.read_text()
    for title in ("Hive 1", "Hive 2", "Honey", "C0"):
        box(page, f"Tick {title}").check()
    box(page, "Copies of Honey").fill("7")
    soon(page, values(file, "count"), ["7", "7", "1", "7", "7", *["2"] * 299])
    page.keyboard.press("Control+z")
    soon(page, file.read_text, before)
    box(page, "Tick all").check()
    expect(button(page, "Delete 304 cards")).to_be_visible()


@pytest.mark.parametrize(("choice", "kept"), [("Keep mine", "One"), ("Take theirs", "Theirs")])
def test_a_change_from_elsewhere_is_shown_beside_what_is_typed(page, editor_on, choice, kept):
    file = editor_on(YAML, "table")
    start_typing(page, file)
    edit(file, "One", "Theirs")
    expect(page.locator(".not-saved")).to_contain_text("Text of Bee: One")
    expect(page.locator(".not-saved")).to_contain_text("It is now “Theirs”")
    expect(box(page, "Text of Bee")).to_have_value("One")
    button(page, choice).click()
    expect(page.locator(".unsaved")).to_have_count(0)
    soon(page, values(file, "text"), ["Ant text.", kept, "Cow text."])
    expect(box(page, "Text of Bee")).to_have_value(kept)


def test_a_save_between_the_editors_write_and_its_answer_is_a_conflict(page, editor_on, monkeypatch):
    file, perform = editor_on(YAML, "table"), actions.perform

    def overtaken(editor, asked):
        done = perform(editor, asked)
        edit(file, "One", "Theirs")
        return done

    monkeypatch.setattr(actions, "perform", overtaken)
    box(page, "Text of Bee").fill("One")
    expect(page.locator(".not-saved")).to_contain_text("It is now “Theirs”")
    expect(box(page, "Text of Bee")).to_have_value("One")


def test_what_is_typed_while_the_editor_is_stopped_goes_along(page, tmp_path):
    file = write(tmp_path, YAML) / "deck.yaml"
    with editing(file) as server:
        page.goto(f"{server.url}#table")
        expect(box(page, "Text of Bee")).to_be_visible()
    box(page, "Text of Bee").fill("Typed in the dark.")
    expect(page.locator("#link")).to_have_text("Stopped")
    edit(file, ANT, NEW + ANT)
    with editing(file, urlsplit(server.url).port) as server:
        expect(page.locator("header .offline")).to_contain_text("this tab cannot follow")
        expect(page.locator("#link")).to_have_text("Stopped")
        (fresh := page.context.new_page()).goto(server.url)
        expect(fresh.locator(".not-saved")).to_contain_text("Text of Bee: Typed in the dark.")
        button(fresh, "Save it").click()
        soon(fresh, values(file, "text"), ["", "Ant text.", "Typed in the dark.", "Cow text."])
