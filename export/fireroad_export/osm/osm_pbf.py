"""The OpenStreetMap export in its compact form."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import osmium

from fireroad_export.extract import Extract
from fireroad_export.osm import osm_xml


def write(extract: Extract, draft: Path, progress: Callable[[float], None]) -> None:
    """Osmium converts XML faster than it takes nodes from Python."""
    # Not on the drive: the XML is 20 times larger, and osmium ends the process if a write fails.
    with tempfile.TemporaryDirectory() as folder:
        xml, pbf = Path(folder, "map.osm"), Path(folder, "map.osm.pbf")
        osm_xml.write(extract, xml, lambda done: progress(0.8 * done))
        with osmium.io.Reader(xml) as reader:
            header = reader.header()
            header.set("generator", osm_xml.GENERATOR)
            with osmium.SimpleWriter(pbf, header=header) as writer:
                osmium.apply(reader, writer)
        shutil.copyfile(pbf, draft)


def estimate_bytes(extract: Extract) -> int:
    return 800 + 4 * extract.point_count + 8 * len(extract.roads)
