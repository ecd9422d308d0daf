"""The files that wait to be added to the map, and the one button that maps them."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from fireroad.words import noted, say
from fireroad_desktop.adding import Adding, Dropped
from fireroad_desktop.settings import with_map_ending
from fireroad_desktop.widgets import (
    Listing,
    ask_for_files,
    button,
    choice,
    column,
    field,
    frame,
    label,
    row,
)
from fireroad_desktop.workspace import Workspace

ROLES = {
    "imagery": noted("Imagery"),
    "elevation": noted("Elevations"),
    "lines": noted("Roads, or a fire? Say which"),
    "roads": noted("Known roads"),
    "hazards": noted("Fire or hazard"),
    "places": noted("Places"),
    "track": noted("GPS track, perhaps walked"),
    "driven": noted("GPS track, driven"),
    "corrections": noted("A crew's corrections"),
}
LINES, TRACKS = ("lines", "roads", "hazards"), ("track", "driven", "hazards")  # it may be any


class FilesPanel(QWidget):
    def __init__(self, space: Workspace, adding: Adding) -> None:
        super().__init__()
        self._space, self._adding = space, adding
        self.files = Listing(say("Files"), self._pick)
        self.role = choice(say("What this file is"), {})
        self.role.activated.connect(self._set_role)
        self._remove = button(say("Remove"), lambda: adding.take_out(self.files.picked))
        self._crs = field(say("Coordinate system"), say("Coordinate system, such as EPSG:3763"))
        self._bands = field(say("Band order"), say("Band order, such as rgb or gray"))
        self._remedies = frame(
            "", column(self._crs, self._bands, button(say("Try again"), self._retry)), 0
        )
        self._where, self._move = label(role="faint"), button(say("Change…"), self._choose_path)
        self.go = button(say("Find the roads"), adding.start, "route", "primary", "Ctrl+Return")
        kinds = QFileDialog.FileMode
        choosers = [
            button(text, partial(ask_for_files, self, text, adding.take, mode))
            for text, mode in (
                (say("Add files…"), kinds.ExistingFiles),
                (say("Add a folder…"), kinds.Directory),
            )
        ]
        self.setLayout(
            column(
                label(say("Add to the map"), "title"),
                label(
                    say("Drop imagery, roads, elevations or a crew's corrections here."), "faint"
                ),
                row(*choosers),
                self.files,
                row(self.role, self._remove, stretch=0),
                self._remedies,
                row(self._where, self._move, stretch=0),
                self.go,
            )
        )
        adding.changed.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        adding = self._adding
        files = sorted(
            adding.waiting, key=lambda x: (x.role != "lines", x.role == "imagery" and not x.trouble)
        )
        self.files.fill((_about(file), file) for file in files)
        self._pick(next((x for x in files if x.role in ("lines", "track")), None))
        self._remedies.setVisible(any(x.trouble and x.role == "imagery" for x in files))
        self.go.setText(
            say("Find the roads") if "imagery" in adding.roles else say("Add to the map")
        )
        self.go.setEnabled(adding.can_start)
        self._where.setText(say("Saved as {path}", path=adding.path) if adding.roles else "")
        self._move.setVisible(adding.can_start and not self._space.session.scene)

    def _pick(self, file: Dropped | None) -> None:
        self.files.pick(file)
        self.role.clear()
        for role in TRACKS if file and file.path.suffix.lower() == ".gpx" else LINES:
            self.role.addItem(say(ROLES[role]), role)
        self.role.setCurrentIndex(self.role.findData(file and file.role))
        is_free = bool(file) and not self._adding.job.is_running
        self.role.setVisible(is_free and self.role.currentIndex() >= 0)
        self._remove.setVisible(is_free)

    def _set_role(self) -> None:
        file = self.files.picked
        file.role = self.role.currentData()
        self._fill()
        self._pick(file)

    def _retry(self) -> None:
        boxes = {"crs": self._crs, "bands": self._bands}
        self._adding.reading = {name: box.text().strip() or None for name, box in boxes.items()}
        self._space.notices.clear()
        self._adding.take([x.path for x in self._adding.waiting if x.trouble])

    def _choose_path(self) -> None:
        def use(paths: list[Path]) -> None:
            self._adding.new_path = with_map_ending(paths[0])
            self._fill()

        ask_for_files(
            self, say("Save the map as"), use, QFileDialog.FileMode.AnyFile, self._adding.path
        )


def _about(file: Dropped) -> str:
    role = say("Cannot be used") if file.trouble else say(ROLES[file.role])
    return f"{Path(*file.path.parts[-2:])}\n{role}"
