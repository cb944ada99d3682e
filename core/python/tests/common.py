"""What the tests share: the repository's data, and one call of every query."""
from pathlib import Path

import numpy as np

import hitmask

ROOT = Path(__file__).resolve().parents[3]
MAPS = ROOT / "data/maps"

TRIANGLE = hitmask.Polygon([(6, 0), (-4, 3), (-4, -3)])
SPRITE = hitmask.Mask(np.tri(9, 12))

# Each query's columns, and the arguments that come before and after them.
QUERIES = {
    "point": ("x y", (), ()),
    "circle": ("x y r", (), ()),
    "distance": ("x y r", (), ()),
    "nearest": ("x y", (), ()),
    "signed": ("x y", (), ()),
    "normal": ("x y r", (), ()),
    "ray": ("x y dx dy", (), ()),
    "ray_hit": ("x y dx dy", (), ()),
    "sight": ("x1 y1 x2 y2", (), ()),
    "scan": ("x y angle", (), (np.linspace(-2, 2, 5),)),
    "cast": ("x y r dx dy", (), ()),
    "move": ("x y r dx dy", (), ()),
    "push": ("x y r", (), ()),
    "box_move": ("x y width height dx dy", (), ()),
    "walk": ("x y width height dx dy", (), ()),
    "footprint": ("x y angle", (TRIANGLE,), ()),
    "footprint_distance": ("x y angle", (TRIANGLE,), ()),
    "motion": ("x1 y1 angle1 x2 y2 angle2", (TRIANGLE,), ()),
    "overlap": ("x y", (SPRITE,), ()),
}


def scatter(seed=1, shape=(150, 200)):
    """Blocks and specks, with room between them."""
    random = np.random.default_rng(seed)
    blocks = random.random((shape[0] // 10 + 1, shape[1] // 10 + 1)) < 0.1
    return blocks.repeat(10, 0).repeat(10, 1)[:shape[0], :shape[1]] | (random.random(shape) < 0.001)


def drawn(*rows):
    return hitmask.Mask([[letter == "#" for letter in row] for row in rows])


def free_cells(grid):
    y, x = np.indices(grid.shape)
    free = grid.is_free(x, y)
    return x[free], y[free]


def columns_for(name, count, seed=2):
    """Valid float32 rows on and around a mask from scatter()."""
    random = np.random.default_rng(seed)
    ranges = {"x": (-10, 210), "y": (-10, 160), "d": (-20, 20), "a": (-4, 4)}
    return [random.uniform(*ranges.get(column[0], (0, 8)), count).astype(np.float32)
            for column in QUERIES[name][0].split()]


def parts(answer):
    return tuple(answer) if isinstance(answer, tuple) else (answer,)


def ask(mask, name, columns, **options):
    """The query's answer, always as a tuple."""
    _, before, after = QUERIES[name]
    return parts(getattr(mask, name)(*before, *columns, *after, **options))


def assert_same(got, expected):
    assert len(got) == len(expected)
    for one, other in zip(got, expected):
        assert np.shape(one) == np.shape(other)
        np.testing.assert_array_equal(one, other)
