"""Checks settings, so that an error names the one at fault, and caches the plans made from them."""
from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._errors import LimitError, UnsupportedError

_METHODS = ("exact", "bounds", "ring", "march", "substep", "outline", "points")  # as hm_method
_DEFAULT_FOV = 1.5 * math.pi


def backends() -> list[str]:
    """The backends that this CPU runs. The first is the fastest, which "auto" stands for."""
    known = _core.backends()
    best = known[_core.BEST_BACKEND][0]
    return [best] + [name for name, runs in known[:0:-1] if runs and name != best]


def choice(name: str, value: object, choices: Sequence[object]) -> int:
    """The index of a value among those that a setting takes."""
    if not isinstance(value, (str, int, np.integer)) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return choices.index(value)


def whole(name: str, value: Any, least: int, most: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if not least <= number <= most:
        kind = LimitError if number > most else ValueError
        raise kind(f"{name} must be from {least} to {most}, not {number}")
    return number


def backend_number(backend: str) -> int:
    known = _core.backends()
    number = choice("backend", backend, [name for name, _ in known])
    if not known[number][1]:
        raise UnsupportedError(f"this CPU or build lacks the backend {backend}; "
                               f"it has {', '.join(backends())}")
    return number


def _step_in_pixels(step: float | None, pixel: float) -> float:
    if step is None:
        return 1.0
    if not 0 < step < math.inf:
        raise ValueError(f"step must be finite and above 0, not {step}")
    if step / pixel * _core.MAX_STEPS_A_PIXEL < 1:
        raise LimitError(f"step is {step / pixel:g} pixels, under the limit of "
                         f"1/{_core.MAX_STEPS_A_PIXEL}")
    return min(float(step) / pixel, _core.MAX_COORDINATE)


def _reaches(reach: float | None, pixel: float, method: str) -> tuple[float, float]:
    """The reach for the library, where 0 is none given, and the answer when nothing is found."""
    if reach is None:
        return (0, math.inf) if method == "exact" else (_core.SAMPLED_REACH,
                                                        _core.SAMPLED_REACH * pixel)
    reach = float(reach)
    if not reach > 0:
        raise ValueError(f"reach must be above 0, not {reach}")
    if _core.MAX_REACH < reach / pixel < math.inf:
        raise LimitError(f"reach is {reach / pixel:g} pixels, over the limit of {_core.MAX_REACH}; "
                         "for no cap, give math.inf")
    pixels = max(reach / pixel, 2**-149)  # a float32 that is not 0
    return (pixels if method == "exact" else min(pixels, _core.MAX_REACH)), reach


@lru_cache(maxsize=256, typed=True)
def plan(backend: int = 0, pixel: float = 1.0, other_method: str | None = None, *,
         method: str = "exact", reach: float | None = None, step: float | None = None,
         samples: int = 20, slides: int = 4, climb: int = 2, points: bytes = b"") -> object:
    """`pixel` is a pixel's side in the units of `reach` and `step`. `points` are in_pixels's."""
    if method not in ("exact", other_method):
        raise UnsupportedError(f"method must be 'exact' or {other_method!r}, not {method!r}")
    pixels, nothing_found = _reaches(reach, pixel, method)
    return _core.new_plan(backend, _METHODS.index(method),
                          whole("samples", samples, 1, _core.MAX_SAMPLES),
                          _step_in_pixels(step, pixel), pixels,
                          whole("slides", slides, 0, _core.MAX_SLIDES), nothing_found,
                          whole("climb", climb, 0, _core.MAX_CLIMB), points)


@lru_cache(maxsize=16)
def even_beams(count: int, fov: float | None) -> NDArray[np.float64]:
    """The angles that `hitmask query scan` has, whose field of view is a float32."""
    if whole("beams", count, 1, _core.MAX_BEAMS) == 1:
        return np.zeros(1)
    return float(np.float32(_DEFAULT_FOV if fov is None else fov)) * (
        np.arange(count) / (count - 1) - 0.5)
