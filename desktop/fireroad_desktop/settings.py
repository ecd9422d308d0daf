"""What the window remembers between runs."""

import json
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLocale, QObject, QSettings, QStandardPaths, Signal
from PySide6.QtGui import QGuiApplication

from fireroad.routing.vehicles import DEFAULT_VEHICLE
from fireroad_desktop.theme import THEMES, Theme

MOST_RECENT = 8
ROOM_FOR_LEGEND_PX = 1200


class Settings(QObject):
    changed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._file = QSettings(
            QSettings.Format.IniFormat, QSettings.Scope.UserScope, "fireroad", "window"
        )
        locale = QLocale.system()
        self._defaults: dict[str, Any] = {
            "theme": "day",
            "language": "pt" if locale.language() == QLocale.Language.Portuguese else "en",
            "units": "us" if locale.territory() == QLocale.Country.UnitedStates else "metric",
            "format": "decimal",
            "vehicle": DEFAULT_VEHICLE,
            "legend": QGuiApplication.primaryScreen().size().width() >= ROOM_FOR_LEGEND_PX,
            "recent": [],
            "plans": {},
        }

    def __getitem__(self, key: str) -> Any:
        try:
            return json.loads(str(self._file.value(key)))
        except ValueError:  # never set, or damaged
            return self._defaults.get(key)

    def choose(self, key: str, value: Any) -> None:
        if value != self[key]:
            self._file.setValue(key, json.dumps(value))
            self.changed.emit(key)

    __setitem__ = choose

    @property
    def theme(self) -> Theme:
        return THEMES[self["theme"]]

    def remember(self, map_path: Path) -> None:
        recent = [*dict.fromkeys([str(map_path), *self["recent"]])][:MOST_RECENT]
        self["recent"] = recent
        self["plans"] = {path: plan for path, plan in self["plans"].items() if path in recent}


def maps_folder() -> Path:
    """Not beside the imagery, which is often on a stick that gets pulled."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(documents, "Fireroad")


def with_map_ending(path: Path) -> Path:
    return path if path.suffix.lower() == ".gpkg" else path.with_name(f"{path.name}.gpkg")
