"""The compiled translations. `python -m fireroad_desktop.translations` brings them up to date."""

import re
from string import Formatter
from xml.etree import ElementTree as xml

import pytest
from PySide6.QtCore import QTranslator

from fireroad import words
from fireroad_desktop.language import CONTEXT, FOLDER, LANGUAGES, speak
from fireroad_desktop.translations.collect import sentences

COMMAND = re.compile(r"(?<!\w)--?[a-z]|\bfireroad[ \[]|`dask |\bgdal[a-z]")
CAPITALS = re.compile(r"\b[A-ZÀ-Ý]{2,}\b")
SAFETY = re.compile(r"\b(SAFE|NO|ONE|HAZARDS?|ONLY|OLD|WAS|LOST|SILENT)\b")


@pytest.fixture(scope="module")
def compiled():
    """For each language, every sentence's translation, or nothing."""
    collected, found = sentences(), {}
    assert len(collected) > 500
    for language in LANGUAGES:
        translator = QTranslator()
        assert translator.load(language, str(FOLDER))
        found[language] = {x: translator.translate(CONTEXT, x) for x in collected}
    return found


@pytest.fixture
def portuguese():
    speak("pt", "metric")
    yield
    words.speak()


def placeholders(sentence):
    return {tuple(field) for _, *field in Formatter().parse(sentence) if field[0] is not None}


def test_every_sentence_has_portuguese(compiled):
    assert [source for source, said in compiled["pt"].items() if not said] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_placeholders_are_kept(compiled, language):
    pairs = compiled[language].items()
    assert [x for x, said in pairs if said and placeholders(said) != placeholders(x)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_sentence_names_a_command_or_an_option(compiled, language):
    shown = [said or source for source, said in compiled[language].items()]
    assert list(filter(COMMAND.search, shown)) == []


def test_english_rewords_only_what_names_a_command(compiled):
    assert [x for x, said in compiled["en"].items() if said and not COMMAND.search(x)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_is_compiled_is_what_is_written(compiled, language):
    messages = xml.parse(FOLDER / f"{language}.ts").iter("message")
    written = {x.findtext("source"): x.findtext("translation") for x in messages}
    assert [x for x, said in compiled[language].items() if (said or "") != written.get(x, "")] == []


def test_safety_words_stay_in_capitals(compiled):
    warnings = [said for source, said in compiled["pt"].items() if SAFETY.search(source)]
    assert [x for x in warnings if not CAPITALS.search(x.replace("GPS", ""))] == []


def test_not_safe_can_be_taken_off_the_front_of_its_warning(portuguese):
    warning = words.say("NOT SAFE. The start is inside {hazard}.", hazard="Fogo 1")
    assert warning.removeprefix(words.say("NOT SAFE. ")) == "A partida está dentro de Fogo 1."


def test_figures_have_portuguese_marks(portuguese):
    assert words.distance(1200) == "1,2 km"
    assert words.metres(1200) == "1\N{NO-BREAK SPACE}200 m"
    assert (
        words.say("{a:,} {b:.1f} {c}", a=5000, b=1.5, c="1.5") == "5\N{NO-BREAK SPACE}000 1,5 1.5"
    )
