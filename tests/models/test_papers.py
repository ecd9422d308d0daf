"""The papers' networks: each trains, exports, quantizes and maps."""

import numpy as np
import pytest
from rasterio.features import rasterize

from fireroad import map_imagery
from fireroad.detection.model import Model
from fireroad.evaluation.scenes import Reading, find_scenes
from support import TRACKS, write_image

torch = pytest.importorskip("torch", reason="training needs the `train` extra")

from fireroad_training.examples import Scale, load_examples  # noqa: E402
from fireroad_training.method import Material  # noqa: E402
from fireroad_training.papers import small_unet  # noqa: E402
from fireroad_training.recipe import METHODS, Recipe  # noqa: E402
from fireroad_training.train import train_model  # noqa: E402


def supply_of(name, scene, crop_px):
    method = METHODS[name]
    scenes = list(find_scenes([scene], Reading(), scene))
    examples = list(load_examples(scenes, Scale(method.facts.pixel_m, method.oversampling)))
    return method.supply(Material([examples], [1], crop_px))


def test_an_epoch_holds_each_tile_in_eight_views(scene):
    supply = supply_of("deeplabv3plus", scene, 512)
    pixels, distance, known = supply.batch(0, supply.samples)
    assert len({tile.tobytes() for tile in pixels}) == supply.samples
    assert set(np.unique(pixels.sum(axis=(1, 2, 3)), return_counts=True)[1]) == {8}
    assert pixels[known & (distance < 1)].mean() > 1.5 * pixels[known & (distance > 5)].mean()


def test_samples_of_41_pixels_are_centred_on_a_road_with_an_edge_of_two(scene):
    _, distance, _ = supply_of("unet16", scene, METHODS["unet16"].crop_px).batch(0, 4)
    classes = small_unet.three_classes(torch.from_numpy(distance))
    assert classes.shape == (4, 41, 41)
    assert (classes[:, 20, 20] == small_unet.ROAD).all()
    assert small_unet.three_classes(torch.arange(4.0)).tolist() == [0, 1, 1, 2]


@pytest.mark.parametrize("filters", [16, 32])
def test_the_small_unet_has_thirteen_layers(filters):
    method = METHODS[f"unet{filters}"]
    layers = method.network(method.facts, False).modules()
    widths = [x.out_channels for x in layers if getattr(x, "kernel_size", None) == (3, 3)]
    assert (len(widths), widths[0], widths[-1]) == (13, filters, filters)


@pytest.mark.parametrize("name", ["deeplabv3plus", "unet", "fpn", "unet32"])
def test_a_papers_network_runs_through_the_model_option(name, scene, pixels, tmp_path):
    settings = {"minutes": 0.01, "start_from": "nothing", "crop_px": 64, "hold_out": 0}
    trained = train_model(Recipe([scene], network=name, **settings), tmp_path / "a.onnx")
    assert trained.int8_file.stat().st_size < trained.float_file.stat().st_size / 2
    assert Model(trained.int8_file).facts == METHODS[name].facts
    small = write_image(tmp_path / "small.tif", pixels[:, :100, :120])
    info = map_imagery(small, tmp_path / "a.gpkg", model=trained.int8_file).info()
    assert info["mapped_km2"] == pytest.approx(0.003, rel=0.05)


def test_the_small_unet_learns_in_its_fifty_epochs(scene, pixels, tmp_path):
    recipe = Recipe([scene], network="unet16", pixel_m=1.0, hold_out=0)
    trained = train_model(recipe, tmp_path / "a.onnx")
    road = Model(trained.int8_file).probability(pixels[:, ::2, ::2])
    on_track = rasterize([track.line for track in TRACKS], road.shape) > 0
    assert road[on_track].mean() > max(128, 2 * np.median(road))
