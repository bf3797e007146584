"""How workers end, and what is said when a library does not load."""

import os
import select
import signal
import subprocess
import sys

import pytest

from cardgen.diagnostics import DeckError
from cardgen.storage.processes import Crashed, OverLimit, Task, call_in_worker, workers
from tests.render.test_heic import PHOTO
from tests.support import encoded, run, solid, template, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
FILTER = '<filter id="f"><feOffset/></filter><rect width="99" height="99" filter="url(#f)"/>'


def in_worker(code, memory=0):
    return call_in_worker(Task("builtins", "exec", "Python"), code, {}, seconds=60, memory=memory)


def test_a_worker_ends_when_its_parent_is_killed(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    work = f"pipe = open({str(pipe)!r}, 'wb', 0); pipe.write(b'!')\nfor _ in range(10**10): pass"
    parent = f"from cardgen.storage.processes import *; call_in_worker(Task('builtins', 'exec', ''), {work!r}, {{}}, seconds=60, memory=0)"
    with subprocess.Popen([sys.executable, "-c", parent]) as process, pipe.open("rb", 0) as held:
        assert held.read(1) == b"!"
        process.kill()
        assert (
            select.select([held], [], [], 30)[0] and held.read() == b""
        )  # The system closed it for the worker.


@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM"])
def test_a_killed_worker_is_no_limit(name):
    with pytest.raises(DeckError, match="worker-killed"):
        in_worker(f"import os; os.kill(os.getpid(), {int(getattr(signal, name))})")


def test_a_kept_worker_serves_until_it_fails_or_is_let_go():
    def worker_id():
        return call_in_worker(Task("os", "getpid", "Python"), seconds=60, memory=0)

    with workers.kept():
        first = worker_id()
        assert worker_id() == first
        with pytest.raises(TypeError):
            call_in_worker(Task("os", "getpid", "Python"), 1, seconds=60, memory=0)
        second = worker_id()
    assert second != first
    for ended in (first, second):
        with pytest.raises(ProcessLookupError):
            os.kill(ended, 0)


def test_time_memory_and_a_crash_are_told_apart():
    with pytest.raises(OverLimit):
        in_worker(
            "from cardgen.storage.processes import restart_clock; restart_clock(0.01)\nwhile True: pass"
        )
    with pytest.raises(Crashed):
        in_worker("import os; os.abort()", memory=2**30)
    if sys.platform == "linux":
        with pytest.raises(OverLimit):
            in_worker("bytearray(2**30)", memory=2**28)


@pytest.mark.parametrize(
    ("module", "library", "files"),
    [
        ("typst", "typst", {"a.svg": template('<rect width="99" height="99"/>')}),
        ("typst", "typst", {"a.svg": template(FILTER)}),
        ("pypdfium2", "PDFium", {"a.svg": template('<rect width="99" height="99"/>')}),
        ("pypdfium2", "PDFium", {"deck.yaml": "cards: a.pdf", "a.pdf": encoded(solid("red"), "PDF")}),
        ("pillow_heif", "pillow-heif", {"a.heic": PHOTO}),
        ("PIL._avif", "libavif", {"a.avif": encoded(solid("red", (10, 14)), "AVIF")}),
    ],
)
def test_a_library_that_does_not_load_is_told_as_that(tmp_path, monkeypatch, module, library, files):
    monkeypatch.syspath_prepend(write(tmp_path / "broken", {f"{module}.py": "raise OSError('no such DLL')"}))
    monkeypatch.setitem(sys.modules, module, None)
    result = run("check", write(tmp_path / "deck", files))
    said = result.stdout + result.stderr
    assert result.exit_code == 1 and f"error[broken-install]: the library {library} does not load" in said
    assert "bad-" not in said and "limit" not in said
