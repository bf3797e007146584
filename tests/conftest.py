import pytest


@pytest.fixture(autouse=True)
def own_settings(tmp_path_factory, monkeypatch):
    """No test may read or change the printers of whoever runs it."""
    monkeypatch.setenv("CARDGEN_CONFIG_DIR", str(tmp_path_factory.getbasetemp() / "no-settings"))
