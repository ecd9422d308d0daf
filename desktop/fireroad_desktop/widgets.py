"""The few kinds of widget that everything is made of. None takes a user's text for markup."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QKeySequence, QShortcut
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
        QShortcut(QKeySequence(keys), made, made.click)
    made.setToolTip(f"{text} ({keys})" if keys else text)
    made.clicked.connect(lambda: action())
    return made


def field(name: str, hint: str = "") -> QLineEdit:
    made = QLineEdit(placeholderText=hint or name, maxLength=200)
    made.setAccessibleName(name)
    return made


def choice(name: str, options: dict[Any, str]) -> QComboBox:
    made = QComboBox()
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
        self.itemClicked.connect(lambda: on_pick(self.picked))
        self.itemActivated.connect(lambda: on_pick(self.picked))

    @property
    def picked(self) -> Any:
        return self._values[self.currentRow()] if self.currentRow() >= 0 else None

    def fill(self, lines: Iterable[tuple[str, Any] | tuple[str, Any, QIcon]]) -> None:
        self.clear()
        self._values = []
        for _, (text, value, *icon) in zip(range(self.MOST), lines, strict=False):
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
