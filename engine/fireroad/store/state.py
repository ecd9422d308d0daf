"""A map file in memory. Each change is saved in one transaction, on top of anyone else's."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from fireroad.errors import EditError, VectorFileError
from fireroad.network.dead_ends import WaysOut
from fireroad.network.edits import MARK, Edit, Effect, apply, revert
from fireroad.network.graph import Network
from fireroad.routing.hazards import Hazard
from fireroad.routing.places import Place, plain
from fireroad.routing.route import Route
from fireroad.store import mapfile, mark_log, mark_rows
from fireroad.store.batch import as_one_change
from fireroad.store.geopackage import delete_rows
from fireroad.store.imports import read_imports
from fireroad.store.road_rows import write_change
from fireroad.words import noted, say

Mark = TypeVar("Mark", Hazard, Place)
NO_HAZARD = noted("There is no hazard named {name!r}. `fireroad hazards` lists them.")
NO_PLACE = noted("There is no place named {name!r}. `fireroad places` lists them.")


class MapState:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._ways_out: WaysOut | None = None
        self.revisions: dict[str, str] = {}
        with mapfile.opened(path, write=False) as database:
            self._catch_up(database)

    @property
    def ways_out(self) -> WaysOut:
        """For a vehicle of no size, and with no regard to hazards."""
        self._ways_out = self._ways_out or WaysOut(self.network)
        return self._ways_out

    def refresh(self) -> None:
        """Take in what others have saved. If the drive is gone, memory still serves."""
        with suppress(FileNotFoundError):
            self.path.stat()
            with mapfile.opened(self.path, write=False) as database:
                self._catch_up(database)

    def _catch_up(self, database: Connection) -> None:
        revisions = mapfile.revisions(database)
        stale = {layer for layer, x in revisions.items() if self.revisions.get(layer) != x}
        if stale & {"roads", "gaps", "coverage"}:
            with _without_collecting():
                survey = mapfile.read_survey(database, self.path)
                self.network = Network(survey.roads, survey.coverage, survey.gaps)
            self._ways_out = None
        if "hazards" in stale:
            self.hazards = tuple(mark_rows.read_hazards(database))
        if "places" in stale:
            self.places = tuple(mark_rows.read_places(database))
        if "routes" in stale:
            self.routes = tuple(mark_rows.read_routes(database))
        self.undone = [bool(x) for (x,) in database.execute("SELECT undone FROM edits")]
        self.revisions = revisions

    @contextmanager
    def _changing(self, layer: str) -> Iterator[Connection]:
        with mapfile.opened(self.path, write=True) as database, mark_log.logged(database, layer):
            self._catch_up(database)
            yield database
        self.refresh()

    def change_hazards(self, add: Sequence[Hazard], remove: str | None) -> None:
        with self._changing("hazards") as database:
            gone = _named(self.hazards, remove, NO_HAZARD)
            delete_rows(database, "hazards", [hazard.id for hazard in gone])
            old = set(self.hazards) - set(gone)
            mark_rows.write_hazards(database, [x for x in dict.fromkeys(add) if x not in old])

    def change_places(self, add: Sequence[Place], remove: Place | str | None) -> None:
        """A unit that is already marked has moved. Other places may share a name."""
        with self._changing("places") as database:
            units = {plain(place.name) for place in add if place.kind == "unit"}
            gone = [x for x in self.places if x.kind == "unit" and plain(x.name) in units]
            gone += [remove] if isinstance(remove, Place) else _named(self.places, remove, NO_PLACE)
            delete_rows(database, "places", [place.id for place in gone])
            old = set(self.places) - set(gone)
            mark_rows.write_places(database, [x for x in dict.fromkeys(add) if x not in old])

    def save_route(self, name: str, route: Route) -> None:
        if not name.strip():
            raise VectorFileError(say("A saved route needs a name. Give it one."))
        with self._changing("routes") as database:
            if any(route.name == name for route in self.routes):
                raise VectorFileError(
                    say(
                        "{path} already has a route named {name!r}. Pick another name.",
                        path=self.path,
                        name=name,
                    )
                )
            mark_rows.write_route(database, name, route)

    def remove_route(self, name: str) -> None:
        with self._changing("routes") as database:
            if not (gone := [route.id for route in self.routes if route.name == name]):
                raise EditError(say("There is no saved route named {name!r}.", name=name))
            delete_rows(database, "routes", gone)

    def history(self) -> list[mark_rows.Logged]:
        with mapfile.opened(self.path, write=False) as database:
            return mark_rows.read_edits(database)

    def edit(self, edit: Edit) -> Edit:
        def change(database: Connection) -> tuple[Network, Edit]:
            network, effect = apply(self.network, edit)
            mark_rows.write_effect(database, mark_rows.write_edit(database, edit), effect)
            if not (
                mark_rows.write_closures(database) or effect.added or effect.removed or effect.gaps
            ):
                raise EditError(say("That changes nothing: the map is already so."))
            return network, edit

        return self._change_roads(change)

    def undo(self) -> Edit:
        def change(database: Connection) -> tuple[Network, Edit]:
            done = [x for x in mark_rows.read_edits(database) if not x.undone]
            if not done:
                raise EditError(say("There is no edit to undo."))
            network, step = self.network, _first_step(database, done[::-1])
            for last in step:
                mark_rows.write_effect(database, last.id, None)
                if last.edit.action == MARK:
                    mark_log.swap(database, last.edit.values, last.edit.was)
                else:
                    network = revert(network, last.effect)
            return self._after(step, network)

        return self._change_roads(change)

    def redo(self) -> Edit:
        def change(database: Connection) -> tuple[Network, Edit]:
            undone = [x for x in mark_rows.read_edits(database) if x.undone]
            if not undone:
                raise EditError(say("There is no edit to redo."))
            network, step = self.network, _first_step(database, undone)
            for first in step:
                if first.edit.action == MARK:
                    mark_log.swap(database, first.edit.was, first.edit.values)
                    effect = Effect()
                else:
                    network, effect = apply(network, first.edit)
                mark_rows.write_effect(database, first.id, effect)
            return self._after(step, network)

        return self._change_roads(change)

    def _after(self, step: Sequence[mark_rows.Logged], network: Network) -> tuple[Network, Edit]:
        if len(step) == 1:
            return network, step[0].edit
        return as_one_change(self.network, network), Edit("import", step[0].edit.anchor.centroid)

    def _change_roads(self, change: Callable[[Connection], tuple[Network, Edit]]) -> Edit:
        with mapfile.opened(self.path, write=True) as database:
            self._catch_up(database)
            network, edit = change(database)
            mark_rows.write_closures(database)
            ways_out = self._ways_out
            if network is not self.network:
                ways_out = WaysOut(network)
                write_change(database, self.ways_out, ways_out)
            revisions = mapfile.revisions(database)
        self.network, self._ways_out = network, ways_out
        self.revisions |= {layer: revisions[layer] for layer in ("roads", "gaps")}
        self.refresh()
        return edit


def _first_step(database: Connection, edits: Sequence[mark_rows.Logged]) -> list[mark_rows.Logged]:
    """The first edit, with all that were imported together with it."""
    ids = next((x for x in read_imports(database) if edits[0].id in x), [edits[0].id])
    return [x for x in edits if x.id in ids]


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Roads make no garbage, and looking for some among them takes a quarter of the reading."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _named(marks: Sequence[Mark], name: str | None, missing: str) -> list[Mark]:
    found = [mark for mark in marks if name is not None and plain(mark.name) == plain(name)]
    if name is not None and not found:
        raise EditError(say(missing, name=name))
    return found
