"""Workers: processes that call cardgen's functions, and that end when their parent does.

A worker's input stays open for as long as it is wanted. The system closes it however the parent ends.
"""

from __future__ import annotations

import faulthandler
import os
import pickle
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from queue import SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from typing import IO, Any, NamedTuple

from cardgen import limits
from cardgen.diagnostics import refusal
from cardgen.storage.libraries import loading

#: The app has no Python to start, and becomes a worker itself with this argument.
WORKER = "--worker"
#: How a worker begins its answer, and how `faulthandler` begins its last words.
_DONE, _OUT_OF_TIME = b"Result:", b"Timeout"
#: The exit statuses after SIGHUP, SIGINT, SIGKILL and SIGTERM, and after a `taskkill` or the like on Windows.
_KILLED = (-1, -2, -9, -15, 1, 15, 0xFFFFFFFF)
#: A set of words has the same order in every worker, so that a seeded game has one result.
_SAME_ORDER = {"PYTHONHASHSEED": "0"}


class Task(NamedTuple):
    """A module's function, named so that only the worker need import it, and the library that it needs."""

    module: str
    function: str
    library: str


class OverLimit(Exception):
    """A worker has used up its time or its memory."""


class Crashed(Exception):
    """A worker's library has ended the process. Most do that when they are refused memory, too."""


class _Workers:
    """Those that wait for another task, by their module. They are kept only while someone asks for that."""

    def __init__(self) -> None:
        self._lock, self._keepers = threading.Lock(), 0
        self._waiting: list[tuple[str, Popen[bytes]]] = []

    @contextmanager
    def kept(self) -> Iterator[None]:
        """Inside this, a worker that has done its task gets the next, since starting one takes long."""
        with self._lock:
            self._keepers += 1
        try:
            yield
        finally:
            with self._lock:
                self._keepers -= 1
                while self._waiting and not self._keepers:
                    _end(self._waiting.pop()[1])

    def take(self, module: str) -> Popen[bytes]:
        with self._lock:
            for at, (own, _) in enumerate(self._waiting):
                if own == module:
                    return self._waiting.pop(at)[1]
        words = [WORKER] if hasattr(sys, "frozen") else ["-P", "-c", f"from {__name__} import serve; serve()"]
        return Popen(
            [sys.executable, *words],
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path)), **_SAME_ORDER},
        )

    def give_back(self, module: str, process: Popen[bytes], is_sound: bool) -> None:
        with self._lock:
            if is_sound and self._keepers:
                self._waiting.append((module, process))
                return
        _end(process)


workers = _Workers()


def _end(process: Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()


def call_in_worker(task: Task, *args: object, seconds: float, memory: int) -> Any:
    """Return or raise what the function does, under this process's limits.

    Also raises OverLimit, Crashed, or DeckError if the library does not load or the worker was killed.
    """
    is_late, results, process = threading.Event(), [], workers.take(task.module)
    assert process.stdin and process.stdout

    def stop() -> None:
        is_late.set()
        process.kill()

    clock = threading.Timer(seconds, stop)
    clock.daemon = True
    clock.start()
    try:
        caps = {name: value for name, value in vars(limits).items() if name.isupper()}
        with suppress(OSError):  # It has ended already, and its exit status says why.
            pickle.dump((task, args, caps, memory), process.stdin)
            process.stdin.flush()
        if (first_word := process.stdout.read(len(_DONE))) == _DONE:
            with suppress(EOFError, pickle.UnpicklingError):  # It was ended while it wrote.
                results.append(pickle.load(process.stdout))
        status = 0 if results else process.wait()
    finally:
        clock.cancel()
        is_sound = bool(results) and not isinstance(results[0], Exception)
        workers.give_back(task.module, process, is_sound and not is_late.is_set())
    if is_sound:
        return results[0]
    if results:
        raise results[0]
    if is_late.is_set() or first_word == _OUT_OF_TIME:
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
    faulthandler.dump_traceback_later(seconds, exit=True, file=1)


def serve() -> None:
    """A worker's whole life. It reads pickled requests, and writes each pickled result or exception."""
    # On Windows, a thread that waits on the standard input itself would block the loading of libraries.
    stream, requests = os.fdopen(os.dup(0), "rb"), SimpleQueue[Any]()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_read_until_parent_ends, args=(stream, requests), daemon=True).start()
    while True:
        task, args, caps, memory = requests.get()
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
        sys.stdout.buffer.write(_DONE)
        pickle.dump(result, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _read_until_parent_ends(stream: IO[bytes], requests: SimpleQueue[Any]) -> None:
    try:
        while True:
            requests.put(pickle.load(stream))
    finally:
        os._exit(1)


def _limit_memory(most: int) -> None:
    if most and sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))
