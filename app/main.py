"""The app's program. Without arguments, as at a double click, it opens the editor."""

import os
import sys

from cardgen.cli import main
from cardgen.storage.processes import WORKER, serve

if sys.argv[1:] == [WORKER]:
    serve()

# A browser that is started from here must load the system's libraries, and not the app's.
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
os.environ.pop("LD_LIBRARY_PATH", None)
if "LD_LIBRARY_PATH_ORIG" in os.environ:
    os.environ["LD_LIBRARY_PATH"] = os.environ["LD_LIBRARY_PATH_ORIG"]

if sys.argv[1:]:
    main()
else:
    from cardgen.cli.app import double_click

    double_click()
