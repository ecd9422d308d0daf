"""Sends every sentence, the engine's too, through Qt's translations."""

from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QObject, QTranslator

from fireroad import words

FOLDER = Path(__file__).with_name("translations")
LANGUAGES = {"en": "English", "pt": "Português (tradução automática)"}
CONTEXT = "fireroad"


def speak(language: str, units: str, local_times: bool = True) -> None:
    words.speak(partial(_translated, language), units == "us", local_times)


def for_qt(language: str, window: QObject) -> None:
    """Qt's own buttons and dialogs follow, for as long as the window lives."""
    translator, folder = QTranslator(window), QLibraryInfo.LibraryPath.TranslationsPath
    if translator.load(QLocale(language), "qtbase", "_", QLibraryInfo.path(folder)):
        QCoreApplication.installTranslator(translator)


@cache
def _translated(language: str, sentence: str) -> str:
    return _translator(language).translate(CONTEXT, sentence) or sentence


@cache
def _translator(language: str) -> QTranslator:
    translator = QTranslator()
    translator.load(language, str(FOLDER))
    return translator
