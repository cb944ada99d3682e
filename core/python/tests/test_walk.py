"""A platformer's character, and a body's hot spots."""
import numpy as np
import pytest

import hitmask


def drawn(*rows, **options):
    return hitmask.Mask(np.array([[cell == "#" for cell in row] for row in rows]), **options)


def test_a_character_climbs_what_it_may():
    level = drawn("......", "......", "...###", "...###", "######")
    assert level.walk(0, 2, 1, 2, 4, 0.3) == (4, 0, 0, -1)
    assert level.walk(0, 2, 1, 2, 4, 0.3, climb=1) == (2, 2, -1, -1)
    with pytest.raises(hitmask.LimitError, match="climb"):
        level.walk(0, 2, 1, 2, 4, 0.3, climb=1025)


def test_platforms_stop_only_a_fall():
    level, plank = drawn(*"....#"), drawn(*"..#..")
    assert level.walk(0, [0, 3], 1, 1, 0, [9, -3], platforms=plank).y.tolist() == [1, 0]
    for wrong in drawn(*"..#"), drawn(*"..#..", outside="solid"):
        with pytest.raises(ValueError, match="platforms must"):
            level.walk(0, 0, 1, 1, 0, 9, platforms=wrong)


def test_hot_spots_turn_with_the_body():
    pixels = ("...#", "....", "....", "....")
    angles = [0, -np.pi / 2, np.pi / 2]
    hits = drawn(*pixels).footprint([(2, 0)], 3.5, 2.5, angles, method="points")
    assert hits.tolist() == [False, True, False]
    in_metres = drawn(*pixels, resolution=0.5)
    hits = in_metres.footprint([(0, 1), (0, 0)], 1.75, 0.75, [0, np.pi], method="points")
    assert hits.tolist() == [True, False]
    with pytest.raises(hitmask.LimitError, match="64 points"):
        in_metres.footprint(np.zeros((65, 2)), 0, 0, 0, method="points")


@pytest.mark.parametrize("method", ["exact", "points"])
def test_a_list_of_corners_may_change_between_calls(method):
    level, corners = drawn("...#"), [[0, 0.2], [1, 0.5], [0, 0.8]]
    assert not level.footprint(corners, 0, 0, 0, method=method)
    corners[1][0] = 3.5
    assert level.footprint(corners, 0, 0, 0, method=method)
    with pytest.raises(ValueError, match="pairs"):
        level.footprint([1, 2, 3], 0, 0, 0, method=method)
