"""Drawing a missing track, and reviewing the suspected gaps."""

from typing import Any

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from fireroad.routing.positions import Position
from fireroad.words import distance, say
from fireroad_desktop.canvas.symbols import Marker
from fireroad_desktop.pointer import Sketch
from fireroad_desktop.widgets import Listing, button, column, label, row
from fireroad_desktop.workspace import Workspace

REVIEW_ZOOM = 19.0


class CorrectPanel(QWidget):
    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, self._session = space, space.session
        self.gaps, self._count = (
            Listing(say("Suspected gaps"), self._look_at),
            label(role="heading"),
        )
        self._shown: dict[str, Any] | None = None  # only a gap that is on the screen can be settled
        self._resume_at: int | None = None
        self._accept = button(say("Road (A)"), lambda: self._settle("accept"), "check", keys="A")
        self._reject = button(say("No road (R)"), lambda: self._settle("reject"), "close", keys="R")
        self._next = button(say("Show the next gap (N)"), self._step, keys="N")
        self.setLayout(
            column(
                button(say("Draw a missing track"), self._draw, "draw", "primary"),
                label(
                    say("Click a road to confirm, reshape or delete it, or to set its limits."),
                    "faint",
                ),
                self._count,
                self._next,
                row(self._accept, self._reject),
                self.gaps,
            )
        )
        self._session.changed.connect(self._ask)
        space.view.moved.connect(self._check_in_sight)

    def showEvent(self, event: QShowEvent) -> None:
        self._ask()

    def hideEvent(self, event: QHideEvent) -> None:
        self._look_at(None)

    def _draw(self) -> None:
        prompt = say("Click along the track. It snaps to the roads that it meets.")
        sketch = Sketch(
            "track", prompt, lambda points, x: x.edit.add(points), say("The track is saved.")
        )
        self._space.pointer.ask_for_sketch(sketch)

    def _ask(self) -> None:
        if self.isVisible():
            self._session.ask(lambda road_map: road_map.suspected_gaps(), self._fill, "gaps")

    def _fill(self, gaps: list[dict[str, Any]]) -> None:
        self._count.setText(say("Suspected gaps to review: {count}", count=len(gaps)))
        self.gaps.fill((_about(gap), gap) for gap in gaps)
        self._next.setEnabled(bool(gaps))
        if self._resume_at is not None:
            self.gaps.setCurrentRow(min(self._resume_at, len(gaps) - 1))
        self._resume_at = None
        self._look_at(self.gaps.picked)

    def _step(self) -> None:
        self.gaps.setCurrentRow((self.gaps.currentRow() + 1) % self.gaps.count())
        self._look_at(self.gaps.picked)

    def _look_at(self, gap: dict[str, Any] | None) -> None:
        view, self._shown = self._space.view, gap
        self._accept.setEnabled(bool(gap))
        self._reject.setEnabled(bool(gap))
        if gap:
            position = Position.of(gap["position"])
            view.jump(view.view.centred(position)._replace(zoom=REVIEW_ZOOM))
            view.setFocus()
            radius_px = 10 * round(gap["length_m"] / view.view.pixel_m / 20) + 40
        markers = (
            [Marker(position, "", "transparent", say("Is there a road?"), radius_px)] if gap else []
        )
        view.show_markers("gap", markers)

    def _check_in_sight(self) -> None:
        if self._shown and not self._space.view.view.box().covers(
            Position.of(self._shown["position"]).point
        ):
            self._look_at(None)

    def _settle(self, action: str) -> None:
        if gap := self._shown:
            self._resume_at, at = self.gaps.currentRow(), Position.of(gap["position"])
            self._look_at(None)
            said = (
                say("The gap is now a road.") if action == "accept" else say("The gap stays open.")
            )
            self._session.change(lambda x: getattr(x.edit, action)(at), said)


def _about(gap: dict[str, Any]) -> str:
    words = say(
        "{length} long, {likelihood:.0%} likely",
        length=distance(gap["length_m"]),
        likelihood=gap["likelihood"],
    )
    gain = say("Gives {length} of road another way out", length=distance(gap["frees_m"]))
    return f"{words}\n{gain}" if gap["frees_m"] else words
