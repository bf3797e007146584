"""The codes of a rule's errors that other modules tell apart."""

BROKEN = "rule-broken"
CANNOT_FAIL = "rule-cannot-fail"
NEAR_MISS = "rule-near-miss"
NOT_A_NUMBER = "rule-not-a-number"

#: What an edit to the cards can do to a rule that was sound. `--force` lets these by.
FORCIBLE = frozenset(
    (
        BROKEN,
        CANNOT_FAIL,
        NEAR_MISS,
        NOT_A_NUMBER,
        "rule-unknown-kind",
        "rule-unknown-field",
        "rule-unknown-value",
    )
)
