"""The GPS in the window: its sign and menu, following it, and its warnings."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from fireroad import gps
from fireroad.routing.picking import dangers_at
from fireroad.words import say
from fireroad_desktop.receiver import STATES
from fireroad_desktop.widgets import ask_for_files, button, set_role, tool
from fireroad_desktop.workspace import Workspace

FOLLOWING_ZOOM = 15.0


class OwnPosition(QObject):
    def __init__(self, space: Workspace) -> None:
        super().__init__(space)
        self._space, self._receiver, self._dangers = space, space.receiver, list[str]()
        self.sign = button(self._receiver.words, lambda: None, role="bare")
        self.menu = QMenu(self.sign)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.sign.setMenu(self.menu)
        self.follow = tool(say("Follow my position"), self._follow, "gps", "floating", "Ctrl+G")
        self.follow.setCheckable(True)
        space.view.panned.connect(lambda: self.follow.setChecked(False))
        self._receiver.changed.connect(self._show)
        if port := space.settings["gps_port"]:
            self._receiver.listen(port)

    def _fill_menu(self) -> None:
        self.menu.clear()
        ports = gps.ports()
        for port, description in ports.items():
            self.menu.addAction(
                f"{port}  {description}".replace("&", "&&"), partial(self._use, port)
            )
        if not ports:
            self.menu.addAction(say("No receiver is plugged in")).setEnabled(False)
        self.menu.addAction(say("Replay a log…"), self._choose_log)
        self.menu.addAction(say("Turn the GPS off"), partial(self._use, None))

    def _use(self, port: str | None) -> None:
        self._space.settings["gps_port"] = port
        self._receiver.stop()
        if port:
            self._receiver.listen(port)

    def _choose_log(self) -> None:
        ask_for_files(self.sign, say("Replay a log…"), lambda x: self._receiver.replay(x[0]))

    def _follow(self) -> None:
        if self._receiver.state == "off" and self.follow.isChecked():
            self.sign.showMenu()
        self._show()

    def _show(self) -> None:
        receiver, view, scene = self._receiver, self._space.view, self._space.session.scene
        self.sign.setText(receiver.words)
        self.sign.setAccessibleName(receiver.words)
        set_role(self.sign, STATES[receiver.state][1])
        view.vehicle = (receiver.fix, receiver.state == "live") if receiver.fix else None
        view.update()
        if receiver.state == "off":
            self._warn([])
        if position := receiver.position:
            if self.follow.isChecked():
                there = view.view.centred(position)
                view.glide(there._replace(zoom=max(there.zoom, FOLLOWING_ZOOM)))
            if scene:
                self._space.session.ask(
                    lambda _: dangers_at(scene.setting, position), self._warn, "dangers"
                )

    def _warn(self, dangers: list[str]) -> None:
        said = [say("Your position: {danger}", danger=danger) for danger in dangers]
        self._dangers = self._space.keep_warning(self._dangers, said)
