"""The commands that make and measure models."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from fireroad.errors import FireroadError, TrainingError
from fireroad_cli import reports
from fireroad_cli.options import (
    AsJson,
    Bands,
    Centerlines,
    Crs,
    Device,
    ModelName,
    Picture,
    TilePixel,
)
from fireroad_cli.progress import progress_bar

if TYPE_CHECKING:
    from fireroad.evaluation.compare import Comparison
    from fireroad.roadmap import RoadMap

Roads = Annotated[
    Path | None,
    Option(metavar="FILE", help="The true roads: OpenStreetMap, a shapefile, a corrected map..."),
]


def evaluate(
    subjects: Annotated[
        list[Path], Argument(metavar="MAP|IMAGE|FOLDER...", help="A map, or imagery to map first.")
    ],
    roads: Roads = None,
    buffer_m: Annotated[
        list[float] | None,
        Option(metavar="METRES", help="How far off a road may be: 4 unless set. Repeat for more."),
    ] = None,
    picture: Picture = None,
    model: ModelName = None,
    device: Device = "auto",
    centerlines: Centerlines = "evidence",
    crs: Crs = None,
    bands: Bands = None,
    tile_pixel_m: TilePixel = None,
    as_json: AsJson = False,
) -> None:
    """Score a map, or a model, against the true roads."""

    def draw(name: str, road_map: "RoadMap", result: "Comparison") -> None:
        if picture:
            from fireroad_export.picture import save_comparison

            path = picture.with_stem(f"{picture.stem}-{name}") if name else picture
            save_comparison(road_map, path, result.verdicts)
            pictures.append(path)

    pictures: list[Path] = []
    with progress_bar("Scoring") as progress:
        from fireroad.evaluation import evaluate as scoring
        from fireroad.roads import ROAD_FILE_ENDINGS

        buffers_m = buffer_m or scoring.DEFAULT_BUFFERS_M
        if subjects[0].suffix.lower() in ROAD_FILE_ENDINGS:
            raise FireroadError(
                "The map or imagery comes first: fireroad evaluate MAP --roads FILE."
            )
        if subjects[0].suffix.lower() == ".gpkg":
            from fireroad.roadmap import open_map

            references = subjects[1:] + ([roads] if roads else [])
            if len(references) != 1 or model or centerlines != "evidence":
                raise FireroadError(
                    "A map is scored as it stands, against one road file: "
                    "fireroad evaluate MAP --roads FILE. To try a model, name the imagery instead."
                )
            road_map = open_map(subjects[0])
            result = scoring.evaluate_map(road_map, references[0], buffers_m)
            draw("", road_map, result)
            scores = scoring.Evaluation({subjects[0].stem: result.figures})
        else:
            from fireroad.evaluation.scenes import Reading
            from fireroad.surveying import Mapper

            reading = Reading(roads, crs, bands, tile_pixel_m)
            mapper = Mapper(model, device, centerlines)
            scores = scoring.evaluate_imagery(subjects, reading, mapper, buffers_m, progress, draw)
    figures = scores.to_dict() | {"pictures": list(map(str, pictures))}
    print(json.dumps(figures) if as_json else reports.evaluation(figures, buffers_m[0]))


def train(
    imagery: Annotated[list[Path], Argument(metavar="IMAGE|FOLDER...", help="The imagery.")],
    out: Annotated[Path, Option("--out", "-o", metavar="MODEL.onnx", help="The model to write.")],
    roads: Roads = None,
    minutes: Annotated[
        float | None, Option(help="How long to train: 30, or a paper's epochs, unless set.")
    ] = None,
    start_from: Annotated[
        str | None, Option(metavar="NAME|FILE", help="A model, `imagenet` or `nothing`.")
    ] = None,
    extra_band: Annotated[
        str | None, Option(metavar="infrared|ndvi", parser=str.lower, help="Use it beside colour.")
    ] = None,
    hold_out: Annotated[float, Option(help="The share of the roads kept for scoring.")] = 0.15,
    device: Device = "auto",
    crs: Crs = None,
    bands: Bands = None,
    tile_pixel_m: TilePixel = None,
    network: Annotated[
        str,
        Option(
            metavar="NAME",
            parser=str.lower,
            help="fireroad, or a paper's: deeplabv3plus, unet, fpn, unet16 or unet32.",
        ),
    ] = "fireroad",
    share: Annotated[
        list[float] | None, Option(help="Each folder's share of the crops, once for each folder.")
    ] = None,
    pixel_m: Annotated[float | None, Option(help="The model's ground resolution.")] = None,
    coarsest_m: Annotated[float | None, Option(help="The coarsest pixels that it accepts.")] = None,
    threshold: Annotated[float | None, Option(help="Probability that counts as seen.")] = None,
    crop_px: Annotated[int | None, Option(help="The side of a training crop.")] = None,
    rate: Annotated[float | None, Option(help="The learning rate at its peak.")] = None,
    as_json: AsJson = False,
) -> None:
    """Train a model for your region. Run it again to resume after a stop."""
    with progress_bar("Training") as progress:
        from fireroad.evaluation.scenes import Reading

        try:
            from fireroad_training.recipe import Recipe
            from fireroad_training.train import train_model
        except ModuleNotFoundError as error:
            raise TrainingError(
                f"Training needs {error.name}, which the offline bundle lacks. "
                'In a copy of the source, run: pip install ".[train]"'
            ) from error
        recipe = Recipe(
            imagery,
            Reading(roads, crs, bands, tile_pixel_m),
            minutes=minutes,
            network=network,
            start_from=start_from,
            extra_band=extra_band,
            shares=share,
            hold_out=hold_out,
            pixel_m=pixel_m,
            coarsest_pixel_m=coarsest_m,
            threshold=threshold,
            crop_px=crop_px,
            rate=rate,
            device=device,
        )
        result = train_model(recipe, out, progress)
    print(json.dumps(result.to_dict()) if as_json else reports.training(result))
