"""ONNX road models: what a file states about itself, and running it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import onnxruntime

import fireroad_weights
from fireroad.errors import ModelError
from fireroad.geo import Array

METADATA_KEY = "fireroad"
SIZE_MULTIPLE_PX = 32  # the network halves the image five times
BUNDLED_FOLDER = Path(fireroad_weights.__file__).parent
DEFAULT_MODELS = ("aerial",)  # finest first

onnxruntime.disable_telemetry_events()


@dataclass(frozen=True)
class ModelFacts:
    pixel_m: float  # images are resampled to this
    coarsest_pixel_m: float  # and refused beyond this
    threshold: float  # the probability from which a road counts as seen
    bands: str = "rgb"

    def to_json(self) -> str:
        return json.dumps(asdict(self))


class Model:
    """A loaded model. One instance serves any number of threads, each using one core."""

    def __init__(self, name_or_file: str | Path) -> None:
        self.path = model_file(name_or_file)
        self.name = self.path.stem
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # blocks differ in size; a plan for each wastes memory
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(
                self.path, options, providers=["CPUExecutionProvider"]
            )
            stated = self._session.get_modelmeta().custom_metadata_map[METADATA_KEY]
            self.facts = ModelFacts(**json.loads(stated))
        except Exception as error:  # ONNX Runtime's errors share no base class
            raise ModelError(
                f"{self.path} is damaged or is not a Fireroad model. "
                "Use a file made by `fireroad train`."
            ) from error
        if self.facts.bands != "rgb":
            raise ModelError(f"{self.path} needs the bands {self.facts.bands}. Use an RGB model.")

    def probability(self, pixels: Array) -> Array:
        """Road probability from 0 to 255 for 8-bit pixels of shape (3, height, width)."""
        height, width = pixels.shape[1:]
        padding = ((0, 0), (0, -height % SIZE_MULTIPLE_PX), (0, -width % SIZE_MULTIPLE_PX))
        (road,) = self._session.run(None, {"pixels": np.pad(pixels, padding)[None]})
        return (road[0, 0, :height, :width] * 255).astype(np.uint8)


def model_file(name_or_file: str | Path) -> Path:
    bundled = {file.stem: file for file in sorted(BUNDLED_FOLDER.glob("*.onnx"))}
    path = bundled.get(str(name_or_file), Path(name_or_file))
    if not path.is_file():
        raise ModelError(
            f"There is no model {name_or_file}. Give an ONNX file or one of: {', '.join(bundled)}."
        )
    return path
