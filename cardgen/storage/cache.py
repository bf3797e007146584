"""The one cache for whatever is made from a deck's files. It knows what each result was made from."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from cardgen.diagnostics import DeckError
from cardgen.storage.deck_folder import workbook_around

T = TypeVar("T")
#: A question to the disk: a function, and then its arguments.
_Read = tuple[Any, ...]


class Cache:
    """Work asks the disk through `read`, and is remembered by `get`.

    `refresh` asks every question again, and forgets each result that rests on an answer that has changed.
    """

    def __init__(self) -> None:
        self._results: dict[Hashable, tuple[Any, set[_Read]]] = {}
        self._answers: dict[_Read, Any] = {}
        self._current: set[_Read] = set()
        self._behind_all: set[_Read] = set()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._results

    def get(self, key: Hashable, make: Callable[[], T], keep: Callable[[T], bool] = lambda _: True) -> T:
        """The result for a key, which is made if it is not known. It is remembered if `keep` agrees."""
        if known := self._results.get(key):
            self._current |= known[1]
            return known[0]  # type: ignore[no-any-return]
        outer, self._current = self._current, set()
        try:
            result = make()
        finally:
            reads, self._current = self._current, outer
            outer |= reads
        if keep(result):
            self._results[key] = (result, reads)
        return result

    def prepare(self, jobs: Mapping[Hashable, tuple[Path, Callable[[], object]]]) -> None:
        """Make on two threads what each key lacks, from one file and without the cache. It raises nothing."""
        if not (new := {key: job for key, job in jobs.items() if key not in self._results}):
            return
        for path, _ in new.values():
            self.watch(path)
        # Pillow releases the GIL. Threads that silence its warnings in turn may leave all warnings off.
        with warnings.catch_warnings(), ThreadPoolExecutor(2) as pool:
            begun = {key: (path, pool.submit(make)) for key, (path, make) in new.items()}
        for key, (path, job) in begun.items():
            if not job.exception():
                self._results[key] = (job.result(), {(file_version, path)})

    def read(self, function: Callable[..., T], *args: Hashable, behind_all: bool = False) -> T:
        """Ask the disk, once until the next refresh. The work in hand now rests on the answer.

        Every result rests on a read that is `behind_all`, as every face does on the fonts.
        """
        question = (function, *args)
        if question not in self._answers:
            self._answers[question] = _ask(question)
        (self._behind_all if behind_all else self._current).add(question)
        answer, failure = self._answers[question]
        if failure:
            raise DeckError(*failure)
        return answer  # type: ignore[no-any-return]

    def watch(self, path: Path, behind_all: bool = False) -> None:
        """Rest on a file's content. Call it before reading the file, so that a save in between is seen."""
        self.read(file_version, path, behind_all=behind_all)

    def files_behind(self, work: Callable[[], object]) -> set[Path]:
        """The files whose content some work rests on, apart from those that are `behind_all`."""
        outer, self._current = self._current, set()
        try:
            work()
            return {question[1] for question in self._current if question[0] is file_version}
        finally:
            outer |= self._current
            self._current = outer

    def refresh(self) -> None:
        changed = {question for question, answer in self._answers.items() if _ask(question) != answer}
        self._current = set()
        if changed & self._behind_all:
            self.clear()
        elif changed:
            self._answers = {
                question: it for question, it in self._answers.items() if question not in changed
            }
            self._results = {key: it for key, it in self._results.items() if changed.isdisjoint(it[1])}

    def clear(self) -> None:
        self._results, self._answers, self._behind_all = {}, {}, set()


def _ask(question: _Read) -> tuple[Any, tuple[Any, ...]]:
    """The answer, or the reasons why there is none."""
    function, *args = question
    try:
        return function(*args), ()
    except DeckError as failure:
        return None, failure.diagnostics


def file_version(path: Path) -> object:
    """A value that changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        workbook = workbook_around(path)
        return workbook and file_version(workbook)
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
