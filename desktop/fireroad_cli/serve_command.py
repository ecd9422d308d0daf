"""The command that shows a map to tablets."""

import signal
import sys
from contextlib import suppress
from typing import Annotated

from typer import Option

from fireroad_cli.options import MapFile


def serve(
    map_file: MapFile,
    share: Annotated[
        bool, Option("--share", help="Let tablets on this computer's networks connect.")
    ] = False,
    port: Annotated[
        int, Option(metavar="NUMBER", min=0, max=65535, help="Any free one unless set.")
    ] = 0,
    credit: Annotated[str, Option(metavar="TEXT", help="A credit for the downloads.")] = "",
) -> None:
    """Show the map in a browser, or share it with tablets."""
    import segno

    from fireroad_export.server import Server

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that downloads are cleared away
    with (
        suppress(KeyboardInterrupt),
        Server(map_file, share=share, port=port, credit=credit) as server,
    ):
        urls = server.urls
        segno.make_qr(urls[0]).terminal(sys.stderr, compact=_can_print("▀▄█"))
        print(*urls, sep="\n", flush=True)
        if not share:
            advice = "Only this computer can open it. For tablets, add --share."
        elif urls == [server.local_url]:
            advice = "This computer is on no network. Turn on its Wi-Fi hotspot, and start again."
        else:
            advice = "Join the tablet to this computer's Wi-Fi, and scan the code."
        print(f"{advice} Ctrl+C stops.", file=sys.stderr)
        server.wait()


def _can_print(text: str) -> bool:
    return b"?" not in text.encode(sys.stderr.encoding, "replace")
