"""The programs in docs/python.md run as they stand there."""
import re

from common import ROOT

import hitmask


def test_the_programs_run_one_after_another(monkeypatch):
    monkeypatch.chdir(ROOT)
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    programs = re.findall(r"```python\n(.*?)```", manual, re.S)
    names = {}
    exec("\n".join(programs), names)
    assert names["ranges"].shape == (1000, 360) and names["walls"].shape == (2, 11, 11)
    assert (names["crowd"].x == hitmask.NO_PIXEL).all()
