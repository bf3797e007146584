"""Whatever a PDF, a photo, a catalogue, a layout or an upload holds, it gives cards or a message."""

import re
import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

import cardgen
from cardgen.editing import uploads
from cardgen.editing.starting import Starter
from cardgen.jobs.decks import open_deck
from cardgen.jobs.translate import update_catalogue
from tests.fuzzing import damaged, fuzz, strung
from tests.loader.pdf import making
from tests.render.test_heic import PHOTO
from tests.support import encoded, one_card, solid, write

CATALOGUE = r"""msgid ""
msgstr "Plural-Forms: nplurals=2; plural=n != 1;\n"

#, fuzzy
#| msgid "Own"
msgctxt "title"
msgid "Owl"
msgstr "Eule"

msgctxt "text"
msgid "Pay $cost {coin}."
msgstr ""
"Zahle $cost {coin}."

msgctxt "cardgen"
msgid "{count} card"
msgid_plural "{count} cards"
msgstr[0] "{count} Karte"
msgstr[1] "{count} Karten"

#~ msgid "Bat"
#~ msgstr "Maus"
"""
TEXT = '<svg viewBox="0 0 180 252"><text x="20" y="20" width="140" height="200">{{ text }}</text></svg>'
DRAWN = {"t.svg": TEXT, "a.png": solid("red", (9, 9))}
HEAD = "template: t.svg\nback: none\n"
BASE = """\
card: {size: 63x88mm, bleed: 2mm}
colors: {red: "#d55e00"}
icons: {dot: a.png}
keywords: {Guard: Blocks.}
fonts: {substitute: {Arial: text}}
lists: {hues: [red]}
ignore: [low-contrast]
kinds: {beast: {text: Guard, card: {size: poker}, cards: [{}]}}
"""
OF_A_BOX = {
    **dict.fromkeys(("width", "height", "min-width", "max-height"), ("0", "40", "50%", "1e9", "-1", "auto")),
    **dict.fromkeys(("padding", "margin", "gap", "radius"), ("0", "3 6", "-9", "1 2 3 4 5", "900", "1em")),
    **{"grow": ("0", "1", "1e9", ".01"), "wrap": ("true", "x"), "border": ("1 red", "99", "a b c")},
    **{"align": ("center", "end", "x"), "justify": ("space-between", "end"), "direction": ("rtl",)},
    **{"avoid": ("#a", "#b"), "id": ("a",), "overflow": ("hidden",), "transform": ("scale(0)", "rotate(9)")},
    **{"font-size": ("0", "7", "300"), "hyphens": ("auto",), "focus": ("top", "9"), "zoom": ("2", "0")},
}
ATTRIBUTES = st.lists(
    st.sampled_from([(name, value) for name, values in OF_A_BOX.items() for value in values]), max_size=4
).map(lambda pairs: "".join(f' {name}="{value}"' for name, value in dict(pairs).items()))
LEAVES = ("<text{}>A few words</text>", "<text{}/>", '<image href="a.png"{}/>', "<svg{}/>", "<row{}/>")
BOXES = st.recursive(
    st.builds(str.format, st.sampled_from(LEAVES), ATTRIBUTES),
    lambda inner: st.builds(
        "<{0}{1}>{2}</{0}>".format,
        st.sampled_from(["row", "column"]),
        ATTRIBUTES,
        st.lists(inner, max_size=3).map("".join),
    ),
    max_leaves=8,
)


def assert_cards_or_a_message(name, files):
    """Returns the errors, if there are any."""
    with tempfile.TemporaryDirectory() as scratch:
        deck = write(Path(scratch), files) / name
        try:
            assert cardgen.build(deck, Path(scratch, "out")).files
        except cardgen.DeckError as failure:
            assert failure.diagnostics and all(it.place and it.message for it in failure.diagnostics)
            return failure.diagnostics
        return ()


def translated(catalogue):
    deck = HEAD + "languages: [de]\ncards: [{title: Owl, cost: 2, text: 'Pay $cost {coin}.'}]"
    return {"deck.yaml": deck, "languages/de.po": catalogue.encode(errors="replace"), **DRAWN}


def photographed(photo):
    return {"deck.yaml": "back: none\ncards: photos", "photos/a.heic": photo}


def test_the_samples_are_sound_before_they_are_damaged():
    for files in (expansion(BASE, "text: Guard"), translated(CATALOGUE), photographed(PHOTO)):
        assert assert_cards_or_a_message("deck.yaml", files) == ()


@fuzz(4)
@given(st.data())
def test_pdfs(tmp_path, data):
    sound = making.make(
        tmp_path / "a.pdf",
        [[1, 2]],
        making.grid(2, 1),
        data.draw(st.sampled_from([making.titled, making.ornate])),
        marks=making.margin_marks,
        pageCompression=0,
        invariant=1,
    )
    pieces = re.split(rb"(-?[\d.]+)", sound.read_bytes())
    odd = st.sampled_from(
        [b"0", b"-1", b".0001", b"99999", b"2147483647", b"", b"[", b"q Q Q", b"(", b"<<", b"BI"]
    )
    for _ in range(data.draw(st.integers(1, 6))):
        pieces[data.draw(st.sampled_from(range(1, len(pieces), 2)))] = data.draw(odd)
    assert_cards_or_a_message("a.pdf", {"a.pdf": b"".join(pieces)})


@fuzz(20)
@given(st.dictionaries(st.integers(8, len(PHOTO) - 1), st.sampled_from(b"\0\1\x7f\xff"), max_size=4))
def test_heic_photos(changes):
    photo = bytes(changes.get(at, byte) for at, byte in enumerate(PHOTO))
    assert_cards_or_a_message("deck.yaml", photographed(photo))


@fuzz(20)
@given(damaged(CATALOGUE))
def test_catalogues(tmp_path, text):
    write(tmp_path, translated(text))
    assert all(it.place for it in cardgen.check(tmp_path).diagnostics)
    with suppress(cardgen.DeckError):
        cardgen.build(tmp_path, tmp_path / "out", lang="de")
        update_catalogue(open_deck(tmp_path), "de")


@fuzz(40)
@given(ATTRIBUTES, st.lists(BOXES, min_size=1, max_size=3).map("".join))
def test_rows_and_columns(tmp_path, attributes, parts):
    body = f'<circle id="b" cx="60" cy="40" r="30"/><column{attributes}>{parts}</column>'
    assert all(it.place for it in one_card(tmp_path, body, files={"a.png": DRAWN["a.png"]}).diagnostics)


WORDS = ("Guard", "Poison", " ", " ", "$n", "${m}", "2", "{coin}", "*", "(", ".", ",", "\\", "\n", "é", "火")


@fuzz(20)
@given(st.lists(st.tuples(strung(*WORDS), strung(*WORDS)), min_size=1, max_size=3), strung(*WORDS))
def test_keywords(pairs, text):
    table = "".join(f'"{keyword}","{reminder}"\n' for keyword, reminder in pairs)
    cards = f'text\n"{text} {pairs[0][0].replace("$n", "2")}"'
    files = {"deck.yaml": HEAD + "keywords: k.csv\ncards: c.csv", "k.csv": table, "c.csv": cards}
    assert_cards_or_a_message("deck.yaml", files | DRAWN)


def expansion(base, card):
    own = f"extends: base/deck.yaml\ncard: poker\nkinds: {{beast: {{cards: [{{{card}}}]}}}}"
    based = {"deck.yaml": (HEAD + base).encode(errors="replace"), **DRAWN}
    return {"deck.yaml": own, **{f"base/{name}": content for name, content in based.items()}}


@st.composite
def reshaped(draw):
    """The base, with a value of another shape under one of its keys."""
    values = (
        "a",
        "[]",
        "{}",
        "[[a]]",
        "{a: {b: []}}",
        "{file: .}",
        "1",
        "../deck.yaml",
        "deck.yaml",
        "a.png",
    )
    lines = dict(line.split(": ", 1) for line in BASE.splitlines())
    lines[draw(st.sampled_from([*lines, "extends", "columns", "print"]))] = draw(st.sampled_from(values))
    return "".join(f"{key}: {value}\n" for key, value in lines.items())


@fuzz(20)
@given(damaged(BASE) | reshaped(), st.sampled_from(["", "text: Guard", "card: {shape: hexagon}"]))
def test_extends(base, card):
    assert_cards_or_a_message("deck.yaml", expansion(base, card))


NAMES = strung("a", "/", "/", "..", "\\", ".", " ", "CON", "é", "\0", "\ud800", ":", "x" * 200, "back", "$a")
CONTENTS = st.sampled_from(
    [
        (".png", encoded(DRAWN["a.png"], "PNG")),
        (".png", b""),
        (".csv", b"title\nOwl"),
        (".svg", b"<"),
        ("", b""),
    ]
)


@fuzz(30)
@given(st.lists(st.tuples(NAMES, CONTENTS), max_size=4))
def test_uploads_stay_in_their_folder(files):
    with tempfile.TemporaryDirectory() as name:
        scratch, here = Path(name, "inner", "scratch").resolve(), Path(name, "inner", "here").resolve()
        here.mkdir(parents=True)
        with suppress(cardgen.DeckError):
            source = uploads.save([(stem + suffix, data) for stem, (suffix, data) in files], scratch)
            assert Starter(here).from_files(source, {}).is_file()
        written = [path.resolve() for path in Path(name).rglob("*") if path.is_file()]
        assert all(path.is_relative_to(scratch) or path.is_relative_to(here) for path in written)
