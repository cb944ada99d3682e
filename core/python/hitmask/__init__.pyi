"""The public interface. Numbers give numbers, and anything else gives arrays."""
# A number is ArrayLike too, so each pair of overloads overlaps on purpose.
# mypy: disable-error-code=misc
import enum
import os
from collections.abc import Iterable, Sequence
from typing import Any, Final, Generic, Literal, NamedTuple, TypeVar, Union, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray
from typing_extensions import TypeAlias

__all__ = [
    "NO_PIXEL", "Agents", "BlockedError", "Box", "Direction", "Error", "Flow", "Gradient", "Grid",
    "InvalidRowError", "LimitError", "MapError", "MapWarning", "Mask", "Move", "Nearest", "Polygon",
    "RayHit", "UnsupportedError", "Vector", "Way", "backends", "box_pair", "circle_pair",
    "contacts", "load",
]
__version__: str
NO_PIXEL: Final[int]

_Whole: TypeAlias = Union[int, np.integer[Any]]
_Real: TypeAlias = Union[float, np.floating[Any], np.integer[Any]]
_Bools: TypeAlias = NDArray[np.bool_]
_Ints: TypeAlias = NDArray[np.int32]
_Floats: TypeAlias = NDArray[np.floating[Any]]
_Out: TypeAlias = Union[NDArray[Any], None]
_Outs: TypeAlias = Union[tuple[_Out, ...], None]
_Fill: TypeAlias = Literal["free", "solid"]
_T = TypeVar("_T")
_U = TypeVar("_U")

class Error(Exception): ...

class InvalidRowError(Error, ValueError):
    row: tuple[int, ...] | None
    column: str | None
    answers: Any

class LimitError(Error, ValueError): ...
class UnsupportedError(Error, ValueError): ...
class BlockedError(Error, ValueError): ...
class MapError(Error, ValueError): ...
class MapWarning(UserWarning): ...

class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

class Vector(NamedTuple, Generic[_T]):
    x: _T
    y: _T

class Nearest(NamedTuple, Generic[_T]):
    distance: _T
    x: _T
    y: _T

class RayHit(NamedTuple, Generic[_T, _U]):
    distance: _T
    pixel_x: _U
    pixel_y: _U
    nx: _T
    ny: _T

class Move(NamedTuple, Generic[_T]):
    x: _T
    y: _T
    nx: _T
    ny: _T

class Gradient(NamedTuple, Generic[_T]):
    distance: _T
    gx: _T
    gy: _T

class Way(NamedTuple, Generic[_T, _U]):
    direction: _T
    cost: _U

class Polygon:
    def __init__(self, corners: ArrayLike) -> None: ...
    @property
    def corners(self) -> NDArray[np.float64]: ...

class Mask:
    def __init__(self, array: ArrayLike, *, outside: _Fill = "free",
                 resolution: float | None = None, origin: Sequence[float] = (0, 0),
                 backend: str = "auto", auto_index: bool = True) -> None: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def nbytes(self) -> int: ...
    @property
    def resolution(self) -> float | None: ...
    @property
    def origin(self) -> tuple[float, ...]: ...
    @property
    def outside(self) -> _Fill: ...
    @property
    def bounds(self) -> Box: ...
    def in_pixels(self) -> Mask: ...
    def copy(self) -> Mask: ...
    def __copy__(self) -> Mask: ...
    def build_index(self, *, rays: bool = False) -> None: ...
    def to_array(self, box: Sequence[int] | None = None) -> _Bools: ...
    def distance_field(self, *, signed: bool = False, out: _Out = None) -> _Floats: ...
    def __array__(self, dtype: DTypeLike | None = None,
                  copy: bool | None = None) -> NDArray[Any]: ...
    @overload
    def to_pixels(self, x: _Real, y: _Real, *, out: None = None) -> Vector[float]: ...
    @overload
    def to_pixels(self, x: ArrayLike, y: ArrayLike, *, out: _Outs = None) -> Vector[_Floats]: ...
    @overload
    def from_pixels(self, x: _Real, y: _Real, *, out: None = None) -> Vector[float]: ...
    @overload
    def from_pixels(self, x: ArrayLike, y: ArrayLike, *, out: _Outs = None) -> Vector[_Floats]: ...

    @overload
    def point(self, x: _Real, y: _Real, *, method: Literal["exact", "bounds"] = "exact",
              out: None = None) -> bool: ...
    @overload
    def point(self, x: ArrayLike, y: ArrayLike, *, method: Literal["exact", "bounds"] = "exact",
              out: _Out = None) -> _Bools: ...
    @overload
    def circle(self, x: _Real, y: _Real, r: _Real, *, method: Literal["exact", "ring"] = "exact",
               samples: int = 20, out: None = None) -> bool: ...
    @overload
    def circle(self, x: ArrayLike, y: ArrayLike, r: ArrayLike, *,
               method: Literal["exact", "ring"] = "exact", samples: int = 20,
               out: _Out = None) -> _Bools: ...
    @overload
    def distance(self, x: _Real, y: _Real, r: _Real | None = None, *, reach: float | None = None,
                 method: Literal["exact", "march"] = "exact", samples: int = 20,
                 step: float | None = None, out: None = None) -> float: ...
    @overload
    def distance(self, x: ArrayLike, y: ArrayLike, r: ArrayLike | None = None, *,
                 reach: float | None = None, method: Literal["exact", "march"] = "exact",
                 samples: int = 20, step: float | None = None, out: _Out = None) -> _Floats: ...
    @overload
    def nearest(self, x: _Real, y: _Real, *, reach: float | None = None,
                out: None = None) -> Nearest[float]: ...
    @overload
    def nearest(self, x: ArrayLike, y: ArrayLike, *, reach: float | None = None,
                out: _Outs = None) -> Nearest[_Floats]: ...
    @overload
    def signed(self, x: _Real, y: _Real, *, reach: float | None = None,
               out: None = None) -> Gradient[float]: ...
    @overload
    def signed(self, x: ArrayLike, y: ArrayLike, *, reach: float | None = None,
               out: _Outs = None) -> Gradient[_Floats]: ...
    @overload
    def normal(self, x: _Real, y: _Real, r: _Real, *, out: None = None) -> Vector[float]: ...
    @overload
    def normal(self, x: ArrayLike, y: ArrayLike, r: ArrayLike, *,
               out: _Outs = None) -> Vector[_Floats]: ...
    @overload
    def ray(self, x: _Real, y: _Real, dx: _Real, dy: _Real, *, reach: float | None = None,
            method: Literal["exact", "march"] = "exact", step: float | None = None,
            out: None = None) -> float: ...
    @overload
    def ray(self, x: ArrayLike, y: ArrayLike, dx: ArrayLike, dy: ArrayLike, *,
            reach: float | None = None, method: Literal["exact", "march"] = "exact",
            step: float | None = None, out: _Out = None) -> _Floats: ...
    @overload
    def ray_hit(self, x: _Real, y: _Real, dx: _Real, dy: _Real, *, reach: float | None = None,
                out: None = None) -> RayHit[float, int]: ...
    @overload
    def ray_hit(self, x: ArrayLike, y: ArrayLike, dx: ArrayLike, dy: ArrayLike, *,
                reach: float | None = None, out: _Outs = None) -> RayHit[_Floats, _Ints]: ...
    @overload
    def sight(self, x1: _Real, y1: _Real, x2: _Real, y2: _Real, *,
              method: Literal["exact", "march"] = "exact", step: float | None = None,
              out: None = None) -> bool: ...
    @overload
    def sight(self, x1: ArrayLike, y1: ArrayLike, x2: ArrayLike, y2: ArrayLike, *,
              method: Literal["exact", "march"] = "exact", step: float | None = None,
              out: _Out = None) -> _Bools: ...
    def scan(self, x: ArrayLike, y: ArrayLike, angle: ArrayLike, beams: ArrayLike, *,
             fov: float | None = None, reach: float | None = None,
             method: Literal["exact", "march"] = "exact", step: float | None = None,
             out: _Out = None) -> _Floats: ...
    @overload
    def cast(self, x: _Real, y: _Real, r: _Real, dx: _Real, dy: _Real, *,
             reach: float | None = None, method: Literal["exact", "substep"] = "exact",
             step: float | None = None, out: None = None) -> float: ...
    @overload
    def cast(self, x: ArrayLike, y: ArrayLike, r: ArrayLike, dx: ArrayLike, dy: ArrayLike, *,
             reach: float | None = None, method: Literal["exact", "substep"] = "exact",
             step: float | None = None, out: _Out = None) -> _Floats: ...
    @overload
    def move(self, x: _Real, y: _Real, r: _Real, dx: _Real, dy: _Real, *, slides: int = 4,
             reach: float | None = None, out: None = None) -> Move[float]: ...
    @overload
    def move(self, x: ArrayLike, y: ArrayLike, r: ArrayLike, dx: ArrayLike, dy: ArrayLike, *,
             slides: int = 4, reach: float | None = None, out: _Outs = None) -> Move[_Floats]: ...
    @overload
    def push(self, x: _Real, y: _Real, r: _Real, *, reach: float | None = None,
             out: None = None) -> Vector[float]: ...
    @overload
    def push(self, x: ArrayLike, y: ArrayLike, r: ArrayLike, *, reach: float | None = None,
             out: _Outs = None) -> Vector[_Floats]: ...
    @overload
    def box_move(self, x: _Real, y: _Real, width: _Real, height: _Real, dx: _Real, dy: _Real, *,
                 out: None = None) -> Move[float]: ...
    @overload
    def box_move(self, x: ArrayLike, y: ArrayLike, width: ArrayLike, height: ArrayLike,
                 dx: ArrayLike, dy: ArrayLike, *, out: _Outs = None) -> Move[_Floats]: ...
    @overload
    def footprint(self, polygon: Polygon | ArrayLike, x: _Real, y: _Real, angle: _Real, *,
                  method: Literal["exact", "outline"] = "exact", step: float | None = None,
                  out: None = None) -> bool: ...
    @overload
    def footprint(self, polygon: Polygon | ArrayLike, x: ArrayLike, y: ArrayLike, angle: ArrayLike,
                  *, method: Literal["exact", "outline"] = "exact", step: float | None = None,
                  out: _Out = None) -> _Bools: ...
    @overload
    def overlap(self, sprite: Mask, x: _Real, y: _Real, *,
                method: Literal["exact", "bounds"] = "exact", out: None = None) -> int: ...
    @overload
    def overlap(self, sprite: Mask, x: ArrayLike, y: ArrayLike, *,
                method: Literal["exact", "bounds"] = "exact",
                out: _Out = None) -> NDArray[np.uint32]: ...

    def fill_pixel(self, x: ArrayLike, y: ArrayLike, solid: ArrayLike = True) -> None: ...
    def fill_box(self, x: ArrayLike, y: ArrayLike, width: ArrayLike, height: ArrayLike,
                 solid: ArrayLike = True) -> None: ...
    def fill_disc(self, x: ArrayLike, y: ArrayLike, r: ArrayLike,
                  solid: ArrayLike = True) -> None: ...
    def fill_polygon(self, corners: ArrayLike, solid: bool = True) -> None: ...
    def fill_mask(self, shape: Mask, x: ArrayLike, y: ArrayLike,
                  solid: ArrayLike = True) -> None: ...
    def copy_box(self, source: Mask, x: ArrayLike, y: ArrayLike, width: ArrayLike,
                 height: ArrayLike, *, at: tuple[ArrayLike, ArrayLike] | None = None) -> None: ...

class Direction(enum.IntEnum):
    RIGHT = 0
    LEFT = 1
    DOWN = 2
    UP = 3
    DOWN_RIGHT = 4
    UP_LEFT = 5
    DOWN_LEFT = 6
    UP_RIGHT = 7
    NONE = 255

class Grid:
    def __init__(self, mask: Mask, *, cell: int = 1, directions: int = 4,
                 corners: Literal["allow", "block"] = "allow", clearance: float = 0.0) -> None: ...
    @property
    def mask(self) -> Mask: ...
    @property
    def cell(self) -> int: ...
    @property
    def directions(self) -> int: ...
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def nbytes(self) -> int: ...
    def move(self, x: _Whole, y: _Whole, direction: _Whole) -> Vector[int]: ...
    @overload
    def is_free(self, x: _Whole, y: _Whole, *, out: None = None) -> bool: ...
    @overload
    def is_free(self, x: ArrayLike, y: ArrayLike, *, out: _Out = None) -> _Bools: ...
    @overload
    def to_cells(self, x: _Real, y: _Real) -> Vector[int]: ...
    @overload
    def to_cells(self, x: ArrayLike, y: ArrayLike) -> Vector[_Ints]: ...
    @overload
    def from_cells(self, x: _Whole, y: _Whole) -> Vector[float]: ...
    @overload
    def from_cells(self, x: ArrayLike, y: ArrayLike) -> Vector[_Floats]: ...
    @overload
    def unit_vector(self, direction: _Whole) -> Vector[float]: ...
    @overload
    def unit_vector(self, direction: ArrayLike) -> Vector[_Floats]: ...

class Flow:
    def __init__(self, grid: Grid, x: ArrayLike = (), y: ArrayLike = ()) -> None: ...
    @property
    def grid(self) -> Grid: ...
    @property
    def nbytes(self) -> int: ...
    def aim(self, x: ArrayLike, y: ArrayLike) -> None: ...
    @overload
    def read(self, x: _Whole, y: _Whole, *, out: None = None) -> Way[int, float]: ...
    @overload
    def read(self, x: ArrayLike, y: ArrayLike, *,
             out: _Outs = None) -> Way[NDArray[np.uint8], _Floats]: ...

class Agents:
    x: _Ints
    y: _Ints
    heading: NDArray[np.uint8]
    reserved: _Bools | Any  # None unless the agents are exclusive
    tick: int
    def __init__(self, grid: Grid, x: ArrayLike, y: ArrayLike, *, seed: int = 1,
                 exclusive: bool = False, first_agent: int = 0) -> None: ...
    @property
    def grid(self) -> Grid: ...
    def step(self, policy: Literal["first-free", "random", "persistent", "uniform"] = "random", *,
             ticks: int = 1) -> None: ...
    def chase(self, flow: Flow, *, ticks: int = 1) -> None: ...
    def steer(self, direction: ArrayLike, *, ticks: int = 1) -> None: ...
    def __len__(self) -> int: ...

@overload
def circle_pair(x1: _Real, y1: _Real, r1: _Real, x2: _Real, y2: _Real, r2: _Real, *,
                out: None = None) -> bool: ...
@overload
def circle_pair(x1: ArrayLike, y1: ArrayLike, r1: ArrayLike, x2: ArrayLike, y2: ArrayLike,
                r2: ArrayLike, *, out: _Out = None) -> _Bools: ...
@overload
def box_pair(x1: _Real, y1: _Real, width1: _Real, height1: _Real, x2: _Real, y2: _Real,
             width2: _Real, height2: _Real, *, out: None = None) -> bool: ...
@overload
def box_pair(x1: ArrayLike, y1: ArrayLike, width1: ArrayLike, height1: ArrayLike, x2: ArrayLike,
             y2: ArrayLike, width2: ArrayLike, height2: ArrayLike, *,
             out: _Out = None) -> _Bools: ...
def contacts(x: ArrayLike, y: ArrayLike, r: ArrayLike) -> tuple[_Ints, _Ints]: ...
def backends() -> list[str]: ...
def load(path: str | bytes | os.PathLike[Any], *, units: Literal["pixels", "world"] | None = None,
         outside: _Fill = "free", solid: Literal["auto", "opaque", "dark", "light"] = "auto",
         threshold: int = 128, key: str | None = None,
         free: int | str | Iterable[int] | None = None, walls: str | None = None,
         unknown: _Fill = "solid", layer: str | Iterable[str] | None = None,
         level: str | None = None, shapes: bool = False, where: str | None = None, scale: int = 1,
         cell: int = 1, backend: str = "auto", auto_index: bool = True) -> Mask: ...
