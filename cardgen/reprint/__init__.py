"""The reprint stage: what a printed deck holds, and how two of them differ."""

from cardgen.reprint.changes import Change, changes_between, identified
from cardgen.reprint.patch import Patch, allowing_for_upgrade, patch_between
from cardgen.reprint.record import FORMAT, Record, RecordedCard, Spot, parse_record, recorded_noun, spelled

__all__ = [
    "FORMAT",
    "Change",
    "Patch",
    "Record",
    "RecordedCard",
    "Spot",
    "allowing_for_upgrade",
    "changes_between",
    "identified",
    "parse_record",
    "patch_between",
    "recorded_noun",
    "spelled",
]
