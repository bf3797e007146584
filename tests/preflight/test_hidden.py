import pytest

from tests.support import one_card, solid, template

RULES = "When this unit enters play, draw a card, then discard a card. " * 4
TEXT = f'<text x="14" y="150" width="152" height="80" font-size="10">{RULES}</text>'
FILES = {"gold.png": solid("gold"), "badge.svg": template('<rect width="180" height="252" fill="gold"/>')}
BADGE = '<image x="130" y="185" width="30" height="30" fit="stretch" href="{}"/>'


@pytest.mark.parametrize(
    ("body", "codes"),
    [
        (TEXT + '<circle cx="150" cy="205" r="14" fill="gold"/>', ["hidden-text"]),
        (TEXT + BADGE.format("gold.png"), ["hidden-text"]),
        (TEXT + BADGE.format("badge.svg"), ["hidden-text"]),
        ('<clipPath id="c"><rect width="140" height="252"/></clipPath><g clip-path="url(#c)">' + TEXT + "</g>", ["hidden-text"]),
        (BADGE.format("gold.png") + TEXT, []),
        (TEXT + '<path d="M90 140V240" stroke="red"/>', []),
        (TEXT + '<circle cx="150" cy="205" r="14" fill="gold" opacity=".3"/>', []),
        ('<image x="200" y="20" width="50" height="50" href="gold.png"/>', ["hidden-picture"]),
        ('<image x="20" y="20" width="50" height="50" transform="rotate(180)" href="gold.png"/>', ["hidden-picture"]),
        ('<image x="150" y="20" width="50" height="50" href="gold.png"/>', ["picture-cut-off"]),
        ('<image x="60" y="235" width="20" height="20" href="{coin}"/>', ["picture-cut-off"]),
        ('<text x="170" y="100" font-size="24">{coin}</text>', ["picture-cut-off"]),
        ('<image x="150" y="20" width="50" height="50" opacity=".2" href="gold.png"/>', []),
        ('<clipPath id="c"><rect width="170" height="252"/></clipPath><image x="150" y="20" width="50" height="50" clip-path="url(#c)" href="gold.png"/>', []),
        ('<image x="-9" y="100" width="198" height="40" fit="stretch" href="badge.svg"/>', []),
        ('<image x="90" y="160" width="110" height="110" fit="stretch" href="badge.svg"/>', []),
    ],
)  # fmt: skip
def test_what_lies_under_something_or_off_the_card_is_told(tmp_path, body, codes):
    proof = one_card(tmp_path, body + '<text x="20" y="30">{{ title }}</text>', files=FILES)
    assert [item.code for item in proof.diagnostics] == codes
