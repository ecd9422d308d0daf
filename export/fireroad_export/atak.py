"""An ATAK data package: the styled KMZ and the imagery as MBTiles, with a manifest."""

import re
import uuid
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from zipfile import ZipFile

from fireroad.routing.places import plain
from fireroad_export import kmz
from fireroad_export.extract import Extract
from fireroad_export.text import escaped
from fireroad_export.tiles import mbtiles

MANIFEST = """<?xml version="1.0" encoding="UTF-8"?>
<MissionPackageManifest version="2">
<Configuration>
<Parameter name="uid" value="{uid}"/>
<Parameter name="name" value="{name}"/>
</Configuration>
<Contents>{contents}</Contents>
</MissionPackageManifest>
"""


def write(extract: Extract, draft: Path, progress: Callable[[float], None]) -> None:
    # Names and the uid follow from the map's name, so that a newer package replaces an older one.
    uid = uuid.uuid5(uuid.NAMESPACE_URL, f"fireroad:{escaped(extract.title)}")
    stem = f"{re.sub('[^a-z0-9]+', '-', plain(extract.title))[:40]}-{uid.hex[:6]}".strip("-")
    parts = {f"files/{stem}{ending}": module for ending, module in _parts(extract).items()}
    contents = "".join(f'<Content ignore="false" zipEntry="{entry}"/>' for entry in parts)
    manifest = MANIFEST.format(uid=uid, name=escaped(extract.title), contents=contents)
    with ZipFile(draft, "w") as archive:  # both parts are compressed already
        archive.writestr("MANIFEST/manifest.xml", manifest)
        for number, (entry, module) in enumerate(parts.items()):
            part = draft.with_name(f"{draft.name}{Path(entry).suffix}")
            module.write(extract, part, lambda done, i=number: progress((i + done) / len(parts)))
            archive.write(part, entry)


def estimate_bytes(extract: Extract) -> int:
    return 700 + sum(module.estimate_bytes(extract) for module in _parts(extract).values())


def _parts(extract: Extract) -> dict[str, ModuleType]:
    return {".kmz": kmz, ".mbtiles": mbtiles} if extract.backdrop.sources else {".kmz": kmz}
