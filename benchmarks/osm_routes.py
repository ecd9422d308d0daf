"""Check routes on OpenStreetMap extracts against networkx and, if it is installed, Routino.

python benchmarks/osm_routes.py EXTRACT...
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import networkx
import numpy as np

from fireroad import RoadMap, map_imagery
from fireroad.routing.positions import Position

STARTS, TARGETS, ROUTINO_SAMPLE = 40, 25, 60
# Routino's car is kept off tracks, private roads and forbidden turns. A fire engine is not.
OPEN_ACCESS = """<?xml version="1.0"?><routino-tagging><node></node><way>
<if k="highway" v="living_street"><set k="highway" v="residential"/></if>
<if k="highway" v="road"><set k="highway" v="unclassified"/></if>{links}{classes}
<if k="oneway"><output/></if><if k="junction" v="roundabout"><output k="oneway" v="yes"/></if>
</way><relation></relation></routino-tagging>"""
THROUGH = ("motorway", "trunk", "primary", "secondary", "tertiary")
CLASSES = (*THROUGH, "unclassified", "residential", "service", "track")


def directed(road_map: RoadMap) -> networkx.MultiDiGraph:
    setting, graph = road_map.setting(), networkx.MultiDiGraph()
    for road in np.flatnonzero(setting.usable).tolist():
        a, b = setting.network.topology.ends[road].tolist()
        cost = setting.network.length_m[road] * setting.costs.cost_per_m[road]
        graph.add_edges_from(
            [(a, b)] + [(b, a)] * (not setting.network.roads[road].oneway), cost=cost
        )
    return graph.subgraph(max(networkx.strongly_connected_components(graph), key=len)).copy()


def against_networkx(road_map: RoadMap) -> list[tuple[Position, Position]]:
    graph, rng, pairs, worst = directed(road_map), np.random.default_rng(0), [], 0.0
    points, costs = road_map.network.topology.points, road_map.setting().costs
    for start in rng.choice(list(graph), STARTS).tolist():
        true = networkx.single_source_dijkstra_path_length(graph, start, weight="cost")
        for target in rng.choice(list(graph), TARGETS).tolist():
            pairs.append((Position.of(points[start]), Position.of(points[target])))
            ours = road_map.route(*pairs[-1]).drive.metres_on(costs.cost_per_m)
            worst = max(worst, abs(ours - true[target]))
    print(f"  {len(pairs):,} routes; the cost differs from networkx's by at most {worst:.3f} s")
    return pairs


def against_routino(
    road_map: RoadMap, extract: Path, pairs: list[tuple[Position, Position]]
) -> None:
    folder = road_map.path.parent
    links = (f'<if k="highway" v="{x}_link"><set k="highway" v="{x}"/></if>' for x in THROUGH)
    opened = '<output k="highway"/><output k="motorcar" v="yes"/><output k="paved" v="yes"/>'
    classes = (f'<if k="highway" v="{x}">{opened}</if>' for x in CLASSES)
    (folder / "rules.xml").write_text(
        OPEN_ACCESS.format(links="".join(links), classes="".join(classes))
    )
    split = [
        "planetsplitter",
        f"--dir={folder}",
        f"--tagging={folder}/rules.xml",
        "--prune-none",
        extract,
    ]
    subprocess.run(split, check=True, capture_output=True)
    equal = [f"--highway-{x}=100" for x in CLASSES] + [f"--speed-{x}=50" for x in CLASSES]
    equal += [f"--property-{x}=50" for x in ("paved", "multilane", "bridge", "tunnel")]
    ratios = []
    for start, target in pairs[:: len(pairs) // ROUTINO_SAMPLE][:ROUTINO_SAMPLE]:
        ends = [
            f"--{axis}{n}={x}"
            for n, at in enumerate((start, target), 1)
            for axis, x in at._asdict().items()
        ]
        words = ["routino-router", f"--dir={folder}", "--profile=motorcar", "--shortest", "--quiet"]
        words += ["--output-text-all", "--output-stdout", *equal, *ends]
        rows = subprocess.run(words, capture_output=True, text=True).stdout.splitlines()
        if points := [Position(*map(float, x.split()[:2])) for x in rows if x and x[0] != "#"]:
            their_m = sum(map(Position.distance_m, points, points[1:]))
            ratios.append(road_map.route(start, target, shortest=True).length_m / their_m)
            if abs(ratios[-1] - 1) > 0.02:
                print(f"    {start} to {target}: {ratios[-1]:.3f} times Routino's length")
    close = sum(abs(ratio - 1) <= 0.02 for ratio in ratios)
    print(f"  {close} of {len(ratios)} within 2% of Routino; median ratio {np.median(ratios):.4f}")


def main() -> None:
    for extract in map(Path, sys.argv[1:]):
        with tempfile.TemporaryDirectory() as folder:
            print(extract.name)
            road_map = map_imagery([], Path(folder, "map.gpkg"), roads=extract)
            pairs = against_networkx(road_map)
            if shutil.which("routino-router"):
                against_routino(road_map, extract, pairs)


if __name__ == "__main__":
    main()
