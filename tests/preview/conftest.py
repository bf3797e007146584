import pytest

from tests.preview.serving import FILES, serving
from tests.support import write


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "duel", FILES)


@pytest.fixture
def client(folder):
    with serving(folder) as client:
        client.until()
        yield client
