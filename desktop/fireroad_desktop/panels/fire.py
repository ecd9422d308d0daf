"""The fire, closed roads, and what they have cut off."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import shapely
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from fireroad.roadmap import RoadMap
from fireroad.routing.hazards import DEFAULT_MARGIN_M, Hazard
from fireroad.routing.positions import Position
from fireroad.routing.vehicles import Vehicle
from fireroad.words import distance, metres, noted, say
from fireroad_desktop.widgets import Listing, ask_for_files, button, choice, column, label, row
from fireroad_desktop.workspace import Workspace

MARGINS_M = (30.0, 50.0, DEFAULT_MARGIN_M, 200.0, 500.0, 1000.0)


class FirePanel(QWidget):
    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, self._session = space, space.session
        self.margin = choice(say("Safety margin"), dict.fromkeys(MARGINS_M, ""))
        self.margin.setCurrentIndex(MARGINS_M.index(DEFAULT_MARGIN_M))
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
                row(label(say("Hazards"), "heading"), self._remove, stretch=0),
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
            groups.setdefault(hazard.name, []).append(hazard)
        self.hazards.fill((_about(some), some) for some in groups.values())
        self._remove.setEnabled(False)
        self._session.ask(partial(_traps, self._session.vehicle), self.traps.fill, "traps")

    def _show_hazards(self, hazards: Sequence[Hazard]) -> None:
        self._remove.setEnabled(True)
        self._space.view.reveal(shapely.geometrycollections([x.shape for x in hazards]))

    def _remove_hazard(self) -> None:
        hazard, said = self.hazards.picked[0], say("Removed. Undo brings it back.")
        if hazard.kind == "closure":
            at = Position.of(hazard.shape.representative_point().coords[0])
            self._session.change(lambda x: x.edit.open(at), said)
        else:
            self._session.change(lambda x: x.change_hazards(remove=hazard.name), said)

    def _draw(self) -> None:
        def save(corners: list[Position]) -> None:
            margin_m = self.margin.currentData()
            self._session.change(
                lambda x: x.change_hazards([x.drawn_hazard(corners, margin_m)]),
                say("The fire is saved. Routes keep clear of it."),
            )

        self._space.pointer.ask_for_sketch(say("Click around the fire's edge."), "area", save)

    def _import(self) -> None:
        ask_for_files(self, say("Import a perimeter or hotspots"), self.add_files)

    def add_files(self, paths: Sequence[Path]) -> None:
        margin_m = self.margin.currentData()

        def add(road_map: RoadMap) -> None:
            from fireroad.store.hazard_files import read_hazards

            road_map.change_hazards([x for path in paths for x in read_hazards(path, margin_m)])

        self._session.change(add, say("The fire is saved. Routes keep clear of it."))

    def _close(self) -> None:
        def close(position: Position) -> None:
            if picked := self._space.pointer.road_at(position):
                self._session.change(
                    lambda x: x.edit.close(picked.position), say("The road is closed.")
                )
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
    for area in road_map.dead_ends(vehicle=vehicle)[: Listing.MOST]:
        words = noted("Dead end, {length}")
        if area.by_hazard:
            words = (
                noted("Left with ONE WAY OUT, {length}")
                if area.ways_out
                else noted("NO WAY OUT, {length}")
            )
        text = ", ".join(filter(None, [say(words, length=distance(area.length_m)), area.name]))
        found.append((text, shapely.box(*shapely.total_bounds(lines[list(area.roads)]))))
    return found
