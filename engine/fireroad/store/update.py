"""Adding surveys, known roads and elevations to a map, and keeping the operator's work."""

import json
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

import numpy as np

from fireroad.geo import lengths_m
from fireroad.network.edits import MARK, apply, revert
from fireroad.network.graph import Network
from fireroad.network.joining import lines_of
from fireroad.network.known import KnownFile, add_known, without_repeated_tracks
from fireroad.network.slope import Terrain, with_earlier_slopes, with_slopes, without_cliffs
from fireroad.network.update import Survey, combine, vacate
from fireroad.roads import Road
from fireroad.routing.places import Place
from fireroad.routing.positions import Position
from fireroad.store import mapfile, mark_rows
from fireroad.store.atomic import replacing
from fireroad.store.geopackage import copy_database
from fireroad.store.image_rows import ImageLog, write_images
from fireroad.store.road_rows import write_network
from fireroad.store.schema import ABOUT, create_empty_map
from fireroad.words import metres, say

TOLERATED_LOSS = 0.2  # two images of the same ground differ by less

Item = TypeVar("Item")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Additions:
    surveys: Sequence[Survey] = ()
    known: Sequence[KnownFile] = ()
    terrain: Terrain | None = None
    elevation_files: Sequence[Path] = ()  # for later runs to find the terrain by
    images: ImageLog = field(default_factory=ImageLog)


def add_surveys(path: Path, surveys: Sequence[Survey]) -> None:
    add_to_map(path, Additions(surveys))


def add_to_map(
    path: Path, additions: Additions, progress: Callable[[float], None] = lambda done: None
) -> None:
    """Creates the map if need be. `progress` is never called once the change is saved."""
    if mapfile.holds_something(path):
        _add(path, additions, path, progress)
    else:
        with replacing(path) as draft:
            create_empty_map(draft)
            _add(draft, additions, path, progress)


def elevation_files(path: Path) -> list[Path]:
    if not mapfile.holds_something(path):
        return []
    with mapfile.opened(path, write=False) as database:
        (names,) = database.execute(f"SELECT elevation_files FROM {ABOUT}").fetchone()
    return [mapfile.beside(path, name) for name in json.loads(names or "[]")]


def _add(
    file: Path, additions: Additions, final_path: Path, progress: Callable[[float], None]
) -> None:
    with mapfile.opened(file, write=True) as database:
        edits = [
            x for x in mark_rows.read_edits(database) if not x.undone and x.edit.action != MARK
        ]
        whole = mapfile.read_survey(database, final_path)
        drawn = [road for road in whole.roads if road.source == "edited"]
        if edits:
            whole = _without_edits(whole, _reporting(edits[::-1], progress, 0.1, 0.2))
        for known in additions.known:
            whole = add_known(whole, mapfile.relative(known.path, final_path), known.roads)
        if additions.images.vacated:
            whole = _vacated(file, whole, additions.images)
        before = whole
        for survey in _reporting(additions.surveys, progress, 0.2, 0.4):
            whole = combine(whole, survey)
        _guard_against_loss(file, before, whole, additions.surveys)
        whole = without_repeated_tracks(whole)
        if terrain := additions.terrain:
            whole = with_slopes(without_cliffs(whole, terrain), terrain)
        if edits:
            whole = _with_edits(database, whole, _reporting(edits, progress, 0.4, 0.5))
            whole = with_earlier_slopes(whole, drawn)  # their elevation file may be gone
        if terrain and edits:
            whole = with_slopes(whole, terrain)
        network = Network(whole.roads, whole.coverage, whole.gaps)
        if terrain and (unknown := np.isnan(network.numbers("grade_pct"))).any():
            share = network.length_m[unknown].sum() / network.length_m.sum()
            log.warning(
                say("The elevation files give no grade for {share:.1%} of the road.", share=share)
            )
        progress(0.5)
        write_network(database, network)
        mapfile.write_coverage(database, whole.coverage, final_path)
        _write_sources(database, additions, final_path)
        write_images(database, additions.images, whole.coverage, final_path)
        progress(1)


def note_images(path: Path, images: ImageLog) -> None:
    """For a run that found nothing new to map."""
    with mapfile.opened(path, write=True) as database:
        coverage = mapfile.read_coverage(database, path)
        write_images(database, images, coverage, path)


def _reporting(
    items: Sequence[Item], progress: Callable[[float], None], start: float, end: float
) -> Iterator[Item]:
    for number, item in enumerate(items):
        progress(start + (end - start) * number / len(items))
        yield item


def _without_edits(survey: Survey, latest_first: Iterable[mark_rows.Logged]) -> Survey:
    network = Network(survey.roads, survey.coverage, survey.gaps)
    for logged in latest_first:
        network = revert(network, logged.effect)
    return Survey(network.roads, network.coverage, network.gaps)


def _with_edits(database: Connection, survey: Survey, edits: Iterable[mark_rows.Logged]) -> Survey:
    network = Network(survey.roads, survey.coverage, survey.gaps)
    for logged in edits:
        network, effect = apply(network, logged.edit)
        mark_rows.write_effect(database, logged.id, effect)
    mark_rows.write_closures(database)
    for hazard in mark_rows.read_hazards(database):
        if hazard.kind == "closure":
            where = Position.of(hazard.shape.centroid.coords[0])
            log.warning(
                say(
                    "{name}, at {position}, no longer finds its road and stays as a hazard.",
                    name=hazard.name,
                    position=where,
                )
            )
    return Survey(network.roads, network.coverage, network.gaps)


def _write_sources(database: Connection, additions: Additions, path: Path) -> None:
    for known in additions.known:
        origin = mapfile.relative(known.path, path)
        database.execute("DELETE FROM places WHERE origin = ?", [origin])
        areas = [
            Place(Position.of(x), "Turning area", "turning", origin) for x in known.turning_areas
        ]
        named = [Place(Position.of(x), name, "other", origin) for name, x in known.named_places]
        mark_rows.write_places(database, areas + named)
    if additions.elevation_files:
        names = [mapfile.relative(file, path) for file in additions.elevation_files]
        database.execute(f"UPDATE {ABOUT} SET elevation_files = ?", [json.dumps(names)])


def _vacated(file: Path, survey: Survey, images: ImageLog) -> Survey:
    """An image's position was corrected, or else other imagery took its name: keep a copy."""
    copy = _copy_of(file)
    for image, ground in images.vacated.items():
        survey = vacate(survey, ground)
        log.warning(
            say(
                "{image} has moved, so the roads on its old ground are removed. "
                "The map as it was is in {path}.",
                image=image,
                path=copy,
            )
        )
    return survey


def _copy_of(file: Path) -> Path:
    copy = file.with_stem(f"{file.stem}-before-{datetime.now():%Y%m%d-%H%M%S-%f}")
    with replacing(copy) as draft:
        copy_database(file, draft)
    return copy


def _guard_against_loss(file: Path, before: Survey, after: Survey, new: Sequence[Survey]) -> None:
    """Smoke or cloud hides roads. If new imagery loses many, keep a copy of the map as it was."""

    def length_m(roads: Iterable[Road]) -> float:
        return float(lengths_m(lines_of(list(roads))).sum())

    lost_m = length_m(before.roads) - length_m(after.roads) if new else 0
    if lost_m <= TOLERATED_LOSS * length_m(road for survey in new for road in survey.roads) + 1:
        return
    log.warning(
        say(
            "The new imagery shows {length} less road than was mapped there. "
            "The map as it was is in {path}.",
            length=metres(lost_m),
            path=_copy_of(file),
        )
    )
