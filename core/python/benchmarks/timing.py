"""What the benchmarks share: fair timing, queries to time, and tables."""
import statistics
import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import hitmask


def interleaved(*works: Callable[[], object], rounds: int = 31) -> list[float]:
    """Each work's median seconds. They are interleaved, so that noise affects all alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, own in zip(works, times):
            work()  # warms the cache after the other works
            start = time.perf_counter()
            work()
            own.append(time.perf_counter() - start)
    return [statistics.median(own) for own in times]


def free_rows(mask: hitmask.Mask, count: int) -> dict[str, NDArray[Any]]:
    """Columns of float32 for places in free pixels, with radii of 2 to 16 and steps of 4."""
    random = np.random.default_rng(1)
    y, x = random.choice(np.argwhere(~mask.to_array()), count).T + random.random((2, count)) * 0.99
    angle = random.uniform(-np.pi, np.pi, count)
    columns = {"x": x, "y": y, "r": random.uniform(2, 16, count), "angle": angle,
               "dx": 4 * np.cos(angle), "dy": 4 * np.sin(angle)}
    return {name: np.ascontiguousarray(column, np.float32) for name, column in columns.items()}


def print_table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in heading, ["---"] + ["--:"] * (len(heading) - 1), *rows:
        print("|", " | ".join(row), "|")
    print()
