"""Reading a request's parameters. None of them ever names a file."""

from dataclasses import replace
from typing import Any

from flask import request

from fireroad.errors import FireroadError, VehicleError
from fireroad.routing.positions import LONGEST_TEXT
from fireroad.routing.vehicles import DEFAULT_VEHICLE, SIZES, VEHICLES, Vehicle
from fireroad.words import say


def only(*names: str) -> None:
    """A misspelt `mass_t` must not send a tanker over a weak bridge."""
    for name, values in request.args.lists():
        if name not in names or (len(values) > 1 and name != "via"):
            raise FireroadError(
                say(
                    "{name} is unknown or repeated. Use: {choices}.",
                    name=name[:40],
                    choices=", ".join(names),
                )
            )
        if max(map(len, values)) > LONGEST_TEXT:
            raise FireroadError(say("{name} is too long.", name=name))


def text(name: str) -> str:
    if not (value := request.args.get(name, "").strip()):
        raise FireroadError(say("{name} is missing.", name=name))
    return value


def number(name: str, least: float, most: float) -> float:
    try:
        if least <= (value := float(text(name).replace(",", "."))) <= most:
            return value
    except ValueError:
        pass
    raise FireroadError(
        say("{name} must be a number from {least} to {most}.", name=name, least=least, most=most)
    )


def vehicle() -> Vehicle:
    """A built-in one, with any of its dimensions changed."""
    name = request.args.get("vehicle", DEFAULT_VEHICLE)
    if name not in VEHICLES:
        raise VehicleError(
            say("Give the vehicle's dimensions, or one of: {choices}.", choices=", ".join(VEHICLES))
        )
    sizes: dict[str, Any] = {x: number(x, 0.1, SIZES[x]) for x in SIZES if x in request.args}
    return replace(VEHICLES[name], name=say("vehicle"), **sizes) if sizes else VEHICLES[name]
