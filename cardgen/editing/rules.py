"""Changing the number in a rule to what the cards now come to."""

from __future__ import annotations

import re

from cardgen.editing.open_files import OpenFiles
from cardgen.editing.refusals import cannot_edit
from cardgen.model.deck import RuleResult


def recount(rule: RuleResult, files: OpenFiles) -> None:
    """Where the rule's sentence has the old number once, that changes too."""
    text = files.yaml(rule.place.file)
    if not rule.recount or not (bound := text.spans.at(rule.recount.place, "scalar")):
        raise cannot_edit(rule.place, "this rule has no single number to change")
    number = str(rule.recount.found)
    text.replace(bound, number)
    sentence, times = re.subn(rf"(?<![\w.,]){re.escape(bound.value)}(?!\w|[.,]\d)", number, rule.sentence)
    if times == 1 and (body := text.spans.under_key(rule.place)):
        text.rename(body, sentence)
