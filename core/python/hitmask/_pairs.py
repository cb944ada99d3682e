"""The queries that need no mask. They work in any one unit of length."""
from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._settings import plan

_PLAN = plan()


def circle_pair(x1: ArrayLike, y1: ArrayLike, r1: ArrayLike, x2: ArrayLike, y2: ArrayLike,
                r2: ArrayLike, *, out: Any = None) -> Any:
    """Whether two circles overlap, broadcast as in NumPy. Touching is no hit."""
    return _core.circle_pair(None, None, _PLAN, None, out, x1, y1, r1, x2, y2, r2)


def box_pair(x1: ArrayLike, y1: ArrayLike, width1: ArrayLike, height1: ArrayLike, x2: ArrayLike,
             y2: ArrayLike, width2: ArrayLike, height2: ArrayLike, *, out: Any = None) -> Any:
    """Whether two upright boxes share a point, broadcast as in NumPy. Touching is a hit.

    Each is given by its corner of least x and y, and its size.
    """
    return _core.box_pair(None, None, _PLAN, None, out,
                          x1, y1, width1, height1, x2, y2, width2, height2)


def contacts(x: ArrayLike, y: ArrayLike,
             r: ArrayLike) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """(i, j): the rows of every pair of circles that overlap, with i < j. Touching is no hit.

    The arguments broadcast to one dimension. The pairs' order is repeatable, but not sorted.
    """
    return _core.contacts(_PLAN, x, y, r)
