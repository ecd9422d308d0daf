"""The dialog for a road's limits."""

import re

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from fireroad.roads import Road
from fireroad.words import FEET_PER_M, POUNDS_PER_T, noted, say
from fireroad_desktop.widgets import button, column, field, frame, label, row

LIMITS = {  # the title, and the metric and US units with their factors
    "width_limit_m": (noted("Width limit"), ("m", 1), ("ft", FEET_PER_M)),
    "height_limit_m": (noted("Height limit"), ("m", 1), ("ft", FEET_PER_M)),
    "weight_limit_t": (noted("Weight limit"), ("t", 1), ("lb", POUNDS_PER_T)),
    "grade_limit_pct": (noted("Known grade"), ("%", 1), ("%", 1)),
}
NUMBER = re.compile(r"(\d{1,6}([.,]\d\d?)?)?")  # 26,000 could be read in two ways


class LimitsDialog(QDialog):
    chosen = Signal(object)  # the limits that changed, in metric units; 0 lifts one

    def __init__(self, parent: QWidget, road: Road, us_units: bool) -> None:
        super().__init__(parent)
        form, self._boxes = QFormLayout(), {}
        for name, (title, metric, us) in LIMITS.items():
            (unit, factor), box = us if us_units else metric, field(say(title), say("None"))
            if limit := getattr(road, name):
                box.setText(f"{round(limit * factor, 1):g}")
            self._boxes[name] = box, box.text(), factor
            form.addRow(f"{say(title)} ({unit})", box)
        self._trouble = label(say("Write a plain number, such as 3.5, 3,5 or 26000."), "caution")
        self._trouble.hide()
        save = button(say("Save"), self._save, role="primary")
        buttons = row(button(say("Cancel"), self.reject), save)
        self.setLayout(row(frame("", column(form, self._trouble, buttons))))
        save.setDefault(True)
        self.setWindowTitle(say("Limits"))
        self.finished.connect(self.deleteLater)

    def _save(self) -> None:
        typed = {
            x: (box.text().strip(), factor)
            for x, (box, was, factor) in self._boxes.items()
            if box.text() != was
        }
        if not all(NUMBER.fullmatch(text) for text, _ in typed.values()):
            self._trouble.show()
            return
        self.accept()
        if typed:
            self.chosen.emit(
                {
                    x: round(float(text.replace(",", ".") or 0) / factor, 2)
                    for x, (text, factor) in typed.items()
                }
            )
