"""Agents with goals of their own, who give way to each other."""
from __future__ import annotations

import math
import pickle
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import Bools, Ints, as_cells
from ._errors import BAD_ARGUMENT, BLOCKED, NO_MEMORY, OVER_LIMIT, BlockedError, LimitError
from ._grid import (Direction, Grid, as_directions, check_free, check_grid, check_inside,
                    check_unshared, name_of, own_attributes)
from ._results import NO_PIXEL, Vector, Windows
from ._settings import choice, whole

# As hm_policy, hm_conflicts and hm_routes.
Policy = Literal["first-free", "random", "persistent", "uniform", "chase", "chosen", "seek"]
Conflicts = Literal["pass", "wait", "yield"]
Routes = Literal["shortest", "lanes", "traffic"]
POLICIES, _CONFLICTS, _ROUTES = map(get_args, (Policy, Conflicts, Routes))

# As in crowd.c.
_STEP, _PLACE, _REMOVE, _SET_GOALS, _SET_TARGETS, _RESET, _WINDOWS = range(7)
_CELLS, _GOALS, _MOVES, _ARRIVALS = range(4)


def _checked(grid: Grid, shape: Any, policy: str = "seek", conflicts: str = "yield",
             routes: str = "shortest", max_goals: int | None = None,
             seed: int = 1) -> tuple[tuple[int, ...], tuple[Any, ...]]:
    """A crowd's shape, and the extension's arguments for it."""
    check_grid(grid)
    sides = tuple(whole("shape", side, 0, _core.MAX_PIXELS)
                  for side in (shape if isinstance(shape, (tuple, list)) else (shape,)))
    if routes != "shortest" and policy not in ("seek", "chase"):
        raise ValueError(f"routes are for the policies 'seek' and 'chase', not {policy!r}")
    count = whole("the count of agents", math.prod(sides), 0, _core.MAX_PIXELS)
    return sides, (grid._handle, count, choice("policy", policy, POLICIES),
                   choice("conflicts", conflicts, _CONFLICTS), choice("routes", routes, _ROUTES),
                   0 if max_goals is None else whole("max_goals", max_goals, 1, 2**32 - 1),
                   whole("seed", seed, 0, 2**64 - 1))


class Crowd:
    """Agents on a grid, who move by one cell a tick. It follows the grid's edits by itself.

    `shape` is how many there is room for, or a tuple such as (teams, members). All are away until
    they are placed. Every array that a crowd gives has that shape, and is a read-only snapshot.
    Where a method takes `agents`, that is any NumPy index into the shape, such as a number, a list,
    a slice or `crowd.arrived`, and the other arguments broadcast to it. The default is all of them.

    `policy` is "seek", toward a goal for each (set_goals); "chase", toward the nearest target
    (set_targets); "chosen", in the directions given to step; or one of Agents.step's.

    With conflicts="yield" all move at once, and those in the way step aside. No two end in one
    cell, change places or cross diagonally. With "wait" they move one by one in order, and a held
    cell is blocked. With "pass" they go through each other.

    `routes` is "shortest"; "lanes", where rows and columns run one way by turns; or "traffic",
    which avoids where others have lately come the other way or stood.

    Each different goal takes from a bit to a byte a cell, and there is room for `max_goals` at
    once: by default, one for each agent. A run depends only on `seed` and the calls made.

    It can be pickled or copied until its first step, and again after reset().
    """

    def __init__(self, grid: Grid, shape: int | tuple[int, ...], *, policy: Policy = "seek",
                 conflicts: Conflicts = "yield", routes: Routes = "shortest",
                 max_goals: int | None = None, seed: int = 1) -> None:
        self._options: dict[str, Any] = {"policy": policy, "conflicts": conflicts, "routes": routes,
                                         "max_goals": max_goals, "seed": seed}
        sides, arguments = _checked(grid, shape, **self._options)
        try:
            self._handle = _core.new_crowd(*arguments)
        except MemoryError:
            raise MemoryError(f"the crowd needs {_core.crowd_bytes(*arguments):,} bytes; give a "
                              "lower max_goals, or a grid with larger cells") from None
        self._grid = grid
        self._numbers = np.arange(math.prod(sides), dtype=np.uint32).reshape(sides)
        # Until the first step, the calls that set its goals and targets. A copy repeats them, since
        # their order decides when each goal's traffic is looked at.
        self._orders: list[tuple[Any, ...]] | None = []

    @staticmethod
    def nbytes_for(grid: Grid, shape: int | tuple[int, ...], **options: Any) -> int:
        """The memory that Crowd(grid, shape, **options) would hold."""
        return _core.crowd_bytes(*_checked(grid, shape, **options)[1])

    def place(self, x: ArrayLike, y: ArrayLike, *, agents: Any = ...) -> None:
        """Puts agents on cells. Those that were away join, and the others jump.

        If a cell is blocked, or would hold two that cannot pass, it raises BlockedError and
        changes nothing.
        """
        numbers, cells = self._cells_for(agents, x, y)
        if self._call(_PLACE, numbers, cells) == BLOCKED:
            after = np.array(self.cells).reshape(2, -1)
            after[:, numbers] = cells
            check_free(self._grid, cells, "agent", self.shape, numbers)
            check_unshared(after, self.shape)
            raise BlockedError("a cell was blocked or held, until another thread changed it")

    def remove(self, agents: Any = ...) -> None:
        """Sends agents away, and drops their goals."""
        self._call(_REMOVE, self._numbers[agents])

    def set_goals(self, x: ArrayLike, y: ArrayLike, *, agents: Any = ...) -> None:
        """Gives each agent a cell to seek, on any tick. An x of NO_PIXEL gives it none.

        A goal on a blocked cell stands on its free neighbours. An agent that is at its goal, has
        none or cannot reach it stays, but gives way. Giving one the goal that it has changes
        nothing. A goal outside the grid raises BlockedError, and one too many LimitError.
        """
        self._need_policy("seek", "goals")
        numbers, cells = self._cells_for(agents, x, y)
        status = self._call(_SET_GOALS, numbers, cells)
        if status == BLOCKED:
            given = cells[0] != NO_PIXEL
            check_inside(self._grid, cells[:, given], "the goal of agent", self.shape,
                         numbers[given])
        if status == OVER_LIMIT:
            raise LimitError("that would make more different goals than max_goals, which is "
                             f"{self._options['max_goals']}")

    def set_targets(self, x: ArrayLike, y: ArrayLike) -> None:
        """Has every agent chase the nearest of these cells, as Flow.aim does."""
        self._need_policy("chase", "targets")
        targets = as_cells(x, y)
        status = self._call(_SET_TARGETS, None, targets, count=targets[0].size)
        if status == BLOCKED:
            check_inside(self._grid, targets, "target", targets.shape[1:])
        if status == OVER_LIMIT:
            raise LimitError(f"{targets[0].size} targets are more than the grid has cells")

    def step(self, direction: ArrayLike | None = None) -> None:
        """Takes one tick. With the policy "chosen", give each agent's Direction, or one for all.

        An agent stays if that way is blocked, or is not one of the grid's directions. With "yield"
        it may have to stay or step aside, whatever it chose: `direction` says what it did.
        """
        chosen = None
        if direction is not None:
            self._need_policy("chosen", "directions")
            chosen = as_directions(direction, self.shape)
        elif self._options["policy"] == "chosen":
            raise TypeError("with the policy 'chosen', step needs each agent's direction")
        self._orders = None
        self._call(_STEP, None, chosen)

    def reset(self) -> None:
        """Sends every agent away, and forgets goals, targets and ticks, so that a run repeats."""
        self._orders = []
        self._call(_RESET, None)

    def windows(self, radius: int, *, agents: Any = ...) -> Windows:
        """(walls, others): what each agent sees, out to `radius` cells each way.

        Each is a bool array with two more axes, [y, x], of 2 * radius + 1 cells, with the agent in
        the middle. Outside the grid is wall, and an agent that is away sees only walls.
        """
        radius = whole("radius", radius, 0, _core.MAX_SIDE // 2)
        numbers = self._numbers[agents]
        both = np.empty((2, *numbers.shape, 2 * radius + 1, 2 * radius + 1), bool)
        self._call(_WINDOWS, numbers, both, radius)
        return Windows(both[0], both[1])

    @property
    def cells(self) -> Vector[Ints]:
        """(x, y): where the agents stand, both from one tick. NO_PIXEL for one that is away."""
        return Vector(*self._read(_CELLS, np.int32, 2))

    @property
    def x(self) -> Ints:
        """As cells.x."""
        return self.cells.x

    @property
    def y(self) -> Ints:
        """As cells.y."""
        return self.cells.y

    @property
    def goals(self) -> Vector[Ints]:
        """(x, y): each agent's goal, or NO_PIXEL."""
        return Vector(*self._read(_GOALS, np.int32, 2))

    @property
    def direction(self) -> NDArray[np.uint8]:
        """The Direction of each agent's move in the last tick, or NONE."""
        return self._read(_MOVES, np.uint8)

    @property
    def moved(self) -> Bools:
        """Whether each agent moved in the last tick."""
        return np.not_equal(self.direction, int(Direction.NONE))

    @property
    def arrived(self) -> Bools:
        """Whether each agent came to its goal, for the first time, or a target in the last tick."""
        return self._read(_ARRIVALS, np.bool_)

    @property
    def tick(self) -> int:
        """How many ticks have been taken."""
        return _core.read_crowd(self._handle)[0]

    @property
    def unreachable(self) -> int:
        """How many agents had no path to their goal, or to a target, in the last tick."""
        return _core.read_crowd(self._handle)[1]

    @property
    def nbytes(self) -> int:
        """The memory that the crowd holds."""
        return _core.read_crowd(self._handle)[2]

    @property
    def grid(self) -> Grid:
        """The grid that they move on."""
        return self._grid

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of its arrays."""
        return self._numbers.shape

    def _need_policy(self, policy: str, what: str) -> None:
        if self._options["policy"] != policy:
            raise ValueError(f"{what} are for the policy {policy!r}, and this crowd's is "
                             f"{self._options['policy']!r}")

    def _cells_for(self, agents: Any, x: ArrayLike, y: ArrayLike) -> tuple[NDArray[Any], Ints]:
        """The agents' numbers in a row, and their cells in two."""
        numbers = self._numbers[agents]
        return numbers.ravel(), as_cells(x, y, numbers.shape).reshape(2, -1)

    def _call(self, action: int, numbers: Any, data: NDArray[Any] | None = None, radius: int = 0,
              count: int = 0) -> int:
        if numbers is not None:
            numbers = numbers.ravel()
            count = len(numbers)
        if self._orders is not None and action in (_REMOVE, _SET_GOALS, _SET_TARGETS):
            self._orders.append((action, count, numbers, data, radius))
        status = _core.call_crowd(self._handle, action, count, numbers, data, radius)
        if status == BAD_ARGUMENT:
            raise ValueError(f"agent {name_of(np.bincount(numbers).argmax(), self.shape)} is "
                             "listed twice")
        if status == NO_MEMORY:
            raise MemoryError("with cell costs, each of the crowd's goals needs a byte a cell")
        return status

    def _read(self, part: int, dtype: type, *axes: int) -> NDArray[Any]:
        out: NDArray[Any] = np.empty(axes + self._numbers.shape, dtype)
        _core.read_crowd(self._handle, part, out)
        out.setflags(write=False)
        return out

    def __len__(self) -> int:
        return self._numbers.size

    def __getstate__(self) -> dict[str, Any]:
        x, y = self.cells
        orders = self._orders
        if orders is None:
            raise pickle.PicklingError(
                "a Crowd that has stepped cannot be pickled or copied, since its priorities and "
                "paths would be lost; make another from its cells and goals, or reset() it")
        for k in np.flatnonzero((x != NO_PIXEL) & ~self._grid.is_free(x, y))[:1]:
            raise pickle.PicklingError(
                f"this Crowd cannot be pickled or copied, since an edit has buried agent "
                f"{name_of(k, self.shape)}; place or remove that agent first")
        return {"grid": self._grid, "shape": self.shape, "options": self._options,
                "cells": (x, y), "orders": list(orders), "attributes": own_attributes(
                    self, "_grid", "_handle", "_numbers", "_options", "_orders")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Crowd.__init__(self, state["grid"], state["shape"], **state["options"])
        self._orders = state["orders"]
        for order in state["orders"]:
            _core.call_crowd(self._handle, *order)
        x, y = state["cells"]
        here = x != NO_PIXEL
        Crowd.place(self, x[here], y[here], agents=here)
        vars(self).update(state["attributes"])

    def __repr__(self) -> str:
        return f"<hitmask.Crowd of {len(self)} at tick {self.tick}>"
