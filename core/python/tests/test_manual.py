"""The programs in docs/python.md run as they stand there."""
import re

import numpy as np
import pytest
from common import ROOT

PROGRAMS = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S)
FILTER, = (program for program in PROGRAMS if "particles" in program)


def run(program):
    names = {}
    exec(program, names)
    return names


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


def test_the_short_programs_run_one_after_another():
    names = run("\n".join(program for program in PROGRAMS if program is not FILTER))
    assert names["ranges"].shape == (1000, 360)


def test_the_particle_filter_finds_the_robot():
    names = run(FILTER)
    assert np.hypot(*names["estimate"] - names["robot"][:2]) < 0.1
