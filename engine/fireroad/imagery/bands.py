"""Which of an image's bands are red, green, blue and infrared, and what value is white."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from rasterio.enums import ColorInterp, MaskFlags
from rasterio.io import DatasetReader
from rasterio.windows import Window

from fireroad.errors import ImageryError
from fireroad.geo import Array
from fireroad.words import noted, say

COLOURS = ("red", "green", "blue")
SENTINEL_NAMES = {"b4": "red", "b04": "red", "b3": "green", "b03": "green"} | {
    "b2": "blue",
    "b02": "blue",
}
SATELLITE_PIXEL_M = 2.5  # satellite products list blue first; orthophotos list red first
BANDS_REMEDY = noted("Give one letter for each band with --bands, such as rgb or bgrn.")
INFRARED_NAMES = {"nir", "infrared", "near infrared", "b8", "b08"}
FULL_RANGES = (1, 255, 4095, 65535)
SAMPLE_GRID, SAMPLE_PX = 8, 64


@dataclass(frozen=True)
class Bands:
    rgb: tuple[int, ...]  # band numbers, from 1
    infrared: int | None
    masked: bool  # whether GDAL's mask tells where there is imagery
    brightest: float | None  # None for 8-bit imagery, which is used as it is
    assumed_order: str | None  # set when the file did not state its band order


def read_bands(dataset: DatasetReader, path: Path, pixel_m: float, order: str | None) -> Bands:
    if ColorInterp.palette in dataset.colorinterp or "complex" in dataset.dtypes[0]:
        raise ImageryError(
            say(
                "{path} holds a colour table or measurements, not a photograph. Use an RGB image.",
                path=path,
            )
        )
    rgb = _from_letters(order, dataset, path) if order else _from_tags(dataset)
    assumed = None
    if rgb is None:
        if dataset.count < 3:
            raise ImageryError(
                say(
                    "{path} has no red, green and blue bands. Use a colour image, or --bands gray "
                    "if this is a black-and-white photograph. Stack bands from separate files "
                    "first, with gdalbuildvrt -separate.",
                    path=path,
                )
            )
        if dataset.count > 4:
            raise ImageryError(
                say(
                    "{path} does not name its {count} bands. {remedy}",
                    path=path,
                    count=dataset.count,
                    remedy=say(BANDS_REMEDY),
                )
            )
        blue_first = dataset.count == 4 and pixel_m >= SATELLITE_PIXEL_M
        rgb, assumed = ((3, 2, 1), "bgr") if blue_first else ((1, 2, 3), "rgb")
    flags = dataset.mask_flag_enums[rgb[0] - 1]
    masked, spare = MaskFlags.all_valid not in flags, set(dataset.indexes) - set(rgb)
    if MaskFlags.alpha in flags:
        masked = _is_transparency(_sample(dataset, [dataset.count]))
        spare -= {dataset.count} if masked else set()
    brightest = None if dataset.dtypes[0] == "uint8" else _brightest(dataset, rgb)
    return Bands(rgb, _infrared(dataset, order, spare), masked, brightest, assumed)


def white_level(brightest: float) -> float:
    """The value that stands for white in 16-bit or float imagery.

    Data that fills most of a range (0 to 1, 8, 12 or 16 bits) keeps that range's look. Other
    data, such as reflectance, is stretched until its brightest ground is light grey.
    """
    for full in FULL_RANGES:
        if 0.55 * full <= brightest <= full:
            return full
    return brightest / 0.9


def _letters(order: str) -> str:
    return re.sub(r"[\s,]", "", order.lower()).replace("nir", "n")


def _infrared(dataset: DatasetReader, order: str | None, spare: set[int]) -> int | None:
    """The band that is called infrared, or else a fourth one that is not transparency."""
    if order:
        return _letters(order).find("n") + 1 or None
    for number in spare:
        if (dataset.descriptions[number - 1] or "").strip().lower() in INFRARED_NAMES:
            return number
    return min(spare) if len(spare) == 1 and max(spare) <= 4 else None


def _from_letters(order: str, dataset: DatasetReader, path: Path) -> tuple[int, ...]:
    if order.lower() in ("gray", "grey"):
        return (1, 1, 1)
    letters = _letters(order)
    colours = "rgg" if letters == "nrg" else "rgb"  # false colour has no blue; green is closest
    if any(letters.count(colour) != 1 for colour in colours) or len(letters) > dataset.count:
        raise ImageryError(
            say(
                "--bands {order} does not fit {path}, which has {count} band(s). It needs r, g "
                "and b once each. {remedy}",
                order=order,
                path=path,
                count=dataset.count,
                remedy=say(BANDS_REMEDY),
            )
        )
    return tuple(letters.index(colour) + 1 for colour in colours)


def _from_tags(dataset: DatasetReader) -> tuple[int, ...] | None:
    # Descriptions come first: GDAL tags any three 8-bit bands as red, green and blue.
    described = [(text or "").strip().lower() for text in dataset.descriptions]
    sentinel = [SENTINEL_NAMES.get(name, name) for name in described]
    tagged = [colour.name for colour in dataset.colorinterp]
    is_sentinel = bool({"b8", "b08", "b04"} & set(described))
    for names in (sentinel if is_sentinel else described, tagged):
        if set(COLOURS) <= set(names):
            return tuple(names.index(colour) + 1 for colour in COLOURS)
    return None


def _is_transparency(band: Array) -> bool:
    """Real alpha is clear or opaque. Infrared that is tagged as alpha is mostly in between."""
    shown = band[band > 0]
    return shown.size == 0 or bool(np.median(shown) >= 0.97 * shown.max())


def _brightest(dataset: DatasetReader, rgb: tuple[int, ...]) -> float:
    def lit(pixels: Array) -> Array:
        level = pixels.astype(np.float32).max(axis=0)
        level = level[np.isfinite(level) & (level > 0) & (level != dataset.nodata)]
        return level[level < level.max(initial=0)]  # the very brightest may be a white collar

    level = lit(_sample(dataset, list(rgb)))
    if level.size < SAMPLE_PX**2:  # the patches missed a narrow strip of imagery
        side = SAMPLE_GRID * SAMPLE_PX
        level = lit(dataset.read(rgb, out_shape=(3, side, side)))
    return float(np.percentile(level, 99.9)) if level.size else 0.0


def _sample(dataset: DatasetReader, bands: list[int]) -> Array:
    """Pixels from patches all over the image, without decoding the whole of it."""
    width, height = min(SAMPLE_PX, dataset.width), min(SAMPLE_PX, dataset.height)
    patches = [
        dataset.read(bands, window=Window(column, row, width, height)).reshape(len(bands), -1)
        for row in np.linspace(0, dataset.height - height, SAMPLE_GRID).astype(int)
        for column in np.linspace(0, dataset.width - width, SAMPLE_GRID).astype(int)
    ]
    return np.concatenate(patches, axis=1)
