"""`bench`, with the traps of Google Benchmark, and scripts/targets with its suites."""
import csv
import subprocess
import sys
import unittest

from program import BRIEF, PLUGIN, ROOT, ProgramTest, strict_json

QUICK = "bench --map caves:64 --queries 64 --batches 1 --agents 64 --benchmark_min_time=0.0001"


class Bench(ProgramTest):
    def test_every_kind_runs_on_classic_and_scalar_and_the_output_is_strict_json(self):
        rows = strict_json(self.hitmask(
            f"{QUICK} --benchmark_format=json --benchmark_repetitions=2"))["benchmarks"]
        for backend in "classic", "scalar":
            kinds = {row["name"].split("/")[0] for row in rows if f":{backend}" in row["name"]}
            self.assertEqual(kinds, {"point", "circle-pair", "box-pair", "circle", "distance",
                                     "ray", "cast", "nearest", "overlap", "sight", "scan",
                                     "footprint", "signed", "normal", "push", "move", "box-move",
                                     "walk", "footprint-distance", "motion", "contacts", "agents"})
        self.assertTrue(any("phase:build" in row["name"] for row in rows))
        row = rows[0]
        self.assertAlmostEqual(row["per_item"] * 64e9 / row["real_time"], 1)

    def test_csv_output_has_one_set_of_columns(self):
        text = self.hitmask(f"{QUICK} circle agents --benchmark_format=csv --plugin", PLUGIN)
        rows = list(csv.DictReader(text.splitlines()))
        (ours,) = [row for row in rows if "plugin:" in row["name"]]
        self.assertRegex(ours["label"], r"missed=([1-9]\d*)/\1 ")
        self.assertTrue(all(float(row["items_per_second"]) > 0 for row in rows))

    def test_the_least_time_may_have_a_unit(self):
        for time in "0.001s", "1e-3", "2ms", "2000us", "2000000ns":
            done = self.start(f"{QUICK} box-pair --backend classic --benchmark_format=json "
                              f"--benchmark_min_time={time}")
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertNotIn("min_time", done.stderr)
            (row,) = strict_json(done.stdout)["benchmarks"]
            self.assertTrue(1e6 <= row["iterations"] * row["real_time"] < 2e9, (time, row))

    def test_what_google_benchmark_would_let_pass_fails(self):
        for more, phrase in [("--benchmark_filter=nothing", "matches no benchmark"),
                             ("--benchmark_format=xml", "console"),
                             ("--benchmark_out_format=xml", "console"),
                             ("--benchmark_time_unit=days", "--benchmark_time_unit"),
                             ("--benchmark_color=", "empty"),
                             ("--benchmark_min_time=", "empty"),
                             ("--benchmark_min_time=abc", "not a time"),
                             ("--benchmark_min_time=-1", "not a time"),
                             ("--benchmark_min_time=nan", "not a time"),
                             ("--benchmark_min_time=5min", "not a time"),
                             ("--benchmark_min_time=-5x", "--benchmark_min_time"),
                             ("--benchmark_min_warmup_time=inf", "not a time"),
                             ("--benchmark_repetitions=-1", "--benchmark_repetitions"),
                             ("--benchmark_repetitions=0", "--benchmark_repetitions"),
                             ("--benchmark_colour=red", "does not take --benchmark_colour"),
                             ("--benchmark_out=/dev/full", "No space left"),
                             ("--policy chase --target 9999,0", "outside")]:
            done = self.start(f"{QUICK} agents {more}")
            self.assertEqual(done.returncode, 2, more)
            self.assertIn(phrase, done.stderr)

    def test_its_own_file_is_written(self):
        self.hitmask(f"{QUICK} box-pair --backend classic --benchmark_out=out.json")
        self.assertEqual(len(strict_json(self.read("out.json"))["benchmarks"]), 1)


class Targets(ProgramTest):
    def targets(self, results):
        self.write("results.json", {"results": results})
        done = subprocess.run([sys.executable, ROOT / "scripts/targets", "results.json"],
                              capture_output=True, text=True, cwd=self.folder, check=False)
        return done.returncode, [[cell.strip() for cell in line.split("|")[1:-1]]
                                 for line in done.stdout.split("\n\n")[0].splitlines()[2:]]

    def test_a_speed_up_is_the_geometric_mean_over_the_maps_and_a_cost_the_worst(self):
        results = self.json("sweep --suite", ROOT / "data/suites/map-sizes.json", "--filter",
                            "^nearest|^distance/exact.*index:on",
                            *f"--map rooms:64 --map maze:64 {BRIEF}".split())["results"]
        results = [{**row, "case": row["case"].replace(f"/queries:{row['queries']}", "")}
                   for row in results]
        for rooms, status, cost in [(2, 0, ["cost 0.500x", "aim met"]),
                                    (8, 1, ["cost 2.00x", "SHORT"])]:
            for row in results:
                indexed = {"rooms:64": rooms, "maze:64": 2 / rooms}[row["map"]]
                row["ns_per_query"] = 1.5 if row["kind"] == "distance" else \
                    indexed if row["index"] else 4
            found, rows = self.targets(results)
            self.assertEqual((found, [[row[3], row[6]] for row in rows]),
                             (status, [["speed-up 1.06x", "met"], cost]))


if __name__ == "__main__":
    unittest.main()
