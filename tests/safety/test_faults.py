"""When the machine fails a build, the message is clear and the earlier output stays whole."""

import errno
import itertools
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardgen import bundled
from cardgen.model.sheets import Artifact
from cardgen.storage.output import write_files
from tests.support import encoded, pdf_text, run, solid, write

PDF = Path("output/game/game-cards.pdf")
FONT = (bundled.FONTS / "DejaVuSans.ttf").read_bytes()
COMMAND = [sys.executable, "-m", "cardgen"]


@pytest.fixture
def earlier(tmp_path, monkeypatch):
    """A deck that was built and then edited. The test must leave its output as it was."""
    monkeypatch.chdir(tmp_path)
    write(Path("game"), {"deck.yaml": "cards: [{title: Old}]"})
    assert run("build", "game").exit_code == 0
    before = PDF.read_bytes()
    write(Path("game"), {"deck.yaml": "cards: [{title: New}]"})
    yield
    assert list(PDF.parent.iterdir()) == [PDF] and PDF.read_bytes() == before


def failing(cause):
    def fail(*args, **options):
        raise cause

    return fail


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"deck.yaml": "cards: [{title: New, count: 1O}]"}, "bad-count"),
        ({"deck.yaml": "cards: [{title: New}]\nrules: {Two: {exactly: 2}}"}, "rule-broken"),
        ({"deck.yaml": "cards: [{art: a.png}]", "a.png": encoded(solid("red"), "PNG")[:99]}, "bad-picture"),
        ({"deck.yaml": "fonts: [f.ttf]\ncards: [{title: A}]", "f.ttf": b"\0\1\0\0junk"}, "bad-font"),
        ({"deck.yaml": "fonts: [f.ttf]\ncards: [{title: A}]", "f.ttf": FONT[:99_999]}, "bad-font"),
        ({"deck.yaml": "fonts: [f.ttf]\ncards: [{title: A}]", "f.ttf": FONT[:99_999] + bytes(999) + FONT[100_998:]}, "bad-font"),
    ],
)  # fmt: skip
def test_a_failed_build_leaves_the_earlier_pdf(earlier, files, code):
    write(Path("game"), files)
    result = run("build", "game")
    assert result.exit_code == 1 and f"error[{code}]" in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on file size")
def test_a_disk_that_fills_up(earlier):
    import resource

    def small_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    done = subprocess.run(
        [sys.executable, "-B", "-m", "cardgen", "build", "game"],
        preexec_fn=small_disk,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and f"{PDF}: error[cannot-write]" in done.stderr


@pytest.mark.parametrize(
    ("step", "number", "hint"),
    [
        ("mkdir", errno.EROFS, "Choose another folder"),
        ("mkdir", errno.ENOSPC, "Free some room"),
        ("replace", errno.EACCES, "Close it in any viewer"),
    ],
    ids=["read-only", "full", "held open"],
)
def test_a_file_that_cannot_be_written(earlier, monkeypatch, step, number, hint):
    with monkeypatch.context() as patch:
        patch.setattr(Path, step, failing(OSError(number, os.strerror(number))))
        result = run("build", "game")
    assert result.exit_code == 1 and f"{PDF}: error[cannot-write]" in result.stderr and hint in result.stderr


def test_ctrl_c_while_writing(earlier, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", failing(KeyboardInterrupt))
        result = run("build", "game")
    assert (result.exit_code, result.stderr) == (130, "Interrupted. Earlier output is as it was.\n")


def test_an_output_folder_that_is_a_file(earlier):
    result = run("build", "game", "-o", PDF)
    assert result.exit_code == 1 and "error[cannot-write]" in result.stderr


def test_two_builds_at_once_in_an_ascii_terminal_and_an_awkward_folder(tmp_path):
    deck = write(tmp_path / "Zoë's big game", {"deck.yaml": "name: Żubr ♥\ncards: [{title: Ωmega, nöte: x}]"})
    ascii_only = {**os.environ, "PYTHONIOENCODING": "ascii"}
    builds = [
        subprocess.Popen(
            [*COMMAND, "build", deck, "-o", tmp_path / "out é"],
            env={**ascii_only, "PYTHONHASHSEED": seed},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        for seed in "12"
    ]
    said = [build.communicate()[0] for build in builds]
    assert [build.returncode for build in builds] == [0, 0]
    assert said[0].isascii() and b"1 card on 1 Letter sheet" in said[0]
    [pdf] = (tmp_path / "out é" / deck.name).iterdir()
    assert "Ωmega" in pdf_text(pdf.read_bytes())


@pytest.mark.parametrize("cause", [KeyboardInterrupt(), OSError(errno.EIO, "Input/output error")])
def test_a_stop_between_two_files_names_the_one_that_was_replaced(tmp_path, monkeypatch, cause):
    monkeypatch.chdir(tmp_path)
    write(Path("game"), {"deck.yaml": "rulebook: r.md\ncards: [{title: New}]", "r.md": "# Rules\n\nPlay."})
    move = Path.replace

    def move_and_fail(draft, target):
        move(draft, target)
        raise cause

    monkeypatch.setattr(Path, "replace", move_and_fail)
    assert run("build", "game").stderr.endswith(f"Already changed: {PDF}. All other output is as it was.\n")
    assert list(PDF.parent.iterdir()) == [PDF]


def test_the_drafts_of_a_killed_run_are_cleared_but_not_those_of_a_live_one(tmp_path):
    script = (
        "import pathlib, sys; from cardgen.storage.output import Drafts; drafts = Drafts();"
        "print(drafts.write(pathlib.Path(sys.argv[1]), [b'half']).name, flush=True); input()"
    )
    write(tmp_path, {".cardgen-0123456789ab.tmp": "The first release's", ".cardgen-mine.tmp": "Mine"})
    command = [sys.executable, "-c", script, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as other:
        draft = tmp_path / other.stdout.readline().strip()
        write_files(tmp_path, [Artifact("a.pdf", b"")])
        assert draft.read_bytes() == b"half"
        other.kill()
    write_files(tmp_path, [Artifact("a.pdf", b"")])
    assert sorted(path.name for path in tmp_path.iterdir()) == [".cardgen-mine.tmp", "a.pdf"]


@pytest.mark.parametrize("module", ["typer", "cardgen.diagnostics", "jinja2"])
def test_ctrl_c_at_start_up_prints_no_traceback(module):
    script = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, args: event == "import" and args[0] == {module!r} and signal.raise_signal(signal.SIGINT))
from cardgen.cli import main
main()
"""
    done = subprocess.run([sys.executable, "-c", script, "check", "bumbling-bees"], capture_output=True)
    assert (done.returncode, b"Traceback" in done.stderr) == (130, False)


def test_a_pause_does_not_count_against_a_template(tmp_path, monkeypatch):
    hours = itertools.count(step=3600)
    clocks = SimpleNamespace(monotonic=lambda: next(hours), thread_time=time.thread_time)
    monkeypatch.setattr("cardgen.template.sandbox.time", clocks)
    assert run("check", write(tmp_path, {"deck.yaml": "cards: [{title: A}]"})).exit_code == 0
    assert next(hours) > 3 * 3600
