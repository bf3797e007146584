"""The Design view's changes to a template, and the starters."""

import os
import random
import re

import pytest
from lxml import etree

from cardgen import bundled
from cardgen.diagnostics import DeckError
from cardgen.editing.design import parts
from cardgen.editing.design.template_text import WORDS, TemplateText
from cardgen.editing.editor import Editor
from cardgen.web.editor.actions import perform
from tests.support import face_image, face_pdf, near, one_card, pdf_text, proof_of, solid, told, write

CARDS = """
cards:
  - {title: Moth, cost: 2, type: Bug, art: art.png, text: Fly to any lamp., flavor: So bright., power: 3}
  - title: The Very Last Beetle of the Evening
    cost: 10
    color: "#ffd400"
    art: "{shield}"
    stats: {Speed: 4, Armour: 2}
    text: At the start of your turn, each rival discards a card. If nobody can, draw two cards and gain 2 {coin}.
  - {title: Pass}
"""
BY_HAND = """<?xml version="1.0"?>
<!-- Kept: <text> in a comment -->
{% set twice = (cost or 0) * 2 %}{# Kept: {{ nothing }} #}
{% macro pip(x) %}<circle cx="{{ x }}" cy="9" r="2"/>{% endmacro %}
<svg xmlns="http://www.w3.org/2000/svg"   viewBox="0 0 180 252">
\t<rect x='-36' y='-36' width='252' height='324' style="fill: #fed; stroke : none" />
\t{{ pip(20) }} <!-- Kept: beside a call -->
\t<column x="10" y="10" width="160" gap="3">
\t\t<text font-size="{{ 14 if twice > 4 else 16 }}">{{ title }}</text>
\t\t{%- if text %}
\t\t<text>{{ text | upper }}</text>
\t\t{%- else %}
\t\t<row height="2" background="red"/>
\t\t{%- endif %}
\t</column>
\t<g transform="translate(20 200)"><path d="M0 0H9V9Z"/><text x="12" y="9">Ünï &amp; {{ twice }}</text></g>
</svg>
"""
TRICKY = [
    "plain",
    "a < b & \"c\" 'd'",
    "{{ 7 * 7 }}",
    "{% raw %}",
    "{#",
    "</text>",
    "{",
    "é\n漢",
    "{{ title }}!",
]


class Designer:
    def __init__(self, folder, template=BY_HAND, card=""):
        files = {
            "deck.yaml": f"name: Garden Bugs\ntemplate: t.svg\nback: none\n{card}{CARDS}",
            "art.png": solid("teal", (900, 900)),
        }
        self.deck, self.path = write(folder, files) / "deck.yaml", folder / "t.svg"
        self.path.write_bytes(template if isinstance(template, bytes) else template.encode())
        self.editor = Editor(self.deck)
        self.card = next(iter(self.editor.deck().identities.values()))

    @property
    def text(self):
        return TemplateText(self.path, self.path.read_bytes())

    def key(self, start):
        markup = self.text.markup
        return next(key for tag, key in markup.keys.items() if markup.text.startswith(start, tag.start))

    def do(self, change, part=None, **more):
        asked = {"do": "design", "card": self.card, "side": "front", "file": self.path.name}
        return perform(self.editor, asked | {"change": change, "part": part} | more)["part"]

    def add(self, what, **more):
        return self.do("add", what=what, at=[90, 126], point=1, room=[9, 9, 162, 234], **more)

    def start(self, name, side="front"):
        asked = {"do": "start-design", "cards": [self.card], "side": side, "scope": "deck", "starter": name}
        self.path = self.deck.with_name(*perform(self.editor, asked)["written"])


def random_change(pick, keys):
    box = [pick(range(100)) for _ in range(4)]
    field = {
        "field": pick(["color", "tint"]),
        "otherwise": pick(["navy", "#123456"]),
        "tone": pick(["", "pale"]),
    }
    paint = pick([None, "red", field, {"way": pick(["down", "round"]), "colors": ["red", field]}])
    values = [{WORDS: pick(TRICKY)}, {"fill": paint}, {"background": paint}, {"border-color": field}]
    condition = {"how": pick(["has", "lacks", "is"]), "field": "cost", "value": pick(["2", *TRICKY])}
    loop = pick([{"how": "times", "field": "cost"}, {"how": "each", "field": "text"}])
    new = {"at": box[:2], "point": 1, "room": [9, 9, 162, 234]}
    return pick(
        [
            *({"change": "set", "values": it} for it in [*values, {"id": pick(TRICKY)}]),
            {"change": "place", "was": [0, 0, 50, 50], "box": box, "turn": pick([0, 15])},
            {"change": "move", "into": pick(keys), "before": pick([None, None, pick(keys)]), "box": box},
            {"change": "add", "what": pick(list(parts.NEW_PARTS)), **new},
            {"change": "add", "what": "list", "field": pick(["text", "moves"]), **new},
            {"change": "if", "rule": pick([None, condition])},
            {"change": "for", "rule": pick([None, loop])},
            {"change": "duplicate"},
            {"change": "remove"},
        ]
    )


@pytest.mark.parametrize("seed", range(6 * int(os.environ.get("CARDGEN_FUZZ", "1"))))
def test_any_run_of_changes_leaves_a_sound_template_and_can_be_undone(tmp_path, seed):
    pick = random.Random(seed).choice
    starter = (bundled.STARTERS / "classic.svg").read_bytes()
    first = [BY_HAND.encode(), b"\xef\xbb\xbf" + BY_HAND.replace("\n", "\r\n").encode(), starter][seed % 3]
    designer, made = Designer(tmp_path, first), 0
    for _ in range(40):
        text = designer.text
        tag, asked = pick(text.markup.tags), random_change(pick, list(text.markup.keys.values()))
        try:
            designer.do(change := asked.pop("change"), text.markup.keys[tag], **asked)
        except DeckError:
            assert designer.path.read_bytes() == text.data
            continue
        made += designer.path.read_bytes() != text.data
        now = designer.text.markup
        etree.fromstring(now.masked[now.root.start : now.root.end].replace("\0", ""))
        if change in ("set", "place", "if", "duplicate", "add"):
            own = range(tag.line - 1, text.markup.text.count("\n", 0, tag.end) + 1)
            others = [
                it for at, it in enumerate(text.markup.text.split("\n")) if at not in own or change == "add"
            ]
            left = iter(now.text.split("\n"))
            assert all(
                it in left for it in others if not re.search(r'id="fade|# Fields|{%-? (end)?(if|for)', it)
            )
    last = designer.path.read_bytes()
    assert made > 10
    assert last.count(b"Kept") == first.count(b"Kept")
    assert last.count(b"\r\n") == (last.count(b"\n") if seed % 3 == 1 else 0)
    assert [
        it for it in told(proof_of(designer.deck).diagnostics) if re.search("template-|bad-svg", it)
    ] == []
    for _ in range(made):
        designer.editor.undo(None)
    assert designer.path.read_bytes() == first


def test_a_value_is_changed_where_it_stands(tmp_path):
    designer = Designer(tmp_path)
    key = designer.do("set", designer.key("<rect"), values={"fill": "gold"})
    designer.do("place", key, was=[-36, -36, 252, 324], box=[-30, -36, 252, 324])
    assert designer.path.read_text("utf-8") == BY_HAND.replace("#fed", "gold").replace("x='-36'", "x='-30'")


def test_what_is_computed_is_refused_with_its_line(tmp_path):
    designer = Designer(tmp_path)
    with pytest.raises(DeckError) as refused:
        designer.do("set", designer.key("<text font-size"), values={"font-size": "9"})
    assert told(refused.value.diagnostics)[0].startswith(
        "t.svg:9: error[cannot-edit]: this part's `font-size`"
    )


def test_a_part_that_was_changed_elsewhere_is_not_overwritten(tmp_path):
    designer = Designer(tmp_path)
    rect, column = designer.key("<rect"), designer.key("<column")
    designer.path.write_bytes(theirs := BY_HAND.replace("#fed", "pink").encode())
    with pytest.raises(DeckError, match="changed"):
        designer.do("set", rect, values={"fill": "gold"})
    designer.do("set", column, values={"gap": "5"})
    assert designer.path.read_bytes() == theirs.replace(b'gap="3"', b'gap="5"')


def test_typed_words_print_as_they_were_typed(tmp_path):
    designer = Designer(tmp_path)
    designer.add("text", values={WORDS: "{{ 7 + 7 }} <b> {% & {{ title }}", "font-size": "6.5"})
    assert "{{ 7 + 7 }} <b> {% & Moth" in pdf_text(face_pdf(proof_of(designer.deck)))


STARTERS = sorted(it.stem for it in bundled.STARTERS.glob("*.svg") if it.stem != "blank")


@pytest.mark.parametrize("name", STARTERS)
def test_a_starter_is_short_wholly_editable_and_passes_the_preflight(tmp_path, name):
    size = (
        "{shape: circle, size: 3in}" if name == "medal" else ["{size: poker}", "{size: tarot}"][len(name) % 2]
    )
    designer = Designer(tmp_path, card=f"card: {size}\nignore: [unused-field]\n")
    is_back = name in ("emblem", "banner")
    if is_back:
        designer.start("minimal")
    designer.start(name, "back" if is_back else "front")
    text = designer.text
    assert text.data.count(b"\n") < 50
    found = [text.value(tag, key) for tag in text.markup.tags for key in tag.properties if key != "border"]
    found += [text.value(tag, WORDS) for tag in text.markup.tags if tag.name == "text"]
    found += [text.rule(tag, word) for tag in text.markup.tags for word in ("if", "for")]
    assert [it for it in found if isinstance(it, dict) and "line" in it] == []
    assert [it for it in told(proof_of(designer.deck).diagnostics) if "note[" not in it] == []


@pytest.mark.parametrize(("more", "label"), [("", "Spell"), (", type: Instant", "Instant")])
def test_a_starter_shows_the_kind_where_no_card_has_a_type(tmp_path, more, label):
    deck = write(tmp_path, {"deck.yaml": f"kinds: {{spell: {{title: Zap{more}}}, land: {{title: Bog}}}}"})
    editor = Editor(deck / "deck.yaml")
    perform(editor, {"do": "start-design", "cards": ["spell-zap"], "side": "front", "scope": "deck", "starter": "classic"})  # fmt: skip
    assert pdf_text(face_pdf(proof_of(deck))).split() == ["Zap", label]
    assert len({card.fields["color"] for card in editor.deck().cards}) == 2


def test_a_field_with_words_added_stays_off_the_cards_that_lack_it(tmp_path):
    designer = Designer(tmp_path)
    designer.do("set", designer.add("number", field="points"), values={WORDS: "{{ points }} VP"})
    assert "VP" in designer.path.read_text("utf-8") and "VP" not in pdf_text(
        face_pdf(proof_of(designer.deck))
    )


def test_a_copy_drops_an_id_whatever_it_holds(tmp_path):
    part = """<text id="hero's name" x="9" y="20">My id="a"</text>"""
    designer = Designer(
        tmp_path, f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 180 252">\n{part}\n</svg>'
    )
    designer.do("duplicate", designer.key("<text"))
    assert designer.text.markup.text.splitlines()[1:3] == [part, '<text x="9" y="20">My id="a"</text>']


def test_a_turned_inner_svg_is_turned_once(tmp_path):
    shape = '<svg x="40" y="76" width="100" height="100" transform="rotate(45 90 126)"><path d="M0 0H100V100H0Z"/></svg>'
    image = face_image(one_card(tmp_path, shape), zoom=1)
    assert near(image.getpixel((90, 62)), (0, 0, 0)) and near(image.getpixel((44, 80)), (255, 255, 255))


def test_a_part_does_not_change_its_branch(tmp_path):
    designer = Designer(tmp_path)
    column, title, line = map(designer.key, ("<column", "<text font-size", "<row"))
    for part, before in ((title, line), (line, title), (designer.key("<text>"), line)):
        with pytest.raises(DeckError, match="on other cards"):
            designer.do("move", part, into=column, before=before)
    designer.do("move", title, into=column)
    assert designer.path.read_text("utf-8").index("{{ title }}") > BY_HAND.index("<text>")


def test_typing_goes_on_after_a_save_elsewhere(tmp_path):
    designer = Designer(tmp_path)
    asked = {"do": "design", "change": "set", "card": designer.card, "side": "front", "file": "t.svg"}
    answer = {"part": designer.key("<text font-size"), "began": None}
    for words in ("a", "ab", "abc", "abcd"):
        answer = perform(designer.editor, asked | answer | {"typing": "one", "values": {WORDS: words}})
        if words == "ab":
            designer.path.write_bytes(designer.path.read_bytes().replace(b"#fed", b"pink"))
    assert designer.path.read_text("utf-8") == BY_HAND.replace("#fed", "pink").replace("{{ title }}", "abcd")


def test_a_repeat_that_is_taken_back_leaves_the_part_as_it_was(tmp_path):
    designer = Designer(tmp_path)
    key = designer.add("badge")
    before = face_image(proof_of(designer.deck))
    designer.do("for", designer.do("for", key, rule={"how": "times", "field": "cost"}), rule=None)
    assert face_image(proof_of(designer.deck)) == before
    assert designer.path.read_text("utf-8").count("<row") == 1


def test_the_field_art_can_be_aimed(tmp_path):
    designer = Designer(tmp_path)
    designer.add("picture", field="art")
    assert 'focus="{{ art_focus }}" zoom="{{ art_zoom }}"' in designer.path.read_text("utf-8")
