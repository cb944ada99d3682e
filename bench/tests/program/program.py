"""What the tests that drive the program share. HITMASK names the program."""
import functools
import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
PROGRAM = os.environ["HITMASK"]
PLUGIN = os.environ["CENTRE_PLUGIN"]
FAULTY_PLUGIN = os.environ["FAULTY_PLUGIN"]

# Small and quick, for tests that do not care what the times are.
BRIEF = "--repetitions 2 --repetition-ms 0.05"


def strict_json(text):
    def refuse(word):
        raise ValueError(f"{word} is not JSON")
    return json.loads(text, parse_constant=refuse)


def find(rows, **wanted):
    return [row for row in rows if all(row[key] == value for key, value in wanted.items())]


def without_times(rows):
    timed = {"ns_per_query", "steps_per_second", "ms_per_tick", "spread", "repetitions",
             "prepare_seconds", "index_seconds", "payback_queries", "pareto", "run",
             "cold_ns_per_query", "single_ns_per_query", "cold_single_ns_per_query"}
    return [{key: value for key, value in row.items() if key not in timed} for row in rows]


@functools.lru_cache(maxsize=None)
def backends():
    return json.loads(subprocess.check_output(
        [PROGRAM, "info", "--map", "maze:64", "--json", "-"]))["backends"]


class ProgramTest(unittest.TestCase):
    """Each test works in a folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return path

    def read(self, name):
        return (self.folder / name).read_text()

    def start(self, line, *more, stdin="", **options):
        options.setdefault("stdout", subprocess.PIPE)
        return subprocess.run([PROGRAM, *shlex.split(line), *map(str, more)], input=stdin,
                              stderr=subprocess.PIPE, encoding="utf-8", errors="replace",
                              cwd=self.folder, timeout=120, check=False, **options)

    def hitmask(self, line, *more, status=0, **options):
        done = self.start(line, *more, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout

    def json(self, line, *more, **options):
        return strict_json(self.hitmask(line, *more, "--json", "-", **options))

    def assert_refused(self, line, *phrases, **options):
        done = self.start(line, **options)
        messages = [text for text in done.stderr.splitlines() if "warning:" not in text]
        self.assertEqual((done.returncode, len(messages)), (2, 1), f"{line}: {done.stderr}")
        for phrase in phrases:
            self.assertIn(phrase, messages[0])
        return done

    def write_world(self):
        """A ROS map of 8 x 4 pixels at 0.5 m, far from the origin, with a wall in column 6."""
        self.write("world.pgm", "P2 8 4 255\n" + "255 255 255 255 255 255 0 255\n" * 4)
        self.write("world.yaml", "image: world.pgm\nresolution: 0.5\nnegate: 0\n"
                   "origin: [500000.25, 4000000, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.19\n")
