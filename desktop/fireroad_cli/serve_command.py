"""The command that shows a map to tablets."""

from fireroad_cli.options import (
    MapFile,
)


def serve(map_file: MapFile) -> None:
    """Show the map in a browser, or share it with tablets."""
    from fireroad_export.server import Server

    with Server(map_file) as server:
        print(server.url)
        server.wait()
