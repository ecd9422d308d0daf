"""The menu of settings, and of what is seldom needed."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QActionGroup, QDesktopServices, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from fireroad.routing.positions import Position
from fireroad.words import say
from fireroad_desktop.language import LANGUAGES
from fireroad_desktop.settings import Settings
from fireroad_desktop.trouble import log_file

EXAMPLE = Position(39.5561, -7.9953)


def main_menu(
    window: QWidget, settings: Settings, commands: Sequence[tuple[str, str, Callable[[], object]]]
) -> QMenu:
    """Each command is its text, its keys and what it does."""
    menu = QMenu(window)
    for text, keys, command in commands:
        action = menu.addAction(text, command)
        action.setShortcut(QKeySequence(keys))
        window.addAction(action)
    menu.addSeparator()
    formats = {
        "decimal": say("Degrees"),
        "ddm": say("Minutes"),
        "dms": say("Seconds"),
        "utm": "UTM",
        "mgrs": "MGRS",
    }
    for key, title, options in (
        (
            "format",
            say("Positions"),
            {x: f"{name}:  {EXAMPLE.written(x)}" for x, name in formats.items()},
        ),
        (
            "units",
            say("Units of length"),
            {"metric": say("Metres and kilometres"), "us": say("Feet and miles")},
        ),
        ("language", "Language / Idioma", LANGUAGES),
    ):
        submenu = menu.addMenu(title)
        group = QActionGroup(submenu)
        for value, text in options.items():
            action = group.addAction(submenu.addAction(text, partial(settings.choose, key, value)))
            action.setCheckable(True)
            action.setChecked(settings[key] == value)
    menu.addSeparator()
    menu.addAction(
        say("Show the log file"),
        lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(log_file().parent)),
    )
    return menu
