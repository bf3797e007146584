"""The order of the stages, with a module for each job that a front end can ask for."""

from collections.abc import Callable
from contextlib import AbstractContextManager

#: Called with what is being done and how many steps it has. What it returns is called after each step.
Progress = Callable[[str, int], Callable[[], None]]
#: Opens a display of progress for one piece of work.
ProgressBar = Callable[[], AbstractContextManager[Progress]]


def silent(task: str, steps: int) -> Callable[[], None]:
    return lambda: None
