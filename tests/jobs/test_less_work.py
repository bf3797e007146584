"""The short cuts that make a build fast give the same result as the long way."""

from cardgen.export.pdf import paint
from cardgen.preflight.backdrop import without_text
from tests.support import proof_of, template, write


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
