"""The short cuts that make a build fast give the same result as the long way."""

import time
from contextlib import contextmanager

import cardgen
from cardgen.export.pdf import paint
from cardgen.jobs import proof, second_core
from cardgen.preflight.backdrop import without_text
from tests.support import proof_of, solid, template, write


def test_fronts_from_the_second_core_give_the_same_pdf_and_messages(tmp_path, monkeypatch):
    rows = [f"Card {number},{number % 3}.png,Gain {number} {{coin}}." for number in range(9)]
    files = {f"{at}.png": solid(color, (200, 200)) for at, color in enumerate(["red", "green", "blue"])}
    deck = write(tmp_path / "deck", {"cards.csv": "\n".join(["title,art,text", *rows]), **files})
    alone = cardgen.build(deck / "cards.csv", tmp_path / "alone")

    @contextmanager
    def once_all_have_arrived(*args, **options):
        with second_core.fronts_from_second_core(*args, **options) as fronts:
            deadline = time.monotonic() + 60
            while len(fronts) < len(rows):
                assert time.monotonic() < deadline
                time.sleep(0.02)
            yield fronts

    monkeypatch.setattr(second_core, "_LEAST_CARDS", 1)
    monkeypatch.setattr(second_core.os, "cpu_count", lambda: 2)
    monkeypatch.setattr(proof, "fronts_from_second_core", once_all_have_arrived)
    shared = cardgen.build(deck / "cards.csv", tmp_path / "shared")
    assert shared.files[0].read_bytes() == alone.files[0].read_bytes()
    assert "low-resolution" in [it.code for it in alone.diagnostics]
    assert shared.diagnostics == alone.diagnostics


def test_a_deck_is_drawn_although_the_second_process_dies(tmp_path, monkeypatch):
    monkeypatch.setattr(second_core, "_LEAST_CARDS", 1)
    monkeypatch.setenv("PYTHONHOME", str(tmp_path))  # No Python can start from there.
    assert len(proof_of(write(tmp_path, {"deck.yaml": "cards: [{title: A}, {title: B}]"})).faces) == 4


def test_titles_with_a_shadow_share_a_process_and_a_backdrop(tmp_path, monkeypatch):
    body = '<filter id="s"><feDropShadow/></filter><text x="30" y="99" filter="url(#s)">{{ title }}</text>'
    text = "template: t.svg\nback: none\ncards: [{title: A}, {title: Be}, {title: Sea}]"
    batches, call = [], paint.call_in_worker

    def counting(task, drawings, **limits):
        batches.append(len(drawings))
        return call(task, drawings, **limits)

    monkeypatch.setattr(paint, "call_in_worker", counting)
    faces = proof_of(write(tmp_path, {"deck.yaml": text, "t.svg": template(body)})).faces.values()
    assert len({face.frame for face in faces}) == max(batches) == 3
    assert len({without_text(face.frame) for face in faces}) == 1
