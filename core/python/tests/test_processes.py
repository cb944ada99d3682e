"""Forks and signals."""
import contextlib
import os
import signal
import threading

import numpy as np
import pytest
from common import SPRITE, assert_same, columns_for, scatter

import hitmask


@contextlib.contextmanager
def in_threads(*jobs):
    """Repeats each job in a thread of its own."""
    def repeat(job):
        while not stop.is_set():
            job()

    stop = threading.Event()
    threads = [threading.Thread(target=repeat, args=[job]) for job in jobs]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()


@contextlib.contextmanager
def alarms(handler):
    """Calls the handler, as a signal's, every 20 ms."""
    before = signal.signal(signal.SIGALRM, lambda *_: handler())
    signal.setitimer(signal.ITIMER_REAL, 0.02, 0.02)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def interrupt():
    signal.setitimer(signal.ITIMER_REAL, 0)
    raise KeyboardInterrupt


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_use_what_other_threads_were_using():
    states = [hitmask.Mask(scatter(seed)) for seed in (1, 2)]
    mask, columns, rows = states[0].copy(), columns_for("ray", 50_000), np.arange(150)
    grid = hitmask.Grid(mask, cell=2)
    flow = hitmask.Flow(grid)

    def child():
        signal.alarm(20)  # ends a child that hangs
        whole = any((mask.to_array() == state.to_array()).all() for state in states)
        mask.fill_box(0, 0, 9, 9, False)
        mask.build_index(rays=True)
        flow.aim(0, 0)
        return whole and flow.read(1, 0).cost == 1 and np.array_equal(
            mask.ray(*columns), hitmask.Mask(mask, auto_index=False).ray(*columns))

    with in_threads(lambda: mask.ray(*columns), lambda: flow.read(rows, 0),
                    lambda: [mask.copy_box(state, 0, rows, 200, 1) for state in states]):
        for _ in range(20):
            pid = os.fork()
            if pid == 0:
                try:
                    os._exit(0 if child() else 1)
                finally:
                    os._exit(2)
            assert os.waitpid(pid, 0)[1] == 0


@pytest.mark.parametrize("call", [
    lambda mask, x, out: mask.cast(x, 75, 2, 1, 0.3, out=out),
    lambda mask, x, out: mask.scan(x[:4096, 0], 75, 0, 4096, method="march", step=1 / 64,
                                   out=out.reshape(4096, 4096)),
    lambda mask, x, out: mask.normal(x, 75, 900, out=(out, None))])
def test_ctrl_c_stops_a_query_early(mask, call):
    x = np.broadcast_to(np.float32(-20), (4096, 4096))
    out = np.zeros(x.shape, np.float32)
    out[-1] = -7
    with alarms(interrupt), pytest.raises(KeyboardInterrupt):
        call(mask, x, out)
    assert out[-1, -1] == -7
    mask.fill_mask(SPRITE, 0, 0)  # it would wait for ever if the mask were still locked


def test_ctrl_c_stops_an_edit_early():
    mask = hitmask.Mask(np.zeros((2000, 2000)))
    count = 200_000
    with alarms(interrupt), pytest.raises(KeyboardInterrupt):
        mask.fill_disc(1000, 1000, 900, np.arange(count) < count - 1)
    assert mask.point(1000, 1000)


def test_a_signal_handler_may_edit_the_mask_that_is_being_queried():
    mask = hitmask.Mask(np.zeros((300, 300)), outside="solid")
    x = np.full(1000, 150.0)
    with alarms(lambda: mask.fill_pixel(290, 150)):
        found = mask.distance(x, 150.5, method="march", samples=2048, step=1 / 32, reach=200)
        found = np.append(found, mask.normal(x.repeat(100), 150, 145).x)
    assert len(set(found[:1000])) == len(set(found[1000:])) == 1


def test_a_long_query_sees_all_of_an_edit_or_none():
    mask = hitmask.Mask(np.zeros((300, 300)), outside="solid")
    place = iter(range(299, 0, -1))
    with in_threads(lambda: (mask.fill_pixel(next(place, 1), 150), threading.Event().wait(0.02))):
        assert len(set(mask.normal(np.full(120_000, 150.0), 140, 160).x)) == 1


def test_an_interrupted_walk_counts_the_ticks_that_it_took():
    grid = hitmask.Grid(hitmask.Mask(np.zeros((99, 99))))
    crowd, again = (hitmask.Agents(grid, np.full(1000, 50), 50) for _ in range(2))
    with alarms(interrupt), pytest.raises(KeyboardInterrupt):
        crowd.step("uniform", ticks=5_000_000)
    assert 0 < crowd.tick < 5_000_000
    again.step("uniform", ticks=crowd.tick)
    assert_same([crowd.x, crowd.y], [again.x, again.y])
