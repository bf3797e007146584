"""Reading the record back out of a cards PDF, also after another program has saved it."""

from __future__ import annotations

import io
import logging

import pypdf

from cardgen.diagnostics import Place, refusal
from cardgen.export.pdf.document import RECORD_KEY

# pypdf logs each flaw that it reads past, and Python prints what nobody handles.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def stored_record(pdf: bytes, place: Place) -> bytes:
    """The record that `build` stored in a PDF. Raises DeckError if there is none."""
    hint = "Use a `-cards.pdf` or `-patch.pdf` as `cardgen build` wrote it, or the deck as it was then."
    try:
        catalog = pypdf.PdfReader(io.BytesIO(pdf)).root_object
        if RECORD_KEY in catalog:
            return bytes(catalog[RECORD_KEY].get_data())  # type: ignore[attr-defined]
    except Exception as cause:  # A damaged file can make the reader raise anything.
        raise refusal("bad-record", place, "this PDF is damaged or locked", hint) from cause
    raise refusal("no-record", place, "this PDF holds no record of its cards", hint)
