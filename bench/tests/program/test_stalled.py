"""The crowds' metric `stalled`, in each place that loops over metrics."""
import json
import unittest

from program import BRIEF, ProgramTest, find


class Stalled(ProgramTest):
    def setUp(self):
        super().setUp()
        # Of four chasers, one is walled in. One to a cell, two more queue behind the first.
        self.write("lane.txt", "......#.\n")
        self.write("starts.csv", "x,y\n1,0\n3,0\n5,0\n7,0\n")
        self.line = ("agents --map lane.txt --input starts.csv --policy chase,random --target 0,0 "
                     f"--directions 4 --replan 0 {BRIEF}")

    def test_it_counts_those_that_come_no_nearer(self):
        for option, share in ("", 0.25), ("--exclusive", 0.75):
            rows = self.json(f"{self.line} {option}")["results"]
            self.assertEqual({row["stalled"] for row in find(rows, policy="chase")}, {share})
            self.assertFalse([row for row in find(rows, policy="random") if "stalled" in row])

    def test_an_agent_that_is_still_on_its_way_has_not_stalled(self):
        self.write("lane.txt", "." * 2000 + "\n")
        self.write("starts.csv", "x,y\n1999,0\n")
        self.assertEqual(find(self.json(self.line)["results"], policy="chase")[0]["stalled"], 0)

    def test_the_table_and_the_page_show_it(self):
        text = self.hitmask(f"{self.line} --html page.html")
        self.assertRegex(text, r"arrivals/tick +detour +stalled")
        self.assertRegex(text, r"chase .* 25\.0% ")
        for words in "Stalled with 4 directions", "25.0% stalled":
            self.assertIn(words, self.read("page.html"))

    def test_the_gate_fails_when_it_rises(self):
        self.hitmask(f"{self.line} --json base.json")
        self.hitmask("compare base.json")
        base = json.loads(self.read("base.json"))
        find(base["results"], policy="chase")[0]["stalled"] = 0
        self.write("base.json", base)
        printed = " ".join(self.hitmask("compare base.json", status=1).split())
        self.assertIn("stalled went from 0 to 0.25", printed)


if __name__ == "__main__":
    unittest.main()
