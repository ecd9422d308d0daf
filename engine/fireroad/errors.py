"""Failures that a user can act on. Each message names the cause and the remedy."""

from fireroad.words import say


class FireroadError(Exception):
    """The base of every error that Fireroad raises on purpose."""


class ImageryError(FireroadError):
    """An image cannot be read, placed on the ground, or used to find roads."""


class UnplacedImageError(ImageryError):
    """An image has no georeferencing at all."""


class OwnExportError(ImageryError):
    """A raster that Fireroad exported shows its own roads, and not the ground."""


class ModelError(FireroadError):
    """A model is missing or is not a Fireroad model."""


class VectorFileError(FireroadError):
    """A map or another vector file cannot be read or written."""


class PlaceError(FireroadError):
    """A position cannot be understood, or lies too far from the map."""


class NoRouteError(FireroadError):
    """No mapped road joins the two places."""


class VehicleError(FireroadError):
    """A vehicle profile is missing or cannot be read."""


class EditError(FireroadError):
    """A change to a map cannot be made."""


class TrainingError(FireroadError):
    """Training data or settings cannot be used."""


def explained(error: FireroadError | OSError) -> str:
    if isinstance(error, FireroadError):
        return str(error)
    where = f" ({error.filename})" if error.filename else ""
    return say(
        "{cause}. Check the name, the disk and its space.",
        cause=f"{error.strerror or error}{where}",
    )
