"""Starting the window."""

import gc
import signal
import sys
from collections.abc import Callable

from PySide6.QtWidgets import QApplication

from fireroad_desktop.trouble import plainly, start_log
from fireroad_desktop.window import Window

TURN_S = 0.001  # a frame waits for Python's lock many times, so each wait must be short
NEVER = 2**30


def run(begin: Callable[[Window], object] = lambda window: None) -> None:
    """Until the user closes it. `begin` gets the window once it is shown."""
    start_log()
    sys.setswitchinterval(TURN_S)
    gc.set_threshold(*gc.get_threshold()[:2], NEVER)  # walking over every road stalls the window
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # nothing is ever left unsaved
    app = QApplication(["fireroad"])
    app.setDesktopFileName("fireroad")
    app.setStyle("Fusion")
    windows: list[Window] = []

    def show() -> None:
        windows.append(window := Window())
        window.outdated.connect(renew)
        sys.excepthook = lambda kind, error, trace: window.space.fail(plainly(error))
        window.show() if window.settings["geometry"] else window.showMaximized()
        gc.freeze()

    def renew() -> None:
        old = windows.pop()
        app.setQuitOnLastWindowClosed(False)
        old.close()
        show()
        app.setQuitOnLastWindowClosed(True)
        if scene := old.space.session.scene:
            windows[-1].open_map(scene.path)
        old.deleteLater()

    show()
    begin(windows[0])
    app.exec()
