"""How a long job tells whoever is waiting how far it has come."""

from collections.abc import Callable

#: Called with what is being done and how many steps it has. What it returns is called after each step.
Progress = Callable[[str, int], Callable[[], None]]


def silent(task: str, steps: int) -> Callable[[], None]:
    return lambda: None
