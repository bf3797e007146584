"""A name leads to the same file on every system."""

import pytest

from cardgen.diagnostics import DeckError
from cardgen.jobs.decks import open_deck
from cardgen.jobs.proof import ProofCache
from cardgen.storage.deck_folder import Folder
from tests.support import face_image, link, near, solid, template, write


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("art/wolf.png", "Art/Wolf.PNG"),
        ("art/e\u0301pe\u0301e.png", "art\\\u00c9p\u00e9e.png"),
        ("\u00e9/a", "e\u0301/a"),
    ],
)
def test_capitals_and_the_form_of_accents_do_not_matter(tmp_path, stored, typed):
    write(tmp_path, {stored: b""})
    assert Folder(tmp_path).find(typed, None).samefile(tmp_path / stored)


def test_of_two_files_only_the_exact_name_chooses(tmp_path):
    write(tmp_path, {"wolf.png": b"1", "Wolf.png": b"2"})
    if len(list(tmp_path.iterdir())) == 1:
        pytest.skip("this system cannot keep both")
    assert Folder(tmp_path).find("wolf.png", None).read_bytes() == b"1"
    with pytest.raises(DeckError, match=r"ambiguous-file.*`Wolf\.png` or `wolf\.png`"):
        Folder(tmp_path).find("WOLF.png", None)


@pytest.mark.parametrize("typed", ["LINK/a.png", "LINK/A.png", "LINK/none.png", "../OUT/a.png"])
def test_other_capitals_do_not_lead_out_of_the_folder(tmp_path, typed):
    write(tmp_path, {"out/a.png": b"", "deck/deck.yaml": ""})
    link(tmp_path / "deck/link", tmp_path / "out")
    with pytest.raises(DeckError, match="outside-deck"):
        Folder(tmp_path / "deck").find(typed, None)


def test_the_preview_follows_a_file_that_is_named_in_other_capitals(tmp_path):
    body = template('<image width="180" height="180" href="Art/Wolf.PNG"/>{# #}')
    write(tmp_path, {"deck.yaml": "template: T.svg\nback: none\ncards: [{title: A}]", "t.svg": body})
    cache = ProofCache()
    assert "missing-picture" in [it.code for it in cache.proof(open_deck(tmp_path)).diagnostics]
    for color in ((255, 0, 0), (0, 0, 255)):
        write(tmp_path, {"art/wolf.png": solid(color)})
        assert near(face_image(cache.proof(open_deck(tmp_path))).getpixel((50, 50)), color)
