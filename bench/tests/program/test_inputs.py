"""Users' own logs and levels, through whole commands."""
import json
import unittest

from program import BRIEF, PROGRAM, ProgramTest


class Logs(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write_world()

    def test_radius_stands_for_a_missing_column_in_either_unit(self):
        pixels, metres = "4.9,1\n5.1,1\n", "500002.7,4000001\n500002.8,4000001\n"
        for options, rows in [("--radius 1", pixels), ("--radius 0.5m", pixels),
                              ("--radius 0.5 --units world", metres),
                              ("--radius 1px --units world", metres)]:
            got = self.hitmask(f"query circle --map world.yaml {options}", stdin=rows)
            self.assertEqual(got, "hit\n0\n1\n", options)

    def test_radius_does_not_change_the_shape_of_a_distance(self):
        done = self.start("query distance --map world.yaml --radius 1", stdin="x,y\n2,1\n")
        self.assertEqual(done.stdout, "distance\n4\n")
        self.assertIn("--radius plays no part", done.stderr)

    def test_radius_names_a_case_only_if_the_rows_need_it(self):
        self.write("points.csv", "x,y\n1,1\n")
        self.write("circles.csv", "x,y,r\n1,1,2\n")
        self.write("suite.json", {"format": "hitmask-suite", "version": 1, "cases": [
            {"kind": "circle", "radius": 3, "input": ["points.csv", "circles.csv"]}]})
        names = self.hitmask("run --suite suite.json --map world.yaml").splitlines()
        self.assertEqual(["radius:3" in name for name in names], [True, False])

    def test_columns_in_metres_mean_world_units_in_every_command(self):
        rows = "500002.7,4000001,0\n500002.8,4000001,1\n"
        line = "--map world.yaml --radius 0.5"
        self.write("bare.csv", "x,y,hit\n" + rows)
        checksum = self.hitmask(f"run circle {line} --input bare.csv --units world")
        for header in "x_m,y_m,hit", "X (m),Y (m),hit", "# x [m] y [m] hit":
            log = self.write("log.csv", f"{header}\n{rows}").read_text()
            self.assertEqual(self.hitmask(f"query circle {line}", stdin=log), "hit\n0\n1\n")
            self.assertEqual(self.hitmask(f"run circle {line} --input -", stdin=log), checksum)
            row = self.json(f"score circle {line}", stdin=log)["results"][0]
            self.assertEqual((row["true_hits"], row["missed"], row["false_hits"]), (1, 0, 0))
        self.write("suite.json", {"format": "hitmask-suite", "version": 1, "cases": [
            {"kind": "circle", "map": "world.yaml", "radius": 0.5, "input": "log.csv"}]})
        self.assertEqual(self.hitmask("run --suite suite.json").split()[0], checksum.strip())
        self.assertEqual(self.hitmask("query ray --map world.yaml --reach 2",
                                      stdin="x_m,y_m,yaw\n500002,4000001,0\n"), "distance\n1.25\n")

    def test_a_tum_log_is_in_metres_on_a_ros_map(self):
        header = "# timestamp tx ty tz qx qy qz qw\n"
        metres, pixels = header + "7 500002 4000001 0 0 0 0 1\n", header + "7 3.5 1 0 0 0 0 1\n"
        self.assertEqual(self.hitmask("query ray --map world.yaml", stdin=metres),
                         "distance\n1.25\n")
        run = "run ray --map world.yaml --input -"
        self.assertEqual(self.hitmask(run, stdin=metres),
                         self.hitmask(f"{run} --units world", stdin=metres))
        for options in "--map world.pgm", "--map world.yaml --units pixels":
            self.assertEqual(self.hitmask(f"query ray {options}", stdin=pixels), "distance\n2.5\n")

    def test_units_that_cannot_be_honoured_are_refused(self):
        for command in "query point", "run point --input -":
            self.assert_refused(f"{command} --map world.pgm", "ROS", "--units pixels",
                                stdin="x_m,y_m\n6,1\n")
            self.hitmask(f"{command} --map world.pgm --units pixels", stdin="x_m,y_m\n6,1\n")
            self.assert_refused(f"{command} --map world.yaml", "in mm", stdin="x (mm),y\n6,1\n")
            self.assert_refused(f"{command} --map world.yaml --units world", "in px",
                                stdin="x_px,y_px\n6,1\n")
        self.assert_refused("query box-move --map world.yaml", "in m", "pixels only",
                            stdin="x_m,y_m,w,h,dx,dy\n")
        self.assert_refused("run agents --map world.yaml --input -", "pixels only",
                            stdin="x_m,y_m\n1,1\n")
        self.assertEqual(self.hitmask("query contacts", stdin="x_m,y_m,r\n0,0,1\n1,0,1\n"),
                         "i,j\n0,1\n")

    def test_rows_in_the_wrong_units_get_one_warning(self):
        log = "# x,y\n" + "500001,4000001\n" * 30
        for command in f"sweep point distance {BRIEF}", "query point":
            done = self.start(f"{command} --map world.yaml --input -", stdin=log)
            self.assertEqual(done.stderr.count("warning"), 1, done.stderr)
            self.assertIn("standard input: of 30 rows, 30 lie off world.yaml", done.stderr)
            self.assertIn("give --units world", done.stderr)
            done = self.start(f"{command} --map world.yaml --input - --units world", stdin=log)
            self.assertNotIn("warning", done.stderr)


class Levels(ProgramTest):
    def setUp(self):
        """Walls at x from -7 to -5 and from 8 to 12, in a map that goes from 0 to 16."""
        super().setUp()
        self.write("level.tmx", """<map width="4" height="2" tilewidth="4" tileheight="4">
            <layer name="floor" width="4" height="2">
            <data encoding="csv">0,0,1,0,0,0,0,0</data></layer>
            <objectgroup name="rocks"><object x="-7" y="-1" width="2" height="2"/></objectgroup>
            </map>""")
        self.map = "--map level.tmx --shapes --layer floor --layer rocks"

    def test_queries_and_answers_keep_the_maps_coordinates(self):
        got = self.hitmask(f"query nearest {self.map}", stdin="-3,0\n7,2\n")
        self.assertEqual(got, "distance,nx,ny\n2,-5,0\n1,8,2\n")
        got = self.hitmask(f"query point {self.map}", stdin="7.999999999,0\n8,0\n")
        self.assertEqual(got, "hit\n0\n1\n")
        self.write("rows.csv", "x,y,r\n-6,0,1\n9,1,1\n2,6,1\n1,6,1\n")
        rows = self.json(f"sweep circle {self.map} --input rows.csv {BRIEF}")["results"]
        self.assertEqual({row["true_hits"] for row in rows}, {2})
        info = self.json(f"info {self.map}")
        self.assertEqual([info[key] for key in ("left", "top", "width")], [-7, -1, 23])
        self.assertEqual(info["smallest_obstacle"]["x"], -7)

    def test_agents_cells_are_counted_from_the_maps_origin(self):
        self.write("start.csv", "-1,0\n")
        trace = self.hitmask(f"run agents {self.map} --cell 4 --input start.csv --policy chase "
                             "--target 1,0 --ticks 3 --trace -")
        self.assertEqual(trace.split()[1:], ["0,0,-1,0", "1,0,0,0", "2,0,1,0", "3,0,1,0"])
        self.assert_refused(f"run agents {self.map} --cell 4 --policy chase --target 2,0",
                            "the target at 2,0 is in a wall")
        self.hitmask(f"stress {self.map} --cell 4 --policy chase --target=-1,0 "
                     "--agents 8 --frames 3")

    def test_no_layer_is_dropped(self):
        self.assert_refused("info --map level.tmx --layer rocks --layer floor", "needs --shapes")

    def test_an_option_that_is_given_twice_loses_neither_value(self):
        self.write("numbers.txt", "1111\n1021\n")
        self.write("letters.txt", "XXXX\nX.OX\n")
        for options, solid in (("numbers.txt --free 0 --free 2", 6),
                               ("letters.txt --walls X --walls O", 7)):
            facts = json.loads(self.start(f"info --map {options} --json -").stdout)
            self.assertEqual(facts["solid"], solid)
        for command in ("info --map level.tmx --where a --where b", "info --png a --png b",
                        "verify --kind ray --kind cast", "sweep --filter ring --filter march"):
            self.assert_refused(command, "takes only one")

    def test_info_counts_each_number_of_a_grid(self):
        self.write("pellets.txt", "1111\n1021\n")
        self.assertIn("2 is solid in 1 cell\n", self.start("info --map pellets.txt").stdout)
        facts = json.loads(self.start("info --map pellets.txt --json -").stdout)
        self.assertEqual([(row["number"], row["cells"], row["solid"]) for row in facts["numbers"]],
                         [(0, 1, False), (1, 6, True), (2, 1, True)])

    def test_the_options_are_stored_and_reach_a_suite_and_the_gates_workers(self):
        row = self.json(f"sweep point {self.map} --method exact {BRIEF}")["results"][0]
        self.assertRegex(row["case"], "/map:level.tmx/layer:floor,rocks/shapes:on$")
        self.write("suite.json", {"format": "hitmask-suite", "version": 1, "cases": [
            {"kind": "point", "map": "level.tmx", "shapes": True, "layer": "floor,rocks"}]})
        self.assertEqual(self.hitmask("run --suite suite.json").split()[0],
                         self.hitmask(f"run point {self.map}").strip())
        # A worker that lacked the options would warn that it leaves the rocks out.
        done = self.start("compare --suite suite.json --base", PROGRAM, "--head", PROGRAM)
        self.assertIn("layer:floor,rocks/shapes:on", done.stdout)
        self.assertNotIn("left out", done.stderr)

    def test_the_workers_of_a_gate_give_a_warning_once_between_them(self):
        self.write("suite.json", {"format": "hitmask-suite", "version": 1, "cases": [
            {"kind": "point", "map": "level.tmx"}]})
        done = self.start("compare --suite suite.json --base", PROGRAM, "--head", PROGRAM)
        self.assertEqual(done.stderr.count('"rocks" are left out'), 1, done.stderr)

    def test_a_key_is_the_sprites_if_there_is_one(self):
        self.write("sprite.ppm", "P3 2 1 255  255 0 255  255 255 255")
        self.write("map.pbm", "P1 3 1 1 1 0")
        options = "--map map.pbm --sprite sprite.ppm --key ff00ff"
        self.assertEqual(self.hitmask(f"query overlap {options}", stdin="0,0\n1,0\n"),
                         "pixels\n1\n0\n")
        self.assertEqual(self.hitmask(f"query point {options}", stdin="2,0\n"), "hit\n0\n")
        self.assertEqual(self.hitmask("query point --map map.pbm --key 000000", stdin="2,0\n"),
                         "hit\n1\n")


class Suites(ProgramTest):
    def test_a_suite_that_is_no_json_gets_a_plain_message(self):
        for text, phrase in [(" \n", "the file is empty"), ("```json\n{}\n```", "Markdown fence"),
                             ('{"format": "hitmask-suite", "version": "1"}', "is in quotes"),
                             ('{"format": ', "cut off")]:
            self.write("suite.json", text)
            self.assert_refused("run --suite suite.json", "suite.json", phrase)


if __name__ == "__main__":
    unittest.main()
