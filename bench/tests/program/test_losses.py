"""A run loses nothing to Ctrl-C, a plug-in's fault, a slow case or a great many maps."""
import os
import pty
import shutil
import signal
import subprocess
import unittest

from program import BRIEF, FAULTY_PLUGIN, PLUGIN, PROGRAM, ProgramTest, find, strict_json

RINGS = "sweep circle --method ring --samples 8,20,32 --map posts:64 --map rooms:64 --queries 64"


class Losses(ProgramTest):
    def with_fault(self, fault, *more):
        done = self.start(f"{RINGS} --json out.json --plugin", FAULTY_PLUGIN, *more,
                          env={**os.environ, "FAULT": fault})
        return done, strict_json(self.read("out.json"))

    def test_a_plug_in_that_dies_loses_only_that_case(self):
        for fault, words in [("crash", "crashed"), ("late crash", "crashed"),
                             ("prepare", "crashed"), ("exit", "ended the process")]:
            done, results = self.with_fault(fault, *BRIEF.split())
            self.assertEqual(done.returncode, 2, done.stderr)
            self.assertRegex(done.stderr, f"the plug-in .*faulty.so {words}.* in circle/ring/"
                                          "samples:20/.*map:posts:64")
            self.assertEqual([row["samples"] for row in find(results["results"], backend="faulty")],
                             [8, 8, 32, 32])
            self.assertEqual(len(find(results["results"], backend="plain")), 6)
            self.assertTrue(all(len(row["repetitions"]) == 2 for row in results["results"]))

    def test_a_plug_in_that_hangs_is_named_once(self):
        done, results = self.with_fault("hang", *f"{BRIEF} --timeout 3 --time-cap 1".split())
        self.assertEqual((done.returncode, len(results["failures"])), (2, 1))
        self.assertRegex(done.stderr, "faulty.so hung for 3 s .* in circle/ring/samples:20/")
        self.assertEqual(len(find(results["results"], backend="plain")), 6)
        self.assertTrue(find(results["results"], backend="faulty", samples=8))

    def test_ctrl_c_during_a_hang_keeps_the_scores(self):
        done, results = self.with_fault("interrupt and hang")
        self.assertIn("faulty.so hung in", done.stderr)
        self.assertTrue(results["runs"][0]["interrupted"])
        self.assertEqual(len(find(results["results"], backend="plain", map="posts:64")), 3)

    def interrupt_while_timing(self, line):
        ours, theirs = pty.openpty()
        with subprocess.Popen([PROGRAM, *line.split(), "--repetitions", "10000", "--json",
                               "out.json"], stdout=subprocess.PIPE, stderr=theirs, cwd=self.folder,
                              env={**os.environ, "TERM": "xterm"}, start_new_session=True) as run:
            shown = b""
            while shown.count(b"timing") < 2:
                shown += os.read(ours, 4096)
            os.killpg(run.pid, signal.SIGINT)
            printed = run.communicate(timeout=60)[0].decode()
        os.close(ours)
        os.close(theirs)
        return run.returncode, printed

    def test_ctrl_c_keeps_the_rows_and_marks_them(self):
        for line in [RINGS, f"{RINGS} --plugin {FAULTY_PLUGIN}",
                     "agents --map maze:64 --agents 100 --policy random"]:
            (self.folder / "out.json").unlink(missing_ok=True)
            status, printed = self.interrupt_while_timing(line)
            self.assertEqual(status, 3)
            self.assertIn("results are partial", printed)
            self.assertIn("classic", printed)
            results = self.json("report out.json", status=3)
            self.assertEqual(results["recommendations"], [])
            self.assertTrue(all(row["ns_per_query"] > 0 for row in results["results"]))

    def test_ctrl_c_writes_beside_complete_results(self):
        self.hitmask(f"{RINGS} {BRIEF} --json out.json")
        complete = self.read("out.json")
        for beside in "out.partial.json", "out.partial-2.json":
            self.assertEqual(self.interrupt_while_timing(RINGS)[0], 3)
            self.assertEqual(self.read("out.json"), complete)
            self.assertTrue(strict_json(self.read(beside))["runs"][0]["interrupted"])

    def test_no_input_is_replaced(self):
        self.write_world()
        shutil.copy(PLUGIN, self.folder / "mine.so")
        shutil.copy(PROGRAM, self.folder / "old")
        self.write("rows.csv", "x,y,r\n1,1,1\n")
        self.write("suite.json", {"format": "hitmask-suite", "version": 1, "cases": [
            {"kind": "circle", "map": "world.yaml", "input": "rows.csv"}]})
        self.hitmask("compare --suite suite.json --save base.json")
        for line, names in [
                ("sweep circle --map world.yaml --plugin mine.so --json", "mine.so world.pgm"),
                ("stress --map world.yaml --plugin mine.so --html", "mine.so world.pgm"),
                ("run agents --map world.yaml --agents 1 --trace", "world.pgm"),
                ("compare --base ./old --plugin mine.so --suite suite.json --junit",
                 "old mine.so suite.json rows.csv world.yaml world.pgm"),
                ("compare base.json --save", "base.json rows.csv world.pgm"),
                ("report base.json --markdown", "base.json")]:
            for name in names.split():
                before = (self.folder / name).read_bytes()
                self.assert_refused(f"{line} {name}", f"{name}: this file is an input")
                self.assertEqual((self.folder / name).read_bytes(), before)

    def test_a_slow_case_is_cut_short_and_not_compared(self):
        line = f"sweep circle --method exact --map posts:64 --time-cap 0.4 {BRIEF} --json out.json"
        text = self.hitmask(f"{line} --plugin", FAULTY_PLUGIN, env={**os.environ, "FAULT": "slow"})
        self.assertRegex(" ".join(text.split()), "cut short by --time-cap, and measured on")
        (row,) = find(strict_json(self.read("out.json"))["results"], backend="faulty")
        self.assertTrue(row["cut_short"] and 0 < row["queries"] <= 1000 and row["repetitions"])
        self.assertIn("cut short", self.hitmask("compare out.json out.json", status=3))

    def test_a_slow_truth_is_checked_in_part_and_says_so(self):
        self.write("hall.pbm", "P1 1024 1024 1" + "0" * (1024 * 1024 - 2) + "1")
        text = self.hitmask("sweep distance --shape point --method exact --map hall.pbm "
                            f"--reach 4000 --queries 100000 --time-cap 0.1 {BRIEF}")
        self.assertRegex(" ".join(text.split()), r"confirm the exact answers to [\d,]+ of the")

    def test_hundreds_of_maps_are_few_enough_cases(self):
        for k in range(300):
            self.write(f"maps/{k}.txt", "#..\n...\n")
        results = self.json("sweep --map maps --shard 7/5000 --repetitions 0 --radius 0.5")
        self.assertEqual(len(results["results"]), 11)


if __name__ == "__main__":
    unittest.main()
