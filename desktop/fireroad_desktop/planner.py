"""The plan on the screen. It is answered again whenever it, the map or the vehicle changes."""

from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from fireroad.routing.positions import Position
from fireroad_desktop.answers import Answer, Plan, answer, refusal
from fireroad_desktop.receiver import Receiver
from fireroad_desktop.session import Scene, Session
from fireroad_desktop.settings import Settings

MOVED_M = 20.0  # before a route from the GPS is planned again
REMEMBER_MS = 300


class Planner(QObject):
    planned = Signal()
    answered = Signal(bool)  # whether the map should move to show it

    def __init__(self, session: Session, receiver: Receiver, settings: Settings) -> None:
        super().__init__(session)
        self._session, self._receiver, self._settings = session, receiver, settings
        self.plan, self.answer, self.starts_at_gps = Plan(), Answer(), False
        self._reveals = False
        self._soon = QTimer(self, singleShot=True, interval=REMEMBER_MS)
        self._soon.timeout.connect(self.remember)
        session.opened.connect(self._recall)
        session.changed.connect(self._ask)
        receiver.changed.connect(self._follow)

    @property
    def is_saved(self) -> bool:
        scene, route = self._session.scene, self.answer.route
        return bool(scene and route and any(x.line == route.geometry for x in scene.routes))

    def change(self, reveal: bool = False, /, **parts: Any) -> None:
        self.plan = self.plan._replace(**parts)
        self.starts_at_gps &= "start" not in parts
        self._reveals = reveal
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
        self.change(reveal, start=self._receiver.position)
        self.starts_at_gps = True
        self.planned.emit()

    def _follow(self) -> None:
        here, start = self._receiver.position, self.plan.start
        if self.starts_at_gps and here and start and here.distance_m(start) > MOVED_M:
            self.start_at_gps(reveal=False)

    def _ask(self) -> None:
        question = partial(answer, self.plan, self._session.vehicle)
        self._session.ask(
            question, partial(self._show, self.plan), "plan", lambda x: self._show(None, refusal(x))
        )

    def _show(self, plan: Plan | None, found: Answer) -> None:
        reveals = self._reveals and plan == self.plan
        self.answer, self._reveals = found, self._reveals and not reveals
        self.answered.emit(reveals)

    def remember(self) -> None:
        if scene := self._session.scene:
            self._settings["plans"] = self._settings["plans"] | {str(scene.path): self.plan[:3]}

    def _recall(self, scene: Scene | None) -> None:
        target, start, stops = self._settings["plans"].get(scene and str(scene.path), Plan()[:3])
        self._show(None, Answer())
        self.change(
            target=target and Position(*target),
            start=start and Position(*start),
            stops=tuple(Position(*stop) for stop in stops),
            question="route",
        )
