import gc
from functools import wraps

import pytest

from cardgen.diagnostics import Diagnostic
from tests.manual import message_codes

DOCUMENTED = message_codes()


def pytest_collection_finish():
    """The tests themselves are many objects, and the collector need not go through them again and again."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


@pytest.fixture(autouse=True)
def own_settings(tmp_path_factory, monkeypatch):
    """No test may read or change the printers of whoever runs it."""
    monkeypatch.setenv("CARDGEN_CONFIG_DIR", str(tmp_path_factory.getbasetemp() / "no-settings"))


@pytest.fixture(autouse=True)
def only_documented_messages(monkeypatch):
    """Each message that a test causes must stand in docs/messages.md."""
    made, make = set(), Diagnostic.__init__

    @wraps(make)
    def noted(self, *args, **named):
        make(self, *args, **named)
        made.add((self.code, self.severity))

    monkeypatch.setattr(Diagnostic, "__init__", noted)
    yield
    assert made - DOCUMENTED == set()
