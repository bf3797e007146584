"""What each page of a PDF is, where it is cut, and changing those."""

from __future__ import annotations

from collections.abc import Mapping

from cardgen.editing import cannot_edit
from cardgen.editing.editor import Editor
from cardgen.editing.review import DeckInput, set_reading, to_change
from cardgen.loader.pdf import reader_of
from cardgen.loader.pdf.cells import SAME_CARD, same_size
from cardgen.loader.pdf.options import ranges
from cardgen.loader.pdf.questions import exact_backs_text, read_and_ask
from cardgen.storage.processes import workers


class ReviewedPdf:
    """`roles` has `fronts`, `backs` or `none` for each page. Raises DeckError."""

    def __init__(self, given: DeckInput) -> None:
        card = [keys["card"] for keys in (given.top, given.keys) if "card" in keys]
        with workers.kept():
            reader = reader_of(given.source, card, given.folder)
            self.reading, self.questions = read_and_ask(reader, given.source.place, ())
        self.files, options = reader.files, self.reading.options
        backs = {*self.reading.pairs.values(), *options.named_backs}
        used = options.pages or self.reading.used
        self.roles = {
            number: "backs" if number in backs else "fronts" if number in used else "none"
            for number in range(1, self.files.pages + 1)
        }

    def settings(self, changes: Mapping[int, str]) -> dict[str, object]:
        """The `pages` and `backs` that say so."""
        roles = {
            number: role for number, role in {**self.roles, **changes}.items() if number <= self.files.own
        }
        if "fronts" not in roles.values():
            raise cannot_edit(None, "that would leave no page of fronts", "Choose another one first.")
        used = {number for number, role in roles.items() if role != "none"}
        backs = {number for number in used if roles[number] == "backs"}
        if self.files.backs:
            return {"pages": ranges(used)}
        is_folded = self.reading.folds and not backs
        return {"pages": ranges(used), "backs": "fold" if is_folded else exact_backs_text(backs, used)}

    def pages_like(self, number: int) -> str | None:
        """Those with this page's size of card, and their backs. None if there are no others."""
        pages, pairs = self.reading.pages, self.reading.pairs
        fronts = [it for it in pages if self.roles[it] == "fronts"]
        alike = [
            it
            for it in fronts
            if number in pages and same_size(pages[it].layout.size, pages[number].layout.size, SAME_CARD)
        ]
        return (
            ranges({number, *alike, *(pairs[it] for it in alike if it in pairs)})
            if len(alike) < len(fronts)
            else None
        )


def set_pages(editor: Editor, kind: str, roles: Mapping[int, str]) -> None:
    [given] = to_change(editor, "PDF", kind)
    set_reading(editor, given, ReviewedPdf(given).settings(roles))


def set_cuts(editor: Editor, kind: str, page: int, values: Mapping[str, object]) -> None:
    """An `area` is for the pages that are like this one. Unless in doubt, each page keeps its role."""
    [given] = to_change(editor, "PDF", kind)
    pdf = ReviewedPdf(given)
    if "area" in values:
        values = {**values, "area_pages": values["area"] and pdf.pages_like(page)}
    set_reading(editor, given, {**({} if pdf.questions else pdf.settings({})), **values})
