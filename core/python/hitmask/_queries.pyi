"""The queries' overloads: numbers give numbers, and anything else gives arrays."""
# A number is ArrayLike too, so each pair of overloads overlaps on purpose.
# mypy: disable-error-code=misc
from typing import Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Bools, Floats, Ints, Out, Outs, Real
from ._polygon import Polygon
from ._results import Gradient, Move, Nearest, RayHit, Vector
from ._space import Space

class Queries(Space):
    @overload
    def to_pixels(self, x: Real, y: Real, *, out: None = None) -> Vector[float]: ...
    @overload
    def to_pixels(self, x: ArrayLike, y: ArrayLike, *, out: Outs = None) -> Vector[Floats]: ...
    @overload
    def from_pixels(self, x: Real, y: Real, *, out: None = None) -> Vector[float]: ...
    @overload
    def from_pixels(self, x: ArrayLike, y: ArrayLike, *, out: Outs = None) -> Vector[Floats]: ...

    @overload
    def point(self, x: Real, y: Real, *, method: Literal["exact", "bounds"] = "exact",
              out: None = None) -> bool: ...
    @overload
    def point(self, x: ArrayLike, y: ArrayLike, *, method: Literal["exact", "bounds"] = "exact",
              out: Out = None) -> Bools: ...
    @overload
    def circle(self, x: Real, y: Real, r: Real, *, method: Literal["exact", "ring"] = "exact",
               samples: int = 20, out: None = None) -> bool: ...
    @overload
    def circle(self, x: ArrayLike, y: ArrayLike, r: ArrayLike, *,
               method: Literal["exact", "ring"] = "exact", samples: int = 20,
               out: Out = None) -> Bools: ...
    @overload
    def distance(self, x: Real, y: Real, r: Real | None = None, *, reach: float | None = None,
                 method: Literal["exact", "march"] = "exact", samples: int = 20,
                 step: float | None = None, out: None = None) -> float: ...
    @overload
    def distance(self, x: ArrayLike, y: ArrayLike, r: ArrayLike | None = None, *,
                 reach: float | None = None, method: Literal["exact", "march"] = "exact",
                 samples: int = 20, step: float | None = None, out: Out = None) -> Floats: ...
    @overload
    def nearest(self, x: Real, y: Real, *, reach: float | None = None,
                out: None = None) -> Nearest[float]: ...
    @overload
    def nearest(self, x: ArrayLike, y: ArrayLike, *, reach: float | None = None,
                out: Outs = None) -> Nearest[Floats]: ...
    @overload
    def signed(self, x: Real, y: Real, *, reach: float | None = None,
               out: None = None) -> Gradient[float]: ...
    @overload
    def signed(self, x: ArrayLike, y: ArrayLike, *, reach: float | None = None,
               out: Outs = None) -> Gradient[Floats]: ...
    @overload
    def normal(self, x: Real, y: Real, r: Real, *, out: None = None) -> Vector[float]: ...
    @overload
    def normal(self, x: ArrayLike, y: ArrayLike, r: ArrayLike, *,
               out: Outs = None) -> Vector[Floats]: ...
    @overload
    def ray(self, x: Real, y: Real, dx: Real, dy: Real, *, reach: float | None = None,
            method: Literal["exact", "march"] = "exact", step: float | None = None,
            out: None = None) -> float: ...
    @overload
    def ray(self, x: ArrayLike, y: ArrayLike, dx: ArrayLike, dy: ArrayLike, *,
            reach: float | None = None, method: Literal["exact", "march"] = "exact",
            step: float | None = None, out: Out = None) -> Floats: ...
    @overload
    def ray_hit(self, x: Real, y: Real, dx: Real, dy: Real, *, reach: float | None = None,
                out: None = None) -> RayHit[float, int]: ...
    @overload
    def ray_hit(self, x: ArrayLike, y: ArrayLike, dx: ArrayLike, dy: ArrayLike, *,
                reach: float | None = None, out: Outs = None) -> RayHit[Floats, Ints]: ...
    @overload
    def sight(self, x1: Real, y1: Real, x2: Real, y2: Real, *,
              method: Literal["exact", "march"] = "exact", step: float | None = None,
              out: None = None) -> bool: ...
    @overload
    def sight(self, x1: ArrayLike, y1: ArrayLike, x2: ArrayLike, y2: ArrayLike, *,
              method: Literal["exact", "march"] = "exact", step: float | None = None,
              out: Out = None) -> Bools: ...
    def scan(self, x: ArrayLike, y: ArrayLike, angle: ArrayLike, beams: ArrayLike, *,
             fov: float | None = None, reach: float | None = None,
             method: Literal["exact", "march"] = "exact", step: float | None = None,
             out: Out = None) -> Floats: ...
    @overload
    def cast(self, x: Real, y: Real, r: Real, dx: Real, dy: Real, *,
             reach: float | None = None, method: Literal["exact", "substep"] = "exact",
             step: float | None = None, out: None = None) -> float: ...
    @overload
    def cast(self, x: ArrayLike, y: ArrayLike, r: ArrayLike, dx: ArrayLike, dy: ArrayLike, *,
             reach: float | None = None, method: Literal["exact", "substep"] = "exact",
             step: float | None = None, out: Out = None) -> Floats: ...
    @overload
    def move(self, x: Real, y: Real, r: Real, dx: Real, dy: Real, *, slides: int = 4,
             reach: float | None = None, out: None = None) -> Move[float]: ...
    @overload
    def move(self, x: ArrayLike, y: ArrayLike, r: ArrayLike, dx: ArrayLike, dy: ArrayLike, *,
             slides: int = 4, reach: float | None = None, out: Outs = None) -> Move[Floats]: ...
    @overload
    def push(self, x: Real, y: Real, r: Real, *, reach: float | None = None,
             out: None = None) -> Vector[float]: ...
    @overload
    def push(self, x: ArrayLike, y: ArrayLike, r: ArrayLike, *, reach: float | None = None,
             out: Outs = None) -> Vector[Floats]: ...
    @overload
    def box_move(self, x: Real, y: Real, width: Real, height: Real, dx: Real, dy: Real, *,
                 out: None = None) -> Move[float]: ...
    @overload
    def box_move(self, x: ArrayLike, y: ArrayLike, width: ArrayLike, height: ArrayLike,
                 dx: ArrayLike, dy: ArrayLike, *, out: Outs = None) -> Move[Floats]: ...
    @overload
    def walk(self, x: Real, y: Real, width: Real, height: Real, dx: Real, dy: Real, *,
             climb: int = 2, platforms: Space | None = None, out: None = None) -> Move[float]: ...
    @overload
    def walk(self, x: ArrayLike, y: ArrayLike, width: ArrayLike, height: ArrayLike, dx: ArrayLike,
             dy: ArrayLike, *, climb: int = 2, platforms: Space | None = None,
             out: Outs = None) -> Move[Floats]: ...
    @overload
    def footprint(self, polygon: Polygon | ArrayLike, x: Real, y: Real, angle: Real, *,
                  method: Literal["exact", "outline", "points"] = "exact",
                  step: float | None = None, out: None = None) -> bool: ...
    @overload
    def footprint(self, polygon: Polygon | ArrayLike, x: ArrayLike, y: ArrayLike, angle: ArrayLike,
                  *, method: Literal["exact", "outline", "points"] = "exact",
                  step: float | None = None, out: Out = None) -> Bools: ...
    @overload
    def footprint_distance(self, polygon: Polygon | ArrayLike, x: Real, y: Real, angle: Real, *,
                           reach: float | None = None, out: None = None) -> float: ...
    @overload
    def footprint_distance(self, polygon: Polygon | ArrayLike, x: ArrayLike, y: ArrayLike,
                           angle: ArrayLike, *, reach: float | None = None,
                           out: Out = None) -> Floats: ...
    @overload
    def motion(self, polygon: Polygon | ArrayLike, x1: Real, y1: Real, angle1: Real, x2: Real,
               y2: Real, angle2: Real, *, method: Literal["exact", "substep"] = "exact",
               step: float | None = None, out: None = None) -> bool: ...
    @overload
    def motion(self, polygon: Polygon | ArrayLike, x1: ArrayLike, y1: ArrayLike, angle1: ArrayLike,
               x2: ArrayLike, y2: ArrayLike, angle2: ArrayLike, *,
               method: Literal["exact", "substep"] = "exact", step: float | None = None,
               out: Out = None) -> Bools: ...
    @overload
    def overlap(self, sprite: Space, x: Real, y: Real, *,
                method: Literal["exact", "bounds"] = "exact", out: None = None) -> int: ...
    @overload
    def overlap(self, sprite: Space, x: ArrayLike, y: ArrayLike, *,
                method: Literal["exact", "bounds"] = "exact",
                out: Out = None) -> NDArray[np.uint32]: ...

@overload
def circle_pair(x1: Real, y1: Real, r1: Real, x2: Real, y2: Real, r2: Real, *,
                out: None = None) -> bool: ...
@overload
def circle_pair(x1: ArrayLike, y1: ArrayLike, r1: ArrayLike, x2: ArrayLike, y2: ArrayLike,
                r2: ArrayLike, *, out: Out = None) -> Bools: ...
@overload
def box_pair(x1: Real, y1: Real, width1: Real, height1: Real, x2: Real, y2: Real,
             width2: Real, height2: Real, *, out: None = None) -> bool: ...
@overload
def box_pair(x1: ArrayLike, y1: ArrayLike, width1: ArrayLike, height1: ArrayLike, x2: ArrayLike,
             y2: ArrayLike, width2: ArrayLike, height2: ArrayLike, *,
             out: Out = None) -> Bools: ...
def contacts(x: ArrayLike, y: ArrayLike, r: ArrayLike) -> tuple[Ints, Ints]: ...
