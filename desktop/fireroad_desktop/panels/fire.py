"""The fire, closed roads, and what they have cut off."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import shapely
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from fireroad.errors import PlaceError
from fireroad.roadmap import RoadMap
from fireroad.routing.hazards import DEFAULT_MARGIN_M, Hazard, nearby
from fireroad.routing.notes import dead_end_notes
from fireroad.routing.places import plain
from fireroad.routing.positions import Position
from fireroad.routing.vehicles import Vehicle
from fireroad.words import distance, metres, noted, say
from fireroad_desktop.pointer import Sketch
from fireroad_desktop.widgets import Listing, ask_for_files, button, choice, column, label, row
from fireroad_desktop.workspace import Workspace

MARGINS_M = (30.0, 50.0, DEFAULT_MARGIN_M, 200.0, 500.0, 1000.0)
SAVED = noted("The fire is saved. Routes keep clear of it.")


class FirePanel(QWidget):
    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, self._session = space, space.session
        self.margin = choice(say("Safety margin"), dict.fromkeys(MARGINS_M, ""))
        self._margin_m = DEFAULT_MARGIN_M
        self.margin.setCurrentIndex(MARGINS_M.index(self._margin_m))
        self.margin.activated.connect(self._choose_margin)
        self.hazards = Listing(say("Hazards"), self._show_hazards)
        self.traps = Listing(say("Dead ends"), space.view.fit)
        self._remove = button(say("Remove"), self._remove_hazard)
        self.setLayout(
            column(
                button(say("Draw the fire"), self._draw, "fire", "primary"),
                row(
                    button(say("Import…"), self._import, "files"),
                    button(say("Close a road"), self._close, "barred"),
                ),
                self.margin,
                row(label(say("Hazards and closed roads"), "heading"), self._remove, stretch=0),
                self.hazards,
                label(say("Cut off, and dead ends"), "heading"),
                self.traps,
            )
        )
        self._session.changed.connect(self._fill)

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def _fill(self) -> None:
        scene = self._session.scene
        if not (scene and self.isVisible()):
            return
        for number, margin_m in enumerate(MARGINS_M):
            self.margin.setItemText(
                number, say("Keep {length} from a new fire", length=metres(margin_m))
            )
        groups: dict[str, list[Hazard]] = {}
        for hazard in scene.hazards:
            groups.setdefault(plain(hazard.name), []).append(hazard)
        listed = [(_about(some), some) for some in reversed(groups.values())]
        for number in np.flatnonzero(scene.network.has("closed", True))[: Listing.MOST + 1]:
            road = scene.network.roads[number]
            title = ": ".join(filter(None, [say("Closed road"), road.name]))
            listed.append((title, [Hazard(road.line, title, "road")]))
        self.hazards.fill(listed)
        self._remove.setEnabled(False)
        self._session.ask(partial(_traps, self._session.vehicle), self.traps.fill, "traps")

    def _show_hazards(self, hazards: Sequence[Hazard]) -> None:
        self._remove.setEnabled(True)
        self._space.view.reveal(shapely.geometrycollections([x.shape for x in hazards]))

    def _remove_hazard(self) -> None:
        hazard, said = self.hazards.picked[0], say("Removed. Undo brings it back.")
        if hazard.id is None:  # a closed road
            self._session.change(lambda x: x.edit.open(hazard.shape), say("The road is open."))
        elif hazard.kind == "closure":
            at = Position.of(hazard.shape.representative_point().coords[0])
            self._session.change(lambda x: x.edit.open(at), said)
        else:
            self._session.change(lambda x: x.change_hazards(remove=hazard.name), said)

    def _draw(self) -> None:
        def save(corners: list[Position], road_map: RoadMap) -> None:
            road_map.change_hazards([road_map.drawn_hazard(corners, self._margin_m)])

        prompt = say("Click around the fire's edge.")
        self._space.pointer.ask_for_sketch(Sketch("area", prompt, save, say(SAVED)))

    def _choose_margin(self) -> None:
        self._margin_m = self.margin.currentData()

    def _import(self) -> None:
        ask_for_files(self, say("Import a perimeter or hotspots"), self.add_files)

    def add_files(self, paths: Sequence[Path]) -> None:
        def add(road_map: RoadMap) -> None:
            from fireroad.store.hazard_files import read_hazards

            found = [x for path in paths for x in read_hazards(path, self._margin_m)]
            if road_map.network.roads and not nearby(road_map.network, found):
                raise PlaceError(
                    say("{path} holds no fire near this map. Check the file.", path=paths[0])
                )
            road_map.change_hazards(found)

        self._session.change(add, say(SAVED))

    def _close(self) -> None:
        def close(position: Position) -> None:
            if (picked := self._space.pointer.road_at(position)) and self._session.scene:
                line = self._session.scene.whole_road(picked)
                self._session.change(lambda x: x.edit.close(line), say("The road is closed."))
            else:
                self._space.pointer.ask_for_spot(
                    say("No road is there. Click on the road's line."), close
                )

        self._space.pointer.ask_for_spot(say("Click the road to close."), close)


def _about(hazards: Sequence[Hazard]) -> str:
    newest = max(hazards, key=lambda hazard: hazard.observed_at or "")
    count = f" ({len(hazards)})" if hazards[1:] else ""
    margin = say("margin {length}", length=metres(newest.margin_m))
    return f"{newest.name}{count}\n{newest.seen}, {margin}"


def _traps(vehicle: Vehicle, road_map: RoadMap) -> list[tuple[str, shapely.Geometry]]:
    lines, found = road_map.setting(vehicle).network.lines, []
    for area in road_map.dead_ends(vehicle=vehicle)[: Listing.MOST + 1]:
        words = noted("Dead end, {length}") if area.ways_out else noted("Cut off, {length}")
        text = f"{say(words, length=distance(area.length_m))}\n{dead_end_notes(area)}".strip()
        found.append((text, shapely.box(*shapely.total_bounds(lines[list(area.roads)]))))
    return found
