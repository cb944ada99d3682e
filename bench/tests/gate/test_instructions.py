"""`hitmask compare --instructions`, under callgrind."""
import os
import shlex
import unittest

from driving import ANY_TIME, LIBRARY, OLD_BASELINE, PROGRAM, Case, needs


@needs("valgrind")
class Instructions(Case):
    def test_counts_repeat_and_leave_out_the_set_up(self):
        suite = self.suite({"kind": "circle-pair", "queries": 1024})
        self.assertEqual(self.compare("--instructions", "--suite", suite, "--save", "base.json")
                         .returncode, 0)
        pair = self.gate(0, "base.json", "--instructions")["circle-pair"]
        self.assertAlmostEqual(pair["base"]["instructions"], pair["head"]["instructions"])
        self.assertTrue(1 < pair["head"]["instructions"] < 100)
        self.assertIn(pair["head"]["instructions_backend"], ["scalar", "avx2", "neon"])

    def test_more_work_is_caught(self):
        head = self.executable("head", f'#!/bin/sh\nTWICE=ray exec {shlex.quote(PROGRAM)} "$@"\n')
        cases = self.gate(1, "--base", PROGRAM, "--head", head, "--plugin", LIBRARY, *ANY_TIME,
                          "--suite", self.suite({"kind": ["ray", "cast"]}), "--instructions")
        self.assertEqual([case["verdict"] for case in cases.values()], ["more instructions", "ok"])
        growth = cases["ray"]["head"]["instructions"] / cases["ray"]["base"]["instructions"]
        self.assertAlmostEqual(growth, 2, delta=0.1)

    def test_a_missing_valgrind_is_named(self):
        self.assert_refused(self.compare(OLD_BASELINE, "--instructions", PATH=""), "valgrind")

    def test_debug_information_that_valgrind_cannot_read_is_named(self):
        """A stand-in gives up as Valgrind 3.19 does on clang's DWARF 5."""
        self.executable("valgrind", """#!/bin/sh
            echo '==1== Valgrind: debuginfo reader: failed' >"$HITMASK_CALLGRIND_FILE.log"
            exit 1""")
        self.assert_refused(self.compare(OLD_BASELINE, "--instructions",
                                         PATH=f"{self.folder}:{os.environ['PATH']}"), "-gdwarf-4")


if __name__ == "__main__":
    unittest.main()
