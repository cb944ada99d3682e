"""The part of Mask that knows its size and its units."""
from __future__ import annotations

from typing import NamedTuple

from . import _core
from ._errors import UnsupportedError
from ._settings import plan


class Place(NamedTuple):
    """Where a mask lies in the world, as `struct map_frame` has it."""

    resolution: float = 0.0  # 0 for a mask in pixels
    cell_metres: float = 0.0  # the resolution before the map was scaled
    origin: tuple[float, float, float] = (0.0, 0.0, 0.0)
    shift: tuple[int, int] = (0, 0)  # the top-left pixel's position, for a mask in pixels


class Shaped:
    _shape: tuple[int, int]

    @property
    def width(self) -> int:
        """In a mask's pixels, or a grid's cells."""
        return self._shape[1]

    @property
    def height(self) -> int:
        """In a mask's pixels, or a grid's cells."""
        return self._shape[0]

    @property
    def shape(self) -> tuple[int, int]:
        """(height, width), as an array has it."""
        return self._shape


class Space(Shaped):
    _handle: object
    _backend: int

    def _put_at(self, place: Place) -> None:
        self._place = place
        self._pixel = place.resolution or 1.0
        self._plan = plan(self._backend, self._pixel)
        self._frame = None if place == Place() else _core.new_frame(
            self.height, place.resolution, place.cell_metres, *place.origin, *place.shift)

    def _refuse_metres(self, name: str) -> None:
        if self._place.resolution:
            raise UnsupportedError(f"{name} works in pixels only, and this mask is in metres; "
                                   f"use mask.in_pixels().{name}")

    @property
    def resolution(self) -> float | None:
        """Metres a pixel, or None if the mask answers in pixels."""
        return self._place.resolution or None

    @property
    def origin(self) -> tuple[float, ...]:
        """In metres, the (x, y, yaw) of the lower-left corner. In pixels, the top-left's (x, y)."""
        return self._place.origin if self._place.resolution else self._place.shift


def handle_of(name: str, mask: object) -> object:
    if not isinstance(mask, Space):
        raise TypeError(f"{name} must be a hitmask.Mask, not {type(mask).__name__}")
    return mask._handle
