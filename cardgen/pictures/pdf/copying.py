"""One card of a page as PDF objects: what is drawn on it, and nothing else of the file.

PDFium tells where each thing lies, but loses much when it writes a page. So the page's own instructions are
kept, and its nth instruction that paints is taken for PDFium's nth object. The caller checks the result.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from pypdfium2 import raw

from cardgen.model.drawing import PdfObject
from cardgen.model.geometry import Box, Matrix
from cardgen.pictures.pdf.page import matrix_of, read_box
from cardgen.pictures.pdf.resources import Copier, entry, unescaped

_LETTER = rb"[^\s\0()<>\[\]{}/%]"
_STRING = rb"\((?:[^()\\]++|\\.|\((?:[^()\\]++|\\.|\((?:[^()\\]|\\.)*+\))*+\))*+\)"
#: The steps of a path count as operands of the operator that paints it.
_OPERAND = (
    rb"[-+.\d\s\0\[\]]++|/%b*+|%b|<<|>>|<[\da-fA-F\s]*+>|(?:[mlcvyh]|re|W\*?|true|false|null)(?![A-Za-z])"
) % (_LETTER, _STRING)
_INSTRUCTION = re.compile(
    rb"""((?:%b|%%[^\r\n]*+)*+)(?:(BI)(\s.*?\sID\s.*?\sEI)(?=\s|\Z)|([A-Za-z'"][A-Za-z*]*+|\Z))""" % _OPERAND,
    re.DOTALL,
)
_COMMENT = re.compile(rb"(%b)|%%[^\r\n]*" % _STRING, re.DOTALL)
_HAS_LETTERS = re.compile(rb"\([^)]|<\s*[^>\s]")
_HAS_LINES = re.compile(rb"[lcvye]")
_PATHS = {b"S", b"s", b"f", b"F", b"f*", b"B", b"B*", b"b", b"b*"}
_NEW_LINE = {b"BT", b"Td", b"TD", b"Tm", b"T*"}
#: These paint nothing, and can hold any words.
_MARKS = {b"BMC", b"BDC", b"EMC", b"MP", b"DP", b""}


class Instruction(NamedTuple):
    """An instruction. If it paints, it has PDFium's object and where that lies on the page."""

    operands: bytes
    operator: bytes
    handle: Any = None
    kind: int = 0
    box: Box = Box(0, 0, 0, 0)
    form: Content | None = None


class Content:
    """The instructions of a page or a form. Reading them raises ValueError if they do not fit `handles`."""

    def __init__(
        self, stream: Any, resources: Any, handles: Callable[[], Iterator[Any]], matrix: Matrix
    ) -> None:
        self._stream, self._resources, self._handles, self._matrix = stream, resources, handles, matrix

    @cached_property
    def steps(self) -> list[Instruction]:
        steps = list(_instructions(self._stream.get_data()))
        painting = [at for at, step in enumerate(steps) if _paints(step)]
        for at, handle in zip(painting, self._handles(), strict=True):
            kind = raw.FPDFPageObj_GetType(handle)
            box = self._matrix.box(read_box(raw.FPDFPageObj_GetBounds, handle))
            form = self._form(steps[at], handle) if kind == raw.FPDF_PAGEOBJ_FORM else None
            steps[at] = Instruction(*steps[at][:2], handle, kind, box, form)
        return steps

    def _form(self, step: Instruction, handle: Any) -> Content:
        def handles() -> Iterator[Any]:
            return (
                raw.FPDFFormObj_GetObject(handle, at) for at in range(raw.FPDFFormObj_CountObjects(handle))
            )

        stream = self._resources["/XObject"][unescaped(step.operands.strip())]
        resources = entry(stream, "/Resources", self._resources)
        return Content(stream, resources, handles, self._matrix @ matrix_of(handle))

    def texts(self, area: Box) -> Iterator[Instruction]:
        """Those that come on to the area, at every depth."""
        for step in self.steps:
            if step.handle and step.box.overlaps(area):
                if step.form:
                    yield from step.form.texts(area)
                elif step.kind == raw.FPDF_PAGEOBJ_TEXT:
                    yield step

    def copy(self, copier: Copier, shown: Callable[[Instruction], bytes], entries: str = "") -> PdfObject:
        """As a form. `shown` gives the operator to paint a step with, or none to leave it out."""
        kept: list[bytes] = []
        forms: dict[str, PdfObject] = {}
        groups: list[int] = []
        last_painted = -1
        #: A text that is left out is still needed if it moves a later one along its line.
        passed_over: list[tuple[int, Instruction]] = []
        for step in self.steps:
            operands, operator = step[:2]
            if step.handle and not (operator := shown(step)):
                if step.kind == raw.FPDF_PAGEOBJ_TEXT:
                    passed_over.append((len(kept), step))
                is_clip = step.kind == raw.FPDF_PAGEOBJ_PATH and b"W" in operands
                kept.append(operands + b"n" if is_clip else b"")
                continue
            if step.form:
                forms[name := f"/Form{len(forms)}"] = step.form.copy(copier, shown)
                operands = f"{name} ".encode()
            elif step.kind == raw.FPDF_PAGEOBJ_TEXT:
                while passed_over:
                    at, text = passed_over.pop()
                    kept[at] = text.operands + text.operator
            elif operator in _NEW_LINE:
                passed_over = []
            elif operator == b"q":
                groups.append(len(kept))
            elif operator == b"Q":
                if not groups:
                    continue
                if (start := groups.pop()) > last_painted:
                    del kept[start:]
                    passed_over = []
                    continue
            last_painted = len(kept) if step.handle else last_painted
            kept.append(operands + operator)
        code = b"\n".join(filter(None, kept)) + b" Q" * len(groups)
        return copier.form(entries or self._stream, code, self._resources, forms)


def _instructions(code: bytes) -> Iterator[Instruction]:
    at = 0
    while at < len(code):
        if not (found := _INSTRUCTION.match(code, at)):
            raise ValueError(at)
        operands, inline, picture, operator = found.groups()
        at, operands = found.end(), operands.lstrip()
        if b"%" in operands:
            operands = _COMMENT.sub(rb"\1", operands)
        if inline:
            yield Instruction(inline + picture[:-2], b"EI")
        elif operator in (b"'", b'"'):
            if operator == b'"':
                words, letters, operands = operands.split(None, 2)
                yield from (Instruction(words + b" ", b"Tw"), Instruction(letters + b" ", b"Tc"))
            yield from (Instruction(b"", b"T*"), Instruction(operands, b"Tj"))
        elif operator not in _MARKS:
            yield Instruction(operands, operator)


def _paints(step: Instruction) -> bool:
    if step.operator in _PATHS:
        return bool(_HAS_LINES.search(step.operands))
    if step.operator in (b"Tj", b"TJ"):
        return bool(_HAS_LETTERS.search(step.operands))
    return step.operator in (b"Do", b"sh", b"EI")
