"""Masks in metres, and levels that do not start at (0, 0)."""
import math
import os
import subprocess

import numpy as np
import pytest
from common import MAPS, QUERIES, SPRITE, ask, assert_same, columns_for, parts, scatter

import hitmask

PROGRAM = os.environ.get("HITMASK")
FOOTPRINT = [[0.5, 0.1], [-0.2, 0.4], [-0.3, -0.1]]
RANGED = "distance", "nearest", "ray", "scan", "cast", "signed", "footprint_distance"
BODIES = "footprint", "footprint_distance", "motion"


@pytest.mark.skipif(not PROGRAM, reason="HITMASK does not name the program")
@pytest.mark.parametrize("origin, scale", [((-5, -3.5, 0), 1), ((431250.5, 5411932.25, 0.7), 3)])
@pytest.mark.parametrize("name",
                         sorted(set(QUERIES) - {"box_move", "overlap", "ray_hit", "walk"}))
def test_answers_agree_with_the_program(tmp_path, name, origin, scale):
    path = tmp_path / "map.yaml"
    path.write_text((MAPS / "office.yaml").read_text().replace("office", str(MAPS / "office"))
                    .replace("[-5.0, -3.5, 0.0]", str(list(origin))))
    mask = hitmask.load(path, scale=scale)
    names = QUERIES[name][0].split()
    columns = [column.astype(float) * (1 if label.startswith("angle") else 0.05)
               for label, column in zip(names, columns_for(name, 600))]
    for c, label in enumerate(names):
        if label[0] in "xy":
            columns[c][::2] = np.round(columns[c][::2], 1)  # on the edges of cells
            columns[c] += origin["xy".index(label[0])]

    options = {"reach": 3.3} if name in RANGED else {}
    if name == "scan":
        options.update(beams=7, fov=2.5)
    flags = [f"--{option}={value}" for option, value in options.items()]
    flags += [f"--footprint={FOOTPRINT}"] * (name in BODIES)
    rows = [",".join(map(repr, row)) for row in np.transpose(columns).tolist()]
    printed = subprocess.run(
        [PROGRAM, "query", name.replace("_", "-"), "--map", path, "--units=world",
         f"--scale={scale}", *flags],
        input="\n".join([",".join(names), *rows]), text=True, capture_output=True, check=True)
    expected = np.genfromtxt(printed.stdout.splitlines()[1:], delimiter=",").reshape(600, -1).T

    got = getattr(mask, name)(*[FOOTPRINT] * (name in BODIES), *columns, **options)
    for one, other in zip(got.T if name == "scan" else parts(got), expected):
        # The program prints only the digits that mean something.
        np.testing.assert_allclose(one, other, rtol=0, atol=2e-6)


def test_metres_have_y_up_and_turn_counter_clockwise():
    room = np.zeros((40, 60))
    room[0] = 1  # the top row, from y = 20.5 to 21
    mask = hitmask.Mask(room, resolution=0.5, origin=(10, 1))
    assert (mask.resolution, mask.origin) == (0.5, (10, 1, 0))
    assert mask.point(12, [20.49, 20.5, 20.99, 21]).tolist() == [False, True, True, False]
    assert mask.scan(20, 15.25, 0, [math.pi / 2, -math.pi / 2], reach=9) == pytest.approx([5.25, 9])
    assert mask.ray_hit(20.2, 15.25, 0, 1) == (5.25, 20, 0, 0, -1)
    assert mask.nearest(20, 15.25) == (5.25, 20, 20.5)
    arm = [(0, 0), (0.2, 0), (0.1, 6)]  # to the robot's left
    assert mask.footprint(arm, 20, 15.25, [0, math.pi]).tolist() == [True, False]
    assert mask.to_pixels(12.25, 2.25) == (4.5, 37.5)
    assert mask.from_pixels(4.5, 37.5) == (12.25, 2.25)
    assert mask.distance_field()[3, 0] == 1.25


def test_none_is_the_very_reach():
    mask = hitmask.Mask([[0]], resolution=0.03)
    for reach in np.arange(1, 300) / 10:
        assert mask.distance(0, 0, reach=reach) == reach
        assert mask.distance([0], 0, reach=reach)[0] == np.float32(reach)
    assert mask.distance(0, 0, method="march") == 50 * 0.03


@pytest.mark.parametrize("resolution, origin", [
    (1, (0, 0, 0)), (0.05, (-1.3, -2.1, 0)), (0.1, (3, 4, 0.7)), (0.02, (500000.25, 9400000.5, 0)),
    (0.05, (500000.25, 5400000.5, math.pi / 2)), (0.05, (500000.25, 5400000.5, -2.5)),
    (None, (-1000, 700))])
def test_a_body_is_free_where_it_is_put(resolution, origin):
    post = np.zeros((12, 12))
    post[5:8, 4:7] = 1
    mask = hitmask.Mask(post, outside="solid", resolution=resolution, origin=origin)
    random, unit, count = np.random.default_rng(6), resolution or 1, 20_000
    x, y = random.uniform(0, 12, (2, count))
    x, y = mask.from_pixels(x, y) if resolution else (x + origin[0], y + origin[1])
    angle = random.integers(0, 16, count) * math.pi / 8 + (origin[2] if resolution else 0)
    dx, dy = np.cos(angle), np.sin(angle)
    for r in random.choice([0, 0.3, 0.5, 1, 1.3], count) * unit, 0.7 * unit, 0:
        at = mask.push(x, y, r)
        assert not mask.circle(*at, r).any()
        assert not mask.circle(*mask.move(*at, r, 3 * unit * dx, 3 * unit * dy)[:2], r).any()
        way = mask.cast(*at, r, dx, dy)
        assert (way > 0.1 * unit).mean() > 0.6
        assert not mask.circle(at.x + way * dx, at.y + way * dy, r).any()


@pytest.mark.parametrize("resolution, origin", [(0.05, (512345.6, 5412345.7, 0)),
                                                (0.002, (812345.6, 9912345.7, 2))])
def test_a_point_stops_short_of_the_top_and_left_borders(resolution, origin):
    mask = hitmask.Mask(np.zeros((9, 9)), outside="solid", resolution=resolution, origin=origin)
    random = np.random.default_rng(7)
    x, y = mask.from_pixels(*2 ** random.uniform(-14, 3, (2, 3000)))
    angle = random.uniform(0, 2 * math.pi, 3000)
    dx, dy = np.cos(angle), np.sin(angle)
    way = mask.cast(x, y, 0, dx, dy)
    assert not mask.point(x + way * dx, y + way * dy).any()
    assert np.median(mask.ray(x, y, dx, dy) - way) < 1e-4 * resolution
    assert [mask.cast(*row) for row in zip(x, y, 0 * x, dx, dy)] == pytest.approx(way, rel=1e-7)


def test_touching_is_no_hit_from_any_side_but_a_point_keeps_its_cell():
    mask = hitmask.Mask([[0, 0, 0], [0, 1, 0], [0, 0, 0]], resolution=1)
    around, edges = ([0, 3, 1.5, 1.5], [1.5, 1.5, 0, 3]), ([1, 2, 1.5, 1.5], [1.5, 1.5, 1, 2])
    assert not mask.circle(*around, 1).any()
    assert not mask.footprint([(1, 1), (-1, 1), (-1, -1), (1, -1)], *around, 0).any()
    assert mask.point(*edges).tolist() == mask.circle(*edges, 0).tolist() == [1, 0, 1, 0]
    assert mask.circle(1.5, 2, np.arange(6000) % 2).tolist() == [0, 1] * 3000


def test_a_far_origin_loses_nothing():
    mask = hitmask.Mask([[0, 0, 1]], resolution=0.01, origin=(5e6, 5e6))
    found = mask.nearest([5e6 + 0.005], 5e6 + 0.005)
    assert found.x[0] - 5e6 == pytest.approx(0.02, abs=1e-8)
    assert (found.distance.dtype, found.x.dtype) == (np.float32, np.float64)


def test_the_spoilt_coordinate_is_the_one_named():
    mask = hitmask.Mask([[0]], resolution=0.1, origin=(0, 0, 1))
    for x, y, column in (np.nan, 1, "x"), (1, np.nan, "y"), (1, 1e9, "y"), (np.inf, np.nan, "x"):
        with pytest.raises(hitmask.InvalidRowError, match=f"^{column} = "):
            mask.point(x, y)


def test_whole_pixels_are_reached_through_a_view():
    mask = hitmask.Mask(np.zeros((10, 10)), resolution=0.1)
    for call in (lambda: mask.fill_pixel(0, 0), lambda: mask.fill_box(0, 0, 1, 1),
                 lambda: mask.fill_mask(SPRITE, 0, 0), lambda: mask.copy_box(SPRITE, 0, 0, 1, 1),
                 lambda: mask.overlap(SPRITE, 0, 0), lambda: mask.box_move(0, 0, 1, 1, 1, 1)):
        with pytest.raises(hitmask.UnsupportedError, match="in_pixels"):
            call()
    view = mask.in_pixels()
    view.fill_pixel(0, 0)
    mask.fill_disc(0.95, 0.05, 0.01)
    mask.fill_polygon([(0.2, 0.2), (0.32, 0.2), (0.2, 0.32)])
    assert mask.point(0.05, 0.95) and view.resolution is None
    assert np.argwhere(view.to_array()).tolist() == [[0, 0], [7, 2], [9, 9]]


@pytest.mark.parametrize("name", QUERIES)
def test_a_shifted_level_answers_in_its_own_pixels(mask, name):
    shifted = hitmask.Mask(scatter(), origin=(-64, 32))
    columns = [np.round(column * 4) / 4 + 1 / 8 for column in columns_for(name, 500)]
    moved = [column + {"x": -64, "y": 32}.get(label[0], 0)
             for label, column in zip(QUERIES[name][0].split(), columns)]
    expected = list(ask(mask, name, columns))
    first = {"nearest": 1, "ray_hit": 1, "move": 0, "push": 0, "box_move": 0, "walk": 0}.get(name)
    for c, shift in () if first is None else ((first, -64), (first + 1, 32)):
        expected[c] = np.where(expected[c] == hitmask.NO_PIXEL, expected[c],
                               expected[c].astype(float) + shift)
    assert_same(ask(shifted, name, moved), expected)


def test_a_shifted_level_is_edited_in_its_own_pixels():
    mask = hitmask.Mask(np.zeros((8, 8)), origin=(-4, 100))
    before = mask.copy()
    mask.fill_box(-3, 101, 3, 2)
    mask.copy_box(before, -1, 100, 9, 9)
    assert mask.bounds == (-3, 101, 2, 2) and mask.to_array(mask.bounds).all()
    assert mask.to_array()[1:3, 1:3].all()
