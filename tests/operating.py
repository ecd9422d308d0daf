"""Working the window with mouse and keys. Spots are metres east and south, as in `support`."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLineEdit,
    QListWidget,
    QWidget,
)

from fireroad import open_map
from support import at

PATIENCE_MS = 90_000


class Operator:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.space, self.screen, self.view = window.space, window.map, window.space.view
        window.resize(1366, 740)
        window.show()
        self.settle()

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def settle(self):
        calm = 0
        while calm < 3:
            calm = calm + 1 if self.window.is_idle else 0
            self.until(lambda: self.window.is_idle)
            if not (QApplication.activeModalWidget() or QApplication.activePopupWidget()):
                self.window.activateWindow()  # a window manager would
            self.qtbot.wait(2)

    def find(self, name, kind=QWidget):
        found = self.window.findChildren(kind)
        (widget,) = [x for x in found if x.isVisible() and name == x.accessibleName()]
        return widget

    def press(self, name, settle=True):
        button = self.find(name, QAbstractButton)
        self.until(button.isEnabled)
        QTest.mouseClick(button, Qt.LeftButton)
        if settle:
            self.settle()

    def keys(self, *chords):
        for chord in chords:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(chord))
            self.settle()

    def type(self, name, text):
        box = self.find(name, QLineEdit)
        QTest.mouseClick(box, Qt.LeftButton)
        box.selectAll()
        QTest.keyClicks(box, text)
        self.keys("Return")

    def choose(self, name, text):
        box = self.find(name)
        QTest.mouseClick(box, Qt.LeftButton)
        QTest.keyClick(box.view(), Qt.Key_Home)
        for _ in range(box.findText(text)):
            QTest.keyClick(box.view(), Qt.Key_Down)
        QTest.keyClick(box.view(), Qt.Key_Return)
        self.settle()

    def pick(self, name, row):
        listing = self.find(name, QListWidget)
        middle = listing.visualItemRect(listing.item(row)).center()
        QTest.mouseClick(listing.viewport(), Qt.LeftButton, pos=middle)
        self.settle()

    def listed(self, name):
        listing = self.find(name, QListWidget)
        return [listing.item(row).text() for row in range(listing.count())]

    def answer_file_dialog(self, path):
        dialog = QApplication.activeModalWidget()
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    def pixel(self, spot):
        return QPointF(*self.view.view.pixel(at(*spot))).toPoint()

    def click(self, *spots, button=Qt.LeftButton):
        for spot in spots:
            QTest.mouseClick(self.view, button, pos=self.pixel(spot))
            self.settle()

    def drag(self, here, there, release=True):
        first, last = self.pixel(here), self.pixel(there)
        QTest.mousePress(self.view, Qt.LeftButton, pos=first)
        for step in range(1, 5):
            QTest.mouseMove(self.view, first + (last - first) * step / 4)
        if release:
            QTest.mouseRelease(self.view, Qt.LeftButton, pos=last)
        self.settle()

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        how = Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier
        for event in (QDragEnterEvent(QPoint(700, 400), *how), QDropEvent(QPointF(700, 400), *how)):
            QApplication.sendEvent(self.window, event)
        self.settle()

    def colours_at(self, spot, reach_px=2):
        image, middle = self.view.grab().toImage(), self.pixel(spot)
        steps = range(-reach_px, reach_px + 1)
        return {QColor(image.pixel(middle + QPoint(x, y))).name() for x in steps for y in steps}

    @property
    def notices(self):
        return "\n".join(x for x, (_, box) in self.space.notices.shown.items() if box.isVisible())

    @property
    def report(self):
        return f"{self.screen.route.headline.text()}\n{self.screen.route.report.toPlainText()}"

    @property
    def stored(self):
        """The map as another program finds it."""
        return open_map(self.space.session.scene.path)
