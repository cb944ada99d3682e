#!/usr/bin/env python3
"""docs/ci.md's recipe as it is written, in a game of its own that clones the committed hitmask."""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
BLOCKS = re.findall(r"^```\w+\n(.*?)^```", (ROOT / "docs/ci.md").read_text(), re.M | re.S)
SCRIPT, GITHUB, GITLAB = BLOCKS[:3]

# Only a gross slowdown counts, so that a busy machine cannot fail the good change.
LENIENT = "--tolerance 50"


@unittest.skipUnless((ROOT / ".git").exists(), "this needs a git checkout")
class Recipe(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.game = shutil.copytree(HERE / "game", Path(folder.name, "my game"))
        (cls.game / "levels").mkdir()
        for level in "dungeon.txt", "hills.png", "platforms.tmx":
            shutil.copy(ROOT / "data/maps" / level, cls.game / "levels")
        (cls.game / "gate.sh").write_text(SCRIPT.replace("URL", ROOT.as_uri()))
        (cls.game / ".gitignore").write_text(".gate\n")
        cls.shell("git init -q -b main && git add . && git commit -qm start").check_returncode()

    @classmethod
    def shell(cls, line, **variables):
        """hitmask is built unoptimised, which is quick. The game's own build ignores CFLAGS."""
        quick = dict.fromkeys(["CFLAGS", "CXXFLAGS"], "-O0 -g0 -DHM_WITHOUT_AVX512")
        who = {f"GIT_{role}_{key}": "test" for role in ("AUTHOR", "COMMITTER")
               for key in ("NAME", "EMAIL")}
        ours = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
        return subprocess.run(["bash", "-eo", "pipefail", "-c", line], cwd=cls.game, text=True,
                              env={**ours, **quick, **who, **variables}, capture_output=True)

    def change(self, old, new):
        self.shell("git checkout -qf main && git clean -qf").check_returncode()
        source = self.game / "src/collide.c"
        self.assertIn(old, source.read_text())
        source.write_text(source.read_text().replace(old, new))

    def assert_gate(self, status, summary, line, **variables):
        done = self.shell(line, **variables)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        self.assertRegex(done.stdout.splitlines()[-1], summary)

    def test_a_good_change_passes(self):
        self.change("dx * dx + dy * dy < r * r", "r * r > dy * dy + dx * dx")
        self.assert_gate(0, r"^Passed: \d+ skipped, 6 ok\.", f"sh gate.sh main {LENIENT}")

    def test_a_slower_change_fails_a_pull_request(self):
        self.change("reach = (int)r + 1", "reach = (int)r + 100")
        self.shell("git checkout -qb slower && git commit -qam slower && "
                   "git checkout -q --detach main && git merge --no-ff -m merge slower"
                   ).check_returncode()
        summary = self.game / "summary"
        summary.touch()
        (step,) = re.findall(r"- run: (.*)", GITHUB)
        self.assert_gate(1, r"^Failed: \d slower", f"{step} {LENIENT} --queries 64",
                         GITHUB_STEP_SUMMARY=str(summary))
        self.assertRegex(summary.read_text(), r"\| slower \|.*levels/hills")

    def test_a_wrong_change_fails_a_merge_request(self):
        self.change("< r * r", "< r * (r - 1)")
        (step,) = re.findall(r"- (sh gate.sh .*)", GITLAB)
        self.assert_gate(1, r"^Failed: \d changed answers", step.replace("||", f"{LENIENT} ||"),
                         CI_MERGE_REQUEST_DIFF_BASE_SHA="main")
        self.assertIn("<failure message=\"changed answers", (self.game / "gate.xml").read_text())

    @unittest.skipUnless(shutil.which("actionlint"), "actionlint is not installed")
    def test_the_workflow_is_sound(self):
        done = subprocess.run(["actionlint", "-"], input=GITHUB, text=True, capture_output=True)
        self.assertEqual(done.returncode, 0, done.stdout)


if __name__ == "__main__":
    unittest.main()
