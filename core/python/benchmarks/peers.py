"""Times the package beside pygame.mask, SciPy's distance transform and ray marches in numba.

usage: peers.py [MAP]
"""
import math
import os
import sys
from collections.abc import Callable
from typing import Any

import numba  # type: ignore
import numpy as np
from scipy import ndimage  # type: ignore
from timing import free_rows, interleaved, print_table

import hitmask

ROWS = 4096
POSES, BEAMS, REACH = 64, np.linspace(-2.35, 2.35, 256), 500.0
RADIUS = 8


@numba.njit(fastmath=True)  # type: ignore
def march(strides: Any, x: Any, y: Any, angle: Any, beams: Any, ranges: Any) -> None:
    """Goes along each beam by the stride of the pixel that it is in, until that is 0."""
    height, width = strides.shape
    cosines, sines = np.cos(beams), np.sin(beams)
    for pose in range(len(x)):
        cosine, sine = math.cos(angle[pose]), math.sin(angle[pose])
        for k in range(len(beams)):
            dx, dy = cosine * cosines[k] - sine * sines[k], sine * cosines[k] + cosine * sines[k]
            gone = 0.0
            while gone < REACH:
                at_x, at_y = x[pose] + gone * dx, y[pose] + gone * dy
                if not (0 <= at_x < width and 0 <= at_y < height):
                    gone = REACH
                    break
                stride = strides[np.uint32(at_y), np.uint32(at_x)]
                if stride == 0:
                    break
                gone += stride
            ranges[pose, k] = min(gone, REACH)


def nanoseconds(seconds: float) -> str:
    return f"{seconds * 1e9:,.0f} ns" if seconds >= 1e-7 else f"{seconds * 1e9:.3g} ns"


def compare(work: str, peer: str, theirs: Callable[[], Any], ours: Callable[[], Any], count: int,
            tolerance: float = 0) -> list[str]:
    differ = np.mean(abs(np.asarray(theirs(), float) - ours()) > tolerance)
    their_time, our_time = interleaved(theirs, ours, rounds=9)
    return [work, peer, nanoseconds(their_time / count), nanoseconds(our_time / count),
            f"{their_time / our_time:.3g}×", f"{differ:.1%}"]


def beside_pygame(mask: hitmask.Mask) -> list[list[str]]:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    import pygame

    def theirs(array: Any) -> Any:
        surface = pygame.surfarray.make_surface(array.T.astype(np.uint8))
        surface.set_colorkey(0)
        return pygame.mask.from_surface(surface)

    def disc(radius: int) -> Any:
        return np.hypot(*np.indices((2 * radius,) * 2) + 0.5 - radius) <= radius

    level, ship, ball = theirs(mask.to_array()), theirs(disc(32)), theirs(disc(RADIUS))
    sprite, rows = hitmask.Mask(disc(32)), free_rows(mask, ROWS)
    x, y = np.floor(rows["x"]), np.floor(rows["y"])
    places = list(zip(x.astype(int).tolist(), y.astype(int).tolist()))
    corners = [(i - RADIUS, j - RADIUS) for i, j in places]

    def areas() -> list[int]:
        return [level.overlap_area(ship, place) for place in places]

    def hits() -> list[bool]:
        return [level.overlap(ball, corner) is not None for corner in corners]

    return [
        compare("64 × 64 sprites, a batch", "pygame `overlap_area`", areas,
                lambda: mask.overlap(sprite, x, y), ROWS),
        compare("64 × 64 sprites, one by one", "pygame `overlap_area`", areas,
                lambda: [mask.overlap(sprite, i, j) for i, j in places], ROWS),
        compare("circles, a batch", "pygame `overlap` of a disc", hits,
                lambda: mask.circle(x, y, RADIUS), ROWS),
        compare("circles, one by one", "pygame `overlap` of a disc", hits,
                lambda: [mask.circle(i, j, RADIUS) for i, j in places], ROWS),
    ]


def beside_scipy(mask: hitmask.Mask) -> list[list[str]]:
    free = ~mask.to_array()
    return [compare("distance field, a pixel", "SciPy `distance_transform_edt`",
                    lambda: ndimage.distance_transform_edt(free), mask.distance_field, free.size,
                    tolerance=1)]


def beside_numba(mask: hitmask.Mask) -> list[list[str]]:
    free, rows = ~mask.to_array(), free_rows(mask, POSES)
    field = ndimage.distance_transform_edt(free).astype(np.float32)
    poses = rows["x"], rows["y"], rows["angle"]
    ranges = np.empty((POSES, len(BEAMS)), np.float32)

    def marcher(strides: Any) -> Callable[[], Any]:
        return lambda: march(strides, *poses, BEAMS, ranges) or ranges

    return [compare("scans, a beam", peer, marcher(strides),
                    lambda: mask.scan(*poses, BEAMS, reach=REACH), ranges.size, tolerance=1)
            for peer, strides in (("numba, steps of a pixel", free.view(np.uint8)),
                                  ("numba, steps by SciPy's field", field))]


def main(map_name: str = "caves") -> None:
    mask = hitmask.load(map_name).in_pixels()
    mask.build_index(rays=True)
    print_table(["work", "peer", "its time", "hitmask's", "ratio", "answers differ"],
                beside_pygame(mask) + beside_scipy(mask) + beside_numba(mask))


if __name__ == "__main__":
    if len(sys.argv) > 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
