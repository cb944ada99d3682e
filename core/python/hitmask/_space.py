"""The part of Mask that knows its size and its units."""
from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from . import _core
from ._settings import plan

Method = TypeVar("Method", bound=Callable[..., Any])

_NUMBERS = "reach", "step", "samples", "slides", "climb"


def direct(method: Method) -> Method:
    """Puts the extension's function in the place of a method that forwards to it.

    The method then runs only if a call names an input, leaves one out, or is wrong.
    """
    function = getattr(_core, method.__name__)
    function.method = method
    function.keywords = method.__kwdefaults__.keys() & {"method", *_NUMBERS}
    return cast(Method, functools.update_wrapper(function, method))


def _one_number(name: str, value: Any) -> Any:
    """Plans are cached by their settings, so a tensor must give its value of the moment."""
    if isinstance(value, (int, float, np.number)):
        return value
    if np.ndim(value) or not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be one number, not {type(value).__name__}")
    return value.item() if hasattr(value, "item") else float(value)


class Nowhere:
    """The owner of the queries that need no mask and convert no units."""

    _subject = None, None, plan()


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
        frame = None if place == Place() else _core.new_frame(
            self.height, place.resolution, place.cell_metres, *place.origin, *place.shift)
        self._subject = self._handle, frame, plan(self._backend, self._pixel)

    def _plan_for(self, other_method: str | None, names: tuple[str, ...],
                  values: tuple[Any, ...]) -> object:
        """The extension calls this when a query's keywords are not those of its last call."""
        settings = dict(zip(names, values))
        settings.pop("out", None)
        for name in _NUMBERS:
            if settings.get(name) is not None:
                settings[name] = _one_number(name, settings[name])
        return plan(self._backend, self._pixel, other_method, **settings)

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
