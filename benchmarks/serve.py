"""Time routes from `fireroad serve` with 20 clients on loopback, on small and large maps.

python benchmarks/serve.py [ROADS]...
"""

import gzip
import json
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import numpy as np
from answers import write_lattice

from fireroad import open_map
from fireroad.routing.positions import Position

CLIENTS, ROUTES_EACH = 20, 10
PAUSES_S = (5.0, 2.0, 0.0)  # the mean between a client's routes; 0 keeps 20 waiting at all times


def ask(connection: HTTPConnection, path: str, **parameters: object) -> float:
    """Seconds until the whole answer is in."""
    started = time.perf_counter()
    connection.request("GET", f"{path}?{urlencode(parameters)}", None, {"Accept-Encoding": "gzip"})
    response = connection.getresponse()
    body, seconds = response.read(), time.perf_counter() - started
    if response.status != 200:
        raise RuntimeError(json.loads(gzip.decompress(body) if body[0] == 0x1F else body))
    return seconds


def crowd(url: str, spots: list[Position], pause_s: float) -> list[float]:
    """Each client routes between random points of the whole map, and polls as the page does."""
    address = urlsplit(url)

    def client(seed: int) -> list[float]:
        rng, seconds = np.random.default_rng(seed), []
        with closing(HTTPConnection(address.netloc)) as connection:
            for _ in range(ROUTES_EACH):
                for _ in range(int(np.ceil(pause_s / 2))):
                    time.sleep(rng.uniform(0, 2 * pause_s / np.ceil(pause_s / 2)))
                    ask(connection, f"{address.path}api/version")
                start, target = (spots[i] for i in rng.choice(len(spots), 2))
                trip = {"from": start, "to": target}
                seconds.append(ask(connection, f"{address.path}api/route", **trip))
        return seconds

    with ThreadPoolExecutor(CLIENTS) as clients:
        return [x for seconds in clients.map(client, range(CLIENTS)) for x in seconds]


def time_map(path: Path) -> None:
    network = open_map(path).network
    largest = network.pieces == np.bincount(network.pieces).argmax()
    spots = list(map(Position.of, network.topology.points[network.topology.ends[largest, 0]]))
    print(f"{len(network.roads):,} roads")
    words = [sys.executable, "-m", "fireroad_cli", "serve", str(path)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            url = server.stdout.readline().decode().strip()
            with closing(HTTPConnection(urlsplit(url).netloc)) as connection:
                trip = {"from": spots[0], "to": spots[-1]}
                first_s = ask(connection, f"{urlsplit(url).path}api/route", **trip)
            print(f"  first route {first_s * 1000:.0f} ms")
            for pause_s in PAUSES_S:
                median, slow = np.percentile(crowd(url, spots, pause_s), [50, 95]) * 1000
                print(f"  pauses of {pause_s:g} s: median {median:.0f} ms, 95th {slow:.0f} ms")
        finally:
            server.terminate()


def main() -> None:
    for roads in map(int, sys.argv[1:] or ["1000", "200000"]):
        with tempfile.TemporaryDirectory() as folder:
            write_lattice(Path(folder, "map.gpkg"), roads)
            time_map(Path(folder, "map.gpkg"))


if __name__ == "__main__":
    main()
