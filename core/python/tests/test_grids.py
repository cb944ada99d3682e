"""Grids, flows and agents."""
import copy
import math

import numpy as np
import pytest
from common import assert_same, drawn, free_cells

import hitmask
from hitmask import Agents, Direction, Flow, Grid


def test_cells(mask):
    grid = Grid(mask, cell=5)
    y, x = np.indices(grid.shape)
    assert_same([grid.is_free(x, y)], [~mask.to_array().reshape(30, 5, 40, 5).any(axis=(1, 3))])
    assert grid.is_free([-1, 40, 2**32 + 1], 0).tolist() == [False] * 3
    fits = grid.is_free(x, y) & ~mask.circle(*grid.from_cells(x, y), 6)
    assert_same([Grid(mask, cell=5, clearance=6).is_free(x, y)], [fits])
    assert grid.to_cells(12.5, -0.1) == (2, -1)
    assert not grid.is_free(*grid.to_cells(math.nan, 3))


def test_cells_of_a_mask_in_metres():
    grid = Grid(hitmask.Mask(np.zeros((8, 8)), resolution=0.5, origin=(1, 1), outside="solid"),
                cell=2, clearance=0.6)
    assert np.transpose(free_cells(grid)).tolist() == [[1, 1], [2, 1], [1, 2], [2, 2]]
    assert grid.from_cells(0, 0) == (1.5, 4.5)
    assert_same(grid.to_cells([1.5, 4.9], [4.5, 1.1]), [[0, 3], [0, 3]])
    assert grid.unit_vector(Direction.UP) == (0, 1)
    assert_same(grid.unit_vector([Direction.LEFT, Direction.NONE]), [[-1, 0], [0, 0]])


def test_each_direction_points_along_its_move():
    grid = Grid(drawn("...", "...", "..."), directions=8)
    for direction in list(Direction)[:8]:
        way = np.subtract(grid.move(1, 1, direction), 1)
        assert grid.unit_vector(direction) == pytest.approx(way / np.hypot(*way))
    assert not np.any(grid.unit_vector([-1, 8, 2**40]))


def test_one_agent_moves_or_is_blocked():
    mask = drawn(".#", "..")
    grid = Grid(mask, directions=8)
    assert grid.move(0, 0, Direction.DOWN_RIGHT) == (1, 1)
    with pytest.raises(hitmask.BlockedError, match=r"the way DOWN_RIGHT from \(0, 0\)"):
        Grid(mask, directions=8, corners="block").move(0, 0, Direction.DOWN_RIGHT)
    with pytest.raises(hitmask.BlockedError, match=r"the cell \(1, 0\)"):
        grid.move(1, 0, Direction.LEFT)
    with pytest.raises(ValueError, match="direction must be from 0 to 3"):
        Grid(mask).move(0, 0, Direction.DOWN_RIGHT)
    mask.fill_pixel(1, 0, False)
    assert grid.move(0, 0, Direction.RIGHT) == (1, 0)


def test_a_flow_follows_edits():
    mask = drawn(".#.", ".#.", "...")
    flow = Flow(Grid(mask), 2, 0)
    assert flow.read(0, 0) == (Direction.DOWN, 6)
    mask.fill_pixel(1, 0, False)
    assert_same(flow.read([0, 2], 0), [[Direction.RIGHT, Direction.NONE], [2, 0]])
    mask.fill_pixel(2, 0)
    assert flow.read(0, 0) == copy.deepcopy(flow).read(0, 0) == (Direction.RIGHT, 1)
    with pytest.raises(hitmask.BlockedError, match=r"target 1, at \(3, 1\), is outside"):
        flow.aim([0, 3], 1)
    mask.fill_pixel(2, 0, False)
    assert flow.read(0, 0).cost == 2
    flow.aim([0, 2], 2)
    assert flow.read([0, 2], 0).cost.tolist() == [2, 2]
    assert Flow(flow.grid).read(0, 0).cost == math.inf


def test_a_blocked_target_stands_on_its_free_neighbours():
    mask = drawn(".#..", "###.")
    assert Flow(Grid(mask), 1, 0).read([0, 2, 3], 0).cost.tolist() == [0, 0, 1]
    assert Flow(Grid(mask), 1, 1).read(0, 0).cost == math.inf
    assert Flow(Grid(mask, directions=8), 1, 1).read(0, 0).cost == 0


def test_a_flow_follows_costs():
    costs = np.array([[1, 1], [9, 2], [3, 1]]).T
    grid = Grid(drawn("...", "..."), costs=costs)
    flow, nbytes = Flow(grid, 2, 0), grid.nbytes
    costs[:] = 1
    assert flow.read(0, 0) == copy.deepcopy(flow).read(0, 0) == (Direction.DOWN, 7)
    for bad, error, text in [(costs * [1, 1, 256], ValueError, r"not 256 as at the cell \(2, 0\)"),
                             (costs - 1, ValueError, "from 1 to 255, not 0"),
                             (costs.T, ValueError, r"shape \(3, 2\)"),
                             (costs * 1.5, TypeError, "integers")]:
        with pytest.raises(error, match=text):
            grid.set_costs(bad)
    assert grid.costs.tolist() == [[1, 9, 3], [1, 2, 1]]
    grid.set_costs(None)
    assert (flow.read(0, 0), grid.costs, grid.nbytes) == ((Direction.RIGHT, 2), None, nbytes - 6)


def test_agents_keep_the_shape_of_their_starts():
    mask = drawn("....", "....")
    y, x = np.indices((2, 3))
    agents = Agents(Grid(mask), np.asfortranarray(x), y)
    agents.steer([[Direction.RIGHT], [Direction.UP]])
    assert_same([agents.x, agents.y, agents.heading],
                [[[1, 2, 3], [0, 1, 2]], np.zeros((2, 3)), np.full((2, 3), Direction.NONE)])
    with pytest.raises(ValueError, match=r"shape \(6,\), for agents of the shape \(2, 3\)"):
        agents.steer([0] * 6)
    mask.fill_pixel(0, 0)
    with pytest.raises(hitmask.InvalidRowError, match=r"agent \(1, 0\)") as caught:
        agents.step()
    assert (caught.value.row, len(agents)) == ((1, 0), 6)


@pytest.mark.parametrize("policy", ["random", "uniform", "persistent", "first-free"])
def test_a_walk_is_the_same_however_it_is_split(mask, policy):
    grid = Grid(mask, cell=2, directions=8)
    x, y = (cells[:2000] for cells in free_cells(grid))
    whole = Agents(grid, x, y, seed=9)
    whole.step(policy, ticks=21)
    half = Agents(grid, x[1000:], y[1000:], seed=9, first_agent=1000)
    for _ in range(21):
        half = copy.copy(half)
        half.step(policy)
    assert_same([half.x, half.y, half.heading],
                [whole.x[1000:], whole.y[1000:], whole.heading[1000:]])
    assert grid.is_free(whole.x, whole.y).all() and (whole.x != x).mean() > 0.5
    assert (whole.tick, half.tick, len(half)) == (21, 21, 1000)
    other = Agents(grid, x, y, seed=10)
    other.step(policy, ticks=21)
    assert (other.x == whole.x).all() == (policy == "first-free")


def test_chasers_arrive_and_steered_agents_obey():
    mask = drawn("....", ".##.", "....")
    grid = Grid(mask)
    agents = Agents(grid, [0, 3, 0], [0, 0, 2])
    agents.steer([Direction.RIGHT, Direction.RIGHT, 259])
    assert_same([agents.x, agents.y], [[1, 3, 0], [0, 0, 2]])
    agents.chase(Flow(grid, 3, 2), ticks=4)
    assert_same([agents.x, agents.y], [[3] * 3, [2] * 3])
    agents.steer(Direction.UP, ticks=2)
    assert agents.y.tolist() == [0] * 3
    with pytest.raises(ValueError, match="another grid"):
        agents.chase(Flow(Grid(mask), 0, 0))


def test_exclusive_agents_queue_up():
    grid = Grid(drawn("......"))
    agents = Agents(grid, [1, 0], 0, exclusive=True)
    agents.reserved[0, 5] = True
    agents.chase(Flow(grid, 5, 0), ticks=9)
    assert agents.x.tolist() == [4, 3] and agents.reserved.view(np.uint8).sum() == 1
    agents.x[1] = 4
    with pytest.raises(hitmask.BlockedError, match=r"agents 0 and 1 .* \(4, 0\)"):
        agents.step()


def test_a_buried_agent_is_named_and_the_others_move():
    mask = drawn("......")
    agents = Agents(Grid(mask), [0, 4], 0)
    mask.fill_pixel(4, 0)
    with pytest.raises(hitmask.InvalidRowError, match=r"agent 1, at \(4, 0\)"):
        agents.step("first-free")
    assert (agents.x.tolist(), agents.tick) == ([1, 4], 1)
    with pytest.raises(hitmask.BlockedError, match=r"agent 0, at \(4, 0\)"):
        Agents(agents.grid, 4, 0)
