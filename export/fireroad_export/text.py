"""Users' text in a file: it stays text, whatever it holds."""

import html
import re

from font_roboto import font_files

# The fonts that come with Pillow and ReportLab lack many Latin letters, such as ő and ș.
FONT, BOLD_FONT = font_files["Roboto"], font_files["RobotoBold"]
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(text: object) -> str:
    return NOT_IN_XML.sub(" ", str(text))


def escaped(text: object) -> str:
    """For XML or HTML, between tags or in an attribute."""
    return html.escape(printable(text))


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
