"""Saved routes, and whether each is still safe."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from fireroad.routing.saved import SavedRoute
from fireroad.words import distance, minutes, moment, say
from fireroad_desktop.answers import Line
from fireroad_desktop.canvas.drawings import SAVED
from fireroad_desktop.canvas.symbols import badge
from fireroad_desktop.panels.result import Report
from fireroad_desktop.session import Scene
from fireroad_desktop.widgets import Listing, button, column, label, row
from fireroad_desktop.workspace import Workspace
from fireroad_export.looks import HAZARD


class SavedPanel(QWidget):
    again = Signal(object)

    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, self._unsafe = space, list[str]()
        self.routes = Listing(say("Saved routes"), self._show)
        self.report = Report(space.settings, say("The saved route"))
        self._buttons = (
            button(say("Plan it again"), lambda: self.again.emit(self.routes.picked), "route"),
            button(say("Remove"), self._remove),
        )
        self.routes.setMaximumHeight(240)
        self.setLayout(
            column(
                label(say("Saved routes"), "title"),
                self.routes,
                row(*self._buttons),
                self.report,
                stretch=3,
            )
        )
        space.session.changed.connect(self._fill)

    def _fill(self, scene: Scene | None) -> None:
        routes = scene.routes if scene else ()
        self.routes.fill(map(_listed, routes))
        self._show(None)
        unsafe = [
            say("The saved route {name!r} is NO LONGER SAFE.", name=x.name)
            for x in routes
            if x.troubles
        ]
        self._unsafe = self._space.keep_warning(self._unsafe, unsafe)

    def _show(self, route: SavedRoute | None) -> None:
        self._buttons[0].setEnabled(bool(route and route.waypoints))
        self._buttons[1].setEnabled(bool(route))
        if not route:
            hint = (
                say("Pick a route to see it.")
                if self.routes.count()
                else say("Plan a route, and press Save.")
            )
            self.report.show_lines([Line(hint)])
            return
        lines = [Line(trouble, "danger") for trouble in route.troubles]
        lines.append(
            Line(
                say("As planned at {time}", time=moment(route.fields["planned_at"] or "?")),
                "heading",
            )
        )
        lines += [Line(warning, "caution") for warning in route.warnings]
        self.report.show_lines(lines + [Line(step) for step in route.directions])
        self._space.view.fit(route.line)

    def _remove(self) -> None:
        name = self.routes.picked.name
        self._space.session.change(
            lambda x: x.remove_route(name), say("Removed. Undo brings it back.")
        )


def _listed(route: SavedRoute) -> tuple[str, SavedRoute, QIcon]:
    figures = f"{minutes(route.fields['time_s'] or 0)} · {distance(route.fields['length_m'] or 0)}"
    if route.is_unsafe:
        verdict = say("NO LONGER SAFE") if route.troubles else say("NOT SAFE")
        return (
            f"{route.name}\n{verdict}",
            route,
            QIcon(badge("barred", HAZARD.colour, 12)),
        )
    if route.fields["cut_off"]:
        figures = say("PART OF THE WAY ONLY")
    return f"{route.name}\n{figures}", route, QIcon(badge("route", SAVED.colour, 12))
