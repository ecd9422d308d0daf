import pytest

from incident import incident_map


@pytest.fixture(autouse=True)
def own_receipts(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))


@pytest.fixture(scope="session")
def incident(tmp_path_factory):
    return incident_map(tmp_path_factory.mktemp("incident"))
