"""Fast, exact 2D collision on bit-packed masks, for NumPy.

    level = hitmask.load("office.yaml")    # or hitmask.Mask(array)
    hits = level.circle(x, y, 0.3)
    ranges = level.scan(x, y, yaw, beams, reach=30)

See Mask for what all queries have in common, and Crowd for agents that move from cell to cell.
"""
from . import _core
from ._agents import Agents
from ._crowd import Crowd
from ._errors import (BlockedError, Error, InvalidRowError, LimitError, MapError, MapWarning,
                      UnsupportedError)
from ._grid import Direction, Flow, Grid
from ._load import load
from ._mask import Mask
from ._polygon import Polygon
from ._queries import box_pair, circle_pair, contacts
from ._results import NO_PIXEL, Box, Gradient, Move, Nearest, RayHit, Vector, Way, Windows
from ._ros import from_ros
from ._settings import backends

__version__ = _core.VERSION

__all__ = [
    "NO_PIXEL", "Agents", "BlockedError", "Box", "Crowd", "Direction", "Error", "Flow", "Gradient",
    "Grid", "InvalidRowError", "LimitError", "MapError", "MapWarning", "Mask", "Move", "Nearest",
    "Polygon", "RayHit", "UnsupportedError", "Vector", "Way", "Windows", "backends", "box_pair",
    "circle_pair", "contacts", "from_ros", "load",
]

# With this, pickles and tracebacks use the public names, so the private modules are free to change.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
del _name
