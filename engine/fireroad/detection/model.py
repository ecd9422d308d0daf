"""ONNX road models: what a file states about itself, and running it."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import onnxruntime

import fireroad_weights
from fireroad.errors import ModelError
from fireroad.geo import Array
from fireroad.words import say

METADATA_KEY = "fireroad"
FLOAT_SUFFIX = "-float"
SIZE_MULTIPLE_PX = 32  # the network halves the image five times
BUNDLED_FOLDER = Path(fireroad_weights.__file__).parent
DEFAULT_MODELS = ("aerial", "satellite")  # finest first

onnxruntime.disable_telemetry_events()  # Windows builds ignore ORT_DISABLE_TELEMETRY


@dataclass(frozen=True)
class ModelFacts:
    pixel_m: float  # images are resampled to this
    coarsest_pixel_m: float  # and refused beyond this
    threshold: float  # the probability from which a road counts as seen
    bands: str = "rgb"
    network: str = "fireroad"  # these two let training go on from the file
    extra_band: str | None = None

    def __post_init__(self) -> None:
        if self.bands not in ("rgb", "rgbn") or not 0.2 <= self.pixel_m <= 30:
            raise ValueError(self)

    @property
    def infrared(self) -> bool:
        return self.bands == "rgbn"

    def to_json(self) -> str:
        return json.dumps(asdict(self))


class Model:
    """A model on the CPU. One instance serves any number of threads, each using one core."""

    device = "CPU"

    def __init__(self, name_or_file: str | Path) -> None:
        self.path = model_file(name_or_file)
        try:
            self._idle = [self._open()]
            stated = self._idle[0].get_modelmeta().custom_metadata_map[METADATA_KEY]
            self.facts = ModelFacts(**json.loads(stated))
        except Exception as error:  # ONNX Runtime's errors share no base class
            raise ModelError(
                say(
                    "{path} is damaged or is not a Fireroad model. Use a file made by `fireroad "
                    "train`.",
                    path=self.path,
                )
            ) from error

    @cached_property
    def checksum(self) -> str:
        return checksum_of(self.path)

    def _open(self) -> onnxruntime.InferenceSession:
        return onnxruntime.InferenceSession(self.path, session_options(), ["CPUExecutionProvider"])

    def probability(self, pixels: Array) -> Array:
        """Road probability from 0 to 255 for 8-bit pixels of shape (bands, height, width)."""
        height, width = pixels.shape[1:]
        padding = ((0, 0), (0, -height % SIZE_MULTIPLE_PX), (0, -width % SIZE_MULTIPLE_PX))
        # Threads that share a session fragment its memory, which then grows block by block.
        try:
            session = self._idle.pop()
        except IndexError:
            session = self._open()
        (road,) = session.run(None, {"pixels": np.pad(pixels, padding)[None]})
        self._idle.append(session)
        return (road[0, 0, :height, :width] * 255).astype(np.uint8)

    def rest(self) -> None:
        """Give back the memory that running it took."""
        self._idle.clear()


def session_options() -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # blocks differ in size; a plan for each wastes memory
    options.log_severity_level = 4
    return options


def checksum_of(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def bundled_checksums() -> dict[Path, str]:
    """As `sha256sum *.onnx > SHA256SUMS` wrote them."""
    words = (BUNDLED_FOLDER / "SHA256SUMS").read_text().split()
    return {BUNDLED_FOLDER / name: x for x, name in zip(words[::2], words[1::2], strict=True)}


def bundled_models() -> list[Model]:
    return [Model(name) for name in DEFAULT_MODELS]


def model_for(pixel_m: float, models: Sequence[Model]) -> Model:
    """The finest of the models that accepts such pixels."""
    return next(model for model in models if pixel_m <= model.facts.coarsest_pixel_m)


def float_twin(file: Path) -> Path:
    return file.with_stem(file.stem.removesuffix(FLOAT_SUFFIX) + FLOAT_SUFFIX)


def model_file(name_or_file: str | Path) -> Path:
    bundled = {file.stem: file for file in sorted(BUNDLED_FOLDER.glob("*.onnx"))}
    path = bundled.get(str(name_or_file).lower(), Path(name_or_file))
    if not path.is_file():
        raise ModelError(
            say(
                "There is no model {name_or_file}. Give an ONNX file or one of: {choices}.",
                name_or_file=name_or_file,
                choices=", ".join(bundled),
            )
        )
    return path
