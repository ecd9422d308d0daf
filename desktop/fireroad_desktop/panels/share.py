"""Showing the map on tablets, over the vehicle's Wi-Fi."""

from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from fireroad.words import say
from fireroad_desktop.widgets import button, choice, column, frame, label
from fireroad_desktop.worker import Worker
from fireroad_desktop.workspace import Workspace

if TYPE_CHECKING:
    from fireroad_export.server import Server

CODE_PX = 280


class SharePanel(QWidget):
    sharing = Signal(bool)

    def __init__(self, space: Workspace) -> None:
        super().__init__()
        self._space, self.worker = space, Worker(self)
        self.server: Server | None = None  # the worker sets it
        self._switch = button(say("Start sharing"), self._toggle, "share")
        self._switch.setCheckable(True)
        self.code, self.address = (
            QLabel(alignment=Qt.AlignmentFlag.AlignCenter),
            label(role="faint"),
        )
        self.code.setAccessibleName(say("QR code"))
        self.address.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._networks = choice(say("Network"), {})
        self._networks.activated.connect(self._show_code)
        self._shown = frame("", column(self.code, self.address, self._networks), 0)
        self._shown.hide()
        about = say(
            "A tablet on this laptop's Wi-Fi scans the code, and sees the map with your latest "
            "hazards. It can change nothing."
        )
        self.setLayout(
            column(
                label(say("Share with tablets"), "title"),
                label(about),
                self._switch,
                self._shown,
                None,
            )
        )
        space.session.opened.connect(self.stop)

    def stop(self) -> None:
        self.worker.run(lambda: self._serve(None), self._show)

    def _toggle(self) -> None:
        scene = self._space.session.scene
        path = scene.path if scene and self._switch.isChecked() else None
        credit = self._space.settings["credit"] or ""
        self.worker.run(lambda: self._serve(path, credit), self._show, otherwise=self._fail)

    def _serve(self, path: Path | None, credit: str = "") -> dict[str, bytes]:
        if self.server:
            self.server.stop()
            self.server = None
        if not path:
            return {}
        from fireroad_export.server import Server

        server = Server(path, share=True, credit=credit)
        server.start()
        self.server = server
        return {url: server.qr_png(url) for url in server.urls}

    def _fail(self, sentence: str) -> None:
        self._show({})
        self._space.fail(sentence)

    def _show(self, codes: dict[str, bytes]) -> None:
        self._codes = codes
        self._switch.setChecked(bool(codes))
        self._switch.setText(say("Stop sharing") if codes else say("Start sharing"))
        self._networks.clear()
        for url in codes:
            self._networks.addItem(say("Network {address}", address=urlsplit(url).hostname), url)
        self._networks.setVisible(len(codes) > 1)
        self._shown.setVisible(bool(codes))
        if codes:
            self._show_code()
        self.sharing.emit(bool(codes))

    def _show_code(self) -> None:
        url, picture = self._networks.currentData(), QPixmap()
        picture.loadFromData(self._codes[url])
        self.code.setPixmap(picture.scaled(CODE_PX, CODE_PX))
        self.address.setText(url)
