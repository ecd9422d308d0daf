import itertools
import json
import logging
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image
from rasterio.features import rasterize

from fireroad import map_imagery
from fireroad.detection.model import Model
from fireroad.errors import FireroadError, ImageryError, TrainingError
from fireroad.evaluation.scenes import Reading, find_scenes
from support import TRACKS, agreement, fireroad, plain_ground, true_lines, write_image, write_lines

pytest.importorskip("torch", reason="training needs the `train` extra")

from fireroad_training import fit
from fireroad_training.crops import Collection
from fireroad_training.examples import Scale, load_examples
from fireroad_training.recipe import Recipe
from fireroad_training.train import train_model


def examples_of(folder):
    return list(load_examples(list(find_scenes([folder], Reading(), folder)), Scale(1.0, 1.5)))


@pytest.fixture
def tiles(pixels, tmp_path):
    mask = rasterize([track.line.buffer(3) for track in TRACKS], (320, 420), dtype="uint8")
    for kind, array in (("images", pixels[:, ::2, ::2].transpose(1, 2, 0)), ("masks", mask)):
        (tmp_path / "tiles" / kind).mkdir(parents=True)
        Image.fromarray(array).save(tmp_path / "tiles" / kind / "one.png")
    return tmp_path / "tiles"


@pytest.mark.parametrize("kind", ["scene", "tiles"])
def test_labels_stay_on_the_roads_in_turned_crops(kind, request):
    collection = Collection(examples_of(request.getfixturevalue(kind)), 224)
    rng = np.random.default_rng(0)
    for _ in range(10):
        image, _, distance, known = collection.crop(rng, "road")
        assert image[known & (distance < 1)].mean() > 1.5 * image[known & (distance > 5)].mean()


def test_held_out_ground_is_apart_from_training_ground(scene):
    (whole,) = examples_of(scene)
    learn, held = whole.split(0.25)
    assert len(learn.road_pixels()) + len(held.road_pixels()) == len(whole.road_pixels())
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
    with pytest.raises(TrainingError, match=r"0\.4 m or finer"):
        train_model(Recipe([scene], coarsest_pixel_m=0.4), tmp_path / "a.onnx")
    (scene / "roads.gpkg").unlink()
    with pytest.raises(FireroadError, match="no labelled roads"):
        train_model(Recipe([scene]), tmp_path / "a.onnx")


def with_infrared(pixels):
    """Roads show in the fourth band alone."""
    infrared = 255 - pixels[:1]
    return np.concatenate([plain_ground(*pixels.shape[1:]), infrared])


@pytest.mark.parametrize("extra_band", ["infrared", "ndvi"])
def test_a_model_learns_from_infrared_and_then_demands_it(
    extra_band, pixels, image, tmp_path, monkeypatch
):
    seconds = itertools.count()  # one to a step, however fast this computer is
    monkeypatch.setattr(fit, "time", SimpleNamespace(monotonic=seconds.__next__))
    four = write_image(tmp_path / "four.tif", with_infrared(pixels))  # GDAL tags it as alpha
    reading = Reading(write_lines(tmp_path / "Tracks.shp", true_lines()))
    recipe = Recipe([four], reading, 1.5, extra_band=extra_band, crop_px=96, rate=2e-3)
    trained = train_model(recipe, tmp_path / "a.onnx")
    ((before, after, _),) = trained.held_out_f1.values()
    assert before < 0.1
    assert after > 0.5
    assert map_imagery(four, tmp_path / "a.gpkg", model=trained.int8_file).info()["length_m"] > 300
    with pytest.raises(ImageryError, match="no infrared band"):
        map_imagery(image, tmp_path / "b.gpkg", model=trained.int8_file)
