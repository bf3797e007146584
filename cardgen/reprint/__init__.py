"""The reprint stage: what a printed deck holds, and how two of them differ."""

from cardgen.reprint.changes import Change, changes_between
from cardgen.reprint.patch import Patch, patch_between
from cardgen.reprint.record import Record, RecordedCard, parse_record, record_of, recorded_noun
from cardgen.reprint.upgrade import allowing_for_upgrade, unexplained

__all__ = [
    "Change",
    "Patch",
    "Record",
    "RecordedCard",
    "allowing_for_upgrade",
    "changes_between",
    "parse_record",
    "patch_between",
    "record_of",
    "recorded_noun",
    "unexplained",
]  # fmt: skip
