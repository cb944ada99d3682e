"""Cells over a mask, and shortest paths through them."""
# A number is ArrayLike too, so each pair of overloads overlaps on purpose.
# mypy: disable-error-code=misc
from __future__ import annotations

import enum
from typing import Any, Literal, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import Bools, Floats, Ints, Out, Outs, Real, Whole, as_cells, as_real, fill_for_agents
from ._errors import OK, BlockedError
from ._mask import Mask
from ._results import NO_PIXEL, Vector, Way
from ._settings import choice, plan, whole
from ._space import Shaped, direct, handle_of

INT32_MAX = 2**31 - 1


class Direction(enum.IntEnum):
    """A step between cells. DOWN is toward the later rows, on a mask in metres too."""

    RIGHT = 0
    LEFT = 1
    DOWN = 2
    UP = 3
    DOWN_RIGHT = 4
    UP_LEFT = 5
    DOWN_LEFT = 6
    UP_RIGHT = 7
    NONE = 255


def as_directions(direction: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.uint8]:
    """A byte for each agent. A number that is not a Direction becomes NONE, and does not wrap."""
    numbers = as_real(direction, "direction", True)
    if numbers.dtype != np.uint8:
        numbers = np.where((numbers >= 0) & (numbers < 8), numbers, np.uint8(Direction.NONE))
    return fill_for_agents(np.empty(shape, np.uint8), numbers, "direction")


def own_attributes(instance: object, *rebuilt: str) -> dict[str, Any]:
    """What a pickle keeps beside the arguments: the attributes that a subclass has added."""
    return {name: value for name, value in vars(instance).items() if name not in rebuilt}


class Grid(Shaped):
    """The cells of a mask, for agents and flows. It follows the mask's edits by itself.

    A cell is `cell` x `cell` pixels, and is blocked if any of them is solid, or if a circle of
    radius `clearance`, in the mask's units, hits at its centre. Cells are integers (x, y), counted
    from the top-left on any mask; beyond the edge is blocked. `directions` is 4 or 8. With
    corners="block", a diagonal step needs both cells beside it free, and with "allow" it does not.
    `costs` is as for set_costs.
    """

    def __init__(self, mask: Mask, *, cell: int = 1, directions: int = 4,
                 corners: Literal["allow", "block"] = "allow", clearance: float = 0.0,
                 costs: ArrayLike | None = None) -> None:
        handle = handle_of("mask", mask)
        if not 0 <= clearance / mask._pixel <= _core.MAX_COORDINATE:
            raise ValueError(f"clearance must be from 0 to {_core.MAX_COORDINATE} pixels, "
                             f"not {clearance / mask._pixel:g}")
        choice("directions", directions, (4, 8))
        width, height, self._nbytes, self._handle = _core.new_grid(
            handle, whole("cell", cell, 1, INT32_MAX), directions,
            choice("corners", corners, ("allow", "block")), clearance / mask._pixel)
        self._mask, self._shape = mask, (height, width)
        self._subject = self._handle, None, plan()
        self._options: dict[str, Any] = {"cell": int(cell), "directions": int(directions),
                                         "corners": corners, "clearance": float(clearance),
                                         "costs": None}
        if costs is not None:
            Grid.set_costs(self, costs)

    @property
    def mask(self) -> Mask:
        """The mask that it lies over."""
        return self._mask

    @property
    def cell(self) -> int:
        """A cell's side in pixels."""
        return int(self._options["cell"])

    @property
    def directions(self) -> int:
        """4 or 8."""
        return int(self._options["directions"])

    @property
    def nbytes(self) -> int:
        """The memory that the grid holds."""
        return self._nbytes

    @property
    def costs(self) -> NDArray[np.uint8] | None:
        """What set_costs was given, as a read-only uint8 array; or None."""
        return cast("NDArray[np.uint8] | None", self._options["costs"])

    def set_costs(self, costs: ArrayLike | None) -> None:
        """Sets what it costs to enter each cell, for mud and roads. Flows and crowds follow.

        `costs` has the grid's shape, and integers from 1 to 255 that multiply a step's length. It
        is copied. None makes them all 1.
        """
        own = None
        if costs is not None:
            numbers = as_real(costs, "costs", True)
            if numbers.shape != self.shape:
                raise ValueError(f"costs has the shape {numbers.shape}, and the grid {self.shape}")
            if numbers.min() < 1 or numbers.max() > 255:
                y, x = np.argwhere((numbers < 1) | (numbers > 255))[0]
                raise ValueError(f"costs must be from 1 to 255, not {int(numbers[y, x])} as at the "
                                 f"cell ({x}, {y})")
            own = numbers.astype(np.uint8, order="C")
            own.setflags(write=False)
        self._nbytes = _core.set_costs(self._handle, own)
        self._options["costs"] = own

    @overload
    def is_free(self, x: Whole, y: Whole, *, out: None = None) -> bool: ...
    @overload
    def is_free(self, x: ArrayLike, y: ArrayLike, *, out: Out = None) -> Bools: ...

    @direct
    def is_free(self, x: ArrayLike, y: ArrayLike, *, out: Any = None) -> Any:
        """Whether an agent may stand on each cell."""
        return _core.is_free(self, x, y, out=out)

    def move(self, x: Whole, y: Whole, direction: Whole) -> Vector[int]:
        """The cell that one agent, such as the player, reaches by one step.

        It raises BlockedError if the agent's cell or its way is blocked.
        """
        x, y = whole("x", x, -INT32_MAX, INT32_MAX), whole("y", y, -INT32_MAX, INT32_MAX)
        direction = whole("direction", direction, 0, self.directions - 1)
        status, to_x, to_y = _core.move_agent(self._handle, x, y, direction)
        if status != OK:
            what = f"the way {Direction(direction).name} from" if self.is_free(x, y) else "the cell"
            raise BlockedError(f"{what} ({x}, {y}) is blocked or outside the grid")
        return Vector(to_x, to_y)

    @overload
    def to_cells(self, x: Real, y: Real) -> Vector[int]: ...
    @overload
    def to_cells(self, x: ArrayLike, y: ArrayLike) -> Vector[Ints]: ...

    def to_cells(self, x: ArrayLike, y: ArrayLike) -> Any:
        """The cells that points in the mask's units lie in. NaN gives one outside the grid."""
        return _core.to_cells(self._mask, x, y, self._options["cell"])

    @overload
    def from_cells(self, x: Whole, y: Whole) -> Vector[float]: ...
    @overload
    def from_cells(self, x: ArrayLike, y: ArrayLike) -> Vector[Floats]: ...

    def from_cells(self, x: ArrayLike, y: ArrayLike) -> Any:
        """The centres of cells, in the mask's units."""
        return _core.from_cells(self._mask, x, y, self._options["cell"])

    @overload
    def unit_vector(self, direction: Whole) -> Vector[float]: ...
    @overload
    def unit_vector(self, direction: ArrayLike) -> Vector[Floats]: ...

    def unit_vector(self, direction: ArrayLike) -> Any:
        """Each Direction as a unit vector along the mask's own axes; (0, 0) for NONE."""
        return _core.unit_vector(self._mask, direction)

    def __getstate__(self) -> dict[str, Any]:
        return {"mask": self._mask, "options": self._options, "attributes": own_attributes(
            self, "_mask", "_options", "_handle", "_subject", "_shape", "_nbytes")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Grid.__init__(self, state["mask"], **state["options"])
        vars(self).update(state["attributes"])

    def __repr__(self) -> str:
        return f"<hitmask.Grid of {self.width} x {self.height} cells>"


def check_grid(grid: object) -> None:
    if not isinstance(grid, Grid):
        raise TypeError(f"grid must be a hitmask.Grid, not {type(grid).__name__}")


def name_of(number: Any, shape: tuple[int, ...]) -> Any:
    """An agent's or target's index: a number, or a tuple where there are several axes."""
    if len(shape) < 2:
        return int(number)
    return tuple(int(k) for k in np.unravel_index(number, shape))


def _refuse_cells(allowed: Bools, cells: Ints, what: str,
                  shape: tuple[int, ...], numbers: Any, fault: str) -> None:
    """`numbers` says whose the cells are, or is None if they are everyone's."""
    if not allowed.all():
        k = allowed.argmin()
        raise BlockedError(f"{what} {name_of(k if numbers is None else numbers[k], shape)}, at "
                           f"({cells[0].flat[k]}, {cells[1].flat[k]}), is {fault}")


def check_free(grid: Grid, cells: Ints, what: str, shape: tuple[int, ...],
               numbers: Any = None) -> None:
    _refuse_cells(grid.is_free(cells[0], cells[1]), cells, what, shape, numbers,
                  "on a cell that is blocked or outside the grid")


def check_inside(grid: Grid, cells: Ints, what: str, shape: tuple[int, ...],
                 numbers: Any = None) -> None:
    x, y = cells.view(np.uint32)
    _refuse_cells((x < grid.width) & (y < grid.height), cells, what, shape, numbers,
                  f"outside the grid of {grid.width} x {grid.height} cells")


def check_unshared(cells: ArrayLike, shape: tuple[int, ...]) -> None:
    """Refuses two agents on one cell."""
    x, y = np.reshape(cells, (2, -1))
    keys = y.astype(np.int64) << 32 | x.astype(np.uint32)
    order = np.argsort(keys, kind="stable")
    for k in np.flatnonzero((np.diff(keys[order]) == 0) & (x[order[1:]] != NO_PIXEL))[:1]:
        one, other = order[k:k + 2]
        raise BlockedError(f"agents {name_of(one, shape)} and {name_of(other, shape)} cannot both "
                           f"be on the cell ({x[one]}, {y[one]})")


class Flow:
    """The shortest paths from every cell of a grid to the nearest of the target cells (x, y).

    One flow serves any number of chasers. After the mask or the costs change, it is rebuilt when
    next used. A target on a blocked cell stands on its free neighbours, if it has any.
    """

    def __init__(self, grid: Grid, x: ArrayLike = (), y: ArrayLike = ()) -> None:
        check_grid(grid)
        self._nbytes, self._handle = _core.new_flow(grid._handle)
        self._grid, self._subject = grid, (self._handle, None, plan())
        Flow.aim(self, x, y)

    @property
    def grid(self) -> Grid:
        """The grid that it lies over."""
        return self._grid

    @property
    def nbytes(self) -> int:
        """The memory that the flow holds."""
        return self._nbytes

    def aim(self, x: ArrayLike, y: ArrayLike) -> None:
        """Points the flow at these cells, in place of any earlier ones.

        Call it on every tick: targets that have moved a few cells cost far less than new ones. If
        a target is outside the grid, it raises BlockedError and changes nothing.
        """
        targets = as_cells(x, y)
        check_inside(self._grid, targets, "target", targets.shape[1:])
        self._targets = targets  # first, since after Ctrl-C the flow is still aimed
        _core.aim_flow(self._handle, targets.tobytes())

    @overload
    def read(self, x: Whole, y: Whole, *, out: None = None) -> Way[int, float]: ...

    @overload
    def read(self, x: ArrayLike, y: ArrayLike, *,
             out: Outs = None) -> Way[NDArray[np.uint8], Floats]: ...

    @direct
    def read(self, x: ArrayLike, y: ArrayLike, *, out: Any = None) -> Any:
        """(direction, cost): the Direction that a chaser on each cell takes, and its path's cost.

        A step costs 1, or the square root of 2 if diagonal, times the cost of the cell that it
        enters. On a target they are NONE and 0, and with no path NONE and infinity. A blocked cell
        leads to its best free neighbour.
        """
        return _core.read(self, x, y, out=out)

    def __getstate__(self) -> dict[str, Any]:
        return {"grid": self._grid, "targets": self._targets.tolist(), "attributes": own_attributes(
            self, "_grid", "_targets", "_handle", "_subject", "_nbytes")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Flow.__init__(self, state["grid"], *state["targets"])
        vars(self).update(state["attributes"])

    def __repr__(self) -> str:
        return f"<hitmask.Flow to {self._targets[0].size} of {self._grid.width} x " \
               f"{self._grid.height} cells>"
