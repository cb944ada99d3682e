"""Converts arguments that the extension cannot read directly, such as lists, into arrays."""
from __future__ import annotations

from typing import Any, Optional, Union

import numpy as np
from numpy.typing import NDArray

Whole = Union[int, "np.integer[Any]"]
Real = Union[float, "np.floating[Any]", Whole]
Bools = NDArray[np.bool_]
Ints = NDArray[np.int32]
Floats = NDArray["np.floating[Any]"]
Out = Optional[NDArray[Any]]
Outs = Optional[tuple[Out, ...]]


def as_real(value: object, name: str, whole: bool) -> NDArray[Any]:
    """The value as an array of integers or, unless `whole`, of floats."""
    array = np.asarray(value)
    # NumPy gives an empty list a float dtype, so that is allowed for integers too.
    if array.dtype.kind not in ("biu" if whole and array.size else "biuf"):
        given = array.dtype.name if array.ndim else type(value).__name__
        raise TypeError(f"{name} must be {'integers' if whole else 'real numbers'}, not {given}")
    return array


def as_numbers(value: object, name: str, whole: bool) -> NDArray[np.float64]:
    array = as_real(value, name, whole)
    return array.astype(np.float64, copy=not array.flags.aligned)


def as_column(value: object, name: str, whole: bool) -> NDArray[Any]:
    """As as_numbers, but float32 is not copied from a subclass, a tensor or any other buffer."""
    array = np.asarray(value)
    if array.dtype == np.float32 and array.flags.aligned and not whole:
        return array
    return as_numbers(array if array.ndim else value, name, whole)


def as_corners(corners: object, least: int = 3) -> NDArray[np.float64]:
    """A checked copy of a polygon's corners, of shape (n, 2)."""
    array = as_numbers(corners, "corners", False)
    if array.ndim != 2 or array.shape[1] != 2 or len(array) < least:
        raise ValueError(f"corners must be {least} or more (x, y) pairs, "
                         f"not of shape {array.shape}")
    array = array.copy()
    if not np.isfinite(array).all():
        raise ValueError(f"corner {np.argmin(np.isfinite(array).all(axis=1))} is not finite")
    return array


def fill_for_agents(array: NDArray[Any], values: NDArray[Any], name: str) -> NDArray[Any]:
    """Broadcasts the values into an array that has an element for each agent, and returns that."""
    try:
        array[...] = values
    except ValueError:
        raise ValueError(f"{name} has the shape {values.shape}, for agents of the shape "
                         f"{array.shape}") from None
    return array


def _within_int32(value: object, name: str) -> NDArray[Any]:
    """Clamping keeps far cells outside a grid."""
    cells = as_real(value, name, True)
    if np.can_cast(cells.dtype, np.int32) or (cells.size == 1 and abs(cells.item()) < 2**31):
        return cells
    far = cells.astype(np.float64)
    return np.where(far < -2**31, 1 - 2**31, np.minimum(far, 2**31 - 1))  # which is not NO_PIXEL


def as_cells(x: object, y: object, shape: tuple[int, ...] | None = None) -> NDArray[Any]:
    """A new int32 array of x and then y, each of the agents' `shape`, or else of their own with at
    least one axis."""
    xs, ys = _within_int32(x, "x"), _within_int32(y, "y")
    if shape is None:
        shape = np.broadcast(xs, ys).shape or (1,)
    both = np.empty((2, *shape), np.int32)
    fill_for_agents(both[0, ...], xs, "x")
    fill_for_agents(both[1, ...], ys, "y")
    return both
