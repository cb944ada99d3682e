"""A user's program. check-package runs it on each install, and mypy checks it against the stubs.

usage: outside.py with-readers|without-readers
"""
import sys
from importlib import metadata

import numpy as np

import hitmask

room = np.zeros((40, 60), bool)
room[:, 50:] = True
level = hitmask.Mask(room)

hit: bool = level.circle(48, 20, 3)
gap: float = level.nearest(45, 20).distance
hits = level.circle(np.array([10.0, 48.0]), 20, 3)
ranges = level.scan(20, 20, 0, [0, np.pi], reach=40)
assert hit and gap == 5 and hits.tolist() == [False, True] and ranges.round().tolist() == [30, 40]

grid = hitmask.Grid(level, cell=10)
agents = hitmask.Agents(grid, [0, 1], 0)
agents.chase(hitmask.Flow(grid, 4, 3), ticks=7)
assert agents.x.tolist() == [4, 4] and agents.y.tolist() == [3, 3]

try:
    level.circle(1, 1, 1, method="march")  # type: ignore
    sys.exit("the stubs and the package should both refuse that method")
except hitmask.UnsupportedError:
    pass

assert hitmask.__version__ == metadata.version("hitmask")
try:
    assert hitmask.load("rooms:64").width == 64 and sys.argv[1] == "with-readers"
except ImportError as error:
    assert "libpng-dev" in str(error) and sys.argv[1] == "without-readers", error
