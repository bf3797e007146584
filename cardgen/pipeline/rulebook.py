"""The rules booklet of a proof."""

from __future__ import annotations

from cardgen.diagnostics import Diagnostic
from cardgen.model import PrintSettings
from cardgen.pipeline.studio import Proof


def rulebook_problems(proof: Proof, settings: PrintSettings) -> tuple[Diagnostic, ...]:
    return ()


def rulebook_pdf(proof: Proof, settings: PrintSettings) -> tuple[bytes | None, tuple[Diagnostic, ...]]:
    return None, ()
