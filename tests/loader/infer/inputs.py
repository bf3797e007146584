"""Building an input that has no deck file, and reading what came of it."""

from pathlib import Path

import cardgen
from tests.support import face_pdf, pdf_text, proof_of, run, solid, write

FACE = solid("teal", (750, 1050))


def given(files):
    """Write the files, and return the name of the first, or of its folder."""
    write(Path(), files)
    return next(iter(files)).split("/")[0]


def sides(deck):
    """Each card's count, and the words on its front and its back."""
    proof = proof_of(deck)
    assert [str(item) for item in proof.diagnostics if item.severity != "note"] == []

    def words(card, side):
        return " ".join(pdf_text(face_pdf(proof, proof.faces[card.id, side])).split())

    return [(card.count, words(card, "front"), words(card, "back")) for card in proof.deck.cards]


def decided(deck):
    """The words of the one note on what was inferred."""
    [note] = [item for item in cardgen.check(deck).diagnostics if item.code == "inferred"]
    return "; ".join([note.message, *(f"{name}={role}" for name, role in note.rows)])


def messages(*args, status=0):
    """The first line of each message of a build, and all that it wrote to standard error."""
    result = run("build", *args)
    assert result.exit_code == status, result.stderr
    levels = ("error[", "warning[", "note[")
    return [line for line in result.stderr.splitlines() if any(map(line.__contains__, levels))], result.stderr


def pairs(deck, **options):
    """The names of each card's two files."""
    cards = cardgen.load(deck, **options).cards
    return [(card.template.text, card.back and card.back.text) for card in cards]
