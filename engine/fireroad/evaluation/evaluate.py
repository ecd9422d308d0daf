"""Scoring a map, or a model on labelled imagery."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import shapely

from fireroad.errors import FireroadError
from fireroad.evaluation.compare import AREAS, Comparison, compare
from fireroad.evaluation.measures import area_measures, ratio
from fireroad.evaluation.scenes import Reading, find_scenes
from fireroad.roadmap import RoadMap
from fireroad.store.labels import read_labels
from fireroad.store.update import add_surveys
from fireroad.surveying import Mapper

DEFAULT_BUFFERS_M = (4.0,)
WIDEST_BUFFER_M = 100
COUNTS = ("links", "links_on_roads", "links_right", *AREAS)
TOTALS = ("reference_km", "mapped_km", "false_km", *COUNTS)


@dataclass(frozen=True)
class Evaluation:
    scenes: dict[str, dict[str, float]]  # the figures of each
    mapped_by: Sequence[str] = ()

    @property
    def overall(self) -> dict[str, float]:
        """Pixels are pooled; other shares are means weighted by the reference's length."""
        parts = list(self.scenes.values())
        whole_km = sum(part["reference_km"] for part in parts)
        figures = {
            name: sum(part[name] for part in parts)
            if name in TOTALS
            else ratio(sum(part[name] * part["reference_km"] for part in parts), whole_km)
            for name in parts[0]
        }
        return figures | area_measures(*(figures[name] for name in AREAS))

    def to_dict(self) -> dict[str, Any]:
        scenes = {name: _rounded(figures) for name, figures in self.scenes.items()}
        return {**_rounded(self.overall), "mapped_by": list(self.mapped_by), "scenes": scenes}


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
    runs: set[str] = set()
    with tempfile.TemporaryDirectory(prefix="fireroad-") as scratch:
        scenes = list(find_scenes(paths, reading, Path(scratch)))
        for number, scene in enumerate(scenes):
            surveys = mapper.survey(
                scene.sources, lambda x: progress((len(scores) + x) / len(scenes))
            )
            add_surveys(file := Path(scratch, f"{number}.gpkg"), surveys)
            road_map = RoadMap(file)
            result = compare(road_map.network, scene.labels, buffers_m)
            name = f"{scene.name}-{number + 1}" if scene.name in scores else scene.name
            scores[name] = result.figures
            runs |= {f"{x.model} on the {x.device}" for x in road_map.network.coverage}
            each(name, road_map, result)
    if not any(figures["reference_km"] for figures in scores.values()):
        raise FireroadError("The labels hold no road, so there is nothing to score. Check them.")
    return Evaluation(scores, sorted(runs))


def _check(buffers_m: Sequence[float]) -> None:
    if not buffers_m or not all(0.1 <= width <= WIDEST_BUFFER_M for width in buffers_m):
        raise FireroadError(f"--buffer-m must be from 0.1 to {WIDEST_BUFFER_M}.")


def _rounded(figures: dict[str, float]) -> dict[str, float]:
    return {name: round(value, None if name in COUNTS else 3) for name, value in figures.items()}
