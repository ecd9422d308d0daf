"""The plan on the screen. It is answered again whenever it, the map or the vehicle changes."""

from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from fireroad.routing.positions import Position
from fireroad.words import say
from fireroad_desktop.answers import Answer, Line, Plan, answer, refusal
from fireroad_desktop.receiver import Receiver
from fireroad_desktop.session import Scene, Session
from fireroad_desktop.settings import Settings

MOVED_M = 20.0  # before a route from the GPS is planned again
REMEMBER_MS = 300
LATE_MS = 400  # after this, the last answer is taken down, lest it pass for the new one


class Planner(QObject):
    planned = Signal()
    moved = Signal(object)  # a marker, by the user; with the plan before
    answered = Signal(bool)  # whether the map should move to show it

    def __init__(self, session: Session, receiver: Receiver, settings: Settings) -> None:
        super().__init__(session)
        self._session, self._receiver, self._settings = session, receiver, settings
        self.plan, self.answer = Plan(), Answer()
        self._reveals = self.is_current = False
        self._soon = QTimer(self, singleShot=True, interval=REMEMBER_MS)
        self._soon.timeout.connect(self.remember)
        self._late = QTimer(self, singleShot=True, interval=LATE_MS)
        self._late.timeout.connect(lambda: self._show(None, Answer(say("Working…"), [Line("")])))
        session.opened.connect(self._recall)
        session.changed.connect(self._ask)
        receiver.changed.connect(self._follow)

    @property
    def is_saved(self) -> bool:
        scene, route = self._session.scene, self.answer.route
        return bool(scene and route and any(x.line == route.geometry for x in scene.routes))

    def change(self, reveal: bool = False, /, **parts: Any) -> None:
        if "start" in parts:
            parts.setdefault("gps", "")
        before, self.plan = self.plan, self.plan._replace(**parts)
        if before[:3] != self.plan[:3] and not parts.get("gps"):
            self.moved.emit(before)
        self._reveals, self.is_current = reveal, False
        self._soon.start()
        self.planned.emit()
        self._ask()

    def start_at(self, position: Position) -> None:
        self.change(start=position)

    def aim_at(self, position: Position) -> None:
        self.change(target=position)

    def add_stop(self, position: Position) -> None:
        self.change(stops=(*self.plan.stops, position), question="route")

    def move_stop(self, number: int, position: Position) -> None:
        self.change(stops=(*self.plan.stops[:number], position, *self.plan.stops[number + 1 :]))

    def start_at_gps(self, reveal: bool = True) -> None:
        self.change(reveal, start=self._receiver.position, gps="live")

    def _follow(self) -> None:
        here, plan = self._receiver.position, self.plan
        if plan.gps == "live" and not here:
            self.change(gps="old")
        elif here and plan.start and plan.gps:
            has_moved = here.distance_m(plan.start) > MOVED_M
            if has_moved or plan.gps == "old":
                self.start_at_gps(reveal=False)

    def _ask(self) -> None:
        if not self._session.scene:
            return
        question = partial(answer, self.plan, self._session.vehicle, self._settings["format"])
        show = partial(self._show, self.plan)
        self._session.ask(question, show, "plan", lambda trouble: show(refusal(trouble)))
        if not self._late.isActive():
            self._late.start()

    def _show(self, plan: Plan | None, found: Answer) -> None:
        self.is_current = plan == self.plan
        self._late.start() if plan and not self.is_current else self._late.stop()
        reveals = self._reveals and self.is_current
        self.answer, self._reveals = found, self._reveals and not reveals
        self.answered.emit(reveals)

    def remember(self) -> None:
        plan = self.plan._replace(start=None) if self.plan.gps else self.plan  # it will be old
        if scene := self._session.scene:
            self._settings["plans"] = self._settings["plans"] | {str(scene.path): plan[:3]}

    def _recall(self, scene: Scene | None) -> None:
        target, start, stops = self._settings["plans"].get(scene and str(scene.path), Plan()[:3])
        self._show(None, Answer())
        self.change(
            target=target and Position(*target),
            start=start and Position(*start),
            stops=tuple(Position(*stop) for stop in stops),
            question="route",
        )
