"""`translate` and the editor keep every translation and comment, each on its own card."""

import random
from itertools import product
from pathlib import Path

import pytest

import cardgen
from cardgen import limits
from cardgen.i18n.po_format import parse
from cardgen.i18n.rewording import earlier_wordings
from cardgen.jobs import translate
from cardgen.model.language import Phrase
from tests.support import run, write

COLORS = ("red", "green", "blue", "black", "white", "gold")
#: Sets of texts, each with a word and what it is renamed to.
RENAMES = {
    "a number tells them apart": ([f"Deal {n} damage to a rival." for n in range(400)], "damage", "harm"),
    "short": ([f"Goblin {n}" for n in range(400)], "Goblin", "Dark Elf"),
    "only the order tells them apart": (
        ["Pay mana: {} beats {}, then {} beats {}.".format(*it) for it in product(COLORS, repeat=4)],
        "mana",
        "energy",
    ),
    "to a word that is in use": (
        [f"Turn {a} mana into {b} energy or {c} mana." for a, b, c in product(COLORS, repeat=3)],
        "mana",
        "energy",
    ),
    "a word is added": ([f"Deal {n} damage." for n in range(400)], "damage", "fire damage"),
    "no spaces": (
        [f"敵に{a}と{b}の損害を与える。" for a, b in product("火水風土光闇", repeat=2)],
        "損害",
        "ダメージ",
    ),
}


@pytest.mark.parametrize(("texts", "old", "new"), RENAMES.values(), ids=RENAMES)
def test_a_renamed_word_leaves_each_text_with_its_own_past(texts, old, new):
    wanted = {Phrase("text", it.replace(old, new)): Phrase("text", it) for it in texts}
    now = random.Random(1).sample(list(wanted), len(wanted))
    assert earlier_wordings(now, list(wanted.values())) == wanted


def test_texts_that_are_as_alike_go_by_their_card():
    def phrases(*cards):
        return [it for title, text in cards for it in (Phrase("title", title), Phrase("text", text))]

    before = phrases(("Mine", "Gain one gold."), ("Mill", "Gain one wood."), ("Well", "Drink."))
    now = phrases(("Mill", "Gain one plank."), ("Mine", "Gain one coin."), ("Well", "Shuffle your hand."))
    found = {new.text: old.text for new, old in earlier_wordings(now, before).items()}
    assert found == {"Gain one plank.": "Gain one wood.", "Gain one coin.": "Gain one gold."}


def entries(folder):
    return parse((folder / "languages/de.po").read_bytes(), Path("de.po")).entries


def update(folder, texts, catalogue=None):
    files = {"deck.yaml": "name: N\nlanguages: [de]\nback: none\ncards: c.csv"}
    files["c.csv"] = "title,text\n" + "".join(f"{at},{text}\n" for at, text in enumerate(texts))
    result = run("translate", write(folder, files | ({"languages/de.po": catalogue} if catalogue else {})))
    assert result.exit_code == 0, result.stderr
    return {it.text: it for it in entries(folder) if it.context == "text" and not it.is_obsolete}


def test_400_translations_last_through_several_renames(tmp_path):
    def texts(word):
        return [f"Deal {n} {word} to a rival." for n in range(400)]

    start = (
        f'#n{n}\nmsgctxt "text"\nmsgid "{it}"\nmsgstr "de {n}"\n' for n, it in enumerate(texts("damage"))
    )
    catalogue = "".join(start)
    for word in ("harm", "wounds", "damage"):
        now, catalogue = update(tmp_path, texts(word), catalogue), None
        found = [(now[it].forms, now[it].comments, now[it].is_fuzzy) for it in texts(word)]
        assert found == [([f"de {n}"], [f"#n{n}"], word != "damage") for n in range(400)]
        assert len(entries(tmp_path)) <= 801


def test_the_latest_correction_is_the_one_that_is_carried_on(tmp_path):
    update(tmp_path, ["Deal 2 fire harm."], 'msgctxt "text"\nmsgid "Deal 2 damage."\nmsgstr "Alt"\n')
    text = (tmp_path / "languages/de.po").read_text().replace("#, fuzzy\n", "").replace("Alt", "Neu", 1)
    [entry] = update(tmp_path, ["Deal 2 wounds."], text).values()
    assert (entry.forms, entry.previous) == (["Neu"], ['#| msgid "Deal 2 fire harm."'])


ODD = """\
#head
msgid ""
msgstr "Content-Type: text/plain; charset=ISO-8859-2\\nX-Mine: ż\\n"

#only a comment
#.a tool's note
msgctxt "text"
msgid "Draw a card."
msgstr ""

msgctxt "text"
msgid "Pass."
msgstr "Śnieg"

#twice
#~ msgctxt "text"
#~ msgid "Pass."
#~ msgstr "Stary"

msgctxt "text"
msgid " Pass."
msgstr "Spacja \\261"

msgid "Cat"
msgid_plural "Cats"
msgstr[0] "Kot"
msgstr[1] "Koty"
#~ not an entry
#tail
"""
KEPT = (
    "#head",
    "X-Mine: ż",
    "#only a comment",
    "#.a tool's note",
    "#twice",
    "Stary",
    "Spacja ą",
    "Koty",
    "#tail",
)


def test_translate_keeps_all_of_an_odd_catalogue(tmp_path):
    now = update(tmp_path, ["Draw a tile.", "Pass."], ODD.replace("\n", "\r\n").encode("iso-8859-2"))
    assert (now["Pass."].forms, now["Draw a tile."].comments[0]) == (["Śnieg"], "#only a comment")
    for texts in (["Pass."], ["Win."], ["Pass.", "Cat"]):
        update(tmp_path, texts)
        data = (tmp_path / "languages/de.po").read_bytes()
        assert [it for it in (*KEPT, "Śnieg", "not an entry", "UTF-8") if it not in data.decode()] == []
        assert data.count(b"\n") == data.count(b"\r\n")
        update(tmp_path, texts)
        assert (tmp_path / "languages/de.po").read_bytes() == data


@pytest.mark.parametrize("encoding", ["iso-8859-2", "utf-8", "utf-16"])
def test_the_editor_keeps_all_of_an_odd_catalogue(tmp_path, encoding):
    update(tmp_path, ["Pass."])
    data = (ODD if encoding == "iso-8859-2" else ODD.replace("\\261", "ą")).encode(encoding)
    for text in ("Pass.", "Draw a card.", "New"):
        data = translate.with_translation(cardgen.load(tmp_path, lang="de"), data, Phrase("text", text), "猫")
    assert [it for it in (*KEPT, "charset=UTF-8") if it not in data.decode()] == []
    assert [it.forms[0] for it in parse(data, Path("de.po")).entries].count("猫") == 3


def test_a_catalogue_is_not_made_too_large_to_open(tmp_path, monkeypatch):
    update(tmp_path, ["Pass."])
    before = (tmp_path / "languages/de.po").read_bytes()
    monkeypatch.setattr(limits, "TEXT_FILE_BYTES", len(before))
    write(tmp_path, {"c.csv": "title,text\n0,Pass.\n1,Win."})
    assert "error[limit]" in run("translate", tmp_path).stderr
    assert (tmp_path / "languages/de.po").read_bytes() == before
