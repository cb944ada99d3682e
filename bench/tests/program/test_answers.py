"""The known answers in data/answers, on the classic loops and on every backend of the library."""
import csv
import unittest

from program import ROOT, ProgramTest, backends

ANSWERS = ROOT / "data/answers"
TOLERANCE = 0.01


def table(name):
    lines = (ANSWERS / name).read_text().splitlines()
    return list(csv.DictReader(lines, delimiter="\t" if name.endswith(".tsv") else ","))


def cells(text):
    return [line.split(",") for line in text.splitlines()[1:]]


class KnownAnswers(ProgramTest):
    def assert_close(self, got, expected):
        self.assertEqual(len(got), len(expected))
        for got_row, expected_row in zip(got, expected):
            self.assertGreaterEqual(len(got_row), len(expected_row))
            for cell, wanted in zip(got_row, expected_row):
                self.assertNotEqual(cell, "-0")
                if cell != wanted:
                    self.assertAlmostEqual(float(cell), float(wanted), delta=TOLERANCE)

    def test_vectors(self):
        paths = [f"--backend {backend}" for backend in backends()] + ["--index off --threads 3"]
        for vector in table("INDEX.tsv"):
            expected = [[cell for name, cell in row.items() if name.startswith("expected")]
                        for row in table(vector["file"])]
            files = ["--map", ANSWERS / vector["map"], ANSWERS / vector["file"]]
            with self.subTest(vector["file"]):
                line = f"query {vector['arguments']}"
                classic = self.hitmask(f"{line} --backend classic", *files)
                self.assert_close(cells(classic), expected)
                outputs = {self.hitmask(f"{line} {path}", *files) for path in paths}
                self.assertEqual(len(outputs), 1)
                self.assert_close(cells(outputs.pop()), expected)

    def test_edges(self):
        for edge in table("edges.tsv"):
            self.write("grid.txt", edge["map"].replace("/", "\n") + "\n")
            line = edge["arguments"].format(map="grid.txt") + " --map grid.txt"
            stdin = edge["input"].replace(";", "\n") + "\n"
            traced = line.startswith("run")
            line += " --input - --trace -" if traced else ""
            for backend in "classic", "auto":
                with self.subTest(edge["what"], backend=backend):
                    if edge["expected"] == "refused":
                        self.assert_refused(f"{line} --backend {backend}", stdin=stdin)
                        continue
                    got = cells(self.hitmask(f"{line} --backend {backend}", stdin=stdin))
                    self.assert_close([row[2:] for row in got] if traced else got,
                                      [row.split(",") for row in edge["expected"].split(";")])


if __name__ == "__main__":
    unittest.main()
