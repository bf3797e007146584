"""A PDF's outline: the tree of headings that a viewer shows beside the pages."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cardgen.export.pdf.objects import PdfObjects, string
from cardgen.model.geometry import decimal


class Bookmark(NamedTuple):
    """`page` counts from 0, and `y` is up from the page's foot."""

    title: str
    level: int
    page: int
    y: float


def write_bookmarks(objects: PdfObjects, bookmarks: Sequence[Bookmark], pages: Sequence[str]) -> int:
    """Each goes under the last one of a lower level. `pages` are references."""
    root = objects.reserve()
    heads, sizes = {root: "/Type/Outlines"}, {root: 0}
    children: dict[int, list[int]] = {root: []}
    path: list[tuple[float, int]] = [(-1, root)]
    for title, level, page, y in bookmarks:
        path = [step for step in path if step[0] < level]
        number, parent = objects.reserve(), path[-1][1]
        heads[number] = (
            f"/Title{string(title)}/Parent {parent} 0 R/Dest[{pages[page]}/XYZ 0 {decimal(y)} null]"
        )
        if siblings := children[parent]:
            heads[number] += f"/Prev {siblings[-1]} 0 R"
            heads[siblings[-1]] += f"/Next {number} 0 R"
        siblings.append(number)
        children[number], sizes[number] = [], 0
        for _, above in path:
            sizes[above] += 1
        path.append((level, number))
    for number, head in heads.items():
        if below := children[number]:
            head += f"/First {below[0]} 0 R/Last {below[-1]} 0 R/Count {sizes[number]}"
        objects.add(f"<<{head}>>", number)
    return root
