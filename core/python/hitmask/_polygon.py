from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import as_corners
from ._errors import LimitError

T = TypeVar("T")


def in_pixels(name: str, points: NDArray[np.float64],
              resolution: float | None) -> NDArray[np.float32]:
    """A body's points as the library takes them: a row of x and a row of y."""
    pixels = points / ((resolution, -resolution) if resolution else 1)
    if abs(pixels).max() > _core.MAX_SIDE:
        raise LimitError(f"{name} {abs(pixels).max(axis=1).argmax()} is beyond the limit "
                         f"of {_core.MAX_SIDE} pixels from the origin")
    return pixels.T.astype(np.float32, order="C")


class Polygon:
    """A body's outline around its own origin, for Mask.footprint. It is checked and prepared once.

    `corners` is 3 to 64 (x, y) pairs in the units of the mask that it is used on: pixels with y
    down, or metres with x ahead and y to the left. It need not be convex, but its edges must not
    cross or touch, so do not repeat the first corner at the end.
    """

    def __init__(self, corners: ArrayLike) -> None:
        self._corners = as_corners(corners)
        if len(self._corners) > _core.MAX_CORNERS:
            raise LimitError(f"a Polygon has up to {_core.MAX_CORNERS} corners, "
                             f"not {len(self._corners)}")
        self._prepared: dict[float | None, object] = {}
        self._for_resolution(None)

    @property
    def corners(self) -> NDArray[np.float64]:
        """A copy of the corners, of shape (n, 2)."""
        return self._corners.copy()

    def _for_resolution(self, resolution: float | None) -> object:
        if resolution not in self._prepared:
            pixels = in_pixels("corner", self._corners, resolution)
            self._prepared[resolution] = _core.new_polygon(pixels)
        return self._prepared[resolution]

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_prepared": {}}

    def __repr__(self) -> str:
        return f"hitmask.Polygon({self._corners.tolist()})"


def _keep_recent(prepare: Callable[[Any, Any], T]) -> Callable[[Any, Any], T]:
    """Keeps what was prepared from the last few Polygons and lists, since programs repeat them."""
    kept = lru_cache(maxsize=64)(prepare)

    def look_up(body: Any, resolution: float | None) -> T:
        if isinstance(body, Polygon):
            return kept(body, resolution)
        try:
            if isinstance(body, (list, tuple)):
                return kept(tuple(map(tuple, body)), resolution)
        except TypeError:  # they are not pairs of numbers, and the next line says why
            pass
        return prepare(body, resolution)
    return look_up


@_keep_recent
def outline(corners: ArrayLike, resolution: float | None) -> object:
    return Polygon(corners)._for_resolution(resolution)


@_keep_recent
def hot_spots(points: Polygon | ArrayLike, resolution: float | None) -> bytes:
    given = points.corners if isinstance(points, Polygon) else as_corners(points, least=1)
    if len(given) > _core.MAX_CORNERS:
        raise LimitError(f"a body has up to {_core.MAX_CORNERS} points, not {len(given)}")
    return in_pixels("point", given, resolution).tobytes()
