"""The forms that QGIS and QField show for a feature: only what a crew can usefully set."""

from xml.etree.ElementTree import Element, SubElement

from fireroad.store.field_copy import SITUATION
from fireroad.store.road_rows import DERIVED
from fireroad.words import noted, say
from fireroad_export.looks import PLACES, ROADS

HIDDEN = {
    "roads": ("fid", *DERIVED, SITUATION, "confidence", "grade_pct", "origin", "elevations"),
    "hazards": ("fid", "edit"),
    "places": ("fid", "origin"),
}
CHECK_BOXES = {"roads": ("closed", "oneway")}
CHOICES = {  # an app may preset the first, so that is what an empty field means
    "roads": {
        "source": {
            "edited": ROADS["confirmed"].label,
            "imported": noted("From a road file"),
            "detected": ROADS["detected"].label,
            "inferred": ROADS["inferred"].label,
        }
    },
    "places": {"kind": {kind: PLACES[kind].label for kind in ("other", *PLACES)}},
}


def form(layer: str) -> Element:
    fields = Element("fieldConfiguration")

    def widget(name: str, kind: str) -> Element:
        chosen = SubElement(SubElement(fields, "field", name=name), "editWidget", type=kind)
        return SubElement(SubElement(chosen, "config"), "Option", type="Map")

    for name in HIDDEN.get(layer, ()):
        widget(name, "Hidden")
    for name in CHECK_BOXES.get(layer, ()):
        widget(name, "CheckBox")
    for name, choices in CHOICES.get(layer, {}).items():
        listed = SubElement(widget(name, "ValueMap"), "Option", name="map", type="List")
        for value, label in choices.items():
            choice = SubElement(listed, "Option", type="Map")
            SubElement(choice, "Option", name=say(label), value=value, type="QString")
    return fields
