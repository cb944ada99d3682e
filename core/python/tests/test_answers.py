"""Each query gives the right answer: the known ones in data/answers, or brute force in NumPy."""
import csv
import json
import math

import numpy as np
import pytest
from common import QUERIES, ROOT, SPRITE, ask, assert_same, columns_for, parts, scatter

import hitmask

ANSWERS = ROOT / "data/answers"
VECTORS = list(csv.DictReader((ANSWERS / "INDEX.tsv").read_text().splitlines(), delimiter="\t"))


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["file"])
def test_known_answers(vector):
    kind, *words = vector["arguments"].split()
    options = {flag[2:]: value if value.isalpha() else json.loads(value)
               for flag, value in zip(words[::2], words[1::2])}
    table = np.genfromtxt(ANSWERS / vector["file"], delimiter=",", names=True)
    columns = [table[name] for name in table.dtype.names if not name.startswith("expected")]
    expected = [table[name] for name in table.dtype.names if name.startswith("expected")]
    if kind in ("footprint", "footprint-distance", "motion"):
        columns.insert(0, options.pop("footprint", [(-10, -6), (10, -6), (10, 6), (-10, 6)]))
    if kind in ("distance", "nearest", "signed", "ray", "scan", "cast"):
        options.setdefault("reach", 50)
    outside = options.pop("outside", "free")
    for backend in hitmask.backends():
        mask = hitmask.load(ANSWERS / vector["map"], outside=outside, backend=backend)
        got = getattr(mask, kind.replace("-", "_"))(*columns, **options)
        got = got.T if kind == "scan" else parts(got)
        np.testing.assert_allclose(got[:len(expected)], expected, atol=0.01)


@pytest.mark.parametrize("name", QUERIES)
def test_the_index_changes_no_answer(name):
    plain, indexed = (hitmask.Mask(scatter(), auto_index=False) for _ in range(2))
    indexed.build_index(rays=True)
    columns = columns_for(name, 3000)
    assert_same(ask(indexed, name, columns), ask(plain, name, columns))
    assert indexed.nbytes > plain.nbytes + 4 * 150 * 200


def test_the_parts_of_answers_have_their_names():
    wall = np.zeros((20, 30))
    wall[:, 20:] = 1
    mask = hitmask.Mask(wall)
    assert mask.nearest(15, 4.5)._asdict() == {"distance": 5, "x": 20, "y": 4.5}
    assert mask.signed(22, 10)._asdict() == {"distance": -2, "gx": -1, "gy": 0}
    assert mask.ray_hit(15, 4.5, 1, 0)._asdict() == {
        "distance": 5, "pixel_x": 20, "pixel_y": 4, "nx": -1, "ny": 0}
    assert mask.ray_hit(15, 4.5, -1, 0) == (math.inf, hitmask.NO_PIXEL, hitmask.NO_PIXEL, 0, 0)
    assert mask.push(19, 10, 3) == pytest.approx((17, 10), abs=0.02)
    assert mask.move(15, 5, 2, 6, 4) == pytest.approx((18, 9, -1, 0), abs=0.02)
    assert mask.bounds == hitmask.Box(x=20, y=0, width=10, height=20)


@pytest.mark.parametrize("given", [{}, {"reach": math.inf}])
def test_exact_answers_have_no_cap(given):
    wall = np.zeros((4, 3000))
    wall[:, -1] = 1
    mask = hitmask.Mask(wall)
    assert mask.ray(0, 2, [1, -1], 0, **given).tolist() == [2999, math.inf]
    assert mask.scan(0, 2, 0, [0, math.pi], **given).tolist() == [2999, math.inf]
    assert mask.cast(0, 2, 1, [1, -1], 0, **given) == pytest.approx([2998, math.inf])
    assert mask.distance(-1e5, 2, **given) == 102999
    assert mask.nearest(0, 2, **given) == (2999, 2999, 2)
    assert hitmask.Mask([[1]], outside="solid").signed(0, 0, **given).distance == -math.inf
    in_metres = hitmask.Mask(wall, resolution=0.5)
    assert in_metres.ray(0, 1, [1, -1], 0, **given).tolist() == [1499.5, math.inf]


def test_sampled_methods_and_push_reach_50_pixels():
    wall = np.zeros((4, 3000))
    wall[:, -1] = 1
    mask = hitmask.Mask(wall, resolution=0.5)
    assert mask.ray(0, 1, 1, 0, method="march") == 25
    assert mask.ray(0, 1, [1, -1], 0, method="march", reach=math.inf).tolist() == [1499.5, math.inf]
    assert mask.ray(0, 1, 1, 0, reach=1e-60) < 1e-40
    rock = hitmask.Mask(np.ones((200, 200)))
    assert math.isnan(rock.push(100, 100, 1).x)
    assert not rock.circle(*rock.push(100, 100, 1, reach=math.inf), 1)


def test_a_body_that_starts_in_a_wall_does_not_cross_it():
    corridor = hitmask.Mask(np.repeat([[1], [0], [1]], 16, axis=0).repeat(160, axis=1))
    assert corridor.move(80, 24, 8.001, 1, 0)[:2] == pytest.approx((81, 24), abs=0.01)
    assert corridor.move(80, 40, 8, 1, 0)[:2] == (80, 40)
    assert corridor.box_move(20, 15.999999, 2, 2, 0, 1)[:2] == (20, 17)


def test_overlap_counts_pixels(mask):
    x, y = columns_for("point", 200)
    padded, sprite = np.pad(scatter(), 30), SPRITE.to_array()
    expected = [(padded[j + 30:j + 39, i + 30:i + 42] & sprite).sum()
                for i, j in zip(np.floor(x).astype(int), np.floor(y).astype(int))]
    assert mask.overlap(SPRITE, x, y).tolist() == expected and max(expected) > 9
    assert mask.overlap(mask, 0, 0) == scatter().sum()


def test_the_distance_field_is_the_gap_at_each_centre(mask):
    y, x = np.indices(mask.shape) + 0.5
    assert_same([mask.distance_field()], [mask.distance(x, y, reach=300)])
    signed = mask.signed(x, y, reach=300).distance
    for out in np.empty(mask.shape, np.float32), np.empty(mask.shape, order="F"):
        assert mask.distance_field(signed=True, out=out) is out
        assert_same([out], [signed])


def test_pairs_and_contacts():
    random = np.random.default_rng(3)
    x, y, r = random.integers(0, 100, 400), random.integers(0, 100, 400), random.integers(0, 9, 400)
    dx, dy = x[:, None] - x, y[:, None] - y
    touching = dx**2 + dy**2 < (r[:, None] + r)**2
    assert_same([hitmask.circle_pair(x[:, None], y[:, None], r[:, None], x, y, r)], [touching])
    assert_same([hitmask.box_pair(x[:, None], y[:, None], 5, 7, x, y, 3, 2)],
                [(-5 <= dx) & (dx <= 3) & (-7 <= dy) & (dy <= 2)])
    assert sorted(zip(*hitmask.contacts(x, y, r))) == list(zip(*np.triu(touching, 1).nonzero()))
    assert len(hitmask.contacts(np.zeros(300), 0, 1)[0]) == 300 * 299 // 2
    assert hitmask.contacts([], [], 1)[0].shape == (0,)
