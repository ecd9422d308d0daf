"""What every panel works with."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from fireroad.errors import PlaceError
from fireroad.routing.positions import Position
from fireroad.words import say
from fireroad_desktop.canvas.map_view import MapView
from fireroad_desktop.notices import Notices
from fireroad_desktop.planner import Planner
from fireroad_desktop.pointer import Pointer
from fireroad_desktop.receiver import Receiver
from fireroad_desktop.session import Session
from fireroad_desktop.settings import Settings


class Workspace(QObject):
    panel_wanted = Signal(str)

    def __init__(self, parent: QObject, settings: Settings) -> None:
        super().__init__(parent)
        self.settings, self.notices = settings, Notices()
        self.session, self.view, self.receiver = Session(self), MapView(settings), Receiver(self)
        self.pointer = Pointer(self.view, self.session)
        self.planner = Planner(self.session, self.receiver, settings)
        self.session.told.connect(self.notices.tell)
        self.session.changed.connect(self.view.show_scene)
        self.receiver.failed.connect(self.fail)
        for overlay in self.view.overlays:
            overlay.worker.failed.connect(self.fail)
        self.view.imagery.troubled.connect(self._miss_imagery)

    def fail(self, sentence: str) -> None:
        self.notices.tell(sentence, "danger")

    def warn(self, sentence: str) -> None:
        self.notices.tell(sentence, "caution")

    def hint(self, sentence: str) -> None:
        self.notices.tell(sentence, "hint")

    def keep_warning(self, before: list[str], now: list[str]) -> list[str]:
        """Raise each new warning once, and take down those that no longer hold."""
        self.notices.standing = self.notices.standing - set(before) | set(now)
        for sentence in set(before) - set(now):
            self.notices.dismiss(sentence)
        for sentence in (x for x in now if x not in before):
            self.fail(sentence)
            QApplication.beep()
        return now

    def written(self, position: Position) -> str:
        try:
            return position.written(self.settings["format"])
        except PlaceError:  # no grid reaches the poles
            return str(position)

    def copy(self, position: Position) -> None:
        QApplication.clipboard().setText(text := self.written(position))
        self.notices.tell(say("Copied {position}", position=text))

    def _miss_imagery(self, trouble: str) -> None:
        self.warn(
            say("Some imagery cannot be shown. Roads and routes still work. {cause}", cause=trouble)
        )
