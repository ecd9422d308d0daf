import os
import shutil

import pytest
from hypothesis import Phase, settings

from fireroad import map_imagery
from fireroad.demo.forest import draw_forest
from support import SIZE_M, TRACKS, write_image

os.environ.setdefault("OMP_NUM_THREADS", "1")  # test processes share the cores

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=120, phases=set(Phase) - {Phase.explain}
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_state_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))


@pytest.fixture(scope="session")
def pixels():
    scene = draw_forest(*SIZE_M, TRACKS, seed=3)
    scene.flags.writeable = False
    return scene


@pytest.fixture(scope="session")
def image(pixels, tmp_path_factory):
    return write_image(tmp_path_factory.mktemp("clean") / "clean.tif", pixels)


@pytest.fixture(scope="session")
def clean_map(image):
    return map_imagery(image, image.with_name("clean.gpkg"))


@pytest.fixture
def map_file(clean_map, tmp_path):
    """A map of the clean scene, beside its image, that a test may change."""
    shutil.copytree(clean_map.path.parent, tmp_path / "work")
    return tmp_path / "work" / clean_map.path.name
