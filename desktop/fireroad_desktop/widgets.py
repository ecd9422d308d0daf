"""The few kinds of widget that everything is made of. None takes a user's text for markup."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QKeySequence, QShortcut, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QComboBox,
    QFileDialog,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from fireroad.words import say

Button = TypeVar("Button", bound=QAbstractButton)
Part = QWidget | QLayout | None  # None is empty space that stretches
ICON_SIZE = QSize(24, 24)


def label(text: str = "", role: str = "") -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
    made.setProperty("role", role)
    return made


def button(
    text: str, action: Callable[[], object], symbol: str = "", role: str = "", keys: str = ""
) -> QPushButton:
    return _prepared(QPushButton(), text, action, symbol, role, keys)


def tool(
    text: str, action: Callable[[], object], symbol: str, role: str = "", keys: str = ""
) -> QToolButton:
    """An icon. The roles `tile` and `rail` have their text under it."""
    made = _prepared(QToolButton(), text, action, symbol, role, keys)
    if role in ("tile", "rail"):
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        made.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return made


def _prepared(
    made: Button, text: str, action: Callable[[], object], symbol: str, role: str, keys: str
) -> Button:
    made.setText(text)
    made.setAccessibleName(text)
    made.setProperty("symbol", symbol)
    made.setProperty("role", role)
    made.setIconSize(ICON_SIZE)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the map
    if keys:  # a button's own shortcut waits a tenth of a second, and drops quick presses
        QShortcut(QKeySequence(keys), made, made.click).setAutoRepeat(False)
    made.setToolTip(f"{text} ({keys})" if keys else text)
    made.clicked.connect(lambda: action())
    return made


def field(name: str, hint: str = "") -> QLineEdit:
    made = QLineEdit(placeholderText=hint or name, maxLength=200)
    made.setAccessibleName(name)
    return made


class _Choice(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # a slip of the wheel must not change the vehicle


def choice(name: str, options: dict[Any, str]) -> QComboBox:
    made = _Choice()
    made.setAccessibleName(name)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMaxVisibleItems(14)
    for value, text in options.items():
        made.addItem(text, value)
    return made


def frame(role: str, layout: QLayout, margin: int = 12) -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)  # not to the map under it
    made.setLayout(layout)
    layout.setContentsMargins(margin, margin, margin, margin)
    return made


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def row(*parts: Part, stretch: int | None = None, spacing: int = 8) -> QBoxLayout:
    """`stretch` is the number of the part that takes the spare room."""
    return _box(QBoxLayout.Direction.LeftToRight, parts, stretch, spacing)


def column(*parts: Part, stretch: int | None = None, spacing: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, stretch, spacing)


def _box(
    direction: QBoxLayout.Direction, parts: Iterable[Part], stretch: int | None, spacing: int
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(spacing)
    for number, part in enumerate(parts):
        if part is None:
            box.addStretch(stretch is None)
        elif isinstance(part, QLayout):
            box.addLayout(part, number == stretch)
        else:
            box.addWidget(part, number == stretch)
    return box


class Listing(QListWidget):
    """Lines of text, each standing for a value."""

    MOST = 200

    def __init__(self, name: str, on_pick: Callable[[Any], object]) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setIconSize(ICON_SIZE)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self._values: list[Any] = []
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(lambda: self.picked and on_pick(self.picked))

    @property
    def picked(self) -> Any:
        row = self.currentRow()
        return self._values[row] if 0 <= row < len(self._values) else None

    def pick(self, value: object) -> None:
        self.setCurrentRow(self._values.index(value) if value in self._values else -1)

    def fill(self, lines: Iterable[tuple[str, Any] | tuple[str, Any, QIcon]]) -> None:
        self.clear()
        self._values = []
        for text, value, *icon in lines:
            if len(self._values) == self.MOST:
                self.addItem(more := QListWidgetItem(say("There are more than this list shows.")))
                more.setFlags(Qt.ItemFlag.NoItemFlags)
                return
            self._values.append(value)
            self.addItem(QListWidgetItem(icon[0] if icon else QIcon(), text))


def ask_for_files(
    parent: QWidget,
    title: str,
    then: Callable[[list[Path]], object],
    mode: QFileDialog.FileMode = QFileDialog.FileMode.ExistingFiles,
    start: Path | None = None,
) -> None:
    dialog = QFileDialog(parent, title, str(start or ""), fileMode=mode)
    if mode == QFileDialog.FileMode.AnyFile:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)  # the engine replaces nothing
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: then([Path(x) for x in dialog.selectedFiles()]))
    dialog.open()
