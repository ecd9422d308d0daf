"""Marked places, and finding a place or road by its name."""

import difflib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import numpy as np
import shapely

from fireroad.errors import PlaceError
from fireroad.geo import Array, Plane, geometry_array
from fireroad.network.graph import Network
from fireroad.routing.positions import Position
from fireroad.words import noted, say

KINDS = {  # and the words that mean each
    "unit": ("unit", "vehicle", "crew", "engine"),
    "water": ("water", "water point", "water source", "drinking water", "hydrant", "tank"),
    "safe": ("safe", "safe place", "safety zone", "safe zone"),
    "turning": ("turning", "turning area", "turnaround"),
    "other": ("other",),
}
TITLES = {
    "unit": noted("Unit"),
    "water": noted("Water point"),
    "safe": noted("Safe place"),
    "turning": noted("Turning area"),
    "other": noted("Place"),
}
MOST_FOUND = 12
SAME_NAME_M = 150.0  # stretches of one name that are closer than this are one road
TURNING_REACH_M = 25.0


@dataclass(frozen=True)
class Place:
    position: Position
    name: str
    kind: str = "other"
    origin: str | None = None  # the road file that it came with
    id: int | None = field(default=None, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, "kind": self.kind, "position": self.position.lonlat}


def plain(text: str) -> str:
    """Without case, accents or extra spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("_", " "))
    return " ".join("".join(x for x in letters if not unicodedata.combining(x)).split())


def kind_of(word: str) -> str | None:
    return next((kind for kind, words in KINDS.items() if plain(word) in words), None)


def checked_kind(word: str) -> str:
    if kind := kind_of(word):
        return kind
    raise PlaceError(
        say(
            "{word!r} is not a kind of place. Use one of: {choices}.",
            word=word,
            choices=", ".join(KINDS),
        )
    )


def turning_spots(places: Sequence[Place]) -> Array:
    return geometry_array(place.position.point for place in places if place.kind == "turning")


def find_by_name(text: str, places: Sequence[Place], network: Network) -> Position:
    """A marked place, a village, or else the middle of a road. Several of one name are refused."""
    wanted, names = plain(text), {road.name for road in network.roads if road.name}
    named = [place for place in places if wanted and plain(place.name) == wanted]
    found = list(dict.fromkeys(x.position for x in [x for x in named if not x.origin] or named))
    if not found:
        spellings = {name for name in names if plain(name) == wanted}
        found = _middles(geometry_array(x.line for x in network.roads if x.name in spellings))
    if len(found) == 1:
        return found[0]
    if found:
        some = "; ".join(map(str, found[:6]))
        raise PlaceError(
            say(
                "{count} places are named {text!r}. Give one's position: {some}.",
                count=len(found),
                text=text,
                some=some,
            )
        )
    known = {plain(name): name for name in [*names, *(place.name for place in places)]}
    close = [known[name] for name in difflib.get_close_matches(wanted[:80], known, cutoff=0.75)]
    remedy = say('Give latitude and longitude, such as 39.5561,-7.9953 or "N39 33 22 W7 59 43".')
    if close:
        remedy = say("Did you mean {names}?", names=say(" or ").join(map(repr, close)))
    raise PlaceError(
        say(
            "{text!r} is not a position, or a name in this map. {remedy}",
            text=text[:60],
            remedy=remedy,
        )
    )


def find_by_part(
    text: str, places: Sequence[Place], network: Network
) -> list[tuple[str, Position]]:
    """Marked places and then roads, the shortest names first."""
    wanted = plain(text)
    found = [(place.name, place.position) for place in places if wanted in plain(place.name)]
    named = [road for road in network.roads if road.name]
    names = [name for name in {road.name or "" for road in named} if wanted in plain(name)]
    for name in sorted(names, key=lambda name: (len(name), name))[:MOST_FOUND]:
        found += [
            (name, x) for x in _middles(geometry_array(x.line for x in named if x.name == name))
        ]
    return found[:MOST_FOUND]


def unused_name(title: str, marks: Iterable[Any]) -> str:
    taken = {plain(mark.name) for mark in marks}
    return next(name for number in count(1) if plain(name := f"{title} {number}") not in taken)


def _middles(lines: Array) -> list[Position]:
    if not len(lines):
        return []
    plane = Plane(lines[0].coords[0][1])
    flat, middles = plane.flat(lines), []
    for area in shapely.get_parts(
        shapely.union_all(shapely.buffer(flat, SAME_NAME_M / 2, quad_segs=2))
    ):
        road = shapely.multilinestrings(flat[shapely.intersects(flat, area)])
        lon, lat = np.array(shapely.shortest_line(road, road.centroid).coords[0]) / plane.scale
        middles.append(Position(float(lat), float(lon)))
    return middles
