"""Times each call from Python beside the same call from compiled code.

usage: overhead.py LIBHITMASK.SO [MAP]

The library must be built from the same source as the package. It needs numba, whose loop calls the
library's functions as C would.
"""
import ctypes
import sys
import threading
from collections.abc import Callable
from typing import Any

import numba  # type: ignore
import numpy as np
from timing import free_rows, interleaved, print_table

import hitmask

BATCH = 16384
SINGLE_CALLS = 500
BEAMS = np.linspace(-2, 2, 64, dtype=np.float32)
RESOLUTION = 0.05
GOALS = 8

# Each query's columns, and how many answers it has.
QUERIES = {"circle": ("x y r", 1), "distance": ("x y r", 1), "nearest": ("x y", 3),
           "ray": ("x y dx dy", 1), "scan": ("x y angle", 1), "cast": ("x y r dx dy", 1),
           "move": ("x y r dx dy", 4)}


@numba.njit  # type: ignore
def repeat_in_c(function: Any, arguments: Any, times: int) -> None:
    for _ in range(times):
        assert function(*arguments) == 0


class Library:
    """The C library's own mask, index and plan for a map."""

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

    def address(self, array: Any) -> int:
        self.kept.append(array)
        return int(array.ctypes.data)

    def caller(self, name: str, columns: list[Any], times: int) -> Callable[[], Any]:
        count = len(columns[0])
        inputs = [self.address(column) for column in columns]
        answers = [self.address(np.empty(count * (len(BEAMS) if name == "scan" else 1), np.float32))
                   for _ in range(QUERIES[name][1])]
        if name == "move":
            inputs[:3] = [self.address(np.array(inputs[:3], np.uintp))]
            answers = [self.address(np.array(answers, np.uintp))]
        beams = [len(BEAMS), self.address(BEAMS)] if name == "scan" else []
        arguments = (*self.handles, *beams, count, *inputs, *answers)
        function = getattr(self.functions, f"hm_{name}")
        function.argtypes = [ctypes.c_ssize_t] * len(arguments)
        return lambda: repeat_in_c(function, arguments, times)

    def stepper(self, cells: Any, goals: Any, times: int) -> Callable[[], Any]:
        """Steps a crowd with the default options, but for room for GOALS goals."""
        grid, crowd = ctypes.c_void_p(), ctypes.c_void_p()
        count = ctypes.c_size_t(len(cells[0]))
        options = (ctypes.c_uint32 * 8)(32, 6, 2, 0, GOALS, 0, 1, 0)
        calls = self.functions
        assert not calls.hm_grid_create(ctypes.c_void_p(self.handles[1]), None, ctypes.byref(grid))
        assert not calls.hm_crowd_create(grid, count, options, ctypes.byref(crowd))
        for call, (x, y) in (calls.hm_crowd_place, cells), (calls.hm_crowd_set_goals, goals):
            assert not call(crowd, count, None, x.tobytes(), y.tobytes())
        calls.hm_crowd_step.argtypes = [ctypes.c_ssize_t] * 2
        return lambda: repeat_in_c(calls.hm_crowd_step, (crowd.value, 0), times)


def caller(mask: hitmask.Mask, name: str, columns: list[Any], times: int) -> Callable[[], None]:
    query, arguments = getattr(mask, name), columns + [BEAMS] * (name == "scan")

    def repeat() -> None:
        for _ in range(times):
            query(*arguments)
    return repeat


def beside_a_thread(*works: Callable[[], None]) -> list[float]:
    done = threading.Event()
    idler = threading.Thread(target=done.wait)
    idler.start()
    times = interleaved(*works)
    done.set()
    idler.join()
    return times


def measure(library: Library, mask: hitmask.Mask, world: hitmask.Mask, name: str) -> list[str]:
    rows = free_rows(mask, BATCH // len(BEAMS) if name == "scan" else BATCH)
    metres = {key: column * RESOLUTION for key, column in rows.items()}
    metres["x"], metres["y"] = world.from_pixels(rows["x"], rows["y"])
    metres["dy"], metres["angle"] = -metres["dy"], -rows["angle"]
    names = QUERIES[name][0].split()
    columns, first = [rows[key] for key in names], [rows[key][:1] for key in names]

    one_in_c, *ones = interleaved(
        library.caller(name, first, SINGLE_CALLS),
        caller(mask, name, [float(column[0]) for column in first], SINGLE_CALLS),
        caller(mask, name, first, SINGLE_CALLS))
    pair = library.caller(name, columns, 8), caller(mask, name, columns, 8)
    in_c, *batches = interleaved(
        *pair, caller(mask, name, [column.astype(float) for column in columns], 8),
        caller(world, name, [metres[key].astype(float) for key in names], 8))
    threaded_in_c, threaded = beside_a_thread(*pair)
    ratios = [batches[0] / in_c, threaded / threaded_in_c, batches[1] / in_c, batches[2] / in_c]
    return [name, *(f"{(one - one_in_c) / SINGLE_CALLS * 1e6:.2f} µs" for one in ones),
            f"{in_c / 8 / BATCH * 1e9:.3g} ns", *(f"{ratio:.2f}×" for ratio in ratios)]


def measure_crowd(library: Library, mask: hitmask.Mask, count: int, times: int) -> list[str]:
    free = np.argwhere(~mask.to_array())[:, ::-1].astype(np.int32)
    cells = np.random.default_rng(1).choice(free, count, replace=False).T
    goals = cells[:, np.arange(count)[::-1] % GOALS]

    def stepper(reads: bool) -> Callable[[], None]:
        crowd = hitmask.Crowd(hitmask.Grid(mask), count, max_goals=GOALS)
        crowd.place(*cells)
        crowd.set_goals(*goals)

        def repeat() -> None:
            for _ in range(times):
                crowd.step()
                if reads:
                    _ = crowd.cells, crowd.arrived
        return repeat

    seconds = interleaved(library.stepper(cells, goals, times), stepper(False), stepper(True))
    return [f"{count:,}", *(f"{each / times * 1e6:.3g} µs" for each in seconds)]


def main(path: str, map_name: str = "caves") -> None:
    mask = hitmask.load(map_name).in_pixels()
    world = hitmask.Mask(mask, resolution=RESOLUTION)
    for each in mask, world:
        each.build_index(rays=True)
    library = Library(path, mask)
    print_table(["query", "a call, numbers", "a call, arrays", "C, a row", "float32",
                 "with threads", "float64", "metres"],
                [measure(library, mask, world, name) for name in QUERIES])
    print_table(["agents", "a tick in C", "`step()`", "with `cells` and `arrived`"],
                [measure_crowd(library, mask, 10, 100), measure_crowd(library, mask, 10_000, 2)])


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
