"""Each small bad deck, beside what it must be told."""

import pytest

from tests.loader.views import assert_told

CARD = "cards:\n  - title: A\n    "
DECK = "cards: [{title: A}]\n"

IN_A_CARD = {
    "title: B": "3:5 error[repeated-key] `title` is given twice",
    "text:": "3:5 error[no-value] `text` has no value",
    "color: #ff0000": '3:5 error[unquoted-color] ...Write "#ff0000"',
    "text: #1 fan": "3:5 error[needs-quotes] `#1 fan` without quotes is a comment",
    "hues: [#ff0000, #00ff00]": "3:12 error[unquoted-color] `#ff0000`",
    "text: Go to room #3 now": "3:22 error[text-cut-short] the text ends at `Go to room`",
    "text: Draw the # of foes": "3:20 error[text-cut-short]",
    "text: Tag #winner": "3:15 error[text-cut-short]",
    "text: {coin}": "3:11 error[needs-quotes] text that starts with `{`",
    "text: {coin} each turn": "3:11 error[needs-quotes] ...'{coin} each turn'",
    "text: {{ 7*7 }}": "3:11 error[needs-quotes] text that starts with `{`",
    "text: **Draw** one": "3:11 error[needs-quotes] text that starts with `*`",
    "text: *Draw one": "3:11 error[needs-quotes] text that starts with `*`",
    "text: [Action] Draw": "3:11 error[needs-quotes] text that starts with `[`",
    'text: "Hi," she said': '3:11 error[needs-quotes] text that starts with `"`',
    "text: 'Tis the season": "3:11 error[needs-quotes] ...'''Tis the season'",
    "text: !Boom goes it": "3:11 error[needs-quotes] text that starts with `!`",
    "text: > 3 wins": "3:11 error[needs-quotes] text that starts with `>`",
    "text: - 3 points": "3:11 error[needs-quotes] text that starts with `-`",
    "text: @home": "3:11 error[needs-quotes] text that starts with `@`",
    "text: &co sells": "3:11 error[needs-quotes] `&co` is read as an anchor",
    "text: Attack: deal 3": "3:11 error[needs-quotes] text that holds `: `",
    "text: Choose one:": "3:11 error[needs-quotes] text that holds `: `",
    "text: *nothing": "3:11 error[yaml-syntax] `*nothing` names no anchor",
    "count:3": "3:10 error[yaml-syntax] `count:` needs a space",
    "count:\xa03": "3:10 error[yaml-syntax] ...not a no-break one",
    'art: "art\\cat.png"': "3:14 error[yaml-syntax] a `\\` inside double quotes",
    "  count: 3": "3:12 error[yaml-syntax] this line does not line up",
    'text: "Deal 3\n  - text: "x"': "3:11 error[yaml-syntax] this quote is not closed...on line 4",
    "just words": "3:0 error[yaml-syntax] this line has no `key:`",
    "tags: [a, b": "3:0 error[yaml-syntax] a `{` or `[` is not closed",
    "\tcount: 3": "3:5 error[yaml-tab] a tab stands here",
    'text: "a\\x07"': "3:11 error[control-character] ...U+0007",
    "text: a\x00b": "3:12 error[control-character] ...U+0000",
    "<<: 3": "3:9 error[wrong-type] `<<` can only merge mappings",
    "cuont: 3": "3:5 error[near-miss] `cuont` looks like a slip for `count`...ignore: [near-miss]",
    "deck: main": "3:5 error[reserved-key] `deck` is reserved",
    "kind: $a": "3:11 error[reserved-key] `kind` cannot hold a `$name`",
    "count: 1\n    qty: 2": "4:5 error[repeated-key] `qty` gives the count a second time",
    "count: 1O": "3:12 error[bad-count] `1O` is not a number of cards",
    "count: -1": "3:12 error[bad-count] `-1` is not a number of cards",
    "count: 2.5": "3:12 error[bad-count] `2.5` is not a whole number",
    "count: 1.000": "3:12 error[bad-count] `1.000` may mean 1 or 1000",
    "count: 1 page": "3:12 error[bad-count] ...the deck has no `page:`",
    "count: [1]": "3:12 error[wrong-type] `count` must be one value, not a list",
    "back: ''": "3:11 error[no-value] `back` is empty",
    "id: a/b": "3:9 note[id-respelled] ...`a/b` becomes `a-b`",
    "id: NUL": "3:9 note[id-respelled] ...`nul-card`",
    "id: x\n  - id: X": "4:9 error[repeated-id] two cards have the id `X`",
    "text: $titel": "3:11 error[unknown-name] ...Did you mean `$title`?",
    "art: $title_big.png": "3:10 error[unknown-name] ...`${title}_big`",
    "text: $damage\n  - damage: 1": "3:11 error[unknown-name] ...Give every such card a `damage`",
    "s: {name: x}\n    text: $s.nme": "4:11 error[unknown-name] `$s` has no part `nme`...`name`",
    "s: {name: x}\n    text: The $s": "4:11 error[wrong-type] `$s` is a mapping...`$s.name`",
    "a: x$b\n    b: x$a": "4:8 error[name-cycle] ...a -> b -> a",
    "for_each: [a, b]": "3:15 error[wrong-type] `for_each` must be a mapping, not a list",
    "for_each: {a: hues}": "3:19 error[unknown-list] `lists:` has no list `hues`",
    "for_each: {a: []}": "3:19 error[bad-loop] there are too few values for `a`",
    "for_each: {a and b: any 3 1..4}": "3:25 error[bad-loop] `any 3` does not match the 2 names",
    "for_each: {a and b: [1, 2]}": "3:26 error[bad-loop] `a and b` needs 2 values at a time",
    "for_each: {a and a: any 2 1..4}": "3:16 error[bad-loop] the loop names `a` twice",
    "for_each: {my hue: [x]}": "3:16 error[bad-loop] `my hue` cannot name a loop value",
    "for_each: {count: [1]}": "3:15 error[reserved-key] `count` is reserved",
}
AT_THE_TOP = {
    "format: 2": "2:9 error[newer-format] the deck is in format 2",
    "nmae: X": "2:1 error[unknown-key] ...Did you mean `name`?",
    "page: a4": "2:7 error[wrong-type] `page` must be a whole number of cards, not `a4`",
    "card: {size: pokr}": "2:14 error[bad-size] ...Did you mean `poker`?",
    "card: {size: 63x88}": "2:14 error[bad-size] `63` has no unit",
    "card: {size: 63x88in}": "2:14 error[bad-size] ...Check the unit",
    "card: {size: poker, shape: circle}": "2:14 error[bad-size] a circle takes one length",
    "card: {bleed: 3}": "2:15 error[bad-length] `3` has no unit",
    "card: {bleed: 3in}": "2:15 error[bad-length] ...between 0 and 1 in",
    "card: {shape: hex}": "2:15 error[bad-choice] ...Did you mean `hexagon`?",
    "print: {offset: 1mm}": "2:9 error[unknown-key] `print` has no setting `offset`",
    "colors: {red: d55e00}": '2:15 error[bad-color] ...`"#d55e00"`',
    "colors: {red: #d55e00}": "2:15 error[unquoted-color]",
    "tell_apart: [red, grene]": "2:19 error[bad-color] `grene` is not a colour",
    "colors: {\n  red: #d55e00,\n  blue: blue\n}": "3:8 error[unquoted-color]",
    "tell_apart: red": "2:1 error[bad-color] `tell_apart` needs at least two",
    "lists: {hues: red}": "2:15 error[wrong-type] `hues` must be a list",
    "icons: nowhere": "2:8 error[missing-folder]",
    "icons: .": "2:8 error[no-pictures]",
    "icons: ..": "2:8 error[outside-deck]",
    "ignore: {low-dpi: crad}": "2:19 error[unknown-card] ...Did you mean `card`?",
    "rules: [a]": "2:8 error[wrong-type] `rules` must be a mapping",
    "kinds: {a: [{title: B}]}": "2:12 error[wrong-type] ...put them under `cards:`",
    "columns: {a: b}": "2:1 error[reserved-key] `columns` renames the columns of a table",
    "---\nname: B": "3:1 error[yaml-syntax] a second YAML document",
}
WHOLE_FILES = {
    "": "0:0 error[empty-deck] `deck.yaml` is empty",
    "name: X\ncards: []": "0:0 error[empty-deck] the deck has no cards",
    "- title: A": "1:1 error[wrong-type] a deck file must be a mapping, not a list",
    "cards:\n  title: A": "2:3 error[wrong-type] ...Start each card with `- `",
    "cards: [Fireball]": "1:9 error[wrong-type] a card must be a mapping, not `Fireball`",
    "cards:\n  - title:A\n    count: 2": "2:10 error[yaml-syntax] `title:` needs a space",
    "cards: [{text: Deal 3, then draw}]": "1:24 error[no-value] `then draw`...a comma inside `{...}`",
    "cards:\n  - {text: Gain {coin} now}": "2:5 error[needs-quotes] an `{icon}` breaks text",
    "cards:\n\t- title: A": "2:1 error[yaml-tab]",
    "cards: deck.yaml": "1:8 error[bad-table] `deck.yaml` is not a table",
    "cards: none.csv": "1:8 error[missing-file]",
    "cards: ../other.csv": "1:8 error[outside-deck]",
    CARD + "text: !!python/object/apply:os.getcwd []": "3:11 error[needs-quotes] ...a tag",
}
CASES = {
    **{CARD + text: expected for text, expected in IN_A_CARD.items()},
    **{DECK + text: expected for text, expected in AT_THE_TOP.items()},
    **WHOLE_FILES,
}


@pytest.mark.parametrize(
    "text", CASES, ids=lambda text: text.removeprefix(CARD).removeprefix(DECK).replace("\0", "")
)
def test_a_mistake_is_named(read, text):
    _, problems = read(text.encode())
    assert_told(problems, CASES[text])


@pytest.mark.parametrize(
    "key",
    [
        "Count",
        "coutn",
        "counts",
        "cout",
        "qyt",
        "quantiy",
        "foreach",
        "for-each",
        "tempalte",
        "bakc",
        "knid",
        "crads",
        "ID",
    ],
)
def test_near_misses_are_caught(read, key):
    assert [problem.code for problem in read(f"{CARD}{key}: 2")[1]] == ["near-miss"]


def test_ordinary_fields_and_comments_raise_no_alarm(load):
    words = (
        "cost color county country counter court mount amount coin coins black pack bank rank king "
        "mind wind city column temple quality cart care ward yard hard hack track duck desk bid aid qi "
        "count2 cookies"
    )
    lines = [f"{word}: 1" for word in words.split()]
    lines += [
        "count: 2 #2 each",
        "text: Draw one # chosen",
        "a: red #todo",
        "b: 'Room #3'",
        "c: One two  #3",
        "d: C#",
    ]
    assert len(load(CARD + "\n    ".join(lines)).cards[0].fields) == len(lines)


@pytest.mark.parametrize("ignore", ["[near-miss]", "{near-miss: card}"])
def test_a_near_miss_can_be_meant(load, ignore):
    assert load(f"{CARD}cont: Asia\nignore: {ignore}").cards[0].fields["cont"] == "Asia"
