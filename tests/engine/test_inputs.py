import json

import pytest
import shapely
from shapely.geometry import mapping

from fireroad.inputs import role_of
from support import REAL_DATA, needs_real_data, on_earth

LINE = shapely.LineString([(0, 0), (99, 0), (99, 99)])
AREA = shapely.box(0, 0, 99, 99)


@pytest.mark.parametrize(
    ("shapes", "role"),
    [
        ([LINE], "lines"),
        ([LINE] * 40, "roads"),
        ([LINE, AREA.boundary], "lines"),
        ([AREA], "hazards"),
        ([AREA.boundary], "hazards"),
        ([LINE, AREA], "hazards"),
        ([LINE.centroid], "places"),
    ],
)
def test_a_perimeter_is_never_taken_for_a_road(tmp_path, shapes, role):
    features = [
        {"type": "Feature", "properties": {}, "geometry": mapping(on_earth(x))} for x in shapes
    ]
    (path := tmp_path / "A.GEOJSON").write_text(
        json.dumps({"type": "FeatureCollection", "features": features})
    )
    assert role_of(path) == role


@needs_real_data
@pytest.mark.parametrize(
    ("pattern", "role"),
    [
        ("fire/*", "hazards"),
        ("osm/*", "roads"),
        ("dem/*", "elevation"),
        ("dem", "elevation"),
        ("gps/*.gpx", "track"),
        ("aerial/train/ftan_west", "imagery"),
    ],
)
def test_real_files_are_known_for_what_they_are(pattern, role):
    assert {role_of(path) for path in REAL_DATA.glob(pattern)} == {role}
