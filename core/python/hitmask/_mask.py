from __future__ import annotations

import copy
import math
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from ._arrays import Bools, Floats, Out
from ._aside import run_aside
from ._edits import Edits
from ._errors import LimitError
from ._queries import Queries
from ._results import Box
from ._settings import backend_number, choice, whole
from ._space import Place

Fill = Literal["free", "solid"]

_FARTHEST = _core.MAX_COORDINATE
_LONG_FIELD = 2**26  # pixels, which take a fifth of a second or more

# What a pickle leaves out, and __setstate__ makes again.
_REBUILT = {"_handle", "_shape", "_backend", "_options", "_place", "_pixel", "_subject", "_shared"}


def _check_size(shape: tuple[int, ...]) -> None:
    if len(shape) != 2 or 0 in shape:
        raise ValueError(f"a mask needs a 2-D array with at least one pixel, not the shape {shape}")
    if max(shape) > _core.MAX_SIDE or math.prod(shape) > _core.MAX_PIXELS:
        raise LimitError(f"the shape {shape} is over the limit of {_core.MAX_SIDE} pixels a side "
                         f"and {_core.MAX_PIXELS} in all")


def _as_bytes(array: ArrayLike) -> NDArray[np.uint8]:
    pixels = np.asarray(array)
    if pixels.dtype.kind not in "biuf":
        hint = "; to read a file, use hitmask.load" if pixels.ndim == 0 else ""
        raise TypeError(f"a mask needs an array of bools or numbers, not {pixels.dtype.name}{hint}")
    _check_size(pixels.shape)
    return np.ascontiguousarray(pixels if pixels.itemsize == 1 else pixels != 0).view(np.uint8)


def _as_place(resolution: float | None, origin: Sequence[float]) -> Place:
    if resolution is None:
        if len(origin) != 2:
            raise ValueError(f"without a resolution, origin must be (x, y), not {origin!r}")
        left, top = (whole("origin", value, -_FARTHEST, _FARTHEST) for value in origin)
        return Place(shift=(left, top))
    if not 0 < resolution < math.inf:
        raise ValueError(f"resolution must be finite and above 0, not {resolution}")
    if len(origin) not in (2, 3) or not all(map(math.isfinite, origin)):
        raise ValueError(f"origin must be a finite (x, y) or (x, y, yaw), not {origin!r}")
    x, y, yaw, *_ = *map(float, origin), 0.0
    return Place(float(resolution), float(resolution), (x, y, yaw))


class Mask(Queries, Edits):
    """A map of solid and free pixels, and every query on it.

    `array` is 2-D, indexed [y, x] with row 0 at the top, and is copied. Any value but 0 is solid.
    `outside`, "free" or "solid", is what lies beyond its edges.

    Units. Without a `resolution` they are pixels: y grows down, pixel (i, j) is the square
    [i, i+1) x [j, j+1), and `origin` is the whole (x, y) of the top-left corner. With one, in
    metres a pixel, they are metres as in ROS: y grows up, and `origin` is the (x, y) or
    (x, y, yaw) of the lower-left corner. Angles are radians, from +x toward +y. Every position,
    radius, reach, step and distance is in these units.

    Reach. An exact distance has no cap, and is infinite if nothing is found. With a `reach`, it
    is at most that, which then also means nothing found. Sampled methods and push() have a reach
    of 50 pixels unless you give one.

    Queries and edits take arrays or numbers, and broadcast them as NumPy does. Numbers give
    numbers. `out` is an array to write the answer in, or where it has several parts, a tuple with
    an array or None for each. An invalid row raises InvalidRowError.

    An index that makes queries faster, and changes no answer, is built and repaired when that will
    pay, unless `auto_index` is False. `backend` is "auto" or one of hitmask.backends(). Any number
    of threads may use a mask at once: queries run side by side, and an edit waits for them.
    """

    def __init__(self, array: ArrayLike, *, outside: Fill = "free", resolution: float | None = None,
                 origin: Sequence[float] = (0, 0), backend: str = "auto",
                 auto_index: bool = True) -> None:
        place = _as_place(resolution, origin)
        self._create(_as_bytes(array), place, outside, backend, bool(auto_index))

    def _create(self, pixels: NDArray[np.uint8], place: Place, outside: Fill, backend: str,
                auto_index: bool) -> None:
        number = backend_number(backend)
        self._handle = _core.new_mask(pixels, choice("outside", outside, ("free", "solid")), number,
                                      auto_index)
        self._backend, self._shape = number, (len(pixels), pixels.shape[1])
        self._options = outside, backend, auto_index
        vars(self).pop("_shared", None)
        self._put_at(place)

    @property
    def outside(self) -> Fill:
        """What lies beyond the edges: "free" or "solid"."""
        return self._options[0]

    @property
    def nbytes(self) -> int:
        """The memory that the mask holds, with its index if it has one by now."""
        return _core.describe_mask(self._handle)[0]

    @property
    def bounds(self) -> Box:
        """The tight box around the solid pixels, in pixels; all zeros if there are none."""
        x, y, width, height = _core.describe_mask(self._handle)[1]
        left, top = self._place.shift if width else (0, 0)
        return Box(x + left, y + top, width, height)

    def _view(self) -> Mask:
        view = object.__new__(type(self))
        vars(view).update(vars(self))
        return view

    def in_pixels(self) -> Mask:
        """This very mask, answering in pixels. An edit of either one shows in both."""
        if not self._place.resolution:
            return self
        # A mask and its views all refer to one plain Mask, so a pickle or a deep copy of several
        # of them holds the pixels once, and they share edits afterwards too.
        plain = object.__new__(Mask)
        vars(plain).update((name, vars(self)[name]) for name in _REBUILT - {"_shared"})
        vars(self).setdefault("_shared", plain)
        view = self._view()
        view._put_at(Place())
        return view

    def copy(self) -> Mask:
        """A mask with the same pixels and settings, which is edited apart from this one."""
        return copy.copy(self)

    def build_index(self, *, rays: bool = False) -> None:
        """Builds or repairs the index now, so that no later query pauses to.

        It takes about 3.1 bytes a pixel, and 1 more with the tables for rays, sight and scans.
        """
        _core.prepare(self._handle, rays)

    def to_array(self, box: Sequence[int] | None = None) -> Bools:
        """A new bool array, indexed [y, x], of the mask or of an (x, y, width, height) in pixels.

        Beyond the mask's edges it has the outside.
        """
        left, top = self._place.shift
        x, y, width, height = (left, top, self.width, self.height) if box is None else box
        x, y = whole("x", x, -_FARTHEST, _FARTHEST), whole("y", y, -_FARTHEST, _FARTHEST)
        shape = whole("height", height, 0, _FARTHEST), whole("width", width, 0, _FARTHEST)
        array = np.empty(shape, np.bool_)
        if array.size:
            _core.read_box(self._handle, x - left, y - top, shape[1], array)
        return array

    def distance_field(self, *, signed: bool = False, out: Out = None) -> Floats:
        """The exact gap at every pixel's centre, in the mask's units, as float32 indexed [y, x].

        It is to a wall's edge, so a pixel beside one has half a pixel where SciPy's transform has
        1. It has no cap, and is infinite if there is no wall. If `signed`, a solid pixel has minus
        its depth in place of 0.
        """
        if out is not None and not (isinstance(out, np.ndarray) and out.dtype.kind == "f"):
            raise TypeError("out must be a NumPy array of floats")
        if out is not None and out.shape != self.shape:
            raise ValueError(f"out has the shape {out.shape}, but the mask has {self.shape}")
        if self.width * self.height >= _LONG_FIELD:
            # After Ctrl-C the work carries on, so it must not be in the user's array.
            field = np.empty(self.shape, np.float32)
            run_aside(_core.distance_field, self._handle, self._pixel, signed, field)
        else:
            field = out if out is not None and out.dtype == np.float32 and out.flags.carray else (
                np.empty(self.shape, np.float32))
            _core.distance_field(self._handle, self._pixel, signed, field)
        if out is None or out is field:
            return field
        for row in range(0, self.height, 256):  # Ctrl-C gets in between these
            out[row:row + 256] = field[row:row + 256]
        return out

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a mask's bits cannot be seen as an array without a copy")
        return np.asarray(self.to_array(), dtype)

    def __copy__(self) -> Mask:
        unshared, other = self._view(), object.__new__(type(self))
        vars(unshared).pop("_shared", None)
        other.__setstate__(unshared.__getstate__())
        return other

    def __getstate__(self) -> dict[str, Any]:
        pixels = {"shared": vars(self)["_shared"]} if "_shared" in vars(self) else {
            "bits": np.packbits(self.to_array()).tobytes(), "shape": self.shape,
            "options": self._options}
        return {**pixels, "place": tuple(self._place),
                "attributes": {k: v for k, v in vars(self).items() if k not in _REBUILT}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        place = Place(*state["place"])
        if "shared" in state:
            vars(self).update(vars(state["shared"]), _shared=state["shared"])
            self._put_at(place)
        else:
            bits, shape = np.frombuffer(state["bits"], np.uint8), state["shape"]
            self._create(np.unpackbits(bits, count=math.prod(shape)).reshape(shape), place,
                         *state["options"])
        vars(self).update(state["attributes"])

    def __repr__(self) -> str:
        metres = f" of {self.resolution:g} m" if self.resolution else ""
        return f"<hitmask.Mask of {self.width} x {self.height} pixels{metres}>"
