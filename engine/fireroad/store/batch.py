"""Many edits in one transaction: all of them are saved, or none. They are undone as one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import Connection

from fireroad.network.dead_ends import WaysOut
from fireroad.network.edits import Edit, Effect, apply
from fireroad.network.graph import Network
from fireroad.routing.hazards import Hazard
from fireroad.routing.places import Place
from fireroad.store import mapfile, mark_log, mark_rows
from fireroad.store.geopackage import delete_rows
from fireroad.store.imports import read_imports, write_import
from fireroad.store.road_rows import write_change


class Batch:
    """`network` follows each edit. The rest is as it was when the batch began."""

    def __init__(self, database: Connection, network: Network) -> None:
        self._database, self.before, self.network = database, network, network
        self.imports = read_imports(database)
        self.history = [x for x in mark_rows.read_edits(database) if not x.undone]
        self.hazards = mark_rows.read_hazards(database)
        self.places = mark_rows.read_places(database)

    def edit(self, edit: Edit) -> Effect | None:
        """None if it changes nothing, and then it is not logged."""
        network, effect = apply(self.network, edit)
        if not (effect.added or effect.removed or effect.gaps or effect.is_lost):
            return None
        mark_rows.write_effect(self._database, mark_rows.write_edit(self._database, edit), effect)
        self.network = network
        return effect

    def add_hazards(self, hazards: Sequence[Hazard]) -> None:
        if hazards:
            with mark_log.logged(self._database, "hazards"):
                mark_rows.write_hazards(self._database, hazards)

    def change_places(self, add: Sequence[Place], remove: Sequence[Place]) -> None:
        if add or remove:
            with mark_log.logged(self._database, "places"):
                delete_rows(self._database, "places", [place.id for place in remove])
                mark_rows.write_places(self._database, add)


@contextmanager
def batch_on(path: Path, file_name: str) -> Iterator[Batch]:
    with mapfile.opened(path, write=True) as database:
        survey = mapfile.read_survey(database, path)
        before = Network(survey.roads, survey.coverage, survey.gaps)
        batch = Batch(database, before)
        yield batch
        write_import(database, file_name, max((x.id for x in batch.history), default=0))
        if (after := batch.network) is not before:
            write_change(database, WaysOut(before), WaysOut(as_one_change(before, after)))
            mark_rows.write_closures(database)


def as_one_change(before: Network, after: Network) -> Network:
    """`after`, made from `before` in a single step, which is what saving it needs."""
    was, now = (set(map(id, network.roads)) for network in (before, after))
    removed = [i for i, road in enumerate(before.roads) if id(road) not in now]
    added = [road for road in after.roads if id(road) not in was]
    return before.changed(removed, added, after.gaps)
