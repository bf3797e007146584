import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCES = [path for path in (ROOT / "cardgen").rglob("*") if path.suffix in (".py", ".js", ".html", ".svg")]


def test_stages_do_not_import_each_other():
    script = "import sys, importlinter.cli as cli; sys.exit(cli.lint_imports(no_cache=True))"
    done = subprocess.run([sys.executable, "-X", "utf8", "-c", script], cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stdout.decode()


def test_the_engine_knows_no_game():
    words = re.compile(r"\b(bees?|honey\w*|hives?|bears?|bumbl\w+)\b", re.IGNORECASE)
    assert len(SOURCES) > 50
    assert [path.name for path in SOURCES if words.search(path.read_text(encoding="utf-8"))] == []
