"""`hitmask report` on the file that `compare --json` writes."""
import json
import unittest

from driving import HERE, PROGRAM, Case

# Written by release 1.0.0. Never write them again: every later release must open them as they are.
SEEDS = HERE.parent / "program/seeds/results"
OLD_SELF, OLD_STORED = SEEDS / "comparison-self-1.0.0.json", SEEDS / "comparison-files-1.0.0.json"
OLD_BASELINE = HERE / "baseline-1.0.0.json"


class Report(Case):
    def report(self, status, *words):
        done = self.start(PROGRAM, "report", *words)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def assert_holds(self, old, new):
        if isinstance(old, dict):
            for key, value in old.items():
                self.assert_holds(value, new[key])
        elif isinstance(old, list):
            self.assertEqual(len(old), len(new))
            for pair in zip(old, new):
                self.assert_holds(*pair)
        else:
            self.assertEqual(old, new)

    def test_it_shows_what_compare_showed_and_exits_as_it_did(self):
        head = json.loads(OLD_BASELINE.read_text())
        head["results"][0]["checksum"] = "0" * 16
        other_map = json.loads(OLD_BASELINE.read_text())
        other_map["results"][0]["map_crc32"] = "0" * 8
        suite = self.suite({"kind": ["point", "ray"]})
        for status, words in [(0, ["--self", "--suite", suite, "--tolerance", 1000]),
                              (1, [OLD_BASELINE, self.write("head.json", head)]),
                              (3, [OLD_BASELINE, self.write("map.json", other_map)])]:
            with self.subTest(status):
                self.gate(status, *words, "--markdown", "gate.md", "--html", "gate.html")
                shown = self.report(status, "gate.json", "--json", "again.json",
                                    "--markdown", "again.md", "--html", "again.html")
                self.assertEqual(shown, self.done.stdout)
                for form in "json", "md", "html":
                    self.assertEqual((self.folder / f"again.{form}").read_text(),
                                     (self.folder / f"gate.{form}").read_text())

    def test_files_of_release_1_0_0_lose_nothing(self):
        for file, status, phrase in [(OLD_SELF, 0, "the gate detects"),
                                     (OLD_STORED, 1, "Stored times are information only")]:
            with self.subTest(file.name):
                old = json.loads(file.read_text())
                shown = self.report(status, file, "--json", "again.json", "--html", "again.html")
                self.assert_holds(old, self.read("again.json"))
                self.assertEqual(self.report(status, "again.json"), shown)
                page = (self.folder / "again.html").read_text()
                for text in phrase, old["summary"], *(case["case"] for case in old["cases"]):
                    self.assertIn(text, " ".join(shown.split()))
                    self.assertIn(text, page)
                self.assertNotIn("(null)", page.partition("<script>")[0])

    def test_a_comparison_is_not_mixed_with_other_files(self):
        done = self.start(PROGRAM, "report", OLD_SELF, OLD_BASELINE)
        self.assert_refused(done, f"{OLD_SELF.name}: this is a comparison")
        self.assertIn("circle on caves:128", done.stdout)
        self.assert_refused(self.start(PROGRAM, "report", OLD_SELF, OLD_STORED), "on its own")
        self.assert_refused(self.compare(OLD_SELF), "this is a comparison")

    def test_faults_are_named(self):
        for key, value, phrase in [
                ("verdict", "fine", '"verdict" must be'), ("case", None, '"case" must be a text'),
                ("ratio", -1, '"ratio" must be a number'), ("rounds", 0.5, '"rounds" must be'),
                ("ratio_low", None, '"ratio_low" and "ratio_high"'),
                ("head", {"backend": "scalar"}, '"head": "checksum" must be')]:
            comparison = json.loads(OLD_SELF.read_text())
            comparison["cases"][1][key] = value
            self.assert_refused(self.start(PROGRAM, "report", self.write("bad.json", comparison)),
                                f'bad.json: item 2 of "cases": {phrase}')
        newer = self.write("newer.json", {**comparison, "version": 2})
        self.assert_refused(self.start(PROGRAM, "report", newer), "version 2 is newer")


if __name__ == "__main__":
    unittest.main()
