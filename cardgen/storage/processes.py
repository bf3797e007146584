"""Running one of cardgen's own modules in a process of its own."""

from __future__ import annotations

import os
import sys
from subprocess import DEVNULL, PIPE, Popen


def module_process(module: str) -> Popen[bytes]:
    """It has pipes for its input and output, and finds the same libraries as this process does."""
    path = os.pathsep.join(filter(None, sys.path))
    return Popen(
        [sys.executable, "-P", "-m", module],
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        env={**os.environ, "PYTHONPATH": path},
    )
