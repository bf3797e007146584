"""A double click on the app."""

import os
import subprocess
import sys
import tempfile

from tests.web.serving import Client

CLICK = """
import pathlib, sys, platformdirs
from cardgen.cli import app
platformdirs.user_documents_path = lambda: pathlib.Path(sys.argv[1])
app.open_browser = lambda url: print(url, file=sys.stderr, flush=True)
app.double_click()
"""


def test_a_second_click_opens_the_running_editor_and_one_after_a_crash_starts_anew(tmp_path):
    with tempfile.TemporaryDirectory() as settings:  # A socket's path must be short.
        command = [sys.executable, "-c", CLICK, tmp_path]
        how = {"stdout": subprocess.PIPE, "text": True, "env": os.environ | {"CARDGEN_CONFIG_DIR": settings}}
        for _ in range(2):
            with subprocess.Popen(command, stderr=subprocess.PIPE, **how) as editor:
                try:
                    address = editor.stdout.readline().split()[2]
                    first = editor.stderr.readline()
                    assert "running already" in subprocess.run(command, timeout=60, check=True, **how).stdout
                    second = editor.stderr.readline()
                    assert first != second and second.startswith(address.partition("?")[0])
                    assert Client(address).get(f"/?{second.split('?')[1].strip()}").status == 307
                finally:
                    editor.kill()
    assert (tmp_path / "cardgen").is_dir()
