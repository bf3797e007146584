"""A header of two rows, where a word such as `Needs` stands over a group of columns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from cardgen.loader.tables.columns import looks_like_data
from cardgen.loader.tables.grid import USUAL, Cell, Row, column_name, field_name, header_index


def with_one_header(rows: list[Row], expected: Collection[str]) -> list[Row]:
    """The rows, with the two of such a header joined. `expected` has the headers that the deck names."""
    start = header_index(rows, expected) if rows else 0
    for top in (start - 1, start):
        if 0 <= top < len(rows) - 2 and (header := _joined(rows[top], rows[top + 1], top < start, expected)):
            return [*rows[:top], header, *rows[top + 2 :]]
    return rows


def _joined(upper: Row, lower: Row, is_header: bool, expected: Collection[str]) -> Row | None:
    """None unless the two rows are plainly one header. `is_header` says that the lower is taken for it."""
    names = {at: field_name(cell.text) for at, cell in lower.cells.items()}
    counts = Counter(names.values())
    repeated = [at for at, name in names.items() if name and counts[name] > 1]
    is_merged = any(upper.cells.get(at) is cell for at, cell in lower.cells.items())
    # Under a header, more of it has no first cell, and fills the header's gaps. A card does neither.
    fills_gaps = min(lower.cells) > min(upper.cells) and not lower.cells.keys() <= upper.cells.keys()
    if not (is_merged or (repeated and (is_header or fills_gaps))):
        return None
    if any(looks_like_data(cell.text) for cell in lower.cells.values()):
        return None
    # The deck tells them apart itself.
    if any(field_name(column_name(at)) in expected for at in repeated):
        return None
    groups = _groups(upper, lower)
    unclear = {groups[at] for at in repeated if at in groups}
    cells = upper.cells | lower.cells
    for at, group in groups.items():
        if group in unclear and (at in repeated or (at < max(repeated) and names[at] not in USUAL)):
            cells[at] = cells[at]._replace(text=f"{group.text} {cells[at].text}")
    if len({field_name(cells[at].text) for at in repeated}) < len(repeated):
        return None
    floating = upper.floating + lower.floating
    return Row(dict(sorted(cells.items())), max(upper.width, lower.width), floating=floating)


def _groups(upper: Row, lower: Row) -> dict[int, Cell]:
    """For each column, the nearest word above it or to the left, unless that is a header in its own right."""
    groups, group = {}, None
    for at in sorted({*upper.cells, *lower.cells}):
        if cell := upper.cells.get(at):
            group = cell if lower.cells.get(at, cell) is not cell else None
        if group:
            groups[at] = group
    return groups
