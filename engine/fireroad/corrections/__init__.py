"""Taking in what the crews bring back: an edited field GeoPackage, or a driven GPX track."""

from dataclasses import dataclass
from pathlib import Path

from fireroad.corrections.beside import restrict_new_roads
from fireroad.corrections.intake import Intake
from fireroad.corrections.marks import take_hazards, take_places
from fireroad.corrections.roads import take_roads
from fireroad.corrections.tracks import take_track, timed_part
from fireroad.errors import VectorFileError
from fireroad.roadmap import RoadMap
from fireroad.store import track_files
from fireroad.store.batch import batch_on
from fireroad.store.field_copy import is_field_copy, read_field_copy
from fireroad.store.mapfile import ENDING, check_intact
from fireroad.store.vectors import check_is_file
from fireroad.words import say


@dataclass(frozen=True)
class Corrections:
    sentences: list[str]  # what was added and confirmed, and then what was left alone


def import_corrections(road_map: RoadMap, path: str | Path) -> Corrections:
    """Everything is saved, or nothing. docs/corrections.md has the rules."""
    path = Path(path)
    check_is_file(path)
    take = _from_track if path.suffix.lower() == ".gpx" else _from_copy
    intake = take(road_map, path)
    road_map.setting()  # reads what was saved
    return Corrections(intake.sentences())


def _from_copy(road_map: RoadMap, path: Path) -> Intake:
    if path.suffix.lower() == ENDING:
        check_intact(path)
    if not is_field_copy(path) or path.samefile(road_map.path):
        raise VectorFileError(
            say(
                "{path} is neither a field GeoPackage that was exported from this map nor a GPX "
                "track. Give the file that the crew brought back.",
                path=path,
            )
        )
    copy = read_field_copy(path)
    # A map that is a copy itself numbers its edits anew, and all of them came later.
    since = 0 if is_field_copy(road_map.path) else copy.since
    with batch_on(road_map.path, path.name) as batch:
        intake = Intake(batch, path, since)
        intake.require_same_ground(copy.exported.roads)
        intake.require_nearby([x.line for x in [*copy.exported.roads, *copy.now.roads]])
        take_hazards(intake, copy)
        take_roads(intake, copy.exported.roads, copy.now.roads)
        restrict_new_roads(intake)
        take_places(intake, copy.exported.places, copy.now.places)
    return intake


def _from_track(road_map: RoadMap, path: Path) -> Intake:
    segments, places = track_files.read_segments(path), track_files.read_waypoints(path)
    recorded = [x for x in map(timed_part, segments) if len(x)]
    if not recorded and (segments or not places):
        raise VectorFileError(
            say(
                "{path} holds no track with times, so it is a plan and confirms nothing. Give the "
                "track as the crew's receiver recorded it.",
                path=path,
            )
        )
    with batch_on(road_map.path, path.name) as batch:
        intake = Intake(batch, path, since=0)  # a receiver's clock may be years out
        take_track(intake, recorded, places)
        restrict_new_roads(intake)
        take_places(intake, [], places)
    return intake
