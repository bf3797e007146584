"""The words that cardgen itself prints, in other languages."""

import shutil
import subprocess
import sys

import polib
import pypdf
import pytest

from cardgen import bundled
from cardgen.i18n.catalogues import shipped
from cardgen.impose import impose
from cardgen.impose.instructions import how_to_print
from cardgen.jobs.decks import open_deck
from cardgen.model.deck import PrintSettings
from cardgen.model.geometry import INCH, MM
from cardgen.model.language import PLACEHOLDER
from tests import catalogues
from tests.support import face_pdf, pdf_text, proof_of, run, told, write

DECK = """\
name: Duell
rulebook: rules.md
keywords: {Gift: Autsch.}
cards: [{title: Feuer, text: Gift, count: 10}]
"""
POLISH = """\
msgid ""
msgstr "Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\\n"

msgctxt "cardgen"
msgid "{count} card"
msgid_plural "{count} cards"
msgstr[0] "jedna karta"
msgstr[1] "{count} karty"
msgstr[2] "{count} kart"
"""


def deck_in(folder, language, **own):
    files = {f"languages/{name}.po": text for name, text in own.items()}
    return write(folder / "duel", {"deck.yaml": f"{DECK}language: {language}", "rules.md": "Los!", **files})


def phrases_in(folder, language, **own):
    return open_deck(deck_in(folder, language, **own)).phrases


def entry(english, translated, head='msgctxt "cardgen"'):
    return f'{head}\nmsgid "{english}"\nmsgstr "{translated}"\n\n'


def cards(phrases, *counts):
    return [phrases.ngettext("{count} card", "{count} cards", count) for count in counts]


def words_of(pdf):
    return " ".join(pdf_text(pdf.read_bytes()).split())


def test_the_catalogues_are_up_to_date_with_the_source(tmp_path):
    catalogues.update(copy := shutil.copytree(bundled.LANGUAGES, tmp_path / "copy"))
    for file in copy.iterdir():
        kept, wanted = (
            [str(it) for it in polib.pofile(str(home / file.name))] for home in (bundled.LANGUAGES, copy)
        )
        assert kept == wanted, "Run `python -m tests.catalogues`."


@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_every_phrase_is_translated_with_its_placeholders(language):
    translations = shipped()[language]
    for phrase in polib.pofile(str(bundled.LANGUAGES / "cardgen.pot")):
        forms = translations[phrase.msgid].forms
        assert len(forms) == (2 if phrase.msgid_plural else 1)
        for form in filter(None, [*forms, phrase.msgid_plural]):
            assert sorted(PLACEHOLDER.findall(form)) == sorted(PLACEHOLDER.findall(phrase.msgid))


@pytest.mark.parametrize(
    ("language", "wanted"),
    [
        ("en-GB", "0 cards|1 card|12,000 cards|2.5 x 3.5 in|63.5 x 88 mm"),
        ("de", "0 Karten|1 Karte|12.000 Karten|2,5 × 3,5 Zoll|63,5 × 88 mm"),
        ("de-CH", "0 Karten|1 Karte|12'000 Karten|2.5 × 3.5 Zoll|63.5 × 88 mm"),
        ("FR", "0 carte|1 carte|12 000 cartes|2,5 × 3,5 po|63,5 × 88 mm"),
        ("es_MX", "0 cartas|1 carta|12,000 cartas|2.5 × 3.5 pulg.|63.5 × 88 mm"),
    ],
)
def test_plurals_numbers_and_sizes(tmp_path, language, wanted):
    phrases = phrases_in(tmp_path, language)
    sizes = phrases.size(2.5 * INCH, 3.5 * INCH), phrases.size(63.5 * MM, 88 * MM)
    assert " ".join("|".join([*cards(phrases, 0, 1, 12000), *sizes]).replace("’", "'").split()) == wanted
    assert phrases.problems == ()


def test_a_german_deck_prints_german_and_the_terminal_stays_english(tmp_path):
    deck, out = deck_in(tmp_path, "de"), tmp_path / "out"
    built, boxed = run("build", deck, "-o", out, "--strict"), run("export", deck, "--to", "box", "-o", out)
    assert "Print at actual size" in built.stdout and "inside, for 10 cards." in boxed.stdout
    sheets, rules, box = (next(out.rglob(f"duel-{part}.pdf")) for part in ("cards", "rules", "box"))
    for words in ("Bogen 2 von 2, Rückseite", "über die lange Kante wenden", "4 Zoll"):
        assert words in words_of(sheets)
    for words in ("Schlüsselwörter", "Spielmaterial", "Insgesamt 10 Karten"):
        assert words in words_of(rules)
    assert "Spielmaterial" in str(pypdf.PdfReader(rules).outline)
    for words in ("Inhalt", "Innenmaß 65,5 × 90,9 × 8 mm, für 10 Karten.", "kleben"):
        assert words in words_of(box)
    assert pypdf.PdfReader(box).metadata.title == "Duell: Schachtel"

    again = run("build", deck, "-o", tmp_path / "again", "--since", sheets)
    assert again.exit_code == 0
    write(deck, {"deck.yaml": DECK.replace("10", "11") + "language: de"})
    run("build", deck, "-o", out, "--since", sheets)
    assert "Duell, Nachdruck · Bogen 1 von 1" in words_of(out / "duel/duel-patch.pdf")


@pytest.mark.parametrize(("language", "letters"), [("en", "AJQK"), ("de", "ABDK"), ("fr", "AVDR")])
def test_playing_cards_have_the_letters_of_the_language(tmp_path, language, letters):
    ranks = ", ".join(f"{{rank: {rank}, suit: hearts}}" for rank in ("A", "jack", "Q", "K", "7", "joker"))
    proof = proof_of(
        write(tmp_path, {"deck.yaml": f"language: {language}\ntemplate: playing-card\ncards: [{ranks}]"})
    )
    shown = [
        "".join(pdf_text(face_pdf(proof, proof.faces[card.id, "front"])).split()) for card in proof.deck.cards
    ]
    assert [set(text) for text in shown] == [*map(set, letters + "7"), set("JOKER")]


def test_how_to_print_in_swiss_german(tmp_path):
    deck, settings = open_deck(deck_in(tmp_path, "de-CH")), PrintSettings(backs="last")
    assert list(how_to_print(impose(deck.cards, settings, ""), settings, deck.phrases)) == [
        "In Originalgrösse (100\xa0%) einseitig drucken: zuerst die Seiten 1 bis 2.",
        "Dann die Bogen über die lange Kante wenden und die Seiten 3 bis 4 drucken.",
    ]


def test_an_unknown_language_stays_english_with_a_note(tmp_path):
    result = run("build", deck_in(tmp_path, "pt-BR"), "-o", tmp_path, "--strict")
    assert (result.exit_code, result.stderr.count("note[english-phrases]")) == (0, 1)
    assert "sheet 1 of 2, front" in words_of(tmp_path / "duel/duel-cards.pdf")


def test_a_deck_supplies_a_language_with_its_own_plurals(tmp_path):
    phrases = phrases_in(tmp_path, "pl", pl=POLISH)
    assert cards(phrases, 1, 2, 5, 112, 322) == ["jedna karta", "2 karty", "5 kart", "112 kart", "322 karty"]
    assert (phrases.gettext("glue"), [it.code for it in phrases.problems]) == ("glue", ["english-phrases"])


def test_the_nearest_catalogue_wins_but_not_with_the_decks_own_or_doubtful_entries(tmp_path):
    general = entry("box", "Box") + entry("glue", "Leim") + entry("Keywords", "Falsch", head="")
    general += entry("Components", "Falsch", head='#, fuzzy\nmsgctxt "cardgen"')
    general += entry("Card", "") + '#~ msgctxt "cardgen"\n#~ msgid "In the box"\n#~ msgstr "Drin"\n'
    phrases = phrases_in(tmp_path, "de-AT", de="\ufeff" + general, de_AT=entry("glue", "picken"))
    found = [
        phrases.gettext(text) for text in ("box", "glue", "Keywords", "Components", "Card", "In the box")
    ]
    assert found == ["Box", "picken", "Schlüsselwörter", "Spielmaterial", "Karte", "Drin"]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            entry("page {number}", "S."),
            "de.po:1: warning[bad-phrase]: the translation of `page {number}` lacks `{number}`",
        ),
        (entry("page {number}", "{zahl}"), "has the unknown `{zahl}`"),
        (
            POLISH.rpartition("msgstr[2]")[0],
            "de.po:4: warning[bad-phrase]: the translation of `{count} card` has 2 of its 3",
        ),
        (POLISH.replace("n==1", "n%0"), "error[bad-catalogue]: the `Plural-Forms`"),
        (entry("box", "Box") + "Schachtel", "de.po:5: error[bad-catalogue]"),
        pytest.param(entry("box", "Box") + '"x"\n' * 2000, "error[limit]: this entry is longer", id="long"),
        (
            entry("box", "Büchse für Würfel").encode() + b"# \xff",
            "error[bad-catalogue]: the catalogue is not UTF-8",
        ),
    ],
)
def test_a_faulty_translation_is_told_and_not_used(tmp_path, text, wanted):
    phrases = phrases_in(tmp_path, "de", de=text)
    [line] = told(phrases.problems)
    assert wanted in line
    assert (phrases.gettext("page {number}", number=2), *cards(phrases, 2)) == ("Seite 2", "2 Karten")


def test_an_english_deck_loads_nothing_for_other_languages(tmp_path):
    script = "import sys, cardgen; cardgen.build(*sys.argv[1:]); assert not {'cardgen.i18n.po_format', 'icu4py.messageformat'} & {*sys.modules}"
    done = subprocess.run(
        [sys.executable, "-c", script, deck_in(tmp_path, "en"), tmp_path],
        capture_output=True,
        cwd=catalogues.ROOT,
    )
    assert done.returncode == 0, done.stderr.decode()
