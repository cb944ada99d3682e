"""The threads that were asked for run."""
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from driving import ANY_TIME, PROGRAM, Case

TWO_THREADS = ["--map", "caves:64", "--threads", "2"]


class Threads(Case):
    def threads_of_a_query(self):
        """On one core, where a runtime would have reason to take threads away."""
        core = min(os.sched_getaffinity(0))
        with subprocess.Popen([PROGRAM, "query", "point", *TWO_THREADS], stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE,
                              preexec_fn=lambda: os.sched_setaffinity(0, {core})) as query:
            query.stdin.write(b"1,1\n" * 8192)
            query.stdin.flush()
            self.assertEqual(query.stdout.readline(), b"hit\n")
            self.assertIn(query.stdout.readline(), [b"0\n", b"1\n"])
            count = len(list(Path(f"/proc/{query.pid}/task").iterdir()))
            query.communicate()
        self.assertEqual(query.returncode, 0)
        return count

    def test_the_threads_that_were_asked_for_run(self):
        self.assertEqual(self.threads_of_a_query(), 2)

    def test_more_threads_than_cores_give_the_same_answers(self):
        line = ["run", "distance", "--map", "caves:64", "--queries", "70001", "--repeat", "20"]
        one, many = (self.start(PROGRAM, *line, "--threads", n) for n in ("1", "9"))
        self.assertEqual((one.returncode, many.returncode), (0, 0), many.stderr)
        self.assertEqual(one.stdout.split()[0], many.stdout.split()[0])

    @unittest.skipUnless(shutil.which("taskset"), "taskset is not installed")
    def test_a_run_records_the_cores_that_it_may_use(self):
        allowed = sorted(os.sched_getaffinity(0))
        for cores in allowed[:1], allowed:
            self.start("taskset", "-c", ",".join(map(str, cores)), PROGRAM, "sweep", "point",
                       "--map", "caves:64", "--repetitions", 0, "--json", "results.json")
            self.assertEqual(self.read("results.json")["runs"][0]["cores"], len(cores))

    def test_workers_start_on_every_core(self):
        head = self.executable("head", f"""#!/bin/sh
            grep Cpus_allowed_list /proc/self/status >>cores
            exec '{PROGRAM}' "$@" """)
        self.gate(0, "--self", "--head", head, "--suite", self.suite({"kind": "point"}), *ANY_TIME)
        (ours,) = [line for line in Path("/proc/self/status").read_text().splitlines()
                   if line.startswith("Cpus_allowed_list")]
        self.assertEqual(set((self.folder / "cores").read_text().splitlines()), {ours})


if __name__ == "__main__":
    unittest.main()
