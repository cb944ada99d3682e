"""Masks from ROS's messages, which are stood in for by objects with the same fields."""
import array
import math
from types import SimpleNamespace as Fields

import numpy as np
import pytest
from common import MAPS, assert_same

import hitmask

# The ways in which rospy, its numpy_msg and rclpy give int8[] and uint8[].
SIGNED = [tuple, list, lambda cells: np.array(cells, np.int8), lambda it: array.array("b", it)]
UNSIGNED = [bytes, list, lambda cells: np.array(cells, np.uint8), lambda it: array.array("B", it)]


def pose(x=0.0, y=0.0, quaternion=(0, 0, 0, 1)):
    return Fields(position=Fields(x=x, y=y, z=0.0),
                  orientation=Fields(**dict(zip("xyzw", quaternion))))


def grid(data, width, height=1, resolution=0.5, origin=pose()):
    return Fields(info=Fields(width=width, height=height, resolution=resolution, origin=origin),
                  data=data)


def costmap(data, width):
    return Fields(metadata=Fields(size_x=width, size_y=1, resolution=0.5, origin=pose()), data=data)


def row(message, **options):
    return hitmask.from_ros(message, **options).to_array()[0].tolist()


@pytest.mark.parametrize("convert", SIGNED)
def test_an_occupancy_grid(convert):
    assert row(grid(convert([0, 100, -1]), 3)) == [0, 1, 1]
    assert row(grid(convert([0, 100, -1]), 3), unknown="free") == [0, 1, 0]
    graded = grid(convert([0, 64, 65, 99, 100]), 5)
    assert row(graded, threshold=65) == [0, 0, 1, 1, 1]
    assert row(graded, threshold=100) == [0, 0, 0, 0, 1]
    with pytest.raises(hitmask.MapError, match="give threshold=100"):
        row(graded)


@pytest.mark.parametrize("convert", UNSIGNED)
def test_a_costmap(convert):
    message = costmap(convert([0, 128, 253, 254, 255]), 5)
    assert row(message) == [0, 0, 0, 1, 1]
    assert row(message, threshold=253, unknown="free") == [0, 0, 1, 1, 0]


@pytest.mark.parametrize("yaw, quaternion", [
    (0, (0, 0, 0, 0)), (math.pi, (0, 0, 1, 0)), (math.pi / 2, (0, 0, -3, -3)),
    (-0.7, (1e-9, 0, math.sin(-0.35), math.cos(-0.35)))])
def test_each_cell_is_where_ros_has_it(yaw, quaternion):
    data = np.random.default_rng(1).integers(0, 2, 35) * 100
    mask = hitmask.from_ros(grid(data, 7, 5, origin=pose(3, -2, quaternion)))
    up, along = (np.array(np.divmod(np.arange(35), 7)) + 0.5) * 0.5
    x = 3 + along * math.cos(yaw) - up * math.sin(yaw)
    y = -2 + along * math.sin(yaw) + up * math.cos(yaw)
    assert_same([mask.point(x, y)], [data == 100])


def test_a_served_map_is_the_loaded_one():
    loaded = hitmask.load(MAPS / "office.yaml")
    served = hitmask.from_ros(grid(loaded.to_array()[::-1].ravel() * 100, 200, 140,
                                   float(np.float32(0.05)), pose(-5, -3.5)))
    np.testing.assert_allclose(served.scan(1.01, -0.51, 2, 50), loaded.scan(1.01, -0.51, 2, 50),
                               atol=1e-4)


@pytest.mark.parametrize("message, options, error, words", [
    (grid([0] * 5, 3, 2), {}, hitmask.MapError, "3 x 2 cells, and its data has 5"),
    (grid([], 0, 0), {}, hitmask.MapError, "0 x 0 cells"),
    (grid([0.5], 1), {}, hitmask.MapError, "integers of one byte"),
    (grid([256], 1), {}, hitmask.MapError, "integers of one byte"),
    (grid([0], 1, origin=pose(quaternion=(1, 0, 0, 0))), {}, hitmask.MapError, "about z alone"),
    (grid([0], 1, resolution=0.0), {}, ValueError, "resolution must be"),
    (grid([0], 1), {"threshold": 0.65}, TypeError, "threshold must be an integer"),
    (grid([0], 1), {"threshold": 254}, ValueError, "from 1 to 100"),
    (grid([0], 1), {"unknown": True}, ValueError, "unknown must be"),
    (np.zeros((2, 2)), {}, TypeError, "OccupancyGrid or a nav2_msgs/Costmap, not ndarray"),
])
def test_an_error_names_its_cause(message, options, error, words):
    with pytest.raises(error, match=words):
        hitmask.from_ros(message, **options)
