"""Results in plain words."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fireroad.network.dead_ends import DeadEnd
    from fireroad.routing.route import Route
    from fireroad_training.train import Trained

MOST_IMAGES_LISTED = 8
SOURCES = {
    "detected": "seen in imagery, not confirmed",
    "inferred": "not seen, inferred across gaps",
    "imported": "from imported maps",
    "edited": "drawn by a person",
}


def distance(metres: float) -> str:
    return f"{metres:.0f} m" if metres < 999.5 else f"{metres / 1000:,.1f} km"


def info(path: Path, figures: dict[str, Any]) -> str:
    roads = f"{distance(figures['length_m'])} of road" if figures["roads"] else "no roads"
    km2 = figures["mapped_km2"]
    ground = f"{km2:,.2f} km²" if km2 >= 0.1 else f"{km2 * 100:.2f} ha"
    lines = [f"{path}: {roads} on {ground} of mapped ground"]
    for source, metres in figures["length_by_source_m"].items():
        lines.append(f"  {distance(metres):>9}  {SOURCES.get(source, source)}")
    if figures["roads"]:
        lines += [
            f"Dead ends: {figures['dead_ends']} ({distance(figures['dead_end_m'])})",
            f"Islands, joined to nothing: {figures['islands']} ({distance(figures['island_m'])})",
            f"Roads that leave the imagery: {figures['map_edges']}",
        ]
    if figures["bounds"]:
        west, south, east, north = figures["bounds"]
        lines.append(f"Corners (LAT,LON): {south:.5f},{west:.5f} and {north:.5f},{east:.5f}")
    lines += [_image(image) for image in figures["imagery"][:MOST_IMAGES_LISTED]]
    if more := figures["imagery"][MOST_IMAGES_LISTED:]:
        missing = sum(not image["found"] for image in more)
        lines.append(f"and {len(more)} more images, {missing} of them missing")
    lines += [f"Saved route: {name}" for name in figures["routes"]]
    return "\n".join(lines)


def _image(image: dict[str, Any]) -> str:
    taken = f"taken {image['date']}" if image["date"] else "date unknown"
    gone = "" if image["found"] else ", file missing"
    return f"Image: {image['path']} ({image['pixel_m']:.2f} m pixels, {taken}{gone})"


def dead_ends(found: list[DeadEnd], figures: dict[str, Any]) -> str:
    if not figures["roads"]:
        return "This map has no roads."
    lines = ["Road behind  Entrance (LAT,LON)" if found else "No dead end was found."]
    for area in found:
        lines.append(
            f"{distance(area.length_m):>11}  {area.entrance[1]:.6f},{area.entrance[0]:.6f}"
        )
    if figures["islands"]:
        lines.append(f"Not listed: {distance(figures['island_m'])} of road with no mapped way out.")
    return "\n".join(lines)


def route(planned: Route) -> str:
    lon, lat = planned.geometry.coords[-1]
    minutes = max(1, round(planned.time_s / 60))
    kind = "PART OF THE WAY ONLY" if planned.cut_off else "Route"
    headline = f"{kind}: {distance(planned.length_m)}, about {minutes} min, to {lat:.6f},{lon:.6f}"
    return "\n".join([headline, *(f"  ! {warning}" for warning in planned.warnings)])


def demo(path: Path, figures: dict[str, Any], planned: Route, picture: Path) -> str:
    return "\n\n".join(
        [
            info(path, figures),
            route(planned),
            f"See the route in {picture}, or try:\n"
            f'  fireroad dead-ends "{path}"\n'
            f'  fireroad route "{path}" --from {planned.start} --to {planned.target}',
        ]
    )


def training(result: Trained) -> str:
    lines = [f"Wrote {result.int8_file} and {result.float_file} after {result.crops:,} crops."]
    for folder, (before, after) in result.held_out_f1.items():
        change = f"{after:.3f}" if before is None else f"{before:.3f} before, {after:.3f} after"
        lines.append(f"Centerline F1 on ground held out from {folder}: {change}")
    return "\n".join(lines)
