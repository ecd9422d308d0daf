"""The addresses that the server answers, all of them behind the token."""

import gzip
import secrets
from collections.abc import Iterable
from importlib.resources import files
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import shift_path_info

from flask import Flask, Response, abort, jsonify, render_template, request, send_file
from werkzeug.exceptions import HTTPException

from fireroad.errors import FireroadError, ImageryError, NoRouteError, VectorFileError
from fireroad.routing.vehicles import SIZES
from fireroad.words import say
from fireroad_export.formats import FORMATS
from fireroad_export.server import asking
from fireroad_export.server.downloads import Downloads
from fireroad_export.server.live_map import LiveMap, version_of
from fireroad_export.server.wording import page_settings

PAGE = files("fireroad_export.server") / "page"
# Windows takes media types from its registry, where a script is often plain text.
MEDIA_TYPES = {"js": "text/javascript", "css": "text/css"}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
VEHICLE = ("vehicle", *SIZES)
WIDEST_RADIUS_KM = 100
WORTH_COMPRESSING_BYTES = 20_000


def make_app(live: LiveMap, downloads: Downloads, token: str) -> WSGIApplication:
    app = Flask(__name__, static_folder=None, template_folder=str(PAGE))
    app.after_request(_finished)
    for kind in (FireroadError, OSError, HTTPException):
        app.register_error_handler(kind, _refusal)
    _add_page(app, live)
    _add_interface(app, live, downloads)

    def guarded(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if secrets.compare_digest((shift_path_info(environ) or "").encode(), token.encode()):
            return app(environ, start)
        words = say("This address is wrong or out of date. Scan the code on the laptop again.")
        return Response(words, 403, HEADERS, "text/plain")(environ, start)

    return guarded


def _add_page(app: Flask, live: LiveMap) -> None:
    assets = {x.name: x.read_bytes() for x in PAGE.iterdir() if x.name.endswith((".js", ".css"))}

    @app.get("/")
    def page() -> str:
        return render_template("index.html", title=live.path.stem, settings=page_settings())

    @app.get("/page/<name>")
    def asset(name: str) -> Response:
        return Response(assets.get(name) or abort(404), mimetype=MEDIA_TYPES[name.split(".")[-1]])

    @app.get("/page/roads")
    def drawing() -> Response:
        bounds = [asking.number(x, -180, 180) for x in ("west", "south", "east", "north")]
        return jsonify(live.drawing(bounds, asking.vehicle()))

    @app.get("/tiles/<int:zoom>/<int:column>/<int:row>")
    def tile(zoom: int, column: int, row: int) -> Response:
        if not (found := live.tiles.tile(zoom, column, row)):
            return Response(status=204)
        return Response(found[0], 200, {"Cache-Control": "private, max-age=3600"}, found[1])


def _add_interface(app: Flask, live: LiveMap, downloads: Downloads) -> None:
    @app.get("/api/version")
    def version() -> Response:
        return jsonify(version=version_of(live.path))

    @app.get("/api/map")
    def overview() -> Response:
        return jsonify(live.overview())

    @app.get("/api/roads")
    def roads() -> Response:
        asking.only("at", "radius_km", *VEHICLE)
        radius_m = 1000 * asking.number("radius_km", 0.001, WIDEST_RADIUS_KM)
        return jsonify(live.roads(asking.text("at"), radius_m, asking.vehicle()))

    @app.get("/api/route")
    def route() -> Response:
        asking.only("from", "to", "via", "shortest", *VEHICLE)
        spots = [asking.text("from"), *request.args.getlist("via"), asking.text("to")]
        shortest = "shortest" in request.args and bool(asking.number("shortest", 0, 1))
        return jsonify(live.route(spots, asking.vehicle(), shortest))

    @app.get("/api/downloads")
    def listing() -> Response:
        return jsonify(downloads.offers())

    @app.get("/download/map<ending>")
    def download(ending: str) -> Response:
        file = downloads.file(ending if ending in FORMATS else abort(404))
        if "prepare" in request.args:
            return jsonify(bytes=file.stat().st_size)
        return send_file(file, "application/octet-stream", True, file.name)


def _refusal(error: Exception) -> tuple[Response, int]:
    if isinstance(error, HTTPException):
        return jsonify(error=error.description), error.code or 500
    if isinstance(error, VectorFileError | ImageryError | OSError):  # these name the laptop's files
        words = say("The laptop cannot read the map or write the file. Check its disks.")
        return jsonify(error=words), 503
    return jsonify(error=str(error)), 422 if isinstance(error, NoRouteError) else 400


def _finished(response: Response) -> Response:
    response.headers.update(HEADERS)
    if not response.cache_control.max_age:
        response.headers["Cache-Control"] = "no-store"
    is_long = (response.content_length or 0) > WORTH_COMPRESSING_BYTES
    if response.is_json and is_long and "gzip" in request.accept_encodings:
        response.set_data(gzip.compress(response.get_data(), 1))
        response.content_encoding = "gzip"
    return response
