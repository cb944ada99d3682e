from __future__ import annotations

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import Bools, Ints, as_cells
from ._crowd import POLICIES
from ._errors import BLOCKED, INVALID_ROWS, NO_MEMORY, OK, BlockedError, InvalidRowError
from ._grid import (Direction, Flow, Grid, as_directions, check_free, check_grid, check_unshared,
                    name_of)
from ._settings import choice, whole

_CHASE, _CHOSEN = POLICIES.index("chase"), POLICIES.index("chosen")

# A long walk returns to Python after about this many steps, so that Ctrl-C can stop it. A tick
# itself costs about as much as 64 agents' steps.
_STEPS_A_CALL = 2**24


class Agents:
    """Agents that start on the cells (x, y) of a grid, and move by one cell a tick.

    They have no goals of their own and do not give way; for that, see Crowd.

    `x` and `y` (int32) and `heading` (uint8) have the shape of the starts. Each step changes them
    in place, and you may write to them. `heading` is the Direction of the last "persistent" move.
    `tick` counts the ticks so far, including those of a step that Ctrl-C has cut short.

    Agents pass through each other, unless `exclusive`. Then there is one a cell, they move one by
    one in order, and none enters a cell that you set in `reserved`, a bool array indexed [y, x].

    A draw depends only on `seed`, the tick and the agent's number, which counts from
    `first_agent`. So a crowd may be split among threads, or its ticks grouped, with no change.

    An agent that an edit has buried stays. The others move, and the step raises InvalidRowError.
    """

    def __init__(self, grid: Grid, x: ArrayLike, y: ArrayLike, *, seed: int = 1,
                 exclusive: bool = False, first_agent: int = 0) -> None:
        check_grid(grid)
        cells = as_cells(x, y)
        check_free(grid, cells, "agent", cells.shape[1:])
        self._grid = grid
        self._seed = whole("seed", seed, 0, 2**64 - 1)
        self._first_agent = whole("first_agent", first_agent, 0, 2**32 - 1)
        self.x: Ints = cells[0]
        self.y: Ints = cells[1]
        self.heading: NDArray[np.uint8] = np.full(self.x.shape, int(Direction.NONE), np.uint8)
        self.reserved: Bools | Any = np.zeros(grid.shape, bool) if exclusive else None
        self.tick = 0
        if exclusive:
            check_unshared(cells, self.x.shape)

    @property
    def grid(self) -> Grid:
        """The grid that they move on."""
        return self._grid

    def step(self, policy: Literal["first-free", "random", "persistent", "uniform"] = "random", *,
             ticks: int = 1) -> None:
        """Moves each agent to a free neighbour, if it has one, once a tick.

        "random" draws a direction, and takes the next free one if that is blocked. "uniform" draws
        among the free ones. "persistent" keeps its heading while it can, and is otherwise random.
        "first-free" takes the first free Direction. Many ticks in one call cost less.
        """
        self._take(choice("policy", policy, POLICIES[:_CHASE]), ticks, self.heading, None)

    def chase(self, flow: Flow, *, ticks: int = 1) -> None:
        """Moves each agent along a flow over the same grid. With no step to take, it stays."""
        if not isinstance(flow, Flow):
            raise TypeError(f"flow must be a hitmask.Flow, not {type(flow).__name__}")
        self._take(_CHASE, ticks, self.heading, flow._handle)

    def steer(self, direction: ArrayLike, *, ticks: int = 1) -> None:
        """Moves each agent in the Direction that you chose for it, or all in one.

        It stays if that way is blocked, or is not one of the grid's directions.
        """
        chosen = as_directions(direction, self.x.shape)
        self._take(_CHOSEN, ticks, chosen, None)

    def _take(self, policy: int, ticks: int, heading: NDArray[np.uint8], flow: object) -> None:
        left = whole("ticks", ticks, 0, 2**32 - 1)
        while True:
            ticks = min(left, _STEPS_A_CALL // (len(self) + 64) + 1)
            status = _core.step_agents(self, self._grid._handle, flow, policy, self._seed,
                                       self.tick, ticks, self._first_agent, self.x, self.y,
                                       heading, self.reserved)
            left -= ticks
            if not left or status not in (OK, INVALID_ROWS):
                break
        if status == INVALID_ROWS:
            k = self._grid.is_free(self.x.ravel(), self.y.ravel()).argmin()
            error = InvalidRowError(
                f"agent {name_of(k, self.x.shape)}, at ({self.x.flat[k]}, {self.y.flat[k]}), is on "
                "a cell that is blocked or outside the grid; the others have moved")
            error.row = tuple(int(i) for i in np.unravel_index(k, self.x.shape))
            raise error
        if status == BLOCKED:
            check_unshared([self.x.ravel(), self.y.ravel()], self.x.shape)
            raise BlockedError("another thread is moving agents with the same `reserved`")
        if status == NO_MEMORY:
            raise MemoryError

    def __len__(self) -> int:
        return int(np.size(self.x))

    def __getstate__(self) -> dict[str, Any]:
        """A copy of a crowd has arrays of its own."""
        return {name: value.copy() if isinstance(value, np.ndarray) else value
                for name, value in vars(self).items()}

    def __repr__(self) -> str:
        return f"<hitmask.Agents: {len(self)} at tick {self.tick}>"
