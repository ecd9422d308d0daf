"""A route in three actions: the fire, the start and the vehicle."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QInputDialog, QWidget

from fireroad.errors import VehicleError, explained
from fireroad.routing.places import unused_name
from fireroad.routing.positions import Position
from fireroad.routing.saved import SavedRoute
from fireroad.routing.vehicles import DEFAULT_VEHICLE, VEHICLES, find_vehicle
from fireroad.words import noted, say
from fireroad_desktop.answers import Line, Plan
from fireroad_desktop.canvas.symbols import Marker
from fireroad_desktop.panels.result import Profile, Report
from fireroad_desktop.widgets import ask_for_files, button, choice, column, field, label, row, tool
from fireroad_desktop.workspace import Workspace

QUESTIONS = {  # the button, its icon and key, and the end of the plan that it needs
    "escape": (noted("Escape"), "escape", "Ctrl+1", "start"),
    "reach": (noted("Reach"), "reach", "Ctrl+2", "start"),
    "unit": (noted("Units"), "unit", "Ctrl+3", "target"),
    "water": (noted("Water"), "water", "Ctrl+4", "target"),
}
PROMPTS = {
    "target": noted("Click the fire on the map, or type its position above."),
    "start": noted("Click where the crew starts, type it above, or use the GPS."),
}
STARTS = {
    "": noted("Start"),
    "live": noted("Start (GPS)"),
    "old": noted("Start (OLD GPS position)"),
}
FIRE_COLOUR, START_COLOUR = "#e03a00", "#0a58c2"


class RoutePanel(QWidget):
    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, self._planner = space, space.planner
        self._written: dict[str, str] = {}
        self._alarms: list[str] = []
        self.fields = {
            "target": field(say("Fire"), say("The fire: position or name")),
            "start": field(say("Start"), say("The start: position or name")),
        }
        for end, box in self.fields.items():
            box.editingFinished.connect(partial(self._typed, end))
        self.vehicle = choice(say("Vehicle"), {x: _title(str(v)) for x, v in VEHICLES.items()})
        self.vehicle.addItem(say("Own profile…"))
        self.vehicle.activated.connect(self._choose_vehicle)
        self._questions = {
            key: tool(say(text), partial(self._ask, key), symbol, "tile", keys)
            for key, (text, symbol, keys, _) in QUESTIONS.items()
        }
        for switch in self._questions.values():
            switch.setCheckable(True)
        self.headline, self.profile = label(role="title"), Profile(space.settings)
        self.report = Report(space.settings, say("Warnings and directions"))
        self.report.picked.connect(
            lambda x: self._planner.change(True, start=x.position, stops=(), question="route")
        )
        self._save = button(say("Save"), self._name_route, "saved", keys="Ctrl+S")
        self.setLayout(
            column(
                row(
                    tool(say("Place the fire"), partial(self._pick, "target"), "fire"),
                    self.fields["target"],
                    tool(say("Clear the route"), self._clear, "close"),
                    spacing=6,
                ),
                row(
                    tool(say("Place the start"), partial(self._pick, "start"), "start"),
                    self.fields["start"],
                    tool(say("Start at my position"), self._use_gps, "gps"),
                    spacing=6,
                ),
                self.vehicle,
                row(
                    tool(say("Add stop"), self._add_stop, "stop", "tile"),
                    *self._questions.values(),
                    spacing=4,
                ),
                row(self.headline, self._save, stretch=0),
                self.profile,
                self.report,
                stretch=6,
                spacing=6,
            )
        )
        self._planner.planned.connect(self.show_plan)
        self._planner.answered.connect(self._show_answer)
        self._vehicle_name = DEFAULT_VEHICLE
        self._use_vehicle(space.settings["vehicle"])

    @property
    def missing(self) -> str | None:
        """The end that the next click on the map gives."""
        plan = self._planner.plan
        needed = QUESTIONS[plan.question][3:] if plan.question in QUESTIONS else PROMPTS
        return next((end for end in needed if getattr(plan, end) is None), None)

    def show_plan(self) -> None:
        planner, plan = self._planner, self._planner.plan
        for end, box in self.fields.items():
            position = getattr(plan, end)
            text = self._space.written(position) if position else ""
            if text != self._written.get(end) and not box.isModified():  # a typo stays to be mended
                box.setText(text)
            self._written[end] = text
        for key, switch in self._questions.items():
            switch.setChecked(key == plan.question)
        markers = [
            Marker(x, "stop", START_COLOUR, str(i + 1), 14, partial(planner.move_stop, i))
            for i, x in enumerate(plan.stops)
        ]
        if plan.start:
            name = say(STARTS[plan.gps])
            markers.append(
                Marker(plan.start, "start", START_COLOUR, name, on_move=planner.start_at)
            )
        if plan.target:
            markers.append(
                Marker(plan.target, "fire", FIRE_COLOUR, say("Fire"), on_move=planner.aim_at)
            )
        self._space.view.show_markers("plan", markers)

    def plan_again(self, saved: SavedRoute) -> None:
        start, *stops, target = saved.waypoints
        if (vehicle := saved.fields["vehicle"]) in VEHICLES:
            self._use_vehicle(vehicle)
        elif vehicle != self._space.session.vehicle.name:
            self._space.warn(say("It was planned for {name}. Choose that vehicle.", name=vehicle))
        self._planner.change(True, start=start, target=target, stops=tuple(stops), question="route")
        self._space.panel_wanted.emit("route")

    def _show_answer(self, reveal: bool) -> None:
        found, view, missing = self._planner.answer, self._space.view, self.missing
        self.headline.setText(
            found.headline
            or (say("Where is the fire?") if missing == "target" else say("Where is the crew?"))
        )
        self.report.show_lines(found.lines or [Line(say(PROMPTS[missing or "start"]))])
        self.profile.show_parts(found.profile, found.route.length_m if found.route else 0)
        self._save.setVisible(bool(found.route))
        view.show_plan(found.drawn)
        self._raise_alarm()
        if reveal and not found.extent.is_empty:
            view.reveal(found.extent)

    def showEvent(self, event: QShowEvent) -> None:
        self._raise_alarm()

    def _raise_alarm(self) -> None:
        """A change in another panel may have ruined the route."""
        alarm = "" if self.isVisible() else self._planner.answer.alarm
        said = [say("Your route: {trouble}", trouble=alarm)] if alarm else []
        self._alarms = self._space.keep_warning(self._alarms, said)

    def _typed(self, end: str) -> None:
        box = self.fields[end]
        if not box.isModified():
            return
        box.setModified(False)
        text = box.text().strip()

        def use(position: Position | None) -> None:
            self._space.notices.dismiss_notes()
            self._planner.change(True, **{end: position})
            if position and self.missing:
                self._space.view.reveal(position.point)
                self.fields[self.missing].setFocus()

        def refuse(sentence: str) -> None:
            # The old route must not stay beside a position that it does not lead to.
            self._planner.change(**{end: None})
            box.setText(text)
            self._space.hint(sentence)

        self._space.session.ask(lambda x: x.locate(text) if text else None, use, otherwise=refuse)

    def _pick(self, end: str) -> None:
        self._space.pointer.ask_for_spot(
            say(PROMPTS[end]), lambda x: self._planner.change(**{end: x})
        )

    def _clear(self) -> None:
        self._planner.change(**Plan()._asdict())
        for box in self.fields.values():
            box.clear()

    def _add_stop(self) -> None:
        self._space.pointer.ask_for_spot(say("Click the stop on the map."), self._planner.add_stop)

    def _ask(self, question: str) -> None:
        self._planner.change(
            True, question=question if self._questions[question].isChecked() else "route"
        )

    def _use_gps(self) -> None:
        if self._space.receiver.position:
            self._planner.start_at_gps()
        else:
            self._space.hint(
                say(
                    "There is no GPS fix. Choose a receiver at the bottom right, or click the "
                    "start."
                )
            )

    def _choose_vehicle(self) -> None:
        if name := self.vehicle.currentData():
            self._use_vehicle(name)
        else:
            self.vehicle.setCurrentIndex(self.vehicle.findData(self._vehicle_name))
            ask_for_files(self, say("Own profile…"), lambda x: self._use_vehicle(str(x[0])))

    def _use_vehicle(self, name: str) -> None:
        session = self._space.session
        try:
            session.vehicle = find_vehicle(name)
            self._space.settings["vehicle"] = name
        except (VehicleError, OSError) as error:
            self._space.fail(explained(error))
            name = self._vehicle_name
        if self.vehicle.findData(name) < 0:
            self.vehicle.insertItem(0, session.vehicle.name, name)
        self.vehicle.setCurrentIndex(self.vehicle.findData(name))
        self._vehicle_name = name
        session.refresh()
        self._planner.change()

    def _name_route(self) -> None:
        session, route = self._space.session, self._planner.answer.route
        if not (session.scene and route and self._planner.is_current):
            return
        dialog = QInputDialog(self)
        dialog.setWindowTitle(say("Save the route"))
        dialog.resize(380, 0)
        dialog.setLabelText(say("Name"))
        dialog.setTextValue(unused_name(say("Route"), session.scene.routes))
        dialog.setOkButtonText(say("Save"))
        dialog.setCancelButtonText(say("Cancel"))
        dialog.textValueSelected.connect(
            lambda name: session.change(
                lambda x: x.save_route(name, route), say("The route is saved.")
            )
        )
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()


def _title(name: str) -> str:
    return name.replace("-", " ").capitalize()
