from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import as_corners
from ._errors import LimitError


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
            pixels = self._corners / ((resolution, -resolution) if resolution else 1)
            if abs(pixels).max() > _core.MAX_SIDE:
                raise LimitError(f"corner {abs(pixels).max(axis=1).argmax()} is beyond the limit "
                                 f"of {_core.MAX_SIDE} pixels from the origin")
            self._prepared[resolution] = _core.new_polygon(pixels.T.astype(np.float32, order="C"))
        return self._prepared[resolution]

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_prepared": {}}

    def __repr__(self) -> str:
        return f"hitmask.Polygon({self._corners.tolist()})"
