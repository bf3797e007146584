"""The order file of MPC Autofill, a program that uploads an order to MakePlayingCards."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

ORDER_FILE = "order.xml"
#: The shop takes this many cards in a project. The program offers to split a larger order.
PROJECT_CARDS = 612
_STOCK = "(S30) Standard Smooth"


def order_xml(copies: Sequence[tuple[str, str]]) -> bytes:
    """`copies` has the files of each copy's front and back, from the order file's folder."""
    order = Element("order")
    _add(order, "details", quantity=str(len(copies)), stock=_STOCK, foil="false")
    fronts, backs = (_slots(files) for files in zip(*copies, strict=True))
    usual_back = max(backs, key=lambda file: len(backs[file]))
    del backs[usual_back]
    for tag, slots in (("fronts", fronts), ("backs", backs)):
        side = SubElement(order, tag)
        for file, numbers in slots.items():
            _add(side, "card", id=file, sourceType="Local File", slots=",".join(map(str, numbers)))
    SubElement(order, "cardback").text = usual_back
    indent(order)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(order, "unicode")}\n'.encode()


def _slots(files: Sequence[str]) -> dict[str, list[int]]:
    """The copies that show each file, counted from 0."""
    slots = defaultdict(list)
    for number, file in enumerate(files):
        slots[file].append(number)
    return slots


def _add(parent: Element, tag: str, **children: str) -> None:
    element = SubElement(parent, tag)
    for name, text in children.items():
        SubElement(element, name).text = text
