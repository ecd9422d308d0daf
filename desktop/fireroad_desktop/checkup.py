"""`fireroad doctor`, in the window."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from fireroad.words import say
from fireroad_desktop import tasks
from fireroad_desktop.answers import Line
from fireroad_desktop.job import Job
from fireroad_desktop.panels.result import Report
from fireroad_desktop.settings import Settings
from fireroad_desktop.widgets import button, column, frame, label, row


class Checkup(QDialog):
    """It checks the recent maps too."""

    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__(parent)
        self.setWindowTitle(say("Check before leaving"))
        self.verdict, self.job = label(role="title"), Job(settings)
        self.report = Report(settings, say("Findings"))
        parts = column(
            self.verdict, self.job, self.report, row(None, button(say("Close"), self.reject))
        )
        self.setLayout(row(frame("", parts, 16)))
        self.resize(620, 480)
        self.job.succeeded.connect(self._show)
        self.job.failed.connect(lambda sentence: self._show([(False, sentence)]))
        self.job.cancelled.connect(self.reject)
        self.finished.connect(self.job.stop)
        self.job.start(
            say("Checking…"), partial(tasks.examine, [Path(x) for x in settings["recent"]])
        )

    def _show(self, findings: list[tuple[bool, str]]) -> None:
        is_ready = all(ok for ok, _ in findings)
        self.verdict.setText(
            say("Ready to leave") if is_ready else say("Something needs your attention")
        )
        self.report.show_lines(
            [
                Line(f"✓ {text}") if ok else Line(text, "danger")
                for ok, text in sorted(findings, key=lambda x: x[0])
            ]
        )
