"""Whatever a text or an SVG holds, the result is a face or a diagnostic."""

from hypothesis import given
from hypothesis import strategies as st

from cardgen.diagnostics import has_errors
from cardgen.render import flattened, svg
from cardgen.text import markup
from tests.fuzzing import fuzz
from tests.support import face_pdf, front, one_card, solid, write

SIGNS = [
    "*",
    "**",
    "***",
    "{",
    "}",
    "{coin}",
    "\\",
    " ",
    "  ",
    "a",
    "Wo",
    "-",
    "\u00ad",
    "\u200d",
    "\u0301",
    "\ufe0f",
]
SIGNS += ["\u2028", "\u00a0", "א", "ع", "1", "♥", "ß", "İ", "\u202e", "\u2067", "(", "\ufffc", "&#10;", "&#9;", "&lt;"]  # fmt: skip
texts = st.lists(st.sampled_from(SIGNS), max_size=12).map("".join)
NUMBERS = ["0", "1", "-5", "20", "90", "1e-30", "1e9", "1e99", "50%", "3mm", "2em", "", "auto", "x", "1 2 3", "nan"]  # fmt: skip
VALUES = {
    **dict.fromkeys(["x", "y", "dx", "dy", "width", "height", "r", "opacity", "stroke-width", "startOffset"], NUMBERS),
    **dict.fromkeys(["font-size", "min-font-size", "line-height", "letter-spacing", "font-weight"], NUMBERS),
    **dict.fromkeys(["inline-size", "paragraph-gap", "baseline-shift", "fill-opacity", "rotate"], NUMBERS),
    **dict.fromkeys(["fill", "stroke", "color"], ("red", "none", "url(#a)", "currentColor", "#12", "rgb(1e99 0 0)")),
    **dict.fromkeys(["mask", "clip-path", "filter", "shape-inside", "marker-end"], ("url(#a)", "url(#b)", "none")),
    "id": ["a", "b"],
    "href": ["#a", "#b", "a.png", "a.svg", "{coin}", "", "stub:0", "data:,", "."],
    "d": ["M10 10L150 90", "M0 0", "M0 0z", "M0 0A0 0 0 0 0 5 5", "M9 9C1 1 1 1 9 9", "", "M1e99 0h1"],
    "transform": ["scale(0)", "scale(1 0)", "rotate(30)", "scale(1e9)", "scale(1e-8)", "skewX(90)", "scale(-1 1)"],
    "viewBox": ["0 0 9 9", "0 0 0 0", "1"],
    "text-align": ["justify", "center", "end"],
    "vertical-align": ["middle", "bottom"],
    "text-transform": ["uppercase", "lowercase"],
    "text-wrap": ["balance"],
    "white-space": ["nowrap", "pre"],
    "font-family": ["title", "", ","],
    "fit": ["cover", "stretch", "x"],
    "display": ["none"],
}  # fmt: skip
TAGS = ["text"] * 5 + [
    "tspan",
    "textPath",
    "image",
    "image",
    "g",
    "svg",
    "use",
    "symbol",
    "defs",
    "path",
    "rect",
]
TAGS += [
    "mask",
    "clipPath",
    "pattern",
    "linearGradient",
    "filter",
    "feImage",
    "flowRoot",
    "flowRegion",
    "flowPara",
]
TAGS += ["switch", "a", "style", "marker"]  # fmt: skip
pairs = st.sampled_from([(name, value) for name, values in VALUES.items() for value in values])


def element(tag, attributes, as_style, children):
    attributes = dict(attributes)
    if as_style:
        kept = {name: attributes.pop(name) for name in ("id", "href") if name in attributes}
        attributes = {**kept, "style": ";".join(map(":".join, attributes.items()))}
    written = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f"<{tag}{written}>{''.join(children)}</{tag}>"


elements = st.recursive(
    texts,
    lambda inner: st.builds(
        element,
        st.sampled_from(TAGS),
        st.lists(pairs, max_size=7),
        st.booleans(),
        st.lists(inner, max_size=3),
    ),
    max_leaves=6,
)


@fuzz(300)
@given(texts | st.text())
def test_a_literal_text_has_no_markup(text):
    assert markup.plain(markup.literal(text)) == text


@fuzz(120)
@given(st.lists(elements, min_size=1, max_size=3).map("".join))
def test_any_drawing_prints_or_is_refused_with_a_place(tmp_path, body):
    write(
        tmp_path,
        {"a.png": solid("red", (9, 9)), "a.svg": '<svg viewBox="0 0 9 9"><text y="9">A</text></svg>'},
    )
    proof = one_card(tmp_path, "{% raw %}" + body + "{% endraw %}")
    assert all(item.place for item in proof.diagnostics)
    if not has_errors(proof.diagnostics):
        assert face_pdf(proof).startswith(b"%PDF")
        assert svg.parse(flattened(front(proof), front(proof).box, "", "")) is not None
