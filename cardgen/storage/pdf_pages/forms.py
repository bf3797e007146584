"""Forms that draw other forms. PDFium unfolds them all as it loads a page, so they are counted first."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardgen import limits

_DRAW = re.compile(rb"/([^\s/]{1,127})\s+Do\b")
_ESCAPE = re.compile(rb"#([0-9A-Fa-f]{2})")


def has_endless_forms(path: Path, numbers: Iterable[int]) -> bool:
    """Whether one of these pages draws too many forms, or nests them too deeply. Pages count from 1."""
    import pypdf

    # PDFium reads files that pypdf does not, and the limits of time and memory still hold for those.
    with suppress(Exception), path.open("rb") as file:
        pages = pypdf.PdfReader(file).pages
        for page in (pages[number - 1] for number in numbers):
            resources = page.get("/Resources", pypdf.generic.DictionaryObject()).get_object()
            contents = page.get_contents() if _forms_in(resources) else None
            if contents is not None and _drawn(contents, resources, 0, {}) > limits.PDF_PAGE_FORMS:
                return True
    return False


def _forms_in(resources: Any) -> dict[bytes, Any]:
    named = resources["/XObject"] if "/XObject" in resources else {}  # noqa: SIM401 (`get` follows no reference)
    return {name[1:].encode(): named[name] for name in named if named[name].get("/Subtype") == "/Form"}


def _drawn(stream: Any, resources: Any, depth: int, known: dict[tuple[int, int, int], int]) -> int:
    """How many forms a stream draws, with those that they draw. Too deep a one counts as too many."""
    if depth > limits.PDF_FORM_DEPTH:
        return limits.PDF_PAGE_FORMS + 1
    if (key := (id(stream), id(resources), depth)) not in known:
        forms, total = _forms_in(resources), 0
        for typed, times in Counter(_DRAW.findall(stream.get_data()) if forms else ()).items():
            form = forms.get(_ESCAPE.sub(lambda it: bytes.fromhex(it[1].decode()), typed))
            if form is not None and total <= limits.PDF_PAGE_FORMS:
                own = form.get("/Resources")
                total += times * (1 + _drawn(form, own.get_object() if own else resources, depth + 1, known))
        known[key] = total
    return known[key]
