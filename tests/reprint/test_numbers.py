"""Card numbers and the version, inside and outside a stamp."""

import pytest

from cardgen.jobs.decks import open_deck
from cardgen.jobs.format_1 import FullSources
from cardgen.jobs.proof import ProofCache
from tests.support import pdf_text, proof_of, run, template, write
from tests.templates.proofs import printed

FOOTER = "{{ card.number }}/{{ deck.total }} v{{ deck.version }}"
EDITS = {"version": ("2", "abc"), "insert": ("1", "zabc")}


def game(folder, version="1", ids="abc", stamp="true", more=""):
    cards = "".join(f"  - {{id: {name}, title: {name}}}\n" for name in ids)
    body = f'<text x="30" y="50">{{{{ title }}}}</text><text x="30" y="90" stamp="{stamp}">{FOOTER}</text>'
    deck = f"template: t.svg\nback: none\nversion: {version}\n{more}\ncards:\n{cards}"
    return write(folder, {"deck.yaml": deck, "t.svg": template(body)})


@pytest.mark.parametrize(
    ("edit", "stamp", "reprints"),
    [("version", "true", 0), ("insert", "true", 1), ("version", "false", 3), ("insert", "false", 4)],
)
def test_only_what_changes_outside_a_stamp_is_reprinted(tmp_path, edit, stamp, reprints):
    deck = game(tmp_path / "g", stamp=stamp)
    run("build", deck, "-o", tmp_path / "old")
    game(deck, *EDITS[edit], stamp)
    assert run("build", deck, "-o", tmp_path, "--since", tmp_path / "old/g/g-cards.pdf").exit_code == 0
    patches = [pdf_text(file.read_bytes()) for file in deck.glob("*-patch.pdf")]
    version, ids = EDITS[edit]
    assert "".join(patches).count(f"/{len(ids)} v{version}") == reprints


def source(deck):
    proof = proof_of(deck)
    return FullSources(proof.renderer).digest(proof.deck.cards[-1], "front")


@pytest.mark.parametrize("stamp", ["true", "false"])
@pytest.mark.parametrize("edit", EDITS)
def test_an_upgrade_does_not_excuse_a_new_number_outside_a_stamp(tmp_path, edit, stamp):
    before = source(game(tmp_path, stamp=stamp))
    assert (source(game(tmp_path, *EDITS[edit], stamp)) == before) == (stamp == "true")


@pytest.mark.parametrize("line", ["keywords: {Guard: Block.}", "language: de"])
def test_keywords_and_the_language_are_sources(tmp_path, line):
    assert source(game(tmp_path)) != source(game(tmp_path, more=line))


def test_only_does_not_renumber(tmp_path):
    run("build", game(tmp_path / "g"), "--only", "b", "-o", tmp_path)
    assert "2/3 v1" in pdf_text((tmp_path / "g/g-cards.pdf").read_bytes())


def test_the_preview_renumbers_even_through_an_import(tmp_path):
    body = '{% from "p.svg" import total %}<text x="30" y="50">{{ card.number }}/{{ total }}</text>'
    write(tmp_path, {"t.svg": template(body), "p.svg": "{% set total = deck.total %}"})
    cache = ProofCache()
    for before, after, shown in (
        ("", "", "1/1"),
        ("{id: z},", "", "2/2"),
        ("{id: z, count: 0},", "{id: y}", "1/2"),
    ):
        write(tmp_path, {"deck.yaml": f"template: t.svg\ncards: [{before}{{id: a}}, {after}]"})
        assert printed(cache.proof(open_deck(tmp_path)).faces["a", "front"]) == shown
