"""One map against its labels."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from fireroad.errors import FireroadError
from fireroad.evaluation import trips
from fireroad.evaluation.measures import Steps, area_measures, ratio, wiedemann
from fireroad.geo import WGS84, Array, geometry_array, local_crs, reproject
from fireroad.lines import merged
from fireroad.network.graph import Network
from fireroad.store.labels import Labels

PAPER_BUFFERS_M = (0.5, 1, 1.5, 2)
AREAS = ("right_m2", "false_m2", "missed_m2", "background_m2")
SHORTEST_LINE_M = 0.01

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Comparison:
    figures: dict[str, float]
    steps: dict[str, Array]
    plane: str

    @property
    def verdicts(self) -> dict[str, Array]:
        """The lines that are `found`, `missed`, `false` or `unjudged`."""
        return {name: reproject(_joined(x), self.plane, WGS84) for name, x in self.steps.items()}


def compare(network: Network, labels: Labels, buffers_m: Sequence[float]) -> Comparison:
    """The first buffer is the main one: it decides the verdicts, and snaps trips."""
    buffer_m = buffers_m[0]
    ground = labels.ground.intersection(shapely.union_all([x.ground for x in network.coverage]))
    if ground.is_empty:
        raise FireroadError(
            "The map and the reference do not overlap. Use roads of the same place."
        )
    pixel_m = max(part.pixel_m for part in network.coverage)
    if pixel_m > buffer_m:
        log.warning(
            "Pixels of %.0f m cannot place a road within %g m. Try --buffer-m 20.",
            pixel_m,
            buffer_m,
        )
    plane = local_crs(*ground.centroid.coords[0])
    ground = shapely.make_valid(reproject(ground.segmentize(0.002), WGS84, plane))
    mapped, true, doubtful, links = (
        _clipped(reproject(lines, WGS84, plane), ground)
        for lines in (
            network.lines,
            labels.roads,
            labels.doubtful,
            merged(network.lines[network.is_inferred]),
        )
    )
    ours, theirs = Steps.along(mapped), Steps.along(true)
    our_m, their_m = ours.length_m, theirs.length_m
    to_true, to_mapped = ours.distances_to(theirs), theirs.distances_to(ours)
    unjudged = (to_true > buffer_m) & (ours.distances_to(Steps.along(doubtful)) <= buffer_m)

    figures = {"reference_km": their_m.sum() / 1000, "mapped_km": our_m.sum() / 1000}
    for width_m in sorted({*PAPER_BUFFERS_M, buffer_m / 2, *buffers_m}):
        right, found = to_true <= width_m, to_mapped <= width_m
        measures = wiedemann(
            our_m[right & ~unjudged].sum(),
            our_m[~right & ~unjudged].sum(),
            their_m[found].sum(),
            their_m[~found].sum(),
        )
        figures |= {f"{name}_{width_m:g}m": value for name, value in measures.items()}
    judged = mapped[np.bincount(ours.line, unjudged) <= np.bincount(ours.line) / 2]
    figures |= _trip_figures(judged, _split_where_they_meet(true), links, buffer_m)
    surface = labels.surface and shapely.make_valid(reproject(labels.surface, WGS84, plane))
    figures |= _pixel_figures(judged, true, surface, ground, buffer_m)

    right = to_true <= buffer_m
    verdicts = {
        "missed": theirs.ends[to_mapped > buffer_m],
        "unjudged": ours.ends[unjudged],
        "false": ours.ends[~right & ~unjudged],
        "found": ours.ends[right],
    }
    figures["false_km"] = our_m[~right & ~unjudged].sum() / 1000
    return Comparison({name: float(value) for name, value in figures.items()}, verdicts, plane)


def _clipped(lines: Array, ground: shapely.Geometry) -> Array:
    shapely.prepare(ground)
    inside = shapely.covers(ground, lines)
    parts = np.r_[lines[inside], shapely.get_parts(shapely.intersection(lines[~inside], ground))]
    return parts[shapely.length(parts) > SHORTEST_LINE_M]


def _split_where_they_meet(lines: Array) -> Array:
    """OpenStreetMap's ways run through their junctions. A shared vertex is one; a bridge is not."""
    points, owner = shapely.get_coordinates(lines, return_index=True)
    first = np.flatnonzero(owner[1:] == owner[:-1])
    return _joined(np.stack([points[first], points[first + 1]], axis=1).round(3))


def _joined(steps: Array) -> Array:
    return merged(shapely.linestrings(steps)) if len(steps) else geometry_array([])


def _trip_figures(mapped: Array, true: Array, links: Array, buffer_m: float) -> dict[str, float]:
    figures = dict.fromkeys(("apls", "false_shortcuts", "links_on_roads", "links_right"), 0.0)
    if len(mapped) and len(true):
        ours, theirs = trips.Trips(mapped), trips.Trips(true)
        on_roads, right = trips.judge_links(links, theirs, buffer_m)
        figures = {
            "apls": trips.apls(ours, theirs, buffer_m),
            "false_shortcuts": trips.false_shortcuts(ours, theirs, buffer_m),
            "links_on_roads": on_roads.sum(),
            "links_right": right.sum(),
        }
    return figures | {"links": len(links)}


def _pixel_figures(
    mapped: Array,
    true: Array,
    surface: shapely.Geometry | None,
    ground: shapely.Geometry,
    width_m: float,
) -> dict[str, float]:
    """Lines become pixels at the mask's mean road width or, with no mask, at the buffer's."""

    def drawn(lines: Array) -> shapely.Geometry:
        return shapely.union_all(shapely.buffer(lines, width_m / 2, quad_segs=2))

    if surface:
        width_m = ratio(surface.intersection(ground).area, shapely.length(true).sum()) or width_m
    ours, theirs = drawn(mapped) & ground, (surface or drawn(true)) & ground
    both = (ours & theirs).area
    areas = (
        both,
        ours.area - both,
        theirs.area - both,
        ground.area - ours.area - theirs.area + both,
    )
    return dict(zip(AREAS, areas, strict=True)) | area_measures(*areas)
