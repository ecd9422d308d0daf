"""A trained network -> float and INT8 ONNX files that state their own facts, and back."""

import tempfile
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from onnxruntime import quantization
from torch import Tensor, nn
from torch.nn import functional

from fireroad.detection.model import METADATA_KEY, ModelFacts, float_twin
from fireroad.errors import TrainingError
from fireroad.geo import Array
from fireroad.store.atomic import replacing
from fireroad_training.method import RoadNetwork

WEIGHT_PREFIX = "network."


class _Deployed(nn.Module):
    def __init__(self, network: RoadNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, pixels: Tensor) -> Tensor:
        return self.network.probability(self.network(pixels.float()))


class _Calibration(quantization.CalibrationDataReader):
    def __init__(self, pixels: Array) -> None:
        self.remaining = iter(pixels)

    def get_next(self) -> dict[str, Array] | None:
        crop = next(self.remaining, None)
        return None if crop is None else {"pixels": crop[None]}


def export(network: RoadNetwork, facts: ModelFacts, calibration: Array, int8_file: Path) -> None:
    """Write both files. `calibration` is 8-bit training crops, (count, bands, height, width)."""
    with tempfile.TemporaryDirectory() as folder:
        plain, fused, int8 = (Path(folder, f"{name}.onnx") for name in ("plain", "fused", "int8"))
        # The float file keeps batch normalization unfused, so that training can go on from it.
        _to_onnx(network, plain, len(facts.bands), fuse=False)
        _to_onnx(network, fused, len(facts.bands), fuse=True)
        _quantize(fused, int8, calibration)
        for made, target in ((plain, float_twin(int8_file)), (int8, int8_file)):
            model = onnx.load(made)
            onnx.helper.set_model_props(model, {METADATA_KEY: facts.to_json()})
            for node in model.graph.node:
                node.ClearField("doc_string")  # stack traces, with the trainer's own paths
            with replacing(target) as draft:
                onnx.save(model, draft)


def _to_onnx(network: RoadNetwork, file: Path, bands: int, fuse: bool) -> None:
    sides = {2: "height", 3: "width"}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _Deployed(network).eval(),
            (torch.zeros(1, bands, 64, 64, dtype=torch.uint8),),
            file,
            input_names=["pixels"],
            output_names=["road"],
            dynamic_axes={"pixels": sides, "road": sides},
            opset_version=17,
            do_constant_folding=fuse,
            dynamo=False,
        )


def _quantize(source: Path, target: Path, calibration: Array) -> None:
    # Faint roads live in the last layer's small differences, and rounding would erase them.
    last = [node.name for node in onnx.load(source).graph.node if node.op_type == "Conv"][-1]
    quantization.quant_pre_process(source, source, skip_symbolic_shape=True)
    quantization.quantize_static(
        source,
        target,
        _Calibration(calibration),
        op_types_to_quantize=["Conv", "Add", "Relu", "Resize", "Concat", "MaxPool"],
        nodes_to_exclude=[last],
        per_channel=True,
        reduce_range=True,  # full-range weights overflow on CPUs without VNNI
        activation_type=quantization.QuantType.QUInt8,
        extra_options={"CalibMovingAverage": True, "CalibMovingAverageConstant": 0.05},
    )


def load_weights(network: RoadNetwork, file: Path) -> None:
    """Fill a network from a float file that `export` wrote."""
    weights = {
        tensor.name.removeprefix(WEIGHT_PREFIX): torch.from_numpy(
            np.array(numpy_helper.to_array(tensor))
        )
        for tensor in onnx.load(file).graph.initializer
    }
    for name, own in network.state_dict().items():
        if name in weights and own.dim() == 4 and own.shape[1] == weights[name].shape[1] + 1:
            weights[name] = functional.pad(weights[name], (0, 0, 0, 0, 0, 1))  # a new band
    missing = network.load_state_dict(weights, strict=False).missing_keys
    if any(not key.endswith("num_batches_tracked") for key in missing):
        raise TrainingError(f"{file} holds another network, so training cannot start from it.")
