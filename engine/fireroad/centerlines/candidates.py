"""Where a loose end might go on to: another loose end, or the side of a road ahead of it."""

from collections.abc import Callable
from dataclasses import dataclass, fields

import numpy as np
import shapely
from scipy.spatial import KDTree

from fireroad.geo import Array
from fireroad.lines import Topology, stations, unit

HEADING_BASE_PX = 12
LONGEST_END_GAP_PX = 70
LONGEST_SIDE_GAP_PX = 36
WIDEST_TURN = np.radians(75)
WIDEST_HAIRPIN_PX = 16  # ends this close may meet whichever way they point
SIDE_STEP_PX = 2
SIDE_SECTORS = 3  # to the left, ahead and to the right
AIM_BACK_PX = 2
LEAST_DETOUR = 3  # a link that saves less than this factor only doubles a road


@dataclass(frozen=True)
class Candidates:
    """The second axis is the link's start, which is a loose end, and its finish."""

    points: Array  # (links, 2, 2)
    headings: Array  # (links, 2, 2): unit vectors that point into the gap
    lines: Array  # (links, 2)
    nodes: Array  # (links, 2): -1 at the side of a road

    def __getitem__(self, chosen: Array | slice) -> "Candidates":
        return Candidates(*(getattr(self, field.name)[chosen] for field in fields(self)))

    @property
    def span(self) -> Array:
        return np.hypot(*(self.points[:, 1] - self.points[:, 0]).T)

    @property
    def turns(self) -> Array:
        """The angle between each end's heading and the way to the other end."""
        # Aiming from a little way back forgives ends that almost meet for being out of line.
        back = self.points - AIM_BACK_PX * self.headings
        return np.arccos((self.headings * unit(back[:, ::-1] - back)).sum(axis=2).clip(-1, 1))


def find_candidates(lines: Array, may_link: Callable[[Array], Array]) -> Candidates:
    topology = Topology.of(lines)
    line, side = np.nonzero(topology.degree[topology.ends] == 1)
    chosen = may_link(topology.points[topology.ends[line, side]])
    line, side = line[chosen], side[chosen]
    node = topology.ends[line, side]
    back = shapely.line_interpolate_point(lines[line], HEADING_BASE_PX * (1 - 2 * side))
    point = topology.points[node]
    ends = (point, unit(point - shapely.get_coordinates(back)), line, node)

    pairs = KDTree(point).query_pairs(LONGEST_END_GAP_PX, output_type="ndarray")
    end, side_of_road = _roads_ahead(lines, *ends[:2])
    found = Candidates(
        *(
            np.concatenate([own[pairs], np.stack([own[end], other], axis=1)])
            for own, other in zip(ends, side_of_road, strict=True)
        )
    )
    is_ahead = found.turns.mean(axis=1) < WIDEST_TURN
    is_hairpin = (found.span < WIDEST_HAIRPIN_PX) & (found.turns.mean(axis=1) < np.radians(100))
    found = found[(is_ahead | is_hairpin) & (found.span > 0)]
    return found[_way_round(found, lines, topology) > LEAST_DETOUR * found.span + HEADING_BASE_PX]


def _roads_ahead(lines: Array, ends: Array, headings: Array) -> tuple[Array, tuple[Array, ...]]:
    """In each sector ahead of each end, the nearest point of any road."""
    points, owner = stations(lines, SIDE_STEP_PX)
    near = KDTree(ends).sparse_distance_matrix(
        KDTree(points, balanced_tree=False), LONGEST_SIDE_GAP_PX, output_type="ndarray"
    )
    near = near[np.argsort(near["v"], kind="stable")]
    end, spot = near["i"], near["j"]
    bearing = np.angle((points[spot] - ends[end]) @ (1, 1j) / (headings[end] @ (1, 1j) + 1e-9))
    ahead = np.flatnonzero((abs(bearing) < WIDEST_TURN) & (near["v"] > 0))
    sector = ((bearing[ahead] / WIDEST_TURN + 1) / 2 * SIDE_SECTORS).astype(int)
    nearest = ahead[np.unique(end[ahead] * SIDE_SECTORS + sector, return_index=True)[1]]
    end, spot = end[nearest], spot[nearest]
    return end, (points[spot], unit(ends[end] - points[spot]), owner[spot], np.full(len(end), -1))


def _way_round(links: Candidates, lines: Array, topology: Topology) -> Array:
    """The distance by road between a link's ends, where their lines are the same or meet."""
    length = shapely.length(lines)[links.lines]
    along = shapely.line_locate_point(lines[links.lines], shapely.points(links.points))
    to_nodes, nodes = np.stack([along, length - along], axis=2), topology.ends[links.lines]
    meet = nodes[:, 0, :, None] == nodes[:, 1, None, :]
    through = np.where(meet, to_nodes[:, 0, :, None] + to_nodes[:, 1, None, :], np.inf)
    return through.min(axis=(1, 2), initial=np.inf)
