"""Users' own logs and levels, through whole commands."""
import unittest

from program import BRIEF, ProgramTest


class Logs(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write_world()

    def test_radius_stands_for_a_missing_column_in_either_unit(self):
        for options, rows in [("--radius 1", "4.9,1\n5.1,1\n"), ("--radius 0.5m", "4.9,1\n5.1,1\n"),
                              ("--radius 0.5 --units world", "500002.7,4000001\n500002.8,4000001\n"),
                              ("--radius 1px --units world", "500002.7,4000001\n500002.8,4000001\n")]:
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

    def test_rows_in_the_wrong_units_get_one_warning(self):
        log = "# x,y\n" + "500001,4000001\n" * 30
        for command in f"sweep point distance {BRIEF}", "query point":
            done = self.start(f"{command} --map world.yaml --input -", stdin=log)
            self.assertEqual(done.stderr.count("warning"), 1, done.stderr)
            self.assertIn("standard input: of 30 rows, 30 lie off world.yaml", done.stderr)
            self.assertIn("give --units world", done.stderr)
            done = self.start(f"{command} --map world.yaml --input - --units world", stdin=log)
            self.assertNotIn("warning", done.stderr)


if __name__ == "__main__":
    unittest.main()
