"""Reads a map with libhitmask-maps, as the hitmask program does."""
from __future__ import annotations

import os
import re
import warnings
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np

from . import _core
from ._aside import run_aside
from ._errors import MapError, MapWarning
from ._mask import Fill, Mask
from ._settings import choice, whole
from ._space import Place

_ADVICE = """hitmask.load needs the map readers, which {}.
On Debian or Ubuntu, run
    apt-get install pkg-config libpng-dev libjpeg-dev libyaml-dev libexpat1-dev zlib1g-dev \\
        libzstd-dev libjansson-dev libstb-dev
and then install hitmask again, with pip's --force-reinstall --no-cache-dir. They need Linux.
Without them, read the map into an array yourself and give it to hitmask.Mask."""

_LIKE_A_BUILT_IN = re.compile(rb"[a-z-]+(:[^/]*)?")


def _with_commas(values: Any) -> str | None:
    if values is None or isinstance(values, str):
        return values
    return ",".join(map(str, values)) if isinstance(values, Iterable) else str(values)


def _reader_name(path: str | bytes | os.PathLike[Any]) -> bytes:
    """The readers take "-" for standard input, and some words for built-in maps, but not "./"."""
    name = os.fsencode(path)
    is_file = name == b"-" or isinstance(path, os.PathLike)
    return b"./" + name if is_file and b"/" not in name and b"." not in name else name


def _read(name: bytes, *options: Any) -> Any:
    try:
        from ._readers import read_map
    except ModuleNotFoundError:
        raise ImportError(_ADVICE.format("were not built, for want of libraries")) from None
    except ImportError as error:
        raise ImportError(_ADVICE.format(f"cannot start ({error})")) from error
    return run_aside(read_map, name, *options)


def _failure(name: bytes, message: str) -> Exception:
    """A file that cannot be opened gives the OSError that open() would."""
    try:
        if not os.path.exists(name) or os.path.isdir(name) or not os.access(name, os.R_OK):
            open(os.fsdecode(name), "rb").close()
    except OSError as error:
        if "no such file or built-in map" in message:
            return type(error)(error.errno, message)
        if os.path.exists(name) or not _LIKE_A_BUILT_IN.fullmatch(name):
            return error
    return MapError(message)


def load(path: str | bytes | os.PathLike[Any], *, units: Literal["pixels", "world"] | None = None,
         outside: Fill = "free", solid: Literal["auto", "opaque", "dark", "light"] = "auto",
         threshold: int = 128, key: str | None = None,
         free: int | str | Iterable[int] | None = None, walls: str | None = None,
         unknown: Fill = "solid", layer: str | Iterable[str] | None = None,
         level: str | None = None, shapes: bool = False, where: str | None = None, scale: int = 1,
         cell: int = 1, backend: str = "auto", auto_index: bool = True) -> Mask:
    """Reads a map as the hitmask program does, telling its format from its content.

    It takes PNG, Netpbm, BMP, JPEG, .npy, text grids, Moving AI, ROS map YAML, Tiled and LDtk, or
    the name of a built-in map: "caves", "rooms", "maze", "posts" or "thin-walls", with an optional
    side as in "caves:4096".

    units      "world" is metres in a ROS map's frame, and the default for one. "pixels" is the
               default for the rest.
    solid      Which of a picture's pixels are solid: "auto", "opaque", "dark" or "light".
    threshold  The alpha or luma, 0 to 255, at which `solid` divides them.
    key        A picture's background colour, as "RRGGBB". Every other is solid.
    free       The values of a grid that are free, such as 0, [0, 4] or "-1,4:7".
    walls      The characters of a typed level or a Moving AI map that are solid.
    unknown    Whether a ROS map's unknown cells are "solid" or "free".
    layer      The layer of a Tiled or LDtk level, or a list of layers.
    level      The level of an LDtk project.
    shapes     Draws a level's collision shapes in its own pixels, in place of a pixel a tile.
    where      Keeps only the tiles and objects that have a property or class, as in "solid" or
               "name=gate". "class!=platform" keeps the others.
    scale      Enlarges each pixel to scale x scale.
    cell       With `shapes`, starts the mask at a multiple of this many pixels, so that a Grid
               with the same `cell` lines up with the level's tiles.

    `outside`, `backend` and `auto_index` are as for Mask. It raises OSError if the file cannot be
    opened, MapError if it cannot be read, and ImportError if the package was built without the
    readers. It gives a MapWarning for a map that may have been misread.
    """
    if units is not None:
        choice("units", units, ("pixels", "world"))
    name = _reader_name(path)
    outcome, notes = _read(
        name, choice("solid", solid, ("auto", "opaque", "dark", "light")),
        whole("threshold", threshold, 0, 255), key, _with_commas(free), walls, _with_commas(layer),
        level, where, shapes, choice("unknown", unknown, ("solid", "free")),
        whole("scale", scale, 1, _core.MAX_SIDE), whole("cell", cell, 1, _core.MAX_SIDE))
    for note in notes:
        warnings.warn(note, MapWarning, stacklevel=2)
    if isinstance(outcome, str):
        raise _failure(name, outcome)

    pixels, shape, *numbers = outcome
    place = Place(*numbers)
    if units == "world" and not place.resolution:
        raise MapError(f"{os.fsdecode(name)}: units='world' needs a ROS map")
    mask = Mask.__new__(Mask)
    mask._create(np.frombuffer(pixels, np.uint8).reshape(shape),
                 Place(shift=place.shift) if units == "pixels" else place, outside, backend,
                 bool(auto_index))
    return mask
