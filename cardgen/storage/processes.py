"""Workers: processes that each call one of cardgen's functions, and that end when their parent does.

A worker's input stays open for as long as it is wanted. The system closes it however the parent ends.
"""

from __future__ import annotations

import faulthandler
import os
import pickle
import sys
import threading
from contextlib import suppress
from importlib import import_module
from subprocess import DEVNULL, PIPE, Popen
from typing import IO, Any, NamedTuple

from cardgen import limits
from cardgen.diagnostics import refusal
from cardgen.storage.libraries import loading

#: How `faulthandler` begins its last words.
_OUT_OF_TIME = b"Timeout"
#: The exit statuses after SIGHUP, SIGINT, SIGKILL and SIGTERM, and after a `taskkill` or the like on Windows.
_KILLED = (-1, -2, -9, -15, 1, 15, 0xFFFFFFFF)


class Task(NamedTuple):
    """A module's function, named so that only the worker need import it, and the library that it needs."""

    module: str
    function: str
    library: str


class OverLimit(Exception):
    """A worker has used up its time or its memory."""


class Crashed(Exception):
    """A worker's library has ended the process. Most do that when they are refused memory, too."""


def worker_process() -> Popen[bytes]:
    """It waits for `send`, and finds the same libraries as this process does."""
    path = os.pathsep.join(filter(None, sys.path))
    return Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        env={**os.environ, "PYTHONPATH": path},
    )


def send(process: Popen[bytes], task: Task, *args: object, memory: int = 0) -> None:
    """Start a worker on its task, under this process's limits."""
    assert process.stdin
    caps = {name: value for name, value in vars(limits).items() if name.isupper()}
    try:
        pickle.dump((task, args, caps, memory), process.stdin)
        process.stdin.flush()
    except OSError:  # It has ended already, and its exit status says why.
        with suppress(OSError):
            process.stdin.close()


def call_in_worker(task: Task, *args: object, seconds: float, memory: int) -> Any:
    """Return or raise what the function does.

    Also raises OverLimit, Crashed, or DeckError if the library does not load or the worker was killed.
    """
    is_late = threading.Event()
    with worker_process() as process:

        def stop() -> None:
            is_late.set()
            process.kill()

        clock = threading.Timer(seconds, stop)
        clock.daemon = True
        clock.start()
        try:
            send(process, task, *args, memory=memory)
            assert process.stdout
            output = process.stdout.read()
            status = process.wait()
        finally:
            clock.cancel()
            process.kill()
    if status == 0:
        result = pickle.loads(output)
        if isinstance(result, Exception):
            raise result
        return result
    if is_late.is_set() or output.startswith(_OUT_OF_TIME):
        raise OverLimit
    if status in _KILLED:
        raise refusal(
            "worker-killed",
            None,
            f"the process that ran {task.library} was ended from outside cardgen",
            "Try again. The system may have been short of memory, so close other programs first.",
        )
    raise Crashed


def restart_clock(seconds: float) -> None:
    """In a worker: end it if the next step takes longer than this, even inside a library."""
    faulthandler.dump_traceback_later(seconds, exit=True, file=sys.stdout)


def serve() -> None:
    """A worker's whole life. It reads one pickled request, and writes the pickled result or exception."""
    # On Windows, a thread that waits on the standard input itself would block the loading of libraries.
    requests = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    task, args, caps, memory = pickle.load(requests)
    threading.Thread(target=_end_with_parent, args=(requests,), daemon=True).start()
    vars(limits).update(caps)
    try:
        with loading(task.library):
            function = getattr(import_module(task.module), task.function)
        _limit_memory(memory)
        result = function(*args)
    except MemoryError:
        result = OverLimit()
    except Exception as failure:
        result = failure
    faulthandler.cancel_dump_traceback_later()
    pickle.dump(result, sys.stdout.buffer)
    sys.stdout.buffer.flush()
    os._exit(0)


def _end_with_parent(requests: IO[bytes]) -> None:
    requests.read()
    os._exit(1)


def _limit_memory(most: int) -> None:
    if most and sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))
