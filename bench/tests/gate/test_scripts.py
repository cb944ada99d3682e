"""scripts/scan and profile, the GitLab job, and the perf switch of `run`."""
import os
import re
import shutil
import subprocess
import sys
import unittest
from xml.etree import ElementTree

from driving import PROGRAM, ROOT, Case, needs

SMALL = ["--program", PROGRAM, "--map", "caves:128", "--queries", 1024]


class Script(Case):
    def script(self, name, *words, **environment):
        return self.start(sys.executable, ROOT / "scripts" / name, *words, **environment)


@needs("hyperfine")
class Scan(Script):
    def test_every_combination_gets_the_same_work(self):
        done = self.script("scan", "circle", *SMALL, "--method", "ring", "--samples", "4,8",
                           "--index", "on,off", "--runs", 2, "--repeat", 3)
        self.assertEqual(done.returncode, 0, done.stderr)
        names = [result["command"] for result in self.read("scan.json")["results"]]
        self.assertEqual([name[name.index("--samples"):] for name in names],
                         [f"--samples {samples} --index {index} --repeat 3"
                          for samples in (4, 8) for index in ("on", "off")])
        self.assertIn(names[0], (self.folder / "scan.md").read_text())
        self.assertIn("raise --repeat", done.stdout)
        self.assertIn("--samples 8", self.start(PROGRAM, "report", "scan.json").stdout)

    def test_hyperfine_1_12_is_given_a_shell(self):
        """A stand-in for that release, which would look for a shell named none."""
        self.executable("hyperfine", f"""#!/bin/sh
            case $* in
            --version) echo hyperfine 1.12.0 ;;
            *--shell=none*) exit 1 ;;
            *) exec {shutil.which("hyperfine")} "$@" ;;
            esac""")
        (self.folder / "a $map").write_text("0,1\n0,0\n")
        done = self.script("scan", "point", *SMALL[:2], "--map", "a $map", "--runs", 2,
                           "--repeat", 1, PATH=f"{self.folder}:{os.environ['PATH']}")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(self.read("scan.json")["results"][0]["exit_codes"], [0, 0])

    def test_an_output_replaces_no_other_and_no_input(self):
        self.write("map", [[0, 1]])
        (self.folder / "link").symlink_to("a")
        for words in (["--json", "a", "--markdown", "link"], ["--map", "map", "--json", "./map"],
                      ["--map=map", "--markdown", "map"]):
            self.assert_refused(self.script("scan", "point", *SMALL[:2], *words), "another output")

    def test_a_bad_value_stops_it_before_it_writes(self):
        self.assert_refused(self.script("scan", "circle", *SMALL, "--samples", "0"), "--samples")
        self.assertEqual(list(self.folder.iterdir()), [])


@needs("perf")
class Profile(Script):
    def fake_perf(self, text):
        self.executable("perf", f"#!/bin/sh\n{text}\n")
        return f"{self.folder}:{os.environ['PATH']}"

    def profile(self, **environment):
        probe = ["perf", "stat", "-e", "cpu-clock:u", "true"]
        if subprocess.run(probe, capture_output=True).returncode:
            self.skipTest("perf is not permitted")
        done = self.script("profile", "ray", *SMALL, "--index", "off", "--seconds", 0.2,
                           **environment)
        if "flamegraph.pl is not" in done.stderr:
            self.skipTest("flamegraph.pl is not installed")
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def test_it_sees_the_kernel_and_no_set_up(self):
        printed = self.profile()
        backend, share = re.search(r"on (\w+): .* ([\d.]+)% inside the library", printed).groups()
        self.assertGreater(float(share), 90)
        self.assertRegex(printed, rf"hm_ray\w*_{backend}")
        self.assertRegex(printed, r"core/src/\S+:\d+")
        drawn = "".join(ElementTree.parse(self.folder / "profile.svg").getroot().itertext())
        self.assertIn("hm_ray", drawn)
        self.assertNotIn("trial_open", drawn)

    def test_hardware_counters_are_given_for_each_query(self):
        """A stand-in for perf counts 6 cycles and 15 instructions a query. Like perf on a CPU
        with two kinds of core, it scales each kind's count up to the whole run."""
        printed = self.profile(PATH=self.fake_perf(f"""
            case $* in
            record*) shift 3; exec {shutil.which("perf")} record -e cpu-clock:u "$@" ;;
            *branch-misses*) printf '%s\\n' 'hitmask: perf saw 100 items on avx2' \\
                700,,cpu_core/cycles:u/,750,75.00 300,,cpu_atom/cycles/u,250,25.00 \\
                1500,,cpu_core/instructions:u/,1000 '<not counted>,,cpu_atom/instructions:u/,0' \\
                '<not supported>,,cache-misses:u,0' 25,,branch-misses:u,1 >&2 ;;
            *cycles*) echo 1000,,cycles:u,1 >&2 ;;
            *) exec {shutil.which("perf")} "$@" ;;
            esac"""))
        self.assertIn("6.000 cycles 15.000 instructions - cache misses (not counted on this CPU) "
                      "0.250 branch misses 2.500 instructions per cycle", " ".join(printed.split()))

    def test_a_refusal_names_the_setting(self):
        path = self.fake_perf("echo 'No permission to enable cpu-clock event.' >&2; exit 255")
        done = self.script("profile", "ray", *SMALL, PATH=path)
        if "flamegraph.pl is not" not in done.stderr:
            self.assert_refused(done, "kernel.perf_event_paranoid")


class PerfSwitch(Case):
    def test_it_does_not_wait_for_a_perf_that_is_not_there(self):
        os.mkfifo(self.folder / "fifo")
        self.write("file", 1)
        for fifos, phrase in [("fifo,fifo", "not reading"), ("file,file", "not a fifo"),
                              ("fifo", "CONTROL,ACK")]:
            self.assert_refused(self.start(PROGRAM, "run", "box-pair", "--perf-control", fifos),
                                phrase)


class GitLab(Case):
    def test_the_manuals_job_keeps_the_gates_status(self):
        """The runner pipes into an eval under errexit, where bash turns any failure into 1."""
        line = re.search(r"- (sh gate.sh .*)", (ROOT / "docs/ci.md").read_text())[1]
        for status in 0, 1, 3:
            self.executable("gate.sh", f"exit {status}")
            done = self.start("bash", "-c", 'set -eo pipefail; : | eval "$JOB"; exit 0', JOB=line)
            self.assertEqual(done.returncode, status)


if __name__ == "__main__":
    unittest.main()
