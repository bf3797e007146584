import cardgen
from tests.manual import blocks
from tests.support import write


def test_each_step_builds_and_the_last_is_clean_and_short(tmp_path):
    [deck], steps = blocks("layout.md", "yaml"), blocks("layout.md", "xml")
    reports = [cardgen.check(write(tmp_path, {"deck.yaml": deck, "card.svg": step})) for step in steps]
    assert {item.code for report in reports for item in report.diagnostics} == {"unused-field"}
    assert reports[-1].diagnostics == ()
    assert len(steps[-1].splitlines()) < 25
