"""Threads share objects freely. HAMMER_SECONDS makes each test go on for longer."""
import contextlib
import faulthandler
import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from common import MAPS, QUERIES, ask, assert_same, columns_for, scatter

import hitmask

SECONDS = float(os.environ.get("HAMMER_SECONDS", 0.05))


def hammer(*jobs):
    """Repeats each job in a thread of its own. A deadlock ends the run, with every stack."""
    def repeat(job):
        job()
        while time.monotonic() < end:
            job()

    end, interval = time.monotonic() + SECONDS, sys.getswitchinterval()
    faulthandler.dump_traceback_later(SECONDS + 300, exit=True, file=sys.__stderr__)
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(len(jobs)) as pool:
            list(pool.map(repeat, jobs))
    finally:
        sys.setswitchinterval(interval)
        faulthandler.cancel_dump_traceback_later()


def despite_refusals(job):
    def run():
        with contextlib.suppress(hitmask.BlockedError, hitmask.InvalidRowError):
            job()
    return run


def test_the_gil_is_released(mask):
    """With no timed switches, the watcher runs only if the query lets it."""
    columns = columns_for("distance", 200_000)
    out = np.empty(200_000, np.float32)
    asking, seen = threading.Event(), threading.Event()
    watcher = threading.Thread(target=lambda: asking.wait() and seen.set())
    mask.build_index()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        watcher.start()
        asking.set()
        was_seen = any(mask.distance(*columns, out=out) is out and seen.is_set()
                       for _ in range(3000))
    finally:
        sys.setswitchinterval(interval)
    watcher.join()
    assert was_seen


@pytest.mark.parametrize("name", QUERIES)
def test_a_query_sees_all_of_an_edit_or_none(mask, name):
    columns = [column.astype(float) for column in columns_for(name, 5000)]
    states = [hitmask.Mask(scatter(seed)) for seed in (1, 2)]
    expected = [b"".join(part.tobytes() for part in ask(state, name, columns)) for state in states]

    def edit():
        for state in states:
            mask.copy_box(state, 0, 0, 200, 150)

    def query():
        assert b"".join(part.tobytes() for part in ask(mask, name, columns)) in expected

    hammer(edit, query, query)


def test_everything_at_once(mask):
    other = hitmask.Mask(scatter(2))
    grid = hitmask.Grid(mask, cell=2, directions=8, clearance=1)
    y, x = np.nonzero(grid.is_free(*np.indices(grid.shape)[::-1]))
    flow, crowd = hitmask.Flow(grid), hitmask.Agents(grid, x[::9], y[::9], exclusive=True)
    random, row = np.random.default_rng(4), np.arange(100)

    hammer(lambda: mask.fill_disc(*random.uniform(0, 150, (2, 80)), 3, random.random(80) < 0.1),
           lambda: mask.fill_mask(other, row + 190, 0),
           lambda: mask.fill_polygon([(0, 0), (9, 0), (0, 9)]),
           lambda: other.copy_box(mask, row, 0, 1, 1),
           lambda: (mask.overlap(other, row, 0), other.overlap(mask, row, 0)),
           lambda: (mask.build_index(rays=True), mask.distance_field(), mask.copy(), mask.nbytes),
           lambda: (flow.read(x, y), hitmask.Flow(hitmask.Grid(mask, cell=8)), mask.bounds),
           despite_refusals(lambda: flow.aim(x[500], y[500])),
           despite_refusals(lambda: crowd.chase(flow, ticks=3)),
           despite_refusals(lambda: crowd.step("persistent", ticks=3)))
    columns = columns_for("ray", 5000)
    assert_same([mask.ray(*columns)], [hitmask.Mask(mask, auto_index=False).ray(*columns)])


def test_threads_share_a_crowd_while_its_grid_changes():
    mask = hitmask.Mask(np.zeros((40, 40)))
    grid, random = hitmask.Grid(mask), np.random.default_rng(5)
    crowds = [hitmask.Crowd(grid, shape) for shape in ((20, 20), (2, 2))]
    for crowd in crowds:
        crowd.place(*np.indices(crowd.shape))

    def step():
        for crowd in crowds:
            crowd.step()
            x, y = crowd.cells
            assert len(np.unique(y * 40 + x)) == len(crowd)

    hammer(step, step, lambda: crowds[0].windows(2),
           lambda: [it.set_goals(*random.integers(0, 40, (2, *it.shape))) for it in crowds],
           lambda: mask.fill_pixel(*random.integers(0, 40, (2, 9)), random.random(9) < 0.1),
           lambda: grid.set_costs(random.integers(1, 3, (40, 40)) if random.integers(2) else None))
    assert crowds[0].tick == crowds[1].tick > 0


def test_an_array_cannot_be_resized_under_a_query(mask):
    x, out = np.ones(300_000, np.float32), np.ones(300_000, np.float32)

    def resize():
        for array in x, out:
            with contextlib.suppress(ValueError):
                array.resize(1, refcheck=False)
            with contextlib.suppress(ValueError):
                array.resize(300_000, refcheck=False)

    def query():
        with contextlib.suppress(ValueError):
            assert mask.distance(x, 5, out=out) is out

    hammer(resize, query)


def scribbler(arrays):
    """Writes wild numbers over arrays and then puts them back, mostly without the GIL."""
    random = np.random.default_rng(5)
    versions = []
    for array in arrays:
        wild = [np.nan, np.inf, -3e38, 1e9, -1, 0] if array.dtype.kind == "f" else [-9, 2**30, 9]
        versions += [(array, random.choice(wild, array.shape).astype(array.dtype)),
                     (array, random.permutation(array)), (array, array.copy())]
    return lambda: [np.copyto(array, version) for array, version in versions]


@pytest.mark.parametrize("indexed", [False, True])
@pytest.mark.parametrize("name", QUERIES)
def test_arrays_may_be_overwritten_during_a_query(name, indexed):
    mask = hitmask.Mask(scatter(), auto_index=indexed)
    columns = columns_for(name, 2000)
    expected = ask(mask, name, columns)
    out = tuple(part.copy() for part in expected)
    hammer(scribbler(columns + [part for part in out if part.dtype.kind == "f"]),
           despite_refusals(lambda: ask(mask, name, columns, out=out)))
    assert_same(ask(mask, name, columns), expected)


def test_other_arrays_may_be_overwritten_too(mask):
    x, y, r = columns_for("circle", 2000)
    field = mask.distance_field()
    grid = hitmask.Grid(hitmask.Mask(np.zeros((60, 60))), directions=8)
    hammer(scribbler([x, y, r]), despite_refusals(lambda: hitmask.contacts(x, y, r)))
    hammer(scribbler([field]), lambda: mask.distance_field(signed=True, out=field))
    for exclusive in False, True:
        crowd = hitmask.Agents(grid, *np.indices((40, 40)), exclusive=exclusive)
        hammer(scribbler([crowd.x, crowd.y, crowd.heading]),
               despite_refusals(lambda: crowd.step("persistent", ticks=4)))
    assert_same([mask.distance_field(out=field)], [mask.distance_field()])


def test_maps_load_in_many_threads():
    expected = hitmask.load(MAPS / "office.yaml").to_array()
    hammer(*[lambda: assert_same([hitmask.load(MAPS / "office.yaml").to_array()], [expected])] * 3)
