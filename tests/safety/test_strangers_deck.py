"""A deck from a stranger reads nothing outside its folder, reaches no network, and runs no code."""

import base64
import socket

import pytest

from tests.support import encoded, link, pdf_text, run, solid, template, write

SECRET = "swordfish"
SECRET_SVG = template(f'<text id="a" x="30" y="50">{SECRET}</text>')
OUTSIDE = {
    "secret.txt": SECRET,
    "secret.md": f"# {SECRET}",
    "secret.csv": f"title\n{SECRET}\n",
    "secret.svg": SECRET_SVG,
    "secret.css": "rect { fill: red }",
    "secret.dtd": f'<!ENTITY e "{SECRET}">',
    "secret.png": encoded(solid("red"), "PNG"),
    "pictures/secret.png": encoded(solid("red"), "PNG"),
    "secret.ttf": b"",
}
CARD = "cards: [{title: A}]"
BOX = 'x="30" y="30" width="50" height="50"'
NESTED = base64.b64encode(template('<image width="9" height="9" href="../secret.png"/>').encode()).decode()

DECKS = [
    "template: @.svg\n" + CARD,
    "back: @.png\n" + CARD,
    "rulebook: @.md\n" + CARD,
    "fonts: ['@.ttf']\n" + CARD,
    "icons: {x: '@.svg'}\ncards: [{text: '{x}'}]",
    "cards: @.csv",
    "cards: [{art: '@.png'}]",
]
DRAWINGS = [
    f'<image {BOX} href="@.png"/>',
    f'<image {BOX} xmlns:l="http://www.w3.org/1999/xlink" l:href="@.svg"/>',
    '<filter id="f"><feImage href="@.png"/></filter><rect filter="url(#f)"/>',
    f'<pattern id="p" width="1" height="1"><image {BOX} href="@.png"/></pattern>',
    '<use href="@.svg#a"/>',
    '<style>@import url("@.css");</style>',
    '<rect fill="url(@.svg#a)"/>',
    "<rect style=\"mask: URL('@.svg#a')\"/>",
    "<style>rect { fill: url(@.svg#a) }</style><rect/>",
    '<rect style="fill: \\75rl(@.svg#a)"/>',
    "{% include '@.txt' %}",
    "{% import '@.svg' as other %}",
    "{% extends '@.svg' %}",
]
QUIETLY_DROPPED = [
    '<style>@font-face { font-family: F; src: url(@.ttf) }</style>',
    '<?xml-stylesheet href="@.css"?>',
    '<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="@.txt" parse="text"/>',
    '<a href="@.txt"><rect/></a>',
]  # fmt: skip


@pytest.fixture
def listener():
    """A server of our own, which no deck may call."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield f"http://127.0.0.1:{server.getsockname()[1]}"
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.fixture(params=["parent", "absolute", "link", "linked folder", "network"])
def secret(request, tmp_path, listener):
    """One way to name the files outside the deck, without their suffix."""
    deck = write(tmp_path, OUTSIDE) / "deck"
    deck.mkdir()
    if "link" in request.param:
        link(deck / "up", tmp_path)
        for path in tmp_path.glob("secret.*"):
            link(deck / path.name, path)
    return {
        "parent": "../secret",
        "absolute": (tmp_path / "secret").as_posix(),
        "link": "secret",
        "linked folder": "up/secret",
        "network": f"{listener}/secret",
    }[request.param]


def build(tmp_path, deck, drawing="", *flags):
    write(tmp_path / "deck", {"deck.yaml": deck, "t.svg": drawing})
    return run("build", tmp_path / "deck", "-o", tmp_path / "out", *flags)


def build_drawing(tmp_path, drawing):
    return build(tmp_path, "template: t.svg\nback: none\n" + CARD, drawing)


def assert_refused(result, tmp_path, *codes):
    assert result.exit_code == 1
    assert any(f"error[{code}]" in result.stderr for code in codes), result.stderr
    assert SECRET not in result.output and not (tmp_path / "out").exists()


@pytest.mark.parametrize("deck", DECKS)
def test_the_deck_file_names_nothing_outside(tmp_path, secret, deck):
    assert_refused(build(tmp_path, deck.replace("@", secret)), tmp_path, "outside-deck")


@pytest.mark.parametrize("body", DRAWINGS)
def test_a_template_names_nothing_outside(tmp_path, secret, body):
    result = build_drawing(tmp_path, template(body.replace("@.", secret + ".")))
    assert_refused(result, tmp_path, "outside-deck", "outside-reference", "bad-color", "bad-value")


@pytest.mark.parametrize("body", QUIETLY_DROPPED)
def test_other_links_are_not_followed_or_exported(tmp_path, secret, body):
    build_drawing(tmp_path, template(body.replace("@.", secret + ".")))
    assert run("export", tmp_path / "deck", "--to", "svg", "-o", tmp_path / "out").exit_code == 0
    exported = (tmp_path / "out/deck/svg/fronts/card-a.svg").read_text(encoding="utf-8")
    assert SECRET not in exported and "secret" not in exported


@pytest.mark.parametrize("doctype", ['[<!ENTITY e SYSTEM "@.txt">]', 'SYSTEM "@.dtd"', '[<!ENTITY % p SYSTEM "@.dtd"> %p;]'])  # fmt: skip
def test_an_xml_entity_reads_nothing(tmp_path, secret, doctype, monkeypatch):
    monkeypatch.chdir(tmp_path / "deck")
    drawing = f"<!DOCTYPE svg {doctype.replace('@', secret)}>" + template('<text x="30" y="50">&e;</text>')
    assert_refused(build_drawing(tmp_path, drawing), tmp_path, "bad-svg")


@pytest.mark.parametrize(
    "body",
    [
        f'<image {BOX} href="data:image/svg+xml;base64,{NESTED}"/>',
        f'<filter id="f"><feImage href="data:image/svg+xml;base64,{NESTED}"/></filter>',
        f'<image {BOX} href="%2e%2e/secret.png"/>',
        f'<image {BOX} href="..\\secret.png"/>',
        f'<image {BOX} href="@"/>',
    ],
)
def test_a_path_in_disguise_is_still_outside(tmp_path, body):
    write(tmp_path, OUTSIDE)
    drawing = template(body.replace("@", (tmp_path / "secret.png").as_uri()))
    assert_refused(build_drawing(tmp_path, drawing), tmp_path, "outside-deck")


def test_a_second_href_carries_nothing_past_the_guard(tmp_path):
    second = f'xmlns:l="http://www.w3.org/1999/xlink" l:href="data:image/svg+xml;base64,{NESTED}"'
    build_drawing(tmp_path, template(f'<g id="g"/><filter id="f"><feImage href="#g" {second}/></filter>'))
    assert run("export", tmp_path / "deck", "--to", "svg", "-o", tmp_path / "out").exit_code == 0
    assert NESTED not in (tmp_path / "out/deck/svg/fronts/card-a.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("deck", ["cards: art", "icons: art\ncards: [{text: '{secret}'}]", "fonts: [art]\n" + CARD])  # fmt: skip
def test_a_folder_of_links_leads_nowhere(tmp_path, deck):
    write(tmp_path, {**OUTSIDE, "deck/art/readme.txt": ""})
    link(tmp_path / "deck/art/secret.png", tmp_path / "secret.png")
    link(tmp_path / "deck/art/secret.ttf", tmp_path / "secret.ttf")
    assert_refused(build(tmp_path, deck), tmp_path, "outside-deck")


def test_whoever_runs_the_command_may_allow_a_folder(tmp_path):
    write(tmp_path, OUTSIDE)
    assert build(tmp_path, "template: ../secret.svg\n" + CARD, "", "--allow", tmp_path).exit_code == 0
    assert SECRET in pdf_text((tmp_path / "out/deck/deck-cards.pdf").read_bytes())


@pytest.mark.parametrize(
    "code",
    [
        "{{ title.__class__.__mro__ }}",
        "{{ cycler.__init__.__globals__ }}",
        "{{ (fail | attr('__globals__')) }}",
        "{{ '{0.__class__}'.format(card) }}",
        "{{ ('{0.__class__}' | attr('format'))(card) }}",
        "{{ card['__class__'] }}",
        "{{ self._TemplateReference__context }}",
        "{{ [card] | map(attribute='outline.__func__') | first }}",
        "{{ deck.colors.clear() }}",
    ],
)
def test_a_template_reaches_no_python(tmp_path, code):
    assert_refused(build_drawing(tmp_path, template(f"<text>{code}</text>")), tmp_path, "bad-template")


def test_yaml_builds_no_objects(tmp_path):
    result = build(tmp_path, f"cards:\n- title: !!python/object/apply:os.mkdir ['{tmp_path.as_posix()}/ran']")
    assert result.exit_code == 1 and not (tmp_path / "ran").exists()


def test_no_name_in_a_deck_leads_out_of_the_output_folder(tmp_path):
    cards = "[{title: ../../../x}, {title: 'C:\\CON'}, {title: A, id: ../../y}]"
    deck = f"name: ../../up\nkinds:\n  ../../kind:\n    cards: {cards}"
    assert build(tmp_path, deck).exit_code == 0
    assert run("export", tmp_path / "deck", "--to", "svg", "-o", tmp_path / "out").exit_code == 0
    written = {path.relative_to(tmp_path).parts[:2] for path in tmp_path.rglob("*") if path.is_file()}
    assert written == {("deck", "deck.yaml"), ("deck", "t.svg"), ("out", "deck")}
    assert len(list((tmp_path / "out/deck/svg/fronts").iterdir())) == 3


def test_a_link_in_the_output_folder_is_not_written_through(tmp_path):
    write(tmp_path, {"mine/keep.txt": "mine", "out/other/x": ""})
    link(tmp_path / "out/deck", tmp_path / "mine")
    assert "error[cannot-write]" in build(tmp_path, CARD).stderr
    (tmp_path / "out/deck").unlink()
    (tmp_path / "out/deck").mkdir()
    link(tmp_path / "out/deck/deck-cards.pdf", tmp_path / "mine/keep.txt")
    assert build(tmp_path, CARD).exit_code == 0
    assert [path.read_bytes() for path in (tmp_path / "mine").iterdir()] == [b"mine"]


def test_a_deck_file_that_is_a_link_shows_nothing_from_outside(tmp_path):
    write(tmp_path, {"secret.txt": f"{SECRET}: [", "deck/x": ""})
    link(tmp_path / "deck/deck.yaml", tmp_path / "secret.txt")
    assert_refused(run("check", tmp_path / "deck"), tmp_path, "outside-deck")
