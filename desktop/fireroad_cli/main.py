"""The commands. Each imports the engine only when it runs, so that help is instant."""

import logging
import os
import re
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from fireroad.errors import FireroadError
from fireroad_cli import (
    export_command,
    import_command,
    map_commands,
    model_commands,
    reports,
    serve_command,
)
from fireroad_cli import marking_commands as marking
from fireroad_cli import planning_commands as planning
from fireroad_cli.progress import progress_bar

PLACE_OPTIONS = ("--from", "--to", "--via", "--at", "--point")

app = typer.Typer(
    help="Find dirt tracks in aerial images, and plan routes to a fire on them.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.command()
def demo(
    out: Annotated[Path, Option(metavar="DIR", help="Where to write.")] = Path("fireroad-demo"),
    no_window: Annotated[bool, Option("--no-window", help="Do not open the picture.")] = False,
) -> None:
    """Draw a forest, find its tracks, and plan a route to a fire."""
    with progress_bar("Mapping") as progress:
        from fireroad.demo.run import run_demo
        from fireroad_export.picture import save_picture

        road_map, planned = run_demo(out, progress)
        picture = out / "route.png"
        save_picture(road_map, picture, planned)
    print(reports.demo(road_map.path, road_map.info(), planned, picture))
    if not no_window and sys.stdout.isatty():
        typer.launch(str(picture))


app.command("map")(map_commands.map_command)
for command in (
    map_commands.info,
    *(planning.route, planning.escape, planning.reach, planning.rank, planning.dead_ends),
    *(marking.hazards, marking.places, marking.edit, marking.gaps, planning.vehicles),
    *(export_command.export, serve_command.serve, map_commands.doctor),
    *(model_commands.evaluate, model_commands.train),
):
    app.command()(command)
app.command("import")(import_command.import_corrections)
# A southern latitude begins with a minus, like an option.
app.command(context_settings={"ignore_unknown_options": True})(planning.position)


def main() -> None:
    # Blocks already use every core, and starting a BLAS thread for each only delays the import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for package in ("fireroad", "fireroad_training"):
        logging.getLogger(package).addHandler(_Messages())
        logging.getLogger(package).setLevel(logging.INFO)
        logging.getLogger(package).propagate = False
    try:
        app(_with_whole_positions(sys.argv[1:]), prog_name="fireroad")
    except FireroadError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        sys.exit(
            f"Error: {error.strerror or error}{where}. Check the name, the disk and its space."
        )


def _with_whole_positions(words: list[str]) -> list[str]:
    """A position pasted without quotes, such as `39.5, -7.9`, arrives as several words."""
    joined: list[str] = []
    for word in words:
        follows_place = len(joined) > 1 and joined[-2] in PLACE_OPTIONS
        continues = follows_place and re.match(r"-?\d|[NSEWO](\d|$)|[A-Z]{2}\d*$", word, re.I)
        if continues and not word.lower().endswith(".gpkg"):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time: a progress bar swaps the stream, to print above itself.
        print(record.getMessage(), file=sys.stderr)
