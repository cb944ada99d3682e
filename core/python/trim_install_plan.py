"""Leaves only the Python package in the list of files from which a wheel is made.

pyproject.toml asks for that with --tags, but meson-python before 0.13, which Debian 12 has, ignores
the tags and packs the C library and its headers too. Meson runs this after it has configured.
"""
import json
import os
from pathlib import Path

path = Path(os.environ["MESON_BUILD_ROOT"], "meson-info", "intro-install_plan.json")
path.write_text(json.dumps({
    kind: {file: place for file, place in files.items() if place["tag"] == "python-runtime"}
    for kind, files in json.loads(path.read_text()).items()
}))
