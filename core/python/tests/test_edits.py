"""Edits draw what they say, and the index looks after itself."""
import numpy as np
import pytest
from common import QUERIES, SPRITE, ask, assert_same, columns_for, scatter

import hitmask

PIXELS = 150 * 200


@pytest.mark.parametrize("convert", [
    np.asarray, np.asfortranarray, np.ndarray.tolist, lambda a: a * -0.5, lambda a: a * np.int8(-2),
    lambda a: a * 256])
def test_any_value_but_0_is_solid(convert):
    mask = hitmask.Mask(convert(scatter()))
    assert (mask.width, mask.height, mask.shape) == (200, 150, (150, 200))
    assert_same([np.asarray(mask)], [scatter()])


def test_a_box_is_read_with_the_outside():
    mask = hitmask.Mask(scatter(), outside="solid")
    assert_same([mask.to_array((-3, -3, 50, 20))],
                [np.pad(scatter(), 3, constant_values=True)[:20, :50]])
    assert mask.to_array((5, 5, 0, 4)).shape == (4, 0)


def test_each_edit(mask):
    before, expected = mask.copy(), scatter()
    y, x = np.indices(mask.shape) + 0.5

    mask.fill_pixel([3, 4, 5, -1], 7, solid=[True, False, True, True])
    expected[7, 3:6] = True, False, True
    mask.fill_box([10, 190], 20, 30, 5)
    expected[20:25, 10:40] = expected[20:25, 190:] = True
    mask.fill_disc([25, 100], [22, 90], 12.25, solid=[False, True])
    expected[np.hypot(x - 25, y - 22) <= 12.25] = False
    expected[np.hypot(x - 100, y - 90) <= 12.25] = True
    mask.fill_polygon([(120, 10), (160.25, 10), (120, 50.25)])
    expected[(x > 120) & (y > 10) & (x + y < 170.25)] = True
    mask.fill_mask(SPRITE, 95, 85, solid=False)
    expected[85:94, 95:107] &= ~SPRITE.to_array()
    mask.copy_box(before, 130, 0, 10, 60)
    expected[:60, 130:140] = scatter()[:60, 130:140]
    assert_same([mask.to_array(), before.to_array()], [expected, scatter()])


def test_a_mask_can_be_drawn_on_itself(mask):
    expected = scatter()
    mask.fill_mask(mask, 5, 0)
    expected[:, 5:] |= scatter()[:, :-5]
    mask.copy_box(mask, 0, 10, 200, 140, at=(0, 10))
    expected[10:] = expected[:-10].copy()
    assert_same([mask.to_array()], [expected])


def test_an_invalid_edit_is_named_and_the_rest_are_made():
    mask = hitmask.Mask(np.zeros((1, 4)))
    with pytest.raises(hitmask.InvalidRowError, match="row 1: width = -1 must not be negative"):
        mask.fill_box([0, 1, 2], 0, [1, -1, 1], 1)
    with pytest.raises(hitmask.InvalidRowError, match="x = .* is beyond the limit"):
        mask.fill_box(-2**40, 0, 2**41, 1)
    with pytest.raises(hitmask.InvalidRowError, match="r = nan"):
        mask.fill_disc(0, 0, np.nan)
    with pytest.raises(TypeError, match="x must be integers, not float"):
        mask.fill_pixel(1.5, 0)
    with pytest.raises(ValueError, match="corner 2 is not finite"):
        mask.fill_polygon([(0, 0), (9, 0), (0, np.inf)])
    with pytest.raises(hitmask.LimitError, match="corner 1 is beyond"):
        mask.fill_polygon([(0, 0), (1e8, 0), (0, 9)])
    assert mask.to_array().tolist() == [[True, False, True, False]]


def test_the_index_is_built_only_once_it_pays(mask):
    bare = mask.nbytes
    ask(mask, "circle", columns_for("circle", 10))
    ask(mask, "point", columns_for("point", 100_000))
    assert mask.nbytes == bare
    ask(mask, "circle", columns_for("circle", 100_000))
    assert 3 * PIXELS < mask.nbytes - bare < 4 * PIXELS
    for _ in range(10_000):
        mask.ray(50, 50, 1, 2)
    assert mask.nbytes - bare < 4 * PIXELS
    ask(mask, "scan", columns_for("scan", 20_000))
    assert mask.nbytes - bare > 4 * PIXELS


def test_ray_tables_are_priced_at_two_plain_indexes(mask):
    """A ray saves 10 ns, and a pixel of the plain index takes 1 ns."""
    bare = mask.nbytes
    ask(mask, "ray", columns_for("ray", PIXELS * 15 // 100))
    assert mask.nbytes == bare
    ask(mask, "ray", columns_for("ray", PIXELS * 10 // 100))
    assert mask.nbytes - bare > 4 * PIXELS


def test_many_small_calls_pay_for_an_index_too(mask):
    bare = mask.nbytes
    for _ in range(10_000):
        mask.distance(50, 50)
    assert mask.nbytes > bare


def test_the_index_can_be_turned_off():
    mask = hitmask.Mask(scatter(), auto_index=False)
    bare = mask.nbytes
    for name in "circle", "scan":
        ask(mask, name, columns_for(name, 50_000))
    assert mask.nbytes == bare


@pytest.mark.parametrize("name", QUERIES)
def test_queries_see_every_edit(mask, name):
    mask.build_index(rays=True)
    edits = [lambda: mask.fill_disc(60, 60, 25), lambda: mask.fill_box(0, 0, 90, 70, False),
             lambda: mask.fill_polygon([(0, 0), (200, 20), (50, 50)]),
             lambda: mask.fill_mask(SPRITE, 100, 100), lambda: mask.fill_pixel(range(200), 120),
             lambda: mask.copy_box(SPRITE, 0, 0, 80, 80)]
    for edit in edits:
        edit()
        fresh = hitmask.Mask(mask, auto_index=False)
        for rows in 20, 20_000:  # too few to pay for a repair, and enough
            columns = columns_for(name, rows)
            assert_same(ask(mask, name, columns), ask(fresh, name, columns))
