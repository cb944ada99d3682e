"""The answers that have several parts. Each part is an array, or a number if the inputs were."""
from typing import Any, NamedTuple

NO_PIXEL = -2**31


class Box(NamedTuple):
    """The pixels from (x, y) up to, but without, (x + width, y + height)."""

    x: int
    y: int
    width: int
    height: int


class Vector(NamedTuple):
    """A place, a direction or a cell."""

    x: Any
    y: Any


class Nearest(NamedTuple):
    """The gap, and the closest solid point."""

    distance: Any
    x: Any
    y: Any


class RayHit(NamedTuple):
    """How far a ray went, the pixel that stopped it, and the normal of the edge that it met."""

    distance: Any
    pixel_x: Any
    pixel_y: Any
    nx: Any
    ny: Any


class Move(NamedTuple):
    """Where a body ended, and which way a wall pushed back."""

    x: Any
    y: Any
    nx: Any
    ny: Any


class Gradient(NamedTuple):
    """A signed distance, and the direction in which it grows."""

    distance: Any
    gx: Any
    gy: Any


class Way(NamedTuple):
    """The first step of a shortest path, and the path's cost in cells."""

    direction: Any
    cost: Any


class Windows(NamedTuple):
    """The cells around each agent: which are blocked, and which hold another agent."""

    walls: Any
    others: Any
