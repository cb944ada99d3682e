"""Makes a mask of a ROS message. It goes by the fields' names, and so needs nothing from ROS."""
from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import MapError
from ._mask import Fill, Mask
from ._settings import choice, whole

_OCCUPIED = 100  # in an OccupancyGrid, where a negative cell is unknown
_LETHAL, _NO_INFORMATION = 254, 255  # in a Costmap


def _cells(data: Any, width: int, height: int, dtype: type) -> NDArray[Any]:
    """The cells with the top row first. ROS gives them as a tuple, an array.array or bytes."""
    cells = np.frombuffer(data, np.uint8) if isinstance(data, bytes) else np.asarray(data)
    if cells.size != width * height or cells.size == 0:
        raise MapError(f"the message is of {width} x {height} cells, and its data has {cells.size}")
    if cells.dtype.kind not in "iu" or cells.min() < -128 or cells.max() > 255:
        raise MapError("the message's data must be integers of one byte")
    return cells.astype(dtype, copy=False).reshape(height, width)[::-1]


def _yaw(orientation: Any) -> float:
    """The quaternion may have any length. All zeros, as ROS 1 leaves it unset, is no turn."""
    x, y, z, w = orientation.x, orientation.y, orientation.z, orientation.w
    if not math.hypot(x, y) <= 1e-3 * math.hypot(z, w):
        raise MapError(f"the origin's orientation, {(x, y, z, w)}, is not a turn about z alone")
    return math.atan2(2 * w * z, w * w - z * z)


def from_ros(message: Any, *, threshold: int | None = None, unknown: Fill = "solid",
             outside: Fill = "free", backend: str = "auto", auto_index: bool = True) -> Mask:
    """A mask in metres, in the frame of a nav_msgs/OccupancyGrid or a nav2_msgs/Costmap.

    A cell is solid if its value is at least `threshold`, and `unknown` says what an unknown one is.

    In a Costmap, the threshold is 254 by default, which is a lethal obstacle. 253 adds the cells
    where the robot's inscribed circle would hit one.

    An OccupancyGrid that has values between 0 and 100 needs a threshold, since it does not say what
    they mean. Give 100 if it is a costmap, or 99 with the inscribed cells. If they are chances of
    being occupied, ROS's map saver takes 65.

    `outside`, `backend` and `auto_index` are as for Mask. It raises MapError if the message cannot
    be read.
    """
    if hasattr(message, "metadata") and hasattr(message.metadata, "size_x"):
        info, full = message.metadata, _LETHAL
        cells = _cells(message.data, info.size_x, info.size_y, np.uint8)
        is_unknown = cells == _NO_INFORMATION
    elif hasattr(message, "info") and hasattr(message.info, "origin"):
        info, full = message.info, _OCCUPIED
        cells = _cells(message.data, info.width, info.height, np.int8)
        is_unknown = cells < 0
        if threshold is None and ((cells > 0) & (cells < _OCCUPIED)).any():
            raise MapError("the grid has values between 0 and 100, so give threshold=100 if it is "
                           "a costmap, or such as threshold=65 if they are chances")
    else:
        raise TypeError("message must be a nav_msgs/OccupancyGrid or a nav2_msgs/Costmap, not "
                        f"{type(message).__name__}")
    solid = cells >= (full if threshold is None else whole("threshold", threshold, 1, full))
    solid = solid | is_unknown if choice("unknown", unknown, ("free", "solid")) else (
        solid & ~is_unknown)
    corner = info.origin.position
    return Mask(solid, resolution=info.resolution,
                origin=(corner.x, corner.y, _yaw(info.origin.orientation)), outside=outside,
                backend=backend, auto_index=auto_index)
