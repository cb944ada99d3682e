"""Mask's queries, and those on pairs of shapes, which work in any one unit of length.

The extension checks the settings, broadcasts, converts and locks.
"""
from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arrays import Ints
from ._polygon import Polygon, hot_spots, outline
from ._results import Gradient, Move, Nearest, RayHit, Vector
from ._settings import even_beams, plan
from ._space import Nowhere, Space, direct, handle_of


class Queries(Space):
    @direct
    def point(self, x: ArrayLike, y: ArrayLike, *, method: str = "exact", out: Any = None) -> Any:
        """Whether each point's pixel is solid.

        With method="bounds", whether it is in or on the tight box around the solid pixels.
        """
        return _core.point(self, x, y, method=method, out=out)

    @direct
    def circle(self, x: ArrayLike, y: ArrayLike, r: ArrayLike, *, method: str = "exact",
               samples: int = 20, out: Any = None) -> Any:
        """Whether each circle overlaps a wall. Touching is no hit.

        With method="ring", whether one of `samples` points on its rim is in a solid pixel.
        """
        return _core.circle(self, x, y, r, method=method, samples=samples, out=out)

    @direct
    def distance(self, x: ArrayLike, y: ArrayLike, r: ArrayLike | None = None, *,
                 reach: float | None = None, method: str = "exact", samples: int = 20,
                 step: float | None = None, out: Any = None) -> Any:
        """How far the nearest wall's edge is from each point, or from the rim of a circle.

        It is 0 on or in a wall. With method="march", it is sampled every `step` along `samples`
        directions.
        """
        if r is None:
            return _core.distance(self, x, y, reach=reach, method=method, samples=samples,
                                  step=step, out=out)
        return _core.circle_distance(self, x, y, r, reach=reach, method=method, samples=samples,
                                     step=step, out=out)

    @direct
    def nearest(self, x: ArrayLike, y: ArrayLike, *, reach: float | None = None,
                out: Any = None) -> Nearest:
        """(distance, x, y): the gap, and the closest solid point, which in a wall is the point.

        If no wall is found, x and y are NaN.
        """
        return _core.nearest(self, x, y, reach=reach, out=out)

    @direct
    def signed(self, x: ArrayLike, y: ArrayLike, *, reach: float | None = None,
               out: Any = None) -> Gradient:
        """(distance, gx, gy): the gap, or in a wall minus the depth, and its unit gradient.

        A `reach` caps the distance on both sides. The gradient is (0, 0) where the distance is 0,
        capped or infinite.
        """
        return _core.signed(self, x, y, reach=reach, out=out)

    @direct
    def normal(self, x: ArrayLike, y: ArrayLike, r: ArrayLike, *, out: Any = None) -> Vector:
        """The unit vector that a surface faces, smoothed over the solid pixels within `r`.

        It is (0, 0) if there are none, or they balance. `r` may be up to 1,024 pixels.
        """
        return _core.normal(self, x, y, r, out=out)

    @direct
    def ray(self, x: ArrayLike, y: ArrayLike, dx: ArrayLike, dy: ArrayLike, *,
            reach: float | None = None, method: str = "exact", step: float | None = None,
            out: Any = None) -> Any:
        """How far each ray goes before it enters a solid pixel; 0 if it starts in one.

        (dx, dy) may have any length but 0. With method="march", the ray is sampled every `step`.
        """
        return _core.ray(self, x, y, dx, dy, reach=reach, method=method, step=step, out=out)

    @direct
    def ray_hit(self, x: ArrayLike, y: ArrayLike, dx: ArrayLike, dy: ArrayLike, *,
                reach: float | None = None, out: Any = None) -> RayHit:
        """(distance, pixel_x, pixel_y, nx, ny): ray(), its pixel, and the normal of the edge met.

        The pixel is in pixels on any mask. If the ray meets no wall it is NO_PIXEL twice. The
        normal is then (0, 0), as it is for a ray that starts in a wall.
        """
        return _core.ray_hit(self, x, y, dx, dy, reach=reach, out=out)

    @direct
    def sight(self, x1: ArrayLike, y1: ArrayLike, x2: ArrayLike, y2: ArrayLike, *,
              method: str = "exact", step: float | None = None, out: Any = None) -> Any:
        """Whether a wall BLOCKS the line between two points, however long it is.

        With method="march", the line is sampled every `step`.
        """
        return _core.sight(self, x1, y1, x2, y2, method=method, step=step, out=out)

    def scan(self, x: ArrayLike, y: ArrayLike, angle: ArrayLike, beams: ArrayLike, *,
             fov: float | None = None, reach: float | None = None, method: str = "exact",
             step: float | None = None, out: Any = None) -> Any:
        """A lidar: ray() along each beam of each pose, in an array of shape (*poses, beams).

        `beams` is a 1-D array of up to 8,192 angles in radians, each added to the pose's. Or it is
        a count, spread evenly from -fov/2 to fov/2, where `fov` is 3 pi / 2 by default. In metres,
        `angle` is ROS's yaw and the beams turn counter-clockwise, as in a LaserScan.
        """
        if isinstance(beams, (int, np.integer)):
            beams = even_beams(beams, fov)
        elif fov is not None:
            raise TypeError("fov goes with a count of beams, not with their angles")
        return _core.scan(self, beams, x, y, angle, reach=reach, method=method, step=step, out=out)

    @direct
    def cast(self, x: ArrayLike, y: ArrayLike, r: ArrayLike, dx: ArrayLike, dy: ArrayLike, *,
             reach: float | None = None, method: str = "exact", step: float | None = None,
             out: Any = None) -> Any:
        """How far each circle can move along (dx, dy) before it would hit; 0 if it hits already.

        With method="substep", the circle is tested every `step`.
        """
        return _core.cast(self, x, y, r, dx, dy, reach=reach, method=method, step=step, out=out)

    @direct
    def move(self, x: ArrayLike, y: ArrayLike, r: ArrayLike, dx: ArrayLike, dy: ArrayLike, *,
             slides: int = 4, reach: float | None = None, out: Any = None) -> Move:
        """(x, y, nx, ny): where each circle ends, and the normal of the last wall that stopped it.

        (dx, dy) is the whole displacement. The circle slides on along a wall up to `slides` times.
        To move bodies in place, give out=(x, y, None, None).

        A circle never passes through a wall. One that starts in a wall is first pushed out, if that
        takes its centre no further than 2r or `reach`, and over no solid pixel. Otherwise it moves
        as the largest circle that fits where it stands, or stays if its centre is in a wall.
        """
        return _core.move(self, x, y, r, dx, dy, slides=slides, reach=reach, out=out)

    @direct
    def push(self, x: ArrayLike, y: ArrayLike, r: ArrayLike, *, reach: float | None = None,
             out: Any = None) -> Vector:
        """(x, y): a near place where each circle is free. A free circle stays.

        It may lie beyond a thin wall. Both are NaN if there is none within `reach` (50 pixels by
        default).
        """
        return _core.push(self, x, y, r, reach=reach, out=out)

    @direct
    def box_move(self, x: ArrayLike, y: ArrayLike, width: ArrayLike, height: ArrayLike,
                 dx: ArrayLike, dy: ArrayLike, *, out: Any = None) -> Move:
        """(x, y, nx, ny): where each upright box's top-left corner ends. In pixels only.

        It moves until a face meets a wall, and goes on along the other axis. nx and ny are each
        -1, 0 or 1: which way a wall pushed back. A box that starts in a wall is first shifted out
        along one axis, by at most half its size; if that will not free it, it stays.
        """
        return _core.box_move(self, x, y, width, height, dx, dy, out=out)

    @direct
    def walk(self, x: ArrayLike, y: ArrayLike, width: ArrayLike, height: ArrayLike, dx: ArrayLike,
             dy: ArrayLike, *, climb: int = 2, platforms: Space | None = None,
             out: Any = None) -> Move:
        """box_move() for a platformer's characters. ny is -1 exactly when one ends standing.

        A box stands if dy >= 0 and ground touches its lower face. It then follows the ground up
        and down any step of at most `climb` pixels, at its full speed in x. `platforms` is another
        Mask of the same size, whose upper faces are ground and which stops nothing else.
        """
        if platforms is None or self._place.resolution:  # which this refuses
            return _core.walk(self, x, y, width, height, dx, dy, climb=climb, out=out)
        handle_of("platforms", platforms)
        if platforms._shape != self._shape or platforms._place != self._place:
            raise ValueError(f"platforms must have the mask's shape and origin, {self.shape} and "
                             f"{self.origin}, not {platforms.shape} and {platforms.origin}")
        if getattr(platforms, "outside") != "free":
            raise ValueError('platforms must have outside="free"')
        return _core.walk_on_platforms(self, platforms, x, y, width, height, dx, dy, climb=climb,
                                       out=out)

    def footprint(self, polygon: Polygon | ArrayLike, x: ArrayLike, y: ArrayLike, angle: ArrayLike,
                  *, method: str = "exact", step: float | None = None, out: Any = None) -> Any:
        """Whether a polygon, turned by `angle` and put at (x, y), overlaps a wall.

        `polygon` is a Polygon, or the corners of one, which is slower. With method="outline", its
        edges are sampled every `step`. With method="points", only its corners are tested: 1 to 64
        hot spots, which need not make a polygon.
        """
        if method == "points":
            points = hot_spots(polygon, self.resolution)
            return _core.footprint_points(self, x, y, angle, method=method, points=points, out=out)
        return _core.footprint(self, self._prepared(polygon), x, y, angle, method=method, step=step,
                               out=out)

    def footprint_distance(self, polygon: Polygon | ArrayLike, x: ArrayLike, y: ArrayLike,
                           angle: ArrayLike, *, reach: float | None = None, out: Any = None) -> Any:
        """How far the nearest wall is from a polygon, placed as in footprint.

        It is 0 if they touch or overlap.
        """
        return _core.footprint_distance(self, self._prepared(polygon), x, y, angle, reach=reach,
                                        out=out)

    def motion(self, polygon: Polygon | ArrayLike, x1: ArrayLike, y1: ArrayLike, angle1: ArrayLike,
               x2: ArrayLike, y2: ArrayLike, angle2: ArrayLike, *, method: str = "exact",
               step: float | None = None, out: Any = None) -> Any:
        """Whether a polygon hits a wall as it goes straight from one pose to another.

        It turns evenly, the shorter way round. The exact method never misses, and may also hit
        within 1/16 pixel of a wall. With method="substep", it tests both ends, and enough poses
        between them that no point of the body moves more than `step`.
        """
        return _core.motion(self, self._prepared(polygon), x1, y1, angle1, x2, y2, angle2,
                            method=method, step=step, out=out)

    def _prepared(self, polygon: Polygon | ArrayLike) -> object:
        resolution = self._place.resolution or None
        if isinstance(polygon, Polygon):
            return polygon._for_resolution(resolution)
        return outline(polygon, resolution)

    @direct
    def overlap(self, sprite: Space, x: ArrayLike, y: ArrayLike, *, method: str = "exact",
                out: Any = None) -> Any:
        """How many solid pixels of `sprite`, another Mask, lie on solid pixels. In pixels only.

        Its top-left pixel lies on the pixel that holds (x, y). With method="bounds", the answer is
        1 if the two masks' tight boxes share a point, and else 0.
        """
        handle_of("sprite", sprite)
        return _core.overlap(self, sprite, x, y, method=method, out=out)

    def to_pixels(self, x: ArrayLike, y: ArrayLike, *, out: Any = None) -> Vector:
        """Turns points in the mask's units into those of in_pixels(), as point() does."""
        return _core.to_pixels(self if self._place.resolution else Nowhere, x, y, out=out)

    def from_pixels(self, x: ArrayLike, y: ArrayLike, *, out: Any = None) -> Vector:
        """Turns points of in_pixels() into the mask's units. Add 0.5 for a pixel's centre."""
        return _core.from_pixels(self if self._place.resolution else Nowhere, x, y, out=out)


def circle_pair(x1: ArrayLike, y1: ArrayLike, r1: ArrayLike, x2: ArrayLike, y2: ArrayLike,
                r2: ArrayLike, *, out: Any = None) -> Any:
    """Whether two circles overlap, broadcast as in NumPy. Touching is no hit."""
    return _core.circle_pair(Nowhere, x1, y1, r1, x2, y2, r2, out=out)


def box_pair(x1: ArrayLike, y1: ArrayLike, width1: ArrayLike, height1: ArrayLike, x2: ArrayLike,
             y2: ArrayLike, width2: ArrayLike, height2: ArrayLike, *, out: Any = None) -> Any:
    """Whether two upright boxes share a point, broadcast as in NumPy. Touching is a hit.

    Each is given by its corner of least x and y, and its size.
    """
    return _core.box_pair(Nowhere, x1, y1, width1, height1, x2, y2, width2, height2, out=out)


def contacts(x: ArrayLike, y: ArrayLike, r: ArrayLike) -> tuple[Ints, Ints]:
    """(i, j): the rows of every pair of circles that overlap, with i < j. Touching is no hit.

    The arguments broadcast to one dimension. The pairs' order is repeatable, but not sorted.
    """
    return _core.contacts(plan(), x, y, r)
