"""Seeded fuzz tests are quick. With CARDGEN_FUZZ=50 they try 50 times as many examples."""

import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

SIGNS = [
    *"\n\r\t :,;|-#&*!?$.'\"\\{}[]<>%@=0\0\x85\xa0\u2028\ufeffé٣²",
    *("\n  ", "- ", ": ", " #", "---", "<<", "\\ud800"),
]


def fuzz(examples):
    return settings(
        max_examples=examples * int(os.environ.get("CARDGEN_FUZZ", "1")),
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def strung(*pieces, joint=""):
    return st.lists(st.sampled_from(pieces), max_size=8).map(joint.join)


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(strung(*SIGNS))[:4] + text[at + draw(st.integers(0, 6)) :]
    return text
