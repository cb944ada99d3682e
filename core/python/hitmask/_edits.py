"""Mask's edits."""
from __future__ import annotations

import copy

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import as_corners
from ._errors import LimitError
from ._space import Space, handle_of


class Edits(Space):
    def fill_pixel(self, x: ArrayLike, y: ArrayLike, solid: ArrayLike = True) -> None:
        """Makes pixels solid or free. In whole pixels only."""
        _core.fill_pixel(self, x, y, solid)

    def fill_box(self, x: ArrayLike, y: ArrayLike, width: ArrayLike, height: ArrayLike,
                 solid: ArrayLike = True) -> None:
        """Makes boxes, each by its top-left corner, solid or free. In whole pixels only."""
        _core.fill_box(self, x, y, width, height, solid)

    def fill_disc(self, x: ArrayLike, y: ArrayLike, r: ArrayLike, solid: ArrayLike = True) -> None:
        """Makes the pixels whose centres lie within `r` of (x, y) solid or free."""
        _core.fill_disc(self, x, y, r, solid)

    def fill_polygon(self, corners: ArrayLike, solid: bool = True) -> None:
        """Makes the pixels whose centres lie inside one polygon solid or free.

        `corners` is 3 or more (x, y) pairs in the mask's units. Its edges may cross, and the
        even-odd rule then says what is inside.
        """
        given = as_corners(corners)
        pixels = np.empty((2, len(given)), np.float32)
        _core.to_pixels(self, given[:, 0], given[:, 1], out=(pixels[0], pixels[1]))
        if not _core.fill_polygon(self._handle, pixels, solid):
            raise LimitError(f"corner {(abs(pixels) <= _core.MAX_COORDINATE).all(axis=0).argmin()} "
                             f"is beyond the limit of {_core.MAX_COORDINATE} pixels")

    def fill_mask(self, shape: Space, x: ArrayLike, y: ArrayLike, solid: ArrayLike = True) -> None:
        """Makes the pixels under the solid ones of `shape`, a Mask, solid or free.

        Its top-left corner is at (x, y). In whole pixels only.
        """
        _core.fill_mask(self, self._other("shape", shape), x, y, solid)

    def copy_box(self, source: Space, x: ArrayLike, y: ArrayLike, width: ArrayLike,
                 height: ArrayLike, *, at: tuple[ArrayLike, ArrayLike] | None = None) -> None:
        """Sets each pixel of a box to what `source`, a Mask, has there. In whole pixels only.

        The source's top-left corner is `at` (x, y), or else on this mask's own. So with a copy of
        the level as it was loaded, this undoes the edits in the box.
        """
        source_x, source_y = self._place.shift if at is None else at
        _core.copy_box(self, self._other("source", source), x, y, width, height, source_x, source_y)

    def _other(self, name: str, mask: Space) -> Space:
        """A mask cannot be read while it is written, so it is drawn on itself from a copy."""
        return copy.copy(mask) if handle_of(name, mask) is self._handle else mask
