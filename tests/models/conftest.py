import pytest

from support import true_lines, write_image, write_lines


@pytest.fixture
def scene(pixels, tmp_path):
    folder = tmp_path / "scene"
    folder.mkdir()
    write_image(folder / "image.tif", pixels)
    write_lines(folder / "roads.gpkg", true_lines(), "roads")
    return folder
