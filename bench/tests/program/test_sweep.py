"""`sweep` and `agents`. Nothing here depends on how long anything takes."""
import fcntl
import os
import pty
import random
import statistics
import struct
import subprocess
import termios
import unittest

from program import BRIEF, PLUGIN, PROGRAM, ProgramTest, find, strict_json, without_times

SMALL = f"--map posts:128 --queries 256 --batches 2 {BRIEF}"


class Sweep(ProgramTest):
    def test_rows_have_what_scripts_rely_on(self):
        results = self.json(f"sweep {SMALL} --samples 8,20 --step 1,2")
        rows = results["results"]
        self.assertEqual(len({row["case"] for row in rows}), len(rows))
        self.assertEqual({(row["kind"], row["shape"]) for row in rows},
                         {("circle", "circle"), ("distance", "point"), ("distance", "circle"),
                          ("ray", "point")})
        for row in rows:
            self.assertLessEqual({"map", "method", "samples", "step", "backend", "index", "threads",
                                  "checksum", "map_crc32", "seed"}, set(row))
            self.assertLessEqual({"missed", "false_hits", "true_hits"} if row["kind"] == "circle"
                                 else {"error_mean", "error_p99", "error_max"}, set(row))
            self.assertAlmostEqual(row["ns_per_query"], statistics.median(row["repetitions"]))
            self.assertEqual(row["index"], "index_bytes" in row and "payback_queries" in row)
        self.assertEqual(len(find(rows, backend="classic", kind="distance", shape="point")), 2)
        self.assertTrue(find(rows, backend="scalar", method="ring", samples=20, index=False))
        self.assertLessEqual({"cpu", "compiler", "flags", "commit"}, set(results["runs"][0]))
        self.assertTrue(results["runs"][0]["command"].startswith("hitmask sweep --map posts:128"))

    def test_every_engine_can_be_timed_cold_under_its_own_name(self):
        line = f"sweep circle {SMALL} --samples 20 --plugin {PLUGIN} --cache"
        rows = {cache: self.json(line, cache)["results"] for cache in ("warm", "cold", "warm,cold")}
        for cache, timed in rows.items():
            self.assertEqual(without_times(timed), without_times(rows["warm"]))
            self.assertLessEqual({"plain", "classic", "scalar", "centre"},
                                 {row["backend"] for row in timed})
            for row in timed:
                self.assertEqual((bool(row["ns_per_query"]), "cold_ns_per_query" in row),
                                 ("warm" in cache, "cold" in cache), row["case"])

    def test_what_advice_rests_on_is_timed_cold_and_in_single_calls(self):
        results = self.json(f"sweep circle {SMALL} --max-miss 20")
        advice, rows = results["recommendations"][0], results["results"]
        self.assertIn("cold_ns_per_query", find(rows, case=advice["cheapest_sampled"])[0])
        self.assertNotIn("cold_ns_per_query", find(rows, backend="classic")[0])
        exact = [row for row in find(rows, method="exact") if "cold_ns_per_query" in row]
        self.assertCountEqual([row["index"] for row in exact], [False, True])
        self.assertTrue(all("/backend:auto/" in row["case"] for row in exact))
        for row in exact:
            self.assertLessEqual({"single_ns_per_query", "cold_single_ns_per_query"}, set(row))

    def test_exact_is_set_beside_the_loop_on_as_many_threads(self):
        line = f"sweep ray {SMALL} --method exact,march --step 1 --threads 1,2 --max-error 50"
        results = self.json(line, "--cache", "warm")
        for row in results["results"]:
            row["repetitions"] = [1 if row["threads"] == 2 else 1000]
            row.pop("single_ns_per_query", None)
            if row["backend"] == "plain":
                row["repetitions"] = [2000]
        self.write("sweep.json", results)
        self.assertIn("2.0x as fast", self.json("report sweep.json")["recommendations"][0]["text"])

    def test_untimed_advice_keeps_the_index(self):
        advice = self.json("sweep circle --map posts:128 --repetitions 0")["recommendations"][0]
        self.assertIn("/index:on/", advice["choice"])

    def test_a_shard_times_cold_what_another_map_may_make_the_choice(self):
        line = (f"sweep circle {SMALL} --map rooms:128 --backend plain --method ring "
                "--samples 32,1024 --max-miss 50 --shard 1/2")
        rows = self.json(line)["results"]
        self.assertEqual([row["map"] for row in rows], ["posts:128"] * 2)
        for row in rows:
            self.assertIn("cold_ns_per_query", row)

    def test_cold_times_alone_are_named_and_drawn(self):
        text = self.hitmask(f"sweep circle {SMALL} --map rooms:128 --cache cold --html page.html")
        self.assertRegex(text, "ns, cold +own loop, cold")
        page = self.read("page.html")
        self.assertIn("Cost (ns a query, cold)", page)
        self.assertRegex(page, r"<small>[\d.]+ ns</small>")

    def test_a_crowd_is_timed_even_if_only_cold_times_are_asked_for(self):
        for row in self.json(f"sweep agents --map maze:64 {BRIEF} --cache cold")["results"]:
            self.assertGreater(row["ns_per_query"] or 0, 0)

    def answers(self, line):
        text = self.hitmask(f"query {line} --map posts:128 --reach 50 rows.csv")
        return [float(cell) for cell in text.split()[1:]]

    def test_scores_agree_with_query(self):
        draw = random.Random(3).uniform
        self.write("rows.csv", "x,y,r,dx,dy\n" + "".join(
            f"{draw(0, 128)},{draw(0, 128)},{draw(1, 9)},{draw(-1, 1)},1\n" for _ in range(1000)))
        rows = self.json(f"sweep --map posts:128 --input - --samples 6 --step 3 {BRIEF}",
                         stdin=self.read("rows.csv"))["results"]
        self.assertFalse(find(rows, kind="distance", shape="point"))

        ring = find(rows, method="ring")[0]
        hits = list(zip(self.answers("circle --method ring --samples 6"), self.answers("circle")))
        self.assertEqual(ring["missed"], hits.count((0, 1)))
        self.assertEqual(ring["true_hits"], hits.count((0, 1)) + hits.count((1, 1)))
        self.assertTrue(0 < ring["beyond_sampling"] < ring["missed"])

        march = find(rows, kind="ray", method="march")[0]
        errors = [got - exact for got, exact in
                  zip(self.answers("ray --method march --step 3"), self.answers("ray"))]
        self.assertAlmostEqual(march["error_mean"], statistics.mean(map(abs, errors)), 4)
        self.assertAlmostEqual(march["error_p99"], sorted(map(abs, errors))[989], 4)
        self.assertAlmostEqual(march["error_max"], abs(errors[march["worst"]["row"]]), 4)
        self.assertTrue(0 < sum(error > 3.01 for error in errors) <= march["tunnelled"] <
                        sum(error > 0 for error in errors))

    def test_points_fall_on_walls_too_unless_placed(self):
        self.assertGreater(self.json(f"sweep point {SMALL}")["results"][0]["true_hits"], 0)
        placed = self.json(f"sweep point {SMALL} --placement free")
        self.assertEqual(placed["results"][0]["true_hits"], 0)

    def test_a_miss_rate_stands_beside_its_count(self):
        self.assertRegex(self.hitmask(f"sweep overlap {SMALL}"), r"missed  of [\d,]+ hits")

    def test_the_checksum_is_that_of_run(self):
        row = self.json(f"sweep cast {SMALL} --threads 2")["results"][0]
        self.assertEqual(self.hitmask("run cast --map posts:128 --queries 256").strip(),
                         row["checksum"])

    def test_kinds_that_the_input_cannot_feed_are_left_out(self):
        self.write("points.csv", "x,y\n1,1\n")
        done = self.start(f"sweep --input points.csv --map posts:64 --samples 4 {BRIEF} --json -")
        self.assertEqual({row["kind"] for row in strict_json(done.stdout)["results"]}, {"distance"})
        self.assertIn("circle is left out", done.stderr)
        self.assert_refused("sweep circle --input points.csv", "points.csv")

    def test_a_budget_decides_the_words_and_the_status(self):
        line = f"sweep distance --shape point {SMALL} --samples 4,256 --step 0.25"
        text = " ".join(self.hitmask(f"{line} --method march --max-error 1.5").split())
        self.assertIn("keep your loop 256 samples, step 0.25 px", text)
        text = " ".join(self.hitmask(f"{line} --max-error 0.01").split())
        self.assertIn("Switch to exact: no sampled setting tried meets the budget", text)
        self.assertIn("No setting meets",
                      self.hitmask(f"{line} --method march --max-error 0.01", status=1))

    def test_a_budget_needs_no_times(self):
        text = self.hitmask(f"sweep circle {SMALL} --repetitions 0 --max-miss 1")
        self.assertIn("Switch to exact", " ".join(text.split()))

    def test_world_units_apply_to_the_budget_and_the_table(self):
        self.write_world()
        line = f"sweep ray --method march --map world.yaml --units world --step 0.25 {BRIEF} " \
            "--queries 50 --batches 1"
        text = self.hitmask(f"{line} --json out.json")
        p99 = strict_json(self.read("out.json"))["results"][0]["extended"]["error_p99"]
        self.assertIn("error m: mean", text)
        self.hitmask(f"{line} --max-error {p99 * 0.51}")
        self.hitmask(f"{line} --max-error {p99 * 0.49}", status=1)

    def test_pixels_among_metres_say_so_and_advice_has_none(self):
        self.write_world()
        line = f"sweep ray --method march --map world.yaml --units world {BRIEF} --queries 50 " \
            "--batches 1"
        text = self.hitmask(f"{line} --step 0.25px --json out.json --html out.html --max-error 9")
        self.assertIn("reach 50px", text)
        advice = " ".join(text.split("Recommendation")[1].split())
        self.assertIn("a pixel is 0.5 m: Keep your loop", advice)
        self.assertIn("keep your loop step 0.125 m", advice)
        self.assertNotIn(" px", advice)
        self.assertIn("<code>--method march --step 0.25px", self.read("out.html"))
        row = strict_json(self.read("out.json"))["results"][0]
        self.write("again.json",
                   {"format": "hitmask-suite", "version": 1, "cases": [row["settings"]]})
        again = self.json(f"sweep --suite again.json {BRIEF}")["results"][0]
        self.assertEqual((again["case"], again["checksum"]), (row["case"], row["checksum"]))
        in_metres = self.json(f"{line} --step 0.125")["results"][0]
        self.assertEqual((in_metres["step"], in_metres["checksum"]), (0.25, row["checksum"]))

    def test_a_bad_map_in_a_folder_loses_nothing_else(self):
        self.write("maps/open.txt", ("#" * 8 + "." * 56 + "\n") * 64)
        self.write("maps/specks.txt", ("." * 64 + "\n") * 30 + "." * 30 + "#" + "." * 33 + "\n")
        self.write("maps/cut.map", "type octile\nheight 9\nwidth 2\nmap\n..\n")
        done = self.assert_refused(f"sweep circle --map maps --samples 8 --queries 2000 {BRIEF} "
                                   "--json out.json", "maps/cut.map")
        results = strict_json(self.read("out.json"))
        self.assertEqual({row["map"] for row in results["results"]},
                         {"maps/open.txt", "maps/specks.txt"})
        self.assertEqual(len(results["failures"]), 1)
        self.assertIn("the worst map, maps/specks.txt", " ".join(done.stdout.split()))

    def test_a_plug_in_is_timed_and_scored_beside_the_library(self):
        text = self.hitmask(f"sweep circle {SMALL} --json out.json --plugin", PLUGIN)
        rows = strict_json(self.read("out.json"))["results"]
        (centre,) = find(rows, backend="centre")
        self.assertEqual(centre["missed"], find(rows, backend="classic")[0]["true_hits"])
        self.assertRegex(" ".join(text.split()), r"centre prepares in .* and holds 3\.00 MiB")
        self.assertEqual((centre["bytes"], centre["index_bytes"]), (3 << 20, 1 << 20))
        self.assertIn("does none", self.start(f"sweep cast {SMALL} --plugin", PLUGIN).stderr)

    def test_a_plug_in_that_errs_is_not_called_exact(self):
        text = " ".join(self.hitmask(f"sweep circle {SMALL} --filter plugin --max-miss 100 "
                                     "--html out.html --plugin", PLUGIN).split())
        self.assertRegex(text, "centre, .* It meets the budget.* keep your loop centre 100%")
        self.assertIn("Your engine meets the budget", self.read("out.html"))

    def test_a_plug_in_over_its_budget_is_told_a_setting_that_meets_it(self):
        line = f"sweep circle {SMALL} --max-miss 20"
        (advice,) = self.json(line, "--plugin", PLUGIN, status=1)["recommendations"]
        self.assertRegex(advice["text"], r"It does not meet the budget. Change it to ring of \d+")
        samples = advice["text"].split("ring of ")[1].split()[0]
        self.hitmask(f"{line} --method ring --samples {samples}")

    def test_a_plug_in_that_exits_does_not_pass(self):
        self.assert_refused(f"verify --plugin '{PLUGIN}'", "ended the run early",
                            env={**os.environ, "EXIT_EARLY": "1"})

    def test_advice_on_too_few_collisions_suits_the_users_own_rows(self):
        text = self.hitmask(f"sweep circle --map maze:64 --input - {BRIEF}", stdin="1,1,1\n")
        self.assertIn("give more rows in --input", " ".join(text.split()))

    def test_only_a_terminal_gets_a_progress_bar(self):
        line = f"sweep point {SMALL}"
        self.assertEqual(self.start(line).stderr, "")
        ours, theirs = pty.openpty()
        subprocess.run([PROGRAM, *line.split()], stdout=subprocess.DEVNULL, stderr=theirs,
                       env={**os.environ, "TERM": "xterm"}, timeout=60, check=True)
        self.assertRegex(os.read(ours, 4096), rb"^\r\[ +\] +0% point")
        os.close(ours)
        os.close(theirs)

    def on_terminal(self, line, columns):
        ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        subprocess.run([PROGRAM, *line.split()], stdout=theirs, cwd=self.folder, timeout=60,
                       check=True)
        os.write(theirs, b"\0")
        shown = b""
        while not shown.endswith(b"\0"):
            shown += os.read(ours, 4096)
        os.close(ours)
        os.close(theirs)
        return shown[:-1].decode().splitlines()

    def test_a_terminal_gets_the_fronts_and_then_the_answer(self):
        whole = self.hitmask(f"sweep {SMALL} --json out.json").splitlines()
        lines = self.on_terminal("report out.json", 100)
        self.assertGreater(len(whole), 150)
        self.assertLess(len(lines), 48)
        self.assertEqual(lines[lines.index("== Recommendation"):],
                         whole[whole.index("== Recommendation"):])
        self.assertNotIn("== In detail", lines)
        for label in "keep your loop", "switch to exact":
            self.assertEqual(sum(line.startswith(label) for line in lines), 4)
        self.assertEqual(sum(" exact " in line and line.endswith("ok") for line in lines), 4)

    def test_a_narrow_terminal_gets_a_table_in_pieces(self):
        text = self.hitmask(f"sweep ray {SMALL} --step 1 --json out.json")
        self.assertEqual(self.on_terminal("report out.json --all", 200), text.splitlines())
        lines = self.on_terminal("report out.json --all", 72)
        self.assertEqual([line for line in lines if len(line.rstrip()) > 72
                          and not line.startswith("==")], [])
        self.assertGreater(sum(line.startswith("method  step px  backend") for line in lines), 1)
        self.assertEqual(set(" ".join(lines).split()), set(text.split()))


class Agents(ProgramTest):
    def test_a_policy_that_goes_nowhere_shows(self):
        self.write("corridor.txt", "." * 10 + "#\n")
        rows = self.json(f"agents --map corridor.txt --input - --directions 4 {BRIEF}",
                         stdin="9,0\n")["results"]
        visited = {row["policy"]: row["visited"] for row in rows if row["backend"] == "classic"}
        self.assertEqual((visited["first-free"], visited["persistent"]), (0.2, 1))
        self.assertAlmostEqual(rows[-1]["steps_per_second"] * rows[-1]["ns_per_query"] / 1e9, 1)

    def test_each_crowd_has_one_line(self):
        text = self.hitmask(f"agents --map maze:64 --policy random --agents 10,2000 {BRIEF}")
        self.assertIn("classic ms/tick", text)
        self.assertEqual([line.split()[1:3] for line in text.splitlines() if line[:6] == "random"],
                         [["4", "10"], ["4", "2,000"], ["8", "10"], ["8", "2,000"]])

    def test_thread_counts_make_lines_and_not_columns(self):
        text = self.hitmask(f"agents --map maze:64 --policy random --directions 4 --agents 10 "
                            f"--threads 1,2 {BRIEF}")
        self.assertEqual(text.count("classic"), 1)
        self.assertEqual([line.split()[3] for line in text.splitlines() if line[:6] == "random"],
                         ["1", "2"])


if __name__ == "__main__":
    unittest.main()
