"""Crowds."""
import copy
import pickle

import numpy as np
import pytest
from common import assert_same, drawn, free_cells

import hitmask
from hitmask import NO_PIXEL, Agents, Crowd, Direction, Flow, Grid


def placed(grid, x, y, **options):
    crowd = Crowd(grid, np.broadcast(x, y).shape, **options)
    crowd.place(x, y)
    return crowd


def scattered(grid, shape, seed):
    """Different free cells."""
    return np.random.default_rng(seed).choice(free_cells(grid), shape, replace=False, axis=1)


@pytest.mark.parametrize("routes", ["shortest", "lanes", "traffic"])
@pytest.mark.parametrize("directions", [4, 8])
def test_teams_reach_their_goals_without_colliding(mask, routes, directions):
    grid = Grid(mask, cell=5, directions=directions)
    crowd = placed(grid, *scattered(grid, (3, 20), 1), routes=routes)
    goals = scattered(grid, (3, 20), 2)
    crowd.set_goals(*goals)
    arrivals = np.zeros((3, 20), int)
    for _ in range(300):
        x, y = crowd.cells
        crowd.step()
        dx, dy = np.sign(grid.unit_vector(crowd.direction))
        assert_same([crowd.x, crowd.y, crowd.moved], [x + dx, y + dy, (dx != 0) | (dy != 0)])
        assert len(np.unique(crowd.y * 100 + crowd.x)) == 60
        assert (np.array(crowd.cells) == goals)[:, crowd.arrived].all()
        arrivals += crowd.arrived
    assert_same(crowd.goals, goals)
    assert (arrivals.max(), arrivals.sum(), crowd.tick) == (1, 60 - crowd.unreachable, 300)
    assert crowd.unreachable < 5


@pytest.mark.parametrize("conflicts", ["pass", "wait"])
@pytest.mark.parametrize("policy", ["first-free", "random", "persistent", "uniform", "chase"])
def test_a_crowd_that_does_not_yield_moves_as_agents_do(mask, policy, conflicts):
    grid = Grid(mask, cell=5)
    x, y = scattered(grid, (10, 30), 3)
    crowd = placed(grid, x, y, policy=policy, conflicts=conflicts, seed=4)
    agents = Agents(grid, x, y, seed=4, exclusive=conflicts == "wait")
    if policy == "chase":
        crowd.set_targets(x[0, :2], y[0, :2])
        agents.chase(Flow(grid, x[0, :2], y[0, :2]), ticks=9)
    else:
        agents.step(policy, ticks=9)
    for _ in range(9):
        crowd.step()
    assert_same(crowd.cells, [agents.x, agents.y])


def test_chosen_directions_say_who_moved():
    crowd = placed(Grid(drawn("....#.")), [0, 1, 3, 5], 0, policy="chosen")
    crowd.step([Direction.RIGHT, Direction.RIGHT, Direction.RIGHT, 256])
    assert_same([crowd.x, crowd.moved], [[1, 2, 3, 5], [True, True, False, False]])
    crowd.step(Direction.LEFT)
    assert crowd.direction.tolist() == [Direction.LEFT] * 3 + [Direction.NONE]


def test_agents_are_chosen_by_any_index():
    crowd = Crowd(Grid(drawn("......", "......")), (2, 3))
    crowd.place([0, 1, 2], 1, agents=1)
    crowd.place(5, 0, agents=(0, -1))
    crowd.set_goals(4, 0, agents=crowd.y == 0)
    before = crowd.x
    crowd.step()
    crowd.remove(crowd.arrived)
    crowd.remove(np.s_[:, 0])
    assert before.tolist() == [[NO_PIXEL, NO_PIXEL, 5], [0, 1, 2]]
    assert crowd.x.tolist() == [[NO_PIXEL] * 3, [NO_PIXEL, 1, 2]]
    assert (crowd.goals.x == NO_PIXEL).all() and (len(crowd), crowd.shape) == (6, (2, 3))
    with pytest.raises(ValueError, match="read-only"):
        crowd.x[0] = 1
    crowd.set_goals([], [], agents=crowd.x == 9)
    Crowd(crowd.grid, 0).step()


def test_windows_are_cut_from_the_map(mask):
    grid = Grid(mask, cell=5)
    crowd = placed(grid, *scattered(grid, (4, 50), 5))
    walls = np.pad(~grid.is_free(*np.indices(grid.shape)[::-1]), 3, constant_values=True)
    others = np.zeros_like(walls)
    others[crowd.y + 3, crowd.x + 3] = True
    expected = [np.lib.stride_tricks.sliding_window_view(layer, (7, 7))[crowd.y, crowd.x]
                for layer in (walls, others)]
    expected[1][..., 3, 3] = False
    assert_same(crowd.windows(3), expected)
    assert_same(crowd.windows(3, agents=(2, 7)), [layer[2, 7] for layer in expected])
    assert_same(crowd.windows(3, agents=np.s_[:, ::2]), [layer[:, ::2] for layer in expected])


@pytest.mark.parametrize("policy", ["seek", "chase"])
def test_a_crowd_follows_edits_and_costs(policy):
    mask = drawn(".#.", ".#.")
    crowd = placed(Grid(mask), 0, 0, policy=policy)
    (crowd.set_goals if policy == "seek" else crowd.set_targets)(2, 0)
    crowd.step()
    assert (crowd.unreachable, crowd.moved) == (1, False)
    mask.fill_box(1, 0, 1, 2, False)
    crowd.grid.set_costs([[1, 9, 1], [1, 1, 1]])
    crowd.step()
    assert (crowd.unreachable, crowd.direction) == (0, Direction.DOWN)
    mask.fill_pixel(2, 0)
    assert crowd.windows(2).walls[1, 4]
    crowd.step()
    crowd.step()
    assert crowd.cells == (2, 1) and crowd.arrived


def test_a_run_repeats_after_a_reset_and_in_a_copy_made_before_it(mask):
    grid = Grid(mask, cell=5, costs=np.random.default_rng(1).integers(1, 4, (30, 40)))
    crowd = Crowd(grid, 200, routes="traffic", seed=7)
    assert crowd.nbytes == Crowd.nbytes_for(grid, 200, routes="traffic")
    ends = []
    for duplicate in (lambda it: it), copy.copy, lambda it: pickle.loads(pickle.dumps(it)):
        crowd.reset()
        crowd.place(*scattered(grid, 199, 1), agents=np.s_[1:])
        crowd.set_goals(*scattered(grid, 200, 2))
        other = duplicate(crowd)
        for _ in range(30):
            other.step()
        ends.append(other.cells)
        with pytest.raises(pickle.PicklingError, match="has stepped"):
            copy.deepcopy(other)
    assert_same(ends[1:], ends[:1] * 2)


@pytest.mark.parametrize("policy", ["seek", "chase", "persistent"])
@pytest.mark.parametrize("routes", ["shortest", "lanes", "traffic"])
def test_a_copy_runs_as_its_crowd_does_whatever_was_called_before(mask, policy, routes):
    grid = Grid(mask, cell=5)
    crowd = placed(grid, *scattered(grid, (8, 25), 1), policy=policy,
                   routes="shortest" if policy == "persistent" else routes)
    goals = scattered(grid, 8, 2)
    for team in 5, 2, 7, 0, 3, 6, 1, 4:
        if policy == "seek":
            crowd.set_goals(*goals[:, team], agents=team)
        if policy == "chase":
            crowd.set_targets(*goals[:, team:team + 2])
    crowd.remove(2)
    others = [copy.copy(crowd), pickle.loads(pickle.dumps(copy.deepcopy(crowd)))]
    for each in crowd, *others:
        for _ in range(60):
            each.step()
    assert_same([each.cells for each in others], [crowd.cells] * 2)
    for duplicate in copy.copy, copy.deepcopy, pickle.dumps:
        with pytest.raises(pickle.PicklingError, match="has stepped"):
            duplicate(crowd)


def test_a_crowd_that_could_not_be_unpickled_is_not_pickled():
    crowd = placed(Grid(drawn("....")), [0, 2], 0)
    crowd.grid.mask.fill_pixel(2, 0)
    with pytest.raises(pickle.PicklingError, match="buried agent 1"):
        pickle.dumps(crowd)


@pytest.mark.parametrize("call, error, text", [
    (lambda c: c.place([[0, 3]], 0), hitmask.BlockedError, r"agent \(0, 1\), at \(3, 0\)"),
    (lambda c: c.place(-1, 0, agents=(0, 1)), hitmask.BlockedError, r"agent \(0, 1\), at \(-1"),
    (lambda c: c.place(0, 0, agents=(0, 1)), hitmask.BlockedError, r"\(0, 0\) and \(0, 1\)"),
    (lambda c: c.place([0, 1, 2], 0), ValueError, r"x has the shape \(3,\)"),
    (lambda c: c.place(0.5, 0), TypeError, "x must be integers"),
    (lambda c: c.place(2, 0, agents=4), IndexError, "out of bounds"),
    (lambda c: c.remove((0, [1, 1])), ValueError, r"agent \(0, 1\) is listed twice"),
    (lambda c: c.set_goals([NO_PIXEL, 4], 0), hitmask.BlockedError, r"agent \(0, 1\), at \(4, 0"),
    (lambda c: c.set_goals(-2**40, 0), hitmask.BlockedError, "outside the grid"),
    (lambda c: c.set_goals([1, 2], 0), hitmask.LimitError, "max_goals, which is 1"),
    (lambda c: c.set_targets(0, 0), ValueError, "targets are for the policy 'chase'"),
    (lambda c: c.step(0), ValueError, "directions are for the policy 'chosen'"),
    (lambda c: c.windows(-1), ValueError, "radius must be from 0"),
    (lambda c: Crowd(c.grid, 1, policy="chosen").step(), TypeError, "needs each agent's"),
    (lambda c: Crowd(c.grid, 1, policy="chase").set_targets(0, 1), hitmask.BlockedError, "outside"),
    (lambda c: Crowd(c.grid, 1, conflicts="push"), ValueError, "conflicts must be one of"),
    (lambda c: Crowd(c.grid, 1, policy="random", routes="lanes"), ValueError, "routes are for"),
    (lambda c: Crowd(c.grid, (2**20, 2**20)), hitmask.LimitError, "count of agents"),
    (lambda c: Crowd(c.grid.mask, 1), TypeError, "must be a hitmask.Grid"),
])
def test_a_refusal_names_its_cause_and_changes_nothing(call, error, text):
    crowd = placed(Grid(drawn("...#")), [[0, 1]], 0, max_goals=1)
    with pytest.raises(error, match=text):
        call(crowd)
    assert_same([crowd.x, crowd.goals.x], [[[0, 1]], [[NO_PIXEL] * 2]])
