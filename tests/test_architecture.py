import graphlib
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[1]
SOURCES = [path for path in (ROOT / "cardgen").rglob("*") if path.suffix in (".py", ".js", ".html", ".svg")]


def test_stages_do_not_import_each_other():
    script = "import sys, importlinter.cli as cli; sys.exit(cli.lint_imports(no_cache=True))"
    done = subprocess.run([sys.executable, "-X", "utf8", "-c", script], cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stdout.decode()


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("cardgen", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) > 50  # A circle raises CycleError.


def test_a_class_name_means_one_thing():
    texts = [path.read_text(encoding="utf-8") for path in SOURCES if path.suffix == ".py"]
    names = Counter(name for text in texts for name in re.findall(r"^class ([A-Z]\w+)", text, re.MULTILINE))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_engine_knows_no_game():
    words = re.compile(r"\b(bees?|honey\w*|hives?|bears?|bumbl\w+)\b", re.IGNORECASE)
    assert len(SOURCES) > 50
    assert [path.name for path in SOURCES if words.search(path.read_text(encoding="utf-8"))] == []
