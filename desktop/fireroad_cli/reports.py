"""Results in plain words."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from fireroad.words import distance
from fireroad_cli.planning_reports import route

if TYPE_CHECKING:
    from fireroad.doctor import Finding
    from fireroad.routing.route import Route
    from fireroad_training.train import Trained

MOST_IMAGES_LISTED = 8
MEASURES = ("completeness", "correctness", "quality", "f1")
SOURCES = {
    "detected": "seen in imagery, not confirmed",
    "inferred": "not seen, inferred across gaps",
    "imported": "from known roads",
    "edited": "drawn or confirmed by a person",
}


def info(path: Path, figures: dict[str, Any]) -> str:
    roads = f"{distance(figures['length_m'])} of road" if figures["roads"] else "no roads"
    km2 = figures["mapped_km2"]
    ground = f"{km2:,.2f} km²" if km2 >= 0.1 else f"{km2 * 100:.2f} ha"
    lines = [f"{path}: {roads}" + (f", and {ground} of mapped imagery" if km2 else "")]
    for source, metres in figures["length_by_source_m"].items():
        lines.append(f"  {distance(metres):>9}  {SOURCES.get(source, source)}")
    if figures["roads"]:
        lines += [
            f"Dead ends: {figures['dead_ends']} ({distance(figures['dead_end_m'])})",
            f"Islands, joined to nothing: {figures['islands']} ({distance(figures['island_m'])})",
            f"Suspected gaps, left open: {figures['suspected_gaps']}",
            f"Roads that leave the map: {figures['map_edges']}",
        ]
    if figures["bounds"]:
        west, south, east, north = figures["bounds"]
        lines.append(f"Corners (LAT,LON): {south:.5f},{west:.5f} and {north:.5f},{east:.5f}")
    lines += [_image(image) for image in figures["imagery"][:MOST_IMAGES_LISTED]]
    if more := figures["imagery"][MOST_IMAGES_LISTED:]:
        missing = sum(not image["found"] for image in more)
        lines.append(f"and {len(more)} more images, {missing} of them missing")
    lines += [_unmapped(image) for image in figures["unmapped"]]
    lines += [f"Known roads: {name}" for name in figures["road_files"]]
    counts = {
        "Road with a grade": figures["graded_m"] and distance(figures["graded_m"]),
        "Closed road": figures["closed_m"] and distance(figures["closed_m"]),
        "Hazards": figures["hazards"],
        "Places": ", ".join(f"{count} {kind}" for kind, count in figures["places"].items()),
    }
    lines += [f"{title}: {count}" for title, count in counts.items() if count]
    lines += [f"Saved route: {name}" for name in figures["routes"]]
    return "\n".join(lines)


def _image(image: dict[str, Any]) -> str:
    taken = f"taken {image['date']}" if image["date"] else "date unknown"
    gone = "" if image["found"] else ", file missing"
    return (
        f"Image: {image['path']} ({image['pixel_m']:.2f} m pixels, {taken}{gone}), "
        f"mapped by the model {image['model']} on the {image['device']}"
    )


def _unmapped(image: dict[str, Any]) -> str:
    area = f"{image['km2']:,.2f} km²" if image["km2"] else "area unknown"
    return f"NOT MAPPED: {image['path']} ({area})"


def doctor(findings: list[Finding]) -> str:
    lines = [f"{'ok' if ok else 'PROBLEM':8}{text}" for ok, text in findings]
    ready = all(finding.ok for finding in findings)
    return "\n".join([*lines, "Ready." if ready else "Not ready. Mend each PROBLEM above."])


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


def evaluation(figures: dict[str, Any], buffer_m: float) -> str:
    def row(title: str, pattern: str) -> str:
        return f"{title:20}" + "".join(f"{figures[pattern.format(x)]:14.3f}" for x in MEASURES)

    widths = [name[3:-1] for name in figures if name.startswith("f1_")]
    lines = [
        "{mapped_km:,.1f} km mapped, {false_km:,.1f} km false; reference {reference_km:,.1f} km",
        " " * 20 + "".join(f"{name:>14}" for name in MEASURES),
        *(row(f"Lines within {width} m", f"{{}}_{width}m") for width in widths),
        row("Pixels", "pixel_{}"),
        "Pixel IoU {pixel_iou:.3f}, mean IoU {pixel_mean_iou:.3f}, accuracy {pixel_accuracy:.3f}",
        "APLS, how alike the routes are (1 is best): {apls:.3f}",
        "False shortcuts, short trips that cannot be driven (0 is best): {false_shortcuts:.3f}",
        "Inferred links: {links}; between true roads: {links_on_roads}; right: {links_right}",
    ]
    lines = [line.format(**figures) for line in lines]
    if len(figures["scenes"]) > 1:
        lines += [
            f"{name}: F1 {scene[f'f1_{buffer_m:g}m']:.3f} within {buffer_m:g} m, "
            f"APLS {scene['apls']:.3f}"
            for name, scene in figures["scenes"].items()
        ]
    lines += [f"Mapped by the model {run}" for run in figures["mapped_by"]]
    return "\n".join(lines + [f"Picture: {path}" for path in figures["pictures"]])


def training(result: Trained) -> str:
    lines = [
        f"Wrote {result.int8_file} and {result.float_file} "
        f"after {result.crops:,} crops on the {result.device.upper()}."
    ]
    for folder, (before, after, held_m) in result.held_out_f1.items():
        change = f"{after:.3f}" if before is None else f"{before:.3f} before, {after:.3f} after"
        lines.append(f"Centerline F1 on {distance(held_m)} held out from {folder}: {change}")
        if held_m < 1000:
            lines.append("  ! That is too little road to judge by.")
        elif before is not None and after <= before:
            lines.append("  ! No better there. Keep the starting model, or train on more roads.")
    return "\n".join(lines)
