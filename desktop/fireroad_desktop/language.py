"""Sends every sentence, the engine's too, through Qt's translations."""

from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QTranslator

from fireroad import words

FOLDER = Path(__file__).with_name("translations")
LANGUAGES = {"en": "English", "pt": "Português (tradução automática)"}
CONTEXT = "fireroad"


def speak(language: str, units: str) -> None:
    words.speak(partial(_translated, language), us_units=units == "us")


@cache
def _translated(language: str, sentence: str) -> str:
    return _translator(language).translate(CONTEXT, sentence) or sentence


@cache
def _translator(language: str) -> QTranslator:
    translator = QTranslator()
    translator.load(language, str(FOLDER))
    return translator
