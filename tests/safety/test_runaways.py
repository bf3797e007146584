"""Templates and pictures that would take all the time or memory are refused."""

import io
import struct
import zlib

import pytest

from cardgen import limits
from tests.support import encoded, one_card, solid

DOUBLING = "".join(f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(40))


def nested(tag, attribute, more=""):
    """Each level paints the one before it ten times."""
    levels = "".join(
        f'<{tag} id="n{n + 1}" {more}>' + f'<path d="M0 0H9V9z" fill="#fff" {attribute}="url(#n{n})"/>' * 10 + f"</{tag}>"
        for n in range(12)
    )  # fmt: skip
    levels = levels.replace('fill="#fff" fill=', "fill=")
    return f'<{tag} id="n0" {more}><path d="M0 0H9V9z"/></{tag}>{levels}<path d="M0 0H99V99z" {attribute}="url(#n12)"/>'


@pytest.mark.parametrize(
    "body",
    [
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
        "{% for a in range(99999) %}{{ 'x' * 99999 }}{% endfor %}",
        "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
        "{% macro m(n) %}{% if n %}{{ m(n - 1) }}{{ m(n - 1) }}{% endif %}{% endmacro %}{{ m(60) }}",
        "{% include 't.svg' %}",
        "{{ 'x' * 10**12 }}",
        "{{ 9 ** 9 ** 9 }}",
        "{{ [[0] * 99999] * 99999 }}",
        "{{ 'x'.center(10**11) }}",
        "{{ 'x' | center(10**11) }}",
        "{{ '%99999999999d' % 1 }}",
        "{{ '{:>99999999999}'.format(1) }}",
        "{{ ('x' * 99999).replace('x', 'x' * 99999) }}",
        "{{ range(99999) | join('x' * 99999) }}",
        "{% set n = namespace(s='x') %}{% for a in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %}",
        "{% set n = namespace(s=9) %}{% for a in range(99) %}{% set n.s = n.s * n.s %}{% endfor %}",
        f'<rect id="g0"/>{DOUBLING}',
        "{% for a in range(99999) %}<g/><g/><g/>{% endfor %}",
        "{% for a in range(9999) %}<text>a</text>{% endfor %}",
        nested("mask", "mask"),
        nested("clipPath", "clip-path"),
        nested("marker", "marker-end"),
        nested("pattern", "fill", 'width="1" height="1"'),
    ],
    ids=lambda body: body[:60],
)
def test_a_runaway_template_is_refused(tmp_path, monkeypatch, body):
    monkeypatch.setattr(limits, "TEMPLATE_SECONDS", 0.5)
    assert [item.code for item in one_card(tmp_path, body).diagnostics] == ["limit"]


def test_pictures_that_multiply_each_other_are_refused(tmp_path):
    def picture(inner):
        return '<svg viewBox="0 0 9 9">' + f'<image width="9" height="9" href="{inner}"/>' * 60 + "</svg>"

    files = {f"{n + 1}.svg": picture(f"{n}.svg") for n in range(5)} | {"0.svg": '<svg viewBox="0 0 9 9"/>'}
    proof = one_card(tmp_path, '<image width="9" height="9" href="5.svg"/>', files=files)
    assert {item.code for item in proof.diagnostics} == {"limit"}


@pytest.mark.parametrize(
    "svg",
    [
        "<!DOCTYPE svg [<!ENTITY e0 'ha'>" + "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(12)) + "]><svg viewBox='0 0 9 9'><text>&e12;</text></svg>",
        "<svg viewBox='0 0 9 9'>" + "<g>" * 5000 + "</g>" * 5000 + "</svg>",
    ],
    ids=["entities", "depth"],
)  # fmt: skip
def test_xml_that_explodes_is_refused(tmp_path, svg):
    [found] = one_card(
        tmp_path, '<image width="9" height="9" href="a.svg"/>', files={"a.svg": svg}
    ).diagnostics
    assert found.code == "bad-svg"


def test_a_small_file_that_claims_a_huge_picture_is_refused(tmp_path):
    png = io.BytesIO(encoded(solid("red", (1, 1)), "PNG"))
    header = b"IHDR" + struct.pack(">IIBBBBB", 11_000, 11_000, 8, 2, 0, 0, 0)
    png.seek(12)
    png.write(header + struct.pack(">I", zlib.crc32(header)))
    [found] = one_card(tmp_path, '<image href="a.png"/>', files={"a.png": png.getvalue()}).diagnostics
    assert found.message == "`a.png` has more than the limit of 100,000,000 pixels"


def test_a_filter_that_would_not_end_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILTER_SECONDS", 1)
    body = '<filter id="f"><feTurbulence numOctaves="9999999"/></filter><rect width="99" height="99" filter="url(#f)"/>'
    [found] = one_card(tmp_path, body).diagnostics
    assert found.code == "limit" and "filters" in found.message and found.place


def test_a_filter_on_a_text_is_stopped_by_the_check(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILTER_SECONDS", 1)
    body = '<filter id="f"><feTurbulence numOctaves="9999999"/></filter><text x="30" y="99" filter="url(#f)">A</text>'
    assert [found.code for found in one_card(tmp_path, body).diagnostics] == ["limit"]
