"""Who may read and write, and what."""

import json
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from cardgen import limits
from tests.web.editing import editing
from tests.web.serving import DUEL, Client, serving

NO_KEY = {"X-Cardgen-Key": ""}
EDIT = json.dumps({"do": "set", "values": [{"card": "land-forest", "field": "cost", "value": "7"}]})


@pytest.fixture
def server(folder):
    with editing(folder / "deck.yaml") as server:
        yield server


def post(url, path="/edit/do", body=EDIT, **changed):
    address = urlsplit(url)
    headers = {"X-Cardgen-Key": address.query.removeprefix("key="), "Origin": f"http://{address.netloc}"}
    headers |= {name.replace("_", "-"): value for name, value in changed.items()}
    with closing(HTTPConnection("127.0.0.1", address.port, timeout=60)) as connection:
        connection.request("POST", path, body, {name: it for name, it in headers.items() if it is not None})
        response = connection.getresponse()
        return response.status, response.read().decode()


def test_only_its_own_page_with_the_key_can_write(server, folder):
    strangers = [
        {"X_Cardgen_Key": None},
        {"X_Cardgen_Key": "é" * 24},
        {"Origin": None},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://cards.invalid", "Host": "cards.invalid"},
        {"Sec_Fetch_Site": "cross-site"},
    ]
    assert [post(server.url, **headers)[0] for headers in strangers] == [403] * len(strangers)
    assert Client(server.url).get("/edit/state?table=", NO_KEY).status == 403
    assert (folder / "deck.yaml").read_text(encoding="utf-8") == DUEL
    assert post(server.url)[0] == 200
    assert "cost: 7" in (folder / "deck.yaml").read_text(encoding="utf-8")


def test_the_ticket_for_the_browser_works_once(server):
    client, path = Client(server.url), "/?" + urlsplit(server.url_to_open()).query
    key = urlsplit(server.url).query
    assert client.get(path).headers["location"] == f"/?{key}"
    again = client.get(path)
    assert again.status == 403
    assert key.removeprefix("key=") not in again.data.decode()


@pytest.mark.parametrize("is_editor", [False, True])
def test_nothing_of_the_deck_is_read_without_the_key(request, is_editor):
    client = Client(request.getfixturevalue("server").url) if is_editor else request.getfixturevalue("client")
    picture = f"/picture/{client.until()['cards'][0]['front']['key']}?width=50"
    for path in ("/state?", picture, "/pdf/cards?", "/odds?", "/odds/answer?of=land&hand=1"):
        assert client.get(path, NO_KEY).status == client.get(f"{path}&key=%C3%A9", NO_KEY).status == 403
        assert client.get(f"{path}&key={client.key}", NO_KEY).status == 200
    page = client.get("/", NO_KEY)
    assert (page.status, b"needs its key" in page.data, client.key.encode() in page.data) == (
        403,
        True,
        False,
    )


def test_the_preview_cannot_write(folder):
    with serving(folder) as client:
        assert post(client.url)[0] == 404
        assert b"editor/main.js" not in client.get(f"/?key={client.key}").data
    assert (folder / "deck.yaml").read_text(encoding="utf-8") == DUEL


def test_a_large_upload_and_a_garbled_request_are_refused(server, folder, monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_BYTES", 100)
    for body in (b"x" * 101, iter([b"x" * 60] * 2)):
        status, text = post(server.url, "/edit/upload/picture?name=a.png", body)
        assert (status, json.loads(text)["problems"][0]["code"]) == (422, "limit")
    garbled = [
        "",
        "[]",
        '{"do": "rm"}',
        '{"do": "set", "values": []}',
        EDIT.replace('"7"', "7"),
        "[" * 100_000,
    ]
    assert [post(server.url, body=body)[0] for body in garbled] == [400] * len(garbled)
    assert sorted(it.name for it in folder.iterdir()) == ["back.svg", "deck.yaml", "face.svg"]
