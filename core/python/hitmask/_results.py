"""The answers that have several parts. Each part is an array, or a number if the inputs were."""
import sys
from typing import Final, Generic, TypeVar

from ._arrays import Bools

if sys.version_info >= (3, 11):
    from typing import NamedTuple
else:
    from typing_extensions import NamedTuple  # which may be generic

NO_PIXEL: Final = -2**31

T = TypeVar("T")
U = TypeVar("U")


class Box(NamedTuple):
    """The pixels from (x, y) up to, but without, (x + width, y + height)."""

    x: int
    y: int
    width: int
    height: int


class Vector(NamedTuple, Generic[T]):
    """A place, a direction or a cell."""

    x: T
    y: T


class Nearest(NamedTuple, Generic[T]):
    """The gap, and the closest solid point."""

    distance: T
    x: T
    y: T


class RayHit(NamedTuple, Generic[T, U]):
    """How far a ray went, the pixel that stopped it, and the normal of the edge that it met."""

    distance: T
    pixel_x: U
    pixel_y: U
    nx: T
    ny: T


class Move(NamedTuple, Generic[T]):
    """Where a body ended, and which way a wall pushed back."""

    x: T
    y: T
    nx: T
    ny: T


class Gradient(NamedTuple, Generic[T]):
    """A signed distance, and the direction in which it grows."""

    distance: T
    gx: T
    gy: T


class Way(NamedTuple, Generic[T, U]):
    """The first step of a shortest path, and the path's cost in cells."""

    direction: T
    cost: U


class Windows(NamedTuple):
    """The cells around each agent: which are blocked, and which hold another agent."""

    walls: Bools
    others: Bools
