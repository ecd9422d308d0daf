"""Positions, places and hazards, as people type and save them."""

import zipfile

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from fireroad.errors import FireroadError, PlaceError, VectorFileError
from fireroad.geo import GEOD, area_km2
from fireroad.routing.positions import FORMATS, Position, parse_position
from fireroad.store.hazard_files import read_hazards
from fireroad.store.place_files import read_places
from support import REAL_DATA, needs_real_data

HOTSPOTS = (
    "latitude,longitude,scan,track,acq_date,acq_time\n39.5561,-7.9953,0.5,0.4,2026-08-29,0030\n"
)


@given(st.floats(-79, 83), st.floats(-179.9, 179.9), st.sampled_from(FORMATS))
def test_every_format_is_read_back_within_its_precision(lat, lon, spelling):
    back = parse_position(Position(lat, lon).written(spelling))
    assert GEOD.inv(lon, lat, back.lon, back.lat)[2] < 2.5


@pytest.mark.parametrize(
    "text",
    [
        "29S 586300 4378900",
        "29s 586300mE 4378900mN",
        "29S ND 8630 7890",
        "29snd86307890",
        "29N 586300 4378900",
        "EPSG:32629 586300, 4378900",
    ],
)
def test_grid_positions(text):
    assert parse_position(text) == pytest.approx((39.5554, -7.9955), abs=4e-4)


@pytest.mark.parametrize(
    "text",
    ["29T 586300 1378900", "29S ND 863 7890", "29S ZZ 8630 7890", "EPSG:1 5 5", "EPSG:4326 39 7"],
)
def test_a_grid_position_that_cannot_be_is_refused(text):
    with pytest.raises(PlaceError):
        parse_position(text)


@given(st.text("0123456789.,;:-+ °'NSEWnd29epsg", max_size=30))
def test_any_text_is_a_position_on_earth_or_a_clear_error(text):
    try:
        lat, lon = parse_position(text)
    except FireroadError as error:
        assert str(error).endswith(".")
    else:
        assert abs(lat) <= 90 and abs(lon) <= 180


SAVED = {
    "plain": HOTSPOTS.encode(),
    "European": HOTSPOTS.replace(",", ";")
    .replace(".", ",")
    .replace("2026-08-29;00", "29/08/2026;")
    .encode(),
    "American": HOTSPOTS.replace("2026-08-29,0030", "8/29/26,12:30 AM").encode("utf-8-sig"),
    "Unicode text": HOTSPOTS.upper().replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "with a title": f"Incêndio, Mação\n\n{HOTSPOTS},,,,,\n".encode("cp1252"),
}


@pytest.mark.parametrize("kind", SAVED)
def test_a_hotspot_covers_its_footprint_however_the_table_is_saved(kind, tmp_path):
    (tmp_path / "a.csv").write_bytes(SAVED[kind])
    (hotspot,) = read_hazards(tmp_path / "a.csv")
    west, south, east, _ = hotspot.shape.bounds
    assert hotspot.shape.centroid.coords[0] == pytest.approx((-7.9953, 39.5561))
    assert (GEOD.inv(west, south, east, south)[2], area_km2(hotspot.shape)) == pytest.approx(
        (500, 0.2), rel=0.001
    )
    assert hotspot.observed_at == "2026-08-29T00:30Z"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("2026-08-29", "03/08/2026", "line 2.*either way"),
        ("39.5561", "395561", "line 2.*not on Earth"),
        ("39.5561", "39,5561", "more values"),
        ("0.5", "500", "scan is '500'"),
        ("latitude", "north", "no column titles"),
    ],
)
def test_a_table_that_could_be_misread_is_refused(old, new, cause, tmp_path):
    (tmp_path / "a.csv").write_text(HOTSPOTS.replace(old, new))
    with pytest.raises(VectorFileError, match=cause):
        read_hazards(tmp_path / "a.csv")


def test_a_perimeter_drawn_as_a_line_in_a_kmz_is_filled_and_dated(tmp_path):
    ring = "<coordinates>-8,39 -7.9,39 -7.9,39.1 -8,39.1 -8,39.001</coordinates>"
    when = "<TimeStamp><when>2026-08-29T15:00:00+01:00</when></TimeStamp>"
    mark = f"<Placemark><name>Mação</name>{when}<LineString>{ring}</LineString></Placemark>"
    with zipfile.ZipFile(tmp_path / "A.KMZ", "w") as archive:
        archive.writestr(
            "doc.kml",
            f'<kml xmlns="http://www.opengis.net/kml/2.2"><Document>{mark}</Document></kml>',
        )
    (hazard,) = read_hazards(tmp_path / "A.KMZ")
    assert str(hazard) == "Mação (perimeter, observed 2026-08-29T14:00Z)"
    assert hazard.shape.contains(shapely.Point(-7.95, 39.05))


def test_places_from_a_table_and_from_waypoints(tmp_path):
    (tmp_path / "a.csv").write_text(
        "Nome;Tipo;Position\nÁgua Fria;Water;N39 30 00 W7 45 00\n", "cp1252"
    )
    waypoint = '<wpt lat="39.5" lon="-7.75"><name>Água Fria</name><sym>Water Source</sym></wpt>'
    (tmp_path / "a.gpx").write_text(f'<gpx version="1.1">{waypoint}</gpx>', "utf-8")
    (place,) = read_places(tmp_path / "a.csv")
    assert (place.name, place.kind, place.position) == ("Água Fria", "water", (39.5, -7.75))
    assert read_places(tmp_path / "a.gpx") == [place]


@needs_real_data
def test_the_real_fire_files_load_and_agree():
    hotspots, *perimeters = map(read_hazards, sorted((REAL_DATA / "fire").iterdir()))
    assert hotspots[0].observed_at == "2022-08-29T00:30Z"
    areas = [sum(area_km2(hazard.shape) for hazard in some) for some in perimeters]
    assert areas == pytest.approx([areas[0]] * 3, rel=0.01)
    assert perimeters[0][0].observed_at.startswith("2025-12-18")
