"""What load() adds to the program's readers, which have tests of their own."""
import json
import os
from pathlib import Path

import numpy as np
import pytest
from common import MAPS, assert_same

import hitmask

LAYER = "<layer name='{}' width='3' height='1'><data encoding='csv'>{}</data></layer>"


@pytest.mark.parametrize("name", ["dungeon.txt", "hills.png", "platforms.tmx", "warehouse.map"])
def test_the_samples_load_in_pixels(name):
    mask = hitmask.load(str(MAPS / name))
    assert mask.resolution is None and 0 < mask.to_array().mean() < 1
    assert_same([hitmask.load(MAPS / name, scale=2).to_array()[::2, 1::2]], [mask.to_array()])


def test_a_ros_map_is_in_metres_unless_told_otherwise():
    world = hitmask.load(MAPS / "office.yaml")
    pixels = hitmask.load(MAPS / "office.yaml", units="pixels", outside="solid")
    assert (world.resolution, world.origin, world.shape) == (0.05, (-5, -3.5, 0), (140, 200))
    assert (pixels.resolution, pixels.origin, pixels.outside) == (None, (0, 0), "solid")
    assert world.point(-4.9, 3.4) and pixels.point(2, 2)
    assert not hitmask.load(MAPS / "office.yaml", unknown="free").point(-4.9, 3.4)
    with pytest.raises(hitmask.MapError, match="needs a ROS map"):
        hitmask.load("rooms:64", units="world")


@pytest.mark.parametrize("content, options, expected", [
    ("2,1,0\n0,1,2\n", {"free": [0, 2]}, [0, 1, 0]),
    ("2,1,0\n0,1,2\n", {"free": 1}, [1, 0, 1]),
    ("2,1,0\n0,1,2\n", {"free": "1:2"}, [0, 0, 1]),
    ("WaB\nBaW\n", {"walls": "WB"}, [1, 0, 1]),
    ("type octile\nheight 1\nwidth 3\nmap\nEX@\n", {"walls": "X@"}, [0, 1, 1]),
    ("<map>" + LAYER.format("a", "1,0,0") + LAYER.format("b", "0,0,1") + "</map>",
     {"layer": ["a", "b"]}, [1, 0, 1]),
    ("P2 3 1 255 0 100 255", {"solid": "light"}, [0, 0, 1]),
    ("P2 3 1 255 0 100 255", {"threshold": 50}, [1, 0, 0]),
    ("P2 3 1 255 0 100 255", {"key": "646464"}, [1, 0, 1]),
])
def test_options_reach_the_readers(tmp_path, content, options, expected):
    (tmp_path / "map").write_text(content)
    assert hitmask.load(tmp_path / "map", **options).to_array()[0].tolist() == expected


def test_a_level_keeps_its_own_coordinates(tmp_path):
    def layer(name, *boxes):
        return {"type": "objectgroup", "name": name, "objects": [
            {"id": 1, "x": x, "y": 0, "width": 4, "height": 4, "type": kind} for x, kind in boxes]}

    path = tmp_path / "level.tmj"
    path.write_text(json.dumps({
        "type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "infinite": True,
        "tilewidth": 16, "tileheight": 16, "tilesets": [],
        "layers": [layer("a", (-20, "wall"), (0, "coin")), layer("b", (10, "wall")),
                   layer("c", (20, "wall"))]}))
    mask = hitmask.load(path, shapes=True, layer=["a", "b"], where="wall")
    assert mask.origin == (-20, 0)
    assert hitmask.load(path, shapes=True, layer="a", cell=16).origin == (-32, 0)
    assert mask.point([-18, 2, 12, 22], 2).tolist() == [True, False, True, False]
    others = hitmask.load(path, shapes=True, layer=["a", "b"], where="class!=wall")
    assert others.point([-18, 2, 12, 22], 2).tolist() == [False, True, False, False]
    assert mask.walk(0, -3, 2, 2, 0, 9, platforms=others).y == -2
    with pytest.raises(hitmask.MapError, match="shapes=True"):
        hitmask.load(path, layer="a")


def test_an_ldtk_level_is_chosen():
    path = MAPS.parents[1] / "core/maps/tests/seeds/ldtk/worlds.ldtk"
    with pytest.raises(hitmask.MapError, match='"nowhere"; level= takes'):
        hitmask.load(path, level="nowhere")


def test_a_users_own_words_are_not_respelled(tmp_path):
    (tmp_path / "map").write_text("<map>" + LAYER.format("a --free 0", "1,0,0") + "</map>")
    with pytest.raises(hitmask.MapError, match='"b --shapes"; layer= takes one of: "a --free 0"'):
        hitmask.load(tmp_path / "map", layer="b --shapes")


def test_warnings_are_pythons_and_advise_keywords(capfd):
    for _ in range(2):
        with pytest.warns(hitmask.MapWarning, match="grey 205.* threshold=206") as caught:
            hitmask.load(MAPS / "office.png")
        assert [warning.filename for warning in caught] == [__file__]
    assert capfd.readouterr() == ("", "")


def test_a_path_is_a_file_and_a_word_may_be_a_built_in_map(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "maze", "-", os.fsdecode(b"caf\xe9"):
        Path(name).write_text("#.\n.#\n")
        assert hitmask.load(Path(name)).shape == (2, 2)
    assert hitmask.load("-").shape == (2, 2)
    assert hitmask.load("maze").shape == (1024, 1024)


def test_failures(tmp_path):
    (tmp_path / "cut --layer.png").write_bytes((MAPS / "hills.png").read_bytes()[:100])
    np.save(tmp_path / "cube.npy", np.zeros((2, 2, 2, 2)))
    for path, error, words in [
        (tmp_path / "missing.png", FileNotFoundError, "missing.png"),
        ("cave", FileNotFoundError, "or built-in map .caves, rooms"),
        (tmp_path, IsADirectoryError, tmp_path.name),
        (tmp_path / "cut --layer.png", hitmask.MapError, "cut --layer.png: "),
        (tmp_path / "cube.npy", hitmask.MapError, "cube.npy: "),
        ("caves:0", hitmask.MapError, "the side must be"),
        ("a\0b", ValueError, "null"),
        (3, TypeError, "PathLike"),
    ]:
        with pytest.raises(error, match=words):
            hitmask.load(path)
