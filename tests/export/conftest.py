import pytest

from incident import incident_map


@pytest.fixture(scope="session")
def incident(tmp_path_factory):
    return incident_map(tmp_path_factory.mktemp("incident"))
