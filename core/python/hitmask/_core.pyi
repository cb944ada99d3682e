"""The extension, which is private to the package."""
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import TypeAlias

_Handle: TypeAlias = object

VERSION: str
BEST_BACKEND: int
MAX_SIDE: int
MAX_PIXELS: int
MAX_COORDINATE: int
MAX_SAMPLES: int
MAX_STEPS_A_PIXEL: int
MAX_REACH: int
SAMPLED_REACH: int
MAX_SLIDES: int
MAX_CLIMB: int
MAX_CORNERS: int
MAX_BEAMS: int

# Each backend's name, and whether it runs here, in the order of hm_backend.
def backends() -> list[tuple[str, bool]]: ...
def new_plan(backend: int, method: int, samples: int, step: float, reach_in_pixels: float,
             slides: int, reach_as_given: float, climb: int, points: bytes, /) -> _Handle: ...
def new_polygon(corners: NDArray[np.float32], /) -> _Handle: ...
def new_frame(height: int, resolution: float, cell_metres: float, x: float, y: float, yaw: float,
              left: int, top: int, /) -> _Handle: ...

def new_mask(pixels: NDArray[np.uint8], outside: int, backend: int, auto_index: bool,
             /) -> _Handle: ...
def prepare(mask: _Handle, rays: bool, /) -> None: ...
def describe_mask(mask: _Handle, /) -> tuple[int, tuple[int, int, int, int]]: ...  # bytes, bounds
def read_box(mask: _Handle, x: int, y: int, width: int, out: NDArray[np.bool_], /) -> None: ...
def distance_field(mask: _Handle, pixel: float, signed: bool, out: NDArray[Any], /) -> None: ...
def fill_polygon(mask: _Handle, corners: NDArray[np.float32], width: float, height: float,
                 solid: bool, /) -> None: ...
def contacts(plan: _Handle, x: ArrayLike, y: ArrayLike, r: ArrayLike,
             /) -> tuple[NDArray[np.int32], NDArray[np.int32]]: ...

# These give (width, height, bytes, grid) and (bytes, flow).
def new_grid(mask: _Handle, cell: int, directions: int, corners: int, clearance: float,
             /) -> tuple[int, int, int, _Handle]: ...
def new_flow(grid: _Handle, /) -> tuple[int, _Handle]: ...
def aim_flow(flow: _Handle, targets: bytes, /) -> None: ...
def set_costs(grid: _Handle, costs: NDArray[np.uint8] | None, /) -> int: ...  # the grid's bytes

# The first two take (grid, count, policy, conflicts, routes, goals, seed). The others give the
# status, and (tick, unreachable, bytes).
def crowd_bytes(*arguments: Any) -> int: ...
def new_crowd(*arguments: Any) -> _Handle: ...
def call_crowd(crowd: _Handle, action: int, count: int, numbers: NDArray[np.uint32] | None,
               data: NDArray[Any] | None, radius: int, /) -> int: ...
def read_crowd(crowd: _Handle, part: int = ..., out: NDArray[Any] = ...,
               /) -> tuple[int, int, int]: ...

# These give (status, x, y) and the status. The second also advances `agents.tick`.
def move_agent(grid: _Handle, x: int, y: int, direction: int, /) -> tuple[int, int, int]: ...
def step_agents(agents: object, grid: _Handle, flow: _Handle, policy: int, seed: int,
                first_tick: int, ticks: int, first_agent: int, x: NDArray[np.int32],
                y: NDArray[np.int32], heading: NDArray[np.uint8],
                reserved: NDArray[np.bool_] | None, /) -> int: ...

# The queries and edits, as function.c describes them.
def __getattr__(name: str) -> Callable[..., Any]: ...
