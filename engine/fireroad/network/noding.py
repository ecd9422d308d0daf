"""Splitting lines at their junctions, for files and tracks that do not say where those are."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely

from fireroad.geo import Array, Plane, distances_along_m, stretch_of
from fireroad.lines import Topology
from fireroad.network.joining import lines_of, split_roads
from fireroad.network.known import GPS_PIXEL_M, merge
from fireroad.roads import Road

TOUCH_M = 1.0  # an end drawn this close to a road was meant to meet it
MOST_OVERPASSES = 0.2  # of the places where lines meet; more, and crossings are junctions
LONGEST_JUMP_M = 300.0  # between two fixes; the receiver was off, or had no signal
TRACK_PART_M = 150.0
TRACK_TOLERANCE_M = 1.5


def split_at_junctions(roads: Sequence[Road]) -> list[Road]:
    plane = Plane(roads[0].line.coords[0][1])
    roads = _at_shared_vertices(_with_close_ends_joined(roads, plane))
    roads = _at_touching_ends(roads, plane)
    return _at_crossings(roads)


def _is_level(roads: Sequence[Road]) -> Array:
    return np.array([not road.is_off_ground for road in roads], bool)


def _with_tips(roads: Sequence[Road], tips: Array) -> list[Road]:
    moved = list(roads)
    for number in np.flatnonzero(
        (Topology.tips(lines_of(roads)) != tips).any(axis=(1, 2))
    ).tolist():
        points = shapely.get_coordinates(roads[number].line)
        points[[0, -1]] = tips[number]
        moved[number] = roads[number].changed(line=shapely.linestrings(points))
    return moved


def _with_close_ends_joined(roads: Sequence[Road], plane: Plane) -> list[Road]:
    topology = Topology.of(lines_of(roads))
    spots = shapely.points(topology.points * plane.scale)
    pairs = shapely.STRtree(spots).query(spots, "dwithin", distance=TOUCH_M).T
    pairs = pairs[topology.degree[pairs].min(axis=1) == 1]
    cluster = Topology(topology.points, pairs).pieces()
    first = np.unique(cluster, return_index=True)[1]
    joined = _with_tips(roads, topology.points[first[cluster[topology.ends]]])
    return [road for road in joined if road.line.length]


def _at_shared_vertices(roads: Sequence[Road]) -> list[Road]:
    points, owner = shapely.get_coordinates(lines_of(roads), return_index=True)
    is_tip = np.r_[True, np.diff(owner) > 0] | np.r_[np.diff(owner) > 0, True]
    counts = is_tip | _is_level(roads)[owner]
    _, spot = np.unique(points @ (1, 1j), return_inverse=True)
    is_cut = (np.bincount(spot, counts)[spot] > 1) & counts & ~is_tip
    parts = list(roads)
    for number in np.unique(owner[is_cut])[::-1].tolist():
        own = slice(*np.searchsorted(owner, [number, number + 1]))
        stops = np.flatnonzero((is_cut | is_tip)[own])
        parts[number : number + 1] = [
            roads[number].changed(line=shapely.linestrings(points[own][a : b + 1]))
            for a, b in pairwise(stops)
        ]
    return parts


def _at_touching_ends(roads: Sequence[Road], plane: Plane) -> list[Road]:
    lines = lines_of(roads)
    topology, flat = Topology.of(lines), plane.flat(lines)
    spots = shapely.points(topology.points * plane.scale)
    node, line = shapely.STRtree(flat).query(spots, "dwithin", distance=TOUCH_M)
    gaps_m = shapely.distance(spots[node, None], spots[topology.ends[line]]).min(axis=1)
    portals = topology.ends[~_is_level(roads)]
    fits = (gaps_m > 2 * TOUCH_M) & _is_level(roads)[line] & ~np.isin(node, portals)
    fits &= (topology.degree[node] == 1) | shapely.dwithin(spots[node], flat[line], TOUCH_M / 20)
    return split_roads(roads, line[fits], topology.points[node[fits]])


def _at_crossings(roads: Sequence[Road]) -> list[Road]:
    """In a file that marks nearly all its junctions, an unmarked crossing is an overpass."""
    lines, is_level = lines_of(roads), _is_level(roads)
    a, b = shapely.STRtree(lines).query(lines, "crosses")
    a, b = np.array([a, b])[:, (a < b) & is_level[a] & is_level[b]]
    points, pair = shapely.get_coordinates(
        shapely.intersection(lines[a], lines[b]), return_index=True
    )
    junctions = (Topology.of(lines).degree > 2).sum()
    if len(points) < MOST_OVERPASSES * (len(points) + junctions) and junctions >= 20:
        return list(roads)
    return split_roads(roads, np.r_[a[pair], b[pair]], np.r_[points, points])


def roads_of_tracks(tracks: Sequence[Road]) -> list[Road]:
    """A GPS track goes up and down the same road. Each stretch is kept from its first passage."""
    roads: list[Road] = []
    for track in tracks:
        points = shapely.get_coordinates(track.line)
        plane = Plane(points[0, 1])
        jumps = np.flatnonzero(np.diff(distances_along_m(points)) > LONGEST_JUMP_M) + 1
        for run in (run for run in np.split(points, jumps) if len(run) > 1):
            line = shapely.linestrings(run * plane.scale).simplify(TRACK_TOLERANCE_M)
            for part in _parts(shapely.get_coordinates(line) / plane.scale, plane):
                roads = merge([track.changed(line=part)], roads, GPS_PIXEL_M)
    return roads


def _parts(points: Array, plane: Plane) -> list[shapely.LineString]:
    """Short enough not to lie on themselves, and cut wherever the driver turned round."""
    steps, along_m = np.diff(points * plane.scale, axis=0) @ (1, 1j), distances_along_m(points)
    turns_m = along_m[1:-1][abs(np.angle(steps[1:] * steps[:-1].conj())) > np.radians(150)]
    stops = np.unique(np.r_[np.arange(0, along_m[-1] - 30, TRACK_PART_M), 0, turns_m, along_m[-1]])
    pairs = pairwise(stops)
    return [shapely.linestrings(stretch_of(points, a, b)) for a, b in pairs]
