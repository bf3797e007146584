"""Reading a layout off a drawn face."""

from lxml import etree

from cardgen.model.drawing import Run
from tests.support import front


def backgrounds(proof):
    """The box of each background and each `<rect>`, by its colour."""
    rects = etree.fromstring(front(proof).frame).iter("{*}rect")
    return {
        it.get("fill"): [float(it.get(name, 0)) for name in ("x", "y", "width", "height")] for it in rects
    }


def runs(proof):
    return [part for slot in front(proof).slots for part in slot.parts if isinstance(part, Run)]


def codes(proof):
    return [item.code for item in proof.diagnostics if item.code != "unused-field"]
