import pytest

from tests.printed.probes import probe_deck
from tests.support import proof_of


@pytest.fixture(autouse=True)
def settings_file(own_settings, tmp_path, monkeypatch):
    """Each test here may save printers, so each gets a settings folder of its own."""
    monkeypatch.setenv("CARDGEN_CONFIG_DIR", str(tmp_path / "settings"))
    return tmp_path / "settings" / "printers.json"


@pytest.fixture(scope="session")
def mixed(tmp_path_factory):
    """The proof of a probe deck with every shape, and a part-filled sheet of each."""
    return proof_of(probe_deck(tmp_path_factory.mktemp("mixed"), rectangle=10, hexagon=10, circle=7))
