"""Drives `hitmask stress` as a user does. No test depends on how long a frame takes."""
import json
import os
import signal
import subprocess
import time
import unittest
from pathlib import Path

from program import PROGRAM, ProgramTest, strict_json

STORED = Path(__file__).resolve().parent / "stored-v1.json"
SMALL = "stress --frames 3 --agents 200"
ROOM = "#####\n#...#\n#...#\n#####\n"


def column(series, key):
    return [size[key] for size in series["sizes"]]


class Plugins(ProgramTest):
    CENTRE = os.environ["CENTRE_PLUGIN"]

    def test_a_plugin_plays_its_stages_beside_our_engines(self):
        classic, library, mixed = self.json(f"{SMALL} --craters 2 --plugin {self.CENTRE}")["stress"]
        self.assertEqual(mixed["backend"], f"centre+{library['backend']}")
        self.assertEqual(mixed["scene"], classic["scene"])
        self.assertEqual(column(mixed, "contacts"), column(library, "contacts"))
        alone = self.json(f"{SMALL} --stages walls --plugin {self.CENTRE}")["stress"]
        self.assertEqual(alone[-1]["backend"], "centre")

    def test_a_plugin_with_no_stage_is_refused(self):
        self.assert_refused(f"{SMALL} --stages step --plugin {self.CENTRE}", "does none")

    def test_a_soak_audits_the_plugin(self):
        done = subprocess.run([PROGRAM, "stress", "--agents", "500", "--duration", "0.05",
                               "--plugin", self.CENTRE], text=True, capture_output=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn("walls: agent", done.stderr)


class Growing(ProgramTest):
    def test_classic_and_the_library_are_measured_by_stage(self):
        classic, library = self.json(SMALL)["stress"]
        self.assertEqual(classic["backend"], "classic")
        self.assertNotIn(library["backend"], ["classic", "auto"])
        self.assertEqual(classic["scene"], library["scene"])
        self.assertEqual(classic["budget_ms"], 16.7)
        size = library["sizes"][0]
        self.assertEqual((size["agents"], size["frames"]), (200, 3))
        self.assertEqual(list(size["stages"]), ["step", "walls", "distance", "contacts"])
        for times in [size["frame"], *size["stages"].values()]:
            self.assertTrue(0 < times["p50_ms"] <= times["p99_ms"] <= times["worst_ms"], times)

    def test_a_built_in_map_keeps_its_density_and_memory_grows_in_step(self):
        series, = self.json("stress --frames 1 --backend auto --agents 100000,10000")["stress"]
        self.assertEqual(column(series, "map_width"), [793, 2507])
        small, large = series["sizes"]
        self.assertAlmostEqual(large["density"] / small["density"], 1, delta=0.15)
        self.assertLess(large["bytes"] / small["bytes"], 11)

    def test_density_and_contacts_rise_on_a_given_map(self):
        series, = self.json("stress --map rooms:128 --frames 1 --backend auto --agents 200,2000"
                            )["stress"]
        small, large = series["sizes"]
        self.assertFalse(series["map_grows"])
        self.assertAlmostEqual(large["density"] / small["density"], 10)
        self.assertGreater(large["contacts"], 50 * small["contacts"])

    def test_contacts_of_a_known_crowd(self):
        self.write("room.txt", ROOM)
        self.write("starts.csv", "x,y\n1,1\n2,1\n3,2\n")
        line = "stress --map room.txt --input starts.csv --stages contacts --frames 2 --radius"
        for radius, pairs in [(0.5, 0), (0.6, 1), (0.75, 2), (1.2, 3)]:
            for series in self.json(line, radius)["stress"]:
                self.assertEqual((column(series, "contacts"), column(series, "density")),
                                 ([pairs], [0.5]))

    def test_a_search_stops_at_what_the_map_holds(self):
        self.write("room.txt", ROOM)
        series, = self.json("stress --map room.txt --exclusive --frames 1 --backend auto "
                            "--budget-ms 60000")["stress"]
        self.assertLessEqual(series["largest_fit"], 6)
        self.assertIn("do not fit in 6 free cells", series["limit"])

    def test_a_search_stops_at_the_bodies_that_the_map_has_room_for(self):
        self.write("square.txt", ("." * 64 + "\n") * 64)
        series, = self.json("stress --map square.txt --stages move,contacts --frames 1 "
                            "--backend auto --budget-ms 60000")["stress"]
        self.assertTrue(100 <= series["largest_fit"] <= 64 * 64 / (3.14 * 2 * 2))
        self.assertIn("no room", series["limit"])

    def test_a_budget_that_nothing_fits_fails(self):
        done = self.start(SMALL, "--budget-ms", "0.000001")
        self.assertEqual(done.returncode, 1)
        self.assertIn("no crowd fits", done.stderr)
        self.assertIn("none of those measured", done.stdout)

    def test_the_report_ends_with_the_largest_crowds(self):
        lines = self.hitmask("stress --frames 1 --agents 20,200 --budget-ms 60000").splitlines()
        self.assertIn("What ten times the crowd costs, at the same density:", lines)
        self.assertRegex(lines[-2], "^classic +at least 200 agents")
        self.assertRegex(lines[-1], "at least 200 agents")
        self.assertNotIn("against classic", lines[-3])


class Steady(ProgramTest):
    """A frame's work, in counts, is the same however many frames are played."""

    def size(self, options, frames):
        series, = self.json("stress --agents 1500 --backend auto --budget-ms 60000 --frames",
                            frames, *options.split())["stress"]
        return series["sizes"][0]

    def test_contacts_do_not_depend_on_the_number_of_frames(self):
        """The tolerance is for where a target happens to run."""
        for options in ["--stages move,contacts", "--stages move,contacts --radius 1:3 --speed 3",
                        "--policy chase --cell 4 --exclusive --radius 3",
                        "--goals 8 --cell 4 --radius 3", "--goals 8 --stages move,contacts",
                        "--goals 8 --cell 4 --radius 3 --arrival stay",
                        "--policy persistent --cell 4", "--policy first-free --cell 4"]:
            with self.subTest(options):
                short, long = (self.size(f"--map rooms:640 {options}", frames)["contacts"]
                               for frames in [50, 800])
                self.assertAlmostEqual(long / short, 1, delta=0.15)

    def test_new_paths_are_needed_as_often_in_a_short_run(self):
        """An agent that passes through others takes a tick for each cell of its way, and in an open
        square, two cells drawn evenly are two thirds of its side apart."""
        self.write("square.txt", ("." * 90 + "\n") * 90)
        for frames in [10, 400]:
            size = self.size("--map square.txt --policy seek --conflicts pass --stages step",
                             frames)
            self.assertAlmostEqual(size["arrivals"] / (1500 / 60), 1, delta=0.15)

    def test_bodies_that_never_start_again_do_not_pile_up(self):
        """Circles that are packed as closely as they can be have three pairs each."""
        size = self.size("--map rooms:384 --stages move,contacts --lifetime 0", 1500)
        self.assertLess(size["contacts"], 3 * 1500)


class Crowds(ProgramTest):
    def test_each_option_makes_a_scene_of_its_own(self):
        found = self.json(SMALL, *"--backend auto --cell 4 --policy seek,chase --goals 0,3 "
                          "--conflicts pass,wait,yield --routes shortest,lanes,traffic "
                          "--arrival renew,stay --replan 0,1,4".split())["stress"]
        for key in ["scene", "title"]:
            self.assertEqual(len({series[key] for series in found}), 3 * 3 * (2 * 2 + 3))

    def test_goals_mean_teams_that_seek_and_each_has_its_paths(self):
        for stages in ["step", "move"]:
            few, many = self.json(SMALL, "--goals", "2,40", "--stages", stages, "--backend",
                                  "classic")["stress"]
            self.assertRegex(few["scene"], "^seek/.*goals:2/")
            self.assertGreater(column(many, "bytes")[0], 2 * column(few, "bytes")[0])

    def test_bodies_reach_their_goals_at_their_speed(self):
        """With 4 directions the mean trip is two thirds of 160 px, which takes 53 frames."""
        self.write("square.txt", ("." * 160 + "\n") * 160)
        for series in self.json("stress --map square.txt --stages move,contacts --policy seek "
                                "--directions 4 --agents 50 --frames 1000")["stress"]:
            self.assertTrue(45 < 50 / column(series, "arrivals")[0] < 65, series["sizes"])

    def test_the_flow_is_built_only_when_it_is_due(self):
        for options, built in [("--replan 0", False), ("--replan 500", False), ("--replan 4", True),
                               ("--replan 0 --craters 1", True)]:
            for series in self.json("stress --agents 200 --frames 4 --policy chase",
                                    *options.split())["stress"]:
                self.assertEqual("flow" in series["sizes"][0]["stages"], built, options)

    def test_options_that_play_no_part_are_warned_of(self):
        warnings = self.start(SMALL, *"--policy random --goals 3 --lifetime 5".split()).stderr
        self.assertRegex(warnings, "(?s)--lifetime plays no part.*--goals plays no part")

    def test_sorted_agents_keep_their_goals(self):
        """At their own goals the two touch; at each other's, the wall keeps them where they are."""
        self.write("rows.txt", "........\n########\n........\n")
        self.write("trips.csv", "x,y,goal_x,goal_y\n7,0,4,0\n0,2,4,2\n")
        for series in self.json("stress --map rows.txt --input trips.csv --policy seek --sorted "
                                "--radius 1.1 --lifetime 0 --frames 100")["stress"]:
            self.assertGreater(column(series, "contacts")[0], 0.9)


class Choosing(ProgramTest):
    def test_stages_methods_and_threads(self):
        found = self.json(SMALL, "--stages", "craters,step,distance", "--policy", "chase",
                          "--method", "march", "--backend", "scalar", "--threads", "1,2")["stress"]
        self.assertEqual([series["threads"] for series in found], [1, 2])
        self.assertEqual(list(found[0]["sizes"][0]["stages"]),
                         ["craters", "flow", "step", "distance"])
        self.assertEqual(found[0]["scene"],
                         "chase/directions:4/conflicts:pass/replan:1/lifetime:100/craters:1x32/"
                         "flow/step/distance:march/samples:20/step:1/radius:2/coverage:20/"
                         "index:on/map:caves")

    def test_each_stage_alone(self):
        for stage in ["craters", "step", "walls", "distance", "contacts"]:
            for series in self.json(SMALL, "--stages", stage)["stress"]:
                self.assertEqual(list(series["sizes"][0]["stages"]), [stage])

    def test_bodies_chase_on_a_grid_that_fits_them(self):
        for series in self.json(SMALL, "--stages", "move,contacts", "--radius", "1:3")["stress"]:
            self.assertEqual(list(series["sizes"][0]["stages"]), ["flow", "move", "contacts"])
            self.assertEqual(series["scene"],
                             "chase/directions:8/corners:block/conflicts:pass/replan:1/"
                             "lifetime:100/flow/move:exact/speed:2/contacts/radius:1:3/coverage:20/"
                             "index:on/cell:4/clearance:3/map:caves")

    def test_one_index_serves_both_queries(self):
        def held(stages, index):
            series, = self.json(SMALL, "--backend", "auto", "--stages", stages, "--index", index
                                )["stress"]
            return series["sizes"][0]["bytes"]
        self.assertEqual(held("walls", "on"), held("walls,distance", "on"))
        self.assertGreater(held("walls", "on"), held("walls", "off"))

    def test_a_suite_sets_the_crowds_and_the_stages(self):
        self.write("suite.json", {
            "format": "hitmask-suite", "version": 1, "defaults": {"map": "maze:96"},
            "cases": [{"kind": "circle", "method": "ring", "samples": 8, "radius": 3},
                      {"kind": "agents", "policy": ["uniform", "chase"], "agents": [30, 10]}]})
        found = self.json("stress --suite suite.json --frames 1 --backend scalar")["stress"]
        self.assertEqual([column(series, "agents") for series in found], [[10, 30]] * 2)
        self.assertIn("walls:ring/samples:8/distance:exact/contacts/radius:3", found[0]["scene"])

    def test_lengths_in_metres(self):
        self.write_world()
        self.write("starts.csv", "0,0\n3,0\n")
        series, _ = self.json("stress --map world.yaml --input starts.csv --stages contacts "
                              "--frames 1 --radius 0.8m")["stress"]
        self.assertEqual(column(series, "contacts"), [1])

    def test_bad_input_is_refused_and_leaves_an_older_file(self):
        self.write("room.txt", ROOM)
        self.write("solid.txt", "##\n##\n")
        self.write("old.json", "old")
        self.write("rays.json",
                   {"format": "hitmask-suite", "version": 1, "cases": [{"kind": "ray"}]})
        for options, phrase in [
                ("--stages step,fly", "'fly'"), ("--stages step,", "''"),
                ("--stages step,move", "one of the two"), ("--method outline", "--method"),
                ("--stages move --policy random", "follow the flow"),
                ("--stages move --conflicts yield", "push each other"),
                ("--stages move --exclusive", "push each other"),
                ("--map room.txt --goals 7", "--goals 7"),
                ("--method bounds", "--method"), ("--map absent.png", "absent.png"),
                ("--map solid.txt", "no cell is free"), ("--radius 1m", "metres"),
                ("--duration 1 --agents 1,2", "one size"), ("--budget-ms 0", "--budget-ms"),
                ("--agents 16000000", "largest built-in map"), ("--suite rays.json", "no case"),
                ("--map room.txt --policy chase --target 0,0", "in a wall"),
                ("--map room.txt --agents 20000 --backend auto", "limit of 67108864")]:
            with self.subTest(options):
                self.assert_refused(f"stress {options} --json old.json", phrase)
                self.assertEqual(self.read("old.json"), "old")


class Soaking(ProgramTest):
    def test_every_kind_of_frame_passes(self):
        for options in ["--craters 3 --crater-radius 6 --policy chase --directions 8",
                        "--craters 1 --cell 3 --exclusive --sorted --outside solid --radius 0:5",
                        "--method ring,march --index off --threads 2 --policy persistent",
                        "--stages move,walls,contacts --craters 1 --outside solid --radius 1:6",
                        "--stages move,walls,contacts --clearance 0 --cell 1 --speed 7 --threads 2",
                        "--goals 4 --craters 1 --crater-radius 6 --directions 8 --routes lanes",
                        "--policy seek --cell 2 --routes traffic --sorted",
                        "--policy chase --conflicts yield --replan 3 --craters 3",
                        "--policy persistent --conflicts yield --backend classic --craters 3",
                        "--stages move,walls,contacts --goals 3 --craters 1 --crater-radius 6",
                        "--backend classic --craters 1"]:
            with self.subTest(options):
                series, = self.json(f"stress --agents 300 --duration 0.2 {options}")["stress"]
                soak = series["soak"]
                self.assertIsNone(soak["fault"])
                self.assertGreaterEqual(soak["seconds"], 0.2)
                self.assertEqual(soak["answers"], 516 * soak["checks"])
                self.assertGreater(soak["checks"], 0)

    def interrupted(self, options, pause):
        with subprocess.Popen([PROGRAM, "stress", *options.split(), "--json", "-"], text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            time.sleep(pause)
            process.send_signal(signal.SIGINT)
            return process.communicate(timeout=60)[0], process.returncode

    def test_ctrl_c_keeps_what_was_measured(self):
        for options in ["--agents 100 --duration 1000", "--agents 100 --frames 1000000000"]:
            for pause in [0.3, 2, 10]:  # a busy machine may not have played a frame yet
                output, status = self.interrupted(f"{options} --budget-ms 60000", pause)
                if output:
                    break
            series, = strict_json(output)["stress"]
            self.assertEqual((status, series["interrupted"]), (3, True))
            self.assertGreater(series["sizes"][0]["frames"], 0)


class Storing(ProgramTest):
    def test_report_shows_the_same_again(self):
        shown = self.hitmask(SMALL, "--json", "frames.json")
        self.assertEqual(self.hitmask("report frames.json"), shown)

    def test_a_file_of_version_1_opens_and_loses_nothing(self):
        stored = json.loads(STORED.read_text())["stress"]
        shown = self.json("report", STORED)["stress"]
        self.assertEqual(len(shown), len(stored))
        for series, again in zip(stored, shown):
            self.assertEqual({key: again[key] for key in series}, series)
        self.assertIn("the soak passed", self.hitmask("report", STORED))

    def test_crowds_are_compared_once_both_limits_are_known(self):
        document = json.loads(STORED.read_text())
        del document["stress"][2:]
        for series, agents in zip(document["stress"], [1000, 30000]):
            for size, scale, ms in zip(series["sizes"], [10, 11], [1, 3]):
                size["agents"] = agents * scale // 10
                size["frame"]["p99_ms"] = ms
        self.write("known.json", document)
        self.assertRegex(self.hitmask("report known.json"), r"30,000 agents +1.00 +30.0×\n$")

    def test_merged_files_keep_their_runs(self):
        self.hitmask(SMALL, "--json", "frames.json")
        merged = self.json("report frames.json", STORED)
        self.assertEqual([series["run"] for series in merged["stress"]], [0, 0, 1, 1, 2])

    def test_a_damaged_file_is_refused(self):
        for key, value in [("sizes", []), ("sizes", [7]), ("run", 9), ("title", None),
                           ("budget_ms", "soon"), ("soak", {}), ("sizes", [{"frame": {}}])]:
            document = json.loads(STORED.read_text())
            document["stress"][0][key] = value
            self.write("bad.json", document)
            with self.subTest(key):
                self.assert_refused("report bad.json", "bad.json", 'item 1 of "stress"')


if __name__ == "__main__":
    unittest.main()
