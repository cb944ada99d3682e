"""scripts/check-includes, on trees of one file and one header. scripts/lint runs this."""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parent.parent / "check-includes"

# The file, how it names the header, and where that is.
ALLOWED = [
    ("core/src/kernels/a.c", '"b.h"', "core/src/b.h"),
    ("core/src/a.c", '"b.h"', "core/include/b.h"),
    ("core/tests/a.c", '"b.h"', "core/src/b.h"),
    ("core/python/src/a.c", '"maps/b.h"', "core/maps/b.h"),
    ("bench/support/a.c", "<memory.h>", "core/src/memory.h"),
    ("bench/input/a.c", '"maps/b.h"', "core/maps/b.h"),
    ("bench/run/gate/a.c", '"workloads/b.h"', "bench/workloads/b.h"),
    ("bench/workloads/frames/a.c", '"workloads/crowds/b.h"', "bench/workloads/crowds/b.h"),
    ("bench/tests/a.c", '"workloads/crowds/b.h"', "bench/workloads/crowds/b.h"),
    ("bench/peers/a.cpp", '"cli/b.h"', "bench/cli/b.h"),
]
REFUSED = [
    ("core/python/src/a.c", '"support/b.h"', "bench/support/b.h"),
    ("core/tests/a.c", '"../../bench/support/b.h"', "bench/support/b.h"),
    ("core/src/a.c", '"maps/b.h"', "core/maps/b.h"),
    ("core/src/a.c", '"b.h"', "core/python/src/b.h"),
    ("core/maps/a.c", '"b.h"', "core/src/b.h"),
    ("core/bindings/a.h", '"b.h"', "core/src/b.h"),
    ("core/python/src/a.c", "<src/b.h>", "core/src/b.h"),
    ("bench/tests/a.c", '"b.h"', "core/src/b.h"),
    ("bench/engines/a.h", '"workloads/b.h"', "bench/workloads/b.h"),
    ("bench/cli/a.c", '"tests/b.h"', "bench/tests/b.h"),
    ("bench/views/a.cc", '"workloads/crowds/b.h"', "bench/workloads/crowds/b.h"),
    ("bench/elsewhere/a.c", '"support/b.h"', "bench/support/b.h"),
]


def check(file, name, header):
    with tempfile.TemporaryDirectory() as root:
        for path, text in (file, f"/* A file. */\n#include {name}\n"), (header, ""):
            Path(root, path).parent.mkdir(parents=True, exist_ok=True)
            Path(root, path).write_text(text)
        return subprocess.run([sys.executable, SCRIPT, root], capture_output=True, text=True)


class Includes(unittest.TestCase):
    def test_those_that_follow_the_layers_pass(self):
        for case in ALLOWED:
            with self.subTest(case):
                done = check(*case)
                self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_each_other_is_named(self):
        for file, name, header in REFUSED:
            with self.subTest((file, name)):
                done = check(file, name, header)
                self.assertEqual(done.returncode, 1)
                self.assertIn(f"{file}:2: includes {header}, but", done.stderr)


if __name__ == "__main__":
    unittest.main()
