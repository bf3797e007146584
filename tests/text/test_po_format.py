"""Catalogues are read as gettext reads them, and written back whole."""

import gettext
import io
import shutil
import subprocess
from pathlib import Path

import pytest

from cardgen import DeckError
from cardgen.i18n.po_format import parse

WOLF = 'msgid "Wolf"\nmsgstr "Loup"\n'
POLISH, RUSSIAN = "Śnieżny wąż gryzie każdą owcę, która się zbliża.", "Снежный волк кусает каждую овцу."


def header(charset="UTF-8"):
    return f'msgid ""\nmsgstr "Content-Type: text/plain; charset={charset}\\n"\n\n'


def saved(translation, charset, encoding=None):
    return (header(charset) + WOLF.replace("Loup", translation)).encode(encoding or charset)


def in_use(data, name="fr.po"):
    entries = parse(data, Path(name)).entries
    return {it.text: it.forms[0] for it in entries if not it.is_obsolete and not it.is_fuzzy}


def by_gettext(data):
    done = subprocess.run(["msgfmt", "-o", "-", "-"], input=data, capture_output=True)
    return None if done.returncode else gettext.GNUTranslations(io.BytesIO(done.stdout)).gettext("Wolf")


DIALECTS = [
    (f"#check this\n#\n##\n#.note\n#:a.c\n{WOLF}", "Loup"),
    (f"#,fuzzy\n{WOLF}", None),
    (f"#, c-format fuzzy\n{WOLF}", None),
    (f"#! fuzzy\n{WOLF}", None),
    (f'# fuzzy\n#|msgid "Wulf"\n#| "s"\n{WOLF}# The end', "Loup"),
    ('#, fuzzy\n#~| msgid "Wulf"\n#~msgid "Wolf"\n#~ msgstr ""\n#~ "Loup"\n#~\n', None),
    ('msgid"Wolf"msgstr"Lo" "up" # One line\n', "Loup"),
    ('domain "cards"\n  msgid\n\n\t"Wolf"\nmsgstr\n"Lo\\\nup"', "Loup"),
    ('msgid "Wolf"\nmsgstr "\\303\\251t\\xc3\\xa9 \\"\\\\n\\t\\n."', 'été "\\n\t\n.'),
    ('msgid "Wolf"\nmsgstr "#~ a\u2028b"\nmsgid "Wolf "\nmsgstr "Autre"', "#~ a\u2028b"),
    (WOLF.replace("\n", "\r\n"), "Loup"),
]


@pytest.mark.parametrize(("text", "wanted"), DIALECTS)
def test_what_gettext_takes_is_read_and_written_back(text, wanted):
    data = (header() + 'msgid "A"\nmsgstr "B"\n' + text).encode()
    catalogue = parse(data, Path("fr.po"))
    written = "\n\n".join(map(str, [catalogue.header, *catalogue.entries])).encode()
    for it in (data, written):
        assert in_use(it).get("Wolf") == wanted
        if shutil.which("msgfmt"):
            assert by_gettext(it) == (wanted or "Wolf")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('msgid "Wolf"\nmsgstr "Loup\n', 2),
        ('msgid "Wolf"\nmsgstr "Le "Loup""\n', 2),
        ('msgid "Wolf"\n', 1),
        ('msgid "Wolf"\nmsgstr\n', 2),
        ('msgstr "Loup"\n', 1),
        (f'{WOLF}msgstr "Louve"\n', 3),
        (f'{WOLF}# Or\n"ve"\n', 4),
        (f"{WOLF}\n{WOLF}", 5),
        (f"{WOLF}<<<<<<< HEAD\n", 3),
        ('msgid "Wolf"\nmsgid_plural "Wolves"\nmsgstr[1] "Loups"\n', 3),
        ('msgid "Wolf"\nmsgstr "\\351"\n', 2),
    ],
)
def test_a_broken_catalogue_is_refused_at_its_line(text, line):
    with pytest.raises(DeckError) as failure:
        in_use((header() + text).replace("\n", "\r\n").encode())
    [problem] = failure.value.diagnostics
    assert (problem.code, problem.place.line) == ("bad-catalogue", 3 + line)


@pytest.mark.parametrize(
    ("language", "text", "charset", "encoding"),
    [
        ("pl", POLISH, "ISO-8859-2", None),
        ("ru", RUSSIAN, "KOI8-R", None),
        ("ja", "能力表", "Shift_JIS", None),  # Two of these end in the byte of a backslash.
        ("pl", POLISH, "CHARSET", "utf-8"),
        # An editor has saved these, and left the header as it was.
        ("pl", POLISH, "ISO-8859-2", "utf-8"),
        ("ru", RUSSIAN, "ISO-8859-1", "utf-8"),
        ("pl", POLISH, "ISO-8859-2", "utf-8-sig"),
        ("pl", POLISH, "UTF-8", "utf-16"),
        ("pl", POLISH, "UTF-8", "utf-16-le"),
        ("pl", POLISH, "UTF-8", "cp1250"),
        ("ru", RUSSIAN, "UTF-8", "cp1251"),
        ("de_AT", "Der Wächter würfelt für „alle“.", "ISO-8859-1", "cp1252"),
    ],
)
def test_encodings(language, text, charset, encoding):
    assert in_use(saved(text, charset, encoding), f"{language}.po") == {"Wolf": text}


def test_only_the_header_names_the_charset():
    text = f'# charset=KOI8-R\nmsgid "charset=KOI8-R"\nmsgstr "ą"\n{header("ISO-8859-2")}'
    assert in_use(text.replace("ISO-", 'ISO-"\r\n"').encode("iso-8859-2")) == {"charset=KOI8-R": "ą"}


@pytest.mark.parametrize(
    "data",
    [
        saved(POLISH, "UTF-8", "iso-8859-2"),
        saved(POLISH, "UTF-8") + b"# \xff",
        saved(POLISH, "klingon", "iso-8859-2"),
        saved(POLISH, "rot13", "iso-8859-2"),
    ],
)
def test_an_encoding_in_doubt_is_refused(data):
    with pytest.raises(DeckError, match=r"pl.po:\d: error\[bad-catalogue\]"):
        in_use(data, "pl.po")
