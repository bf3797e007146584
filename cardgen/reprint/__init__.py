"""The reprint stage: what a printed deck holds, and how two of them differ."""

from cardgen.reprint.changes import Change, changes_between
from cardgen.reprint.patch import Patch, patch_between
from cardgen.reprint.record import Record, RecordedCard, parse_record, record_of

__all__ = [
    "Change",
    "Patch",
    "Record",
    "RecordedCard",
    "changes_between",
    "parse_record",
    "patch_between",
    "record_of",
]  # fmt: skip
