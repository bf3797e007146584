"""A deck in other languages: what is offered for translation, what is printed, and what is told."""

import json
import shutil
import subprocess

import polib
import pytest

import cardgen
from cardgen.jobs import translate
from cardgen.jobs.printed_words import printed_phrases
from cardgen.model.language import Phrase
from cardgen.text.unicode import lower, upper
from tests.manual import fences
from tests.support import face_pdf, front, one_card, pdf_text, proof_of, run, template, write

DECK = """
    name: Spells
    languages: [de]
    back: none
    keywords: {Poison $n: Lose $n life.}
    lists:
      schools: [{name: Fire, color: red, sign: flame}]
    kinds:
      spell:
        for_each: {school: schools}
        title: $school.name Bolt
        text: "Gain a {$school.sign} and a {coin}.\\nPoison 2"
        color: $school.color
        stats: {Attack: 3, Range: far}
        flavor: It hits for $stats.Attack.
    rules:
      One bolt: {cards: {title: Fire Bolt}, exactly: 1}
"""
GERMAN = {
    "Spells": "Sprüche",
    "spell": "Zauber",
    "Fire": "Feuer",
    "$school.name Bolt": "${school.name}blitz",
    "Gain a {$school.sign} and a {coin}.\nPoison 2": "Nimm {$school.sign} und {coin}.\nGift 2",
    "Attack": "Angriff",
    "Range": "Weite",
    "far": "fern",
    "It hits for $stats.Attack.": "Trifft mit $stats.Attack.",
    "Poison $n": "Gift $n",
    "Lose $n life.": "Verliere $n Leben.",
}


def translated_deck(folder, files, words, language="de"):
    """Write the files, run `translate`, and fill in the catalogue, which must offer exactly these words."""
    assert run("translate", write(folder, files), language).exit_code == 0
    catalogue = polib.pofile(folder / f"languages/{language}.po")
    own = [entry for entry in catalogue if entry.msgctxt != "cardgen"]
    assert {entry.msgid for entry in own} == set(words)
    for entry in own:
        entry.msgstr = words[entry.msgid]
    catalogue.save()
    return folder


@pytest.fixture
def spells(tmp_path):
    return translated_deck(tmp_path / "spells", {"deck.yaml": DECK}, GERMAN)


def printed(folder, language="de"):
    proof = proof_of(cardgen.load(folder, lang=language))
    assert [it for it in proof.diagnostics if it.severity != "note"] == []
    return " ".join(pdf_text(face_pdf(proof)).split())


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def line_of(file, text):
    return next(at for at, line in enumerate(file.read_text(encoding="utf-8").split("\n"), 1) if text in line)


def test_all_that_a_card_prints_is_translated_and_its_id_and_rules_stay(spells):
    text = printed(spells)
    for word in ("Feuerblitz", "ZAUBER", "Gift 2 (Verliere 2 Leben.)", "Angriff", "fern", "Trifft mit 3."):
        assert word in text
    assert cardgen.load(spells, lang="de").cards[0].id == cardgen.load(spells).cards[0].id
    report = cardgen.check(spells, strict=True)
    assert report.ok and report.rules[0].passed and not report.diagnostics


def test_a_template_prints_translations_and_compares_what_was_written(tmp_path):
    body = """
        {% set key = type | lower ~ "!" %}
        <rect width="9" height="9" fill="{{ hue }}"/><image width="9" height="9" href="{{ '{' ~ type | lower ~ '}' }}"/>
        <g font-size="9"><text x="20" y="30">Costs {{ cost }}
           gold &amp; more</text>
        <text x="20" y="50">{{ type | upper }} {{ hue }} {{ note | default("Nothing") }}</text>
        <text x="20" y="70">{{ 1 if type == "Sword" }}{{ 2 if key == "sword!" }}{{ 3 if type in "Sword Axe" }}
          {{- {"Sword": 4}[type] }}{{ 5 if type.startswith("Sw") }}{{ 6 if mode == "secret" }}{{ 7 if type[0] == "S" }}
          {{- 8 if card.kind == "item" }}{{ 9 if "wor" in type }}</text></g>"""
    deck = "name: N\nlanguages: [de]\ntemplate: t.svg\nback: none\ncards: [{kind: item, type: Sword, hue: red, cost: 2, mode: secret}]"
    words = {"N": "N", "item": "Ding", "Sword": "Klinge", "red": "rot", "Nothing": "Nichts"}
    words["Costs {{ cost }} gold & more"] = "{{cost}} Gold <b> {{ 7*7 }} {% x"
    folder = translated_deck(tmp_path, {"deck.yaml": deck, "t.svg": template(body)}, words)
    assert printed(folder) == "2 Gold <b> {{ 7*7 }} {% x KLINGE rot Nichts 123456789"


def test_a_flowed_text_from_inkscape_is_one_phrase(tmp_path):
    body = """<text x="20" y="30" style="font-size:10px;inline-size:140;white-space:pre"><tspan
       x="20" y="30">Draw two </tspan><tspan x="20" y="44">cards.</tspan></text><title>Layer one</title>"""
    deck = "name: N\nlanguages: [de]\ntemplate: t.svg\nback: none\ncards: [{}]"
    words = {"N": "N", "Draw two cards.": "Ziehe zwei Karten."}
    folder = translated_deck(tmp_path, {"deck.yaml": deck, "t.svg": template(body + "{# #}")}, words)
    assert printed(folder) == "Ziehe zwei Karten."


def test_a_text_that_a_template_cuts_up_may_be_put_in_another_order(tmp_path):
    deck = 'name: N\nlanguages: [de]\ncards: [{template: aid, text: "{coin} Pay\\n{gem} Win"}]'
    words = {"N": "N", "{coin} Pay\n{gem} Win": "Zahle {coin}\n{gem} Siege"}
    text = printed(translated_deck(tmp_path, {"deck.yaml": deck}, words))
    assert "Zahle" in text and "Siege" in text


def test_columns_win_over_the_catalogue_and_an_empty_cell_does_not(tmp_path):
    table = "title,text,title_de,text_de\nSpark,Gain a {coin}.,Funke,\nAsh,Gain a {gem}.,Asche,Nimm eins.\n"
    files = {"deck.yaml": "name: N\nlanguages: [de]\ncards: c.csv", "c.csv": table}
    folder = translated_deck(tmp_path, files, {"N": "N", "Gain a {coin}.": "Nimm {coin}."})
    assert cardgen.load(folder).cards[0].fields == {"title": "Spark", "text": "Gain a {coin}."}
    assert cardgen.load(folder, lang="de").cards[0].fields == {"title": "Funke", "text": "Nimm {coin}."}
    [problem] = cardgen.check(folder).diagnostics
    assert (problem.code, problem.place.file.name, problem.place.line) == ("bad-translation", "c.csv", 3)
    [card, _] = json.loads(run("list", folder, "--lang", "all", "--format", "json").stdout)
    assert (card["fields"]["title"], card["fields"]["title_de"]) == ("Spark", "Funke")


def test_a_field_that_ends_like_an_unlisted_language_is_an_ordinary_field(tmp_path):
    deck = cardgen.load(
        write(tmp_path, {"deck.yaml": "languages: [no]\ncards: [{title: A, title_de: B, set_no: 3}]"})
    )
    assert list(deck.cards[0].fields) == ["title", "title_de", "set_no"]


def test_the_rulebook_is_translated_by_paragraph(tmp_path):
    rules = "# Rules\n\nTake a\n{coin}.\n\n{{ components }}\n\n| Roll |\n|---|\n| Win |\n| 6 |\n\n- Pass\n"
    words = {"N": "N", "A": "A", "Rules": "Regeln", "Take a {coin}.": "**Nimm** {coin}.", "Roll": "Wurf"}
    files = {"deck.yaml": "name: N\nlanguages: [de]\nrulebook: r.md\ncards: [{title: A}]", "r.md": rules}
    folder = translated_deck(tmp_path / "n", files, words | {"Win": "Sieg", "Pass": "Passe"})
    text = pdf_text(cardgen.build(folder, tmp_path, lang="de", strict=True).files[1])
    assert all(word in text for word in ("Regeln", "Nimm", "Wurf", "Sieg", "Passe", "Insgesamt 1 Karte"))
    edit(file := folder / "languages/de.po", "**Nimm** {coin}", "Nimm {münze}")
    problems = {(it.code, it.place.file, it.place.line) for it in cardgen.check(folder).diagnostics}
    assert problems == {(code, file, line_of(file, "münze")) for code in ("unknown-icon", "bad-translation")}


@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        ("und {coin}", "und eins", "bad-translation", "has lost `{coin}`"),
        ("${school.name}blitz", "Blitz", "bad-translation", "has lost `$school.name`"),
        ("${school.name}blitz", "$school.name" + " sehr lang" * 60, "text-overflow", "in `de`"),
        ('"Feuer"', '"Feuer', "bad-catalogue", "cannot be read"),
    ],
)
def test_a_fault_is_told_at_its_line_of_the_catalogue(spells, old, new, code, words):
    file = spells / "languages/de.po"
    lines = file.read_text(encoding="utf-8").split("\n")[: line_of(file, old)]
    line = max(at for at, text in enumerate(lines, 1) if text.startswith("msgstr"))
    edit(file, old, new)
    [problem] = cardgen.check(spells).diagnostics
    assert (problem.code, problem.language, problem.place.file, problem.place.line) == (
        code,
        "de",
        file,
        line,
    )
    assert words in problem.summary


def test_a_catalogue_survives_an_edit_of_the_deck(spells):
    file, deck = spells / "languages/de.po", spells / "deck.yaml"
    edit(file, "#: deck.yaml:14\n", "# Asked the designer.\n")
    edit(deck, "It hits for", "It always hits for")
    edit(deck, ", Range: far", ", Luck: 1")
    assert sorted(it.message for it in cardgen.check(spells).diagnostics) == [
        "`Luck` has no translation",
        "the translation of `It always hits for $stats.Attack.` is out of date",
    ]
    assert "8 translated, 1 out of date, 1 missing" in run("translate", spells).stdout
    catalogue = polib.pofile(file)
    [changed] = catalogue.fuzzy_entries()
    assert (changed.previous_msgid, changed.tcomment) == ("It hits for $stats.Attack.", "Asked the designer.")
    assert {entry.msgstr for entry in catalogue} >= set(GERMAN.values())
    assert cardgen.load(spells, lang="de").cards[0].fields["flavor"] == "It always hits for 3."
    if shutil.which("msgfmt"):
        subprocess.run(["msgfmt", "--check", "-o", spells / "de.mo", file], check=True, capture_output=True)
    before = file.read_bytes()
    run("translate", spells)
    assert file.read_bytes() == before
    write(spells, {"deck.yaml": DECK})
    assert "11 translated, 0 out of date, 0 missing" in run("translate", spells).stdout


def test_it_reads_what_translators_tools_save(tmp_path):
    saved = (
        '\ufeff# Anna, 2026.\nmsgid ""\nmsgstr ""\n"Language: pt_BR\\n"\n"X-Generator: Poedit 3.4\\n"\n\n'
        '#. note\n#: a.yaml:1\n#, max-length:20\nmsgctxt "title"\nmsgid ""\n"Sp"\n"ark"\nmsgstr ""\n"Fa"\n"ísca \\"1\\""\n'
        'msgid "N"\nmsgstr "Nome"\n\n#, fuzzy\n#~| msgid "Older"\n#~ msgid "Old"\n#~ msgstr "Velho"'
    )
    files = {"deck.yaml": "name: N\nlanguages: [pt-BR]\ncards: [{title: Spark}]"}
    write(tmp_path, files | {"languages/pt_BR.po": saved.replace("\n", "\r\n").encode()})
    deck = cardgen.load(tmp_path, lang="pt_br")
    assert (deck.name, deck.cards[0].title, deck.cards[0].places["title"].line) == ("Nome", 'Faísca "1"', 14)
    assert "2 translated" in run("translate", tmp_path).stdout
    catalogue = polib.pofile(tmp_path / "languages/pt_BR.po")
    assert catalogue.find("{count} card in all").msgctxt == "cardgen"
    assert catalogue.find("Spark").flags == ["max-length:20"]


def test_a_broken_catalogue_is_not_overwritten(spells):
    (file := spells / "languages/de.po").write_text(broken := 'msgid "A"\nmsgid "B"\nmsgstr "C"\n')
    assert "de.po:1: error[bad-catalogue]" in run("translate", spells).stderr
    assert file.read_text() == broken


def test_languages_are_built_side_by_side_and_patched_apart(spells, tmp_path):
    out = tmp_path / "out/spells"
    assert run("build", spells, "--lang", "all", "-o", out.parent).exit_code == 0
    assert run("export", spells, "--to", "pdf", "--lang", "en,de", "-o", out.parent).exit_code == 0
    files = {path.relative_to(out).as_posix() for path in out.rglob("*.pdf")}
    assert files == {"spells-cards.pdf", "spells-de-cards.pdf", "pdf/spells.pdf", "pdf-de/spells-de.pdf"}
    old = shutil.copy(out / "spells-de-cards.pdf", tmp_path / "old.pdf")
    assert cardgen.build(spells, out.parent, lang="de", since=old).cards == 0
    edit(spells / "languages/de.po", "Zauber", "Spruch")
    assert cardgen.build(spells, out.parent, lang="de", since=old).files[0].name == "spells-de-patch.pdf"
    # The PDF says which language it is in.
    assert cardgen.build(spells, out.parent, since=old).files[0].name == "spells-de-patch.pdf"
    assert "Zauber -> Spruch" in run("diff", old, spells).stdout
    assert cardgen.build(spells, out.parent, since=out / "spells-cards.pdf").cards == 0
    assert run("build", spells, "--lang", "fr", "-o", out.parent).exit_code == 2


def test_an_expansion_keeps_its_own_catalogue_and_takes_that_of_its_base(spells):
    before = (spells / "languages/de.po").read_bytes()
    write(spells, {"winter.yaml": "extends: deck.yaml\ncards: [{title: Ice}]"})
    assert run("translate", spells / "winter.yaml").exit_code == 0
    assert [entry.msgid for entry in polib.pofile(spells / "languages/winter/de.po")] == ["Ice"]
    assert (spells / "languages/de.po").read_bytes() == before
    assert cardgen.load(spells / "winter.yaml", lang="de").name == "Sprüche"


def test_one_translation_is_read_and_set_as_typed(spells):
    deck, file = cardgen.load(spells, lang="de"), spells / "languages/de.po"
    found = translate.field_text(deck, deck.cards[0], "title")
    assert found[:2] == (Phrase("title", "$school.name Bolt"), "${school.name}blitz")
    data = file.read_text(encoding="utf-8").replace("\n", "\r\n").encode()
    changed = translate.with_translation(deck, data, found.phrase, 'Ein "Blitz"')
    assert changed == data.replace(b"${school.name}blitz", b'Ein \\"Blitz\\"')
    for start in (data, data.rstrip(), b""):
        added = translate.with_translation(deck, start, Phrase("text", "New"), "Neu")
        assert added.startswith(start) and polib.pofile(added.decode()).find("New").msgstr == "Neu"


@pytest.mark.parametrize(
    ("language", "text", "capitals"),
    [
        ("tr", "iki ılık", "İKİ ILIK"),
        ("de", "Maß", "MASS"),
        ("el", "Μάιος ή νερό", "ΜΑΪΟΣ Ή ΝΕΡΟ"),
        ("en", "iki ό", "IKI Ό"),
    ],
)
def test_capitals_follow_the_language(tmp_path, language, text, capitals):
    assert upper(text, language) == capitals
    body = '<text x="20" y="40" text-transform="uppercase">{{ title }}</text><text x="20" y="80">{{ title | upper }}</text>'
    proof = one_card(tmp_path, body, f"title: {text}", f"language: {language}")
    assert pdf_text(face_pdf(proof)).split("\n") == [capitals] * 2
    assert lower("İI", "tr") == "iı"


def test_glyphs_follow_the_language(tmp_path):
    """Serbian has a `б` of its own."""

    def glyphs(language):
        proof = one_card(tmp_path / language, '<text x="20" y="40">б</text>', deck=f"language: {language}")
        return [it.id for run in front(proof).slots[0].parts for word in run.words for it in word.glyphs]

    assert glyphs("en") == glyphs("ru") != glyphs("sr")


def test_the_manuals_example_is_clean(tmp_path):
    write(tmp_path, {name: text for _, name, text in fences("languages.md") if name})
    assert "Funke Verursache 2 Schaden" in printed(tmp_path)


def test_the_german_bumbling_bees_has_just_the_decks_words():
    deck = cardgen.load("bumbling-bees", lang="de")
    assert deck.catalogue.entries.keys() == printed_phrases(deck, "de")[0].keys()


def test_an_endless_entry_is_refused(spells):
    edit(spells / "languages/de.po", '"Feuer"', '"Feuer"' + '\n"x"' * 2000)
    [problem] = cardgen.check(spells).diagnostics
    assert (problem.code, problem.place.file.name) == ("limit", "de.po")
