"""Figures as they are said."""

POINTS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def distance(metres: float) -> str:
    return f"{metres:.0f} m" if metres < 999.5 else f"{metres / 1000:,.1f} km"


def minutes(seconds: float) -> str:
    return f"{max(1, round(seconds / 60))} min"


def compass(bearing_deg: float) -> str:
    return POINTS[round(bearing_deg / 45) % 8]
