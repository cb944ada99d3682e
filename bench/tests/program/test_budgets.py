"""Advice for a loop of one's own: plain, moving bodies, budgets and the search."""
import csv
import io
import math
import unittest

from program import BRIEF, PLUGIN, ProgramTest, find

UNTIMED = "--repetitions 0"
ROOM = ["#" * 96] * 4 + ["#" * 4 + "." * 88 + "#" * 4] * 88 + ["#" * 96] * 4


def gap_in_room(x, y):
    return min(x - 4, y - 4, 92 - x, 92 - y)


def own_ring(x, y, r, samples):
    """Whether it hits, and how many pixels it read."""
    for k in range(samples):
        turn = 2 * math.pi * k / samples
        if gap_in_room(x + r * math.cos(turn), y + r * math.sin(turn)) < 0:
            return True, k + 1
    return False, samples


class Budgets(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("room.txt", "\n".join(ROOM))

    def generated(self, line):
        rows = csv.reader(io.StringIO(self.hitmask(f"generate {line}")))
        return [[float(cell) for cell in row] for row in list(rows)[1:]]

    def chosen(self, line, **options):
        results = self.json(f"sweep {line}", **options)
        (advice,) = results["recommendations"]
        return advice, find(results["results"], case=advice["cheapest_sampled"])[0]

    def test_plain_is_the_loop_that_one_would_write(self):
        options = "circle --map room.txt --outside solid --queries 2000"
        rows = self.json(f"sweep {options} --samples 7,20 {BRIEF}")["results"]
        queries = self.generated(options)
        for samples in 7, 20:
            own = [own_ring(*query, samples) for query in queries]
            (plain,) = find(rows, backend="plain", samples=samples)
            self.assertEqual(plain["true_hits"] - plain["missed"], sum(hit for hit, _ in own))
            for row in find(rows, samples=samples):
                self.assertAlmostEqual(row["lookups"], sum(reads for _, reads in own) / 2000)
        self.assertNotIn("plain", self.json("info --map room.txt")["backends"])
        self.assert_refused("query circle --backend plain", "--method ring")

    def test_a_plain_march_reads_the_nearest_samples_first(self):
        for kind, query, lookups, distance in [("distance", "x,y\n48.5,7.5", 1 + 3 * 4 + 4, 4),
                                               ("ray", "x,y,dx,dy\n48.5,7.5,0,-9", 5, 4)]:
            line = f"{kind} --map room.txt --method march --samples 4 --step 1 --backend plain"
            self.assertEqual(self.hitmask(f"query {line}", stdin=query).split()[1], str(distance))
            (row,) = self.json(f"sweep {line} --input - {UNTIMED}", stdin=query)["results"]
            self.assertEqual(row["lookups"], lookups)

    def test_a_plain_scan_reads_what_its_beams_do(self):
        line = f"--map room.txt --method march --step 1 --backend plain --input - {UNTIMED}"
        poses = "x,y,angle\n" + "88.5,48.5,0\n" * 300
        (row,) = self.json(f"sweep scan --beams 3 --fov 0 {line}", stdin=poses)["results"]
        self.assertEqual(row["lookups"], 3 * 5)

    def test_plain_is_scored_on_the_answers_of_the_loop_that_is_timed(self):
        for kind in "circle --method ring", "distance --method march --step 0.5 --shape circle":
            for where in "--outside solid --placement anywhere", "--whole-pixels --radius 8":
                line = f"{kind} --map posts:200 --samples 12 --backend plain --queries 9999 {where}"
                (row,) = self.json(f"sweep {line} {UNTIMED}")["results"]
                self.assertEqual(row["checksum"], self.hitmask(f"run {line}").strip(), line)

    def test_a_borrowed_index_has_the_figures_of_its_own(self):
        line = f"sweep circle --map posts:200 --index on --backend auto {UNTIMED} --method"
        alone = self.json(f"{line} ring --samples 8")["results"][0]
        for row in find(self.json(f"{line} exact,ring --samples 4,8")["results"], index=True):
            self.assertEqual((row["bytes"], row["index_bytes"]),
                             (alone["bytes"], alone["index_bytes"]))
            self.assertGreater(row["index_seconds"], 0)

    def test_moving_bodies_land_within_a_step_of_touching(self):
        line = "circle --map room.txt --placement moving --radius 8 --speed 2 --queries 4000"
        depths = [r - gap_in_room(x, y) for x, y, r in self.generated(line)]
        self.assertTrue(-4 < min(depths) < -3.5 and 1.8 < max(depths) < 2)
        # Of bodies within a step of a straight wall, 1 / pi reach it.
        self.assertAlmostEqual(sum(depth > 0 for depth in depths) / 4000, 1 / math.pi, delta=0.03)
        self.assert_refused(f"generate {line} --radius 60", "no body of that radius fits")

    def test_depth_is_how_far_a_missed_wall_reaches_in(self):
        options = "circle --map room.txt --outside solid --radius 8 --queries 3000"
        (row,) = self.json(f"sweep {options} --method ring --samples 5 --backend plain {UNTIMED}")[
            "results"]
        depths = sorted(0 if own_ring(x, y, r, 5)[0] else r - gap_in_room(x, y)
                        for x, y, r in self.generated(options) if gap_in_room(x, y) < r)
        self.assertAlmostEqual(row["depth_max"], depths[-1], 4)
        self.assertAlmostEqual(row["depth_p99"], depths[math.ceil(0.99 * len(depths)) - 1], 4)
        moving = row["moving"]
        self.assertGreater(moving["missed"] / moving["true_hits"], 3 * row["missed"] / len(depths))

    def test_a_ring_comes_with_its_depth_and_its_moving_bodies(self):
        _, row = self.chosen(f"circle --map room.txt --outside solid --max-depth 0.1 {UNTIMED}")
        self.assertLessEqual(row["extended"]["depth_p99"], 0.1)
        self.assertEqual(row["samples"], 4)  # which is all that upright walls need
        advice, row = self.chosen(f"circle --map caves:128 --radius 8 --max-depth 1 {UNTIMED}")
        self.assertRegex(advice["text"], r"can reach [\d.]+ px in unnoticed, and [\d.]+ px at p99. "
                                         r"Of bodies that walk into a wall, it misses \d")
        self.assertRegex(advice["text"], r"It takes [\d.]+ look-ups")

    def test_tunnels_have_a_budget_and_are_always_told(self):
        line = f"ray --map thin-walls:128 --method march --step 1 --max-error 50 {UNTIMED}"
        advice, row = self.chosen(line)
        self.assertRegex(advice["text"], r"through the first wall in [\d.]+% of cases, by up to")
        percent = 100 * row["tunnelled"] / row["queries"]
        self.hitmask(f"sweep {line} --max-tunnel {percent}", status=1)
        self.hitmask(f"sweep {line} --max-tunnel {1.5 * percent}")

    def test_a_step_as_long_as_the_reach_hides_no_tunnels_from_the_search(self):
        advice, row = self.chosen(f"cast --map thin-walls:128 --radius 1 --max-tunnel 2 {UNTIMED}")
        self.assertTrue(0.5 < row["step"] < 4, row["step"])
        self.assertIn(f"({math.ceil(50 / row['step'])} of them to the reach)", advice["text"])

    def test_an_outline_that_cannot_get_there_says_why(self):
        self.write("post.txt", "\n".join(["." * 41] * 20 + ["." * 20 + "#" + "." * 20] * 2
                                         + ["." * 41] * 20))
        (advice,) = self.json(f"sweep footprint --map post.txt {UNTIMED}")["recommendations"]
        self.assertIn("wholly inside the outline", advice["text"])

    def test_a_footprints_worst_query_is_its_deepest_miss(self):
        self.write("post.txt", "\n".join(["." * 41] * 20 + ["." * 20 + "#" + "." * 20]
                                         + ["." * 41] * 20))
        self.write("poses.csv", "20.5,17,0\n20.5,20.5,0\n20.5,19,0\n")
        (row,) = self.json("sweep footprint --map post.txt --input poses.csv --method outline "
                           f"--step 1 --backend plain {UNTIMED}")["results"]
        self.assertEqual((row["missed"], row["depth_max"], row["worst"]["row"]), (3, 6, 1))

    def test_a_page_shows_tunnels_where_they_are_the_only_budget(self):
        line = f"ray --map thin-walls:128 --method march --step 2 --max-tunnel 50 {UNTIMED}"
        _, row = self.chosen(f"{line} --html page.html")
        page, score = self.read("page.html"), row.get("extended", row)
        self.assertIn("Answers through the first wall (%)", page)
        self.assertRegex(page, rf"It answers {score['tunnelled']:,} of [\d,]+ queries from beyond")

    def test_the_search_finds_a_ring_beyond_the_grid_that_holds_on_new_queries(self):
        options = "circle --map rooms:128 --map caves:128 --radius 8 --placement moving"
        _, row = self.chosen(f"{options} --max-miss 5 {UNTIMED}")
        samples = row["samples"]
        self.assertGreater(samples, 128)
        again = f"sweep {options} --method ring --backend plain --seed 9 {UNTIMED} --samples"
        rates = [100 * row["missed"] / row["true_hits"]
                 for row in self.json(f"{again} {samples} --queries 100000")["results"]]
        self.assertTrue(4 < max(rates) < 5, rates)

    def test_the_search_keeps_a_list_that_is_given(self):
        line = f"distance --shape point --map rooms:128 --queries 4096 --max-error 1.5 {UNTIMED}"
        _, free = self.chosen(line)
        _, held = self.chosen(f"{line} --step 0.25")
        self.assertNotIn(free["step"], (0.5, 1, 2, 4))
        self.assertTrue(held["step"] == 0.25 and held["lookups"] > free["lookups"])
        few = self.json(f"sweep {line} --samples 3 --method march", status=1)["results"]
        self.assertEqual({row["samples"] for row in few}, {3})

    def test_single_calls_are_scored_on_thousands(self):
        results = self.json(f"sweep circle --map posts:128 --queries 1 --samples 8 {BRIEF}")
        for row in results["results"]:
            self.assertEqual(row["queries"], 1)
            self.assertLessEqual(row["true_hits"], 1)
            self.assertGreater(row["extended"]["true_hits"], 9000)

    def test_a_plug_in_is_held_to_the_budget_itself(self):
        line = f"sweep circle --map room.txt --samples 8 --max-miss 9 {BRIEF}"
        self.hitmask(line)
        (advice,) = self.json(f"{line} --plugin", PLUGIN, status=1)["recommendations"]
        self.assertIn("by the plug-in centre", advice["subject"])

    def test_each_setting_names_its_own_worst_map(self):
        results = self.json(f"sweep circle --map room.txt --map posts:96 --map thin-walls:96 "
                            f"--radius 4 --samples 3,64 --method ring {UNTIMED}")
        for worst in results["recommendations"][0]["worst_maps"]:
            (row,) = find(results["results"], case=worst["case"])
            rates = {other["map"]: other["extended"]["missed"] / other["extended"]["true_hits"]
                     for other in find(results["results"], samples=row["samples"], backend="plain")}
            self.assertEqual(worst["map"], max(rates, key=rates.get))


if __name__ == "__main__":
    unittest.main()
