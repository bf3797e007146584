import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.text.markup import literal, parse_markup, plain


def shown(text):
    def one(start, end, bold, italic, icon):
        style = "b" * bold + "i" * italic + "icon" * icon
        return f"<{style}:{text[start:end]}>" if style else text[start:end]

    return "".join(one(*stretch) for stretch in parse_markup(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**a** and *b*", "<b:a> and <i:b>"),
        ("*+1* *(a)* *B+*", "<i:+1> <i:(a)> <i:B+>"),
        ("{tap}*(Once.)*", "<icon:{tap}><i:(Once.)>"),
        ("***a***", "<bi:a>"),
        ("**a *b* c**", "<b:a ><bi:b><b: c>"),
        ("*a **b***", "<i:a ><bi:b>"),
        ("**Then:**draw", "<b:Then:>draw"),
        ("gain {coin}{coin}.", "gain <icon:{coin}><icon:{coin}>."),
        ("を*引く*。", "を<i:引く>。"),
        (r"\*a\* \{coin}", "*a* {coin}"),
    ],
)
def test_markup(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "{{ 7*7 }}",
        "{{name}}",
        "2*3*4",
        "*/*",
        "*/*+1",
        "*+1/*+1",
        "Toughness 1+*/1+*.",
        "(2)*(3)*(4)",
        "[a]*2+[b]*3",
        "(*) and (*)",
        "a * b * c",
        "cost*",
        "*footnote",
        "x*y and a*b",
        "*****",
        "{a b}",
        r"C:\new",
    ],
)
def test_all_else_prints_as_typed(text):
    assert shown(text) == text


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.text("*{}\\ a1\n"))
def test_markup_loses_no_letter_and_literal_loses_nothing(text):
    stretches = parse_markup(text)
    kept = "".join(text[stretch.start : stretch.end] for stretch in stretches)
    assert [char for char in kept if char not in "*\\"] == [char for char in text if char not in "*\\"]
    assert plain(literal(text)) == text
