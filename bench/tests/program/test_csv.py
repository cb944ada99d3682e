"""--csv: the rows as one flat table."""
import csv
import io
import shlex
import unittest

from program import BRIEF, HERE, ProgramTest, strict_json


class Csv(ProgramTest):
    def table(self, line, *more, **options):
        text = self.hitmask(line, *more, "--csv", "-", **options)
        rows = list(csv.DictReader(io.StringIO(text), strict=True))
        self.assertFalse([row for row in rows if None in row or None in row.values()])
        return rows

    def test_it_has_each_row_with_the_miss_rate_that_advice_rests_on(self):
        rows = self.table(f"sweep circle ray --map posts:64 --samples 8 --step 2 --queries 99 "
                          f"{BRIEF} --json out.json")
        stored = strict_json(self.read("out.json"))["results"]
        self.assertEqual([row["case"] for row in rows], [row["case"] for row in stored])
        for row, whole in zip(rows, stored):
            score = whole["extended"]
            self.assertEqual((row["backend"], row["unit"]), (whole["backend"], "px"))
            self.assertAlmostEqual(float(row["ns_per_query"]), whole["ns_per_query"], 4)
            if row["kind"] == "circle":
                self.assertAlmostEqual(float(row["missed_percent"]),
                                       100 * score["missed"] / score["true_hits"], 6)
            else:
                self.assertEqual(row["missed_percent"], "")
        self.assertEqual(self.table("report out.json"), rows)

    def test_lengths_are_in_the_users_unit(self):
        self.write_world()
        (row,) = self.table("sweep ray --map world.yaml --units world --method march --step 0.25 "
                            "--backend plain --repetitions 0 --json out.json")
        pixels = strict_json(self.read("out.json"))["results"][0]["error_max"]
        self.assertEqual((row["unit"], row["step"], row["reach"]), ("m", "0.25", "25"))
        self.assertAlmostEqual(float(row["error_max"]), pixels / 2, 6)

    def test_a_name_stays_text_and_still_names_its_file(self):
        for name, cell in [("=1+1", "./=1+1"), ("007", "./007"), ("NA", "./NA"), (".5", "./.5"),
                           ("mar-1", "./mar-1"), ("@a.txt", "./@a.txt"), ("été.txt", "été.txt"),
                           ('a, "b"\n.txt', 'a, "b"\n.txt')]:
            self.write(name, "..#\n")
            rows = self.table(f"sweep point --repetitions 0 --map={shlex.quote(name)}")
            self.assertEqual({row["map"] for row in rows}, {cell})
        self.write("level.txt", "..=\n")
        rows = self.table("sweep point --repetitions 0 --map level.txt --walls ==")
        self.assertEqual(rows[0]["walls"], "'==")

    def test_every_command_that_publishes_rows_has_it(self):
        (row,) = self.table("score circle --map posts:64", stdin="x,y,r,hit\n9,9,99,0\n")
        self.assertEqual((row["missed_percent"], row["within_budget"]), ("100", "false"))
        rows = self.table(f"agents --map maze:64 --policy random --agents 10 {BRIEF}")
        self.assertTrue(all(row["agents"] == "10" and float(row["ms_per_tick"]) for row in rows))
        rows = self.table("report", HERE.parent / "stress/stored-v1.json")
        self.assertTrue(all(row["scene"] and float(row["frame_p99_ms"]) for row in rows) and rows)
        rows = self.table("report", HERE / "seeds/results/comparison-self-1.0.0.json")
        self.assertTrue(all(row["verdict"] and row["head_backend"] for row in rows) and rows)
        rows = self.table("report", HERE / "seeds/results/hyperfine.json")
        self.assertTrue(all(row["command"] and float(row["mean"]) for row in rows) and rows)


if __name__ == "__main__":
    unittest.main()
