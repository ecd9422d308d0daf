"""The OpenStreetMap export in its compact form."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import osmium

from fireroad_export import osm
from fireroad_export.extract import Extract


def write(extract: Extract, draft: Path, progress: Callable[[float], None]) -> None:
    """Osmium converts XML faster than it takes nodes from Python."""
    with tempfile.TemporaryDirectory() as folder:  # the XML is 15 times larger
        xml = Path(folder, "map.osm")
        osm.write(extract, xml, lambda done: progress(0.8 * done))
        with osmium.io.Reader(xml) as reader:
            header = reader.header()
            header.set("generator", osm.GENERATOR)
            with osmium.SimpleWriter(osmium.io.File(str(draft), "pbf"), header=header) as writer:
                osmium.apply(reader, writer)


def estimate_bytes(extract: Extract) -> int:
    return 800 + 4 * extract.point_count + 8 * len(extract.roads)
