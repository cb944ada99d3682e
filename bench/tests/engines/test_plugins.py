"""Drives `verify` and `--plugin` as a user does.

usage: test_plugins.py PROGRAM PLUGIN...
"""
import os
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = str(Path(sys.argv[1]).resolve())
PLUGINS = {Path(path).stem: str(Path(path).resolve()) for path in sys.argv[2:]}


def run(*arguments, stdin="", cwd=None, **environment):
    return subprocess.run([PROGRAM, *map(str, arguments)], input=stdin, text=True, cwd=cwd,
                          capture_output=True, env={**os.environ, **environment}, timeout=120)


def shell(command):
    return subprocess.run(command, shell=True, text=True, capture_output=True, timeout=120)


def needs(name):
    return unittest.skipUnless(name in PLUGINS, f"{name} is not built")


class Case(unittest.TestCase):
    def assert_refused(self, done, *phrases):
        self.assertEqual(done.returncode, 2, done.stderr)
        self.assertEqual(len(done.stderr.splitlines()), 1, done.stderr)
        for phrase in phrases:
            self.assertIn(phrase, done.stderr)


class Loading(Case):
    def test_broken_rules_are_named(self):
        for rule, phrase in [("newer", "rebuild"), ("older", "rebuild"), ("name", "name must be"),
                             ("taken", "built-in"), ("run", "no `run`"), ("null", "NULL")]:
            with self.subTest(rule):
                self.assert_refused(run("verify", "--plugin", PLUGINS["bad"], BAD_PLUGIN=rule),
                                    "bad.so", phrase)

    def test_other_files_are_named(self):
        self.assert_refused(run("verify", "--plugin", "missing.so"), "missing.so", "No such file")
        self.assert_refused(run("verify", "--plugin", __file__), "shared object")
        self.assert_refused(run("verify", "--plugin", PLUGINS["unexported"]), "hm_plugin_entry")

    def test_a_bare_name_is_a_file_in_the_working_folder(self):
        done = run("verify", "--plugin", "example.so", "--cases", 600,
                   cwd=Path(PLUGINS["example"]).parent)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertIn("Passed: example", done.stdout)


class Verify(Case):
    def test_a_wrong_plugin_fails_and_its_commands_replay(self):
        with tempfile.TemporaryDirectory(suffix=" it's here") as folder:
            done = run("verify", "--plugin", PLUGINS["bad"], "--cases", 600, TMPDIR=folder)
            self.assertEqual(done.returncode, 1, done.stderr)
            ours, classic, again = (line for line in done.stdout.splitlines() if PROGRAM in line)
            answers = {shell(ours).stdout, shell(classic).stdout}
            self.assertEqual(answers, {"hit\n0\n", "hit\n1\n"})
            replay = shell(f"{again} --save \"{folder}\"")
            self.assertEqual(replay.returncode, 1)
            self.assertEqual(replay.stdout.split("Ask for")[0], done.stdout.split("Ask for")[0])

    def test_threads_check_the_same_cases(self):
        one, two = (run("verify", "--cases", 60, "--seed", 7, "--threads", n) for n in (1, 2))
        self.assertEqual((one.returncode, two.returncode), (0, 0), one.stdout)
        self.assertEqual(one.stdout.split("Passed")[0], two.stdout.split("Passed")[0])

    def test_each_limit_ends_the_run(self):
        for limit in ("--duration", 0.2), ("--queries", 5000):
            done = run("verify", "--kind", "box-pair", *limit)
            self.assertEqual(done.returncode, 0, done.stdout)
            self.assertNotIn("circle", done.stdout)

    def test_bad_usage(self):
        self.assert_refused(run("verify", "--kind", "cirle"), "cirle")
        self.assert_refused(run("verify", "--cases", 0), "--cases")
        self.assert_refused(run("verify", "--plugin", PLUGINS["example"], "--kind", "ray"),
                            "nothing was checked")


class Peers(Case):
    def assert_verified(self, name, kind):
        done = run("verify", "--plugin", PLUGINS[name], "--kind", kind, "--cases", 40)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def worst_error(self, name):
        draw = random.Random(1)
        rows = "".join(f"{draw.uniform(0, 255)},{draw.uniform(0, 255)}\n" for _ in range(2000))
        exact, looked_up = (
            run("query", "distance", "--map", "posts:256", *engine, stdin=rows).stdout.split()[1:]
            for engine in ([], ["--plugin", PLUGINS[name]]))
        self.assertEqual(len(looked_up), 2000)
        return max(abs(float(a) - float(b)) for a, b in zip(exact, looked_up))

    def test_the_probes_of_single_calls_and_edits_are_exact(self):
        for kind in "circle", "distance", "ray":
            with self.subTest(kind):
                self.assert_verified("batches-of-one", kind)
        self.assert_verified("draw-and-erase", "circle")

    def test_the_cell_walk_finds_the_same_walls(self):
        draw = random.Random(1)
        rows = "".join(f"{draw.uniform(0, 255)},{draw.uniform(0, 255)},{draw.uniform(-1, 1)},"
                       f"{draw.uniform(-1, 1)}\n" for _ in range(300))
        exact, walked = (
            run("query", "ray", "--map", "caves:256", *engine, stdin=rows).stdout.split()[1:]
            for engine in ([], ["--plugin", PLUGINS["cell-walk"]]))
        self.assertEqual(len(walked), 300)
        self.assertLess(max(abs(float(a) - float(b)) for a, b in zip(exact, walked)), 0.001)

    def share_alike(self, name, kind, *columns):
        """Of 500 rows with these ranges, the share whose first answer is the library's."""
        draw = random.Random(1)
        rows = "".join(",".join(str(draw.uniform(*column)) for column in columns) + "\n"
                       for _ in range(500))
        ours, theirs = (
            [float(line.split(",")[0]) for line in
             run("query", kind, "--map", "caves:256", *engine, stdin=rows).stdout.split()[1:]]
            for engine in ([], ["--plugin", PLUGINS[name]]))
        self.assertEqual(len(theirs), 500)
        self.assertGreater(len(set(ours)), 1)
        return sum(abs(a - b) < 0.001 for a, b in zip(ours, theirs)) / 500

    def test_the_baselines_of_bodies_and_sensors_do_the_work(self):
        place, angle, size, step = (0, 255), (-3, 3), (1, 4), (-1, 1)
        self.assertEqual(self.share_alike("cell-walk", "sight", *[place] * 4), 1)
        self.assertGreater(self.share_alike("outline-walk", "footprint", place, place, angle), 0.97)
        # It does not free boxes that start in a wall, so these are small.
        self.assertGreater(
            self.share_alike("box-pixels", "box-move", place, place, size, size, step, step), 0.95)

    @needs("opencv-signed")
    def test_opencv_signed_is_within_a_pixel(self):
        self.assertTrue(0 < self.worst_error("opencv-signed") < 1)

    @needs("nanoflann")
    def test_nanoflann_is_exact(self):
        self.assert_verified("nanoflann", "distance")

    @needs("chipmunk")
    def test_chipmunk_finds_every_contact(self):
        for name in "chipmunk", "chipmunk-tree", "chipmunk-sweep":
            with self.subTest(name):
                self.assert_verified(name, "contacts")

    @needs("embree")
    def test_embree_finds_the_same_walls(self):
        draw = random.Random(1)
        columns = [(-9, 265)] * 2 + [(-3, 3)] * 3
        rows = "x,y,dx,dy,angle\n" + "".join(
            ",".join(str(draw.uniform(*column)) for column in columns) + "\n" for _ in range(300))
        for question in (["ray"], ["ray", "--outside", "solid"], ["scan"],
                         ["scan", "--beams", 70, "--fov", 1]):
            with self.subTest(question):
                command = "query", *question, "--map", "caves:256", "--reach", 200
                runs = [run(*command, *engine, stdin=rows)
                        for engine in ([], ["--plugin", PLUGINS["embree"]])]
                self.assertEqual([done.returncode for done in runs], [0, 0], runs[1].stderr)
                ours, theirs = ([float(cell) for line in done.stdout.split()[1:]
                                 for cell in line.split(",")] for done in runs)
                self.assertEqual(len(theirs), len(ours))
                self.assertGreater(len(set(ours)), 50)
                # Rounding may send a beam either side of a corner.
                unlike = sum(abs(a - b) > 0.01 for a, b in zip(ours, theirs))
                self.assertLessEqual(unlike, len(ours) // 2000)

    @needs("opencv")
    def test_opencv_is_within_half_a_diagonal(self):
        closest, blended = self.worst_error("opencv"), self.worst_error("opencv-bilinear")
        self.assertTrue(0 < blended < closest < 0.7072, (blended, closest))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
