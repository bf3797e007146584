"""The codes of a rule's errors that other modules tell apart."""

BROKEN = "rule-broken"
CANNOT_FAIL = "rule-cannot-fail"

#: What adding, deleting or recounting cards can do to a rule that was sound. `--force` lets these by.
FORCIBLE = frozenset((BROKEN, CANNOT_FAIL, "rule-unknown-kind", "rule-unknown-field", "rule-unknown-value"))
