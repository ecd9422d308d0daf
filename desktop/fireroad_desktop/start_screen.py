"""What a user sees first."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QLabel, QMenu, QWidget

from fireroad.words import say
from fireroad_desktop.icons import APP_ICON
from fireroad_desktop.job import Job
from fireroad_desktop.settings import Settings
from fireroad_desktop.widgets import Listing, button, column, frame, label, row

WIDTH_PX = 860


class StartScreen(QWidget):
    resume_wanted = Signal()

    def __init__(
        self,
        settings: Settings,
        menu: QMenu,
        choose: Callable[[], None],
        open_map: Callable[[Path], None],
        demo: Callable[[], None],
        check: Callable[[], None],
    ) -> None:
        super().__init__()
        self._settings = settings
        self.job, self.recent = Job(settings), Listing(say("Recent maps"), open_map)
        self._none = label(say("None yet."), "faint")
        self._resume = button(say("Go on with the unfinished map"), self.resume_wanted.emit)
        logo = QLabel(pixmap=QIcon(str(APP_ICON)).pixmap(72, 72))
        more = button(say("Settings"), lambda: None, "menu")
        more.setMenu(menu)
        name = column(
            label("Fireroad", "huge"),
            label(say("Finds the tracks to a fire, with no network."), "faint"),
            spacing=0,
        )
        invitation = [
            label(say("Drop imagery here"), "title"),
            label(
                say(
                    "Images or a folder of them, with road and elevation files if you have any. "
                    "Or a map."
                )
            ),
        ]
        for words in invitation:
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        drop = frame(
            "drop",
            column(
                None,
                *invitation,
                button(say("Open…"), choose, "files", "primary"),
                None,
                spacing=14,
            ),
            36,
        )
        drop.setFixedSize(WIDTH_PX // 2, 300)
        recent = column(label(say("Recent maps"), "heading"), self._none, self.recent, self._resume)
        body = frame(
            "",
            column(
                row(logo, name, more, stretch=1, spacing=16),
                row(drop, recent, spacing=24),
                row(
                    button(say("Try the demo"), demo, "fire"),
                    button(say("Check before leaving"), check, "safe"),
                    spacing=24,
                ),
                self.job,
                spacing=24,
            ),
        )
        body.setFixedWidth(WIDTH_PX + 48)
        self.top = column()  # for the notices
        self.setLayout(column(self.top, None, row(None, body, None), None))
        self.top.setContentsMargins(200, 10, 200, 0)

    def showEvent(self, event: QShowEvent) -> None:
        paths = [Path(path) for path in self._settings["recent"]]
        self.recent.fill((f"{path.stem}\n{path.parent}", path) for path in paths)
        self._resume.setVisible(bool(self._settings["unfinished"]))
        self._none.setVisible(not paths)
