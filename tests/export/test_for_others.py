"""What is made for other people names only what the cards show, and is in a finished language."""

import io
import zipfile
from pathlib import Path

import pypdf
import pytest

import cardgen
from cardgen.options import EXPORTS
from tests.support import pdf_text, run, template, write

FACE = template('<text x="30" y="50">{{ text }}</text>').replace(
    "0 0 180 252", "0 0 {{ card.width }} {{ card.height }}"
)
DECK = """\
name: Manor
template: face.svg
rulebook: rules.md
ignore: [unused-field]
kinds:
  suspect:
    cards:
      - {title: Hush butler, text: Tall}
      - {id: hush-cook, title: Hush cook, text: Short, count: 2}
  extra: {title: Hush extra, text: Leftout}
  map: {title: Hush map, text: Garden, back: none, card: {size: 12x12in}}
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def words_in(name, data):
    if zipfile.is_zipfile(io.BytesIO(data)):
        archive = zipfile.ZipFile(io.BytesIO(data))
        return " ".join(words_in(inner, archive.read(inner)) for inner in archive.namelist())
    if name.endswith(".pdf"):
        reader = pypdf.PdfReader(io.BytesIO(data))
        record = reader.root_object.get("/CardgenRecord")
        return f"{name} {pdf_text(data)} {reader.outline} {reader.metadata} {record and record.get_data()}"
    return name if name.endswith(".png") else f"{name} {data.decode()}"


@pytest.mark.parametrize("target", [it for it in EXPORTS if it not in ("png", "svg")])
def test_no_unprinted_title_or_id_is_passed_on(target):
    write(Path("manor"), {"deck.yaml": DECK, "face.svg": FACE, "rules.md": "# Manor\n\nGuess."})
    flags = (
        ["--only", "suspect,map", "--paper", "a4", "--low-ink"]
        if target == "release"
        else ["--only", "suspect"]
    )
    result = run("export", "manor", "--to", target, *flags)
    assert result.exit_code == 0, result.stderr
    files = [file for file in Path("output").rglob("*") if file.is_file()]
    words = " ".join(words_in(str(file), file.read_bytes()) for file in files).lower()
    assert ("hush" in words, "leftout" in words, "tall" in words or target == "box") == (False, False, True)


def translated(more=""):
    text = f"name: '1'\nlanguages: [de, fr]\n{more}\ncards: [{{title: Spark, title_fr: Étincelle}}]"
    return write(Path("spark"), {"deck.yaml": text})


@pytest.mark.parametrize(
    ("flags", "finished"),
    [("release --paper a4 --low-ink", "en,fr"), ("mpc --lang de", "en"), ("gamecrafter --lang de", "en")],
)
def test_an_unfinished_translation_is_refused_unless_forced_or_ignored(flags, finished):
    command = ["export", translated(), "--to", *flags.split()]
    refused = run(*command)
    assert (refused.exit_code, Path("output").exists()) == (1, False)
    assert "`Spark` has no translation" in refused.stderr and f"`--lang {finished}`" in refused.stderr
    assert run(*command, "--lang", finished).exit_code == run(*command, "--force").exit_code == 0
    translated("ignore: [untranslated]")
    assert run(*command).exit_code == 0


def test_no_file_of_a_deck_has_the_name_of_another():
    kinds = ["de cards", "DE-rules", "br cards", "rules", "Rules", "kind rules", "patch", "record", "boards"]
    own = "".join(f"  {kind}: {{title: T{n}, print: {{layout: fronts}}}}\n" for n, kind in enumerate(kinds))
    head = "languages: [de, pt, pt-BR]\nignore: [untranslated]\nrulebook: rules.md\nkinds:\n  plain: {title: A}\n"
    deck = write(Path("game"), {"deck.yaml": head + own, "rules.md": "# Game"})
    languages = cardgen.load(deck).languages
    names = [file.name.lower() for language in languages for file in cardgen.build(deck, lang=language).files]
    assert len(set(names)) == len(languages) * (len(kinds) + 2)
