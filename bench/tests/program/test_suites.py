"""Suites: built in, and users' own."""
import json
import unittest

from program import BRIEF, HERE, ROOT, ProgramTest


def suite(*cases, **more):
    return {"format": "hitmask-suite", "version": 1, "cases": list(cases), **more}


class Suites(ProgramTest):
    def names(self, *arguments):
        return self.hitmask("bench --benchmark_list_tests --suite", *arguments).splitlines()

    def test_the_built_in_suites_are_the_files(self):
        for name in "quick", "ci", "kernels", "full":
            self.assertEqual(self.names(name), self.names(ROOT / f"data/suites/{name}.json"))

    def test_every_measuring_command_takes_a_suite(self):
        swept = self.json(f"sweep --suite quick --map rooms:64 {BRIEF}")["results"]
        self.assertEqual([f"{row['checksum']}  {row['case']}" for row in swept],
                         self.hitmask("run --suite quick --map rooms:64").splitlines())
        crowds = self.json(f"agents --suite quick --map rooms:64 {BRIEF}")["results"]
        self.assertEqual([row["case"] for row in crowds],
                         [row["case"] for row in swept if row["kind"] == "agents"])

    def test_options_override_and_narrow_a_suite(self):
        self.assertEqual(self.names("quick", "--method", "ring", "--samples", "5"),
                         ["circle/ring/samples:5/queries:4096/backend:auto/index:on/map:caves:512"
                          "/real_time"])
        self.assertEqual(len(self.names("quick", "--filter", "^(ray|agents)")), 3)
        self.assert_refused("sweep cast --suite quick", "no such case")
        self.assert_refused("sweep --suite quick --filter nothing", "matches no case")

    def test_files_are_found_beside_the_suite_and_its_budget_counts(self):
        self.write("game/level.txt", "........\n...#....\n........\n")
        self.write("game/rows.csv", "x,y,r\n3.5,1.5,9\n")
        self.write("game/suite.json", suite({"kind": "circle", "method": "ring"}, defaults={
            "map": "level.txt", "input": "rows.csv", "max-miss": 10}))
        (row,) = self.json(f"sweep --suite game/suite.json {BRIEF}", status=1)["results"]
        self.assertEqual((row["map"], row["missed"]), ("game/level.txt", 1))

    def test_a_suite_saved_on_windows_is_the_same_suite(self):
        text = json.dumps(suite({"kind": "ray", "map": "maze:64"}), indent=1).replace("\n", "\r\n")
        for encoding in "utf-8-sig", "utf-16":
            (self.folder / "suite.json").write_bytes(text.encode(encoding))
            self.assertEqual(len(self.names("suite.json")), 1)

    def test_faults_are_named(self):
        many = list(range(1, 100))
        for content, phrase in [
            ('{"format":\n"hitmask-suite",,}', "suite.json:2: not valid JSON"),
            ("[]", '"format"'),
            (suite(), "at least one case"),
            (suite({"kind": "ray"}, version=2), "version 2 is newer"),
            (suite({"kind": "ray"}, maps=["maze"]), 'no "maps"'),
            (suite({"kind": "ray"}, {"kind": "ray", "stepp": 1}), 'case 2: there is no setting'),
            (suite({"samples": 8}), "no kind is given"),
            (suite({"kind": "ray", "seed": many, "step": many, "reach": many}), "limit of 100000"),
        ]:
            self.write("suite.json", content)
            self.assert_refused("sweep --suite suite.json", "suite.json", phrase)
        self.assert_refused("sweep --suite quik", "quik", "quick")

    def test_a_suite_of_version_1_still_gives_the_stored_results(self):
        now = self.json(f"sweep {BRIEF} --suite", HERE / "seeds/suite/version-1.json")["results"]
        then = json.loads((HERE / "seeds/results/version-1.json").read_text())["results"]
        for key in "case", "checksum", "map_crc32", "missed", "error_p99", "visited", "settings":
            self.assertEqual([row.get(key) for row in now], [row.get(key) for row in then])


if __name__ == "__main__":
    unittest.main()
