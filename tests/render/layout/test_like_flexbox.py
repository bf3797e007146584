"""Random trees of rows and columns, laid out by cardgen and by Chromium."""

import os
import random

import pytest

from cardgen import bundled
from tests.browser import browser  # noqa: F401
from tests.render.layout.boxes import backgrounds
from tests.support import one_card

TREES = int(os.environ.get("TREES", "60"))
WORDS = ["a", "draw", "two", "cards", "then", "discard", "everything", "of", "gold"]
STYLE = """
  @font-face { font-family: text; src: url(FONT) }
  body { margin: 0 } div { box-sizing: border-box; font: 10px/1.2 text; text-rendering: geometricPrecision }
"""
#: Chromium works at this many times the size, so that its rounding to pixels does not show.
ZOOM = 16


def random_tree(chance, depth=0):
    """A tag, its attributes, and its children or words."""

    def sometimes(share, **choices):
        return {
            name.replace("_", "-"): chance.choice(it)
            for name, it in choices.items()
            if chance.random() < share
        }

    tag = chance.choice(["row", "column"] * (depth < 3) + ["text", "text", "svg"] * (depth > 0))
    sizes = [10, 20, 35, 60, 90]
    own = sometimes(0.3, padding=["2", "3 6", "1 2 3 4"], border=["1 black"], grow=[1, 1, 2, 0.4])
    own |= sometimes(0.08, min_width=sizes, min_height=sizes, max_width=[60, 90, 150], max_height=[90, 150])
    own |= sometimes(0.1, margin=["3", "0 5", "-2 0 0"], align_self=["start", "center", "end", "stretch"])
    own |= sometimes(1 if tag == "svg" else 0.15, width=[*sizes, "40%"][: 5 + (tag != "svg")], height=sizes)
    if tag in ("row", "column"):
        own |= sometimes(0.4, gap=["4", "2 7"], align=["start", "center", "end"])
        own |= sometimes(0.4, justify=["center", "end", "space-between", "space-around", "space-evenly"])
        own |= sometimes(0.25 * (tag == "row"), wrap=["true"])
        content = [random_tree(chance, depth + 1) for _ in range(chance.randint(1, 4))]
    else:
        content = " ".join(chance.choices(WORDS, k=chance.randint(1, 9))) if tag == "text" else ""
    if depth == 0:
        own = {name: own[name] for name in own.keys() & {"padding", "gap", "align", "justify", "wrap"}}
        own |= {"x": 0, "width": chance.choice([300, 500])} | sometimes(0.7, height=[400, 700])
    return tag, own, content


def as_svg(tree, numbers):
    tag, own, content = tree
    attributes = "".join(f' {name}="{value}"' for name, value in own.items())
    opening = f'<{tag}{attributes} background="#{next(numbers):06x}" font-size="10" min-font-size="10">'
    inside = content if isinstance(content, str) else "".join(as_svg(it, numbers) for it in content)
    return f"{opening}{inside}</{tag}>"


def as_html(tree, parent="row"):
    """The CSS that docs/layout.md says our attributes stand for."""
    tag, own, content = tree

    def pixels(value):
        return " ".join(it if "%" in it or it == "black" else f"{it}px" for it in str(value).split())

    lengths = (
        "width",
        "height",
        "min-width",
        "min-height",
        "max-width",
        "max-height",
        "padding",
        "margin",
        "gap",
    )
    css = {name: pixels(own[name]) for name in lengths if name in own}
    along = "width" if parent == "row" else "height"
    if "grow" in own:
        css["flex"] = f"{own['grow']} 1000000 {'auto' if along in own else '0px'}"
    else:
        css["flex"] = "none" if along in own else "0 1 auto"
    if tag == "svg":
        css.setdefault(f"min-{along}", "0")
    elif f"min-{along}" in own:
        css[f"min-{along}"] = f"calc-size(auto, max(size, {css[f'min-{along}']}))"
    if tag in ("row", "column"):
        css |= {"display": "flex", "flex-direction": tag, "flex-wrap": "wrap" if "wrap" in own else "nowrap"}
    names = {"align": "align-items", "justify": "justify-content", "align-self": "align-self"}
    css |= {name: own[ours] for ours, name in names.items() if ours in own}
    css |= {"border": "1px solid"} if "border" in own else {}
    inside = content if isinstance(content, str) else "".join(as_html(it, tag) for it in content)
    style = ";".join(f"{name}:{value}" for name, value in css.items())
    return f'<div style="{style}">{inside}</div>'


def borders(tree):
    yield float("border" in tree[1])
    for child in () if isinstance(tree[2], str) else tree[2]:
        yield from borders(child)


@pytest.fixture(scope="module")
def in_chromium(browser, tmp_path_factory):  # noqa: F811
    tab, file = browser.new_page(), tmp_path_factory.mktemp("chromium") / "page.html"
    style = STYLE.replace("FONT", (bundled.FONTS / "SourceSans3_400Regular.ttf").as_uri())
    file.write_text(f'<!doctype html><style>{style}</style><body style="zoom:{ZOOM}"><div>a</div>', "utf-8")
    tab.goto(file.as_uri())
    tab.evaluate("document.fonts.ready")
    script = """html => {
      document.body.innerHTML = html;
      return [...document.querySelectorAll("div")].map(it => it.getBoundingClientRect()).map(it => [it.x, it.y, it.width, it.height]);
    }"""
    return lambda html: [[number / ZOOM for number in box] for box in tab.evaluate(script, html)]


def test_random_trees_have_chromiums_boxes(tmp_path, in_chromium):
    compared, seed, differing = 0, 0, []
    while compared < TREES:
        tree = random_tree(random.Random(seed := seed + 1))
        body = as_svg(tree, iter(range(1, 999)))
        proof = one_card(tmp_path, body)
        # What does not fit is an error here, where a browser lets it spill.
        if any(item.code in ("text-overflow", "bad-layout") for item in proof.diagnostics):
            continue
        compared += 1
        ours = backgrounds(proof)
        for number, (wanted, border) in enumerate(
            zip(in_chromium(as_html(tree)), borders(tree), strict=True), 1
        ):
            x, y, width, height = ours[f"#{number:06x}"]
            found = [x - border / 2, y - border / 2, width + border, height + border]
            if found != pytest.approx(wanted, abs=0.5):
                differing.append(f"seed {seed}, box {number}: {found} for {wanted} in {body}")
                break
    assert not differing, (
        "\n".join(sorted(differing, key=len)[:5]) + f"\n{len(differing)} of {compared} ({seed})"
    )
