"""The commands. Each imports the engine only when it runs, so that help is instant."""

import logging
import os
import re
import sys
from typing import Annotated

import typer

from fireroad.errors import FireroadError, explained
from fireroad_cli import (
    export_command,
    import_command,
    map_commands,
    model_commands,
    serve_command,
    window_command,
)
from fireroad_cli import marking_commands as marking
from fireroad_cli import planning_commands as planning

PLACE_OPTIONS = ("--from", "--to", "--via", "--at", "--point")

app = typer.Typer(
    help="Find dirt tracks in aerial images, and plan routes to a fire on them.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"Fireroad {version('fireroad')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


app.command("map")(map_commands.map_command)
for command in (
    *(window_command.window, window_command.demo, map_commands.info),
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
        app(_with_whole_positions(_with_command(sys.argv[1:])), prog_name="fireroad")
    except (FireroadError, OSError) as error:
        sys.exit(f"Error: {explained(error)}")


def _with_command(words: list[str]) -> list[str]:
    """No command has a dot or a slash in its name, and a file has."""
    return words if words and not re.match(r"[^-].*[./\\]|[./]", words[0]) else ["window", *words]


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
