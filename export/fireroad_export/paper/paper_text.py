"""The words beside the map, which run on to further pages where they must."""

from collections.abc import Iterator, Sequence

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Frame, Paragraph

from fireroad.routing.hazards import Hazard
from fireroad.routing.positions import Position
from fireroad.routing.saved import SavedRoute
from fireroad.words import say
from fireroad_export.extract import Extract
from fireroad_export.features import margin_words, route_figures, route_name
from fireroad_export.looks import CASING, PLACES
from fireroad_export.paper.frame import BOLD, BOTTOM, HEIGHT, LEFT, PAGE, PLAIN, WIDTH, lettered
from fireroad_export.text import escaped, shortened

RED = "#b00000"
BODY = ParagraphStyle(
    "body",
    fontName=PLAIN,
    fontSize=8.5,
    leading=10.5,
    spaceAfter=3,
    textColor=CASING,
    bulletFontName=BOLD,
    bulletFontSize=8.5,
)
TITLE = ParagraphStyle("title", BODY, fontName=BOLD, fontSize=17, leading=20)
HEADING = ParagraphStyle("heading", BODY, fontName=BOLD, fontSize=10.5, leading=13, spaceBefore=8)
ALARM = ParagraphStyle("alarm", BODY, fontName=BOLD, textColor=RED)
STEP = ParagraphStyle("step", BODY, leftIndent=17)
SMALL = ParagraphStyle("small", BODY, fontSize=6.5, leading=8, spaceAfter=0)
COLUMN_LEFT, FOOT = LEFT + WIDTH + 14, 18
COLUMN_PT, TOP = PAGE[0] - COLUMN_LEFT - 22, BOTTOM + HEIGHT + 6
LONGEST_PARAGRAPH = 400  # letters; it must fit in a column


def paragraph(text: str, style: ParagraphStyle = BODY, bullet: str | None = None) -> Paragraph:
    most = LONGEST_PARAGRAPH // 4 if style is TITLE else LONGEST_PARAGRAPH
    return Paragraph(escaped(shortened(lettered(text), most)), style, bullet)


def overview(extract: Extract) -> Iterator[Paragraph]:
    yield from _head(extract, extract.title, say("Incident map"))
    yield from _hazards(extract.hazards)
    if extract.routes:
        yield paragraph(say("Routes"), HEADING)
    for number, route in enumerate(extract.routes, 1):
        words = f"{number}. {route_name(route)} ({route_figures(route)})".removesuffix(" ()")
        yield paragraph(words, ALARM if route.is_unsafe or route.fields["cut_off"] else BODY)
    for kind, look in PLACES.items():
        # Those that came with a road file are many, and all have one name.
        if places := [x for x in extract.places if x.kind == kind and not x.origin]:
            yield paragraph(say(look.label), HEADING)
            yield from (paragraph(f"{x.name}: {x.position.written('ddm')}") for x in places)


def route_sheet(extract: Extract, route: SavedRoute, number: int) -> Iterator[Paragraph]:
    yield from _head(extract, f"{number}. {route_name(route)}", extract.title)
    yield from (paragraph(trouble, ALARM) for trouble in route.troubles)
    yield paragraph(route_figures(route), HEADING)
    for label, point in ((say("Start"), route.line.coords[0]), (say("End"), route.line.coords[-1])):
        yield paragraph(f"{label}: {Position.of(point[:2]).written('ddm')}")
    yield from (paragraph(warning, STEP, "!") for warning in route.warnings)
    yield paragraph(say("Directions"), HEADING)
    yield from (paragraph(step, STEP, f"{i}") for i, step in enumerate(route.directions, 1))
    yield from _hazards(extract.hazards)


def hazards_by_name(hazards: Sequence[Hazard]) -> dict[str, list[Hazard]]:
    """Each name's, the latest last. A file of hotspots gives hundreds one name."""
    named: dict[str, list[Hazard]] = {}
    for hazard in sorted(hazards, key=lambda x: x.observed_at or ""):
        named.setdefault(hazard.name, []).append(hazard)
    return named


def set_column(canvas: Canvas, text: list[Paragraph], notes: Sequence[str]) -> None:
    """Beside the map, over the small print. What finds no room is left in `text`."""
    small = [paragraph(note, SMALL) for note in notes[:12]]
    small_pt = sum(x.wrap(COLUMN_PT, TOP)[1] for x in small) + 1
    _fill(canvas, small, COLUMN_LEFT, FOOT, small_pt)
    bottom = FOOT + small_pt + 20
    _fill(canvas, text, COLUMN_LEFT, bottom, TOP - bottom)
    if text:
        _fill(
            canvas,
            [paragraph(say("Continued on the next page."), ALARM)],
            COLUMN_LEFT,
            bottom - 14,
            14,
        )


def set_further_pages(canvas: Canvas, text: list[Paragraph], title: str) -> None:
    while text:
        text.insert(0, paragraph(say("{title}, continued", title=title), HEADING))
        for column in range(3):
            _fill(canvas, text, LEFT + column * (COLUMN_PT + 50), FOOT, TOP - FOOT)
        canvas.showPage()


def _fill(canvas: Canvas, text: list[Paragraph], left: float, bottom: float, height: float) -> None:
    frame = Frame(left, bottom, COLUMN_PT, height, 0, 0, 0, 0)
    while text and frame.add(text[0], canvas, trySplit=True):
        del text[0]


def _head(extract: Extract, title: str, subtitle: str) -> Iterator[Paragraph]:
    yield paragraph(title, TITLE)
    yield paragraph(f"{subtitle} · {extract.made_at.astimezone():%Y-%m-%d %H:%M (UTC%z)}")


def _hazards(hazards: Sequence[Hazard]) -> Iterator[Paragraph]:
    yield paragraph(say("Hazards") if hazards else say("No hazard is marked"), HEADING)
    for alike in hazards_by_name(hazards).values():
        words = str(alike[-1])
        if len(alike) > 1:
            words = say("{hazard}, the latest of {count}", hazard=words, count=len(alike))
        yield paragraph(f"{words}. {margin_words(max(alike, key=lambda x: x.margin_m))}", ALARM)
