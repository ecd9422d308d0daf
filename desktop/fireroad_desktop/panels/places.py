"""Marking units, water points, safe places and turning areas."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from fireroad.roadmap import RoadMap
from fireroad.routing.places import Place
from fireroad.routing.positions import Position
from fireroad.words import say
from fireroad_desktop.canvas.symbols import badge, place_marker
from fireroad_desktop.session import Scene
from fireroad_desktop.widgets import Listing, ask_for_files, button, column, field, label, row
from fireroad_desktop.workspace import Workspace
from fireroad_export.looks import PLACES


class PlacesPanel(QWidget):
    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, self._session = space, space.session
        self.name = field(say("Name"), say("Name of the next place, if any"))
        unit, water, safe, turning = (
            button(say(PLACES[kind].label), partial(self._mark, kind), kind)
            for kind in ("unit", "water", "safe", "turning")
        )
        self.places = Listing(say("Places"), self._show)
        self._listed: Sequence[tuple[Place, bool]] = []
        self._remove = button(say("Remove"), self._remove_place)
        self._remove.setEnabled(False)
        choose = partial(ask_for_files, self, say("Import a list of places"), self.add_files)
        self.setLayout(
            column(
                label(say("Mark a place"), "title"),
                self.name,
                row(unit, water),
                row(safe, turning),
                self.places,
                row(button(say("Import…"), choose, "files"), self._remove),
            )
        )
        self._session.changed.connect(self._fill)

    def add_files(self, paths: Sequence[Path]) -> None:
        def add(road_map: RoadMap) -> None:
            from fireroad.store.place_files import read_places

            road_map.change_places([x for path in paths for x in read_places(path)])

        self._session.change(add, say("The places are saved."))

    def _fill(self, scene: Scene | None) -> None:
        if (places := scene.places if scene else []) != self._listed:
            self._listed = places
            own = [
                (place, place_marker(place, exposed))
                for place, exposed in places
                if not place.origin
            ]
            self.places.fill(
                (x.name, place, QIcon(badge(x.symbol, x.colour, 12))) for place, x in own
            )
            self._remove.setEnabled(False)

    def _mark(self, kind: str) -> None:
        def save(position: Position) -> None:
            name = self.name.text().strip()
            self.name.clear()
            self._session.change(
                lambda x: x.change_places([x.new_place(position, kind, name)]),
                say("The place is saved."),
            )

        self._space.pointer.ask_for_spot(say("Click the place on the map."), save)

    def _show(self, place: Place) -> None:
        self._remove.setEnabled(True)
        self._space.view.glide(self._space.view.view.centred(place.position))

    def _remove_place(self) -> None:
        place = self.places.picked
        self._session.change(
            lambda x: x.change_places(remove=place), say("Removed. Undo brings it back.")
        )
