"""Starting and stopping the server, and the addresses that lead to it."""

import io
import secrets
import socket
import threading
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import segno
import waitress
from waitress import wasyncore

from fireroad.errors import FireroadError
from fireroad.words import say
from fireroad_export.server.addresses import network_addresses
from fireroad_export.server.app import make_app
from fireroad_export.server.downloads import Downloads
from fireroad_export.server.live_map import LiveMap

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
MOST_CONNECTIONS = 250  # a browser opens up to six
LIMITS: dict[str, Any] = {
    "connection_limit": MOST_CONNECTIONS,
    "threads": MOST_CONNECTIONS,  # so that a route never queues behind tiles or downloads
    "channel_timeout": 20,
    "cleanup_interval": 5,
    "max_request_header_size": 8192,
    "max_request_body_size": 1024,
}


class Server:
    """Serves one map, read-only, from threads of its own. Port 0 is any that is free."""

    def __init__(
        self, map_path: Path, *, share: bool = False, port: int = 0, credit: str = ""
    ) -> None:
        self.map_path, self.share, self.port = Path(map_path), share, port
        self.credit = credit  # for the downloads
        self._token = secrets.token_urlsafe(16)
        self._running, self._stopped = ExitStack(), threading.Event()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def urls(self) -> list[str]:
        """Likeliest first, as of now. Loopback alone, unless sharing on some network."""
        hosts = (self.share and network_addresses()) or [LOOPBACK]
        return [self._url_at(host) for host in hosts]

    @property
    def url(self) -> str:
        return self.urls[0]

    @property
    def local_url(self) -> str:
        """For a browser on this computer."""
        return self._url_at(LOOPBACK)

    def qr_png(self, url: str) -> bytes:
        picture = io.BytesIO()
        segno.make_qr(url, error="m").save(picture, kind="png", scale=10)
        return picture.getvalue()

    def start(self) -> None:
        """Read the map and begin to answer."""
        with ExitStack() as stack:
            listener = stack.enter_context(self._listener())
            self.port = listener.getsockname()[1]
            live = stack.enter_context(LiveMap(self.map_path))
            downloads = stack.enter_context(Downloads(self.map_path, self.credit))
            app = make_app(live, downloads, self._token)
            channels: dict[int, Any] = {}
            server = waitress.create_server(app, channels, sockets=[listener], **LIMITS)
            thread = threading.Thread(target=server.run, name="fireroad-server", daemon=True)
            self._stopped.clear()
            thread.start()
            stack.callback(server.task_dispatcher.shutdown, timeout=1)
            stack.callback(thread.join)
            stack.callback(server.trigger.pull_trigger, lambda: wasyncore.close_all(channels))
            self._running = stack.pop_all()

    def stop(self) -> None:
        """Close the port and every tablet's connection."""
        self._running.close()
        self._stopped.set()

    def wait(self) -> None:
        """Until `stop`."""
        while not self._stopped.wait(0.5):  # on Windows, Ctrl+C does not end an endless wait
            pass

    def _url_at(self, host: str) -> str:
        return f"http://{host}:{self.port}/{self._token}/"

    def _listener(self) -> socket.socket:
        try:
            return socket.create_server((EVERY_ADDRESS if self.share else LOOPBACK, self.port))
        except (OSError, OverflowError) as error:
            raise FireroadError(
                say("Port {port} is in use or not allowed. Choose another.", port=self.port)
            ) from error
