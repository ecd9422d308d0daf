"""The looks as QGIS styles, which QField reads too. A GIS may stack the layers in any order."""

from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from PIL import ImageColor

from fireroad.routing.hazards import DEFAULT_MARGIN_M
from fireroad.store.field_copy import ABOUT_COPY, SITUATION, WAS_CLOSED
from fireroad.words import say
from fireroad_export import looks
from fireroad_export.drawing import OPACITIES, casing
from fireroad_export.field.qgis_forms import form
from fireroad_export.looks import CASING, Look

MM_PER_PX = 25.4 / 96  # a tablet's own pixels are far too small
SYMBOL_KINDS = {"SimpleLine": "line", "SimpleMarker": "marker"}
SHAPES = {"unit": "square", "water": "circle", "safe": "hexagon", "turning": "diamond"}
AROUND_POINT, ALONG_LINE, BESIDE_AREA = 0, 2, 8  # QGIS's numbers for where a label goes
CLOSED = f"closed OR barrier = 'block' OR {SITUATION} IN ('closed', '{WAS_CLOSED}')"
OTHER_LOOKS = (
    " WHEN source = 'inferred' THEN 'inferred'"
    " WHEN coalesce(source, '') IN ('', 'imported', 'edited') THEN 'confirmed' ELSE 'detected' END"
)
HALO = f"coalesce({SITUATION}, CASE WHEN island THEN 'island' WHEN dead_end THEN 'dead_end' END)"
MARGIN = (
    "transform(buffer(transform($geometry, 'EPSG:4326', 'EPSG:3857'),"
    f" coalesce(margin_m, {DEFAULT_MARGIN_M}) / cos(radians(y_max($geometry))), 12),"
    " 'EPSG:3857', 'EPSG:4326')"
)
UNSAFE = "coalesce(troubles, '') != '' OR coalesce(not_safe, false)"
HAZARDS_LAYER = (  # each app names the layers in its own way
    "array_first(array_filter(@layers, decode_uri(@element, 'layerName') = 'hazards'"
    " AND decode_uri(@element, 'path') = decode_uri(@layer, 'path')))"
)


class Part(NamedTuple):
    """One layer of a symbol. Higher levels of all features are drawn over lower ones."""

    kind: str
    options: dict[str, object]
    level: int = 0
    inner: "Part | None" = None


class Rule(NamedTuple):
    label: str
    condition: str
    parts: Sequence[Part]


def qgis_styles(last_hazard: int) -> dict[str, str]:
    """A QML document for each layer. The stored fields know of no hazard with a higher fid."""
    newer = f"aggregate({HAZARDS_LAYER}, 'collect', {MARGIN}, $id > {last_hazard})"
    is_burning = f"coalesce(try(distance($geometry, {newer}) = 0), false)"
    unsafe = f"({UNSAFE} OR {is_burning})"
    seen = f"replace({_text(say('observed {time}', time='%'))}, '%', observed_at)"
    hazard = f"concat(name, '\\n', coalesce({seen}, {_text(say('time unknown'))}))"
    warning, partial = (_text(f"{x}: ") for x in (say("NOT SAFE"), say("PART OF THE WAY ONLY")))
    route = f"concat(if({unsafe}, {warning}, ''), if(cut_off, {partial}, ''), name)"
    trap = f"if(ways_out = 0, {_text(say(looks.HALOS['island'].label))}, {_text(say('Dead end'))})"
    about = "concat(title, ' · ', made_at, ' · ' || nullif(credits, ''))"
    edge = Look("", looks.HALOS["island"].colour, 1)
    gap = [_line(looks.GAP), _generated("centroid($geometry)", _marker(looks.GAP, 18, ring=True))]
    styles = {
        "roads": _style(_road_rules(is_burning), "name", ALONG_LINE, 10_000),
        "routes": _style(_route_rules(unsafe), route, ALONG_LINE),
        "hazards": _style(_hazard_rules(), hazard),
        "places": _style(_place_rules(), "name"),
        "dead_ends": _style(
            [Rule(say("Dead end"), "", [_marker(looks.HALOS["dead_end"], 9, "triangle")])],
            f"concat({trap}, ' ', round(length_m), ' m')",
            largest_scale=3_000,
        ),
        "nodes": _style(
            [Rule(say("Leaves the map"), "kind = 'map_edge'", [_marker(edge, 8, "square")])]
        ),
        "gaps": _style([Rule(say(looks.GAP.label), "", gap)]),
        "coverage": _style([Rule("", "", [_fill(edge)])]),
        ABOUT_COPY: _style(
            [Rule("", "", [_fill(Look("", edge.colour, 2, (8, 6)))])], about, BESIDE_AREA
        ),
    }
    for layer, style in styles.items():
        style.append(form(layer))
    return {layer: tostring(style, "unicode") for layer, style in styles.items()}


def _road_rules(is_burning: str) -> list[Rule]:
    road_look = f"CASE WHEN {CLOSED} OR {is_burning} THEN 'closed'{OTHER_LOOKS}"
    rules = []
    for key, look in looks.ROADS.items():
        parts = [_line(casing(look), 1), _line(look, 2)]
        rules.append(Rule(say(look.label), f"{road_look} = '{key}'", parts))
    for key, look in looks.HALOS.items():
        rules.append(Rule(say(look.label), f"{HALO} = '{key}'", [_line(look)]))
    return rules


def _route_rules(is_unsafe: str) -> list[Rule]:
    """A band on each side, so that the road shows even where the route is drawn over it."""
    side_px = looks.ROUTE.width_px / 4

    def sides(look: Look) -> list[Part]:
        return [_line(look, offset=x * 1.5 * side_px * MM_PER_PX) for x in (-1, 1)]

    unsafe = looks.UNSAFE_ROUTE._replace(width_px=side_px)
    return [
        Rule(
            say(looks.ROUTE.label),
            f"NOT {is_unsafe}",
            sides(looks.ROUTE._replace(width_px=side_px)),
        ),
        Rule(say("NOT SAFE"), is_unsafe, sides(unsafe)),
    ]


def _hazard_rules() -> list[Rule]:
    return [
        Rule(say(looks.HAZARD.label), "", [_fill(looks.HAZARD)]),
        Rule(say(looks.MARGIN.label), "", [_generated(MARGIN, _fill(looks.MARGIN))]),
    ]


def _place_rules() -> list[Rule]:
    return [
        Rule(
            say(look.label),
            f"kind = '{kind}'" if kind in SHAPES else "ELSE",
            [_marker(look, 16, SHAPES.get(kind, "pentagon"))],
        )
        for kind, look in looks.PLACES.items()
    ]


def _line(look: Look, level: int = 0, **more: object) -> Part:
    options = {
        "line_color": _colour(look.colour),
        "line_width": look.width_px * MM_PER_PX,
        "capstyle": "flat" if look.dashes_px or more else "round",
        "joinstyle": "round",
        "use_custom_dash": int(bool(look.dashes_px)),
        "customdash": ";".join(f"{x * MM_PER_PX:.2f}" for x in look.dashes_px),
    }
    return Part("SimpleLine", options | more, level)


def _fill(look: Look) -> Part:
    opacity = round(255 * OPACITIES.get(look, 0))
    dashes = "dash" if look.dashes_px else "solid"
    options = {"color": _colour(look.colour, opacity), "outline_style": dashes}
    return Part("SimpleFill", options | _outline(look.colour, look.width_px))


def _marker(look: Look, size_px: float, shape: str = "circle", ring: bool = False) -> Part:
    colour = _colour(look.colour, 0 if ring else 255)
    options = {"name": shape, "size": size_px * MM_PER_PX, "color": colour}
    return Part("SimpleMarker", options | _outline(look.colour if ring else "white", 1.5))


def _outline(colour: str, width_px: float) -> dict[str, object]:
    return {"outline_color": _colour(colour), "outline_width": width_px * MM_PER_PX}


def _generated(expression: str, inner: Part) -> Part:
    kind = SYMBOL_KINDS.get(inner.kind, "fill").title()
    return Part("GeometryGenerator", {"geometryModifier": expression, "SymbolType": kind}, 0, inner)


def _style(
    rules: Sequence[Rule], label: str = "", placement: int = AROUND_POINT, largest_scale: int = 0
) -> Element:
    root = Element("qgis", version="3.22.0", labelsEnabled="1" if label else "0")
    root.set("styleCategories", "Symbology|Labeling|Fields|Forms")
    renderer = SubElement(root, "renderer-v2", type="RuleRenderer")
    listed, symbols = SubElement(renderer, "rules"), SubElement(renderer, "symbols")
    kind = SYMBOL_KINDS.get(rules[0].parts[0].kind, "fill")
    for number, rule in enumerate(rules):
        SubElement(listed, "rule", symbol=str(number), label=rule.label, filter=rule.condition)
        _symbol(symbols, str(number), kind, rule.parts)
    if label:
        settings = SubElement(SubElement(root, "labeling", type="simple"), "settings")
        text = SubElement(settings, "text-style", fieldName=label, isExpression="1", fontSize="10")
        text.attrib |= {"textColor": _colour("white"), "textOpacity": "1", "fontWeight": "75"}
        SubElement(text, "text-buffer", bufferDraw="1", bufferSize="0.8", bufferOpacity="1").set(
            "bufferColor", _colour(CASING)
        )
        SubElement(settings, "placement", placement=str(placement), dist="3", placementFlags="6")
        shown = {"scaleVisibility": str(int(largest_scale > 0)), "scaleMax": str(largest_scale)}
        SubElement(settings, "rendering", shown, drawLabels="1", obstacle="0")
    return root


def _symbol(parent: Element, name: str, kind: str, parts: Sequence[Part]) -> None:
    symbol = SubElement(parent, "symbol", name=name, type=kind, alpha="1")
    for number, part in enumerate(parts):
        layer = SubElement(symbol, "layer", {"class": part.kind, "pass": str(part.level)})
        _options(layer, part.options)
        if inner := part.inner:
            _symbol(layer, f"@{name}@{number}", SYMBOL_KINDS.get(inner.kind, "fill"), [inner])


def _options(parent: Element, values: dict[str, object]) -> None:
    group = SubElement(parent, "Option", type="Map")
    for name, value in values.items():
        SubElement(group, "Option", name=name, value=str(value), type="QString")


def _colour(colour: str, opacity: int = 255) -> str:
    return ",".join(map(str, (*ImageColor.getrgb(colour), opacity)))


def _text(words: str) -> str:
    """As a constant in an expression."""
    return "'{}'".format(words.replace("\\", "\\\\").replace("'", "''"))
