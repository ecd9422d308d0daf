"""The choice of device. WebGPU runs for real on a software driver; other GPUs are stand-ins."""

import json
import os
import subprocess
import sys
from pathlib import Path

import onnxruntime
import pytest
from affine import Affine

from fireroad import map_imagery, open_map
from fireroad.detection import devices
from fireroad.errors import ModelError
from support import TRANSFORM, agreement, command, plain_ground, write_image

SOFTWARE_DRIVER = os.environ.get("FIREROAD_TEST_VULKAN_DRIVER", "")


def run_with_driver(driver, *words):
    software = {"VK_ICD_FILENAMES": str(driver), "ORT_WEBGPU_EP_ALLOW_SOFTWARE_ADAPTER": "1"}
    return subprocess.run(
        command(*words), env=os.environ | software, capture_output=True, text=True
    )


@pytest.mark.skipif(
    not Path(SOFTWARE_DRIVER).is_file(),
    reason="FIREROAD_TEST_VULKAN_DRIVER does not name lavapipe's lvp_icd file",
)
def test_webgpu_finds_the_roads_that_the_cpu_finds(image, tmp_path):
    out = tmp_path / "gpu.gpkg"
    result = run_with_driver(SOFTWARE_DRIVER, "map", image, "-o", out, "--device", "GPU", "--json")
    (used,) = json.loads(result.stdout)["imagery"]
    assert (used["device"], used["model"]) == ("GPU (WebGPU)", "aerial-float")
    on_cpu = map_imagery(image, tmp_path / "cpu.gpkg", model="aerial-float", device="cpu")
    assert agreement(open_map(out).network.lines, on_cpu.network.lines, 0.1) > 0.999


@pytest.mark.skipif(sys.platform != "linux", reason="only Vulkan's driver can be taken away")
def test_with_the_driver_missing_the_cpu_runs_int8_and_says_so(tmp_path):
    large = write_image(
        tmp_path / "a.tif", plain_ground(1001, 1001), transform=TRANSFORM @ Affine.scale(4)
    )
    result = run_with_driver(tmp_path / "none.json", "map", large, "-o", tmp_path / "a.gpkg")
    assert "does not start" in result.stderr
    assert "the model aerial on the CPU" in result.stdout


class StandIn:
    """Answers as the CPU does, but for the fault that it is given."""

    def __init__(self, file, fault):
        if fault == "no driver":
            raise RuntimeError(fault)
        self.session, self.fault = onnxruntime.InferenceSession(file), fault
        self.get_modelmeta = self.session.get_modelmeta

    def run(self, names, inputs):
        shape = inputs["pixels"].shape
        if self.fault == "dies" and shape[2:] != (devices.PROBE_PX,) * 2:
            raise RuntimeError(self.fault)
        return [self.session.run(names, inputs)[0] * (0.9 if self.fault == "wrong" else 1)]


def install(monkeypatch, fault):
    monkeypatch.setattr(devices, "SMALLEST_GPU_JOB_PX", 0)
    gpu_s = 9 if fault == "slow" else 0
    monkeypatch.setattr(devices, "_seconds", lambda model, _: 1 if model.device == "CPU" else gpu_s)
    monkeypatch.setattr(devices, "_interfaces", lambda: [("Test", lambda x: StandIn(x, fault))])


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        (None, ""),
        ("no driver", "does not start"),
        ("wrong", "other results"),
        ("slow", "slower"),
        ("dies", "starts again on the CPU"),
    ],
)
def test_auto_takes_only_a_gpu_that_works(
    fault, told, image, clean_map, tmp_path, monkeypatch, caplog
):
    install(monkeypatch, fault)
    road_map = map_imagery(image, tmp_path / "a.gpkg")
    assert road_map.info()["imagery"][0]["device"] == ("CPU" if fault else "GPU (Test)")
    assert told in caplog.text
    assert agreement(road_map.network.lines, clean_map.network.lines) > 0.98


def test_a_wrong_or_absent_gpu_is_refused_even_when_asked_for(image, tmp_path, monkeypatch):
    install(monkeypatch, "wrong")
    with pytest.raises(ModelError, match="other results"):
        map_imagery(image, tmp_path / "a.gpkg", device="gpu")
    monkeypatch.setattr(devices, "_interfaces", list)
    with pytest.raises(ModelError, match="No GPU was found"):
        map_imagery(image, tmp_path / "a.gpkg", device="gpu")
