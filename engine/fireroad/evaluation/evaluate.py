"""Scoring a map, or a model on labelled imagery."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import shapely

from fireroad.errors import FireroadError
from fireroad.evaluation.compare import Comparison, compare
from fireroad.evaluation.measures import ratio
from fireroad.evaluation.scenes import Reading, find_scenes
from fireroad.roadmap import RoadMap
from fireroad.store.labels import read_labels
from fireroad.store.update import add_surveys
from fireroad.surveying import Mapper

DEFAULT_BUFFERS_M = (4.0,)
WIDEST_BUFFER_M = 100
TOTALS = ("reference_km", "mapped_km", "links", "links_on_roads", "links_right")


@dataclass(frozen=True)
class Evaluation:
    scenes: dict[str, dict[str, float]]  # the figures of each

    @property
    def overall(self) -> dict[str, float]:
        """Sums of lengths and counts; of the rest, means weighted by the reference's length."""
        parts = list(self.scenes.values())
        whole_km = sum(part["reference_km"] for part in parts)
        return {
            name: sum(part[name] for part in parts)
            if name in TOTALS
            else ratio(sum(part[name] * part["reference_km"] for part in parts), whole_km)
            for name in parts[0]
        }

    def to_dict(self) -> dict[str, Any]:
        scenes = {name: _rounded(figures) for name, figures in self.scenes.items()}
        return {**_rounded(self.overall), "scenes": scenes}


def evaluate_map(
    road_map: RoadMap, reference: str | Path, buffers_m: Sequence[float] = DEFAULT_BUFFERS_M
) -> Comparison:
    """Score a map against any road file, on the ground that both cover."""
    _check(buffers_m)
    ground = shapely.union_all([part.ground for part in road_map.network.coverage])
    return compare(road_map.network, read_labels(Path(reference), ground), buffers_m)


def evaluate_imagery(
    paths: Sequence[Path],
    reading: Reading,
    mapper: Mapper,
    buffers_m: Sequence[float] = DEFAULT_BUFFERS_M,
    progress: Callable[[float], None] = lambda done: None,
    each: Callable[[str, RoadMap, Comparison], None] = lambda *scene: None,
) -> Evaluation:
    """Map each labelled scene and score it. `each` sees every map before it is deleted."""
    _check(buffers_m)
    scores: dict[str, dict[str, float]] = {}
    with tempfile.TemporaryDirectory(prefix="fireroad-") as scratch:
        scenes = [scene for path in paths for scene in find_scenes(path, reading, Path(scratch))]
        for number, scene in enumerate(scenes):
            surveys = mapper.survey(
                scene.sources, lambda x: progress((len(scores) + x) / len(scenes))
            )
            add_surveys(file := Path(scratch, f"{number}.gpkg"), surveys)
            road_map = RoadMap(file)
            result = compare(road_map.network, scene.labels, buffers_m)
            name = f"{scene.name}-{number + 1}" if scene.name in scores else scene.name
            scores[name] = result.figures
            each(name, road_map, result)
    return Evaluation(scores)


def _check(buffers_m: Sequence[float]) -> None:
    if not buffers_m or not all(0.1 <= width <= WIDEST_BUFFER_M for width in buffers_m):
        raise FireroadError(f"--buffer-m must be from 0.1 to {WIDEST_BUFFER_M}.")


def _rounded(figures: dict[str, float]) -> dict[str, float]:
    return {name: round(value, 3) for name, value in figures.items()}
