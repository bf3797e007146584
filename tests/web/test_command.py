import os
import re
import shlex
import signal
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from cardgen.cli import preview
from cardgen.cli.terminal import open_browser
from cardgen.editing.reading import DeckReader
from cardgen.web import server
from tests import manual
from tests.support import run
from tests.web.serving import Client, serving

DOCS = manual.page("editor.md")


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_the_command_in_the_docs_serves_until_ctrl_c_with_a_page_waiting(tmp_path):
    [_, (command, shown)] = re.findall(r"```console\n\$ (.*)\n(.*)", DOCS)
    with subprocess.Popen(
        [sys.executable, "-m", *shlex.split(command), "--no-open", "--port", "0"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        # A test run in the background would hand down its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            line = process.stdout.readline().strip()
            client = Client(re.findall(r"http\S+", line)[0])
            assert line.replace(client.key, "...").replace(str(client.port), str(server.USUAL_PORT)) == shown
            assert process.stdout.readline().endswith("  54 cards, 0 errors, 0 warnings.\n")
            client.until()
            with closing(HTTPConnection("127.0.0.1", client.port)) as waiting:
                waiting.request("GET", f"/state?seen={client.seen}")
                process.send_signal(signal.SIGINT)
                assert process.communicate(timeout=20) == ("", "")
        finally:
            process.kill()
    assert process.returncode == 0 and not list(tmp_path.iterdir())


def test_a_busy_port_is_told_if_asked_for_and_else_passed_over(folder, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result = run("preview", folder, "--port", port)
        assert result.exit_code == 2
        assert f"cannot listen on port {port}: another program has it" in result.stderr
        monkeypatch.setattr(server, "USUAL_PORT", port)
        with serving(folder, port=None) as client:
            assert client.port != port and client.until()["name"] == "Duel"


def test_it_listens_on_loopback_only(folder, monkeypatch):
    hosts, bind = [], socket.socket.bind
    monkeypatch.setattr(
        socket.socket, "bind", lambda it, address: (hosts.append(address[0]), bind(it, address))
    )
    with serving(folder):
        assert set(hosts) == {"127.0.0.1"}


def test_no_deck_is_wrong_usage(tmp_path):
    result = run("preview", tmp_path / "nowhere")
    assert result.exit_code == 2 and "no-deck" in result.stderr


def test_the_terminal_tells_each_problem_once(folder, capsys):
    from cardgen.web.live_deck import LiveDeck, PreviewState

    (folder / "back.svg").unlink()
    log, look = preview.Log(), LiveDeck(DeckReader(folder / "deck.yaml")).refresh(PreviewState())
    log.add(look)
    log.add(look)
    out, err = capsys.readouterr()
    assert (out.count("8 cards, 1 error, 0 warnings."), err.count("error[missing-template]")) == (2, 1)


def test_the_browser_is_opened_where_there_is_one(monkeypatch, capsys):
    opened = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr("webbrowser.open", opened.append)
    open_browser("the address")
    assert opened == ["the address"] and "Found no browser" in capsys.readouterr().out
