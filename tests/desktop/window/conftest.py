import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QSettings

from fireroad import words
from fireroad_desktop.window import Window
from operating import Operator
from support import known, map_of, road

# A ring of 1.6 km that meets the outside in the west, with a dead end of 200 m in the east.
ROADS = [
    known((0, 500), (200, 500), name="Estrada da Serra", road_class="tertiary"),
    known((200, 500), (200, 300), (600, 300), (600, 500), name="Caminho <b>do</b> Rio"),
    road((200, 500), (200, 750), (600, 750), (600, 500), confidence=0.9, width_m=3.2),
    road((600, 500), (800, 500), confidence=0.8),
    known((200, 500), (100, 900), (0, 900)),
]


@pytest.fixture
def new_operator(qtbot, tmp_path, monkeypatch):
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    QSettings.setPath(QSettings.IniFormat, QSettings.UserScope, str(tmp_path / "home"))
    made = []

    def start():
        made.append(Operator(qtbot, Window()))
        return made[-1]

    yield start
    for operator in made:
        operator.window.close()
        operator.window.deleteLater()
    words.speak()


@pytest.fixture
def user(new_operator):
    """At the start screen."""
    return new_operator()


@pytest.fixture
def ring(tmp_path):
    return map_of(tmp_path / "ring.gpkg", ROADS).path


@pytest.fixture
def commander(user, ring):
    """With the ring open."""
    user.drop(ring)
    return user
