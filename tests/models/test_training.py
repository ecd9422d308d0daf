import json
import logging

import fiona
import numpy as np
import pytest
from PIL import Image
from rasterio.features import rasterize
from shapely.geometry import mapping

from fireroad import map_imagery
from fireroad.detection.model import Model
from fireroad.errors import TrainingError
from support import TRACKS, agreement, fireroad, true_lines, write_image

pytest.importorskip("torch", reason="training needs the `train` extra")

from fireroad_training.crops import Collection
from fireroad_training.examples import load_examples
from fireroad_training.train import Recipe, train_model


@pytest.fixture
def scene(pixels, tmp_path):
    folder = tmp_path / "scene"
    folder.mkdir()
    write_image(folder / "image.tif", pixels)
    schema = {"geometry": "LineString", "properties": {}}
    with fiona.open(folder / "roads.gpkg", "w", "GPKG", schema, "EPSG:4326", layer="roads") as sink:
        sink.writerecords({"geometry": mapping(line), "properties": {}} for line in true_lines())
    return folder


@pytest.fixture
def tiles(pixels, tmp_path):
    mask = rasterize([track.line.buffer(3) for track in TRACKS], (320, 420), dtype="uint8")
    for kind, array in (("images", pixels[:, ::2, ::2].transpose(1, 2, 0)), ("masks", mask)):
        (tmp_path / "tiles" / kind).mkdir(parents=True)
        Image.fromarray(array).save(tmp_path / "tiles" / kind / "one.png")
    return tmp_path / "tiles"


@pytest.mark.parametrize("kind", ["scene", "tiles"])
def test_labels_stay_on_the_roads_in_turned_crops(kind, request):
    collection = Collection(load_examples(request.getfixturevalue(kind), 1.0))
    rng = np.random.default_rng(0)
    for _ in range(10):
        image, _, distance, known = collection.crop(rng, "road")
        assert image[known & (distance < 1)].mean() > 1.5 * image[known & (distance > 5)].mean()


def test_held_out_ground_is_apart_from_training_ground(scene):
    (whole,) = load_examples(scene, 1.0)
    learn, held = whole.split(0.25)
    assert np.array_equal(np.hstack([learn.image, held.image]), whole.image)
    assert len(held.road_pixels()) / len(whole.road_pixels()) == pytest.approx(0.25, abs=0.02)


def test_the_command_makes_models_that_map(scene, tiles, image, tmp_path):
    out = tmp_path / "region.onnx"
    options = ["--minutes", 0.02, "--threshold", 0.45, "--json"]
    result = fireroad("train", scene, tiles, "-o", out, *options)
    assert result.returncode == 0, result.stderr
    made = json.loads(result.stdout)
    assert min(score["before"] for score in made["held_out_f1"]) > 0.9
    assert Model(out).facts.threshold == 0.45
    assert out.stat().st_size < out.with_name("region-float.onnx").stat().st_size / 2
    for file in (made["int8_file"], made["float_file"]):
        road_map = map_imagery(image, tmp_path / "map.gpkg", model=file)
        assert agreement(road_map.network.lines, true_lines()) > 0.9


def test_a_stopped_run_resumes(scene, tmp_path, caplog):
    recipe, out = Recipe([scene], minutes=0.1, start_from="nothing"), tmp_path / "a.onnx"
    stopped_at, shares = [], []

    def stop(share):
        stopped_at.append(share)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train_model(recipe, out, stop)
    assert not out.exists()
    with caplog.at_level(logging.INFO):
        trained = train_model(recipe, out, shares.append)
    assert "Resuming" in caplog.text
    assert trained.crops == 12 * (len(stopped_at) + len(shares))
    assert not list(tmp_path.glob("*.checkpoint"))


def test_unusable_data_and_settings_are_refused(scene, tmp_path):
    with pytest.raises(TrainingError, match="one --share"):
        train_model(Recipe([scene], shares=[1, 2]), tmp_path / "a.onnx")
    (scene / "roads.gpkg").unlink()
    with pytest.raises(TrainingError, match="no labelled roads"):
        train_model(Recipe([scene]), tmp_path / "a.onnx")
