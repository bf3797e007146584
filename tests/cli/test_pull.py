"""`cardgen pull`."""

import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgen import limits
from cardgen.storage import download
from cardgen.storage.addresses import suffix_for, table_address
from tests.fuzzing import damaged, fuzz
from tests.loader.workbook_files import xlsx
from tests.manual import blocks
from tests.online import EXPORT, LINK, PUBLIC, answer, certificate, internet  # noqa: F401
from tests.support import link, run, write

# ruff: noqa: F811
OLD = b"title,cost\r\nFire,1\r\nIce,2\r\nRain,3\r\n"
NEW = b"title,cost\r\nFire,5\r\nRain,3\r\nWind,4\r\n"
SHEETS = "https://docs.google.com/spreadsheets"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, internet):
    monkeypatch.chdir(write(tmp_path / "duel", {"deck.yaml": blocks("tables.md#online-sheets", "yaml")[0]}))
    internet.pages[EXPORT] = OLD


def files():
    return {path: path.read_bytes() for path in Path("..").rglob("*") if path.is_file()}


def refused(*flags):
    before, result = files(), run("pull", *flags)
    assert (result.exit_code, files()) == (1, before)
    return result.stderr


def name(file="cards.csv", link=LINK):
    write(Path(), {"deck.yaml": f'cards: {{file: "{file}", from: "{link}"}}'})


def test_only_a_pull_goes_online_and_it_reads_as_shown(internet):
    told = run("build").stderr
    assert "deck.yaml:2:15: error[not-pulled]" in told and "Run `cardgen pull`" in told
    assert internet.dialled == []
    assert "Added (3)" in run("pull").stdout
    internet.pages |= {EXPORT: answer(status=307, Location="https://files.test/é"), "files.test/%E9": NEW}
    assert run("pull").stdout == blocks("tables.md#online-sheets", "console")[0].partition("\n")[2]
    assert Path("cards.csv").read_bytes() == NEW
    assert run("pull").stdout == "cards.csv: no change from docs.google.com\nNo card differs.\n"
    internet.dialled.clear()
    assert (run("list").exit_code, internet.dialled) == (0, [])


@pytest.mark.parametrize(
    ("link", "suffix", "wanted"),
    [
        ("/u/1/d/a-B_1/edit?gid=1#gid=7", ".csv", "/d/a-B_1/export?format=csv&gid=7"),
        ("/d/ID/edit?usp=sharing", ".xlsx", "/d/ID/export?format=xlsx"),
        ("/d/ID/export?format=tsv&gid=3", ".tsv", "/d/ID/export?format=tsv&gid=3"),
        ("/d/e/2PACX/pubhtml?gid=7&single=true", ".csv", "/d/e/2PACX/pub?output=csv&gid=7&single=true"),
        ("/d/e/2PACX/pubhtml", ".xlsx", "/d/e/2PACX/pub?output=xlsx"),
    ],
)
def test_googles_forms_of_link(link, suffix, wanted):
    assert suffix_for(SHEETS + link) == suffix
    assert table_address(SHEETS + link, suffix, None).url == SHEETS + wanted


def test_kinds_share_a_workbook(internet):
    book = xlsx([["title"], ["Fire"]])
    internet.pages["docs.google.com/spreadsheets/d/ID/export?format=xlsx"] = book
    cards = f'{{cards: {{file: data/all.xlsx, from: "{LINK}"}}}}'
    write(Path(), {"deck.yaml": f"kinds: {{a: {cards}, b: {cards}}}"})
    assert "Added (2)" in run("pull").stdout
    assert (Path("data/all.xlsx").read_bytes(), internet.dialled) == (book, [PUBLIC])


def drip(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
    for _ in range(200):
        handler.wfile.write(b"a")
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("page", "told"),
    [
        (answer(status=401), "[private-sheet]: `docs.google.com` says that this sheet is private"),
        (answer(b"Sign in", Content_Type="text/html"), "[private-sheet]: `docs.google.com` sent a web page"),
        (b"\n<!DOCTYPE html>", "sent a web page"),
        (answer(status=404), "has no sheet at this link"),
        (answer(status=503), "the error 503"),
        (b"\r\n", "an empty table"),
        (b"PK\x03\x04", "is not a .csv file"),
        (answer(NEW, Content_Length=99), "the answer broke off"),
        (b"a\n" * 100, "[limit]: the download is larger"),
        (answer(status=302, Location=f"https://{EXPORT}"), "[limit]: the link is redirected"),
        (answer(status=302, Location="http://files.test/a.csv"), "not a plain `https://` link"),
        (answer(status=302, Location="https://other.test/a.csv"), "is not trusted"),
    ],
)
def test_a_bad_answer_changes_nothing(internet, monkeypatch, page, told):
    write(Path(), {"cards.csv": OLD})
    monkeypatch.setattr(limits, "PULL_BYTES", 100)
    internet.pages[EXPORT] = page
    assert told in refused("--overwrite")


def test_the_time_limit_is_for_the_whole_answer(internet, monkeypatch):
    monkeypatch.setattr(limits, "PULL_SECONDS", 0.3)
    internet.pages[EXPORT] = drip
    assert "took too long" in refused()


def test_an_edit_is_replaced_only_on_request(internet):
    write(Path(), {"cards.csv": NEW})
    assert "was never pulled" in refused()
    assert run("pull", "--overwrite").exit_code == 0
    internet.pages[EXPORT] = NEW
    write(Path(), {"cards.csv": OLD + b"Mine,9\r\n"})
    assert "`cards.csv` was edited here since the last pull" in refused()
    write(Path(), {"cards.csv": OLD.replace(b"\r\n", b"\n")})
    assert (run("pull").exit_code, Path("cards.csv").read_bytes()) == (0, NEW)


def test_several_links_are_all_or_nothing(internet):
    deck = f'cards: {{file: a.csv, from: "{LINK}"}}\nkinds: {{b: {{cards: {{file: %s, from: "https://files.test/b"}}}}}}'
    write(Path(), {"deck.yaml": deck % "A.csv"})
    assert "two different links" in refused()
    write(Path(), {"deck.yaml": deck % "b.csv"})
    assert "`files.test` has no sheet" in refused()
    internet.pages["files.test/b"] = NEW
    assert "Added (6)" in run("pull").stdout


@pytest.mark.parametrize(
    "file", ["../a.csv", "out/a.csv", "deck.yaml", "alias.csv", "package.json", ".git/a.csv", "a\\u0000.csv"]
)
def test_only_a_table_inside_the_folder_is_written(internet, file):
    link(Path("out"), "..")
    link(Path("alias.csv"), "deck.yaml")
    name(file)
    before, result = Path("deck.yaml").read_bytes(), run("pull", "--overwrite")
    assert (result.exit_code, internet.dialled, Path("deck.yaml").read_bytes()) == (1, [], before)
    assert "deck.yaml:1:15: error" in result.stderr


def test_another_programs_file_is_not_taken_for_the_record():
    write(Path(), {"pulled.json": '{"mine": 1}'})
    assert "is not cardgen's record" in refused("--overwrite")


@pytest.mark.parametrize(
    "link", ["file:///a.csv", "http://files.test/a", "https://docs.google.com@files.test/", "https://[", ""]
)
def test_only_https_is_pulled(internet, link):
    name(link=link)
    assert "error[bad-link]" in refused() and internet.dialled == []


@pytest.mark.parametrize(
    "number",
    [
        "127.0.0.1",
        "10.0.0.1",
        "169.254.1.1",
        "100.64.0.1",
        "::1",
        "fd00::1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
    ],
)
def test_a_redirect_cannot_lead_to_the_local_network(internet, number):
    internet.numbers["inside.test"] = [PUBLIC, number]
    internet.pages |= {EXPORT: answer(status=302, Location="https://inside.test/"), "inside.test/": NEW}
    assert "`inside.test` is on this computer or its local network" in refused()
    assert internet.dialled == [PUBLIC]


def test_a_public_address_of_this_machine_is_refused(internet, monkeypatch):
    monkeypatch.setattr(download, "_is_public", lambda _: True)
    internet.numbers["docs.google.com"] = ["127.0.0.1"]
    assert "is on this computer" in refused()


def test_a_link_in_place_of_a_file_is_told_where_it_goes(internet):
    write(Path(), {"deck.yaml": f'cards: "{LINK}"'})
    assert "and run `cardgen pull`" in run("check").stderr and internet.dialled == []


def test_a_deck_without_a_link_is_told_how_to_have_one():
    result = run("pull", "flight-paths")
    assert (result.exit_code, "from: " in result.stderr) == (2, True)


REPLIES = (
    "HTTP/1.1 200 OK\r\nContent-Disposition: attachment; filename*=UTF-8''a%20b.csv\r\n"
    "Content-Length: 20\r\n\r\ntitle,cost\r\nFire,1\r\n",
    "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nb\r\ntitle\nFire\n\r\n0\r\n\r\n",
    "HTTP/1.1 302 Found\r\nLocation: https://files.test:443/a.csv\r\n\r\n",
)


@fuzz(15)
@given(st.sampled_from(REPLIES).flatmap(damaged))
def test_whatever_a_server_sends_is_pulled_or_refused(internet, reply):
    internet.pages["files.test/a.csv"] = NEW
    internet.pages[EXPORT] = lambda handler: handler.wfile.write(reply.encode())
    Path("cards.csv").unlink(missing_ok=True)
    result = run("pull")
    assert Path("cards.csv").exists() or (result.exit_code == 1 and "deck.yaml:2:" in result.stderr)
