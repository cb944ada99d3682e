"""`report`: stored files, hyperfine's exports, and shards."""
import json
import os
import shlex
import shutil
import subprocess
import unittest

from program import BRIEF, HERE, PROGRAM, ProgramTest, strict_json, without_times

STORED = HERE / "seeds/results/version-1.json"
HYPERFINE = HERE / "seeds/results/hyperfine.json"
JOB = f"sweep --map rooms:96 --map posts:96 --queries 200 --batches 1 --samples 8 --step 2 {BRIEF}"


class Stored(ProgramTest):
    def test_results_of_version_1_open_and_lose_nothing(self):
        stored, again = json.loads(STORED.read_text()), self.json("report", STORED)
        self.assertEqual(again["runs"], stored["runs"])
        for then, now in zip(without_times(stored["results"]), without_times(again["results"])):
            self.assertEqual(then, {key: now[key] for key in then})
        self.assertEqual([row["repetitions"] for row in again["results"]],
                         [row["repetitions"] for row in stored["results"]])

    def test_a_report_shows_what_the_run_showed(self):
        shown = self.hitmask(f"{JOB} --json out.json --markdown out.md")
        self.assertEqual(self.hitmask("report out.json"), shown)
        self.assertEqual(self.hitmask("report - --markdown -", stdin=self.read("out.json")),
                         self.read("out.md"))

    def test_a_loop_that_was_not_timed_gives_way_to_the_engine_that_was(self):
        self.write("suite.json", {"format": "hitmask-suite", "version": 1, "cases": [
            {"kind": "ray", "method": ["exact", "march"], "map": "rooms:64", "queries": 256,
             "backend": "scalar", "max-error": 50}]})
        stored = self.json(f"sweep --suite suite.json --cache warm {BRIEF}")
        for row in stored["results"]:
            row["repetitions"] = [12.5 if row["method"] == "march" else 500]
        text = self.hitmask("report", self.write("out.json", stored))
        self.assertRegex(text, r"\nsample on scalar +step 1 px .* 12\.5\n")
        self.assertIn("Switch to exact: it has no error. To time your loop too, add", text)
        self.assertNotIn("keep your loop", text.lower())
        both = self.hitmask(f"sweep --suite suite.json --backend scalar,plain {BRIEF}")
        self.assertRegex(both, r"\nkeep your loop +step 1 px +[\d.]+ px +\d")

    def test_hyperfine_exports_are_read(self):
        means = [row["mean"] for row in json.loads(HYPERFINE.read_text())["results"]]
        self.hitmask("report --json both.json", HYPERFINE, STORED)
        lines = [line for line in self.hitmask("report both.json").splitlines()
                 if line.startswith("hitmask run")]
        self.assertEqual([line.split()[-1] for line in lines],
                         [f"{mean / min(means):.2f}" for mean in means])

    def test_a_bad_file_is_named_and_the_others_are_shown(self):
        self.write("cut.json", STORED.read_text()[:500])
        done = self.start("report cut.json", STORED)
        self.assertEqual(done.returncode, 2)
        self.assertRegex(done.stderr, r"cut\.json:\d+: not valid JSON")
        self.assertIn("circle on rooms:128", done.stdout)

    def test_faults_are_named(self):
        for key, value, phrase in [("checksum", "xyz", "hexadecimal"), ("run", 1, '"run"'),
                                   ("missed", "3", '"missed" must be a number'),
                                   ("repetitions", [0], "above 0"),
                                   ("settings", {"kind": "blob"}, "not a kind")]:
            results = json.loads(STORED.read_text())
            results["results"][1][key] = value
            self.write("bad.json", results)
            self.assert_refused("report bad.json", "bad.json: item 2", phrase)
        self.write("bad.json", {**results, "version": 2})
        self.assert_refused("report bad.json", "newer")
        self.write("bad.json", {"benchmarks": []})
        self.assert_refused("report bad.json", "Google Benchmark")

    def test_names_stay_text(self):
        name = os.fsdecode(b"<b>|*x*[y](z)\x1b[2J\xff.txt")
        self.write(name, "..#\n")
        shown = self.hitmask(f"sweep point --queries 9 --batches 1 {BRIEF} --json out.json "
                             "--markdown out.md --map", name)
        self.assertNotIn("\x1b", shown)
        self.assertIn(r"&lt;b&gt;\|\*x\*\[y\](z)?", self.read("out.md"))
        self.assertEqual(strict_json(self.read("out.json"))["results"][0]["map"],
                         "<b>|*x*[y](z)\x1b[2J\ufffd.txt")


class Shards(ProgramTest):
    FILES = "3.json 1.json 2.json"

    def run_shards(self):
        for shard in 1, 2, 3:
            text = self.hitmask(f"{JOB} --shard {shard}/3 --json {shard}.json")
            self.assertNotIn("Recommendation", text)

    def assert_merged_equals_whole(self):
        merged = self.json(f"report {self.FILES}")
        self.assertEqual(without_times(merged["results"]), without_times(self.json(JOB)["results"]))
        self.assertEqual(len(merged["recommendations"]), 4)

    def test_merged_shards_equal_one_run(self):
        self.run_shards()
        self.assert_merged_equals_whole()

    @unittest.skipUnless(shutil.which("parallel"), "GNU parallel is not installed")
    def test_gnu_parallel_runs_the_shards(self):
        line = f"{shlex.quote(PROGRAM)} {JOB} --shard {{}}/3 --json {{}}.json"
        subprocess.run(["parallel", "--will-cite", line, ":::", "1", "2", "3"], cwd=self.folder,
                       env={**os.environ, "PARALLEL_HOME": str(self.folder)}, timeout=120,
                       capture_output=True, check=True)
        self.assert_merged_equals_whole()

    def test_missing_shards_are_named_even_if_another_job_has_them(self):
        self.hitmask(f"{JOB} --shard 2/3 --json 2.json")
        self.hitmask(f"{JOB} --shard 1/3 --json 1.json --seed 5")
        self.assertIn("missing shards 1/3, 3/3", self.hitmask("report 1.json 2.json", status=3))
        self.assertEqual(self.json("report 2.json", status=3)["recommendations"], [])

    def test_a_file_given_twice_counts_once(self):
        self.assertEqual(len(self.json("report", STORED, STORED)["results"]),
                         len(self.json("report", STORED)["results"]))

    def test_each_cpu_has_its_own_tables(self):
        self.run_shards()
        other = json.loads(self.read("2.json"))
        other["runs"][0]["cpu"] = "Another CPU"
        self.write("2.json", other)
        headings = [line for line in self.hitmask(f"report {self.FILES}").splitlines()
                    if line.startswith("== circle on rooms")]
        self.assertEqual((len(headings), sum("Another CPU" in line for line in headings)), (2, 1))

    def test_a_shard_may_be_empty(self):
        line = f"sweep cast --map maze:64 --queries 9 --batches 1 {BRIEF} --shard 99/99"
        self.assertEqual(self.json(line)["results"], [])


if __name__ == "__main__":
    unittest.main()
