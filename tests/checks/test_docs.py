"""The examples in the pages about rules, odds and colour vision."""

from cardgen.checks import check_colors, check_rules
from tests.checks.decks import load
from tests.manual import blocks


def test_every_rule_in_the_docs_holds(tmp_path):
    for page in ("rules.md", "odds.md"):
        deck, *examples = blocks(page, "yaml")
        results = [result for rules in examples for result in check_rules(load(tmp_path, deck + rules))]
        assert results
        assert [result.sentence for result in results if not result.passed] == []


def test_the_broken_rule_reads_as_shown(tmp_path):
    deck, rules, *_ = blocks("rules.md", "yaml")
    (told,) = check_rules(load(tmp_path, deck.replace("count: 2", "count: 3") + rules))[0].diagnostics
    assert str(told).endswith(blocks("rules.md", "text")[0].strip())


def test_the_palettes_fare_as_shown(tmp_path):
    traffic, okabe_ito = blocks("preflight.md#colour-vision", "yaml")
    (told,) = check_colors(load(tmp_path, traffic))
    assert f"{told}\n{told.hint}\n".endswith(blocks("preflight.md#colour-vision", "text")[0])
    assert check_colors(load(tmp_path, okabe_ito)) == ()
