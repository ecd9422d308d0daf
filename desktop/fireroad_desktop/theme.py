"""Day for glare, night for a dark cab. Targets are large enough for a finger."""

from typing import NamedTuple

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from fireroad_desktop.icons import icon


class Theme(NamedTuple):
    paper: str
    well: str
    line: str
    ink: str
    faint: str
    accent: str
    on_accent: str
    caution: str
    on_caution: str
    danger: str
    on_danger: str
    dimming: int  # of the imagery, from 0 to 255


THEMES = {
    "day": Theme(
        *("#ffffff", "#eceff3", "#aab2bd", "#101418", "#48515c", "#0a58c2", "#ffffff"),
        *("#ffefc2", "#4a2f00", "#b3160b", "#ffffff", 0),
    ),
    "night": Theme(
        *("#14171c", "#242932", "#454d59", "#d9dde3", "#9aa3b0", "#6aa9ee", "#08121f"),
        *("#3d3010", "#f2d388", "#8f1d15", "#ffe9e6", 110),
    ),
}
STYLE = """
* {{ font-size: 15px; }}
QLabel[role=title] {{ font-size: 21px; font-weight: 600; }}
QLabel[role=huge] {{ font-size: 38px; font-weight: 600; }}
QLabel[role=heading] {{ font-weight: 600; }}
QLabel[role=faint] {{ color: {faint}; font-size: 14px; }}
QPushButton, QToolButton {{ background: {well}; border: 1px solid {line}; border-radius: 8px; }}
QPushButton {{ min-height: 42px; padding: 0 10px; }}
QToolButton {{ min-height: 42px; min-width: 42px; padding: 0; }}
QToolButton[role=tile], QToolButton[role=rail] {{ font-size: 13px; padding: 5px 0 1px 0; }}
QToolButton[role=rail], QToolButton[role=bare], QPushButton[role=bare] {{
    background: transparent; border-color: transparent; }}
QToolButton[role=floating] {{ background: {paper}; }}
QToolButton::menu-indicator, QPushButton::menu-indicator {{ image: none; width: 0; }}
QAbstractButton:hover {{ border-color: {accent}; }}
QPushButton:focus, QToolButton:focus, QLineEdit:focus {{ border: 2px solid {accent}; }}
QPushButton:checked, QToolButton:checked, QPushButton[role=primary] {{
    background: {accent}; color: {on_accent}; border-color: {accent}; font-weight: 600; }}
QPushButton:disabled, QToolButton:disabled {{
    background: {well}; color: {line}; border-color: {well}; }}
QLineEdit QToolButton {{ min-width: 0; min-height: 0; border: none; background: none; }}
QLineEdit {{ min-height: 42px; padding: 0 6px; border: 1px solid {line}; border-radius: 8px; }}
QComboBox, QAbstractSpinBox {{ min-height: 40px; }}
QAbstractSpinBox QLineEdit, QComboBox QLineEdit {{ border: none; }}
QComboBox {{ combobox-popup: 0; padding-left: 8px; }}
QComboBox QListView::item {{ min-height: 40px; }}
QListWidget, QTextBrowser, QScrollArea {{ border: none; }}
QListWidget::item {{ padding: 9px 4px; border-bottom: 1px solid {well}; }}
QListWidget::item:selected {{ background: {well}; color: {ink}; border-left: 4px solid {accent}; }}
QMenu {{ border: 1px solid {line}; }}
QMenu::item {{ padding: 9px 28px 9px 14px; }}
QMenu::item:selected {{ background: {accent}; color: {on_accent}; }}
QCheckBox {{ min-height: 32px; spacing: 8px; font-size: 14px; }}
QCheckBox::indicator {{ width: 20px; height: 20px; }}
QCheckBox::indicator:unchecked {{ width: 16px; height: 16px; border: 2px solid {faint}; }}
QProgressBar {{ background: {well}; border: none; border-radius: 5px; max-height: 10px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 5px; }}
QFrame[role=card] {{ background: {paper}; border: 1px solid {line}; border-radius: 10px; }}
QFrame[role=drop] {{ background: {well}; border: 2px dashed {line}; border-radius: 16px; }}
QFrame[role=rail], QFrame[role=status] {{ background: {well}; }}
QFrame[role=status] QPushButton {{ min-height: 34px; font-size: 14px; }}
*[role=caution] {{ background: {caution}; color: {on_caution}; border-radius: 8px; }}
*[role=danger] {{ background: {danger}; color: {on_danger}; border-radius: 8px; }}
QLabel[role=caution], QLabel[role=danger] {{ padding: 6px; }}
QFrame[role=caution] * {{ color: {on_caution}; }}
QFrame[role=danger] * {{ color: {on_danger}; font-weight: 600; }}
"""


def dress(window: QWidget, theme: Theme) -> None:
    palette, role = QPalette(QColor(theme.well), QColor(theme.paper)), QPalette.ColorRole
    for colour, roles in (
        (theme.paper, [role.Base]),
        (theme.ink, [role.Text, role.WindowText, role.ButtonText]),
        (theme.faint, [role.PlaceholderText]),
        (theme.accent, [role.Highlight, role.Link, role.Accent]),
        (theme.on_accent, [role.HighlightedText]),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    QApplication.setPalette(palette)
    window.setStyleSheet(STYLE.format(**theme._asdict()))
    for button in window.findChildren(QAbstractButton):
        give_icon(button, theme)


def give_icon(button: QAbstractButton, theme: Theme) -> None:
    if name := button.property("symbol"):
        ink = theme.on_accent if button.property("role") == "primary" else theme.ink
        button.setIcon(icon(name, ink, theme.on_accent))
