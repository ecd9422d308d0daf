"""Running block tasks on Dask's distributed scheduler. Workers read the imagery themselves."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from fireroad.detection.blocks import Detected, Unreadable, detect
from fireroad.detection.model import BUNDLED_FOLDER, Model
from fireroad.errors import FireroadError
from fireroad.imagery.files import sample_of
from fireroad.imagery.sites import Block, Site
from fireroad.parallel import Result, Runner
from fireroad.words import say

if TYPE_CHECKING:
    from distributed import Client

ANSWER_WITHIN_S = 10
WAIT_FOR_WORKERS_S = 30


class ClusterError(FireroadError):
    """A cluster cannot be reached, or cannot do the work."""


class Cluster(Runner):
    """The scheduler gives a lost worker's tasks to another."""

    def __init__(self, client: "Client", address: str, local: Runner) -> None:
        super().__init__(client.get_executor(pure=False), 1, lambda done: None)
        self._local = local
        self._client, self._address, self._staffed_at = client, address, time.monotonic()
        self.idle()

    def advance(self, work: float) -> None:
        self._local.advance(work)

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        with _blaming_the_cluster(self._address):
            return super().submit(task)

    def result(self, future: Future[Result]) -> Result:
        self._staffed_at = time.monotonic()
        with _blaming_the_cluster(self._address):
            return future.result()

    def idle(self) -> None:
        super().idle()
        with _blaming_the_cluster(self._address):
            if threads := sum(self._client.nthreads().values()):
                self.cores, self._staffed_at = threads, time.monotonic()
        if time.monotonic() - self._staffed_at > WAIT_FOR_WORKERS_S:
            raise ClusterError(
                say(
                    "The cluster at {address} has no workers. Start some and run this again: "
                    "finished blocks are kept.",
                    address=self._address,
                )
            )


@contextmanager
def on_cluster(address: str, local: Runner) -> Iterator[Cluster]:
    try:
        from distributed import Client
    except ImportError as error:
        if getattr(sys, "frozen", False):
            raise ClusterError(
                say("--cluster is not in the installer. Leave it out, or install with pip.")
            ) from error
        raise ClusterError(
            say("--cluster needs Dask. Install Fireroad with its extra: fireroad[cluster].")
        ) from error
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # it logs tracebacks
    try:
        client = Client(address, timeout=ANSWER_WITHIN_S, set_as_default=False)
    except Exception as error:  # a bad address, a closed port and another service all differ
        raise ClusterError(
            say(
                "No Dask scheduler answers at {address}. Start one with `dask scheduler`, and give "
                "its address, such as tcp://HOST:8786.",
                address=address,
            )
        ) from error
    try:
        yield Cluster(client, address, local)
    finally:
        with suppress(OSError):  # the scheduler may be gone
            client.close()


@contextmanager
def _blaming_the_cluster(address: str) -> Iterator[None]:
    try:
        yield
    except CancelledError as error:
        raise ClusterError(
            say(
                "The scheduler at {address} was lost. Start it and run this again: finished "
                "blocks are kept.",
                address=address,
            )
        ) from error
    except Exception as error:  # whatever a worker raises is raised again here
        raise ClusterError(
            say(
                "The cluster at {address} failed: {error} Check that it is up and has this "
                "version of Fireroad, and run this again: finished blocks are kept.",
                address=address,
                error=(str(error).strip() or type(error).__name__)[:300].rstrip(".") + ".",
            )
        ) from error


def remote_detection(
    site: Site, model: Model, zoom: int, block: Block
) -> Callable[[], Detected | Unreadable]:
    """`detect`, as a task that another computer can run."""
    layers = [
        replace(x, source=replace(x.source, path=x.source.path.absolute())) for x in site.layers
    ]
    name = model.path.stem if model.path.parent == BUNDLED_FOLDER else str(model.path.absolute())
    samples = [sample_of(layer.source.path) for layer in layers]
    site = replace(site, layers=tuple(layers))
    return partial(_detect_there, site, samples, name, model.checksum, zoom, block)


def _detect_there(
    site: Site, samples: list[object], model: str, checksum: str, zoom: int, block: Block
) -> Detected | Unreadable:
    for layer, sample in zip(site.layers, samples, strict=True):
        if sample_of(layer.source.path) != sample:
            return Unreadable(layer.source.path, "")
    return detect(site, _model(model, checksum), zoom, block)


@lru_cache(maxsize=2)
def _model(name: str, checksum: str) -> Model:
    model = Model(name)
    if model.checksum != checksum:
        raise ClusterError(say("A worker has another model named {name}.", name=name))
    return model


def hidden_from_workers(path: Path) -> ClusterError:
    return ClusterError(
        say(
            "A worker cannot read {path}, or has another file of that name. Share the imagery "
            "with every worker under the same path.",
            path=path,
        )
    )
