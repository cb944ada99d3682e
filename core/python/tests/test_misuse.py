"""Nothing that a Python program does to these objects may crash it, or leak."""
import copy
import gc
import pickle
import sys
import weakref

import numpy as np
import pytest
from common import QUERIES, TRIANGLE, ask, assert_same, columns_for, scatter

import hitmask


def test_what_is_dropped_lives_on_for_what_was_made_over_it():
    flow = hitmask.Flow(hitmask.Grid(hitmask.Mask(np.zeros((300, 300)))), 0, 0)
    vars(flow.grid.mask).clear()
    vars(flow.grid).clear()
    gc.collect()
    litter = [hitmask.Grid(hitmask.Mask(np.ones((300, 300)))) for _ in range(5)]
    assert flow.read(299, 299).cost == 598 and litter


def test_init_may_be_called_twice():
    mask = hitmask.Mask(np.zeros((9, 9)))
    grid = hitmask.Grid(mask)
    flow, agents = hitmask.Flow(grid, 0, 0), hitmask.Agents(grid, 8, 8, exclusive=True)
    mask.__init__(np.zeros((2, 2)))
    assert mask.shape == (2, 2) and grid.is_free(8, 8)
    grid.__init__(mask)
    assert flow.read(8, 8).cost == 16
    with pytest.raises(ValueError, match="another grid"):
        agents.chase(flow)
    with pytest.raises(ValueError, match="not of the grid's shape"):
        agents.step()


@pytest.mark.parametrize("kind, use", [
    (hitmask.Mask, lambda it, mask: it.circle(1, 1, 1)),
    (hitmask.Mask, lambda it, mask: mask.overlap(it, 0, 0)),
    (hitmask.Mask, lambda it, mask: hitmask.Grid(it)),
    (hitmask.Polygon, lambda it, mask: mask.footprint(it, 0, 0, 0)),
    (hitmask.Grid, lambda it, mask: hitmask.Flow(it)),
    (hitmask.Flow, lambda it, mask: it.read(0, 0)),
    (hitmask.Agents, lambda it, mask: it.step()),
    (hitmask.Crowd, lambda it, mask: it.step()),
])
def test_init_may_never_be_called(mask, kind, use):
    with pytest.raises(AttributeError):
        use(kind.__new__(kind), mask)


class Level(hitmask.Mask):
    def __init__(self, name):
        super().__init__(scatter(), outside="solid", resolution=0.1, origin=(1, 2, 0.3))
        self.name = name


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, Level.copy,
                                       lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_of_a_subclass_is_whole_and_apart(duplicate):
    level = Level("first")
    other = duplicate(level)
    assert (type(other), other.name, other.outside) == (Level, "first", "solid")
    x = np.linspace(0, 20, 500)
    assert_same(other.nearest(x, 9), level.nearest(x, 9))
    other.fill_disc(5, 9, 3)
    assert_same([level.to_array()], [scatter()])


def test_objects_that_are_pickled_together_stay_together():
    grid = hitmask.Grid(hitmask.Mask(np.zeros((3, 9))), directions=8)
    everything = hitmask.Agents(grid, 0, 1), hitmask.Flow(grid, 8, 1), TRIANGLE
    agents, flow, polygon = pickle.loads(pickle.dumps(everything))
    agents.grid.mask.fill_box(4, 0, 1, 2)
    agents.chase(flow, ticks=4)
    assert (agents.x[0], agents.y[0]) == (4, 2) and grid.is_free(4, 0)
    assert agents.grid.mask.footprint(polygon, 0, 1, 0)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_mask_and_its_views_share_edits_after_a_copy(duplicate):
    level = Level("first")
    level.view = level.in_pixels()
    view, other, grid = duplicate(duplicate(
        (level.in_pixels(), level, hitmask.Grid(level.in_pixels()))))
    view.fill_box(0, 0, 200, 150)
    assert other.to_array().all() and other.view.to_array().all() and not grid.is_free(50, 50)
    assert (other.resolution, view.resolution, view.name) == (0.1, None, "first")
    for apart in level.copy(), copy.copy(level.view), duplicate(level.view):
        apart.fill_disc(5, 9, 300)
    assert_same([level.to_array()], [scatter()])


def test_huge_and_empty_shapes(mask):
    long = np.broadcast_to(np.float32(1), 2**40)
    with pytest.raises(ValueError, match="too large a shape"):
        mask.point(long, long[:, None])
    with pytest.raises(ValueError, match="too large a shape"):
        mask.scan(long, long[:2**15, None], 0, 8192)
    with pytest.raises(hitmask.LimitError, match="16777216 circles"):
        hitmask.contacts(long, 0, 1)
    for shape in (2**20, 2**20), (1, 32769), (32768, 8193):
        with pytest.raises(hitmask.LimitError, match="over the limit"):
            hitmask.Mask(np.broadcast_to(0.0, shape))
    with pytest.raises(ValueError, match="at least one pixel"):
        hitmask.Mask(np.zeros((0, 5)))
    assert mask.point(long[:, None], []).shape == (2**40, 0)
    assert mask.point(np.ones((1,) * 32), [1, 2]).shape == (1,) * 31 + (2,)
    assert hitmask.Grid(mask, cell=2**31 - 1).shape == (1, 1)
    hitmask.Agents(hitmask.Grid(mask), [], [], exclusive=True).step()


def test_agents_arrays_may_be_replaced_with_anything(mask):
    for name, value in [("x", np.zeros(9, np.int32)), ("y", [0]), ("heading", np.zeros(1)),
                        ("x", np.broadcast_to(np.int32(0), 1)), ("reserved", np.eye(1) > 0)]:
        agents = hitmask.Agents(hitmask.Grid(hitmask.Mask([[0, 0]])), 0, 0)
        setattr(agents, name, value)
        with pytest.raises((TypeError, ValueError), match=name):
            agents.step()


def test_one_argument_cannot_resize_another(mask):
    x = np.ones(100_000, np.float32)

    class Resizer:
        def __array__(self, *_, **__):
            x.resize(1, refcheck=False)

    for given in x, x[::2], memoryview(x):
        with pytest.raises(ValueError, match="cannot resize"):
            mask.point(given, Resizer())


def test_an_argument_may_edit_the_mask(mask):
    class Editor:
        def __array__(self, *_, **__):
            mask.fill_box(0, 0, 9, 9)
            return np.ones(3)

    assert mask.point(1, Editor()).all()


@pytest.mark.parametrize("name", QUERIES)
def test_no_call_keeps_a_reference(mask, name):
    good, bad = columns_for(name, 100), columns_for(name, 100)
    bad[0][5] = np.inf
    out = ask(mask, name, good)
    watched = [*good, *bad, *out, mask]
    before = list(map(sys.getrefcount, watched))
    made = [weakref.ref(part) for part in ask(mask, name, good)]
    ask(mask, name, good, out=out)
    for columns, options in (bad, {}), (good[:-1] + ["text"], {}), (good, {"out": out * 2}):
        with pytest.raises((ValueError, TypeError)) as info:
            ask(mask, name, columns, **options)
        answers = getattr(info.value, "answers", None)
        made += [weakref.ref(answers)] if isinstance(answers, np.ndarray) else []
    del columns, options, info, answers
    gc.collect()
    assert list(map(sys.getrefcount, watched)) == before
    assert all(reference() is None for reference in made)


def test_a_setting_that_changes_in_place_is_read_again():
    class Tensor:
        def __float__(self):
            return float(reach)

    mask, reach = hitmask.Mask(np.zeros((9, 9))), np.array(0.0)
    for setting in Tensor(), reach:
        for value in 3, 5:
            reach[...] = value
            assert mask.distance(1, 1, reach=setting) == value


def test_a_query_is_pickled_copied_and_weakly_held_as_any_method_is():
    mask = hitmask.Mask(np.ones((9, 9)))
    assert pickle.loads(pickle.dumps(hitmask.Mask.circle)) is hitmask.Mask.circle
    assert copy.deepcopy(hitmask.Flow.read) is hitmask.Flow.read
    assert weakref.WeakMethod(mask.point)()(1, 1)
