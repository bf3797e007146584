"""docs/messages.md has every code. `conftest.py` also holds each message that any test causes against it."""

import ast
from pathlib import Path

from tests.manual import message_codes

SOURCES = [ast.parse(path.read_bytes()) for path in (Path(__file__).parents[1] / "cardgen").rglob("*.py")]
NODES = [node for source in SOURCES for node in ast.walk(source)]
MAKERS = {
    "error": "error",
    "refusal": "error",
    "question": "error",
    "doubt": "error",
    "warning": "warning",
    "note": "note",
}


def test_each_message_in_the_source_is_in_the_table():
    calls = (it for it in NODES if isinstance(it, ast.Call) and getattr(it.func, "id", "") in MAKERS)
    made = {(it.args[0].value, MAKERS[it.func.id]) for it in calls if isinstance(it.args[0], ast.Constant)}
    assert len(made) > 100
    assert made - message_codes() == set()


def test_each_code_in_the_table_is_in_the_source():
    words = {node.value for node in NODES if isinstance(node, ast.Constant)}
    put_together = {"missing-folder"}
    assert {code for code, _ in message_codes()} - words == put_together
