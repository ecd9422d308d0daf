"""Choosing between the CPU and a GPU. A GPU must prove itself on a probe first."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import numpy as np
import onnxruntime
from onnxruntime import InferenceSession

from fireroad.detection.model import Model, float_twin, session_options
from fireroad.errors import FireroadError, ModelError
from fireroad.geo import Array
from fireroad.parallel import CORES
from fireroad.words import say

DEVICES = ("auto", "cpu", "gpu")
PROVIDERS = {  # each comes with its own build of ONNX Runtime
    "CUDAExecutionProvider": "CUDA",
    "DmlExecutionProvider": "DirectML",
    "CoreMLExecutionProvider": "Core ML",
}
PROBE_PX = 512
MOST_DISAGREEMENT = 8  # of 255, in any pixel: room for half-precision arithmetic
SMALLEST_GPU_JOB_PX = 4_000_000  # the CPU finishes less before a GPU has compiled its shaders

log = logging.getLogger(__name__)


class GpuModel(Model):
    """A float model on a GPU, which serves one thread at a time. INT8 goes wrong there."""

    def __init__(self, file: Path, interface: str, opener: Callable[[Path], InferenceSession]):
        self.device, self._opener, self._turn = f"GPU ({interface})", opener, threading.Lock()
        super().__init__(file)

    def _open(self) -> InferenceSession:
        return self._opener(self.path)

    def probability(self, pixels: Array) -> Array:
        with self._turn:
            try:
                return super().probability(pixels)
            except Exception as error:  # ONNX Runtime's errors share no base class
                raise GpuError(
                    say("The {device} failed. Use --device cpu.", device=self.device)
                ) from error


class GpuError(ModelError):
    """A GPU stopped working."""


def check_device(device: str) -> None:
    if device not in DEVICES:
        raise FireroadError(
            say(
                "There is no device {device}. Use one of: {choices}.",
                device=device,
                choices=", ".join(DEVICES),
            )
        )


def on_device(model: Model, device: str, job_px: int) -> Model:
    """The model where it should run. `gpu` accepts a slow GPU, but never one that is wrong."""
    if device == "cpu" or (device == "auto" and job_px < SMALLEST_GPU_JOB_PX):
        return model
    troubles = []
    for interface, opener in _interfaces():
        try:
            return _proven(model, interface, opener, must_be_faster=device == "auto")
        except _Unfit as trouble:
            troubles.append(str(trouble))
    if device == "gpu":
        found = " ".join(troubles) or say("No GPU was found.")
        raise ModelError(say("{troubles} Use --device cpu.", troubles=found))
    if troubles:
        log.warning(say("{troubles} The CPU is used.", troubles=" ".join(troubles)))
    return model


class _Unfit(Exception):
    pass


def _proven(
    model: Model, interface: str, opener: Callable[[Path], InferenceSession], must_be_faster: bool
) -> Model:
    file, pixels = float_twin(model.path), _probe(len(model.facts.bands))
    if not file.is_file():
        raise _Unfit(
            say("The GPU ({name}) needs {path}, which is missing.", name=interface, path=file)
        )
    exact = Model(file).probability(pixels)
    try:
        gpu = GpuModel(file, interface, opener)
        seen = gpu.probability(pixels)
        gpu_s = _seconds(gpu, pixels) if must_be_faster else 0
    except ModelError as error:
        raise _Unfit(
            say(
                "The GPU ({name}) does not start: its driver or libraries are missing or too old.",
                name=interface,
            )
        ) from error
    if np.abs(seen.astype(int) - exact).max() > MOST_DISAGREEMENT:
        raise _Unfit(say("The GPU ({name}) gives other results than the CPU.", name=interface))
    if must_be_faster and gpu_s > min(_seconds(model, pixels) for _ in range(2)) / CORES:
        raise _Unfit(say("The GPU ({name}) is slower than the CPU.", name=interface))
    return gpu


def _probe(bands: int) -> Array:
    """Rough ground crossed by winding tracks, from plain at the left to unseen at the right."""
    row, column = np.mgrid[:PROBE_PX, :PROBE_PX]
    track = (row + 15 * np.sin(column / 40)) % 64 < 4
    ground = np.random.default_rng(0).normal(0, 8, row.shape)
    colour = np.array([80, 100, 65, 150])[:bands, None, None]
    return (colour + ground + track * 70 * (1 - column / PROBE_PX)).clip(0, 255).astype(np.uint8)


def _seconds(model: Model, pixels: Array) -> float:
    started = time.perf_counter()
    model.probability(pixels)
    return time.perf_counter() - started


def _interfaces() -> Iterator[tuple[str, Callable[[Path], InferenceSession]]]:
    for provider, name in PROVIDERS.items():
        if provider in onnxruntime.get_available_providers():
            yield name, partial(_open_with_provider, provider)
    if _webgpu_devices():
        yield "WebGPU", _open_with_webgpu


def _open_with_provider(provider: str, file: Path) -> InferenceSession:
    session = InferenceSession(file, session_options(), [provider], enable_fallback=False)
    if session.get_providers()[0] != provider:  # ONNX Runtime falls back to the CPU unasked
        raise GpuError(provider)
    return session


@cache
def _webgpu_devices() -> list[onnxruntime.OrtEpDevice]:
    with suppress(Exception):  # not made for this computer, or it cannot be loaded here
        import onnxruntime_ep_webgpu as webgpu

        onnxruntime.register_execution_provider_library("webgpu", webgpu.get_library_path())
        return [x for x in onnxruntime.get_ep_devices() if x.ep_name == webgpu.get_ep_name()]
    return []


def _open_with_webgpu(file: Path) -> InferenceSession:
    options = session_options()
    options.add_provider_for_devices(_webgpu_devices()[:1], {"powerPreference": "high-performance"})
    return InferenceSession(file, options, enable_fallback=False)
