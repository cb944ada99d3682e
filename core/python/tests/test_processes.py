"""Forks and signals."""
import contextlib
import importlib
import os
import signal
import subprocess
import sys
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
def alarms(handler, period=0.02):
    """Calls the handler, as a signal's, every `period` seconds."""
    before = signal.signal(signal.SIGALRM, lambda *_: handler())
    signal.setitimer(signal.ITIMER_REAL, period, period)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def holds_in_a_child(check):
    pid = os.fork()
    if pid == 0:
        try:
            os._exit(0 if check() else 1)
        finally:
            os._exit(2)
    return os.waitpid(pid, 0)[1] == 0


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
            assert holds_in_a_child(child)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("main_thread_edits", [False, True])
def test_a_forked_child_has_all_of_a_long_edit_or_none(main_thread_edits):
    mask = hitmask.Mask(np.zeros((2000, 2000)))
    # The first and last rows each draw a mark, and the many between take their time.
    x, r = np.full(1000, 1000), np.full(1000, 900)
    x[[0, -1]], r[[0, -1]] = (10, 1990), 5
    solid = np.arange(1000) % 3 == 0
    outcomes = []

    def fork():
        threading.Event().wait(0.02)
        outcomes.append(holds_in_a_child(lambda: mask.point(10, 1000) == mask.point(1990, 1000)))

    jobs = [lambda: mask.fill_disc(x, 1000, r, solid), fork]
    thread = threading.Thread(target=jobs.pop(main_thread_edits))
    thread.start()
    jobs[0]()
    thread.join()
    assert outcomes == [True]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_has_no_agents_in_mid_step():
    importlib.reload(hitmask)  # which must not have a fork take its lock twice
    agents = hitmask.Agents(hitmask.Grid(hitmask.Mask(np.zeros((99, 99)))), *np.indices((50, 50)),
                            exclusive=True)
    with in_threads(lambda: agents.step(ticks=200)):
        assert all(holds_in_a_child(lambda: not agents.reserved.any()) for _ in range(5))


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


def test_ctrl_c_stops_a_few_edits_of_a_whole_large_map():
    mask, widths = hall(8192), np.append(np.full(59, 8191), 8192)
    with alarms(interrupt), pytest.raises(KeyboardInterrupt):
        mask.fill_box(0, 0, widths, 8192, np.arange(60) % 2)
    assert not mask.point(8191, 9)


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


def hall(side):
    return hitmask.Mask(np.eye(1, side * side, 5, bool).reshape(side, side), outside="solid")


def stale_flow():
    flow = hitmask.Flow(hitmask.Grid(hall(3000)), 9, 9)
    flow.grid.mask.fill_box(0, 99, 2000, 1)
    return flow


def seekers():
    crowd = hitmask.Crowd(hitmask.Grid(hall(500), directions=8), 100)
    crowd.place(np.arange(100), 499)
    crowd.set_goals(np.arange(100) + 400, 0)
    return crowd


# What to make beforehand, and the long call.
LONG_CALLS = {
    "index": (lambda: hall(6500), lambda mask: mask.build_index(rays=True)),
    "lazy index": (lambda: hall(6500), lambda mask: mask.scan(np.full(1200, -1), 0, 0, 8192)),
    "grid": (lambda: hall(5100), lambda mask: hitmask.Grid(mask, clearance=3)),
    "flow": (lambda: hitmask.Flow(hitmask.Grid(hall(3000))), lambda flow: flow.aim(9, 9)),
    "stale flow": (stale_flow, lambda flow: flow.read(0, 0)),
    "crowd": (lambda: hitmask.Grid(hall(1700)), lambda grid: hitmask.Crowd(grid, 1)),
    "polygon": (lambda: np.tile([(0, 0), (9, 2000)], (32_000, 1)),
                lambda corners: hall(2000).fill_polygon(corners)),
    "many circles": (lambda: np.arange(10**6), lambda x: hitmask.contacts(x, x, 1)),
    "many pairs": (lambda: np.zeros(8000), lambda x: hitmask.contacts(x, x, 1)),
    "load": (lambda: "caves:4096", hitmask.load),
}


def interrupt_in_mid_work(call):
    """The signal's handler raises only if it runs while another thread is at the work."""
    def interrupt_if_working():
        if set(threading.enumerate()) - before:
            interrupt()

    before = set(threading.enumerate())
    with alarms(interrupt_if_working, 0.001), pytest.raises(KeyboardInterrupt):
        call()
    while set(threading.enumerate()) - before:
        threading.Event().wait(0.01)


@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_does_not_wait_for_a_long_call(name):
    make, call = LONG_CALLS[name]
    subject = make()
    interrupt_in_mid_work(lambda: call(subject))


def test_an_interrupted_step_is_still_taken_whole():
    crowd, again = seekers(), seekers()
    interrupt_in_mid_work(crowd.step)
    again.step()
    assert crowd.tick == 1
    assert_same(crowd.cells, again.cells)


def test_an_interrupted_field_is_not_written_afterwards():
    mask, out = hall(8192), np.zeros((8192, 8192), np.float32)
    interrupt_in_mid_work(lambda: mask.distance_field(out=out))
    assert not out[::999].any()


def test_ctrl_c_ends_a_program_whose_map_never_comes(tmp_path):
    os.mkfifo(tmp_path / "map")
    program = subprocess.Popen(
        [sys.executable, "-c", "import hitmask, signal, sys; "
         "signal.signal(signal.SIGINT, signal.default_int_handler); hitmask.load(sys.argv[1])",
         tmp_path / "map"], stderr=subprocess.PIPE)
    with program, open(tmp_path / "map", "w"):
        program.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in program.communicate(timeout=60)[1]


def test_a_finaliser_may_use_a_mask_whose_work_was_left_running_at_exit():
    program = """if True:
        import hitmask, numpy, signal, threading, time

        class Saver:
            def __del__(self):
                self.mask.fill_pixel(1, 1)
                print(self.mask.point(1, 1))

        def interrupt(*_):
            if threading.active_count() > 1:
                signal.setitimer(signal.ITIMER_REAL, 0)
                time.sleep(0.02)
                raise KeyboardInterrupt

        saver = Saver()
        saver.mask = hitmask.Mask(numpy.zeros((3000, 3000), bool))
        flow = hitmask.Flow(hitmask.Grid(saver.mask))
        signal.signal(signal.SIGALRM, interrupt)
        signal.setitimer(signal.ITIMER_REAL, 0.002, 0.002)
        try:
            flow.aim(9, 9)
        except KeyboardInterrupt:
            print("interrupted")"""
    said = subprocess.check_output([sys.executable, "-c", program], text=True, timeout=60)
    assert said.split() == ["interrupted", "True"]
