"""What the gate's tests share. Meson names the files under test in the environment."""
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
PROGRAM = os.environ["HITMASK"]
SANITIZED = os.environ.get("SANITIZE", "none") != "none"
EXAMPLE, LIBRARY = os.environ["EXAMPLE_PLUGIN"], os.environ["LIBRARY_PLUGIN"]
ANY_TIME = ["--tolerance", 1000]

# Written by release 1.0.0. Never write it again: every later release must open it as it is.
OLD_BASELINE = HERE / "baseline-1.0.0.json"


def needs(tool):
    if SANITIZED:
        return unittest.skip("a sanitized program is not for profiling")
    return unittest.skipUnless(shutil.which(tool), f"{tool} is not installed")


class Case(unittest.TestCase):
    """Each test works in an empty folder."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start(self, *words, **environment):
        return subprocess.run(list(map(str, words)), cwd=self.folder, stdin=subprocess.DEVNULL,
                              env={**os.environ, **environment}, capture_output=True, text=True,
                              errors="replace", timeout=200)

    def compare(self, *words, **environment):
        return self.start(PROGRAM, "compare", *words, **environment)

    def write(self, name, document):
        (self.folder / name).write_text(json.dumps(document))
        return self.folder / name

    def read(self, name):
        return json.loads((self.folder / name).read_text())

    def executable(self, name, text):
        path = self.folder / name
        path.write_text(text)
        path.chmod(0o755)
        return path

    def suite(self, *cases):
        return self.write("suite.json", {
            "format": "hitmask-suite", "version": 1, "cases": list(cases),
            "defaults": {"map": "caves:128", "queries": 256, "batches": 8}})

    def gate(self, status, *words, **environment):
        """Checks the exit status, keeps the output, and returns the cases by their kinds."""
        self.done = self.compare(*words, "--json", "gate.json", **environment)
        self.assertEqual(self.done.returncode, status, self.done.stdout + self.done.stderr)
        self.printed = " ".join(self.done.stdout.split())
        return {case["case"].split("/")[0]: case for case in self.read("gate.json")["cases"]}

    def assert_refused(self, done, phrase):
        self.assertEqual(done.returncode, 2, done.stdout + done.stderr)
        self.assertIn(phrase, done.stderr)
