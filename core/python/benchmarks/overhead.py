"""Times each query from Python beside the same call from compiled code.

usage: overhead.py LIBHITMASK.SO [MAP]

The library must be built from the same source as the package. It needs numba, whose loop calls the
library's functions as C would.
"""
import ctypes
import sys
from collections.abc import Callable
from functools import partial
from timeit import Timer
from typing import Any

import numba  # type: ignore
import numpy as np
from timing import free_rows, interleaved, print_table

import hitmask

BATCH = 16384
BEAMS = np.linspace(-2, 2, 64, dtype=np.float32)
RESOLUTION = 0.05

# The arguments of each query's C function after its count. Commas join the members of a struct.
QUERIES = {"circle": "x y r out", "distance": "x y r out", "nearest": "x y out out out",
           "ray": "x y dx dy out", "scan": "x y angle out", "cast": "x y r dx dy out",
           "move": "x,y,r dx dy out,out,out,out"}


@numba.njit  # type: ignore
def repeat_in_c(function: Any, arguments: Any, times: int) -> None:
    for _ in range(times):
        assert function(*arguments) == 0


class Library:
    """The C library's own plan, mask and index for a map."""

    def __init__(self, path: str, mask: hitmask.Mask) -> None:
        self.functions = ctypes.CDLL(path)
        self.kept: list[Any] = []
        plan, pixels, index = (ctypes.c_void_p() for _ in range(3))
        with_rays = (ctypes.c_uint32 * 3)(12, 0, 1)
        assert not self.functions.hm_plan_create(None, ctypes.byref(plan))
        assert not self.functions.hm_mask_from_bytes(
            mask.to_array().tobytes(), mask.width, mask.height, ctypes.c_ssize_t(mask.width), 0,
            ctypes.byref(pixels))
        assert not self.functions.hm_index_create(pixels, with_rays, ctypes.byref(index))
        self.handles = [plan.value, pixels.value, index.value]

    def address(self, argument: str, rows: dict[str, Any]) -> int:
        if "," in argument:
            array = np.array([self.address(name, rows) for name in argument.split(",")], np.uintp)
        else:
            array = np.empty(BATCH, np.float32) if argument == "out" else rows[argument]
        self.kept.append(array)
        return int(array.ctypes.data)

    def caller(self, name: str, rows: dict[str, Any], count: int, times: int) -> Callable[[], Any]:
        beams = [len(BEAMS), BEAMS.ctypes.data] if name == "scan" else []
        arguments = (*self.handles, *beams, count,
                     *(self.address(argument, rows) for argument in QUERIES[name].split()))
        function = getattr(self.functions, f"hm_{name}")
        function.argtypes = [ctypes.c_ssize_t] * len(arguments)
        return partial(repeat_in_c, function, arguments, times)


def caller(mask: hitmask.Mask, name: str, rows: dict[str, Any], convert: Callable[[Any], Any],
           times: int) -> Callable[[], Any]:
    names = [word for word in QUERIES[name].replace(",", " ").split() if word != "out"]
    variables = {"mask": mask, "beams": BEAMS, **{key: convert(rows[key]) for key in names}}
    call = f"mask.{name}({', '.join(names + ['beams'] * (name == 'scan'))})"
    return partial(Timer(call, globals=variables).timeit, times)


def measure(library: Library, mask: hitmask.Mask, world: hitmask.Mask, name: str) -> list[str]:
    count = BATCH // len(BEAMS) if name == "scan" else BATCH
    rows = free_rows(mask, count)
    metres = {key: column * RESOLUTION for key, column in rows.items()}
    metres["x"], metres["y"] = world.from_pixels(rows["x"], rows["y"])
    metres["dy"], metres["angle"] = -metres["dy"], -rows["angle"]

    one_in_c, *ones = interleaved(
        library.caller(name, rows, 1, 1000),
        caller(mask, name, rows, lambda column: float(column[0]), 1000),
        caller(mask, name, rows, lambda column: column[:1], 1000))
    in_c, *batches = interleaved(
        library.caller(name, rows, count, 4), caller(mask, name, rows, np.float32, 4),
        caller(mask, name, rows, np.float64, 4), caller(world, name, metres, np.float64, 4))
    return [name, *(f"{(one - one_in_c) / 1000 * 1e9:.0f} ns" for one in ones),
            f"{in_c / 4 / BATCH * 1e9:.3g} ns", *(f"{batch / in_c:.2f}×" for batch in batches)]


def main(path: str, map_name: str = "caves") -> None:
    mask = hitmask.load(map_name).in_pixels()
    world = hitmask.Mask(mask, resolution=RESOLUTION)
    for each in mask, world:
        each.build_index(rays=True)
    library = Library(path, mask)
    print_table(["query", "a call adds, numbers", "arrays", "C, a row", "float32", "float64",
                 "metres"], [measure(library, mask, world, name) for name in QUERIES])


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
